/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-calibration-page.h"
#include "hol-calibration-form.h"

#include <app/charts/hol-chart-view.h>
#include <app/charts/hol-save-figure.h>
#include <app/study/hol-job.h>
#include <app/widgets/hol-choose-file.h>
#include <app/widgets/hol-text-grid.h>
#include <glib/gi18n.h>
#include <holling/host/hol-draft.h>
#include <render/figures/hol-calibration-figure.h>

/* In pixels, for the legend and the time, for each population, and for each row of parameters. */
#define FRAME_HEIGHT 70
#define STRIP_HEIGHT 90
#define ROW_HEIGHT 170
#define PARAMS_PER_ROW 3

struct _HolCalibrationPage
{
  HolPage parent_instance;

  HolCalibrationItem *item;
  const HolCalibration *shown; /* only to be compared */

  GtkWidget *progress_box;
  GtkLabel *status;
  GtkProgressBar *progress;
  GtkLabel *problem;
  GtkStack *stack;
  GtkLabel *verdict;
  HolChartView *view;
  HolTextGrid *estimates;
  GtkLabel *warnings;
  HolTextGrid *ranking;
  GtkLabel *method;
};

G_DEFINE_FINAL_TYPE (HolCalibrationPage, hol_calibration_page, HOL_TYPE_PAGE)

static GtkWidget *
hol_calibration_page_create_controls (HolPage *page)
{
  return hol_calibration_form_new (HOL_CALIBRATION_PAGE (page)->item);
}

static void
show_text (GtkLabel *label, const char *text)
{
  gtk_label_set_text (label, text != NULL ? text : "");
  gtk_widget_set_visible (GTK_WIDGET (label), text != NULL && *text != '\0');
}

static void
show_estimates (HolTextGrid *grid, const HolPosterior *posterior)
{
  hol_text_grid_begin (grid);
  hol_text_grid_add_heading (grid, _ ("Parameter"), _ ("Median"), _ ("95% interval"));
  for (guint i = 0; i < posterior->marginals->len; i++)
    {
      g_auto (GStrv) cells = hol_marginal_to_cells (posterior->marginals->pdata[i]);

      hol_text_grid_add_row (grid, cells[0], cells[1], cells[2]);
    }
  hol_text_grid_end (grid);
}

static void
show_ranking (HolTextGrid *grid, const HolCalibration *result)
{
  hol_text_grid_begin (grid);
  for (guint i = 0; i < result->posteriors->len && result->posteriors->len > 1; i++)
    {
      g_auto (GStrv) cells = hol_posterior_to_cells (hol_calibration_get_posterior (result, i));

      if (i == 0)
        hol_text_grid_add_heading (grid, _ ("Model"), _ ("Estimated"), _ ("Probability"),
                                   _ ("Makes such data"));
      hol_text_grid_add_cells (grid, FALSE, (const char *const *) cells);
    }
  hol_text_grid_end (grid);
}

static void
show_result (HolCalibrationPage *self, const HolCalibration *result)
{
  const HolPosterior *posterior = hol_calibration_get_posterior (result, 0);
  g_autoptr (HolFigure) figure = hol_figure_new_for_calibration (result);
  g_autofree char *check = hol_calibration_describe_check (result);
  g_autofree char *odds = hol_calibration_describe_odds (result);
  g_autofree char *verdict = g_strjoin (" ", check, odds, NULL);
  g_autofree char *method = hol_calibration_describe (result);
  g_auto (GStrv) warnings = hol_calibration_list_warnings (result);
  g_autofree char *lines = g_strjoinv ("\n", warnings);
  guint n_rows = (posterior->n_params + PARAMS_PER_ROW - 1) / PARAMS_PER_ROW;

  show_text (self->verdict, verdict);
  gtk_widget_set_css_classes (
      GTK_WIDGET (self->verdict),
      (const char *[]){ hol_posterior_is_consistent (posterior) ? NULL : "error", NULL });
  gtk_widget_set_size_request (GTK_WIDGET (self->view), -1,
                               (int) (FRAME_HEIGHT
                                      + STRIP_HEIGHT * MAX (result->data->columns->len, 2)
                                      + ROW_HEIGHT * n_rows));
  hol_chart_view_reset_zoom (self->view);
  hol_chart_view_set_figure (self->view, figure);
  show_estimates (self->estimates, posterior);
  show_text (self->warnings, lines);
  show_ranking (self->ranking, result);
  show_text (self->method, method);
}

static void
on_changed (HolCalibrationPage *self)
{
  const HolCalibration *result = hol_calibration_item_get_result (self->item);
  gboolean is_busy = hol_calibration_item_is_busy (self->item);
  double fraction;
  g_autofree char *status = hol_calibration_item_describe_progress (self->item, &fraction);

  gtk_widget_set_visible (self->progress_box, is_busy);
  gtk_label_set_text (self->status, status);
  gtk_progress_bar_set_fraction (self->progress, fraction);
  show_text (self->problem, hol_calibration_item_get_failure (self->item));

  gtk_widget_action_set_enabled (GTK_WIDGET (self), "calibration.open-run", result != NULL);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "calibration.save-figure", result != NULL);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "calibration.save-draws", result != NULL);
  gtk_stack_set_visible_child_name (self->stack, result != NULL ? "result" : "placeholder");
  gtk_widget_set_visible (GTK_WIDGET (self->stack), result != NULL || !is_busy);
  if (result != NULL && result != self->shown)
    show_result (self, result);
  self->shown = result;
}

static void
on_cancel (GtkWidget *self, const char *action, GVariant *parameter)
{
  hol_calibration_item_cancel (HOL_CALIBRATION_PAGE (self)->item);
}

static void
on_open_run (GtkWidget *self, const char *action, GVariant *parameter)
{
  hol_calibration_item_open_run (HOL_CALIBRATION_PAGE (self)->item);
}

static void
on_save_figure (GtkWidget *self, const char *action, GVariant *parameter)
{
  hol_save_figure (self, hol_chart_view_dup_figure (HOL_CALIBRATION_PAGE (self)->view),
                   "calibration");
}

typedef struct
{
  char *path;
  GString *text;
} Saving;

static gboolean
write_draws (gpointer saving, const HolProgress *progress, GError **error)
{
  return hol_draft_save (((Saving *) saving)->path, ((Saving *) saving)->text, error);
}

static void
on_draws_written (gpointer saving, HolStudy *study, const GError *error)
{
  hol_study_check (study, _ ("Could Not Save the Draws"), error);
}

static void
saving_free (gpointer data)
{
  g_autofree Saving *saving = data;

  g_free (saving->path);
  g_string_free (saving->text, TRUE);
}

static void
save_draws (GtkWidget *widget, const char *path, gpointer unused)
{
  static const HolJobFuncs funcs = { write_draws, on_draws_written, saving_free };
  HolCalibrationItem *item = HOL_CALIBRATION_PAGE (widget)->item;
  Saving saving = { g_strdup (path), hol_posterior_to_csv (hol_calibration_get_posterior (
                                         hol_calibration_item_get_result (item), 0)) };

  hol_job_start (hol_item_get_study (item), NULL, &funcs, g_memdup2 (&saving, sizeof saving));
}

static void
on_save_draws (GtkWidget *self, const char *action, GVariant *parameter)
{
  hol_choose_new_file (self, _ ("Save Draws from the Posterior"), "posterior.csv", save_draws, NULL,
                       NULL);
}

static void
hol_calibration_page_constructed (GObject *object)
{
  HolCalibrationPage *self = HOL_CALIBRATION_PAGE (object);

  G_OBJECT_CLASS (hol_calibration_page_parent_class)->constructed (object);

  self->item = hol_page_get_item (self);
  g_signal_connect_swapped (self->item, "changed", G_CALLBACK (on_changed), self);
  on_changed (self);
}

static void
hol_calibration_page_class_init (HolCalibrationPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->constructed = hol_calibration_page_constructed;
  HOL_PAGE_CLASS (klass)->create_controls = hol_calibration_page_create_controls;

  gtk_widget_class_install_action (widget_class, "calibration.cancel", NULL, on_cancel);
  gtk_widget_class_install_action (widget_class, "calibration.open-run", NULL, on_open_run);
  gtk_widget_class_install_action (widget_class, "calibration.save-figure", NULL, on_save_figure);
  gtk_widget_class_install_action (widget_class, "calibration.save-draws", NULL, on_save_draws);

  g_type_ensure (HOL_TYPE_CHART_VIEW);
  g_type_ensure (HOL_TYPE_TEXT_GRID);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/org/holling/Holling/calibration/hol-calibration-page.ui");
  gtk_widget_class_bind_template_child (widget_class, HolCalibrationPage, progress_box);
  gtk_widget_class_bind_template_child (widget_class, HolCalibrationPage, status);
  gtk_widget_class_bind_template_child (widget_class, HolCalibrationPage, progress);
  gtk_widget_class_bind_template_child (widget_class, HolCalibrationPage, problem);
  gtk_widget_class_bind_template_child (widget_class, HolCalibrationPage, stack);
  gtk_widget_class_bind_template_child (widget_class, HolCalibrationPage, verdict);
  gtk_widget_class_bind_template_child (widget_class, HolCalibrationPage, view);
  gtk_widget_class_bind_template_child (widget_class, HolCalibrationPage, estimates);
  gtk_widget_class_bind_template_child (widget_class, HolCalibrationPage, warnings);
  gtk_widget_class_bind_template_child (widget_class, HolCalibrationPage, ranking);
  gtk_widget_class_bind_template_child (widget_class, HolCalibrationPage, method);
}

static void
hol_calibration_page_init (HolCalibrationPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
