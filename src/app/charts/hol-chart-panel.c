/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-chart-panel.h"
#include "hol-save-figure.h"

#define UPDATE_INTERVAL_MS 100

typedef struct
{
  HolItemChart kind;
  HolChartFeed *feed;

  HolChartView *view;
  GtkBox *buttons;
  GtkToggleButton *whole_button;
  GtkToggleButton *log_button;
} HolChartPanelPrivate;

G_DEFINE_TYPE_WITH_PRIVATE (HolChartPanel, hol_chart_panel, HOL_TYPE_PANEL)

enum
{
  PROP_WHOLE = 1,
  PROP_LOG,
  N_PROPS
};

static GParamSpec *properties[N_PROPS];

static HolChartPanelPrivate *
get_private (gpointer self)
{
  return hol_chart_panel_get_instance_private (self);
}

HolChartPanel *
hol_chart_panel_new (HolItemChart kind)
{
  HolChartPanel *self = g_object_new (HOL_TYPE_CHART_PANEL, NULL);

  get_private (self)->kind = kind;
  return self;
}

HolChartView *
hol_chart_panel_get_view (HolChartPanel *self)
{
  return get_private (self)->view;
}

HolChartFeed *
hol_chart_panel_get_feed (HolChartPanel *self)
{
  return get_private (self)->feed;
}

gboolean
hol_chart_panel_get_whole (HolChartPanel *self)
{
  return gtk_toggle_button_get_active (get_private (self)->whole_button);
}

gboolean
hol_chart_panel_get_log (HolChartPanel *self)
{
  return gtk_toggle_button_get_active (get_private (self)->log_button);
}

void
hol_chart_panel_show_buttons (HolChartPanel *self, gboolean whole, gboolean log)
{
  gtk_widget_set_visible (GTK_WIDGET (get_private (self)->whole_button), whole);
  gtk_widget_set_visible (GTK_WIDGET (get_private (self)->log_button), log);
}

void
hol_chart_panel_add_tool (HolChartPanel *self, GtkWidget *tool)
{
  gtk_box_prepend (get_private (self)->buttons, tool);
}

static void
hol_chart_panel_update (HolPanel *panel, HolItem *item)
{
  HolChartPanel *self = HOL_CHART_PANEL (panel);
  HolItemChart kind = get_private (self)->kind;

  hol_chart_panel_show_buttons (self, isfinite (hol_item_get_plot_data (item).recent_from),
                                kind == HOL_ITEM_CHART_POPULATIONS
                                    || kind == HOL_ITEM_CHART_PHASE_PLANE);
  hol_item_chart_offer (kind, item, hol_chart_panel_get_whole (self),
                        hol_chart_panel_get_log (self), hol_chart_panel_get_feed (self));
}

static void
hol_chart_panel_page_changed (HolPanel *panel)
{
  hol_chart_feed_restart (hol_chart_panel_get_feed (HOL_CHART_PANEL (panel)));
  gtk_widget_set_visible (GTK_WIDGET (get_private (panel)->buttons),
                          hol_panel_get_page (panel) != NULL);
}

static void
on_delivered (HolChartPanel *self, const char *problem)
{
  hol_panel_set_note (HOL_PANEL (self), problem);
  gtk_widget_set_visible (GTK_WIDGET (get_private (self)->buttons), problem == NULL);
}

static void
on_toggled (HolChartPanel *self, GtkToggleButton *button)
{
  gboolean is_whole = button == get_private (self)->whole_button;

  if (is_whole)
    hol_chart_feed_restart (hol_chart_panel_get_feed (self));
  hol_panel_queue_update (HOL_PANEL (self));
  g_object_notify_by_pspec (G_OBJECT (self), properties[is_whole ? PROP_WHOLE : PROP_LOG]);
}

static void
on_save_clicked (HolChartPanel *self)
{
  HolFigure *figure = hol_chart_view_dup_figure (get_private (self)->view);

  if (figure != NULL)
    hol_save_figure (GTK_WIDGET (self), figure, panel_widget_get_id (PANEL_WIDGET (self)));
}

static GtkToggleButton *
get_button (GObject *object, guint id)
{
  return id == PROP_WHOLE ? get_private (object)->whole_button : get_private (object)->log_button;
}

static void
hol_chart_panel_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_boolean (value, gtk_toggle_button_get_active (get_button (object, id)));
}

static void
hol_chart_panel_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  gtk_toggle_button_set_active (get_button (object, id), g_value_get_boolean (value));
}

static void
hol_chart_panel_dispose (GObject *object)
{
  g_clear_object (&get_private (object)->feed);

  G_OBJECT_CLASS (hol_chart_panel_parent_class)->dispose (object);
}

static gboolean
hol_chart_panel_suits (HolPanel *panel, HolItem *item)
{
  return hol_item_chart_suits (get_private (panel)->kind, item);
}

static void
hol_chart_panel_class_init (HolChartPanelClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  HolPanelClass *panel_class = HOL_PANEL_CLASS (klass);
  const GParamFlags flags = G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS;

  object_class->dispose = hol_chart_panel_dispose;
  object_class->get_property = hol_chart_panel_get_property;
  object_class->set_property = hol_chart_panel_set_property;
  panel_class->page_changed = hol_chart_panel_page_changed;
  panel_class->suits = hol_chart_panel_suits;
  panel_class->update = hol_chart_panel_update;
  panel_class->update_interval = UPDATE_INTERVAL_MS;

  properties[PROP_WHOLE] = g_param_spec_boolean ("whole", NULL, NULL, FALSE, flags);
  properties[PROP_LOG] = g_param_spec_boolean ("log", NULL, NULL, FALSE, flags);
  g_object_class_install_properties (object_class, N_PROPS, properties);

  g_type_ensure (HOL_TYPE_CHART_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/holling/Holling/charts/hol-chart-panel.ui");
  gtk_widget_class_bind_template_child_private (widget_class, HolChartPanel, view);
  gtk_widget_class_bind_template_child_private (widget_class, HolChartPanel, buttons);
  gtk_widget_class_bind_template_child_private (widget_class, HolChartPanel, whole_button);
  gtk_widget_class_bind_template_child_private (widget_class, HolChartPanel, log_button);
  gtk_widget_class_bind_template_callback (widget_class, on_toggled);
  gtk_widget_class_bind_template_callback (widget_class, on_save_clicked);
}

static void
hol_chart_panel_init (HolChartPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  get_private (self)->feed = hol_chart_feed_new (get_private (self)->view);
  g_signal_connect_object (hol_chart_panel_get_feed (self), "delivered", G_CALLBACK (on_delivered),
                           self, G_CONNECT_SWAPPED);
}
