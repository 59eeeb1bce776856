/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n-lib.h>
#include <holling/holling.h>
#include <math.h>

/* A step can double a cell's count, which must still fit in 32 bits. */
#define MAX_PER_CELL 1000000000

#define CELLS_PER_PART 1024
#define N_DIRECTIONS 4
#define N_USUAL_RISKS 32

typedef struct
{
  int width;
  int height;
  double initial_prey;
  double initial_predator;
  double alpha;
  double beta;
  double gamma;
  double delta;
  double mixing;
  double hop;
  double dt;
} Rules;

/* What happens inside the cells in one step, as probabilities. */
typedef struct
{
  HolStream stream;
  gint32 *prey;
  gint32 *predators;
  double attack;
  double usual_risks[N_USUAL_RISKS]; /* by the number of predators */
  double conversion;
  double death;
  double birth;
} Reactions;

static void
populate (HolWorld *world, const char *species, double mean)
{
  HolPoint size = hol_world_get_size (world);
  HolStream stream = hol_world_get_stream (world, species);
  gint32 *counts = hol_world_get_i32 (world, species);

  for (int cell = 0; cell < size.x * size.y; cell++)
    {
      HolRandom random = hol_random_open (stream, cell);

      counts[cell] = hol_random_poisson (&random, mean);
    }
}

static gboolean
init (HolWorld *world, gpointer user_data, GError **error)
{
  populate (world, "prey", hol_world_get_real (world, "initial_prey"));
  populate (world, "predator", hol_world_get_real (world, "initial_predator"));
  return TRUE;
}

static double
compute_risk (const Reactions *reactions, gint64 n_predators)
{
  return 1 - hol_exp (-reactions->attack * n_predators);
}

static double
react_in_cells (gsize begin, gsize end, gpointer user_data)
{
  const Reactions *reactions = user_data;

  for (gsize cell = begin; cell < end; cell++)
    {
      HolRandom random = hol_random_open (reactions->stream, cell);
      gint64 prey = reactions->prey[cell];
      gint64 predators = reactions->predators[cell];

      if (prey > 0 && predators > 0)
        {
          double risk = predators < N_USUAL_RISKS ? reactions->usual_risks[predators]
                                                  : compute_risk (reactions, predators);
          gint64 meals = hol_random_binomial (&random, prey, risk);

          prey -= meals;
          predators += hol_random_binomial (&random, meals, reactions->conversion);
        }
      reactions->predators[cell] =
          predators - hol_random_binomial (&random, predators, reactions->death);
      reactions->prey[cell] = prey + hol_random_binomial (&random, prey, reactions->birth);
    }
  return 0;
}

static void
react (HolWorld *world, const Rules *rules)
{
  Reactions reactions = {
    .stream = hol_world_get_stream (world, "react"),
    .prey = hol_world_get_i32 (world, "prey"),
    .predators = hol_world_get_i32 (world, "predator"),
    .attack = rules->beta * rules->dt,
    .conversion = rules->beta > 0 ? rules->delta / rules->beta : 0,
    .death = 1 - hol_exp (-rules->gamma * rules->dt),
    .birth = hol_exp (rules->alpha * rules->dt) - 1,
  };

  for (int i = 0; i < N_USUAL_RISKS; i++)
    reactions.usual_risks[i] = compute_risk (&reactions, i);
  hol_world_parallel_for (world, (gsize) rules->width * rules->height, CELLS_PER_PART,
                          react_in_cells, &reactions);
}

static void
hop_to_neighbours (const Rules *rules, HolRandom *random, int cell, gint64 n_hopping, gint64 *next)
{
  static const int offsets[N_DIRECTIONS][2] = { { -1, 0 }, { 1, 0 }, { 0, -1 }, { 0, 1 } };

  for (int i = 0; i < N_DIRECTIONS && n_hopping > 0; i++)
    {
      int x = (cell % rules->width + offsets[i][0] + rules->width) % rules->width;
      int y = (cell / rules->width + offsets[i][1] + rules->height) % rules->height;
      gint64 n_this_way = hol_random_binomial (random, n_hopping, 1.0 / (N_DIRECTIONS - i));

      next[y * rules->width + x] += n_this_way;
      n_hopping -= n_this_way;
    }
}

/* Halving a crowd gives the same distribution as placing each animal, and keeps a step quick
 * however large the world is and however far the prey have multiplied. */
static void
land_anywhere (HolRandom *random, gint64 n_animals, gint64 *cells, int n_cells)
{
  if (n_cells == 1)
    {
      cells[0] += n_animals;
    }
  else if (n_cells <= CELLS_PER_PART && n_animals <= 16 * (gint64) n_cells)
    {
      for (gint64 i = 0; i < n_animals; i++)
        cells[hol_random_int (random, 0, n_cells - 1)]++;
    }
  else
    {
      int half = n_cells / 2;
      gint64 n_in_half = hol_random_binomial (random, n_animals, (double) half / n_cells);

      land_anywhere (random, n_in_half, cells, half);
      land_anywhere (random, n_animals - n_in_half, cells + half, n_cells - half);
    }
}

static gboolean
disperse (HolWorld *world, const Rules *rules, const char *species, GError **error)
{
  int n_cells = rules->width * rules->height;
  gint32 *counts = hol_world_get_i32 (world, species);
  HolRandom random = hol_random_open (hol_world_get_stream (world, species), 0);
  g_autofree gint64 *next = g_new0 (gint64, n_cells);
  gint64 n_mixing = 0;

  for (int cell = 0; cell < n_cells; cell++)
    {
      gint64 n_local = counts[cell] - hol_random_binomial (&random, counts[cell], rules->mixing);
      gint64 n_hopping = hol_random_binomial (&random, n_local, rules->hop * rules->dt);

      n_mixing += counts[cell] - n_local;
      next[cell] += n_local - n_hopping;
      hop_to_neighbours (rules, &random, cell, n_hopping, next);
    }
  land_anywhere (&random, n_mixing, next, n_cells);

  for (int cell = 0; cell < n_cells; cell++)
    {
      if (next[cell] > MAX_PER_CELL)
        {
          g_set_error (
              error, HOL_ERROR, HOL_ERROR_LIMIT,
              _ ("%s has passed the limit of %d in a cell; lower alpha, or end the run sooner"),
              species, MAX_PER_CELL);
          return FALSE;
        }
      counts[cell] = next[cell];
    }
  return TRUE;
}

static gboolean
step (HolWorld *world, gpointer user_data, GError **error)
{
  Rules rules;

  hol_world_read_params (world, &rules);
  react (world, &rules);
  return disperse (world, &rules, "prey", error) && disperse (world, &rules, "predator", error);
}

static gboolean
refuse (HolWorld *world, const char *param, double better, const char *message, GError **error)
{
  g_set_error_literal (error, HOL_ERROR, HOL_ERROR_INVALID, message);
  hol_world_suggest (world, param, better);
  return FALSE;
}

static gboolean
validate (HolWorld *world, gpointer user_data, GError **error)
{
  Rules rules;

  hol_world_read_params (world, &rules);
  if (rules.delta > rules.beta)
    return refuse (world, "delta", rules.beta,
                   _ ("a meal makes at most one predator; use a delta that is no more than beta"),
                   error);
  if (rules.dt > G_LN2 / rules.alpha)
    return refuse (world, "dt", G_LN2 / rules.alpha,
                   _ ("a prey gives birth at most once in a step; keep alpha × dt under 0.693"),
                   error);
  if (rules.dt > 1 / rules.hop)
    return refuse (world, "dt", 1 / rules.hop,
                   _ ("an animal hops at most once in a step; keep hop × dt at 1 or less"), error);
  return TRUE;
}

static void
declare_movement (HolSchema *schema)
{
  /* clang-format off */
  const HolParamEntry basic[] = {
    { "mixing", HOL_MEMBER (Rules, mixing),
      _("Mixing"), _("per step"), 1, { 0, 1 }, { 0, 1 },
      _("How likely an animal is to land anywhere in the world. Theory assumes 1.") },
  };
  const HolParamEntry advanced[] = {
    { "hop", HOL_MEMBER (Rules, hop),
      _("Hopping"), _("per unit time"), 1, { 0, 1000 }, { 0, 10 },
      _("How often an animal that does not mix moves to a neighbouring cell.") },
  };
  /* clang-format on */

  hol_schema_begin_group (schema, _ ("Movement"), HOL_PARAM_DEFAULT);
  hol_schema_add_params (schema, basic, G_N_ELEMENTS (basic));
  hol_schema_begin_group (schema, _ ("Movement"), HOL_PARAM_ADVANCED);
  hol_schema_add_params (schema, advanced, G_N_ELEMENTS (advanced));
}

static void
declare_rates (HolSchema *schema)
{
  /* clang-format off */
  const HolParamEntry basic[] = {
    { "alpha", HOL_MEMBER (Rules, alpha),
      _("Prey births (α)"), _("per unit time"), 1, { 0, 1000 }, { 0, 3 },
      _("How often each prey gives birth.") },
    { "beta", HOL_MEMBER (Rules, beta),
      _("Predation (β)"), _("per unit time"), 0.5, { 0, 1000 }, { 0, 2 },
      _("How often each predator catches a given prey in its cell.") },
    { "gamma", HOL_MEMBER (Rules, gamma),
      _("Predator deaths (γ)"), _("per unit time"), 0.5, { 0, 1000 }, { 0, 2 },
      _("How often each predator dies.") },
    { "delta", HOL_MEMBER (Rules, delta),
      _("Predator births (δ)"), _("per unit time"), 0.25, { 0, 1000 }, { 0, 1 },
      _("How often such a catch is made and gives a new predator; at most β.") },
  };
  const HolParamEntry advanced[] = {
    { "dt", HOL_MEMBER (Rules, dt),
      _("Time step"), NULL, 0.02, { 1e-6, 10 }, { 0.002, 0.1 },
      _("The time that passes in a step. A shorter one is closer to the theory.") },
  };
  /* clang-format on */

  hol_schema_begin_group (schema, _ ("Rates"), HOL_PARAM_DEFAULT);
  hol_schema_add_params (schema, basic, G_N_ELEMENTS (basic));
  hol_schema_begin_group (schema, _ ("Rates"), HOL_PARAM_ADVANCED);
  hol_schema_add_params (schema, advanced, G_N_ELEMENTS (advanced));
}

static void
declare_start (HolSchema *schema)
{
  /* clang-format off */
  const HolParamEntry advanced[] = {
    { "initial_prey", HOL_MEMBER (Rules, initial_prey),
      _("Prey"), _("per cell"), 3, { 0, 1e6 }, { 0, 10 },
      _("The mean number of prey in a cell at the start.") },
    { "initial_predator", HOL_MEMBER (Rules, initial_predator),
      _("Predators"), _("per cell"), 1, { 0, 1e6 }, { 0, 10 },
      _("The mean number of predators in a cell at the start.") },
    { "width", HOL_MEMBER (Rules, width),
      _("Width"), _("cells"), 128, { 1, HOL_MAX_SIDE }, { 8, 512 },
      _("The distance round the torus from left to right.") },
    { "height", HOL_MEMBER (Rules, height),
      _("Height"), _("cells"), 128, { 1, HOL_MAX_SIDE }, { 8, 512 },
      _("The distance round the torus from top to bottom.") },
  };
  /* clang-format on */

  hol_schema_begin_group (schema, _ ("Start"), HOL_PARAM_ON_RESET | HOL_PARAM_ADVANCED);
  hol_schema_add_params (schema, advanced, G_N_ELEMENTS (advanced));
}

static void
declare_species (HolSchema *schema, const char *id, const char *label, HolRole role, guint32 color)
{
  HolObservable *mean = hol_schema_add_observable (schema, id, label, role);

  hol_schema_add_grid (schema, id, HOL_TYPE_I32);
  hol_schema_set_state_label (schema, id, label);
  hol_observable_set_source (mean, HOL_SUMMARY_MEAN, id);
  hol_observable_set_unit (mean, _ ("per cell"));
  hol_layer_set_range (hol_schema_add_channel_layer (schema, id, label, color), 0, 8);
}

static void
declare_processes (HolSchema *schema)
{
  hol_schema_add_rule (
      schema,
      _ ("In each cell, each prey is eaten with a chance that rises with the predators there, and each meal may give a new predator."));
  hol_schema_add_rule (schema,
                       _ ("Each predator may die, and each prey that is left may give birth."));
  hol_schema_add_rule (
      schema,
      _ ("Each animal may be stirred to any cell at random, or else may hop to one of the four next to it."));
}

static void
describe (HolSchema *schema)
{
  hol_schema_set_name (
      schema, _ ("Mixing"),
      _ ("Individuals follow Lotka-Volterra when stirred, and leave it when not."));
  hol_schema_set_description (
      schema, _ ("Prey and predators meet only inside a cell, where they breed, kill and die by "
                 "chance at the rates of the Lotka-Volterra equations. Stirred at every step, they "
                 "follow those equations with nothing fitted. Left to hop from cell to cell, they "
                 "form patches, and the cycles of the whole world fade."));
  declare_processes (schema);
  hol_schema_set_time (schema, NULL, 30);
  hol_schema_set_time_step (schema, "dt");

  declare_movement (schema);
  declare_rates (schema);
  declare_start (schema);
  hol_schema_add_preset (schema, "well-mixed", _ ("Well mixed"),
                         _ ("The individuals follow the equations."), "mixing=1");
  hol_schema_add_preset (schema, "local", _ ("Local"), _ ("Patches form, and the equations fail."),
                         "mixing=0");

  hol_schema_set_space (schema, "width", "height", NULL);
  hol_schema_set_torus (schema, NULL);
  declare_species (schema, "prey", _ ("Prey"), HOL_ROLE_PREY, 0x2a9df4);
  declare_species (schema, "predator", _ ("Predators"), HOL_ROLE_PREDATOR, 0xff6a1a);
  hol_schema_set_mean_field (schema, "lotka-volterra");

  hol_schema_set_validate_func (schema, validate, NULL, NULL);
  hol_schema_set_init_func (schema, init, NULL, NULL);
  hol_schema_set_step_func (schema, step, NULL, NULL);
}

HOL_DEFINE_MODEL ("mixing", describe)
