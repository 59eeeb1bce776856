/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-lu.h"
#include "hol-stepper.h"

#define HOL_N_NEWTON_MODES 3

/* The matrices that guide the stiff method's iterations: for each of its eigenvalues, that less the
 * step's length times the Jacobian. Where factors cost more than iterations do, they are kept from
 * step to step for as long as they guide well. */
typedef struct _HolNewton HolNewton;

/* All that the factors depend on, beside the equations and their inputs. It is made of doubles. */
typedef struct
{
  double length; /* 0 if new factors are due */
  double waste;  /* the iterations that new factors would have saved */
  double time;
  double state[];
} HolAnchor;

/* @anchor has room for one lane's state, and must outlive it. Its owner may put back what it held
 * earlier, and then calls hol_newton_reload(). */
HolNewton *hol_newton_new (HolDynamics *dynamics, const HolComplex *shifts, HolAnchor *anchor);
void hol_newton_free (HolNewton *self);
void hol_newton_reload (HolNewton *self);

/* Of one iteration, in operations of a tape. */
double hol_newton_get_iteration_cost (HolDynamics *dynamics);

/* Of factoring every matrix. */
double hol_newton_get_factor_cost (HolDynamics *dynamics);

gboolean hol_newton_keeps_factors (HolDynamics *dynamics);

/* Gets ready for @step, and fills in its damping. Returns whether the factors are old. */
gboolean hol_newton_prepare (HolNewton *self, HolStep *step);

/* Replaces old factors with those of the step that it is ready for. */
void hol_newton_renew (HolNewton *self, const HolStep *step);

/* Takes note of how many iterations that step needed. */
void hol_newton_review (HolNewton *self, guint n_iterations);

/* As hol_lu_solve(). The lanes lie close together, so the Jacobian of the first does for all. */
void hol_newton_solve (HolNewton *self, guint mode, double *re, double *im);
