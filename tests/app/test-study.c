/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-app-test.h"

#include <app/export/hol-export-job.h>
#include <app/files/hol-recent.h>
#include <app/files/hol-unsaved.h>
#include <app/hol-open.h>
#include <app/run/hol-archived-page.h>
#include <app/study/hol-recovery.h>
#include <app/study/items/hol-document.h>
#include <app/table/hol-table-page.h>
#include <app/widgets/hol-param-row.h>

static char *
shell (const char *command)
{
  g_autoptr (HolTestResult) result = hol_test_shell (command);

  g_test_message ("%s\n%s", command, result->err);
  g_assert_cmpint (result->status, ==, 0);
  return g_steal_pointer (&result->out);
}

static gboolean
prints (const char *command, const char *expected)
{
  g_autoptr (HolTestResult) result = hol_test_shell (command);

  return g_str_equal (result->out, expected);
}

static const HolWorld *
go_to (HolWindow *window, guint number, guint64 step)
{
  hol_run_seek (hol_test_get_run (window, number), step);
  return hol_test_settle (hol_test_get_page (window, number));
}

static char *
hash (HolWindow *window, guint number)
{
  return hol_test_hash_world (hol_test_settle (hol_test_get_page (window, number)));
}

static void
cull (HolWindow *window, guint number)
{
  HolRun *run = hol_test_get_run (window, number);

  hol_run_use_tool (run, hol_list_find (&hol_run_get_model (run)->schema->tools, "cull"),
                    (HolPoint){ 35.1, 100 / 3.0 }, 20);
  hol_test_settle (hol_test_get_page (window, number));
}

static void
save (HolWindow *window, const char *path)
{
  hol_study_save (hol_window_get_study (window), path, TRUE);
  hol_wait_until (!hol_study_is_saving (hol_window_get_study (window)));
}

static gboolean
is_modified (HolWindow *window)
{
  return hol_study_is_modified (hol_window_get_study (window));
}

static gboolean
has_title (HolWindow *window, const char *title)
{
  return g_str_equal (gtk_window_get_title (GTK_WINDOW (window)), title);
}

static void
move_slider (HolWindow *window, const char *label)
{
  gpointer controls = hol_page_get_controls (hol_test_get_selected_page (window));
  GtkRange *slider =
      hol_test_get_child (hol_test_find (controls, HOL_TYPE_PARAM_ROW, label), "slider");
  gboolean is_handled;

  g_signal_emit_by_name (slider, "change-value", GTK_SCROLL_JUMP,
                         gtk_adjustment_get_upper (gtk_range_get_adjustment (slider)) / 3,
                         &is_handled);
}

static void
paint (HolRunPage *page, const char *tool)
{
  HolWorldView *view = hol_run_page_get_view (page);
  HolRun *run = hol_item_get_run (hol_page_get_item (page));
  guint n_events = hol_run_get_recipe (run)->journal->len;
  double x;
  double y;

  hol_wait_until (hol_world_view_get_camera (view)->width > 0);
  hol_camera_to_view (hol_world_view_get_camera (view), (HolPoint){ 20, 20 }, &x, &y);
  g_object_set (hol_test_get_child (page, "tools"), "tool", tool, NULL);
  hol_test_click (view, x, y);
  hol_wait_until (hol_run_get_recipe (run)->journal->len > n_events);
}

static void
test_day_is_saved_verified_and_reopened (void)
{
  g_autoptr (HolRecipe) recipe = hol_test_new_recipe ("field", "width=64 height=48", 7);
  const HolParam *impact = hol_list_find (&recipe->model->schema->params, "m_b");
  HolWindow *window = hol_test_open_window ("", 0);
  HolRunPage *page = hol_test_add_run (window, recipe);
  const HolParam *palette = hol_list_find (
      &hol_run_item_get_display (hol_page_get_item (page))->settings->params, "palette");
  g_autofree char *stem = NULL;
  g_autofree char *fork = NULL;
  g_autofree char *stem_again = NULL;
  g_autofree char *fork_again = NULL;
  g_autofree char *note = NULL;

  go_to (window, 0, 10);
  move_slider (window, impact->name.label);
  go_to (window, 0, 20);
  paint (page, "meteor");
  go_to (window, 0, 40);
  go_to (window, 0, 30);
  hol_test_activate (window, "fork");
  hol_wait_until (hol_test_count_pages (window) == 2);
  hol_test_settle (hol_test_get_page (window, 1));
  hol_run_set_value (hol_test_get_run (window, 1), impact, 0);
  go_to (window, 1, 50);

  hol_clock_set_group (hol_test_get_clock (window), hol_test_get_run (window, 1), NULL);
  hol_clock_set_time_scale (hol_test_get_clock (window), hol_test_get_run (window, 1), 2.5);
  hol_run_item_set_display_value (hol_test_get_item (window, 1), palette, 1);
  hol_item_set_name (hol_test_get_item (window, 1), "Left <alone>");
  g_object_set (hol_window_get_study (window), "note", "A meteor at 20", NULL);
  g_assert_cmpuint (go_to (window, 0, 35)->step, ==, 35);
  stem = hash (window, 0);
  fork = hash (window, 1);
  hol_wait_until (has_title (window, "• Untitled Study"));

  save (window, "day.holling");
  g_assert_true (has_title (window, "day"));
  hol_wait_until (g_list_model_get_n_items (hol_recent_get_studies ()) > 0);
  hol_test_close_window (window);

  g_free (shell ("env -u DISPLAY holling replay day.holling --verify"));
  g_assert_true (
      prints ("sqlite3 day.holling 'SELECT DISTINCT item, step, coalesce(parameter, tool) "
              "FROM journal' | xargs",
              "1|10|m_b 1|20|meteor 2|10|m_b 2|20|meteor "
              "2|30|m_b\n"));

  window = hol_test_open_window ("day.holling", 2);
  page = hol_test_get_page (window, 1);
  palette = hol_list_find (&hol_run_item_get_display (hol_page_get_item (page))->settings->params,
                           "palette");
  stem_again = hash (window, 0);
  fork_again = hash (window, 1);
  g_assert_cmpstr (stem_again, ==, stem);
  g_assert_cmpstr (fork_again, ==, fork);
  g_assert_cmpuint (hol_series_get_n_rows (hol_run_get_series (hol_test_get_run (window, 0))), ==,
                    41);
  g_assert_cmpstr (panel_widget_get_title (hol_test_get_page (window, 1)), ==, "Left <alone>");
  g_assert_false (hol_clock_are_linked (hol_test_get_clock (window), hol_test_get_run (window, 0),
                                        hol_test_get_run (window, 1)));
  g_assert_cmpfloat (
      hol_clock_get_time_scale (hol_test_get_clock (window), hol_test_get_run (window, 1)), ==,
      2.5);
  g_assert_cmpfloat (
      hol_run_item_get_display (hol_test_get_item (window, 1))->values[palette->name.index], ==, 1);
  g_object_get (hol_window_get_study (window), "note", &note, NULL);
  g_assert_cmpstr (note, ==, "A meteor at 20");

  g_assert_false (is_modified (window));
  go_to (window, 1, 51);
  hol_wait_until (has_title (window, "• day"));
  hol_test_close_window (window);
}

static void
test_fits_come_back (void)
{
  HolWindow *window = hol_test_open_window ("", 0);
  g_autoptr (HolModel) rival = NULL;
  HolTableItem *fitting;
  double sse;

  hol_test_write_file ("mine.ode", "par a=0.5, b=0.03, c=0.8, d=0.02\ninit hare=30, lynx=4\n"
                                   "hare'=a*hare-b*hare*lynx\nlynx'=d*hare*lynx-c*lynx\n");
  rival = hol_catalog_open (hol_test_get_catalog (), "mine.ode", NULL);
  hol_test_activate (window, "add-example::lynx-hare");
  fitting = hol_test_get_item (window, 0);
  hol_table_item_get_problem (fitting)->to = 1915;
  hol_table_item_start (fitting);
  hol_wait_until (hol_table_item_get_result (fitting) != NULL);
  hol_table_item_set_model (fitting, rival);
  hol_table_item_get_problem (fitting)->settings[0].fixed = 0.5;
  hol_table_item_start (fitting);
  hol_wait_until (hol_table_item_get_result (fitting) != NULL);
  sse = hol_table_item_get_result (fitting)->sse;
  save (window, "fits.holling");
  hol_test_close_window (window);

  g_free (shell ("rm mine.ode"));
  window = hol_test_open_window ("fits.holling", 1);
  fitting = hol_test_get_item (window, 0);
  hol_wait_until (hol_table_item_get_result (fitting) != NULL);
  g_assert_cmpfloat (hol_table_item_get_result (fitting)->sse, ==, sse);
  g_assert_cmpfloat (hol_table_item_get_result (fitting)->end_time, ==, 1915);
  g_assert_cmpuint (hol_table_item_get_rivals (fitting)->len, ==, 2);
  g_assert_false (is_modified (window));
  hol_test_close_window (window);
}

static void
test_import_choices_are_kept (void)
{
  g_autoptr (GFile) file = g_file_new_for_path ("jars.csv");
  g_autoptr (GHashTable) choices = hol_dict_new ();
  GHashTable *kept;
  HolWindow *window = hol_test_open_window ("logistic", 1);
  GtkWidget *dialog, *button;

  hol_test_write_file ("jars.csv", "day,jar,n\n1,a,5\n1,b,-999\n2,b,7\n3,b,9\n");
  hol_dict_set (choices, "import.", "where.1", "jar=b");
  dialog = GTK_WIDGET (hol_table_page_import (window, file, choices));
  button = GTK_WIDGET (gtk_window_get_default_widget (GTK_WINDOW (dialog)));
  hol_wait_until (gtk_widget_get_sensitive (button));
  g_signal_emit_by_name (button, "clicked");
  save (window, "jars.holling");
  hol_test_close_window (window);

  window = hol_test_open_window ("jars.holling", 2);
  kept = hol_item_get_settings (hol_test_get_item (window, 1));
  g_assert_cmpstr (hol_dict_get (kept, "import.", "where.1"), ==, "jar=b");
  g_assert_cmpstr (hol_dict_get (kept, "import.", "file"), ==, "jars.csv");
  hol_assert_contains (hol_dict_get (kept, "import.", "note.1"), "-999 read as missing");
  hol_test_close_window (window);
}

static void
test_missing_plugin_loses_nothing (void)
{
  HolWindow *window;
  HolPage *page;
  int height;

  g_free (shell (
      "holling run boom-bust --steps 9 --at 4:cull@9,9 --save a.holling && "
      "cp a.holling old.holling && edit-study old.holling \"UPDATE runs SET revision = 0\" && "
      "edit-study a.holling \"UPDATE runs SET model = 'gone'\""));
  window = hol_test_open_window ("a.holling", 1);
  page = hol_test_get_page (window, 0);
  g_assert_nonnull (hol_test_find (page, GTK_TYPE_LABEL, "\"gone\" is not installed"));
  g_assert_cmpuint (
      hol_series_get_n_rows (hol_item_get_plot_data (hol_page_get_item (page)).series), ==, 10);
  gtk_widget_measure (hol_page_get_controls (page), GTK_ORIENTATION_VERTICAL, -1, &height, NULL,
                      NULL, NULL);
  g_assert_cmpint (height, <, 200);
  save (window, "b.holling");
  hol_test_close_window (window);
  g_free (shell ("edit-study b.holling \"UPDATE runs SET model = 'boom-bust'\" && "
                 "holling replay b.holling --verify"));

  window = hol_test_open_window ("old.holling", 1);
  page = hol_test_get_page (window, 0);
  g_assert_nonnull (hol_test_find (page, GTK_TYPE_LABEL, "made with revision 0"));
  g_signal_emit_by_name (hol_test_find (page, GTK_TYPE_BUTTON, "Run Again"), "clicked");
  g_assert_cmpuint (hol_run_get_wanted (hol_test_get_run (window, 1))->journal->len, ==, 1);
  hol_test_close_window (window);
}

static void
test_model_in_a_study_is_not_the_file_beside_it (void)
{
  HolWindow *window;
  HolDocument *document;

  hol_test_write_file ("decay.ode", "init x=1\nx'=-x\n");
  g_free (shell ("holling run decay.ode --steps 5 --save decay.holling"));
  hol_test_write_file ("decay.ode", "y'=1\n");

  window = hol_test_open_window ("decay.holling", 1);
  document = hol_item_get_document (hol_test_get_item (window, 0));
  hol_wait_until (hol_document_is_shipped (document));
  g_assert_cmpuint (hol_test_settle (hol_test_get_page (window, 0))->step, ==, 5);
  g_assert_cmpstr (hol_run_get_model (hol_test_get_run (window, 0))->text, ==, "init x=1\nx'=-x\n");
  hol_test_close_window (window);
}

static void
test_closing_asks_only_about_work (void)
{
  HolWindow *window = hol_test_open_window (NULL, 2);

  g_object_add_weak_pointer (G_OBJECT (window), (gpointer *) &window);
  hol_test_activate (window, "step");
  hol_test_settle (hol_test_get_page (window, 1));
  gtk_window_close (GTK_WINDOW (window));
  hol_wait_until (g_atomic_pointer_get (&window) == NULL);

  window = hol_test_open_window ("boom-bust", 1);
  g_object_add_weak_pointer (G_OBJECT (window), (gpointer *) &window);
  cull (window, 0);
  gtk_window_close (GTK_WINDOW (window));
  hol_test_answer ("“Untitled Study” has changes", "cancel");

  save (window, "asked.holling");
  go_to (window, 0, 3);
  gtk_window_close (GTK_WINDOW (window));
  hol_test_answer ("“asked” has changes", "save");
  hol_wait_until (g_atomic_pointer_get (&window) == NULL);
  g_assert_true (prints ("sqlite3 asked.holling 'SELECT step FROM runs'", "3\n"));

  window = hol_test_open_window ("asked.holling", 1);
  g_object_add_weak_pointer (G_OBJECT (window), (gpointer *) &window);
  go_to (window, 0, 5);
  gtk_window_close (GTK_WINDOW (window));
  hol_test_answer ("“asked” has changes", "discard");
  hol_wait_until (g_atomic_pointer_get (&window) == NULL);
  g_assert_true (prints ("sqlite3 asked.holling 'SELECT step FROM runs'", "3\n"));
}

static void
test_failures_leave_the_work (void)
{
  HolWindow *window = hol_test_open_window ("boom-bust", 1);

  cull (window, 0);
  hol_test_write_file ("text.holling", "a,b\n");
  hol_open_items (window, (const char *[]){ "text.holling", NULL });
  hol_test_answer ("is not a Holling study", "close");
  save (window, "nowhere/a.holling");
  hol_test_answer ("No such file or directory", "close");
  g_assert_true (is_modified (window));

  save (window, "shared.holling");
  g_free (shell (
      "holling run logistic --steps 1 --save shared.holling; touch -d 2001-01-01 shared.holling"));
  hol_test_activate (window, "save");
  hol_test_answer ("changed by another window or program", "cancel");
  g_assert_true (prints ("sqlite3 shared.holling 'SELECT model FROM runs'", "logistic\n"));
  hol_test_activate (window, "save");
  hol_test_answer ("changed by another window or program", "replace");
  hol_wait_until (prints ("sqlite3 shared.holling 'SELECT model FROM runs'", "boom-bust\n"));
  hol_test_close_window (window);
}

static HolWindow *
get_other_window (HolWindow *window)
{
  for (GList *item = gtk_application_get_windows (GTK_APPLICATION (g_application_get_default ()));
       item != NULL; item = item->next)
    if (HOL_IS_WINDOW (item->data) && item->data != window)
      return item->data;
  return NULL;
}

static void
test_study_displaces_no_work (void)
{
  HolWindow *window = hol_test_open_window ("logistic lotka-volterra", 2);

  g_free (
      shell ("holling run boom-bust --steps 2 --save one.holling && cp one.holling two.holling"));
  hol_test_activate (window, "open-item::one.holling");
  hol_wait_until (has_title (window, "one"));
  g_assert_cmpuint (hol_test_count_pages (window), ==, 1);

  hol_test_activate (window, "open-item::two.holling");
  hol_wait_until (get_other_window (window) != NULL);
  g_assert_true (has_title (get_other_window (window), "two"));
  hol_test_close_window (get_other_window (window));

  /* The window and all in it must go, though these are still being read. */
  hol_open_items (window, (const char *[]){ "two.holling", "field", NULL });
  hol_open_items (window, (const char *[]){ "field", "logistic", NULL });
  hol_test_close_window (window);
}

static void
test_crash_is_recovered (void)
{
  HolWindow *window = hol_test_open_window ("boom-bust", 1);
  g_autofree char *before = NULL;
  g_autofree char *after = NULL;

  save (window, "crash.holling");
  go_to (window, 0, 4);
  cull (window, 0);
  before = hash (window, 0);
  hol_study_autosave (hol_window_get_study (window));
  hol_wait_until (prints ("ls holling/recovery | wc -l", "2\n"));
  g_assert_null (hol_recovery_claim ());

  /* A crash leaves the same two files, with no lock on them. */
  g_free (shell ("cp -a holling/recovery left"));
  hol_test_close_window (window);
  hol_wait_until (prints ("ls -A holling/recovery", ""));
  g_free (shell ("mv left/* holling/recovery"));

  window = hol_test_open_window ("", 0);
  hol_unsaved_offer_recovery (window);
  hol_test_answer ("“crash.holling” had changes", "recover");
  hol_wait_until (has_title (window, "• crash"));
  after = hash (window, 0);
  g_assert_cmpstr (after, ==, before);

  hol_test_activate (window, "save");
  hol_wait_until (prints ("ls -A holling/recovery", ""));
  g_assert_true (prints ("sqlite3 crash.holling 'SELECT step FROM runs'", "4\n"));
  hol_test_close_window (window);
}

static void
test_damaged_study (void)
{
  HolWindow *window;

  g_free (shell ("holling run logistic --steps 9 --save torn.holling && "
                 "sqlite3 torn.holling \"INSERT INTO items VALUES (2, 'Lost', NULL, NULL, 1)\""));
  window = hol_test_open_window ("torn.holling", 1);
  hol_test_answer ("unreadable: item 2 (Lost)", "close");
  g_assert_null (hol_study_get_path (hol_window_get_study (window)));
  hol_test_close_window (window);
}

static void
export_to (HolWindow *window, HolExportKind kind, const char *path)
{
  g_autoptr (HolExport) export = hol_export_new (kind, hol_test_get_page (window, 0));

  if (kind == HOL_EXPORT_AGENTS)
    export->agents = hol_list_find (&export->shown->world->schema->tables, "sheep");
  export->from = 0;
  export->every = 5;
  hol_export_start (export, hol_window_get_study (window), path);
  hol_wait_until (g_file_test (path, G_FILE_TEST_EXISTS));
}

static char *
read_clipboard (HolWindow *window)
{
  g_auto (GValue) value = G_VALUE_INIT;

  g_value_init (&value, G_TYPE_STRING);
  g_assert_true (gdk_content_provider_get_value (
      gdk_clipboard_get_content (gtk_widget_get_clipboard (GTK_WIDGET (window))), &value, NULL));
  return g_value_dup_string (&value);
}

static void
test_exports_are_those_of_the_command_line (void)
{
  HolWindow *window = hol_test_open_window ("boom-bust", 1);
  g_autofree char *line = NULL;
  g_autofree char *command = NULL;

  go_to (window, 0, 3);
  cull (window, 0);
  go_to (window, 0, 12);
  export_to (window, HOL_EXPORT_SERIES, "series.csv");
  export_to (window, HOL_EXPORT_AGENTS, "sheep.csv");
  export_to (window, HOL_EXPORT_GRIDS, "grids.nc");
  export_to (window, HOL_EXPORT_IMAGE, "view.png");
  export_to (window, HOL_EXPORT_VIDEO, "film.mp4");

  hol_test_activate (window, "export-video");
  hol_test_answer ("13 frames", "cancel");

  hol_test_activate (window, "copy-command");
  line = read_clipboard (window);
  command =
      g_strdup_printf ("%s | cmp - series.csv && %s --every 5 --grids g.nc --table sheep=s.csv "
                       "&& cmp g.nc grids.nc && cmp s.csv sheep.csv",
                       line, line);
  g_free (shell (command));
  g_assert_true (prints ("for f in film.mp4 view.png; do ffprobe -loglevel error -count_frames "
                         "-show_entries stream=width,nb_read_frames -of csv=p=0 $f; done",
                         "960,4\n1600,1\n"));
  hol_test_close_window (window);
}

static void
test_cancelled_video_leaves_the_old_file (void)
{
  HolWindow *window = hol_test_open_window ("", 0);
  g_autoptr (HolRecipe) recipe = hol_test_new_recipe ("field", "width=8 height=8", 1);
  g_autoptr (HolExport) film = NULL;

  hol_test_add_run (window, recipe);
  go_to (window, 0, 20000);
  film = hol_export_new (HOL_EXPORT_VIDEO, hol_test_get_page (window, 0));
  film->from = 0;
  hol_test_write_file ("long.mp4", "old");
  hol_export_start (film, hol_window_get_study (window), "long.mp4");

  hol_wait_until (hol_test_find (window, GTK_TYPE_LABEL, "Saving long.mp4") != NULL);
  hol_wait_until (prints ("ls -A | grep -c draft", "1\n"));
  g_signal_emit_by_name (hol_test_find (window, GTK_TYPE_BUTTON, "Cancel"), "clicked");
  hol_wait_until (prints ("ls -A | grep draft; cat long.mp4", "old"));
  hol_test_close_window (window);
}

static void
test_command_is_quoted_or_points_to_the_study (void)
{
  HolWindow *window = hol_test_open_window ("", 0);
  g_autofree char *line = NULL;
  g_autofree char *rows = NULL;
  g_autofree char *replay = NULL;
  g_autofree char *replayed = NULL;
  const HolParam *rate;

  g_free (
      shell ("mkdir \"it's \\$(here)\" && echo \"par v=1\nx'=v\" > \"it's \\$(here)/ramp.ode\""));
  hol_open_items (window, (const char *[]){ "it's $(here)/ramp.ode", NULL });
  hol_wait_until (hol_test_count_pages (window) == 1);
  go_to (window, 0, 2);
  hol_test_activate (window, "copy-command");
  line = read_clipboard (window);
  rows = shell (line);
  hol_assert_contains (rows, "\n2,");

  rate = hol_list_find (&hol_run_get_model (hol_test_get_run (window, 0))->schema->params, "v");
  for (guint step = 3; step < 110; step++)
    {
      go_to (window, 0, step);
      hol_run_set_value (hol_test_get_run (window, 0), rate, step);
    }
  go_to (window, 0, 120);
  hol_test_activate (window, "copy-command");
  hol_test_answer ("more strokes and slider moves", "close");

  save (window, "it's $(here)/a b.holling");
  hol_test_activate (window, "copy-command");
  replay = read_clipboard (window);
  replayed = shell (replay);
  g_assert_true (g_str_has_prefix (replayed, rows));
  hol_assert_contains (replayed, "\n120,");
  hol_test_close_window (window);
}

int
main (int argc, char **argv)
{
  hol_app_test_init (&argc, &argv);

  g_test_add_func ("/study/day-by-hand-is-saved-verified-and-reopened",
                   test_day_is_saved_verified_and_reopened);
  g_test_add_func ("/study/fits-come-back-with-their-rules-and-rivals", test_fits_come_back);
  g_test_add_func ("/study/missing-plugin-loses-nothing", test_missing_plugin_loses_nothing);
  g_test_add_func ("/study/model-in-a-study-is-not-the-file-beside-it",
                   test_model_in_a_study_is_not_the_file_beside_it);
  g_test_add_func ("/study/closing-asks-only-about-work", test_closing_asks_only_about_work);
  g_test_add_func ("/study/failures-leave-the-work", test_failures_leave_the_work);
  g_test_add_func ("/study/opening-displaces-no-work", test_study_displaces_no_work);
  g_test_add_func ("/study/crash-is-recovered", test_crash_is_recovered);
  g_test_add_func ("/export/files-are-those-of-the-command-line",
                   test_exports_are_those_of_the_command_line);
  g_test_add_func ("/export/cancelled-video-leaves-the-old-file",
                   test_cancelled_video_leaves_the_old_file);
  g_test_add_func ("/export/command-is-quoted-or-points-to-the-study",
                   test_command_is_quoted_or_points_to_the_study);
  g_test_add_func ("/study/a-table-keeps-the-choices-of-its-import", test_import_choices_are_kept);
  g_test_add_func ("/study/a-damaged-one-opens-in-part-and-without-its-file", test_damaged_study);
  return g_test_run ();
}
