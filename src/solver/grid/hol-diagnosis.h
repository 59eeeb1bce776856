/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-region.h"
#include <equation/hol-kernel.h>

/* Finds a cell in which @kernels, as they last ran on @grids, could not work out the rate of
 * @state. Returns a text such as "in the cell at x 3, y 0, it divides 2 by 0", or NULL if
 * numbers only overflowed. */
char *hol_diagnose_cells (GPtrArray *kernels,
                          gpointer const *grids,
                          const HolWorld *world,
                          const HolRegion *region,
                          HolType type,
                          guint state);
