/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-kalman.h"
#include "hol-objective.h"

/* A residual, or a misfit, that stands for no solution. */
#define HOL_REFUSED 1e150

struct _HolObjective
{
  const HolFitter *fitter;
  const HolFitSamples *samples;
  HolSearchStage stage;
  GCancellable *cancellable;
  guint n_lanes;
  HolKalman *kalman;       /* NULL unless the measure is the deviance */
  HolEnsemble *ensemble;   /* which is then the filter's */
  guint64 n_bundled_steps; /* that were taken for this objective's descents */
  gboolean had_enough;
  double *rates;
  double *stretches; /* the slope of each state's warp */
  double *last_slopes;
  double *residuals;
  HolInnovation *innovations; /* of the last evaluation, laid out as the residuals are */
};

/* Makes an objective like @self that evaluates up to @n_wanted sets of values at once. Their values
 * and residuals lie one set after another, and it refuses all of them if it refuses one. */
HolObjective *
hol_objective_new_bundle (const HolObjective *self, guint n_wanted, gboolean is_rough);
