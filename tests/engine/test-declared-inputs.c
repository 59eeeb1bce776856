/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-test.h"

#include <engine/compare/hol-recipe-differences.h>
#include <engine/input/hol-input-file.h>
#include <holling/host/hol-schema-variant.h>

#define HEAD                                                                                       \
  "ncols 4\nnrows 3\nxllcorner 500000\nyllcorner 5000000\ncellsize 2000\nNODATA_value -9\n"
#define INPUTS                                                                                     \
  " --input soil=soil.tif --input park=park.asc --input rain=rain.csv --input sites=sites.csv"
#define LAST_ROW " | tail -n 1"
#define N_ANTS 30000

/* The cell at the lower right meets the rest only at a corner. */
static const double soil[] = { 1, 2, 3, 4, 5, NAN, 7, NAN, 9, 10, NAN, 13 };

static const char model_text[] =
    "import numpy as np\n"
    "import holling as hol\n"
    "class Plot(hol.Model, duration=4):\n"
    "  width = hol.Integer(5, 1, 99)\n"
    "  height = hol.Integer(2, 1, 99)\n"
    "  gain = hol.Real(1)\n"
    "  space = hol.Space(width, height)\n"
    "  soil = hol.Map(0.5, 0, 20, record='mean')\n"
    "  park = hol.Zone(record='sum')\n"
    "  rain = hol.Series(3, 0, 100, unit='mm')\n"
    "  sites = hol.InputTable('mass', 'count', defaults={'count': 2}, ranges={'mass': (0, 9)})\n"
    "  water = hol.Scalar()\n"
    "  load = hol.Scalar()\n"
    "  area = hol.Scalar()\n"
    "  strays = hol.Scalar()\n"
    "  ants = hol.Agents()\n"
    "  def init(self):\n"
    "    self.load = self.sites['mass'] @ self.sites['count'] + self.has_input('sites')\n"
    "    self.area = self.space.mask.sum() * self.space.cell_size**2\n"
    "    self.ants.add(100)\n"
    "    self.ants.add(100, hol.Point(1.5, 1.5), 0.1)\n"
    "  def step(self):\n"
    "    self.water += self.gain * self.rain\n"
    "    self.soil += 0.125 * self.space.laplacian(self.soil)\n"
    "    self.ants.move(self.ants.random('x').normal(), self.ants.random('y').normal())\n"
    "    self.strays += (~self.space.mask[self.ants.cells]).sum()\n"
    "    self.ants.hop('hop', self.soil)\n"
    "    self.ants.x += 1\n"
    "    self.strays += (~self.space.mask[self.ants.cells]).sum()\n";

static void
check (const char *command, int status, const char *message)
{
  /* Python frees little of what it has at exit. */
  g_autofree char *script = g_strconcat ("export ASAN_OPTIONS=detect_leaks=0; ", command, NULL);
  g_autoptr (HolTestResult) result = hol_test_shell (script);
  g_autofree char *all = g_strconcat (result->out, result->err, NULL);

  g_test_message ("%s\n%s", command, all);
  hol_assert_contains (all, message);
  g_assert_cmpint (result->status, ==, status);
}

static void
make_files (void)
{
  hol_test_write_file ("plot.py", model_text);
  hol_test_write_file ("soil.asc", HEAD "1 2 3 4\n5 -9 7 -9\n9 10 -9 13\n");
  hol_test_write_file ("park.asc", HEAD "-9 7 8 0\n-9 7 -9 -9\n-9 -9 -9 -9\n");
  hol_test_write_file ("rain.csv", "time,rain\n0,1\n2,10\n4,10\n");
  hol_test_write_file ("sites.csv", "name,Mass\nash,1.5\nelm,4\n");
  check ("gdal_translate -q -a_srs EPSG:32631 soil.asc soil.tif", 0, "");
}

/* The columns are soil, park, water, load, area, strays and ants. */
static void
test_python (void)
{
  make_files ();
  check ("holling run plot.py" LAST_ROW, 0, "4,4,0.5,0,12,0,10,0,200\n");
  check ("holling run plot.py" INPUTS LAST_ROW, 0, "4,4,6,2,22,12,36,0,200\n");
  hol_test_write_file ("small.asc",
                       "ncols 1\nnrows 1\nxllcorner 500000\nyllcorner 5000000\ncellsize 2000\n1\n");
  check ("holling run plot.py --input park=small.asc --input soil=soil.tif" LAST_ROW, 0,
         "4,4,6,1,12,0,36,");
  check ("holling check plot.py --steps 4" INPUTS, 0, "ok");
  check ("holling describe plot.py", 0, "mass,[count]");
  check ("holling describe plot.py --json | tr -d ' \\n'", 0,
         "{\"id\":\"rain\",\"label\":\"Rain\",\"type\":\"series\",\"unit\":\"mm\"");
}

static void
test_kept (void)
{
  make_files ();
  check ("holling run plot.py --save plot.holling" INPUTS, 0, "");
  check ("holling sweep plot.py --vary gain=1,2 --jobs 1 -o kept" INPUTS, 0, "");
  check (
      "rm soil.* park.* rain.csv sites.csv && holling replay plot.holling --verify --model plot.py",
      0, "verified");
  check ("holling merge kept && cat kept/runs.csv", 0, ",44,");
}

static void
test_refusals (void)
{
  make_files ();
  hol_test_write_file ("heavy.csv", "mass\n1\n12\n");
  hol_test_write_file ("gap.csv", "mass,count\n1,1\n2,\n");
  hol_test_write_file ("rich.asc", HEAD "1 2 3 4\n5 -9 70 -9\n9 10 -9 13\n");
  check ("holling run plot.py --input sites=heavy.csv", 2, "heavy.csv:3: mass 12 is out of range");
  check ("holling run plot.py --input sites=gap.csv", 1, "marks a missing value");
  check ("holling run plot.py --input sites=rain.csv", 2, "no column \"mass\"");
  check ("holling run plot.py --input sites=soil.tif", 2, "sites takes a table");
  check ("holling run plot.py --input rain=soil.tif", 2, "a column of times");
  check ("holling run plot.py --input soil=rain.csv", 1, "is not a GeoTIFF");
  check ("holling run plot.py --input soil=rich.asc", 2, "at x 2, y 1: soil 70 is out of range");
  check ("holling run plot.py --input soyl=soil.tif", 2, "\"soil\"");
  check ("holling run plot.py --input rain=rain.csv --steps 9", 2, "needs it at 8");
  check ("holling run plot.py --input soil=soil.tif --set width=9", 2, "comes from soil.tif");
}

static gboolean
release_ants (HolWorld *world, gpointer user_data, GError **error)
{
  return hol_table_scatter (hol_world_get_table (world, "ants"), N_ANTS, error);
}

static void
describe_plot (HolSchema *schema)
{
  hol_schema_add_int (schema, "width", NULL, 4, 1, 99);
  hol_schema_add_int (schema, "height", NULL, 3, 1, 99);
  hol_schema_set_space (schema, "width", "height", NULL);
  hol_schema_add_map (schema, "soil", NULL, 1, 0, 20);
  hol_param_mark_lines (hol_schema_add_zone (schema, "fence", NULL));
  hol_param_add_column (hol_schema_add_input_table (schema, "sites", NULL), "mass", NAN, 0, 9);
  hol_schema_add_agents (schema, "ants", NULL, HOL_TYPE_F32, HOL_ROLE_NONE);
  hol_schema_set_init_func (schema, release_ants, NULL, NULL);
}

static void
give (HolRecipe *recipe, const char *id, const char *path)
{
  g_autoptr (GStrvBuilder) notes = g_strv_builder_new ();
  g_autoptr (GError) error = NULL;

  hol_recipe_read_input (recipe, hol_schema_find_input (recipe->model->schema, id), path, NULL,
                         notes, NULL, &error);
  g_assert_no_error (error);
}

static HolRecipe *
new_recipe (HolDescribeFunc describe)
{
  g_autoptr (HolModel) model = hol_test_new_model (describe);
  HolRecipe *recipe = hol_recipe_new (model);

  make_files ();
  give (recipe, "soil", "soil.tif");
  return recipe;
}

/* Within five standard deviations of a binomial count. */
static void
assert_spread (HolTable *ants, const double *shares)
{
  guint counts[12] = { 0 };

  for (HolRow row = 0; row < N_ANTS; row++)
    counts[hol_table_get_cell (ants, row)]++;
  for (guint cell = 0; cell < 12; cell++)
    g_assert_cmpfloat (fabs (counts[cell] - N_ANTS * shares[cell]), <=,
                       5 * sqrt (N_ANTS * shares[cell] * (1 - shares[cell])));
}

static void
hop_all (HolWorld *world, HolPoint from, HolMetric metric)
{
  HolTable *ants = hol_world_get_table (world, "ants");

  for (HolRow row = 0; row < N_ANTS; row++)
    {
      HolRandom random = hol_table_open_random (ants, row, "hop");
      gsize cell;

      hol_table_move (ants, row, from);
      cell = hol_table_hop (ants, row, &random, metric, hol_world_get_f32 (world, "soil"));
      g_assert_cmpuint (cell, ==, hol_table_get_cell (ants, row));
      g_assert_cmpfloat (fmod (hol_table_get_position (ants, row).x, 1), ==, 0.25);
    }
}

static void
test_cells (void)
{
  g_autoptr (HolRecipe) recipe = new_recipe (describe_plot);
  g_autoptr (HolSimulation) simulation = hol_test_start_recipe (recipe, 1);
  HolWorld *world = hol_simulation_get_world (simulation);
  HolTable *ants = hol_world_get_table (world, "ants");
  gsize neighbours[HOL_MAX_NEIGHBOURS];
  double even[12];

  for (guint cell = 0; cell < 12; cell++)
    {
      even[cell] = isnan (soil[cell]) ? 0 : 1.0 / 9;
      g_assert_cmpuint (hol_world_find_cell (world, hol_world_get_cell_centre (world, cell)), ==,
                        isnan (soil[cell]) ? HOL_NO_CELL : cell);
    }
  assert_spread (ants, even);
  g_assert_cmpuint (hol_world_find_cell (world, (HolPoint){ -0.1, 0 }), ==, HOL_NO_CELL);
  g_assert_cmpuint (hol_world_list_neighbours (world, 11, HOL_METRIC_CHEBYSHEV, neighbours), ==, 0);
  g_assert_cmpuint (hol_world_list_neighbours (world, 6, HOL_METRIC_CHEBYSHEV, neighbours), ==, 3);

  hop_all (world, (HolPoint){ 0.25, 1.5 }, HOL_METRIC_CHEBYSHEV);
  assert_spread (
      ants,
      (double[12]){ [0] = 1. / 27, [1] = 2. / 27, [4] = 5. / 27, [8] = 9. / 27, [9] = 10. / 27 });
  hop_all (world, (HolPoint){ 0.25, 1.5 }, HOL_METRIC_MANHATTAN);
  assert_spread (ants, (double[12]){ [0] = 1. / 15, [4] = 5. / 15, [8] = 9. / 15 });

  /* The second is in the world, but not once it is rounded to a float. */
  hol_table_move (ants, 0, (HolPoint){ 0.5, 0.5 });
  hol_table_move (ants, 0, (HolPoint){ 1.5, 1.5 });
  hol_table_move (ants, 0, (HolPoint){ 1 - 1e-12, 1.5 });
  g_assert_cmpuint (hol_table_get_cell (ants, 0), ==, 0);
}

/* A road of 100 m runs down the third column of 2 km cells, and through the middle of none. */
static void
test_lines (void)
{
  g_autoptr (HolRecipe) recipe = new_recipe (describe_plot);
  g_autoptr (GString) text = g_string_new (
      "ncols 80\nnrows 60\nxllcorner 500000\nyllcorner 5000000\ncellsize 100\nNODATA_value 9\n");
  g_autoptr (HolSimulation) simulation = NULL;

  for (guint cell = 0; cell < 80 * 60; cell++)
    g_string_append (text, cell % 80 == 43 ? "-1 " : cell % 2 ? "0 " : "9 ");
  hol_test_write_file ("road.asc", text->str);
  give (recipe, "fence", "road.asc");
  simulation = hol_test_start_recipe (recipe, 1);
  g_assert_cmpmem (hol_world_get_u8 (hol_simulation_get_world (simulation), "fence"), 12,
                   ((guint8[12]){ [2] = 1, [6] = 1 }), 12);
}

static gboolean
seed_weeds (HolWorld *world, gpointer user_data, GError **error)
{
  hol_world_fill_disc (world, "weeds", (HolPoint){ 0, 0 }, 0, 8);
  return TRUE;
}

static void
describe_weeds (HolSchema *schema)
{
  describe_plot (schema);
  hol_schema_add_real (schema, "dt", NULL, 0.125, 0, 1);
  hol_schema_set_time_step (schema, "dt");
  hol_schema_add_grid (schema, "weeds", HOL_TYPE_F32);
  hol_schema_set_equations (schema, "weeds' = laplacian(weeds)", "weeds");
  hol_schema_set_init_func (schema, seed_weeds, NULL, NULL);
}

static void
test_equations (void)
{
  g_autoptr (HolRecipe) recipe = new_recipe (describe_weeds);
  g_autoptr (HolSimulation) simulation = hol_test_start_recipe (recipe, 1);

  hol_test_advance (simulation, 4000);
  for (guint cell = 0; cell < 12; cell++)
    g_assert_cmpfloat_with_epsilon (
        hol_world_get_f32 (hol_simulation_get_world (simulation), "weeds")[cell],
        isnan (soil[cell]) || cell == 11 ? 0 : 1, 1e-4);
}

static void
test_reloaded (void)
{
  g_autoptr (HolRecipe) recipe = new_recipe (describe_plot);
  g_autoptr (HolRecipe) bare = hol_recipe_new (recipe->model);
  g_auto (GStrv) kept = NULL;
  g_autoptr (HolRecipe) again = hol_recipe_new_like (recipe->model, recipe, &kept);
  g_autoptr (GPtrArray) rows =
      hol_recipes_list_differences ((const HolRecipe *[]){ again, bare }, 2);
  g_autoptr (GVariant) sent = g_variant_ref_sink (hol_schema_to_variant (recipe->model->schema));
  g_autoptr (HolSchema) received = hol_schema_new ("");

  g_assert_cmpstrv (kept, ((const char *[]){ "soil", NULL }));
  g_assert_cmpuint (rows->len, ==, 1);
  g_assert_cmpstr (((GStrv) rows->pdata[0])[1], ==, "soil.tif");

  hol_schema_read_variant (received, sent, NULL);
  g_assert_true (hol_schema_find_input (received, "fence")->has_lines);
  g_assert_cmpint (hol_schema_find_input (received, "sites")->input_kind, ==, HOL_INPUT_TABLE);
  g_assert_nonnull (hol_list_find (&hol_schema_find_input (received, "sites")->columns, "mass"));
}

int
main (int argc, char **argv)
{
  hol_test_init (&argc, &argv);
  g_test_add_func ("/declared-inputs/a-model-reads-its-defaults-or-its-files", test_python);
  g_test_add_func ("/declared-inputs/studies-and-sweeps-outlive-the-files", test_kept);
  g_test_add_func ("/declared-inputs/a-wrong-file-is-refused-with-the-cause", test_refusals);
  g_test_add_func ("/declared-inputs/agents-keep-to-the-world-and-hop-by-weight", test_cells);
  g_test_add_func ("/declared-inputs/resampling-loses-no-line", test_lines);
  g_test_add_func ("/declared-inputs/nothing-diffuses-out-of-the-world", test_equations);
  g_test_add_func ("/declared-inputs/they-survive-a-reload-and-a-worker", test_reloaded);
  return g_test_run ();
}
