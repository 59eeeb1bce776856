/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-chart-scale.h"
#include "hol-chart.h"

/* The column of a series that a coordinate was taken from, by which an overlay finds it. */
typedef struct
{
  char *id;
  HolRole role;
} HolTraceSource;

typedef struct HolTrace
{
  char *label;
  char *detail;  /* what the readout adds to the label, or NULL */
  char *species; /* the label of the one whose colour it has, or NULL */
  HolTraceStyle style;
  HolInk ink;
  guint strip;
  guint n_points;
  double *x;
  double *y;
  double *low; /* NULL unless it has a band */
  double *high;
  HolTraceSource x_source;
  HolTraceSource y_source;
  const struct HolTrace *follows; /* for an overlay, the trace that it is drawn over */
} HolTrace;

typedef struct
{
  char *label;
  char *unit;
} HolAxisName;

/* A span, or a mark. */
typedef struct
{
  char *label;
  HolAxisExtent x;
  char *owner;
  HolInk ink;
} HolChartSpan;

typedef struct
{
  char *label;
  HolInk ink;
  double amount;
} HolChartBarPart;

typedef struct
{
  char *label;
  char *note;
  HolInk ink;
  double value;
  double expected;
  HolAxisExtent interval; /* or empty */
  GArray *parts;          /* HolChartBarPart */
  double total;           /* of the parts */
} HolChartBar;

typedef struct
{
  HolAxisName name;
  guint n_columns;
  guint n_rows;
  HolAxisExtent range; /* of the colours */
  double values[];
} HolChartMap;

/* A tag, or a zone, which has no place. */
typedef struct
{
  char *label;
  HolInk ink;
  double x;
  double y;
} HolChartTag;

struct _HolChart
{
  HolChartKind kind;
  char *title;
  HolAxisName x_axis;
  GArray *y_axes; /* HolAxisName, one for each strip */
  HolAxisExtent included_x;
  HolAxisExtent view_x; /* empty unless the view is fixed */
  HolAxisExtent view_y;
  double *field; /* or NULL */
  guint field_size;
  HolChartMap *map; /* or NULL */
  GStrv x_names;    /* or NULL */
  GStrv y_names;
  GArray *tags;  /* HolChartTag */
  GArray *zones; /* HolChartTag */
  guint8 *zone_cells;
  guint zone_size;
  gboolean is_wide;
  gboolean log_x;
  gboolean log_y;
  GPtrArray *traces; /* HolTrace */
  GArray *spans;     /* HolChartSpan */
  GArray *marks;     /* HolChartSpan, in order */
  double cursor;     /* or NaN */
  GArray *bars;      /* HolChartBar */
  char *expected_label;
};

/* The trace that was added last. */
HolTrace *hol_chart_get_last_trace (HolChart *self);

/* Has the readout call the last trace by its label and @detail. */
void hol_chart_set_trace_detail (HolChart *self, const char *detail);

/* "Label (unit)", or whichever of the two there is, or NULL. */
char *hol_axis_name_to_text (const HolAxisName *self);

static inline gboolean
hol_chart_has_axes (const HolChart *self)
{
  return self->kind == HOL_CHART_SERIES || self->kind == HOL_CHART_PLANE;
}

/* In a HOL_CHART_SERIES, the first point at or after @x, or the number of points. */
guint hol_trace_find_x (const HolTrace *self, double x);

/* The points of a series within @x and the next on each side, part of the way to which shows. */
void hol_trace_find_range (const HolTrace *self, HolAxisExtent x, guint *first, guint *end);
