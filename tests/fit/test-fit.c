/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-test-fit.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_fit.h>

static HolFitProblem *
pose_pelts (const char *model)
{
  g_autoptr (HolSeries) pelts = hol_test_get_pelts ();

  return hol_test_pose (model, pelts);
}

static double *
get_cells (HolFitProblem *problem, guint column)
{
  return &g_array_index (hol_series_get_column (problem->data, column)->values, double, 0);
}

static char *
join_warnings (const HolFit *fit)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < fit->warnings->len; i++)
    g_string_append_printf (text, "%s\n", (char *) g_ptr_array_index (fit->warnings, i));
  return g_string_free (text, FALSE);
}

static void
assert_warns (const HolFit *fit, const char *part)
{
  g_autofree char *warnings = join_warnings (fit);

  hol_assert_contains (warnings, part);
}

static void
assert_refused (const HolFitProblem *problem, const char *part)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (hol_fit_new (problem, NULL, NULL, NULL, &error));
  hol_assert_contains (error->message, part);
}

/* The expected figures for the pelts are from SciPy 1.10, confirmed with R's deSolve. */
static void
test_pelts (void)
{
  static const double expected[6][4] = {
    { 0.54015899, 0.059488672, 0.42888504, 0.67214355 },
    { 0.027165357, 0.0038430443, 0.020310946, 0.036171279 },
    { 0.79638604, 0.083856367, 0.6444, 0.9934897 },
    { 0.023694638, 0.0032860341, 0.017931332, 0.031592563 },
    { 34.602424, 2.9294081, 29.356339, 40.834522 },
    { 5.8445061, 0.47930028, 4.9457933, 6.9159074 },
  };
  g_autoptr (HolFitProblem) problem = pose_pelts ("lotka-volterra");
  g_autoptr (HolFit) fit = hol_test_fit (problem);

  g_assert_cmpuint (fit->n, ==, 42);
  g_assert_cmpuint (fit->n_estimates, ==, 6);
  hol_assert_near (fit->sse, 2.0186612, 1e-7);
  hol_assert_near (fit->aicc, 42 * log (2.0186612 / 42) + 2 * 7 + 2.0 * 7 * 8 / (42 - 8), 1e-6);
  for (guint i = 0; i < 6; i++)
    {
      hol_assert_near (fit->estimates[i].value, expected[i][0], 1e-4);
      hol_assert_near (fit->estimates[i].se, expected[i][1], 1e-3);
      hol_assert_near (fit->estimates[i].low, expected[i][2], 1e-3);
      hol_assert_near (fit->estimates[i].high, expected[i][3], 1e-3);
    }

  hol_assert_near (fit->agreements[0].autocorrelation, 0.58323957, 1e-3);
  hol_assert_near (fit->agreements[1].autocorrelation, 0.39452029, 1e-3);
  g_assert_cmpint (fit->quality, ==, HOL_QUALITY_GOOD);
  g_assert_cmpuint (fit->warnings->len, ==, 1);
  assert_warns (fit, "Hare are autocorrelated");
}

static void
test_raw (void)
{
  static const double values[] = { 0.48119903,  0.024831761, 0.92601835,
                                   0.027532951, 34.914288,   3.8618664 };
  static const double errors[] = { 0.035087998,  0.0016380014, 0.07311322,
                                   0.0020928996, 1.5769505,    0.58911628 };
  g_autoptr (HolFitProblem) problem = pose_pelts ("lotka-volterra");
  g_autoptr (HolFit) fit = NULL;

  problem->residuals = HOL_RESIDUALS_RAW;
  fit = hol_test_fit (problem);
  hol_assert_near (fit->sse, 594.74456, 1e-7);
  for (guint i = 0; i < 6; i++)
    {
      hol_assert_near (fit->estimates[i].value, values[i], 1e-4);
      hol_assert_near (fit->estimates[i].se, errors[i], 1e-3);
    }
}

static void
test_threads (void)
{
  g_autoptr (HolFitProblem) problem = pose_pelts ("lotka-volterra");
  g_autoptr (HolFit) first = NULL;
  g_autoptr (HolFit) second = NULL;

  problem->n_threads = 1;
  first = hol_test_fit (problem);
  problem->n_threads = 5;
  second = hol_test_fit (problem);

  for (guint i = 0; i < 6; i++)
    {
      g_assert_cmpfloat (first->estimates[i].value, ==, second->estimates[i].value);
      g_assert_cmpfloat (first->estimates[i].se, ==, second->estimates[i].se);
      g_assert_cmpfloat (first->estimates[i].low, ==, second->estimates[i].low);
      g_assert_cmpfloat (first->estimates[i].high, ==, second->estimates[i].high);
    }
}

static void
decay (const double *params, const double *state, double *rates)
{
  rates[0] = params[0] * state[0];
}

static HolFitProblem *
pose_decay (const char *equations, double noise, guint n_rows)
{
  HolTestData data = { decay, { -0.3 }, { "x" }, { 500 }, 0, 10.0 / n_rows, n_rows, noise, 1 };
  g_autoptr (HolSeries) series = hol_test_data_make (&data, NULL);

  hol_test_write_file ("decay.ode", equations);
  return hol_test_pose ("decay.ode", series);
}

/* On the log scale this model is a straight line, whose errors and intervals are known exactly. The
 * rate starts out positive, and has to cross 0. */
static void
test_regression (void)
{
  g_autoptr (HolFitProblem) problem = pose_decay ("par r=1\nx'=r*x\ninit x=1\n", 0.3, 20);
  g_autoptr (HolFit) fit = hol_test_fit (problem);
  const HolEstimate *r = hol_test_get_estimate (fit, "r");
  double logs[20], intercept, slope, cov00, cov01, cov11, sse, mean = 0, total = 0;

  for (guint i = 0; i < 20; i++)
    mean += (logs[i] = log (get_cells (problem, 0)[i])) / 20;
  for (guint i = 0; i < 20; i++)
    total += (logs[i] - mean) * (logs[i] - mean);
  gsl_fit_linear (hol_series_get_times (problem->data), 1, logs, 1, 20, &intercept, &slope, &cov00,
                  &cov01, &cov11, &sse);

  hol_assert_near (r->value, slope, 1e-5);
  hol_assert_near (r->se, sqrt (cov11), 1e-4);
  hol_assert_near (r->low, slope - gsl_cdf_tdist_Pinv (0.975, 18) * sqrt (cov11), 1e-3);
  hol_assert_near (r->high, slope + gsl_cdf_tdist_Pinv (0.975, 18) * sqrt (cov11), 1e-3);
  hol_assert_near (hol_test_get_estimate (fit, "x")->value, exp (intercept), 1e-5);
  hol_assert_near (fit->agreements[0].r2, 1 - sse / total, 1e-6);
}

static void
test_exact (void)
{
  HolTestData data = {
    hol_test_lotka_volterra, { 1, 0.1, 0.5, 0.02 }, { "prey", "predator" }, { 40, 9 }, 0, 0.1, 600
  };
  g_autoptr (HolSeries) series = hol_test_data_make (&data, NULL);
  g_autoptr (HolFitProblem) problem = hol_test_pose ("lotka-volterra", series);
  g_autoptr (HolFit) fit = hol_test_fit (problem);

  for (guint i = 0; i < 4; i++)
    hol_assert_near (fit->estimates[i].value, data.params[i], 1e-7);
  g_assert_cmpuint (fit->warnings->len, ==, 0);
}

/* The model's own output is fitted to the last bits, so that its intervals have next to no width.
 */
static void
test_own_output (void)
{
  g_autoptr (HolSimulation) simulation = hol_test_start ("logistic", NULL, 1);
  g_autoptr (HolSeries) series = hol_test_record (simulation, 25);
  g_autoptr (HolFitProblem) problem = hol_test_pose ("logistic", series);
  g_autoptr (HolFit) fit = hol_test_fit (problem);

  g_assert_cmpuint (fit->warnings->len, ==, 0);
}

/* A cycle that turns once more between each pair of rows passes through the very same points. */
static void
test_alias (void)
{
  HolTestData data = { hol_test_lotka_volterra,
                       { 1, 0.1, 0.5, 0.02 },
                       { "prey", "predator" },
                       { 40, 9 },
                       0,
                       1,
                       20,
                       0.1,
                       1 };
  g_autoptr (HolSeries) series = hol_test_data_make (&data, NULL);
  g_autoptr (HolFitProblem) problem = hol_test_pose ("lotka-volterra", series);
  g_autoptr (HolFit) fit = NULL;
  g_autofree char *warnings = NULL;

  for (guint i = 0; i < 4; i++)
    hol_test_get_setting (problem, (const char *[]){ "alpha", "beta", "gamma", "delta" }[i])
        ->start = data.params[i] * (1 + 9.04274);
  hol_test_get_setting (problem, "prey")->start = 40;
  hol_test_get_setting (problem, "predator")->start = 9;
  fit = hol_test_fit (problem);
  warnings = join_warnings (fit);

  hol_assert_near (hol_test_get_estimate (fit, "alpha")->value, 1, 0.3);
  g_assert_null (strstr (warnings, "rival"));
}

static void
test_fixed (void)
{
  g_autoptr (HolFitProblem) problem = pose_pelts ("lotka-volterra");
  g_autoptr (HolFit) fit = NULL;

  /* At the end of its interval, the sum of squares is the threshold. */
  hol_test_get_setting (problem, "alpha")->fixed = 0.67214355;
  fit = hol_test_fit (problem);
  g_assert_cmpuint (fit->n_free, ==, 5);
  g_assert_cmpint (fit->estimates[0].status, ==, HOL_ESTIMATE_FIXED);
  g_assert_true (isnan (fit->estimates[0].se));
  hol_assert_near (fit->sse, 2.0186612 * (1 + gsl_cdf_fdist_Pinv (0.95, 1, 36) / 36), 1e-5);
}

static void
test_bound (void)
{
  g_autoptr (HolFitProblem) problem = pose_pelts ("lotka-volterra");
  g_autoptr (HolFit) fit = NULL;

  hol_test_get_setting (problem, "alpha")->low = 0.67214355;
  hol_test_get_setting (problem, "beta")->high = 1;
  fit = hol_test_fit (problem);
  g_assert_cmpint (fit->estimates[0].status, ==, HOL_ESTIMATE_COLLAPSED);
  g_assert_cmpfloat (fit->estimates[0].value, ==, 0.67214355);
  g_assert_cmpfloat (fit->estimates[0].low, ==, 0.67214355);
  g_assert_cmpint (fit->estimates[1].status, ==, HOL_ESTIMATE_FOUND);
  hol_assert_near (fit->sse, 2.0186612 * (1 + gsl_cdf_fdist_Pinv (0.95, 1, 36) / 36), 1e-5);
  assert_warns (fit, "alpha collapsed to its bound");
}

/* Growth that speeds up is fitted best by no limit at all. */
static void
test_run_off (void)
{
  g_autoptr (HolSeries) series = hol_series_new ("growth");
  g_autoptr (HolFitProblem) problem = NULL;
  g_autoptr (HolFit) fit = NULL;

  hol_series_add_column (series, "population", "population", NULL, HOL_ROLE_NONE);
  for (guint t = 0; t < 12; t++)
    hol_series_append (series, t, (double[]){ exp (0.3 * t + 0.005 * t * t) });
  problem = hol_test_pose ("logistic", series);
  fit = hol_test_fit (problem);

  g_assert_cmpint (hol_test_get_estimate (fit, "K")->status, ==, HOL_ESTIMATE_COLLAPSED);
  g_assert_true (isinf (hol_test_get_estimate (fit, "K")->high));
  hol_assert_near (hol_test_get_estimate (fit, "r")->value, 0.3 + 0.005 * 11, 1e-4);
  assert_warns (fit, "K ran off");
}

/* The prey see only the product of beta and the predators. */
static void
test_unobserved (void)
{
  g_autoptr (HolFitProblem) problem = pose_pelts ("lotka-volterra");
  g_autoptr (HolFit) fit = NULL;
  g_autoptr (HolFit) pinned = NULL;

  hol_fit_problem_set_column (problem, 1, NULL);
  fit = hol_test_fit (problem);
  hol_test_get_setting (problem, "predator")->fixed = 4;
  pinned = hol_test_fit (problem);

  g_assert_cmpuint (fit->n, ==, 21);
  hol_assert_near (fit->sse, pinned->sse, 1e-6);
  for (guint i = 0; i < 6; i++)
    g_assert_cmpint (fit->estimates[i].status == HOL_ESTIMATE_UNIDENTIFIED, ==, i == 1 || i == 5);
  g_assert_true (isnan (hol_test_get_estimate (fit, "beta")->se));
  g_assert_true (isfinite (hol_test_get_estimate (pinned, "beta")->se));
  assert_warns (fit, "beta, the initial value of predator");
}

static void
test_rival (void)
{
  g_autoptr (HolFitProblem) problem = pose_decay ("par a=1\nx'=-a*a*x\ninit x=1\n", 0.1, 20);
  g_autoptr (HolFit) fit = hol_test_fit (problem);

  assert_warns (fit, "A rival minimum");
}

static void
test_poor (void)
{
  HolTestData data = {
    hol_test_lotka_volterra, { 1, 0.1, 0.5, 0.02 }, { "population" }, { 40, 9 }, 0, 1, 40, 0.1, 1
  };
  g_autoptr (HolSeries) series = hol_test_data_make (&data, NULL);
  g_autoptr (HolFitProblem) problem = hol_test_pose ("logistic", series);
  g_autoptr (HolFit) fit = NULL;

  if (hol_test_skip_if_sanitized ())
    return;

  fit = hol_test_fit (problem);
  g_assert_cmpint (fit->quality, ==, HOL_QUALITY_POOR);
  hol_assert_contains (fit->verdict, "A poor fit");
  assert_warns (fit, "The fit is poor");
}

static void
test_quiet_state (void)
{
  HolTestData data = { hol_test_lotka_volterra,
                       { 10, 1, 0.01, 0.0004 },
                       { "prey", "predator" },
                       { 90, 10 },
                       0,
                       1,
                       60,
                       0.06,
                       1 };
  g_autoptr (HolSeries) series = hol_test_data_make (&data, NULL);
  g_autoptr (HolFitProblem) problem = hol_test_pose ("lotka-volterra", series);
  g_autoptr (HolFit) fit = hol_test_fit (problem);

  g_assert_cmpfloat (fit->agreements[1].r2, <, 0.5);
  g_assert_cmpint (fit->quality, ==, HOL_QUALITY_FAIR);
}

static void
test_swapped (void)
{
  g_autoptr (HolFitProblem) problem = pose_pelts ("lotka-volterra");
  g_autoptr (HolFit) fit = NULL;

  hol_fit_problem_set_column (problem, 0, hol_series_get_column (problem->data, 1));
  hol_fit_problem_set_column (problem, 1, hol_series_get_column (problem->data, 0));
  problem->effort = HOL_EFFORT_SEARCH;
  fit = hol_test_fit (problem);
  g_assert_cmpint (fit->quality, ==, HOL_QUALITY_POOR);
  assert_warns (fit, "Are the columns swapped?");
}

/* With the columns swapped, ever faster rates of the prey under ever steadier predators fit ever
 * so slightly better. An interval must hold every value at which a fit of the rest is under the
 * threshold. */
static void
test_ridge (void)
{
  g_autoptr (HolFitProblem) problem = pose_pelts ("lotka-volterra");
  g_autoptr (HolFit) fit = NULL;
  g_autoptr (HolFit) bounded = NULL;
  g_autoptr (HolFit) held = NULL;
  const HolEstimate *alpha;

  if (hol_test_skip_if_sanitized ())
    return;

  hol_fit_problem_set_column (problem, 0, hol_series_get_column (problem->data, 1));
  hol_fit_problem_set_column (problem, 1, hol_series_get_column (problem->data, 0));
  fit = hol_test_fit (problem);
  alpha = hol_test_get_estimate (fit, "alpha");
  g_assert_cmpint (alpha->status, ==, HOL_ESTIMATE_UNIDENTIFIED);
  g_assert_false (alpha->low > 10 || isfinite (alpha->high));

  /* Where a bound stops the estimate, the profile runs back along the ridge to the threshold. */
  hol_test_get_setting (problem, "alpha")->high = 150;
  bounded = hol_test_fit (problem);
  alpha = hol_test_get_estimate (bounded, "alpha");
  g_assert_cmpfloat (alpha->high, ==, 150);
  hol_test_get_setting (problem, "alpha")->fixed = alpha->low;
  problem->effort = HOL_EFFORT_SEARCH;
  held = hol_test_fit (problem);
  hol_assert_near (held->sse, bounded->sse * (1 + gsl_cdf_fdist_Pinv (0.95, 1, 36) / 36), 1e-3);
}

/* Lotka-Volterra is a limit of Rosenzweig-MacArthur, so the latter cannot fit worse. */
static void
test_nested (void)
{
  g_autoptr (HolFitProblem) problem = pose_pelts ("rosenzweig-macarthur");
  g_autoptr (HolFit) fit = hol_test_fit (problem);

  g_assert_cmpfloat (fit->sse, <=, 2.0186612);
}

static void
test_omissions (void)
{
  g_autoptr (HolFitProblem) problem = pose_pelts ("lotka-volterra");
  g_autoptr (HolFit) dropped = NULL;
  g_autoptr (HolFit) kept = NULL;

  get_cells (problem, 0)[0] = NAN;
  get_cells (problem, 1)[0] = 0;
  get_cells (problem, 1)[10] = 0;
  problem->to = 1918;
  dropped = hol_test_fit (problem);
  problem->zeros = HOL_ZEROS_LOG1P;
  kept = hol_test_fit (problem);

  g_assert_cmpuint (dropped->n, ==, 35);
  g_assert_cmpfloat (dropped->start_time, ==, 1901);
  g_assert_cmpfloat (dropped->end_time, ==, 1918);
  g_assert_true (isnan (
      hol_agreement_get_values (&dropped->agreements[1], dropped->parts->points, "_residual")[10]));
  assert_warns (dropped, "2 zeros in Lynx were left out");
  assert_warns (dropped, "1 missing value in Hare was left out");

  g_assert_cmpuint (kept->n, ==, 37);
  g_assert_cmpfloat (kept->start_time, ==, 1900);
  hol_assert_near (
      hol_agreement_get_values (&kept->agreements[1], kept->parts->points, "_residual")[10],
      -log1p (hol_agreement_get_values (&kept->agreements[1], kept->parts->points, "_fitted")[10]),
      1e-12);
}

static void
test_refusals (void)
{
  g_autoptr (HolFitProblem) problem = pose_pelts ("lotka-volterra");

  problem->to = 1902;
  assert_refused (problem, "too few points: it takes at least 7 values");
  problem->to = 1800;
  assert_refused (problem, "no row");
  problem->to = INFINITY;

  *hol_test_get_setting (problem, "beta") = (HolFitSetting){ NAN, 2, 0, 1 };
  assert_refused (problem, "beta=2 is outside its bounds");
  hol_test_get_setting (problem, "beta")->start = NAN;

  get_cells (problem, 1)[3] = -2.5;
  assert_refused (problem, "\"Lynx\" is -2.5 at time 1903");

  for (guint row = 0; row < 21; row++)
    get_cells (problem, 1)[row] = 7;
  assert_refused (problem, "\"Lynx\" is constant at 7");
}

static void
test_limit (void)
{
  g_autoptr (HolFitProblem) problem = pose_pelts ("lotka-volterra");

  for (guint row = 0; row < HOL_FIT_MAX_ROWS; row++)
    hol_series_append (problem->data, 2000 + row, (double[]){ 1, 2 });
  assert_refused (problem, "at most 100000 rows");
}

typedef struct
{
  GCancellable *cancellable;
  double cancel_at;
  double fraction;
} Watch;

static void
watch_progress (double fraction, gpointer user_data)
{
  Watch *watch = user_data;

  g_assert_cmpfloat (fraction, >=, watch->fraction);
  g_assert_cmpfloat (fraction, <=, 1);
  watch->fraction = fraction;
  if (fraction > watch->cancel_at)
    g_cancellable_cancel (watch->cancellable);
}

static void
test_cancel (void)
{
  g_autoptr (HolFitProblem) problem = pose_pelts ("lotka-volterra");
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;
  g_autoptr (HolFit) fit = NULL;
  Watch watch = { cancellable, 0.1 };

  g_assert_null (hol_fit_new (problem, cancellable, watch_progress, &watch, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);

  g_cancellable_reset (cancellable);
  watch = (Watch){ cancellable, 0.9 };
  fit = hol_fit_new (problem, cancellable, watch_progress, &watch, NULL);
  hol_assert_near (fit->sse, 2.0186612, 1e-7);
  g_assert_cmpfloat (watch.fraction, ==, 1);
  g_assert_true (isnan (fit->estimates[0].low));
  assert_warns (fit, "stopped before its intervals");
}

int
main (int argc, char **argv)
{
  hol_test_init (&argc, &argv);
  g_test_add_func ("/fit/pelts-agree-with-scipy", test_pelts);
  g_test_add_func ("/fit/raw-residuals-agree-with-scipy", test_raw);
  g_test_add_func ("/fit/bits-are-the-same-at-any-thread-count", test_threads);
  g_test_add_func ("/fit/decay-agrees-with-linear-regression", test_regression);
  g_test_add_func ("/fit/exact-data-give-the-truth-and-no-warning", test_exact);
  g_test_add_func ("/fit/a-minimum-is-not-its-own-rival", test_own_output);
  g_test_add_func ("/fit/an-interval-stays-open-along-a-ridge", test_ridge);
  g_test_add_func ("/fit/a-cycle-faster-than-the-sampling-is-rejected", test_alias);
  g_test_add_func ("/fit/a-fixed-rate-is-held-and-not-counted", test_fixed);
  g_test_add_func ("/fit/an-estimate-stops-on-its-bound-and-says-so", test_bound);
  g_test_add_func ("/fit/a-capacity-never-approached-runs-off", test_run_off);
  g_test_add_func ("/fit/the-size-of-an-unobserved-state-is-not-identified", test_unobserved);
  g_test_add_func ("/fit/a-rival-minimum-is-reported", test_rival);
  g_test_add_func ("/fit/a-logistic-through-a-cycle-is-called-poor", test_poor);
  g_test_add_func ("/fit/noise-in-a-quiet-state-is-not-called-poor", test_quiet_state);
  g_test_add_func ("/fit/swapped-columns-are-suspected", test_swapped);
  g_test_add_func ("/fit/a-wider-model-fits-no-worse", test_nested);
  g_test_add_func ("/fit/cells-left-out-are-counted", test_omissions);
  g_test_add_func ("/fit/bad-data-are-refused-with-the-cause", test_refusals);
  g_test_add_func ("/fit/too-many-rows-are-refused", test_limit);
  g_test_add_func ("/fit/cancelling-keeps-a-finished-search", test_cancel);
  return g_test_run ();
}
