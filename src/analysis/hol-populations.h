/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-series.h"

/* More than this could not be told apart in a chart, or read in a table. */
#define HOL_MAX_POPULATIONS 12

/* The HolSeriesColumns that are compared, from the foot of the food chain up: those with a role,
 * or if none has one, all. The two ids of @pair, which may be NULL, are always among them. */
GPtrArray *hol_series_list_populations (const HolSeries *self, const char *const *pair);
