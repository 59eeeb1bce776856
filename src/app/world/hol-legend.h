/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <analysis/hol-series.h>
#include <gtk/gtk.h>
#include <render/world/hol-display.h>

/* The key to a view of a world, in as many lines as its width needs. */
#define HOL_TYPE_LEGEND (hol_legend_get_type ())
G_DECLARE_FINAL_TYPE (HolLegend, hol_legend, HOL, LEGEND, GtkWidget)

GtkWidget *hol_legend_new (void);

/* Call it again after a setting changes. */
void hol_legend_set_display (HolLegend *self, const HolDisplay *display);

/* Gives each species its number in @world, whose run recorded @rows. It needs a display. */
void hol_legend_show_counts (HolLegend *self, const HolWorld *world, const HolSeries *rows);
