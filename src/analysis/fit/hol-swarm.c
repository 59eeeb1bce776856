/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Particles follow the model by Strang's splitting, as a run with noise does. */

#include "hol-swarm.h"

#include <analysis/hol-scramble.h>
#include <gsl/gsl_randist.h>

#define TOLERANCE 1e-6
#define MAX_STEPS 10000

/* A turn times the fastest rate, and the variance that it may add to a logarithm. */
#define MAX_RELAXATION 0.1
#define MAX_VARIANCE 0.02
#define MAX_TURNS 256

HolSwarm *
hol_swarm_new (const HolFitter *fitter, gsize n_particles, guint64 seed)
{
  HolSwarm *self = g_new (HolSwarm, 1);

  *self = (HolSwarm){
    .fitter = fitter,
    .n_particles = n_particles,
    .n_states = fitter->n_states,
    .random = gsl_rng_alloc (gsl_rng_mt19937),
    .ensemble = hol_ensemble_new (fitter, 1, HOL_SWARM_BATCH, TOLERANCE, fitter->cancellable),
    .states = g_new0 (double, (n_particles * fitter->n_states)),
    .owed = g_new0 (double, n_particles),
  };
  gsl_rng_set (self->random, hol_scramble (seed) >> 32);
  hol_ensemble_set_effort (self->ensemble, TOLERANCE, MAX_STEPS);
  return self;
}

void
hol_swarm_free (HolSwarm *self)
{
  g_free (self->owed);
  g_free (self->states);
  hol_ensemble_free (self->ensemble);
  gsl_rng_free (self->random);
  g_free (self);
}

static double
get_diffusion (const HolSwarm *self, guint state)
{
  return self->point[hol_fitter_get_sigma_slot (self->fitter, state)];
}

double
hol_swarm_get_debt (const HolSwarm *self, gsize particle, guint state)
{
  return get_diffusion (self, state) * self->owed[particle];
}

void
hol_swarm_move (const HolSwarm *self, guint state, double *value, double shift)
{
  if (!self->fitter->is_signed[state])
    *value *= exp (shift);
  else if (!self->ensemble->group->is_absent[state])
    *value += shift;
}

double
hol_swarm_draw (const HolSwarm *self, double variance)
{
  return variance > 0 ? gsl_ran_gaussian_ziggurat (self->random, sqrt (variance)) : 0;
}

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

void
hol_swarm_scatter (HolSwarm *self, HolKalman *kalman, guint group, const double *point)
{
  gsize n = self->n_states;
  g_autofree double *factor = hol_factorize_covariance (hol_kalman_get_covariance (kalman, 0), n);

  self->point = point;
  hol_ensemble_start (self->ensemble, group, point);
  for (gsize particle = 0; particle < self->n_particles; particle++)
    {
      double *state = &self->states[particle * n];

      memcpy (state, hol_ensemble_gather (hol_kalman_get_ensemble (kalman), 0, 0),
              n * sizeof *state);
      for (guint j = 0; j < n; j++)
        {
          double shock = hol_swarm_draw (self, 1);

          for (guint i = j; i < n; i++)
            hol_swarm_move (self, i, &state[i], factor[i * n + j] * shock);
        }
    }
}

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

static void
shake_batch (HolSwarm *self, double duration)
{
  for (guint i = 0; i < self->n_states; i++)
    for (guint copy = 0; copy < HOL_SWARM_BATCH && get_diffusion (self, i) * duration > 0; copy++)
      hol_swarm_move (self, i, hol_ensemble_get_state (self->ensemble, 0, copy, i),
                      hol_swarm_draw (self, get_diffusion (self, i) * duration));
}

/* The noise of a whole step all comes after it. */
static gboolean
advance_batch (HolSwarm *self, gsize first, double from, double to, GError **error)
{
  HolEnsemble *ensemble = self->ensemble;
  double share = hol_ensemble_get_whole_step (ensemble) > 0 ? 0 : 0.5;
  gsize n_copies = MIN (HOL_SWARM_BATCH, self->n_particles - first);
  double owed = 0;

  hol_ensemble_jump (ensemble, from);
  for (guint copy = 0; copy < HOL_SWARM_BATCH; copy++)
    for (guint i = 0; i < self->n_states; i++)
      *hol_ensemble_get_state (ensemble, 0, copy, i) =
          self->states[(first + copy % n_copies) * self->n_states + i];

  while (ensemble->time < to)
    {
      double rest = to - ensemble->time;
      double n_turns = ceil (rest / choose_turn (self, to - from) - 1e-6);
      double length = rest / MAX (n_turns, 1);

      shake_batch (self, owed + share * length);
      if (!hol_ensemble_advance (ensemble, n_turns > 1 ? ensemble->time + length : to, error))
        return FALSE;
      owed = (1 - share) * length;
    }

  for (guint copy = 0; copy < n_copies; copy++)
    {
      self->owed[first + copy] = owed;
      for (guint i = 0; i < self->n_states; i++)
        self->states[(first + copy) * self->n_states + i] =
            *hol_ensemble_get_state (ensemble, 0, copy, i);
    }
  return TRUE;
}

gboolean
hol_swarm_advance (HolSwarm *self, double from, double to, GError **error)
{
  for (gsize particle = 0; particle < self->n_particles; particle += HOL_SWARM_BATCH)
    if (!advance_batch (self, particle, from, to, error))
      return FALSE;
  return TRUE;
}

double
hol_swarm_measure (HolSwarm *self, gsize particle, guint quantity)
{
  memcpy (hol_ensemble_gather (self->ensemble, 0, 0), &self->states[particle * self->n_states],
          self->n_states * sizeof (double));
  return hol_ensemble_derive (self->ensemble, 0, quantity);
}
