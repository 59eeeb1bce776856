/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-fit.h"

#include "hol-agreement.h"
#include "hol-fit-series.h"
#include "hol-forecast.h"
#include "hol-objective.h"
#include "hol-particles.h"
#include "hol-period.h"
#include "hol-uncertainty.h"
#include "hol-verdict.h"
#include <glib/gi18n-lib.h>
#include <gsl/gsl_cdf.h>
#include <gsl/gsl_math.h>

static HolEstimate
fix (double value)
{
  return (HolEstimate){ HOL_ESTIMATE_FIXED, value, NAN, NAN, NAN, .unknown = -1 };
}

static HolEstimate
get_estimate (const HolFit *self, const HolEstimate *found, guint slot)
{
  HolEstimate estimate = fix (self->point[slot]);

  for (guint k = 0; k < self->fitter->n_unknowns; k++)
    if (self->fitter->unknowns[k].slot == slot)
      {
        estimate = found[k];
        estimate.unknown = (int) k;
      }
  estimate.slot = slot;
  return estimate;
}

/* A standard deviation, from its variance. */
static HolEstimate
take_root (HolEstimate estimate)
{
  estimate.value = sqrt (estimate.value);
  estimate.se /= 2 * estimate.value;
  estimate.low = sqrt (estimate.low);
  estimate.high = sqrt (estimate.high);
  estimate.unknown = -1;
  return estimate;
}

/* What the replicates at a group's origin say together, if each has the variance @noise. */
static HolBelief
pool_start (const HolFit *self, guint group, guint state, double noise)
{
  const HolFitSamples *samples = self->fitter->samples;
  const HolLaw *law = &self->agreements[state].law;
  gboolean is_count = law->kind == HOL_LAW_COUNT;
  double sum = 0, n = 0;
  HolBelief belief;

  for (guint row = samples->starts[group];
       row < samples->starts[group + 1] && samples->times[row] == self->parts[group].start_time;
       row++)
    {
      double value = hol_fit_samples_get (samples, row, state);

      if (isnan (value))
        continue;
      sum += is_count ? value : hol_law_compare (law, value);
      n++;
    }

  belief = hol_law_believe (law, is_count ? sum / n : hol_law_unscale (law, sum / n), noise);
  belief.variance /= n;
  return belief;
}

/* It is known as well as its observations are. A τ that is estimated near 0 does not make it exact:
 * if the deviance rises evenly with τ², the profile's ends are where τ is half of its own top. */
static void
observe_start (HolFit *self, guint group, guint state, HolEstimate *estimate)
{
  const HolLaw *law = &self->agreements[state].law;
  const HolEstimate *tau = &self->agreements[state].tau;
  HolBelief belief = pool_start (
      self, group, state, gsl_pow_2 (fmax (tau->value, isfinite (tau->high) ? tau->high / 2 : 0)));
  double sd = sqrt (belief.variance), t = hol_fitter_get_t (self->fitter);

  /* A lone value keeps every digit. */
  if (fabs (hol_law_unscale (law, belief.mean) - estimate->value) > 1e-12 * fabs (estimate->value))
    estimate->value = hol_law_unscale (law, belief.mean);
  self->parts[group].values[estimate->param->name.index] = estimate->value;
  estimate->status = HOL_ESTIMATE_OBSERVED;
  estimate->se =
      sd * (law->kind == HOL_LAW_RAW ? 1 : estimate->value + (law->kind == HOL_LAW_LOG1P));
  estimate->low = MIN (hol_law_unscale (law, belief.mean - t * sd), estimate->value);
  estimate->high = MAX (hol_law_unscale (law, belief.mean + t * sd), estimate->value);
  estimate->has_interval = TRUE;
}

static void
add_estimates (HolFit *self, const HolEstimate *found, const HolParam *param, int state)
{
  gboolean is_shared = state < 0 && !self->problem->settings[param->name.index].is_separate;

  for (guint i = 0; i < (is_shared ? 1 : self->n_parts); i++)
    {
      const HolFitGroup *group = &self->fitter->groups[i];
      HolEstimate *estimate = &self->estimates[self->n_estimates++];

      *estimate = get_estimate (self, found, group->slots[param->name.index]);
      estimate->param = param;
      estimate->state = state >= 0 ? hol_system_get_state (self->problem->system, state) : NULL;
      estimate->group = is_shared ? NULL : group->name;
      if (state >= 0 && group->openings[state] == HOL_OPENING_GIVEN)
        observe_start (self, i, state, estimate);
    }
}

static void
list_estimates (HolFit *self, const HolEstimate *found)
{
  const HolFitProblem *problem = self->problem;

  self->estimates = g_new (HolEstimate, self->fitter->n_slots);
  for (guint i = 0; i < self->fitter->n_params; i++)
    {
      const HolParam *param = hol_list_get (&problem->schema->params, i);

      if (hol_fit_problem_is_rate (problem, param) && hol_fit_problem_can_estimate (problem, param))
        add_estimates (self, found, param, -1);
    }

  for (guint i = 0; i < self->n_states; i++)
    if (hol_system_get_initial_param (problem->system, i) != NULL)
      add_estimates (self, found, hol_system_get_initial_param (problem->system, i), (int) i);
}

static void
list_agreements (HolFit *self, const HolEstimate *found)
{
  const HolFitter *fitter = self->fitter;
  const HolScore none = { 0, NAN, NAN, NAN, NAN };

  self->agreements = g_new (HolAgreement, self->n_agreements);
  for (guint i = 0; i < self->n_agreements; i++)
    {
      const HolSpread *spread = &fitter->samples->spreads[i];

      self->agreements[i] = (HolAgreement){
        .name = hol_fit_problem_get_quantity (self->problem, i),
        .is_state = i < self->n_states,
        .column = hol_fit_problem_get_column (self->problem, i, 0),
        .law = spread->law,
        .n = spread->n,
        .n_missing = spread->n_missing,
        .n_zeros = spread->n_zeros,
        .r2 = NAN,
        .autocorrelation = NAN,
        .pattern = NAN,
        .sigma = i < self->n_states
                     ? take_root (get_estimate (self, found, hol_fitter_get_sigma_slot (fitter, i)))
                     : fix (NAN),
        .tau = spread->n > 0
                   ? take_root (get_estimate (self, found, hol_fitter_get_tau_slot (fitter, i)))
                   : fix (NAN),
        .process_share = NAN,
        .ahead = none,
        .held_out = none,
      };
    }
}

static void
list_parts (HolFit *self)
{
  const HolFitter *fitter = self->fitter;

  self->n_parts = fitter->samples->n_groups;
  self->start_time = INFINITY;
  self->end_time = fitter->samples->last_time;
  self->parts = g_new0 (HolFitPart, self->n_parts);
  for (guint i = 0; i < self->n_parts; i++)
    {
      HolFitPart *part = &self->parts[i];

      part->name = fitter->groups[i].name;
      part->start_time = fitter->groups[i].origin;
      part->end_time = fitter->samples->times[fitter->samples->starts[i + 1] - 1];
      self->start_time = MIN (self->start_time, part->start_time);
      part->values = g_new (double, fitter->n_params);
      for (guint j = 0; j < fitter->n_params; j++)
        part->values[j] = self->point[fitter->groups[i].slots[j]];
    }
}

/* Least squares has one τ, whose estimate has n - p degrees of freedom. */
static void
measure_least_squares (HolFit *self, double sse)
{
  const HolFitSamples *samples = self->fitter->samples;
  double n = self->n, freedom = n - self->n_free;
  double k = self->n_free + 1;
  HolEstimate tau = { HOL_ESTIMATE_FOUND, sqrt (sse / freedom), .has_interval = TRUE,
                      .unknown = -1 };

  tau.se = tau.value / sqrt (2 * freedom);
  tau.low = sqrt (sse / gsl_cdf_chisq_Qinv (0.025, freedom));
  tau.high = sqrt (sse / gsl_cdf_chisq_Pinv (0.025, freedom));
  self->aicc = n > k + 1 ? n * log (sse / n) + 2 * k * n / (n - k - 1) : NAN;
  self->log_likelihood = -n / 2 * (log (2 * G_PI * sse / n) + 1);

  for (guint i = 0; i < self->n_agreements; i++)
    if (self->agreements[i].column != NULL)
      {
        const HolLaw *law = &self->agreements[i].law;

        self->agreements[i].tau = tau;
        self->point[hol_fitter_get_tau_slot (self->fitter, i)] = sse / freedom;
        for (guint row = 0; row < samples->n_rows && law->kind != HOL_LAW_RAW; row++)
          if (!isnan (hol_fit_samples_get (samples, row, i)))
            self->log_likelihood -= hol_law_scale (law, hol_fit_samples_get (samples, row, i));
      }
}

static void
measure_likelihood (HolFit *self, double deviance)
{
  double n = self->n, k = self->n_free;

  self->log_likelihood = -deviance / 2;
  self->aicc = n > k + 1 ? deviance + 2 * k * n / (n - k - 1) : NAN;
}

static double
measure_misfit (const HolFit *self)
{
  g_autoptr (HolObjective) objective = hol_objective_new (
      self->fitter, self->fitter->samples, hol_fitter_get_final_stage (self->fitter), NULL);

  return hol_objective_evaluate (objective, self->point, NULL);
}

static gboolean
describe (HolFit *self, const HolEstimate *found, GError **error)
{
  self->n_free = self->fitter->n_unknowns;
  list_parts (self);
  list_agreements (self, found);
  list_estimates (self, found);
  for (guint i = 0; i < self->n_parts; i++)
    if (!hol_fit_tabulate (self, i, error))
      return FALSE;

  (self->is_least_squares ? measure_least_squares : measure_likelihood) (self,
                                                                         measure_misfit (self));
  self->doubted_point = hol_fitter_copy_values (self->fitter, self->point);
  if (self->n_free > 0)
    self->doubted_covariance = hol_fitter_doubt (self->fitter, found, self->doubted_point);
  hol_fit_forecast (self);
  for (guint i = 0; i < self->n_agreements; i++)
    if (self->agreements[i].column != NULL)
      self->sse += hol_fit_measure_agreement (self, i);

  if (self->problem->effort == HOL_EFFORT_FULL
      && !g_cancellable_is_cancelled (self->fitter->cancellable))
    hol_fit_find_period (self);
  return TRUE;
}

static GPtrArray *
search (HolFitter *fitter, GError **error)
{
  g_autoptr (GPtrArray) minima = hol_fitter_search (fitter);

  if (g_cancellable_set_error_if_cancelled (fitter->cancellable, error))
    return NULL;

  if (minima->len == 0)
    {
      g_set_error (
          error, HOL_ERROR, HOL_ERROR_FAILED,
          _ ("from every start, %s either could not be solved over these times or cycled faster than the data were sampled; try other starting values, bounds or fixed values"),
          fitter->problem->schema->id);
      return NULL;
    }

  return g_steal_pointer (&minima);
}

/* Takes over @fitter. */
static HolFit *
fit_alloc (HolFitter *fitter)
{
  HolFit *self = g_atomic_rc_box_new0 (HolFit);

  self->fitter = fitter;
  self->problem = fitter->problem;
  self->is_least_squares = fitter->is_least_squares;
  self->n_states = fitter->n_states;
  self->n_agreements = fitter->samples->n_quantities;
  self->n = fitter->n_counted;
  self->period = fix (NAN);
  self->exact_log_likelihood = self->exact_log_likelihood_se = NAN;
  self->warnings = g_ptr_array_new_with_free_func (g_free);
  self->notes = g_ptr_array_new_with_free_func (g_free);
  return self;
}

HolFit *
hol_fit_new (const HolFitProblem *problem,
             GCancellable *cancellable,
             HolFitProgressFunc progress,
             gpointer user_data,
             GError **error)
{
  HolFitter *fitter = hol_fitter_new (problem, error);
  g_autoptr (HolFit) self = fitter != NULL ? fit_alloc (fitter) : NULL;
  g_autoptr (GPtrArray) minima = NULL;
  g_autofree HolEstimate *found = NULL;
  g_autoptr (GError) failure = NULL;
  HolMinimum *best = NULL;

  if (fitter == NULL || !hol_fitter_check_forecast (fitter, error)
      || !hol_fitter_check_particles (fitter, error))
    return NULL;
  fitter->cancellable = cancellable;
  fitter->progress = progress;
  fitter->progress_data = user_data;

  hol_fitter_find_units (fitter);
  if (fitter->n_unknowns > 0 || !fitter->is_least_squares)
    {
      minima = search (fitter, error);
      if (minima == NULL)
        return NULL;
      best = g_ptr_array_index (minima, 0);
    }

  found = g_new (HolEstimate, fitter->n_unknowns);
  if (best != NULL && fitter->n_unknowns > 0)
    self->covariance = hol_fitter_estimate (fitter, best, found);
  self->point = hol_fitter_copy_values (fitter, best != NULL ? best->values : fitter->values);
  if (!describe (self, found, error))
    return NULL;

  if (problem->n_particles > 0)
    hol_fit_run_particles (self, &failure);
  hol_fit_judge (self, minima, failure);
  fitter->cancellable = NULL;

  if (progress != NULL)
    progress (1, user_data);
  return g_steal_pointer (&self);
}

HolFit *
hol_fit_ref (HolFit *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
fit_clear (gpointer data)
{
  HolFit *self = data;

  for (HolFitPart *part = self->parts; self->n_parts > 0; self->n_parts--, part++)
    {
      g_free (part->values);
      g_clear_pointer (&part->points, hol_series_unref);
      g_clear_pointer (&part->curve, hol_series_unref);
      g_clear_pointer (&part->forecast, hol_series_unref);
      g_clear_pointer (&part->held_out, hol_series_unref);
    }
  g_free (self->parts);
  g_free (self->estimates);
  g_free (self->agreements);
  g_free (self->verdict);
  g_ptr_array_unref (self->warnings);
  g_ptr_array_unref (self->notes);
  gsl_matrix_free (self->covariance);
  gsl_matrix_free (self->doubted_covariance);
  g_free (self->doubted_point);
  g_free (self->point);
  hol_fitter_free (self->fitter);
}

void
hol_fit_unref (HolFit *self)
{
  g_atomic_rc_box_release_full (self, fit_clear);
}

double
hol_fit_get_covariance (const HolFit *self, const HolEstimate *a, const HolEstimate *b)
{
  return a->unknown >= 0 && b->unknown >= 0 && !isnan (a->se) && !isnan (b->se)
             ? gsl_matrix_get (self->covariance, a->unknown, b->unknown)
             : NAN;
}

GArray *
hol_fit_list_covariate (const HolFit *self, guint part, const HolParam *param)
{
  const HolFitGroup *group = &self->fitter->groups[part];
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (double));
  double row[] = { -INFINITY, 0 };

  for (guint i = 0; i < group->changes->len; i++)
    {
      const HolCovariateChange *change = &g_array_index (group->changes, HolCovariateChange, i);

      if (change->param != param->name.index)
        continue;
      row[0] = change->time;
      row[1] = change->value;
      g_array_append_vals (rows, row, 2);
    }
  if (group->known_until > row[0])
    g_array_append_vals (rows, ((double[]){ group->known_until, row[1] }), 2);
  return rows;
}
