/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <holling/host/hol-schema-host.h>

/* Named columns of numbers against time: what a run records, and what a table becomes. A missing
 * value is NaN. Times never fall, but may repeat or be uneven. */

typedef struct
{
  char *id;
  char *label;
  char *unit; /* or NULL */
  HolRole role;
  GArray *values; /* double */
  GStrv levels;   /* the names that its values count from 0, if it sorts the rows into groups */
} HolSeriesColumn;

typedef struct
{
  char *title;
  char *time_label;   /* or NULL */
  char *time_unit;    /* or NULL */
  GArray *times;      /* double */
  GPtrArray *columns; /* HolSeriesColumn */

  /* These are 0 unless the times were read from dates or a clock. */
  double seconds_per_unit;
  double epoch; /* time 0, in seconds since the start of year 1, or 0 for a clock */
} HolSeries;

HolSeries *hol_series_new (const char *title);

/* With a column for each observable, in the schema's order. */
HolSeries *hol_series_new_for_schema (const HolSchema *schema);

HolSeries *hol_series_ref (HolSeries *self);
void hol_series_unref (HolSeries *self);

/* The rows that are there already are missing in the new column. */
HolSeriesColumn *hol_series_add_column (
    HolSeries *self, const char *id, const char *label, const char *unit, HolRole role);

/* @values has one for each column. */
void hol_series_append (HolSeries *self, double time, const double *values);

/* The first row at or after @time, or the number of rows. */
guint hol_series_find_time (const HolSeries *self, double time);

/* Reads a number, or a date or clock time if the series was made from those. A whole day stands for
 * its first moment, or with @is_end its last. */
gboolean hol_series_parse_time (
    const HolSeries *self, const char *text, gboolean is_end, double *time, GError **error);

/* Copies the rows from time @from to time @to, thinned to at most @max_rows: the first, and then
 * one from each of equal stretches, picked as if at random. */
HolSeries *hol_series_slice (const HolSeries *self, double from, double to, guint max_rows);

/* A copy with only the columns that have a role, or if none has, all but the groups. */
HolSeries *hol_series_dup_populations (const HolSeries *self);

/* These give NULL if there is no such column. */
HolSeriesColumn *hol_series_find_column (const HolSeries *self, const char *id);
HolSeriesColumn *hol_series_find_role (const HolSeries *self, HolRole role);
HolSeriesColumn *hol_series_find_groups (const HolSeries *self);

static inline guint
hol_series_get_n_rows (const HolSeries *self)
{
  return self->times->len;
}

static inline const double *
hol_series_get_times (const HolSeries *self)
{
  return (const double *) self->times->data;
}

static inline HolSeriesColumn *
hol_series_get_column (const HolSeries *self, guint index)
{
  return g_ptr_array_index (self->columns, index);
}

static inline const double *
hol_series_column_get_values (const HolSeriesColumn *self)
{
  return (const double *) self->values->data;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HolSeries, hol_series_unref)
