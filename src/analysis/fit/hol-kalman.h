/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-ensemble.h"

/* An extended Kalman filter for d ln x = (f/x) dt + σ dW, or for dx = f dt + σ dW where x is
 * signed. It follows one group at several points at once. With no process noise it is just the
 * solution. Each thread needs its own. */
typedef struct _HolKalman HolKalman;

HolKalman *hol_kalman_new (const HolFitter *fitter,
                           guint n_points,
                           double tolerance,
                           GCancellable *cancellable);
void hol_kalman_free (HolKalman *self);

/* The first copy of each of its points is the mean. */
HolEnsemble *hol_kalman_get_ensemble (HolKalman *self);

/* Of the logarithms, or of the states that are signed, row by row. */
const double *hol_kalman_get_covariance (const HolKalman *self, guint point);

/* @points must last until the next start. */
void hol_kalman_start (HolKalman *self, guint group, const double *points);
gboolean hol_kalman_advance (HolKalman *self, double to, GError **error);

/* On the scale of the quantity's law. */
HolBelief hol_kalman_predict (HolKalman *self, guint point, guint quantity);

/* Takes in a value at the present time. Sets an innovation for each point, @stride apart. They are
 * all 0 if the value has no likelihood. */
void hol_kalman_observe (
    HolKalman *self, guint quantity, double value, HolInnovation *innovations, gsize stride);

/* Starts, and takes in the samples of a group as far as the time @until. Unless it is NULL,
 * *@innovations is set as above for each value, and moves on by one. */
gboolean hol_kalman_follow (HolKalman *self,
                            const HolFitSamples *samples,
                            guint group,
                            const double *points,
                            double until,
                            HolInnovation **innovations);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HolKalman, hol_kalman_free)
