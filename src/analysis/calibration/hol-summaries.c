/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-summaries.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

/* With more columns, only neighbours are correlated, so that the summaries stay few. */
#define MAX_COLUMNS_PAIRED 4

/* A lag spans at most this share of the rows. */
#define MAX_LAG_SHARE (1 / 3.0)

/* Far below any error of counting, and far above rounding. */
#define LEAST_SD 1e-9

/* About as smooth as any real counts are. */
#define LEAST_BEND 0.01

static void
append (GArray *summaries, double value)
{
  g_array_append_val (summaries, value);
}

/* The first windows are short, since that is where runs are still in step with each other. */
static void
append_windows (GArray *summaries, const double *values, guint n)
{
  for (guint first = 0, end; first < n; first = end)
    {
      double sum = 0;

      end = 3 * first < n ? 2 * first + 1 : n;
      for (guint i = first; i < end; i++)
        sum += values[i];
      append (summaries, sum / (end - first));
    }
}

/* Of two series of standard scores, the second @lag places later. */
static double
correlate (const double *first, const double *second, guint n, guint lag)
{
  double sum = 0;

  for (guint i = 0; i + lag < n; i++)
    sum += first[i] * second[i + lag];
  return sum / n;
}

/* Appends the mean and the SD, and turns @values into standard scores. */
static void
append_moments (GArray *summaries, double *values, guint n)
{
  double mean = 0, variance = 0;

  for (guint i = 0; i < n; i++)
    mean += values[i] / n;
  for (guint i = 0; i < n; i++)
    variance += (values[i] - mean) * (values[i] - mean) / n;

  append (summaries, mean);
  append (summaries, sqrt (variance));
  for (guint i = 0; i < n; i++)
    values[i] = sqrt (variance) > LEAST_SD ? (values[i] - mean) / sqrt (variance) : 0;
}

/* An error of counting is undone in the next change, and a bad year is not. The median
 * bend shows how rough the values are even beside a steep trend. */
static void
append_changes (GArray *summaries, const double *values, guint n)
{
  g_autofree double *changes = g_new0 (double, n);
  g_autofree double *bends = g_new (double, n);

  for (guint i = 0; i + 1 < n; i++)
    changes[i] = values[i + 1] - values[i];
  for (guint i = 0; i + 2 < n; i++)
    bends[i] = fabs (changes[i + 1] - changes[i]);

  append (summaries, hol_log (LEAST_BEND + gsl_stats_median (bends, 1, n - 2)));
  append_moments (summaries, changes, n - 1);
  append (summaries, correlate (changes, changes, n - 1, 1));
}

/* Sets a standard score for each row, and 0 for a gap. */
static void
append_column (
    GArray *summaries, const HolCensus *census, guint column, const double *values, double *scores)
{
  const double *data = census->values + (gsize) column * census->n_rows;
  const double *times = hol_series_get_times (census->data);
  double span = fmax (times[census->n_rows - 1] - times[0], G_MINDOUBLE);
  g_autofree double *present = g_new0 (double, census->n_rows);
  double trend = 0;
  guint n = 0, n_zeros = 0;

  for (guint row = 0; row < census->n_rows; row++)
    if (!isnan (data[row]))
      {
        n_zeros += values[row] == 0;
        present[n] = hol_census_transform (census, column, values[row]);
        trend += present[n++] * ((times[row] - times[0]) / span - 0.5);
      }

  append (summaries, (double) n_zeros / n);
  append (summaries, trend / n);
  append_windows (summaries, present, n);
  append_changes (summaries, present, n);
  append_moments (summaries, present, n);
  for (guint lag = 1; lag <= MAX_LAG_SHARE * n; lag *= 2)
    append (summaries, correlate (present, present, n, lag));

  for (guint row = 0, i = 0; row < census->n_rows; row++)
    scores[row] = isnan (data[row]) ? 0 : present[i++];
}

void
hol_summarize (const HolCensus *census, const double *values, GArray *summaries)
{
  gsize n_rows = census->n_rows;
  guint n_columns = census->n_columns;
  g_autofree double *scores = g_new (double, n_rows *n_columns);

  for (guint i = 0; i < n_columns; i++)
    append_column (summaries, census, i, values + i * n_rows, scores + i * n_rows);

  for (guint i = 0; i < n_columns; i++)
    for (guint j = i + 1; j < n_columns && (j == i + 1 || n_columns <= MAX_COLUMNS_PAIRED); j++)
      {
        const double *first = scores + i * n_rows;
        const double *second = scores + j * n_rows;

        append (summaries, correlate (first, second, n_rows, 0));
        for (guint lag = 2; lag <= MAX_LAG_SHARE * (double) n_rows; lag *= 4)
          {
            append (summaries, correlate (first, second, n_rows, lag));
            append (summaries, correlate (second, first, n_rows, lag));
          }
      }
}
