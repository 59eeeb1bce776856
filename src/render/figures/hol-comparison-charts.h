/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-run-charts.h"

#include <render/chart/hol-chart-envelope.h>

/* Runs and tables on one chart, each in a colour of its own, paired by the parts that their
 * populations play. */

typedef struct
{
  const char *name; /* unlike the others' */
  HolInk ink;
  gboolean is_table;
  const HolSeries *series; /* on the clock that the items share */
  const char *pair[2];     /* the ids of its prey and its predator, either of which may be NULL */
  const double *means;     /* of each column, or NULL for those of the series */
  gboolean is_sampled;     /* its rows are too far apart to be joined in a phase plane */
  const GArray *marks;     /* HolMark, or NULL */
  double cursor;           /* the time that a rewound run is showing, or NaN */

  const HolEnvelope *envelope; /* of its replicates, or NULL */
  double time_scale;           /* from the envelope's time to the shared clock */
  double time_offset;
} HolChartItem;

typedef enum
{
  HOL_COMPARE_NORMALIZED = 1 << 0, /* each population is divided by its mean */
  HOL_COMPARE_LOG = 1 << 1,

} HolCompareFlags;

/* The colour for the item with @number, counted from 0. */
HolInk hol_ink_for_item (guint number);

/* A strip for each population, which it shares with its namesakes, or else with its role. */
HolChart *
hol_chart_new_comparison (const HolChartItem *items, guint n_items, HolCompareFlags flags);

/* NULL if no item has both a prey and a predator. */
HolChart *
hol_chart_new_compared_planes (const HolChartItem *items, guint n_items, HolCompareFlags flags);

/* Fills the top row of a figure that is three columns wide with both. */
void hol_figure_attach_comparison (HolFigure *self,
                                   const HolChartItem *items,
                                   guint n_items,
                                   HolCompareFlags flags);

/* The populations of a series of differences between two runs, or of their sizes. */
HolChart *
hol_chart_new_differences (const HolSchema *schema, const HolSeries *series, gboolean is_absolute);
