/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <holling/holling.h>

/* Random numbers for loops that need tens of millions a second. They are those of xoshiro256++
 * (Blackman and Vigna 2021, ACM Transactions on Mathematical Software 47, 36), started from a run's
 * own draws, so they are as repeatable as those. */

#define HOL_ZIGGURAT_LAYERS 256

/* Layers of equal area under exp(-x), from the widest. */
typedef struct
{
  double widths[HOL_ZIGGURAT_LAYERS + 1];
  double heights[HOL_ZIGGURAT_LAYERS + 1];
} HolZiggurat;

typedef struct
{
  guint64 words[4];
  const HolZiggurat *ziggurat;
} HolDice;

HolDice hol_dice_open (HolStream stream, guint64 counter);

static inline guint64
hol_dice_bits (HolDice *self)
{
  guint64 *words = self->words;
  guint64 sum = words[0] + words[3];
  guint64 result = (sum << 23 | sum >> 41) + words[0];
  guint64 shifted = words[1] << 17;

  words[2] ^= words[0];
  words[3] ^= words[1];
  words[1] ^= words[2];
  words[0] ^= words[3];
  words[2] ^= shifted;
  words[3] = words[3] << 45 | words[3] >> 19;
  return result;
}

/* From 0, and under 1. */
static inline double
hol_dice_uniform (HolDice *self)
{
  return (double) (gint64) (hol_dice_bits (self) >> 11) * 0x1p-53;
}

/* Whether @height is under exp(-x), in a layer whose corner it is past. */
gboolean hol_ziggurat_covers (const HolZiggurat *self, guint layer, double x, double height);

/* With a mean of 1, by the ziggurat of Marsaglia and Tsang (2000, Journal of Statistical Software
 * 5, 8), which nearly always needs one draw and no function. */
static inline double
hol_dice_exponential (HolDice *self)
{
  const HolZiggurat *ziggurat = self->ziggurat;

  for (double offset = 0;;)
    {
      guint64 bits = hol_dice_bits (self);
      guint layer = bits % HOL_ZIGGURAT_LAYERS;
      double x = (double) (gint64) (bits >> 11) * 0x1p-53 * ziggurat->widths[layer];
      const double *heights = &ziggurat->heights[layer];

      if (G_LIKELY (x < ziggurat->widths[layer + 1]))
        return offset + x;
      if (layer == 0)
        offset += ziggurat->widths[1];
      else if (hol_ziggurat_covers (ziggurat, layer, x,
                                    heights[0]
                                        + hol_dice_uniform (self) * (heights[1] - heights[0])))
        return offset + x;
    }
}

/* Both give whole numbers, at a cost that does not grow with them. */
double hol_dice_binomial (HolDice *self, double n_trials, double probability);
double hol_dice_poisson (HolDice *self, double mean);
