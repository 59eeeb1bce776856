/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-run-thread.h"

#include <engine/hol-simulation.h>

/* A simulation that steps on a thread of its own, as the main thread sees it. No call waits: each
 * asks for something, and the result comes with a later signal.
 *
 * Signals:
 *   changed          there is a new snapshot, state or refusal
 *   restarted        the series has begun again, or lost its end; comes before "changed"
 *   restart-wanted   a handler that sees to it in another way returns TRUE, and the run stays put
 *   forked           (const HolBranch *) a change to the past has left this future behind
 *   stalled          see hol_run_is_stalled(); it is so until "changed"
 *   wanted-changed   a value, the seed or the back end has been set
 */
#define HOL_TYPE_RUN (hol_run_get_type ())
G_DECLARE_FINAL_TYPE (HolRun, hol_run, HOL, RUN, GObject)

HolRun *hol_run_new (const HolRecipe *recipe);
HolRun *hol_run_new_from_branch (const HolBranch *branch);

/* The same, for a run whose last restart can still be undone. @before_restart may be NULL. */
HolRun *hol_run_reopen (const HolBranch *branch, const HolBranch *before_restart);

HolModel *hol_run_get_model (HolRun *self);
HolRunState hol_run_get_state (HolRun *self);

/* Why it has finished or failed, or NULL. */
const char *hol_run_get_message (HolRun *self);

/* These are good until the next signal. The snapshot and the recipe are NULL until the run has
 * started. The series is an overview, and goes on past the snapshot of a rewound run. */
const HolRunStatus *hol_run_get_status (HolRun *self);
HolSnapshot *hol_run_get_snapshot (HolRun *self);
const HolRecipe *hol_run_get_recipe (HolRun *self);

/* Whether it was opened with rows from a solver that has since been corrected. */
gboolean hol_run_is_outdated (HolRun *self);

/* The values that it started with, or will. */
const double *hol_run_get_start_values (HolRun *self);
const HolSeries *hol_run_get_series (HolRun *self);

/* The run up to its newest step, or only up to its snapshot; NULL until it has started. Both keep
 * the whole journal, so a run opened on either goes the same way as this one. */
HolBranch *hol_run_copy_branch (HolRun *self);
HolBranch *hol_run_copy_branch_so_far (HolRun *self);

/* What undoing its last restart would bring back, or NULL. */
HolBranch *hol_run_copy_branch_before_restart (HolRun *self);

/* What the user has asked for, and what a restart would begin with. */
const HolRecipe *hol_run_get_wanted (HolRun *self);

/* Live parameters change before the next step, unless the model refuses; the rest on a restart. */
void hol_run_set_value (HolRun *self, const HolParam *param, double value);

/* These restart the run. */
void hol_run_set_seed (HolRun *self, guint64 seed);
void hol_run_set_backend (HolRun *self, HolBackend backend);
void hol_run_restart (HolRun *self);
void hol_run_restart_with (HolRun *self, const double *values);

/* The steps from one recorded row to the next, from now on. */
void hol_run_set_every (HolRun *self, guint64 every);

/* Whether the seed, the back end or a parameter that is not live differs from what is wanted. */
gboolean hol_run_needs_restart (HolRun *self);

/* Why what is wanted is not in force, or NULL. */
const char *hol_run_get_refusal (HolRun *self, HolSuggestion *suggestion);

void hol_run_use_tool (HolRun *self, const HolTool *tool, HolPoint at, double radius);

/* Takes back the last stroke or slider move, and computes the present again without it. With none
 * left, it takes back the last restart. */
void hol_run_undo (HolRun *self);
void hol_run_redo (HolRun *self);

/* Adds to the steps still to take. G_MAXUINT64 goes on until hol_run_halt(). */
void hol_run_advance (HolRun *self, guint64 n_steps);
void hol_run_halt (HolRun *self);

/* Whether one call of the model's has gone on for seconds. Interrupting it makes the run fail, at
 * the last step that it took. */
gboolean hol_run_is_stalled (HolRun *self);
void hol_run_interrupt (HolRun *self);

/* Goes to any step, back or forth, exactly. */
void hol_run_seek (HolRun *self, guint64 step);

/* For a clock: these go to a step without counting as moves, and the first never goes back. */
void hol_run_keep_up (HolRun *self, guint64 step);
void hol_run_follow (HolRun *self, guint64 step);

/* How many other calls so far may have moved the run in time. */
guint hol_run_count_moves (HolRun *self);

/* Whether anything that was asked for is not yet in the snapshot. */
gboolean hol_run_is_busy (HolRun *self);
