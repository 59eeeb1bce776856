/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-calibrator.h"

#include <analysis/calibration/hol-adjustment.h>
#include <analysis/calibration/hol-consistency.h>
#include <analysis/calibration/hol-odds.h>
#include <glib/gi18n-lib.h>

/* With fewer, no data could fail the check. */
#define MIN_GOOD_RUNS 100

static HolSeries *
pick_columns (const HolSeries *table,
              const HolSchema *schema,
              const HolSeriesColumn *const *columns)
{
  HolSeries *data = hol_series_slice (table, -INFINITY, INFINITY, G_MAXUINT);

  g_ptr_array_set_size (data->columns, 0);
  for (guint i = 0; i < hol_list_length (&schema->observables); i++)
    if (columns[i] != NULL)
      {
        const HolObservable *observable = hol_list_get (&schema->observables, i);
        HolSeriesColumn *column = hol_series_add_column (
            data, observable->name.id, columns[i]->label, columns[i]->unit, observable->role);

        memcpy (column->values->data, columns[i]->values->data,
                column->values->len * sizeof (double));
      }
  return data;
}

HolCalibrator *
hol_calibrator_new (const HolSeries *table,
                    const HolSchema *schema,
                    const HolSeriesColumn *const *columns,
                    const HolCalibrationRules *rules,
                    GError **error)
{
  g_autoptr (HolSeries) data = pick_columns (table, schema, columns);
  HolCalibrator self = { *rules };

  if (data->columns->len == 0)
    {
      g_set_error (error, HOL_ERROR, HOL_ERROR_INVALID, _ ("no column is compared with the model"));
      return NULL;
    }

  self.census = hol_census_new (data, rules->is_relative, rules->max_tau, error);
  if (self.census == NULL)
    return NULL;

  self.candidates = g_ptr_array_new_with_free_func ((GDestroyNotify) hol_candidate_free);
  return g_memdup2 (&self, sizeof self);
}

void
hol_calibrator_free (HolCalibrator *self)
{
  g_ptr_array_unref (self->candidates);
  hol_census_free (self->census);
  g_free (self);
}

gboolean
hol_calibrator_add (HolCalibrator *self, const HolRecipe *base, GPtrArray *factors, GError **error)
{
  HolCalibrationRules rules = self->rules;
  HolCandidate *candidate;

  /* With one seed, like models would have twin runs, and each would give the other away. */
  rules.seed += self->candidates->len;
  candidate = hol_candidate_new (base, factors, self->census->data, &rules, error);
  if (candidate != NULL)
    g_ptr_array_add (self->candidates, candidate);
  return candidate != NULL;
}

char *
hol_calibrator_name_folder (const HolCalibrator *self, const char *folder, guint index)
{
  g_autofree char *id =
      g_strdelimit (g_strdup (hol_calibrator_get_candidate (self, index)->plan->base->model.id),
                    G_DIR_SEPARATOR_S, '_');
  g_autofree char *name = g_strconcat ("versus-", id, NULL);

  return folder == NULL || index == 0 ? g_strdup (folder) : g_build_filename (folder, name, NULL);
}

gboolean
hol_calibrator_open (HolCalibrator *self, const char *folder, GError **error)
{
  for (guint i = 0; i < self->candidates->len; i++)
    {
      HolCandidate *candidate = hol_calibrator_get_candidate (self, i);
      g_autofree char *own = hol_calibrator_name_folder (self, folder, i);

      candidate->store = hol_store_create (own, candidate->plan, error);
      if (candidate->store == NULL)
        return FALSE;
    }
  return TRUE;
}

typedef struct
{
  const HolCandidate *candidate;
  HolTrials *trials;
  HolPosterior *posterior;
  double *values;
} Reading;

static gboolean
add_result (gpointer data, const HolResult *result, GError **error)
{
  Reading *self = data;
  HolPosterior *posterior = self->posterior;

  posterior->n_runs++;
  if (!result->has_failed)
    {
      hol_candidate_read_run (self->candidate, self->trials->census, self->candidate->plan, result,
                              self->values);
      if (hol_trials_add (self->trials, result->run, self->values))
        return TRUE;
    }

  if (posterior->n_failed++ == 0)
    posterior->first_failure =
        result->has_failed
            ? hol_result_describe_failure (result)
            : g_strdup_printf (_ ("run %u gave no number where the data have one"), result->run);
  return TRUE;
}

static gboolean
estimate (const HolCandidate *candidate,
          HolTrials *trials,
          HolPosterior *posterior,
          GCancellable *cancellable,
          GError **error)
{
  const HolPlan *plan = candidate->plan;
  g_autofree double *values =
      g_new (double, (gsize) trials->census->n_rows * trials->census->n_columns);
  g_autoptr (HolCloud) cloud = NULL;

  posterior->model_id = g_strdup (plan->base->model.id);
  posterior->model_name = g_strdup (plan->model_name);
  posterior->time_unit = g_strdup (candidate->base->model->schema->time_unit);
  posterior->first_time = g_array_index (plan->protocol.times, double, 0);
  posterior->last_time = plan->protocol.end;
  if (!hol_store_foreach (candidate->store, HOL_WHOLE_SWEEP, add_result,
                          &(Reading){ candidate, trials, posterior, values }, cancellable, error))
    return FALSE;

  if (posterior->n_runs < plan->design->n_runs)
    {
      g_set_error (error, HOL_ERROR, HOL_ERROR_FAILED, _ ("runs of %s are missing from its folder"),
                   posterior->model_id);
      return FALSE;
    }
  if (trials->runs->len < MIN_GOOD_RUNS)
    {
      g_set_error (
          error, HOL_ERROR, HOL_ERROR_FAILED,
          _ ("only %u of the %u runs of %s succeeded, and a calibration needs %d; for one, %s"),
          trials->runs->len, posterior->n_runs, posterior->model_id, MIN_GOOD_RUNS,
          posterior->first_failure);
      return FALSE;
    }

  cloud = hol_cloud_new ((const HolTrials *[]){ trials }, 1);
  posterior->marginals = hol_trials_estimate (trials, cloud);
  posterior->n_params = plan->design->factors->len;
  posterior->p_value = hol_cloud_test_consistency (cloud, cancellable);
  return !g_cancellable_set_error_if_cancelled (cancellable, error);
}

HolCalibration *
hol_calibrator_conclude (const HolCalibrator *self, GCancellable *cancellable, GError **error)
{
  guint n_models = self->candidates->len;
  g_autoptr (HolCalibration) calibration = hol_calibration_new (self->census->data);
  g_autoptr (GPtrArray) trials = g_ptr_array_new_with_free_func ((GDestroyNotify) hol_trials_free);
  g_autofree double *probabilities = g_new (double, n_models);

  for (guint i = 0; i < n_models; i++)
    {
      const HolCandidate *candidate = hol_calibrator_get_candidate (self, i);

      g_ptr_array_add (trials, hol_trials_new (self->census, candidate->plan->design));
      g_ptr_array_add (calibration->posteriors, g_new0 (HolPosterior, 1));
      if (!estimate (candidate, trials->pdata[i], calibration->posteriors->pdata[i], cancellable,
                     error))
        return NULL;
    }

  if (n_models > 1)
    hol_weigh_models ((const HolTrials *const *) trials->pdata, n_models, probabilities);
  for (guint i = 0; i < n_models; i++)
    hol_calibration_get_posterior (calibration, i)->probability =
        n_models > 1 ? probabilities[i] : 1;
  return g_steal_pointer (&calibration);
}
