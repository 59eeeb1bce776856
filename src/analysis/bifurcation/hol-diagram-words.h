/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-diagram.h"

G_BEGIN_DECLS

/* An id is for scripts, and a name for people. */
const char *hol_bifurcation_kind_get_id (HolBifurcationKind kind);
const char *hol_bifurcation_kind_get_name (HolBifurcationKind kind);
const char *hol_stability_get_id (HolStability stability);
const char *hol_branch_end_get_id (HolBranchEnd end);
const char *hol_regime_kind_get_id (HolRegimeKind kind);

/* "supercritical", "subcritical" or "degenerate", for a Hopf point. */
const char *hol_bifurcation_get_criticality (const HolBifurcation *self);

/* "equilibria" or "cycles"; or with two parameters, the id of its bifurcation. */
const char *hol_diagram_get_branch_id (const HolDiagram *self, const HolDiagramBranch *branch);

const char *hol_diagram_name_state (const HolDiagram *self, guint state);
char *hol_diagram_name_axis (const HolDiagram *self, guint axis);
char *hol_diagram_name_regime (const HolDiagram *self, HolRegime regime);

/* Sentences on what happens to the stable states, and then on what the diagram leaves out. */
GStrv hol_diagram_summarize (const HolDiagram *self);

/* The share of the plane that each of the regions' regimes has. */
double *hol_regions_measure (const HolRegions *self);

G_END_DECLS
