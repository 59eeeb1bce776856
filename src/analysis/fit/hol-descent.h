/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-blocks.h"
#include "hol-objective-private.h"

/* A variance is linear in its coordinate, and any other unknown follows its axis. */
typedef struct
{
  guint index;
  const HolUnknown *unknown;
  HolAxis axis;
  double unit; /* of a variance, or else 0 */
  double low;
  double high;
  double start;
  HolScope scope;
  guint turn; /* to be nudged, which it shares with those whose scopes it does not meet */
} HolCoordinate;

/* The slopes and curvatures are those of half of the misfit. */
typedef struct
{
  HolObjective *objective;
  HolObjective *bundle;
  HolCoordinate *coordinates;
  gsize n;
  guint n_turns;
  HolScope *scopes; /* of the values */
  double anchor;
  int side; /* to which it nudges */
  double damping;
  gsize tilted;  /* the coordinate that is pulled */
  double tilt;   /* how hard, or 0 */
  double misfit; /* with the anchors' share */
  double *values;
  gsl_vector *position;
  gsl_vector *gradient;
  gsl_vector *step;
  gsl_matrix *sensitivities;
  gsl_matrix *information;
  gsl_matrix *correction;
} HolDescent;

static inline double
hol_coordinate_get_value (const HolCoordinate *self, double position)
{
  double value = self->unit > 0 ? position * self->unit : hol_axis_unwarp (&self->axis, position);

  return CLAMP (value, self->unknown->low, self->unknown->high);
}

/* hol-descent-slopes.c */

/* Settles which coordinates are nudged together, and makes the bundle. */
void hol_descent_plan_nudges (HolDescent *self);

/* Finds the sensitivities, the gradient and the information. Fails if there is no solution. The
 * objective was last evaluated at the present point. */
gboolean hol_descent_differentiate (HolDescent *self);
