/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-block.h"
#include <equation/hol-kernel.h>

/* The cells in the widest vector. */
#define HOL_MAX_LANES 16

/* The cells in a line before those that a pass is for. */
#define HOL_LINE_MARGIN HOL_MAX_LANES

/* It starts as zeros, and has a NaN among them once a value has not been finite. */
typedef union
{
  float floats[HOL_MAX_LANES];
  double doubles[HOL_MAX_LANES / 2];
} HolAlarm;

/* Steps @width cells of a row, which are at least HOL_MAX_LANES, and @reach more on each side.
 * For each output, @next has where its first cell goes, and @alarms has an alarm.
 *
 * The first three of @rows (above, this and below) each hold a line of as many grids as there are
 * outputs, one after another, and the next three hold the other grids. Memory is read meanwhile. In
 * the first step of a pass, the cells of each line of a seventh row are copied from @soon. In the
 * others that row is NULL, and the cells at the first of @soon are only fetched to the cache.
 * @is_bounded says whether the pass starts within the bounds of the states. */
typedef void (*HolRowStepFunc) (gpointer const *next,
                                gpointer const *rows,
                                gconstpointer const *soon,
                                gconstpointer uniforms,
                                gssize width,
                                gssize reach,
                                HolAlarm *alarms,
                                HolApplyFunc apply,
                                gboolean is_bounded);

typedef enum
{
  HOL_C_SOURCE_STARTS_BOUNDED = 1 << 0, /* the states of a pass are always within their bounds */
  HOL_C_SOURCE_STAYS_FINITE = 1 << 1,   /* a step from within the bounds need not be checked */
} HolCSourceFlags;

/* Returns C that defines a HolRowStepFunc called `step_row`, for lines of @line_cells cells of
 * @type. It needs no header and no library. */
char *hol_c_source_generate (const HolKernel *kernel,
                             HolType type,
                             gsize line_cells,
                             HolCSourceFlags flags);
