/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <analysis/bifurcation/hol-diagram.h>
#include <engine/hol-recipe.h>

/* A study holds only what a bifurcation diagram is of, in the settings of an item of this kind. */
#define HOL_DIAGRAM_KIND "diagram"
#define HOL_DIAGRAM_BASE_KEY "base"
#define HOL_DIAGRAM_ORBITS_KEY "orbits"

/* It borrows from @recipe. */
HolDiagramRequest hol_diagram_request_read (GHashTable *settings, const HolRecipe *recipe);

/* An axis with no parameter is taken out. */
void hol_diagram_axis_write (const HolDiagramAxis *self, GHashTable *settings, guint index);
