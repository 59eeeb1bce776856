/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-driver.h"
#include "hol-history.h"
#include "hol-overview.h"

#include <engine/hol-journal.h>
#include <engine/input/hol-input.h>
#include <holling/host/hol-values.h>

/* Uses of one slider or tool that follow each other this closely are undone together. */
#define GESTURE_GAP (400 * G_TIME_SPAN_MILLISECOND)

struct _HolDriver
{
  HolHistory *history;
  HolBranch *before_restart;
  gboolean was_interrupted;

  HolRunStatus status;
  HolRunUpdate *update; /* being gathered */
  HolRecording *shown;  /* what the overview is of */
  guint64 next_row;     /* the number of the next that it takes */
  guint64 least_interval;

  HolEvent last_use;
  gint64 last_use_time;
};

HolDriver *
hol_driver_new (void)
{
  HolDriver *self = g_new0 (HolDriver, 1);

  self->status.every = 1;
  self->update = hol_run_update_new ();
  return self;
}

void
hol_driver_free (HolDriver *self)
{
  g_clear_pointer (&self->history, hol_history_free);
  g_clear_pointer (&self->before_restart, hol_branch_free);
  g_clear_pointer (&self->shown, hol_recording_unref);
  hol_run_update_free (self->update);
  g_free (self->status.message);
  g_free (self->status.refusal);
  g_free (self);
}

const HolRunStatus *
hol_driver_get_status (HolDriver *self)
{
  return &self->status;
}

static const HolWorld *
get_world (HolDriver *self)
{
  return hol_simulation_get_world (hol_history_get_simulation (self->history));
}

static void
set_state (HolDriver *self, HolRunState state, const char *message)
{
  self->status.state = state;
  g_free (self->status.message);
  self->status.message = g_strdup (message);
}

static void
set_refusal (HolDriver *self, const GError *error, HolSuggestion suggestion)
{
  g_free (self->status.refusal);
  self->status.refusal = error != NULL ? g_strdup (error->message) : NULL;
  self->status.suggestion = suggestion;
}

static void
update_state (HolDriver *self, const GError *error)
{
  const HolWorld *world = get_world (self);
  const HolSchema *schema = world->schema;

  self->was_interrupted =
      error != NULL && g_cancellable_is_cancelled (g_cancellable_get_current ());
  if (error != NULL)
    set_state (self, HOL_RUN_FAILED, error->message);
  else if (hol_history_has_ended (self->history))
    set_state (self, HOL_RUN_FINISHED,
               world->is_finished ? schema->finished_message : schema->unfinished_message);
  else
    set_state (self, HOL_RUN_READY, NULL);

  if (self->status.state != HOL_RUN_READY)
    self->status.goal = world->step;
  self->status.is_seeking &= world->step < self->status.goal;
}

/* After the history has gone back, it must come forward to @goal before anything else is done. */
static void
return_to (HolDriver *self, guint64 goal, const GError *error)
{
  self->status.goal = goal;
  self->status.is_seeking = TRUE;
  update_state (self, error);
}

static void
seek (HolDriver *self, guint64 step)
{
  g_autoptr (GError) error = NULL;

  hol_history_rewind (self->history, step, &error);
  return_to (self, step, error);
}

static void
take_history (HolDriver *self, HolHistory *history, const GError *error, HolSuggestion suggestion)
{
  set_refusal (self, error, suggestion);
  if (history != NULL)
    {
      g_clear_pointer (&self->history, hol_history_free);
      self->history = history;
      return_to (self, get_world (self)->step, NULL);
    }
  else if (self->history == NULL)
    set_state (self, HOL_RUN_FAILED, error->message);
  else if (self->was_interrupted)
    seek (self, hol_history_get_reach (self->history));
  else
    self->status.goal = get_world (self)->step;
}

static void
start (HolDriver *self, const HolRecipe *recipe)
{
  g_autoptr (GError) error = NULL;
  HolSuggestion suggestion = { NULL };
  HolHistory *history = NULL;

  if (hol_recipe_check (recipe, &suggestion, &error))
    history = hol_history_new (recipe, self->status.every, &error);

  if (history != NULL && self->history != NULL && hol_history_get_reach (self->history) > 0)
    {
      g_clear_pointer (&self->before_restart, hol_branch_free);
      self->before_restart = hol_history_copy_branch (self->history);
      self->status.n_edits++;
    }
  take_history (self, history, error, suggestion);
}

static void
open_branch (HolDriver *self, const HolBranch *branch)
{
  g_autoptr (GError) error = NULL;
  HolHistory *history = hol_history_open (branch, &error);

  self->status.every = branch->every;
  take_history (self, history, error, (HolSuggestion){ NULL });
}

static guint
get_last_gesture (HolDriver *self)
{
  return hol_journal_get_last_gesture (
      hol_simulation_get_recipe (hol_history_get_simulation (self->history)));
}

static void
apply (HolDriver *self, const HolRunCommand *command, const HolEvent *events, guint n_events)
{
  gboolean continues = command->event.param == self->last_use.param
                       && command->event.tool == self->last_use.tool
                       && command->time - self->last_use_time < GESTURE_GAP;
  g_autoptr (GError) error = NULL;
  HolBranch *abandoned = NULL;
  guint gesture;

  if (self->status.state == HOL_RUN_FAILED || n_events == 0)
    return;

  self->last_use = command->event;
  self->last_use_time = command->time;
  gesture = get_last_gesture (self);
  hol_history_apply (self->history, events, n_events, continues, &abandoned, &error);
  self->status.n_edits += get_last_gesture (self) != gesture;
  if (abandoned != NULL)
    g_ptr_array_add (self->update->abandoned, abandoned);
  update_state (self, error);
}

/* What the journal has in store must stay legal too, unless the change is to abandon it. */
static gboolean
check_events (
    HolDriver *self, const HolEvent *events, guint n_events, HolSuggestion *advice, GError **error)
{
  const HolWorld *world = get_world (self);
  const HolRecipe *recipe = hol_simulation_get_recipe (hol_history_get_simulation (self->history));
  g_autofree double *values = hol_values_copy (world->schema, world->values);
  g_autoptr (HolRecipe) changed = NULL;

  if (world->step < hol_history_get_reach (self->history)
      || hol_journal_count_up_to (recipe, world->step) == recipe->journal->len)
    return hol_events_check (events, n_events, world->schema, values, advice, error);

  changed = hol_recipe_copy (recipe);
  for (guint i = 0; i < n_events; i++)
    hol_recipe_add_event (changed, &events[i]);
  return hol_recipe_check (changed, advice, error);
}

/* Changes together the live parameters that differ, since one may be legal only with another. */
static gboolean
change_live_values (HolDriver *self,
                    const HolRunCommand *command,
                    HolSuggestion *advice,
                    GError **error)
{
  const HolWorld *world = get_world (self);
  const double *wanted = command->recipe->values;
  g_autofree HolEvent *events = g_new (HolEvent, hol_list_length (&world->schema->params) + 1);
  guint n_events = 0;

  for (guint i = 0; i < hol_list_length (&world->schema->params); i++)
    {
      const HolParam *param = hol_list_get (&world->schema->params, i);

      if (!(param->flags & HOL_PARAM_ON_RESET) && wanted[i] != world->values[i]
          && hol_input_list_find (command->recipe->inputs, param->name.id) == NULL)
        events[n_events++] = (HolEvent){ .step = world->step, .param = param, .value = wanted[i] };
    }

  if (!check_events (self, events, n_events, advice, error))
    return FALSE;

  apply (self, command, events, n_events);
  return TRUE;
}

static void
set_values (HolDriver *self, const HolRunCommand *command)
{
  g_autoptr (GError) error = NULL;
  HolSuggestion suggestion = { NULL };

  if (self->status.state == HOL_RUN_FAILED
      || change_live_values (self, command, &suggestion, &error))
    hol_recipe_check (command->recipe, &suggestion, &error);
  set_refusal (self, error, suggestion);
}

static void
revise (HolDriver *self, const HolRunCommand *command)
{
  guint64 goal = MAX (self->status.goal, get_world (self)->step);
  g_autoptr (GError) error = NULL;

  set_refusal (self, NULL, (HolSuggestion){ NULL });
  self->last_use_time = 0;

  if (command->kind == HOL_RUN_COMMAND_REDO && hol_history_can_redo (self->history))
    hol_history_redo (self->history, &error);
  else if (command->kind == HOL_RUN_COMMAND_UNDO && hol_history_can_undo (self->history))
    hol_history_undo (self->history, &error);
  else
    {
      if (command->kind == HOL_RUN_COMMAND_UNDO && self->before_restart != NULL)
        {
          g_autoptr (HolBranch) branch = g_steal_pointer (&self->before_restart);

          open_branch (self, branch);
          self->update->is_reopened = TRUE;
        }
      return;
    }
  return_to (self, goal, error);
}

static void
obey_with_history (HolDriver *self, const HolRunCommand *command)
{
  guint64 *goal = &self->status.goal;

  switch (command->kind)
    {
    case HOL_RUN_COMMAND_USE_TOOL:
      apply (self, command, &command->event, 1);
      break;
    case HOL_RUN_COMMAND_UNDO:
    case HOL_RUN_COMMAND_REDO:
      revise (self, command);
      break;
    case HOL_RUN_COMMAND_SET_EVERY:
      hol_history_set_every (self->history, command->steps);
      break;
    case HOL_RUN_COMMAND_ADVANCE_BY:
      *goal += MIN (command->steps, G_MAXUINT64 - *goal);
      break;
    case HOL_RUN_COMMAND_ADVANCE_TO:
      *goal = MAX (*goal, command->steps);
      break;
    case HOL_RUN_COMMAND_SEEK:
      set_refusal (self, NULL, (HolSuggestion){ NULL });
      seek (self, command->steps);
      break;
    case HOL_RUN_COMMAND_HALT:
    case HOL_RUN_COMMAND_INTERRUPT:
      *goal = get_world (self)->step;
      break;
    default:
      break;
    }

  if (self->status.state != HOL_RUN_READY)
    *goal = get_world (self)->step;
}

void
hol_driver_obey (HolDriver *self, const HolRunCommand *command)
{
  self->status.n_commands_taken++;
  self->status.is_seeking = FALSE;
  if (command->kind == HOL_RUN_COMMAND_SET_EVERY)
    self->status.every = command->steps;
  if (command->before_restart != NULL)
    {
      g_clear_pointer (&self->before_restart, hol_branch_free);
      self->before_restart = hol_branch_copy (command->before_restart);
    }

  if (command->kind == HOL_RUN_COMMAND_START)
    start (self, command->recipe);
  else if (command->kind == HOL_RUN_COMMAND_OPEN)
    open_branch (self, command->branch);
  else if (command->kind == HOL_RUN_COMMAND_SET_VALUES)
    set_values (self, command);
  else if (self->history != NULL)
    obey_with_history (self, command);
}

gboolean
hol_driver_has_work (HolDriver *self)
{
  return self->status.state == HOL_RUN_READY && get_world (self)->step < self->status.goal;
}

void
hol_driver_work_briefly (HolDriver *self)
{
  g_autoptr (GError) error = NULL;

  hol_history_advance_briefly (self->history, self->status.goal, &error);
  update_state (self, error);
}

static void
gather_rows (HolDriver *self, HolRecording *recording, HolRunUpdate *update)
{
  guint64 n_rows = hol_recording_count_rows (recording);
  guint width = hol_recording_get_width (recording);
  g_autofree double *row = g_new (double, width);

  if (recording != self->shown)
    {
      g_clear_pointer (&self->shown, hol_recording_unref);
      self->shown = hol_recording_ref (recording);
      self->next_row = 0;
      self->least_interval = update->fresh_interval =
          hol_overview_find_interval (MAX (n_rows, 1) - 1);
    }

  while (TRUE)
    {
      guint64 interval = MAX (self->least_interval, hol_overview_find_interval (self->next_row));
      guint64 picked = hol_overview_pick (self->next_row, interval);

      if (picked >= n_rows || !hol_recording_read (recording, picked, 1, row, NULL))
        break;
      row[HOL_ROW_STEP] = (double) picked;
      g_array_append_vals (update->rows, row, width);
      self->next_row += interval;
    }
}

HolRunUpdate *
hol_driver_write_update (HolDriver *self)
{
  HolRunUpdate *update = self->update;

  self->update = hol_run_update_new ();
  update->status = self->status;
  update->status.message = g_strdup (self->status.message);
  update->status.refusal = g_strdup (self->status.refusal);
  if (self->history == NULL)
    return update;

  update->status.reach = hol_history_get_reach (self->history);
  update->status.can_undo = hol_history_can_undo (self->history) || self->before_restart != NULL;
  update->status.can_redo = hol_history_can_redo (self->history);
  update->snapshot = hol_snapshot_ref (hol_history_get_snapshot (self->history));
  update->branch = hol_history_copy_branch (self->history);
  if (self->before_restart != NULL)
    update->before_restart = hol_branch_copy (self->before_restart);
  if (update->branch != NULL)
    {
      update->status.every = update->branch->every;
      gather_rows (self, update->branch->recording, update);
    }
  return update;
}
