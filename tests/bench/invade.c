/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Times a model on a grid that starts from rasters of one round patch, with its means at every
 * step, and prints in JSON what it took and what came of it. */

#include <hol-test.h>
#include <time.h>

#define N_UNTIMED 2
#define EDGE_WIDTH 12.0

static double
read_clock (clockid_t clock)
{
  struct timespec now;

  clock_gettime (clock, &now);
  return (double) now.tv_sec + 1e-9 * (double) now.tv_nsec;
}

static void
start_from_patch (HolRecipe *recipe, const HolState *grid, gsize side, double share)
{
  double middle = (double) side / 2, radius = (double) side * sqrt (share / G_PI);
  gsize n_bytes = side * side * hol_type_get_size (grid->type);
  gpointer cells = g_malloc (n_bytes);
  g_autoptr (GBytes) bytes = g_bytes_new_take (cells, n_bytes);

  for (gsize y = 0; y < side; y++)
    for (gsize x = 0; x < side; x++)
      {
        double dx = (double) x - middle, dy = (double) y - middle;
        double depth = CLAMP ((radius - sqrt (dx * dx + dy * dy)) / EDGE_WIDTH, 0, 1);

        hol_type_write (grid->type, cells, y * side + x, 0.5 * depth * depth);
      }
  hol_recipe_set_start_grid (
      recipe, &(HolStartGrid){ .grid = grid, .width = side, .height = side, .cells = bytes });
}

static void
advance (HolSimulation *simulation, guint64 n_steps, double *means)
{
  for (guint64 i = 0; i < n_steps; i++)
    {
      hol_test_advance (simulation, 1);
      g_assert_true (hol_simulation_observe (simulation, means, NULL));
    }
}

static void
run (const char *model, gsize side, double share, guint64 n_steps)
{
  g_autofree char *settings = g_strdup_printf ("width=%zu height=%zu", side, side);
  g_autoptr (HolRecipe) recipe = hol_test_new_recipe (model, settings, 1);
  const HolSchema *schema = recipe->model->schema;
  g_autofree double *means = g_new0 (double, hol_list_length (&schema->observables));
  g_autoptr (HolSimulation) simulation = NULL;
  g_autofree char *hash = NULL;
  double wall, cpu;

  for (guint i = 0; i < hol_list_length (&schema->grids); i++)
    start_from_patch (recipe, hol_list_get (&schema->grids, i), side, share);
  simulation = hol_test_start_recipe (recipe, 1);
  advance (simulation, N_UNTIMED, means);

  wall = read_clock (CLOCK_MONOTONIC);
  cpu = read_clock (CLOCK_PROCESS_CPUTIME_ID);
  advance (simulation, n_steps, means);
  g_print ("{\"wall\": %g, \"cpu\": %g", read_clock (CLOCK_MONOTONIC) - wall,
           read_clock (CLOCK_PROCESS_CPUTIME_ID) - cpu);

  hash = hol_test_hash_world (hol_simulation_get_world (simulation));
  g_print (", \"mean\": %.17g, \"hash\": \"%s\"}\n", means[0], hash);
}

/* MODEL SIDE SHARE-OF-THE-AREA STEPS */
int
main (int argc, char **argv)
{
  if (argc != 5)
    {
      g_printerr ("This program is for tests/bench/run to call.\n");
      return 2;
    }

  run (argv[1], g_ascii_strtoull (argv[2], NULL, 10), g_ascii_strtod (argv[3], NULL),
       g_ascii_strtoull (argv[4], NULL, 10));
  return 0;
}
