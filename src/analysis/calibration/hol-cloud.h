/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-trials.h"

/* Runs as points among their summaries, with the data at the origin. Each summary is scaled by how
 * much it varies between the runs. */
typedef struct
{
  guint n_points;
  guint n_dimensions;
  double *points; /* those of the runs in order, and then that of the data */
} HolCloud;

/* Of the runs of each of @trials in turn, which have one census. */
HolCloud *hol_cloud_new (const HolTrials *const *trials, guint n_trials);
void hol_cloud_free (HolCloud *self);

/* The index n_points stands for the data. */
static inline const double *
hol_cloud_get_point (const HolCloud *self, guint index)
{
  return self->points + (gsize) index * self->n_dimensions;
}

typedef struct
{
  guint index;
  double distance;
} HolCloudNeighbour;

/* The @n runs that are nearest to the point @centre, in order and without itself. Use g_free(). */
HolCloudNeighbour *hol_cloud_find_nearest (const HolCloud *self, guint centre, guint n);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HolCloud, hol_cloud_free)
