/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n-lib.h>
#include <holling/holling.h>

#define MAX_ANIMALS 10000000

typedef struct
{
  int initial_count;
  double reproduce;
  double gain;
} SpeciesRules;

typedef struct
{
  int width;
  int height;
  double initial_grown;
  double initial_meals;
  int regrowth_time;
  double step_cost;
  SpeciesRules sheep;
  SpeciesRules wolves;
} Rules;

typedef struct
{
  HolTable *table;
  guint luck; /* which random numbers are its own */
  gint32 *x;
  gint32 *y;
  float *energy;
} Species;

typedef struct
{
  HolWorld *world;
  Rules rules;
  guint8 *grass;
  gint32 *countdown;
  Species sheep;
  Species wolves;
} Meadow;

static Species
species_open (HolWorld *world, const char *id, guint luck)
{
  HolTable *table = hol_world_get_table (world, id);

  return (Species){ table, luck, hol_table_get_i32 (table, "x"), hol_table_get_i32 (table, "y"),
                    hol_table_get_f32 (table, "energy") };
}

static Meadow
meadow_open (HolWorld *world)
{
  Meadow meadow = {
    .world = world,
    .grass = hol_world_get_u8 (world, "grass"),
    .countdown = hol_world_get_i32 (world, "countdown"),
    .sheep = species_open (world, "sheep", 0),
    .wolves = species_open (world, "wolves", 1),
  };

  hol_world_read_params (world, &meadow.rules);
  return meadow;
}

static void
sow_grass (Meadow *meadow)
{
  const Rules *rules = &meadow->rules;
  HolStream stream = hol_world_get_stream (meadow->world, "grass");

  for (int cell = 0; cell < rules->width * rules->height; cell++)
    {
      HolRandom random = hol_random_open (stream, cell);
      int wait = 0;

      if (!hol_random_chance (&random, rules->initial_grown))
        wait = hol_random_int (&random, 0, rules->regrowth_time - 1);
      meadow->grass[cell] = wait == 0;
      meadow->countdown[cell] = wait == 0 ? 0 : wait + 1;
    }
}

static void
scatter (Meadow *meadow, Species *species, const SpeciesRules *rules)
{
  HolStream stream = hol_world_get_stream (meadow->world, "animals");

  for (int i = 0; i < rules->initial_count; i++)
    {
      HolRow row = hol_table_add (species->table);
      HolRandom random = hol_random_open (stream, hol_table_get_ids (species->table)[row]);

      hol_table_move (species->table, row, hol_world_pick_anywhere (meadow->world, &random));
      species->energy[row] =
          hol_random_uniform (&random, 0, meadow->rules.initial_meals * rules->gain);
    }
}

static gboolean
init (HolWorld *world, gpointer user_data, GError **error)
{
  Meadow meadow;

  if (!hol_table_reserve (hol_world_get_table (world, "sheep"),
                          hol_world_get_int (world, "initial_sheep"), error)
      || !hol_table_reserve (hol_world_get_table (world, "wolves"),
                             hol_world_get_int (world, "initial_wolves"), error))
    return FALSE;

  meadow = meadow_open (world);
  sow_grass (&meadow);
  scatter (&meadow, &meadow.sheep, &meadow.rules.sheep);
  scatter (&meadow, &meadow.wolves, &meadow.rules.wolves);
  return TRUE;
}

HOL_VECTORIZED static void
regrow_grass (Meadow meadow)
{
  for (int cell = 0; cell < meadow.rules.width * meadow.rules.height; cell++)
    {
      int wait = meadow.countdown[cell];

      wait -= wait > 0;
      meadow.countdown[cell] = wait;
      meadow.grass[cell] = wait == 0;
    }
}

HOL_VECTORIZED static void
start_regrowth (Meadow meadow)
{
  for (int cell = 0; cell < meadow.rules.width * meadow.rules.height; cell++)
    {
      gboolean was_just_eaten = !meadow.grass[cell] & (meadow.countdown[cell] == 0);

      meadow.countdown[cell] += was_just_eaten ? meadow.rules.regrowth_time + 1 : 0;
    }
}

/* Returns a uniform number for each animal. They need not follow its id, since its fate depends on
 * the others' turns anyway. */
static float *
draw_for_each (HolWorld *world, Species species, const char *purpose)
{
  HolRow n_rows = hol_table_get_n_rows (species.table);
  float *draws = g_new (float, n_rows);

  hol_random_fill_sequence (hol_world_get_stream (world, purpose), species.luck, draws, n_rows);
  return draws;
}

/* Returns a grid that is TRUE where there is any of them. */
static guint8 *
map_animals (Meadow meadow, Species species)
{
  guint8 *map = g_new0 (guint8, hol_world_get_n_cells (meadow.world));
  HolRow n_rows = hol_table_get_n_rows (species.table);

  for (HolRow row = 0; row < n_rows; row++)
    map[species.y[row] * meadow.rules.width + species.x[row]] = TRUE;
  return map;
}

static void
graze (Meadow meadow)
{
  Species sheep = meadow.sheep;
  HolWalkers walkers =
      hol_table_line_up (sheep.table, hol_world_get_stream (meadow.world, "sheep order"));
  float cost = meadow.rules.step_cost;
  float gain = meadow.rules.sheep.gain;
  g_autofree guint8 *wolves = map_animals (meadow, meadow.wolves);
  g_autofree float *moves = draw_for_each (meadow.world, sheep, "move");

  for (guint turn = 0; turn < walkers.n_turns; turn++)
    {
      HolSides sides = hol_walkers_look (&walkers, turn);
      HolDirections safe = sides.open & ~hol_sides_find (&sides, wolves);
      HolDirections grassy = safe & hol_sides_find (&sides, meadow.grass);
      gsize cell =
          hol_walkers_step (&walkers, &sides, hol_directions_prefer (grassy, safe), moves[turn]);

      sheep.energy[sides.row] = sheep.energy[sides.row] - cost + gain * meadow.grass[cell];
      meadow.grass[cell] = FALSE;
    }
}

static void
hunt (Meadow meadow)
{
  Species wolves = meadow.wolves;
  HolWalkers walkers =
      hol_table_line_up (wolves.table, hol_world_get_stream (meadow.world, "wolf order"));
  float cost = meadow.rules.step_cost;
  float gain = meadow.rules.wolves.gain;
  const guint32 *n_sheep = hol_table_get_occupancy (meadow.sheep.table);
  g_autofree float *moves = draw_for_each (meadow.world, wolves, "move");
  g_autofree float *meals = draw_for_each (meadow.world, wolves, "feed");

  for (guint turn = 0; turn < walkers.n_turns; turn++)
    {
      HolSides sides = hol_walkers_look (&walkers, turn);
      HolDirections with_sheep = hol_sides_find (&sides, n_sheep);
      gsize cell = hol_walkers_step (&walkers, &sides,
                                     hol_directions_prefer (with_sheep, sides.open), moves[turn]);

      wolves.energy[sides.row] -= cost;
      if (with_sheep != 0)
        {
          guint unlucky = (double) meals[turn] * n_sheep[cell];

          hol_table_remove (meadow.sheep.table,
                            hol_table_get_occupant (meadow.sheep.table, cell, unlucky));
          wolves.energy[sides.row] += gain;
        }
    }
}

/* No animal senses its own kind, so their deaths and births can wait until all have moved. */
HOL_VECTORIZED static void
die_or_reproduce (HolWorld *world, Species species, SpeciesRules rules)
{
  HolRow n_rows = hol_table_get_n_rows (species.table);
  g_autofree float *draws = draw_for_each (world, species, "reproduce");
  g_autofree guint8 *starves = g_new (guint8, n_rows);
  g_autofree guint8 *breeds = g_new (guint8, n_rows);

  for (HolRow row = 0; row < n_rows; row++)
    {
      starves[row] = species.energy[row] < 0;
      breeds[row] = draws[row] < rules.reproduce;

      /* A parent shares its energy with its young. */
      species.energy[row] /= 1 + breeds[row];
    }

  hol_table_remove_where (species.table, starves);
  hol_table_add_copies_where (species.table, breeds);
}

static gboolean
step (HolWorld *world, gpointer user_data, GError **error)
{
  Meadow meadow = meadow_open (world);

  regrow_grass (meadow);
  graze (meadow);
  start_regrowth (meadow);
  die_or_reproduce (world, meadow.sheep, meadow.rules.sheep);
  hunt (meadow);
  die_or_reproduce (world, meadow.wolves, meadow.rules.wolves);
  return TRUE;
}

static void
declare_rules (HolSchema *schema)
{
  hol_schema_add_rule (schema, _ ("Eaten grass grows back once its regrowth time has passed."));
  hol_schema_add_rule (
      schema,
      _ ("In random order, each sheep steps to one of the four cells beside it that has no wolf, "
         "and to one with grass if it can. It pays the cost of living, and eats any grass there."));
  hol_schema_add_rule (
      schema, _ ("Sheep whose energy is below zero die. Each of the others may split in two, "
                 "and the halves share its energy."));
  hol_schema_add_rule (
      schema,
      _ ("In random order, each wolf steps to one of the four cells beside it, and to one with "
         "sheep if it can. It pays the cost of living, and eats one of any sheep there."));
  hol_schema_add_rule (schema, _ ("Wolves die and split as sheep do."));
}

static void
declare_start (HolSchema *schema)
{
  /* clang-format off */
  const HolParamEntry basic[] = {
    { "initial_sheep", HOL_MEMBER (Rules, sheep.initial_count),
      _("Sheep"), NULL, 400, { 0, MAX_ANIMALS }, { 0, 2000 },
      _("How many sheep there are at the start.") },
    { "initial_wolves", HOL_MEMBER (Rules, wolves.initial_count),
      _("Wolves"), NULL, 40, { 0, MAX_ANIMALS }, { 0, 500 },
      _("How many wolves there are at the start.") },
  };
  const HolParamEntry advanced[] = {
    { "width", HOL_MEMBER (Rules, width),
      _("Width"), _("cells"), 50, { 1, HOL_MAX_SIDE }, { 10, 300 },
      _("The distance round the torus from left to right.") },
    { "height", HOL_MEMBER (Rules, height),
      _("Height"), _("cells"), 50, { 1, HOL_MAX_SIDE }, { 10, 300 },
      _("The distance round the torus from top to bottom.") },
    { "initial_grown", HOL_MEMBER (Rules, initial_grown),
      _("Grown grass"), NULL, 0.5, { 0, 1 }, { 0, 1 },
      _("The share of cells that start grown; the rest are part of the way there.") },
    { "initial_meals", HOL_MEMBER (Rules, initial_meals),
      _("Most energy"), _("meals"), 2, { 0, 1000 }, { 0, 10 },
      _("Animals start with up to this many times their gain from food.") },
  };
  /* clang-format on */

  hol_schema_begin_group (schema, _ ("Start"), HOL_PARAM_ON_RESET);
  hol_schema_add_params (schema, basic, G_N_ELEMENTS (basic));
  hol_schema_begin_group (schema, _ ("Start"), HOL_PARAM_ON_RESET | HOL_PARAM_ADVANCED);
  hol_schema_add_params (schema, advanced, G_N_ELEMENTS (advanced));
}

static void
declare_rates (HolSchema *schema)
{
  /* clang-format off */
  const HolParamEntry basic[] = {
    { "grass_regrowth_time", HOL_MEMBER (Rules, regrowth_time),
      _("Regrowth time"), _("steps"), 20, { 1, 1000000 }, { 1, 60 },
      _("How long eaten grass stays bare.") },
    { "sheep_reproduce", HOL_MEMBER (Rules, sheep.reproduce),
      _("Sheep reproduction"), _("per step"), 0.2, { 0, 1 }, { 0, 0.5 },
      _("How likely a sheep is to share its energy with a new one.") },
    { "wolf_reproduce", HOL_MEMBER (Rules, wolves.reproduce),
      _("Wolf reproduction"), _("per step"), 0.1, { 0, 1 }, { 0, 0.5 },
      _("How likely a wolf is to share its energy with a new one.") },
    { "sheep_gain_from_food", HOL_MEMBER (Rules, sheep.gain),
      _("Energy from grass"), NULL, 5, { 0, 1e6 }, { 0, 20 },
      _("What a sheep gains from a grown cell.") },
    { "wolf_gain_from_food", HOL_MEMBER (Rules, wolves.gain),
      _("Energy from a sheep"), NULL, 6, { 0, 1e6 }, { 0, 40 },
      _("What a wolf gains from a kill.") },
  };
  const HolParamEntry advanced[] = {
    { "step_cost", HOL_MEMBER (Rules, step_cost),
      _("Cost of living"), _("per step"), 1, { 0, 1e6 }, { 0, 3 },
      _("The energy that every animal spends.") },
  };
  /* clang-format on */

  hol_schema_begin_group (schema, _ ("Rates"), HOL_PARAM_DEFAULT);
  hol_schema_add_params (schema, basic, G_N_ELEMENTS (basic));
  hol_schema_begin_group (schema, _ ("Rates"), HOL_PARAM_ADVANCED);
  hol_schema_add_params (schema, advanced, G_N_ELEMENTS (advanced));
}

static void
declare_species (HolSchema *schema, const char *id, const char *label, HolRole role)
{
  g_autofree char *energy_path = g_strconcat (id, ".energy", NULL);

  hol_schema_add_table (schema, id);
  hol_schema_set_state_label (schema, id, label);
  hol_schema_add_column (schema, id, "x", HOL_TYPE_I32);
  hol_schema_add_column (schema, id, "y", HOL_TYPE_I32);
  hol_schema_add_column (schema, id, "energy", HOL_TYPE_F32);
  hol_schema_set_state_label (schema, energy_path, _ ("Energy"));
  hol_observable_mark_species (hol_schema_add_observable (schema, id, label, role));
}

static void
declare_state (HolSchema *schema)
{
  hol_schema_set_space (schema, "width", "height", NULL);
  hol_schema_set_torus (schema, NULL);
  declare_species (schema, "sheep", _ ("Sheep"), HOL_ROLE_PREY);
  declare_species (schema, "wolves", _ ("Wolves"), HOL_ROLE_PREDATOR);

  hol_schema_add_grid (schema, "grass", HOL_TYPE_U8);
  hol_schema_set_state_label (schema, "grass", _ ("Grown grass"));
  hol_schema_add_grid (schema, "countdown", HOL_TYPE_I32);
  hol_schema_set_state_label (schema, "countdown", _ ("Steps until grown"));
  hol_schema_add_observable (schema, "grass", _ ("Grass"), HOL_ROLE_PRODUCER);
}

static void
declare_view (HolSchema *schema)
{
  HolLayer *layer = hol_schema_add_ramp_layer (schema, "grass", _ ("Grass"), 0x4a3f30, 0x4f8f3f);

  hol_layer_set_end_labels (layer, _ ("Eaten"), _ ("Grown"));
  layer = hol_schema_add_agent_layer (schema, "sheep", _ ("Sheep"), 0x52b4ff, HOL_SHAPE_CIRCLE);
  hol_layer_set_size (layer, 0.8);
  layer = hol_schema_add_agent_layer (schema, "wolves", _ ("Wolves"), 0xf0592b, HOL_SHAPE_TRIANGLE);
  hol_layer_set_size (layer, 1.4);
}

static void
describe (HolSchema *schema)
{
  hol_schema_set_name (
      schema, _ ("Wolves and sheep"),
      _ ("The standard agent model of predation, by the rules of Mesa’s example."));
  hol_schema_set_description (
      schema, _ ("On a torus, sheep step toward grass and away from wolves, and wolves step toward "
                 "sheep. Each animal pays for every step, dies when its energy is gone, and now "
                 "and then splits in two. Eaten grass grows back after a fixed time."));
  hol_schema_add_citation (
      schema, "Mesa 3.3.1, the wolf_sheep example, https://github.com/projectmesa/mesa");
  hol_schema_add_citation (schema, "Wilensky, U. (1997). NetLogo Wolf Sheep Predation model.");
  hol_schema_set_time (schema, _ ("steps"), 300);

  declare_rules (schema);
  declare_start (schema);
  declare_rates (schema);
  declare_state (schema);
  declare_view (schema);

  hol_schema_set_init_func (schema, init, NULL, NULL);
  hol_schema_set_step_func (schema, step, NULL, NULL);
}

HOL_DEFINE_MODEL ("wolf-sheep", describe)
