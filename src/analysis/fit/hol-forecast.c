/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-forecast.h"

#include "hol-fit-series.h"
#include "hol-futures.h"
#include "hol-kalman.h"
#include "hol-objective.h"
#include "hol-uncertainty.h"
#include <glib/gi18n-lib.h>
#include <gsl/gsl_cdf.h>
#include <holling/host/hol-text.h>

#define MAX_FORECAST_ROWS 10000
#define USUAL_ROWS 200
#define NUDGE 1e-4

/* Of the usual gap. Years and months vary in length, and would otherwise end in two rows a day
 * apart. */
#define LEAST_LAST_GAP 0.1

/* Standard deviations, as shares of the value. A map can fold its values over in one step. */
#define WIDE_SPREAD 0.8
#define WIDE_SPREAD_OF_MAP 0.25

/* As a share of the band's width. */
#define MOST_DISAGREEMENT 0.2

/* One-sided at a bound. */
static void
differentiate (const HolFit *self, HolFitFunc func, gpointer data, guint k, gsize n, double *slopes)
{
  const HolUnknown *unknown = &self->fitter->unknowns[k];
  double value = self->point[unknown->slot];
  HolAxis axis = hol_unknown_get_axis (unknown, value);
  double step = NUDGE * hol_axis_get_slope (&axis, value);
  double low = MAX (value - step, unknown->low), high = MIN (value + step, unknown->high);
  g_autofree double *point = hol_fitter_copy_values (self->fitter, self->point);
  g_autofree double *below = g_new (double, n);

  point[unknown->slot] = low;
  func (self, point, data, below);
  point[unknown->slot] = high;
  func (self, point, data, slopes);
  for (gsize i = 0; i < n; i++)
    slopes[i] = (slopes[i] - below[i]) / (high - low);
}

double *
hol_fit_propagate (const HolFit *self, HolFitFunc func, gpointer data, gsize n, double *results)
{
  gsize p = self->fitter->n_unknowns;
  g_autofree double *slopes = g_new0 (double, (p * n));
  double *variances = g_new0 (double, n);

  func (self, self->point, data, results);
  for (guint k = 0; k < p; k++)
    if (gsl_matrix_get (self->doubted_covariance, k, k) > 0)
      differentiate (self, func, data, k, n, &slopes[k * n]);

  for (gsize j = 0; j < p; j++)
    for (gsize k = 0; k < p; k++)
      for (gsize i = 0; i < n; i++)
        variances[i] +=
            slopes[j * n + i] * gsl_matrix_get (self->doubted_covariance, j, k) * slopes[k * n + i];
  return variances;
}

static double
get_end (const HolFitter *fitter, guint group)
{
  return fitter->samples->times[fitter->samples->starts[group + 1] - 1];
}

static HolSeries *
list_held_out (const HolFitter *fitter, guint group)
{
  return hol_fit_problem_list_rows (fitter->problem, fitter->groups[group].level,
                                    nextafter (fitter->problem->holdout, INFINITY),
                                    fitter->problem->to);
}

static double
get_horizon (const HolFitter *fitter, guint group)
{
  g_autoptr (HolSeries) held_out = list_held_out (fitter, group);
  guint n = hol_series_get_n_rows (held_out);
  double last = n > 0 ? hol_series_get_times (held_out)[n - 1] : NAN;
  double gap = fitter->samples->usual_gap;
  double usual = fmin (get_end (fitter, group)
                           + gap * fmin (ceil (fitter->samples->span / gap / 4), USUAL_ROWS),
                       fitter->groups[group].known_until);

  if (fitter->problem->forecast != HOL_FORECAST_USUAL)
    return fmax (fitter->problem->forecast, last);
  return n > 0 ? last : usual > get_end (fitter, group) ? usual : NAN;
}

gboolean
hol_fitter_check_forecast (const HolFitter *self, GError **error)
{
  const HolFitProblem *problem = self->problem;
  guint after = hol_series_find_time (problem->data, nextafter (problem->holdout, INFINITY));

  if (isfinite (problem->holdout)
      && (after == hol_series_get_n_rows (problem->data)
          || hol_series_get_times (problem->data)[after] > problem->to))
    {
      g_set_error (error, HOL_ERROR, HOL_ERROR_INVALID,
                   _ ("no row comes after time %s, so there is none to hold out"),
                   hol_format_number (problem->holdout).text);
      return FALSE;
    }
  if (problem->forecast <= self->samples->last_time)
    {
      g_set_error (error, HOL_ERROR, HOL_ERROR_INVALID,
                   _ ("a forecast must end after the last time that is fitted, which is %s"),
                   hol_format_number (self->samples->last_time).text);
      return FALSE;
    }

  for (guint group = 0; group < self->samples->n_groups; group++)
    {
      double horizon = get_horizon (self, group);

      if ((horizon - get_end (self, group)) / self->samples->usual_gap > MAX_FORECAST_ROWS)
        {
          g_set_error (error, HOL_ERROR, HOL_ERROR_LIMIT,
                       _ ("a forecast goes at most %d rows ahead"), MAX_FORECAST_ROWS);
          return FALSE;
        }
      if (!isnan (horizon) && !hol_fit_group_check_reach (&self->groups[group], horizon, error))
        return FALSE;
    }
  return TRUE;
}

typedef struct
{
  HolKalman *kalman;
  guint group;
  const double *times;
  guint n_times;
  double *variances; /* of the filter, at the doubted point */
} Request;

/* The means go in [row * n_agreements + quantity]. */
static void
predict (const HolFit *fit, const double *point, gpointer data, double *means)
{
  Request *request = data;
  gboolean is_solved = hol_kalman_follow (request->kalman, fit->fitter->samples, request->group,
                                          point, INFINITY, NULL);

  for (gsize row = 0; row < request->n_times; row++)
    {
      is_solved = is_solved && hol_kalman_advance (request->kalman, request->times[row], NULL);
      for (guint i = 0; i < fit->n_agreements; i++)
        {
          HolBelief belief =
              is_solved ? hol_kalman_predict (request->kalman, 0, i) : (HolBelief){ NAN, NAN };

          means[row * fit->n_agreements + i] = belief.mean;
          if (point == fit->doubted_point)
            request->variances[row * fit->n_agreements + i] = belief.variance;
        }
    }
}

/* The band is for what will be observed. One for the true population would be too narrow, since σ
 * is so often estimated as 0, and so a state that is not observed gets none. */
static HolOutlook
find_outlook (const HolFit *self, guint quantity, HolBelief belief)
{
  const HolLaw *law = &self->agreements[quantity].law;
  double noise = self->point[hol_fitter_get_tau_slot (self->fitter, quantity)];
  double z = gsl_cdf_ugaussian_Pinv (0.975),
         t = hol_fitter_get_t (self->fitter) * sqrt (hol_fitter_get_bias (self->fitter));
  HolOutlook outlook = { hol_law_unscale (law, belief.mean), NAN, NAN };

  if (self->agreements[quantity].column != NULL && !isnan (belief.variance))
    {
      outlook.low = hol_law_predict (law, belief, noise, -z, -t);
      outlook.high = hol_law_predict (law, belief, noise, z, t);
    }
  return outlook;
}

static gboolean
is_absent (const HolFit *self, guint group, guint quantity)
{
  return quantity < self->n_states && self->fitter->groups[group].is_absent[quantity];
}

static gboolean
has_band (const HolFit *self, guint group, guint quantity)
{
  return self->agreements[quantity].column != NULL && !is_absent (self, group, quantity);
}

static gboolean
is_wide (const HolFit *self, guint quantity, HolBelief belief)
{
  double size = self->agreements[quantity].law.kind != HOL_LAW_RAW ? 1
                : quantity < self->n_states && !self->fitter->is_signed[quantity]
                    ? belief.mean
                    : self->fitter->samples->spreads[quantity].mean;

  return sqrt (belief.variance)
         > size
               * (hol_system_has (self->problem->system, HOL_SYSTEM_CONTINUOUS)
                      ? WIDE_SPREAD
                      : WIDE_SPREAD_OF_MAP);
}

static gboolean
is_astray (const HolLaw *law, const HolOutlook *tangent, const HolOutlook *simulated)
{
  double low = hol_law_compare (law, simulated->low), high = hol_law_compare (law, simulated->high);

  return fmax (fabs (hol_law_compare (law, tangent->low) - low),
               fabs (hol_law_compare (law, tangent->high) - high))
         > MOST_DISAGREEMENT * (high - low);
}

/* The filter follows a tangent. That is exact for some models at any spread, but in chaos, or when
 * a cycle's phase is lost, it ends far from anything that the model can do. So a wide forecast is
 * held against runs, which take over from the first row where the two part. */
static HolOutlook *
foresee (const HolFit *self, HolFutures *futures, guint group, const double *times, guint n_times)
{
  guint m = self->n_agreements;
  gsize n = (gsize) n_times * m;
  g_autoptr (HolKalman) kalman = hol_kalman_new (self->fitter, 1, HOL_FINAL_TOLERANCE, NULL);
  g_autofree double *means = g_new0 (double, n);
  g_autofree double *variances = g_new0 (double, n);
  Request request = { kalman, group, times, n_times, variances };
  g_autofree double *doubts = hol_fit_propagate (self, predict, &request, n, means);
  g_autofree HolOutlook *simulated = NULL;
  HolOutlook *outlooks = g_new0 (HolOutlook, n);
  g_autofree double *unwanted = g_new0 (double, n);
  gboolean needs_runs = FALSE;

  predict (self, self->doubted_point, &request, unwanted);
  for (gsize at = 0; at < n; at++)
    {
      HolBelief belief = { means[at], variances[at] + doubts[at] };

      outlooks[at] = find_outlook (self, at % m, belief);
      needs_runs |= has_band (self, group, at % m) && is_wide (self, at % m, belief);
    }

  if (needs_runs)
    simulated = hol_futures_foresee (futures, group, times, n_times);
  for (gsize at = 0; simulated != NULL && at < n; at++)
    if (has_band (self, group, at % m)
        && is_astray (&self->agreements[at % m].law, &outlooks[at], &simulated[at]))
      {
        gsize first = at - at % m;

        memcpy (&outlooks[first], &simulated[first], (n - first) * sizeof *outlooks);
        break;
      }
  return outlooks;
}

/* @rows has the data, or no columns. */
static HolSeries *
predict_rows (const HolFit *self, HolFutures *futures, guint group, const HolSeries *rows)
{
  const double *times = hol_series_get_times (rows);
  guint n_times = hol_series_get_n_rows (rows);
  gboolean has_data = rows->columns->len > 0;
  HolSeries *series = hol_fit_new_series (
      self, (const char *[]){ "?_data", "_median", "_low", "_high", NULL } + !has_data);
  g_autofree HolOutlook *outlooks = foresee (self, futures, group, times, n_times);
  g_autofree double *cells = g_new0 (double, series->columns->len);

  for (gsize row = 0; row < n_times; row++)
    {
      double *cell = cells;

      for (guint i = 0; i < self->n_agreements; i++)
        {
          HolOutlook outlook = outlooks[row * self->n_agreements + i];

          if (is_absent (self, group, i))
            outlook = (HolOutlook){ 0 };
          else if (!has_band (self, group, i))
            outlook.low = outlook.high = NAN;

          if (has_data && self->agreements[i].column != NULL)
            *cell++ = hol_series_column_get_values (hol_series_get_column (rows, i))[row];
          if (!hol_agreement_is_shown (&self->agreements[i]))
            continue;
          *cell++ = outlook.median;
          *cell++ = outlook.low;
          *cell++ = outlook.high;
        }
      hol_series_append (series, times[row], cells);
    }
  return series;
}

static void
forecast_part (HolFit *self, HolFutures *futures, guint index)
{
  HolFitPart *part = &self->parts[index];
  double horizon = get_horizon (self->fitter, index);
  double gap = self->fitter->samples->usual_gap;
  g_autoptr (HolSeries) held_out = list_held_out (self->fitter, index);
  g_autoptr (HolSeries) future = hol_series_new (NULL);

  if (isfinite (self->problem->holdout))
    part->held_out = predict_rows (self, futures, index, held_out);
  if (isnan (horizon))
    return;

  for (guint i = 1; part->end_time + (i + LEAST_LAST_GAP) * gap < horizon; i++)
    hol_series_append (future, part->end_time + i * gap, NULL);
  hol_series_append (future, horizon, NULL);
  part->forecast = predict_rows (self, futures, index, future);
}

void
hol_fit_forecast (HolFit *self)
{
  g_autoptr (HolFutures) futures = hol_futures_new (self);

  for (guint i = 0; i < self->n_parts; i++)
    forecast_part (self, futures, i);
}
