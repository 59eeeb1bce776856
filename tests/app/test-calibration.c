/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-app-test.h"

#include <app/calibration/hol-calibration-page.h>
#include <app/experiment/hol-factor-row.h>
#include <app/study/items/hol-table-item.h>
#include <engine/calibration/hol-stored-calibration.h>
#include <math.h>

#define RANGE "wolf_reproduce=0.05:0.2"

static void
shell (const char *command)
{
  g_autoptr (HolTestResult) result = hol_test_shell (command);

  if (result->status != 0)
    g_error ("%s\n%s%s", command, result->out, result->err);
}

static void
act (gpointer widget, const char *action)
{
  g_assert_true (gtk_widget_activate_action (widget, action, NULL));
}

/* The second page is then a table that has a gap, and the third a calibration to it. */
static HolWindow *
open_calibration (guint n_runs)
{
  HolWindow *window = hol_test_open_window ("wolf-sheep", 1);
  HolSeries *table = hol_series_new ("counts.csv");
  GtkWidget *form;

  hol_test_write_file ("counts.csv", "time,sheep,wolves\n0,400,40\n1,450,NA\n3,600,46\n4,680,50\n");
  hol_series_add_column (table, "sheep", "sheep", NULL, HOL_ROLE_PREY);
  hol_series_add_column (table, "wolves", "wolves", NULL, HOL_ROLE_PREDATOR);
  hol_series_append (table, 0, (double[]){ 400, 40 });
  hol_series_append (table, 1, (double[]){ 450, NAN });
  hol_series_append (table, 3, (double[]){ 600, 46 });
  hol_series_append (table, 4, (double[]){ 680, 50 });
  hol_study_add (hol_window_get_study (window), hol_table_item_new (table));
  hol_series_unref (table);

  hol_test_select_page (window, hol_test_get_page (window, 0));
  g_signal_emit_by_name (
      hol_test_find (hol_test_get_page (window, 1), GTK_TYPE_BUTTON, "Calibrate"), "clicked");
  form = hol_page_get_controls (hol_test_get_page (window, 2));
  hol_assert_contains (gtk_label_get_text (hol_test_get_child (form, "summary")), "a parameter");
  gtk_widget_activate_action (form, "calibration.vary", "s", "wolf_reproduce");
  hol_factor_row_set_range (hol_test_find (form, HOL_TYPE_FACTOR_ROW, NULL),
                            strchr (RANGE, '=') + 1);
  g_signal_emit_by_name (hol_test_find (form, HOL_TYPE_FACTOR_ROW, NULL), "edited");
  gtk_spin_button_set_value (hol_test_get_child (form, "samples"), n_runs);
  return window;
}

static const HolCalibration *
calibrate (HolWindow *window)
{
  HolCalibrationItem *item = hol_test_get_item (window, 2);

  act (hol_page_get_controls (hol_test_get_page (window, 2)), "calibration.start");
  hol_wait_until (!hol_calibration_item_is_busy (item));
  g_assert_cmpstr (hol_calibration_item_get_failure (item), ==, NULL);
  return hol_calibration_item_get_result (item);
}

static void
test_whole_day (void)
{
  HolWindow *window = open_calibration (200);
  const HolCalibration *result = calibrate (window);
  const HolPosterior *posterior = hol_calibration_get_posterior (result, 0);
  double median = ((const HolMarginal *) posterior->marginals->pdata[0])->median;
  g_autoptr (GString) draws = hol_posterior_to_csv (posterior);
  g_autofree char *before = hol_calibration_to_text (result);
  g_autofree char *after = NULL;
  g_autofree char *typed = NULL;
  g_autofree char *again = NULL;
  const HolRecipe *recipe;
  const HolParam *param;

  shell ("holling calibrate wolf-sheep counts.csv --samples 200 -o typed --vary " RANGE);
  typed = hol_test_read_file ("typed/posterior.csv");
  g_assert_cmpstr (draws->str, ==, typed);

  hol_test_activate (window, "close-page");
  hol_test_activate (window, "undo");
  hol_study_save (hol_window_get_study (window), "day.holling", TRUE);
  hol_wait_until (!hol_study_is_saving (hol_window_get_study (window)));
  hol_test_close_window (window);
  shell ("rm -r holling/experiments && holling replay day.holling --list | grep calibration");

  window = hol_test_open_window ("day.holling", 3);
  after = hol_calibration_to_text (hol_calibration_item_get_result (hol_test_get_item (window, 2)));
  g_assert_cmpstr (after, ==, before);
  g_assert_false (hol_study_is_modified (hol_window_get_study (window)));

  act (hol_test_get_page (window, 2), "calibration.open-run");
  recipe = hol_run_get_wanted (hol_test_get_run (window, 3));
  param = hol_list_find (&recipe->model->schema->params, "wolf_reproduce");
  g_assert_cmpfloat (recipe->values[param->name.index], ==, median);

  again = hol_calibration_to_text (calibrate (window));
  g_assert_cmpstr (again, ==, before);
  hol_test_close_window (window);
}

static void
test_rival (void)
{
  HolWindow *window = open_calibration (200);
  GtkWidget *form = hol_page_get_controls (hol_test_get_page (window, 2));
  g_autoptr (HolRecipe) rival = hol_test_new_recipe ("lotka-volterra", NULL, 1);
  const HolCalibration *result;

  /* It starts from 30 prey, and the table from 400. */
  hol_calibration_item_set_base (hol_test_get_item (window, 2), HOL_SIDE_RIVAL, rival);
  result = calibrate (window);
  g_assert_cmpfloat (hol_calibration_get_posterior (result, 0)->probability, >, 0.95);
  g_assert_false (hol_posterior_is_consistent (hol_calibration_get_posterior (result, 1)));

  gtk_widget_activate_action (form, "calibration.use-model", "(uu)", HOL_SIDE_RIVAL, G_MAXUINT);
  g_assert_cmpuint (calibrate (window)->posteriors->len, ==, 1);
  hol_test_close_window (window);
}

static double
get_fraction (HolCalibrationItem *item)
{
  double fraction;

  g_free (hol_calibration_item_describe_progress (item, &fraction));
  return fraction;
}

/* Closing the window fails the test if a thread is left waiting for the workers. */
static void
test_cancel (void)
{
  HolWindow *window = open_calibration (HOL_CALIBRATION_MAX_SAMPLES);
  HolCalibrationItem *item = hol_test_get_item (window, 2);

  hol_calibration_item_start (item);
  hol_wait_until (get_fraction (item) > 0);
  act (hol_test_get_page (window, 2), "calibration.cancel");
  g_assert_false (hol_calibration_item_is_busy (item));
  g_assert_null (hol_calibration_item_get_result (item));

  hol_calibration_item_start (item);
  hol_test_close_window (window);
}

int
main (int argc, char **argv)
{
  hol_app_test_init (&argc, &argv);

  g_test_add_func ("/calibration/is-the-commands-and-reopens-whole", test_whole_day);
  g_test_add_func ("/calibration/rival-that-cannot-make-the-data-loses", test_rival);
  g_test_add_func ("/calibration/cancelling-and-closing-end-the-work", test_cancel);
  return g_test_run ();
}
