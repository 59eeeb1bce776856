/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-candidate.h"

#include <engine/hol-journal.h>
#include <engine/input/hol-recipe-inputs.h>
#include <engine/input/hol-series-input.h>
#include <glib/gi18n-lib.h>
#include <holling/host/hol-text.h>
#include <holling/host/hol-values.h>

/* Turns the data's times into the model's. */
typedef struct
{
  double data_origin;
  double model_origin;
  HolClockRatio ratio;
} Clock;

static Clock
set_clock (const HolRecipe *recipe, const HolSeries *data, const HolCalibrationRules *rules)
{
  const HolSchema *schema = recipe->model->schema;

  return (Clock){
    hol_series_get_times (data)[0],
    hol_values_get_start_time (schema, recipe->values)
        + hol_journal_find_elapsed (recipe, rules->burn_in),
    rules->time_scale > 0 ? (HolClockRatio){ rules->time_scale, 1 }
                          : hol_series_compare_clocks (data, schema),
  };
}

static double
to_model_time (const Clock *clock, double time)
{
  return clock->model_origin + (time - clock->data_origin) * clock->ratio.from / clock->ratio.to;
}

/* A time of an input's file, as the data would give it. */
static double
to_data_time (const HolFileClock *file, const HolSeries *data, double time)
{
  double unit = hol_series_get_seconds_per_unit (data);

  if (unit == 0 || file->seconds_per_unit == 0)
    return time;
  return ((file->epoch > 0 ? file->epoch - data->epoch : 0) + time * file->seconds_per_unit) / unit;
}

static HolInput *
align_input (const HolInput *input, const HolSeries *data, const Clock *clock, double start)
{
  const HolFileClock *file = &input->clock;
  GByteArray *rows = g_byte_array_new ();
  guint n_rows;

  for (guint i = 0; i < input->height; i++)
    {
      double time =
          (hol_input_get_time (input, i) - file->start) * file->ratio.to / file->ratio.from;
      double row[] = { to_model_time (clock, to_data_time (file, data, time)),
                       hol_input_get_value (input, i) };

      if (i == 0 && row[0] > start && row[0] <= clock->model_origin)
        g_byte_array_append (rows, (guint8 *) (double[]){ start, row[1] }, sizeof row);
      g_byte_array_append (rows, (guint8 *) row, sizeof row);
    }

  n_rows = rows->len / (2 * sizeof (double));
  return hol_input_new (&(HolInput){ g_strdup (input->id), g_strdup (input->source),
                                     HOL_INPUT_SERIES, 2, n_rows,
                                     g_byte_array_free_to_bytes (rows) });
}

void
hol_recipe_align_inputs (HolRecipe *recipe, const HolSeries *data, const HolCalibrationRules *rules)
{
  Clock clock = set_clock (recipe, data, rules);
  double start = hol_values_get_start_time (recipe->model->schema, recipe->values);

  for (guint i = 0; i < recipe->inputs->len; i++)
    {
      const HolInput *input = g_ptr_array_index (recipe->inputs, i);
      g_autoptr (HolInput) aligned = NULL;

      /* Dates cannot be placed among times that are none, so they begin with the run. */
      if (input->kind != HOL_INPUT_SERIES || (input->clock.epoch > 0 && data->epoch == 0))
        continue;

      aligned = align_input (input, data, &clock, start);
      hol_recipe_set_input (recipe, aligned);
    }
}

static gboolean
find_observables (HolCandidate *self, const HolSeries *data, GError **error)
{
  const HolSchema *schema = self->base->model->schema;

  for (guint i = 0; i < data->columns->len; i++)
    {
      const HolSeriesColumn *column = hol_series_get_column (data, i);
      const HolObservable *observable = hol_list_find (&schema->observables, column->id);

      if (observable == NULL && column->role != HOL_ROLE_NONE
          && hol_series_find_role (data, column->role) == column)
        observable = hol_schema_find_role (schema, column->role);
      if (observable == NULL)
        {
          g_set_error (error, HOL_ERROR, HOL_ERROR_INVALID,
                       _ ("%s has nothing to set against \"%s\"; leave that column out"),
                       schema->id, column->label);
          return FALSE;
        }
      self->observables[i] = observable->name.index;
    }
  return TRUE;
}

static GArray *
list_times (HolCandidate *self, const HolSeries *data, const HolCalibrationRules *rules)
{
  GArray *times = g_array_new (FALSE, FALSE, sizeof (double));
  Clock clock = set_clock (self->base, data, rules);

  for (guint row = 0; row < hol_series_get_n_rows (data); row++)
    {
      double time = to_model_time (&clock, hol_series_get_times (data)[row]);

      if (row == 0 || time > g_array_index (times, double, times->len - 1))
        g_array_append_val (times, time);
      self->places[row] = times->len - 1;
    }
  return times;
}

static gboolean
check_size (const HolSchema *schema, const GArray *times, guint64 n_samples, GError **error)
{
  guint max_times = HOL_MAX_KEPT_VALUES / MAX (hol_list_length (&schema->observables), 1);

  if (times->len > max_times)
    g_set_error (error, HOL_ERROR, HOL_ERROR_LIMIT,
                 _ ("the table has %u times, and %s can be calibrated to at most %u; thin it"),
                 times->len, schema->id, max_times);
  else if (!isfinite (g_array_index (times, double, times->len - 1)))
    g_set_error (error, HOL_ERROR, HOL_ERROR_LIMIT, _ ("the time scale is too large"));
  else if (n_samples < HOL_CALIBRATION_MIN_SAMPLES || n_samples > HOL_CALIBRATION_MAX_SAMPLES)
    g_set_error (error, HOL_ERROR, HOL_ERROR_LIMIT, _ ("a calibration takes from %d to %d runs"),
                 HOL_CALIBRATION_MIN_SAMPLES, HOL_CALIBRATION_MAX_SAMPLES);
  else
    return TRUE;
  return FALSE;
}

/* A run that began at another time of year than the data would have the wrong seasons. */
static gboolean
check_clocks (const HolRecipe *recipe,
              const HolSeries *data,
              const HolCalibrationRules *rules,
              GError **error)
{
  const HolModel *model = recipe->model->ode != NULL ? recipe->model->ode : recipe->model;
  Clock clock = set_clock (recipe, data, rules);
  double first = clock.data_origin * clock.ratio.from / clock.ratio.to;

  if (rules->burn_in > 0 || !hol_system_reads_clock (model->system)
      || fabs (first - clock.model_origin) <= 1e-12 * fabs (first))
    return TRUE;

  g_set_error (
      error, HOL_ERROR, HOL_ERROR_INVALID,
      _ ("the equations of %s depend on the time, and start at %s where the table starts at "
         "%s; write \"@ t0=%s\" in them, or give a burn-in that leads up to the first row"),
      model->schema->id, hol_format_number (clock.model_origin).text,
      hol_format_number (first).text, hol_format_number (first).text);
  return FALSE;
}

static HolDesign *
new_design (GPtrArray *factors, const HolCalibrationRules *rules, GError **error)
{
  for (guint i = 0; i < factors->len; i++)
    {
      const HolFactor *factor = g_ptr_array_index (factors, i);

      if (factor->n_levels == 0)
        continue;

      g_set_error (
          error, HOL_ERROR, HOL_ERROR_INVALID,
          factor->options != NULL
              ? _ ("%s is no number, so it cannot be estimated; calibrate with each option in turn")
              : _ ("a calibration needs a range for %s, as LOW:HIGH or LOW:HIGH:log"),
          factor->id);
      return NULL;
    }

  return factors->len > 0
             ? hol_design_new (HOL_DESIGN_LHS, factors, rules->n_samples, 1, rules->seed, error)
             : hol_design_new (HOL_DESIGN_GRID, factors, 0, rules->n_samples, rules->seed, error);
}

/* Where the time step is only that between outputs, one finer than the data's just slows the runs.
 */
static void
lengthen_step (HolRecipe *recipe, const GArray *times)
{
  const HolSystem *system = recipe->model->system;
  const HolSchema *schema = recipe->model->schema;
  double span = g_array_index (times, double, times->len - 1) - g_array_index (times, double, 0);
  const HolParam *step;

  if (system == NULL || schema->time_step_param == NULL
      || !hol_system_has (system, HOL_SYSTEM_STANDS_ALONE)
      || hol_system_get_method (system, recipe->values) != HOL_METHOD_ADAPTIVE)
    return;

  step = hol_list_find (&schema->params, schema->time_step_param);
  if (hol_param_check (step, span / times->len, NULL))
    recipe->values[step->name.index] = MAX (recipe->values[step->name.index], span / times->len);
}

HolPlan *
hol_candidate_plan (const HolCandidate *self,
                    HolDesign *design,
                    const HolProtocol *protocol,
                    GError **error)
{
  g_autoptr (HolRecipe) recipe = hol_recipe_copy (self->base);

  lengthen_step (recipe, protocol->times);
  return hol_plan_new (recipe, design, protocol, error);
}

HolCandidate *
hol_candidate_new (const HolRecipe *base,
                   GPtrArray *factors,
                   const HolSeries *data,
                   const HolCalibrationRules *rules,
                   GError **error)
{
  g_autoptr (HolCandidate) self = g_new0 (HolCandidate, 1);
  g_autoptr (HolDesign) design = NULL;
  g_autoptr (GArray) times = NULL;

  /* Events go by steps, whose number changes when an ODE is stopped at the data's times. */
  self->base = hol_recipe_copy (base);
  g_array_set_size (self->base->journal, 0);
  g_array_set_size (self->base->stops, 0);

  self->observables = g_new (guint, data->columns->len);
  self->places = g_new (guint, hol_series_get_n_rows (data));
  times = list_times (self, data, rules);
  if (!find_observables (self, data, error) || !check_clocks (self->base, data, rules, error)
      || !check_size (base->model->schema, times, rules->n_samples, error)
      || (design = new_design (factors, rules, error)) == NULL)
    return NULL;

  self->plan = hol_candidate_plan (self, design,
                                   &(HolProtocol){ G_MAXUINT64,
                                                   g_array_index (times, double, times->len - 1), 1,
                                                   .times = times },
                                   error);
  return self->plan != NULL ? g_steal_pointer (&self) : NULL;
}

void
hol_candidate_free (HolCandidate *self)
{
  g_clear_pointer (&self->store, hol_store_unref);
  g_clear_pointer (&self->plan, hol_plan_unref);
  hol_recipe_free (self->base);
  g_free (self->observables);
  g_free (self->places);
  g_free (self);
}

void
hol_candidate_read_run (const HolCandidate *self,
                        const HolCensus *census,
                        const HolPlan *plan,
                        const HolResult *result,
                        double *values)
{
  for (guint i = 0; i < census->n_columns; i++)
    {
      const double *rows = hol_result_get_rows (result, plan, self->observables[i]);

      for (guint row = 0; row < census->n_rows; row++)
        *values++ = rows[self->places[row]];
    }
}
