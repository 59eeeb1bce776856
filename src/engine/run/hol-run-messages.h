/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-branch.h"

#include <gio/gio.h>

/* What passes between a HolRun and its thread: commands one way, and updates the other. */

typedef enum
{
  HOL_RUN_COMMAND_START,      /* recipe; if it is refused, the old simulation stays */
  HOL_RUN_COMMAND_OPEN,       /* branch, and before_restart or NULL */
  HOL_RUN_COMMAND_SET_VALUES, /* recipe, and in event.param the one that was edited */
  HOL_RUN_COMMAND_USE_TOOL,   /* event */
  HOL_RUN_COMMAND_UNDO,
  HOL_RUN_COMMAND_REDO,
  HOL_RUN_COMMAND_SET_EVERY,  /* steps */
  HOL_RUN_COMMAND_ADVANCE_BY, /* steps */
  HOL_RUN_COMMAND_ADVANCE_TO, /* steps; never back */
  HOL_RUN_COMMAND_SEEK,       /* steps; later commands wait for it */
  HOL_RUN_COMMAND_HALT,
  HOL_RUN_COMMAND_INTERRUPT, /* breaks off a step that does not end */
  HOL_RUN_COMMAND_QUIT,
} HolRunCommandKind;

typedef struct
{
  HolRunCommandKind kind;
  HolRecipe *recipe;
  HolBranch *branch;
  HolBranch *before_restart;
  HolEvent event;
  guint64 steps;

  /* The thread fills these in. */
  gint64 time;
  GCancellable *superseded;
} HolRunCommand;

typedef enum
{
  HOL_RUN_STARTING,
  HOL_RUN_READY,
  HOL_RUN_FINISHED,
  HOL_RUN_FAILED,
} HolRunState;

/* How a run stands. */
typedef struct
{
  guint n_commands_taken;
  HolRunState state;
  char *message; /* why it finished or failed, or NULL */
  char *refusal; /* why the values last given are not in force, or NULL */
  HolSuggestion suggestion;

  guint64 goal;  /* the step that it is making for */
  guint64 reach; /* the furthest that it has been */
  guint64 every; /* the steps from one recorded row to the next */
  gboolean is_seeking;
  guint n_edits; /* strokes, slider moves and restarts so far, each of which one undo takes back */
  gboolean can_undo;
  gboolean can_redo;
} HolRunStatus;

/* What has happened since an update was last collected. */
typedef struct
{
  HolRunStatus status;
  HolSnapshot *snapshot; /* these two are NULL until a start has succeeded */
  HolBranch *branch;
  HolBranch *before_restart; /* NULL unless there is a restart to take back */
  gboolean is_reopened;      /* the recipe is no longer the one last asked for */
  GPtrArray *abandoned;      /* a HolBranch for each future that a change to the past has left */

  guint64 fresh_interval; /* unless 0, the overview begins again with this interval */
  GArray *rows;           /* for the overview; each has its number in place of its step */
} HolRunUpdate;

void hol_run_command_free (HolRunCommand *self);

HolRunUpdate *hol_run_update_new (void);
void hol_run_update_free (HolRunUpdate *self);

/* Folds in an update that was never collected. */
void hol_run_update_absorb (HolRunUpdate *self, HolRunUpdate *older);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HolRunCommand, hol_run_command_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (HolRunUpdate, hol_run_update_free)
