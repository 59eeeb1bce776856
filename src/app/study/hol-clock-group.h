/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <engine/run/hol-run.h>

/* Some runs that keep one time. It is theirs multiplied by their scales, from when each joined. */
typedef struct _HolClockGroup HolClockGroup;

/* A run in a group, which does not own it. */
typedef struct
{
  HolRun *run;
  double scale;
  double warp; /* the most steps that it wants in a frame */

  /* The group's own. */
  double start;
  double left_at; /* when the others went on without its having settled, or INFINITY */
  guint n_moves;
  gboolean is_new;
} HolClockedRun;

HolClockGroup *hol_clock_group_new (void);
void hol_clock_group_free (HolClockGroup *self);

void hol_clock_group_add (HolClockGroup *self, HolClockedRun *member);
void hol_clock_group_remove (HolClockGroup *self, HolClockedRun *member);
guint hol_clock_group_count (HolClockGroup *self);

/* Call when a run has changed. One that has been moved by anything else is given a new start. */
void hol_clock_group_settle (HolClockGroup *self, HolClockedRun *member);

void hol_clock_group_set_scale (HolClockGroup *self, HolClockedRun *member, double scale);

/* The steps that a run takes in a frame. Setting them changes the others' in proportion. */
double hol_clock_group_get_warp (HolClockGroup *self, const HolClockedRun *member);
void hol_clock_group_set_warp (HolClockGroup *self, const HolClockedRun *member, double warp);

/* Moves on by @n_frames, which may be INFINITY, as far as the slowest run allows. One that has
 * stalled is left behind, and is waited for again once it answers. */
void hol_clock_group_play (HolClockGroup *self, double n_frames);

/* Stops any run that is still on its way to the present, and goes back to the slowest. */
void hol_clock_group_halt (HolClockGroup *self);

/* Moves on by the longest of the runs' steps. */
void hol_clock_group_step (HolClockGroup *self);

/* Takes one run to @step, and the others to the same time. */
void hol_clock_group_seek (HolClockGroup *self, const HolClockedRun *member, guint64 step);
