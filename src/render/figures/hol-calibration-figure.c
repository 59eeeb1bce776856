/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-calibration-figure.h"

#include "hol-run-charts.h"
#include <glib/gi18n-lib.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

#define MAX_COLUMNS 3
#define MAX_STRIPS 4
#define LOG_RATIO 1000
#define N_POINTS 201

static void
add_population (HolChart *chart, const HolCalibration *calibration, guint index)
{
  const HolSeries *data = calibration->data;
  const HolSeriesColumn *column = hol_series_get_column (data, index);
  const double *times = hol_series_get_times (data);
  HolInk ink = column->role != HOL_ROLE_NONE ? (HolInk) column->role : HOL_INK_OTHER + index;
  guint n = hol_series_get_n_rows (data);
  gsize first = (gsize) index * n;
  guint n_failed = calibration->n_band_failures;
  g_autofree char *label =
      n_failed == 0
          /* xgettext:no-c-format */
          ? g_strdup (_ ("Median and 95% of runs"))
          : g_strdup_printf (ngettext ("Median and 95%% of runs, less %u that failed",
                                       "Median and 95%% of runs, less %u that failed", n_failed),
                             n_failed);

  hol_chart_add_y_axis (chart, column->label, column->unit);
  hol_chart_add_trace (chart, label, HOL_TRACE_SOLID, ink, times,
                       calibration->band[HOL_BAND_MEDIAN] + first, n);
  hol_chart_set_band (chart, calibration->band[HOL_BAND_LOW] + first,
                      calibration->band[HOL_BAND_HIGH] + first);
  hol_chart_add_trace (chart, _ ("One run"), HOL_TRACE_FAINT, ink, times,
                       calibration->band[HOL_BAND_EXAMPLE] + first, n);
  hol_chart_add_trace (chart, _ ("Data"), n <= HOL_MAX_DOTS ? HOL_TRACE_POINTS : HOL_TRACE_SOLID,
                       HOL_INK_NEUTRAL, times, hol_series_column_get_values (column), n);
}

/* Where the data span orders of magnitude, and none would be lost on such an axis. */
static gboolean
wants_log (const HolSeries *data)
{
  gboolean is_wide = FALSE;

  for (guint i = 0; i < data->columns->len; i++)
    {
      const double *values = hol_series_column_get_values (hol_series_get_column (data, i));
      double least = INFINITY, most = 0;

      for (guint row = 0; row < hol_series_get_n_rows (data); row++)
        {
          least = fmin (least, values[row]);
          most = fmax (most, values[row]);
        }
      if (least <= 0)
        return FALSE;
      is_wide |= most > LOG_RATIO * least;
    }
  return is_wide;
}

static double
bell (double x)
{
  return exp (-x * x / 2) / sqrt (2 * G_PI);
}

/* Against the prior, which is then 1 everywhere. The kernel has Silverman's width, and is reflected
 * at the prior's ends. */
static void
find_density (const HolMarginal *marginal, double *x, double *density)
{
  const HolFactor *prior = marginal->prior;
  guint n = marginal->draws->len;
  g_autofree double *shares = g_new (double, n);
  double first = hol_factor_find_share (prior, prior->low);
  double width;

  for (guint i = 0; i < n; i++)
    shares[i] = hol_factor_find_share (prior, g_array_index (marginal->draws, double, i));
  width = fmax (1.06 * gsl_stats_sd (shares, 1, n) * pow (n, -0.2), fmax (first, 1.0 / N_POINTS));

  for (guint point = 0; point < N_POINTS; point++)
    {
      double way = point / (N_POINTS - 1.0);
      double share;

      x[point] = prior->is_log ? prior->low * pow (prior->high / prior->low, way)
                               : prior->low + way * (prior->high - prior->low);
      share = hol_factor_find_share (prior, x[point]);
      density[point] = 0;
      for (guint i = 0; i < n; i++)
        density[point] += (bell ((share - shares[i]) / width) + bell ((share + shares[i]) / width)
                           + bell ((2 - share - shares[i]) / width))
                          / (n * width);
    }
}

static HolChart *
chart_marginal (const HolMarginal *marginal)
{
  const HolFactor *prior = marginal->prior;
  HolChart *chart = hol_chart_new (HOL_CHART_SERIES);
  double x[N_POINTS], density[N_POINTS], floors[N_POINTS];

  find_density (marginal, x, density);
  for (guint i = 0; i < N_POINTS; i++)
    {
      double value = prior->is_whole ? round (x[i]) : x[i];

      floors[i] = value >= marginal->low && value <= marginal->high ? 0 : NAN;
    }

  hol_chart_set_x_axis (chart, prior->label, prior->unit);
  hol_chart_set_log (chart, prior->is_log, FALSE);
  hol_chart_add_y_axis (chart, _ ("Posterior / prior"), NULL);
  hol_chart_add_trace (chart, NULL, HOL_TRACE_DASHED, HOL_INK_NEUTRAL,
                       (double[]){ prior->low, prior->high }, (double[]){ 1, 1 }, 2);
  hol_chart_add_trace (chart, NULL, HOL_TRACE_SOLID, HOL_INK_OTHER, x, density, N_POINTS);
  hol_chart_set_band (chart, floors, density);
  return chart;
}

HolFigure *
hol_figure_new_for_calibration (const HolCalibration *calibration)
{
  const HolPosterior *posterior = hol_calibration_get_posterior (calibration, 0);
  guint n_columns = posterior->n_params == 4 ? 2 : CLAMP (posterior->n_params, 1, MAX_COLUMNS);
  guint n_populations = calibration->data->columns->len;
  guint n_charts = (n_populations + MAX_STRIPS - 1) / MAX_STRIPS;
  guint n_strips = (n_populations + n_charts - 1) / n_charts;
  g_autofree char *title =
      g_strdup_printf (hol_posterior_is_consistent (posterior) ? _ ("%s calibrated to %s")
                                                               : _ ("%s does not match %s"),
                       posterior->model_name, calibration->data->title);
  HolFigure *figure = hol_figure_new ();
  guint row = 0;

  for (guint first = 0; first < n_populations; first += n_strips)
    {
      g_autoptr (HolChart) chart = hol_chart_new_over_time (calibration->data);

      hol_chart_set_title (chart, first == 0 ? title : NULL);
      hol_chart_set_log (chart, FALSE, wants_log (calibration->data));
      for (guint i = first; i < MIN (first + n_strips, n_populations); i++)
        add_population (chart, calibration, i);
      hol_figure_attach (figure, chart, 0, row++, n_columns);
    }

  for (guint i = 0; i < posterior->n_params; i++)
    {
      g_autoptr (HolChart) chart = chart_marginal (posterior->marginals->pdata[i]);

      hol_figure_attach (figure, chart, i % n_columns, row + i / n_columns, 1);
    }
  return figure;
}
