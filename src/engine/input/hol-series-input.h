/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-input.h"

#include <analysis/hol-series.h>
#include <engine/hol-recipe.h>
#include <gio/gio.h>

/* By its dates, or the name or unit of its time; 0 if they do not tell. */
double hol_series_get_seconds_per_unit (const HolSeries *series);

/* From the times of @series to those of a model. It is 1 to 1 unless both units are known. */
HolClockRatio hol_series_compare_clocks (const HolSeries *series, const HolSchema *schema);

/* The column @part of a table, or else the one called @id, or its only one. */
HolSeries *hol_series_input_open (const char *path,
                                  const char *part,
                                  const char *id,
                                  GStrvBuilder *notes,
                                  GCancellable *cancellable,
                                  GError **error);

/* Reads a column of a table against its time, as hol_recipe_read_input() describes. */
HolInput *hol_series_input_read (const HolRecipe *recipe,
                                 const HolParam *param,
                                 const char *path,
                                 const char *part,
                                 GStrvBuilder *notes,
                                 GCancellable *cancellable,
                                 GError **error);
