/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-fit-group.h"
#include "hol-fit.h"

/* A fit in the making: what its parts share. A point, here called `values`, has a slot for every
 * parameter of the schema, for the σ² of every state, for the τ² of every quantity, and then for
 * what the later groups have to themselves. */

typedef struct
{
  guint slot;
  const HolParam *param; /* NULL for a noise */
  int state;             /* whose initial value it is, or -1 */
  guint group;           /* whose it is, or else 0 */
  double low;
  double high;
  gboolean is_date;

  /* From hol_fitter_find_units(). */
  double typical;    /* a magnitude that suits the data */
  double time_power; /* 1 for a rate, -1 for a duration */
  double least_knee; /* of its axis, if it may cross 0 */
  double *powers;    /* of each state's unit in its own */
} HolUnknown;

struct _HolFitter
{
  HolFitProblem *problem;
  HolFitSamples *samples;
  HolFitGroup *groups; /* as many as the samples have */
  guint n_states;
  guint n_params;
  guint n_slots;
  double *values; /* the defaults, but for those fixed or guessed */

  /* Or else it is by likelihood, and takes up its noises after a first search. */
  gboolean is_least_squares;
  guint n_counted; /* values that have a part in the sum of squares or the likelihood */

  HolUnknown *unknowns; /* the rates, the initial values, and then the noises */
  guint n_unknowns;
  double typical_rate; /* of change, in the data */
  double *sizes;       /* that suit each state */
  gboolean *is_signed; /* for each state: it can be negative, so its noise is added to it */

  GCancellable *cancellable;
  HolFitProgressFunc progress;
  gpointer progress_data;
  double fraction;
};

HolFitter *hol_fitter_new (const HolFitProblem *problem, GError **error);
void hol_fitter_free (HolFitter *self);

double *hol_fitter_copy_values (const HolFitter *self, const double *values);

static inline guint
hol_fitter_get_sigma_slot (const HolFitter *self, guint state)
{
  return self->n_params + state;
}

static inline guint
hol_fitter_get_tau_slot (const HolFitter *self, guint quantity)
{
  return self->n_params + self->n_states + quantity;
}

/* Whether a likelihood has to find the noise in a slot. */
gboolean hol_fitter_lacks_noise (const HolFitter *self, guint slot);

/* Whether it is an initial value that a likelihood takes from the data. */
gboolean hol_fitter_is_given (const HolFitter *self, const HolUnknown *unknown);

/* Calls @func on the fit's threads for each of @tasks, which must not depend on each other, while
 * the progress moves by @share of what is left. */
void hol_fitter_run_tasks (HolFitter *self, GPtrArray *tasks, GFunc func, double share);

/* Works out from the equations what units each unknown has, and so what size suits the data.
 * Also finds the sizes of the states, and which are signed. */
void hol_fitter_find_units (HolFitter *self);

/* The scale on which an unknown is varied, where a step of 1 is a large change: logarithmic, and
 * linear near 0 if it may cross it. */
typedef struct
{
  double knee; /* 0 if it is logarithmic throughout */
  double low;  /* the bounds, on this scale */
  double high;
} HolAxis;

HolAxis hol_unknown_get_axis (const HolUnknown *self, double value);
double hol_axis_warp (const HolAxis *self, double value);
double hol_axis_unwarp (const HolAxis *self, double warped);

/* The change in the value for a small step along the axis. */
double hol_axis_get_slope (const HolAxis *self, double value);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HolFitter, hol_fitter_free)
