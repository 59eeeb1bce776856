/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-region.h"
#include <solver/hol-solver.h>

/* The part of a HolSolver that advances a spatial system. */
typedef struct _HolGridSolver HolGridSolver;

HolGridSolver *
hol_grid_solver_new (HolSystem *system, HolWorld *world, HolBackend backend, GError **error);
void hol_grid_solver_free (HolGridSolver *self);

void hol_grid_solver_reload (HolGridSolver *self);
void hol_grid_solver_reload_values (HolGridSolver *self);
const HolRegion *hol_grid_solver_get_region (const HolGridSolver *self, const HolState *grid);

/* On failure, the world is left before the step that failed. */
gboolean hol_grid_solver_advance (HolGridSolver *self, guint64 n_steps, GError **error);

gboolean hol_grid_solver_advance_within (HolGridSolver *self, double time, GError **error);
guint hol_grid_solver_get_stride (const HolGridSolver *self);
