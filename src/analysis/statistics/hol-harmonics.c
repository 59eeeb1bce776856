/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A search for a period makes hundreds of these regressions. The product of two harmonics is the
 * sum of two others, so the sums of each harmonic alone give all the products. */

#include "hol-harmonics.h"

#include <holling/hol-math.h>
#include <math.h>
#include <string.h>

/* Each lane has its own sums, so that the order of additions is the same at every vector width. */
#define N_LANES 4
#define N_BLOCKS 8

/* The ratios of the terms of the sine's series, from the last that matters in an eighth of a turn.
 */
static const double taylor[] = { 1.0 / (14 * 15), 1.0 / (12 * 13), 1.0 / (10 * 11), 1.0 / (8 * 9),
                                 1.0 / (6 * 7),   1.0 / (4 * 5),   1.0 / (2 * 3) };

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
  Wave plain[HOL_MAX_HARMONICS + 1];
  Wave last_by_cos[HOL_MAX_HARMONICS + 1]; /* the last harmonic, by this one's cosine */
  Wave by_time[HOL_MAX_HARMONICS + 1];
  Wave by_value[HOL_MAX_HARMONICS + 1];
  Lanes times_by_time;
  Lanes times_by_value;
  Lanes values_by_value;
} Sums;

/* Some samples, and their first harmonic. A weight is 0 in a lane that has none. */
typedef struct
{
  Lanes weights;
  Lanes times;
  Lanes values;
  Wave first;
} Block;

G_ALWAYS_INLINE static inline void
read_block (Block *self, const HolSamples *samples, gsize start)
{
  if (start + N_LANES <= samples->n)
    {
      self->weights = (Lanes){ 0 } + 1;
      memcpy (&self->times, &samples->times[start], sizeof (Lanes));
      memcpy (&self->values, &samples->values[start], sizeof (Lanes));
      return;
    }

  self->weights = self->times = self->values = (Lanes){ 0 };
  for (gsize lane = 0; start + lane < samples->n; lane++)
    {
      self->weights[lane] = 1;
      self->times[lane] = samples->times[start + lane];
      self->values[lane] = samples->values[start + lane];
    }
}

/* Takes a quarter of each angle, and doubles it twice. */
G_ALWAYS_INLINE static inline void
find_waves (Block *blocks, double frequency)
{
  Lanes angles[N_BLOCKS], squares[N_BLOCKS], ratios[N_BLOCKS];

  for (gsize i = 0; i < N_BLOCKS; i++)
    {
      Lanes turns = frequency * blocks[i].times;

      angles[i] = (turns - ((turns + ROUNDER) - ROUNDER)) * G_PI_2;
      squares[i] = angles[i] * angles[i];
      ratios[i] = (Lanes){ 0 } + 1;
    }

#pragma GCC unroll 1
  for (gsize term = 0; term < G_N_ELEMENTS (taylor); term++)
    for (gsize i = 0; i < N_BLOCKS; i++)
      ratios[i] = 1 - squares[i] * taylor[term] * ratios[i];

  for (gsize i = 0; i < N_BLOCKS; i++)
    {
      Lanes sine = angles[i] * ratios[i];
      Lanes cosine = 1 - sine * sine;
      Wave half;

      for (gsize lane = 0; lane < N_LANES; lane++)
        cosine[lane] = sqrt (cosine[lane]);
      half = (Wave){ 1 - 2 * sine * sine, 2 * sine * cosine };
      blocks[i].first = (Wave){ 1 - 2 * half.sin * half.sin, 2 * half.sin * half.cos };
    }
}

G_ALWAYS_INLINE static inline void
add_block (Sums *restrict sums, const Block *restrict block, guint n_harmonics)
{
  Lanes offsets = (block->times - 0.5) * block->weights;
  Lanes twice = 2 * block->first.cos;
  Wave wave = { block->first.cos * block->weights, block->first.sin * block->weights };
  Wave before = { block->weights };
  Lanes cosines[HOL_MAX_HARMONICS + 1];

  sums->plain[0].cos += block->weights;
  sums->by_time[0].cos += offsets;
  sums->by_value[0].cos += block->values;
  sums->times_by_time += offsets * offsets;
  sums->times_by_value += offsets * block->values;
  sums->values_by_value += block->values * block->values;

  for (guint i = 1; i <= n_harmonics; i++)
    {
      Wave next = { twice * wave.cos - before.cos, twice * wave.sin - before.sin };

      cosines[i] = wave.cos;
      sums->plain[i].cos += wave.cos;
      sums->plain[i].sin += wave.sin;
      sums->by_time[i].cos += offsets * wave.cos;
      sums->by_time[i].sin += offsets * wave.sin;
      sums->by_value[i].cos += block->values * wave.cos;
      sums->by_value[i].sin += block->values * wave.sin;
      before = wave;
      wave = next;
    }
  for (guint i = 1; i <= n_harmonics; i++)
    {
      sums->last_by_cos[i].cos += before.cos * cosines[i];
      sums->last_by_cos[i].sin += before.sin * cosines[i];
    }
}

/* Each operation of a wave waits for the last, so several are found side by side. */
HOL_VECTORIZED static void
add_samples (Sums *sums, const HolSamples *samples, double frequency, guint n_harmonics)
{
  for (gsize start = 0; start < samples->n; start += (gsize) N_BLOCKS * N_LANES)
    {
      Block blocks[N_BLOCKS];

      for (gsize i = 0; i < N_BLOCKS; i++)
        read_block (&blocks[i], samples, start + i * N_LANES);
      find_waves (blocks, frequency);
      for (gsize i = 0; i < N_BLOCKS && start + i * N_LANES < samples->n; i++)
        if (n_harmonics == 1)
          add_block (sums, &blocks[i], 1);
        else
          add_block (sums, &blocks[i], n_harmonics);
    }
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
  for (guint i = 0; i <= n_harmonics; i++)
    {
      cosines[i] = total (&sums.plain[i].cos);
      sines[i] = total (&sums.plain[i].sin);
    }
  for (guint i = 1; i <= n_harmonics; i++)
    {
      cosines[n_harmonics + i] = 2 * total (&sums.last_by_cos[i].cos) - cosines[n_harmonics - i];
      sines[n_harmonics + i] = 2 * total (&sums.last_by_cos[i].sin) - sines[n_harmonics - i];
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
