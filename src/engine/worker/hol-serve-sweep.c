/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-service.h"

#include <engine/files/hol-csv.h>
#include <engine/hol-course.h>
#include <engine/sweep/hol-pool.h>
#include <holling/host/hol-draft.h>
#include <holling/host/hol-world-host.h>

/* Of the observations of one run, which are held in order to measure them: 400 MB. */
#define MAX_VALUES 50000000

struct _HolSweepService
{
  HolPlan *plan;
  HolRecipe *recipe;
  char *series_folder; /* empty for none */
  GVariant *steps;
};

/* One run. */
typedef struct
{
  const HolProtocol *protocol;
  const HolSchema *schema;
  HolSimulation *simulation;
  GArray *rows; /* double: those at the steps that were asked for */
  HolSeries *series;
  guint n_burn_in_rows;
  HolDraft *csv; /* or NULL */
  GError *csv_error;
  GString *line;
  double share_done;
} Trial;

static void
trial_clear (Trial *self)
{
  g_clear_pointer (&self->simulation, hol_simulation_free);
  g_clear_pointer (&self->csv, hol_draft_free);
  g_array_unref (self->rows);
  hol_series_unref (self->series);
  g_string_free (self->line, TRUE);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Trial, trial_clear)

void
hol_sweep_service_free (HolSweepService *self)
{
  g_clear_pointer (&self->recipe, hol_recipe_free);
  g_clear_pointer (&self->plan, hol_plan_unref);
  g_free (self->series_folder);
  g_variant_unref (self->steps);
  g_free (self);
}

GVariant *
hol_serve_plan (HolService *service, GVariant *arguments, GError **error)
{
  HolSweepService *self = g_new0 (HolSweepService, 1);
  g_autoptr (GVariant) steps = NULL;
  const char *text;
  gconstpointer first;
  gsize n_steps;

  g_clear_pointer (&service->sweep, hol_sweep_service_free);
  service->sweep = self;
  g_variant_get (arguments, "(^&ay^ay@at)", &text, &self->series_folder, &steps);

  /* A copy, since the request is good only until the next. */
  first = g_variant_get_fixed_array (steps, &n_steps, sizeof (guint64));
  self->steps = g_variant_ref_sink (
      g_variant_new_fixed_array (G_VARIANT_TYPE_UINT64, first, n_steps, sizeof (guint64)));

  self->plan = hol_plan_parse (text, strlen (text), error);
  if (self->plan != NULL && hol_service_load_model (service, &self->plan->base->model, error))
    self->recipe = hol_plan_new_recipe (self->plan, service->model, 0, error);
  return self->recipe != NULL ? g_variant_new ("()") : NULL;
}

static gboolean
keep_row (gpointer data, const double *row, GError **error)
{
  Trial *self = data;

  g_array_append_vals (self->rows, row, HOL_ROW_VALUES + self->series->columns->len);
  return TRUE;
}

static gboolean
visit_steps (Trial *self, const guint64 *steps, gsize n_steps, GError **error)
{
  for (gsize i = 0; i < n_steps; i++)
    {
      const HolCourse course = {
        steps[i], INFINITY, 0,   steps[i] == 0 ? HOL_COURSE_FIRST_ROW : HOL_COURSE_LAST_ROW,
        0,        keep_row, self
      };

      if (!hol_simulation_follow (self->simulation, &course, NULL, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
record_row (gpointer data, const double *row, GError **error)
{
  Trial *self = data;

  if ((gsize) hol_series_get_n_rows (self->series) * (self->series->columns->len + 1) > MAX_VALUES)
    {
      g_set_error (error, HOL_ERROR, HOL_ERROR_LIMIT,
                   "a run may record 50 million numbers; observe less often with --every");
      return FALSE;
    }

  hol_series_append (self->series, row[HOL_ROW_TIME], row + HOL_ROW_VALUES);
  self->n_burn_in_rows += (guint64) row[HOL_ROW_STEP] < self->protocol->burn_in;
  if (self->csv != NULL && self->csv_error == NULL)
    {
      hol_csv_append_row (self->line, self->schema, row);
      hol_draft_append (self->csv, self->line, &self->csv_error);
      g_string_truncate (self->line, 0);
    }
  return TRUE;
}

static gboolean
record (Trial *self, double trial_seconds, GError **error)
{
  const HolProtocol *protocol = self->protocol;
  const HolWorld *world = hol_simulation_get_world (self->simulation);
  const HolCourse course = { protocol->n_steps,
                             protocol->end,
                             protocol->every,
                             HOL_COURSE_FIRST_ROW | HOL_COURSE_LAST_ROW,
                             (GTimeSpan) (trial_seconds * G_TIME_SPAN_SECOND),
                             record_row,
                             self };
  double start_time = world->time;

  if (!hol_simulation_follow (self->simulation, &course, NULL, error))
    return FALSE;

  if (world->step < protocol->n_steps
      && !hol_simulation_has_reached (self->simulation, protocol->end))
    self->share_done = MAX ((double) world->step / protocol->n_steps,
                            (world->time - start_time) / (protocol->end - start_time));
  return TRUE;
}

/* A run that finishes early stays as it ended. */
static gboolean
record_at_times (Trial *self, double trial_seconds, GError **error)
{
  const GArray *times = self->protocol->times;
  const HolWorld *world = hol_simulation_get_world (self->simulation);
  gint64 deadline = g_get_monotonic_time () + (gint64) (trial_seconds * G_TIME_SPAN_SECOND);
  double start_time = world->time;

  for (guint i = 0; i < times->len; i++)
    {
      double slack = hol_simulation_can_stop_anywhere (self->simulation)
                         ? 0
                         : hol_world_get_time_step (world) / 2;
      const HolCourse way = { G_MAXUINT64, g_array_index (times, double, i) - slack,
                              .patience = trial_seconds > 0
                                              ? MAX (deadline - g_get_monotonic_time (), 1)
                                              : 0 };
      const HolCourse look = { 0, INFINITY, 0, HOL_COURSE_FIRST_ROW, 0, record_row, self };

      if (!hol_simulation_follow (self->simulation, &way, NULL, error)
          || !hol_simulation_follow (self->simulation, &look, NULL, error))
        return FALSE;
      if (!hol_simulation_has_reached (self->simulation, way.end))
        {
          self->share_done = (world->time - start_time) / (self->protocol->end - start_time);
          break;
        }
    }
  return TRUE;
}

static void
measure (const Trial *self, const HolPlan *plan, double *values)
{
  guint end = hol_plan_get_end_index (plan);

  for (guint i = 0; i < plan->n_observables; i++)
    {
      hol_measure_column (self->series, i, self->n_burn_in_rows, values + i * HOL_N_MEASURES);
      if (self->protocol->extinct_below > 0)
        hol_measure_quasi_extinction (self->series, i, self->protocol->extinct_below,
                                      values + i * HOL_N_MEASURES);
    }

  values[end] = hol_simulation_get_world (self->simulation)->time;
  if (end + 1 < plan->outcomes->len)
    values[end + 1] = hol_measure_lag (self->series, self->n_burn_in_rows, values);

  for (gsize i = 0; self->protocol->times != NULL && i < plan->n_observables; i++)
    memcpy (values + plan->outcomes->len + i * self->protocol->times->len,
            hol_series_get_column (self->series, i)->values->data,
            hol_series_get_n_rows (self->series) * sizeof (double));
}

static gboolean
compute (HolService *service,
         Trial *trial,
         guint n_threads,
         double trial_seconds,
         HolResult *result,
         GError **error)
{
  const HolSweepService *self = service->sweep;
  gsize n_steps;
  const guint64 *steps = g_variant_get_fixed_array (self->steps, &n_steps, sizeof (guint64));

  trial->simulation = hol_simulation_new (self->recipe, n_threads, error);
  if (trial->simulation == NULL)
    return FALSE;

  hol_simulation_set_beacon (trial->simulation, hol_channel_get_beacon (service->channel));
  if (n_steps > 0)
    return visit_steps (trial, steps, n_steps, error);
  if (!(trial->protocol->times != NULL ? record_at_times : record) (trial, trial_seconds, error))
    return FALSE;

  *hol_channel_get_beacon (service->channel) = HOL_STEP_AFTER_RUN;
  measure (trial, self->plan, result->values);
  return TRUE;
}

static gboolean
open_csv (Trial *self, const char *folder, guint run, GError **error)
{
  g_autofree char *path = g_strdup_printf ("%s/%u.csv", folder, run);

  hol_csv_append_observable_names (self->line, self->schema);
  self->csv = hol_draft_new (path, HOL_DRAFT_GROWS, error);
  return self->csv != NULL;
}

/* A run that fails is a result like any other. An error means that the sweep cannot go on. */
GVariant *
hol_serve_sweep_run (HolService *service, GVariant *arguments, GError **error)
{
  const HolSweepService *self = service->sweep;
  g_autoptr (GTimer) timer = g_timer_new ();
  g_autofree HolResult *result = g_malloc (hol_result_get_size (self->plan));
  g_auto (Trial) trial = { &self->plan->protocol,
                           service->model->schema,
                           .rows = g_array_new (FALSE, FALSE, sizeof (double)),
                           .series = hol_series_new_for_schema (service->model->schema),
                           .line = g_string_new (NULL),
                           .share_done = 1 };
  g_autoptr (GError) failure = NULL;
  double trial_seconds;
  guint n_threads;
  guint run;

  g_variant_get (arguments, HOL_SWEEP_RUN_REQUEST, &run, &n_threads, &trial_seconds);
  if (*self->series_folder != '\0' && !open_csv (&trial, self->series_folder, run, error))
    return NULL;

  hol_plan_aim (self->plan, self->recipe, run);
  hol_result_start (result, self->plan, run);
  if (!compute (service, &trial, n_threads, trial_seconds, result, &failure))
    hol_result_fail (result, failure->message);

  if (trial.csv_error != NULL)
    {
      g_propagate_error (error, trial.csv_error);
      return NULL;
    }
  if (trial.csv != NULL && !hol_draft_commit (trial.csv, error))
    return NULL;

  *hol_channel_get_beacon (service->channel) = 0;
  return g_variant_new (
      "(@ayd@ad)",
      g_variant_new_fixed_array (G_VARIANT_TYPE_BYTE, result, hol_result_get_size (self->plan), 1),
      g_timer_elapsed (timer, NULL) / trial.share_done,
      g_variant_new_fixed_array (G_VARIANT_TYPE_DOUBLE, trial.rows->data, trial.rows->len,
                                 sizeof (double)));
}
