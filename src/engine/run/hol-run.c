/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-run.h"
#include "hol-overview.h"

#include <engine/hol-journal.h>
#include <holling/host/hol-values.h>

/* Without an update for so long, a busy run is stuck in one call, or is very slow. */
#define STALL_TIME (5 * G_TIME_SPAN_SECOND)

struct _HolRun
{
  GObject parent_instance;

  HolRecipe *wanted;
  HolRunThread *thread;
  GSource *wakeup;
  GSource *alarm;
  gboolean is_stalled;

  guint n_commands;
  guint n_moves;
  guint last_wish; /* the number of the last command that carried what is wanted */

  HolRunUpdate *update;
  HolOverview *overview;
};

G_DEFINE_FINAL_TYPE (HolRun, hol_run, G_TYPE_OBJECT)

enum
{
  CHANGED,
  RESTARTED,
  WANTED_CHANGED,
  STALLED,
  FORKED,
  RESTART_WANTED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

static void
set_alarm (HolRun *self)
{
  g_source_set_ready_time (self->alarm, g_get_monotonic_time () + STALL_TIME);
}

static gboolean
notice_stall (gpointer data)
{
  g_autoptr (HolRun) self = g_object_ref (data);

  self->is_stalled = TRUE;
  g_signal_emit (self, signals[STALLED], 0);
  return G_SOURCE_CONTINUE;
}

static void
give (HolRun *self, HolRunCommand command)
{
  if (!hol_run_is_busy (self))
    set_alarm (self);

  self->n_commands++;
  if (command.recipe != NULL)
    self->last_wish = self->n_commands;
  hol_run_thread_give (self->thread, command);
}

static void
move (HolRun *self, HolRunCommand command)
{
  self->n_moves++;
  give (self, command);
}

static void
update_overview (HolRun *self)
{
  GArray *rows = self->update->rows;
  guint width = HOL_ROW_VALUES + self->overview->series->columns->len;

  if (self->update->fresh_interval != 0)
    {
      hol_overview_free (self->overview);
      self->overview = hol_overview_new (hol_series_new_for_schema (self->wanted->model->schema));
      self->overview->interval = self->update->fresh_interval;
    }

  for (guint i = 0; i < rows->len; i += width)
    {
      const double *row = &g_array_index (rows, double, i);

      hol_overview_add (self->overview, (guint64) row[HOL_ROW_STEP], row[HOL_ROW_TIME],
                        row + HOL_ROW_VALUES);
    }
}

static void
want_branch (HolRun *self, const HolBranch *branch)
{
  g_clear_pointer (&self->wanted, hol_recipe_free);
  self->wanted = hol_recipe_copy (branch->recipe);
  g_free (self->wanted->values);
  self->wanted->values =
      hol_values_copy (branch->recipe->model->schema, branch->last->world->values);
  g_array_set_size (self->wanted->journal, 0);
  g_array_set_size (self->wanted->stops, 0);
}

/* The journal moves the sliders too, unless that would undo a change that is not yet in force. */
static gboolean
follow_live_values (HolRun *self)
{
  const HolRunStatus *status = &self->update->status;
  const HolList *params = &self->wanted->model->schema->params;
  gboolean has_changed = FALSE;

  if (self->update->snapshot == NULL || status->n_commands_taken < self->last_wish
      || status->refusal != NULL || status->state == HOL_RUN_FAILED)
    return FALSE;

  for (guint i = 0; i < hol_list_length (params); i++)
    if (!(((const HolParam *) hol_list_get (params, i))->flags & HOL_PARAM_ON_RESET))
      {
        has_changed |= self->wanted->values[i] != self->update->snapshot->world->values[i];
        self->wanted->values[i] = self->update->snapshot->world->values[i];
      }
  return has_changed;
}

static gboolean
read_update (gpointer data)
{
  g_autoptr (HolRun) self = g_object_ref (data);
  HolRunUpdate *update = hol_run_thread_collect (self->thread);

  if (update == NULL)
    return G_SOURCE_CONTINUE;

  hol_run_update_free (self->update);
  self->update = update;
  update_overview (self);

  self->is_stalled = FALSE;
  g_source_set_ready_time (self->alarm, -1);
  if (hol_run_is_busy (self))
    set_alarm (self);

  if (update->is_reopened)
    want_branch (self, update->branch);
  if (follow_live_values (self) || update->is_reopened)
    g_signal_emit (self, signals[WANTED_CHANGED], 0);

  for (guint i = 0; i < update->abandoned->len; i++)
    g_signal_emit (self, signals[FORKED], 0, g_ptr_array_index (update->abandoned, i));
  if (update->fresh_interval != 0)
    g_signal_emit (self, signals[RESTARTED], 0);
  g_signal_emit (self, signals[CHANGED], 0);
  return G_SOURCE_CONTINUE;
}

static gboolean
dispatch_wakeup (GSource *source, GSourceFunc callback, gpointer user_data)
{
  g_source_set_ready_time (source, -1);
  return callback (user_data);
}

static void
hol_run_finalize (GObject *object)
{
  HolRun *self = HOL_RUN (object);

  hol_run_thread_dismiss (self->thread);
  g_source_destroy (self->wakeup);
  g_source_unref (self->wakeup);
  g_source_destroy (self->alarm);
  g_source_unref (self->alarm);
  hol_run_update_free (self->update);
  hol_overview_free (self->overview);
  hol_recipe_free (self->wanted);

  G_OBJECT_CLASS (hol_run_parent_class)->finalize (object);
}

static void
hol_run_class_init (HolRunClass *klass)
{
  static const char *const names[FORKED] = { "changed", "restarted", "wanted-changed", "stalled" };

  G_OBJECT_CLASS (klass)->finalize = hol_run_finalize;

  for (guint i = 0; i < FORKED; i++)
    signals[i] = g_signal_new (names[i], HOL_TYPE_RUN, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 0);
  signals[FORKED] = g_signal_new ("forked", HOL_TYPE_RUN, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 1, G_TYPE_POINTER);
  signals[RESTART_WANTED] =
      g_signal_new ("restart-wanted", HOL_TYPE_RUN, G_SIGNAL_RUN_LAST, 0,
                    g_signal_accumulator_true_handled, NULL, NULL, G_TYPE_BOOLEAN, 0);
}

/* Below every idle, so that a fast run starves neither drawing nor accessibility. */
static GSource *
add_source (HolRun *self, GSourceFunc func, int priority)
{
  static GSourceFuncs funcs = { .dispatch = dispatch_wakeup };
  GSource *source = g_source_new (&funcs, sizeof (GSource));

  g_source_set_priority (source, priority);
  g_source_set_callback (source, func, self, NULL);
  g_source_attach (source, NULL);
  return source;
}

static void
hol_run_init (HolRun *self)
{
  self->wakeup = add_source (self, read_update, G_PRIORITY_LOW);
  self->alarm = add_source (self, notice_stall, G_PRIORITY_LOW + 1);
  self->thread = hol_run_thread_new (self->wakeup);
  self->update = hol_run_update_new ();
}

HolRun *
hol_run_new (const HolRecipe *recipe)
{
  HolRun *self = g_object_new (HOL_TYPE_RUN, NULL);

  self->wanted = hol_recipe_copy (recipe);
  self->overview = hol_overview_new (hol_series_new_for_schema (recipe->model->schema));
  hol_run_restart (self);
  return self;
}

HolRun *
hol_run_new_from_branch (const HolBranch *branch)
{
  return hol_run_reopen (branch, NULL);
}

HolRun *
hol_run_reopen (const HolBranch *branch, const HolBranch *before_restart)
{
  HolRun *self = g_object_new (HOL_TYPE_RUN, NULL);
  HolRunCommand command = { HOL_RUN_COMMAND_OPEN, .branch = hol_branch_copy (branch) };

  if (before_restart != NULL)
    command.before_restart = hol_branch_copy (before_restart);
  want_branch (self, branch);
  self->overview = hol_overview_new (hol_series_new_for_schema (branch->recipe->model->schema));
  move (self, command);
  return self;
}

HolModel *
hol_run_get_model (HolRun *self)
{
  return self->wanted->model;
}

const HolRunStatus *
hol_run_get_status (HolRun *self)
{
  return &self->update->status;
}

HolRunState
hol_run_get_state (HolRun *self)
{
  return self->update->status.state;
}

const char *
hol_run_get_message (HolRun *self)
{
  return self->update->status.message;
}

HolSnapshot *
hol_run_get_snapshot (HolRun *self)
{
  return self->update->snapshot;
}

const HolRecipe *
hol_run_get_recipe (HolRun *self)
{
  return self->update->branch != NULL ? self->update->branch->recipe : NULL;
}

gboolean
hol_run_is_outdated (HolRun *self)
{
  const HolBranch *branch = self->update->branch;

  return branch != NULL
         && hol_solver_has_changed (branch->recipe->model->system,
                                    hol_recording_get_solver_revision (branch->recording));
}

const double *
hol_run_get_start_values (HolRun *self)
{
  return (self->update->branch != NULL ? self->update->branch->recipe : self->wanted)->values;
}

HolBranch *
hol_run_copy_branch (HolRun *self)
{
  return self->update->branch != NULL ? hol_branch_copy (self->update->branch) : NULL;
}

HolBranch *
hol_run_copy_branch_so_far (HolRun *self)
{
  HolBranch branch;

  if (self->update->branch == NULL || hol_run_get_state (self) == HOL_RUN_FAILED)
    return hol_run_copy_branch (self);

  branch = *self->update->branch;
  branch.last = self->update->snapshot;
  branch.n_applied = hol_journal_count_up_to (branch.recipe, branch.last->world->step);
  return hol_branch_copy (&branch);
}

HolBranch *
hol_run_copy_branch_before_restart (HolRun *self)
{
  return self->update->before_restart != NULL ? hol_branch_copy (self->update->before_restart)
                                              : NULL;
}

const HolSeries *
hol_run_get_series (HolRun *self)
{
  return self->overview->series;
}

const HolRecipe *
hol_run_get_wanted (HolRun *self)
{
  return self->wanted;
}

void
hol_run_set_value (HolRun *self, const HolParam *param, double value)
{
  self->wanted->values[param->name.index] = value;
  give (self, (HolRunCommand){ HOL_RUN_COMMAND_SET_VALUES, hol_recipe_copy (self->wanted),
                               .event.param = param });
  g_signal_emit (self, signals[WANTED_CHANGED], 0);
}

void
hol_run_set_seed (HolRun *self, guint64 seed)
{
  self->wanted->seed = seed;
  hol_run_restart (self);
}

void
hol_run_set_backend (HolRun *self, HolBackend backend)
{
  self->wanted->backend = backend;
  hol_run_restart (self);
}

void
hol_run_restart (HolRun *self)
{
  const HolRecipe *recipe = hol_run_get_recipe (self);

  /* A change that is scheduled to be made again must have something to change. */
  for (guint i = 0; recipe != NULL && i < self->wanted->journal->len; i++)
    {
      const HolEvent *event = &g_array_index (self->wanted->journal, HolEvent, i);

      if (event->param != NULL && self->wanted->values[event->param->name.index] == event->value)
        self->wanted->values[event->param->name.index] = recipe->values[event->param->name.index];
    }
  hol_run_restart_with (self, self->wanted->values);
}

void
hol_run_restart_with (HolRun *self, const double *values)
{
  gboolean is_handled = FALSE;

  memmove (self->wanted->values, values,
           hol_list_length (&self->wanted->model->schema->params) * sizeof (double));
  g_signal_emit (self, signals[RESTART_WANTED], 0, &is_handled);
  if (!is_handled)
    move (self, (HolRunCommand){ HOL_RUN_COMMAND_START, hol_recipe_copy (self->wanted) });
  g_signal_emit (self, signals[WANTED_CHANGED], 0);
}

void
hol_run_set_every (HolRun *self, guint64 every)
{
  g_return_if_fail (every > 0);

  give (self, (HolRunCommand){ HOL_RUN_COMMAND_SET_EVERY, .steps = every });
}

gboolean
hol_run_needs_restart (HolRun *self)
{
  const HolList *params = &self->wanted->model->schema->params;
  const HolRecipe *recipe = hol_run_get_recipe (self);

  if (recipe == NULL)
    return FALSE;

  for (guint i = 0; i < hol_list_length (params); i++)
    if ((((const HolParam *) hol_list_get (params, i))->flags & HOL_PARAM_ON_RESET)
        && self->wanted->values[i] != recipe->values[i])
      return TRUE;
  return self->wanted->seed != recipe->seed || self->wanted->backend != recipe->backend;
}

const char *
hol_run_get_refusal (HolRun *self, HolSuggestion *suggestion)
{
  *suggestion = self->update->status.suggestion;
  return self->update->status.refusal;
}

void
hol_run_use_tool (HolRun *self, const HolTool *tool, HolPoint at, double radius)
{
  give (self, (HolRunCommand){ HOL_RUN_COMMAND_USE_TOOL,
                               .event = { .tool = tool, .at = at, .radius = radius } });
}

void
hol_run_undo (HolRun *self)
{
  move (self, (HolRunCommand){ HOL_RUN_COMMAND_UNDO });
}

void
hol_run_redo (HolRun *self)
{
  move (self, (HolRunCommand){ HOL_RUN_COMMAND_REDO });
}

void
hol_run_advance (HolRun *self, guint64 n_steps)
{
  move (self, (HolRunCommand){ HOL_RUN_COMMAND_ADVANCE_BY, .steps = n_steps });
}

void
hol_run_halt (HolRun *self)
{
  give (self, (HolRunCommand){ HOL_RUN_COMMAND_HALT });
}

gboolean
hol_run_is_stalled (HolRun *self)
{
  return self->is_stalled;
}

void
hol_run_interrupt (HolRun *self)
{
  give (self, (HolRunCommand){ HOL_RUN_COMMAND_INTERRUPT });
}

void
hol_run_seek (HolRun *self, guint64 step)
{
  move (self, (HolRunCommand){ HOL_RUN_COMMAND_SEEK, .steps = step });
}

void
hol_run_keep_up (HolRun *self, guint64 step)
{
  give (self, (HolRunCommand){ HOL_RUN_COMMAND_ADVANCE_TO, .steps = step });
}

void
hol_run_follow (HolRun *self, guint64 step)
{
  give (self, (HolRunCommand){ HOL_RUN_COMMAND_SEEK, .steps = step });
}

guint
hol_run_count_moves (HolRun *self)
{
  return self->n_moves;
}

gboolean
hol_run_is_busy (HolRun *self)
{
  const HolRunUpdate *update = self->update;

  return update->status.n_commands_taken != self->n_commands
         || (update->snapshot != NULL && update->snapshot->world->step < update->status.goal);
}
