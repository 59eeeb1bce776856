/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Likelihoods with process noise, counts, groups and covariates, against closed forms and against
 * other programs. */

#include "hol-test-fit.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_fit.h>
#include <gsl/gsl_linalg.h>
#include <gsl/gsl_math.h>

/* Minus the sum of the logarithms of the pelts after 1900. */
#define PELTS_JACOBIAN (-122.2836)

static void
fix (HolFitProblem *problem, const char *id, double value)
{
  hol_test_get_setting (problem, id)->fixed = value;
}

static HolFitProblem *
pose_pelts (double sigma, double tau)
{
  g_autoptr (HolSeries) pelts = hol_test_get_pelts ();
  HolFitProblem *problem = hol_test_pose_noisy ("lotka-volterra", pelts);

  problem->sigmas[0] = problem->sigmas[1] = sigma;
  problem->taus[0] = problem->taus[1] = tau;
  return problem;
}

static HolFitProblem *
pose_text (const char *equations, HolSeries *data)
{
  hol_test_write_file ("model.ode", equations);
  return hol_test_pose_noisy ("model.ode", data);
}

static double
get_forecast (const HolFit *fit, guint quantity, const char *ending, guint row)
{
  return hol_agreement_get_values (&fit->agreements[quantity], fit->parts->forecast, ending)[row];
}

/* The figures for the pelts are from an extended Kalman filter on SciPy's DOP853. */
static void
test_pelts (void)
{
  static const double expected[4][3] = { { 0.5267998, 0.3938693, 0.6734325 },
                                         { 0.02617918, 0.02073675, 0.03323357 },
                                         { 0.7729781, 0.5606024, 0.9954126 },
                                         { 0.02382146, 0.01832676, 0.03026906 } };
  g_autoptr (HolFitProblem) problem = pose_pelts (NAN, NAN);
  g_autoptr (HolFit) fit = NULL;

  problem->forecast = 1925;
  fit = hol_test_fit (problem);
  g_assert_cmpuint (fit->n, ==, 40);
  g_assert_cmpfloat_with_epsilon (fit->log_likelihood, 9.496759 + PELTS_JACOBIAN, 2e-4);
  for (guint i = 0; i < 4; i++)
    {
      hol_assert_near (fit->estimates[i].value, expected[i][0], 1e-3);
      hol_assert_near (fit->estimates[i].low, expected[i][1], 2e-3);
      hol_assert_near (fit->estimates[i].high, expected[i][2], 2e-3);
    }

  hol_assert_near (fit->agreements[0].sigma.value, 0.1317246, 0.01);
  hol_assert_near (fit->agreements[1].sigma.value, 0.1947913, 0.01);
  hol_assert_near (fit->agreements[0].tau.value, 0.08073169, 0.01);
  hol_assert_near (fit->agreements[1].tau.value, 0.05474824, 0.01);
  hol_assert_near (fit->period.value, 2 * G_PI / sqrt (0.5267998 * 0.7729781), 1e-3);
  hol_assert_near (get_forecast (fit, 0, "_median", 0), 33.39078, 1e-3);
  hol_assert_near (get_forecast (fit, 1, "_median", 4), 40.49259, 1e-3);
  g_assert_cmpint (fit->quality, ==, HOL_QUALITY_GOOD);
}

static void
test_pelts_with_shared_noise (void)
{
  static const double values[] = { 0.5360951, 0.0266464, 0.7670546, 0.02356507 };
  g_autoptr (HolFitProblem) problem = pose_pelts (0.1709052, 0.0621686);
  g_autoptr (HolFit) fit = hol_test_fit (problem);
  g_autoptr (HolFit) given = NULL;

  g_assert_cmpfloat_with_epsilon (fit->log_likelihood, 8.946911 + PELTS_JACOBIAN, 2e-4);
  for (guint i = 0; i < 4; i++)
    {
      hol_assert_near (fit->estimates[i].value, values[i], 1e-3);
      problem->settings[fit->estimates[i].slot].fixed = values[i];
    }

  /* With nothing estimated, the band is the filter's alone. */
  problem->forecast = 1925;
  given = hol_test_fit (problem);
  hol_assert_near (get_forecast (given, 0, "_low", 0), 23.5001, 1e-4);
  hol_assert_near (get_forecast (given, 0, "_high", 4), 104.8309, 1e-4);
  hol_assert_near (get_forecast (given, 1, "_low", 4), 18.94967, 1e-4);
}

/* The exact figure is from 8 bootstrap filters of 50,000 particles, and pomp agrees with it. */
static void
test_particles_on_pelts (void)
{
  g_autoptr (HolFitProblem) problem = pose_pelts (0.15, 0.1);
  g_autoptr (HolFit) fit = NULL;

  fix (problem, "alpha", 0.55);
  fix (problem, "beta", 0.026);
  fix (problem, "gamma", 0.8);
  fix (problem, "delta", 0.024);
  problem->n_particles = 2000;
  fit = hol_test_fit (problem);
  g_assert_cmpfloat_with_epsilon (fit->log_likelihood, 8.072399 + PELTS_JACOBIAN, 2e-4);
  g_assert_cmpfloat (fit->exact_log_likelihood_se, <, 0.15);
  g_assert_cmpfloat_with_epsilon (fit->exact_log_likelihood, 8.072605 + PELTS_JACOBIAN,
                                  4 * hypot (fit->exact_log_likelihood_se, 0.018));
}

static void
test_threads (void)
{
  g_autoptr (HolFitProblem) problem = pose_pelts (NAN, 0.1);
  g_autoptr (HolFit) first = NULL;
  g_autoptr (HolFit) second = NULL;

  problem->n_particles = 100;
  problem->n_threads = 1;
  first = hol_test_fit (problem);
  problem->n_threads = 5;
  second = hol_test_fit (problem);
  g_assert_cmpfloat (first->estimates[0].low, ==, second->estimates[0].low);
  g_assert_cmpfloat (first->exact_log_likelihood, ==, second->exact_log_likelihood);
}

/* z' = r (level - z) + noise, which is linear, at uneven times and with a replicate. */
static const double times[] = { 0, 0.4, 1, 1, 2.5, 3, 7, 7.2, 9 };
static const double seen[] = { 1.2, 1.5, 2.3, 2.0, 2.9, 3.4, 2.6, 3.0, 3.3 };

#define N_SEEN G_N_ELEMENTS (seen)
#define SIGMA 0.4
#define TAU 0.2

/* The density of all the later values at once, given the first. */
static double
weigh_jointly (double r, const double *means)
{
  gsl_matrix *covariance = gsl_matrix_alloc (N_SEEN - 1, N_SEEN - 1);
  gsl_vector *work = gsl_vector_alloc (N_SEEN - 1);
  gsl_vector_const_view values = gsl_vector_const_view_array (seen + 1, N_SEEN - 1);
  gsl_vector_const_view centre = gsl_vector_const_view_array (means + 1, N_SEEN - 1);
  double result;

  for (guint i = 1; i < N_SEEN; i++)
    for (guint j = 1; j < N_SEEN; j++)
      {
        double both = exp (-r * (times[i] + times[j]));

        gsl_matrix_set (covariance, i - 1, j - 1,
                        TAU * TAU * (both + (i == j))
                            + SIGMA * SIGMA / (2 * r)
                                  * (exp (-r * fabs (times[i] - times[j])) - both));
      }
  gsl_linalg_cholesky_decomp1 (covariance);
  gsl_ran_multivariate_gaussian_log_pdf (&values.vector, &centre.vector, covariance, &result, work);
  gsl_vector_free (work);
  gsl_matrix_free (covariance);
  return result;
}

static void
test_gompertz (void)
{
  static const double rates[] = { 0.01, 0.7, 40 };
  static const double units[] = { 1e-9, 1, 1e12 };

  for (guint k = 0; k < G_N_ELEMENTS (rates); k++)
    {
      g_autoptr (HolSeries) data = hol_series_new ("made up");
      g_autoptr (HolFitProblem) problem = NULL;
      g_autoptr (HolFit) fit = NULL;
      double means[N_SEEN], stretch = 0;

      hol_series_add_column (data, "x", "x", NULL, HOL_ROLE_NONE);
      for (guint i = 0; i < N_SEEN; i++)
        {
          hol_series_append (data, times[i], (double[]){ units[k] * exp (seen[i]) });
          means[i] = 3 + (seen[0] - 3) * exp (-rates[k] * times[i]);
          stretch += i > 0 ? seen[i] + log (units[k]) : 0;
        }
      problem = pose_text ("x' = r*x*ln(K/x)\npar r=1, K=10\ninit x=1\n", data);
      fix (problem, "r", rates[k]);
      fix (problem, "K", units[k] * exp (3));
      problem->sigmas[0] = SIGMA;
      problem->taus[0] = TAU;
      fit = hol_test_fit (problem);
      g_assert_cmpfloat_with_epsilon (fit->log_likelihood,
                                      weigh_jointly (rates[k], means) - stretch, 1e-4);
    }
}

/* Its values are negative, so its noise is added to it. */
static void
test_covariate_on_own_scale (void)
{
  g_autoptr (HolSeries) data = hol_series_new ("made up");
  g_autoptr (HolFitProblem) problem = NULL;
  g_autoptr (HolFit) fit = NULL;
  double means[N_SEEN] = { seen[0] };

  hol_series_add_column (data, "x", "x", NULL, HOL_ROLE_NONE);
  hol_series_add_column (data, "weather", "weather", NULL, HOL_ROLE_NONE);
  for (guint i = 0; i < N_SEEN; i++)
    hol_series_append (data, times[i], (double[]){ seen[i] - 2.5, sin (times[i]) });
  for (guint i = 1; i < N_SEEN; i++)
    {
      double level = 2.5 + sin (times[i - 1]);

      means[i] = level + (means[i - 1] - level) * exp (-0.7 * (times[i] - times[i - 1]));
    }

  problem = pose_text ("x' = r*(w - x)\npar r=1, w=0\ninit x=1\n", data);
  hol_test_get_setting (problem, "w")->covariate = hol_series_get_column (data, 1);
  fix (problem, "r", 0.7);
  problem->sigmas[0] = SIGMA;
  problem->taus[0] = TAU;
  problem->n_particles = 1000;
  fit = hol_test_fit (problem);
  g_assert_cmpfloat_with_epsilon (fit->log_likelihood, weigh_jointly (0.7, means), 1e-4);
  g_assert_cmpfloat_with_epsilon (fit->exact_log_likelihood, weigh_jointly (0.7, means),
                                  4 * fit->exact_log_likelihood_se);
}

static HolSeries *
make_series (const char *id, const double *values, guint n)
{
  HolSeries *data = hol_series_new ("made up");

  hol_series_add_column (data, id, id, NULL, HOL_ROLE_NONE);
  for (guint i = 0; i < n; i++)
    hol_series_append (data, i, &values[i]);
  return data;
}

/* With process noise alone, this map is a regression of each logarithm on the last. */
static void
test_map (void)
{
  static const double values[] = { 12, 19, 31, 36, 52, 47, 61, 70, 58, 66, 81, 63 };
  const guint n = G_N_ELEMENTS (values) - 1;
  g_autoptr (HolSeries) data = make_series ("x", values, n + 1);
  g_autoptr (HolFitProblem) problem =
      pose_text ("x(t+1) = exp(a)*x^b\npar a=1, b=0.5\ninit x=1\n", data);
  g_autoptr (HolFit) fit = NULL;
  double logs[G_N_ELEMENTS (values)], a, b, var_a, cov, var_b, sse, middle, doubt;
  double t = gsl_cdf_tdist_Pinv (0.975, n - 2);

  for (guint i = 0; i <= n; i++)
    logs[i] = log (values[i]);
  gsl_fit_linear (logs, 1, logs + 1, 1, n, &a, &b, &var_a, &cov, &var_b, &sse);
  gsl_fit_linear_est (logs[n], a, b, var_a, cov, var_b, &middle, &doubt);

  problem->noise = HOL_NOISE_PROCESS;
  problem->forecast = n + 1;
  fit = hol_test_fit (problem);
  hol_assert_near (fit->estimates[1].value, b, 1e-4);
  hol_assert_near (fit->estimates[1].low, b - t * sqrt (var_b), 1e-3);
  hol_assert_near (fit->estimates[1].high, b + t * sqrt (var_b), 1e-3);
  hol_assert_near (fit->agreements[0].sigma.value, sqrt (sse / n), 1e-3);
  hol_assert_near (get_forecast (fit, 0, "_high", 0),
                   exp (middle + t * sqrt (sse / (n - 2) + doubt * doubt)), 1e-3);
}

/* Far ahead, this map's values follow the arcsine law, whose quantiles are sin²(πp/2). Each
 * tolerance is three standard errors of 4,096 runs. */
static void
test_chaotic_forecast (void)
{
  static const double values[] = { 0.1, 0.36, 0.9216, 0.289 };
  g_autoptr (HolSeries) data = make_series ("x", values, G_N_ELEMENTS (values));
  g_autoptr (HolFitProblem) problem = pose_text ("x(t+1) = 4*x*(1 - x)\ninit x=0.1\n", data);
  g_autoptr (HolFit) fit = NULL;

  problem->sigmas[0] = 0;
  problem->taus[0] = 0.001;
  problem->forecast = 43;
  fit = hol_test_fit (problem);
  hol_assert_near (get_forecast (fit, 0, "_median", 0), 4 * 0.289 * (1 - 0.289), 1e-3);
  hol_assert_near (get_forecast (fit, 0, "_median", 39), 0.5, 0.074);
  hol_assert_near (sqrt (get_forecast (fit, 0, "_low", 39)), sin (G_PI / 2 * 0.025), 0.3);
  hol_assert_near (get_forecast (fit, 0, "_high", 39), gsl_pow_2 (sin (G_PI / 2 * 0.975)), 2e-3);
}

/* Over the top of Ricker's hump the tangent is flat, and loses the noise of earlier steps. The ends
 * are those of 400,000 runs in NumPy, and the tangent's low end is 1.0. */
static void
test_forecast_over_a_hump (void)
{
  static const double values[] = { 0.5, 1.2, 0.8, 0.4 };
  g_autoptr (HolSeries) data = make_series ("x", values, G_N_ELEMENTS (values));
  g_autoptr (HolFitProblem) problem = pose_text ("x(t+1) = x*exp(2.2*(1 - x))\ninit x=0.5\n", data);
  g_autoptr (HolFit) fit = NULL;

  problem->sigmas[0] = 0.2;
  problem->taus[0] = 0;
  problem->forecast = 6;
  fit = hol_test_fit (problem);
  hol_assert_near (get_forecast (fit, 0, "_low", 2), 0.706, 0.06);
  hol_assert_near (get_forecast (fit, 0, "_high", 2), 2.095, 0.03);
}

/* However wide it gets, the filter's band is exact for a random walk. The last row is a day over a
 * whole number of gaps, as after a leap year. */
static void
test_wide_forecast (void)
{
  static const double values[] = { 3, 7, 2, 5 };
  g_autoptr (HolSeries) data = make_series ("x", values, G_N_ELEMENTS (values));
  g_autoptr (HolFitProblem) problem = pose_text ("x' = 0.1*x\ninit x=1\n", data);
  g_autoptr (HolFit) fit = NULL;
  double ahead = 20 + 1.0 / 365;

  problem->sigmas[0] = 0.5;
  problem->taus[0] = 0;
  problem->forecast = 3 + ahead;
  fit = hol_test_fit (problem);
  g_assert_cmpuint (hol_series_get_n_rows (fit->parts->forecast), ==, 20);
  hol_assert_near (get_forecast (fit, 0, "_high", 19),
                   5 * exp (0.1 * ahead + gsl_cdf_ugaussian_Pinv (0.975) * 0.5 * sqrt (ahead)),
                   1e-4);
}

/* Replicates give the start as their geometric mean, and a τ near 0 does not make it exact. */
static void
test_observed_start (void)
{
  static const double values[] = { 2, 9, 12, 25, 31, 70, 75, 160 };
  g_autoptr (HolSeries) data = hol_series_new ("made up");
  g_autoptr (HolSeries) walk = make_series ("x", (double[]){ 1, 2, 4.2, 8, 9, 9.5, 10, 19, 39 }, 9);
  g_autoptr (HolFitProblem) problem = NULL;
  g_autoptr (HolFitProblem) smooth_problem = pose_text ("x' = r*x\npar r=1\ninit x=1\n", walk);
  g_autoptr (HolFit) smooth = hol_test_fit (smooth_problem);
  g_autoptr (HolFit) fit = NULL;

  g_assert_cmpfloat (smooth->agreements[0].tau.value, ==, 0);
  g_assert_cmpfloat (smooth->estimates[1].high, >, 1.1);

  hol_series_add_column (data, "x", "x", NULL, HOL_ROLE_NONE);
  hol_series_append (data, 0, (double[]){ 8 });
  for (guint row = 0; row < G_N_ELEMENTS (values); row++)
    hol_series_append (data, row, &values[row]);
  problem = pose_text ("x' = r*x\npar r=1\ninit x=1\n", data);
  problem->taus[0] = 0.3;
  fit = hol_test_fit (problem);
  hol_assert_near (fit->estimates[1].value, 4, 1e-12);
  hol_assert_near (fit->estimates[1].se, 4 * 0.3 / M_SQRT2, 1e-12);
}

/* The model's defaults are 10¹⁶ times too fast for cells counted by the second. */
static void
test_far_units (void)
{
  g_autoptr (HolSeries) data = hol_series_new ("made up");
  g_autoptr (HolFitProblem) problem = NULL;
  g_autoptr (HolFit) fit = NULL;

  hol_series_add_column (data, "population", "population", NULL, HOL_ROLE_NONE);
  for (guint day = 0; day < 30; day++)
    hol_series_append (data, 1.7e9 + 86400.0 * day,
                       (double[]){ 1e15 / (1 + 19 * exp (-0.4 * day)) * (day % 2 ? 1.01 : 0.99) });
  problem = hol_test_pose_noisy ("logistic", data);
  fit = hol_test_fit (problem);
  hol_assert_near (fit->estimates[0].value, 0.4 / 86400, 0.01);
  hol_assert_near (fit->estimates[1].value, 1e15, 0.01);
}

/* The stock is halved at known times, so what is left of each change is the rate. The tally of the
 * catch has no effect, and its start is not counted among the estimates. */
static void
test_periodic_harvest (void)
{
  static const double values[] = { 10, 12, 11, 15, 19, 18, 25, 31 };
  g_autoptr (HolSeries) data = make_series ("x", values, G_N_ELEMENTS (values));
  g_autoptr (HolFitProblem) problem =
      pose_text ("x' = r*x\ntally' = 0\nglobal 1 mod(t, 1) - 0.5 {tally = tally + x/2; x = x/2}\n"
                 "par r=1\ninit x=1\n",
                 data);
  g_autoptr (HolFit) fit = NULL;

  problem->noise = HOL_NOISE_PROCESS;
  fit = hol_test_fit (problem);
  hol_assert_near (fit->estimates[0].value, log (3.1) / 7 + M_LN2, 1e-4);
  g_assert_cmpuint (fit->n_free, ==, 2);
}

static const double counts[] = { 0, 1, 0, 3, 2, 0, 7, 4, 15, 9, 31, 22 };

#define N_COUNTS G_N_ELEMENTS (counts)

/* At the maximum of a Poisson regression, the fitted counts have the data's sum and mean time. */
static void
test_poisson (void)
{
  g_autoptr (HolSeries) data = make_series ("x", counts, N_COUNTS);
  g_autoptr (HolFitProblem) problem = pose_text ("x' = r*x\npar r=1\ninit x=1\n", data);
  g_autoptr (HolFit) fit = NULL;
  double excess = 0, moment = 0, log_likelihood = 0;

  problem->noise = HOL_NOISE_OBSERVATION;
  problem->counts = HOL_COUNTS_POISSON;
  fit = hol_test_fit (problem);
  for (guint i = 0; i < N_COUNTS; i++)
    {
      double mean = fit->estimates[1].value * exp (fit->estimates[0].value * i);

      excess += counts[i] - mean;
      moment += i * (counts[i] - mean);
      log_likelihood += log (gsl_ran_poisson_pdf ((guint) counts[i], mean));
    }
  g_assert_cmpuint (fit->n, ==, N_COUNTS);
  g_assert_cmpfloat_with_epsilon (excess, 0, 0.01);
  g_assert_cmpfloat_with_epsilon (moment, 0, 0.1);
  g_assert_cmpfloat_with_epsilon (fit->log_likelihood, log_likelihood, 1e-6);
}

static void
test_laws_of_zeros (void)
{
  for (guint is_whole = 0; is_whole < 2; is_whole++)
    {
      g_autoptr (HolSeries) data = make_series ("x", counts, N_COUNTS);
      g_autoptr (HolFitProblem) problem = pose_text ("x' = r*x\npar r=0.4\ninit x=0.5\n", data);
      g_autoptr (HolFit) fit = NULL;
      double expected = 0;

      fix (problem, "r", 0.4);
      fix (problem, "x", 0.5);
      problem->noise = HOL_NOISE_OBSERVATION;
      problem->counts = is_whole ? HOL_COUNTS_IF_ZEROS : HOL_COUNTS_NO;
      problem->taus[0] = 0.5;
      fit = hol_test_fit (problem);

      for (guint i = 0; i < N_COUNTS; i++)
        {
          double mean = 0.5 * exp (0.4 * i);

          if (is_whole)
            expected += log (gsl_ran_negative_binomial_pdf ((guint) counts[i], 4 / (4 + mean), 4));
          else
            expected += log (counts[i] > 0 ? gsl_ran_lognormal_pdf (counts[i], log (mean), 0.5)
                                           : gsl_cdf_lognormal_P (1, log (mean), 0.5));
        }
      g_assert_cmpfloat_with_epsilon (fit->log_likelihood, expected, 1e-6);
      hol_assert_contains ((char *) fit->notes->pdata[0],
                           is_whole ? "negative binomial" : "too few to detect");
    }
}

#define N_LEVELS 600

static double
get_level (guint i)
{
  return -8 + 12.0 * i / N_LEVELS;
}

/* Carries the whole law of ln N along on a grid, for N' = 6 N exp(-N + noise) and counts of 2 N. */
static double
weigh_ricker (const double *values, guint n, double sigma)
{
  double masses[N_LEVELS], next[N_LEVELS];
  double log_likelihood = log (gsl_ran_poisson_pdf ((guint) values[0], 2));

  for (guint row = 1; row < n; row++)
    {
      double total = 0;

      for (guint i = 0; i < N_LEVELS; i++)
        {
          next[i] = row == 1 ? gsl_ran_gaussian_pdf (get_level (i) - (log (6) - 1), sigma) : 0;
          for (guint j = 0; row > 1 && j < N_LEVELS; j++)
            next[i] += masses[j]
                       * gsl_ran_gaussian_pdf (
                           get_level (i) - log (6) - get_level (j) + exp (get_level (j)), sigma);
          next[i] *=
              12.0 / N_LEVELS * gsl_ran_poisson_pdf ((guint) values[row], 2 * exp (get_level (i)));
          total += next[i];
        }
      for (guint i = 0; i < N_LEVELS; i++)
        masses[i] = next[i] / total;
      log_likelihood += log (total);
    }
  return log_likelihood;
}

static void
test_counts_with_process_noise (void)
{
  static const double values[] = { 2, 5, 3, 0, 6, 2, 4, 7, 1, 3, 0, 5, 4, 2, 9, 1 };
  g_autoptr (HolSeries) data = make_series ("y", values, G_N_ELEMENTS (values));
  g_autoptr (HolFitProblem) problem =
      pose_text ("n(t+1) = r*n*exp(-n)\naux y = phi*n\npar r=6, phi=2\ninit n=1\n", data);
  g_autoptr (HolFit) fit = NULL;
  double exact = weigh_ricker (values, G_N_ELEMENTS (values), 0.3);

  hol_fit_problem_set_column (problem, 1, hol_series_get_column (data, 0));
  fix (problem, "r", 6);
  fix (problem, "phi", 2);
  fix (problem, "n", 1);
  problem->sigmas[0] = 0.3;
  problem->counts = HOL_COUNTS_POISSON;
  problem->n_particles = 4000;
  fit = hol_test_fit (problem);
  g_assert_cmpfloat (fit->exact_log_likelihood_se, <, 0.03);
  g_assert_cmpfloat_with_epsilon (fit->exact_log_likelihood, exact,
                                  4 * fit->exact_log_likelihood_se);
  g_assert_cmpfloat_with_epsilon (fit->log_likelihood, exact, 0.5);
}

/* Each logarithm is a random walk, whose drift is estimated by its whole rise. */
static HolFit *
fit_two_jars (double left_out)
{
  static const double values[2][6] = { { 5.5, 9, 12, 25, 31, 70 }, { 10, 9, 12.5, 11, 16, 15 } };
  g_autoptr (HolSeries) data = hol_series_new ("made up");
  g_autoptr (HolFitProblem) problem = NULL;

  hol_series_add_column (data, "x", "x", NULL, HOL_ROLE_NONE);
  hol_series_add_column (data, "y", "y", NULL, HOL_ROLE_NONE);
  hol_series_add_column (data, "jar", "jar", NULL, HOL_ROLE_NONE)->levels =
      g_strsplit ("a b", " ", 0);
  for (guint row = 0; row < 6; row++)
    {
      hol_series_append (data, row, (double[]){ values[0][row], left_out, 0 });
      hol_series_append (data, row, (double[]){ left_out, values[1][row], 1 });
    }
  problem = pose_text ("x' = r*x\ny' = s*y\npar r=1, s=1\ninit x=1, y=1\n", data);
  problem->groups = hol_series_find_groups (data);
  problem->noise = HOL_NOISE_PROCESS;
  return hol_test_fit (problem);
}

static void
test_absent_species (void)
{
  g_autoptr (HolFit) zeros = fit_two_jars (0);
  g_autoptr (HolFit) blanks = fit_two_jars (NAN);

  g_assert_cmpuint (zeros->n, ==, 10);
  hol_assert_near (zeros->estimates[0].value, log (70 / 5.5) / 5, 1e-4);
  g_assert_cmpfloat (zeros->estimates[0].high, ==, blanks->estimates[0].high);
  g_assert_cmpfloat (zeros->agreements[0].r2, ==, blanks->agreements[0].r2);
  g_assert_cmpfloat (zeros->aicc, ==, blanks->aicc);
}

static void
test_groups (void)
{
  static const double values[2][6] = { { 5, 9, 12, 25, 31, 70 }, { 100, 90, 120, 115, 160, 150 } };
  g_autoptr (HolSeries) data = hol_series_new ("made up");
  g_autoptr (HolFitProblem) problem = NULL;
  g_autoptr (HolFit) shared = NULL;
  g_autoptr (HolFit) separate = NULL;

  hol_series_add_column (data, "x", "x", NULL, HOL_ROLE_NONE);
  hol_series_add_column (data, "pond", "pond", NULL, HOL_ROLE_NONE)->levels =
      g_strsplit ("a b", " ", 0);
  for (guint row = 0; row < 6; row++)
    for (guint group = 0; group < 2; group++)
      hol_series_append (data, row, (double[]){ values[group][row], group });

  problem = pose_text ("x' = r*x\npar r=1\ninit x=1\n", data);
  problem->groups = hol_series_find_groups (data);
  problem->noise = HOL_NOISE_PROCESS;
  shared = hol_test_fit (problem);
  hol_assert_near (shared->estimates[0].value, log (14 * 1.5) / 10, 1e-4);

  hol_test_get_setting (problem, "r")->is_separate = TRUE;
  separate = hol_test_fit (problem);
  hol_assert_near (separate->estimates[0].value, log (14) / 5, 1e-4);
  hol_assert_near (separate->estimates[1].value, log (1.5) / 5, 1e-3);
  g_assert_cmpstr (separate->estimates[1].group, ==, "b");
}

/* A circle of radius √a, which is gone round at the angular speed w + a. */
static void
test_limit_cycle (void)
{
  g_autoptr (HolSeries) data = hol_series_new ("made up");
  g_autoptr (HolFitProblem) problem = NULL;
  g_autoptr (HolFit) fit = NULL;

  hol_series_add_column (data, "x", "x", NULL, HOL_ROLE_NONE);
  hol_series_add_column (data, "y", "y", NULL, HOL_ROLE_NONE);
  for (guint i = 0; i < 30; i++)
    hol_series_append (data, i, (double[]){ 0.5 * cos (0.75 * i), 0.5 * sin (0.75 * i) });
  problem = pose_text ("s = x*x + y*y\nx' = (a - s)*x - (w + s)*y\ny' = (a - s)*y + (w + s)*x\n"
                       "par a=1, w=1\ninit x=1, y=0\n",
                       data);
  fit = hol_test_fit (problem);
  g_assert_true (fit->has_limit_cycle);
  hol_assert_near (fit->period.value, 2 * G_PI / 0.75, 1e-5);
}

static void
test_threshold_harvest (void)
{
  g_autoptr (HolSeries) data = hol_series_new ("made up");
  g_autoptr (HolFitProblem) problem = NULL;
  g_autoptr (HolFit) fit = NULL;
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  double first = log (36) / 0.7, period = log (16) / 0.7, sse = 0;

  hol_series_add_column (data, "n", "n", NULL, HOL_ROLE_NONE);
  for (guint t = 0; t <= 30; t++)
    {
      double odds = t < first ? 9 * exp (-0.7 * t) : 4 * exp (-0.7 * fmod (t - first, period));
      double noise = g_rand_double_range (random, -0.07, 0.07);

      hol_series_append (data, t, (double[]){ 100 / (1 + odds) * exp (noise) });
      sse += noise * noise;
    }
  problem = pose_text (
      "n' = r*n*(1 - n/K)\nglobal 1 n - top {n=20}\npar r=0.5, K=120, top=70\ninit n=10\n", data);
  hol_fit_problem_use_least_squares (problem);
  fit = hol_test_fit (problem);
  g_assert_cmpfloat (fit->sse, <=, sse);
  g_assert_cmpfloat (fit->estimates[0].low, <, 0.7);
  g_assert_cmpfloat (fit->estimates[0].high, >, 0.7);
  g_assert_cmpfloat (fit->estimates[0].high, <, 0.8);
}

static void
test_verdict (void)
{
  g_autoptr (HolSeries) pelts = hol_test_get_pelts ();
  g_autoptr (HolFitProblem) problem = pose_text (
      "prey' = a*prey*(1 - prey/b)\npredator' = c*predator*(1 - predator/d)\npar a=1, b=10, c=1, d=10\n"
      "init prey=1, predator=1\n",
      pelts);
  g_autoptr (HolFit) fit = NULL;

  problem->effort = HOL_EFFORT_SEARCH;
  fit = hol_test_fit (problem);
  g_assert_cmpint (fit->quality, ==, HOL_QUALITY_POOR);
}

static void
test_uncomputed_end (void)
{
  g_autofree char *text = hol_estimate_describe_interval (
      &(HolEstimate){ .low = 655, .high = NAN, .has_interval = TRUE }, 3);

  g_assert_cmpstr (text, ==, "from 655; the end could not be computed");
}

int
main (int argc, char **argv)
{
  hol_test_init (&argc, &argv);
  g_test_add_func ("/likelihood/the-pelts-match-scipy", test_pelts);
  g_test_add_func ("/likelihood/so-they-do-with-shared-noise", test_pelts_with_shared_noise);
  g_test_add_func ("/likelihood/particles-on-the-pelts-match-pomp", test_particles_on_pelts);
  g_test_add_func ("/likelihood/threads-change-no-bit", test_threads);
  g_test_add_func ("/likelihood/gompertz-is-jointly-normal-in-any-units", test_gompertz);
  g_test_add_func ("/likelihood/so-is-a-signed-state-with-a-covariate",
                   test_covariate_on_own_scale);
  g_test_add_func ("/likelihood/a-log-linear-map-is-a-regression", test_map);
  g_test_add_func ("/likelihood/a-forecast-follows-runs-over-a-hump", test_forecast_over_a_hump);
  g_test_add_func ("/likelihood/a-chaotic-forecast-has-the-invariant-law", test_chaotic_forecast);
  g_test_add_func ("/likelihood/a-wide-forecast-of-a-walk-is-exact", test_wide_forecast);
  g_test_add_func ("/likelihood/a-start-is-as-sure-as-its-observations", test_observed_start);
  g_test_add_func ("/likelihood/units-may-be-far-from-the-defaults", test_far_units);
  g_test_add_func ("/likelihood/zeros-for-an-absent-species-are-no-values", test_absent_species);
  g_test_add_func ("/likelihood/a-harvest-at-known-times-leaves-the-rate", test_periodic_harvest);
  g_test_add_func ("/likelihood/poisson-counts-solve-their-score-equations", test_poisson);
  g_test_add_func ("/likelihood/zeros-are-counts-or-too-few-to-detect", test_laws_of_zeros);
  g_test_add_func ("/likelihood/counts-of-a-noisy-map-match-quadrature",
                   test_counts_with_process_noise);
  g_test_add_func ("/likelihood/groups-share-a-rate-or-have-their-own", test_groups);
  g_test_add_func ("/likelihood/the-period-is-that-of-the-limit-cycle", test_limit_cycle);
  g_test_add_func ("/likelihood/a-harvest-at-a-threshold-is-found", test_threshold_harvest);
  g_test_add_func ("/likelihood/a-model-that-cannot-cycle-is-poor-for-the-pelts", test_verdict);
  g_test_add_func ("/likelihood/an-end-that-was-not-computed-is-not-infinite", test_uncomputed_end);
  return g_test_run ();
}
