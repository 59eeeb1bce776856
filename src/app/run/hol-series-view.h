/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <engine/input/hol-input.h>
#include <engine/run/hol-run.h>
#include <gtk/gtk.h>

/* A small chart of a series that drives a run, with a mark and the value at the run's time. */
#define HOL_TYPE_SERIES_VIEW (hol_series_view_get_type ())
G_DECLARE_FINAL_TYPE (HolSeriesView, hol_series_view, HOL, SERIES_VIEW, GtkBox)

GtkWidget *hol_series_view_new (HolInput *series, HolRun *run);
