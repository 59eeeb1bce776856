/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-agreement.h"

#include "hol-fitter.h"
#include <analysis/hol-regression.h>
#include <glib/gi18n-lib.h>
#include <gsl/gsl_cdf.h>
#include <gsl/gsl_math.h>
#include <gsl/gsl_statistics_double.h>

#define N_LAGS 3

/* Values of other quantities that a rival regression may use. */
#define MAX_OTHERS 6

double
hol_score_get_skill (const HolScore *self)
{
  return 1 - gsl_pow_2 (self->model / fmin (self->last, self->mean));
}

char *
hol_agreement_describe_noise (const HolAgreement *self)
{
  double percent = round (100 * self->process_share);

  return isnan (percent)
             ? g_strdup ("")
             : g_strdup_printf (_ ("%.0f%% process, %.0f%% observation"), percent, 100 - percent);
}

static void
push (GArray *array, double value)
{
  g_array_append_val (array, value);
}

static double *
peek (const GArray *array)
{
  return (double *) array->data;
}

/* Ljung and Box's test. */
static double
test_pattern (const double *values, guint n)
{
  double total = gsl_stats_tss_m (values, 1, n, 0);
  double statistic = 0;

  for (guint lag = 1; lag <= N_LAGS; lag++)
    {
      double sum = 0;

      for (guint i = lag; i < n; i++)
        sum += values[i] * values[i - lag];
      statistic += n * (n + 2.0) * gsl_pow_2 (sum / total) / (n - lag);
    }
  return gsl_cdf_chisq_Q (statistic, N_LAGS);
}

static double
measure_residuals (HolFit *self, HolAgreement *agreement)
{
  g_autoptr (GArray) data = g_array_new (FALSE, FALSE, sizeof (double));
  g_autoptr (GArray) shocks = g_array_new (FALSE, FALSE, sizeof (double));
  double sse = 0;
  guint n;

  for (guint i = 0; i < self->n_parts; i++)
    {
      const HolSeries *points = self->parts[i].points;
      const double *values = hol_agreement_get_values (agreement, points, "_data");
      const double *residuals = hol_agreement_get_values (agreement, points, "_residual");
      const double *innovations = self->is_least_squares
                                      ? residuals
                                      : hol_agreement_get_values (agreement, points, "_innovation");

      for (guint row = 0; row < hol_series_get_n_rows (points); row++)
        if (!isnan (residuals[row]))
          {
            push (data, hol_law_compare (&agreement->law, values[row]));
            push (shocks, innovations[row]);
            sse += residuals[row] * residuals[row];
          }
    }

  n = data->len;
  if (n > 0 && gsl_stats_min (peek (data), 1, n) < gsl_stats_max (peek (data), 1, n))
    agreement->r2 = 1 - sse / gsl_stats_tss (peek (data), 1, n);
  if (n > 3)
    agreement->autocorrelation =
        gsl_stats_correlation (peek (shocks), 1, peek (shocks) + 1, 1, n - 1);
  if (n > 2 * N_LAGS)
    agreement->pattern = test_pattern (peek (shocks), n);
  return sse;
}

/* The mean of the values of a group that were fitted, on the scale for comparing. */
static double
find_mean (const HolFitSamples *samples, guint quantity, guint first, guint end)
{
  double sum = 0;
  guint n = 0;

  for (guint row = first; row < end; row++)
    if (!isnan (hol_fit_samples_get (samples, row, quantity)))
      {
        sum += hol_law_compare (&samples->spreads[quantity].law,
                                hol_fit_samples_get (samples, row, quantity));
        n++;
      }
  return sum / n;
}

/* Naive forecasts, which see the same values that the filter does. */
typedef struct
{
  const HolFit *fit;
  guint quantity;
  double *means;    /* of each quantity over all groups */
  double *lasts;    /* the mean of each one's values at the last time that it had any, or NaN */
  double last_time; /* of the quantity's own */
  HolRegression regression;
  HolScore *score; /* with sums of squares, until the end */
} Rivals;

static void
remember (Rivals *self, guint first, guint end)
{
  const HolFitSamples *samples = self->fit->fitter->samples;

  for (guint i = 0; i < samples->n_quantities; i++)
    {
      double mean = find_mean (samples, i, first, end);

      if (!isnan (mean))
        self->lasts[i] = mean;
      if (!isnan (mean) && i == self->quantity)
        self->last_time = samples->times[first];
    }
}

/* The change over a gap is in proportion to its length, as far as twice the usual. */
static void
add_to_regression (Rivals *self, double time, double value)
{
  const HolFitSamples *samples = self->fit->fitter->samples;
  double gap = MIN ((time - self->last_time) / samples->interval, 2);
  double terms[MAX_OTHERS + 2] = {
    gap, gap * (self->lasts[self->quantity] - self->means[self->quantity])
  };
  guint n = 2;

  for (guint i = 0; i < samples->n_quantities && n < G_N_ELEMENTS (terms); i++)
    if (i != self->quantity && samples->spreads[i].n > 0)
      terms[n++] = isnan (self->lasts[i]) ? 0 : gap * (self->lasts[i] - self->means[i]);
  self->regression.n_terms = n;
  hol_regression_add (&self->regression, terms, value - self->lasts[self->quantity]);
}

static void
score_group (Rivals *self, guint group)
{
  const HolFitSamples *samples = self->fit->fitter->samples;
  const HolAgreement *agreement = &self->fit->agreements[self->quantity];
  const HolSeries *points = self->fit->parts[group].points;
  const double *times = hol_series_get_times (points);
  const double *data = hol_agreement_get_values (agreement, points, "_data");
  const double *residuals = hol_agreement_get_values (agreement, points, "_residual");
  guint end = samples->starts[group + 1];
  double mean = find_mean (samples, self->quantity, samples->starts[group], end);

  for (guint i = 0; i < samples->n_quantities; i++)
    self->lasts[i] = NAN;

  for (guint row = 0, seen = samples->starts[group]; row < hol_series_get_n_rows (points); row++)
    {
      double value = hol_law_compare (&agreement->law, data[row]);

      while (seen < end && samples->times[seen] < times[row])
        {
          guint first = seen;

          while (seen < end && samples->times[seen] == samples->times[first])
            seen++;
          remember (self, first, seen);
        }
      if (isnan (residuals[row]) || isnan (self->lasts[self->quantity]))
        continue;

      self->score->n++;
      self->score->model += gsl_pow_2 (residuals[row]);
      self->score->last += gsl_pow_2 (value - self->lasts[self->quantity]);
      self->score->mean += gsl_pow_2 (value - mean);
      add_to_regression (self, times[row], value);
    }
}

static double
get_root_mean (double sum, double n)
{
  return n >= 1 ? sqrt (sum / n) : NAN;
}

/* Each forecast was fitted to the very rows that it predicts, so it pays for its coefficients. */
static void
score_ahead (HolFit *self, guint quantity)
{
  const HolFitSamples *samples = self->fitter->samples;
  HolScore *score = &self->agreements[quantity].ahead;
  g_autofree double *means = g_new (double, samples->n_quantities);
  g_autofree double *lasts = g_new (double, samples->n_quantities);
  Rivals rivals = { self, quantity, means, lasts, .score = score };
  double n_rates = 0;

  *score = (HolScore){ 0 };
  for (guint i = 0; i < samples->n_quantities; i++)
    means[i] = find_mean (samples, i, 0, samples->n_rows);
  for (guint group = 0; group < self->n_parts; group++)
    score_group (&rivals, group);
  for (guint k = 0; k < self->fitter->n_unknowns; k++)
    n_rates += self->fitter->unknowns[k].param != NULL;

  score->model = get_root_mean (score->model, score->n * (1 - n_rates / self->n));
  score->last = get_root_mean (score->last, score->n);
  score->mean = get_root_mean (score->mean, (double) score->n - self->n_parts);
  score->regression = score->n > rivals.regression.n_terms + 2
                          ? get_root_mean (hol_regression_solve (&rivals.regression,
                                                                 rivals.regression.n_terms, NULL),
                                           score->n - rivals.regression.n_terms)
                          : NAN;
}

static double
find_last (const HolFitSamples *samples, guint quantity, guint group)
{
  guint first = samples->starts[group], end = samples->starts[group + 1];
  guint row;

  while (end > first && isnan (hol_fit_samples_get (samples, end - 1, quantity)))
    end--;
  for (row = end; row > first && samples->times[row - 1] == samples->times[end - 1]; row--)
    ;
  return find_mean (samples, quantity, row, end);
}

static void
score_held_out (HolFit *self, guint quantity)
{
  const HolFitSamples *samples = self->fitter->samples;
  HolAgreement *agreement = &self->agreements[quantity];
  HolScore *score = &agreement->held_out;

  *score = (HolScore){ .regression = NAN };
  for (guint group = 0; group < self->n_parts; group++)
    {
      const HolSeries *rows = self->parts[group].held_out;
      const double *data = hol_agreement_get_values (agreement, rows, "_data");
      const double *medians = hol_agreement_get_values (agreement, rows, "_median");
      const double *lows = hol_agreement_get_values (agreement, rows, "_low");
      const double *highs = hol_agreement_get_values (agreement, rows, "_high");
      double mean =
          find_mean (samples, quantity, samples->starts[group], samples->starts[group + 1]);
      double last = find_last (samples, quantity, group);

      for (guint row = 0; row < hol_series_get_n_rows (rows); row++)
        if (hol_fit_samples_would_use (self->problem, data[row]) && !isnan (last))
          {
            double value = hol_law_compare (&agreement->law, data[row]);

            score->n++;
            score->model += gsl_pow_2 (value - hol_law_compare (&agreement->law, medians[row]));
            score->last += gsl_pow_2 (value - last);
            score->mean += gsl_pow_2 (value - mean);
            score->n_covered += data[row] >= lows[row] && data[row] <= highs[row];
          }
    }

  score->model = get_root_mean (score->model, score->n);
  score->last = get_root_mean (score->last, score->n);
  score->mean = get_root_mean (score->mean, score->n);
}

/* Counting adds 1/μ to the variance of a logarithm. */
static double
find_process_share (const HolFit *self, guint quantity)
{
  const HolAgreement *agreement = &self->agreements[quantity];
  double mean = self->fitter->samples->spreads[quantity].mean;
  double process = gsl_pow_2 (agreement->sigma.value) * self->fitter->samples->interval;
  double observation =
      gsl_pow_2 (agreement->tau.value) + (agreement->law.kind == HOL_LAW_COUNT ? 1 / mean : 0);

  if (agreement->law.kind == HOL_LAW_RAW && !self->fitter->is_signed[quantity])
    process *= mean * mean;
  return process / (process + observation);
}

double
hol_fit_measure_agreement (HolFit *self, guint quantity)
{
  HolAgreement *agreement = &self->agreements[quantity];

  if (self->problem->noise != HOL_NOISE_OBSERVATION)
    score_ahead (self, quantity);
  if (self->problem->noise != HOL_NOISE_OBSERVATION && agreement->is_state)
    agreement->process_share = find_process_share (self, quantity);
  if (self->parts[0].held_out != NULL)
    score_held_out (self, quantity);
  return measure_residuals (self, agreement);
}
