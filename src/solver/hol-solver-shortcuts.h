/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "grid/hol-region.h"
#include "hol-solver.h"

/* Ways to spare a pass over a large grid, which change no result. */

/* As hol_solver_reload(), when only the world's values have changed. */
void hol_solver_reload_values (HolSolver *self);

/* Returns a region outside which @grid is known to be 0, or NULL. */
const HolRegion *hol_solver_get_region (const HolSolver *self, const HolState *grid);
