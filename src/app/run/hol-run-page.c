/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-run-page.h"
#include "hol-form-rows.h"
#include "hol-input-dialogs.h"
#include "hol-run-banner.h"
#include "hol-run-controls.h"
#include "hol-step-label.h"
#include "hol-timeline.h"
#include "hol-tool-row.h"

#include <app/charts/hol-chart-view.h>
#include <app/charts/hol-item-charts.h>
#include <app/charts/hol-portrait-view.h>
#include <app/study/hol-study.h>
#include <app/world/hol-legend.h>
#include <glib/gi18n.h>
#include <holling/host/hol-text.h>

struct _HolRunPage
{
  HolPage parent_instance;

  HolRun *run;
  HolChartFeed *feed; /* NULL unless it shows a chart */
  HolPick pick;

  HolRunBanner *banner;
  HolToolRow *tools;
  GtkWidget *radius_button;
  GtkAdjustment *radius;
  HolStepLabel *step_label;
  GtkMenuButton *forms_button;
  GtkWidget *edit_button;
  GtkWidget *world_box;
  HolWorldView *view;
  HolLegend *legend;
  HolChartView *chart_view;
  HolPortraitView *portrait; /* or NULL */
  HolTimeline *timeline;
};

G_DEFINE_FINAL_TYPE (HolRunPage, hol_run_page, HOL_TYPE_PAGE)

static HolSchema *
get_schema (HolRunPage *self)
{
  return hol_run_get_model (self->run)->schema;
}

static GtkWidget *
hol_run_page_create_controls (HolPage *page)
{
  return hol_run_controls_new (hol_page_get_item (page));
}

static void
on_run_changed (HolRunPage *self)
{
  HolSnapshot *snapshot = hol_run_get_snapshot (self->run);

  if (snapshot == NULL)
    return;

  if (hol_run_page_get_view (self) != NULL)
    {
      hol_world_view_set_snapshot (self->view, snapshot);
      hol_legend_show_counts (self->legend, snapshot->world, hol_run_get_series (self->run));
    }
  else if (self->feed != NULL && hol_run_get_model (self->run)->ode == NULL)
    hol_item_chart_offer (HOL_ITEM_CHART_BARE, hol_page_get_item (self), TRUE, FALSE, self->feed);

  hol_step_label_show (self->step_label, snapshot->world, hol_run_get_status (self->run)->reach);
}

/* A form is there to be seen against its theory, which comes some time after the run's steps. */
static void
chart_form (HolRunPage *self)
{
  if (self->feed != NULL)
    hol_item_chart_offer (HOL_ITEM_CHART_POPULATIONS, hol_page_get_item (self), FALSE, FALSE,
                          self->feed);
}

static const HolTool *
get_tool (HolRunPage *self)
{
  return hol_tool_row_get_tool (self->tools);
}

static double
get_radius (HolRunPage *self)
{
  return get_tool (self)->radius > 0 ? gtk_adjustment_get_value (self->radius) : 0;
}

static void
update_brush (HolRunPage *self)
{
  const HolTool *tool = get_tool (self);

  if (tool != NULL)
    hol_world_view_set_brush (self->view, get_radius (self), tool->is_continuous);
  else
    hol_world_view_unset_brush (self->view);
}

static void
on_tool_chosen (HolRunPage *self)
{
  const HolTool *tool = get_tool (self);

  gtk_widget_set_visible (self->radius_button, tool != NULL && tool->radius > 0);
  if (tool != NULL)
    gtk_adjustment_set_value (self->radius, tool->radius);
  update_brush (self);
}

static void
on_painted (HolRunPage *self, double x, double y)
{
  hol_run_use_tool (self->run, get_tool (self), (HolPoint){ x, y }, get_radius (self));
}

/* In a new run, the same id is another agent. */
static void
on_run_restarted (HolRunPage *self)
{
  hol_run_page_set_pick (self, &(HolPick){ HOL_PICK_NOTHING });
}

static void
show_display (HolRunPage *self)
{
  HolRunItem *item = hol_page_get_item (self);

  if (hol_run_page_get_view (self) != NULL)
    {
      hol_world_view_set_display (self->view, hol_run_item_get_display (item));
      hol_legend_set_display (self->legend, hol_run_item_get_display (item));
    }
  else if (self->portrait != NULL)
    hol_portrait_view_set_palette (self->portrait,
                                   hol_item_get_plot_data (HOL_ITEM (item)).palette);
  on_run_changed (self);
}

static void
hol_run_page_constructed (GObject *object)
{
  HolRunPage *self = HOL_RUN_PAGE (object);
  HolRunItem *item = hol_page_get_item (self);
  const HolModel *model = hol_run_get_model (hol_item_get_run (item));
  gboolean has_view = hol_schema_has_view (model->schema);
  gboolean has_portrait = !has_view && hol_portrait_view_suits (model);

  G_OBJECT_CLASS (hol_run_page_parent_class)->constructed (object);

  self->run = g_object_ref (hol_item_get_run (item));
  hol_run_banner_watch (self->banner, item);
  hol_timeline_watch (self->timeline, item);
  g_signal_connect_swapped (self->run, "restarted", G_CALLBACK (on_run_restarted), self);
  g_signal_connect_swapped (self->run, "changed", G_CALLBACK (on_run_changed), self);
  g_signal_connect_object (item, "input-refused", G_CALLBACK (hol_run_page_explain_refusal), self,
                           G_CONNECT_SWAPPED);

  gtk_widget_set_visible (self->world_box, has_view);
  gtk_widget_set_visible (GTK_WIDGET (self->chart_view), !has_view && !has_portrait);
  gtk_widget_set_visible (GTK_WIDGET (self->forms_button),
                          !has_view && hol_item_has_forms (HOL_ITEM (item)));
  gtk_widget_set_visible (self->edit_button, model->path != NULL);
  if (has_view)
    hol_tool_row_fill (self->tools, &model->schema->tools);
  else if (has_portrait)
    {
      self->portrait = HOL_PORTRAIT_VIEW (hol_portrait_view_new (self->run));
      gtk_box_insert_child_after (GTK_BOX (gtk_widget_get_parent (self->world_box)),
                                  GTK_WIDGET (self->portrait), self->world_box);
    }
  else
    self->feed = hol_chart_feed_new (self->chart_view);

  if (self->feed != NULL && model->ode != NULL)
    g_signal_connect_object (item, "changed", G_CALLBACK (chart_form), self, G_CONNECT_SWAPPED);
  g_signal_connect_swapped (item, "display-changed", G_CALLBACK (show_display), self);
  show_display (self);
}

HolWorldView *
hol_run_page_get_view (HolRunPage *self)
{
  return hol_schema_has_view (get_schema (self)) ? self->view : NULL;
}

const HolPick *
hol_run_page_get_pick (HolRunPage *self)
{
  return &self->pick;
}

void
hol_run_page_set_pick (HolRunPage *self, const HolPick *pick)
{
  self->pick = *pick;
  hol_world_view_set_highlight (self->view, pick);
  hol_item_emit_changed (hol_page_get_item (self));
}

static void
on_restart_clicked (HolRunPage *self)
{
  hol_run_restart (self->run);
}

static void
hol_run_page_dispose (GObject *object)
{
  HolRunPage *self = HOL_RUN_PAGE (object);

  if (self->run != NULL)
    g_signal_handlers_disconnect_by_data (self->run, self);
  g_clear_object (&self->feed);
  g_clear_object (&self->run);

  G_OBJECT_CLASS (hol_run_page_parent_class)->dispose (object);
}

static void
hol_run_page_class_init (HolRunPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = hol_run_page_dispose;
  G_OBJECT_CLASS (klass)->constructed = hol_run_page_constructed;
  HOL_PAGE_CLASS (klass)->create_controls = hol_run_page_create_controls;

  g_type_ensure (HOL_TYPE_CHART_VIEW);
  g_type_ensure (HOL_TYPE_LEGEND);
  g_type_ensure (HOL_TYPE_RUN_BANNER);
  g_type_ensure (HOL_TYPE_STEP_LABEL);
  g_type_ensure (HOL_TYPE_TIMELINE);
  g_type_ensure (HOL_TYPE_TOOL_ROW);
  g_type_ensure (HOL_TYPE_WORLD_VIEW);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/holling/Holling/run/hol-run-page.ui");
  gtk_widget_class_bind_template_child (widget_class, HolRunPage, banner);
  gtk_widget_class_bind_template_child (widget_class, HolRunPage, tools);
  gtk_widget_class_bind_template_child (widget_class, HolRunPage, radius_button);
  gtk_widget_class_bind_template_child (widget_class, HolRunPage, radius);
  gtk_widget_class_bind_template_child (widget_class, HolRunPage, step_label);
  gtk_widget_class_bind_template_child (widget_class, HolRunPage, forms_button);
  gtk_widget_class_bind_template_child (widget_class, HolRunPage, edit_button);
  gtk_widget_class_bind_template_child (widget_class, HolRunPage, world_box);
  gtk_widget_class_bind_template_child (widget_class, HolRunPage, view);
  gtk_widget_class_bind_template_child (widget_class, HolRunPage, legend);
  gtk_widget_class_bind_template_child (widget_class, HolRunPage, chart_view);
  gtk_widget_class_bind_template_child (widget_class, HolRunPage, timeline);
  gtk_widget_class_bind_template_callback (widget_class, on_tool_chosen);
  gtk_widget_class_bind_template_callback (widget_class, update_brush);
  gtk_widget_class_bind_template_callback (widget_class, on_painted);
  gtk_widget_class_bind_template_callback (widget_class, hol_run_page_set_pick);
  gtk_widget_class_bind_template_callback (widget_class, on_restart_clicked);
  gtk_widget_class_bind_template_callback (widget_class, hol_world_view_zoom_in);
  gtk_widget_class_bind_template_callback (widget_class, hol_world_view_zoom_out);
  gtk_widget_class_bind_template_callback (widget_class, hol_world_view_zoom_to_fit);
}

static void
hol_run_page_init (HolRunPage *self)
{
  g_autoptr (GMenuModel) forms = hol_forms_menu_new ();

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_menu_button_set_menu_model (self->forms_button, forms);
}
