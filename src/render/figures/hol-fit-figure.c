/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-fit-figure.h"

#include "hol-run-charts.h"
#include <glib/gi18n-lib.h>
#include <math.h>
#include <render/hol-species.h>

/* Quantities this unlike in size get a strip each. */
#define MAX_SIZE_RATIO 5

/* A band that rises this many times above the data would flatten them, but for a logarithmic axis.
 */
#define MAX_BAND_RATIO 4

/* More groups than this share one chart. */
#define MAX_PANELS 6

static const HolSeriesColumn *
get_column (const HolFit *fit, const HolAgreement *agreement)
{
  return hol_series_find_column (fit->parts->curve, agreement->name->id);
}

static HolInk
get_ink (const HolFit *fit, const HolAgreement *agreement)
{
  const HolSeriesColumn *column = get_column (fit, agreement);

  if (column->role != HOL_ROLE_NONE
      && hol_series_find_role (fit->parts->curve, column->role) == column)
    return (HolInk) column->role;

  return HOL_INK_OTHER + (agreement - fit->agreements);
}

/* Widens @range to hold a column of @series, which may be NULL. */
static void
include (double *range, const HolAgreement *agreement, const HolSeries *series, const char *ending)
{
  const double *values =
      series != NULL ? hol_agreement_get_values (agreement, series, ending) : NULL;

  for (guint row = 0; series != NULL && row < hol_series_get_n_rows (series); row++)
    {
      range[0] = fmin (range[0], values[row]);
      range[1] = fmax (range[1], values[row]);
    }
}

static gboolean
can_share_axis (const HolFit *fit)
{
  const char *unit = hol_series_get_column (fit->parts->curve, 0)->unit;
  double least = INFINITY;
  double most = 0;

  for (const HolAgreement *it = fit->agreements; it < fit->agreements + fit->n_agreements; it++)
    {
      double range[] = { 0, 0 };

      if (!hol_agreement_is_shown (it))
        continue;
      if (!it->is_state || g_strcmp0 (unit, get_column (fit, it)->unit) != 0)
        return FALSE;

      for (guint i = 0; i < fit->n_parts; i++)
        include (range, it, fit->parts[i].curve, "");
      least = fmin (least, fmax (-range[0], range[1]));
      most = fmax (most, fmax (-range[0], range[1]));
    }

  return fit->n_states > 1 && most <= MAX_SIZE_RATIO * least;
}

static gboolean
needs_log_axis (const HolFit *fit, const HolFitPart *part)
{
  gboolean is_dwarfed = FALSE;

  for (const HolAgreement *it = fit->agreements; it < fit->agreements + fit->n_agreements; it++)
    if (it->column != NULL)
      {
        double data[] = { INFINITY, 0 }, band[] = { INFINITY, 0 };

        include (data, it, part->points, "_data");
        include (data, it, part->held_out, "_data");
        include (band, it, part->forecast, "_high");
        if (data[0] <= 0)
          return FALSE;
        is_dwarfed |= band[1] > MAX_BAND_RATIO * data[1];
      }
  return is_dwarfed;
}

static void
add_trace (HolChart *chart,
           const char *label,
           HolTraceStyle style,
           const HolFit *fit,
           const HolAgreement *agreement,
           const HolSeries *series,
           const char *ending)
{
  hol_chart_add_trace (chart, label, style, get_ink (fit, agreement), hol_series_get_times (series),
                       hol_agreement_get_values (agreement, series, ending),
                       hol_series_get_n_rows (series));
}

static void
add_part (HolChart *chart, const HolFit *fit, const HolFitPart *part, const HolAgreement *agreement)
{
  const char *name = get_column (fit, agreement)->label;
  g_autofree char *label =
      agreement->column != NULL ? g_strdup (name) : g_strdup_printf (_ ("%s (not observed)"), name);
  double range[] = { 0, 0 };

  /* It is absent. */
  include (range, agreement, part->curve, "");
  if (range[0] == range[1] && fit->n_parts > 1)
    return;

  add_trace (chart, label, HOL_TRACE_SOLID, fit, agreement, part->curve, "");
  if (part->forecast != NULL)
    add_trace (chart, label, HOL_TRACE_DASHED, fit, agreement, part->forecast, "_median");
  if (agreement->column == NULL)
    return;

  if (part->forecast != NULL)
    hol_chart_set_band (chart, hol_agreement_get_values (agreement, part->forecast, "_low"),
                        hol_agreement_get_values (agreement, part->forecast, "_high"));
  add_trace (chart, label, HOL_TRACE_POINTS, fit, agreement, part->points, "_data");
  if (part->held_out != NULL)
    add_trace (chart, label, HOL_TRACE_POINTS, fit, agreement, part->held_out, "_data");
}

static HolChart *
chart_curves (const HolFit *fit, const HolFitPart *parts, guint n_parts)
{
  HolChart *chart = hol_chart_new_over_time (parts->curve);
  g_autofree char *title = g_strdup_printf (_ ("%s fitted to %s"), fit->problem->schema->name,
                                            fit->problem->data->title);
  gboolean is_shared = can_share_axis (fit);

  hol_chart_set_title (chart, n_parts < fit->n_parts ? parts->name : title);
  hol_chart_set_log (chart, FALSE, n_parts == 1 && needs_log_axis (fit, parts));
  for (const HolAgreement *it = fit->agreements; it < fit->agreements + fit->n_agreements; it++)
    if (hol_agreement_is_shown (it))
      {
        const HolSeriesColumn *column = get_column (fit, it);

        if (it == fit->agreements || !is_shared)
          hol_chart_add_y_axis (chart, is_shared ? _ ("Population") : column->label, column->unit);
        for (guint i = 0; i < n_parts; i++)
          add_part (chart, fit, &parts[i], it);
      }

  if (parts->forecast != NULL && n_parts == 1)
    hol_chart_add_mark (chart, _ ("Forecast"), parts->end_time);
  return chart;
}

static HolChart *
new_plane (const HolSeriesColumn *x, const HolSeriesColumn *y)
{
  HolChart *chart = hol_chart_new (HOL_CHART_PLANE);

  hol_chart_set_title (chart, _ ("Phase plane"));
  hol_chart_set_x_axis (chart, x->label, x->unit);
  hol_chart_add_y_axis (chart, y->label, y->unit);
  return chart;
}

static void
add_orbit (HolChart *chart,
           const char *label,
           HolTraceStyle style,
           const HolAgreement *const *pair,
           const HolSeries *series,
           const char *ending)
{
  hol_chart_add_trace (
      chart, label, style, HOL_INK_NEUTRAL, hol_agreement_get_values (pair[0], series, ending),
      hol_agreement_get_values (pair[1], series, ending), hol_series_get_n_rows (series));
}

/* NULL unless two states were observed. */
static HolChart *
chart_plane (const HolFit *fit)
{
  const HolAgreement *pair[2];
  guint n = 0;
  HolChart *chart;

  for (guint i = 0; i < fit->n_states && n < 2; i++)
    if (fit->agreements[i].column != NULL)
      pair[n++] = &fit->agreements[i];
  if (n < 2 || fit->n_parts > 1)
    return NULL;

  chart = new_plane (pair[0]->column, pair[1]->column);
  add_orbit (chart, C_ ("curve", "Fit"), HOL_TRACE_SOLID, pair, fit->parts->curve, "");
  add_orbit (chart, _ ("Data"), HOL_TRACE_POINTS, pair, fit->parts->points, "_data");
  return chart;
}

static const char *
name_residuals (const HolFit *fit)
{
  if (!fit->is_least_squares)
    return _ ("Standard deviations");
  if (fit->problem->residuals == HOL_RESIDUALS_RAW)
    return _ ("Data − fit");
  return fit->problem->zeros == HOL_ZEROS_LOG1P ? _ ("ln ((1 + data) / (1 + fit))")
                                                : _ ("ln (data / fit)");
}

static HolChart *
chart_residuals (const HolFit *fit)
{
  HolChart *chart = hol_chart_new_over_time (fit->parts->points);
  const double ends[] = { fit->start_time, fit->end_time };
  const double zeros[] = { 0, 0 };

  hol_chart_set_title (chart, _ ("Residuals"));
  hol_chart_add_y_axis (chart, name_residuals (fit), NULL);
  hol_chart_add_trace (chart, NULL, HOL_TRACE_FAINT, HOL_INK_NEUTRAL, ends, zeros, 2);
  for (const HolAgreement *it = fit->agreements; it < fit->agreements + fit->n_agreements; it++)
    for (guint i = 0; i < fit->n_parts && it->column != NULL; i++)
      add_trace (chart, NULL, HOL_TRACE_POINTS, fit, it, fit->parts[i].points,
                 fit->is_least_squares ? "_residual" : "_innovation");
  return chart;
}

static void
attach (HolFigure *figure, HolChart *chart, guint column, guint row, guint n_columns)
{
  hol_figure_attach (figure, chart, column, row, n_columns);
  hol_chart_unref (chart);
}

HolFigure *
hol_figure_new_for_fit (const HolFit *fit, gboolean with_plane)
{
  HolFigure *figure = hol_figure_new ();
  HolChart *plane = with_plane ? chart_plane (fit) : NULL;
  guint n = fit->n_parts;

  if (n > 1 && n <= MAX_PANELS)
    {
      for (guint i = 0; i < n; i++)
        attach (figure, chart_curves (fit, &fit->parts[i], 1), i % 2, i / 2, 1);
      attach (figure, chart_residuals (fit), n % 2, n / 2, 2 - n % 2);
      return figure;
    }

  attach (figure, chart_curves (fit, fit->parts, n), 0, 0, 2);
  if (plane != NULL)
    attach (figure, plane, 0, 1, 1);
  attach (figure, chart_residuals (fit), plane != NULL, 1, plane != NULL ? 1 : 2);
  return figure;
}

/* The populations with a role or an overlay, which are all that a row of the figure has room for.
 * Returns NULL if there are none. */
static HolSeries *
pick_populations (const HolSeries *series, const HolOverlay *overlay)
{
  g_autoptr (HolSeries) picked = hol_series_slice (series, -INFINITY, INFINITY, G_MAXUINT);

  for (guint i = picked->columns->len; i-- > 0;)
    {
      const HolSeriesColumn *column = hol_series_get_column (picked, i);

      if (column->role == HOL_ROLE_NONE
          && (overlay == NULL || hol_series_find_column (overlay->curve, column->id) == NULL))
        g_ptr_array_remove_index (picked->columns, i);
    }

  return picked->columns->len > 0 ? g_steal_pointer (&picked) : NULL;
}

static HolChart *
chart_orbits (const HolSeries *series, HolTraceStyle style, const HolSeries *curve)
{
  const HolSeriesColumn *x = hol_series_get_column (curve, 0);
  const HolSeriesColumn *y = hol_series_get_column (curve, 1);
  HolChart *chart = new_plane (x, y);

  hol_chart_add_trace (chart, NULL, style, HOL_INK_NEUTRAL,
                       hol_series_column_get_values (hol_series_find_column (series, x->id)),
                       hol_series_column_get_values (hol_series_find_column (series, y->id)),
                       hol_series_get_n_rows (series));
  hol_chart_add_trace (chart, NULL, HOL_TRACE_DASHED, HOL_INK_PREDATOR,
                       hol_series_column_get_values (x), hol_series_column_get_values (y),
                       hol_series_get_n_rows (curve));
  return chart;
}

static const char *
judge (const HolOverlay *overlay)
{
  const char *fits[] = { _ ("poor fit"), _ ("fair fit"), _ ("good fit") };
  const char *predictions[] = { _ ("poor prediction"), _ ("fair prediction"),
                                _ ("good prediction") };

  return (overlay->mode == HOL_OVERLAY_FITTED ? fits : predictions)[overlay->quality];
}

void
hol_figure_attach_item (HolFigure *self,
                        guint row,
                        const HolSchema *schema,
                        const HolSeries *series,
                        gboolean is_sampled,
                        const HolOverlay *overlay)
{
  gboolean has_dots = schema == NULL && hol_series_get_n_rows (series) <= HOL_MAX_DOTS;
  HolTraceStyle style = has_dots ? HOL_TRACE_POINTS : HOL_TRACE_SOLID;
  gboolean has_plane = overlay != NULL && overlay->curve->columns->len == 2;
  g_autoptr (GHashTable) palette = schema != NULL ? hol_palette_new_for_schema (schema) : NULL;
  g_autoptr (HolSeries) picked = pick_populations (series, overlay);
  g_autoptr (HolChart) populations = picked != NULL
                                         ? hol_chart_new_populations (NULL, picked, style)
                                         : hol_chart_new_populations (schema, series, style);

  hol_chart_set_title (populations, series->title);
  hol_chart_apply_palette (populations, palette);
  if (overlay != NULL)
    {
      g_autofree char *label = g_strdup_printf ("%s, %s", overlay->schema->name, judge (overlay));

      hol_chart_add_overlay (populations, label, overlay->curve, INFINITY);
    }
  hol_figure_attach (self, populations, 0, row, has_plane ? 2 : 3);

  if (has_plane)
    {
      g_autoptr (HolChart) plane =
          chart_orbits (series, is_sampled ? HOL_TRACE_POINTS : style, overlay->curve);

      hol_figure_attach (self, plane, 2, row, 1);
    }
}
