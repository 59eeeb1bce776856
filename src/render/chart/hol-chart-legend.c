/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-chart-plot.h"

#include <glib/gi18n-lib.h>

/* In ems. */
#define KEY_WIDTH 1.3
#define KEY_GAP 0.4
#define ENTRY_GAP 1.0

#define NOWHERE ((HolBox){ 0, 0, -1, -1 })

static void
add_entry (GArray *legend, HolPlotEntry entry, GHashTable *hidden)
{
  if (entry.label == NULL)
    return;

  for (guint i = 0; i < legend->len; i++)
    {
      HolPlotEntry *other = &g_array_index (legend, HolPlotEntry, i);

      if (g_str_equal (other->label, entry.label))
        {
          /* An entry for lines of several colours stands for their style alone. */
          if (other->ink != entry.ink && other->style == entry.style)
            other->ink = HOL_INK_NEUTRAL;
          other->has_markers |= entry.style == HOL_TRACE_POINTS;
          return;
        }
    }

  entry.box = NOWHERE;
  entry.has_markers = entry.style == HOL_TRACE_JOINED;
  entry.is_hidden = g_hash_table_contains (hidden, entry.label);
  g_array_append_val (legend, entry);
}

GArray *
hol_plot_new_legend (const HolChart *chart, GHashTable *hidden)
{
  GArray *legend = g_array_new (FALSE, FALSE, sizeof (HolPlotEntry));

  for (guint i = 0; i < chart->traces->len; i++)
    {
      const HolTrace *trace = g_ptr_array_index (chart->traces, i);

      add_entry (
          legend,
          (HolPlotEntry){ trace->label, trace->style, trace->ink,
                          .has_band = trace->low != NULL && trace->style != HOL_TRACE_POINTS },
          hidden);
    }
  for (guint i = 0; i < chart->zones->len; i++)
    {
      const HolChartTag *zone = &g_array_index (chart->zones, HolChartTag, i);

      add_entry (legend, (HolPlotEntry){ zone->label, HOL_TRACE_BAND, zone->ink, .has_band = TRUE },
                 hidden);
    }

  for (guint i = 0; i < chart->spans->len; i++)
    add_entry (
        legend,
        (HolPlotEntry){ g_array_index (chart->spans, HolChartSpan, i).label, .is_span = TRUE },
        hidden);
  for (guint i = 0; i < chart->bars->len; i++)
    {
      const GArray *parts = g_array_index (chart->bars, HolChartBar, i).parts;

      for (guint j = 0; j < parts->len; j++)
        {
          const HolChartBarPart *part = &g_array_index (parts, HolChartBarPart, j);

          add_entry (legend, (HolPlotEntry){ part->label, .ink = part->ink, .is_part = TRUE },
                     hidden);
        }
    }
  add_entry (legend, (HolPlotEntry){ chart->expected_label, HOL_TRACE_DASHED }, hidden);
  return legend;
}

static double
measure_letter (const HolPlot *self, HolChartCanvas *canvas)
{
  if (self->letter[0] == '\0')
    return 0;
  return hol_chart_canvas_measure (canvas, self->letter, TRUE) + 0.7 * canvas->em;
}

static gboolean
is_title_bold (const HolPlot *self)
{
  return self->letter[0] == '\0';
}

/* Where the letter and the title end. */
static double
find_heading_end (const HolPlot *self, HolChartCanvas *canvas)
{
  double end = self->box.left + measure_letter (self, canvas);

  if (self->chart->title != NULL)
    end += hol_chart_canvas_measure (canvas, self->chart->title, is_title_bold (self))
           + 1.5 * canvas->em;
  return end;
}

char *
hol_chart_describe_rest (guint n_left_out)
{
  return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "and %u more", "and %u more", n_left_out),
                          n_left_out);
}

/* Sets the entries like words in a paragraph that starts at @x in the row @row, with later rows
 * starting at @margin. Returns the number of rows, however many there is room for. */
static guint
flow_entries (HolPlot *self, HolChartCanvas *canvas, double x, guint row, double margin)
{
  for (guint i = 0; i < self->legend->len; i++)
    {
      HolPlotEntry *entry = &g_array_index (self->legend, HolPlotEntry, i);
      double width = fmin ((KEY_WIDTH + KEY_GAP) * canvas->em
                               + hol_chart_canvas_measure (canvas, entry->label, FALSE),
                           self->box.right - margin);
      double top;

      if (entry->is_hidden && canvas->theme == HOL_THEME_PAPER)
        continue;
      if (x + width > self->box.right + 0.01)
        {
          x = margin;
          row++;
        }
      top = self->box.top + row * canvas->line_height;
      entry->box = (HolBox){ x, top, x + width, top + canvas->line_height };
      x += width + ENTRY_GAP * canvas->em;
    }
  return row + 1;
}

/* The legend follows a title on its row only if the whole of it fits there. */
static guint
arrange (HolPlot *self, HolChartCanvas *canvas, double margin)
{
  double heading_end = find_heading_end (self, canvas);
  guint n_rows;

  if (self->legend->len == 0)
    return heading_end > self->box.left ? 1 : 0;

  n_rows = flow_entries (self, canvas, fmax (heading_end, margin), 0, margin);
  if (n_rows > 1 && self->chart->title != NULL)
    n_rows = flow_entries (self, canvas, margin, 1, margin);
  return n_rows;
}

static guint
get_max_rows (const HolPlot *self, const HolChartCanvas *canvas)
{
  return (guint) fmax (0.33 * (self->box.bottom - self->box.top) / canvas->line_height, 2);
}

double
hol_plot_measure_header (HolPlot *self, HolChartCanvas *canvas)
{
  guint n_rows = arrange (self, canvas, self->box.left);

  return MIN (n_rows, get_max_rows (self, canvas)) * canvas->line_height;
}

static void
draw_key (HolChartCanvas *canvas, const HolPlotEntry *entry, double x, double y)
{
  double width = KEY_WIDTH * canvas->em;
  HolBox patch = { x, y - 0.4 * canvas->em, x + width, y + 0.4 * canvas->em };

  if (entry->has_band)
    {
      hol_chart_canvas_set_band_color (canvas, entry->ink);
      cairo_rectangle (canvas->cr, x, patch.top, width, patch.bottom - patch.top);
      cairo_fill (canvas->cr);
    }

  hol_chart_canvas_set_pen (canvas, entry->style, entry->ink);
  if (entry->style == HOL_TRACE_CLOUD || entry->style == HOL_TRACE_DUST)
    hol_chart_canvas_draw_speck (canvas, entry->ink, x + width / 2, y);
  else if (entry->is_span)
    {
      /* On a screen the shade is too pale to show in so small a patch without an edge. */
      if (canvas->theme != HOL_THEME_PAPER)
        hol_chart_canvas_fill_box (canvas, canvas->colors->axis, hol_box_grow (patch, 1));
      hol_chart_canvas_fill_box (canvas, canvas->colors->shade, patch);
    }
  else if (entry->is_part)
    hol_chart_canvas_fill_box (canvas, hol_chart_canvas_get_ink (canvas, entry->ink), patch);
  else if (entry->style == HOL_TRACE_POINTS)
    hol_chart_canvas_draw_marker (canvas, entry->ink, x + width / 2, y);
  else if (entry->style == HOL_TRACE_CURRENT)
    hol_chart_canvas_draw_dot (canvas, entry->ink, x + width / 2, y);
  else if (hol_trace_style_is_symbol (entry->style))
    hol_chart_canvas_draw_symbol (canvas, entry->style, x + width / 2, y);
  else if (entry->style != HOL_TRACE_BAND)
    {
      /* Thicker than the line itself, whose colour is hard to judge from so short a piece. */
      cairo_set_line_width (canvas->cr, (entry->has_markers ? 0.125 : 0.17) * canvas->em);
      cairo_move_to (canvas->cr, x + 0.08 * canvas->em, round (y));
      cairo_rel_line_to (canvas->cr, width - 0.12 * canvas->em, 0);
      cairo_stroke (canvas->cr);
      if (entry->has_markers)
        hol_chart_canvas_draw_marker (canvas, entry->ink, x + width / 2, round (y));
    }
}

static void
draw_entry (HolChartCanvas *canvas, const HolPlotEntry *entry)
{
  const HolChartColors *colors = canvas->colors;
  double x = entry->box.left + (KEY_WIDTH + KEY_GAP) * canvas->em;
  double y = (entry->box.top + entry->box.bottom) / 2;

  if (entry->is_hidden)
    hol_chart_canvas_draw_rule (canvas, colors->dim_text,
                                (HolBox){ entry->box.left, y, entry->box.right, y });
  else
    draw_key (canvas, entry, entry->box.left, y);
  hol_chart_canvas_write (canvas, entry->label, x, y,
                          (HolTextStyle){ entry->is_hidden ? colors->dim_text : colors->text, 0,
                                          entry->box.right - x + 0.01 });
}

/* Takes out the entries below @bottom, and enough more to say at the end how many are missing. */
static void
cut_short (HolPlot *self, HolChartCanvas *canvas, double bottom)
{
  g_autofree char *longest = hol_chart_describe_rest (self->legend->len);
  g_autofree char *rest = NULL;
  double right = self->box.right - hol_chart_canvas_measure (canvas, longest, FALSE) - canvas->em;
  guint n_left_out = 0;

  for (guint i = 0; i < self->legend->len; i++)
    {
      HolBox *box = &g_array_index (self->legend, HolPlotEntry, i).box;
      double middle = (box->top + box->bottom) / 2;

      if (middle > bottom || (middle > bottom - canvas->line_height && box->right > right))
        {
          *box = NOWHERE;
          n_left_out++;
        }
    }

  rest = hol_chart_describe_rest (n_left_out);
  hol_chart_canvas_write (canvas, rest, self->box.right, bottom - canvas->line_height / 2,
                          (HolTextStyle){ canvas->colors->dim_text, 1 });
}

void
hol_plot_draw_header (HolPlot *self, HolChartCanvas *canvas)
{
  guint n_rows = arrange (self, canvas, self->box.left);
  guint max_rows = get_max_rows (self, canvas);
  double title_x = self->box.left + measure_letter (self, canvas);
  double y = self->box.top + canvas->line_height / 2;

  /* In line with the axes, unless that takes another row. */
  if (arrange (self, canvas, self->area.left) > n_rows)
    arrange (self, canvas, self->box.left);
  if (n_rows > max_rows)
    cut_short (self, canvas, self->box.top + max_rows * canvas->line_height);

  if (self->letter[0] != '\0')
    hol_chart_canvas_write (canvas, self->letter, self->box.left, y,
                            (HolTextStyle){ canvas->colors->text, .is_bold = TRUE });
  hol_chart_canvas_write (
      canvas, self->chart->title, title_x, y,
      (HolTextStyle){ canvas->colors->text, 0, self->box.right - title_x, is_title_bold (self) });

  for (guint i = 0; i < self->legend->len; i++)
    {
      const HolPlotEntry *entry = &g_array_index (self->legend, HolPlotEntry, i);

      if (entry->box.right > entry->box.left)
        draw_entry (canvas, entry);
    }
}

gboolean
hol_plot_hides (const HolPlot *self, const char *label)
{
  for (guint i = 0; label != NULL && i < self->legend->len; i++)
    if (g_strcmp0 (g_array_index (self->legend, HolPlotEntry, i).label, label) == 0)
      return g_array_index (self->legend, HolPlotEntry, i).is_hidden;
  return FALSE;
}

const HolPlotEntry *
hol_plot_find_legend_entry (const HolPlot *self, double x, double y)
{
  for (guint i = 0; i < self->legend->len; i++)
    if (hol_box_contains (g_array_index (self->legend, HolPlotEntry, i).box, x, y))
      return &g_array_index (self->legend, HolPlotEntry, i);
  return NULL;
}
