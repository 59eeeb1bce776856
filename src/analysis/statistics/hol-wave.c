/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-wave.h"

#include "hol-harmonics.h"

#include <complex.h>
#include <gsl/gsl_cdf.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

/* With so many, the shape of a cycle hardly shifts the frequency of a plain wave. */
#define MANY_CYCLES 20

/* In a lopsided cycle, a second harmonic leaves less than this share of a plain wave's misfit. */
#define LOPSIDED 0.36

/* A peak of the spectrum is set against at most so many frequencies, with this chance of error. */
#define N_NEIGHBOURS 32
#define PEAK_RISK 0.004

static void
set_waves (double *terms, double angle, guint n_harmonics)
{
  terms[0] = cos (angle);
  terms[1] = sin (angle);
  for (guint i = 2; i < 2 * n_harmonics; i += 2)
    {
      terms[i] = terms[i - 2] * terms[0] - terms[i - 1] * terms[1];
      terms[i + 1] = terms[i - 1] * terms[0] + terms[i - 2] * terms[1];
    }
}

/* Those of a line, and of a wave of any shape up to @n_harmonics. */
static void
set_terms (double *terms, double time, double frequency, guint n_harmonics)
{
  terms[0] = 1;
  terms[1] = time - 0.5;
  set_waves (terms + 2, 2 * G_PI * frequency * time, n_harmonics);
}

/* The share of the variance about the line that the wave leaves. */
static double
get_misfit (const HolSamples *samples, double frequency, guint n_harmonics)
{
  HolRegression regression = hol_harmonics_regress (samples, frequency, n_harmonics);

  return hol_regression_solve (&regression, regression.n_terms, NULL)
         / hol_regression_solve (&regression, 2, NULL);
}

/* By golden section, since the ends need not bracket a minimum as GSL's minimizers demand. */
static double
sharpen (
    const HolSamples *samples, double frequency, double reach, guint n_harmonics, guint n_steps)
{
  const double ratio = (sqrt (5) - 1) / 2;
  double near = frequency - reach, far = frequency + reach;
  double best = near + (1 - ratio) * (far - near);
  double least = get_misfit (samples, best, n_harmonics);

  for (guint step = 0; step < n_steps; step++)
    {
      double trial = near + ratio * (far - near);
      double misfit = get_misfit (samples, trial, n_harmonics);

      if (misfit < least)
        {
          near = best;
          best = trial;
          least = misfit;
        }
      else
        {
          far = near;
          near = trial;
        }
    }
  return best;
}

/* As many as the samples resolve, while leaving most of them to judge the fit. */
static guint
count_harmonics (const HolSamples *samples, double frequency)
{
  double most = MIN (samples->n / frequency / 3.5, samples->n / 8.0);

  return CLAMP (most, 1, HOL_MAX_HARMONICS);
}

double
hol_wave_get_misfit (const HolSamples *samples, double frequency)
{
  return get_misfit (samples, frequency, 1);
}

double
hol_wave_locate (const HolSamples *samples, double guess)
{
  double frequency = sharpen (samples, guess, 0.45, 1, 8);

  return frequency < MANY_CYCLES
             ? sharpen (samples, frequency, 0.2, count_harmonics (samples, frequency), 10)
             : frequency;
}

double
hol_wave_polish (const HolSamples *samples, double frequency)
{
  return sharpen (samples, frequency, frequency < MANY_CYCLES ? 0.005 : 0.05,
                  count_harmonics (samples, frequency), 16);
}

static HolSamples
coarsen (const HolSamples *samples, double frequency)
{
  return hol_samples_gather (samples->times, samples->values, samples->n, 1 / (8.5 * frequency));
}

/* The mean square change over @lag; with @may_drift, about the mean change. */
static double
get_change (const HolSamples *samples, double lag, gboolean may_drift)
{
  g_autofree double *changes = g_new (double, samples->n);
  gsize n = hol_samples_list_changes (samples, lag, changes);

  return gsl_stats_variance_with_fixed_mean (changes, 1, n,
                                             may_drift ? gsl_stats_mean (changes, 1, n) : 0);
}

/* The change over a period, as a share of that over half of one. Noise and drift only move further
 * away with time, and a cycle comes back. */
static double
get_return (const HolSamples *samples, double frequency, gboolean may_drift)
{
  return get_change (samples, 1 / frequency, may_drift)
         / get_change (samples, 0.5 / frequency, may_drift);
}

/* The chance that a wave would add so much to a trend and red noise, in which each value follows
 * from the last. */
static double
get_chance (const HolSamples *samples, double frequency)
{
  HolRegression regression = { .n_terms = 5 };
  double freedom = samples->n - 1.0 - regression.n_terms;
  double coefficients[3];
  double without, with;

  for (gsize i = 1; i < samples->n; i++)
    {
      double terms[5] = { 1, samples->times[i] - 0.5, samples->values[i - 1] };

      set_waves (terms + 3, 2 * G_PI * frequency * samples->times[i], 1);
      hol_regression_add (&regression, terms, samples->values[i]);
    }
  without = hol_regression_solve (&regression, 3, coefficients);
  with = hol_regression_solve (&regression, 5, NULL);

  /* To turn about at every step is a cycle, not a kind of red noise. */
  if (coefficients[2] < -0.8)
    without = hol_regression_solve (&regression, 2, NULL);
  return gsl_cdf_fdist_Q ((without - with) / 2 / (with / freedom), 2, freedom);
}

/* Any smooth curve would pass the test of chance on enough samples, so it gets about eight a cycle.
 * That is too few for two or three lopsided cycles, which pass instead by repeating almost exactly.
 */
gboolean
hol_wave_beats_red_noise (const HolSamples *samples,
                          double frequency,
                          gsize n_searched,
                          double risk)
{
  g_auto (HolSamples) coarse = coarsen (samples, frequency);
  guint n_harmonics = count_harmonics (samples, frequency);
  double n_tries = n_searched > 0 ? sqrt (1.0 * coarse.n * n_searched) : 1;
  double most_change = n_searched > 0 ? MIN (0.1 + 0.07 * frequency, 0.85) : 0.85;

  if (coarse.n < HOL_MIN_SAMPLES || !(get_return (&coarse, frequency, FALSE) < most_change))
    return FALSE;
  return get_chance (&coarse, frequency) < risk / n_tries
         || (n_harmonics > 1 && get_misfit (samples, frequency, n_harmonics) < 0.02);
}

/* The chance that a wave would stand so far above the rest of the spectrum near it. That takes in
 * slower waves, which smoothing leaves at least as strong, and few of the quicker, which it damps.
 */
static double
get_chance_among_neighbours (const HolSamples *samples, double frequency)
{
  guint n_harmonics = count_harmonics (samples, frequency);
  HolRegression regression = hol_harmonics_regress (samples, frequency, n_harmonics);
  guint first = MAX (frequency - N_NEIGHBOURS / 2.0, 1);
  guint last = MIN (frequency + CLAMP (frequency / 2, 1.5, N_NEIGHBOURS / 2.0), samples->n / 2.0);
  guint n = last >= first ? MIN (last - first + 1, N_NEIGHBOURS) : 0;
  double coefficients[HOL_REGRESSION_MAX_TERMS], terms[HOL_REGRESSION_MAX_TERMS];
  double complex sums[N_NEIGHBOURS] = { 0 };
  double peak =
      hol_regression_solve (&regression, 2, NULL) - hol_regression_solve (&regression, 4, NULL);
  double rest = 0;

  hol_regression_solve (&regression, regression.n_terms, coefficients);
  for (gsize i = 0; i < samples->n; i++)
    {
      double complex turn = cexp (2 * G_PI * I * samples->times[i]);
      double complex wave = cexp (2 * G_PI * I * samples->times[i] * first);
      double residual = samples->values[i];

      set_terms (terms, samples->times[i], frequency, n_harmonics);
      for (guint j = 0; j < regression.n_terms; j++)
        residual -= coefficients[j] * terms[j];
      for (guint k = 0; k < n; k++, wave *= turn)
        sums[k] += residual * wave;
    }
  for (guint k = 0; k < n; k++)
    rest += 2 * pow (cabs (sums[k]), 2) / samples->n;

  /* An F test. The wave, its frequency and the trend took four degrees of freedom. */
  return pow (1 + peak / rest, -MAX (n - 2.0, 0.5));
}

/* Smoothed noise swings in round humps of about one length, and so often passes for a cycle beside
 * red noise. A true one keeps time, which makes a sharp peak; or else it wanders, but comes back
 * more closely than so few humps would. To repeat a lopsided shape counts for more. */
gboolean
hol_wave_beats_smoothed_noise (const HolSamples *samples,
                               const HolSamples *plain,
                               double frequency,
                               gboolean was_searched)
{
  g_auto (HolSamples) coarse = coarsen (samples, frequency);
  g_auto (HolSamples) coarse_plain = coarsen (plain, frequency);
  gboolean is_lopsided =
      count_harmonics (samples, frequency) > 1
      && get_misfit (&coarse, frequency, 2) < LOPSIDED * get_misfit (&coarse, frequency, 1);

  /* By simulation, smoothed noise of any width does better about once in 200 times. */
  double most_change = MAX (0.8 * (frequency - 2) / (frequency + 4), is_lopsided ? 0.05 : 0.008);

  return MIN (get_return (&coarse, frequency, TRUE), get_return (&coarse_plain, frequency, TRUE))
             < most_change
         || get_chance_among_neighbours (samples, frequency)
                < PEAK_RISK / (was_searched ? 1.5 * frequency : 1);
}
