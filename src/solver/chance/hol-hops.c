/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A line between walls is half of a ring twice as long, so both are walks on a ring. */

#include "hol-hops.h"

#include <math.h>

/* A distance is left out if fewer than this share would go so far. */
#define NEGLIGIBLE 1e-20

/* Up to this many movers go one at a time. */
#define MAX_SINGLE_MOVERS 24

struct _HolHops
{
  gsize length;
  gsize period;

  /* The chance of going as far as each distance or further. */
  double *tails;
  gsize max_distance;
  double leaving_rate; /* -ln of the chance of staying */
};

/* The chance of ending d cells to one side is exp(-2h) I_d(2h). The ratios of these Bessel
 * functions come from their recurrence, which is stable downward. Returns multiples of it. */
static double *
weigh_distances (double n_hops, gsize *n_weights)
{
  gsize n = 30 + (gsize) (16 * sqrt (n_hops));
  double *weights = g_new0 (double, n + 1);

  for (gsize d = n - 1; d > 0; d--)
    weights[d] = 1 / ((double) d / n_hops + weights[d + 1]);

  weights[0] = 1;
  for (*n_weights = 1; *n_weights < n; ++*n_weights)
    if ((weights[*n_weights] *= weights[*n_weights - 1]) < NEGLIGIBLE)
      break;
  return weights;
}

HolHops *
hol_hops_new (double n_hops, gsize length, gboolean is_torus)
{
  HolHops *self = g_new (HolHops, 1);
  gsize period = is_torus ? length : 2 * length;
  gsize n_weights;

  /* By then every place on the ring is as likely as any other, to the last bit. */
  g_autofree double *weights =
      weigh_distances (MIN (n_hops, (double) period * (double) period), &n_weights);

  *self = (HolHops){ length, period, .max_distance = MIN (n_weights - 1, period / 2) };
  self->tails = g_new0 (double, self->max_distance + 2);
  for (gsize d = 0; d < n_weights; d++)
    self->tails[MIN (d % period, period - d % period)] += (d > 0 ? 2 : 1) * weights[d];
  for (gsize d = self->max_distance; d-- > 0;)
    self->tails[d] += self->tails[d + 1];
  for (gsize d = self->max_distance + 1; d-- > 0;)
    self->tails[d] /= self->tails[0];

  self->leaving_rate = self->tails[1] > 1e-8 ? -hol_log (1 - self->tails[1]) : self->tails[1];
  return self;
}

void
hol_hops_free (HolHops *self)
{
  g_free (self->tails);
  g_free (self);
}

static inline gsize
land (const HolHops *self, gsize from, gsize distance, gboolean is_forward)
{
  gsize place = from + (is_forward ? distance : self->period - distance);

  place -= place >= self->period ? self->period : 0;
  return place < self->length ? place : self->period - 1 - place;
}

/* Moves one individual, who is known to go at least @distance. */
static inline void
move_one (const HolHops *self, double *arrivals, gsize from, gsize distance, HolDice *dice)
{
  guint64 bits = hol_dice_bits (dice);
  double mark = (double) (gint64) (bits >> 11) * 0x1p-53 * self->tails[distance];

  while (mark < self->tails[distance + 1])
    distance++;
  arrivals[land (self, from, distance, bits & 1)]++;
}

static void
move_crowd (const HolHops *self, double *arrivals, gsize from, double count, HolDice *dice)
{
  gsize distance = 0;

  for (; count > MAX_SINGLE_MOVERS; distance++)
    {
      double further =
          hol_dice_binomial (dice, count, self->tails[distance + 1] / self->tails[distance]);
      double forward = distance > 0 ? hol_dice_binomial (dice, count - further, 0.5) : 0;

      arrivals[land (self, from, distance, TRUE)] += forward;
      arrivals[land (self, from, distance, FALSE)] += count - further - forward;
      count = further;
    }

  for (guint i = 0; i < (guint) count; i++)
    move_one (self, arrivals, from, distance, dice);
}

/* Where few leave, it is quicker to skip from one who does to the next. */
static void
move_few (const HolHops *self, double *arrivals, gsize from, double count, HolDice *dice)
{
  gint64 n_left = (gint64) count;
  gint64 n_stayed = n_left;

  for (double skip; (skip = hol_dice_exponential (dice) / self->leaving_rate) < (double) n_left;)
    {
      n_left -= (gint64) skip + 1;
      n_stayed--;
      move_one (self, arrivals, from, 1, dice);
    }
  arrivals[from] += (double) n_stayed;
}

void
hol_hops_apply (const HolHops *self, double *cells, gsize stride, double *room, HolDice *dice)
{
  if (self->max_distance == 0)
    return;

  memset (room, 0, self->length * sizeof (double));
  for (gsize i = 0; i < self->length; i++)
    {
      double count = cells[i * stride];

      if (count * self->tails[1] > MAX_SINGLE_MOVERS)
        move_crowd (self, room, i, count, dice);
      else if (count > 0)
        move_few (self, room, i, count, dice);
    }

  for (gsize i = 0; i < self->length; i++)
    cells[i * stride] = room[i];
}

/* With the chance p at each of two borders in turn, the variance of the distance is 2p(1 + p). */
static void
trade (double *cells, const double *eases, gsize here, gsize there, HolDice *dice)
{
  double n_hops = eases[here] * eases[there];
  double chance;
  double net;

  if (n_hops == 0 || cells[here] + cells[there] == 0)
    return;

  chance = n_hops / (0.5 + sqrt (0.25 + n_hops));
  net = hol_dice_binomial (dice, cells[here], chance);
  net -= hol_dice_binomial (dice, cells[there], chance);
  cells[here] -= net;
  cells[there] += net;
}

void
hol_hops_exchange (double *cells,
                   const double *eases,
                   gsize length,
                   gsize stride,
                   gboolean is_torus,
                   HolDice *dice)
{
  gsize n_borders = is_torus && length > 1 ? length : length - 1;

  /* Always to start with the same borders would push individuals one way. */
  gsize first = hol_dice_bits (dice) & 1;

  for (gsize pass = 0; pass < 2; pass++)
    for (gsize i = first ^ pass; i < n_borders; i += 2)
      trade (cells, eases, i * stride, (i + 1 < length ? i + 1 : 0) * stride, dice);
}
