/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-search.h"

#include <gsl/gsl_matrix.h>

/* Settles @best on any bound that it has run to, and writes a HolEstimate's status, value, standard
 * error and interval for each unknown. If an interval leads to a better minimum, @best moves.
 * Returns the covariance of the unknowns. */
gsl_matrix *hol_fitter_estimate (HolFitter *self, HolMinimum *best, HolEstimate *estimates);

/* Student's t for a 95% interval. */
double hol_fitter_get_t (const HolFitter *self);

/* The largest misfit within a 95% interval. */
double hol_fitter_get_threshold (const HolFitter *self, double least);
