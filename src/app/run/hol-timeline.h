/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <app/study/items/hol-run-item.h>

#include <adwaita.h>

/* A slider over a run's steps, with a mark for each event, and buttons to link and to fork it. */
#define HOL_TYPE_TIMELINE (hol_timeline_get_type ())
G_DECLARE_FINAL_TYPE (HolTimeline, hol_timeline, HOL, TIMELINE, AdwBin)

void hol_timeline_watch (HolTimeline *self, HolRunItem *item);
