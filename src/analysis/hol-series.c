/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-series.h"

#include "hol-date.h"
#include "hol-scramble.h"

#include <glib/gi18n-lib.h>
#include <holling/host/hol-text.h>
#include <math.h>

static void
column_free (gpointer data)
{
  HolSeriesColumn *column = data;

  g_free (column->id);
  g_free (column->label);
  g_free (column->unit);
  g_strfreev (column->levels);
  g_array_unref (column->values);
  g_free (column);
}

HolSeries *
hol_series_new (const char *title)
{
  HolSeries *self = g_atomic_rc_box_new0 (HolSeries);

  self->title = g_strdup (title);
  self->times = g_array_new (FALSE, FALSE, sizeof (double));
  self->columns = g_ptr_array_new_with_free_func (column_free);
  return self;
}

HolSeries *
hol_series_new_for_schema (const HolSchema *schema)
{
  HolSeries *self = hol_series_new (schema->name);

  self->time_unit = g_strdup (schema->time_unit);
  for (guint i = 0; i < hol_list_length (&schema->observables); i++)
    {
      const HolObservable *observable = hol_list_get (&schema->observables, i);

      hol_series_add_column (self, observable->name.id, observable->name.label, observable->unit,
                             observable->role);
    }
  return self;
}

HolSeries *
hol_series_ref (HolSeries *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
series_clear (gpointer data)
{
  HolSeries *self = data;

  g_free (self->title);
  g_free (self->time_label);
  g_free (self->time_unit);
  g_array_unref (self->times);
  g_ptr_array_unref (self->columns);
}

void
hol_series_unref (HolSeries *self)
{
  g_atomic_rc_box_release_full (self, series_clear);
}

HolSeriesColumn *
hol_series_add_column (
    HolSeries *self, const char *id, const char *label, const char *unit, HolRole role)
{
  HolSeriesColumn *column = g_new (HolSeriesColumn, 1);
  GArray *values = g_array_new (FALSE, FALSE, sizeof (double));

  g_array_set_size (values, self->times->len);
  for (guint row = 0; row < values->len; row++)
    g_array_index (values, double, row) = NAN;

  *column = (HolSeriesColumn){ g_strdup (id), g_strdup (label), g_strdup (unit), role, values };
  g_ptr_array_add (self->columns, column);
  return column;
}

void
hol_series_append (HolSeries *self, double time, const double *values)
{
  g_array_append_val (self->times, time);
  for (guint i = 0; i < self->columns->len; i++)
    g_array_append_val (hol_series_get_column (self, i)->values, values[i]);
}

guint
hol_series_find_time (const HolSeries *self, double time)
{
  guint low = 0;
  guint high = self->times->len;

  while (low < high)
    {
      guint middle = low + (high - low) / 2;

      if (hol_series_get_times (self)[middle] < time)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

static void
copy_rows (GArray *to, const GArray *from, guint begin, guint end, guint stride)
{
  for (guint row = begin; row < end; row += stride)
    g_array_append_val (
        to,
        g_array_index (from, double, row + hol_scramble (row - begin) % MIN (stride, end - row)));
}

static gboolean
read_date (const char *text, gboolean is_end, double *seconds)
{
  HolDate date;
  gboolean is_compact = strlen (text) >= 8 && hol_date_parse_compact (text, &date);

  if (!is_compact && !hol_date_parse_alone (text, &date))
    return FALSE;
  *seconds = hol_date_get_seconds (&date);
  if (is_end && (is_compact ? strlen (text) == 8 : strchr (text, ':') == NULL))
    *seconds += HOL_SECONDS_PER_DAY - 1e-3;
  return TRUE;
}

gboolean
hol_series_parse_time (
    const HolSeries *self, const char *text, gboolean is_end, double *time, GError **error)
{
  gboolean is_dated = self->epoch > 0;
  gboolean is_clocked = !is_dated && self->seconds_per_unit > 0;
  double seconds;

  if (is_dated ? read_date (text, is_end, &seconds)
               : is_clocked && hol_date_parse_clock (text, &seconds))
    {
      *time = (seconds - self->epoch) / self->seconds_per_unit;
      return TRUE;
    }
  if (hol_parse_number (text, time))
    return TRUE;

  g_set_error (
      error, HOL_ERROR, HOL_ERROR_INVALID,
      is_dated ? _ ("\"%s\" is neither a date like 2024-01-31 nor a number of days since the first")
      : is_clocked ? _ ("\"%s\" is neither a time like 13:30 nor a number of hours")
                   : _ ("\"%s\" is not a number, as the times in this table are"),
      text);
  return FALSE;
}

HolSeries *
hol_series_slice (const HolSeries *self, double from, double to, guint max_rows)
{
  HolSeries *slice = hol_series_new (self->title);
  guint begin = hol_series_find_time (self, from);
  guint end = hol_series_find_time (self, nextafter (to, INFINITY));
  guint stride = end > begin && max_rows > 0 ? (end - begin - 1) / max_rows + 1 : 1;

  slice->time_label = g_strdup (self->time_label);
  slice->time_unit = g_strdup (self->time_unit);
  slice->seconds_per_unit = self->seconds_per_unit;
  slice->epoch = self->epoch;

  for (guint i = 0; i < self->columns->len; i++)
    {
      const HolSeriesColumn *column = hol_series_get_column (self, i);
      HolSeriesColumn *copy =
          hol_series_add_column (slice, column->id, column->label, column->unit, column->role);

      copy_rows (copy->values, column->values, begin, end, stride);
    }
  copy_rows (slice->times, self->times, begin, end, stride);
  return slice;
}

HolSeriesColumn *
hol_series_find_column (const HolSeries *self, const char *id)
{
  for (guint i = 0; i < self->columns->len; i++)
    if (g_strcmp0 (hol_series_get_column (self, i)->id, id) == 0)
      return hol_series_get_column (self, i);
  return NULL;
}

HolSeriesColumn *
hol_series_find_role (const HolSeries *self, HolRole role)
{
  for (guint i = 0; i < self->columns->len; i++)
    if (hol_series_get_column (self, i)->role == role)
      return hol_series_get_column (self, i);
  return NULL;
}

HolSeriesColumn *
hol_series_find_groups (const HolSeries *self)
{
  for (guint i = 0; i < self->columns->len; i++)
    if (hol_series_get_column (self, i)->levels != NULL)
      return hol_series_get_column (self, i);
  return NULL;
}

HolSeries *
hol_series_dup_populations (const HolSeries *self)
{
  HolSeries *copy = hol_series_slice (self, -INFINITY, INFINITY, G_MAXUINT);
  gboolean has_roles = FALSE;

  for (guint i = 0; i < self->columns->len; i++)
    has_roles |= hol_series_get_column (self, i)->role != HOL_ROLE_NONE;
  for (guint i = self->columns->len; i-- > 0;)
    {
      const HolSeriesColumn *column = hol_series_get_column (self, i);

      if (has_roles ? column->role == HOL_ROLE_NONE : column->levels != NULL)
        g_ptr_array_remove_index (copy->columns, i);
    }
  return copy;
}
