/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-app-test.h"

#include <app/charts/hol-statistics-panel.h>
#include <app/charts/hol-theory-panel.h>
#include <app/table/hol-import-dialog.h>
#include <app/table/hol-table-page.h>
#include <app/widgets/hol-number-entry.h>
#include <app/widgets/hol-param-row.h>

static void
commit (gpointer entry, const char *text)
{
  gtk_editable_set_text (entry, text);
  g_signal_emit_by_name (entry, "activate");
}

static void
choose (AdwComboRow *row, const char *item)
{
  GtkStringList *items = GTK_STRING_LIST (adw_combo_row_get_model (row));
  guint i = 0;

  for (; g_strcmp0 (gtk_string_list_get_string (items, i), item) != 0; i++)
    g_assert_nonnull (gtk_string_list_get_string (items, i));
  adw_combo_row_set_selected (row, i);
}

static const HolFit *
await_fit (HolTablePage *page)
{
  HolTableItem *fitting = hol_page_get_item (page);

  hol_wait_until (hol_table_item_get_progress (fitting) < 0);
  g_assert_cmpstr (hol_table_item_get_failure (fitting), ==, NULL);
  return hol_table_item_get_result (fitting);
}

static const HolOverlay *
await_overlay (HolRunPage *page)
{
  hol_wait_until (hol_live_overlay_get_result (hol_run_item_get_overlay (hol_page_get_item (page)))
                  != NULL);
  return hol_live_overlay_get_result (hol_run_item_get_overlay (hol_page_get_item (page)));
}

static gpointer
raise_panel (HolWindow *window, GType type)
{
  PanelWidget *panel = hol_test_find (window, type, NULL);

  panel_widget_raise (panel);
  return panel;
}

/* The sums of squares are SciPy's. */
static void
test_example_is_fitted_by_the_rules_chosen (void)
{
  HolWindow *window = hol_test_open_window ("", 0);
  HolTablePage *page;
  GtkWidget *controls;

  hol_test_activate (window, "add-example::lynx-hare");
  page = hol_test_get_page (window, 0);
  controls = hol_page_get_controls (HOL_PAGE (page));
  g_assert_cmpfloat_with_epsilon (await_fit (page)->log_likelihood, 9.496759 - 122.2836, 1e-3);
  g_assert_cmpuint (hol_series_get_n_rows (await_fit (page)->parts->forecast), ==, 5);
  g_assert_nonnull (hol_test_find (page, GTK_TYPE_LABEL, "Prey growth (per time)"));

  choose (hol_test_get_child (controls, "noise_row"), "Observation");
  g_assert_cmpfloat_with_epsilon (await_fit (page)->sse, 2.0186612, 1e-5);
  g_assert_nonnull (hol_test_find (page, GTK_TYPE_LABEL, "0.5402"));
  g_assert_nonnull (hol_test_find (page, GTK_TYPE_LABEL, "autocorrelated"));

  choose (hol_test_get_child (controls, "residuals_row"), "Raw");
  g_assert_cmpfloat_with_epsilon (await_fit (page)->sse, 594.74456, 1e-2);

  commit (gtk_grid_get_child_at (hol_test_get_child (controls, "constraints"), 1, 1), "0.5");
  commit (hol_test_get_child (controls, "to_entry"), "1915");
  g_assert_cmpfloat (await_fit (page)->estimates[0].value, ==, 0.5);
  g_assert_cmpuint (await_fit (page)->n, ==, 32);
  hol_test_close_window (window);
}

static void
test_models_tried_are_ranked (void)
{
  HolWindow *window;
  HolTablePage *page;

  if (hol_test_skip_if_sanitized ())
    return;

  window = hol_test_open_window ("", 0);
  hol_test_activate (window, "add-example::lynx-hare");
  page = hol_test_get_page (window, 0);
  await_fit (page);
  g_assert_null (hol_test_find (page, GTK_TYPE_LABEL, "ΔAICc"));

  choose (hol_test_get_child (hol_page_get_controls (HOL_PAGE (page)), "model_row"),
          "Rosenzweig-MacArthur");
  g_assert_cmpuint (await_fit (page)->n, ==, 40);
  g_assert_nonnull (
      hol_test_find (hol_test_get_child (page, "ranking"), GTK_TYPE_LABEL, "Lotka-Volterra"));

  /* A rival that was asked for follows a change of the rules. */
  choose (hol_test_get_child (hol_page_get_controls (HOL_PAGE (page)), "rival_row"),
          "Lotka-Volterra");
  choose (hol_test_get_child (hol_page_get_controls (HOL_PAGE (page)), "noise_row"), "Observation");
  g_assert_cmpuint (await_fit (page)->n, ==, 42);
  g_assert_nonnull (hol_test_find (page, GTK_TYPE_LABEL, "The data favour Lotka-Volterra"));
  hol_test_close_window (window);
}

static HolWindow *
import (const char *name, const char *text)
{
  g_autoptr (GList) windows = NULL;
  GtkWidget *import_button = NULL;
  HolWindow *window;

  hol_test_write_file (name, text);
  window = hol_test_open_window (name, 0);
  windows = gtk_window_list_toplevels ();
  for (GList *item = windows; item != NULL; item = item->next)
    if (HOL_IS_IMPORT_DIALOG (item->data))
      import_button = hol_test_get_child (item->data, "import_button");
  hol_wait_until (gtk_widget_is_sensitive (import_button));
  g_signal_emit_by_name (import_button, "clicked");
  return window;
}

/* Logistic growth at r = 0.5, toward the food that each jar is given. */
static void
test_groups_and_covariates (void)
{
  g_autoptr (GString) text = g_string_new ("jar,day,prey,food\n");
  HolTableItem *reopened;
  const HolRecipe *recipe;
  HolWindow *window;
  HolTablePage *page;

  for (int i = 0; i < 16; i++)
    g_string_append_printf (text, "%s,%d,%.0f,%d\n", i < 8 ? "lean" : "rich", i % 8,
                            (i < 8 ? 1e8 : 3e8) / (1 + 9 * exp (-0.5 * (i % 8))),
                            i < 8 ? 100000000 : 300000000);
  window = import ("jars.csv", text->str);
  page = hol_test_get_page (window, 0);
  choose (ADW_COMBO_ROW (gtk_list_box_get_row_at_index (
              hol_test_get_child (hol_page_get_controls (HOL_PAGE (page)), "roles"), 1)),
          "Drives K");
  g_assert_cmpfloat_with_epsilon (await_fit (page)->estimates[0].value, 0.5, 1e-5);

  g_signal_emit_by_name (hol_test_get_child (page, "run_button"), "clicked");
  hol_wait_until ((recipe = hol_run_get_recipe (hol_item_get_run (hol_test_get_item (window, 1))))
                  != NULL);
  g_assert_cmpfloat_with_epsilon (recipe->values[0], 0.5, 1e-5);
  g_assert_cmpuint (recipe->inputs->len, ==, 1);

  hol_study_save (hol_window_get_study (window), "jars.holling", TRUE);
  hol_wait_until (!hol_study_is_saving (hol_window_get_study (window)));
  hol_test_close_window (window);
  window = hol_test_open_window ("jars.holling", 2);
  reopened = hol_test_get_item (window, 0);
  hol_wait_until (hol_table_item_get_result (reopened) != NULL);
  g_assert_cmpstr (hol_table_item_get_result (reopened)->parts[1].name, ==, "rich");
  g_assert_cmpfloat_with_epsilon (hol_table_item_get_result (reopened)->estimates[0].value, 0.5,
                                  1e-5);
  hol_test_close_window (window);
}

static void
test_opened_table_is_imported_and_a_fit_can_be_stopped (void)
{
  HolWindow *window =
      import ("growth.csv", "day,<b>&cells\n1,20\n2,130\n3,330\n4,375\n5,370\n6,380\n");
  HolTablePage *page = hol_test_get_page (window, 0);

  g_signal_emit_by_name (hol_test_find (page, GTK_TYPE_BUTTON, "Stop"), "clicked");
  g_assert_nonnull (hol_test_find (page, GTK_TYPE_LABEL, "stopped"));

  g_signal_emit_by_name (hol_test_find (page, GTK_TYPE_BUTTON, "Fit Again"), "clicked");
  g_assert_cmpstr (await_fit (page)->problem->schema->id, ==, "logistic");
  g_assert_nonnull (hol_test_find (page, GTK_TYPE_LABEL, "Skill for <b>&cells"));
  hol_test_close_window (window);
}

static HolRunPage *
add_finished_run (HolWindow *window, const char *model, const char *settings, guint64 n_steps)
{
  g_autoptr (HolRecipe) recipe = hol_test_new_recipe (model, settings, 1);
  HolRunPage *page = hol_test_add_run (window, recipe);

  hol_run_advance (hol_item_get_run (hol_page_get_item (page)), n_steps);
  hol_test_settle (page);
  return page;
}

static void
test_overlay_recovers_the_rates_and_takes_them_by_hand (void)
{
  HolWindow *window = hol_test_open_window ("", 0);
  HolRunPage *page = add_finished_run (
      window, "lotka-volterra", "alpha=1 beta=0.1 gamma=0.5 delta=0.02 prey=40 predator=9", 1000);
  GtkWidget *panel = raise_panel (window, HOL_TYPE_THEORY_PANEL);

  choose (hol_test_get_child (panel, "mode_row"), "Fitted");
  commit (hol_test_get_child (panel, "to_entry"), "20");
  g_assert_cmpfloat (await_overlay (page)->to, ==, 20);
  g_assert_cmpfloat_with_epsilon (await_overlay (page)->predictions[0].theory, 0.5 / 0.02, 0.01);
  hol_wait_until (hol_test_find (hol_test_get_child (panel, "predictions"), GTK_TYPE_LABEL, "9.04")
                  != NULL);

  choose (hol_test_get_child (panel, "mode_row"), "By hand");
  commit (
      hol_test_find (hol_test_find (panel, HOL_TYPE_PARAM_ROW, NULL), HOL_TYPE_NUMBER_ENTRY, NULL),
      "2");
  g_assert_cmpfloat_with_epsilon (await_overlay (page)->predictions[1].theory, 2 / 0.1, 0.01);

  choose (hol_test_get_child (panel, "predator_row"), "None (logistic)");
  g_assert_cmpstr (await_overlay (page)->schema->id, ==, "logistic");
  hol_test_close_window (window);
}

static void
test_prediction_restarts_at_a_change_of_rate (void)
{
  HolWindow *window = hol_test_open_window ("", 0);
  HolRunPage *page = add_finished_run (window, "mixing", "width=32 height=32", 100);
  GtkWidget *panel = raise_panel (window, HOL_TYPE_THEORY_PANEL);
  HolRun *run = hol_item_get_run (hol_page_get_item (page));
  HolLiveOverlay *live = hol_run_item_get_overlay (hol_page_get_item (page));
  const HolList *params = &hol_run_get_model (run)->schema->params;

  g_assert_cmpfloat (await_overlay (page)->from, ==, 0);
  hol_run_set_value (run, hol_list_find (params, "alpha"), 0.75);
  hol_run_advance (run, 50);
  hol_test_settle (page);
  hol_run_set_value (run, hol_list_find (params, "mixing"), 0.5);
  hol_run_advance (run, 50);
  hol_wait_until (hol_live_overlay_get_result (live)->to == 4);

  g_assert_cmpfloat (await_overlay (page)->from, ==, 2);
  g_assert_cmpfloat (await_overlay (page)->predictions[1].theory, ==, 0.75 / 0.5);
  hol_wait_until (hol_test_find (panel, GTK_TYPE_LABEL, "two or three cycles") != NULL);
  hol_test_close_window (window);
}

static void
test_statistics_give_a_period_or_none (void)
{
  HolWindow *window = hol_test_open_window ("", 0);
  GtkWidget *table = hol_test_get_child (raise_panel (window, HOL_TYPE_STATISTICS_PANEL), "table");

  add_finished_run (window, "lotka-volterra",
                    "alpha=1 beta=0.1 gamma=0.5 delta=0.02 prey=40 predator=9", 1000);
  hol_wait_until (hol_test_find (table, GTK_TYPE_LABEL, "9.04") != NULL);
  g_assert_null (hol_test_find (table, GTK_TYPE_LABEL, "no cycle"));

  add_finished_run (window, "logistic", NULL, 500);
  hol_wait_until (hol_test_find (table, GTK_TYPE_LABEL, "no cycle") != NULL);
  hol_test_close_window (window);
}

static void
test_theory_waits_for_the_run (void)
{
  HolWindow *window = hol_test_open_window ("lotka-volterra", 1);
  gpointer panel = raise_panel (window, HOL_TYPE_THEORY_PANEL);

  hol_test_activate (window, "reset");
  hol_wait_until (hol_test_find (panel, GTK_TYPE_LABEL, "Waiting for the run") != NULL);
  hol_clock_seek (hol_test_get_clock (window), hol_test_get_run (window, 0), 500);
  hol_wait_until (hol_test_find (panel, GTK_TYPE_LABEL, "A good") != NULL);
  hol_test_close_window (window);
}

int
main (int argc, char **argv)
{
  hol_app_test_init (&argc, &argv);
  g_test_add_func ("/fit/groups-and-covariates-are-fitted-run-and-saved",
                   test_groups_and_covariates);
  g_test_add_func ("/table-page/example-is-fitted-by-the-rules-chosen",
                   test_example_is_fitted_by_the_rules_chosen);
  g_test_add_func ("/table-page/models-tried-are-ranked", test_models_tried_are_ranked);
  g_test_add_func ("/table-page/opened-table-is-imported-and-a-fit-can-be-stopped",
                   test_opened_table_is_imported_and_a_fit_can_be_stopped);
  g_test_add_func ("/theory/overlay-recovers-the-rates-and-takes-them-by-hand",
                   test_overlay_recovers_the_rates_and_takes_them_by_hand);
  g_test_add_func ("/theory/a-prediction-restarts-at-a-change-of-rate",
                   test_prediction_restarts_at_a_change_of_rate);
  g_test_add_func ("/theory/waits-for-the-run", test_theory_waits_for_the_run);
  g_test_add_func ("/statistics/give-a-period-or-none", test_statistics_give_a_period_or_none);
  return g_test_run ();
}
