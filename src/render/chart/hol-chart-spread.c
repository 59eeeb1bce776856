/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What shows the spread of many runs: bands, error bars and clouds. All lie under the lines. */

#include "hol-chart-plot.h"

#define BAND_OPACITY 0.22

/* In ems. */
#define CAP_WIDTH 0.5
#define SPECK_RADIUS 0.16
#define MAX_GRAIN 0.14

#define MAX_DUST_COLUMNS 2400
/* Where a column has more than about this many grains, each is paler. */
#define DENSE_GRAINS 12

static gboolean
has_interval (const HolPlot *self, const HolTrace *trace, guint i)
{
  return i < trace->n_points && hol_value_is_drawable (trace->x[i], self->x.is_log)
         && hol_value_is_drawable (trace->low[i], FALSE)
         && hol_value_is_drawable (trace->high[i], self->chart->log_y);
}

/* Cairo's coordinates wrap round far outside the page. */
static double
place (const HolScale *scale, double value)
{
  if (scale->is_log)
    value = fmax (value, 1e-300);
  return CLAMP (hol_scale_to_position (scale, value), -1e6, 1e6);
}

void
hol_chart_canvas_draw_error_bar (HolChartCanvas *canvas, HolBox ends)
{
  gboolean is_upright = ends.left == ends.right;
  double dx = is_upright ? CAP_WIDTH * canvas->em / 2 : 0;
  double dy = is_upright ? 0 : CAP_WIDTH * canvas->em / 2;

  cairo_set_line_width (canvas->cr, 0.09 * canvas->em);
  cairo_move_to (canvas->cr, ends.left, ends.top);
  cairo_line_to (canvas->cr, ends.right, ends.bottom);
  cairo_move_to (canvas->cr, ends.left - dx, ends.top - dy);
  cairo_line_to (canvas->cr, ends.left + dx, ends.top + dy);
  cairo_move_to (canvas->cr, ends.right - dx, ends.bottom - dy);
  cairo_line_to (canvas->cr, ends.right + dx, ends.bottom + dy);
  cairo_stroke (canvas->cr);
}

void
hol_chart_canvas_set_band_color (HolChartCanvas *canvas, HolInk ink)
{
  hol_chart_canvas_set_color (canvas, hol_chart_canvas_get_ink (canvas, ink), BAND_OPACITY);
}

/* A point that stands alone has no width to shade, and gets an error bar. */
static void
draw_band (const HolPlot *self, HolChartCanvas *canvas, const HolTrace *trace, const HolScale *y)
{
  guint end;

  for (guint first = 0; first < trace->n_points; first = end)
    {
      double x = place (&self->x, trace->x[first]);

      end = first + 1;
      if (!has_interval (self, trace, first))
        continue;
      while (trace->style != HOL_TRACE_POINTS && has_interval (self, trace, end))
        end++;

      if (end == first + 1)
        {
          hol_chart_canvas_set_pen (canvas, HOL_TRACE_SOLID, trace->ink);
          hol_chart_canvas_draw_error_bar (canvas, (HolBox){ x, place (y, trace->high[first]), x,
                                                             place (y, trace->low[first]) });
          continue;
        }

      for (guint i = first; i < end; i++)
        cairo_line_to (canvas->cr, place (&self->x, trace->x[i]), place (y, trace->high[i]));
      for (guint i = end; i-- > first;)
        cairo_line_to (canvas->cr, place (&self->x, trace->x[i]), place (y, trace->low[i]));
      hol_chart_canvas_set_band_color (canvas, trace->ink);
      cairo_fill (canvas->cr);
    }
}

void
hol_chart_canvas_draw_speck (HolChartCanvas *canvas, HolInk ink, double x, double y)
{
  hol_chart_canvas_set_color (canvas, hol_chart_canvas_get_ink (canvas, ink), 0.45);
  cairo_arc (canvas->cr, x, y, SPECK_RADIUS * canvas->em, 0, 2 * G_PI);
  cairo_fill (canvas->cr);
}

static void
draw_cloud (const HolPlot *self, HolChartCanvas *canvas, const HolTrace *trace)
{
  const HolPlotStrip *strip = hol_plot_get_strip (self, trace);

  for (guint i = 0; i < trace->n_points; i++)
    {
      double x = hol_scale_to_position (&self->x, trace->x[i]);
      double y = hol_scale_to_position (&strip->y, trace->y[i]);

      if (hol_box_contains (hol_box_grow (strip->area, 0.01), x, y))
        hol_chart_canvas_draw_speck (canvas, trace->ink, x, y);
    }
}

/* By way of a coloured picture, since viewers of SVG do not agree on masks. */
static void
paint_through (HolChartCanvas *canvas, HolInk ink, cairo_surface_t *mask, HolBox area, double pixel)
{
  cairo_surface_t *picture =
      cairo_image_surface_create (CAIRO_FORMAT_ARGB32, cairo_image_surface_get_width (mask),
                                  cairo_image_surface_get_height (mask));
  cairo_t *cr = cairo_create (picture);

  hol_chart_canvas_set_color (canvas, hol_chart_canvas_get_ink (canvas, ink), 1);
  cairo_set_source (cr, cairo_get_source (canvas->cr));
  cairo_mask_surface (cr, mask, 0, 0);
  cairo_destroy (cr);

  cairo_save (canvas->cr);
  cairo_translate (canvas->cr, area.left, area.top);
  cairo_scale (canvas->cr, pixel, pixel);
  cairo_set_source_surface (canvas->cr, picture, 0, 0);
  cairo_paint (canvas->cr);
  cairo_restore (canvas->cr);
  cairo_surface_destroy (picture);
}

/* As a picture, since a shape for each grain would make a file of many megabytes. A pixel darkens
 * with each grain that falls on it. */
static void
draw_dust (const HolPlot *self, HolChartCanvas *canvas, const HolTrace *trace)
{
  const HolPlotStrip *strip = hol_plot_get_strip (self, trace);
  double pixel = fmax (canvas->pixel, (strip->area.right - strip->area.left) / MAX_DUST_COLUMNS);
  int width = (int) ceil ((strip->area.right - strip->area.left) / pixel);
  int height = (int) ceil ((strip->area.bottom - strip->area.top) / pixel);
  cairo_surface_t *mask = cairo_image_surface_create (CAIRO_FORMAT_A8, width, height);
  guint8 *pixels = cairo_image_surface_get_data (mask);
  int stride = cairo_image_surface_get_stride (mask);
  double gap = INFINITY;
  double reach;

  /* Each column of grains reaches to the next, as far as they still look like grains. */
  for (guint i = 1; i < trace->n_points && isinf (gap); i++)
    if (trace->x[i] > trace->x[0])
      gap = place (&self->x, trace->x[i]) - place (&self->x, trace->x[0]);
  reach = fmax (fmin (gap, MAX_GRAIN * canvas->em) / pixel, 1) / 2;

  for (guint i = 0; i < trace->n_points && pixels != NULL; i++)
    {
      double x = (place (&self->x, trace->x[i]) - strip->area.left) / pixel;
      double y = (place (&strip->y, trace->y[i]) - strip->area.top) / pixel;
      gboolean is_sparse = i < DENSE_GRAINS || trace->x[i - DENSE_GRAINS] != trace->x[i];

      is_sparse &= i + DENSE_GRAINS >= trace->n_points || trace->x[i + DENSE_GRAINS] != trace->x[i];
      for (int row = MAX ((int) lround (y - reach), 0); row < MIN (lround (y + reach), height);
           row++)
        for (int column = MAX ((int) lround (x - reach), 0);
             column < MIN (lround (x + reach), width); column++)
          pixels[row * stride + column] +=
              (255 - pixels[row * stride + column]) * (is_sparse ? 0.9 : 0.35);
    }

  cairo_surface_mark_dirty (mask);
  paint_through (canvas, trace->ink, mask, strip->area, pixel);
  cairo_surface_destroy (mask);
}

void
hol_plot_draw_spread (const HolPlot *self, HolChartCanvas *canvas)
{
  for (guint i = 0; i < self->traces->len; i++)
    {
      const HolTrace *trace = g_ptr_array_index (self->traces, i);
      const HolPlotStrip *strip = hol_plot_get_strip (self, trace);
      HolBox area = strip->area;

      if (trace->style == HOL_TRACE_CLOUD)
        draw_cloud (self, canvas, trace);
      else if (trace->style == HOL_TRACE_DUST)
        draw_dust (self, canvas, trace);
      if (trace->low == NULL)
        continue;

      cairo_save (canvas->cr);
      cairo_rectangle (canvas->cr, area.left, area.top, area.right - area.left,
                       area.bottom - area.top);
      cairo_clip (canvas->cr);
      draw_band (self, canvas, trace, &strip->y);
      cairo_restore (canvas->cr);
    }
}
