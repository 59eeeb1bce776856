/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-fitter.h"

#include <gsl/gsl_rng.h>

/* Changes a fit's unknowns from those of a single trajectory to those of its likelihood. Initial
 * values that the data give drop out, and are put in @points. The noises come in, with sizes that
 * suit what the best of those points leave unexplained. */
void hol_fitter_take_up_noises (HolFitter *self, GPtrArray *points);

/* These do nothing before that. The first gives each noise a usual size, with @process_share of the
 * whole the process's. The second draws a share for each state. */
void hol_fitter_share_noise (const HolFitter *self, double *values, double process_share);
void hol_fitter_shuffle_noise (const HolFitter *self, double *values, gsl_rng *random);
