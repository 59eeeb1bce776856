/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Particles follow the model by Strang's splitting, as a run with noise does. The last of their
 * noise before each value is drawn in the light of that value. Without that, a small τ would leave
 * hardly any of them with a weight. */

#include "hol-particles.h"

#include "hol-kalman.h"
#include "hol-objective.h"
#include <analysis/hol-scramble.h>
#include <glib/gi18n-lib.h>
#include <gsl/gsl_randist.h>
#include <gsl/gsl_statistics_double.h>

#define N_FILTERS 8
#define BATCH 32
#define TOLERANCE 1e-6

/* A turn times the fastest rate, and the variance that it may add to a logarithm. */
#define MAX_RELAXATION 0.1
#define MAX_VARIANCE 0.02
#define MAX_TURNS 256

/* A smaller count says too little to steer by. */
#define LEAST_GUIDING_COUNT 10

typedef struct
{
  const HolFit *fit;
  guint index;
  double log_likelihood;
  GError *error;

  gsize n_particles;
  gsize n_states;
  gsl_rng *random;
  HolEnsemble *ensemble;
  double *states; /* [particle * n_states + state], as is the next */
  double *spare;
  double *owed;    /* for each particle, the time whose noise it has not had yet */
  double *weights; /* as logarithms */
} Swarm;

gboolean
hol_fitter_check_particles (const HolFitter *self, GError **error)
{
  if (self->problem->n_particles == 0)
    return TRUE;

  if (self->problem->noise == HOL_NOISE_OBSERVATION)
    g_set_error_literal (
        error, HOL_ERROR, HOL_ERROR_INVALID,
        _ ("with no process noise the log-likelihood is exact already, and needs no particles"));
  else if (!hol_system_has (self->problem->system, HOL_SYSTEM_EVENTLESS))
    g_set_error_literal (error, HOL_ERROR, HOL_ERROR_INVALID,
                         _ ("particles cannot follow a model with events"));
  else
    return TRUE;
  return FALSE;
}

static double
get_diffusion (const Swarm *self, guint state)
{
  return self->fit->point[hol_fitter_get_sigma_slot (self->fit->fitter, state)];
}

static double
get_noise (const Swarm *self, guint quantity)
{
  return self->fit->point[hol_fitter_get_tau_slot (self->fit->fitter, quantity)];
}

static void
move (const Swarm *self, guint state, double *value, double shift)
{
  if (!self->fit->fitter->is_signed[state])
    *value *= exp (shift);
  else if (!self->ensemble->group->is_absent[state])
    *value += shift;
}

static double
draw (const Swarm *self, double variance)
{
  return variance > 0 ? gsl_ran_gaussian_ziggurat (self->random, sqrt (variance)) : 0;
}

/* Cholesky's factor, of a matrix that may be singular. */
static double *
factorize (const double *covariance, gsize n)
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

/* The values at the origin need no solving, so the Kalman filter takes them. */
static void
start (Swarm *self, guint group)
{
  const HolFitter *fitter = self->fit->fitter;
  gsize n = self->n_states;
  g_autoptr (HolKalman) kalman = hol_kalman_new (fitter, 1, TOLERANCE, NULL);
  g_autofree HolInnovation *innovations = g_new0 (HolInnovation, fitter->samples->n_values);
  HolInnovation *end = innovations;
  g_autofree double *factor = NULL;

  hol_kalman_follow (kalman, fitter->samples, group, self->fit->point, fitter->groups[group].origin,
                     &end);
  while (end > innovations)
    self->log_likelihood -= (--end)->deviance / 2;

  factor = factorize (hol_kalman_get_covariance (kalman, 0), n);
  hol_ensemble_start (self->ensemble, group, self->fit->point);
  for (gsize particle = 0; particle < self->n_particles; particle++)
    {
      double *state = &self->states[particle * n];

      memcpy (state, hol_ensemble_gather (hol_kalman_get_ensemble (kalman), 0, 0),
              n * sizeof *state);
      for (guint j = 0; j < n; j++)
        {
          double shock = draw (self, 1);

          for (guint i = j; i < n; i++)
            move (self, i, &state[i], factor[i * n + j] * shock);
        }
    }
}

static double
choose_turn (Swarm *self, double gap)
{
  const HolFitter *fitter = self->fit->fitter;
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
shake_batch (Swarm *self, double duration)
{
  for (guint i = 0; i < self->n_states; i++)
    for (guint copy = 0; copy < BATCH && get_diffusion (self, i) * duration > 0; copy++)
      move (self, i, hol_ensemble_get_state (self->ensemble, 0, copy, i),
            draw (self, get_diffusion (self, i) * duration));
}

/* The noise of a whole step all comes after it. */
static gboolean
advance_batch (Swarm *self, gsize first, double from, double to)
{
  HolEnsemble *ensemble = self->ensemble;
  double share = hol_ensemble_get_whole_step (ensemble) > 0 ? 0 : 0.5;
  gsize n_copies = MIN (BATCH, self->n_particles - first);
  double owed = 0;

  hol_ensemble_jump (ensemble, from);
  for (guint copy = 0; copy < BATCH; copy++)
    for (guint i = 0; i < self->n_states; i++)
      *hol_ensemble_get_state (ensemble, 0, copy, i) =
          self->states[(first + copy % n_copies) * self->n_states + i];

  while (ensemble->time < to)
    {
      double rest = to - ensemble->time;
      double n_turns = ceil (rest / choose_turn (self, to - from) - 1e-6);
      double length = rest / MAX (n_turns, 1);

      shake_batch (self, owed + share * length);
      if (!hol_ensemble_advance (ensemble, n_turns > 1 ? ensemble->time + length : to,
                                 &self->error))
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

/* What the values of a state in some rows say of its coordinate, as one normal law. Its variance is
 * infinite if they say nothing so simple. */
static HolBelief
find_guide (const Swarm *self, guint state, guint first, guint end)
{
  const HolFitSamples *samples = self->fit->fitter->samples;
  const HolLaw *law = &samples->spreads[state].law;
  gboolean is_plain =
      law->kind == (self->fit->fitter->is_signed[state] ? HOL_LAW_RAW : HOL_LAW_LOG);
  double sum = 0, precision = 0;

  for (guint row = first; row < end; row++)
    {
      double value = hol_fit_samples_get (samples, row, state);

      if (law->kind == HOL_LAW_COUNT
              ? value >= LEAST_GUIDING_COUNT
              : is_plain && !isnan (value) && (value != 0 || law->limit == 0))
        {
          HolBelief belief =
              hol_law_believe (law, value, get_noise (self, state) + law->resolution);

          sum += belief.mean / belief.variance;
          precision += 1 / belief.variance;
        }
    }
  return (HolBelief){ precision > 0 ? sum / precision : 0, 1 / precision };
}

/* Gives a particle the noise that it is owed. Returns the logarithm of how much likelier that shock
 * is under the model than as it was drawn. */
static double
steer (Swarm *self, gsize particle, guint state, HolBelief guide)
{
  const HolLaw *law = &self->fit->fitter->samples->spreads[state].law;
  double *value = &self->states[particle * self->n_states + state];
  double variance = get_diffusion (self, state) * self->owed[particle];
  double gain = variance / (variance + guide.variance);
  double kept, unit, shift;

  if (!(gain > 0))
    {
      move (self, state, value, draw (self, variance));
      return 0;
    }

  kept = guide.variance / (variance + guide.variance);
  unit = draw (self, 1);
  shift = gain * (guide.mean - hol_law_scale (law, *value)) + unit * sqrt (kept * variance);
  move (self, state, value, shift);
  return (log (kept) + unit * unit - shift * shift / variance) / 2;
}

static void
weigh (Swarm *self, guint first, guint end)
{
  const HolFitSamples *samples = self->fit->fitter->samples;
  g_autofree HolBelief *guides = g_new0 (HolBelief, self->n_states);

  for (guint i = 0; i < self->n_states; i++)
    guides[i] = find_guide (self, i, first, end);

  for (gsize particle = 0; particle < self->n_particles; particle++)
    {
      double weight = 0;

      for (guint i = 0; i < self->n_states; i++)
        weight += steer (self, particle, i, guides[i]);
      memcpy (hol_ensemble_gather (self->ensemble, 0, 0), &self->states[particle * self->n_states],
              self->n_states * sizeof (double));

      for (guint row = first; row < end; row++)
        for (guint i = 0; i < samples->n_quantities; i++)
          if (!isnan (hol_fit_samples_get (samples, row, i)))
            {
              const HolLaw *law = &samples->spreads[i].law;
              HolBelief known = { hol_law_scale (law, hol_ensemble_derive (self->ensemble, 0, i)) };

              weight -= hol_law_observe (law, hol_fit_samples_get (samples, row, i), known,
                                         get_noise (self, i))
                            .deviance
                        / 2;
            }
      self->weights[particle] = fmax (weight, -G_MAXDOUBLE);
    }
}

/* Systematically: one draw sets them all. */
static void
resample (Swarm *self)
{
  gsize n = self->n_particles;
  double top = gsl_stats_max (self->weights, 1, n);
  double total = 0, offset = gsl_rng_uniform (self->random);
  double *chosen = self->spare;

  for (gsize i = 0; i < n; i++)
    self->weights[i] = total += exp (self->weights[i] - top);
  self->log_likelihood += top + log (total / (double) n);

  for (gsize i = 0, parent = 0; i < n; i++)
    {
      while (parent + 1 < n && self->weights[parent] < ((double) i + offset) / (double) n * total)
        parent++;
      memcpy (&chosen[i * self->n_states], &self->states[parent * self->n_states],
              self->n_states * sizeof (double));
    }
  self->spare = self->states;
  self->states = chosen;
}

static gboolean
follow_group (Swarm *self, guint group)
{
  const HolFitSamples *samples = self->fit->fitter->samples;
  double time = self->fit->fitter->groups[group].origin;

  start (self, group);
  for (guint first = samples->starts[group], end = first; first < samples->starts[group + 1];
       first = end)
    {
      while (end < samples->starts[group + 1] && samples->times[end] == samples->times[first])
        end++;
      if (samples->times[first] == time)
        continue;

      for (gsize particle = 0; particle < self->n_particles; particle += BATCH)
        if (!advance_batch (self, particle, time, samples->times[first]))
          return FALSE;
      time = samples->times[first];
      weigh (self, first, end);
      resample (self);
    }
  return TRUE;
}

static void
run_filter (gpointer task, gpointer user_data)
{
  const HolFitter *fitter = user_data;
  Swarm *self = task;
  gsize n = fitter->problem->n_particles;
  g_autoptr (HolEnsemble) ensemble =
      hol_ensemble_new (fitter, 1, BATCH, TOLERANCE, fitter->cancellable);
  g_autofree double *room = g_new0 (double, (2 * n * (fitter->n_states + 1)));

  self->n_particles = n;
  self->n_states = fitter->n_states;
  self->ensemble = ensemble;
  self->owed = room;
  self->weights = room + n;
  self->states = room + 2 * n;
  self->spare = self->states + n * self->n_states;
  self->random = gsl_rng_alloc (gsl_rng_mt19937);
  gsl_rng_set (self->random, hol_scramble (fitter->problem->seed * N_FILTERS + self->index) >> 32);

  hol_ensemble_set_effort (ensemble, TOLERANCE, 10000);
  for (guint group = 0; group < fitter->samples->n_groups && follow_group (self, group); group++)
    ;
  gsl_rng_free (self->random);
}

/* Each filter's likelihood is unbiased, as its logarithm is not, so those are what is averaged. The
 * error is by the jackknife. */
static double
average (const double *logarithms, guint left_out)
{
  double top = -INFINITY, sum = 0;

  for (guint i = 0; i < N_FILTERS; i++)
    top = i != left_out ? MAX (top, logarithms[i]) : top;
  for (guint i = 0; i < N_FILTERS; i++)
    sum += i != left_out ? exp (logarithms[i] - top) : 0;
  return top + log (sum / (N_FILTERS - (left_out < N_FILTERS)));
}

gboolean
hol_fit_run_particles (HolFit *self, GError **error)
{
  Swarm swarms[N_FILTERS];
  double logarithms[N_FILTERS], partial[N_FILTERS];
  g_autoptr (GPtrArray) tasks = g_ptr_array_new ();
  gboolean has_failed = FALSE;

  for (guint i = 0; i < N_FILTERS; i++)
    {
      swarms[i] = (Swarm){ self, i };
      g_ptr_array_add (tasks, &swarms[i]);
    }
  hol_fitter_run_tasks (self->fitter, tasks, run_filter, 1);

  for (guint i = 0; i < N_FILTERS; i++)
    {
      logarithms[i] = swarms[i].log_likelihood;
      if (swarms[i].error != NULL)
        g_propagate_error (has_failed ? NULL : error, swarms[i].error);
      has_failed |= swarms[i].error != NULL;
    }
  if (has_failed)
    return FALSE;

  for (guint i = 0; i < N_FILTERS; i++)
    partial[i] = average (logarithms, i);
  self->exact_log_likelihood = average (logarithms, N_FILTERS);
  self->exact_log_likelihood_se =
      gsl_stats_sd (partial, 1, N_FILTERS) * (N_FILTERS - 1) / sqrt (N_FILTERS);
  return TRUE;
}
