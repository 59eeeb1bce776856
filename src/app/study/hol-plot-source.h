/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-item.h"

/* What an item has to draw, as it was at one moment. Nothing in it changes, so any thread may read
 * it. The fields are as in HolPlotData. */
typedef struct
{
  HolBranch *branch;       /* NULL for a table */
  const HolSchema *schema; /* the same */
  HolDownsampler *downsampler;
  guint64 n_rows;
  HolTimes times; /* of the first row and the last */
  HolTimes recent;
  double cursor; /* the time that a rewound run is showing, or NaN */
  HolTraceStyle style;
  char *pair[2];

  HolSeries *curve;
  char *curve_label;
  HolTimes fitted;
  HolEnvelope *envelope; /* of its replicates, or NULL */
  GHashTable *palette;
} HolPlotSource;

/* @data is that of @item. Returns NULL until the item has a row. */
HolPlotSource *hol_plot_source_new (HolItem *item, const HolPlotData *data);
void hol_plot_source_free (HolPlotSource *self);

/* This may wait for the disk. */
HolExcerpt *hol_plot_source_read (const HolPlotSource *self,
                                  HolTimes times,
                                  HolTimes focus,
                                  HolKeep keep,
                                  GCancellable *cancellable,
                                  GError **error);

/* The HolMarks of the journal from its event number @first on, and of the events of its
 * equations, grouped to suit a chart of @focus
 * within @times. */
GArray *
hol_plot_source_list_marks (const HolPlotSource *self, guint first, HolTimes times, HolTimes focus);

/* Where a chart of @times that is zoomed to @focus has its edges. */
HolTimes hol_times_bring_within (HolTimes focus, HolTimes times);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HolPlotSource, hol_plot_source_free)
