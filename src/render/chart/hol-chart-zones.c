/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The named parts of a plane: shaded zones, and tagged points. */

#include "hol-chart-plot.h"

/* In ems. */
#define TAG_RADIUS 0.26
#define TAG_GAP 0.45
#define RING_SPACING 0.6

#define N_RINGS 5
#define N_NAME_PLACES 40

static const HolScale *
get_y_scale (const HolPlot *self)
{
  return &g_array_index (self->strips, HolPlotStrip, 0).y;
}

/* The cells divide the whole view evenly, whatever the zoom. */
static double
place_edge (const HolScale *shown, HolAxisExtent view, guint edge, guint n_cells)
{
  HolScale whole = { view, shown->is_log, .end = n_cells };
  double position = hol_scale_to_position (shown, hol_scale_to_value (&whole, edge));

  return CLAMP (position, MIN (shown->start, shown->end), MAX (shown->start, shown->end));
}

HolBox
hol_plot_place_cell (const HolPlot *self, guint column, guint row, guint n_columns, guint n_rows)
{
  return (HolBox){
    place_edge (&self->x, self->chart->view_x, column, n_columns),
    place_edge (get_y_scale (self), self->chart->view_y, row + 1, n_rows),
    place_edge (&self->x, self->chart->view_x, column + 1, n_columns),
    place_edge (get_y_scale (self), self->chart->view_y, row, n_rows),
  };
}

void
hol_plot_draw_zones (const HolPlot *self, HolChartCanvas *canvas)
{
  guint size = self->chart->zone_size;

  for (guint zone = 0; zone < self->chart->zones->len; zone++)
    {
      const HolChartTag *name = &g_array_index (self->chart->zones, HolChartTag, zone);

      for (guint row = 0; row < size && !hol_plot_hides (self, name->label); row++)
        {
          const guint8 *cells = self->chart->zone_cells + row * size;

          for (guint first = 0, end; first < size; first = end + 1)
            {
              HolBox box;

              for (end = first; end < size && cells[end] == zone;)
                end++;
              if (end == first)
                continue;
              box = hol_plot_place_cell (self, first, row, size, size);
              box.right = hol_plot_place_cell (self, end - 1, row, size, size).right;
              cairo_rectangle (canvas->cr, box.left, box.top, box.right - box.left,
                               box.bottom - box.top);
            }
        }

      /* Filled as one shape, so that no seam shows between its rows. */
      hol_chart_canvas_set_band_color (canvas, name->ink);
      cairo_fill (canvas->cr);
    }
}

static gboolean
is_in_zone (const HolPlot *self, guint zone, HolBox box)
{
  const HolChart *chart = self->chart;
  HolScale across = { chart->view_x, chart->log_x, .end = chart->zone_size };
  HolScale up = { chart->view_y, chart->log_y, .end = chart->zone_size };

  for (guint i = 0; i < 8 * 3; i++)
    {
      double x = box.left + (box.right - box.left) * (i % 8) / 7;
      double y = box.top + (box.bottom - box.top) * (i % 3) / 2;
      double column = hol_scale_to_position (&across, hol_scale_to_value (&self->x, x));
      double row = hol_scale_to_position (&up, hol_scale_to_value (get_y_scale (self), y));

      if (!hol_box_contains (self->area, x, y)
          || !(column >= 0 && column < across.end && row >= 0 && row < up.end)
          || chart->zone_cells[(guint) row * chart->zone_size + (guint) column] != zone)
        return FALSE;
    }
  return TRUE;
}

static gboolean
is_free (const GArray *taken, HolBox box)
{
  for (guint i = 0; i < taken->len; i++)
    {
      HolBox other = g_array_index (taken, HolBox, i);

      if (box.left < other.right && other.left < box.right && box.top < other.bottom
          && other.top < box.bottom)
        return FALSE;
    }
  return TRUE;
}

/* How many short pieces of the lines pass through @box. */
static guint
count_ink (const HolPlot *self, HolBox box, double em)
{
  guint count = 0;

  for (guint i = 0; i < self->traces->len; i++)
    {
      const HolTrace *trace = g_ptr_array_index (self->traces, i);
      double last_x = NAN;
      double last_y = NAN;

      for (guint j = 0;
           j < trace->n_points && trace->style != HOL_TRACE_DUST && trace->style != HOL_TRACE_BAND;
           j++)
        {
          double x = hol_scale_to_position (&self->x, trace->x[j]);
          double y = hol_scale_to_position (get_y_scale (self), trace->y[j]);
          double length = hypot (x - last_x, y - last_y);
          guint n = length < 200 * em ? (guint) (3 * length / em) + 1 : 0;

          for (guint k = 0; k < n; k++)
            count += hol_box_contains (box, x + (last_x - x) * k / n, y + (last_y - y) * k / n);
          last_x = x;
          last_y = y;
        }
    }
  return count;
}

/* Where it has most room. One that fits nowhere is left to the legend. */
static void
name_zone (const HolPlot *self, HolChartCanvas *canvas, guint zone, const GArray *taken)
{
  const char *label = g_array_index (self->chart->zones, HolChartTag, zone).label;
  double reach = hol_chart_canvas_measure (canvas, label, FALSE) / 2;
  double margin = 0.1 * canvas->em;
  HolBox best = { 0 };

  for (guint i = 0; i < N_NAME_PLACES * N_NAME_PLACES; i++)
    {
      guint row = i / N_NAME_PLACES;
      double x = self->area.left
                 + (self->area.right - self->area.left) * (i % N_NAME_PLACES + 0.5) / N_NAME_PLACES;
      double y =
          self->area.top + (self->area.bottom - self->area.top) * (row + 0.5) / N_NAME_PLACES;
      HolBox box = { x - reach, y - canvas->em / 2, x + reach, y + canvas->em / 2 };

      while (is_in_zone (self, zone, hol_box_grow (box, margin))
             && is_free (taken, hol_box_grow (box, margin / 2))
             && count_ink (self, hol_box_grow (box, margin / 2), canvas->em) == 0)
        {
          best = box;
          margin += 0.3 * canvas->em;
        }
    }
  if (best.right > best.left && !hol_plot_hides (self, label))
    hol_chart_canvas_write (canvas, label, best.left, (best.top + best.bottom) / 2,
                            (HolTextStyle){ canvas->colors->text });
}

/* Beside its point, where it crosses least, and joined to it if that is far. One that would run
 * into another is left out. */
static void
write_tag (const HolPlot *self,
           HolChartCanvas *canvas,
           const char *label,
           double x,
           double y,
           GArray *taken)
{
  static const double sides[][2] = { { -1, -1 }, { 1, -1 }, { 1, 1 },  { -1, 1 },
                                     { 1, 0 },   { -1, 0 }, { 0, -1 }, { 0, 1 } };
  double width = hol_chart_canvas_measure (canvas, label, FALSE);
  double em = canvas->em;
  guint least = G_MAXUINT;
  HolBox best = { 0 };

  for (guint i = 0; i < N_RINGS * G_N_ELEMENTS (sides) && least > 0; i++)
    {
      const double *side = sides[i % G_N_ELEMENTS (sides)];
      guint ring = i / G_N_ELEMENTS (sides);
      double gap = TAG_GAP * em * (side[0] * side[1] != 0 ? 0.8 : 1.2);
      double left = fmax (x - width / 2 + side[0] * (width / 2 + gap), self->area.left + 0.3 * em);
      double top = y - em / 2 + side[1] * (em / 2 + gap + RING_SPACING * ring * em);
      HolBox box = { left, top, left + width, top + em };
      guint ink;

      if (!hol_box_contains (self->area, box.left, box.top)
          || !hol_box_contains (self->area, box.right, box.bottom) || !is_free (taken, box)
          || (ink = count_ink (self, hol_box_grow (box, 0.1 * em), em)) >= least)
        continue;
      least = ink;
      best = box;
    }
  if (least == G_MAXUINT)
    return;

  if (best.top - y > em || y - best.bottom > em)
    {
      hol_chart_canvas_set_pen (canvas, HOL_TRACE_SOLID, HOL_INK_NEUTRAL);
      cairo_set_line_width (canvas->cr, 0.05 * em);
      cairo_move_to (canvas->cr, x, y + (y < best.top ? TAG_GAP : -TAG_GAP) * em);
      cairo_line_to (canvas->cr, CLAMP (x, best.left, best.right),
                     CLAMP (y, best.top, best.bottom));
      cairo_stroke (canvas->cr);
    }
  g_array_append_vals (taken, (HolBox[]){ hol_box_grow (best, 0.3 * em) }, 1);
  hol_chart_canvas_write (canvas, label, best.left, (best.top + best.bottom) / 2,
                          (HolTextStyle){ canvas->colors->text });
}

void
hol_plot_draw_tags (const HolPlot *self, HolChartCanvas *canvas)
{
  g_autoptr (GArray) taken = g_array_new (FALSE, FALSE, sizeof (HolBox));
  const GArray *tags = self->chart->tags;
  double radius = TAG_RADIUS * canvas->em;

  /* All the dots come first, so that no text covers one. */
  for (guint i = 0; i < 2 * tags->len; i++)
    {
      const HolChartTag *tag = &g_array_index (tags, HolChartTag, i % tags->len);
      double x = hol_scale_to_position (&self->x, tag->x);
      double y = hol_scale_to_position (get_y_scale (self), tag->y);

      if (!hol_box_contains (hol_box_grow (self->area, 0.01), x, y))
        continue;
      if (i >= tags->len && tag->label != NULL)
        write_tag (self, canvas, tag->label, x, y, taken);
      if (i >= tags->len)
        continue;

      g_array_append_vals (taken, &(HolBox){ x - radius, y - radius, x + radius, y + radius }, 1);
      hol_chart_canvas_set_color (canvas, hol_chart_canvas_get_ink (canvas, tag->ink), 1);
      cairo_arc (canvas->cr, x, y, radius, 0, 2 * G_PI);
      cairo_fill (canvas->cr);
    }

  for (guint zone = 0; zone < self->chart->zones->len; zone++)
    name_zone (self, canvas, zone, taken);
}
