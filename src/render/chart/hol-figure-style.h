/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-figure.h"

/* What most journals ask for: two columns of a page, in 8 point type. */
#define HOL_FIGURE_USUAL_WIDTH 180
#define HOL_FIGURE_USUAL_FONT_SIZE 8

#define HOL_FIGURE_MIN_WIDTH 40
#define HOL_FIGURE_MAX_WIDTH 1200
#define HOL_FIGURE_MIN_FONT_SIZE 4
#define HOL_FIGURE_MAX_FONT_SIZE 48

/* How a figure is to look on paper. Whatever is 0 or NULL is as usual. */
typedef struct
{
  double width;     /* in millimetres */
  double font_size; /* in points */
  char *title;
  GStrv panels; /* those to show, in order, each by its letter or its name */
} HolFigureStyle;

void hol_figure_style_clear (HolFigureStyle *self);

/* Refuses sizes out of range, and type that is too large for the width. */
gboolean hol_figure_style_check (const HolFigureStyle *self, GError **error);

/* In millimetres: the usual width, or half of it for one chart that is not a series. */
double hol_figure_get_usual_width (const HolFigure *self);

/* The letter and the name of each panel, in reading order. */
typedef struct
{
  char letter[8];
  const char *name; /* the figure's own */
} HolPanelName;

GArray *hol_figure_list_panels (const HolFigure *self);

/* Refuses a path whose ending is not .svg, .pdf or .png, or whose folder cannot be written to.
 * Call it before work that would otherwise be wasted. */
gboolean hol_figure_check_path (const char *path, GError **error);

/* The figure on white, in the format that the ending of @name stands for. @style may be NULL. */
GString *hol_figure_export (const HolFigure *self,
                            const char *name,
                            const HolFigureStyle *style,
                            GError **error);

/* The same as a PNG that suits a screen, however large the figure is. */
GString *
hol_figure_export_preview (const HolFigure *self, const HolFigureStyle *style, GError **error);

/* The same, to a file. A failure leaves an older file intact. */
gboolean hol_figure_save (const HolFigure *self,
                          const char *path,
                          const HolFigureStyle *style,
                          GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (HolFigureStyle, hol_figure_style_clear)
