/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-app-test.h"

#include <app/editor/hol-editor-panel.h>
#include <app/study/items/hol-document.h>

#define DECAY "x' = -a*x - b\npar a=1, b=0\ninit x=1\n"
#define GROWTH "x' = a*x + b + c\npar c=7, b=5, a=1\ninit x=1\n"

static HolRun *
get_run (HolWindow *window)
{
  return hol_test_get_run (window, 0);
}

static HolDocument *
get_document (HolWindow *window)
{
  return hol_item_get_document (hol_test_get_item (window, 0));
}

static GtkTextBuffer *
get_buffer (HolWindow *window)
{
  return gtk_text_view_get_buffer (
      hol_test_get_child (hol_dock_get_panel (hol_window_get_dock (window), "editor"), "view"));
}

static void
type_over (HolWindow *window, const char *text)
{
  GtkTextIter start;
  GtkTextIter end;

  gtk_text_buffer_get_bounds (get_buffer (window), &start, &end);
  gtk_text_buffer_delete (get_buffer (window), &start, &end);
  gtk_text_buffer_insert (get_buffer (window), &start, text, -1);
  g_assert_true (hol_document_is_modified (get_document (window)));
}

static const HolParam *
get_param (HolWindow *window, const char *id)
{
  return hol_list_find (&hol_run_get_model (get_run (window))->schema->params, id);
}

static double
get_value (HolWindow *window, const char *id)
{
  return hol_run_get_wanted (get_run (window))->values[get_param (window, id)->name.index];
}

static gboolean
runs (HolWindow *window, const char *text)
{
  return g_str_equal (hol_run_get_model (get_run (window))->text, text);
}

static gboolean
holds (const char *path, const char *expected)
{
  g_autofree char *text = hol_test_read_file (path);

  return g_str_equal (text, expected);
}

static void
use_editor (HolWindow *window, const char *action)
{
  g_assert_true (gtk_widget_activate_action (hol_test_find (window, HOL_TYPE_EDITOR_PANEL, NULL),
                                             action, NULL));
}

static HolWindow *
open_decay (const char *items, guint n_pages)
{
  HolWindow *window;

  hol_test_write_file ("decay.ode", DECAY);
  window = hol_test_open_window (items, n_pages);
  hol_test_select_page (window, hol_test_get_page (window, 0));
  hol_test_activate (window, "editor");
  return window;
}

static void
test_apply (void)
{
  HolWindow *window = open_decay ("decay.ode logistic", 2);
  GtkWidget *frame = gtk_widget_get_ancestor (hol_test_get_page (window, 0), PANEL_TYPE_FRAME);

  hol_run_set_value (get_run (window), get_param (window, "a"), 0.25);
  type_over (window, GROWTH);
  use_editor (window, "editor.apply");
  hol_wait_until (runs (window, GROWTH));

  g_assert_cmpfloat (get_value (window, "a"), ==, 0.25);
  g_assert_cmpfloat (get_value (window, "b"), ==, 5);
  g_assert_cmpuint (hol_test_count_pages (window), ==, 2);
  g_assert_true (gtk_widget_is_ancestor (hol_test_get_page (window, 0), frame));
  g_assert_true (holds ("decay.ode", DECAY));

  use_editor (window, "editor.save");
  hol_wait_until (!hol_document_is_modified (get_document (window)));
  g_assert_true (holds ("decay.ode", GROWTH));
  hol_test_close_window (window);
}

static void
test_remarks (void)
{
  static const char *const parts[] = { "before the start x is 0", "@ delay=", "Stratonovich" };
  HolWindow *window = open_decay ("decay.ode", 1);

  g_assert_null (hol_test_find (window, GTK_TYPE_LABEL, "XPPAUT"));
  type_over (window, "x' = w - delay(x, 1)\nwiener w\ninit x=1\n");
  use_editor (window, "editor.apply");
  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    hol_wait_until (hol_test_find (window, ADW_TYPE_ACTION_ROW, parts[i]) != NULL);

  use_editor (window, "editor.save");
  hol_wait_until (!hol_document_is_modified (get_document (window)));
  hol_test_close_window (window);
}

static void
test_mistake (void)
{
  HolWindow *window = open_decay ("decay.ode", 1);
  GtkTextBuffer *buffer = get_buffer (window);
  g_autofree char *marked = NULL;
  GtkTextTag *tag;
  GtkTextIter start;
  GtkTextIter end;

  type_over (window, "par a=1\nx' = a*wolves + 1\n");
  use_editor (window, "editor.apply");
  hol_wait_until (hol_test_find (window, GTK_TYPE_LABEL, "Line 2: ") != NULL);
  g_assert_true (runs (window, DECAY));

  tag = gtk_text_tag_table_lookup (gtk_text_buffer_get_tag_table (buffer), "problem-word");
  gtk_text_buffer_get_start_iter (buffer, &start);
  gtk_text_iter_forward_to_tag_toggle (&start, tag);
  end = start;
  gtk_text_iter_forward_to_tag_toggle (&end, tag);
  marked = gtk_text_iter_get_text (&start, &end);
  g_assert_cmpstr (marked, ==, "wolves");
  hol_test_close_window (window);
}

static void
test_highlighting (void)
{
  static const char *const cases[][2] = { { "logistic", "holling-ode" },
                                          { "grassland", "holling-web" } };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      HolWindow *window = open_decay (cases[i][0], 1);
      GtkSourceBuffer *buffer = GTK_SOURCE_BUFFER (get_buffer (window));

      hol_wait_until (gtk_source_buffer_get_language (buffer) != NULL);
      g_assert_cmpstr (gtk_source_language_get_id (gtk_source_buffer_get_language (buffer)), ==,
                       cases[i][1]);
      hol_test_close_window (window);
    }
}

static void
test_outside_edit (void)
{
  HolWindow *window = open_decay ("decay.ode", 1);

  hol_test_write_file ("decay.ode", GROWTH);
  hol_wait_until (runs (window, GROWTH));

  type_over (window, "x' = 1\n");
  hol_test_write_file ("decay.ode", DECAY);
  hol_wait_until (hol_document_has_conflict (get_document (window)));
  g_assert_cmpint (gtk_text_buffer_get_char_count (get_buffer (window)), ==, strlen ("x' = 1\n"));

  use_editor (window, "editor.revert");
  hol_wait_until (runs (window, DECAY));
  hol_test_close_window (window);
}

static void
test_python (void)
{
  g_autoptr (HolTestResult) created = NULL;
  g_autofree char *original = NULL;
  g_autofree char *edited = NULL;
  HolWindow *window;

  if (!hol_catalog_knows (hol_test_get_catalog (), "walk.py"))
    {
      g_test_skip ("the Python plugin is not built");
      return;
    }

  created = hol_test_shell ("holling new walk --lang python");
  g_assert_cmpint (created->status, ==, 0);
  original = hol_test_read_file ("walk/walk.py");
  edited = g_strconcat (original, "# Edited\n", NULL);
  window = open_decay ("walk/walk.py", 1);

  hol_test_write_file ("walk/walk.py", "x = 1\ny = z\n");
  hol_wait_until (hol_test_find (window, GTK_TYPE_LABEL, "Line 2: NameError") != NULL);
  hol_test_write_file ("walk/walk.py", edited);
  hol_wait_until (runs (window, edited));
  hol_test_close_window (window);
}

static void
test_shipped (void)
{
  HolWindow *window = open_decay ("logistic", 1);
  HolDocument *document = get_document (window);
  g_autofree char *path = g_strdup (hol_document_get_path (document));
  g_autofree char *original = hol_test_read_file (path);

  hol_wait_until (hol_document_is_shipped (document));
  type_over (window, GROWTH);
  g_assert_no_errno (symlink (path, "link.ode"));
  hol_document_save_to (document, "link.ode");
  hol_test_answer ("comes with a plugin", "close");

  hol_document_save_to (document, "mine.ode");
  hol_wait_until (runs (window, GROWTH));
  g_assert_cmpstr (hol_run_get_model (get_run (window))->schema->id, ==, "mine");
  g_assert_false (hol_document_is_shipped (document));
  g_assert_true (holds ("mine.ode", GROWTH));
  g_assert_true (holds (path, original));
  hol_test_close_window (window);
}

static void
test_closing_page (void)
{
  HolWindow *window = open_decay ("decay.ode", 1);
  g_autoptr (GCancellable) shutting =
      g_object_ref (hol_study_get_shutting (hol_window_get_study (window)));

  type_over (window, GROWTH);
  hol_test_activate (window, "close-page");
  hol_test_activate (window, "undo");
  g_assert_cmpint (gtk_text_buffer_get_char_count (get_buffer (window)), ==, strlen (GROWTH));

  hol_test_activate (window, "close-page");
  gtk_window_close (GTK_WINDOW (window));
  hol_test_answer ("decay.ode has edits", "save");
  hol_wait_until (g_cancellable_is_cancelled (shutting));
  g_assert_true (holds ("decay.ode", GROWTH));
  hol_run_thread_wait_for_dismissed ();
}

static void
test_closing_window (void)
{
  HolWindow *window = open_decay ("decay.ode", 1);
  g_autoptr (GCancellable) closing =
      g_object_ref (hol_study_get_shutting (hol_window_get_study (window)));

  type_over (window, GROWTH);
  gtk_window_close (GTK_WINDOW (window));
  hol_test_answer ("Save Changes?", "cancel");
  g_assert_false (g_cancellable_is_cancelled (closing));

  gtk_window_close (GTK_WINDOW (window));
  hol_test_answer ("Save Changes?", "save");
  hol_wait_until (g_cancellable_is_cancelled (closing));
  g_assert_true (holds ("decay.ode", GROWTH));
  hol_run_thread_wait_for_dismissed ();
}

static void
test_plugins (void)
{
  HolWindow *window = hol_test_open_window ("logistic", 1);
  GtkWindow *dialog;

  hol_test_activate (window, "plugins");
  dialog = hol_test_find_dialog ("reads .ode files");
  g_assert_nonnull (dialog);
  g_assert_null (hol_test_find (dialog, GTK_TYPE_LABEL, "did not load"));
  gtk_window_destroy (dialog);
  hol_test_close_window (window);
}

static void
test_last_text_is_forgotten (void)
{
  HolWindow *window = hol_test_open_window ("pursuit logistic competition", 3);
  GtkTextView *view;
  GdkRectangle cursor;

  hol_test_activate (window, "editor");
  view =
      hol_test_find (hol_test_find (window, HOL_TYPE_EDITOR_PANEL, NULL), GTK_TYPE_TEXT_VIEW, NULL);

  /* Each text is measured, as for an input method, and gives way to none before it is drawn. */
  for (guint number = 1; number < 3; number++)
    {
      GtkTextBuffer *buffer = NULL;

      hol_test_select_page (window, hol_test_get_page (window, number));
      g_set_weak_pointer (&buffer, gtk_text_view_get_buffer (view));
      g_main_context_iteration (NULL, FALSE);
      gtk_text_view_get_cursor_locations (view, NULL, &cursor, NULL);
      g_assert_cmpint (cursor.height, >, 0);
      hol_test_select_page (window, hol_test_get_page (window, 0));
      hol_study_replace (hol_window_get_study (window), hol_test_get_item (window, number),
                         hol_run_item_new (hol_run_get_wanted (hol_test_get_run (window, 0))));
      hol_wait_until (buffer == NULL);
      gtk_text_view_get_cursor_locations (view, NULL, &cursor, NULL);
    }
  hol_test_close_window (window);
}

int
main (int argc, char **argv)
{
  hol_app_test_init (&argc, &argv);
  g_test_add_func ("/editor/applying-keeps-changed-values-and-the-place", test_apply);
  g_test_add_func ("/editor/a-mistake-is-marked-and-the-run-goes-on", test_mistake);
  g_test_add_func ("/editor/what-an-author-may-not-expect-is-shown", test_remarks);
  g_test_add_func ("/editor/highlights-equations-and-webs", test_highlighting);
  g_test_add_func ("/editor/an-outside-edit-reloads-unless-there-are-edits-here",
                   test_outside_edit);
  g_test_add_func ("/editor/a-python-file-reloads-too", test_python);
  g_test_add_func ("/editor/a-shipped-file-is-only-copied", test_shipped);
  g_test_add_func ("/editor/a-closed-page-keeps-its-edits", test_closing_page);
  g_test_add_func ("/editor/closing-the-window-asks-about-edits", test_closing_window);
  g_test_add_func ("/plugins/dialog-says-what-loaded", test_plugins);
  g_test_add_func ("/editor/text-of-the-last-page-is-forgotten", test_last_text_is_forgotten);
  return g_test_run ();
}
