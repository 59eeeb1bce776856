/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-plot-options.h"

#include <engine/compare/hol-compared-item.h>
#include <render/figures/hol-comparison-charts.h>

/* Prints a row for each item, and draws them if @plot has a path. */
gboolean hol_compare_report (const HolComparedItem *items,
                             guint n_items,
                             gboolean as_json,
                             const HolPlotOptions *plot,
                             HolCompareFlags flags,
                             GError **error);
