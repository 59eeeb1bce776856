/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-fitter.h"

/* Refuses a forecast or a holdout that could not be made, before any search. */
gboolean hol_fitter_check_forecast (const HolFitter *self, GError **error);

/* Fills in each part's forecast and held-out rows, if the problem asks for them. Where the
 * equations cannot be solved, they are NaN. */
void hol_fit_forecast (HolFit *self);

/* The variance that the uncertainty of the estimates gives to each of @n results of @func, which
 * are NaN where it fails. Those at the estimates go in @results. */
typedef void (*HolFitFunc) (const HolFit *fit, const double *point, gpointer data, double *results);
double *
hol_fit_propagate (const HolFit *self, HolFitFunc func, gpointer data, gsize n, double *results);
