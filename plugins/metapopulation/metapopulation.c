/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "network.h"
#include "survey.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* In the picture: the share of each side that a table's patches span, and of the ground that the
 * squares around all the marks cover. */
#define SPAN 0.92
#define COVER 0.15

/* The marks of fewer patches than this grow no larger. */
#define FEW 40

static Network
network_open (HolWorld *world)
{
  HolTable *patches = hol_world_get_table (world, "patches");
  Network network = {
    .world = world,
    .patches = patches,
    .east = hol_table_get_f64 (patches, "east"),
    .north = hol_table_get_f64 (patches, "north"),
    .area = hol_table_get_f64 (patches, "area"),
    .breadth = hol_table_get_f32 (patches, "breadth"),
    .occupants = hol_table_get_u8 (patches, "occupants"),
  };

  hol_world_read_params (world, &network.rules);
  return network;
}

/* The picture has the point (centre_east, centre_north) in its middle, and north at the top. */
static void
set_frame (Network *network, double east, double north, double scale)
{
  *hol_world_get_scalar (network->world, "centre_east") = east;
  *hol_world_get_scalar (network->world, "centre_north") = north;
  *hol_world_get_scalar (network->world, "scale") = scale;
}

static void
add_patch (Network *network, double east, double north, double area)
{
  HolWorld *world = network->world;
  HolRow row = hol_table_add (network->patches);
  double scale = *hol_world_get_scalar (world, "scale");
  HolPoint at = {
    network->rules.width / 2 + (east - *hol_world_get_scalar (world, "centre_east")) / scale,
    network->rules.height / 2 - (north - *hol_world_get_scalar (world, "centre_north")) / scale
  };

  hol_table_move (network->patches, row, hol_world_confine (world, at));
  network->east[row] = east;
  network->north[row] = north;
  network->area[row] = area;
}

static void
add_patch_at (Network *network, HolPoint at, double area)
{
  HolWorld *world = network->world;
  double scale = *hol_world_get_scalar (world, "scale");

  add_patch (
      network,
      *hol_world_get_scalar (world, "centre_east") + (at.x - network->rules.width / 2) * scale,
      *hol_world_get_scalar (world, "centre_north") - (at.y - network->rules.height / 2) * scale,
      area);
}

static void
scatter_patches (Network *network)
{
  const Rules *rules = &network->rules;
  HolStream stream = hol_world_get_stream (network->world, "patches");
  double spread = rules->area_spread;

  set_frame (network, rules->width / 2, rules->height / 2, 1);
  for (int i = 0; i < rules->n_patches; i++)
    {
      HolRandom random = hol_random_open (stream, i);
      HolPoint at = hol_world_pick_anywhere (network->world, &random);

      add_patch_at (network, at,
                    rules->patch_area
                        * hol_exp (hol_random_normal (&random, -spread * spread / 2, spread)));
    }
}

static gboolean
read_patches (Network *network, GError **error)
{
  g_auto (Survey) survey = { 0 };
  double scale;

  if (!survey_read (&survey, network->world, error))
    return FALSE;

  scale = MAX ((survey.high.x - survey.low.x) / network->rules.width,
               (survey.high.y - survey.low.y) / network->rules.height)
          / SPAN;
  set_frame (network, (survey.low.x + survey.high.x) / 2, (survey.low.y + survey.high.y) / 2,
             scale > 0 ? scale : 1);
  for (guint i = 0; i < survey.n_patches; i++)
    add_patch (network, survey.east[i], survey.north[i], survey.area[i]);
  return TRUE;
}

/* The area of each mark is in proportion to that of its patch. */
static void
size_marks (Network *network)
{
  HolRow n_patches = hol_table_get_n_rows (network->patches);
  double room = COVER * network->rules.width * network->rules.height;
  double total = 0;

  for (HolRow row = 0; row < n_patches; row++)
    total += network->area[row];
  for (HolRow row = 0; row < n_patches; row++)
    network->breadth[row] =
        sqrt (room * network->area[row] / total * MIN (1, (double) n_patches / FEW));
}

static gboolean
init (HolWorld *world, gpointer user_data, GError **error)
{
  Network network = network_open (world);
  const HolRow *order;
  guint n_patches;

  if (!hol_world_has_input (world, "patches"))
    scatter_patches (&network);
  else if (!read_patches (&network, error))
    return FALSE;
  size_marks (&network);

  order = hol_table_shuffle (network.patches, hol_world_get_stream (world, "start"), &n_patches);
  for (guint i = 0; i + 0.5 < network.rules.prey.initial_share * n_patches; i++)
    network.occupants[order[i]] =
        i + 0.5 < network.rules.predators.initial_share * n_patches ? BOTH : PREY;
  return TRUE;
}

static gboolean
step (HolWorld *world, gpointer user_data, GError **error)
{
  Network network = network_open (world);

  return turn_over (&network, error);
}

static gboolean
observe (HolWorld *world, gpointer user_data, GError **error)
{
  Network network = network_open (world);
  HolRow n_patches = hol_table_get_n_rows (network.patches);
  double n_prey = 0, n_predators = 0;

  for (HolRow row = 0; row < n_patches; row++)
    {
      n_prey += network.occupants[row] >= PREY;
      n_predators += network.occupants[row] == BOTH;
    }
  hol_world_report (world, "prey", n_prey / MAX (n_patches, 1));
  hol_world_report (world, "predators", n_predators / MAX (n_patches, 1));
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
  Network network = network_open (world);

  if (g_str_equal (tool, "destroy"))
    hol_table_remove (network.patches, hol_table_find_nearest (network.patches, HOL_METRIC_PLANAR,
                                                               *at, INFINITY, NULL, NULL));
  else if (g_str_equal (tool, "clear"))
    hol_table_remove_in_disc (network.patches, *at, radius, NULL, NULL);
  else
    {
      add_patch_at (&network, *at, network.rules.patch_area);
      size_marks (&network);
    }
  return TRUE;
}

static void
add_column (HolSchema *schema, const char *id, HolType type, const char *label)
{
  g_autofree char *path = g_strconcat ("patches.", id, NULL);

  hol_schema_add_column (schema, "patches", id, type);
  hol_schema_set_state_label (schema, path, label);
}

static void
declare_state (HolSchema *schema)
{
  HolParam *table = hol_schema_add_input_table (schema, "patches", _ ("Patches"));

  hol_param_set_help (table, _ ("Where each patch is, to the east and north, and its area."));
  hol_param_add_column (table, "x", NAN, -MAX_DISTANCE, MAX_DISTANCE);
  hol_param_add_column (table, "y", NAN, -MAX_DISTANCE, MAX_DISTANCE);
  hol_param_add_column (table, "area", NAN, MIN_AREA, MAX_AREA);

  hol_schema_set_space (schema, "width", "height", NULL);
  hol_schema_add_table (schema, "patches");
  hol_schema_set_state_label (schema, "patches", _ ("Patches"));
  hol_schema_add_column (schema, "patches", "x", HOL_TYPE_F32);
  hol_schema_add_column (schema, "patches", "y", HOL_TYPE_F32);
  add_column (schema, "east", HOL_TYPE_F64, _ ("East (km)"));
  add_column (schema, "north", HOL_TYPE_F64, _ ("North (km)"));
  add_column (schema, "area", HOL_TYPE_F64, _ ("Area (ha)"));
  add_column (schema, "occupants", HOL_TYPE_U8, _ ("Occupants (1 prey, 2 both)"));
  add_column (schema, "breadth", HOL_TYPE_F32, _ ("Width in the picture"));
  hol_schema_add_scalar (schema, "centre_east");
  hol_schema_add_scalar (schema, "centre_north");
  hol_schema_add_scalar (schema, "scale");

  hol_observable_set_unit (hol_schema_add_observable (schema, "prey", _ ("Prey"), HOL_ROLE_PREY),
                           _ ("share of patches"));
  hol_observable_set_unit (
      hol_schema_add_observable (schema, "predators", _ ("Predators"), HOL_ROLE_PREDATOR),
      _ ("share of patches"));
  hol_schema_add_observable (schema, "patches", _ ("Patches"), HOL_ROLE_NONE);
  hol_schema_add_total (schema, "colonizations", _ ("Colonized by prey"));
  hol_schema_add_total (schema, "invasions", _ ("Found by predators"));
  hol_schema_add_total (schema, "extinctions", _ ("Lost by chance"));
  hol_schema_add_total (schema, "collapses", _ ("Emptied by predators"));
}

static void
add_marks (HolSchema *schema, Occupants occupants, const char *label, guint32 color, HolShape shape)
{
  HolLayer *layer = hol_schema_add_agent_layer (schema, "patches", label, color, shape);

  hol_layer_set_filter (layer, "occupants", occupants);
  hol_layer_set_size_column (layer, "breadth");
}

static void
declare_processes (HolSchema *schema)
{
  hol_schema_add_rule (
      schema,
      _ ("Prey colonize an empty patch at a rate that follows its connectivity: the sum of the areas of the patches that hold prey, each discounted exponentially with its distance."));
  hol_schema_add_rule (
      schema,
      _ ("Predators colonize a patch of prey in the same way, from the patches that hold predators."));
  hol_schema_add_rule (
      schema,
      _ ("Prey die out at a rate that is inverse to their patch’s area, and so do predators. Either leaves the patch empty."));
  hol_schema_add_rule (
      schema,
      _ ("These events happen one at a time, in continuous time, by Gillespie’s exact method."));
}

static void
describe (HolSchema *schema)
{
  hol_schema_set_name (schema, _ ("Metapopulation"),
                       _ ("Prey and predators play hide-and-seek on a network of patches."));
  hol_schema_set_description (
      schema,
      _ ("Prey colonize empty patches from those nearby, and die out sooner in small ones. "
         "Predators find patches of prey in the same way, and empty them. No patch keeps either "
         "for long, but a network that is large and close enough keeps both."));
  declare_processes (schema);
  hol_schema_add_citation (
      schema,
      "Hanski, I. and Ovaskainen, O. (2000). The metapopulation capacity of a fragmented landscape. Nature 404, 755-758.");
  hol_schema_add_citation (
      schema,
      "Huffaker, C. B. (1958). Experimental studies on predation: dispersion factors and predator-prey oscillations. Hilgardia 27, 343-383.");
  hol_schema_set_time (schema, _ ("years"), 300);
  hol_schema_set_time_step (schema, "dt");

  declare_rules (schema);
  declare_state (schema);
  add_marks (schema, EMPTY, _ ("Empty"), 0x9a9996, HOL_SHAPE_CIRCLE);
  add_marks (schema, PREY, _ ("Prey"), 0x3584e4, HOL_SHAPE_CIRCLE);
  add_marks (schema, BOTH, _ ("Prey and predators"), 0xf0562d, HOL_SHAPE_HEXAGON);
  hol_schema_add_tool (schema, "destroy", _ ("Destroy a patch"), 0);
  hol_tool_mark_continuous (hol_schema_add_tool (schema, "clear", _ ("Clear an area"), 2));
  hol_schema_add_tool (schema, "add", _ ("Add a patch"), 0);

  hol_schema_set_init_func (schema, init, NULL, NULL);
  hol_schema_set_step_func (schema, step, NULL, NULL);
  hol_schema_set_observe_func (schema, observe, NULL, NULL);
  hol_schema_set_tool_func (schema, apply_tool, NULL, NULL);
}

HOL_DEFINE_MODEL ("metapopulation", describe)
