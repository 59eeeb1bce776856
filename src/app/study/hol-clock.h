/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <engine/run/hol-run.h>

#define HOL_MAX_WARP 1000

/* The time scales that a user may give. */
extern const HolParam hol_time_scale_param;

/* Paces the runs of a study. At 1× it asks for 30 frames a second, and a frame is as many steps as
 * a run's warp. Linked runs keep one time, at the pace of the slowest that has not ended.
 *
 * Signals:
 *   changed   a link, a time scale or a warp may have changed
 *
 * Properties:
 *   playing (gboolean)
 *   speed (char *)       "0.5", "1", "2" or "max"
 */
#define HOL_TYPE_CLOCK (hol_clock_get_type ())
G_DECLARE_FINAL_TYPE (HolClock, hol_clock, HOL, CLOCK, GObject)

HolClock *hol_clock_new (void);

/* A run begins linked to none, with a time scale of 1. Calls about any other run do nothing. */
void hol_clock_add_run (HolClock *self, HolRun *run);
void hol_clock_remove_run (HolClock *self, HolRun *run);

/* Runs are linked by being in a group of the same name. NULL gives a run a new one of its own. */
const char *hol_clock_get_group (HolClock *self, HolRun *run);
void hol_clock_set_group (HolClock *self, HolRun *run, const char *name);
gboolean hol_clock_are_linked (HolClock *self, HolRun *run, HolRun *other);

/* What the run's time is multiplied by to give the clock's. */
double hol_clock_get_time_scale (HolClock *self, HolRun *run);
void hol_clock_set_time_scale (HolClock *self, HolRun *run, double scale);

/* Those of linked runs change together. */
double hol_clock_get_warp (HolClock *self, HolRun *run);
void hol_clock_set_warp (HolClock *self, HolRun *run, double warp);

gboolean hol_clock_is_playing (HolClock *self);
void hol_clock_set_playing (HolClock *self, gboolean is_playing);

/* Pauses, and takes @run to @step and the runs linked to it to the same time. */
void hol_clock_seek (HolClock *self, HolRun *run, guint64 step);

/* Pauses, and takes one step of every run; of linked runs, the longest of their steps. */
void hol_clock_step (HolClock *self);
void hol_clock_reset (HolClock *self);

/* If the last edit of @run was its part of a reset, gives once the bond of those edits; else 0. */
GQuark hol_clock_take_reset (HolClock *self, HolRun *run);
