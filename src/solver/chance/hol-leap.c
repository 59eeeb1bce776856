/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The weak trapezoidal leap of Anderson and Koyama (2012, Multiscale Modeling and Simulation 10,
 * 1493-1524). Each half draws a Poisson number of every event, and the second makes up for what
 * the first missed, so that means and variances are right to the second order. */

#include "hol-reactor-private.h"

#include <math.h>

/* The shares of a state that a leap may add or take: net, and in all. */
#define MAX_CHANGE 0.03
#define MAX_TURNOVER 0.1

static double
limit_by_states (HolReactor *self, double length)
{
  for (guint i = 0; i <= self->n_states; i++)
    self->gains[i] = self->losses[i] = 0;

  for (guint i = 0; i < self->n_flows; i++)
    for (guint j = 0; j < self->reactions[i].n_moves; j++)
      {
        HolMove move = self->reactions[i].moves[j];
        double rate = move.amount * self->propensities[i];

        (rate > 0 ? self->gains : self->losses)[move.state] += fabs (rate);
      }

  for (guint i = 0; i < self->n_states; i++)
    {
      double pace = MAX (fabs (self->gains[i] - self->losses[i]) / MAX_CHANGE,
                         (self->gains[i] + self->losses[i]) / MAX_TURNOVER);

      if (pace * length > self->counts[i])
        length = self->counts[i] / pace;
    }
  return length;
}

static gboolean
is_steady_over (HolReactor *self, double length)
{
  if (!isfinite (hol_reactor_bound (self, length)))
    return FALSE;

  for (guint i = 0; i < self->n_flows; i++)
    {
      double width = self->bounds[i].high - self->bounds[i].low;

      if (width > MAX_CHANGE * fabs (self->propensities[i]) && width * length > MAX_CHANGE)
        return FALSE;
    }
  return TRUE;
}

static void
fire_many (HolReactor *self, const HolReaction *reaction, double mean, HolDice *dice)
{
  double direction = copysign (1, mean);
  double n_events = hol_dice_poisson (dice, fabs (mean));

  for (const HolMove *move = reaction->moves; move < reaction->moves + reaction->n_moves; move++)
    if (self->counts[move->state] + direction * move->amount * n_events < 0)
      n_events = floor (self->counts[move->state] / fabs (move->amount));
  for (const HolMove *move = reaction->moves; move < reaction->moves + reaction->n_moves; move++)
    self->counts[move->state] += direction * move->amount * n_events;
}

gboolean
hol_reactor_try_leap (HolReactor *self, double total, HolDice *dice)
{
  double left = self->span - self->elapsed;
  double least = HOL_EVENTS_WORTH_A_LEAP * self->n_flows / total;
  double length = left > least && isfinite (total) ? limit_by_states (self, left) : 0;

  while (self->flows->vary_with_time && length > least && !is_steady_over (self, length))
    length /= 2;
  if (!(length > least))
    return FALSE;

  for (guint i = 0; i < self->n_flows; i++)
    {
      self->earlier[i] = self->propensities[i];
      fire_many (self, &self->reactions[i], self->earlier[i] * length / 2, dice);
    }

  /* What is undefined here is reported when it is next weighed. */
  if (!isfinite (hol_reactor_weigh (self, self->elapsed + length / 2)))
    {
      self->elapsed += length / 2;
      return TRUE;
    }

  for (guint i = 0; i < self->n_flows; i++)
    {
      double later = 2 * self->propensities[i] - self->earlier[i];

      if (later * self->propensities[i] > 0)
        fire_many (self, &self->reactions[i], later * length / 2, dice);
    }
  self->elapsed = length < left ? self->elapsed + length : self->span;
  return TRUE;
}
