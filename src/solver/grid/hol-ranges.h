/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <equation/hol-enclosure.h>
#include <equation/hol-kernel.h>

/* What can be known of a step without looking at the cells, and so need not be worked out or
 * checked for each. @kernels are as hol_kernels_new() gives them. */

/* Whether it is certain, with their present uniforms and arithmetic in @type, that a cell stays
 * exactly 0 if every state is 0 all around it. @ranges has an item for each of the kernels' grids,
 * and the caller sets those of the states, to 0, and of the system's other grids. */
gboolean hol_kernels_keep_empty (const GPtrArray *kernels, HolType type, HolEnclosure *ranges);

/* Whether it is certain that a step of up to @length from states within their bounds is finite. */
gboolean hol_kernel_stays_finite (HolKernel *kernel, HolType type, double length);

typedef enum
{
  HOL_SIGN_ANY,
  HOL_SIGN_NOT_NEGATIVE,
  HOL_SIGN_POSITIVE,
} HolSign;

/* Returns the sign that each operation has unless it is NaN, in floats as in doubles. The states
 * count as within their bounds if @are_bounded. */
HolSign *hol_kernel_find_signs (const HolKernel *kernel, gboolean are_bounded);

/* How many cells away a cell's value is felt. */
guint hol_kernels_get_reach (const GPtrArray *kernels);
