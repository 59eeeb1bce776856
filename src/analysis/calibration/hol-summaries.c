/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-summaries.h"

#include <math.h>

/* With more columns, only neighbours are correlated, so that the summaries stay few. */
#define MAX_COLUMNS_PAIRED 4

/* A lag spans at most this share of the rows. */
#define MAX_LAG_SHARE (1 / 3.0)

/* Far below any error of counting, and far above rounding. */
#define LEAST_SD 1e-9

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

/* Sets a standard score for each row, and 0 for a gap. */
static void
append_column (
    GArray *summaries, const HolCensus *census, guint column, const double *values, double *scores)
{
  const double *data = census->values + (gsize) column * census->n_rows;
  g_autofree double *present = g_new0 (double, census->n_rows);
  double mean = 0, variance = 0, roughness = 0, trend = 0;
  guint n = 0, n_zeros = 0;

  for (guint row = 0; row < census->n_rows; row++)
    if (!isnan (data[row]))
      {
        n_zeros += values[row] == 0;
        present[n] = hol_census_transform (census, column, values[row]);
        mean += present[n++];
      }
  mean /= n;

  for (guint i = 0; i < n; i++)
    {
      double change = i > 0 ? present[i] - present[i - 1] : 0;

      variance += (present[i] - mean) * (present[i] - mean) / n;
      trend += (present[i] - mean) * i / ((double) n * n);
      roughness += change * change / (n - 1);
    }

  append (summaries, mean);
  append (summaries, trend);
  append (summaries, sqrt (variance));
  append (summaries, sqrt (roughness));
  append (summaries, (double) n_zeros / n);
  append_windows (summaries, present, n);

  for (guint i = 0; i < n; i++)
    present[i] = sqrt (variance) > LEAST_SD ? (present[i] - mean) / sqrt (variance) : 0;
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
  g_autofree double *scores = g_new (double, n_rows * n_columns);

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
