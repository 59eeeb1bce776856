/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-fitter.h"

#include <solver/ode/hol-bundle.h>

/* Solves one group of a fit, with its covariates, at several points at once, and for several copies
 * of each. Each thread needs its own. */
typedef struct
{
  const HolFitter *fitter;
  const HolFitGroup *group;
  guint n_points;
  guint n_copies;
  gsize n_lanes;
  double time;
  double *states; /* see hol_ensemble_get_state() */

  /*< private >*/
  GCancellable *cancellable;
  HolBundle *bundle;
  double *values; /* of the schema's parameters, for each point */
  guint n_changes_made;
  GPtrArray *outputs; /* a HolTape for each point, if a formula is fitted */
  double *quantities;
} HolEnsemble;

HolEnsemble *hol_ensemble_new (const HolFitter *fitter,
                               guint n_points,
                               guint n_copies,
                               double tolerance,
                               GCancellable *cancellable);
void hol_ensemble_free (HolEnsemble *self);

/* As hol_ode_set_effort(). At first it gives up on a solution that has gone wild. */
void hol_ensemble_set_effort (HolEnsemble *self, double tolerance, guint max_steps);

/* Puts every copy at the group's origin. @points lie one after another. */
void hol_ensemble_start (HolEnsemble *self, guint group, const double *points);

gboolean hol_ensemble_advance (HolEnsemble *self, double to, GError **error);

/* Goes to another time, and leaves the states as they are. */
void hol_ensemble_jump (HolEnsemble *self, double time);

/* The length of the model's whole steps, as of a map, or 0 if it is solved to a tolerance. */
double hol_ensemble_get_whole_step (const HolEnsemble *self);

/* Of the schema's parameters at a point, with the covariates as they now are. */
const double *hol_ensemble_get_values (const HolEnsemble *self, guint point);

/* For the rates at a point. */
HolOde *hol_ensemble_get_ode (HolEnsemble *self, guint point);

/* Gathers the state of a copy into an array of the ensemble's own. */
double *hol_ensemble_gather (HolEnsemble *self, guint point, guint copy);

/* The value of a quantity in that array, which may have been changed. */
double hol_ensemble_derive (HolEnsemble *self, guint point, guint quantity);

/* The same for a copy as it stands. */
double hol_ensemble_measure (HolEnsemble *self, guint point, guint copy, guint quantity);

guint64 hol_ensemble_get_n_steps (const HolEnsemble *self);

static inline double *
hol_ensemble_get_state (const HolEnsemble *self, gsize point, guint copy, guint state)
{
  return &self->states[state * self->n_lanes + point * self->n_copies + copy];
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HolEnsemble, hol_ensemble_free)
