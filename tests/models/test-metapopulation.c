/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-test.h"

#include <engine/input/hol-input-file.h>
#include <gsl/gsl_eigen.h>
#include <gsl/gsl_statistics_double.h>

#define N_PATCHES 60
#define DECAY 0.4

static double
measure_mean (HolSimulation *simulation, const char *observable, guint n_steps)
{
  double sum = 0;

  for (guint i = 0; i < n_steps; i++)
    {
      hol_test_advance (simulation, 1);
      sum += hol_test_observe (simulation, observable);
    }
  return sum / n_steps;
}

/* The mean of a birth-death chain that cannot die out, whose law follows from detailed balance. */
static double
compute_chain_mean (int n_patches, double colonization, double extinction)
{
  double weight = 1, total = 0, sum = 0;

  for (int n = 1; n <= n_patches; n++)
    {
      total += weight;
      sum += weight * n;
      weight *= colonization * n * (n_patches - n) / (extinction * (n + 1));
    }
  return sum / total / n_patches;
}

/* A step holds several lifetimes of a population, which only an exact method can bear. */
static void
test_levins (void)
{
  g_autoptr (HolSimulation) simulation = hol_test_start (
      "metapopulation",
      "initial_predators=0 decay=0 n_patches=51 colonization=0.06 extinction=1 dt=2", 1);
  double mean = measure_mean (simulation, "prey", 2000);

  /* The share has a variance near e / (c N²), so this is four standard errors. */
  g_assert_cmpfloat_with_epsilon (mean, compute_chain_mean (51, 0.06, 1),
                                  4 * sqrt (1 / 0.06 / 51 / 51 / 2000));
  g_assert_cmpfloat_with_epsilon (mean, 1 - 1 / (0.06 * 50), 0.015);
  g_assert_cmpfloat (hol_test_observe (simulation, "predators"), ==, 0);
}

/* Predators hold the patches that have prey alone at (e + e') / (c' N). */
static void
test_predators (void)
{
  g_autoptr (HolSimulation) simulation = hol_test_start (
      "metapopulation",
      "decay=0 predator_decay=0 n_patches=400 colonization=0.005 extinction=0.1 "
      "predator_colonization=0.005 predator_extinction=0.5 initial_predators=0.3 dt=1",
      1);
  double share = 0;

  hol_test_advance (simulation, 20);
  for (guint i = 0; i < 200; i++)
    {
      hol_test_advance (simulation, 1);
      share += (hol_test_observe (simulation, "prey") - hol_test_observe (simulation, "predators"))
               / 200;
    }
  g_assert_cmpfloat_with_epsilon (share, 0.6 / (0.005 * 400), 0.015);
}

/* It takes another method. Steps are so short that each event comes at its first rate, to 1%. */
static void
test_large_network (void)
{
  static const char *const totals[] = { "colonizations", "extinctions", "invasions", "collapses" };
  const guint n_patches = 1000, n_steps = 600;
  const double dt = 0.01;
  g_autoptr (HolSimulation) simulation = hol_test_start (
      "metapopulation",
      "n_patches=1000 width=40 height=25 area_spread=0.5 initial_predators=0.3 colonization=0.4 "
      "extinction=0.3 decay=1.2 predator_colonization=0.1 predator_extinction=0.6 "
      "predator_decay=0.4 dt=0.01",
      1);
  HolTable *patches = hol_world_get_table (hol_simulation_get_world (simulation), "patches");
  const double *east = hol_table_get_f64 (patches, "east");
  const double *north = hol_table_get_f64 (patches, "north");
  const double *area = hol_table_get_f64 (patches, "area");
  g_autofree guint8 *start = g_memdup2 (hol_table_get_u8 (patches, "occupants"), n_patches);
  double rates[G_N_ELEMENTS (totals)] = { 0 };

  for (guint i = 0; i < n_patches; i++)
    {
      rates[1] += (start[i] > 0) * 0.3 / area[i];
      rates[3] += (start[i] == 2) * 0.6 / area[i];
      for (guint j = 0; j < n_patches; j++)
        {
          double distance = hypot (east[i] - east[j], north[i] - north[j]);

          rates[0] += (start[i] == 0 && start[j] > 0) * 0.4 * area[j] * exp (-1.2 * distance);
          rates[2] += (start[i] == 1 && start[j] == 2) * 0.1 * area[j] * exp (-0.4 * distance);
        }
    }

  for (guint step = 0; step < n_steps; step++)
    {
      hol_test_advance (simulation, 1);
      memcpy (hol_table_get_u8 (patches, "occupants"), start, n_patches);
    }
  for (guint i = 0; i < G_N_ELEMENTS (totals); i++)
    {
      double expected = rates[i] * dt * n_steps;

      g_assert_cmpfloat_with_epsilon (hol_test_observe (simulation, totals[i]), expected,
                                      4 * sqrt (expected) + 0.01 * expected);
    }
}

/* Writes patches of many sizes, far from the origin, and returns their metapopulation capacity. */
static double
write_patches (void)
{
  g_autoptr (GString) text = g_string_new ("site,x,y,area\n");
  double x[N_PATCHES], y[N_PATCHES], area[N_PATCHES], cells[N_PATCHES][N_PATCHES],
      values[N_PATCHES];
  gsl_matrix_view matrix = gsl_matrix_view_array (&cells[0][0], N_PATCHES, N_PATCHES);
  gsl_vector_view eigenvalues = gsl_vector_view_array (values, N_PATCHES);
  gsl_eigen_symm_workspace *space = gsl_eigen_symm_alloc (N_PATCHES);

  for (guint i = 0; i < N_PATCHES; i++)
    {
      HolRandom random = hol_random_open (1, i);

      x[i] = hol_random_int (&random, 500, 510);
      y[i] = hol_random_int (&random, 6700, 6708);
      area[i] = hol_random_int (&random, 1, 5);
      g_string_append_printf (text, "p%u,%g,%g,%g\n", i, x[i], y[i], area[i]);
    }
  hol_test_write_file ("patches.csv", text->str);

  for (guint i = 0; i < N_PATCHES; i++)
    for (guint j = 0; j < N_PATCHES; j++)
      cells[i][j] =
          i != j ? area[i] * area[j] * exp (-DECAY * hypot (x[i] - x[j], y[i] - y[j])) : 0;
  gsl_eigen_symm (&matrix.matrix, &eigenvalues.vector, space);
  gsl_eigen_symm_free (space);
  return gsl_stats_max (values, 1, N_PATCHES);
}

static HolSimulation *
start_on_table (double colonization, guint64 seed)
{
  g_autofree char *settings = g_strdup_printf (
      "initial_predators=0 initial_prey=1 decay=%g extinction=1 colonization=%g dt=10", DECAY,
      colonization);
  g_autoptr (HolRecipe) recipe = hol_test_new_recipe ("metapopulation", settings, seed);
  g_autoptr (GStrvBuilder) notes = g_strv_builder_new ();

  g_assert_true (hol_recipe_read_input (recipe,
                                        hol_schema_find_input (recipe->model->schema, "patches"),
                                        "patches.csv", NULL, notes, NULL, NULL));
  return hol_test_start_recipe (recipe, 1);
}

static void
test_threshold (void)
{
  double capacity = write_patches ();

  for (guint seed = 1; seed <= 10; seed++)
    {
      g_autoptr (HolSimulation) above = start_on_table (2.5 / capacity, seed);
      g_autoptr (HolSimulation) below = start_on_table (0.8 / capacity, seed);

      hol_test_advance (above, 30);
      hol_test_advance (below, 30);
      g_assert_cmpfloat (hol_test_observe (above, "prey"), >, 0);
      g_assert_cmpfloat (hol_test_observe (below, "prey"), ==, 0);
    }
}

static void
test_tools (void)
{
  g_autoptr (HolSimulation) simulation = start_on_table (1 / write_patches (), 1);
  HolTable *patches = hol_world_get_table (hol_simulation_get_world (simulation), "patches");
  HolPoint place = hol_table_get_position (patches, 7);

  hol_test_use_tool (simulation, "add", place, 0);
  g_assert_cmpfloat (hol_test_observe (simulation, "prey"), ==, N_PATCHES / (N_PATCHES + 1.0));
  g_assert_cmpfloat_with_epsilon (hol_table_get_f64 (patches, "east")[N_PATCHES],
                                  hol_table_get_f64 (patches, "east")[7], 1e-5);
  g_assert_cmpfloat_with_epsilon (hol_table_get_f64 (patches, "north")[N_PATCHES],
                                  hol_table_get_f64 (patches, "north")[7], 1e-5);
  for (HolRow row = 0; row < N_PATCHES; row++)
    g_assert_cmpint (hol_table_get_f64 (patches, "north")[row]
                         > hol_table_get_f64 (patches, "north")[7],
                     ==, hol_table_get_position (patches, row).y < place.y);

  hol_test_use_tool (simulation, "destroy", place, 0);
  g_assert_cmpfloat (hol_test_observe (simulation, "patches"), ==, N_PATCHES);
  g_assert_cmpfloat (hol_test_observe (simulation, "prey"), ==, (N_PATCHES - 1.0) / N_PATCHES);
}

static HolSimulation *
start_on_rows (const char *rows, const char *settings, GError **error)
{
  g_autoptr (HolRecipe) recipe = hol_test_new_recipe ("metapopulation", settings, 1);
  g_autoptr (GStrvBuilder) notes = g_strv_builder_new ();
  g_autofree char *text = g_strconcat ("x,y,area\n", rows, NULL);

  hol_test_write_file ("patches.csv", text);
  g_assert_true (hol_recipe_read_input (recipe,
                                        hol_schema_find_input (recipe->model->schema, "patches"),
                                        "patches.csv", NULL, notes, NULL, NULL));
  return hol_simulation_new (recipe, 1, error);
}

/* Each has two patches that are 1 km apart, and the first is of 2 ha. */
static void
test_units (void)
{
  const char *const tables[][2] = {
    { "401.2,6671,2\n401.8,6671.8,1", "" },
    { "0,0,2\n0.6,0.8,1", "" },
    { "401200,6671000,2\n401800,6671800,1", "" },
    { "401200,6671000,20000\n401800,6671800,10000", "areas=m2" },
    { "0,0,0.02\n600,800,0.01", "coordinates=m areas=km2" },
    { "20,60,2\n20,60.0089932,1", "coordinates=degrees" },
    { "179.99,60,2\n-179.9920136,60,1", "coordinates=degrees" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (tables); i++)
    {
      g_autoptr (HolSimulation) simulation = start_on_rows (tables[i][0], tables[i][1], NULL);
      HolTable *patches = hol_world_get_table (hol_simulation_get_world (simulation), "patches");
      const double *east = hol_table_get_f64 (patches, "east");
      const double *north = hol_table_get_f64 (patches, "north");

      g_assert_cmpfloat_with_epsilon (hypot (east[1] - east[0], north[1] - north[0]), 1, 1e-5);
      g_assert_cmpfloat_with_epsilon (hol_table_get_f64 (patches, "area")[0], 2, 1e-12);
    }
}

static void
test_doubtful_units (void)
{
  const char *const tables[][3] = {
    { "0,0,2\n600,800,1", "", "may be metres" },
    { "0,0,20000\n600,800,10000", "", "may be metres" },
    { "0,0,0.0002\n6,8,0.0001", "", "may be metres" },
    { "20,60,2\n20.3,60.1,1", "", "longitude and latitude" },
    { "401200,6671000,20000\n401800,6671800,10000", "", "would not fit" },
    { "401.2,6671,2\n401.8,6671.8,1", "coordinates=degrees", "y is a latitude" },
    { "20,60,2\n20,10,1", "coordinates=degrees", "project them" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (tables); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (start_on_rows (tables[i][0], tables[i][1], &error));
      g_assert_nonnull (strstr (error->message, tables[i][2]));
    }
}

int
main (int argc, char **argv)
{
  hol_test_init (&argc, &argv);
  g_test_add_func ("/metapopulation/without-distance-the-share-is-levins-s", test_levins);
  g_test_add_func ("/metapopulation/predators-set-the-share-that-has-prey-alone", test_predators);
  g_test_add_func ("/metapopulation/prey-persist-only-above-the-capacity-threshold",
                   test_threshold);
  g_test_add_func ("/metapopulation/events-in-a-large-network-have-their-rates",
                   test_large_network);
  g_test_add_func ("/metapopulation/tools-work-in-the-table-s-coordinates", test_tools);
  g_test_add_func ("/metapopulation/a-table-in-other-units-is-the-same-network", test_units);
  g_test_add_func ("/metapopulation/a-table-whose-units-are-in-doubt-is-refused",
                   test_doubtful_units);
  return g_test_run ();
}
