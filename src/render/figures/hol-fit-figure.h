/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <analysis/fit/hol-overlay.h>
#include <render/chart/hol-figure.h>

/* The data, the fitted curves and any forecast over time, for each group, and then the residuals.
 * @with_plane adds the phase plane of a lone group, if two of its states were observed. */
HolFigure *hol_figure_new_for_fit (const HolFit *fit, gboolean with_plane);

/* Fills a row of a figure that compares runs and tables: the populations of @series over time, and
 * the phase plane of @overlay's pair, each under the overlay. @schema is NULL for a table, and
 * @overlay may be NULL. The rows of a series that @is_sampled are too far apart to join in a plane.
 */
void hol_figure_attach_item (HolFigure *self,
                             guint row,
                             const HolSchema *schema,
                             const HolSeries *series,
                             gboolean is_sampled,
                             const HolOverlay *overlay);
