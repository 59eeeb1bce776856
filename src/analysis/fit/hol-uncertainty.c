/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-uncertainty.h"

#include "hol-basin.h"
#include "hol-fences.h"
#include "hol-objective.h"
#include <gsl/gsl_blas.h>
#include <gsl/gsl_cdf.h>
#include <gsl/gsl_linalg.h>

/* The shortest step over which a slope is still more than rounding. */
#define LEAST_NUDGE 1e-8

/* A direction with less effect than this, against the strongest, has none but the solver's own. */
#define LEAST_EFFECT 1e-6

/* Where the likelihood of a variance falls from 0, as a half-normal or an exponential does, its
 * mean is about this share of the end of its interval. */
#define MEAN_SHARE 0.4

/* Where a variance is estimated, one unknown stands for the common scale, which costs no degree of
 * freedom. Counts that have no process noise bring their own scale, so they have all there are. */
static double
count_freedom (const HolFitter *self)
{
  gboolean has_scale = FALSE;

  for (guint k = 0; k < self->n_unknowns; k++)
    if (self->unknowns[k].param == NULL)
      {
        int quantity = (int) self->unknowns[k].slot - (int) hol_fitter_get_tau_slot (self, 0);

        has_scale |= quantity < 0 || self->samples->spreads[quantity].law.kind != HOL_LAW_COUNT;
      }

  if (self->is_least_squares)
    return MAX (self->n_counted - self->n_unknowns, 1);
  return has_scale ? self->n_counted - self->n_unknowns + 1.0 : INFINITY;
}

double
hol_fitter_get_bias (const HolFitter *self)
{
  double freedom = count_freedom (self);

  return self->is_least_squares || isinf (freedom) ? 1 : self->n_counted / freedom;
}

double
hol_fitter_get_t (const HolFitter *self)
{
  double freedom = count_freedom (self);

  return isfinite (freedom) ? gsl_cdf_tdist_Pinv (0.975, freedom) : gsl_cdf_ugaussian_Pinv (0.975);
}

double
hol_fitter_get_threshold (const HolFitter *self, double least)
{
  double freedom = count_freedom (self);
  double f = gsl_pow_2 (hol_fitter_get_t (self));

  if (self->is_least_squares)
    return least * (1 + f / freedom);
  return least + (isfinite (freedom) ? self->n_counted * log1p (f / freedom) : f);
}

/* Bounds */

static gboolean
is_as_good_with (
    const HolFitter *fitter, HolObjective *objective, HolMinimum *best, guint slot, double value)
{
  double kept = best->values[slot];
  double misfit;

  best->values[slot] = value;
  misfit = hol_objective_evaluate (objective, best->values, NULL);
  best->values[slot] = kept;
  return misfit <= best->misfit + (fitter->is_least_squares ? 1e-8 * best->misfit : 1e-6);
}

/* Whether the fit is as good with the unknown at @bound; or, for an infinite one, far toward it.
 * A short step that way settles most cases, before the long one into rates that are slow to solve.
 */
static gboolean
is_as_good_at (const HolFitter *fitter,
               HolObjective *objective,
               HolMinimum *best,
               const HolUnknown *unknown,
               double bound)
{
  double size = copysign (fmax (fabs (best->values[unknown->slot]), unknown->typical), bound);

  if (isfinite (bound))
    return is_as_good_with (fitter, objective, best, unknown->slot, bound);
  return is_as_good_with (fitter, objective, best, unknown->slot, 10 * size)
         && is_as_good_with (fitter, objective, best, unknown->slot, 1e6 * size);
}

static void
settle_on_bounds (const HolFitter *fitter, HolObjective *objective, HolBasin *basin)
{
  HolMinimum *best = basin->best;

  for (guint k = 0; k < fitter->n_unknowns; k++)
    {
      const HolUnknown *unknown = &fitter->unknowns[k];
      double *value = &best->values[unknown->slot];
      gboolean is_high = *value - unknown->low > unknown->high - *value
                         || (isinf (unknown->high) && *value > 100 * unknown->typical);
      double bound = is_high ? unknown->high : unknown->low;

      if (unknown->param == NULL)
        {
          basin->is_collapsed[k] = *value == 0;
          continue;
        }

      /* One that is as good at both ends has not collapsed, but has no effect. */
      basin->is_collapsed[k] = basin->is_held[k] =
          is_as_good_at (fitter, objective, best, unknown, bound)
          && !is_as_good_at (fitter, objective, best, unknown,
                             is_high ? unknown->low : unknown->high);
      if (basin->is_collapsed[k] && isfinite (bound))
        {
          *value = bound;
          best->misfit = hol_objective_minimize (objective, best->values, basin->is_held);
        }
    }
}

/* Standard errors */

/* Unknowns that have collapsed have no effect, and nor have those whose slope cannot be found. */
static gsl_matrix *
differentiate (const HolFitter *fitter, HolObjective *objective, const HolBasin *basin)
{
  guint n = fitter->samples->n_values;
  gsl_matrix *jacobian = gsl_matrix_calloc (n, fitter->n_unknowns);
  g_autofree double *slopes = g_new (double, n);
  gsl_vector_view column = gsl_vector_view_array (slopes, n);

  for (guint k = 0; k < fitter->n_unknowns; k++)
    if (!basin->is_collapsed[k]
        && hol_objective_differentiate (objective, basin->best->values, k, LEAST_NUDGE, slopes))
      gsl_matrix_set_col (jacobian, k, &column.vector);

  return jacobian;
}

/* The covariance is s² (J'J)^-1, over the directions in which the residuals change at all. An
 * unknown that has a share in any other direction is not identified. */
static void
find_standard_errors (const HolFitter *fitter, HolObjective *objective, HolBasin *basin)
{
  guint p = fitter->n_unknowns;
  double variance = fitter->is_least_squares ? basin->best->misfit / count_freedom (fitter) : 1;
  gsl_matrix *jacobian =
      fitter->is_least_squares && !hol_fitter_has_walls (fitter)
          ? differentiate (fitter, objective, basin)
          : hol_objective_get_sensitivities (objective, basin->best->values, basin->is_collapsed);
  gsl_matrix *v = gsl_matrix_alloc (p, p);
  gsl_vector *effects = gsl_vector_alloc (p);
  gsl_vector *work = gsl_vector_alloc (p);

  gsl_linalg_SV_decomp (jacobian, v, effects, work);
  gsl_matrix_set_zero (basin->covariance);

  for (guint d = 0; d < p; d++)
    {
      gsl_vector_view direction = gsl_matrix_column (v, d);

      if (effects->data[d] > LEAST_EFFECT * effects->data[0])
        gsl_blas_dger (variance / gsl_pow_2 (effects->data[d]), &direction.vector,
                       &direction.vector, basin->covariance);
      else
        for (guint k = 0; k < p; k++)
          if (!basin->is_collapsed[k] && fabs (gsl_matrix_get (v, k, d)) > 0.01)
            basin->estimates[k].status = HOL_ESTIMATE_UNIDENTIFIED;
    }

  for (guint k = 0; k < p; k++)
    if (basin->estimates[k].status == HOL_ESTIMATE_FOUND)
      basin->estimates[k].se = sqrt (gsl_matrix_get (basin->covariance, k, k))
                               * hol_axis_get_slope (&basin->axes[k], basin->estimates[k].value);

  gsl_vector_free (work);
  gsl_vector_free (effects);
  gsl_matrix_free (v);
  gsl_matrix_free (jacobian);
}

/* Intervals */

static gboolean
is_too_wide (const HolUnknown *unknown, const HolEstimate *estimate)
{
  return isinf (estimate->high - estimate->low)
         || (estimate->low == unknown->low && estimate->high == unknown->high)
         || (estimate->low > 0 && estimate->high > 100 * estimate->low);
}

typedef struct
{
  HolIntervalEnd end;
  const HolBasin *basin;
} Task;

static void
task_free (gpointer data)
{
  g_free (((Task *) data)->end.lowest.values);
  g_free (data);
}

static void
trace (gpointer data, gpointer fitter)
{
  Task *task = data;

  hol_basin_trace (task->basin, fitter, &task->end);
}

/* Returns the lowest point met, if it is clearly better than the best minimum. */
static double *
find_intervals (HolFitter *fitter, HolBasin *basin, const HolUnknown *unfenced)
{
  g_autoptr (GPtrArray) tasks = g_ptr_array_new_with_free_func (task_free);
  const HolMinimum *lowest = basin->best;

  for (guint k = 0; k < fitter->n_unknowns; k++)
    if (basin->estimates[k].status != HOL_ESTIMATE_UNIDENTIFIED)
      for (int direction = -1; direction <= 1; direction += 2)
        g_ptr_array_add (tasks, g_memdup2 (&(Task){ { k, direction }, basin }, sizeof (Task)));

  hol_fitter_run_tasks (fitter, tasks, trace, 0.9);
  if (g_cancellable_is_cancelled (fitter->cancellable))
    return NULL;

  for (guint i = 0; i < tasks->len; i++)
    {
      const HolIntervalEnd *end = g_ptr_array_index (tasks, i);
      HolEstimate *estimate = &basin->estimates[end->unknown];

      *(end->direction > 0 ? &estimate->high : &estimate->low) = end->end;
      estimate->has_interval = TRUE;
      if (estimate->status == HOL_ESTIMATE_FOUND && unfenced[end->unknown].param != NULL
          && is_too_wide (&unfenced[end->unknown], estimate))
        estimate->status = HOL_ESTIMATE_UNIDENTIFIED;
      if (end->lowest.misfit < lowest->misfit)
        lowest = &end->lowest;
    }

  return lowest != basin->best ? hol_fitter_copy_values (fitter, lowest->values) : NULL;
}

/* From along the axes to the unknowns' own units. */
static gsl_matrix *
unwarp_covariance (const HolBasin *basin)
{
  for (gsize i = 0; i < basin->covariance->size1; i++)
    for (gsize j = 0; j < basin->covariance->size2; j++)
      *gsl_matrix_ptr (basin->covariance, i, j) *=
          hol_axis_get_slope (&basin->axes[i], basin->estimates[i].value)
          * hol_axis_get_slope (&basin->axes[j], basin->estimates[j].value);
  return basin->covariance;
}

gsl_matrix *
hol_fitter_doubt (const HolFitter *self, const HolEstimate *found, double *values)
{
  guint p = self->n_unknowns;
  g_autoptr (HolObjective) objective =
      hol_objective_new (self, self->samples, hol_fitter_get_final_stage (self), NULL);
  g_autofree HolEstimate *estimates = g_memdup2 (found, p * sizeof *found);
  g_autofree HolAxis *axes = g_new (HolAxis, p);
  g_autofree gboolean *is_collapsed = g_new0 (gboolean, p);
  HolBasin basin = { &(HolMinimum){ values }, estimates, axes, is_collapsed, NULL,
                     gsl_matrix_alloc (p, p) };

  for (guint k = 0; k < p; k++)
    {
      const HolUnknown *unknown = &self->unknowns[k];

      if (unknown->param == NULL && unknown->slot < hol_fitter_get_tau_slot (self, 0)
          && self->problem->noise == HOL_NOISE_BOTH && isfinite (found[k].high))
        estimates[k].value = values[unknown->slot] =
            MAX (found[k].value, MEAN_SHARE * found[k].high);
      is_collapsed[k] = found[k].status == HOL_ESTIMATE_COLLAPSED;
      axes[k] = hol_unknown_get_axis (unknown, estimates[k].value);
    }

  basin.best->misfit = hol_objective_evaluate (objective, values, NULL);
  find_standard_errors (self, objective, &basin);
  return unwarp_covariance (&basin);
}

gsl_matrix *
hol_fitter_estimate (HolFitter *self, HolMinimum *best, HolEstimate *estimates)
{
  guint p = self->n_unknowns;
  g_autoptr (HolObjective) objective = NULL;
  g_autofree HolAxis *axes = g_new (HolAxis, p);
  g_autofree gboolean *is_collapsed = g_new0 (gboolean, p);
  g_autofree gboolean *is_held = g_new0 (gboolean, p);
  g_autofree HolUnknown *unfenced = g_memdup2 (self->unknowns, p * sizeof *unfenced);
  HolBasin basin = { best, estimates, axes, is_collapsed, is_held, gsl_matrix_alloc (p, p) };

  objective = hol_objective_new (self, self->samples, hol_fitter_get_final_stage (self), NULL);

  for (guint n_moves = 0;; n_moves++)
    {
      g_autofree double *better = NULL;

      memset (is_held, 0, p * sizeof *is_held);
      settle_on_bounds (self, objective, &basin);
      hol_fitter_fence_dates (self, objective, best, is_held);
      for (guint k = 0; k < p; k++)
        {
          double value = best->values[self->unknowns[k].slot];
          HolEstimateStatus status = is_collapsed[k] ? HOL_ESTIMATE_COLLAPSED : HOL_ESTIMATE_FOUND;

          axes[k] = hol_unknown_get_axis (&self->unknowns[k], value);
          estimates[k] = (HolEstimate){ status, value, NAN, NAN, NAN };
        }
      find_standard_errors (self, objective, &basin);

      if (self->problem->effort == HOL_EFFORT_FULL)
        better = find_intervals (self, &basin, unfenced);
      memcpy (self->unknowns, unfenced, p * sizeof *unfenced);
      if (better == NULL || n_moves == 3)
        break;

      memcpy (best->values, better, self->n_slots * sizeof *better);
      best->misfit = hol_objective_minimize (objective, best->values, NULL);
    }

  return unwarp_covariance (&basin);
}
