/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-fitter.h"

typedef struct
{
  double *values;
  double misfit; /* a sum of squares, or a deviance */
} HolMinimum;

/* Returns the HolMinimums that came near the best, the best first. There are none if the equations
 * could not be solved from any start, or the fit was cancelled. A fit by likelihood has taken up
 * its noises by then. */
GPtrArray *hol_fitter_search (HolFitter *self);

/* Whether two points are too close to count as different minima. */
gboolean hol_fitter_have_met (const HolFitter *self, const double *first, const double *second);
