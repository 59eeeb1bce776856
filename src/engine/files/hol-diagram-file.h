/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <analysis/bifurcation/hol-diagram.h>

G_BEGIN_DECLS

/* A row for each solution on each branch, and then for each visit of the orbits. */
GString *hol_diagram_format_csv (const HolDiagram *diagram);

G_END_DECLS
