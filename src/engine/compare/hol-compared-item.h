/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <analysis/fit/hol-overlay.h>
#include <analysis/statistics/hol-statistics.h>
#include <engine/catalog/hol-model.h>

typedef struct
{
  const HolSeriesColumn *column;
  HolStatistics statistics;
} HolComparedPopulation;

/* A run or a table among others, and the numbers by which it is set beside them. */
typedef struct
{
  const char *name;
  HolModel *model; /* NULL for a table */
  double time_scale;
  double time_offset; /* added after scaling */
  HolSeries *series;  /* on the shared clock */
  HolSeries *latest;  /* if that is only a sample of the rows, the last with none left out */

  HolOverlayChoice choice;
  HolStatistics statistics[2]; /* of the choice's columns */
  double period;
  double lag;
  HolOverlay *overlay;
  char *verdict;       /* or why there is no overlay */
  GArray *populations; /* HolComparedPopulation */
} HolComparedItem;

void hol_compared_item_clear (gpointer item);

/* Puts the times of @series on the shared clock. */
void hol_series_move_times (HolSeries *series, double scale, double offset);

/* Finds the statistics, the period and the lag. Then it finds the overlay of @ode or why there is
 * none, unless @ode is NULL or there are more cycles than a quick fit follows. Unless @values, a
 * run's, are NULL, it predicts from them where the choice allows. It blocks. */
void hol_compared_item_analyze (HolComparedItem *self,
                                HolModel *ode,
                                const double *values,
                                gboolean is_thorough,
                                GCancellable *cancellable);

/* Such as "0.88, 0.91", or NULL if there is no overlay. */
char *hol_compared_item_format_r2 (const HolComparedItem *self);
