/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-newton.h"

#include <holling/holling.h>

/* What new factors need. */
#define USUAL_ITERATIONS 4

/* Of a row of the matrices, with the states for units. Old factors that have drifted further might
 * make corrections that are small only because they are wrong. */
#define MOST_DRIFT 0.25

/* Equal steps differ by rounding. */
#define SAME_LENGTH 1e-6

struct _HolNewton
{
  HolDynamics *dynamics;
  const HolComplex *shifts;
  HolAnchor *anchor;
  double *point;

  const HolElimination *elimination; /* that the rest are for */
  HolLu *factors[HOL_N_NEWTON_MODES];
  double *jacobian; /* at the start of the step */
  double *anchored; /* the one in the factors */
  guint64 n_loads;  /* of the dynamics when they were made, or 0 if they are not the anchor's */
};

HolNewton *
hol_newton_new (HolDynamics *dynamics, const HolComplex *shifts, HolAnchor *anchor)
{
  HolNewton *self = g_new (HolNewton, 1);

  *self = (HolNewton){ dynamics, shifts, anchor, g_new0 (double, dynamics->n_states) };
  return self;
}

static void
drop_matrices (HolNewton *self)
{
  for (guint k = 0; k < HOL_N_NEWTON_MODES; k++)
    g_clear_pointer (&self->factors[k], hol_lu_free);
  g_free (self->anchored);
  g_free (self->jacobian);
}

void
hol_newton_free (HolNewton *self)
{
  drop_matrices (self);
  g_free (self->point);
  g_free (self);
}

void
hol_newton_reload (HolNewton *self)
{
  self->n_loads = 0;
}

double
hol_newton_get_iteration_cost (HolDynamics *dynamics)
{
  double solves = 2.5 * hol_dynamics_get_elimination (dynamics)->solve_cost;

  return 5 * hol_dynamics_get_cost (dynamics)
         + (double) dynamics->n_lanes * (solves + 30.0 * dynamics->n_states);
}

double
hol_newton_get_factor_cost (HolDynamics *dynamics)
{
  return 2.5 * hol_dynamics_get_elimination (dynamics)->factor_cost;
}

gboolean
hol_newton_keeps_factors (HolDynamics *dynamics)
{
  return hol_dynamics_is_large (dynamics) && !hol_dynamics_slides (dynamics)
         && hol_newton_get_factor_cost (dynamics) > 2 * hol_newton_get_iteration_cost (dynamics);
}

static gsize
count_entries (const HolNewton *self)
{
  return self->elimination->pattern->starts[self->dynamics->n_states];
}

/* A slide has a pattern of its own. */
static void
fit_matrices (HolNewton *self)
{
  const HolElimination *elimination = hol_dynamics_get_elimination (self->dynamics);

  if (elimination == self->elimination)
    return;

  drop_matrices (self);
  self->elimination = elimination;
  for (guint k = 0; k < HOL_N_NEWTON_MODES; k++)
    self->factors[k] = hol_lu_new (elimination, self->shifts[k]);
  self->jacobian = g_new (double, count_entries (self));
  self->anchored = g_new (double, count_entries (self));
  self->n_loads = 0;
}

/* A square root has no slope at 0, but Newton's method only needs a guide. */
HOL_VECTORIZED static void
drop_infinities (double *values, gsize n_values)
{
  for (gsize i = 0; i < n_values; i++)
    values[i] = isfinite (values[i]) ? values[i] : 0;
}

static void
differentiate (HolNewton *self, double time, const double *state, double *jacobian)
{
  hol_dynamics_get_entries (self->dynamics, time, state, jacobian);
  drop_infinities (jacobian, count_entries (self));
}

static void
factor (HolNewton *self)
{
  for (guint k = 0; k < HOL_N_NEWTON_MODES; k++)
    hol_lu_factor (self->factors[k], self->anchor->length, self->anchored);
  self->n_loads = self->dynamics->n_loads;
}

void
hol_newton_renew (HolNewton *self, const HolStep *step)
{
  *self->anchor = (HolAnchor){ step->length, 0, step->time };
  memcpy (self->anchor->state, self->point, self->dynamics->n_states * sizeof (double));
  memcpy (self->anchored, self->jacobian, count_entries (self) * sizeof (double));
  factor (self);
}

static gboolean
has_drifted (const HolNewton *self, double length)
{
  const HolPattern *pattern = self->elimination->pattern;

  for (gsize i = 0; i < pattern->size; i++)
    {
      double drift = 0, size = 0;

      for (gsize k = pattern->starts[i]; k < pattern->starts[i + 1]; k++)
        {
          double unit = fabs (self->point[pattern->columns[k]]);

          drift += fabs (self->jacobian[k] - self->anchored[k]) * unit;
          size += fabs (self->jacobian[k]) * unit;
        }
      if (!(length * drift
            <= MOST_DRIFT * (self->shifts[0].re * fabs (self->point[i]) + length * size)))
        return TRUE;
    }
  return FALSE;
}

static void
find_damping (const HolNewton *self, HolStep *step)
{
  const HolPattern *pattern = self->elimination->pattern;
  gsize n_lanes = self->dynamics->n_lanes;

  for (gsize i = 0; i < pattern->size; i++)
    {
      double damping = fabs (self->jacobian[hol_pattern_find (pattern, i, i)]);

      for (gsize lane = 0; lane < n_lanes; lane++)
        step->damping[i * n_lanes + lane] = damping;
    }
}

gboolean
hol_newton_prepare (HolNewton *self, HolStep *step)
{
  HolDynamics *dynamics = self->dynamics;
  HolAnchor *anchor = self->anchor;
  gboolean is_kept = step->follows_on && hol_newton_keeps_factors (dynamics)
                     && fabs (step->length / anchor->length - 1) < SAME_LENGTH;

  fit_matrices (self);
  for (gsize i = 0; i < dynamics->n_states; i++)
    self->point[i] = step->start[i * dynamics->n_lanes];
  differentiate (self, step->time, self->point, self->jacobian);
  find_damping (self, step);

  if (is_kept && self->n_loads != dynamics->n_loads)
    differentiate (self, anchor->time, anchor->state, self->anchored);
  is_kept = is_kept && !has_drifted (self, step->length);

  if (!is_kept)
    hol_newton_renew (self, step);
  else if (self->n_loads != dynamics->n_loads)
    factor (self);
  return is_kept;
}

void
hol_newton_review (HolNewton *self, guint n_iterations)
{
  HolAnchor *anchor = self->anchor;

  anchor->waste += MAX (n_iterations, USUAL_ITERATIONS) - USUAL_ITERATIONS;
  if (anchor->waste * hol_newton_get_iteration_cost (self->dynamics)
      > hol_newton_get_factor_cost (self->dynamics))
    anchor->length = 0;
}

void
hol_newton_solve (HolNewton *self, guint mode, double *re, double *im)
{
  hol_lu_solve (self->factors[mode], re, im, self->dynamics->n_lanes);
}
