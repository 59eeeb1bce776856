/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Holling's side of the benchmark. Each command does one piece of work, and prints in JSON what it
 * took and what came of it. */

#include <analysis/fit/hol-objective.h>
#include <analysis/fit/hol-particles.h>
#include <hol-test-fit.h>
#include <holling/host/hol-grid-memory.h>
#include <stdio.h>
#include <time.h>

#define FIT_STAGE ((HolSearchStage){ HOL_MISFIT_SQUARES, 0, 1e-8, 100 })
#define COPIED_FLOATS ((gsize) 1 << 26)
#define COPY_GRAIN ((gsize) 1 << 20)
#define N_COPIES 4

typedef struct
{
  double wall;
  double cpu;
} Times;

static double
read_clock (clockid_t clock)
{
  struct timespec now;

  clock_gettime (clock, &now);
  return (double) now.tv_sec + 1e-9 * (double) now.tv_nsec;
}

static Times
get_times (void)
{
  return (Times){ read_clock (CLOCK_MONOTONIC), read_clock (CLOCK_PROCESS_CPUTIME_ID) };
}

static void
print_times_since (Times start)
{
  Times now = get_times ();

  g_print ("{\"wall\": %g, \"cpu\": %g", now.wall - start.wall, now.cpu - start.cpu);
}

/* @field is such as "VmRSS:". */
static double
get_memory (const char *field)
{
  g_autofree char *status = hol_test_read_file ("/proc/self/status");

  return 1024 * g_ascii_strtod (strstr (status, field) + strlen (field), NULL);
}

static guint
parse_count (const char *text)
{
  return g_ascii_strtoull (text, NULL, 10);
}

static void
save_grids (const HolWorld *world, const char *path)
{
  FILE *file = fopen (path, "wb");

  g_assert_nonnull (file);
  for (guint i = 0; i < hol_list_length (&world->schema->grids); i++)
    {
      const HolState *grid = hol_list_get (&world->schema->grids, i);

      g_assert_cmpuint (
          fwrite (world->grids[i], hol_type_get_size (grid->type), world->n_cells, file), ==,
          world->n_cells);
    }
  g_assert_no_errno (fclose (file));
}

/* As `holling run --every` does. */
static void
advance (HolSimulation *simulation, guint n_steps, guint every, double *values)
{
  const HolWorld *world = hol_simulation_get_world (simulation);
  guint64 end = world->step + n_steps;
  g_autoptr (GError) error = NULL;

  while (world->step < end && !world->is_finished)
    {
      guint64 pause = MIN (world->step + every, end);

      while (error == NULL && world->step < pause && !world->is_finished)
        hol_simulation_advance_briefly (simulation, INFINITY, pause - world->step, &error);
      g_assert_no_error (error);
      hol_simulation_observe (simulation, values, &error);
      g_assert_no_error (error);
    }
}

/* MODEL SETTINGS SEED THREADS UNTIMED-STEPS STEPS EVERY [FIRST-GRIDS LAST-GRIDS] */
static void
run (int n_args, char **args)
{
  g_autoptr (HolRecipe) recipe = hol_test_new_recipe (args[0], args[1], parse_count (args[2]));
  const HolList *observables = &recipe->model->schema->observables;
  g_autofree double *values = g_new0 (double, hol_list_length (observables));
  double memory_before = get_memory ("RssAnon:");
  g_autoptr (HolSimulation) simulation = hol_test_start_recipe (recipe, parse_count (args[3]));
  const HolWorld *world = hol_simulation_get_world (simulation);
  guint every = parse_count (args[6]);
  Times start;

  advance (simulation, parse_count (args[4]), every, values);
  if (n_args > 7)
    save_grids (world, args[7]);

  start = get_times ();
  advance (simulation, parse_count (args[5]), every, values);
  print_times_since (start);

  g_print (", \"step\": %" G_GUINT64_FORMAT ", \"bytes\": %.0f", world->step,
           get_memory ("VmHWM:") - get_memory ("RssFile:") - memory_before);
  for (guint i = 0; i < hol_list_length (observables); i++)
    if (isfinite (values[i]))
      g_print (", \"%s\": %.17g", ((const HolObservable *) hol_list_get (observables, i))->name.id,
               values[i]);
  if (n_args > 8)
    save_grids (world, args[8]);
}

/* MODEL SETTINGS STEPS RUNS OBSERVABLE. Gives the last value of each run. */
static void
run_seeds (char **args)
{
  g_autoptr (HolRecipe) recipe = hol_test_new_recipe (args[0], args[1], 0);
  g_autoptr (GString) values = g_string_new (NULL);
  Times start = get_times ();

  for (; recipe->seed < parse_count (args[3]); recipe->seed++)
    {
      g_autoptr (HolSimulation) simulation = hol_test_start_recipe (recipe, 1);

      hol_test_advance (simulation, parse_count (args[2]));
      g_string_append_printf (values, "%s%.17g", values->len > 0 ? ", " : "",
                              hol_test_observe (simulation, args[4]));
    }

  print_times_since (start);
  g_print (", \"values\": [%s]", values->str);
}

/* MODEL R PHI SIGMA START PARTICLES COUNT... Only the filters are timed. */
static void
filter_particles (int n_args, char **args)
{
  g_autoptr (HolSeries) data = hol_series_new ("counts");
  g_autoptr (HolFitProblem) problem = NULL;
  g_autoptr (HolFit) fit = NULL;
  Times start;

  hol_series_add_column (data, "y", "y", NULL, HOL_ROLE_NONE);
  for (int i = 6; i < n_args; i++)
    hol_series_append (data, i - 6, (double[]){ parse_count (args[i]) });

  problem = hol_test_pose_noisy (args[0], data);
  hol_fit_problem_set_column (problem, 1, hol_series_get_column (data, 0));
  hol_test_get_setting (problem, "r")->fixed = g_ascii_strtod (args[1], NULL);
  hol_test_get_setting (problem, "phi")->fixed = g_ascii_strtod (args[2], NULL);
  hol_test_get_setting (problem, "n")->fixed = g_ascii_strtod (args[4], NULL);
  problem->sigmas[0] = g_ascii_strtod (args[3], NULL);
  problem->counts = HOL_COUNTS_POISSON;
  problem->n_threads = 1;
  fit = hol_test_fit (problem);

  fit->fitter->problem->n_particles = parse_count (args[5]);
  start = get_times ();
  g_assert_true (hol_fit_run_particles (fit, NULL));
  print_times_since (start);
  g_print (", \"log_likelihood\": %.17g, \"se\": %.17g", fit->exact_log_likelihood,
           fit->exact_log_likelihood_se);
}

/* Descends from each start: alpha, beta, gamma, delta, prey and predator, and then the next. */
static void
fit (int n_args, char **args)
{
  static const char *const ids[] = { "alpha", "beta", "gamma", "delta", "prey", "predator" };
  g_autoptr (HolSeries) pelts = hol_test_get_pelts ();
  g_autoptr (HolFitProblem) problem = hol_test_pose ("lotka-volterra", pelts);
  g_autoptr (GString) sums = g_string_new (NULL);
  Times start = get_times ();
  g_autoptr (HolFitter) fitter = hol_fitter_new (problem, NULL);

  hol_fitter_find_units (fitter);
  for (char **arg = args; arg + G_N_ELEMENTS (ids) <= args + n_args;)
    {
      g_autofree double *values = hol_fitter_copy_values (fitter, fitter->values);
      g_autoptr (HolObjective) objective =
          hol_objective_new (fitter, fitter->samples, FIT_STAGE, NULL);

      for (guint i = 0; i < G_N_ELEMENTS (ids); i++)
        values[hol_test_get_setting (problem, ids[i]) - problem->settings] =
            g_ascii_strtod (*arg++, NULL);
      g_string_append_printf (sums, "%s%.17g", sums->len > 0 ? ", " : "",
                              MIN (hol_objective_minimize (objective, values, NULL), G_MAXDOUBLE));
    }

  print_times_since (start);
  g_print (", \"sums\": [%s]", sums->str);
}

HOL_VECTORIZED static double
scale_part (gsize begin, gsize end, gpointer user_data)
{
  float **arrays = user_data;
  const float *restrict from = arrays[0];
  float *restrict to = arrays[1];

  for (gsize i = begin; i < end; i++)
    to[i] = 2 * from[i];
  return 0;
}

/* THREADS. Reads one array and writes another, as a step of a grid does, with no other work. */
static void
stream (char **args)
{
  HolWorld world = { .n_threads = parse_count (args[0]) };
  g_autofree float *from = hol_try_new_grid (COPIED_FLOATS * sizeof (float));
  g_autofree float *to = hol_try_new_grid (COPIED_FLOATS * sizeof (float));
  Times start;

  g_assert_true (from != NULL && to != NULL);
  for (gsize i = 0; i < COPIED_FLOATS; i++)
    from[i] = to[i] = 1;

  start = get_times ();
  for (guint i = 0; i < N_COPIES; i++)
    hol_world_parallel_for (&world, COPIED_FLOATS, COPY_GRAIN, scale_part, (float *[]){ from, to });
  print_times_since (start);
  g_print (", \"bytes\": %zu", N_COPIES * COPIED_FLOATS * 2 * sizeof (float));
}

int
main (int argc, char **argv)
{
  if (argc >= 9 && g_str_equal (argv[1], "run"))
    run (argc - 2, argv + 2);
  else if (argc >= 2 && g_str_equal (argv[1], "fit"))
    fit (argc - 2, argv + 2);
  else if (argc == 7 && g_str_equal (argv[1], "seeds"))
    run_seeds (argv + 2);
  else if (argc >= 9 && g_str_equal (argv[1], "particles"))
    filter_particles (argc - 2, argv + 2);
  else if (argc == 3 && g_str_equal (argv[1], "stream"))
    stream (argv + 2);
  else
    {
      g_printerr ("This program is for tests/bench/run to call.\n");
      return 2;
    }

  g_print ("}\n");
  return 0;
}
