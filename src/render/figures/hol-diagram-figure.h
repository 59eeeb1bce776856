/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <analysis/bifurcation/hol-sweep-layer.h>
#include <render/chart/hol-figure.h>

G_BEGIN_DECLS

/* With one parameter, a chart for each state, in their order; with two, one of the plane. @sweep
 * may be NULL, and so may @now, which has the present value of each parameter. */
HolFigure *
hol_figure_new_diagram (const HolDiagram *diagram, const HolSweepLayer *sweep, const double *now);

/* The range of a state that its chart shows. */
void hol_diagram_choose_view (const HolDiagram *diagram,
                              const HolSweepLayer *sweep,
                              guint state,
                              double *view);

G_END_DECLS
