/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Charts as pages, the account of a model, a new model and the manual. */

#include "hol-app-test.h"

#include <app/charts/hol-chart-panel.h>
#include <app/charts/hol-chart-view-private.h>
#include <app/help/hol-manual.h>
#include <app/welcome/hol-new-model.h>
#include <glib/gstdio.h>
#include <render/chart/hol-figure-private.h>

static HolChartPanel *
await_chart (HolWindow *window, guint number)
{
  HolChartPanel *chart =
      hol_test_find (hol_test_get_page (window, number), HOL_TYPE_CHART_PANEL, NULL);

  hol_wait_until (hol_chart_panel_get_view (chart)->figure->cells->len > 0);
  return chart;
}

static void
test_chart_is_a_page (void)
{
  HolWindow *window = hol_test_open_window ("logistic competition", 2);
  g_autoptr (HolTestResult) report = NULL;

  hol_test_settle (hol_test_get_page (window, 1));
  hol_test_press (hol_test_get_panel (window, "populations"), "Open as a Page");
  g_object_set (await_chart (window, 2), "log", TRUE, NULL);

  /* The sliders are still at hand, and the chart stays with its run. */
  g_assert_true (hol_panel_get_item (hol_test_get_panel (window, "parameters"))
                 == hol_test_get_item (window, 1));
  hol_test_select_page (window, hol_test_get_page (window, 0));
  g_assert_true (hol_panel_get_item (await_chart (window, 2)) == hol_test_get_item (window, 1));

  hol_test_activate (window, "undo");
  g_assert_cmpuint (hol_test_count_pages (window), ==, 2);
  hol_test_activate (window, "redo");

  hol_study_close (hol_window_get_study (window), hol_test_get_item (window, 1));
  hol_test_await_text (hol_test_get_page (window, 1), "has been closed");
  hol_test_activate (window, "undo");
  hol_test_settle (hol_test_get_page (window, 1));

  hol_study_save (hol_window_get_study (window), "chart.holling", TRUE);
  hol_wait_until (!hol_study_is_saving (hol_window_get_study (window)));
  hol_test_close_window (window);

  report = hol_test_shell ("holling report chart.holling -o chart.md && grep '^#' chart.md");
  hol_assert_contains (report->out, "Competition");
  g_assert_null (strstr (report->out, "# Populations"));

  window = hol_test_open_window ("chart.holling", 3);
  g_assert_true (hol_chart_panel_get_log (await_chart (window, 2)));
  g_assert_true (hol_panel_get_item (await_chart (window, 2)) == hol_test_get_item (window, 1));
  hol_test_close_window (window);
}

static void
test_new_model_overwrites_nothing (void)
{
  HolWindow *window = hol_test_open_window ("", 0);
  GtkWidget *dialog;

  g_mkdir ("taken", 0777);
  hol_test_activate (window, "new-model");
  dialog = hol_test_find_dialog ("New Model");
  gtk_editable_set_text (hol_test_get_child (dialog, "name_row"), "../up");
  hol_test_await_text (dialog, "cannot name a model");
  g_assert_false (gtk_widget_is_sensitive (hol_test_get_child (dialog, "create_button")));

  gtk_editable_set_text (hol_test_get_child (dialog, "name_row"), "taken");
  hol_test_press (dialog, "Create");
  hol_test_await_text (dialog, "cannot create the folder");
  g_assert_false (g_file_test ("taken/taken.ode", G_FILE_TEST_EXISTS));

  gtk_editable_set_text (hol_test_get_child (dialog, "name_row"), "shore");
  adw_combo_row_set_selected (hol_test_get_child (dialog, "kind_row"), 1);
  g_signal_emit_by_name (hol_test_get_child (dialog, "create_button"), "clicked");
  hol_wait_until (hol_test_count_pages (window) == 1);
  g_assert_true (
      g_str_has_suffix (hol_run_get_model (hol_test_get_run (window, 0))->path, "shore/shore.web"));
  hol_test_close_window (window);
}

static void
test_help_is_the_manual (void)
{
  HolWindow *window = hol_test_open_window ("", 0);
  GtkWidget *manual;
  GtkWidget *view;
  gboolean is_handled;

  hol_test_activate (window, "help");
  hol_wait_until ((manual = hol_test_find_dialog ("Holling Manual")) != NULL);
  view = hol_test_get_child (manual, "view");

  g_signal_emit_by_name (hol_test_await_text (view, "A ten-minute tour"), "activate-link",
                         "timeline.md#undo", &is_handled);
  hol_test_await_text (view, "Closing a page");
  hol_wait_until (gtk_adjustment_get_value (gtk_scrolled_window_get_vadjustment (
                      hol_test_find (view, GTK_TYPE_SCROLLED_WINDOW, NULL)))
                  > 0);

  hol_test_press (manual, "Back");
  hol_test_await_text (view, "A ten-minute tour");
  hol_test_close_window (window);
}

static void
test_about (void)
{
  HolWindow *window;
  int least;

  hol_test_write_file (
      "odd.ode",
      "#: par r label=\"<b>*Growth*</b>\" unit=1/year\npar r=0.5\ninit n=1\nn'=r*n*(1-n/7)\n");
  window = hol_test_open_window ("odd.ode wolf-sheep", 2);
  for (guint i = 0; i < 2; i++)
    {
      hol_test_select_page (window, hol_test_get_page (window, 0));
      hol_test_activate (window, "about-model");
      g_assert_cmpuint (hol_test_count_pages (window), ==, 3);
    }
  hol_test_await_text (hol_test_get_page (window, 2), "n'=r*n*(1-n/7)");
  hol_test_await_text (hol_test_get_page (window, 2), "<b>*Growth*</b>");
  hol_test_await_text (hol_test_get_page (window, 2), "1/year");

  hol_test_select_page (window, hol_test_get_page (window, 1));
  hol_test_activate (window, "about-model");
  hol_test_await_text (hol_test_get_page (window, 3), "Wilensky");

  /* Its tables leave the text within a narrow page. */
  gtk_widget_measure (hol_test_find (hol_test_get_page (window, 3), ADW_TYPE_CLAMP, NULL),
                      GTK_ORIENTATION_HORIZONTAL, -1, &least, NULL, NULL, NULL);
  g_assert_cmpint (least, <=, 300);
  hol_test_close_window (window);
}

int
main (int argc, char **argv)
{
  hol_app_test_init (&argc, &argv);
  g_test_add_func ("/pages/a-chart-stays-with-its-run-is-undone-and-saved", test_chart_is_a_page);
  g_test_add_func ("/new-model/overwrites-nothing", test_new_model_overwrites_nothing);
  g_test_add_func ("/help/is-the-manual-and-follows-its-links", test_help_is_the_manual);
  g_test_add_func ("/about/has-the-model-as-text", test_about);
  return g_test_run ();
}
