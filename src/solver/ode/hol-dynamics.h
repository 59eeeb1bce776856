/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-elimination.h"
#include "hol-switches.h"
#include <solver/hol-forcing.h>

/* The rates as a stepper sees them: smooth, since every switch is held. Only rates that have no
 * switches can have several lanes. */
typedef struct
{
  guint n_states;
  gsize n_lanes;
  gsize size;            /* the states of all the lanes */
  guint8 *is_population; /* for each of those; for its owner to fill in */
  HolForcing *forcing;   /* NULL unless the rates depend on the time */
  HolSwitches *switches; /* NULL unless some follow the state */
  gboolean needs_curves; /* whether the solution is used between the ends of a step */

  /* Why the rates last had no value, and whose. */
  HolFault fault;
  guint faulty_state;
  guint64 n_faults;

  /* Set when the held switches gave no value, so that the rates were not smooth. */
  gboolean has_let_go;

  guint64 n_loads; /* of inputs */

  /*< private >*/
  const HolPieces *pieces;
  double *modes;
  HolTape *rates;
  HolJacobian *jacobian;
  HolPattern full_pattern;
  HolElimination *eliminations[2]; /* off a slide and on one; NULL until they are needed */
  HolTape *peaks;
  double *peak_values;
  HolEnclosure *peak_ranges;
  HolEnclosure *box;
  double *guarded;
  double *point;
  double *column;
} HolDynamics;

HolDynamics *hol_dynamics_new (const HolPieces *pieces, guint n_lanes);
void hol_dynamics_free (HolDynamics *self);

void hol_dynamics_set_inputs (HolDynamics *self, guint lane, const HolInputs *inputs);

/* Lets every switch follow its level, as in the formulas that were written. */
void hol_dynamics_release (HolDynamics *self);

gboolean hol_dynamics_slides (const HolDynamics *self);

/* Whether it has so many states that steps are worth saving by remembering more. */
static inline gboolean
hol_dynamics_is_large (const HolDynamics *self)
{
  return self->n_states >= 16;
}

/* Of working out the rates, in operations of a tape. */
double hol_dynamics_get_cost (const HolDynamics *self);

/* Returns whether they are all finite. */
gboolean
hol_dynamics_get_rates (HolDynamics *self, double time, const double *state, double *rates);

/* The rest are for the first lane. */

/* The derivative of rate i by state j goes in jacobian[i * n_states + j]. It is not sliding, and
 * @state has no other lanes. */
void
hol_dynamics_get_jacobian (HolDynamics *self, double time, const double *state, double *jacobian);

/* The entries that the Jacobian now has, and how to solve with them. */
const HolPattern *hol_dynamics_get_pattern (HolDynamics *self);
const HolElimination *hol_dynamics_get_elimination (HolDynamics *self);

/* Gives those entries at a state that has no other lanes. */
void
hol_dynamics_get_entries (HolDynamics *self, double time, const double *state, double *entries);

/* As hol_tape_find_noise() and hol_tape_enclose(). */
void hol_dynamics_find_noise (
    HolDynamics *self, double time, const double *state, const double *blurs, double *noise);
void hol_dynamics_enclose (HolDynamics *self,
                           HolEnclosure time,
                           const HolEnclosure *state,
                           HolEnclosure *rates);

HolEnclosure hol_dynamics_enclose_one (HolDynamics *self,
                                       HolEnclosure time,
                                       const HolEnclosure *state,
                                       guint rate);

/* Whether a hump of the rates lies between the ends of a step, and shows at neither. */
gboolean hol_dynamics_hides_peak (HolDynamics *self,
                                  HolEnclosure time,
                                  const double *start,
                                  const double *change);
