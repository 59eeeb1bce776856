/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-cloud.h"

/* Linear regression on the summaries of the runs nearest to the data, weighted by their nearness.
 * With about as many summaries as runs it needs a ridge, whose size is chosen by leaving out each
 * run in turn. */
typedef struct _HolRidge HolRidge;

HolRidge *hol_ridge_new (const HolCloud *cloud, const HolCloudNeighbour *nearest, guint n);

/* The same, but every second run, from the one at @first, is left out of all fits. */
HolRidge *hol_ridge_new_for_half (const HolCloud *cloud,
                                  const HolCloudNeighbour *nearest,
                                  guint n,
                                  guint first);
void hol_ridge_free (HolRidge *self);

/* Fits a value for each of the runs, and returns what that predicts for the data. Each of
 * @residuals is from a fit to the other runs, and so is as large as the error for the data. */
double hol_ridge_fit (const HolRidge *self, const double *values, double *residuals);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HolRidge, hol_ridge_free)
