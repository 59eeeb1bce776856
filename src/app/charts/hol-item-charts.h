/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-chart-feed.h"

#include <app/study/hol-item.h>

typedef enum
{
  HOL_ITEM_CHART_POPULATIONS,
  HOL_ITEM_CHART_PHASE_PLANE,
  HOL_ITEM_CHART_DIVERSITY,
  HOL_ITEM_CHART_DEATHS,
  HOL_ITEM_CHART_PYRAMID,
  HOL_ITEM_CHART_BARE, /* the phase plane or else the populations, with no overlay */
} HolItemChart;

gboolean hol_item_chart_suits (HolItemChart kind, HolItem *item);

/* Has @feed make a chart of @item as it is now, over its recent times or all of them; or say why
 * the item has nothing for such a chart. */
void hol_item_chart_offer (
    HolItemChart kind, HolItem *item, gboolean whole, gboolean is_log, HolChartFeed *feed);
