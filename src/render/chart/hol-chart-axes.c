/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-chart-plot.h"

/* In ems. */
#define TICK_LENGTH 0.3
#define TICK_LABEL_GAP 0.55

#define MAX_WORDS 32

/* In ems, for a name that is written level. */
#define MAX_NAME_WIDTH 6.5

static double
get_name_room (const HolPlot *self, const HolChartCanvas *canvas, const HolPlotStrip *strip)
{
  return strip->area.bottom - strip->area.top + (self->strips->len > 1 ? 0.3 : 1) * canvas->em;
}

static void
append_wrapped (GPtrArray *lines, HolChartCanvas *canvas, const char *text, double room)
{
  g_auto (GStrv) words = g_strsplit (text != NULL ? text : "", " ", MAX_WORDS);

  for (guint i = 0; words[i] != NULL; i++)
    {
      g_autofree char *longer =
          i > 0 ? g_strjoin (" ", lines->pdata[lines->len - 1], words[i], NULL) : NULL;

      if (longer != NULL && hol_chart_canvas_measure (canvas, longer, FALSE) <= room)
        {
          g_ptr_array_remove_index (lines, lines->len - 1);
          g_ptr_array_add (lines, g_steal_pointer (&longer));
        }
      else
        g_ptr_array_add (lines, g_strdup (words[i]));
    }
}

/* The lines of the name of a y axis. On a screen the unit gives way before the label is cut short.
 */
static GPtrArray *
name_strip (const HolPlot *self, HolChartCanvas *canvas, const HolPlotStrip *strip)
{
  GPtrArray *lines = g_ptr_array_new_with_free_func (g_free);
  double room = get_name_room (self, canvas, strip);
  guint max_lines = canvas->theme == HOL_THEME_PAPER ? 3 : 2;
  const HolAxisName *axis;
  g_autofree char *whole = NULL;
  g_autofree char *unit = NULL;

  if (self->chart->y_axes->len == 0)
    return lines;

  axis = &g_array_index (self->chart->y_axes, HolAxisName, strip->index);
  whole = hol_axis_name_to_text (axis);
  append_wrapped (lines, canvas, whole, room);
  if (lines->len > 1 && axis->label != NULL && axis->unit != NULL)
    {
      unit = g_strdup_printf ("(%s)", axis->unit);
      g_ptr_array_set_size (lines, 0);
      append_wrapped (lines, canvas, axis->label, room);
      if (canvas->theme == HOL_THEME_PAPER
          || (lines->len == 1 && hol_chart_canvas_measure (canvas, unit, FALSE) <= room))
        append_wrapped (lines, canvas, unit, room);
    }

  /* What is left over joins the last line, where it is cut short with an ellipsis. */
  if (lines->len > max_lines)
    {
      char *last = g_strjoin (" ", lines->pdata[max_lines - 1], lines->pdata[max_lines], NULL);

      g_ptr_array_set_size (lines, max_lines - 1);
      g_ptr_array_add (lines, last);
    }
  return lines;
}

/* 0 for a stack of strips on a screen that are too low for their names to stand upright. */
static guint
count_name_lines (const HolPlot *self, HolChartCanvas *canvas)
{
  gboolean may_omit = self->strips->len > 1 && canvas->theme != HOL_THEME_PAPER;
  guint n_lines = 0;

  for (guint i = 0; i < self->strips->len; i++)
    {
      const HolPlotStrip *strip = &g_array_index (self->strips, HolPlotStrip, i);
      g_autoptr (GPtrArray) name = name_strip (self, canvas, strip);

      for (guint j = 0; may_omit && j < name->len; j++)
        if (hol_chart_canvas_measure (canvas, name->pdata[j], FALSE)
            > get_name_room (self, canvas, strip))
          return 0;
      n_lines = MAX (n_lines, name->len);
    }
  return n_lines;
}

/* Those names lie level instead, without their units. */
static GPtrArray *
name_low_strip (const HolPlot *self, HolChartCanvas *canvas, const HolPlotStrip *strip)
{
  GPtrArray *lines = g_ptr_array_new_with_free_func (g_free);
  const char *label = g_array_index (self->chart->y_axes, HolAxisName, strip->index).label;
  guint max_lines = (guint) fmax (get_name_room (self, canvas, strip) / canvas->line_height, 1);

  append_wrapped (lines, canvas, label, MAX_NAME_WIDTH * canvas->em);
  if (lines->len > max_lines)
    {
      g_ptr_array_set_size (lines, 0);
      g_ptr_array_add (lines, g_strdup (label));
    }
  return lines;
}

static gboolean
has_level_names (const HolPlot *self)
{
  return self->n_name_lines == 0 && self->strips->len > 1;
}

static double
measure_level_names (const HolPlot *self, HolChartCanvas *canvas)
{
  double widest = 0;

  for (guint i = 0; i < self->strips->len; i++)
    {
      g_autoptr (GPtrArray) name =
          name_low_strip (self, canvas, &g_array_index (self->strips, HolPlotStrip, i));

      for (guint j = 0; j < name->len; j++)
        widest = fmax (widest, hol_chart_canvas_measure (canvas, name->pdata[j], FALSE));
    }
  return fmin (widest, MAX_NAME_WIDTH * canvas->em);
}

static void
write_level_name (const HolPlot *self, HolChartCanvas *canvas, const HolPlotStrip *strip)
{
  g_autoptr (GPtrArray) name = name_low_strip (self, canvas, strip);
  double middle = (strip->area.top + strip->area.bottom) / 2;

  for (guint i = 0; i < name->len; i++)
    hol_chart_canvas_write (canvas, name->pdata[i], self->box.left,
                            middle + (i - (name->len - 1) / 2.0) * canvas->line_height,
                            (HolTextStyle){ canvas->colors->text, 0, MAX_NAME_WIDTH * canvas->em });
}

static double
measure_ticks (HolChartCanvas *canvas, const HolScale *scale)
{
  double widest = 0;

  for (guint i = 0; i < scale->n_ticks; i++)
    widest = fmax (widest, hol_chart_canvas_measure (canvas, scale->ticks[i].label.text, FALSE));
  return widest;
}

/* A low chart on a screen has the name of its x axis at the end of the line of ticks. */
static gboolean
has_x_name_inline (const HolPlot *self, const HolChartCanvas *canvas)
{
  return self->chart->kind == HOL_CHART_SERIES && canvas->theme != HOL_THEME_PAPER
         && self->box.bottom - self->box.top < 18 * canvas->em;
}

double
hol_plot_measure_footer (const HolPlot *self, const HolChartCanvas *canvas)
{
  const HolAxisName *axis = &self->chart->x_axis;
  double name_height = axis->label != NULL || axis->unit != NULL ? canvas->line_height : 0;

  if (!hol_chart_has_axes (self->chart))
    return name_height;
  if (self->shares_x)
    return TICK_LENGTH * canvas->em;

  return TICK_LENGTH * canvas->em + canvas->line_height
         + (has_x_name_inline (self, canvas) ? 0 : name_height);
}

/* Ticks at round values, or else at as many of @names as there is room for. */
static void
choose_ticks (HolScale *scale, GStrv names, double spacing)
{
  double pitch = fabs (scale->end - scale->start) / (scale->extent.high - scale->extent.low);
  guint stride = (guint) CLAMP (ceil (spacing / pitch), 1, G_MAXINT);

  hol_scale_choose_ticks (scale, spacing);
  if (names == NULL)
    return;

  scale->n_ticks = 0;
  stride = MAX (stride, (guint) ceil ((scale->extent.high - scale->extent.low) / HOL_MAX_TICKS));
  for (guint i = 0; names[i] != NULL && scale->n_ticks < HOL_MAX_TICKS; i++)
    if (i % stride == 0 && i >= scale->extent.low && i <= scale->extent.high)
      scale->ticks[scale->n_ticks++] = (HolTick){ i, hol_chart_format_place (names, i, 0) };
}

HolTickText
hol_chart_format_place (GStrv names, double value, int n_digits)
{
  HolTickText text = { "" };

  if (names == NULL)
    return hol_chart_format_value (value, n_digits);

  if (round (value) >= 0 && round (value) < g_strv_length (names))
    g_utf8_strncpy (text.text, names[lround (value)], sizeof text.text / 4 - 1);
  return text;
}

void
hol_plot_fit_axes (HolPlot *self, HolChartCanvas *canvas)
{
  double em = canvas->em;
  double tick_width = 0;

  for (guint i = 0; i < self->strips->len; i++)
    {
      HolPlotStrip *strip = &g_array_index (self->strips, HolPlotStrip, i);
      double height = strip->area.bottom - strip->area.top;

      choose_ticks (&strip->y, self->chart->y_names, CLAMP (height / 7, 1.3 * em, 3 * em));
      tick_width = fmax (tick_width, measure_ticks (canvas, &strip->y));
    }

  /* In whole ems, so that the axis of a growing chart does not tremble. */
  self->area.left += ceil (tick_width / em + TICK_LABEL_GAP) * em;
  self->n_name_lines = count_name_lines (self, canvas);
  if (self->n_name_lines > 0)
    self->area.left += self->n_name_lines * canvas->line_height + 0.2 * em;
  else if (has_level_names (self))
    self->area.left += ceil (measure_level_names (self, canvas) + 0.3 * em);
  self->area.right -= 0.8 * em + hol_plot_measure_map_key (self, canvas);
}

static void
choose_x_ticks (HolPlot *self, HolChartCanvas *canvas)
{
  double spacing = 3.2 * canvas->em;
  double needed;

  choose_ticks (&self->x, self->chart->x_names, spacing);
  needed = measure_ticks (canvas, &self->x) + 1.6 * canvas->em;
  if (needed > spacing)
    choose_ticks (&self->x, self->chart->x_names, needed);
}

static void
draw_y_axis (const HolPlot *self, HolChartCanvas *canvas, const HolPlotStrip *strip)
{
  const HolChartColors *colors = canvas->colors;
  g_autoptr (GPtrArray) name = name_strip (self, canvas, strip);
  HolBox area = strip->area;

  for (guint i = 0; i < strip->y.n_ticks; i++)
    {
      double y = hol_scale_to_position (&strip->y, strip->y.ticks[i].value);

      if (canvas->theme == HOL_THEME_PAPER)
        hol_chart_canvas_draw_rule (
            canvas, colors->axis,
            (HolBox){ area.left - TICK_LENGTH * canvas->em, y, area.left, y });
      else
        hol_chart_canvas_draw_rule (canvas, colors->grid, (HolBox){ area.left, y, area.right, y });
      hol_chart_canvas_write (canvas, strip->y.ticks[i].label.text,
                              area.left - TICK_LABEL_GAP * canvas->em, y,
                              (HolTextStyle){ colors->dim_text, 1 });
    }

  if (canvas->theme == HOL_THEME_PAPER || self->chart->kind == HOL_CHART_PLANE)
    hol_chart_canvas_draw_rule (canvas, colors->axis,
                                (HolBox){ area.left, area.top, area.left, area.bottom });
  if (has_level_names (self))
    write_level_name (self, canvas, strip);
  for (guint i = 0; i < MIN (name->len, self->n_name_lines); i++)
    hol_chart_canvas_write (canvas, name->pdata[i],
                            self->box.left + (i + 0.5) * canvas->line_height,
                            (area.top + area.bottom) / 2,
                            (HolTextStyle){ colors->text, 0.5, get_name_room (self, canvas, strip),
                                            .is_upward = TRUE });
}

static void
draw_x_line (const HolPlot *self, HolChartCanvas *canvas, HolBox area)
{
  const HolChartColors *colors = canvas->colors;

  for (guint i = 0; i < self->x.n_ticks; i++)
    {
      double x = hol_scale_to_position (&self->x, self->x.ticks[i].value);

      if (canvas->theme != HOL_THEME_PAPER && self->chart->kind == HOL_CHART_PLANE
          && x > area.left + 1)
        hol_chart_canvas_draw_rule (canvas, colors->grid, (HolBox){ x, area.top, x, area.bottom });
      hol_chart_canvas_draw_rule (
          canvas, colors->axis,
          (HolBox){ x, area.bottom, x, area.bottom + TICK_LENGTH * canvas->em });
    }
  hol_chart_canvas_draw_rule (canvas, colors->axis,
                              (HolBox){ area.left, area.bottom, area.right, area.bottom });
}

static void
write_x_labels (const HolPlot *self, HolChartCanvas *canvas)
{
  g_autofree char *name = hol_axis_name_to_text (&self->chart->x_axis);
  double y = self->area.bottom + TICK_LENGTH * canvas->em + 0.55 * canvas->line_height;
  double width = self->area.right - self->area.left;
  double free_from = -INFINITY;
  double free_to = INFINITY;

  if (name != NULL && has_x_name_inline (self, canvas))
    {
      double name_width = fmin (hol_chart_canvas_measure (canvas, name, FALSE), width / 2);

      hol_chart_canvas_write (canvas, name, self->box.right, y,
                              (HolTextStyle){ canvas->colors->text, 1, name_width });
      free_to = self->box.right - name_width - 0.6 * canvas->em;
    }
  else
    hol_chart_canvas_write (canvas, name, self->area.left + width / 2, y + canvas->line_height,
                            (HolTextStyle){ canvas->colors->text, 0.5, width });

  for (guint i = 0; i < self->x.n_ticks; i++)
    {
      const char *text = self->x.ticks[i].label.text;
      double half = hol_chart_canvas_measure (canvas, text, FALSE) / 2;
      double x = fmin (hol_scale_to_position (&self->x, self->x.ticks[i].value),
                       self->box.right + 0.3 * canvas->em - half);

      if (x - half < free_from || x + half > free_to)
        continue;
      hol_chart_canvas_write (canvas, text, x, y, (HolTextStyle){ canvas->colors->dim_text, 0.5 });
      free_from = x + half + 0.4 * canvas->em;
    }
}

void
hol_plot_draw_axes (HolPlot *self, HolChartCanvas *canvas)
{
  choose_x_ticks (self, canvas);
  for (guint i = 0; i < self->strips->len; i++)
    {
      const HolPlotStrip *strip = &g_array_index (self->strips, HolPlotStrip, i);

      draw_y_axis (self, canvas, strip);
      draw_x_line (self, canvas, strip->area);
    }
  if (!self->shares_x)
    write_x_labels (self, canvas);
}
