/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Minimizes a misfit by Fisher's scoring, which for a sum of squares is the method of Gauss and
 * Newton, damped as in Levenberg's. Where the residuals are large or few, the curvature departs
 * from its expectation, and secants make up the difference.
 *
 * GSL's least squares would take the curvature in a variance for half of what it is. It also has no
 * bounds, and could only creep up on a variance of 0, which is a common answer. */

#include "hol-objective-private.h"

#include <gsl/gsl_blas.h>
#include <gsl/gsl_linalg.h>
#include <gsl/gsl_math.h>

#define NUDGE 1e-5
#define MAX_LANES 12
#define LEAST_DAMPING 1e-6
#define MAX_DAMPING 1e30

/* The longest step along an axis. Wilder ones are seldom right, and are slow to integrate. */
#define LONGEST_STEP 2.5

/* How hard the easier measures hold each unknown to its start, lest it run off for good. */
#define ANCHOR 1e-3

/* The solver's steps for each row that a descent with little hope may take: some 40 iterations of
 * an easy solution, but few of one that is stiff or wildly fast. */
#define STEPS_PER_ROW 40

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
} Coordinate;

/* The slopes and curvatures are those of half of the misfit. */
typedef struct
{
  HolObjective *objective;
  HolObjective *bundle;
  Coordinate *coordinates;
  gsize n;
  double anchor;
  int side; /* to which it nudges */
  double damping;
  double misfit; /* with the anchors' share */
  double *values;
  gsl_vector *position;
  gsl_vector *gradient;
  gsl_vector *step;
  gsl_matrix *sensitivities;
  gsl_matrix *information;
  gsl_matrix *correction;
} Descent;

static double
get_value (const Coordinate *self, double position)
{
  double value = self->unit > 0 ? position * self->unit : hol_axis_unwarp (&self->axis, position);

  return CLAMP (value, self->unknown->low, self->unknown->high);
}

static double
get_position (const Coordinate *self, double value)
{
  double position = self->unit > 0 ? value / self->unit : hol_axis_warp (&self->axis, value);

  if (!isfinite (position))
    position = hol_axis_warp (&self->axis, self->unknown->typical / 100);
  return CLAMP (position, self->low, self->high);
}

static void
descent_init (Descent *self, HolObjective *objective, const double *values, const gboolean *is_held)
{
  const HolFitter *fitter = objective->fitter;
  gsize n = 0;

  self->coordinates = g_new (Coordinate, fitter->n_unknowns);
  for (guint k = 0; k < fitter->n_unknowns; k++)
    if (is_held == NULL || !is_held[k])
      {
        const HolUnknown *unknown = &fitter->unknowns[k];
        HolAxis axis = hol_unknown_get_axis (unknown, values[unknown->slot]);

        self->coordinates[n++] =
            unknown->param != NULL
                ? (Coordinate){ k, unknown, axis, 0, axis.low, axis.high }
                : (Coordinate){ k, unknown, axis, values[unknown->slot] + unknown->typical / 4,
                                0, INFINITY };
      }

  self->objective = objective;
  self->bundle = hol_objective_new_bundle (objective, MIN (n + 1, MAX_LANES));
  self->n = n;
  self->side = 1;
  self->anchor = objective->stage.measure < HOL_MISFIT_SQUARES ? ANCHOR : 0;
  self->values = hol_fitter_copy_values (fitter, values);
  self->position = gsl_vector_calloc (n);
  self->gradient = gsl_vector_calloc (n);
  self->step = gsl_vector_calloc (n);
  self->sensitivities = gsl_matrix_calloc (
      (objective->kalman != NULL ? 2 : 1) * (gsize) objective->samples->n_values, n);
  self->information = gsl_matrix_calloc (n, n);
  self->correction = gsl_matrix_calloc (n, n);

  for (gsize k = 0; k < n; k++)
    {
      Coordinate *coordinate = &self->coordinates[k];
      double *value = &self->values[coordinate->unknown->slot];

      self->position->data[k] = coordinate->start = get_position (coordinate, *value);
      *value = get_value (coordinate, self->position->data[k]);
    }
}

static void
descent_clear (Descent *self)
{
  self->objective->n_bundled_steps += hol_objective_get_n_steps (self->bundle);
  gsl_matrix_free (self->correction);
  gsl_matrix_free (self->information);
  gsl_matrix_free (self->sensitivities);
  gsl_vector_free (self->step);
  gsl_vector_free (self->gradient);
  gsl_vector_free (self->position);
  g_free (self->values);
  hol_objective_free (self->bundle);
  g_free (self->coordinates);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Descent, descent_clear)

static double
get_nudge (const Descent *self, gsize k)
{
  double nudge =
      self->objective->kalman != NULL ? NUDGE : sqrt (self->objective->stage.tolerance) / 20;
  double end = self->position->data[k] + self->side * nudge;

  return (end >= self->coordinates[k].low && end <= self->coordinates[k].high ? 1 : -1) * self->side
         * nudge;
}

static void
compare_residuals (Descent *self, gsize lane, gsize k)
{
  gsize n_values = self->bundle->samples->n_values;
  const double *base = self->bundle->residuals;
  double nudge = get_nudge (self, k);

  self->gradient->data[k] = self->anchor * (self->position->data[k] - self->coordinates[k].start);
  for (gsize i = 0; i < n_values; i++)
    {
      double slope = (base[lane * n_values + i] - base[i]) / nudge;

      self->sensitivities->data[i * self->n + k] = slope;
      self->gradient->data[k] += slope * base[i];
    }
}

/* The known curvature takes the bias out of a one-sided difference. */
static void
compare_innovations (Descent *self, gsize lane, gsize k)
{
  gsize n_values = self->bundle->samples->n_values;
  const HolInnovation *base = self->bundle->innovations;
  const HolInnovation *moved = &base[lane * n_values];
  double nudge = get_nudge (self, k);
  double rise = 0, bend = 0;

  for (gsize i = 0; i < n_values; i++)
    {
      double of_mean = (moved[i].mean - base[i].mean) * sqrt (base[i].weight) / nudge;
      double of_scatter = (moved[i].scatter - base[i].scatter) * base[i].weight / (G_SQRT2 * nudge);

      gsl_matrix_set (self->sensitivities, 2 * i, k, of_mean);
      gsl_matrix_set (self->sensitivities, 2 * i + 1, k, of_scatter);
      rise += moved[i].deviance - base[i].deviance;
      bend += of_mean * of_mean + of_scatter * of_scatter;
    }
  self->gradient->data[k] = (rise / nudge - bend * nudge) / 2;
}

/* The first lane is the point itself, so that it shares the others' steps. */
static gboolean
differentiate (Descent *self)
{
  HolObjective *bundle = self->bundle;
  gsize n_slots = bundle->fitter->n_slots;
  g_autofree double *points = g_new (double, (bundle->n_lanes * n_slots));

  for (gsize first = 0; first < self->n; first += bundle->n_lanes - 1)
    {
      gsize end = MIN (first + bundle->n_lanes - 1, self->n);

      for (gsize lane = 0; lane < bundle->n_lanes; lane++)
        memcpy (&points[lane * n_slots], self->values, n_slots * sizeof (double));
      for (gsize k = first; k < end; k++)
        points[(k - first + 1) * n_slots + self->coordinates[k].unknown->slot] =
            get_value (&self->coordinates[k], self->position->data[k] + get_nudge (self, k));

      if (isinf (hol_objective_evaluate (bundle, points, NULL)))
        return FALSE;
      for (gsize k = first; k < end; k++)
        (bundle->kalman != NULL ? compare_innovations : compare_residuals) (self, k - first + 1, k);
    }

  gsl_blas_dsyrk (CblasLower, CblasTrans, 1, self->sensitivities, 0, self->information);
  gsl_matrix_transpose_tricpy (CblasLower, CblasUnit, self->information, self->information);
  gsl_matrix_add_diagonal (self->information, self->anchor);
  return TRUE;
}

/* A nudge to one side may carry an event across a row, and then the other side's is the smaller. */
gsl_matrix *
hol_objective_get_sensitivities (HolObjective *self, const double *values, const gboolean *is_held)
{
  g_auto (Descent) descent = { 0 };
  gsl_matrix *all;

  descent_init (&descent, self, values, is_held);
  all = gsl_matrix_calloc (descent.sensitivities->size1, self->fitter->n_unknowns);
  for (; descent.n > 0 && descent.side >= -1 && differentiate (&descent); descent.side -= 2)
    for (gsize k = 0; k < descent.n; k++)
      {
        const Coordinate *coordinate = &descent.coordinates[k];
        gsl_vector_view column = gsl_matrix_column (descent.sensitivities, k);
        gsl_vector_view kept = gsl_matrix_column (all, coordinate->index);

        if (coordinate->unit > 0)
          gsl_vector_scale (&column.vector, hol_axis_get_slope (&coordinate->axis,
                                                                values[coordinate->unknown->slot])
                                                / coordinate->unit);
        if (descent.side > 0 || 2 * gsl_blas_dnrm2 (&column.vector) < gsl_blas_dnrm2 (&kept.vector))
          gsl_vector_memcpy (&kept.vector, &column.vector);
      }
  return all;
}

static double
get_curvature (const Descent *self, gsize i, gsize j)
{
  return gsl_matrix_get (self->information, i, j) + gsl_matrix_get (self->correction, i, j);
}

/* Finds the best step for the coordinates that are not pinned, given those of the rest. */
static gboolean
solve_step (Descent *self, double damping, const gboolean *is_pinned)
{
  g_autofree double *cells = g_new0 (double, (self->n * self->n));
  g_autofree double *pulls = g_new0 (double, self->n);
  gsl_matrix_view matrix = gsl_matrix_view_array (cells, self->n, self->n);
  gsl_vector_view right = gsl_vector_view_array (pulls, self->n);

  for (gsize i = 0; i < self->n; i++)
    {
      pulls[i] = is_pinned[i] ? self->step->data[i] : -self->gradient->data[i];
      for (gsize j = 0; j < self->n && !is_pinned[i]; j++)
        if (is_pinned[j])
          pulls[i] -= get_curvature (self, i, j) * self->step->data[j];
        else
          cells[i * self->n + j] = get_curvature (self, i, j);
      cells[i * self->n + i] += is_pinned[i] ? 1 : damping;
    }

  return gsl_linalg_cholesky_decomp1 (&matrix.matrix) == GSL_SUCCESS
         && gsl_linalg_cholesky_solve (&matrix.matrix, &right.vector, self->step) == GSL_SUCCESS;
}

/* Returns the fall in the misfit that the step should bring, or NaN if it needs more damping. */
static double
plan_step (Descent *self, double damping)
{
  g_autofree gboolean *is_pinned = g_new0 (gboolean, self->n);
  const double *position = self->position->data;
  double *step = self->step->data;
  gboolean is_inside = FALSE;
  double fall = 0;

  for (gsize k = 0; k < self->n; k++)
    {
      step[k] = 0;
      is_pinned[k] = self->gradient->data[k] > 0 ? position[k] <= self->coordinates[k].low
                                                 : position[k] >= self->coordinates[k].high;
    }

  while (!is_inside)
    {
      if (!solve_step (self, damping, is_pinned))
        return NAN;

      is_inside = TRUE;
      for (gsize k = 0; k < self->n; k++)
        {
          double kept = CLAMP (step[k], self->coordinates[k].low - position[k],
                               self->coordinates[k].high - position[k]);

          if (!is_pinned[k] && fabs (kept) < fabs (step[k]))
            {
              is_pinned[k] = TRUE;
              is_inside = FALSE;
              step[k] = kept;
            }
        }
    }

  for (gsize i = 0; i < self->n; i++)
    {
      if (self->coordinates[i].unit == 0 && fabs (step[i]) > LONGEST_STEP)
        return NAN;
      fall -= 2 * self->gradient->data[i] * step[i];
      for (gsize j = 0; j < self->n; j++)
        fall -= step[i] * get_curvature (self, i, j) * step[j];
    }
  return fall >= 0 ? fall : NAN;
}

static double
get_end (const Descent *self, gsize k)
{
  const Coordinate *coordinate = &self->coordinates[k];
  double position = self->position->data[k], step = self->step->data[k];

  if (step <= coordinate->low - position)
    return coordinate->low;
  return step >= coordinate->high - position ? coordinate->high : position + step;
}

/* Takes the step if it leads down, and returns how far it does. */
static double
try_step (Descent *self)
{
  g_autofree double *values = hol_fitter_copy_values (self->objective->fitter, self->values);
  double found = 0, gain;

  for (gsize k = 0; k < self->n; k++)
    {
      values[self->coordinates[k].unknown->slot] =
          get_value (&self->coordinates[k], get_end (self, k));
      found += self->anchor * gsl_pow_2 (get_end (self, k) - self->coordinates[k].start);
    }
  found += hol_objective_evaluate (self->objective, values, NULL);

  gain = self->misfit - found;
  if (gain > 0)
    {
      self->misfit = found;
      memcpy (self->values, values, self->objective->fitter->n_slots * sizeof *values);
      for (gsize k = 0; k < self->n; k++)
        self->position->data[k] = get_end (self, k);
    }
  return gain;
}

/* Changes the correction as little as it can, so that the curvature gives the @change in the
 * gradient over the last step: Davidon's formula, as in Dennis, Gay and Welsch (1981). */
static void
learn_curvature (Descent *self, gsl_vector *change)
{
  g_autofree double *cells = g_memdup2 (change->data, self->n * sizeof (double));
  gsl_vector_view miss = gsl_vector_view_array (cells, self->n);
  double along, missed;

  gsl_blas_dgemv (CblasNoTrans, -1, self->information, self->step, 1, &miss.vector);
  gsl_blas_dgemv (CblasNoTrans, -1, self->correction, self->step, 1, &miss.vector);
  gsl_blas_ddot (change, self->step, &along);
  gsl_blas_ddot (&miss.vector, self->step, &missed);
  if (!(along > 0))
    return;

  gsl_blas_dger (1 / along, &miss.vector, change, self->correction);
  gsl_blas_dger (1 / along, change, &miss.vector, self->correction);
  gsl_blas_dger (-missed / (along * along), change, change, self->correction);
}

/* The change in the misfit that one standard error makes. */
static double
get_unit (const Descent *self)
{
  return self->objective->kalman != NULL ? 1 : self->misfit / self->objective->samples->n_values;
}

static double
get_least_gain (const Descent *self)
{
  double tolerance = self->objective->stage.tolerance;

  return self->objective->kalman != NULL ? 1e3 * tolerance
                                         : 200 * tolerance * sqrt (tolerance / 1e-5) * self->misfit;
}

/* Returns how far the misfit fell, or 0 if no step could be expected to gain enough. The damping
 * changes by Nielsen's rule. */
static double
take_step (Descent *self)
{
  for (double growth = 2; self->damping < MAX_DAMPING * get_unit (self);)
    {
      double expected = plan_step (self, self->damping);
      double gain;

      if (expected < get_least_gain (self) / 10)
        break;

      gain = isnan (expected) ? 0 : try_step (self);
      if (gain > 0)
        {
          self->damping = MAX (self->damping * MAX (1 - gsl_pow_3 (2 * gain / expected - 1), 0.1),
                               LEAST_DAMPING * get_unit (self));
          return gain;
        }

      if (gsl_matrix_isnull (self->correction))
        self->damping *= isnan (expected) ? 3 : (growth *= 2);
      gsl_matrix_set_zero (self->correction);
    }
  return 0;
}

static gboolean
is_hopeless (const Descent *self)
{
  const HolObjective *objective = self->objective;

  return objective->kalman == NULL && objective->stage.sse_to_beat > 0
         && self->misfit > objective->stage.sse_to_beat
         && hol_objective_get_n_steps (objective) + hol_objective_get_n_steps (self->bundle)
                > STEPS_PER_ROW * (self->n + 1) * objective->samples->n_rows;
}

/* Stops when two steps running gain next to nothing. */
static void
iterate (Descent *self)
{
  g_autofree double *cells = g_new0 (double, self->n);
  gsl_vector_view change = gsl_vector_view_array (cells, self->n);
  double gain = INFINITY;
  guint n_idle = 0;

  for (guint i = 0; i < self->objective->stage.max_iterations && gain > 0 && n_idle < 2; i++)
    {
      gsl_vector_memcpy (&change.vector, self->gradient);
      if (is_hopeless (self) || !differentiate (self))
        return;
      if (i == 0)
        self->damping =
            self->objective->kalman != NULL
                ? 0.01
                : MAX (1e-4 * gsl_matrix_max (self->information), LEAST_DAMPING * get_unit (self));

      /* Far from the minimum, secants mislead. */
      gsl_vector_axpby (1, self->gradient, -1, &change.vector);
      if (gain < get_unit (self))
        learn_curvature (self, &change.vector);
      else
        gsl_matrix_set_zero (self->correction);

      gain = take_step (self);
      n_idle = gain < get_least_gain (self) ? n_idle + 1 : 0;
    }
}

double
hol_objective_minimize (HolObjective *self, double *values, const gboolean *is_held)
{
  g_auto (Descent) descent = { 0 };

  descent_init (&descent, self, values, is_held);
  descent.misfit = hol_objective_evaluate (self, descent.values, NULL);
  if (descent.n > 0 && isfinite (descent.misfit))
    iterate (&descent);

  memcpy (values, descent.values, self->fitter->n_slots * sizeof *values);
  return descent.anchor > 0 ? hol_objective_evaluate (self, values, NULL) : descent.misfit;
}
