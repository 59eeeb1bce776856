/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <analysis/bifurcation/hol-sweep-layer.h>
#include <render/chart/hol-figure.h>

G_BEGIN_DECLS

/* With one parameter, a chart for each state, in their order; with two, one of the plane. @sweep
 * may be NULL, and so may @now, which has the present value of each parameter. */
HolFigure *
hol_figure_new_diagram (const HolDiagram *diagram, const HolSweepLayer *sweep, const double *now);

/* With one parameter, the solution that the chart of @state shows nearest to a point, if it is
 * within
 * @reach as a share of the chart; otherwise NULL. */
const HolSolution *hol_diagram_find_solution (
    const HolDiagram *diagram, guint state, double x, double y, double reach);

G_END_DECLS
