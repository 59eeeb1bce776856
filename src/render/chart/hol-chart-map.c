/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A heat map, with its scale of colours on the right. */

#include "hol-chart-plot.h"

#include <render/hol-color.h>

/* In ems. */
#define KEY_WIDTH 0.9
#define KEY_GAP 0.4

#define N_KEY_STOPS 8

static HolScale
make_key_scale (const HolPlot *self, const HolChartCanvas *canvas)
{
  HolScale scale =
      hol_scale_make (self->chart->map->range, FALSE, self->area.bottom, self->area.top);

  hol_scale_choose_ticks (&scale, 2.4 * canvas->em);
  return scale;
}

double
hol_plot_measure_map_key (const HolPlot *self, HolChartCanvas *canvas)
{
  HolScale scale;
  double widest = 0;

  if (self->chart->map == NULL)
    return 0;

  scale = make_key_scale (self, canvas);
  for (guint i = 0; i < scale.n_ticks; i++)
    widest = fmax (widest, hol_chart_canvas_measure (canvas, scale.ticks[i].label.text, FALSE));
  return ceil (widest / canvas->em + KEY_WIDTH + 2 * KEY_GAP) * canvas->em + canvas->line_height;
}

static void
draw_key (const HolPlot *self, HolChartCanvas *canvas, const HolScale *scale)
{
  g_autofree char *name = hol_axis_name_to_text (&self->chart->map->name);
  double left = self->area.right + 0.8 * canvas->em;
  double height = self->area.bottom - self->area.top;
  cairo_pattern_t *ramp = cairo_pattern_create_linear (0, self->area.bottom, 0, self->area.top);

  for (int i = 0; i <= N_KEY_STOPS; i++)
    {
      HolRgb rgb = hol_color_on_scale ((float) i / N_KEY_STOPS);

      cairo_pattern_add_color_stop_rgb (ramp, (double) i / N_KEY_STOPS, rgb[0], rgb[1], rgb[2]);
    }
  cairo_set_source (canvas->cr, ramp);
  cairo_pattern_destroy (ramp);
  cairo_rectangle (canvas->cr, left, self->area.top, KEY_WIDTH * canvas->em, height);
  cairo_fill (canvas->cr);

  for (guint i = 0; i < scale->n_ticks; i++)
    hol_chart_canvas_write (canvas, scale->ticks[i].label.text,
                            left + (KEY_WIDTH + KEY_GAP) * canvas->em,
                            hol_scale_to_position (scale, scale->ticks[i].value),
                            (HolTextStyle){ canvas->colors->dim_text });
  hol_chart_canvas_write (
      canvas, name, self->box.right - canvas->line_height / 2, self->area.top + height / 2,
      (HolTextStyle){ canvas->colors->text, 0.5, height + canvas->em, .is_upward = TRUE });
}

static const HolScale *
get_y_scale (const HolPlot *self)
{
  return &g_array_index (self->strips, HolPlotStrip, 0).y;
}

static HolBox
place_cell (const HolPlot *self, guint column, guint row)
{
  return hol_plot_place_cell (self, column, row, self->chart->map->n_columns,
                              self->chart->map->n_rows);
}

void
hol_plot_draw_map (const HolPlot *self, HolChartCanvas *canvas)
{
  const HolChartMap *map = self->chart->map;
  HolScale key = make_key_scale (self, canvas);

  /* A viewer of vector files leaves a pale seam between shapes that only touch. */
  double overlap = canvas->theme == HOL_THEME_PAPER ? 0.3 : 0;

  for (guint i = 0; i < map->n_columns * map->n_rows; i++)
    {
      HolBox box = place_cell (self, i % map->n_columns, i / map->n_columns);
      double share = (map->values[i] - key.extent.low) / (key.extent.high - key.extent.low);

      if (!isfinite (share) || box.left == box.right || box.top == box.bottom)
        continue;

      box.right = fmin (box.right + overlap, self->area.right);
      box.top = fmax (box.top - overlap, self->area.top);
      hol_chart_canvas_fill_box (canvas,
                                 hol_rgb_to_color (hol_color_on_scale (CLAMP (share, 0, 1))), box);
    }
  draw_key (self, canvas, &key);
}

gboolean
hol_plot_read_map (const HolPlot *self, double x, double y, HolMapReading *reading)
{
  const HolChart *chart = self->chart;
  HolScale across = { chart->view_x, chart->log_x, .end = chart->map->n_columns };
  HolScale up = { chart->view_y, chart->log_y, .end = chart->map->n_rows };
  double column = floor (hol_scale_to_position (&across, hol_scale_to_value (&self->x, x)));
  double row = floor (hol_scale_to_position (&up, hol_scale_to_value (get_y_scale (self), y)));

  if (!hol_box_contains (self->area, x, y) || !(column >= 0 && column < across.end)
      || !(row >= 0 && row < up.end))
    return FALSE;

  *reading = (HolMapReading){
    .x = hol_scale_to_value (&across, column + 0.5),
    .y = hol_scale_to_value (&up, row + 0.5),
    .value = chart->map->values[(guint) (row * across.end + column)],
    .box = place_cell (self, (guint) column, (guint) row),
  };
  return TRUE;
}
