/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-item.h"

#include <render/figures/hol-comparison-charts.h>

/* Which of a study's items are compared, where each stands on the clock that they share, and how
 * they are shown. It keeps all that in the settings of the items and of the study.
 *
 * Signals:
 *   changed           there is something new to show
 *   members-changed   an item has come or gone, or has a new name or place; comes before "changed"
 *
 * Properties, all gboolean:
 *   whole        not only the recent part of the runs
 *   log
 *   normalized   until it is set, whenever the items are not all runs of one model
 */
#define HOL_TYPE_COMPARISON (hol_comparison_get_type ())
G_DECLARE_FINAL_TYPE (HolComparison, hol_comparison, HOL, COMPARISON, GObject)

/* These two are for the study, which owns it, and calls the second when its items change. */
HolComparison *hol_comparison_new (HolStudy *study);
void hol_comparison_update (HolComparison *self);

/* Every HolItem that has rows, in order. They are good until the next signal. */
GPtrArray *hol_comparison_get_members (HolComparison *self);

HolInk hol_member_get_ink (HolItem *member);

gboolean hol_member_is_included (HolItem *member);
void hol_member_set_included (HolItem *member, gboolean is_included);

/* A member's time on the shared clock is its own times the scale, plus the offset. */
double hol_member_get_scale (HolItem *member);
void hol_member_set_scale (HolItem *member, double scale);
double hol_member_get_offset (HolItem *member);

/* Where the first row of a table is on that clock, or NaN for where the runs begin. */
double hol_member_get_start (HolItem *member);
void hol_member_set_start (HolItem *member, double start);

/* The times that the chart is zoomed in on, which the phase plane and the statistics keep to. */
HolTimes hol_comparison_get_focus (HolComparison *self);
void hol_comparison_set_focus (HolComparison *self, HolTimes focus);
