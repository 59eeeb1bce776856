/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-fit-problem.h"
#include "hol-law.h"

#include <math.h>

/* What one quantity's data are like. */
typedef struct
{
  guint n; /* values used; 0 if it was not observed */
  guint n_missing;
  guint n_zeros; /* used or not */
  double mean;   /* of the magnitudes */
  double knee;   /* under which hol_spread_warp() is linear, and over which logarithmic */
  HolLaw law;
} HolSpread;

/* The rows of a problem's data that have something to fit, one group after another. */
typedef struct
{
  guint n_states;
  guint n_quantities; /* the states alone, unless a formula is fitted */
  guint n_rows;
  guint n_values;
  guint n_swings; /* from high to low or back, in the liveliest quantity */
  double *times;
  double *values; /* [row * n_quantities + quantity], NaN where left out */
  double *warped; /* the same through hol_spread_warp(), with the gaps bridged */
  HolSpread *spreads;

  guint n_groups;
  guint *levels; /* of each group; a level with nothing to fit is none */
  guint *starts; /* the first row of each, and then the number of rows */

  double first_time;
  double last_time;
  double span;      /* of the longest group */
  double interval;  /* from one time to the next, on average */
  double usual_gap; /* the median of those */
} HolFitSamples;

/* Fails if a column has no value that the residuals can use, or one that they cannot. */
HolFitSamples *hol_fit_samples_new (const HolFitProblem *problem, GError **error);

/* Keeps about @n_rows of each group, or as many more as it takes to follow the swings. */
HolFitSamples *hol_fit_samples_thin (const HolFitSamples *self, guint n_rows);
void hol_fit_samples_free (HolFitSamples *self);

/* Fails if the data are too dull to say anything, or @n_values too few for @n_unknowns. */
gboolean hol_fit_samples_check (const HolFitSamples *self,
                                const HolFitProblem *problem,
                                guint n_values,
                                guint n_unknowns,
                                GError **error);

/* Whether a cell in the window is fitted, and not left out. */
gboolean hol_fit_samples_would_use (const HolFitProblem *problem, double value);

static inline double
hol_fit_samples_get (const HolFitSamples *self, gsize row, guint quantity)
{
  return self->values[row * self->n_quantities + quantity];
}

/* A scale on which quantities of any size and sign can be compared. */
static inline double
hol_spread_warp (const HolSpread *self, double value)
{
  return asinh (value / self->knee);
}

static inline double
hol_spread_unwarp (const HolSpread *self, double warped)
{
  return self->knee * sinh (warped);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HolFitSamples, hol_fit_samples_free)
