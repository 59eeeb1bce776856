/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-search.h"

#include <gsl/gsl_matrix.h>

/* Settles @best on any bound that it has run to, and writes a HolEstimate's status, value, standard
 * error and interval for each unknown. If an interval leads to a better minimum, @best moves.
 * Returns the covariance of the unknowns. */
gsl_matrix *hol_fitter_estimate (HolFitter *self, HolMinimum *best, HolEstimate *estimates);

/* A short series often gives a σ of 0 where there is some, and what is predicted from that would
 * seem far too sure. This raises each σ² in @values to what the data leave likely on average, and
 * returns the covariance of the unknowns there. */
gsl_matrix *hol_fitter_doubt (const HolFitter *self, const HolEstimate *found, double *values);

/* How many times too small the fit's variances are, for having been fitted. */
double hol_fitter_get_bias (const HolFitter *self);

/* Student's t for a 95% interval. */
double hol_fitter_get_t (const HolFitter *self);

/* The largest misfit within a 95% interval. */
double hol_fitter_get_threshold (const HolFitter *self, double least);
