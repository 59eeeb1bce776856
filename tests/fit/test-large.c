/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Fits of more than 20 estimates, which take their own ways to the minimum and to the intervals. */

#include "hol-test-fit.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_fit.h>
#include <gsl/gsl_math.h>
#include <gsl/gsl_statistics_double.h>

#define N_SPECIES 11
#define N_ROWS 12

static HolSeries *
new_table (guint n_columns)
{
  HolSeries *series = hol_series_new ("data");

  for (guint i = 0; i < n_columns; i++)
    {
      g_autofree char *id = g_strdup_printf ("x%u", i);

      hol_series_add_column (series, id, id, NULL, HOL_ROLE_NONE);
    }
  return series;
}

/* Species that each grow exponentially. Sets the logarithms of their values. */
static HolSeries *
grow_apart (double logs[N_SPECIES][N_ROWS])
{
  HolSeries *series = new_table (N_SPECIES);
  gsl_rng *random = gsl_rng_alloc (gsl_rng_taus2);
  double values[N_SPECIES];

  hol_test_write_file ("apart.ode", "x[0..10]' = r[j]*x[j]\npar r[0..10]=0.1\ninit x[0..10]=1\n"
                                    "#: state x[0..10] min=0\n");
  for (guint row = 0; row < N_ROWS; row++)
    {
      for (guint i = 0; i < N_SPECIES; i++)
        {
          logs[i][row] =
              row > 0 ? logs[i][row - 1] + 0.07 * i - 0.3 + gsl_ran_gaussian (random, 0.1) : 2;
          values[i] = exp (logs[i][row]);
        }
      hol_series_append (series, row, values);
    }
  gsl_rng_free (random);
  return series;
}

static void
check_interval (const HolFit *fit, guint species, double middle, double reach)
{
  g_autofree char *id = g_strdup_printf ("r%u", species);
  const HolEstimate *estimate = hol_test_get_estimate (fit, id);

  g_assert_cmpfloat_with_epsilon (estimate->value, middle, 1e-3 * reach);
  g_assert_cmpfloat_with_epsilon (estimate->low, middle - reach, 3e-3 * reach);
  g_assert_cmpfloat_with_epsilon (estimate->high, middle + reach, 3e-3 * reach);
}

/* Sets the slope of each species' logarithms, and how far their intervals reach. Returns the sum of
 * squares. */
static double
regress (double logs[N_SPECIES][N_ROWS], double *slopes, double *reach)
{
  double times[N_ROWS], freedom = N_SPECIES * (N_ROWS - 2), sse = 0;

  for (guint row = 0; row < N_ROWS; row++)
    times[row] = row;
  for (guint i = 0; i < N_SPECIES; i++)
    {
      double unwanted, squares;

      gsl_fit_linear (times, 1, logs[i], 1, N_ROWS, &unwanted, &slopes[i], &unwanted, &unwanted,
                      &unwanted, &squares);
      sse += squares;
    }

  *reach =
      gsl_cdf_tdist_Pinv (0.975, freedom) * sqrt (sse / freedom / gsl_stats_tss (times, 1, N_ROWS));
  return sse;
}

static void
test_regressions (void)
{
  double logs[N_SPECIES][N_ROWS], slopes[N_SPECIES], reach;
  g_autoptr (HolSeries) data = grow_apart (logs);
  g_autoptr (HolFitProblem) problem = hol_test_pose ("apart.ode", data);
  g_autoptr (HolFit) fit = hol_test_fit (problem);
  double sse = regress (logs, slopes, &reach);

  hol_assert_near (fit->sse, sse, 1e-7);
  for (guint i = 0; i < N_SPECIES; i++)
    check_interval (fit, i, slopes[i], reach);
}

/* The same, as yearly multipliers, whose intervals are not symmetric. Their defaults are so far off
 * that an interval is a very short way along its axis. */
static void
test_coarse_axis (void)
{
  double logs[N_SPECIES][N_ROWS], slopes[N_SPECIES], reach;
  g_autoptr (HolSeries) data = grow_apart (logs);
  g_autoptr (HolFitProblem) problem = NULL;
  g_autoptr (HolFit) fit = NULL;

  hol_test_write_file ("coarse.ode", "x[0..10]' = ln(r[j])*x[j]\npar r[0..10]=1000\n"
                                     "init x[0..10]=1\n#: state x[0..10] min=0\n@ total=0.1\n");
  problem = hol_test_pose ("coarse.ode", data);
  fit = hol_test_fit (problem);
  regress (logs, slopes, &reach);

  for (guint i = 0; i < N_SPECIES; i++)
    {
      g_autofree char *id = g_strdup_printf ("r%u", i);
      const HolEstimate *estimate = hol_test_get_estimate (fit, id);

      g_assert_cmpfloat_with_epsilon (log (estimate->low), slopes[i] - reach, 3e-3 * reach);
      g_assert_cmpfloat_with_epsilon (log (estimate->high), slopes[i] + reach, 3e-3 * reach);
    }
}

/* With process noise alone, each species' steps are a normal sample, whose profiles are known. */
static void
test_random_walks (void)
{
  double logs[N_SPECIES][N_ROWS], steps[N_ROWS - 1];
  g_autoptr (HolSeries) data = grow_apart (logs);
  g_autoptr (HolFitProblem) problem = hol_test_pose_noisy ("apart.ode", data);
  g_autoptr (HolFit) fit = NULL;
  double m = N_ROWS - 1, freedom = N_SPECIES * (m - 2) + 1;
  double rise = N_SPECIES * m * log1p (gsl_cdf_fdist_Pinv (0.95, 1, freedom) / freedom);

  problem->noise = HOL_NOISE_PROCESS;
  fit = hol_test_fit (problem);
  for (guint i = 0; i < N_SPECIES; i++)
    {
      const HolEstimate *sigma = &fit->agreements[i].sigma;
      double variance;

      for (guint row = 1; row < N_ROWS; row++)
        steps[row - 1] = logs[i][row] - logs[i][row - 1];
      variance = gsl_stats_tss (steps, 1, N_ROWS - 1) / m;

      check_interval (fit, i, gsl_stats_mean (steps, 1, N_ROWS - 1),
                      sqrt (variance * expm1 (rise / m)));
      hol_assert_near (sigma->value, sqrt (variance), 1e-3);
      for (guint end = 0; end < 2; end++)
        {
          double ratio = variance / gsl_pow_2 (end == 0 ? sigma->low : sigma->high);

          hol_assert_near (m * (ratio - 1 - log (ratio)), rise, 6e-3);
        }
    }
}

static HolFit *
fit_briefly (const char *text, HolSeries *data)
{
  g_autoptr (HolFitProblem) problem = NULL;

  hol_test_write_file ("model.ode", text);
  problem = hol_test_pose_noisy ("model.ode", data);
  problem->effort = HOL_EFFORT_BRIEF;
  return hol_test_fit (problem);
}

#define FIRST_PAIR "x0' = x0*(a - b*x2)\nx2' = x2*(c*x0 - d)\npar a=0.5, b=0.03, c=0.03, d=0.8\n"
#define SECOND_PAIR "x1' = x1*(e - f*x3)\nx3' = x3*(g*x1 - h)\npar e=0.5, f=0.03, g=0.03, h=0.8\n"

/* The pairs' states take turns, and each pair has the pelts, but one of them backwards. */
static void
test_blocks (void)
{
  g_autoptr (HolSeries) pelts = hol_test_get_pelts ();
  const double *hares = hol_test_get_values (pelts, "prey");
  const double *lynxes = hol_test_get_values (pelts, "predator");
  g_autoptr (HolSeries) data = new_table (4);
  g_autoptr (HolFit) first = NULL;
  g_autoptr (HolFit) second = NULL;
  g_autoptr (HolFit) both = NULL;

  for (guint row = 0; row <= 20; row++)
    hol_series_append (data, row,
                       (double[]){ hares[row], lynxes[20 - row], lynxes[row], hares[20 - row] });
  first = fit_briefly (FIRST_PAIR "init x0=30, x2=9\n", data);
  second = fit_briefly (SECOND_PAIR "init x1=9, x3=30\n", data);
  both = fit_briefly ("x0' = x0*(a - b*x2)\n" SECOND_PAIR "x2' = x2*(c*x0 - d)\n"
                      "par a=0.5, b=0.03, c=0.03, d=0.8\ninit x0=30, x1=9, x2=9, x3=30\n",
                      data);
  g_assert_cmpfloat_with_epsilon (both->log_likelihood,
                                  first->log_likelihood + second->log_likelihood, 1e-4);
}

/* A Gompertz community is linear in the logarithms. This one's matrix turns each of two pairs about
 * 1, so that its solution is known. Every coefficient starts small and negative. */
static void
test_signs (void)
{
  g_autoptr (HolSeries) data = new_table (4);
  g_autoptr (HolFitProblem) problem = NULL;
  g_autoptr (HolFit) fit = NULL;

  hol_test_write_file (
      "matrix.ode",
      "x[0..3]' = x[j]*(r[j] + a[j]*ln(x0) + b[j]*ln(x1) + c[j]*ln(x2) + d[j]*ln(x3))\n"
      "par r[0..3]=0.1\npar a[0..3]=-0.01\npar b[0..3]=-0.01\npar c[0..3]=-0.01\n"
      "par d[0..3]=-0.01\ninit x[0..3]=2\n#: state x[0..3] min=0\n");
  for (guint row = 0; row < 25; row++)
    hol_series_append (data, row,
                       (double[]){ exp (cos (0.4 * row)), exp (sin (0.4 * row)),
                                   exp (cos (0.9 * row)), exp (sin (0.9 * row)) });
  problem = hol_test_pose ("matrix.ode", data);
  problem->effort = HOL_EFFORT_BRIEF;
  fit = hol_test_fit (problem);

  g_assert_cmpfloat_with_epsilon (hol_test_get_estimate (fit, "a1")->value, 0.4, 1e-5);
  g_assert_cmpfloat_with_epsilon (hol_test_get_estimate (fit, "b0")->value, -0.4, 1e-5);
  g_assert_cmpfloat_with_epsilon (hol_test_get_estimate (fit, "c3")->value, 0.9, 1e-5);
  g_assert_cmpfloat_with_epsilon (hol_test_get_estimate (fit, "d0")->value, 0, 1e-5);
}

int
main (int argc, char **argv)
{
  hol_test_init (&argc, &argv);

  g_test_add_func ("/fit/large/least-squares-gives-the-regressions", test_regressions);
  g_test_add_func ("/fit/large/process-noise-gives-the-normal-profiles", test_random_walks);
  g_test_add_func ("/fit/large/likelihoods-of-separate-blocks-add-up", test_blocks);
  g_test_add_func ("/fit/large/coefficients-change-sign", test_signs);
  g_test_add_func ("/fit/large/intervals-are-profiles-on-a-coarse-axis", test_coarse_axis);
  return g_test_run ();
}
