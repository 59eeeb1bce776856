/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-chart-plot.h"

#include <glib/gi18n-lib.h>

static gboolean
is_hidden (const HolTrace *trace, GHashTable *hidden)
{
  return (trace->label != NULL && g_hash_table_contains (hidden, trace->label))
         || (trace->follows != NULL && is_hidden (trace->follows, hidden));
}

static void
add_strip (HolPlot *self, guint index)
{
  HolPlotStrip strip = { .index = index };

  g_array_append_val (self->strips, strip);
}

static void
choose_strips (HolPlot *self)
{
  g_autofree gboolean *is_used = g_new0 (gboolean, self->chart->y_axes->len + 1);

  for (guint i = 0; i < self->traces->len; i++)
    is_used[((const HolTrace *) g_ptr_array_index (self->traces, i))->strip] = TRUE;
  for (guint i = 0; i < self->chart->y_axes->len; i++)
    if (is_used[i])
      add_strip (self, i);
  if (self->strips->len == 0)
    add_strip (self, 0);
}

/* Hidden traces count, so that hiding one does not move the rest sideways. */
static HolAxisExtent
find_whole_x (const HolChart *chart)
{
  HolAxisExtent extent = HOL_EXTENT_EMPTY;

  hol_axis_extent_add (&extent, chart->included_x.low, chart->log_x);
  hol_axis_extent_add (&extent, chart->included_x.high, chart->log_x);
  for (guint i = 0; i < chart->traces->len; i++)
    {
      const HolTrace *trace = g_ptr_array_index (chart->traces, i);

      if (chart->kind == HOL_CHART_SERIES || trace->follows == NULL)
        for (guint j = 0; j < trace->n_points; j++)
          hol_axis_extent_add (&extent, trace->x[j], chart->log_x);
    }
  return extent;
}

HolPlot *
hol_plot_new (HolChart *chart, GHashTable *hidden)
{
  HolPlot *self = g_new0 (HolPlot, 1);

  self->chart = hol_chart_ref (chart);
  self->traces = g_ptr_array_new ();
  self->legend = hol_plot_new_legend (chart, hidden);
  self->strips = g_array_new (FALSE, FALSE, sizeof (HolPlotStrip));
  self->whole_x = find_whole_x (chart);
  self->zoom_x = self->zoom_y = HOL_EXTENT_EMPTY;

  for (guint i = 0; i < chart->traces->len; i++)
    {
      HolTrace *trace = g_ptr_array_index (chart->traces, i);

      self->pads_x |= hol_trace_style_has_markers (trace->style) || trace->style == HOL_TRACE_CLOUD;
      if (!is_hidden (trace, hidden))
        g_ptr_array_add (self->traces, trace);
    }
  choose_strips (self);
  return self;
}

void
hol_plot_free (HolPlot *self)
{
  g_array_unref (self->strips);
  g_array_unref (self->legend);
  g_ptr_array_unref (self->traces);
  hol_chart_unref (self->chart);
  g_free (self);
}

gboolean
hol_plot_has_room (const HolPlot *self)
{
  return self->area.right - self->area.left >= 8
         && self->area.bottom - self->area.top >= 8 * self->strips->len;
}

const HolPlotStrip *
hol_plot_get_strip (const HolPlot *self, const HolTrace *trace)
{
  const HolPlotStrip *strip = &g_array_index (self->strips, HolPlotStrip, 0);

  while (strip->index != trace->strip)
    strip++;
  return strip;
}

void
hol_plot_fit_height (HolPlot *self, HolChartCanvas *canvas)
{
  self->area = self->box;
  self->area.top += hol_plot_measure_header (self, canvas);
  self->area.top += hol_plot_measure_marks (self, canvas);
  self->area.bottom -= hol_plot_measure_footer (self, canvas);
}

/* An overlay may run off to any value, and must not flatten the data that it is drawn over. */
static HolAxisExtent
admit_overlays (HolAxisExtent data, HolAxisExtent overlays, gboolean is_log)
{
  HolScale scale = hol_scale_make (data, is_log, 0, 1);
  HolAxisExtent limit = hol_scale_get_part (&scale, -0.6, 1.6);

  if (hol_axis_extent_is_empty (data))
    return overlays;

  hol_axis_extent_add (&data, MIN (data.low, MAX (overlays.low, limit.low)), is_log);
  hol_axis_extent_add (&data, MAX (data.high, MIN (overlays.high, limit.high)), is_log);
  return data;
}

/* Whether the data along x, or along y in @strip, are counts. It matters only for a short range. */
static gboolean
shows_counts (const HolPlot *self, const HolScale *scale, const HolPlotStrip *strip)
{
  if (scale->extent.high - scale->extent.low > HOL_MAX_TICKS || scale->extent.high < 2)
    return FALSE;

  for (guint i = 0; i < self->traces->len; i++)
    {
      const HolTrace *trace = g_ptr_array_index (self->traces, i);
      const double *values = strip != NULL ? trace->y : trace->x;

      if (trace->follows == NULL && (strip == NULL || trace->strip == strip->index))
        for (guint j = 0; j < trace->n_points; j++)
          if (values[j] > floor (values[j]))
            return FALSE;
    }
  return TRUE;
}

/* An axis that would just miss 0 reaches it. */
static void
pad (HolScale *scale)
{
  if (!scale->is_log && scale->extent.low > 0 && scale->extent.low < 0.2 * scale->extent.high)
    scale->extent.low = 0;
  hol_scale_pad (scale, 0.06);
}

static void
fit_x (HolPlot *self)
{
  const HolChart *chart = self->chart;
  HolAxisExtent overlays = HOL_EXTENT_EMPTY;

  for (guint i = 0; i < self->traces->len; i++)
    {
      const HolTrace *trace = g_ptr_array_index (self->traces, i);

      if (chart->kind == HOL_CHART_PLANE && trace->follows != NULL)
        for (guint j = 0; j < trace->n_points; j++)
          hol_axis_extent_add (&overlays, trace->x[j], chart->log_x);
    }

  self->x =
      hol_scale_make (admit_overlays (self->whole_x, overlays, chart->log_x), chart->log_x, 0, 1);
  if (!hol_axis_extent_is_empty (chart->view_x))
    self->x.extent = chart->view_x;
  else if (chart->kind == HOL_CHART_PLANE)
    pad (&self->x);
  else if (self->pads_x)
    hol_scale_pad (&self->x, 0.015);
  self->unzoomed_x = self->x.extent;
  hol_scale_zoom (&self->x, self->zoom_x);
  self->x.is_whole = shows_counts (self, &self->x, NULL);
}

static void
add_visible_y (const HolPlot *self, const HolTrace *trace, HolAxisExtent *extent)
{
  HolAxisExtent found = *extent;
  guint first = 0;
  guint end = trace->n_points;

  if (self->chart->kind == HOL_CHART_SERIES && trace->style != HOL_TRACE_CLOUD)
    hol_trace_find_range (trace, self->x.extent, &first, &end);
  for (guint i = first; i < end; i++)
    hol_axis_extent_add (&found, trace->y[i], self->chart->log_y);
  for (guint i = first; i < end && trace->low != NULL; i++)
    {
      hol_axis_extent_add (&found, trace->low[i], self->chart->log_y);
      hol_axis_extent_add (&found, trace->high[i], self->chart->log_y);
    }
  *extent = found;
}

static void
fit_y (HolPlot *self, HolPlotStrip *strip)
{
  const HolChart *chart = self->chart;
  HolAxisExtent data = HOL_EXTENT_EMPTY;
  HolAxisExtent overlays = HOL_EXTENT_EMPTY;

  for (guint i = 0; i < self->traces->len; i++)
    {
      const HolTrace *trace = g_ptr_array_index (self->traces, i);

      if (trace->strip == strip->index)
        add_visible_y (self, trace,
                       trace->follows != NULL && trace->style != HOL_TRACE_BAND ? &overlays
                                                                                : &data);
    }

  /* How near a population comes to extinction is much of what the chart has to say. */
  if (chart->kind == HOL_CHART_SERIES)
    hol_axis_extent_add (&data, 0, chart->log_y);

  strip->y = hol_scale_make (admit_overlays (data, overlays, chart->log_y), chart->log_y,
                             strip->area.bottom, strip->area.top);
  if (!hol_axis_extent_is_empty (chart->view_y))
    strip->y.extent = chart->view_y;
  else
    pad (&strip->y);
  self->unzoomed_y = strip->y.extent;
  hol_scale_zoom (&strip->y, self->zoom_y);
  strip->y.is_whole = shows_counts (self, &strip->y, strip);
}

static HolAxisExtent
zoom_scale (HolScale *scale, HolAxisExtent unzoomed, HolAxisExtent window)
{
  scale->extent = unzoomed;
  return hol_scale_zoom (scale, window) ? scale->extent : HOL_EXTENT_EMPTY;
}

void
hol_plot_zoom (HolPlot *self, HolAxisExtent x, HolAxisExtent y)
{
  self->zoom_x = zoom_scale (&self->x, self->unzoomed_x, x);
  if (self->chart->kind == HOL_CHART_PLANE)
    self->zoom_y =
        zoom_scale (&g_array_index (self->strips, HolPlotStrip, 0).y, self->unzoomed_y, y);
}

void
hol_plot_fit_width (HolPlot *self, HolChartCanvas *canvas)
{
  guint n_strips = self->strips->len;
  double height = self->area.bottom - self->area.top;
  double gap = CLAMP (0.2 * height / n_strips, 0, canvas->em);
  double pitch = (height + gap) / n_strips;

  if (!hol_chart_has_axes (self->chart))
    {
      hol_plot_fit_bars (self, canvas);
      return;
    }

  fit_x (self);
  for (guint i = 0; i < n_strips; i++)
    {
      HolPlotStrip *strip = &g_array_index (self->strips, HolPlotStrip, i);

      strip->area.top = self->area.top + i * pitch;
      strip->area.bottom = strip->area.top + pitch - gap;
      fit_y (self, strip);
    }
  hol_plot_fit_axes (self, canvas);
}

static void
draw_span (const HolPlot *self, HolChartCanvas *canvas, const HolChartSpan *span)
{
  double from = fmax (span->x.low, self->x.extent.low);
  double to = fmin (span->x.high, self->x.extent.high);

  if (from >= to || hol_plot_hides (self, span->label))
    return;

  for (guint i = 0; i < self->strips->len; i++)
    {
      HolBox box = g_array_index (self->strips, HolPlotStrip, i).area;

      box.left = hol_scale_to_position (&self->x, from);
      box.right = hol_scale_to_position (&self->x, to);
      hol_chart_canvas_fill_box (canvas, canvas->colors->shade, box);
    }
}

/* Later layers are drawn over earlier ones. */
static int
get_layer (const HolTrace *trace)
{
  if (trace->style == HOL_TRACE_CLOUD || trace->style == HOL_TRACE_DUST
      || trace->style == HOL_TRACE_BAND)
    return -1;
  return trace->style == HOL_TRACE_CURRENT ? 2
                                           : hol_trace_style_has_markers (trace->style)
                                                 || hol_trace_style_is_symbol (trace->style);
}

static void
draw_layer (const HolPlot *self, HolChartCanvas *canvas, int layer)
{
  for (guint i = 0; i < self->traces->len; i++)
    if (get_layer (g_ptr_array_index (self->traces, i)) == layer)
      hol_plot_draw_trace (self, canvas, g_ptr_array_index (self->traces, i));
}

void
hol_plot_draw (HolPlot *self, HolChartCanvas *canvas)
{
  if (!hol_plot_has_room (self))
    return;

  hol_plot_draw_header (self, canvas);
  if (!hol_chart_has_axes (self->chart))
    {
      hol_plot_draw_bars (self, canvas);
      return;
    }

  self->x.start = self->area.left;
  self->x.end = self->area.right;
  for (guint i = 0; i < self->strips->len; i++)
    {
      g_array_index (self->strips, HolPlotStrip, i).area.left = self->area.left;
      g_array_index (self->strips, HolPlotStrip, i).area.right = self->area.right;
    }

  if (hol_axis_extent_is_empty (self->whole_x))
    {
      hol_chart_canvas_write (canvas, _ ("No data"), (self->box.left + self->box.right) / 2,
                              (self->area.top + self->area.bottom) / 2,
                              (HolTextStyle){ canvas->colors->dim_text, 0.5 });
      return;
    }

  for (guint i = 0; i < self->chart->spans->len; i++)
    draw_span (self, canvas, &g_array_index (self->chart->spans, HolChartSpan, i));
  hol_plot_draw_axes (self, canvas);
  if (self->chart->field != NULL)
    hol_plot_draw_field (self, canvas);
  if (self->chart->map != NULL)
    hol_plot_draw_map (self, canvas);
  hol_plot_draw_zones (self, canvas);
  hol_plot_draw_spread (self, canvas);
  hol_plot_draw_marks (self, canvas);
  draw_layer (self, canvas, 0);
  for (guint i = self->traces->len; i-- > 0;)
    hol_plot_uncover_trace (self, canvas, i);
  draw_layer (self, canvas, 1);
  hol_plot_draw_tags (self, canvas);
  hol_plot_draw_cursor (self, canvas);
  draw_layer (self, canvas, 2);
}
