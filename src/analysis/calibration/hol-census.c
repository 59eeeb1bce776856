/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-census.h"

#include <glib/gi18n-lib.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

#define MIN_VALUES 3

/* Where the data have no zeros, the scale is logarithmic down to this share of their least. */
#define FLOOR_SHARE 0.1

static gboolean
describe_column (const HolSeriesColumn *source, HolCensusColumn *column, GError **error)
{
  g_autofree double *values = g_new (double, source->values->len);
  gboolean has_negatives = FALSE;
  guint n = 0;

  *column = (HolCensusColumn){ .least = INFINITY, .is_whole = TRUE };
  for (guint row = 0; row < source->values->len; row++)
    {
      double value = hol_series_column_get_values (source)[row];

      if (isnan (value))
        continue;

      values[n++] = value;
      has_negatives |= value < 0;
      column->has_zeros |= value == 0;
      column->is_whole &= value == floor (value);
      column->least = value > 0 ? fmin (column->least, value) : column->least;
    }

  if (n < MIN_VALUES)
    {
      g_set_error (error, HOL_ERROR, HOL_ERROR_INVALID,
                   _ ("\"%s\" has too few values: a calibration needs at least %d"), source->label,
                   MIN_VALUES);
      return FALSE;
    }

  column->mean = gsl_stats_mean (values, 1, n);
  if (has_negatives)
    column->spread = fmax (gsl_stats_sd_m (values, 1, n, column->mean), -1e-6 * column->mean);
  else if (isinf (column->least))
    column->least = 1; /* Nothing but zeros shows no unit, and is taken for counts. */
  return TRUE;
}

HolCensus *
hol_census_new (HolSeries *data, gboolean is_relative, double max_tau, GError **error)
{
  g_autoptr (HolCensus) self = g_new (HolCensus, 1);
  guint n_rows = hol_series_get_n_rows (data);
  guint n_columns = data->columns->len;

  *self = (HolCensus){ hol_series_ref (data),
                       is_relative,
                       max_tau,
                       n_rows,
                       n_columns,
                       g_new (double, (gsize) n_rows *n_columns),
                       g_new (HolCensusColumn, n_columns) };
  if (n_columns > HOL_CENSUS_MAX_COLUMNS)
    {
      g_set_error (error, HOL_ERROR, HOL_ERROR_LIMIT,
                   _ ("a calibration can compare at most %d columns"), HOL_CENSUS_MAX_COLUMNS);
      return NULL;
    }

  for (guint i = 0; i < n_columns; i++)
    {
      const HolSeriesColumn *column = hol_series_get_column (data, i);

      if (!describe_column (column, &self->columns[i], error))
        return NULL;
      if (is_relative && self->columns[i].spread > 0)
        {
          g_set_error (error, HOL_ERROR, HOL_ERROR_INVALID,
                       _ ("\"%s\" has values below 0, so it is no index of a population"),
                       column->label);
          return NULL;
        }
      memcpy (self->values + (gsize) i * n_rows, column->values->data, n_rows * sizeof (double));
    }
  return g_steal_pointer (&self);
}

void
hol_census_free (HolCensus *self)
{
  hol_series_unref (self->data);
  g_free (self->values);
  g_free (self->columns);
  g_free (self);
}

static gboolean
take_column (const HolCensus *self, guint index, HolRandom *random, double tau, double *values)
{
  const HolCensusColumn *column = &self->columns[index];
  const double *data = self->values + (gsize) index * self->n_rows;
  double sum = 0;
  guint n = 0;

  for (guint row = 0; row < self->n_rows; row++)
    {
      double slip = hol_random_normal (random, 0, 1) * tau;

      values[row] =
          column->spread > 0 ? values[row] + slip * column->spread : values[row] * hol_exp (slip);
      sum += isnan (data[row]) ? 0 : values[row];
      n += !isnan (data[row]);
    }

  for (guint row = 0; row < self->n_rows; row++)
    {
      if (self->is_relative && sum > 0)
        values[row] = values[row] / sum * n * column->mean;
      if (column->is_whole)
        values[row] = round (values[row]);
      if (column->has_zeros && column->spread == 0 && fabs (values[row]) < column->least / 2)
        values[row] = 0;
    }
  return isfinite (sum);
}

gboolean
hol_census_take (const HolCensus *self, HolRandom *random, const double *taus, double *values)
{
  for (guint i = 0; i < self->n_columns; i++)
    if (!take_column (self, i, random, taus[i], values + (gsize) i * self->n_rows))
      return FALSE;
  return TRUE;
}

double
hol_census_transform (const HolCensus *self, guint index, double value)
{
  const HolCensusColumn *column = &self->columns[index];
  double floor = column->has_zeros ? column->least : FLOOR_SHARE * column->least;

  if (column->spread > 0)
    {
      /* Linear across the data, and still finite for a run that has blown up. */
      floor = 10 * column->spread;
      value -= column->mean;
    }
  return copysign (hol_log (fmin (1 + fabs (value) / floor, G_MAXDOUBLE)), value);
}
