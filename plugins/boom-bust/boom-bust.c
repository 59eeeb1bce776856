/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "pasture.h"

#include <glib/gi18n-lib.h>
#include <math.h>

static Pasture
pasture_open (HolWorld *world)
{
  Pasture pasture = {
    .world = world,
    .grass = hol_world_get_f32 (world, "grass"),
    .sheep = herd_open (world, "sheep"),
    .wolves = herd_open (world, "wolves"),
    .alpha = hol_table_get_refs (hol_world_get_table (world, "wolves"), "alpha"),
    .n_sheep_eaten = hol_world_get_scalar (world, "sheep_eaten"),
  };

  hol_world_read_params (world, &pasture.rules);
  return pasture;
}

static void
scatter_sheep (Pasture *pasture)
{
  const Rules *rules = &pasture->rules;
  HolStream stream = hol_world_get_stream (pasture->world, "sheep");

  for (int i = 0; i < rules->sheep.life.initial_count; i++)
    {
      HolRandom random = hol_random_open (stream, i);
      HolPoint at = hol_world_pick_anywhere (pasture->world, &random);

      herd_introduce (&pasture->sheep, rules, &rules->sheep.life, &random, at);
    }
}

/* The packs stand at the centres of the tiles of a square lattice. */
static void
spread_packs (Pasture *pasture)
{
  const Rules *rules = &pasture->rules;
  HolStream stream = hol_world_get_stream (pasture->world, "wolves");
  int n_wolves = rules->wolves.life.initial_count;
  int size = rules->wolves.initial_pack_size;
  int n_packs = (n_wolves + size - 1) / size;
  int side = ceil (sqrt (n_packs));

  for (int i = 0; i < n_packs; i++)
    {
      HolRandom random = hol_random_open (stream, i);
      int row = i / side;
      HolPoint at = { (i % side + 0.5) * rules->width / side, (row + 0.5) * rules->height / side };

      introduce_pack (pasture, &random, at, MIN (size, n_wolves - i * size));
    }
}

static gboolean
init (HolWorld *world, gpointer user_data, GError **error)
{
  Pasture pasture;

  if (!hol_table_reserve (hol_world_get_table (world, "sheep"),
                          hol_world_get_int (world, "initial_sheep"), error)
      || !hol_table_reserve (hol_world_get_table (world, "wolves"),
                             hol_world_get_int (world, "initial_wolves"), error))
    return FALSE;

  pasture = pasture_open (world);
  sow_grass (&pasture);
  scatter_sheep (&pasture);
  spread_packs (&pasture);
  regroup_packs (&pasture);
  return TRUE;
}

static gboolean
step (HolWorld *world, gpointer user_data, GError **error)
{
  Pasture pasture = pasture_open (world);

  grow_grass (&pasture);
  graze_sheep (&pasture);
  hunt_wolves (&pasture);
  regroup_packs (&pasture);
  breed_sheep (&pasture);
  breed_wolves (&pasture);
  return TRUE;
}

static gboolean
observe (HolWorld *world, gpointer user_data, GError **error)
{
  const float *grass = hol_world_get_f32 (world, "grass");
  HolTable *wolves = hol_world_get_table (world, "wolves");
  const HolId *ids = hol_table_get_ids (wolves);
  const HolId *alpha = hol_table_get_refs (wolves, "alpha");
  gsize n_cells = hol_world_get_n_cells (world);

  /* Rounded as the grid is, so that a seedling of exactly this density counts. */
  float cover_density = hol_world_get_real (world, "cover_density");
  int n_covered = 0;
  int n_packs = 0;

  for (gsize cell = 0; cell < n_cells; cell++)
    n_covered += grass[cell] >= cover_density;
  for (HolRow row = 0; row < hol_table_get_n_rows (wolves); row++)
    n_packs += alpha[row] == ids[row];

  hol_world_report (world, "grass_cover", n_covered);
  hol_world_report (world, "packs", n_packs);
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
  Pasture pasture = pasture_open (world);
  const Rules *rules = &pasture.rules;
  HolRandom random = hol_random_open (hol_world_get_stream (world, tool), 0);

  if (g_str_equal (tool, "add-sheep"))
    {
      for (int i = 0; i < rules->sheep.per_click; i++)
        herd_introduce (&pasture.sheep, rules, &rules->sheep.life, &random,
                        hol_world_pick_point (world, &random, *at, radius));
    }
  else if (g_str_equal (tool, "add-pack"))
    {
      introduce_pack (&pasture, &random, *at, rules->wolves.initial_pack_size);
      regroup_packs (&pasture);
    }
  else if (g_str_equal (tool, "sow-grass"))
    {
      hol_world_fill_disc (world, "grass", *at, radius, 1);
    }
  else
    {
      hol_table_remove_in_disc (pasture.sheep.table, *at, radius, NULL, NULL);
      hol_table_remove_in_disc (pasture.wolves.table, *at, radius, NULL, NULL);
      regroup_packs (&pasture);
    }
  return TRUE;
}

static void
declare_state (HolSchema *schema)
{
  hol_schema_set_space (schema, "width", "height", NULL);
  hol_schema_add_grid (schema, "grass", HOL_TYPE_F32);
  hol_schema_set_state_label (schema, "grass", _ ("Grass density"));
  declare_herd (schema, "sheep");
  hol_schema_set_state_label (schema, "sheep", _ ("Sheep"));
  declare_herd (schema, "wolves");
  hol_schema_set_state_label (schema, "wolves", _ ("Wolves"));
  hol_schema_add_column (schema, "wolves", "alpha", HOL_TYPE_ID);
  hol_schema_set_state_label (schema, "wolves.alpha", _ ("Alpha of its pack"));
}

static void
add_mean (HolSchema *schema, const char *id, const char *label, const char *column)
{
  hol_observable_set_source (hol_schema_add_observable (schema, id, label, HOL_ROLE_NONE),
                             HOL_SUMMARY_MEAN, column);
}

static void
declare_observables (HolSchema *schema)
{
  hol_schema_add_observable (schema, "grass", _ ("Grass"), HOL_ROLE_PRODUCER);
  hol_observable_mark_species (
      hol_schema_add_observable (schema, "grass_cover", _ ("Cells with grass"), HOL_ROLE_NONE));
  hol_observable_mark_species (
      hol_schema_add_observable (schema, "sheep", _ ("Sheep"), HOL_ROLE_PREY));
  hol_observable_mark_species (
      hol_schema_add_observable (schema, "wolves", _ ("Wolves"), HOL_ROLE_PREDATOR));
  hol_schema_add_observable (schema, "packs", _ ("Packs"), HOL_ROLE_NONE);
  hol_schema_set_overlay (schema, "grass", "sheep");

  add_mean (schema, "sheep_energy", _ ("Mean energy of sheep"), "sheep.energy");
  add_mean (schema, "wolf_energy", _ ("Mean energy of wolves"), "wolves.energy");
  add_mean (schema, "sheep_trait", _ ("Mean skill of sheep"), "sheep.trait");
  add_mean (schema, "wolf_trait", _ ("Mean skill of wolves"), "wolves.trait");

  hol_schema_add_total (schema, "sheep_born", _ ("Sheep born"));
  hol_observable_mark_deaths (hol_schema_add_total (schema, "sheep_starved", _ ("Sheep starved")),
                              "sheep", _ ("Starvation"));
  hol_observable_mark_deaths (hol_schema_add_total (schema, "sheep_eaten", _ ("Sheep eaten")),
                              "sheep", _ ("Predation"));
  hol_observable_mark_deaths (hol_schema_add_total (schema, "sheep_aged", _ ("Sheep dead of age")),
                              "sheep", _ ("Old age"));
  hol_schema_add_total (schema, "wolves_born", _ ("Wolves born"));
  hol_observable_mark_deaths (hol_schema_add_total (schema, "wolves_starved", _ ("Wolves starved")),
                              "wolves", _ ("Starvation"));
  hol_observable_mark_deaths (
      hol_schema_add_total (schema, "wolves_aged", _ ("Wolves dead of age")), "wolves",
      _ ("Old age"));
  hol_schema_add_diversity (schema);
}

static void
declare_view (HolSchema *schema)
{
  HolLayer *layer = hol_schema_add_ramp_layer (schema, "grass", _ ("Grass"), 0x4a3f30, 0x5fa548);

  /* Grazing keeps nearly every cell far below 1. */
  hol_layer_set_range (layer, 0, 0.6);
  hol_layer_set_end_labels (layer, _ ("Bare"), _ ("Lush"));
  hol_schema_add_agent_layer (schema, "sheep", _ ("Sheep"), 0x52b4ff, HOL_SHAPE_CIRCLE);
  layer = hol_schema_add_agent_layer (schema, "wolves", _ ("Wolves"), 0xf0592b, HOL_SHAPE_TRIANGLE);
  hol_layer_set_size (layer, 1.5);

  hol_schema_add_tool (schema, "add-sheep", _ ("Add sheep"), 3);
  hol_schema_add_tool (schema, "add-pack", _ ("Add a pack"), 0);
  hol_tool_mark_continuous (hol_schema_add_tool (schema, "sow-grass", _ ("Sow grass"), 3));
  hol_tool_mark_continuous (hol_schema_add_tool (schema, "cull", _ ("Cull"), 4));
}

static void
declare_processes (HolSchema *schema)
{
  hol_schema_add_rule (
      schema,
      _ ("Grass grows logistically, more slowly in the shade of its neighbours, and dense grass drops seeds nearby."));
  hol_schema_add_rule (
      schema,
      _ ("In random order each sheep ages and spends energy. It flees the nearest wolf, or joins another sheep, or goes to the richest cell in range. Then it eats, and dies if it is starved or too old."));
  hol_schema_add_rule (
      schema,
      _ ("In random order each wolf ages and spends energy. If hungry it chases the nearest sheep in sight, and kills it with a chance that rises with the packmates nearby. Otherwise it rejoins its alpha, or wanders. It dies if it is starved or too old."));
  hol_schema_add_rule (
      schema,
      _ ("Packs that are too large lose their youngest, and loners join a pack nearby. The oldest member is the alpha."));
  hol_schema_add_rule (
      schema,
      _ ("A well-fed adult sheep with a mate in range may conceive, and gives birth after its gestation."));
  hol_schema_add_rule (
      schema,
      _ ("A well-fed alpha may do the same, if its pack has enough adults and its territory few outsiders."));
}

static void
describe (HolSchema *schema)
{
  hol_schema_set_name (schema, _ ("Boom and bust"),
                       _ ("Sheep overgraze, starve and recover, while packs of wolves hunt them."));
  hol_schema_set_description (
      schema,
      _ ("Grass grows and seeds. Sheep graze, flock and flee; wolves hunt in packs. Each "
         "animal ages, spends energy, and breeds only when it is well fed. The cycles arise "
         "from grazing and energy alone: there are no timers, no immigrants and no caps."));
  declare_processes (schema);
  hol_schema_add_citation (schema, "ecology123, https://github.com/antont/ecology123");
  hol_schema_set_time (schema, _ ("steps"), 200);

  declare_rules (schema);
  declare_state (schema);
  declare_observables (schema);
  declare_view (schema);

  hol_schema_set_validate_func (schema, check_rules, NULL, NULL);
  hol_schema_set_init_func (schema, init, NULL, NULL);
  hol_schema_set_step_func (schema, step, NULL, NULL);
  hol_schema_set_observe_func (schema, observe, NULL, NULL);
  hol_schema_set_tool_func (schema, apply_tool, NULL, NULL);
}

HOL_DEFINE_MODEL ("boom-bust", describe)
