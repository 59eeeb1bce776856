/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-blend.h"

/* Decides whether a Runge-Kutta step of a grid was accurate enough. Each array has an item for each
 * state. */
typedef struct _HolGridJudge HolGridJudge;

typedef struct
{
  gboolean is_good;
  double length; /* that should suit next */
  guint limiting_state;
} HolGridVerdict;

HolGridJudge *hol_grid_judge_new (const HolSystem *system, HolType precision);
void hol_grid_judge_free (HolGridJudge *self);

/* Takes up the values of @world. */
void hol_grid_judge_load (HolGridJudge *self, const HolWorld *world);

/* Starts a time step. */
void hol_grid_judge_begin (HolGridJudge *self, const HolExtent *extents);

/* For the next step, which applies the states' floors if it is the last of the time step. */
const HolYardstick *hol_grid_judge_get_yardsticks (HolGridJudge *self, gboolean is_last);

/* Judges a step of @length, within a time step of @span. */
HolGridVerdict
hol_grid_judge_step (const HolGridJudge *self, const HolErrors *errors, double length, double span);

/* Whether a step brought down a state that only changes in proportion to itself, with an error that
 * shows beside its largest cell. Unstable steps do that, and leave it at 0 for ever. */
gboolean
hol_grid_judge_has_collapsed (const HolGridJudge *self, const HolErrors *errors, guint state);

/* Goes on from the end of a step. */
void hol_grid_judge_accept (HolGridJudge *self, const HolErrors *errors);

/* That of the state's largest cell. */
double hol_grid_judge_get_magnitude (const HolGridJudge *self, guint state);

/* Whether some cell has all but reached 0, with no bound to stop it. */
gboolean hol_grid_judge_is_running_out (const HolGridJudge *self, guint state);

/* What a cell may miss in a step: an amount, and a share of its own size. */
typedef struct
{
  double absolute;
  double relative;
} HolAllowance;

/* Gives each state's, for a jump in its rate within a step of @length. */
void hol_grid_judge_get_allowances (const HolGridJudge *self,
                                    double length,
                                    double span,
                                    HolAllowance *allowances);
