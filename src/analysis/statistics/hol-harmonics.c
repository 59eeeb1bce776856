/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A search for a period makes hundreds of these regressions. The product of two harmonics is the
 * sum of two others, so the sums of each harmonic alone give all the products. */

#include "hol-harmonics.h"

#include <holling/hol-math.h>
#include <string.h>

/* Each lane has its own sums, so that the order of additions is the same at every vector width. */
#define N_LANES 4

/* Of Taylor's series, which is then exact for an eighth of a turn. */
#define N_POWERS 16

/* Adding this rounds a smaller number to a whole one. */
#define ROUNDER 0x1.8p52

typedef double Lanes __attribute__ ((vector_size (N_LANES * sizeof (double))));

typedef struct
{
  Lanes cos;
  Lanes sin;
} Wave;

/* By harmonic, from 0. */
typedef struct
{
  Wave plain[2 * HOL_MAX_HARMONICS + 1];
  Wave by_time[HOL_MAX_HARMONICS + 1];
  Wave by_value[HOL_MAX_HARMONICS + 1];
  Lanes times_by_time;
  Lanes times_by_value;
  Lanes values_by_value;
} Sums;

/* Takes a quarter of the angle, and doubles it twice. */
G_ALWAYS_INLINE static inline void
find_wave (Wave *wave, const Lanes *turns)
{
  Lanes angle = (*turns - ((*turns + ROUNDER) - ROUNDER)) * G_PI_2;
  Lanes square = angle * angle;

  wave->cos = wave->sin = (Lanes){ 0 } + 1;
#pragma GCC unroll 8
  for (int power = N_POWERS; power > 0; power -= 2)
    {
      wave->cos = 1 - square * (1.0 / (power * (power - 1))) * wave->cos;
      wave->sin = 1 - square * (1.0 / (power * (power + 1))) * wave->sin;
    }
  wave->sin *= angle;

  for (int i = 0; i < 2; i++)
    *wave = (Wave){ wave->cos * wave->cos - wave->sin * wave->sin, 2 * wave->cos * wave->sin };
}

G_ALWAYS_INLINE static inline void
add_lanes (Sums *sums,
           const Lanes *weights,
           const Lanes *times,
           const Lanes *values,
           double frequency,
           guint n_harmonics)
{
  Lanes turns = frequency * *times;
  Lanes offsets = (*times - 0.5) * *weights;
  Wave wave = { *weights };
  Wave first, before;

  find_wave (&first, &turns);
  before = (Wave){ first.cos * *weights, -first.sin * *weights };
  sums->times_by_time += offsets * offsets;
  sums->times_by_value += offsets * *values;
  sums->values_by_value += *values * *values;

  for (guint i = 0; i <= 2 * n_harmonics; i++)
    {
      Wave next = { 2 * first.cos * wave.cos - before.cos, 2 * first.cos * wave.sin - before.sin };

      sums->plain[i].cos += wave.cos;
      sums->plain[i].sin += wave.sin;
      if (i <= n_harmonics)
        {
          sums->by_time[i].cos += offsets * wave.cos;
          sums->by_time[i].sin += offsets * wave.sin;
          sums->by_value[i].cos += *values * wave.cos;
          sums->by_value[i].sin += *values * wave.sin;
        }
      before = wave;
      wave = next;
    }
}

HOL_VECTORIZED static void
add_samples (Sums *sums, const HolSamples *samples, double frequency, guint n_harmonics)
{
  Lanes weights = (Lanes){ 0 } + 1;
  Lanes times, values;
  gsize i = 0;

  for (; i + N_LANES <= samples->n; i += N_LANES)
    {
      memcpy (&times, &samples->times[i], sizeof times);
      memcpy (&values, &samples->values[i], sizeof values);
      add_lanes (sums, &weights, &times, &values, frequency, n_harmonics);
    }

  weights = times = values = (Lanes){ 0 };
  for (gsize lane = 0; i + lane < samples->n; lane++)
    {
      weights[lane] = 1;
      times[lane] = samples->times[i + lane];
      values[lane] = samples->values[i + lane];
    }
  add_lanes (sums, &weights, &times, &values, frequency, n_harmonics);
}

static inline double
total (const Lanes *lanes)
{
  return ((*lanes)[0] + (*lanes)[1]) + ((*lanes)[2] + (*lanes)[3]);
}

HolRegression
hol_harmonics_regress (const HolSamples *samples, double frequency, guint n_harmonics)
{
  HolRegression self = { .n_terms = 2 + 2 * n_harmonics };
  double cosines[2 * HOL_MAX_HARMONICS + 1] = { 0 }, sines[2 * HOL_MAX_HARMONICS + 1] = { 0 };
  Sums sums = { 0 };

  add_samples (&sums, samples, frequency, n_harmonics);
  for (guint i = 0; i <= 2 * n_harmonics; i++)
    {
      cosines[i] = total (&sums.plain[i].cos);
      sines[i] = total (&sums.plain[i].sin);
    }

  self.products[0][0] = cosines[0];
  self.products[1][0] = total (&sums.by_time[0].cos);
  self.products[1][1] = total (&sums.times_by_time);
  self.moments[0] = total (&sums.by_value[0].cos);
  self.moments[1] = total (&sums.times_by_value);
  self.sum_of_squares = total (&sums.values_by_value);

  for (gsize i = 1; i <= n_harmonics; i++)
    {
      double *with_cos = self.products[2 * i], *with_sin = self.products[2 * i + 1];

      with_cos[0] = cosines[i];
      with_sin[0] = sines[i];
      with_cos[1] = total (&sums.by_time[i].cos);
      with_sin[1] = total (&sums.by_time[i].sin);
      self.moments[2 * i] = total (&sums.by_value[i].cos);
      self.moments[2 * i + 1] = total (&sums.by_value[i].sin);
      for (gsize j = 1; j <= i; j++)
        {
          with_cos[2 * j] = (cosines[i - j] + cosines[i + j]) / 2;
          with_cos[2 * j + 1] = (sines[i + j] - sines[i - j]) / 2;
          with_sin[2 * j] = (sines[i + j] + sines[i - j]) / 2;
          with_sin[2 * j + 1] = (cosines[i - j] - cosines[i + j]) / 2;
        }
    }
  return self;
}
