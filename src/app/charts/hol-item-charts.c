/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-item-charts.h"

#include <app/study/hol-plot-source.h>
#include <glib/gi18n.h>
#include <render/chart/hol-chart-envelope.h>
#include <render/hol-species.h>

typedef struct
{
  HolItemChart kind;
  HolPlotSource *source;
  HolTimes times;
  gboolean is_log;
} Request;

static void
request_free (Request *request)
{
  hol_plot_source_free (request->source);
  g_free (request);
}

static void
add_curve (HolChart *chart, const Request *request)
{
  const HolPlotSource *source = request->source;
  g_autoptr (HolSeries) curve = NULL;

  if (source->curve == NULL)
    return;

  curve = hol_series_slice (source->curve, request->times.from, request->times.to, G_MAXUINT);
  hol_chart_add_overlay (chart, source->curve_label, curve,
                         isnan (source->fitted.to) ? INFINITY : source->fitted.to);
}

static HolChart *
chart_populations (const Request *request, const HolExcerpt *excerpt)
{
  const HolPlotSource *source = request->source;
  HolChart *chart = hol_chart_new_populations (
      source->schema, excerpt->series, excerpt->is_thinned ? HOL_TRACE_SOLID : source->style);
  double shaded_from = MAX (request->times.from, source->fitted.from);

  if (source->curve != NULL && source->fitted.to > shaded_from)
    hol_chart_add_span (chart, C_ ("stretch of time", "Fitted"), shaded_from, source->fitted.to);
  if (source->envelope != NULL)
    hol_chart_add_envelope (chart, source->envelope);
  add_curve (chart, request);
  hol_chart_set_log (chart, FALSE, request->is_log);
  return chart;
}

/* An index is no simple function of the populations' extremes, and so needs true rows. */
static HolChart *
make_series (const Request *request, HolTimes focus, GCancellable *cancellable, GError **error)
{
  const HolPlotSource *source = request->source;
  gboolean is_diversity = request->kind == HOL_ITEM_CHART_DIVERSITY;
  g_autoptr (GArray) marks = hol_plot_source_list_marks (source, 0, request->times, focus);
  g_autoptr (HolExcerpt) excerpt =
      hol_plot_source_read (source, request->times, focus,
                            is_diversity ? HOL_KEEP_SAMPLE : HOL_KEEP_EXTREMES, cancellable, error);
  HolChart *chart;

  if (excerpt == NULL)
    return NULL;

  chart = is_diversity ? hol_chart_new_diversity (source->schema, excerpt->series)
                       : chart_populations (request, excerpt);
  hol_chart_include_x (chart, request->times.from, request->times.to);
  hol_chart_add_marks (chart, marks, NULL, HOL_INK_NEUTRAL);
  hol_chart_set_cursor (chart, source->cursor);
  return chart;
}

/* Rows that are far apart are not joined, since the path does not go straight between them. */
static HolChart *
chart_phase_plane (const Request *request, const HolExcerpt *excerpt)
{
  const HolPlotSource *source = request->source;
  const HolSeries *series = excerpt->series;
  guint n_rows = hol_series_get_n_rows (series);
  HolChart *chart =
      hol_chart_new_phase_plane (series, source->pair[0], source->pair[1],
                                 excerpt->is_thinned ? HOL_TRACE_POINTS : source->style);

  if (excerpt->is_thinned && source->branch != NULL)
    hol_chart_add_head (
        chart,
        hol_series_column_get_values (hol_series_find_column (series, source->pair[0]))[n_rows - 1],
        hol_series_column_get_values (
            hol_series_find_column (series, source->pair[1]))[n_rows - 1]);
  add_curve (chart, request);
  hol_chart_set_log (chart, request->is_log, request->is_log);
  return chart;
}

static HolChart *
make_plain_chart (const Request *request, HolTimes focus, GCancellable *cancellable, GError **error)
{
  const HolPlotSource *source = request->source;
  HolTimes so_far = { request->times.from, fmin (request->times.to, source->cursor) };
  g_autoptr (HolExcerpt) excerpt = NULL;

  if (request->kind == HOL_ITEM_CHART_POPULATIONS || request->kind == HOL_ITEM_CHART_DIVERSITY)
    return make_series (request, focus, cancellable, error);

  excerpt =
      hol_plot_source_read (source, so_far, HOL_ALL_TIMES, HOL_KEEP_SAMPLE, cancellable, error);
  if (excerpt == NULL)
    return NULL;

  if (request->kind == HOL_ITEM_CHART_PHASE_PLANE)
    return chart_phase_plane (request, excerpt);
  if (request->kind == HOL_ITEM_CHART_DEATHS)
    return hol_chart_new_deaths (source->schema, excerpt->series);
  return hol_chart_new_pyramid (source->schema, excerpt->series);
}

static HolChart *
make_chart (gconstpointer data, HolTimes focus, GCancellable *cancellable, GError **error)
{
  const Request *request = data;
  HolChart *chart = make_plain_chart (request, focus, cancellable, error);

  if (chart != NULL)
    hol_chart_apply_palette (chart, request->source->palette);
  return chart;
}

/* Completes the pair of @data, or else says why there is no phase plane. */
static const char *
check_phase_plane (HolPlotData *data)
{
  if (data->schema != NULL && data->curve == NULL && data->schema->no_overlay_reason != NULL)
    return data->schema->no_overlay_reason;

  if ((data->pair[0] == NULL || data->pair[1] == NULL)
      && !hol_chart_choose_pair (data->schema, data->series, &data->pair[0], &data->pair[1]))
    return _ ("A phase plane needs two populations");
  return NULL;
}

static const char *
check (HolItemChart kind, HolPlotData *data)
{
  const HolSchema *schema = data->schema;

  if (data->series == NULL)
    return _ ("Select a run or a table");
  if (kind == HOL_ITEM_CHART_DIVERSITY && (schema == NULL || !hol_chart_has_diversity (schema)))
    return _ ("Select a model that counts several species");
  if (kind == HOL_ITEM_CHART_DEATHS && (schema == NULL || !hol_chart_has_deaths (schema)))
    return _ ("Select a model that counts deaths by cause");
  if (kind == HOL_ITEM_CHART_PYRAMID && (schema == NULL || !hol_chart_has_pyramid (schema)))
    return _ ("Select a model that measures the energy at each trophic level, such as a food web");
  return kind == HOL_ITEM_CHART_PHASE_PLANE ? check_phase_plane (data) : NULL;
}

gboolean
hol_item_chart_suits (HolItemChart kind, HolItem *item)
{
  HolPlotData data = hol_item_get_plot_data (item);

  return check (kind, &data) == NULL;
}

void
hol_item_chart_offer (
    HolItemChart kind, HolItem *item, gboolean whole, gboolean is_log, HolChartFeed *feed)
{
  HolPlotData data = hol_item_get_plot_data (item);
  Request request = { kind, NULL, HOL_ALL_TIMES, is_log };
  const char *problem = check (kind, &data);

  if (kind == HOL_ITEM_CHART_BARE)
    {
      data.curve = NULL;
      request.kind = check_phase_plane (&data) == NULL ? HOL_ITEM_CHART_PHASE_PLANE
                                                       : HOL_ITEM_CHART_POPULATIONS;
    }

  request.source = problem == NULL ? hol_plot_source_new (item, &data) : NULL;
  if (request.source == NULL)
    {
      hol_chart_feed_refuse (feed, problem);
      return;
    }

  if (!whole)
    request.times = request.source->recent;
  hol_chart_feed_offer (feed, make_chart, g_memdup2 (&request, sizeof request),
                        (GDestroyNotify) request_free);
}
