/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-chart-plot.h"
#include "hol-figure-style.h"

#define HOL_POINTS_PER_MM (72 / 25.4)

typedef struct
{
  HolChart *chart;
  guint column;
  guint row;
  guint n_columns;
  HolAxisExtent zoom_x; /* empty for no zoom */
  HolAxisExtent zoom_y;
} HolFigureCell;

struct _HolFigure
{
  GArray *cells;      /* HolFigureCell */
  GHashTable *hidden; /* a set of labels in the legends */
};

/* Returns the HolPlot of each cell, as it was drawn. */
GPtrArray *hol_figure_draw_below (
    const HolFigure *self, HolChartCanvas *canvas, double top, double width, double height);

static inline GPtrArray *
hol_figure_draw (const HolFigure *self, HolChartCanvas *canvas, double width, double height)
{
  return hol_figure_draw_below (self, canvas, 0, width, height);
}

/* The height that suits @width, in the same unit as @em. */
double hol_figure_measure_height (const HolFigure *self, double width, double em);

static inline HolFigureCell *
hol_figure_get_cell (const HolFigure *self, guint index)
{
  return &g_array_index (self->cells, HolFigureCell, index);
}

guint hol_figure_count_columns (const HolFigure *self);

/* A cell's place in reading order, and the letters for that: a to z, then aa, ab and so on. */
guint hol_figure_rank_cell (const HolFigure *self, guint index);
void hol_figure_write_letter (guint rank, char *letter);

/* These are in points. */
double hol_figure_style_get_width (const HolFigureStyle *self, const HolFigure *figure);

static inline double
hol_figure_style_get_em (const HolFigureStyle *self)
{
  return self->font_size > 0 ? self->font_size : HOL_FIGURE_USUAL_FONT_SIZE;
}

/* A copy with the panels of @style, in more rows if it is too narrow for them. */
HolFigure *hol_figure_arrange (const HolFigure *self, const HolFigureStyle *style, GError **error);

/* Unhinted, so that exported text is laid out alike in every format and at every size. */
PangoContext *hol_figure_create_text_context (void);

void hol_figure_toggle (HolFigure *self, const char *label);

/* Zooms a cell, and with a series every other that has the same x axis. */
void hol_figure_zoom (HolFigure *self, guint cell, HolAxisExtent x, HolAxisExtent y);
void hol_figure_reset_zoom (HolFigure *self);

/* Hides what @other hides, and takes the zoom of each cell whose axes are the same there. */
void hol_figure_inherit (HolFigure *self, const HolFigure *other);
