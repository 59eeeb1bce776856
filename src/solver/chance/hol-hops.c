/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A line between walls is half of a ring twice as long, so both are walks on a ring. */

#include "hol-hops.h"

#include <math.h>

/* A distance is left out if fewer than this share would go so far. */
#define NEGLIGIBLE 1e-20

/* Those who end at one distance are drawn together if they are more than this. */
#define MAX_SINGLE_MOVERS 40

/* While fewer than this share leave, and few from a cell, those who stay are skipped. */
#define MAX_SKIPPED_SHARE 0.25
#define MAX_SKIPS 16
#define MORE_THAN_A_LINE 0x1p62

/* A short line has a short guide, which is quicker to make. */
#define MAX_GUIDES 256
#define GUIDES_FOR_CELL 4

struct _HolHops
{
  gsize length;
  gsize period;

  /* The chance of going as far as each distance or further. */
  double *tails;
  gsize max_distance;
  double mean_skip; /* 1 over -ln of the chance of staying */

  /* The least distance for a mark in each of so many equal parts of 1. */
  double n_guides;
  guint guide[MAX_GUIDES];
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

  self->mean_skip = 1 / (self->tails[1] > 1e-8 ? -hol_log (1 - self->tails[1]) : self->tails[1]);

  self->n_guides = MIN (1U << g_bit_storage (GUIDES_FOR_CELL * length), MAX_GUIDES);
  for (guint i = (guint) self->n_guides, d = 0; i > 0; i--)
    {
      while (i <= self->tails[d + 1] * self->n_guides)
        d++;
      self->guide[i - 1] = d;
    }
  return self;
}

void
hol_hops_free (HolHops *self)
{
  g_free (self->tails);
  g_free (self);
}

/* In these, @here is a cell's place in a line of arrivals that goes on past both ends. */

/* Moves individuals who are known to go at least @least cells. */
static inline void
move_singly (const HolHops *self, gint64 *here, gint64 count, gsize least, HolDice *dice)
{
  double scale = 0x1p-53 * self->tails[least];

  for (gint64 i = 0; i < count; i++)
    {
      guint64 bits = hol_dice_bits (dice);
      double mark = (double) (gint64) (bits >> 11) * scale;
      gssize distance = self->guide[(gint64) (mark * self->n_guides)];
      gssize flip = -(gssize) (bits & 1);

      distance = MAX (distance, (gssize) least);
      while (G_UNLIKELY (mark < self->tails[distance + 1]))
        distance++;
      here[(distance ^ flip) - flip]++;
    }
}

/* Moves those of a crowd who go least far. Returns how far the @count that is left go, at least. */
static gsize
thin_crowd (const HolHops *self, gint64 *here, double *count, HolDice *dice)
{
  gsize distance = 0;

  do
    {
      double further =
          hol_dice_binomial (dice, *count, self->tails[distance + 1] / self->tails[distance]);
      double forward = distance > 0 ? hol_dice_binomial (dice, *count - further, 0.5) : 0;

      here[distance] += (gint64) forward;
      *(here - distance) += (gint64) (*count - further - forward);
      *count = further;
      distance++;
    }
  while (*count > 0
         && *count * (self->tails[distance] - self->tails[distance + 1])
                > MAX_SINGLE_MOVERS * self->tails[distance]);
  return distance;
}

/* How many stay before the next one leaves, counted on from cell to cell. The one after is drawn
 * ahead, so that a cell's end is known early. */
typedef struct
{
  gint64 next;
  gint64 later;
} Skips;

static inline gint64
draw_skip (const HolHops *self, HolDice *dice)
{
  double skip = hol_dice_exponential (dice) * self->mean_skip;

  return (gint64) MIN (skip, MORE_THAN_A_LINE);
}

static inline void
move_few (const HolHops *self, gint64 *here, gint64 count, Skips *skips, HolDice *dice)
{
  gint64 n_left = count;

  while (skips->next < n_left)
    {
      n_left -= skips->next + 1;
      count--;
      move_singly (self, here, 1, 1, dice);
      *skips = (Skips){ skips->later, draw_skip (self, dice) };
    }
  skips->next -= n_left;
  *here += count;
}

static gsize
fold (const HolHops *self, gssize place)
{
  gsize on_ring = (gsize) (place + (gssize) self->period) % self->period;

  return on_ring < self->length ? on_ring : self->period - 1 - on_ring;
}

void
hol_hops_apply (const HolHops *self, double *cells, gint64 *room, HolDice *shared_dice)
{
  gint64 *arrivals = room + self->max_distance;
  double leaving = self->tails[1];
  HolDice dice = *shared_dice;
  Skips skips;

  if (self->max_distance == 0)
    return;

  skips.next = draw_skip (self, &dice);
  skips.later = draw_skip (self, &dice);
  memset (room, 0, (self->length + 2 * self->max_distance) * sizeof *room);
  for (gsize i = 0; i < self->length; i++)
    {
      double count = cells[i];
      gsize least = 0;

      if (leaving < MAX_SKIPPED_SHARE && count * leaving < MAX_SKIPS)
        {
          move_few (self, arrivals + i, (gint64) count, &skips, &dice);
          continue;
        }

      /* A copy that no call can see stays in the processor's registers. */
      if (count * (1 - leaving) > MAX_SINGLE_MOVERS)
        {
          *shared_dice = dice;
          least = thin_crowd (self, arrivals + i, &count, shared_dice);
          dice = *shared_dice;
        }
      move_singly (self, arrivals + i, (gint64) count, least, &dice);
    }
  *shared_dice = dice;

  for (gssize d = 1; d <= (gssize) self->max_distance; d++)
    {
      arrivals[fold (self, -d)] += arrivals[-d];
      arrivals[fold (self, (gssize) self->length - 1 + d)] += arrivals[self->length - 1 + d];
    }
  for (gsize i = 0; i < self->length; i++)
    cells[i] = (double) arrivals[i];
}

/* Of those in one cell. */
typedef struct
{
  double back;
  double forward;
} Sides;

static Sides
draw_leavers (double count, Sides chances, HolDice *dice)
{
  double either = chances.back + chances.forward;
  gint64 n_leavers = 0;
  gint64 n_back = 0;

  if (count > MAX_SINGLE_MOVERS / 2.0)
    {
      n_leavers = (gint64) hol_dice_binomial (dice, count, either);
      if (n_leavers > 0)
        n_back = (gint64) hol_dice_binomial (dice, (double) n_leavers, chances.back / either);
    }
  else
    for (guint i = 0; i < (guint) count; i++)
      {
        double mark = hol_dice_uniform (dice);

        n_leavers += mark < either;
        n_back += mark < chances.back;
      }
  return (Sides){ (double) n_back, (double) (n_leavers - n_back) };
}

void
hol_hops_exchange (
    double *cells, const double *eases, gsize length, gboolean is_torus, HolDice *dice)
{
  double seam = is_torus ? eases[0] * eases[length - 1] : 0;
  Sides chances = { .forward = seam };
  double from_behind = 0;
  double over_seam = 0;

  for (gsize i = 0; i < length; i++)
    {
      Sides leavers;

      chances = (Sides){ chances.forward, i + 1 < length ? eases[i] * eases[i + 1] : seam };
      leavers = draw_leavers (cells[i], chances, dice);
      cells[i] += from_behind - leavers.back - leavers.forward;
      *(i > 0 ? &cells[i - 1] : &over_seam) += leavers.back;
      from_behind = leavers.forward;
    }

  cells[0] += from_behind;
  cells[length - 1] += over_seam;
}
