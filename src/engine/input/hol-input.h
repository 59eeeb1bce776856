/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <analysis/gdal/hol-place.h>
#include <holling/hol-schema-private.h>

/* The contents of a file, for a parameter or for an input that the model declares. It names that by
 * its id and never changes, so recipes, stored recipes and threads all share it.
 *
 * A series is rows of a time and a value, whose times rise. A map is a value for each cell, row by
 * row, or NaN where there are no data. A table is its declared columns, one after another. */

#define HOL_INPUT_WORDS ((const char *const[]){ "series", "map", "table", NULL })

#define HOL_MAX_INPUT_ROWS 5000000

/* A table's times are multiplied by @from and divided by @to, which keeps whole ones whole. */
typedef struct
{
  double from;
  double to;
} HolClockRatio;

/* How the times of a file became the model's. */
typedef struct
{
  HolClockRatio ratio;
  double start;            /* which was then added */
  double seconds_per_unit; /* of the file's times, or 0 if that is not known */
  double epoch;            /* as in a HolSeries */
} HolFileClock;

typedef struct
{
  char *id;
  char *source; /* the file's name, only to be shown */
  HolInputKind kind;
  guint width;
  guint height;
  GBytes *numbers; /* doubles */
  HolPlace place;  /* of a map */

  HolFileClock clock; /* of a series that has just been read; it is not stored */
} HolInput;

/* Takes all that @fields owns. */
HolInput *hol_input_new (const HolInput *fields);
HolInput *hol_input_ref (HolInput *self);
void hol_input_unref (HolInput *self);

/* Whether one that was stored is as its kind requires. */
gboolean hol_input_is_whole (const HolInput *self);

static inline const double *
hol_input_get_numbers (const HolInput *self)
{
  return g_bytes_get_data (self->numbers, NULL);
}

/* Of a series. */
double hol_input_get_time (const HolInput *self, guint row);
double hol_input_get_value (const HolInput *self, guint row);

/* The last row that is not after @time, or else the first. */
guint hol_input_find_row (const HolInput *self, double time);

/* A list of inputs, in order of id, with at most one for each. */
GPtrArray *hol_input_list_new (void);
void hol_input_list_put (GPtrArray *list, HolInput *input);
void hol_input_list_put_all (GPtrArray *list, const GPtrArray *others);
HolInput *hol_input_list_find (const GPtrArray *list, const char *id);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HolInput, hol_input_unref)
