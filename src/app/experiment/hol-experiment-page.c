/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-experiment-page.h"
#include "hol-experiment-form.h"
#include "hol-outcome-chooser.h"

#include <app/charts/hol-chart-view.h>
#include <app/charts/hol-save-figure.h>
#include <app/widgets/hol-ask.h>
#include <glib/gi18n.h>
#include <render/figures/hol-response-figure.h>

struct _HolExperimentPage
{
  HolPage parent_instance;

  HolExperimentItem *experiment;

  gboolean is_trusted; /* the user has agreed to run the code in its folder */
  guint clicked_run;   /* that waits for that */

  GtkStack *stack;
  AdwStatusPage *placeholder;
  HolOutcomeChooser *chooser;
  HolChartView *view;
  GtkProgressBar *progress;
  GtkLabel *status;
  GtkLabel *problem;
  GtkWidget *stop_button;
  GtkWidget *resume_button;
};

G_DEFINE_FINAL_TYPE (HolExperimentPage, hol_experiment_page, HOL_TYPE_PAGE)

static gboolean
has_base (HolExperimentPage *self)
{
  return hol_experiment_item_get_base (self->experiment) != NULL;
}

static void
show_plan (GtkLabel *label, HolExperimentItem *experiment)
{
  HolStore *store = hol_experiment_item_get_store (experiment);
  g_autofree char *text = store != NULL ? hol_plan_describe (store->plan) : NULL;

  gtk_label_set_text (label, text != NULL ? text : "");
}

static GtkWidget *
hol_experiment_page_create_controls (HolPage *page)
{
  HolExperimentPage *self = HOL_EXPERIMENT_PAGE (page);
  GtkWidget *label;

  if (has_base (self))
    return hol_experiment_form_new (self->experiment);

  label = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "yalign", 0.0, "wrap", TRUE, "wrap-mode",
                        PANGO_WRAP_WORD_CHAR, NULL);
  gtk_widget_add_css_class (label, "panel-body");
  g_signal_connect_object (self->experiment, "plan-changed", G_CALLBACK (show_plan), label,
                           G_CONNECT_SWAPPED);
  show_plan (GTK_LABEL (label), self->experiment);
  return g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER, "child",
                       label, NULL);
}

static void
on_choice_changed (HolExperimentPage *self)
{
  guint outcome;
  int x, y;

  hol_outcome_chooser_get (self->chooser, &outcome, &x, &y);
  hol_chart_view_reset_zoom (self->view);
  hol_experiment_item_ask (self->experiment, outcome, x, y);
}

static void
on_plan_changed (HolExperimentPage *self)
{
  hol_outcome_chooser_set_plan (self->chooser,
                                hol_experiment_item_get_store (self->experiment)->plan);
}

static char *
describe_progress (HolExperimentPage *self, const HolSweepCount *count)
{
  int seconds = hol_experiment_item_get_seconds_left (self->experiment);
  guint n_left = hol_sweep_count_get_left (count);
  g_autofree char *duration = hol_format_duration (seconds);

  if (n_left == 0)
    return g_strdup_printf (
        ngettext ("%u run; click to open it", "%u runs; click to open one", count->n_runs),
        count->n_runs);
  if (hol_experiment_item_is_busy (self->experiment) && seconds > 0)
    return g_strdup_printf (
        ngettext ("%u of %u run, %s left", "%u of %u runs, %s left", count->n_runs),
        count->n_runs - n_left, count->n_runs, duration);
  return g_strdup_printf (ngettext ("%u of %u run", "%u of %u runs", count->n_runs),
                          count->n_runs - n_left, count->n_runs);
}

static void
show_findings (HolExperimentPage *self, const HolFindings *findings)
{
  const HolSweepCount *count = &findings->count;
  const char *failure = hol_experiment_item_get_failure (self->experiment);
  const char *notice = hol_experiment_item_get_notice (self->experiment);
  gboolean is_busy = hol_experiment_item_is_busy (self->experiment);
  guint n_left = hol_sweep_count_get_left (count);
  g_autoptr (HolFigure) figure = hol_figure_new_for_responses (findings->responses);
  g_autofree char *status = describe_progress (self, count);
  g_autofree char *problem = g_strdup (failure);

  if (problem == NULL && notice != NULL)
    problem = g_strdup_printf (_ ("%s; Stop keeps the finished runs"), notice);
  if (problem == NULL && count->n_failed > 0)
    problem = g_strdup_printf (ngettext ("%u run did not succeed; %s",
                                         "%u runs did not succeed; for one, %s", count->n_failed),
                               count->n_failed, findings->first_failure);

  hol_chart_view_set_figure (self->view, figure);
  gtk_label_set_text (self->status, status);
  gtk_label_set_text (self->problem, problem != NULL ? problem : "");
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->problem), problem);
  gtk_widget_set_visible (GTK_WIDGET (self->problem), problem != NULL);
  gtk_progress_bar_set_fraction (self->progress, 1 - (double) n_left / count->n_runs);
  gtk_widget_set_visible (GTK_WIDGET (self->progress), is_busy || n_left > 0);
  gtk_widget_set_visible (self->stop_button, is_busy);
  gtk_widget_set_visible (self->resume_button, !is_busy && (n_left > 0 || failure != NULL));
}

static void
on_changed (HolExperimentPage *self)
{
  const HolFindings *findings = hol_experiment_item_get_findings (self->experiment);
  const char *failure = hol_experiment_item_get_failure (self->experiment);
  gboolean is_busy = hol_experiment_item_is_busy (self->experiment);
  g_autofree char *markup = failure != NULL ? g_markup_escape_text (failure, -1) : NULL;

  gtk_widget_action_set_enabled (GTK_WIDGET (self), "experiment.stop", is_busy);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "experiment.resume",
                                 !is_busy && findings != NULL);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "experiment.save-figure", findings != NULL);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "experiment.show-folder", findings != NULL);
  gtk_stack_set_visible_child_name (self->stack, findings != NULL ? "findings" : "placeholder");
  if (findings != NULL)
    show_findings (self, findings);
  else if (failure != NULL)
    g_object_set (self->placeholder, "title",
                  has_base (self) ? _ ("Could Not Start") : _ ("Could Not Open"), "description",
                  markup, NULL);
  else if (is_busy)
    g_object_set (self->placeholder, "title", "", "description", NULL, NULL);
}

/* Goes on with what the user asked for: the run that was clicked, or else the sweep. */
static void
proceed (HolExperimentPage *self)
{
  if (hol_page_get_item (self) == NULL)
    return;

  self->is_trusted = TRUE;
  if (self->clicked_run != HOL_NO_RUN)
    hol_experiment_item_open_run (self->experiment, self->clicked_run);
  else if (!hol_experiment_item_is_busy (self->experiment))
    hol_experiment_item_resume (self->experiment);
}

/* A folder from elsewhere may hold any program, so looking at it must run none. */
static void
proceed_if_trusted (HolExperimentPage *self, guint run)
{
  const HolPlan *plan = hol_experiment_item_get_store (self->experiment)->plan;
  AdwMessageDialog *dialog;

  self->clicked_run = run;
  if (has_base (self) || self->is_trusted || !hol_plan_holds_code (plan))
    {
      proceed (self);
      return;
    }

  dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (
      GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self))), _ ("Run the Model’s Code?"),
      _ ("The model in this folder is a program, and can do anything that you can. Run it only if you trust where it came from.")));
  hol_wrap_heading (dialog);
  adw_message_dialog_add_responses (dialog, "close", _ ("_Cancel"), "run", _ ("_Run"), NULL);
  g_signal_connect_object (dialog, "response::run", G_CALLBACK (proceed), self, G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
on_point_clicked (HolExperimentPage *self, double x, double y)
{
  const HolFindings *findings = hol_experiment_item_get_findings (self->experiment);
  guint run =
      findings != NULL ? hol_response_find_run (findings->responses->pdata[0], x, y) : HOL_NO_RUN;

  if (run != HOL_NO_RUN)
    proceed_if_trusted (self, run);
}

static void
on_resume (GtkWidget *self, const char *action, GVariant *parameter)
{
  proceed_if_trusted (HOL_EXPERIMENT_PAGE (self), HOL_NO_RUN);
}

static void
on_stop (GtkWidget *self, const char *action, GVariant *parameter)
{
  hol_experiment_item_stop (HOL_EXPERIMENT_PAGE (self)->experiment);
}

static void
on_save_figure (GtkWidget *self, const char *action, GVariant *parameter)
{
  hol_save_figure (self, hol_chart_view_dup_figure (HOL_EXPERIMENT_PAGE (self)->view),
                   "experiment");
}

static void
on_show_folder (GtkWidget *self, const char *action, GVariant *parameter)
{
  HolStore *store = hol_experiment_item_get_store (HOL_EXPERIMENT_PAGE (self)->experiment);
  g_autoptr (GFile) folder = g_file_new_for_path (store->folder);
  g_autofree char *uri = g_file_get_uri (folder);

  gtk_show_uri (GTK_WINDOW (gtk_widget_get_root (self)), uri, GDK_CURRENT_TIME);
}

static void
show_stored_choice (HolExperimentPage *self)
{
  guint outcome;
  int x, y;
  gboolean has_choice = hol_experiment_item_get_asked (self->experiment, &outcome, &x, &y);

  on_plan_changed (self);
  if (has_choice)
    hol_outcome_chooser_set (self->chooser, outcome, x, y);
}

static void
hol_experiment_page_constructed (GObject *object)
{
  HolExperimentPage *self = HOL_EXPERIMENT_PAGE (object);

  G_OBJECT_CLASS (hol_experiment_page_parent_class)->constructed (object);

  self->experiment = hol_page_get_item (self);
  if (hol_experiment_item_get_store (self->experiment) != NULL)
    show_stored_choice (self);
  g_signal_connect_swapped (self->experiment, "plan-changed", G_CALLBACK (on_plan_changed), self);
  g_signal_connect_swapped (self->experiment, "changed", G_CALLBACK (on_changed), self);
  on_changed (self);
}

static void
hol_experiment_page_class_init (HolExperimentPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->constructed = hol_experiment_page_constructed;
  HOL_PAGE_CLASS (klass)->create_controls = hol_experiment_page_create_controls;

  gtk_widget_class_install_action (widget_class, "experiment.stop", NULL, on_stop);
  gtk_widget_class_install_action (widget_class, "experiment.resume", NULL, on_resume);
  gtk_widget_class_install_action (widget_class, "experiment.save-figure", NULL, on_save_figure);
  gtk_widget_class_install_action (widget_class, "experiment.show-folder", NULL, on_show_folder);

  g_type_ensure (HOL_TYPE_CHART_VIEW);
  g_type_ensure (HOL_TYPE_OUTCOME_CHOOSER);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/org/holling/Holling/experiment/hol-experiment-page.ui");
  gtk_widget_class_bind_template_child (widget_class, HolExperimentPage, stack);
  gtk_widget_class_bind_template_child (widget_class, HolExperimentPage, placeholder);
  gtk_widget_class_bind_template_child (widget_class, HolExperimentPage, chooser);
  gtk_widget_class_bind_template_child (widget_class, HolExperimentPage, view);
  gtk_widget_class_bind_template_child (widget_class, HolExperimentPage, progress);
  gtk_widget_class_bind_template_child (widget_class, HolExperimentPage, status);
  gtk_widget_class_bind_template_child (widget_class, HolExperimentPage, problem);
  gtk_widget_class_bind_template_child (widget_class, HolExperimentPage, stop_button);
  gtk_widget_class_bind_template_child (widget_class, HolExperimentPage, resume_button);
  gtk_widget_class_bind_template_callback (widget_class, on_choice_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_point_clicked);
}

static void
hol_experiment_page_init (HolExperimentPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
