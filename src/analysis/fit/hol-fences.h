/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-objective.h"
#include "hol-search.h"

/* Whether a state sets off events. Then every unknown moves them, the jumps lie at a slant, and no
 * profile can be followed among them. */
gboolean hol_fitter_has_walls (const HolFitter *self);

/* Whether the time of any event depends on what is estimated. If not, the misfit has no jumps. */
gboolean hol_fitter_moves_events (const HolFitter *self);

/* As the date of an event passes a census, the residuals jump, and no slope or descent can follow
 * them. This narrows the bounds of each such unknown to the nearest jumps that leave its interval,
 * and settles @best between them. @is_held says for each unknown whether to leave it alone. */
void hol_fitter_fence_dates (HolFitter *self,
                             HolObjective *objective,
                             HolMinimum *best,
                             const gboolean *is_held);
