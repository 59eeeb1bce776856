/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-overlay.h"

#include <analysis/statistics/hol-cycle.h>
#include <analysis/statistics/hol-statistics.h>
#include <glib/gi18n-lib.h>
#include <holling/host/hol-text.h>
#include <holling/host/hol-values.h>
#include <math.h>

/* The ids of the ODEs that are laid over a pair, and over a lone population. */
#define PAIR_MODEL "lotka-volterra"
#define LONE_MODEL "logistic"

#define MAX_QUICK_ROWS 400
#define MAX_THOROUGH_ROWS 4000
#define N_CURVE_POINTS 1500

/* With fewer, a record that has no period may only be too short. */
#define MIN_CYCLES 2.5

/* Choosing */

static HolOverlayChoice
choose_pair (const char *prey, const char *predator)
{
  return (HolOverlayChoice){ PAIR_MODEL, HOL_OVERLAY_FITTED, { prey, predator } };
}

/* @by_role has the first population with each role, or NULL. @only is the one thing that there is
 * to see, if there is but one. */
static HolOverlayChoice
choose_by_role (const char *const *by_role, const char *only)
{
  for (HolRole role = HOL_ROLE_PREY; role >= HOL_ROLE_PRODUCER; role--)
    if (by_role[role] != NULL && by_role[role + 1] != NULL)
      return choose_pair (by_role[role], by_role[role + 1]);

  if (by_role[HOL_ROLE_PRODUCER] != NULL && by_role[HOL_ROLE_PREDATOR] != NULL)
    return choose_pair (by_role[HOL_ROLE_PRODUCER], by_role[HOL_ROLE_PREDATOR]);

  for (HolRole role = HOL_ROLE_PRODUCER; role <= HOL_ROLE_PREDATOR && only == NULL; role++)
    only = by_role[role];
  if (only != NULL)
    return (HolOverlayChoice){ LONE_MODEL, HOL_OVERLAY_FITTED, { only } };

  return (HolOverlayChoice){ .reason = _ ("Nothing here is marked as prey or as a predator.") };
}

static void
choose_first (const HolList *observables, const char **columns)
{
  const HolObservable *first = hol_list_get (observables, 0);
  const HolObservable *second =
      hol_list_length (observables) > 1 ? hol_list_get (observables, 1) : NULL;

  columns[0] = first->name.id;
  columns[1] = second != NULL && second->source != NULL ? second->name.id : NULL;
}

HolOverlayChoice
hol_overlay_choose (const HolSchema *schema)
{
  const char *by_role[HOL_ROLE_PREDATOR + 1] = { NULL };
  const HolObservable *observable = NULL;
  HolOverlayChoice choice;

  if (schema->no_overlay_reason != NULL)
    return (HolOverlayChoice){ .reason = schema->no_overlay_reason };

  for (guint i = hol_list_length (&schema->observables); i-- > 0;)
    {
      observable = hol_list_get (&schema->observables, i);
      by_role[observable->role] = observable->name.id;
    }

  if (schema->overlay_prey != NULL)
    choice = choose_pair (schema->overlay_prey, schema->overlay_predator);
  else
    choice = choose_by_role (
        by_role, hol_list_length (&schema->observables) == 1 ? observable->name.id : NULL);

  /* With no roles there is nothing to fit, but still something to measure. */
  if (choice.model == NULL && observable != NULL)
    choose_first (&schema->observables, choice.columns);

  /* A mean-field limit needs no roles, since it follows its own states. */
  if (schema->mean_field != NULL && observable != NULL)
    choice = (HolOverlayChoice){ schema->mean_field,
                                 HOL_OVERLAY_PREDICTED,
                                 { choice.columns[0], choice.columns[1] } };

  return choice;
}

HolOverlayChoice
hol_overlay_choose_for_series (const HolSeries *series)
{
  const char *by_role[HOL_ROLE_PREDATOR + 1] = { NULL };

  for (guint i = series->columns->len; i-- > 0;)
    by_role[hol_series_get_column (series, i)->role] = hol_series_get_column (series, i)->id;

  return choose_by_role (by_role,
                         series->columns->len == 1 ? hol_series_get_column (series, 0)->id : NULL);
}

/* Fitting */

static gboolean
find_columns (HolFitProblem *problem, const HolOverlayRequest *request, GError **error)
{
  for (guint i = 0; i < hol_system_get_n_states (request->system); i++)
    {
      const char *id = i < G_N_ELEMENTS (request->columns) ? request->columns[i] : NULL;

      if (request->mode == HOL_OVERLAY_PREDICTED)
        id = hol_system_get_state (request->system, i)->name.id;

      hol_fit_problem_set_column (problem, i,
                                  id != NULL ? hol_series_find_column (problem->data, id) : NULL);
      if (id != NULL && hol_fit_problem_get_column (problem, i, 0) == NULL)
        {
          g_set_error (error, HOL_ERROR, HOL_ERROR_UNKNOWN,
                       _ ("there is no \"%s\" for the overlay of %s to follow"), id,
                       request->schema->id);
          return FALSE;
        }
    }

  return TRUE;
}

static void
guess (HolFitProblem *problem, const HolParam *param, double value)
{
  if (param != NULL && value >= param->min && value <= param->max)
    problem->settings[param->name.index].start = value;
}

/* The window may have moved on, so the initial values come from the earlier curve. */
static void
start_from (HolFitProblem *problem, const HolOverlay *previous)
{
  const HolSeries *curve = previous->curve;
  guint row = hol_series_find_time (curve, hol_series_get_times (problem->data)[0]);

  for (guint i = 0; i < hol_list_length (&problem->schema->params); i++)
    guess (problem, hol_list_get (&problem->schema->params, i), previous->values[i]);

  for (guint i = 0; i < curve->columns->len && row < hol_series_get_n_rows (curve); i++)
    guess (problem, hol_system_get_initial_param (problem->system, i),
           hol_series_column_get_values (hol_series_get_column (curve, i))[row]);
}

static double
get_given_value (const HolOverlayRequest *request, const HolParam *param)
{
  const HolParam *namesake;

  if (request->mode == HOL_OVERLAY_BY_HAND)
    return request->values[param->name.index];

  namesake = hol_list_find (&request->run_schema->params, param->name.id);
  return namesake != NULL ? request->values[namesake->name.index] : NAN;
}

/* A zero in data may only mean too few to see, but a run's is exact. */
static double
get_first_value (const HolFitProblem *problem, const HolSeriesColumn *column, HolOverlayMode mode)
{
  for (guint row = 0; column != NULL && row < hol_series_get_n_rows (problem->data); row++)
    if (mode == HOL_OVERLAY_PREDICTED || hol_series_column_get_values (column)[row] > 0)
      return hol_series_column_get_values (column)[row];

  return NAN;
}

/* A curve that is not fitted is a fit in which everything is fixed. */
static void
fix_values (HolFitProblem *problem, const HolOverlayRequest *request)
{
  for (guint i = 0; i < hol_list_length (&problem->schema->params); i++)
    {
      const HolParam *param = hol_list_get (&problem->schema->params, i);
      double value = get_given_value (request, param);
      double fallback = param->default_value;

      for (guint state = 0; state < hol_system_get_n_states (problem->system); state++)
        if (hol_system_get_initial_param (problem->system, state) == param)
          {
            double first = get_first_value (problem, hol_fit_problem_get_column (problem, state, 0),
                                            request->mode);

            fallback = isnan (first) ? fallback : first;
            value = request->mode == HOL_OVERLAY_PREDICTED ? NAN : value;
          }

      problem->settings[i].fixed = isnan (value) ? fallback : value;
    }
}

static HolFit *
fit_window (const HolOverlayRequest *request, GCancellable *cancellable, GError **error)
{
  g_autoptr (HolSeries) window =
      hol_series_slice (request->data, request->from, request->to,
                        request->is_thorough ? MAX_THOROUGH_ROWS : MAX_QUICK_ROWS);
  g_autoptr (HolFitProblem) problem =
      hol_fit_problem_new (request->schema, request->system, window);

  hol_fit_problem_use_least_squares (problem);
  problem->origin = HOL_ORIGIN_AT_FIRST_VALUE;
  problem->effort = request->is_thorough ? HOL_EFFORT_BRIEF : HOL_EFFORT_QUICK;
  problem->n_threads = request->is_thorough ? 0 : 1;
  if (!find_columns (problem, request, error))
    return NULL;

  if (request->mode != HOL_OVERLAY_FITTED)
    fix_values (problem, request);
  else if (request->previous != NULL && request->previous->schema == request->schema
           && hol_series_get_n_rows (window) > 0)
    start_from (problem, request->previous);

  return hol_fit_new (problem, cancellable, NULL, NULL, error);
}

/* Predicting */

typedef struct
{
  double means[2];
  double period;
  double lag;
  double span; /* of time */
} Summary;

/* The mean over time from the first row to @end, which may lie between two rows. */
static double
average (const double *times, const double *values, guint n, double end)
{
  double area = 0;
  double length = 0;

  for (guint row = 1; row < n && times[row - 1] < end; row++)
    {
      double gap = times[row] - times[row - 1];
      double part = fmin (times[row], end) - times[row - 1];
      double middle = values[row - 1] + (values[row] - values[row - 1]) * part / gap / 2;

      area += isfinite (middle) ? part * middle : 0;
      length += isfinite (middle) ? part : 0;
    }
  return area / length;
}

/* The mean over a part of a cycle says only which part it was. Without a @period it is of all. */
static double
find_mean (const double *times, const double *values, guint n, double period)
{
  if (isnan (period))
    return hol_statistics_compute (times, values, n).mean;
  return average (times, values, n, times[0] + floor ((times[n - 1] - times[0]) / period) * period);
}

/* @columns are two ids, of which the second may be NULL. Unless it is NaN, @period is known. The
 * means are over whole cycles: the series' own, or if it shows none, those of @likely_period. */
static Summary
summarize (const HolSeries *series,
           const char *const *columns,
           double from,
           double period,
           double likely_period)
{
  guint first = hol_series_find_time (series, from);
  guint n = hol_series_get_n_rows (series) - first;
  Summary summary = { { NAN, NAN }, period, NAN, NAN };
  const double *values[2] = { NULL };
  const double *times;

  if (n == 0)
    return summary;

  times = hol_series_get_times (series) + first;
  summary.span = times[n - 1] - times[0];
  for (guint i = 0; i < 2 && columns[i] != NULL; i++)
    values[i] = hol_series_column_get_values (hol_series_find_column (series, columns[i])) + first;
  if (values[1] != NULL)
    {
      if (isnan (period))
        summary.period = hol_cycle_find_period_of_pair (times, values[0], values[1], n);
      summary.lag = hol_cycle_find_lag (times, values[0], values[1], n, summary.period);
    }
  for (guint i = 0; i < 2 && values[i] != NULL; i++)
    summary.means[i] =
        find_mean (times, values[i], n, isnan (summary.period) ? likely_period : summary.period);
  return summary;
}

static double
get_value (const HolFit *fit, const char *id)
{
  const HolParam *param = hol_list_find (&fit->problem->schema->params, id);

  return param != NULL ? fit->parts->values[param->name.index] : NAN;
}

/* The time between the first two moments at which the first state rises through @level. */
static double
time_one_cycle (const HolSeries *curve, double level)
{
  const double *times = hol_series_get_times (curve);
  const double *values = hol_series_column_get_values (hol_series_get_column (curve, 0));
  double first = NAN;

  for (guint row = 1; row < hol_series_get_n_rows (curve); row++)
    if (values[row - 1] < level && values[row] >= level)
      {
        double share = (level - values[row - 1]) / (values[row] - values[row - 1]);
        double time = times[row - 1] + share * (times[row] - times[row - 1]);

        if (!isnan (first))
          return time - first;
        first = time;
      }

  return NAN;
}

/* The means over whole cycles are the equilibrium, from any start. The period grows with the size
 * of the orbit, so it is measured, on a curve as long as ten small orbits. */
static Summary
summarize_lotka_volterra (const HolFit *fit)
{
  static const char *const states[] = { "prey", "predator" };
  double small_period = 2 * G_PI / sqrt (get_value (fit, "alpha") * get_value (fit, "gamma"));
  double prey = get_value (fit, "gamma") / get_value (fit, "delta");
  double predators = get_value (fit, "alpha") / get_value (fit, "beta");
  Summary summary = { { NAN, NAN }, NAN, NAN };

  if (isnormal (small_period) && isnormal (prey) && isnormal (predators))
    {
      g_autoptr (HolSeries) curve =
          hol_fit_solve (fit, fit->parts->start_time + 10 * small_period, N_CURVE_POINTS);
      double period = time_one_cycle (curve, prey);

      if (!isnan (period))
        summary = summarize (curve, states, -INFINITY, period, NAN);
      summary.means[0] = prey;
      summary.means[1] = predators;
    }

  return summary;
}

static void
add_prediction (
    HolOverlay *self, const char *format, const char *species, double theory, double observed)
{
  char *label = species != NULL ? hol_fill_in_name (format, species) : g_strdup (format);

  self->predictions[self->n_predictions++] = (HolPrediction){ label, theory, observed };
}

static const char *
explain_gap (Summary theory, Summary observed, gboolean is_pair, HolOverlayMode mode)
{
  gboolean is_short = observed.span < MIN_CYCLES * theory.period;

  if (isnan (observed.span))
    return _ ("The run has not yet gone past the times that were fitted.");
  if (isnan (observed.means[0]) && is_short)
    return _ (
        "The run’s means take a whole cycle, and its period and lag two or three cycles. Let it go on.");
  if (!is_pair)
    return NULL;
  if (isnan (observed.period) && is_short && mode == HOL_OVERLAY_FITTED)
    return _ (
        "The run’s period and lag take two or three cycles after the times that were fitted. Let it go on, or fit earlier times.");
  if (isnan (observed.period) && is_short)
    return _ (
        "The run’s period and lag take two or three cycles, and there have not been that many.");
  if (isnan (observed.period))
    return _ (
        "The run has no period or lag, since its prey show no regular cycle over these times.");
  if (isnan (observed.lag))
    return _ ("The run has no lag, since its predators do not follow the cycle of its prey.");
  return isnan (theory.period) ? _ ("The theory does not cycle at these rates.") : NULL;
}

static void
predict (HolOverlay *self, const HolFit *fit, const HolOverlayRequest *request)
{
  /* The window's last few rows may have been thinned out of the fit, and are still no test of it.
   */
  double from = self->mode == HOL_OVERLAY_FITTED ? nextafter (request->to, INFINITY) : self->from;
  gboolean is_lotka_volterra = g_str_equal (self->schema->id, PAIR_MODEL) && fit->n_states == 2;
  const char *columns[2] = { NULL };
  Summary theory;
  Summary observed;

  for (guint i = 0; i < MIN (2, fit->n_states) && fit->agreements[i].column != NULL; i++)
    columns[i] = fit->agreements[i].column->id;

  theory = is_lotka_volterra ? summarize_lotka_volterra (fit)
                             : summarize (self->curve, columns, from, NAN, NAN);
  observed = summarize (request->data, columns, from, NAN, theory.period);

  self->gap = explain_gap (theory, observed, columns[1] != NULL, self->mode);

  /* Times that follow a run of slow cycles never leave a whole one after them. */
  if (self->mode == HOL_OVERLAY_FITTED && !isnan (observed.span) && isnan (observed.means[0]))
    {
      observed = summarize (request->data, columns, self->from, NAN, theory.period);
      if (!isnan (observed.means[0]))
        self->gap =
            isnan (observed.period)
                ? _ (
                    "That is less than a cycle, so the run’s means take in the fitted times too. For its period and lag, fit earlier times.")
                : _ (
                    "That is less than a cycle, so the run’s figures take in the fitted times too.");
    }

  if (columns[1] == NULL)
    {
      add_prediction (self, _ ("Mean"), NULL, theory.means[0], observed.means[0]);
      return;
    }

  add_prediction (self, is_lotka_volterra ? _ ("Mean of %s, γ/δ") : _ ("Mean of %s"),
                  fit->agreements[0].column->label, theory.means[0], observed.means[0]);
  add_prediction (self, is_lotka_volterra ? _ ("Mean of %s, α/β") : _ ("Mean of %s"),
                  fit->agreements[1].column->label, theory.means[1], observed.means[1]);
  add_prediction (self, _ ("Period"), NULL, theory.period, observed.period);
  add_prediction (self, _ ("Lag of %s"), fit->agreements[1].column->label, theory.lag,
                  observed.lag);
}

static HolSeries *
draw_curve (const HolFit *fit, const HolOverlayRequest *request)
{
  double end = hol_series_get_times (request->data)[hol_series_get_n_rows (request->data) - 1];
  HolSeries *curve =
      hol_fit_solve (fit, isfinite (request->until) ? fmax (end, request->until) : end,
                     MAX (N_CURVE_POINTS, hol_series_get_n_rows (request->data)));

  for (guint i = 0; i < fit->n_states; i++)
    if (fit->agreements[i].column != NULL)
      {
        HolSeriesColumn *column = hol_series_get_column (curve, i);

        g_free (column->id);
        column->id = g_strdup (fit->agreements[i].column->id);
      }

  return curve;
}

/* An overlay has no list of warnings, but a curve that ignores an extinction must say so. */
static char *
write_verdict (const HolFit *fit)
{
  guint n_zeros = 0;

  for (guint i = 0; i < fit->n_states; i++)
    n_zeros += fit->agreements[i].n_zeros;
  if (n_zeros == 0)
    return g_strdup (fit->verdict);

  return g_strdup_printf (_ ("%s It leaves out the zeros, which are %.0f%% of the values."),
                          fit->verdict, ceil (100.0 * n_zeros / (n_zeros + fit->n)));
}

HolOverlay *
hol_overlay_new (const HolOverlayRequest *request, GCancellable *cancellable, GError **error)
{
  g_autoptr (HolFit) fit = fit_window (request, cancellable, error);
  HolOverlay *self;

  if (fit == NULL)
    return NULL;

  self = g_atomic_rc_box_new0 (HolOverlay);
  self->schema = hol_schema_ref (request->schema);
  self->mode = request->mode;
  self->values = hol_values_copy (self->schema, fit->parts->values);
  self->from = fit->parts->start_time;
  self->to =
      hol_series_get_times (fit->parts->points)[hol_series_get_n_rows (fit->parts->points) - 1];
  self->curve = draw_curve (fit, request);
  self->quality = fit->quality;
  self->verdict = write_verdict (fit);
  for (guint i = 0; i < G_N_ELEMENTS (self->r2); i++)
    self->r2[i] = i < fit->n_states ? fit->agreements[i].r2 : NAN;

  predict (self, fit, request);
  return self;
}

HolOverlay *
hol_overlay_ref (HolOverlay *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
overlay_clear (gpointer data)
{
  HolOverlay *self = data;

  for (guint i = 0; i < self->n_predictions; i++)
    g_free (self->predictions[i].label);
  hol_schema_unref (self->schema);
  hol_series_unref (self->curve);
  g_free (self->values);
  g_free (self->verdict);
}

void
hol_overlay_unref (HolOverlay *self)
{
  g_atomic_rc_box_release_full (self, overlay_clear);
}
