/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-pacer.h"

#include <math.h>

#define SAFETY 0.8
#define LEAST_FACTOR 0.1
#define MOST_FACTOR 10
#define MANY_STEPS 1000

/* In implicit steps' worth of explicit ones. A trial that fails doubles the wait for the next. */
#define LEAST_PATIENCE 3
#define MOST_PATIENCE 64

/* An explicit step that goes this wrong is a sign of stiffness, and brings the trial nearer. */
#define WILD_ERROR 1e6

/* A step whose factors are at hand is taken again until it is this much too long or too short. */
#define MOST_STRETCH 1.15
#define LEAST_GAIN 1.9

/* Only the explicit method can tell that stiffness has passed. */
#define STEPS_BETWEEN_DOUBTS 300

void
hol_pacer_init (HolPacer *self, double cost_ratio, guint max_steps)
{
  *self = (HolPacer){ INFINITY, .cost_ratio = cost_ratio };
  self->most_patience = MIN (MOST_PATIENCE * cost_ratio, max_steps / 4.0);
  self->patience = MIN (LEAST_PATIENCE * cost_ratio, self->most_patience);
}

void
hol_pacer_reprice (HolPacer *self, double cost_ratio, guint max_steps)
{
  HolPacer before = *self;

  hol_pacer_init (self, cost_ratio, max_steps);
  self->is_priced = TRUE;
  self->length = before.explicit_length;
  self->n_waited = before.n_waited;
}

void
hol_pacer_save (const HolPacer *self, GArray *memory)
{
  double items[HOL_PACER_LENGTH] = {
    self->length,        self->is_stiff,      self->is_priced, self->cost_ratio,
    self->most_patience, self->patience,      self->n_waited,  self->explicit_length,
    self->last_length,   self->n_stiff_steps, self->is_trial,  self->has_failed,
  };

  g_array_append_vals (memory, items, HOL_PACER_LENGTH);
}

gboolean
hol_pacer_restore (HolPacer *self, const double *memory)
{
  HolPacer saved = {
    memory[0], memory[1] != 0, memory[2] != 0, memory[3], memory[4],       memory[5],
    memory[6], memory[7],      memory[8],      memory[9], memory[10] != 0, memory[11] != 0,
  };

  if (!(saved.length > 0 && saved.n_stiff_steps < STEPS_BETWEEN_DOUBTS))
    return FALSE;
  *self = saved;
  return TRUE;
}

void
hol_pacer_favour (HolPacer *self, double length)
{
  self->last_length = length;
}

/* Equal steps to the end are no more than full ones and a scrap, and fail less often. */
static double
divide (double rest, double length)
{
  double n_steps = ceil (rest / length);

  return n_steps <= 1 ? rest : n_steps < MANY_STEPS ? rest / n_steps : length;
}

double
hol_pacer_plan (const HolPacer *self, double rest)
{
  double length = divide (rest, self->length);

  if (self->is_stiff && length < LEAST_GAIN * self->last_length
      && self->last_length < MOST_STRETCH * self->length && !self->has_failed)
    return divide (rest,
                   self->last_length * (rest < MANY_STEPS * self->last_length ? 1 + 1e-9 : 1));
  return length;
}

static void
resize (HolPacer *self, double length, double error)
{
  /* The eighth root, by an operation that gives the same bits everywhere. */
  double factor = SAFETY / sqrt (sqrt (sqrt (error)));
  gboolean was_cut_short = length < self->length / 2 && isfinite (self->length);

  factor = CLAMP (factor, LEAST_FACTOR, self->has_failed ? 1 : MOST_FACTOR);
  self->has_failed = error > 1;

  /* A step that was cut short says little about the next. */
  self->length =
      was_cut_short && !self->has_failed ? MAX (factor * length, self->length) : factor * length;
}

void
hol_pacer_update (HolPacer *self, double length, double error, double rest)
{
  resize (self, length, error);
  self->n_stiff_steps = self->is_stiff ? self->n_stiff_steps + 1 : 0;

  if (!self->is_stiff)
    {
      self->n_waited += error > WILD_ERROR ? self->cost_ratio : 1;
      if (self->n_waited < self->patience || self->has_failed
          || rest < 2 * self->cost_ratio * self->length)
        return;

      self->is_stiff = self->is_trial = TRUE;
      self->explicit_length = self->length;
      self->length *= 2 * self->cost_ratio;
    }
  else if (self->length < self->cost_ratio * self->explicit_length)
    {
      self->is_stiff = FALSE;
      self->length = MIN (self->length, self->explicit_length);
      self->n_waited = 0;
      self->patience = MIN (2 * self->patience, self->most_patience);
    }
  else if (self->is_trial && !self->has_failed)
    {
      /* It is quicker to come down to the right length than to climb to it. */
      self->is_trial = FALSE;
      self->length = MAX (self->length, error < 1e-4 ? rest : 0);
    }
}
