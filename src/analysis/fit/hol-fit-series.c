/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-fit-series.h"

#include "hol-kalman.h"
#include "hol-objective.h"
#include <analysis/hol-scramble.h>

#define POINTS_PER_SWING 40
#define MIN_POINTS 400
#define MAX_POINTS 8000

/* For a curve that proves to need more. */
#define POINTS_PER_STEP 2
#define MAX_REFINED_POINTS 60000

#define MAX_STEPS 20000

static void
add_column (const HolFit *self,
            HolSeries *series,
            const HolAgreement *agreement,
            const char *ending)
{
  const HolSeriesColumn *column = agreement->column;
  const HolObservable *observable =
      hol_list_find (&self->problem->schema->observables, agreement->name->id);
  HolRole role = observable != NULL ? observable->role : HOL_ROLE_NONE;
  g_autofree char *id = g_strconcat (agreement->name->id, ending, NULL);

  if (column != NULL)
    hol_series_add_column (series, id, column->label, column->unit,
                           column->role != HOL_ROLE_NONE ? column->role : role);
  else
    hol_series_add_column (series, id, agreement->name->label, NULL, role);
}

HolSeries *
hol_fit_new_series (const HolFit *self, const char *const *endings)
{
  HolSeries *series = hol_series_new (self->problem->schema->name);

  series->time_label = g_strdup (self->problem->data->time_label);
  series->time_unit = g_strdup (self->problem->data->time_unit);
  for (guint i = 0; i < self->n_agreements; i++)
    for (guint j = 0; endings[j] != NULL && hol_agreement_is_shown (&self->agreements[i]); j++)
      if (*endings[j] != '?' || self->agreements[i].column != NULL)
        add_column (self, series, &self->agreements[i], endings[j] + (*endings[j] == '?'));
  return series;
}

const double *
hol_agreement_get_values (const HolAgreement *self, const HolSeries *series, const char *ending)
{
  g_autofree char *id = g_strconcat (self->name->id, ending, NULL);

  return hol_series_column_get_values (hol_series_find_column (series, id));
}

/* Curves */

static HolSeries *
new_curve (const HolFit *self)
{
  return hol_fit_new_series (self, (const char *[]){ "", NULL });
}

static void
append_solution (const HolFit *self, HolEnsemble *ensemble, gboolean is_break, HolSeries *curve)
{
  g_autofree double *cells = g_new (double, self->n_agreements);

  for (guint i = 0, n = 0; i < self->n_agreements; i++)
    if (hol_agreement_is_shown (&self->agreements[i]))
      cells[n++] = is_break ? NAN : hol_ensemble_measure (ensemble, 0, 0, i);
  hol_series_append (curve, ensemble->time, cells);
}

/* With @is_uneven, each point is moved as if at random, so that no cycle can beat against them. A
 * map has a point at each step. */
static gboolean
extend_curve (const HolFit *self,
              HolEnsemble *ensemble,
              double until,
              guint n_gaps,
              gboolean is_uneven,
              HolSeries *curve)
{
  double span = until - ensemble->time;

  if (!hol_system_has (self->problem->system, HOL_SYSTEM_CONTINUOUS))
    n_gaps = (guint) MIN (ceil (span / hol_ensemble_get_whole_step (ensemble) - 1e-6), MAX_POINTS);

  append_solution (self, ensemble, FALSE, curve);
  for (guint i = 1; i <= n_gaps && ensemble->time < until; i++)
    {
      double shift = is_uneven && i < n_gaps ? 0x1p-64 * hol_scramble (i) : 0;

      if (!hol_ensemble_advance (ensemble, until - span * (n_gaps - i + shift) / n_gaps, NULL))
        return FALSE;
      append_solution (self, ensemble, FALSE, curve);
    }
  return TRUE;
}

static HolEnsemble *
start_solution (const HolFit *self, guint part)
{
  HolEnsemble *ensemble = hol_ensemble_new (self->fitter, 1, 1, HOL_FINAL_TOLERANCE, NULL);

  hol_ensemble_set_effort (ensemble, HOL_FINAL_TOLERANCE, MAX_STEPS);
  hol_ensemble_start (ensemble, part, self->point);
  return ensemble;
}

/* Where the solver needs several steps from one point to the next, so does the eye. */
static HolSeries *
solve (const HolFit *self, guint part, double until, guint n_points)
{
  g_autoptr (HolSeries) curve = new_curve (self);
  g_autoptr (HolEnsemble) ensemble = start_solution (self, part);
  guint64 n_wanted;

  if (!extend_curve (self, ensemble, until, n_points - 1, FALSE, curve)
      || hol_ensemble_get_n_steps (ensemble) < 2 * (guint64) n_points)
    return g_steal_pointer (&curve);

  n_wanted = POINTS_PER_STEP * hol_ensemble_get_n_steps (ensemble);
  hol_series_unref (curve);
  curve = new_curve (self);
  hol_ensemble_start (ensemble, part, self->point);
  extend_curve (self, ensemble, until, MAX (MIN (n_wanted, MAX_REFINED_POINTS), n_points) - 1,
                n_wanted > MAX_REFINED_POINTS, curve);
  return g_steal_pointer (&curve);
}

HolSeries *
hol_fit_solve (const HolFit *self, double until, guint n_points)
{
  return solve (self, 0, until, n_points);
}

static guint
count_curve_points (const HolFit *self)
{
  return CLAMP (POINTS_PER_SWING * self->fitter->samples->n_swings, MIN_POINTS, MAX_POINTS);
}

/* Points */

typedef struct
{
  const HolFit *fit;
  HolFitPart *part;
  HolKalman *kalman;
  HolEnsemble *tracer; /* draws the way from each row to the next; NULL with no process noise */
  double *predictions; /* for each quantity, before any value of the present time was taken in */
} Walk;

static gboolean
walk_to (Walk *self, double time, GError **error)
{
  const HolFit *fit = self->fit;
  HolEnsemble *ensemble = hol_kalman_get_ensemble (self->kalman);
  double share = (time - ensemble->time) / (self->part->end_time - self->part->start_time);

  if (self->tracer != NULL && share > 0 && time <= self->part->end_time)
    {
      memcpy (self->tracer->states, hol_ensemble_gather (ensemble, 0, 0),
              fit->n_states * sizeof (double));
      extend_curve (fit, self->tracer, time, (guint) ceil (share * count_curve_points (fit)), FALSE,
                    self->part->curve);
      append_solution (fit, self->tracer, TRUE, self->part->curve);
    }

  if (!hol_kalman_advance (self->kalman, time, error))
    return FALSE;
  for (guint i = 0; i < fit->n_agreements; i++)
    self->predictions[i] = hol_ensemble_measure (ensemble, 0, 0, i);
  return TRUE;
}

static void
add_points (Walk *self, const HolSeries *rows, guint row, gboolean is_solved)
{
  const HolFit *fit = self->fit;
  const HolFitGroup *group = hol_kalman_get_ensemble (self->kalman)->group;
  g_autofree double *cells = g_new (double, self->part->points->columns->len);
  g_autofree double *innovations = g_new (double, fit->n_agreements);
  double *cell = cells;
  guint n_observed = 0;

  for (guint i = 0; i < fit->n_agreements; i++)
    {
      const HolAgreement *agreement = &fit->agreements[i];
      double value = hol_series_column_get_values (hol_series_get_column (rows, i))[row];
      double fitted = is_solved ? self->predictions[i] : NAN;
      gboolean is_counted = is_solved && hol_fit_samples_would_use (fit->problem, value)
                            && !(agreement->is_state && group->is_absent[i]);
      HolInnovation innovation = { 0 };

      if (agreement->column == NULL)
        {
          if (agreement->is_state)
            *cell++ = fitted;
          continue;
        }

      if (is_counted)
        hol_kalman_observe (self->kalman, i, value, &innovation, 1);
      is_counted &= innovation.scatter > 0;
      *cell++ = value;
      *cell++ = fitted;
      *cell++ = is_counted ? hol_law_compare (&agreement->law, value)
                                 - hol_law_compare (&agreement->law, fitted)
                           : NAN;
      innovations[n_observed++] = is_counted ? innovation.residual : NAN;
    }

  if (!fit->is_least_squares)
    memcpy (cell, innovations, n_observed * sizeof *cell);
  hol_series_append (self->part->points, hol_series_get_times (rows)[row], cells);
}

/* Rows that have nothing to fit may come before the solution starts, or after it has failed. */
gboolean
hol_fit_tabulate (HolFit *self, guint index, GError **error)
{
  const HolFitProblem *problem = self->problem;
  const HolFitGroup *group = &self->fitter->groups[index];
  HolFitPart *part = &self->parts[index];
  gboolean is_filtered = problem->noise != HOL_NOISE_OBSERVATION;
  g_autoptr (HolSeries) rows = hol_fit_problem_list_rows (problem, group->level, problem->from,
                                                          MIN (problem->to, problem->holdout));
  g_autoptr (HolKalman) kalman = hol_kalman_new (self->fitter, 1, HOL_FINAL_TOLERANCE, NULL);
  g_autoptr (HolEnsemble) tracer = is_filtered ? start_solution (self, index) : NULL;
  g_autofree double *predictions = g_new0 (double, self->n_agreements);
  Walk walk = { self, part, kalman, tracer, predictions };
  const double *times = hol_series_get_times (rows);
  gboolean is_solved = TRUE;

  part->points =
      hol_fit_new_series (self, (const char *[]){ "?_data", "_fitted", "?_residual", NULL });
  for (guint i = 0; i < self->n_agreements && !self->is_least_squares; i++)
    if (self->agreements[i].column != NULL)
      add_column (self, part->points, &self->agreements[i], "_innovation");
  part->curve = is_filtered ? new_curve (self)
                            : solve (self, index, part->end_time, count_curve_points (self));

  hol_ensemble_set_effort (hol_kalman_get_ensemble (kalman), HOL_FINAL_TOLERANCE, MAX_STEPS);
  hol_kalman_start (kalman, index, self->point);
  for (guint row = 0; row < hol_series_get_n_rows (rows); row++)
    {
      gboolean is_needed = times[row] <= part->end_time;

      if (is_solved && times[row] >= group->origin && (row == 0 || times[row] > times[row - 1]))
        is_solved = times[row] <= MAX (group->known_until, part->end_time)
                    && walk_to (&walk, times[row], is_needed ? error : NULL);
      if (!is_solved && is_needed)
        return FALSE;
      add_points (&walk, rows, row, is_solved && times[row] >= group->origin);
    }
  return TRUE;
}
