/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-test.h"

#include <analysis/gdal/hol-raster.h>
#include <engine/input/hol-input-file.h>
#include <engine/input/hol-recipe-inputs.h>

#define HEAD                                                                                       \
  "ncols 4\nnrows 3\nxllcorner 500000\nyllcorner 5000000\ncellsize 2000\nNODATA_value -9\n"
#define LAST_MEAN " | tail -n 1 | cut -d, -f3"

/* The cell at the lower right is an island. */
static const double capacities[] = { 1, 2, 3, 4, 5, NAN, 7, NAN, 9, 10, NAN, 12 };

static char *
expect (const char *command, int status, const char *message)
{
  g_autoptr (HolTestResult) result = hol_test_shell (command);

  g_test_message ("%s\n%s", command, result->err);
  g_assert_cmpint (result->status, ==, status);
  hol_assert_contains (result->err, message);
  return g_steal_pointer (&result->out);
}

static void
check (const char *command, int status, const char *message)
{
  g_free (expect (command, status, message));
}

static void
assert_prints (const char *command, double expected, double tolerance)
{
  g_autofree char *out = expect (command, 0, "");

  g_assert_cmpfloat_with_epsilon (g_ascii_strtod (out, NULL), expected, tolerance);
}

static HolRaster *
read_raster (const char *path)
{
  g_autoptr (GError) error = NULL;
  HolRaster *raster = hol_raster_read (
      path, &(HolRasterRequest){ .names = (const char *[]){ "u", NULL } }, NULL, &error);

  g_assert_no_error (error);
  return raster;
}

static void
assert_cells (const char *path, const double *expected, double tolerance)
{
  g_autoptr (HolRaster) raster = read_raster (path);
  const double *cells = g_bytes_get_data (raster->cells, NULL);

  g_assert_cmpuint (raster->width, ==, 4);
  g_assert_cmpuint (raster->height, ==, 3);
  g_assert_cmpfloat (raster->place.west, ==, 500000);
  g_assert_cmpfloat (raster->place.north, ==, 5006000);
  g_assert_cmpfloat (raster->place.cell_width, ==, 2000);
  hol_assert_contains (raster->place.crs, "UTM zone 31N");
  for (guint i = 0; i < 12; i++)
    if (isnan (expected[i]))
      g_assert_true (isnan (cells[i]));
    else
      g_assert_cmpfloat_with_epsilon (cells[i], expected[i], tolerance);
}

static void
make_maps (void)
{
  hol_test_write_file ("k.asc", HEAD "1 2 3 4\n5 -9 7 -9\n9 10 -9 12\n");
  hol_test_write_file ("d.asc", HEAD "1 3 0 2\n9 1 1 1\n2 5 1 1\n");
  hol_test_write_file (
      "grow.ode", "u' = u*(1 - u/K)\npar K=1\ninit u=0.5\n@ total=40, dt=10\n#: state u min=0\n");
  hol_test_write_file ("move.ode",
                       "u' = d*laplacian(u)\npar d=1\n@ total=2000, dt=500\n#: state u min=0\n");
  check ("gdal_translate -q -a_srs EPSG:32631 k.asc k.tif", 0, "");
}

static void
test_capacity (void)
{
  make_maps ();
  assert_prints (
      "holling run grow.ode@field --set diffusion_u=0 --input K=k.tif --grids out.tif" LAST_MEAN,
      53.0 / 9, 1e-4);
  assert_cells ("out.tif", capacities, 1e-4);
  check (
      "holling run grow.ode@field --steps 0 --input u=out.tif --grids out.nc && gdal_translate -q out.nc peer.tif",
      0, "");
  assert_cells ("out.nc", capacities, 1e-4);
  assert_cells ("peer.tif", capacities, 1e-4);

  hol_test_write_file ("half.ode", "u' = laplacian(u)\npar K=1\nu(0)=K/2\n");
  assert_prints ("holling run half.ode --steps 0 --input K=k.tif" LAST_MEAN, 53.0 / 18, 1e-12);
  assert_prints ("holling run half.ode --steps 0 --input K=k.tif --start-grid u=out.nc" LAST_MEAN,
                 53.0 / 9, 1e-4);
}

static void
test_coast (void)
{
  const double level = 41.0 / 8, left = 27.0 / 5;

  make_maps ();
  assert_prints ("holling run move.ode --input u=k.tif --grids out.nc" LAST_MEAN, 53.0 / 9, 1e-11);
  assert_cells (
      "out.nc",
      (double[]){ level, level, level, level, level, NAN, level, NAN, level, level, NAN, 12 },
      1e-4);

  /* The cell in which d is 0 cuts off two more. */
  assert_prints ("holling run move.ode --input u=k.tif --input d=d.asc --grids out.nc" LAST_MEAN,
                 53.0 / 9, 1e-11);
  assert_cells ("out.nc", (double[]){ left, left, 3, 4, left, NAN, 7, NAN, left, left, NAN, 12 },
                1e-4);
}

/* With 10⁸ individuals to a unit, chance moves a cell by some 10⁻⁴ of its square root. */
static void
test_lattice (void)
{
  const double left = 27.0 / 5;

  make_maps ();
  hol_test_write_file ("stay.ode", "u' = 0\n@ total=400, dt=100\n");
  hol_test_write_file ("half.ode", "u' = 0\npar K=1\nu(0)=K/2\naux share = u/K\n");
  check (
      "holling run grow.ode@lattice --set system_size=1e8 --set diffusion_u=0 --input K=k.tif --grids out.nc",
      0, "");
  assert_cells ("out.nc", capacities, 2e-3);

  assert_prints (
      "holling run stay.ode@lattice --set system_size=1e8 --input u=k.tif --input diffusion_u=d.asc --grids out.nc" LAST_MEAN,
      53.0 / 9, 1e-12);
  assert_cells ("out.nc", (double[]){ left, left, 3, 4, left, NAN, 7, NAN, left, left, NAN, 12 },
                2e-3);

  assert_prints (
      "holling run half.ode@lattice --set system_size=2 --set start=uniform --input K=k.tif --steps 0 | tail -n 1 | cut -d, -f4",
      0.5, 1e-12);
  assert_prints (
      "holling run half.ode@field --set start=uniform --input K=k.tif --steps 0 | tail -n 1 | cut -d, -f4",
      0.5, 1e-12);
  check ("holling check grow.ode@lattice --input K=k.tif --input diffusion_u=d.asc --steps 4", 0,
         "");
}

/* Along each axis the variance of a walk is 2Dt, which is 6 square cells. A million walkers who
 * go their own ways give that, and the mean, with standard errors under 0.009. */
static void
test_lattice_spread (void)
{
  g_autoptr (HolRaster) raster = NULL;
  const double *cells;
  double sums[4] = { 0 };

  hol_test_write_file ("stay.ode", "u' = 0\ninit u=1\n@ total=2, dt=1\n");
  check (
      "gdal_create -q -outsize 41 41 -ot Float32 -burn 1.5 even.tif && holling run stay.ode@lattice --input diffusion_u=even.tif --set start=centre --set system_size=1e6 --grids out.nc",
      0, "");
  raster = read_raster ("out.nc");
  cells = g_bytes_get_data (raster->cells, NULL);
  for (int y = -20; y <= 20; y++)
    for (int x = -20; x <= 20; x++, cells++)
      {
        sums[0] += *cells * x;
        sums[1] += *cells * x * x;
        sums[2] += *cells * y;
        sums[3] += *cells * y * y;
      }

  for (guint i = 0; i < 4; i++)
    g_assert_cmpfloat_with_epsilon (sums[i], i % 2 * 6, i % 2 == 0 ? 0.01 : 0.036);
}

static void
test_place_of_start (void)
{
  make_maps ();
  check (
      "gdal_translate -q -a_srs EPSG:32631 d.asc d.tif && holling run move.ode --set width=4 --set height=3 --start-grid u=d.tif --steps 0 --save d.holling --grids out.tif && "
      "rm d.tif && holling replay d.holling --grids out.nc",
      0, "");
  assert_cells ("out.tif", (double[]){ 1, 3, 0, 2, 9, 1, 1, 1, 2, 5, 1, 1 }, 1e-12);
  assert_cells ("out.nc", (double[]){ 1, 3, 0, 2, 9, 1, 1, 1, 2, 5, 1, 1 }, 1e-12);
}

/* The names and numbers are those of CF's appendix F, and of UTM's zone 31. */
static void
test_grid_mapping (void)
{
  g_autofree char *projected = NULL;
  g_autofree char *round = NULL;

  make_maps ();
  projected = expect (
      "holling run move.ode --input u=k.tif --steps 0 --grids out.nc && gdalinfo out.nc", 0, "");
  hol_assert_contains (projected, "crs#grid_mapping_name=transverse_mercator");
  hol_assert_contains (projected, "crs#longitude_of_central_meridian=3\n");

  round = expect (
      "gdal_create -q -outsize 64 64 -a_srs EPSG:4326 -a_ullr 10 61 11 60 round.tif && holling run move.ode --set width=64 --set height=64 --start-grid u=round.tif --steps 0 --grids out.nc && gdalinfo out.nc",
      0, "");
  hol_assert_contains (round, "crs#grid_mapping_name=latitude_longitude");
  hol_assert_contains (round, "y#units=degrees_north");
  hol_assert_contains (round, "Origin = (10.000000000000000,61.000000000000000)");
}

/* GDAL finds each deer on the cell that its x and y name. */
static void
test_agents (void)
{
  make_maps ();
  check (
      "holling run landscape --input habitat=k.tif --steps 1 --table deer=deer.csv --grids out.nc && "
      "head -n 1 deer.csv | grep '^id,x,y,.*,map_x,map_y$' && test $(wc -l < deer.csv) -gt 3 && "
      "awk -F, 'NR > 1 { print $(NF-1), $NF }' deer.csv | gdallocationinfo -valonly -geoloc k.tif > found && "
      "awk -F, 'NR > 1 { print 4*int($3) + int($2) + 1 }' deer.csv | cmp - found",
      0, "");
  check ("holling run landscape --steps 0 --table deer=deer.csv && ! grep map_x deer.csv", 0, "");
}

/* One Euler step adds the sum of the differences from the neighbours inside, over dx² = 4. */
static void
test_laplacian_of_a_map (void)
{
  make_maps ();
  hol_test_write_file ("bend.ode", "u' = laplacian(K)\npar K=1\n@ meth=euler, dt=4\n");
  check ("holling run bend.ode --input K=k.tif --steps 1 --grids out.nc", 0, "");
  assert_cells ("out.nc", (double[]){ 5, 0, 4, -1, 0, NAN, -4, NAN, -3, -1, NAN, 0 }, 1e-12);
  assert_prints ("holling run bend.ode --steps 1" LAST_MEAN, 0, 1e-300);
}

/* One Euler step adds the differences from the neighbours, each times the root of the two d's. */
static void
test_spellings (void)
{
  const char *const rates[] = { "d*laplacian(u)", "laplacian(u)*d", "2*d*laplacian(u)/2",
                                "laplacian(u)/(1/d)", "d*(laplacian(u) + u) - d*u" };

  make_maps ();
  hol_test_write_file ("d.asc", HEAD "1 4 1 4\n9 1 1 1\n1 4 1 1\n");
  for (guint i = 0; i < G_N_ELEMENTS (rates); i++)
    {
      g_autofree char *text =
          g_strdup_printf ("u' = %s\npar d=1\n@ meth=euler, dt=0.04\n", rates[i]);

      hol_test_write_file ("move.ode", text);
      check ("holling run move.ode --input u=k.tif --input d=d.asc --steps 1 --grids out.nc", 0,
             "");
      assert_cells ("out.nc",
                    (double[]){ 1.14, 2, 3.04, 3.98, 5, NAN, 6.96, NAN, 8.9, 9.98, NAN, 12 },
                    1e-12);
    }
}

/* A degree square at 60° north has 111.41 × 55.80 km. */
static void
test_degrees (void)
{
  g_autoptr (HolRaster) raster = NULL;
  const double *cells;
  double area = 0;

  make_maps ();
  check (
      "gdal_create -q -outsize 100 100 -burn 3 -a_srs EPSG:4326 -a_ullr 10 60.5 11 59.5 square.tif && "
      "holling run move.ode --input u=square.tif --steps 0 --grids out.tif",
      0, "projected to");
  raster = read_raster ("out.tif");
  cells = g_bytes_get_data (raster->cells, NULL);
  for (gsize i = 0; i < (gsize) raster->width * raster->height; i++)
    area += cells[i] == 3 ? raster->place.cell_width * raster->place.cell_height / 1e6 : 0;
  g_assert_cmpfloat_with_epsilon (area / (111.41 * 55.80), 1, 0.01);

  check (
      "gdalwarp -q -t_srs EPSG:3857 square.tif web.tif && holling run move.ode --input u=web.tif --steps 0",
      0, "projected to");
  check ("holling run move.ode --input d=k.tif --input u=square.tif", 1, "no data in any cell");
}

static void
test_resampling (void)
{
  make_maps ();
  check ("gdal_translate -q -ot Float64 -outsize 8 6 -scale 0 2 0 1 k.tif fine.tif && "
         "holling run move.ode --input d=k.tif --input u=fine.tif --steps 0 --grids out.nc",
         0, "the mean of those");
  assert_cells ("out.nc", (double[]){ 0.5, 1, 1.5, 2, 2.5, NAN, 3.5, NAN, 4.5, 5, NAN, 6 }, 1e-12);
  check ("gdalwarp -q -t_srs EPSG:4326 -ts 90 90 k.tif round.nc && "
         "holling run move.ode --input d=k.tif --input u=round.nc --steps 0 --grids out.nc",
         0, "of the nearest");
  assert_cells ("out.nc", capacities, 1e-12);
}

static void
test_stored (void)
{
  make_maps ();
  check ("holling check grow.ode@field --input K=k.tif --steps 4", 0, "");
  check (
      "holling run grow.ode@field --input K=k.tif --save k.holling --grids first.nc > rows.csv && "
      "holling sweep grow.ode@field --input K=k.tif --vary diffusion_u=0,1 -o kept && "
      "grep -q ',5.8888' kept/runs.csv",
      0, "");
  check ("holling sweep grow.ode@field --input K=k.asc --vary diffusion_u=0,1 -o kept", 2,
         "under [");
  check (
      "rm k.tif k.asc; holling replay k.holling --verify --grids again.nc | cmp - rows.csv && cmp first.nc again.nc",
      0, "verified");
}

static void
test_preset (void)
{
  g_autoptr (HolRecipe) recipe = NULL;
  g_autoptr (HolRecipe) expected = NULL;
  g_autoptr (GStrvBuilder) notes = g_strv_builder_new ();
  const HolList *params;

  make_maps ();
  recipe = hol_test_new_recipe ("move.ode", "d=5", 1);
  expected = hol_test_new_recipe ("move.ode", "u=12 width=4 height=3 dx=2 boundary=walls", 1);
  params = &recipe->model->schema->params;
  g_assert_true (hol_recipe_read_input (recipe, hol_list_find (params, "u"), "k.tif", NULL, notes,
                                        NULL, NULL));
  g_assert_true (hol_recipe_load_preset (recipe, NULL, NULL));
  for (guint i = 0; i < hol_list_length (params); i++)
    g_assert_cmpfloat (recipe->values[i], ==, expected->values[i]);
}

static void
test_refusals (void)
{
  make_maps ();
  check (
      "gdal_create -q -outsize 2 2 -ot Float64 -burn inf inf.tif && holling run grow.ode@field --input K=inf.tif",
      2, "K must be a finite number");
  hol_test_write_file ("capped.ode", "u' = laplacian(u) + K\npar K=1\n#: state u clamp=0:K\n");
  check ("holling run grow.ode --input K=k.tif", 2, "@field");
  check ("holling run grow.ode@lattice --input system_size=k.tif", 2, "cannot be a map");
  check ("holling run grow.ode@lattice --input K=k.tif --set diffusion_u=1e9", 1, "hop too often");
  check ("holling run capped.ode --input K=k.tif", 2, "clamp");
  check ("holling run move.ode --input dx=k.tif", 2, "dx cannot be a map");
  check ("holling run move.ode --input u=k.tif --set width=9", 2, "width comes from k.tif");
  check ("gdal_translate -q -a_nodata none k.tif low.tif; holling run move.ode --input u=low.tif",
         2, "at x 1, y 1");
  check (
      "gdal_create -q -outsize 36 18 -a_srs EPSG:4326 -a_ullr -180 90 180 -90 earth.tif; holling run move.ode --input u=earth.tif",
      2, "too much of the Earth");
}

int
main (int argc, char **argv)
{
  hol_test_init (&argc, &argv);

  g_test_add_func ("/maps/a-field-settles-to-its-map-and-is-exported-onto-it", test_capacity);
  g_test_add_func ("/maps/diffusion-keeps-its-total-at-coasts-and-barriers", test_coast);
  g_test_add_func ("/maps/a-lattice-settles-to-its-map-and-keeps-to-its-coasts", test_lattice);
  g_test_add_func ("/maps/hops-over-a-map-spread-as-a-random-walk", test_lattice_spread);
  g_test_add_func ("/maps/a-start-grid-gives-the-output-its-place", test_place_of_start);
  g_test_add_func ("/maps/netcdf-names-its-grid-mapping", test_grid_mapping);
  g_test_add_func ("/maps/a-table-of-agents-has-map-coordinates", test_agents);
  g_test_add_func ("/maps/a-map-of-diffusion-acts-alike-however-it-is-written", test_spellings);
  g_test_add_func ("/maps/a-map-has-a-laplacian", test_laplacian_of_a_map);
  g_test_add_func ("/maps/degrees-become-squares-of-equal-area", test_degrees);
  g_test_add_func ("/maps/a-second-is-resampled-to-the-first", test_resampling);
  g_test_add_func ("/maps/studies-and-sweeps-hold-their-contents", test_stored);
  g_test_add_func ("/maps/a-preset-keeps-the-cells-and-the-edges", test_preset);
  g_test_add_func ("/maps/refusals-name-the-cause", test_refusals);
  return g_test_run ();
}
