/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>
#include <render/chart/hol-figure.h>

/* Shows a chart or a figure. A click on the legend hides an entry, the pointer reads off values,
 * scrolling zooms, dragging pans, and a double click shows everything again. The keys do all of
 * these too.
 *
 * Signals:
 *   point-clicked (double x, double y)   a single click between the axes, at these values
 *   zoomed                               the zoom has been changed, moved or reset
 */
#define HOL_TYPE_CHART_VIEW (hol_chart_view_get_type ())
G_DECLARE_FINAL_TYPE (HolChartView, hol_chart_view, HOL, CHART_VIEW, GtkWidget)

/* These keep what is hidden and the zoom, do not take over their argument, and accept NULL. */
void hol_chart_view_set_chart (HolChartView *self, HolChart *chart);
void hol_chart_view_set_figure (HolChartView *self, const HolFigure *figure);

/* A copy of what is shown, as zoomed and with the same entries hidden, for saving; or NULL. */
HolFigure *hol_chart_view_dup_figure (HolChartView *self);

/* During "point-clicked": the number of the chart, in the order in which they were attached. */
guint hol_chart_view_get_clicked_chart (HolChartView *self);

/* Call when the view turns to another run, in which the old range means nothing. */
void hol_chart_view_reset_zoom (HolChartView *self);

/* Gives the times that the first chart is zoomed in on, if it is a series and there are any. */
gboolean hol_chart_view_get_zoom (HolChartView *self, double *from, double *to);
