/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-cloud.h"
#include "hol-summaries.h"

#include <gsl/gsl_sort_double.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

/* This share of the runs at either end is drawn in, so that a few that blow up set no scale. */
#define TAIL_SHARE 0.02

/* Summaries have no units and are near 1, so any less is rounding. */
#define LEAST_SCALE 1e-9

/* For a summary in which all runs agree. Data that differ in it are then far from them all. */
#define SCALE_OF_CONSTANT 0.01

/* Reorders and overwrites @values. */
static double
find_scale (double *values, guint n)
{
  double whole = gsl_stats_sd (values, 1, n);
  guint n_tail = (guint) (TAIL_SHARE * n);
  double low = gsl_stats_select (values, 1, n, n_tail);
  double high = gsl_stats_select (values, 1, n, n - 1 - n_tail);
  double inner;

  for (guint i = 0; i < n; i++)
    values[i] = CLAMP (values[i], low, high);
  inner = gsl_stats_sd (values, 1, n);
  return inner > LEAST_SCALE ? inner : whole > LEAST_SCALE ? whole : SCALE_OF_CONSTANT;
}

HolCloud *
hol_cloud_new (const HolTrials *const *trials, guint n_trials)
{
  HolCloud *self = g_new0 (HolCloud, 1);
  GArray *points = g_array_new (FALSE, FALSE, sizeof (double));
  g_autofree double *values = NULL;

  for (guint i = 0; i < n_trials; i++)
    {
      g_array_append_vals (points, trials[i]->summaries->data, trials[i]->summaries->len);
      self->n_points += trials[i]->runs->len;
    }
  hol_summarize (trials[0]->census, trials[0]->census->values, points);
  self->n_dimensions = points->len / (self->n_points + 1);
  self->points = (double *) g_array_free (points, FALSE);

  values = g_new (double, self->n_points);
  for (guint j = 0; j < self->n_dimensions; j++)
    {
      double origin = hol_cloud_get_point (self, self->n_points)[j];
      double scale;

      for (guint i = 0; i < self->n_points; i++)
        values[i] = hol_cloud_get_point (self, i)[j];
      scale = find_scale (values, self->n_points);
      for (gsize i = 0; i <= self->n_points; i++)
        self->points[i * self->n_dimensions + j] =
            (hol_cloud_get_point (self, i)[j] - origin) / scale;
    }
  return self;
}

void
hol_cloud_free (HolCloud *self)
{
  g_free (self->points);
  g_free (self);
}

HolCloudNeighbour *
hol_cloud_find_nearest (const HolCloud *self, guint centre, guint n)
{
  g_autofree double *squares = g_new0 (double, self->n_points);
  g_autofree size_t *order = g_new (size_t, n);
  HolCloudNeighbour *nearest = g_new (HolCloudNeighbour, n);
  const double *origin = hol_cloud_get_point (self, centre);

  for (guint i = 0; i < self->n_points; i++)
    {
      const double *point = hol_cloud_get_point (self, i);
      double sum = 0;

      for (guint j = 0; j < self->n_dimensions; j++)
        sum += (point[j] - origin[j]) * (point[j] - origin[j]);
      squares[i] = i != centre ? sum : INFINITY;
    }

  gsl_sort_smallest_index (order, n, squares, 1, self->n_points);
  for (guint i = 0; i < n; i++)
    nearest[i] = (HolCloudNeighbour){ order[i], sqrt (squares[order[i]]) };
  return nearest;
}
