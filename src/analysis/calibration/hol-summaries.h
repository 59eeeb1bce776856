/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-census.h"

/* Appends to @summaries the doubles by which observed @values are compared with others: levels,
 * variability and rhythm, which two runs of a chancy model share even when their peaks fall at
 * other times. Their number depends only on the census. */
void hol_summarize (const HolCensus *census, const double *values, GArray *summaries);
