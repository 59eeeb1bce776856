/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-series-view.h"

#include <engine/input/hol-recipe-inputs.h>
#include <glib/gi18n.h>
#include <holling/host/hol-text.h>

#define HEIGHT 36
#define INSET 4.0
#define MARK_RADIUS 3.0
#define N_SLICES 256
#define N_DIGITS 4

typedef struct
{
  double low;
  double high;
} Range;

struct _HolSeriesView
{
  GtkBox parent_instance;

  HolInput *series;
  double first_time;
  double span;
  Range range;
  Range slices[N_SLICES]; /* so that drawing takes no longer for millions of rows */
  double time;

  GtkWidget *area;
  GtkLabel *value;
};

G_DEFINE_FINAL_TYPE (HolSeriesView, hol_series_view, GTK_TYPE_BOX)

static void
survey (HolSeriesView *self)
{
  const HolInput *series = self->series;
  guint row = 0;

  self->first_time = self->time = hol_input_get_time (series, 0);
  self->span = hol_input_get_time (series, series->height - 1) - self->first_time;
  self->range = (Range){ INFINITY, -INFINITY };

  for (guint i = 0; i < N_SLICES; i++)
    {
      guint last = hol_input_find_row (series, self->first_time + self->span * (i + 1) / N_SLICES);
      Range slice = { INFINITY, -INFINITY };

      for (; row <= last; row++)
        slice = (Range){ MIN (slice.low, hol_input_get_value (series, row)),
                         MAX (slice.high, hol_input_get_value (series, row)) };
      row = last;

      self->slices[i] = slice;
      self->range = (Range){ MIN (self->range.low, slice.low), MAX (self->range.high, slice.high) };
    }
}

static double
get_value (HolSeriesView *self)
{
  return hol_input_get_value (self->series, hol_input_find_row (self->series, self->time));
}

static double
place_value (HolSeriesView *self, double value)
{
  double extent = self->range.high - self->range.low;

  return INSET + (HEIGHT - 2 * INSET) * (extent > 0 ? (self->range.high - value) / extent : 0.5);
}

static void
draw (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  HolSeriesView *self = data;
  double length = width - 2 * INSET;
  double share = self->span > 0 ? CLAMP ((self->time - self->first_time) / self->span, 0, 1) : 0;
  GdkRGBA color;

  gtk_style_context_get_color (gtk_widget_get_style_context (GTK_WIDGET (area)), &color);
  gdk_cairo_set_source_rgba (cr, &color);

  for (guint i = 0; i < N_SLICES; i++)
    cairo_line_to (cr, INSET + length * (i + 0.5) / N_SLICES,
                   place_value (self, self->slices[i].high));
  for (guint i = N_SLICES; i-- > 0;)
    cairo_line_to (cr, INSET + length * (i + 0.5) / N_SLICES,
                   place_value (self, self->slices[i].low));
  cairo_set_line_width (cr, 1.25);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  cairo_fill_preserve (cr);
  cairo_stroke (cr);

  gtk_style_context_get_color (gtk_widget_get_style_context (GTK_WIDGET (self)), &color);
  gdk_cairo_set_source_rgba (cr, &color);
  cairo_arc (cr, INSET + length * share, place_value (self, get_value (self)), MARK_RADIUS, 0,
             2 * G_PI);
  cairo_fill (cr);
}

static void
follow (HolSeriesView *self, HolRun *run)
{
  const HolSnapshot *snapshot = hol_run_get_snapshot (run);

  if (snapshot != NULL)
    self->time =
        snapshot->world->time
        + hol_get_time_tolerance (snapshot->world->time, hol_world_get_time_step (snapshot->world));
  gtk_label_set_text (self->value, hol_format_rounded (get_value (self), N_DIGITS).text);
  gtk_widget_queue_draw (self->area);
}

GtkWidget *
hol_series_view_new (HolInput *series, HolRun *run)
{
  HolSeriesView *self = g_object_new (HOL_TYPE_SERIES_VIEW, "spacing", 6, NULL);
  g_autofree char *summary = NULL;

  self->series = hol_input_ref (series);
  survey (self);
  summary = g_strdup_printf (_ ("Between %s and %s, from time %s to %s"),
                             hol_format_rounded (self->range.low, N_DIGITS).text,
                             hol_format_rounded (self->range.high, N_DIGITS).text,
                             hol_format_rounded (self->first_time, 6).text,
                             hol_format_rounded (self->first_time + self->span, 6).text);
  gtk_widget_set_tooltip_text (self->area, summary);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->area), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  summary, -1);

  g_signal_connect_object (run, "changed", G_CALLBACK (follow), self, G_CONNECT_SWAPPED);
  follow (self, run);
  return GTK_WIDGET (self);
}

static void
hol_series_view_finalize (GObject *object)
{
  hol_input_unref (HOL_SERIES_VIEW (object)->series);

  G_OBJECT_CLASS (hol_series_view_parent_class)->finalize (object);
}

static void
hol_series_view_class_init (HolSeriesViewClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = hol_series_view_finalize;
}

static void
hol_series_view_init (HolSeriesView *self)
{
  self->area = g_object_new (GTK_TYPE_DRAWING_AREA, "accessible-role", GTK_ACCESSIBLE_ROLE_IMG,
                             "content-height", HEIGHT, "hexpand", TRUE, NULL);
  gtk_widget_add_css_class (self->area, "accent");
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self->area), draw, self, NULL);
  gtk_box_append (GTK_BOX (self), self->area);

  self->value = g_object_new (GTK_TYPE_LABEL, "width-chars", 7, "xalign", 1.0, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self->value), "numeric");
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->value));
}
