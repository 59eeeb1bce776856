/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-search.h"
#include <gsl/gsl_matrix.h>

/* What is known near the best minimum. Arrays are over the unknowns. */
typedef struct
{
  HolMinimum *best;
  HolEstimate *estimates;
  HolAxis *axes;
  gboolean *is_collapsed;
  gboolean *is_held;      /* those of them that are no noise, which may leave 0 again */
  gsl_matrix *covariance; /* along the axes */
} HolBasin;

/* One unknown is pushed from its estimate in one direction, while the rest are fitted again, until
 * the misfit reaches the threshold. */
typedef struct
{
  guint unknown;
  int direction;
  double end;        /* of the interval, or NaN if it could not be found */
  HolMinimum lowest; /* the best minimum, or a point met that is clearly better */
} HolIntervalEnd;

/* Sets the end and the lowest point, whose values the caller frees. */
void hol_basin_trace (const HolBasin *self, const HolFitter *fitter, HolIntervalEnd *end);
