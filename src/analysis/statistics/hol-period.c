/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Unless the samples repeat like clockwork, peaks of the periodogram are tried from the highest
 * down. Each must show itself to be more than noise or drift. */

#include "hol-period.h"

#include "hol-repeat.h"
#include "hol-wave.h"

#include <gsl/gsl_fft_real.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <string.h>

#define MAX_SAMPLES 16384
#define N_CANDIDATES 5

/* Periods that differ by less than this share are of the same cycle. */
#define SAME_CYCLE 0.05

/* The chance allowed that red noise gets a period. */
#define SEARCH_RISK 0.01

/* Variation below this share of the level is the rounding of a steady state. */
#define STEADY 1e-6

typedef struct
{
  double period;
  double variance; /* of the record, that the cycle accounts for */
} Cycle;

static HolSamples
bin (const HolSamples *samples, double width)
{
  return hol_samples_gather (samples->times, samples->values, samples->n, width);
}

static gboolean
exceeds (double high, double low)
{
  return high - low > STEADY * MAX (fabs (high), fabs (low));
}

/* A cycle must both rise and fall, which a curve of growth or decay does not. */
static gboolean
can_cycle (const HolSamples *samples)
{
  double min = INFINITY, max = -INFINITY;
  gboolean has_risen = FALSE, has_fallen = FALSE;

  for (gsize i = 0; i < samples->n; i++)
    {
      min = MIN (min, samples->values[i]);
      max = MAX (max, samples->values[i]);
      has_risen |= exceeds (samples->values[i], min);
      has_fallen |= exceeds (max, samples->values[i]);
    }
  return samples->n >= HOL_MIN_SAMPLES && isfinite (hol_samples_get_span (samples))
         && isfinite (max - min) && has_risen && has_fallen;
}

/* A copy without the trend, with times from 0 to 1 and values of about that size. A frequency is
 * then the number of cycles in the record. Booms on a low base are closer to waves as logarithms.
 */
static HolSamples
normalize (const HolSamples *samples, gboolean may_take_logs)
{
  HolSamples self = bin (samples, 0);
  double min, max, slope, mean;

  gsl_stats_minmax (&min, &max, self.values, 1, self.n);
  for (gsize i = 0; i < self.n; i++)
    {
      self.times[i] = (self.times[i] - samples->times[0]) / hol_samples_get_span (samples);
      self.values[i] /= MAX (fabs (min), fabs (max));
    }
  if (may_take_logs && min > -STEADY * max && gsl_stats_skew (self.values, 1, self.n) > 0.3)
    for (gsize i = 0; i < self.n; i++)
      self.values[i] = log (self.values[i] + (min > 0 ? STEADY : 0.03));

  slope = hol_samples_get_slope (&self, 0, self.n);
  for (gsize i = 0; i < self.n; i++)
    self.values[i] -= slope * self.times[i];
  mean = gsl_stats_mean (self.values, 1, self.n);
  for (gsize i = 0; i < self.n; i++)
    self.values[i] -= mean;
  return self;
}

/* Half a cycle to the usual step, which long gaps do not change. */
static double
get_highest_frequency (const HolSamples *samples)
{
  g_autofree double *steps = g_new (double, samples->n);

  for (gsize i = 1; i < samples->n; i++)
    steps[i - 1] = samples->times[i] - samples->times[i - 1];
  return MIN (0.5 / gsl_stats_median (steps, 1, samples->n - 1), samples->n);
}

/* Working out a table takes as long as using it, so each is kept. The size is a power of 2. */
static void
transform (double *grid, gsize size)
{
  static GMutex mutex;
  static gsl_fft_real_wavetable *tables[8 * sizeof size + 1];
  gsl_fft_real_wavetable **table = &tables[g_bit_storage (size)];
  gsl_fft_real_workspace *workspace = gsl_fft_real_workspace_alloc (size);

  g_mutex_lock (&mutex);
  if (*table == NULL)
    *table = gsl_fft_real_wavetable_alloc (size);
  g_mutex_unlock (&mutex);

  gsl_fft_real_transform (grid, 1, size, *table, workspace);
  gsl_fft_real_workspace_free (workspace);
}

/* Uneven samples are shared between the points of a fine grid, so that one FFT serves for all. */
static void
find_candidates (const HolSamples *samples, double frequencies[N_CANDIDATES])
{
  const guint padding = samples->n < 2048 ? 8 : 3;
  double highest = get_highest_frequency (samples);
  gsize size = (gsize) 1 << g_bit_storage (4 * padding * MAX (highest, 4));
  g_autofree double *grid = g_new0 (double, size);
  double powers[N_CANDIDATES] = { 0 };
  gsize last = highest * padding;

  for (gsize i = 0; i < samples->n; i++)
    {
      double place = samples->times[i] * size / padding;
      gsize cell = place;

      grid[cell] += samples->values[i] * (1 - (place - cell));
      grid[cell + 1] += samples->values[i] * (place - cell);
    }
  transform (grid, size);
  for (gsize k = 1; k <= last + 2; k++)
    grid[k] = grid[2 * k - 1] * grid[2 * k - 1] + grid[2 * k] * grid[2 * k];

  for (gsize k = 1.4 * padding; k <= last + 1; k++)
    if (grid[k] > grid[k - 1] && grid[k] >= grid[k + 1])
      for (int i = N_CANDIDATES - 1; i >= 0 && grid[k] > powers[i]; i--)
        {
          if (i + 1 < N_CANDIDATES)
            {
              powers[i + 1] = powers[i];
              frequencies[i + 1] = frequencies[i];
            }
          powers[i] = grid[k];
          frequencies[i] = (double) k / padding;
        }
}

static double
confirm (const HolSamples *eased, const HolSamples *plain, double candidate, HolProof proof)
{
  g_auto (HolSamples) binned = bin (eased, 1 / (48 * candidate));
  double frequency = hol_wave_locate (&binned, candidate);

  if (frequency * (1 + 1.0 / eased->n) < HOL_MIN_CYCLES
      || !hol_wave_beats_red_noise (&binned, frequency, eased->n, SEARCH_RISK)
      || (proof == HOL_PROOF_ALONE
          && !hol_wave_beats_smoothed_noise (&binned, plain, frequency, TRUE)))
    return NAN;
  return hol_wave_polish (&binned, frequency);
}

static gboolean
is_among (double frequency, const double candidates[N_CANDIDATES])
{
  for (guint i = 0; i < N_CANDIDATES; i++)
    if (candidates[i] == frequency)
      return TRUE;
  return FALSE;
}

static Cycle
search (const HolSamples *samples, HolProof proof)
{
  g_auto (HolSamples) plain = { 0 };
  g_auto (HolSamples) eased = { 0 };
  double candidates[2][N_CANDIDATES] = { 0 };
  guint n_passes;

  if (!can_cycle (samples))
    return (Cycle){ NAN, 0 };
  plain = normalize (samples, FALSE);
  eased = normalize (samples, TRUE);

  /* The logarithms show what a boom or a steep trend hides in the plain values. */
  n_passes = memcmp (plain.values, eased.values, plain.n * sizeof (double)) == 0 ? 1 : 2;
  for (guint pass = 0; pass < n_passes; pass++)
    {
      find_candidates (pass == 0 ? &plain : &eased, candidates[pass]);
      if (pass > 0 && is_among (candidates[pass][0], candidates[0]))
        break;

      for (guint i = 0; i < (pass == 0 ? N_CANDIDATES : 1) && candidates[pass][i] > 0; i++)
        {
          double frequency = confirm (&eased, &plain, candidates[pass][i], proof);

          if (!isnan (frequency))
            return (Cycle){ hol_samples_get_span (samples) / frequency,
                            gsl_stats_variance (samples->values, 1, samples->n)
                                * (1 - hol_wave_get_misfit (&plain, frequency)) };
        }
    }
  return (Cycle){ NAN, 0 };
}

static HolSamples
get_tail (const HolSamples *samples)
{
  gsize first = samples->n - MIN (samples->n, MAX_SAMPLES);

  return (HolSamples){ samples->times + first, samples->values + first, samples->n - first };
}

/* In a long record, slow cycles show in its averages and quick ones in any stretch of it. */
static double
search_any_length (const HolSamples *samples, HolProof proof)
{
  HolSamples tail = get_tail (samples);
  g_auto (HolSamples) averages = { 0 };
  Cycle quick = search (&tail, proof);
  Cycle slow;

  if (tail.n == samples->n)
    return quick.period;
  averages = bin (samples, hol_samples_get_span (samples) / MAX_SAMPLES);
  slow = search (&averages, proof);
  return quick.variance > 1.1 * slow.variance ? quick.period : slow.period;
}

/* Where there is noise, a wave through all the samples times the cycle better than a few crossings.
 */
double
hol_period_find (const HolSamples *samples, HolProof proof)
{
  gboolean is_clean = FALSE;
  double timed = can_cycle (samples) ? hol_repeat_find_period (samples, &is_clean) : NAN;
  double fitted = is_clean ? NAN : search_any_length (samples, proof);

  return isnan (timed) || fabs (fitted / timed - 1) < SAME_CYCLE ? fitted : timed;
}

gboolean
hol_period_is_present (const HolSamples *samples, double period, double risk, HolProof proof)
{
  g_auto (HolSamples) binned = bin (samples, period / 48);
  g_auto (HolSamples) plain = { 0 };
  g_auto (HolSamples) eased = { 0 };
  HolSamples stretch = { binned.times, binned.values, MIN (binned.n, MAX_SAMPLES) };
  double frequency = hol_samples_get_span (&stretch) / period;
  gboolean is_clean;

  if (!can_cycle (&stretch) || !(frequency > 1))
    return FALSE;
  if (fabs (hol_repeat_find_period (samples, &is_clean) / period - 1) < SAME_CYCLE)
    return TRUE;

  plain = normalize (&stretch, FALSE);
  eased = normalize (&stretch, TRUE);
  return hol_wave_beats_red_noise (&eased, frequency, 0, risk)
         && (proof == HOL_PROOF_IN_PAIR
             || hol_wave_beats_smoothed_noise (&eased, &plain, frequency, FALSE));
}
