/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-dice.h"

#include <math.h>

/* Where the tail begins, and the area of each layer. */
#define TAIL 7.69711747013104972
#define AREA 0.0039496598225815571993

/* Under this mean, events are counted one by one. */
#define LEAST_TRANSFORMED_MEAN 10
#define MAX_TOSSES 512

/* A product of so many counts is still finite. */
#define MAX_MULTIPLIED_STEPS 18

/* What the series then leaves out is under a rounding error. */
#define MAX_SERIES_ARGUMENT 0.25
#define LAST_SERIES_POWER 25

static gpointer
build_ziggurat (gpointer unused)
{
  static HolZiggurat self;

  self.widths[0] = AREA / hol_exp (-TAIL);
  self.widths[1] = TAIL;
  self.heights[1] = hol_exp (-TAIL);
  for (guint i = 2; i < HOL_ZIGGURAT_LAYERS; i++)
    {
      self.heights[i] = self.heights[i - 1] + AREA / self.widths[i - 1];
      self.widths[i] = -hol_log (self.heights[i]);
    }
  self.heights[HOL_ZIGGURAT_LAYERS] = 1;
  return &self;
}

/* The curve lies between two sums of its series about the corner. */
gboolean
hol_ziggurat_covers (const HolZiggurat *self, guint layer, double x, double height)
{
  double past = x - self->widths[layer + 1];
  double over = self->heights[layer + 1] * (1 - past * (1 - past / 2));
  double under = over - self->heights[layer + 1] * past * past * past / 4;

  return height < under || (height < over && height < hol_exp (-x));
}

HolDice
hol_dice_open (HolStream stream, guint64 counter)
{
  static GOnce once = G_ONCE_INIT;
  HolDice self = { .ziggurat = g_once (&once, build_ziggurat, NULL) };
  HolRandom random = hol_random_open (stream, counter);

  for (guint i = 0; i < 2 * G_N_ELEMENTS (self.words); i++)
    self.words[i / 2] = self.words[i / 2] << 32 | (guint64) hol_random_uniform (&random, 0, 0x1p32);
  return self;
}

/* Larger counts are drawn by Hörmann's transformed rejection (1993, Insurance: Mathematics and
 * Economics 12, 39-45, and Journal of Statistical Computation and Simulation 46, 101-110). */
typedef struct
{
  double a;
  double b;
  double centre;
  double squeeze; /* under which a draw is accepted with no logarithm */
  double scale;
} Hat;

/* Proposes a count, and returns whether it is surely good. If not, it is good where its chance is
 * over @height. */
static inline gboolean
propose (HolDice *self, const Hat *hat, double *count, double *height)
{
  double u = hol_dice_uniform (self) - 0.5;
  double v = hol_dice_uniform (self);
  double margin = 0.5 - fabs (u);

  *count = floor ((2 * hat->a / margin + hat->b) * u + hat->centre);
  if (margin >= 0.07 && v <= hat->squeeze)
    return TRUE;

  *height = v * hat->scale / (hat->a / (margin * margin) + hat->b);
  return FALSE;
}

/* A chance, as the factor times e to the exponent. Logarithms are slow, and so it needs few. */
typedef struct
{
  double factor;
  double exponent;
} Chance;

/* count ln(count/mean) - (count - mean). With v as below, that logarithm is 2 artanh v, whose
 * series keeps its digits for a huge mean. */
static double
get_divergence (double count, double mean)
{
  double v = (count - mean) / (count + mean);
  double series = 0;

  if (fabs (v) > MAX_SERIES_ARGUMENT)
    return count * hol_log (count / mean) - (count - mean);

#pragma GCC unroll 16
  for (guint power = LAST_SERIES_POWER; power > 1; power -= 2)
    series = (series + 1.0 / power) * (v * v);
  return v * (count - mean + 2 * count * series);
}

/* Of @count in Poisson's law, with Stirling's series for a large factorial. */
static Chance
get_chance (double count, double mean)
{
  double inverse = 1 / count;
  double factor = 1;

  if (count >= LEAST_TRANSFORMED_MEAN)
    return (Chance){
      sqrt (inverse * (0.5 / G_PI)),
      -get_divergence (count, mean)
          - (1.0 / 12 - (1.0 / 360 - 1.0 / 1260 * inverse * inverse) * inverse * inverse) * inverse
    };

  for (guint i = 1; i <= (guint) count; i++)
    factor *= mean / i;
  return (Chance){ factor, -mean };
}

static gboolean
is_under (double height, Chance chance)
{
  double ratio = height / chance.factor;

  /* A logarithm lies between 1 - 1/x and x - 1. */
  return ratio - 1 <= chance.exponent
         || (1 - 1 / ratio <= chance.exponent && hol_log (ratio) <= chance.exponent);
}

double
hol_dice_poisson (HolDice *self, double mean)
{
  double count = 0;
  double height;
  Hat hat;

  if (mean < LEAST_TRANSFORMED_MEAN)
    {
      while ((mean -= hol_dice_exponential (self)) > 0)
        count++;
      return count;
    }

  hat.b = 0.931 + 2.53 * sqrt (mean);
  hat.a = -0.059 + 0.02483 * hat.b;
  hat.centre = mean + 0.43;
  hat.squeeze = 0.9277 - 3.6224 / (hat.b - 2);
  hat.scale = 1.1239 + 1.1328 / (hat.b - 3.4);

  while (!propose (self, &hat, &count, &height))
    if (count >= 0 && is_under (height, get_chance (count, mean)))
      break;
  return count;
}

static double
count_successes (HolDice *self, double n_trials, double probability)
{
  double rate = probability > 1e-8 ? -hol_log (1 - probability) : probability;
  double count = 0;

  for (double skip; (skip = hol_dice_exponential (self) / rate) < n_trials; count++)
    n_trials -= (double) (gint64) skip + 1;
  return count;
}

/* Up to a constant, a binomial chance is that of two Poisson counts with a given sum. */
static Chance
get_weight (double count, double n_trials, double mean)
{
  Chance successes = get_chance (count, mean);
  Chance failures = get_chance (n_trials - count, n_trials - mean);

  return (Chance){ successes.factor * failures.factor, successes.exponent + failures.exponent };
}

/* Whether @height is under the chance of @count, as a share of that of the mode. Near there, the
 * ratios of each chance to the next are quicker. */
static gboolean
is_under_binomial (double height, double count, double n_trials, double probability)
{
  double mean = n_trials * probability;
  double mode = (double) (gint64) (mean + probability);
  double low = MIN (count, mode);
  double n_steps = fabs (count - mode);
  double rise = 1;
  double fall = 1;

  if (n_steps > MAX_MULTIPLIED_STEPS)
    {
      Chance own = get_weight (count, n_trials, mean);
      Chance top = get_weight (mode, n_trials, mean);

      return is_under (height, (Chance){ own.factor / top.factor, own.exponent - top.exponent });
    }

  for (guint i = 0; i < (guint) n_steps; i++)
    {
      rise *= (n_trials - low - i) * probability;
      fall *= (low + i + 1) * (1 - probability);
    }
  return count > mode ? height * fall <= rise : height * rise <= fall;
}

/* Each bit is a trial. */
static double
toss_coins (HolDice *self, guint n_trials)
{
  guint count = 0;

  for (; n_trials >= 64; n_trials -= 64)
    count += __builtin_popcountll (hol_dice_bits (self));
  return count
         + __builtin_popcountll (hol_dice_bits (self) & ((G_GUINT64_CONSTANT (1) << n_trials) - 1));
}

double
hol_dice_binomial (HolDice *self, double n_trials, double probability)
{
  double mean = n_trials * probability;
  double spread = sqrt (mean * (1 - probability));
  double count;
  double height;
  Hat hat;

  if (probability > 0.5)
    return n_trials - hol_dice_binomial (self, n_trials, 1 - probability);
  if (probability == 0.5 && n_trials <= MAX_TOSSES)
    return toss_coins (self, (guint) n_trials);
  if (mean < LEAST_TRANSFORMED_MEAN)
    return mean > 0 ? count_successes (self, n_trials, probability) : 0;

  hat.b = 1.15 + 2.53 * spread;
  hat.a = -0.0873 + 0.0248 * hat.b + 0.01 * probability;
  hat.centre = mean + 0.5;
  hat.squeeze = 0.92 - 4.2 / hat.b;
  hat.scale = (2.83 + 5.1 / hat.b) * spread;

  while (!propose (self, &hat, &count, &height))
    if (count >= 0 && count <= n_trials && is_under_binomial (height, count, n_trials, probability))
      break;
  return count;
}
