/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Minimizes a misfit by Fisher's scoring, which for a sum of squares is the method of Gauss and
 * Newton, damped as in Levenberg's. Where the residuals are large or few, the curvature departs
 * from its expectation, and secants make up the difference.
 *
 * GSL's least squares would take the curvature in a variance for half of what it is. It also has no
 * bounds, and could only creep up on a variance of 0, which is a common answer. */

#include "hol-descent.h"

#include <gsl/gsl_blas.h>
#include <gsl/gsl_linalg.h>
#include <gsl/gsl_math.h>

#define LEAST_DAMPING 1e-6
#define LIGHT_DAMPING 0.01
#define MAX_DAMPING 1e30

/* The longest step along an axis. Wilder ones are seldom right, and are slow to integrate. */
#define LONGEST_STEP 2.5

/* How hard the easier measures hold each unknown to its start, lest it run off for good. */
#define ANCHOR 1e-3

/* The solver's steps for each row that a descent with little hope may take: some 40 iterations of
 * an easy solution, but few of one that is stiff or wildly fast. */
#define STEPS_PER_ROW 40

#define MAX_SEEKING_STEPS 15

static double
get_position (const HolCoordinate *self, double value)
{
  double position = self->unit > 0 ? value / self->unit : hol_axis_warp (&self->axis, value);

  if (!isfinite (position))
    position = hol_axis_warp (&self->axis, self->unknown->typical / 100);
  return CLAMP (position, self->low, self->high);
}

static void
descent_init (HolDescent *self,
              HolObjective *objective,
              const double *values,
              const gboolean *is_held)
{
  const HolFitter *fitter = objective->fitter;
  gsize n = 0;

  self->coordinates = g_new (HolCoordinate, fitter->n_unknowns);
  for (guint k = 0; k < fitter->n_unknowns; k++)
    if (is_held == NULL || !is_held[k])
      {
        const HolUnknown *unknown = &fitter->unknowns[k];
        HolAxis axis = hol_unknown_get_axis (unknown, values[unknown->slot]);

        self->coordinates[n++] =
            unknown->param != NULL
                ? (HolCoordinate){ k, unknown, axis, 0, axis.low, axis.high }
                : (HolCoordinate){ k, unknown, axis, values[unknown->slot] + unknown->typical / 4,
                                   0, INFINITY };
      }

  self->objective = objective;
  self->n = n;
  hol_descent_plan_nudges (self);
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
      HolCoordinate *coordinate = &self->coordinates[k];
      double *value = &self->values[coordinate->unknown->slot];

      self->position->data[k] = coordinate->start = get_position (coordinate, *value);
      *value = hol_coordinate_get_value (coordinate, self->position->data[k]);
    }
}

static void
descent_clear (HolDescent *self)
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
  g_free (self->scopes);
  g_free (self->coordinates);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (HolDescent, descent_clear)

/* A nudge to one side may carry an event across a row, and then the other side's is the smaller. */
gsl_matrix *
hol_objective_get_sensitivities (HolObjective *self, const double *values, const gboolean *is_held)
{
  g_auto (HolDescent) descent = { 0 };
  gsl_matrix *all;

  descent_init (&descent, self, values, is_held);
  all = gsl_matrix_calloc (descent.sensitivities->size1, self->fitter->n_unknowns);
  for (; descent.n > 0 && descent.side >= -1 && hol_descent_differentiate (&descent);
       descent.side -= 2)
    for (gsize k = 0; k < descent.n; k++)
      {
        const HolCoordinate *coordinate = &descent.coordinates[k];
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
get_curvature (const HolDescent *self, gsize i, gsize j)
{
  return self->information->data[i * self->n + j] + self->correction->data[i * self->n + j];
}

static double
get_slope (const HolDescent *self, gsize k)
{
  return self->gradient->data[k] - (k == self->tilted ? self->tilt : 0);
}

/* Finds the best step for the coordinates that are not pinned, given those of the rest. */
static gboolean
solve_step (HolDescent *self, double damping, const gboolean *is_pinned)
{
  g_autofree double *cells = g_new0 (double, (self->n * self->n));
  g_autofree double *pulls = g_new0 (double, self->n);
  gsl_matrix_view matrix = gsl_matrix_view_array (cells, self->n, self->n);
  gsl_vector_view right = gsl_vector_view_array (pulls, self->n);

  for (gsize i = 0; i < self->n; i++)
    {
      pulls[i] = is_pinned[i] ? self->step->data[i] : -get_slope (self, i);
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

/* Returns the fall in the tilted misfit that the step should bring, or NaN if there is no step. */
static double
find_step (HolDescent *self, double damping)
{
  g_autofree gboolean *is_pinned = g_new0 (gboolean, self->n);
  const double *position = self->position->data;
  double *step = self->step->data;
  gboolean is_inside = FALSE;
  double fall = 0;

  for (gsize k = 0; k < self->n; k++)
    {
      step[k] = 0;
      is_pinned[k] = get_slope (self, k) > 0 ? position[k] <= self->coordinates[k].low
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
      fall -= 2 * get_slope (self, i) * step[i];
      for (gsize j = 0; j < self->n; j++)
        fall -= step[i] * get_curvature (self, i, j) * step[j];
    }
  return fall;
}

/* The same, or NaN if it needs more damping. */
static double
plan_step (HolDescent *self, double damping)
{
  double fall = find_step (self, damping);

  for (gsize k = 0; k < self->n; k++)
    if (self->coordinates[k].unit == 0 && fabs (self->step->data[k]) > LONGEST_STEP)
      return NAN;
  return fall >= 0 ? fall : NAN;
}

static double
get_end (const HolDescent *self, gsize k)
{
  const HolCoordinate *coordinate = &self->coordinates[k];
  double position = self->position->data[k], step = self->step->data[k];

  if (step <= coordinate->low - position)
    return coordinate->low;
  return step >= coordinate->high - position ? coordinate->high : position + step;
}

/* Takes the step if it leads down, and returns how far it does. */
static double
try_step (HolDescent *self)
{
  g_autofree double *values = hol_fitter_copy_values (self->objective->fitter, self->values);
  double found = 0, gain;

  for (gsize k = 0; k < self->n; k++)
    {
      values[self->coordinates[k].unknown->slot] =
          hol_coordinate_get_value (&self->coordinates[k], get_end (self, k));
      found += self->anchor * gsl_pow_2 (get_end (self, k) - self->coordinates[k].start);
    }
  found += hol_objective_evaluate (self->objective, values, NULL);

  gain = self->misfit - found + 2 * self->tilt * self->step->data[self->tilted];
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
learn_curvature (HolDescent *self, gsl_vector *change)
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
get_unit (const HolDescent *self)
{
  return self->objective->kalman != NULL ? 1 : self->misfit / self->objective->samples->n_values;
}

static double
get_least_gain (const HolDescent *self)
{
  double tolerance = self->objective->stage.tolerance;

  return self->objective->kalman != NULL ? 1e3 * tolerance
                                         : 200 * tolerance * sqrt (tolerance / 1e-5) * self->misfit;
}

/* Returns how far the misfit fell, or 0 if no step could be expected to gain enough. The damping
 * changes by Nielsen's rule. */
static double
take_step (HolDescent *self)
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
is_hopeless (const HolDescent *self)
{
  const HolObjective *objective = self->objective;

  return objective->kalman == NULL && objective->stage.sse_to_beat > 0
         && self->misfit > objective->stage.sse_to_beat
         && hol_objective_get_n_steps (objective) + hol_objective_get_n_steps (self->bundle)
                > STEPS_PER_ROW * (self->n + 1) * objective->samples->n_rows;
}

/* Stops when two steps running gain next to nothing. */
static void
iterate (HolDescent *self)
{
  g_autofree double *cells = g_new0 (double, self->n);
  gsl_vector_view change = gsl_vector_view_array (cells, self->n);
  double gain = INFINITY;
  guint n_idle = 0;
  gboolean was_near;

  for (guint i = 0; i < self->objective->stage.max_iterations && gain > 0 && n_idle < 2; i++)
    {
      gsl_vector_memcpy (&change.vector, self->gradient);
      if (is_hopeless (self) || !hol_descent_differentiate (self))
        return;
      if (i == 0)
        self->damping =
            self->objective->kalman != NULL || self->objective->stage.enough > 0
                ? LIGHT_DAMPING * get_unit (self)
                : MAX (1e-4 * gsl_matrix_max (self->information), LEAST_DAMPING * get_unit (self));

      /* Far from the minimum, secants mislead. */
      gsl_vector_axpby (1, self->gradient, -1, &change.vector);
      if (gain < get_unit (self))
        learn_curvature (self, &change.vector);
      else
        gsl_matrix_set_zero (self->correction);

      was_near =
          self->objective->stage.enough > 0
          && plan_step (self, LIGHT_DAMPING * get_unit (self)) < self->objective->stage.enough;
      gain = take_step (self);
      self->objective->had_enough = was_near && gain < self->objective->stage.enough;
      if (self->objective->had_enough)
        return;
      n_idle = gain < get_least_gain (self) ? n_idle + 1 : 0;
    }
}

double
hol_objective_minimize (HolObjective *self, double *values, const gboolean *is_held)
{
  g_auto (HolDescent) descent = { 0 };

  self->had_enough = FALSE;
  descent_init (&descent, self, values, is_held);
  descent.misfit = hol_objective_evaluate (self, descent.values, NULL);
  if (descent.n > 0 && isfinite (descent.misfit))
    iterate (&descent);

  memcpy (values, descent.values, self->fitter->n_slots * sizeof *values);
  return descent.anchor > 0 ? hol_objective_evaluate (self, values, NULL) : descent.misfit;
}

gboolean
hol_objective_had_enough (const HolObjective *self)
{
  return self->had_enough;
}

/* The misfit itself after the step that a tilt leads to. */
static double
foresee (HolDescent *self, double tilt)
{
  double fall;

  self->tilt = tilt;
  fall = find_step (self, LIGHT_DAMPING * get_unit (self));
  return self->misfit - fall + 2 * tilt * self->step->data[self->tilted];
}

/* Sets the tilt whose step should end at the misfit @goal. That rises with the tilt's square,
 * until a bound is met. */
static gboolean
aim (HolDescent *self, double goal)
{
  double tilt = self->tilt;
  double least = foresee (self, 0);

  for (guint i = 0; i < 10 && least < goal; i++)
    {
      double factor = sqrt ((goal - least) / fmax (foresee (self, tilt) - least, 0));

      self->tilt = tilt *= CLAMP (factor, 0.03, 30);
      if (fabs (factor - 1) < 1e-3)
        break;
    }
  return least < goal && isfinite (tilt);
}

/* On a ridge that bends, secants overstate the curvature along it, and the steps dwindle short of
 * the end. So this forgets them, and returns whether there is still little to gain. */
static gboolean
is_confirmed (HolDescent *self)
{
  gsl_matrix_set_zero (self->correction);
  return plan_step (self, LIGHT_DAMPING * get_unit (self)) < 2 * self->objective->stage.enough;
}

/* Each step heads for the end itself, so that no other point of
 * the profile need be found. Here the end is a minimum of the misfit when that is tilted. */
static double
seek (HolDescent *self, double goal)
{
  const HolCoordinate *coordinate = &self->coordinates[self->tilted];
  double bound = self->tilt > 0 ? coordinate->high : coordinate->low;
  g_autofree double *cells = g_new0 (double, self->n);
  gsl_vector_view change = gsl_vector_view_array (cells, self->n);

  self->damping = LIGHT_DAMPING * get_unit (self);
  for (guint i = 0; i < MAX_SEEKING_STEPS; i++)
    {
      if (self->position->data[self->tilted] == bound && self->misfit < goal)
        return hol_coordinate_get_value (coordinate, bound);

      gsl_vector_memcpy (&change.vector, self->gradient);
      if (!hol_descent_differentiate (self))
        return NAN;
      gsl_vector_axpby (1, self->gradient, -1, &change.vector);
      if (i > 0)
        learn_curvature (self, &change.vector);

      for (double tilt = self->tilt; !aim (self, goal); self->tilt = tilt)
        {
          if (gsl_matrix_isnull (self->correction))
            return NAN;
          gsl_matrix_set_zero (self->correction);
        }

      if (plan_step (self, LIGHT_DAMPING * get_unit (self)) < self->objective->stage.enough
          && fabs (foresee (self, self->tilt) - goal) < self->objective->stage.enough)
        {
          double end = get_end (self, self->tilted);

          if (is_confirmed (self))
            return hol_coordinate_get_value (coordinate, end);
        }
      if (take_step (self) == 0)
        return NAN;
    }
  return NAN;
}

double
hol_objective_seek_end (HolObjective *self,
                        double *values,
                        const gboolean *is_held,
                        guint unknown,
                        int direction,
                        double goal)
{
  g_auto (HolDescent) descent = { 0 };
  double end;

  descent_init (&descent, self, values, is_held);
  descent.misfit = hol_objective_evaluate (self, descent.values, NULL);
  while (descent.coordinates[descent.tilted].index != unknown)
    descent.tilted++;
  descent.tilt = direction * 10 * get_unit (&descent);

  end = isfinite (descent.misfit) ? seek (&descent, goal) : NAN;
  memcpy (values, descent.values, self->fitter->n_slots * sizeof *values);
  return end;
}
