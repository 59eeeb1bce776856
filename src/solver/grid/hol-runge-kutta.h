/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-cell-paths.h"
#include "hol-euler.h"

/* Steps of the ten-stage method of order 4 in Ketcheson (2008), Highly efficient strong
 * stability-preserving Runge-Kutta methods with low-storage implementations, SIAM Journal on
 * Scientific Computing 30, 2113-2136. With E for an Euler step of a sixth of the length,
 *
 *   A = E⁵ u,   C = E⁵ (3/5 u + 2/5 A),   next = 1/25 u + 9/25 A + 3/5 C.
 *
 * So every evaluator can take it, compiled code fuses its stages, and it keeps whatever Euler steps
 * keep: bounds, signs and totals. For its work, it is stable for 2.5 times as much diffusion as
 * Dormand and Prince's method. */
typedef struct _HolRungeKutta HolRungeKutta;

typedef struct
{
  double from; /* the times that the rates see at the two ends */
  double to;
  double length;
  HolEuler *euler;                /* that takes the stages */
  const HolYardstick *yardsticks; /* for each state */
  gboolean keeps_paths;
} HolAttempt;

HolRungeKutta *hol_runge_kutta_new (const HolSystem *system,
                                    HolWorld *world,
                                    HolOccupancy *occupancy,
                                    HolEuler *euler,
                                    GError **error);
void hol_runge_kutta_free (HolRungeKutta *self);

/* Call when anything else has changed the world. */
void hol_runge_kutta_load (HolRungeKutta *self);

/* Starts from the world's states, which are first brought within the bounds of @yardsticks. */
void
hol_runge_kutta_begin (HolRungeKutta *self, const HolYardstick *yardsticks, HolExtent *extents);

/* Tries a step. Sets a bit of @bad_states for each that is not finite, or else sets @errors. */
gboolean hol_runge_kutta_try (HolRungeKutta *self,
                              const HolAttempt *attempt,
                              guint *bad_states,
                              HolErrors *errors,
                              GError **error);

/* The same with a pass for each Euler step, so that hol_euler_explain() finds the one that failed.
 */
gboolean hol_runge_kutta_retrace (HolRungeKutta *self,
                                  const HolAttempt *attempt,
                                  guint *bad_states,
                                  GError **error);

/* Those of the last try, which was @attempt and kept them. */
HolCellPaths hol_runge_kutta_get_paths (const HolRungeKutta *self, const HolAttempt *attempt);

/* Goes on from the result of the last try. */
void hol_runge_kutta_accept (HolRungeKutta *self);

/* Moves the last result that was accepted into the world. */
void hol_runge_kutta_commit (HolRungeKutta *self);
