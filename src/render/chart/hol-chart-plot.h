/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-chart-canvas.h"
#include "hol-chart-private.h"

/* A chart laid out in a box. It is kept after drawing, to say what lies under the pointer. */

typedef struct
{
  guint index; /* of its y axis in the chart */
  HolBox area;
  HolScale y;
} HolPlotStrip;

typedef struct
{
  const char *label;
  HolTraceStyle style;
  HolInk ink;
  gboolean has_markers; /* as well as a line */
  gboolean has_band;
  gboolean is_span;
  gboolean is_part; /* of bars */
  gboolean is_hidden;
  HolBox box; /* empty if the legend has no room for it */
} HolPlotEntry;

typedef struct
{
  HolChart *chart;
  GPtrArray *traces; /* HolTrace: those not hidden */
  GArray *legend;    /* HolPlotEntry */
  GArray *strips;    /* HolPlotStrip: those with something to show */
  char letter[8];
  HolBox box;            /* the whole of it */
  HolBox area;           /* inside the axes */
  HolAxisExtent whole_x; /* of the data, before any zoom */
  HolAxisExtent zoom_x;  /* empty for no zoom */
  HolAxisExtent zoom_y;
  gboolean pads_x;    /* so that no marker sits on the y axis */
  gboolean shares_x;  /* the plot under it writes the labels of x */
  guint n_name_lines; /* beside the y axes */
  HolScale x;
  HolAxisExtent unzoomed_x; /* of the scales */
  HolAxisExtent unzoomed_y;
} HolPlot;

/* @hidden is a set of labels in the legend. */
HolPlot *hol_plot_new (HolChart *chart, GHashTable *hidden);
void hol_plot_free (HolPlot *self);

/* Once the box is set, these find the top and bottom of the area, and then its left and right.
 * After each the area may be made smaller, to line it up with a neighbour. */
void hol_plot_fit_height (HolPlot *self, HolChartCanvas *canvas);
void hol_plot_fit_width (HolPlot *self, HolChartCanvas *canvas);
void hol_plot_draw (HolPlot *self, HolChartCanvas *canvas);

/* Changes the scales of a plot that was drawn, and sets its zoom to what they now cover. Only a
 * plane is zoomed in y. */
void hol_plot_zoom (HolPlot *self, HolAxisExtent x, HolAxisExtent y);

/* Whether there is room between the axes to draw anything. */
gboolean hol_plot_has_room (const HolPlot *self);

/* The strip that @trace is drawn in. */
const HolPlotStrip *hol_plot_get_strip (const HolPlot *self, const HolTrace *trace);

/* hol-chart-legend.c: the letter, the title and the legend, which stand above the data. */
GArray *hol_plot_new_legend (const HolChart *chart, GHashTable *hidden);
double hol_plot_measure_header (HolPlot *self, HolChartCanvas *canvas);
void hol_plot_draw_header (HolPlot *self, HolChartCanvas *canvas);
gboolean hol_plot_hides (const HolPlot *self, const char *label);
const HolPlotEntry *hol_plot_find_legend_entry (const HolPlot *self, double x, double y);

/* hol-chart-axes.c */
void hol_plot_fit_axes (HolPlot *self, HolChartCanvas *canvas);
double hol_plot_measure_footer (const HolPlot *self, const HolChartCanvas *canvas);
void hol_plot_draw_axes (HolPlot *self, HolChartCanvas *canvas);

/* The one of @names that is at @value, or without names the number. */
HolTickText hol_chart_format_place (GStrv names, double value, int n_digits);

/* hol-chart-trace.c */
void hol_plot_draw_trace (const HolPlot *self, HolChartCanvas *canvas, const HolTrace *trace);

/* Draws a line again in dashes if later ones run exactly along it, so that each of them shows. */
void hol_plot_uncover_trace (const HolPlot *self, HolChartCanvas *canvas, guint index);

/* hol-chart-marks.c */
double hol_plot_measure_marks (const HolPlot *self, const HolChartCanvas *canvas);
void hol_plot_draw_marks (const HolPlot *self, HolChartCanvas *canvas);
void hol_plot_draw_cursor (const HolPlot *self, HolChartCanvas *canvas);

/* From where to where on the page; empty if the mark is hidden or out of view. */
HolAxisExtent hol_plot_place_mark (const HolPlot *self, const HolChartSpan *mark);

/* hol-chart-field.c */
void hol_plot_draw_field (const HolPlot *self, HolChartCanvas *canvas);

/* hol-chart-spread.c */
void hol_plot_draw_spread (const HolPlot *self, HolChartCanvas *canvas);
void hol_chart_canvas_set_band_color (HolChartCanvas *canvas, HolInk ink);
void hol_chart_canvas_draw_speck (HolChartCanvas *canvas, HolInk ink, double x, double y);

/* Level or upright, in the current colour. */
void hol_chart_canvas_draw_error_bar (HolChartCanvas *canvas, HolBox ends);

/* hol-chart-zones.c */
void hol_plot_draw_zones (const HolPlot *self, HolChartCanvas *canvas);
void hol_plot_draw_tags (const HolPlot *self, HolChartCanvas *canvas);

/* One of the cells that divide the whole view evenly, as far as it is in sight. */
HolBox
hol_plot_place_cell (const HolPlot *self, guint column, guint row, guint n_columns, guint n_rows);

/* hol-chart-map.c */
typedef struct
{
  double x; /* at the middle of the cell */
  double y;
  double value;
  HolBox box;
} HolMapReading;

double hol_plot_measure_map_key (const HolPlot *self, HolChartCanvas *canvas);
void hol_plot_draw_map (const HolPlot *self, HolChartCanvas *canvas);
gboolean hol_plot_read_map (const HolPlot *self, double x, double y, HolMapReading *reading);

/* hol-chart-bars.c */
void hol_plot_fit_bars (HolPlot *self, HolChartCanvas *canvas);
void hol_plot_draw_bars (const HolPlot *self, HolChartCanvas *canvas);
const HolChartBar *hol_plot_find_bar (const HolPlot *self, const HolChartCanvas *canvas, double y);

/* hol-chart-readout.c: the points nearest to the pointer, and a box that lists their values. */
typedef struct
{
  const HolTrace *trace;
  guint point;
} HolReading;

GArray *hol_plot_read (const HolPlot *self, double x, double y, double reach);

/* The values that are drawn within a pixel of a reading, or nothing if its points stand apart. */
HolAxisExtent hol_plot_read_range (const HolPlot *self, HolReading reading);
void hol_plot_draw_readout (
    const HolPlot *self, HolChartCanvas *canvas, HolBox bounds, double x, double y);
