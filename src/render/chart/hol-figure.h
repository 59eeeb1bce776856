/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-chart.h"

/* Charts in a grid, with their axes lined up. Saved together, each gets a letter. A chart
 * shares its x axis with the one under it if they have the same label and much the same range. */
typedef struct _HolFigure HolFigure;

HolFigure *hol_figure_new (void);
HolFigure *hol_figure_new_for_chart (HolChart *chart);

/* Shares the charts, and so is cheap. */
HolFigure *hol_figure_copy (const HolFigure *self);
void hol_figure_free (HolFigure *self);

/* Takes a reference to @chart. Columns are equally wide, and count from 0, as do rows. */
void hol_figure_attach (HolFigure *self, HolChart *chart, guint column, guint row, guint n_columns);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HolFigure, hol_figure_free)
