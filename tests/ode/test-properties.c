/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <analysis/fit/hol-fit.h>
#include <gsl/gsl_errno.h>
#include <gsl/gsl_odeiv2.h>
#include <hol-test.h>
#include <holling/host/hol-text.h>
#include <math.h>

/* Random systems against their oracles, at output intervals from 0.01 to 10. */

#define SEED 20261231
#define N_SYSTEMS 25
#define TOLERANCE 1e-6
#define MOST_ROWS 4000

typedef struct
{
  double r;
  double capacity;
  double attack;
  double handling;
  double efficiency;
  double mortality;
} Web;

static double
draw_log (GRand *random, double low, double high)
{
  return low * pow (high / low, g_rand_double (random));
}

static void
add_setting (GString *settings, const char *id, double value)
{
  g_string_append_printf (settings, "%s%s=%s", settings->len > 0 ? " " : "", id,
                          hol_format_number (value).text);
}

/* The first two take the ends of the range. */
static double
draw_time_step (GRand *random, guint trial)
{
  return trial == 0 ? 0.01 : trial == 1 ? 10 : draw_log (random, 0.01, 10);
}

static int
get_log_rates (double time, const double *logs, double *rates, void *data)
{
  const Web *web = data;
  double prey = exp (logs[0]);
  double risk = web->attack / (1 + web->attack * web->handling * prey);

  rates[0] = web->r * (1 - prey / web->capacity) - risk * exp (logs[1]);
  rates[1] = web->efficiency * risk * prey - web->mortality;
  return GSL_SUCCESS;
}

/* The oracle is GSL's solver on the logarithms, which have no troughs. Returns the lowest. */
static double
compare_with_logs (Web *web, const HolSeries *series, const char *settings)
{
  const double *times = hol_series_get_times (series);
  const double *values[] = { hol_test_get_values (series, "prey"),
                             hol_test_get_values (series, "predator") };
  gsl_odeiv2_system system = { get_log_rates, NULL, 2, web };
  gsl_odeiv2_driver *driver =
      gsl_odeiv2_driver_alloc_y_new (&system, gsl_odeiv2_step_rk8pd, 1e-6, 1e-13, 0);
  double logs[] = { log (values[0][0]), log (values[1][0]) };
  double lowest = 0;
  double time = 0;

  gsl_odeiv2_driver_set_hmax (driver, 0.02);
  for (guint row = 1; row < hol_series_get_n_rows (series) && lowest > log (1e-290); row++)
    {
      g_assert_cmpint (gsl_odeiv2_driver_apply (driver, &time, times[row], logs), ==, GSL_SUCCESS);
      lowest = MIN (lowest, MIN (logs[0], logs[1]));
      for (guint i = 0; i < 2 && lowest > log (1e-290); i++)
        if (!(fabs (log (values[i][row]) - logs[i]) < TOLERANCE))
          g_error ("%s: %g at time %g, not %g", settings, values[i][row], time, exp (logs[i]));
    }

  gsl_odeiv2_driver_free (driver);
  return lowest;
}

/* With every parameter at the truth, there is nothing for a fit to explain. */
static void
check_fit_at_truth (HolSimulation *simulation, HolSeries *series)
{
  const HolRecipe *recipe = hol_simulation_get_recipe (simulation);
  g_autoptr (HolFitProblem) problem =
      hol_fit_problem_new (recipe->model->schema, recipe->model->system, series);
  g_autoptr (GError) error = NULL;
  g_autoptr (HolFit) fit = NULL;

  hol_fit_problem_use_least_squares (problem);
  for (guint i = 0; i < hol_list_length (&problem->schema->params); i++)
    problem->settings[i].fixed = recipe->values[i];

  fit = hol_fit_new (problem, NULL, NULL, NULL, &error);
  g_assert_no_error (error);
  g_assert_cmpfloat (sqrt (fit->sse / fit->n), <, TOLERANCE);
}

static double
check_web (const char *model, Web *web, GString *settings, double time_step, double duration)
{
  g_autoptr (HolSimulation) simulation = NULL;
  g_autoptr (HolSeries) series = NULL;

  add_setting (settings, "dt", time_step);
  simulation = hol_test_start (model, settings->str, 1);
  series = hol_test_record (simulation, MIN (duration, MOST_ROWS * time_step));
  check_fit_at_truth (simulation, series);
  return compare_with_logs (web, series, settings->str);
}

static void
test_lotka_volterra (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);
  double lowest = 0;

  for (guint trial = 0; trial < N_SYSTEMS; trial++)
    {
      g_autoptr (GString) settings = g_string_new (NULL);
      Web web = { .capacity = INFINITY };
      double depth;

      web.r = draw_log (random, 0.5, 3);
      web.mortality = draw_log (random, 0.5, 3);
      web.attack = draw_log (random, 1e-4, 10);
      web.efficiency = draw_log (random, 0.05, 1);

      /* Both fall to about exp(-depth) at most. */
      depth = trial % 2 == 1 ? 480 : draw_log (random, 2, 480);
      add_setting (settings, "alpha", web.r);
      add_setting (settings, "beta", web.attack);
      add_setting (settings, "gamma", web.mortality);
      add_setting (settings, "delta", web.efficiency * web.attack);
      add_setting (settings, "prey", web.mortality / (web.efficiency * web.attack));
      add_setting (settings, "predator", depth * MIN (web.r, web.mortality) / web.attack);
      lowest = MIN (lowest, check_web ("lotka-volterra", &web, settings,
                                       draw_time_step (random, trial), 20 + 2 * depth / web.r));
    }
  g_assert_cmpfloat (lowest, <, log (1e-200));
}

static void
test_rosenzweig_macarthur (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);
  double lowest = 0;

  for (guint trial = 0; trial < N_SYSTEMS; trial++)
    {
      g_autoptr (GString) settings = g_string_new (NULL);
      Web web = { .attack = 1, .handling = 1 };

      web.r = draw_log (random, 0.7, 1.3);
      web.capacity = trial % 2 == 1 ? draw_log (random, 100, 140) : draw_log (random, 2, 100);
      web.efficiency = draw_log (random, 0.5, 0.7);
      web.mortality = draw_log (random, 0.18, 0.25);

      add_setting (settings, "r", web.r);
      add_setting (settings, "K", web.capacity);
      add_setting (settings, "efficiency", web.efficiency);
      add_setting (settings, "mortality", web.mortality);
      lowest = MIN (lowest, check_web ("rosenzweig-macarthur", &web, settings,
                                       draw_time_step (random, trial), 600));
    }
  g_assert_cmpfloat (lowest, <, log (1e-200));
}

/* A cull of `width` at `phase` in each `period`, in all the ways that people write one. */
static void
test_pulses (void)
{
  static const char *const culls[] = {
    "heav(mod(t,period)-phase)*heav(phase+width-mod(t,period))",
    "(mod(t-phase,period)<width)",
    "if((t-period*flr(t/period))>phase&mod(t,period)<(phase+width))then(1)else(0)",
    "(flr((t-phase)/period)-flr((t-phase-width)/period))",
    "max(0,sign(cos(2*pi*(t-phase-width/2)/period)-cos(pi*width/period)))",
  };
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);

  for (guint trial = 0; trial < N_SYSTEMS; trial++)
    {
      g_autofree char *text =
          g_strdup_printf ("n'=n*(r-cull/width*%s)\npar r,cull,period,phase,width\ninit n=1",
                           culls[trial % G_N_ELEMENTS (culls)]);
      g_autoptr (GString) settings = g_string_new (NULL);
      g_autoptr (HolSimulation) simulation = NULL;
      g_autoptr (HolSeries) series = NULL;
      double period = draw_log (random, 0.3, 20);
      double phase = period * g_rand_double_range (random, 0.1, 0.8);
      double width = period * draw_log (random, 1e-4, 0.1);
      double cull = draw_log (random, 0.1, 3);
      double r = cull / period * g_rand_double_range (random, 0.5, 1.5);

      add_setting (settings, "r", r);
      add_setting (settings, "cull", cull);
      add_setting (settings, "period", period);
      add_setting (settings, "phase", phase);
      add_setting (settings, "width", width);
      add_setting (settings, "dt", draw_time_step (random, trial));
      hol_test_write_file ("cull.ode", text);
      simulation = hol_test_start ("cull.ode", settings->str, 1);
      series = hol_test_record (simulation, 30);
      check_fit_at_truth (simulation, series);

      for (guint row = 0; row < hol_series_get_n_rows (series); row++)
        {
          double time = hol_series_get_times (series)[row];
          double n_culls =
              floor (time / period) + CLAMP ((fmod (time, period) - phase) / width, 0, 1);

          g_assert_cmpfloat_with_epsilon (log (hol_test_get_values (series, "n")[row]),
                                          r * time - cull * n_culls, TOLERANCE);
        }
    }
}

int
main (int argc, char **argv)
{
  hol_test_init (&argc, &argv);

  g_test_add_func ("/properties/lotka-volterra-agrees-with-its-logarithms", test_lotka_volterra);
  g_test_add_func ("/properties/rosenzweig-macarthur-agrees-with-its-logarithms",
                   test_rosenzweig_macarthur);
  g_test_add_func ("/properties/pulsed-growth-agrees-with-its-closed-form", test_pulses);
  return g_test_run ();
}
