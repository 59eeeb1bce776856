/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <analysis/hol-mark.h>
#include <holling/holling.h>

/* What a chart shows. It has no size and no theme: a HolFigure or a HolChartView draws it.
 *
 * Numbers and text are copied, and text is never markup. Any label or unit may be NULL. A chart may
 * be built on any thread, and must not be changed once something else has a reference to it. */
typedef struct _HolChart HolChart;

/* A place in the theme's palette. A HolRole is also its own colour, and HOL_INK_OTHER + n is the
 * colour of the nth thing without a role. */
typedef enum
{
  HOL_INK_NEUTRAL = HOL_ROLE_NONE,
  HOL_INK_PRODUCER = HOL_ROLE_PRODUCER,
  HOL_INK_PREY = HOL_ROLE_PREY,
  HOL_INK_PREDATOR = HOL_ROLE_PREDATOR,
  HOL_INK_OTHER,

  /* Plus 0xRRGGBB, a colour that is shaded only as far as it takes to show on the theme's ground.
   */
  HOL_INK_RGB = 1 << 24,
} HolInk;

typedef enum
{
  HOL_TRACE_SOLID,
  HOL_TRACE_DASHED,  /* theory */
  HOL_TRACE_FAINT,   /* a forecast */
  HOL_TRACE_POINTS,  /* observations */
  HOL_TRACE_JOINED,  /* observations, with a line through them */
  HOL_TRACE_CURRENT, /* only the last point, as a large dot */
  HOL_TRACE_BOLD,    /* a nullcline */
  HOL_TRACE_CLOUD,   /* many runs, as faint specks in any order */
  HOL_TRACE_DUST,    /* very many points, as a shading */
  HOL_TRACE_BAND,    /* nothing but its band */

  /* Only the last point, as the symbol for an equilibrium. */
  HOL_TRACE_STABLE,
  HOL_TRACE_UNSTABLE,
  HOL_TRACE_SADDLE,
  HOL_TRACE_NEUTRAL,
} HolTraceStyle;

typedef enum
{
  HOL_CHART_SERIES,  /* x never falls along a trace, as with time */
  HOL_CHART_PLANE,   /* traces may go anywhere, as in a phase plane */
  HOL_CHART_BARS,    /* horizontal bars, from the top down */
  HOL_CHART_PYRAMID, /* centred bars, from the bottom up */
} HolChartKind;

HolChart *hol_chart_new (HolChartKind kind);
HolChart *hol_chart_ref (HolChart *self);
void hol_chart_unref (HolChart *self);

void hol_chart_set_title (HolChart *self, const char *title);
void hol_chart_set_x_axis (HolChart *self, const char *label, const char *unit);

/* Has the x axis cover at least this range, such as the whole of a run that has just begun. */
void hol_chart_include_x (HolChart *self, double from, double to);

/* Has a plane cover exactly these ranges, whatever its traces do. */
void hol_chart_set_view (HolChart *self, double left, double right, double bottom, double top);

/* Draws arrows behind the traces of a plane with a view and linear axes. @rates has those of x and
 * y at each of @size by @size points that span the view, row by row from the bottom left. */
void hol_chart_set_field (HolChart *self, const double *rates, guint size);

/* Colours the cells that divide the view of a plane evenly. @values go row by row from the bottom
 * left, with NaN for an empty cell. The scale covers them, and what else it is told to include. */
void hol_chart_set_map (HolChart *self,
                        const char *label,
                        const char *unit,
                        const double *values,
                        guint n_columns,
                        guint n_rows);
void hol_chart_include_in_map (HolChart *self, double from, double to);

/* Shades the view of a plane, which is cut evenly into @size by @size @cells, row by row from the
 * bottom left. Each holds the number of a zone, in the order in which they are added. */
void hol_chart_set_zones (HolChart *self, const guint8 *cells, guint size);
void hol_chart_add_zone (HolChart *self, const char *label, HolInk ink);

/* Puts a dot on a plane, with @label beside it if there is room. */
void hol_chart_add_tag (HolChart *self, const char *label, HolInk ink, double x, double y);

/* Has a plane take the whole width of a page and share its x axis, as a series does. */
void hol_chart_set_wide (HolChart *self);

/* Has an axis show names at 0, 1 and so on instead of numbers. Either list may be NULL. */
void hol_chart_set_names (HolChart *self, const char *const *x_names, const char *const *y_names);

/* Values of 0 or less leave a gap on a logarithmic axis. */
void hol_chart_set_log (HolChart *self, gboolean log_x, gboolean log_y);

/* Starts a strip with its own y axis, under those there already, for the traces added from now on.
 * The strips of a chart share its x axis and its legend. */
void hol_chart_add_y_axis (HolChart *self, const char *label, const char *unit);

/* A value that is not finite leaves a gap. Traces with one label share an entry in the legend, and
 * those with no label have none. */
void hol_chart_add_trace (HolChart *self,
                          const char *label,
                          HolTraceStyle style,
                          HolInk ink,
                          const double *x,
                          const double *y,
                          guint n_points);

/* Gives each point of the last trace an interval: a shaded band, or for points an error bar. */
void hol_chart_set_band (HolChart *self, const double *low, const double *high);

/* Shades a range of x, such as the window that was fitted. */
void hol_chart_add_span (HolChart *self, const char *label, double from, double to);

/* Draws a dotted vertical line. */
void hol_chart_add_mark (HolChart *self, const char *label, double x);

/* The same for each HolMark of @marks, such as the events of a run's journal. Unless @owner is
 * NULL, they are hidden with the traces that have that label. */
void hol_chart_add_marks (HolChart *self, const GArray *marks, const char *owner, HolInk ink);

/* Draws a line at the time that a rewound run is showing, and pales what lies beyond it. */
void hol_chart_set_cursor (HolChart *self, double x);

/* For bars and pyramids. @note is written beside the bar. Unless it is NaN, @expected is drawn as a
 * dashed outline, which hol_chart_set_expected_label() explains in the legend. */
void hol_chart_add_bar (
    HolChart *self, const char *label, HolInk ink, double value, double expected, const char *note);
void hol_chart_set_expected_label (HolChart *self, const char *label);

/* Gives the last bar an error bar. */
void hol_chart_set_bar_interval (HolChart *self, double low, double high);

/* Divides the last bar in proportion to the amounts of its parts, which the legend names. */
void hol_chart_add_bar_part (HolChart *self, const char *label, HolInk ink, double amount);

/* "and 3 more", for a list that is cut short. */
char *hol_chart_describe_rest (guint n_left_out);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HolChart, hol_chart_unref)
