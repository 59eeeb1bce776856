/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <analysis/fit/hol-overlay.h>
#include <render/chart/hol-figure.h>

/* The charts of a run. Its series has a column for each observable of its schema, by id. */

/* With more rows, the dots of a table would run together. */
#define HOL_MAX_DOTS 150

/* The rows up to the time @cursor, or all of them for NaN. */
guint hol_series_count_shown (const HolSeries *series, double cursor);

/* A HOL_CHART_SERIES with the time of @series along x, and nothing in it yet. */
HolChart *hol_chart_new_over_time (const HolSeries *series);

/* The populations, in up to three strips where their units or sizes differ widely. @schema is NULL
 * for a table. @style is HOL_TRACE_SOLID for a run, and HOL_TRACE_POINTS for sparse data. */
HolChart *
hol_chart_new_populations (const HolSchema *schema, const HolSeries *series, HolTraceStyle style);

/* The colour that the population called @label has there, or else the first that none has. */
HolInk hol_chart_find_ink (const HolSchema *schema, const HolSeries *series, const char *label);

/* Those colours as a palette: see hol-species.h. */
GHashTable *hol_palette_new_for_schema (const HolSchema *schema);

/* The column with the id @y against that with the id @x, with the last point of a line marked. */
HolChart *hol_chart_new_phase_plane (const HolSeries *series,
                                     const char *x,
                                     const char *y,
                                     HolTraceStyle style);

/* Marks that last point. */
void hol_chart_add_head (HolChart *self, double x, double y);

/* Finds the pair that a phase plane starts on: that of an overlay, or else the
 * first two populations. Returns FALSE if there is none. The ids belong to @series. */
gboolean hol_chart_choose_pair (const HolSchema *schema,
                                const HolSeries *series,
                                const char **x,
                                const char **y);

/* Adds a curve to a population chart or a phase plane. Each column of @curve follows the chart's
 * column with the same id, or else with the same role, and takes its colour and its strip. The
 * curve is dashed, and faint after the time @forecast_from, which may be INFINITY. */
void hol_chart_add_overlay (HolChart *self,
                            const char *label,
                            const HolSeries *curve,
                            double forecast_from);

/* Richness, Shannon, Simpson and evenness over time. */
gboolean hol_chart_has_diversity (const HolSchema *schema);
HolChart *hol_chart_new_diversity (const HolSchema *schema, const HolSeries *series);

/* Each population's deaths by cause, from the first row of @series to the last. */
gboolean hol_chart_has_deaths (const HolSchema *schema);
HolChart *hol_chart_new_deaths (const HolSchema *schema, const HolSeries *series);

/* The energy taken in at each trophic level over the same rows, beside the 10% rule. */
gboolean hol_chart_has_pyramid (const HolSchema *schema);
HolChart *hol_chart_new_pyramid (const HolSchema *schema, const HolSeries *series);

/* Every one of these charts that the schema has the makings of. @overlay and the HolMarks in @marks
 * may be NULL. So is @extremes, unless @series is only a sample of the run's rows. */
HolFigure *hol_figure_new_for_run (const HolSchema *schema,
                                   const HolSeries *series,
                                   const HolSeries *extremes,
                                   const HolOverlay *overlay,
                                   const GArray *marks);
