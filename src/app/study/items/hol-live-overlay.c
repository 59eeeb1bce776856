/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-live-overlay.h"

#include <app/study/hol-recomputer.h>
#include <app/study/hol-study.h>
#include <engine/input/hol-landscape.h>
#include <engine/input/hol-recipe-inputs.h>
#include <engine/run/hol-overview.h>
#include <glib/gi18n.h>
#include <holling/host/hol-values.h>

#define REFRESH_GAP_MS 500
#define MAX_ROWS 4000
#define N_MOVES_PER_SPAN 4

/* With fewer rows than this so far, it is no fault that there is no overlay. */
#define FEW_ROWS 10

struct _HolLiveOverlay
{
  HolItem *item;
  HolRun *run;
  HolOverlaySettings settings;
  HolModel *model;
  double *values;

  HolOverlay *result;
  char *problem;

  HolRecomputer *recomputer;
};

/* A request, with references to all that it points at. */
typedef struct
{
  HolOverlayRequest request;
  gboolean is_early;
  HolBranch *branch; /* if the overview is thinned */
  HolModel *model;
  HolModel *run_model;
  HolOverlay *previous;
  double *values;
  HolOverlay *result;
} Job;

void
hol_run_get_recent_times (HolRun *run, double *from, double *to)
{
  const HolSchema *schema = hol_run_get_model (run)->schema;
  const HolSnapshot *snapshot = hol_run_get_snapshot (run);
  double start = hol_values_get_start_time (schema, hol_run_get_start_values (run));
  double duration = hol_values_get_duration (schema, hol_run_get_start_values (run));
  double elapsed = snapshot != NULL ? snapshot->world->time - start : 0;
  double span = duration > 0 ? duration : 1;
  double move = span / N_MOVES_PER_SPAN;

  *from = start + MAX (ceil ((elapsed - span) / move), 0) * move;
  *to = *from + span;
}

static void
job_free (gpointer data)
{
  Job *job = data;

  g_clear_pointer (&job->result, hol_overlay_unref);
  hol_series_unref (job->request.data);
  g_clear_pointer (&job->branch, hol_branch_free);
  hol_model_unref (job->model);
  hol_model_unref (job->run_model);
  g_clear_pointer (&job->previous, hol_overlay_unref);
  g_free (job->values);
  g_free (job);
}

/* A prediction holds only until a rate of its ODE or an input changes, or a tool is used. Returns a
 * time after the last such event before @to, and sets @values to the run's from then on. */
static double
follow_journal (HolLiveOverlay *self, double to, double *values)
{
  const HolRecipe *recipe = hol_run_get_recipe (self->run);
  const HolSchema *schema = recipe->model->schema;
  const HolParam *time_step = hol_list_find (&schema->params, schema->time_step_param);
  guint64 now = hol_run_get_snapshot (self->run)->world->step, step = 0;
  double time = hol_values_get_start_time (schema, recipe->values), since = -INFINITY;

  for (guint i = 0; i < recipe->journal->len; i++)
    {
      const HolEvent *event = &g_array_index (recipe->journal, HolEvent, i);
      double dt = time_step != NULL ? values[time_step->name.index] : 1;
      const HolParam *rate;

      time += (event->step - step) * dt;
      step = event->step;
      if (step > now || time >= to)
        break;

      /* The row of a tool's own step was recorded before it was used. */
      if (event->param == NULL)
        {
          since = time + dt / 2;
          continue;
        }
      values[event->param->name.index] = event->value;
      rate = hol_list_find (&self->model->schema->params, event->param->name.id);
      if (rate != NULL && hol_system_uses_param (self->model->system, rate))
        since = fmax (since, time - dt / 2);
    }

  time = fmin (to, hol_run_get_snapshot (self->run)->world->time);
  hol_recipe_drive_values (recipe, time, values);
  return fmax (since, hol_recipe_find_last_change (recipe, time));
}

static gpointer
job_new (gpointer owner)
{
  HolLiveOverlay *self = owner;
  const HolOverlaySettings *settings = &self->settings;
  const HolWorld *world = hol_run_get_snapshot (self->run)->world;
  Job *job = g_new0 (Job, 1);
  double from;
  double to;
  double until;
  gboolean is_following = isnan (settings->from) && isnan (settings->to);

  hol_run_get_recent_times (self->run, &from, &until);
  to = (from + until) / 2;
  if (!is_following)
    {
      from = isnan (settings->from) ? -INFINITY : settings->from;
      to = isnan (settings->to) ? INFINITY : settings->to;
    }

  job->branch = hol_run_copy_branch (self->run);
  if (job->branch != NULL && job->branch->n_rows <= HOL_OVERVIEW_MAX_ROWS)
    g_clear_pointer (&job->branch, hol_branch_free);
  job->model = hol_model_ref (self->model);
  job->run_model = hol_model_ref (hol_run_get_model (self->run));
  job->previous = self->result != NULL && self->result->mode == HOL_OVERLAY_FITTED
                      ? hol_overlay_ref (self->result)
                      : NULL;
  if (settings->mode == HOL_OVERLAY_PREDICTED)
    {
      double since;

      job->values = hol_values_copy (world->schema, hol_run_get_recipe (self->run)->values);
      since = follow_journal (self, is_following ? INFINITY : to, job->values);
      if (is_following && since > from)
        to += since - from;
      from = fmax (from, since);
      until = fmin (until, hol_recipe_find_next_change (hol_run_get_recipe (self->run), from));
    }
  else
    job->values = hol_values_copy (self->model->schema, self->values);

  job->request = (HolOverlayRequest){
    .schema = self->model->schema,
    .system = self->model->system,
    .mode = settings->mode,
    .data = hol_series_slice (hol_run_get_series (self->run), from, MAX (until, to), MAX_ROWS),
    .columns = { settings->columns[0], settings->columns[1] },
    .from = from,
    .to = to,
    .until = until,
    .previous = job->previous,
    .values = job->values,
    .run_schema = world->schema,
  };
  job->is_early = hol_series_get_n_rows (job->request.data) < FEW_ROWS && world->time < to
                  && !world->is_finished;
  return job;
}

/* A long run's overview has too few rows in the window to show its cycle. */
static gboolean
read_recording (Job *job, GCancellable *cancellable, GError **error)
{
  HolOverlayRequest *request = &job->request;
  HolTimes times = { request->from, MAX (request->until, request->to) };
  g_autoptr (HolDownsampler) downsampler =
      hol_downsampler_new_for_recording (job->branch->recording, job->run_model->schema);
  g_autoptr (HolExcerpt) excerpt = hol_downsampler_read (
      downsampler, &(HolDownsamplerRequest){ job->branch->n_rows, times, times, HOL_KEEP_SAMPLE },
      cancellable, error);

  if (excerpt == NULL)
    return FALSE;

  hol_series_unref (request->data);
  request->data = hol_series_slice (excerpt->series, -INFINITY, INFINITY, MAX_ROWS);
  return TRUE;
}

static gboolean
compute (gpointer data, GCancellable *cancellable, GError **error)
{
  Job *job = data;

  if (job->branch == NULL || read_recording (job, cancellable, error))
    job->result = hol_overlay_new (&job->request, cancellable, error);
  return job->result != NULL;
}

/* Takes over @result. */
static void
set_result (HolLiveOverlay *self, HolOverlay *result, const char *problem)
{
  g_clear_pointer (&self->result, hol_overlay_unref);
  g_free (self->problem);
  self->result = result;
  self->problem = g_strdup (problem);
  hol_item_emit_changed (self->item);
}

static void
on_computed (gpointer owner, gpointer data, const GError *error)
{
  HolLiveOverlay *self = owner;
  Job *job = data;
  HolOverlay *overlay = g_steal_pointer (&job->result);

  if (overlay != NULL && overlay->mode != HOL_OVERLAY_BY_HAND)
    for (guint i = 0; i < hol_list_length (&overlay->schema->params); i++)
      if (hol_system_uses_param (self->model->system, hol_list_get (&overlay->schema->params, i)))
        self->values[i] = overlay->values[i];

  if (overlay == NULL && job->is_early)
    set_result (self, NULL, _ ("Waiting for the run to go a little further."));
  else
    set_result (self, overlay, error != NULL ? error->message : NULL);
}

static void
refresh (HolLiveOverlay *self, guint gap_ms)
{
  if (!self->settings.is_on || self->model == NULL || hol_run_get_snapshot (self->run) == NULL)
    return;

  if (self->settings.mode != HOL_OVERLAY_PREDICTED
      || hol_recipe_get_map (hol_run_get_wanted (self->run)) == NULL)
    hol_recomputer_queue (self->recomputer, gap_ms);
  else if (self->problem == NULL)
    set_result (self, NULL,
                _ ("On a map each cell has its own theory, so no one curve is predicted."));
}

static void
on_run_changed (HolLiveOverlay *self)
{
  refresh (self, REFRESH_GAP_MS);
}

static void
start_afresh (HolLiveOverlay *self)
{
  const HolSchema *schema = hol_run_get_model (self->run)->schema;

  hol_recomputer_cancel (self->recomputer);
  set_result (self, NULL, self->settings.is_on ? NULL : schema->no_overlay_reason);
  refresh (self, 0);
}

static void
choose_model (HolLiveOverlay *self)
{
  HolCatalog *catalog = hol_study_get_catalog (hol_item_get_study (self->item));
  const char *id = self->settings.columns[1] != NULL ? "lotka-volterra" : "logistic";

  if (self->settings.mode == HOL_OVERLAY_PREDICTED)
    id = hol_run_get_model (self->run)->schema->mean_field;
  if (self->model != NULL && g_strcmp0 (self->model->schema->id, id) == 0)
    return;

  g_clear_pointer (&self->model, hol_model_unref);
  g_clear_pointer (&self->values, g_free);
  self->model = id != NULL
                    ? hol_catalog_open_theory (catalog, hol_run_get_model (self->run), id, NULL)
                    : NULL;
  if (self->model != NULL && !hol_system_has (self->model->system, HOL_SYSTEM_STANDS_ALONE))
    g_clear_pointer (&self->model, hol_model_unref);
  if (self->model == NULL)
    return;

  /* The initial values are taken from the run. */
  self->values = hol_values_new (self->model->schema);
  for (guint i = 0; i < hol_system_get_n_states (self->model->system); i++)
    if (hol_system_get_initial_param (self->model->system, i) != NULL)
      self->values[hol_system_get_initial_param (self->model->system, i)->name.index] = NAN;
}

const HolOverlaySettings *
hol_live_overlay_get_settings (HolLiveOverlay *self)
{
  return &self->settings;
}

void
hol_live_overlay_set_settings (HolLiveOverlay *self, const HolOverlaySettings *settings)
{
  self->settings = *settings;
  self->settings.is_on = settings->is_on && settings->columns[0] != NULL;
  choose_model (self);
  start_afresh (self);
  hol_item_note_change (self->item, HOL_CHANGE_MINOR);
}

HolModel *
hol_live_overlay_get_model (HolLiveOverlay *self)
{
  return self->model;
}

const double *
hol_live_overlay_get_values (HolLiveOverlay *self)
{
  return self->values;
}

void
hol_live_overlay_set_value (HolLiveOverlay *self, const HolParam *param, double value)
{
  self->values[param->name.index] = value;
  refresh (self, 0);
  hol_item_note_change (self->item, HOL_CHANGE_MINOR);
}

const HolOverlay *
hol_live_overlay_get_result (HolLiveOverlay *self)
{
  return self->result;
}

gboolean
hol_live_overlay_is_computing (HolLiveOverlay *self)
{
  return hol_recomputer_get_job (self->recomputer) != NULL;
}

const char *
hol_live_overlay_get_problem (HolLiveOverlay *self)
{
  return self->problem;
}

HolLiveOverlay *
hol_live_overlay_new (HolItem *item, HolRun *run)
{
  static const HolRecomputerFuncs funcs = { job_new, compute, on_computed, job_free };
  HolLiveOverlay *self = g_new0 (HolLiveOverlay, 1);
  HolOverlayChoice choice = hol_overlay_choose (hol_run_get_model (run)->schema);
  HolOverlaySettings settings = {
    choice.model != NULL, choice.mode, { choice.columns[0], choice.columns[1] }, NAN, NAN
  };

  self->item = item;
  self->run = run;
  self->recomputer = hol_recomputer_new (&funcs, self);
  g_signal_connect_swapped (run, "restarted", G_CALLBACK (start_afresh), self);
  g_signal_connect_swapped (run, "changed", G_CALLBACK (on_run_changed), self);
  hol_live_overlay_set_settings (self, &settings);
  return self;
}

void
hol_live_overlay_free (HolLiveOverlay *self)
{
  g_signal_handlers_disconnect_by_data (self->run, self);
  hol_recomputer_free (self->recomputer);
  g_clear_pointer (&self->result, hol_overlay_unref);
  g_clear_pointer (&self->model, hol_model_unref);
  g_free (self->problem);
  g_free (self->values);
  g_free (self);
}
