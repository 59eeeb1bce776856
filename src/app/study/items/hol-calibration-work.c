/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-calibration-work.h"

#include <engine/calibration/hol-stored-calibration.h>
#include <glib/gi18n.h>
#include <math.h>

static gboolean
refuse (const char *message, GError **error)
{
  g_set_error_literal (error, HOL_ERROR, HOL_ERROR_INVALID, message);
  return FALSE;
}

static gboolean
take_data (HolCalibrationWork *self, HolCalibrationItem *item, GError **error)
{
  const HolSchema *schema = self->bases[HOL_SIDE_MODEL]->model->schema;
  const HolSeries *table = hol_calibration_item_get_table (item);
  HolCalibrationRules rules = hol_calibration_item_get_rules (item);
  g_autofree const HolSeriesColumn **columns =
      g_new0 (const HolSeriesColumn *, hol_list_length (&schema->observables));

  for (guint i = 0; i < table->columns->len; i++)
    {
      const HolObservable *observable = hol_calibration_item_get_observable (item, i);

      if (observable == NULL)
        continue;
      if (columns[observable->name.index] != NULL)
        {
          g_set_error (error, HOL_ERROR, HOL_ERROR_INVALID, _ ("Two columns are compared with %s"),
                       observable->name.label);
          return FALSE;
        }
      columns[observable->name.index] = hol_series_get_column (table, i);
    }

  self->calibrator = hol_calibrator_new (table, schema, columns, &rules, error);
  return self->calibrator != NULL;
}

static gboolean
take_factors (HolCalibrationWork *self, HolSide side, GStrv ranges, GError **error)
{
  const HolSchema *schema = self->bases[side]->model->schema;

  self->factors[side] = g_ptr_array_new_with_free_func ((GDestroyNotify) hol_factor_free);
  for (; *ranges != NULL; ranges++)
    {
      g_autofree char *id = g_strndup (*ranges, strcspn (*ranges, "="));
      HolFactor *factor;

      if (hol_list_find (&schema->params, id) == NULL)
        continue;
      if ((factor = hol_factor_parse (schema, *ranges, error)) == NULL)
        return FALSE;
      g_ptr_array_add (self->factors[side], factor);
    }
  return side == HOL_SIDE_RIVAL || self->factors[side]->len > 0
         || refuse (_ ("Choose a parameter to estimate"), error);
}

HolCalibrationWork *
hol_calibration_work_new (HolCalibrationItem *item, GError **error)
{
  g_autoptr (HolCalibrationWork) self = g_new0 (HolCalibrationWork, 1);
  g_auto (GStrv) ranges = hol_calibration_item_dup_ranges (item);

  g_mutex_init (&self->lock);
  self->settings = hol_dict_new ();
  self->stage = g_strdup (_ ("Starting…"));
  if (hol_calibration_item_get_base (item, HOL_SIDE_MODEL) == NULL)
    return refuse (_ ("Choose a model"), error), NULL;

  for (HolSide side = 0; side < HOL_N_SIDES; side++)
    if (hol_calibration_item_get_base (item, side) != NULL)
      {
        self->bases[side] = hol_recipe_copy (hol_calibration_item_get_base (item, side));
        if (!take_factors (self, side, ranges, error))
          return NULL;
      }
  return take_data (self, item, error) ? g_steal_pointer (&self) : NULL;
}

void
hol_calibration_work_free (HolCalibrationWork *self)
{
  for (HolSide side = 0; side < HOL_N_SIDES; side++)
    {
      g_clear_pointer (&self->bases[side], hol_recipe_free);
      g_clear_pointer (&self->factors[side], g_ptr_array_unref);
    }
  g_clear_pointer (&self->calibrator, hol_calibrator_free);
  g_clear_pointer (&self->result, hol_calibration_free);
  g_mutex_clear (&self->lock);
  g_hash_table_unref (self->settings);
  g_free (self->stage);
  g_free (self);
}

/* Takes over @stage. A NaN leaves the fraction as it is. */
static void
report (HolCalibrationWork *self, char *stage, double fraction)
{
  g_mutex_lock (&self->lock);
  g_free (self->stage);
  self->stage = stage;
  self->fraction = isnan (fraction) ? self->fraction : fraction;
  g_mutex_unlock (&self->lock);
}

char *
hol_calibration_work_describe (HolCalibrationWork *self, double *fraction)
{
  char *stage;

  g_mutex_lock (&self->lock);
  *fraction = self->fraction;
  stage = g_strdup (self->stage);
  g_mutex_unlock (&self->lock);
  return stage;
}

/* One batch of runs. */
typedef struct
{
  HolCalibrationWork *work;
  const char *name;
} Batch;

static void
report_runs (const HolSweepCount *count, double seconds_left, gpointer data)
{
  const Batch *batch = data;
  guint n_done = count->n_runs - hol_sweep_count_get_left (count);
  g_autofree char *duration = hol_format_duration (ceil (seconds_left));

  report (batch->work,
          g_strdup_printf (_ ("%s: %u of %u runs, %s left"), batch->name, n_done, count->n_runs,
                           duration),
          (double) n_done / count->n_runs);
}

static void
report_long_run (const char *notice, gpointer batch)
{
  if (notice != NULL)
    report (((Batch *) batch)->work, g_strdup (notice), NAN);
}

gboolean
hol_calibration_work_do (HolCalibrationWork *self, GCancellable *cancellable, GError **error)
{
  HolCalibrator *calibrator = self->calibrator;
  Batch batch = { self };
  const HolSweepOptions options = { HOL_WHOLE_SWEEP, .retries = TRUE,
                                    .patience = { 0, report_long_run, &batch },
                                    .progress = report_runs, .user_data = &batch };
  HolSweepCount count;

  for (HolSide side = 0; side < HOL_N_SIDES; side++)
    if (self->bases[side] != NULL
        && !hol_calibrator_add (calibrator, self->bases[side], self->factors[side], error))
      return FALSE;
  if (!hol_calibrator_open (calibrator, NULL, error))
    return FALSE;

  for (guint i = 0; i < calibrator->candidates->len; i++)
    {
      HolStore *store = hol_calibrator_get_candidate (calibrator, i)->store;

      batch.name = store->plan->model_name;
      if (!hol_sweep_compute (store, &options, &count, cancellable, error))
        return FALSE;
    }

  report (self, g_strdup (_ ("Comparing the runs with the data…")), 1);
  batch.name = _ ("At the estimates");
  self->result = hol_calibrator_conclude (calibrator, cancellable, error);
  if (self->result == NULL
      || !hol_calibrator_add_band (calibrator, self->result, &options, cancellable, error))
    return FALSE;

  hol_calibrator_write_result (calibrator, self->result, self->settings);
  return TRUE;
}
