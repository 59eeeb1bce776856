/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-chart.h"
#include <pango/pangocairo.h>

/* Where charts are drawn, in which colours and in which font. Every length is a multiple of the
 * font's size, so that one layout serves pixels and points. */

typedef enum
{
  HOL_THEME_LIGHT,
  HOL_THEME_DARK,
  HOL_THEME_PAPER,
} HolTheme;

/* Colours are 0xRRGGBB. */
typedef struct
{
  guint32 background;
  guint32 text;
  guint32 dim_text;
  guint32 axis;
  guint32 grid;
  guint32 shade;
  guint32 popup;
  const guint32 *inks;
} HolChartColors;

typedef struct
{
  double left;
  double top;
  double right;
  double bottom;
} HolBox;

typedef struct
{
  cairo_t *cr;
  PangoLayout *layout;
  const HolChartColors *colors;
  HolTheme theme;
  double em;
  double line_height;
  double pixel;      /* the finest detail worth drawing */
  GString *svg_text; /* if set, text is added here as SVG elements instead of being drawn */
} HolChartCanvas;

typedef struct
{
  guint32 color;
  double align;     /* along the line: 0 starts at the point, and 1 ends there */
  double max_width; /* or 0; longer text is cut short */
  gboolean is_bold;
  gboolean is_upward;
} HolTextStyle;

const HolChartColors *hol_theme_get_colors (HolTheme theme);
guint32 hol_theme_get_ink (HolTheme theme, HolInk ink);

/* The text is that of @context, @em units high. One unit of @cr is @n_pixels pixels. */
HolChartCanvas *hol_chart_canvas_new (
    cairo_t *cr, PangoContext *context, HolTheme theme, double em, double n_pixels);
void hol_chart_canvas_free (HolChartCanvas *self);

guint32 hol_chart_canvas_get_ink (const HolChartCanvas *self, HolInk ink);
void hol_chart_canvas_set_color (HolChartCanvas *self, guint32 color, double alpha);

/* Sets the colour, width and dashes for a line. */
void hol_chart_canvas_set_pen (HolChartCanvas *self, HolTraceStyle style, HolInk ink);

/* The shape goes with @ink, so that points can be told apart without colour. */
void hol_chart_canvas_draw_marker (HolChartCanvas *self, HolInk ink, double x, double y);
void hol_chart_canvas_draw_dot (HolChartCanvas *self, HolInk ink, double x, double y);
void hol_chart_canvas_draw_symbol (HolChartCanvas *self, HolTraceStyle style, double x, double y);

/* A thin level or upright line, which on a screen falls on whole pixels. */
void hol_chart_canvas_draw_rule (HolChartCanvas *self, guint32 color, HolBox ends);
void hol_chart_canvas_fill_box (HolChartCanvas *self, guint32 color, HolBox box);

/* NULL is no text. The point (@x, @y) is half way up the line. */
double hol_chart_canvas_measure (HolChartCanvas *self, const char *text, gboolean is_bold);
void hol_chart_canvas_write (
    HolChartCanvas *self, const char *text, double x, double y, HolTextStyle style);

static inline gboolean
hol_trace_style_is_symbol (HolTraceStyle style)
{
  return style >= HOL_TRACE_STABLE;
}

static inline gboolean
hol_trace_style_has_markers (HolTraceStyle style)
{
  return style == HOL_TRACE_POINTS || style == HOL_TRACE_JOINED;
}

static inline gboolean
hol_box_contains (HolBox self, double x, double y)
{
  return x >= self.left && x <= self.right && y >= self.top && y <= self.bottom;
}

static inline HolBox
hol_box_grow (HolBox self, double by)
{
  return (HolBox){ self.left - by, self.top - by, self.right + by, self.bottom + by };
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HolChartCanvas, hol_chart_canvas_free)
