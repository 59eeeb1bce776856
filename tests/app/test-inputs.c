/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-app-test.h"

#include <app/charts/hol-portrait-view.h>
#include <app/run/hol-series-view.h>
#include <app/study/items/hol-run-item.h>
#include <app/widgets/hol-param-row.h>
#include <render/world/hol-scale-bar.h>

static const HolRecipe *
get_recipe (HolWindow *window, guint number)
{
  return hol_run_get_wanted (hol_test_get_run (window, number));
}

static const HolParam *
get_param (HolWindow *window, guint number, const char *id)
{
  return hol_schema_find_input (get_recipe (window, number)->model->schema, id);
}

static double
get_value (HolWindow *window, guint number, const char *id)
{
  return get_recipe (window, number)->values[get_param (window, number, id)->name.index];
}

static gpointer
await_row (HolWindow *window, const char *text)
{
  hol_wait_until (hol_test_find (window, HOL_TYPE_PARAM_ROW, text) != NULL);
  return hol_test_find (window, HOL_TYPE_PARAM_ROW, text);
}

/* As the window's own target does, with a file that is dropped in the middle of the first page. */
static void
drop (HolWindow *window, const char *path)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (GTK_WIDGET (window));
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_auto (GValue) files = G_VALUE_INIT;
  GtkWidget *page = hol_test_get_page (window, 0);
  gboolean is_taken = FALSE;
  double x, y;

  hol_wait_until (gtk_widget_get_width (page) > 0);
  gtk_widget_translate_coordinates (page, GTK_WIDGET (window), gtk_widget_get_width (page) / 2.0,
                                    gtk_widget_get_height (page) / 2.0, &x, &y);
  g_value_set_boxed (g_value_init (&files, GDK_TYPE_FILE_LIST), &(GSList){ file });
  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GObject) controller = g_list_model_get_item (controllers, i);

      if (GTK_IS_DROP_TARGET (controller) && !is_taken)
        g_signal_emit_by_name (controller, "drop", &files, x, y, &is_taken);
    }
  g_assert_true (is_taken);
}

/* Its cells are 2 km across, and the second has no data. */
static void
make_map (const char *name)
{
  g_autofree char *command = g_strconcat ("gdal_translate -q -a_srs EPSG:32631 k.asc ", name, NULL);

  hol_test_write_file (
      "k.asc",
      "ncols 3\nnrows 1\nxllcorner 500000\nyllcorner 5000000\ncellsize 2000\nNODATA_value -9\n40 -9 90\n");
  hol_test_result_free (hol_test_shell (command));
}

static void
test_series (void)
{
  HolWindow *window = hol_test_open_window ("logistic", 1);
  double usual = get_value (window, 0, "r");
  gpointer row;

  hol_test_write_file ("r.csv", "time,rate\n0,0.125\n1,0.375\n100,0.375\n");
  drop (window, "r.csv");
  hol_test_answer ("r.csv", "use");
  row = await_row (window, "r.csv");
  g_assert_true (hol_param_row_get_param (row) == get_param (window, 0, "r"));
  g_assert_false (gtk_widget_get_visible (hol_test_get_child (row, "slider")));
  g_assert_nonnull (hol_test_find (row, HOL_TYPE_SERIES_VIEW, "0.125"));
  hol_run_advance (hol_test_get_run (window, 0), (guint64) (2 / get_value (window, 0, "dt")));
  hol_wait_until (hol_test_find (row, HOL_TYPE_SERIES_VIEW, "0.375") != NULL);

  hol_run_item_remove_input (hol_test_get_item (window, 0), get_param (window, 0, "r"));
  g_assert_cmpfloat (get_value (window, 0, "r"), ==, usual);
  hol_test_activate (window, "undo");
  await_row (window, "r.csv");
  g_assert_cmpfloat_with_epsilon (hol_test_settle (hol_test_get_page (window, 0))->time, 2, 0.1);

  hol_test_activate (window, "undo");
  g_assert_cmpuint (get_recipe (window, 0)->inputs->len, ==, 0);
  hol_test_activate (window, "redo");
  g_assert_cmpuint (get_recipe (window, 0)->inputs->len, ==, 1);
  g_assert_cmpuint (hol_test_count_pages (window), ==, 1);

  /* Another form takes the file too, and shares the other sliders. */
  hol_run_item_run_as (hol_test_get_item (window, 0), "noise");
  g_assert_cmpuint (get_recipe (window, 1)->inputs->len, ==, 1);
  hol_run_item_remove_input (hol_test_get_item (window, 1), get_param (window, 1, "r"));
  hol_run_item_set_value (hol_test_get_item (window, 1), get_param (window, 1, "r"), 0.75);
  hol_run_item_set_value (hol_test_get_item (window, 1), get_param (window, 1, "K"), 77);
  hol_test_settle (hol_test_get_page (window, 0));
  g_assert_null (hol_run_get_status (hol_test_get_run (window, 0))->refusal);
  g_assert_cmpfloat (get_value (window, 0, "K"), ==, 77);
  hol_test_close_window (window);
}

/* The one equilibrium is at the value of the series. */
static void
test_portrait (void)
{
  HolWindow *window;

  hol_test_write_file ("pair.ode", "x' = a - x\ny' = x - y\npar a=1\n@ dt=1\n");
  hol_test_write_file ("a.csv", "time,a\n0,1.25\n2,3.75\n9,3.75\n");
  window = hol_test_open_window ("pair.ode", 1);
  g_assert_false (hol_study_is_modified (hol_window_get_study (window)));
  hol_run_item_read_input (hol_test_get_item (window, 0), get_param (window, 0, "a"), "a.csv",
                           NULL);
  await_row (window, "a.csv");
  g_assert_true (hol_study_is_modified (hol_window_get_study (window)));
  hol_wait_until (hol_test_find (window, HOL_TYPE_PORTRAIT_VIEW, "1.25") != NULL);
  hol_run_advance (hol_test_get_run (window, 0), 2);
  hol_wait_until (hol_test_find (window, HOL_TYPE_PORTRAIT_VIEW, "3.75") != NULL);
  hol_test_close_window (window);
}

static void
test_refusals (void)
{
  HolWindow *window = hol_test_open_window ("logistic", 1);

  hol_test_write_file ("two.csv", "time,wet,dry\n0,1,2\n9,1,2\n");
  hol_run_item_read_input (hol_test_get_item (window, 0), get_param (window, 0, "r"), "none.csv",
                           NULL);
  hol_test_answer ("none.csv", "close");
  make_map ("K.tif");
  drop (window, "K.tif");
  hol_test_answer ("Takes No Map", "close");

  hol_run_item_read_input (hol_test_get_item (window, 0), get_param (window, 0, "r"), "two.csv",
                           NULL);
  hol_wait_until (hol_test_find_dialog ("wet, dry") != NULL);
  gtk_editable_set_text (hol_test_find (hol_test_find_dialog ("wet, dry"), GTK_TYPE_ENTRY, NULL),
                         "dry");
  hol_test_answer ("wet, dry", "use");
  await_row (window, "two.csv");
  g_assert_cmpfloat (get_value (window, 0, "r"), ==, 2);
  hol_test_close_window (window);
}

static void
test_map (void)
{
  HolWindow *window = hol_test_open_window ("logistic@field", 1);
  HolCamera camera = { 600, 400 };
  const HolWorld *world;
  HolWorldView *view;
  double x, y;

  make_map ("K.tif");
  drop (window, "K.tif");
  hol_test_answer ("K.tif", "use");
  await_row (window, "K.tif · 3 × 1 cells");
  g_assert_false (gtk_widget_get_sensitive (await_row (window, "Width")));

  hol_wait_until (
      hol_live_overlay_get_problem (hol_run_item_get_overlay (hol_test_get_item (window, 0)))
      != NULL);
  g_assert_null (
      hol_live_overlay_get_result (hol_run_item_get_overlay (hol_test_get_item (window, 0))));

  /* At 100 pixels to a kilometre, 2 km would be too long. */
  world = hol_test_settle (hol_test_get_page (window, 0));
  hol_camera_set_world (&camera, world, FALSE);
  g_assert_cmpfloat (hol_scale_bar_get_length (world, &camera), ==, 1);

  view = hol_run_page_get_view (hol_test_get_page (window, 0));
  hol_wait_until (gtk_widget_get_width (GTK_WIDGET (view)) > 0);
  hol_camera_to_view (hol_world_view_get_camera (view), (HolPoint){ 1.5, 0.5 }, &x, &y);
  hol_wait_until (hol_test_read_pixel (view, (int) x / 2, (int) y)
                  != hol_test_read_pixel (view, 1, 1));
  g_assert_cmphex (hol_test_read_pixel (view, (int) x, (int) y), ==,
                   hol_test_read_pixel (view, 1, 1));

  g_signal_emit_by_name (view, "picked", &(HolPick){ HOL_PICK_CELL, .x = 1 });
  hol_wait_until (hol_test_find (window, GTK_TYPE_LABEL, "503000") != NULL);
  g_assert_nonnull (hol_test_find (window, GTK_TYPE_LABEL, "5001000"));
  g_assert_nonnull (hol_test_find (window, GTK_TYPE_LABEL, "Outside the world"));

  hol_run_item_remove_input (hol_test_get_item (window, 0), get_param (window, 0, "K"));
  g_assert_cmpfloat (get_value (window, 0, "width"), ==, 64);
  g_assert_cmpfloat (get_value (window, 0, "dx"), ==, 1);
  hol_test_close_window (window);
}

static void
test_declared (void)
{
  HolWindow *window = hol_test_open_window ("landscape", 1);

  make_map ("habitat.tif");
  drop (window, "habitat.tif");
  hol_test_answer ("habitat.tif", "use");
  g_assert_true (hol_param_row_get_param (await_row (window, "habitat.tif"))
                 == get_param (window, 0, "habitat"));
  g_assert_cmpuint (hol_test_settle (hol_test_get_page (window, 0))->n_cells, ==, 3);
  hol_test_close_window (window);
}

int
main (int argc, char **argv)
{
  hol_app_test_init (&argc, &argv);
  g_test_add_func ("/inputs/a-series-takes-the-place-of-a-slider-undoably", test_series);
  g_test_add_func ("/inputs/the-portrait-follows-a-series", test_portrait);
  g_test_add_func ("/inputs/a-refusal-is-explained-and-a-column-can-be-named", test_refusals);
  g_test_add_func ("/inputs/a-map-has-a-coast-a-scale-and-coordinates", test_map);
  g_test_add_func ("/inputs/a-declared-one-takes-a-file", test_declared);
  return g_test_run ();
}
