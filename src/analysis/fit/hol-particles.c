/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The last of a particle's noise before each value is drawn in the light of that value. Without
 * that, a small τ would leave hardly any of them with a weight. */

#include "hol-particles.h"

#include "hol-evidence.h"
#include "hol-objective.h"
#include "hol-swarm.h"
#include <equation/hol-op-arrays.h>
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
  HolSwarmRow *spare; /* room for its states */
  double *weights;    /* as logarithms */
  guint *parents;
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

/* Gives a batch the noise that it is owed. Adds to @weights the logarithms of how much likelier
 * those shocks are under the model than as they were drawn. */
static void
steer (Filter *self, gsize batch, guint state, HolBelief guide, double *weights)
{
  HolSwarm *swarm = self->swarm;
  double variance = hol_swarm_get_debt (swarm, batch, state);
  double gain = variance / (variance + guide.variance);
  double kept, log_kept;
  HolSwarmRow shifts;

  if (!(gain > 0))
    {
      hol_swarm_shake (swarm, batch, state, variance);
      return;
    }

  kept = guide.variance / (variance + guide.variance);
  log_kept = hol_log (kept);
  hol_law_scale_all (&self->fit->fitter->samples->spreads[state].law,
                     swarm->states[batch * swarm->n_states + state], shifts, HOL_SWARM_BATCH);
  for (guint lane = 0; lane < HOL_SWARM_BATCH; lane++)
    {
      double unit = hol_swarm_draw (swarm, 1);

      shifts[lane] = gain * (guide.mean - shifts[lane]) + unit * sqrt (kept * variance);
      weights[lane] += (log_kept + unit * unit - shifts[lane] * shifts[lane] / variance) / 2;
    }
  hol_swarm_move (swarm, batch, state, shifts);
}

/* One of the data. */
typedef struct
{
  guint quantity;
  HolEvidence evidence;
} Sighting;

static GArray *
list_sightings (const Filter *self, guint first, guint end)
{
  const HolFitSamples *samples = self->fit->fitter->samples;
  GArray *sightings = g_array_new (FALSE, FALSE, sizeof (Sighting));

  for (guint row = first; row < end; row++)
    for (guint i = 0; i < samples->n_quantities; i++)
      if (!isnan (hol_fit_samples_get (samples, row, i)))
        {
          Sighting sighting = { i, hol_evidence_new (&samples->spreads[i].law,
                                                     hol_fit_samples_get (samples, row, i),
                                                     get_noise (self, i)) };

          g_array_append_val (sightings, sighting);
        }
  return sightings;
}

static void
weigh (Filter *self, guint first, guint end)
{
  g_autofree HolBelief *guides = g_new0 (HolBelief, self->swarm->n_states);
  g_autoptr (GArray) sightings = list_sightings (self, first, end);

  for (guint i = 0; i < self->swarm->n_states; i++)
    guides[i] = find_guide (self, i, first, end);

  for (gsize batch = 0; batch < self->swarm->n_batches; batch++)
    {
      HolSwarmRow weights = { 0 };
      HolSwarmRow *quantities;

      for (guint i = 0; i < self->swarm->n_states; i++)
        steer (self, batch, i, guides[i], weights);

      quantities = hol_swarm_measure (self->swarm, batch);
      for (guint i = 0; i < sightings->len; i++)
        {
          const Sighting *sighting = &g_array_index (sightings, Sighting, i);
          HolSwarmRow chances;

          hol_evidence_weigh (&sighting->evidence, quantities[sighting->quantity], chances,
                              HOL_SWARM_BATCH);
          for (guint lane = 0; lane < HOL_SWARM_BATCH; lane++)
            weights[lane] += chances[lane];
        }

      /* NaN is as unlikely as can be. */
      for (guint lane = 0; lane < HOL_SWARM_BATCH; lane++)
        self->weights[batch * HOL_SWARM_BATCH + lane] =
            weights[lane] > -G_MAXDOUBLE ? weights[lane] : -G_MAXDOUBLE;
    }
}

/* Systematically: one draw sets them all. Each particle marks where its children end, and a running
 * sum of the marks then gives each child its parent, with no jump to foresee. */
static void
choose_parents (Filter *self)
{
  gsize n = self->swarm->n_particles;
  gsize n_places = self->swarm->n_batches * HOL_SWARM_BATCH;
  double *weights = self->weights;
  double top = -G_MAXDOUBLE, total = 0, offset = gsl_rng_uniform (self->swarm->random);
  double scale;

  for (gsize i = 0; i < n; i++)
    top = MAX (weights[i], top);
  for (gsize i = 0; i < n; i++)
    weights[i] -= top;
  hol_op_apply_to_arrays (HOL_OP_EXP, weights, weights, NULL, n);
  for (gsize i = 0; i < n; i++)
    weights[i] = total += weights[i];
  self->log_likelihood += top + hol_log (total / (double) n);

  scale = (double) n / total;
  memset (self->parents, 0, (n_places + 2) * sizeof *self->parents);
  for (gsize i = 0; weights[i] < total; i++)
    self->parents[(gint64) (weights[i] * scale + offset)]++;
  for (guint i = 0, sum = 0; i < n_places; i++)
    self->parents[i] = i < n ? sum += self->parents[i] : sum;
}

static void
resample (Filter *self)
{
  HolSwarm *swarm = self->swarm;
  gsize n_states = swarm->n_states;
  HolSwarmRow *chosen = self->spare;

  choose_parents (self);
  for (gsize batch = 0; batch < swarm->n_batches; batch++)
    for (gsize i = 0; i < n_states; i++)
      for (guint lane = 0; lane < HOL_SWARM_BATCH; lane++)
        {
          guint parent = self->parents[batch * HOL_SWARM_BATCH + lane];

          chosen[batch * n_states + i][lane] =
              swarm->states[parent / HOL_SWARM_BATCH * n_states + i][parent % HOL_SWARM_BATCH];
        }
  self->spare = swarm->states;
  swarm->states = chosen;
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
  self->spare = g_new0 (HolSwarmRow, (swarm->n_batches * fitter->n_states));
  self->weights = g_new0 (double, (swarm->n_batches * HOL_SWARM_BATCH));
  self->parents = g_new0 (guint, swarm->n_batches * HOL_SWARM_BATCH + 2);
  for (guint group = 0; group < fitter->samples->n_groups && follow_group (self, group); group++)
    ;
  g_free (self->parents);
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
    sum += i != left_out ? hol_exp (logarithms[i] - top) : 0;
  return top + hol_log (sum / (N_FILTERS - (left_out < N_FILTERS)));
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
