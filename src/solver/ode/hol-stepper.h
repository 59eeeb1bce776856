/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-curve.h"
#include "hol-dynamics.h"

#include <math.h>

/* A population has relative accuracy until it is about this small. */
#define HOL_SMALLEST_SCALE 1e-302

/* One step. Each array has an item for every state of every lane. */
typedef struct
{
  HolDynamics *dynamics;
  double tolerance;
  double time;
  double length;
  const double *start;
  const double *slope; /* at the start */
  gboolean follows_on; /* from the method's last step, with the same smooth rates */

  double *change;
  double *errors;  /* to be held within the tolerance times each state's scale */
  double *damping; /* how fast each state forgets a disturbance, or 0 if the method cannot tell */
} HolStep;

/* A one-step method. What it remembers of earlier steps only speeds it up, but can change its last
 * digits. */
typedef struct
{
  gpointer (*create) (HolDynamics *dynamics);
  void (*free) (gpointer self);

  /* Of one step, in operations of a tape. */
  double (*get_cost) (HolDynamics *dynamics);

  /* Fills in the results. Fails if the step is too long for there to be any. */
  gboolean (*take) (gpointer self, HolStep *step);

  /* Gives the way that each state took in the last step. */
  gboolean (*trace) (gpointer self, const HolStep *step, HolCurve *curves);

  /* Append what it remembers to some doubles, and take that back, unless it is the wrong size. NULL
   * if there is nothing. */
  void (*save) (gpointer self, GArray *memory);
  gboolean (*restore) (gpointer self, const double *memory, gsize length);
} HolStepper;

/* Dormand and Prince's explicit method of order 8. */
extern const HolStepper hol_dormand_prince;

/* The classical Runge-Kutta method of order 4, for a rough answer. It cannot trace a step. */
extern const HolStepper hol_classical;

/* The implicit Radau IIA method of order 9, for stiff equations. */
extern const HolStepper hol_radau;

static inline double
hol_get_scale (double start, double change)
{
  return MAX (fabs (start), fabs (start + change)) + HOL_SMALLEST_SCALE;
}
