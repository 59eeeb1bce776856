/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "land.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* A map in other units, such as percent, is taken relative to its best cell. */
static void
scale_habitat (Land *land)
{
  const guint8 *is_inside = hol_world_get_mask (land->world);
  float best = 1;

  for (gsize cell = 0; cell < land->n_cells; cell++)
    best = MAX (best, land->habitat[cell]);
  for (gsize cell = 0; cell < land->n_cells; cell++)
    land->forage[cell] = land->habitat[cell] = is_inside[cell] ? land->habitat[cell] / best : 0;
}

static gboolean
find_room (const Land *land, GError **error)
{
  const guint8 *is_inside = hol_world_get_mask (land->world);

  for (gsize cell = 0; cell < land->n_cells; cell++)
    if (is_inside[cell] && !land->barrier[cell])
      return TRUE;

  g_set_error (
      error, HOL_ERROR, HOL_ERROR_INVALID,
      _ ("the barrier covers the whole world; it must be 0, or have no data, where animals may go"));
  return FALSE;
}

/* Anywhere off the barriers, and more often where the habitat is good. */
static void
release (Land *land, HolTable *table, int n_animals)
{
  double bare = land->rules.bare_appeal;

  for (int i = 0; i < n_animals; i++)
    {
      HolRow row = hol_table_add (table);
      HolRandom random = hol_table_open_random (table, row, "place");
      gsize cell;

      do
        cell = hol_world_find_cell (land->world, hol_world_pick_anywhere (land->world, &random));
      while (land->barrier[cell]
             || !hol_random_chance (&random, (land->habitat[cell] + bare) / (1 + bare)));
      hol_table_move (table, row, hol_world_get_cell_centre (land->world, cell));
    }
}

/* In km², where a cell counts by its quality. */
static double
measure_habitat (const Land *land)
{
  double sum = 0;

  for (gsize cell = 0; cell < land->n_cells; cell++)
    sum += land->habitat[cell];
  return sum * land->cell_area;
}

static gboolean
make_room (HolTable *table, const char *density, double n_animals, GError **error)
{
  if (n_animals <= MAX_ANIMALS)
    return hol_table_reserve (table, n_animals, error);

  g_set_error (
      error, HOL_ERROR, HOL_ERROR_LIMIT,
      _ ("%s gives %.0f animals on this map, and the most is %d; lower it, or crop the map"),
      density, n_animals, MAX_ANIMALS);
  return FALSE;
}

static gboolean
init (HolWorld *world, gpointer user_data, GError **error)
{
  Land land = land_open_ground (world);
  double area, n_deer, n_wolves;

  if (!hol_world_has_input (world, "habitat"))
    make_fractal_habitat (&land);
  scale_habitat (&land);

  area = measure_habitat (&land);
  n_deer = round (land.rules.deer.initial_density * area);
  n_wolves = round (land.rules.wolves.initial_density * area);
  if (n_deer == 0 && land.rules.deer.initial_density > 0 && hol_world_has_input (world, "habitat"))
    {
      g_set_error (
          error, HOL_ERROR, HOL_ERROR_INVALID,
          _ ("the map comes to %.2g km² of the best habitat, which is too little for one deer; "
             "the preset small-animals suits a few km²"),
          area);
      return FALSE;
    }
  if (!find_room (&land, error) || !make_room (land.deer, "deer_density", n_deer, error)
      || !make_room (land.wolves, "wolf_density", n_wolves, error))
    return FALSE;

  land = land_open (world);
  release (&land, land.deer, n_deer);
  release (&land, land.wolves, n_wolves);
  for (HolRow row = 0; row < hol_table_get_n_rows (land.deer); row++)
    {
      HolRandom random = hol_table_open_random (land.deer, row, "start");
      gboolean is_sick = row < (HolRow) land.rules.initial_infected && land.rules.transmission > 0;

      land.fat[row] = land.forage[hol_table_get_cell (land.deer, row)];
      land.vigilance[row] = hol_random_uniform (&random, 0, land.rules.max_vigilance);
      land.health[row] = is_sick ? INFECTED : SUSCEPTIBLE;
      land.is_migrant[row] = hol_random_chance (&random, land.rules.initial_migrants);
    }
  choose_winter (&land);
  return TRUE;
}

static gboolean
step (HolWorld *world, gpointer user_data, GError **error)
{
  Land land = land_open (world);

  choose_winter (&land);
  grow_forage (&land);
  burn (&land);
  migrate_deer (&land);
  graze_deer (&land);
  end_infections (&land);
  hunt_deer (&land);
  breed_and_bury_deer (&land);
  bury_wolves (&land);
  return !g_cancellable_set_error_if_cancelled (land.cancellable, error);
}

static gboolean
observe (HolWorld *world, gpointer user_data, GError **error)
{
  HolTable *deer = hol_world_get_table (world, "deer");
  const guint8 *health = hol_table_get_u8 (deer, "health");
  guint n_infected = 0, n_immune = 0;

  for (HolRow row = 0; row < hol_table_get_n_rows (deer); row++)
    {
      n_infected += health[row] == INFECTED;
      n_immune += health[row] == IMMUNE;
    }
  hol_world_report (world, "infected", n_infected);
  hol_world_report (world, "immune", n_immune);
  return TRUE;
}

static void
infect_around (Land *land, HolPoint at, double radius)
{
  HolPoint cell = { floor (at.x), floor (at.y) };
  guint n_deer;
  const HolRow *deer = hol_table_find_within (land->deer, HOL_METRIC_PLANAR, cell, radius, &n_deer);

  for (guint i = 0; i < n_deer; i++)
    if (land->health[deer[i]] == SUSCEPTIBLE)
      land->health[deer[i]] = INFECTED;
}

static gboolean
apply_tool (HolWorld *world,
            const char *tool,
            const HolPoint *at,
            double radius,
            gpointer user_data,
            GError **error)
{
  Land land = land_open (world);

  if (g_str_equal (tool, "clear"))
    {
      hol_world_fill_disc (world, "habitat", *at, radius, land.rules.matrix_quality);
      hol_world_fill_disc (world, "forage", *at, radius, 0);
    }
  else if (g_str_equal (tool, "restore"))
    hol_world_fill_disc (world, "habitat", *at, radius, 1);
  else if (g_str_equal (tool, "infect"))
    infect_around (&land, *at, radius);
  else /* The other two are named for their grids. */
    hol_world_fill_disc (world, tool, *at, radius, TRUE);
  return TRUE;
}

static void
declare_inputs (HolSchema *schema)
{
  HolParam *input = hol_schema_add_map (schema, "habitat", _ ("Habitat"), 1, 0, INFINITY);

  hol_param_set_help (
      input, _ ("Quality from 0 to 1, or in any larger units. Without it, a fractal map is made."));
  input = hol_schema_add_zone (schema, "reserve", _ ("Reserve"));
  hol_param_set_help (input, _ ("Where nothing is shot."));
  input = hol_schema_add_zone (schema, "barrier", _ ("Barrier"));
  hol_param_set_help (input, _ ("Fences, roads or rivers."));
  hol_param_mark_lines (input);
  input = hol_schema_add_series (schema, "winter", _ ("Winters"), 1, 0, INFINITY);
  hol_param_set_help (
      input,
      _ ("How hard each is, where 1 is average, in years from midsummer. Without it, they are random."));
}

static void
add_column (HolSchema *schema, const char *table, const char *id, HolType type, const char *label)
{
  g_autofree char *path = g_strconcat (table, ".", id, NULL);

  hol_schema_add_column (schema, table, id, type);
  hol_schema_set_state_label (schema, path, label);
}

static void
declare_state (HolSchema *schema)
{
  hol_schema_add_grid (schema, "forage", HOL_TYPE_F32);
  hol_schema_set_state_label (schema, "forage", _ ("Forage"));
  hol_schema_add_grid (schema, "scars", HOL_TYPE_F32);
  hol_schema_set_state_label (schema, "scars", _ ("Damage by fire"));
  hol_schema_add_scalar (schema, "severity");
  hol_schema_set_state_label (schema, "severity", _ ("Severity of the winter"));
  hol_observable_set_source (
      hol_schema_add_observable (schema, "forage", _ ("Forage"), HOL_ROLE_PRODUCER),
      HOL_SUMMARY_MEAN, "forage");

  hol_schema_add_agents (schema, "deer", _ ("Deer"), HOL_TYPE_I32, HOL_ROLE_PREY);
  add_column (schema, "deer", "fat", HOL_TYPE_F32, _ ("Fat"));
  add_column (schema, "deer", "vigilance", HOL_TYPE_F32, _ ("Vigilance"));
  add_column (schema, "deer", "health", HOL_TYPE_U8, _ ("Health (1 sick, 2 immune)"));
  add_column (schema, "deer", "migrant", HOL_TYPE_U8, _ ("Migrates"));
  hol_schema_add_agents (schema, "wolves", _ ("Wolves"), HOL_TYPE_I32, HOL_ROLE_PREDATOR);
  add_column (schema, "wolves", "fast", HOL_TYPE_F32, _ ("Years since a kill"));
}

static void
add_deaths (HolSchema *schema, const char *id, const char *label, const char *of, const char *cause)
{
  hol_observable_mark_deaths (hol_schema_add_total (schema, id, label), of, cause);
}

static void
declare_observables (HolSchema *schema)
{
  hol_schema_add_observable (schema, "infected", _ ("Infected deer"), HOL_ROLE_PREY);
  hol_schema_add_observable (schema, "immune", _ ("Immune deer"), HOL_ROLE_NONE);
  hol_observable_set_source (
      hol_schema_add_observable (schema, "vigilance", _ ("Vigilance"), HOL_ROLE_NONE),
      HOL_SUMMARY_MEAN, "deer.vigilance");
  hol_observable_set_source (
      hol_schema_add_observable (schema, "migrants", _ ("Share that migrate"), HOL_ROLE_NONE),
      HOL_SUMMARY_MEAN, "deer.migrant");
  hol_schema_add_observable (schema, "severity", _ ("Severity of the winter"), HOL_ROLE_NONE);

  hol_schema_add_total (schema, "deer_births", _ ("Deer born"));
  add_deaths (schema, "eaten", _ ("Deer eaten"), "deer", _ ("Wolves"));
  add_deaths (schema, "starved", _ ("Deer starved"), "deer", _ ("Hunger"));
  add_deaths (schema, "frozen", _ ("Deer killed by winter"), "deer", _ ("Winter"));
  add_deaths (schema, "died_of_disease", _ ("Deer killed by disease"), "deer", _ ("Disease"));
  add_deaths (schema, "shot", _ ("Deer shot"), "deer", _ ("Hunting"));
  add_deaths (schema, "burnt", _ ("Deer burnt"), "deer", _ ("Fire"));
  add_deaths (schema, "died_of_age", _ ("Other deaths of deer"), "deer", _ ("Other causes"));
  hol_schema_add_total (schema, "wolf_births", _ ("Wolves born"));
  add_deaths (schema, "wolves_starved", _ ("Wolves starved"), "wolves", _ ("Hunger"));
  add_deaths (schema, "wolves_shot", _ ("Wolves shot"), "wolves", _ ("Hunting"));
  add_deaths (schema, "wolves_died", _ ("Other deaths of wolves"), "wolves", _ ("Other causes"));
}

static void
declare_view (HolSchema *schema)
{
  HolLayer *layer = hol_schema_add_ramp_layer (schema, "forage", _ ("Forage"), 0x40362a, 0x5fae4b);

  hol_layer_set_range (layer, 0, 0.8);
  layer = hol_schema_add_ramp_layer (schema, "forage", _ ("In the reserve"), 0x27404f, 0x3fb8b0);
  hol_layer_set_range (layer, 0, 0.8);
  hol_layer_set_filter (layer, "reserve", TRUE);
  layer = hol_schema_add_ramp_layer (schema, "barrier", _ ("Barrier"), 0xb8b5ad, 0xb8b5ad);
  hol_layer_set_filter (layer, "barrier", TRUE);

  layer = hol_schema_add_agent_layer (schema, "deer", _ ("Deer"), 0xf6ead0, HOL_SHAPE_CIRCLE);
  hol_layer_set_size (layer, 0.6);
  layer =
      hol_schema_add_agent_layer (schema, "deer", _ ("Infected deer"), 0xc061cb, HOL_SHAPE_DIAMOND);
  hol_layer_set_filter (layer, "health", INFECTED);
  layer = hol_schema_add_agent_layer (schema, "wolves", _ ("Wolves"), 0xf0562d, HOL_SHAPE_TRIANGLE);
  hol_layer_set_size (layer, 1.6);

  hol_tool_mark_continuous (hol_schema_add_tool (schema, "clear", _ ("Clear habitat"), 4));
  hol_tool_mark_continuous (hol_schema_add_tool (schema, "restore", _ ("Restore habitat"), 4));
  hol_tool_mark_continuous (hol_schema_add_tool (schema, "reserve", _ ("Paint a reserve"), 8));
  hol_tool_mark_continuous (hol_schema_add_tool (schema, "barrier", _ ("Draw a barrier"), 1));
  hol_schema_add_tool (schema, "infect", _ ("Infect deer"), 3);
}

static void
declare_processes (HolSchema *schema)
{
  hol_schema_add_rule (
      schema, _ ("The severity of the winter is read from a series, or else drawn once a year."));
  hol_schema_add_rule (schema,
                       _ ("Forage grows toward what the habitat, the season and old burns allow."));
  hol_schema_add_rule (
      schema,
      _ ("Fires start at random, most often in summer. They burn the forage around them, and kill some of the deer."));
  hol_schema_add_rule (
      schema,
      _ ("Migrant deer head north or south, whichever promises more forage, until a barrier or poor habitat stops them."));
  hol_schema_add_rule (
      schema,
      _ ("In random order each deer walks toward forage, and grazes the less the more vigilant it is. A sick one may infect others in its cell."));
  hol_schema_add_rule (schema,
                       _ ("Exposed deer fall sick, and sick ones may recover and become immune."));
  hol_schema_add_rule (
      schema,
      _ ("In random order each wolf walks and hunts, with Holling’s type II response. Sick deer are easier to kill and vigilant ones harder, and a kill may give a new wolf."));
  hol_schema_add_rule (
      schema,
      _ ("Each deer may die of age, hunger, cold, disease, or hunting outside reserves. If not, it may breed, the more often the fatter it is. A fawn has its mother’s vigilance, with a small mutation."));
  hol_schema_add_rule (
      schema,
      _ ("A wolf dies if it has gone too long without a kill, or by chance, or by hunting outside reserves."));
}

static void
describe (HolSchema *schema)
{
  hol_schema_set_name (schema, _ ("Landscape"),
                       _ ("Deer and wolves on a map, with seasons, disease, fire and hunting."));
  hol_schema_set_description (
      schema,
      _ ("Forage grows with the habitat and the season. Deer follow it, north in summer and south "
         "in winter, and wolves hunt them. A disease passes between deer that meet, and their "
         "vigilance evolves. Paint a reserve or draw a fence, or give it maps of your own."));
  declare_processes (schema);
  hol_schema_set_time (schema, _ ("years"), 40);
  hol_schema_set_time_step (schema, "dt");
  hol_schema_set_space (schema, "width", "height", NULL);

  declare_rules (schema);
  declare_inputs (schema);
  declare_state (schema);
  declare_observables (schema);
  declare_view (schema);

  hol_schema_set_validate_func (schema, check_rules, NULL, NULL);
  hol_schema_set_init_func (schema, init, NULL, NULL);
  hol_schema_set_step_func (schema, step, NULL, NULL);
  hol_schema_set_observe_func (schema, observe, NULL, NULL);
  hol_schema_set_tool_func (schema, apply_tool, NULL, NULL);
}

HOL_DEFINE_MODEL ("landscape", describe)
