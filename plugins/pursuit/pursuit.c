/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hunt.h"

#include <glib/gi18n-lib.h>

static Species
species_open (HolWorld *world, const char *id, const SpeciesRules *rules, const char *total)
{
  HolTable *table = hol_world_get_table (world, id);

  return (Species){ table, *rules, hol_table_get_f32 (table, "speed"),
                    total != NULL ? hol_world_get_scalar (world, total) : NULL };
}

static Garden
garden_open (HolWorld *world)
{
  Garden garden = {
    .world = world,
    .hunt = hol_world_get_int (world, "hunt"),
    .birds_flee = hol_world_get_boolean (world, "birds_flee"),
  };

  hol_world_read_params (world, &garden.rules);
  garden.cats = species_open (world, "cats", &garden.rules.cats, "eaten_by_cats");
  garden.snakes = species_open (world, "snakes", &garden.rules.snakes, "eaten_by_snakes");
  garden.birds = species_open (world, "birds", &garden.rules.birds, NULL);
  return garden;
}

static void
take_stock (Garden *garden)
{
  list_senses (garden);
  if (hol_table_count (garden->birds.table) == 0)
    hol_world_finish (garden->world);
}

static void
add_animal (Garden *garden, Species *species, HolPoint at)
{
  hol_table_move (species->table, hol_table_add (species->table),
                  hol_world_confine (garden->world, at));
}

static void
scatter (Garden *garden, Species *species, const char *purpose, HolPoint extent)
{
  HolStream stream = hol_world_get_stream (garden->world, purpose);

  for (int i = 0; i < species->rules.initial_count; i++)
    {
      HolRandom random = hol_random_open (stream, i);
      HolPoint at;

      at.x = hol_random_uniform (&random, 0, extent.x);
      at.y = hol_random_uniform (&random, 0, extent.y);
      at.z = hol_random_uniform (&random, 0, extent.z);
      add_animal (garden, species, at);
    }
}

static gboolean
init (HolWorld *world, gpointer user_data, GError **error)
{
  HolPoint size = hol_world_get_size (world);
  double den_size = hol_world_get_real (world, "den_size");
  HolPoint den = { MIN (den_size, size.x), MIN (den_size, size.y) };
  Garden garden;

  if (!hol_table_reserve (hol_world_get_table (world, "cats"),
                          hol_world_get_int (world, "initial_cats"), error)
      || !hol_table_reserve (hol_world_get_table (world, "snakes"),
                             hol_world_get_int (world, "initial_snakes"), error)
      || !hol_table_reserve (hol_world_get_table (world, "birds"),
                             hol_world_get_int (world, "initial_birds"), error))
    return FALSE;

  garden = garden_open (world);
  scatter (&garden, &garden.cats, "cats", den);
  scatter (&garden, &garden.snakes, "snakes", den);
  scatter (&garden, &garden.birds, "birds", size);
  take_stock (&garden);
  return TRUE;
}

static gboolean
step (HolWorld *world, gpointer user_data, GError **error)
{
  Garden garden = garden_open (world);

  hunt_birds (&garden, &garden.cats);
  hunt_birds (&garden, &garden.snakes);
  fly_birds (&garden);
  take_stock (&garden);
  return TRUE;
}

static gboolean
apply_tool (HolWorld *world,
            const char *tool,
            const HolPoint *at,
            double radius,
            gpointer user_data,
            GError **error)
{
  Garden garden = garden_open (world);
  HolRandom random = hol_random_open (hol_world_get_stream (world, tool), 0);
  HolPoint ground = { at->x, at->y };

  if (g_str_equal (tool, "add-cat"))
    add_animal (&garden, &garden.cats, ground);
  else if (g_str_equal (tool, "add-snake"))
    add_animal (&garden, &garden.snakes, ground);
  else
    add_animal (&garden, &garden.birds,
                (HolPoint){ at->x, at->y, hol_random_uniform (&random, 0, garden.rules.depth) });

  take_stock (&garden);
  return TRUE;
}

static void
declare_species (HolSchema *schema, const char *id, const char *label, HolRole role)
{
  g_autofree char *speed_path = g_strconcat (id, ".speed", NULL);

  hol_schema_add_table (schema, id);
  hol_schema_set_state_label (schema, id, label);
  hol_schema_add_column (schema, id, "x", HOL_TYPE_F32);
  hol_schema_add_column (schema, id, "y", HOL_TYPE_F32);
  hol_schema_add_column (schema, id, "z", HOL_TYPE_F32);
  hol_schema_add_column (schema, id, "speed", HOL_TYPE_F32);
  hol_schema_set_state_label (schema, speed_path, _ ("Distance moved last round"));
  hol_observable_mark_species (hol_schema_add_observable (schema, id, label, role));
}

static void
declare_state (HolSchema *schema)
{
  hol_schema_set_space (schema, "width", "height", "depth");
  declare_species (schema, "birds", _ ("Birds"), HOL_ROLE_PREY);
  declare_species (schema, "cats", _ ("Cats"), HOL_ROLE_PREDATOR);
  declare_species (schema, "snakes", _ ("Snakes"), HOL_ROLE_PREDATOR);

  hol_schema_add_pairs (schema, "smells");
  hol_schema_set_state_label (schema, "smells", _ ("Smells"));
  hol_schema_add_pairs (schema, "hears");
  hol_schema_set_state_label (schema, "hears", _ ("Hears"));

  hol_observable_mark_deaths (hol_schema_add_total (schema, "eaten_by_cats", _ ("Eaten by cats")),
                              "birds", _ ("Cats"));
  hol_observable_mark_deaths (
      hol_schema_add_total (schema, "eaten_by_snakes", _ ("Eaten by snakes")), "birds",
      _ ("Snakes"));
}

static void
add_marks (HolSchema *schema, const char *id, const char *label, guint32 color, HolShape shape)
{
  HolLayer *layer = hol_schema_add_agent_layer (schema, id, label, color, shape);

  hol_layer_set_size (layer, 3);
  hol_layer_set_trail (layer, 3);
}

static void
declare_view (HolSchema *schema)
{
  const guint32 cat_color = 0xf08a24;
  const guint32 snake_color = 0x2fbf8f;

  hol_schema_add_range_layer (schema, "cats", _ ("Cat range"), cat_color, "cat_range");
  hol_schema_add_range_layer (schema, "snakes", _ ("Snake range"), snake_color, "snake_range");
  add_marks (schema, "cats", _ ("Cats"), cat_color, HOL_SHAPE_SQUARE);
  add_marks (schema, "snakes", _ ("Snakes"), snake_color, HOL_SHAPE_DIAMOND);
  add_marks (schema, "birds", _ ("Birds"), 0x5eb3f6, HOL_SHAPE_TRIANGLE);

  hol_schema_add_tool (schema, "add-bird", _ ("Add a bird"), 0);
  hol_schema_add_tool (schema, "add-cat", _ ("Add a cat"), 0);
  hol_schema_add_tool (schema, "add-snake", _ ("Add a snake"), 0);
}

static void
declare_processes (HolSchema *schema)
{
  hol_schema_add_rule (
      schema,
      _ ("Each cat eats the nearest bird within its range. If there is none it runs toward the nearest bird, or the nearest that it senses, or else prowls at random."));
  hol_schema_add_rule (schema, _ ("Each snake does the same."));
  hol_schema_add_rule (
      schema,
      _ ("Each bird takes a random step, up or down as well. Birds that flee head straight away from the nearest predator that they sense."));
}

static void
describe (HolSchema *schema)
{
  hol_schema_set_name (
      schema, _ ("Pursuit"),
      _ ("Cats and snakes on the ground chase birds in the air, to the last one."));
  hol_schema_set_description (
      schema,
      _ ("In each round a predator eats a bird that is within its range, or else runs "
         "toward the nearest. Birds flutter at random, and are safe while they are high. "
         "Every animal smells and hears those around it, and can be made to steer by that."));
  declare_processes (schema);
  hol_schema_add_citation (
      schema, "Predatory-Simulation, https://github.com/JCQuacode/Predatory-Simulation");
  hol_schema_set_time (schema, _ ("rounds"), 1000);
  hol_schema_set_ending (schema, _ ("No bird is left"), _ ("Birds are still at large"));
  hol_schema_set_no_overlay (
      schema, _ ("No bird is born and no predator starves, so there is no cycle for Lotka-Volterra "
                 "to describe. The count of birds is a survival curve."));

  declare_rules (schema);
  declare_state (schema);
  declare_view (schema);

  hol_schema_set_validate_func (schema, check_rules, NULL, NULL);
  hol_schema_set_init_func (schema, init, NULL, NULL);
  hol_schema_set_step_func (schema, step, NULL, NULL);
  hol_schema_set_tool_func (schema, apply_tool, NULL, NULL);
}

HOL_DEFINE_MODEL ("pursuit", describe)
