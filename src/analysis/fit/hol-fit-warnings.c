/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-fit-warnings.h"

#include "hol-uncertainty.h"
#include <analysis/statistics/hol-cycle.h>
#include <glib/gi18n-lib.h>
#include <holling/host/hol-text.h>

/* The chance of so strong a pattern in innovations, under which it is believed. */
#define CLEAR_PATTERN 0.01

/* How far the filter's log-likelihood may be from the exact one: half of what ends an interval, and
 * a little for each value. */
#define FILTER_ERROR 1.0
#define FILTER_ERROR_PER_VALUE 0.02

void
hol_fit_warn (HolFit *fit, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  g_ptr_array_add (fit->warnings, g_strdup_vprintf (format, args));
  va_end (args);
}

gboolean
hol_fit_has_pattern (const HolFit *fit, const HolAgreement *agreement)
{
  return agreement->r2 < HOL_EXACT_R2
         && (fit->problem->noise == HOL_NOISE_OBSERVATION
                 ? agreement->autocorrelation > 1.96 / sqrt (agreement->n)
                 : agreement->pattern < CLEAR_PATTERN);
}

static char *
name_estimate (const HolEstimate *estimate)
{
  g_autofree char *id = hol_estimate_dup_id (estimate);

  return estimate->state != NULL ? g_strdup_printf (_ ("the initial value of %s"), id)
                                 : g_steal_pointer (&id);
}

/* The data of the state with @role in the model, or NULL. */
static const HolAgreement *
find_role (const HolFit *fit, HolRole role)
{
  const HolObservable *observable = hol_schema_find_role (fit->problem->schema, role);

  for (guint i = 0; i < fit->n_states && observable != NULL; i++)
    if (g_str_equal (fit->agreements[i].name->id, observable->name.id) && fit->agreements[i].n > 0)
      return &fit->agreements[i];

  return NULL;
}

static void
warn_of_swap (HolFit *fit)
{
  const HolAgreement *prey = find_role (fit, HOL_ROLE_PREY);
  const HolAgreement *predator = find_role (fit, HOL_ROLE_PREDATOR);
  const HolSeries *points = fit->parts[0].points;
  const double *times = hol_series_get_times (points);
  guint n = hol_series_get_n_rows (points);
  const double *leader;
  const double *follower;

  if (fit->quality == HOL_QUALITY_GOOD || prey == NULL || predator == NULL)
    return;

  leader = hol_agreement_get_values (prey, points, "_data");
  follower = hol_agreement_get_values (predator, points, "_data");
  if (hol_cycle_find_lag (times, leader, follower, n,
                          hol_cycle_find_period_of_pair (times, leader, follower, n))
      < 0)
    hol_fit_warn (fit,
                  _ ("The predators, %s, peak before their prey, %s. Are the columns swapped?"),
                  predator->column->label, prey->column->label);
}

static void
warn_of_few_values (HolFit *fit)
{
  if (fit->n < 2 * fit->n_free)
    hol_fit_warn (fit,
                  _ ("There are only %u values for %u estimates, so a close fit is weak evidence."),
                  fit->n, fit->n_free);
}

static void
warn_of_estimate (HolFit *fit, const HolEstimate *estimate)
{
  const HolFitSetting *setting = &fit->problem->settings[estimate->param->name.index];
  double low = fmax (setting->low, estimate->param->min);
  double high = fmin (setting->high, estimate->param->max);
  g_autofree char *name = name_estimate (estimate);

  if (estimate->status == HOL_ESTIMATE_COLLAPSED
      && (estimate->value == low || estimate->value == high || estimate->value == 0))
    hol_fit_warn (
        fit,
        _ ("The estimate of %s collapsed to its bound, %s. The other errors assume that it stays there."),
        name, hol_format_rounded (estimate->value, 6).text);
  else if (estimate->status == HOL_ESTIMATE_COLLAPSED)
    hol_fit_warn (
        fit,
        _ ("The estimate of %s ran off toward infinity, so it is not identified; a model without it would fit as well."),
        name);
  else if (estimate->has_interval && isnan (estimate->low + estimate->high))
    hol_fit_warn (
        fit,
        _ ("The interval of %s could not be computed in full, since the search lost its way along the profile."),
        name);
  else if (estimate->status == HOL_ESTIMATE_UNIDENTIFIED && estimate->has_interval)
    hol_fit_warn (fit,
                  _ ("The estimate of %s is not identified: its 95%% interval runs from %s to %s."),
                  name, hol_format_rounded (estimate->low, 3).text,
                  hol_format_rounded (estimate->high, 3).text);
  else if (estimate->status == HOL_ESTIMATE_FOUND
           && (estimate->low == low || estimate->high == high))
    hol_fit_warn (fit, _ ("The data cannot tell %s from its bound, %s."), name,
                  hol_format_rounded (estimate->low == low ? low : high, 6).text);
}

/* Those that have no effect, alone or together, share one warning, since they share one remedy. */
static void
warn_of_estimates (HolFit *fit)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 0; i < fit->n_estimates; i++)
    {
      const HolEstimate *estimate = &fit->estimates[i];
      g_autofree char *name = name_estimate (estimate);

      if (estimate->status == HOL_ESTIMATE_UNIDENTIFIED && isnan (estimate->se))
        g_string_append_printf (names, "%s%s", names->len > 0 ? ", " : "", name);
      else
        warn_of_estimate (fit, estimate);
    }

  if (names->len > 0)
    hol_fit_warn (
        fit,
        _ ("These are not identified, since other values give the same curves: %s. Fix one of them, or observe more."),
        names->str);
}

/* A rival is a minimum that the data allow, and yet lies outside some estimate's interval. With
 * exact data the intervals are narrower than a descent's own error, so it must also be another. */
static void
warn_of_rival (HolFit *fit, GPtrArray *minima)
{
  const HolFitter *fitter = fit->fitter;
  double least = fit->is_least_squares ? fit->sse : -2 * fit->log_likelihood;

  for (guint i = 0; i < minima->len; i++)
    {
      const HolMinimum *rival = g_ptr_array_index (minima, i);

      if (rival->misfit > hol_fitter_get_threshold (fitter, least)
          || hol_fitter_have_met (fitter, fit->point, rival->values))
        continue;

      for (guint k = 0; k < fit->n_estimates; k++)
        {
          const HolEstimate *estimate = &fit->estimates[k];
          double value = rival->values[estimate->slot];
          g_autofree char *name = name_estimate (estimate);

          if (estimate->status == HOL_ESTIMATE_FOUND
              && fabs (value - estimate->value) > 0.01 * fabs (estimate->value)
              && (value < estimate->low || value > estimate->high))
            {
              hol_fit_warn (
                  fit,
                  _ ("A rival minimum fits about as well, with %s at %s instead of %s. The intervals leave it out."),
                  name, hol_format_rounded (value, 3).text,
                  hol_format_rounded (estimate->value, 3).text);
              return;
            }
        }
    }
}

/* The factor is by how much such errors inflate the standard error of a mean. */
static void
warn_of_autocorrelation (HolFit *fit, const HolAgreement *agreement)
{
  double r = agreement->autocorrelation;

  if (!hol_fit_has_pattern (fit, agreement))
    return;

  if (fit->problem->noise != HOL_NOISE_OBSERVATION)
    hol_fit_warn (
        fit,
        _ ("The errors in predicting %s follow a pattern that noise would show only once in %s times, so the model misses something, and its intervals may be too narrow."),
        agreement->column->label,
        hol_format_rounded (pow (10, floor (-log10 (MAX (agreement->pattern, 1e-6)))), 2).text);
  else
    hol_fit_warn (
        fit,
        _ ("The residuals of %s are autocorrelated (%s from one to the next), so the errors and intervals are too small, perhaps by a factor of %s."),
        agreement->column->label, hol_format_rounded (r, 2).text,
        hol_format_rounded (sqrt ((1 + r) / fmax (1 - r, 2.0 / agreement->n)), 2).text);
}

static void
warn_of_omissions (HolFit *fit, const HolAgreement *agreement)
{
  if (agreement->n_zeros > 0 && !hol_fit_samples_would_use (fit->problem, 0))
    hol_fit_warn (
        fit,
        g_dngettext (
            GETTEXT_PACKAGE,
            "%u zero in %s was left out, which biases the estimates. The usual rule for zeros keeps it.",
            "%u zeros in %s were left out, which biases the estimates. The usual rule for zeros keeps them.",
            agreement->n_zeros),
        agreement->n_zeros, agreement->column->label);
  if (agreement->n_missing > 0)
    hol_fit_warn (fit,
                  g_dngettext (GETTEXT_PACKAGE, "%u missing value in %s was left out.",
                               "%u missing values in %s were left out.", agreement->n_missing),
                  agreement->n_missing, agreement->column->label);
}

static void
warn_of_particles (HolFit *fit, const GError *failure)
{
  double gap = fabs (fit->exact_log_likelihood - fit->log_likelihood);

  if (failure != NULL)
    hol_fit_warn (fit, _ ("The particle filter stopped: %s."), failure->message);
  else if (fit->exact_log_likelihood_se > FILTER_ERROR)
    hol_fit_warn (fit, _ ("There are too few particles for their log-likelihood to be trusted."));
  else if (gap > FILTER_ERROR + FILTER_ERROR_PER_VALUE * fit->n + 3 * fit->exact_log_likelihood_se)
    hol_fit_warn (
        fit,
        _ ("The log-likelihood is %s from the particles' exact one, so the noise is too strong for the Kalman filter, and the intervals are rough."),
        hol_format_rounded (gap, 2).text);
}

static void
warn_of_forecast (HolFit *fit, const HolSeries *forecast)
{
  const double *medians = hol_series_column_get_values (hol_series_get_column (forecast, 0));

  for (guint row = 0; row < hol_series_get_n_rows (forecast); row++)
    if (isnan (medians[row]))
      {
        hol_fit_warn (
            fit,
            _ ("The equations could not be solved as far as time %s, so the forecast ends before it."),
            hol_format_rounded (hol_series_get_times (forecast)[row], 8).text);
        return;
      }
}

void
hol_fit_add_warnings (HolFit *fit, GPtrArray *minima, const GError *particles_failure)
{
  if (minima != NULL && fit->n_free > 0)
    {
      if (g_cancellable_is_cancelled (fit->fitter->cancellable))
        hol_fit_warn (fit, _ ("The fit was stopped before its intervals were found."));
      warn_of_swap (fit);
      warn_of_few_values (fit);
      warn_of_rival (fit, minima);
      warn_of_estimates (fit);
      for (guint i = 0; i < fit->n_agreements; i++)
        warn_of_autocorrelation (fit, &fit->agreements[i]);
    }

  warn_of_particles (fit, particles_failure);
  for (guint i = 0; i < fit->n_parts; i++)
    if (fit->parts[i].forecast != NULL)
      warn_of_forecast (fit, fit->parts[i].forecast);
  for (guint i = 0; i < fit->n_agreements; i++)
    warn_of_omissions (fit, &fit->agreements[i]);
}
