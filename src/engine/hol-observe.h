/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <holling/host/hol-world-host.h>

/* Writes the value of each observable to @values. Of a grid, it counts only the cells that are in
 * the world. */
gboolean hol_observe (HolWorld *world, double *values, GError **error);

/* Fails, naming the variable, if any state is NaN or infinite. */
gboolean hol_check_finite (const HolWorld *world, GError **error);
