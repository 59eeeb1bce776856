/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-fences.h"

#include "hol-uncertainty.h"
#include <gsl/gsl_math.h>

/* Along an axis, a jump is looked for up to 2^N_SPANS times as far as it is pinned down. */
#define NARROWEST 1e-11
#define N_SPANS 36

typedef struct
{
  const HolFitter *fitter;
  HolObjective *objective;
  const gboolean *is_held;
  guint unknown;
  double *values;
  double noise; /* a sum of squares that the solver's errors could give */
} Scout;

/* Values of the unknown, the first of them nearer to its estimate. */
typedef struct
{
  double near;
  double far;
} Span;

static double *
get_value (const Scout *self, guint unknown)
{
  return &self->values[self->fitter->unknowns[unknown].slot];
}

/* The sum of the squares of the changes in the residuals. */
static double
measure_change (const Scout *self, Span span)
{
  guint n = self->fitter->samples->n_values;
  g_autofree double *near = g_new (double, n);
  g_autofree double *far = g_new (double, n);
  double change = 0;

  *get_value (self, self->unknown) = span.near;
  if (isinf (hol_objective_evaluate (self->objective, self->values, near)))
    return 0;
  *get_value (self, self->unknown) = span.far;
  if (isinf (hol_objective_evaluate (self->objective, self->values, far)))
    return 0;

  for (guint i = 0; i < n; i++)
    change += gsl_pow_2 (far[i] - near[i]);
  return change;
}

/* Half of a span has a quarter of its change where that is smooth, and all of a jump. */
static gboolean
close_in (const Scout *self, Span *span, double width)
{
  double change = measure_change (self, *span);

  while (change > self->noise && fabs (span->far - span->near) > width)
    {
      double middle = (span->near + span->far) / 2;
      double near = measure_change (self, (Span){ span->near, middle });
      double far = measure_change (self, (Span){ middle, span->far });

      if (fmax (near, far) < change / 2)
        return FALSE;
      *(near > far ? &span->far : &span->near) = middle;
      change = fmax (near, far);
    }
  return change > self->noise;
}

/* Whether the jump stays put as the other unknowns move, and no values of them make up for it. */
static gboolean
is_fence (const Scout *self, Span jump, double threshold)
{
  const HolFitter *fitter = self->fitter;
  g_autofree double *values = hol_fitter_copy_values (fitter, self->values);
  g_autofree gboolean *is_held = g_memdup2 (self->is_held, fitter->n_unknowns * sizeof *is_held);
  Scout moved = *self;

  moved.values = values;
  for (guint k = 0; k < fitter->n_unknowns; k++)
    *get_value (&moved, k) *= 1 - 1e-6 * sqrt (k + 1);
  if (measure_change (&moved, jump) <= self->noise)
    return FALSE;

  is_held[self->unknown] = TRUE;
  *get_value (&moved, self->unknown) = jump.far + 1e5 * (jump.far - jump.near);
  return hol_objective_minimize (self->objective, values, is_held) > threshold;
}

/* Returns the last value before the first fence in @direction, or else the bound there. */
static double
find_fence (Scout *self, const HolMinimum *best, int direction)
{
  const HolUnknown *unknown = &self->fitter->unknowns[self->unknown];
  double origin = best->values[unknown->slot];
  HolAxis axis = hol_unknown_get_axis (unknown, origin);
  double width = NARROWEST * hol_axis_get_slope (&axis, origin);
  g_autofree double *values = hol_fitter_copy_values (self->fitter, best->values);
  double reached = origin;

  self->values = values;
  for (int i = 0; i < N_SPANS; i++)
    {
      double end = origin + direction * ldexp (width, i);
      Span span = { reached, CLAMP (end, unknown->low, unknown->high) };

      reached = span.far;
      if (close_in (self, &span, width)
          && is_fence (self, span, hol_fitter_get_threshold (self->fitter, best->misfit)))
        return span.near;
    }
  return direction > 0 ? unknown->high : unknown->low;
}

/* Takes a descent from @value if it ends lower. One that starts on a fence is held there. */
static void
try_descent (const Scout *self, HolMinimum *best, double value, gboolean holds)
{
  const HolFitter *fitter = self->fitter;
  g_autofree double *values = hol_fitter_copy_values (fitter, best->values);
  g_autofree gboolean *is_held = g_memdup2 (self->is_held, fitter->n_unknowns * sizeof *is_held);
  double misfit;

  values[fitter->unknowns[self->unknown].slot] = value;
  is_held[self->unknown] = holds;
  misfit = hol_objective_minimize (self->objective, values, is_held);
  if (misfit < best->misfit)
    {
      best->misfit = misfit;
      memcpy (best->values, values, fitter->n_slots * sizeof *values);
    }
}

gboolean
hol_fitter_has_walls (const HolFitter *self)
{
  const GArray *triggers = hol_system_get_triggers (self->problem->system);
  const HolTree *tree = hol_system_get_pieces (self->problem->system)->tree;

  for (guint i = 0; i < triggers->len; i++)
    if (hol_tree_get (tree, g_array_index (triggers, HolTrigger, i).condition)->varies
        == HOL_VARIES_WITH_STATE)
      return TRUE;
  return FALSE;
}

gboolean
hol_fitter_moves_events (const HolFitter *self)
{
  const GArray *triggers = hol_system_get_triggers (self->problem->system);
  const HolTree *tree = hol_system_get_pieces (self->problem->system)->tree;

  for (guint i = 0; i < triggers->len; i++)
    for (guint k = 0; k < self->n_unknowns; k++)
      if (self->unknowns[k].param != NULL
          && hol_tree_uses_leaf (tree, &g_array_index (triggers, HolTrigger, i).condition, 1,
                                 HOL_OP_PARAM, self->unknowns[k].param->name.index))
        return TRUE;
  return hol_fitter_has_walls (self);
}

void
hol_fitter_fence_dates (HolFitter *self,
                        HolObjective *objective,
                        HolMinimum *best,
                        const gboolean *is_held)
{
  Scout scout = { self, objective, is_held };

  if (!hol_fitter_moves_events (self) || hol_fitter_has_walls (self))
    return;

  scout.noise =
      1e-10 * hol_measure_level_line (self->samples, hol_fitter_get_final_stage (self).measure);
  for (scout.unknown = 0; scout.unknown < self->n_unknowns; scout.unknown++)
    for (int direction = -1;
         direction <= 1 && !is_held[scout.unknown] && self->unknowns[scout.unknown].param != NULL;
         direction += 2)
      {
        HolUnknown *unknown = &self->unknowns[scout.unknown];
        double *bound = direction > 0 ? &unknown->high : &unknown->low;
        double fence = find_fence (&scout, best, direction);

        if (fence == *bound || g_cancellable_is_cancelled (self->cancellable))
          continue;

        *bound = fence;
        try_descent (&scout, best, best->values[unknown->slot], FALSE);
        try_descent (&scout, best, fence, TRUE);
      }
}
