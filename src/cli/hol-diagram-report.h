/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <analysis/bifurcation/hol-sweep-layer.h>

G_BEGIN_DECLS

/* @sweep may be NULL. */
gboolean hol_diagram_print (const HolDiagram *diagram, const HolSweepLayer *sweep, GError **error);
gboolean
hol_diagram_print_json (const HolDiagram *diagram, const HolSweepLayer *sweep, GError **error);

G_END_DECLS
