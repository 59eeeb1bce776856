/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-test-fit.h"

#include <analysis/fit/hol-evidence.h>
#include <gsl/gsl_cdf.h>

#define N_TRUTHS 37
#define N_ROWS 20
#define SIGMA 0.2
#define TAU 0.15

static double
get_chance (const HolLaw *law, double value, double noise, double truth)
{
  if (law->kind == HOL_LAW_COUNT)
    return noise > 0
               ? gsl_ran_negative_binomial_pdf ((guint) value, 1 / (1 + noise * truth), 1 / noise)
               : gsl_ran_poisson_pdf ((guint) value, truth);
  if (law->kind == HOL_LAW_RAW)
    return gsl_ran_gaussian_pdf (value - truth, sqrt (noise));
  if (law->kind == HOL_LAW_LOG1P)
    return gsl_ran_lognormal_pdf (1 + value, log1p (truth), sqrt (noise));
  return value > 0 ? gsl_ran_lognormal_pdf (value, log (truth), sqrt (noise))
                   : gsl_cdf_lognormal_P (law->limit, log (truth), sqrt (noise));
}

static void
test_weights (void)
{
  static const struct
  {
    HolLaw law;
    double value;
    double noise;
  } cases[] = {
    { { HOL_LAW_COUNT }, 0, 0 },   { { HOL_LAW_COUNT }, 7, 0 },    { { HOL_LAW_COUNT }, 0, 0.3 },
    { { HOL_LAW_COUNT }, 7, 0.3 }, { { HOL_LAW_RAW }, -1, 9 },     { { HOL_LAW_LOG1P }, 0, 0.3 },
    { { HOL_LAW_LOG }, 7, 0.3 },   { { HOL_LAW_LOG, 2 }, 0, 0.3 },
  };
  double truths[N_TRUTHS];
  double weights[N_TRUTHS];

  for (guint i = 0; i < N_TRUTHS; i++)
    truths[i] = 0.1 + 0.5 * i;

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      HolEvidence evidence = hol_evidence_new (&cases[i].law, cases[i].value, cases[i].noise);

      hol_evidence_weigh (&evidence, truths, weights, N_TRUTHS);
      for (guint j = 0; j < N_TRUTHS; j++)
        g_assert_cmpfloat_with_epsilon (
            weights[j], log (get_chance (&cases[i].law, cases[i].value, cases[i].noise, truths[j])),
            1e-9);
    }
}

static double
get_weather (guint row)
{
  return sin (2.0 * row) / 2;
}

static double
get_logarithm (guint row)
{
  return 0.4 * cos (1.3 * row);
}

/* Kalman's recursion, for x' = x/2 + w with two steps between the rows. */
static double
weigh_exactly (void)
{
  double mean = get_logarithm (0), variance = TAU * TAU, sum = 0;

  for (guint row = 1; row < N_ROWS; row++)
    {
      double gain;

      for (guint step = 0; step < 2; step++)
        {
          mean = mean / 2 + get_weather (row - 1);
          variance = variance / 4 + SIGMA * SIGMA;
        }
      sum += log (
          gsl_ran_lognormal_pdf (exp (get_logarithm (row)), mean, sqrt (variance + TAU * TAU)));
      gain = variance / (variance + TAU * TAU);
      mean += gain * (get_logarithm (row) - mean);
      variance *= 1 - gain;
    }
  return sum;
}

/* Both are linear in the logarithm. The particles do not fill their last batch. */
static void
test_whole_steps (void)
{
  static const char *const texts[] = {
    "n(t+1) = sqrt(n)*exp(w)\npar w=0\ninit n=1\n",
    "n' = sqrt(n)*exp(w) - n\npar w=0\ninit n=1\n@ meth=euler, dt=1\n",
  };

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autoptr (HolSeries) data = hol_series_new ("made up");
      g_autoptr (HolFitProblem) problem = NULL;
      g_autoptr (HolFit) fit = NULL;

      hol_series_add_column (data, "n", "n", NULL, HOL_ROLE_NONE);
      hol_series_add_column (data, "weather", "weather", NULL, HOL_ROLE_NONE);
      for (guint row = 0; row < N_ROWS; row++)
        hol_series_append (data, 2 * row,
                           (double[]){ exp (get_logarithm (row)), get_weather (row) });

      hol_test_write_file ("model.ode", texts[i]);
      problem = hol_test_pose_noisy ("model.ode", data);
      hol_test_get_setting (problem, "w")->covariate = hol_series_get_column (data, 1);
      problem->sigmas[0] = SIGMA;
      problem->taus[0] = TAU;
      problem->n_particles = 5001;
      fit = hol_test_fit (problem);
      g_assert_cmpfloat (fit->exact_log_likelihood_se, <, 0.2);
      g_assert_cmpfloat_with_epsilon (fit->exact_log_likelihood, weigh_exactly (),
                                      4 * fit->exact_log_likelihood_se);
    }
}

int
main (int argc, char **argv)
{
  hol_test_init (&argc, &argv);

  g_test_add_func ("/particles/weights-are-those-of-each-law", test_weights);
  g_test_add_func ("/particles/whole-steps-with-a-covariate-match-kalman", test_whole_steps);
  return g_test_run ();
}
