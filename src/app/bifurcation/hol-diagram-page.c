/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-diagram-page.h"
#include "hol-diagram-form.h"

#include <analysis/bifurcation/hol-diagram-words.h>
#include <app/charts/hol-chart-view.h>
#include <app/charts/hol-save-figure.h>
#include <glib/gi18n.h>
#include <math.h>
#include <render/figures/hol-diagram-figure.h>

/* In milliseconds. Work that is over sooner is not shown at all. */
#define PROGRESS_INTERVAL 300
#define STALE_OPACITY 0.4
/* Of the height and width of a chart. */
#define CLICK_REACH 0.08
/* A run that started exactly on an unstable branch would stay there. */
#define NUDGE 0.01

struct _HolDiagramPage
{
  HolPage parent_instance;

  guint timer;

  GtkStack *stack;
  AdwStatusPage *placeholder;
  HolChartView *view;
  GtkLabel *summary;
  GtkProgressBar *progress;
  GtkWidget *cancel_button;
  GtkWidget *compute_button;
};

G_DEFINE_FINAL_TYPE (HolDiagramPage, hol_diagram_page, HOL_TYPE_PAGE)

static GtkWidget *
hol_diagram_page_create_controls (HolPage *page)
{
  return hol_diagram_form_new (hol_page_get_item (page));
}

static void
show_activity (HolDiagramPage *self, gboolean is_busy, gboolean is_stale)
{
  gtk_widget_set_visible (GTK_WIDGET (self->progress), is_busy);
  gtk_widget_set_visible (self->cancel_button, is_busy);
  gtk_widget_set_visible (self->compute_button, is_stale && !is_busy);
  gtk_widget_set_visible (GTK_WIDGET (self->summary), !is_busy);
  gtk_widget_set_opacity (GTK_WIDGET (self->view), is_stale ? STALE_OPACITY : 1);
}

static gboolean
on_timer (gpointer data)
{
  HolDiagramPage *self = data;
  double fraction = hol_diagram_item_get_progress (hol_page_get_item (self));

  show_activity (self, TRUE, TRUE);
  if (fraction > 0 && fraction < 1)
    gtk_progress_bar_set_fraction (self->progress, fraction);
  else
    gtk_progress_bar_pulse (self->progress);
  return G_SOURCE_CONTINUE;
}

static void
show_diagram (HolDiagramPage *self, const HolDiagram *diagram, const HolRecipe *recipe)
{
  g_auto (GStrv) sentences = hol_diagram_summarize (diagram);
  g_autofree char *summary = g_strjoinv (" ", sentences);
  g_autoptr (HolFigure) figure = NULL;
  double now[2] = { 0 };

  for (guint i = 0; i < diagram->n_axes && diagram->system == recipe->model->system; i++)
    now[i] = recipe->values[diagram->axes[i].param->name.index];
  figure =
      hol_figure_new_diagram (diagram, NULL, diagram->system == recipe->model->system ? now : NULL);
  hol_chart_view_set_figure (self->view, figure);
  gtk_label_set_text (self->summary, summary);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->summary), summary);
}

static void
on_changed (HolDiagramPage *self)
{
  HolDiagramItem *item = hol_page_get_item (self);
  const HolDiagram *diagram = hol_diagram_item_get_diagram (item);
  const char *failure = hol_diagram_item_get_failure (item);
  g_autofree char *markup = failure != NULL ? g_markup_escape_text (failure, -1) : NULL;
  gboolean is_busy = !isnan (hol_diagram_item_get_progress (item));
  gboolean is_stale = !hol_diagram_item_is_current (item) && failure == NULL;

  gtk_stack_set_visible_child (self->stack, diagram != NULL ? GTK_WIDGET (self->view)
                                                            : GTK_WIDGET (self->placeholder));
  g_object_set (self->placeholder, "title", failure != NULL ? _ ("No Diagram") : "", "description",
                markup, NULL);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "diagram.save-figure", diagram != NULL);
  if (diagram != NULL)
    show_diagram (self, diagram, hol_diagram_item_get_recipe (item));
  if (diagram == NULL || (is_stale && !is_busy))
    gtk_label_set_text (self->summary, is_stale && !is_busy ? _ ("Cancelled") : "");

  if (is_busy && self->timer == 0)
    self->timer = g_timeout_add (PROGRESS_INTERVAL, on_timer, self);
  if (!is_busy)
    {
      g_clear_handle_id (&self->timer, g_source_remove);
      show_activity (self, FALSE, is_stale);
    }
}

static void
on_point_clicked (HolDiagramPage *self, double x, double y)
{
  HolDiagramItem *item = hol_page_get_item (self);
  const HolDiagram *diagram = hol_diagram_item_get_diagram (item);
  const HolSolution *solution;
  double state[HOL_DIAGRAM_MAX_STATES];

  if (!hol_diagram_item_is_current (item))
    return;

  solution = hol_diagram_find_solution (diagram, hol_chart_view_get_clicked_chart (self->view), x,
                                        y, CLICK_REACH);
  if (solution == NULL)
    {
      if (diagram->n_axes == 2 || diagram->orbits != NULL)
        hol_diagram_item_start_run (item, (double[]){ x, y }, NULL);
      return;
    }

  for (guint i = 0; i < diagram->n_states; i++)
    state[i] = solution->state[i] * (1 + (solution->stability == HOL_STABILITY_STABLE ? 0 : NUDGE));
  hol_diagram_item_start_run (item, solution->at, state);
}

static void
on_cancel (GtkWidget *self, const char *action, GVariant *parameter)
{
  hol_diagram_item_cancel (hol_page_get_item (self));
}

static void
on_compute (GtkWidget *self, const char *action, GVariant *parameter)
{
  hol_diagram_item_compute (hol_page_get_item (self));
}

static void
on_save_figure (GtkWidget *self, const char *action, GVariant *parameter)
{
  hol_save_figure (self, hol_chart_view_dup_figure (HOL_DIAGRAM_PAGE (self)->view), "bifurcations");
}

static void
hol_diagram_page_constructed (GObject *object)
{
  G_OBJECT_CLASS (hol_diagram_page_parent_class)->constructed (object);

  g_signal_connect_swapped (hol_page_get_item (object), "changed", G_CALLBACK (on_changed), object);
  on_changed (HOL_DIAGRAM_PAGE (object));
}

static void
hol_diagram_page_dispose (GObject *object)
{
  g_clear_handle_id (&HOL_DIAGRAM_PAGE (object)->timer, g_source_remove);

  G_OBJECT_CLASS (hol_diagram_page_parent_class)->dispose (object);
}

static void
hol_diagram_page_class_init (HolDiagramPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->constructed = hol_diagram_page_constructed;
  G_OBJECT_CLASS (klass)->dispose = hol_diagram_page_dispose;
  HOL_PAGE_CLASS (klass)->create_controls = hol_diagram_page_create_controls;

  gtk_widget_class_install_action (widget_class, "diagram.cancel", NULL, on_cancel);
  gtk_widget_class_install_action (widget_class, "diagram.compute", NULL, on_compute);
  gtk_widget_class_install_action (widget_class, "diagram.save-figure", NULL, on_save_figure);

  g_type_ensure (HOL_TYPE_CHART_VIEW);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/org/holling/Holling/bifurcation/hol-diagram-page.ui");
  gtk_widget_class_bind_template_child (widget_class, HolDiagramPage, stack);
  gtk_widget_class_bind_template_child (widget_class, HolDiagramPage, placeholder);
  gtk_widget_class_bind_template_child (widget_class, HolDiagramPage, view);
  gtk_widget_class_bind_template_child (widget_class, HolDiagramPage, summary);
  gtk_widget_class_bind_template_child (widget_class, HolDiagramPage, progress);
  gtk_widget_class_bind_template_child (widget_class, HolDiagramPage, cancel_button);
  gtk_widget_class_bind_template_child (widget_class, HolDiagramPage, compute_button);
  gtk_widget_class_bind_template_callback (widget_class, on_point_clicked);
}

static void
hol_diagram_page_init (HolDiagramPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
