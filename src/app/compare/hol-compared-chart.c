/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-compared-chart.h"
#include "hol-comparison-source.h"

#include <glib/gi18n.h>

struct _HolComparedChart
{
  HolChartPanel parent_instance;

  HolComparison *comparison;
  HolChartKind kind;
};

G_DEFINE_FINAL_TYPE (HolComparedChart, hol_compared_chart, HOL_TYPE_CHART_PANEL)

static void
hol_compared_chart_update (HolPanel *panel, HolItem *item)
{
  HolComparedChart *self = HOL_COMPARED_CHART (panel);
  HolChartFeed *feed = hol_chart_panel_get_feed (HOL_CHART_PANEL (self));
  g_autoptr (HolComparisonSource) source = hol_comparison_source_new (self->comparison, NULL);

  if (source->members->len == 0)
    hol_chart_feed_refuse (feed, _ ("Choose the runs and tables in the Compare panel"));
  else
    hol_chart_feed_offer (feed,
                          self->kind == HOL_CHART_SERIES ? hol_comparison_source_chart_series
                                                         : hol_comparison_source_chart_planes,
                          g_steal_pointer (&source), (GDestroyNotify) hol_comparison_source_free);
}

/* The zoom outlasts a change of the selected page. */
static void
hol_compared_chart_page_changed (HolPanel *panel)
{
  if (hol_panel_get_page (panel) == NULL)
    HOL_PANEL_CLASS (hol_compared_chart_parent_class)->page_changed (panel);
}

static void
on_zoomed (HolComparedChart *self)
{
  hol_comparison_set_focus (self->comparison, hol_chart_feed_get_focus (hol_chart_panel_get_feed (
                                                  HOL_CHART_PANEL (self))));
}

static void
add_controls (HolComparedChart *self)
{
  const GBindingFlags flags = G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE;
  GtkWidget *button = gtk_toggle_button_new_with_label (_ ("Normalized"));

  gtk_button_set_has_frame (GTK_BUTTON (button), FALSE);
  gtk_widget_set_tooltip_text (button, _ ("Divide each population by its own mean"));
  hol_chart_panel_add_tool (HOL_CHART_PANEL (self), button);

  g_object_bind_property (self->comparison, "normalized", button, "active", flags);
  g_object_bind_property (self->comparison, "whole", self, "whole", flags);
  g_object_bind_property (self->comparison, "log", self, "log", flags);
  g_signal_connect_object (hol_chart_panel_get_view (HOL_CHART_PANEL (self)), "zoomed",
                           G_CALLBACK (on_zoomed), self, G_CONNECT_SWAPPED);
}

HolComparedChart *
hol_compared_chart_new (HolStudy *study, HolChartKind kind)
{
  HolComparedChart *self = g_object_new (HOL_TYPE_COMPARED_CHART, NULL);
  HolComparison *comparison = hol_study_get_comparison (study);
  gboolean is_series = kind == HOL_CHART_SERIES;

  self->comparison = comparison;
  self->kind = kind;
  hol_chart_panel_show_buttons (HOL_CHART_PANEL (self), is_series, is_series);
  if (is_series)
    add_controls (self);
  g_signal_connect_object (comparison, "changed", G_CALLBACK (hol_panel_queue_update), self,
                           G_CONNECT_SWAPPED);
  return self;
}

static gboolean
hol_compared_chart_suits (HolPanel *panel, HolItem *item)
{
  return hol_comparison_get_members (HOL_COMPARED_CHART (panel)->comparison)->len > 1;
}

static void
hol_compared_chart_class_init (HolComparedChartClass *klass)
{
  HolPanelClass *panel_class = HOL_PANEL_CLASS (klass);

  panel_class->page_changed = hol_compared_chart_page_changed;
  panel_class->suits = hol_compared_chart_suits;
  panel_class->update = hol_compared_chart_update;
  panel_class->is_of_all_pages = TRUE;
}

static void
hol_compared_chart_init (HolComparedChart *self)
{
}
