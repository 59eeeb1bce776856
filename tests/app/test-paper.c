/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-app-test.h"

#include <app/charts/hol-figure-dialog.h>
#include <app/charts/hol-save-figure.h>
#include <app/export/hol-export-report.h>
#include <app/study/items/hol-calibration-item.h>
#include <app/study/items/hol-diagram-item.h>
#include <app/study/items/hol-run-item.h>

/* Saves the study and its report, and returns what the report's commands print. */
static char *
follow_report (HolWindow *window, const char *name)
{
  g_autofree char *study = g_strconcat (name, ".holling", NULL);
  g_autofree char *report = g_strconcat (name, ".md", NULL);
  g_autofree char *command = g_strdup_printf (
      "grep -E '^holling (bifurcate|calibrate|replay .*--data)' %s | sh -e", report);
  g_autoptr (HolTestResult) result = NULL;

  hol_study_save (hol_window_get_study (window), study, TRUE);
  hol_wait_until (!hol_study_is_saving (hol_window_get_study (window)));
  hol_export_report (hol_window_get_study (window), report);
  hol_wait_until (g_file_test (report, G_FILE_TEST_EXISTS));

  result = hol_test_shell (command);
  if (result->status != 0)
    g_error ("%s", result->err);
  return g_steal_pointer (&result->out);
}

/* Cycles begin at twice m/(a(e - mh)), plus 1/(ah). */
static void
test_diagram (void)
{
  HolWindow *window = hol_test_open_window ("rosenzweig-macarthur", 1);
  const HolSchema *schema = hol_run_get_model (hol_test_get_run (window, 0))->schema;
  g_autofree char *printed = NULL;
  g_autofree char *report = NULL;

  hol_run_item_set_value (hol_test_get_item (window, 0),
                          hol_list_find (&schema->params, "mortality"), 0.3);
  hol_test_activate (window, "bifurcate");
  hol_wait_until (hol_diagram_item_is_current (hol_test_get_item (window, 1)));

  printed = follow_report (window, "diagram");
  report = hol_test_read_file ("diagram.md");
  hol_assert_contains (report, "Cycles begin gently at K = 3,");
  hol_assert_contains (printed, "Cycles begin gently at K = 3,");
  hol_test_close_window (window);
}

/* What is asked for after a calibration has ended has no part in its report. */
static void
test_calibration (void)
{
  HolWindow *window = hol_test_open_window ("logistic", 1);
  g_autoptr (HolRecipe) base = hol_test_new_recipe ("logistic@noise", "K=80", 1);
  g_autoptr (HolRecipe) rival = hol_test_new_recipe ("logistic", "K=80", 1);
  g_autoptr (HolSeries) table = hol_series_new ("counts.csv");
  HolCalibrationRules rules = { 200, 1, 3, 0.5, TRUE, 0.2 };
  g_autoptr (GString) draws = NULL;
  g_autofree char *again = NULL;
  HolCalibrationItem *item;

  hol_series_add_column (table, "newts", "Newts, adult", NULL, HOL_ROLE_PREY);
  for (int year = 0; year < 6; year++)
    hol_series_append (table, 1990 + year, (double[]){ 12 + year * year });
  item = hol_study_add (hol_window_get_study (window), hol_calibration_item_new (table));
  hol_calibration_item_set_base (item, HOL_SIDE_MODEL, base);
  hol_calibration_item_set_base (item, HOL_SIDE_RIVAL, rival);
  hol_calibration_item_set_ranges (item, (char *[]){ (char *) "r=0.1:2:log", NULL });
  hol_calibration_item_set_rules (item, &rules);
  hol_calibration_item_start (item);
  hol_wait_until (!hol_calibration_item_is_busy (item));
  g_assert_cmpstr (hol_calibration_item_get_failure (item), ==, NULL);
  hol_calibration_item_set_rules (item, &HOL_USUAL_CALIBRATION_RULES);

  g_free (follow_report (window, "calibration"));
  draws = hol_posterior_to_csv (
      hol_calibration_get_posterior (hol_calibration_item_get_result (item), 0));
  again = hol_test_read_file ("calibration-2/posterior.csv");
  g_assert_cmpstr (again, ==, draws->str);
  g_assert_true (g_file_test ("calibration-2/versus-logistic", G_FILE_TEST_IS_DIR));
  hol_test_close_window (window);
}

static void
test_figure_dialog (void)
{
  HolWindow *window = hol_test_open_window ("logistic", 1);
  HolFigure *figure = hol_figure_new ();
  g_auto (HolFigureStyle) style = { 0 };
  gpointer dialog;

  for (guint i = 0; i < 2; i++)
    {
      g_autoptr (HolChart) chart = hol_chart_new (HOL_CHART_BARS);

      hol_chart_set_title (chart, i == 0 ? "Births" : "<b>Deaths");
      hol_figure_attach (figure, chart, i, 0, 1);
    }
  hol_save_figure (GTK_WIDGET (window), figure, "bars");
  hol_wait_until ((dialog = hol_test_find_dialog ("Export Figure")) != NULL);
  hol_wait_until (gtk_picture_get_paintable (hol_test_get_child (dialog, "preview")) != NULL);

  gtk_editable_set_text (hol_test_get_child (dialog, "width"), "90");
  gtk_check_button_set_active (hol_test_find (dialog, GTK_TYPE_CHECK_BUTTON, "Births"), FALSE);
  style = hol_figure_dialog_dup_style (dialog);
  g_assert_cmpfloat (style.width, ==, 90);
  g_assert_cmpstrv (style.panels, ((const char *[]){ "b", NULL }));

  gtk_check_button_set_active (hol_test_find (dialog, GTK_TYPE_CHECK_BUTTON, "<b>Deaths"), FALSE);
  g_assert_false (adw_message_dialog_get_response_enabled (dialog, "export"));
  hol_test_answer ("Export Figure", "cancel");
  hol_test_close_window (window);
}

int
main (int argc, char **argv)
{
  hol_app_test_init (&argc, &argv);
  g_test_add_func ("/paper/a-reports-command-gives-its-diagram", test_diagram);
  g_test_add_func ("/paper/a-reports-command-gives-its-posterior", test_calibration);
  g_test_add_func ("/paper/a-figures-look-is-chosen-before-it-is-saved", test_figure_dialog);
  return g_test_run ();
}
