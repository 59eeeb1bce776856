/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The last of a particle's noise before each value is drawn in the light of that value. Without
 * that, a small τ would leave hardly any of them with a weight. */

#include "hol-particles.h"

#include "hol-objective.h"
#include "hol-swarm.h"
#include <glib/gi18n-lib.h>
#include <gsl/gsl_statistics_double.h>

#define N_FILTERS 8
#define TOLERANCE 1e-6

/* A smaller count says too little to steer by. */
#define LEAST_GUIDING_COUNT 10

typedef struct
{
  const HolFit *fit;
  guint index;
  double log_likelihood;
  GError *error;

  HolSwarm *swarm;
  double *spare;   /* room for its states */
  double *weights; /* as logarithms */
} Filter;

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
get_noise (const Filter *self, guint quantity)
{
  return self->fit->point[hol_fitter_get_tau_slot (self->fit->fitter, quantity)];
}

/* The values at the origin need no solving, so the Kalman filter takes them. */
static void
start (Filter *self, guint group)
{
  const HolFitter *fitter = self->fit->fitter;
  g_autoptr (HolKalman) kalman = hol_kalman_new (fitter, 1, TOLERANCE, NULL);
  g_autofree HolInnovation *innovations = g_new0 (HolInnovation, fitter->samples->n_values);
  HolInnovation *end = innovations;

  hol_kalman_follow (kalman, fitter->samples, group, self->fit->point, fitter->groups[group].origin,
                     &end);
  while (end > innovations)
    self->log_likelihood -= (--end)->deviance / 2;
  hol_swarm_scatter (self->swarm, kalman, group, self->fit->point);
}

/* What the values of a state in some rows say of its coordinate, as one normal law. Its variance is
 * infinite if they say nothing so simple. */
static HolBelief
find_guide (const Filter *self, guint state, guint first, guint end)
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
steer (Filter *self, gsize particle, guint state, HolBelief guide)
{
  const HolLaw *law = &self->fit->fitter->samples->spreads[state].law;
  double *value = &self->swarm->states[particle * self->swarm->n_states + state];
  double variance = hol_swarm_get_debt (self->swarm, particle, state);
  double gain = variance / (variance + guide.variance);
  double kept, unit, shift;

  if (!(gain > 0))
    {
      hol_swarm_move (self->swarm, state, value, hol_swarm_draw (self->swarm, variance));
      return 0;
    }

  kept = guide.variance / (variance + guide.variance);
  unit = hol_swarm_draw (self->swarm, 1);
  shift = gain * (guide.mean - hol_law_scale (law, *value)) + unit * sqrt (kept * variance);
  hol_swarm_move (self->swarm, state, value, shift);
  return (log (kept) + unit * unit - shift * shift / variance) / 2;
}

static void
weigh (Filter *self, guint first, guint end)
{
  const HolFitSamples *samples = self->fit->fitter->samples;
  g_autofree HolBelief *guides = g_new0 (HolBelief, self->swarm->n_states);

  for (guint i = 0; i < self->swarm->n_states; i++)
    guides[i] = find_guide (self, i, first, end);

  for (gsize particle = 0; particle < self->swarm->n_particles; particle++)
    {
      double weight = 0;

      for (guint i = 0; i < self->swarm->n_states; i++)
        weight += steer (self, particle, i, guides[i]);

      for (guint row = first; row < end; row++)
        for (guint i = 0; i < samples->n_quantities; i++)
          if (!isnan (hol_fit_samples_get (samples, row, i)))
            {
              const HolLaw *law = &samples->spreads[i].law;
              HolBelief known = { hol_law_scale (law,
                                                 hol_swarm_measure (self->swarm, particle, i)) };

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
resample (Filter *self)
{
  gsize n = self->swarm->n_particles;
  double top = gsl_stats_max (self->weights, 1, n);
  double total = 0, offset = gsl_rng_uniform (self->swarm->random);
  double *chosen = self->spare;

  for (gsize i = 0; i < n; i++)
    self->weights[i] = total += exp (self->weights[i] - top);
  self->log_likelihood += top + log (total / (double) n);

  for (gsize i = 0, parent = 0; i < n; i++)
    {
      while (parent + 1 < n && self->weights[parent] < ((double) i + offset) / (double) n * total)
        parent++;
      memcpy (&chosen[i * self->swarm->n_states],
              &self->swarm->states[parent * self->swarm->n_states],
              self->swarm->n_states * sizeof (double));
    }
  self->spare = self->swarm->states;
  self->swarm->states = chosen;
}

static gboolean
follow_group (Filter *self, guint group)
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

      if (!hol_swarm_advance (self->swarm, time, samples->times[first], &self->error))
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
  Filter *self = task;
  gsize n = fitter->problem->n_particles;
  g_autoptr (HolSwarm) swarm =
      hol_swarm_new (fitter, n, fitter->problem->seed * N_FILTERS + self->index);

  self->swarm = swarm;
  self->spare = g_new0 (double, (n * fitter->n_states));
  self->weights = g_new0 (double, n);
  for (guint group = 0; group < fitter->samples->n_groups && follow_group (self, group); group++)
    ;
  g_free (self->weights);
  g_free (self->spare);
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
  Filter filters[N_FILTERS];
  double logarithms[N_FILTERS], partial[N_FILTERS];
  g_autoptr (GPtrArray) tasks = g_ptr_array_new ();
  gboolean has_failed = FALSE;

  for (guint i = 0; i < N_FILTERS; i++)
    {
      filters[i] = (Filter){ self, i };
      g_ptr_array_add (tasks, &filters[i]);
    }
  hol_fitter_run_tasks (self->fitter, tasks, run_filter, 1);

  for (guint i = 0; i < N_FILTERS; i++)
    {
      logarithms[i] = filters[i].log_likelihood;
      if (filters[i].error != NULL)
        g_propagate_error (has_failed ? NULL : error, filters[i].error);
      has_failed |= filters[i].error != NULL;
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
