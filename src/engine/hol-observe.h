/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <solver/hol-solver.h>

/* Writes the value of each observable to @values. Of a grid, it counts only the cells that are in
 * the world. Its @solver, which may be NULL, knows which need not be read. */
gboolean hol_observe (HolWorld *world, const HolSolver *solver, double *values, GError **error);

/* Fails, naming the variable, if any state is NaN or infinite. */
gboolean hol_check_finite (const HolWorld *world, GError **error);
