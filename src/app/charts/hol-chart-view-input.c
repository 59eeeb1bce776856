/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What the pointer and the keys do to a chart. */

#include "hol-chart-view-private.h"

/* What one click of the wheel, or one key, does to the range shown. */
#define ZOOM_STEP 1.25
#define PAN_STEP 0.1
#define PIXELS_PER_CLICK 30

/* What one key does to the place that is read off, as a share of the plot. */
#define READING_STEP 0.01

/* A press that moves further than this is a drag. */
#define CLICK_SLACK 4

static int
find_zoomable_plot (HolChartView *self, double x, double y)
{
  int index = hol_chart_view_find_plot (self, x, y);
  const HolPlot *plot = index >= 0 ? g_ptr_array_index (self->plots, index) : NULL;

  return plot != NULL && hol_chart_has_axes (plot->chart) ? index : -1;
}

static const HolPlotEntry *
find_legend_entry (HolChartView *self, double x, double y)
{
  const HolPlotEntry *entry = NULL;

  for (guint i = 0; i < self->plots->len && entry == NULL; i++)
    entry = hol_plot_find_legend_entry (g_ptr_array_index (self->plots, i), x, y);
  return entry;
}

static void
on_motion (HolChartView *self, double x, double y)
{
  const char *cursor = find_legend_entry (self, x, y) != NULL ? "pointer" : NULL;

  self->is_hovered = TRUE;
  self->pointer_x = x;
  self->pointer_y = y;
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), self->dragged >= 0 ? "grabbing" : cursor);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_leave (HolChartView *self)
{
  self->is_hovered = FALSE;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_pressed (HolChartView *self, int n_presses, double x, double y)
{
  const HolPlotEntry *entry = find_legend_entry (self, x, y);

  self->n_presses = n_presses;
  gtk_widget_grab_focus (GTK_WIDGET (self));
  if (entry != NULL)
    hol_figure_toggle (self->figure, entry->label);
  else if (n_presses == 2)
    hol_chart_view_reset_zoom (self);
  hol_chart_view_invalidate (self);
}

static HolScale *
get_y_scale (HolPlot *plot)
{
  return &g_array_index (plot->strips, HolPlotStrip, 0).y;
}

/* The plot's scales change at once, so that several events within one frame add up. */
static void
show_range (HolChartView *self, int index, HolAxisExtent x, HolAxisExtent y)
{
  HolPlot *plot = g_ptr_array_index (self->plots, index);

  hol_plot_zoom (plot, x, y);
  hol_figure_zoom (self->figure, index, plot->zoom_x, plot->zoom_y);
  hol_chart_view_invalidate (self);
  g_signal_emit_by_name (self, "zoomed");
}

/* The range of @scale made @factor times as long, with the value at @position staying put. */
static HolAxisExtent
stretch (const HolScale *scale, double factor, double position)
{
  double share = (position - scale->start) / (scale->end - scale->start);

  return hol_scale_get_part (scale, share - share * factor, share + (1 - share) * factor);
}

static HolAxisExtent
shift (const HolScale *scale, double distance)
{
  double share = distance / (scale->end - scale->start);

  return hol_scale_get_part (scale, -share, 1 - share);
}

static void
zoom (HolChartView *self, int index, double n_clicks, double x, double y)
{
  HolPlot *plot = g_ptr_array_index (self->plots, index);
  double factor = pow (ZOOM_STEP, n_clicks);

  show_range (self, index, stretch (&plot->x, factor, x), stretch (get_y_scale (plot), factor, y));
}

/* With everything in view there is nowhere to go, and a growing run should stay in view. */
static void
pan (HolChartView *self, int index, double right, double up)
{
  HolPlot *plot = g_ptr_array_index (self->plots, index);

  if (!hol_axis_extent_is_empty (plot->zoom_x))
    show_range (self, index, hol_scale_get_part (&plot->x, right * PAN_STEP, 1 + right * PAN_STEP),
                hol_scale_get_part (get_y_scale (plot), up * PAN_STEP, 1 + up * PAN_STEP));
}

static gboolean
on_scroll (HolChartView *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  int index = find_zoomable_plot (self, self->pointer_x, self->pointer_y);

  if (index < 0)
    return GDK_EVENT_PROPAGATE;

  if (gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_SURFACE)
    {
      dx /= PIXELS_PER_CLICK;
      dy /= PIXELS_PER_CLICK;
    }

  if (fabs (dx) > fabs (dy))
    pan (self, index, dx, 0);
  else if (gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (controller))
           & GDK_SHIFT_MASK)
    pan (self, index, dy, 0);
  else
    zoom (self, index, dy, self->pointer_x, self->pointer_y);
  return GDK_EVENT_STOP;
}

static void
on_drag_begin (HolChartView *self, double x, double y)
{
  self->dragged = find_zoomable_plot (self, x, y);
  if (self->dragged < 0)
    return;

  self->drag_x = ((HolPlot *) g_ptr_array_index (self->plots, self->dragged))->x;
  self->drag_y = *get_y_scale (g_ptr_array_index (self->plots, self->dragged));
}

static void
on_drag_update (HolChartView *self, double dx, double dy)
{
  const HolPlot *plot;

  if (self->dragged < 0 || self->dragged >= (int) MIN (self->plots->len, self->figure->cells->len))
    return;

  plot = g_ptr_array_index (self->plots, self->dragged);
  if (!hol_axis_extent_is_empty (
          g_array_index (self->figure->cells, HolFigureCell, self->dragged).zoom_x)
      && hol_chart_has_axes (plot->chart))
    show_range (self, self->dragged, shift (&self->drag_x, dx), shift (&self->drag_y, dy));
}

guint
hol_chart_view_get_clicked_chart (HolChartView *self)
{
  return MAX (self->dragged, 0);
}

static void
on_drag_end (HolChartView *self, double dx, double dy, GtkGestureDrag *drag)
{
  double x;
  double y;

  if (self->dragged >= 0 && self->n_presses == 1 && hypot (dx, dy) <= CLICK_SLACK
      && gtk_gesture_drag_get_start_point (drag, &x, &y))
    g_signal_emit_by_name (self, "point-clicked", hol_scale_to_value (&self->drag_x, x),
                           hol_scale_to_value (&self->drag_y, y));

  self->dragged = -1;
  gtk_widget_set_cursor (GTK_WIDGET (self), NULL);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

/* The keyboard acts on the first plot. */
static HolPlot *
get_first_plot (HolChartView *self)
{
  HolPlot *plot = self->plots->len > 0 ? g_ptr_array_index (self->plots, 0) : NULL;

  return plot != NULL && find_zoomable_plot (self, plot->area.left, plot->area.top) == 0 ? plot
                                                                                         : NULL;
}

/* About the place that is being read off, or else the middle. */
static void
zoom_action (GtkWidget *widget, const char *name, GVariant *n_clicks)
{
  HolChartView *self = HOL_CHART_VIEW (widget);
  const HolPlot *plot = get_first_plot (self);

  if (plot == NULL)
    return;

  if (self->is_hovered && hol_box_contains (plot->area, self->pointer_x, self->pointer_y))
    zoom (self, 0, g_variant_get_int32 (n_clicks), self->pointer_x, self->pointer_y);
  else
    zoom (self, 0, g_variant_get_int32 (n_clicks), (plot->area.left + plot->area.right) / 2,
          (plot->area.top + plot->area.bottom) / 2);
}

static void
pan_action (GtkWidget *widget, const char *name, GVariant *steps)
{
  int right;
  int up;

  g_variant_get (steps, "(ii)", &right, &up);
  if (get_first_plot (HOL_CHART_VIEW (widget)) != NULL)
    pan (HOL_CHART_VIEW (widget), 0, right, up);
}

static void
go_to_end_action (GtkWidget *widget, const char *name, GVariant *is_last)
{
  HolPlot *plot = get_first_plot (HOL_CHART_VIEW (widget));
  double share;

  if (plot == NULL)
    return;

  share = (g_variant_get_boolean (is_last) ? plot->unzoomed_x.high - plot->x.extent.high
                                           : plot->unzoomed_x.low - plot->x.extent.low)
          / (plot->x.extent.high - plot->x.extent.low);
  if (plot->chart->kind == HOL_CHART_SERIES)
    pan (HOL_CHART_VIEW (widget), 0, share / PAN_STEP, 0);
}

static void
read_action (GtkWidget *widget, const char *name, GVariant *steps)
{
  HolChartView *self = HOL_CHART_VIEW (widget);
  const HolPlot *plot = get_first_plot (self);
  HolBox area;
  int right;
  int up;

  if (plot == NULL)
    return;

  area = plot->area;
  if (!self->is_hovered)
    {
      self->pointer_x = (area.left + area.right) / 2;
      self->pointer_y = (area.top + area.bottom) / 2;
    }

  g_variant_get (steps, "(ii)", &right, &up);
  self->pointer_x += right * READING_STEP * (area.right - area.left);
  self->pointer_y -= up * READING_STEP * (area.right - area.left);
  self->pointer_x = CLAMP (self->pointer_x, area.left, area.right);
  self->pointer_y = CLAMP (self->pointer_y, area.top, area.bottom);
  self->is_hovered = TRUE;
  gtk_widget_queue_draw (widget);
}

static void
toggle_action (GtkWidget *widget, const char *name, GVariant *index)
{
  HolChartView *self = HOL_CHART_VIEW (widget);
  const HolPlot *plot = self->plots->len > 0 ? g_ptr_array_index (self->plots, 0) : NULL;

  if (plot == NULL || g_variant_get_uint32 (index) >= plot->legend->len)
    return;

  hol_figure_toggle (
      self->figure, g_array_index (plot->legend, HolPlotEntry, g_variant_get_uint32 (index)).label);
  hol_chart_view_invalidate (self);
}

static void
reset_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  hol_chart_view_reset_zoom (HOL_CHART_VIEW (widget));
}

void
hol_chart_view_class_add_keys (GtkWidgetClass *class)
{
  static const struct
  {
    guint key;
    int right;
    int up;
  } arrows[] = {
    { GDK_KEY_Left, -1, 0 }, { GDK_KEY_Right, 1, 0 }, { GDK_KEY_Down, 0, -1 }, { GDK_KEY_Up, 0, 1 }
  };

  gtk_widget_class_install_action (class, "chart.zoom", "i", zoom_action);
  gtk_widget_class_install_action (class, "chart.pan", "(ii)", pan_action);
  gtk_widget_class_install_action (class, "chart.reset-zoom", NULL, reset_action);
  gtk_widget_class_install_action (class, "chart.go-to-end", "b", go_to_end_action);
  gtk_widget_class_install_action (class, "chart.read", "(ii)", read_action);
  gtk_widget_class_install_action (class, "chart.toggle", "u", toggle_action);

  gtk_widget_class_add_binding_action (class, GDK_KEY_plus, 0, "chart.zoom", "i", -1);
  gtk_widget_class_add_binding_action (class, GDK_KEY_equal, 0, "chart.zoom", "i", -1);
  gtk_widget_class_add_binding_action (class, GDK_KEY_minus, 0, "chart.zoom", "i", 1);
  gtk_widget_class_add_binding_action (class, GDK_KEY_0, 0, "chart.reset-zoom", NULL);
  gtk_widget_class_add_binding_action (class, GDK_KEY_Home, 0, "chart.go-to-end", "b", FALSE);
  gtk_widget_class_add_binding_action (class, GDK_KEY_End, 0, "chart.go-to-end", "b", TRUE);
  for (guint i = 0; i < 9; i++)
    gtk_widget_class_add_binding_action (class, GDK_KEY_1 + i, 0, "chart.toggle", "u", i);
  for (guint i = 0; i < G_N_ELEMENTS (arrows); i++)
    {
      gtk_widget_class_add_binding_action (class, arrows[i].key, 0, "chart.pan", "(ii)",
                                           arrows[i].right, arrows[i].up);
      gtk_widget_class_add_binding_action (class, arrows[i].key, GDK_SHIFT_MASK, "chart.read",
                                           "(ii)", arrows[i].right, arrows[i].up);
    }
}

void
hol_chart_view_add_controllers (HolChartView *self)
{
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkEventController *scroll =
      gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);
  GtkEventController *focus = gtk_event_controller_focus_new ();
  GtkGesture *drag = gtk_gesture_drag_new ();
  GtkGesture *click = gtk_gesture_click_new ();

  g_signal_connect_swapped (motion, "enter", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (on_leave), self);
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (on_leave), self);
  g_signal_connect_swapped (scroll, "scroll", G_CALLBACK (on_scroll), self);
  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_drag_begin), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (on_drag_end), self);
  g_signal_connect_swapped (click, "pressed", G_CALLBACK (on_pressed), self);

  gtk_widget_add_controller (GTK_WIDGET (self), motion);
  gtk_widget_add_controller (GTK_WIDGET (self), focus);
  gtk_widget_add_controller (GTK_WIDGET (self), scroll);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drag));
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (click));
}
