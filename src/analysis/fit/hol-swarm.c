/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Particles follow the model by Strang's splitting, as a run with noise does. */

#include "hol-swarm.h"

#include <analysis/hol-scramble.h>
#include <equation/hol-op-arrays.h>
#include <equation/hol-system-lanes.h>
#include <gsl/gsl_randist.h>

#define TOLERANCE 1e-6
#define MAX_STEPS 10000

/* A turn times the fastest rate, and the variance that it may add to a logarithm. */
#define MAX_RELAXATION 0.1
#define MAX_VARIANCE 0.02
#define MAX_TURNS 256

/* Of a whole step. */
#define ROUNDING 1e-6

HolSwarm *
hol_swarm_new (const HolFitter *fitter, gsize n_particles, guint64 seed)
{
  HolSwarm *self = g_new (HolSwarm, 1);
  gsize n_batches = (n_particles + HOL_SWARM_BATCH - 1) / HOL_SWARM_BATCH;

  *self = (HolSwarm){
    .fitter = fitter,
    .n_particles = n_particles,
    .n_batches = n_batches,
    .n_states = fitter->n_states,
    .random = gsl_rng_alloc (gsl_rng_mt19937),
    .states = g_new0 (HolSwarmRow, (n_batches * fitter->n_states)),
    .owed = g_new0 (double, n_batches),
    .ensemble = hol_ensemble_new (fitter, 1, HOL_SWARM_BATCH, TOLERANCE, fitter->cancellable),
    .formulas = hol_system_new_rates_lanes (fitter->problem->system, HOL_SWARM_BATCH),
    .outputs = hol_system_new_outputs_lanes (fitter->problem->system, HOL_SWARM_BATCH),
    .values = g_new0 (double, fitter->n_params + 1),
    .results = g_new0 (HolSwarmRow, fitter->samples->n_quantities),
  };
  gsl_rng_set (self->random, hol_scramble (seed) >> 32);
  hol_ensemble_set_effort (self->ensemble, TOLERANCE, MAX_STEPS);
  return self;
}

void
hol_swarm_free (HolSwarm *self)
{
  g_free (self->results);
  g_free (self->values);
  hol_tape_free (self->outputs);
  hol_tape_free (self->formulas);
  hol_ensemble_free (self->ensemble);
  g_free (self->owed);
  g_free (self->states);
  gsl_rng_free (self->random);
  g_free (self);
}

static HolSwarmRow *
get_batch (const HolSwarm *self, gsize batch)
{
  return &self->states[batch * self->n_states];
}

static void
publish_values (HolSwarm *self)
{
  memcpy (self->values, hol_ensemble_get_values (self->ensemble, 0),
          self->fitter->n_params * sizeof (double));
  for (guint lane = 0; lane < HOL_SWARM_BATCH; lane++)
    {
      hol_tape_set_values (self->outputs, lane, self->values, NULL);
      if (self->steps_together)
        hol_tape_set_values (self->formulas, lane, self->values, NULL);
    }
}

/* Brings the covariates up to @time. */
static void
jump (HolSwarm *self, double time)
{
  hol_ensemble_jump (self->ensemble, time);
  if (memcmp (self->values, hol_ensemble_get_values (self->ensemble, 0),
              self->fitter->n_params * sizeof (double))
      != 0)
    publish_values (self);
}

/* Noise */

static double
get_diffusion (const HolSwarm *self, guint state)
{
  return self->point[hol_fitter_get_sigma_slot (self->fitter, state)];
}

double
hol_swarm_get_debt (const HolSwarm *self, gsize batch, guint state)
{
  return get_diffusion (self, state) * self->owed[batch];
}

static void
move (const HolSwarm *self, guint state, double *restrict values, double *restrict shifts)
{
  if (!self->fitter->is_signed[state])
    {
      hol_op_apply_to_arrays (HOL_OP_EXP, shifts, shifts, NULL, HOL_SWARM_BATCH);
      for (guint lane = 0; lane < HOL_SWARM_BATCH; lane++)
        values[lane] *= shifts[lane];
    }
  else if (!self->ensemble->group->is_absent[state])
    for (guint lane = 0; lane < HOL_SWARM_BATCH; lane++)
      values[lane] += shifts[lane];
}

void
hol_swarm_move (HolSwarm *self, gsize batch, guint state, HolSwarmRow shifts)
{
  move (self, state, get_batch (self, batch)[state], shifts);
}

static void
shake (const HolSwarm *self, guint state, double *values, double variance)
{
  double deviation = sqrt (variance);
  HolSwarmRow shifts;

  if (!(variance > 0))
    return;

  for (guint lane = 0; lane < HOL_SWARM_BATCH; lane++)
    shifts[lane] = gsl_ran_gaussian_ziggurat (self->random, deviation);
  move (self, state, values, shifts);
}

void
hol_swarm_shake (HolSwarm *self, gsize batch, guint state, double variance)
{
  shake (self, state, get_batch (self, batch)[state], variance);
}

static void
shake_all (const HolSwarm *self, HolSwarmRow *states, double duration)
{
  for (guint i = 0; i < self->n_states; i++)
    shake (self, i, states[i], get_diffusion (self, i) * duration);
}

double
hol_swarm_draw (const HolSwarm *self, double variance)
{
  return variance > 0 ? gsl_ran_gaussian_ziggurat (self->random, sqrt (variance)) : 0;
}

/* The start */

double *
hol_factorize_covariance (const double *covariance, gsize n)
{
  double *factor = g_new0 (double, (n * n));

  for (gsize j = 0; j < n; j++)
    for (gsize i = j; i < n; i++)
      {
        double rest = covariance[i * n + j];

        for (gsize k = 0; k < j; k++)
          rest -= factor[i * n + k] * factor[j * n + k];
        if (i == j)
          factor[i * n + j] = sqrt (MAX (rest, 0));
        else if (factor[j * n + j] > 0)
          factor[i * n + j] = rest / factor[j * n + j];
      }
  return factor;
}

static gboolean
is_whole (const HolSwarm *self, double duration)
{
  double n_steps = duration / hol_ensemble_get_whole_step (self->ensemble);

  return fabs (n_steps - round (n_steps)) < ROUNDING;
}

/* Whether the model takes whole steps that need nothing but its formulas. */
static gboolean
can_step_together (const HolSwarm *self)
{
  const HolFitGroup *group = self->ensemble->group;

  for (guint i = 0; i < group->changes->len; i++)
    {
      double time = g_array_index (group->changes, HolCovariateChange, i).time;

      if (time > group->origin && !is_whole (self, time - group->origin))
        return FALSE;
    }
  return hol_ensemble_get_whole_step (self->ensemble) > 0
         && hol_system_has (self->fitter->problem->system,
                            HOL_SYSTEM_DETERMINISTIC | HOL_SYSTEM_UNDELAYED | HOL_SYSTEM_EVENTLESS);
}

void
hol_swarm_scatter (HolSwarm *self, HolKalman *kalman, guint group, const double *point)
{
  gsize n = self->n_states;
  const double *mean = hol_ensemble_gather (hol_kalman_get_ensemble (kalman), 0, 0);
  g_autofree double *factor = hol_factorize_covariance (hol_kalman_get_covariance (kalman, 0), n);
  HolSwarmRow *shifts = self->results;

  self->point = point;
  hol_ensemble_start (self->ensemble, group, point);
  self->steps_together = can_step_together (self);
  publish_values (self);

  for (gsize batch = 0; batch < self->n_batches; batch++)
    {
      memset (shifts, 0, n * sizeof *shifts);
      for (guint lane = 0; lane < HOL_SWARM_BATCH; lane++)
        for (guint j = 0; j < n; j++)
          {
            double shock = hol_swarm_draw (self, 1);

            get_batch (self, batch)[j][lane] = mean[j];
            for (guint i = j; i < n; i++)
              shifts[i][lane] += factor[i * n + j] * shock;
          }

      for (guint i = 0; i < n; i++)
        hol_swarm_move (self, batch, i, shifts[i]);
    }
}

/* Advancing */

static double
choose_turn (HolSwarm *self, double gap)
{
  const HolFitter *fitter = self->fitter;
  HolEnsemble *ensemble = self->ensemble;
  double length = hol_ensemble_get_whole_step (ensemble);

  if (length > 0)
    return length;

  length = MAX_RELAXATION
           / hol_ode_get_pace (hol_ensemble_get_ode (ensemble, 0), ensemble->time,
                               hol_ensemble_gather (ensemble, 0, 0), fitter->is_signed);
  for (guint i = 0; i < self->n_states; i++)
    if (!fitter->is_signed[i])
      length = fmin (length, MAX_VARIANCE / get_diffusion (self, i));
  if (!hol_system_has (fitter->problem->system, HOL_SYSTEM_AUTONOMOUS))
    length = fmin (length, gap / 4);
  return CLAMP (length, gap / MAX_TURNS, gap);
}

/* The noise of a whole step all comes after it. */
static gboolean
solve_batch (HolSwarm *self, gsize batch, double from, double to, GError **error)
{
  HolEnsemble *ensemble = self->ensemble;
  HolSwarmRow *states = (HolSwarmRow *) ensemble->states;
  double share = hol_ensemble_get_whole_step (ensemble) > 0 ? 0 : 0.5;
  double owed = 0;

  hol_ensemble_jump (ensemble, from);
  memcpy (states, get_batch (self, batch), self->n_states * sizeof *states);
  while (ensemble->time < to)
    {
      double rest = to - ensemble->time;
      double n_turns = ceil (rest / choose_turn (self, to - from) - ROUNDING);
      double length = rest / MAX (n_turns, 1);

      shake_all (self, states, owed + share * length);
      if (!hol_ensemble_advance (ensemble, n_turns > 1 ? ensemble->time + length : to, error))
        return FALSE;
      owed = (1 - share) * length;
    }

  memcpy (get_batch (self, batch), states, self->n_states * sizeof *states);
  self->owed[batch] = owed;
  return TRUE;
}

/* Takes one whole step, as a HolIterator would for each particle. Returns FALSE, with nothing
 * changed, if some result is not finite. */
static gboolean
step_batch (HolSwarm *self, gsize batch, double time, double length)
{
  const HolSystem *system = self->fitter->problem->system;
  gboolean is_map = hol_system_get_method (system, self->values) == HOL_METHOD_MAP;
  HolSwarmRow *states = get_batch (self, batch);
  HolSwarmRow *results = self->results;
  gboolean is_finite = hol_tape_run_rates (self->formulas, time, states[0], results[0]);

  for (guint i = 0; i < self->n_states && !is_map; i++)
    for (guint lane = 0; lane < HOL_SWARM_BATCH; lane++)
      {
        results[i][lane] = states[i][lane] + length * results[i][lane];
        is_finite &= fabs (results[i][lane]) <= G_MAXDOUBLE;
      }

  for (guint i = 0; i < self->n_states && is_finite; i++)
    {
      double least = hol_system_is_non_negative (system, i) ? 0 : -INFINITY;

      for (guint lane = 0; lane < HOL_SWARM_BATCH; lane++)
        states[i][lane] = MAX (results[i][lane], least);
    }
  return is_finite;
}

/* All take each step before any takes the next, so a covariate changes once. */
static gboolean
step_together (HolSwarm *self, double from, double to, GError **error)
{
  double length = hol_ensemble_get_whole_step (self->ensemble);
  double n_steps = round ((to - from) / length);

  for (guint64 step = 0; (double) step < n_steps; step++)
    {
      double time = from + (double) step * length;

      if (g_cancellable_set_error_if_cancelled (self->fitter->cancellable, error))
        return FALSE;

      jump (self, time + ROUNDING * length);
      for (gsize batch = 0; batch < self->n_batches; batch++)
        {
          shake_all (self, get_batch (self, batch), step > 0 ? length : 0);

          /* The ensemble says what is wrong. */
          if (!step_batch (self, batch, time, length)
              && !solve_batch (self, batch, time, time + length, error))
            return FALSE;
        }
    }

  for (gsize batch = 0; batch < self->n_batches; batch++)
    self->owed[batch] = n_steps > 0 ? length : 0;
  return TRUE;
}

static gboolean
solve (HolSwarm *self, double from, double to, GError **error)
{
  for (gsize batch = 0; batch < self->n_batches; batch++)
    if (!solve_batch (self, batch, from, to, error))
      return FALSE;
  return TRUE;
}

gboolean
hol_swarm_advance (HolSwarm *self, double from, double to, GError **error)
{
  gboolean succeeded = self->steps_together && is_whole (self, to - from)
                           ? step_together (self, from, to, error)
                           : solve (self, from, to, error);

  jump (self, to);
  return succeeded;
}

HolSwarmRow *
hol_swarm_measure (HolSwarm *self, gsize batch)
{
  if (self->fitter->samples->n_quantities == self->n_states)
    return get_batch (self, batch);

  memcpy (self->results, get_batch (self, batch), self->n_states * sizeof (HolSwarmRow));
  hol_tape_run_rates (self->outputs, self->ensemble->time, self->results[0],
                      self->results[self->n_states]);
  return self->results;
}
