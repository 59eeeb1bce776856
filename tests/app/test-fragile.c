/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Users' code that crashes, exits or hangs, under the window. */

#include "hol-app-test.h"

#include <app/hol-open.h>
#include <app/run/hol-run-banner.h>
#include <app/welcome/hol-preview.h>
#include <glib/gstdio.h>
#include <signal.h>

/* The twin of fragile.c. */
static const char script[] = "import os, signal\n"
                             "import holling as hol\n"
                             "def go_past(place):\n"
                             "  fault = open('fault').read().split()\n"
                             "  if fault[0] != place: return\n"
                             "  open('misbehaving', 'w').write(str(os.getpid()))\n"
                             "  if fault[1] == 'exit': os._exit(3)\n"
                             "  if fault[1] == 'crash':\n"
                             "    signal.signal(signal.SIGSEGV, signal.SIG_DFL)\n"
                             "    signal.raise_signal(signal.SIGSEGV)\n"
                             "  sum(range(10**18))\n"
                             "go_past('load')\n"
                             "class Fragile(hol.Model):\n"
                             "  rate = hol.Real(1, 0, 20)\n"
                             "  count = hol.Scalar()\n"
                             "  def step(self):\n"
                             "    self.count += self.rate\n"
                             "    if self.steps == 100: go_past('step')\n";

typedef struct
{
  const char *model;
  const char *how;
  const char *told;
} Fault;

static const Fault faults[] = {
  { "fragile", "crash", "crashed with signal SIGSEGV" },
  { "fragile", "exit", "exited with status 3" },
  { "fragile", "hang", "did not answer" },
  { "fragile.py", "crash", "fragile.py crashed with signal SIGSEGV" },
  { "fragile.py", "exit", "fragile.py exited with status 3" },
  { "fragile.py", "hang", "did not answer" },
};

static void
set_fault (const char *place, const char *how)
{
  g_autofree char *text = g_strconcat (place, " ", how, NULL);

  g_unlink ("misbehaving");
  hol_test_write_file ("fault", text);
}

static gboolean
hangs (const Fault *fault)
{
  return g_str_equal (fault->how, "hang");
}

/* 0 until there is one. */
static int
find_culprit (void)
{
  g_autofree char *text = NULL;

  return g_file_get_contents ("misbehaving", &text, NULL, NULL)
             ? (int) g_ascii_strtoll (text, NULL, 10)
             : 0;
}

/* An orphan that has ended may wait long to be collected. */
static gboolean
is_running (int process)
{
  g_autofree char *path = g_strdup_printf ("/proc/%d/stat", process);
  g_autofree char *status = NULL;

  return g_file_get_contents (path, &status, NULL, NULL) && strstr (status, ") Z ") == NULL;
}

/* It has a run of a built-in model, at step 50 and unsaved. */
static HolWindow *
open_window (void)
{
  HolWindow *window;

  set_fault ("none", "");
  hol_test_write_file ("fragile.py", script);
  hol_test_install_fragile (1);
  window = hol_test_open_window ("wolf-sheep", 1);
  hol_run_advance (hol_test_get_run (window, 0), 50);
  hol_test_settle (hol_test_get_page (window, 0));
  return window;
}

static void
open_model (HolWindow *window, const char *name)
{
  hol_open_items (window, (const char *[]){ name, NULL });
}

static HolRunPage *
add_run (HolWindow *window, const char *name)
{
  open_model (window, name);
  hol_wait_until (hol_test_count_pages (window) == 2);
  hol_test_settle (hol_test_get_page (window, 1));

  return hol_test_get_page (window, 1);
}

static void
answer_banner (HolRunPage *page, const char *message, const char *offer)
{
  hol_wait_until (hol_test_find (page, HOL_TYPE_RUN_BANNER, message) != NULL);
  g_signal_emit_by_name (
      hol_test_find (hol_test_find (page, HOL_TYPE_RUN_BANNER, message), GTK_TYPE_BUTTON, offer),
      "clicked");
}

/* The first run goes on, and the study can be saved with all that it had. */
static void
assert_alive (HolWindow *window, guint n_items, guint64 last_step)
{
  HolStudy *study = hol_window_get_study (window);
  g_autoptr (HolStoredStudy) saved = NULL;
  const HolStoredItem *last;

  hol_run_seek (hol_test_get_run (window, 0), 60);
  g_assert_cmpuint (hol_test_settle (hol_test_get_page (window, 0))->step, ==, 60);

  hol_study_save (study, "day.holling", TRUE);
  hol_wait_until (!hol_study_is_saving (study));
  saved = hol_stored_study_load ("day.holling", NULL, NULL);
  g_assert_cmpuint (saved->items->len, ==, n_items);
  last = saved->items->pdata[n_items - 1];
  g_assert_cmpuint (last->run->step, ==, last_step);
  g_assert_cmpuint (last->run->n_rows, ==, last_step + 1);
}

static void
close_window (HolWindow *window)
{
  int culprit = find_culprit ();

  g_assert_cmpint (culprit, >, 0);
  g_assert_cmpint (culprit, !=, getpid ());
  hol_test_close_window (window);
  hol_wait_until (!is_running (culprit));
}

static void
test_step (gconstpointer data)
{
  const Fault *fault = data;
  HolWindow *window = open_window ();
  HolRunPage *page = add_run (window, fault->model);

  set_fault ("step", fault->how);
  hol_run_advance (hol_test_get_run (window, 1), 500);
  if (hangs (fault))
    answer_banner (page, "may be stuck", "Stop");

  hol_wait_until (hol_test_find (page, HOL_TYPE_RUN_BANNER, fault->told) != NULL);
  g_assert_cmpfloat (hol_test_settle (page)->scalars[0], ==, 100);
  assert_alive (window, 2, 100);
  close_window (window);
}

static void
test_load (gconstpointer data)
{
  const Fault *fault = data;
  HolWindow *window = open_window ();

  set_fault ("load", fault->how);
  if (g_str_has_suffix (fault->model, ".py"))
    {
      open_model (window, fault->model);
      hol_wait_until (find_culprit () > 0);
      if (!hangs (fault))
        hol_test_answer (fault->told, "close");
    }
  else
    {
      hol_test_install_fragile (2);
      hol_wait_until (hol_test_find (window, GTK_TYPE_LABEL, "did not load") != NULL);
      hol_test_activate (window, "plugins");
      hol_wait_until (hol_test_find_dialog (fault->told) != NULL);
      gtk_window_close (hol_test_find_dialog (fault->told));
    }

  assert_alive (window, 1, 60);
  close_window (window);
}

static void
test_preview (gconstpointer data)
{
  const Fault *fault = data;
  HolWindow *window = open_window ();
  HolCatalog *catalog = hol_study_get_catalog (hol_window_get_study (window));
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
  GtkWindow *gallery = g_object_new (GTK_TYPE_WINDOW, "child", box, NULL);
  HolPreviews *previews = hol_previews_new (box);
  const char *names[] = { fault->model, "logistic" };
  GtkPicture *pictures[G_N_ELEMENTS (names)];

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autoptr (HolModel) model = hol_catalog_open (catalog, names[i], NULL);
      g_autoptr (HolRecipe) recipe = hol_recipe_new (model);

      pictures[i] = GTK_PICTURE (gtk_picture_new ());
      gtk_box_append (GTK_BOX (box), GTK_WIDGET (pictures[i]));
      hol_previews_add_run (previews, pictures[i], recipe, 300);
    }

  set_fault ("step", fault->how);
  gtk_window_present (gallery);
  hol_wait_until (gtk_picture_get_paintable (pictures[1]) != NULL);
  g_assert_null (gtk_picture_get_paintable (pictures[0]));
  if (!hangs (fault))
    hol_assert_contains (gtk_widget_get_tooltip_text (GTK_WIDGET (pictures[0])), fault->told);
  hol_previews_free (previews);
  gtk_window_destroy (gallery);

  assert_alive (window, 1, 60);
  close_window (window);
}

static void
test_rebuild (void)
{
  HolWindow *window = open_window ();
  HolRunPage *page = add_run (window, "fragile");
  HolRun *run = hol_test_get_run (window, 1);
  g_autoptr (HolItem) crashed = g_object_ref (hol_test_get_item (window, 1));

  set_fault ("step", "crash");
  hol_run_advance (run, 10);
  hol_test_settle (page);
  hol_run_set_value (run, hol_list_find (&hol_run_get_model (run)->schema->params, "rate"), 3);
  hol_run_advance (run, 500);
  hol_wait_until (hol_test_find (page, HOL_TYPE_RUN_BANNER, "Fragile Things") != NULL);

  hol_test_write_file ("fault", "none");
  hol_test_install_fragile (2);
  answer_banner (page, "rebuilt", "Run Again");
  hol_wait_until (!hol_item_is_open (crashed));

  hol_run_seek (hol_test_get_run (window, 1), 200);
  g_assert_cmpfloat (hol_test_settle (hol_test_get_page (window, 1))->scalars[0], ==,
                     2 * (10 + 3 * 190));

  hol_study_undo (hol_window_get_study (window));
  g_assert_true (hol_item_is_open (crashed));
  hol_wait_until (hol_run_get_snapshot (hol_item_get_run (crashed)) != NULL);
  g_assert_cmpfloat (hol_run_get_snapshot (hol_item_get_run (crashed))->world->scalars[0], ==,
                     10 + 3 * 90);
  g_clear_object (&crashed);
  close_window (window);
}

static void
test_hang_holds_back_no_other (void)
{
  HolWindow *window = open_window ();
  HolRun *sound = hol_test_get_run (window, 0);
  HolRun *hung;
  guint64 step;

  add_run (window, "fragile");
  hung = hol_test_get_run (window, 1);
  hol_test_link (window, 1, 0);
  set_fault ("step", "hang");
  hol_test_activate (window, "speed::max");
  hol_test_activate (window, "playing");

  hol_wait_until (find_culprit () > 0 && hol_run_is_stalled (hung) && !hol_run_is_busy (sound));
  step = hol_run_get_snapshot (sound)->world->step;
  hol_wait_until (hol_run_get_snapshot (sound)->world->step > step + 20);
  g_assert_true (hol_run_is_stalled (hung));
  close_window (window);
}

/* Its second run had a rate of 1 for 10 steps and of 3 for 10 more, under the first build. The
 * second counts double. */
static HolWindow *
open_rebuilt (void)
{
  HolWindow *window = open_window ();
  HolRunPage *page = add_run (window, "fragile");
  HolRun *run = hol_test_get_run (window, 1);

  hol_run_seek (run, 10);
  hol_run_set_value (run, hol_list_find (&hol_run_get_model (run)->schema->params, "rate"), 3);
  hol_run_advance (run, 10);
  g_assert_cmpfloat (hol_test_settle (page)->scalars[0], ==, 10 + 3 * 10);
  hol_test_install_fragile (2);
  hol_wait_until (hol_run_item_is_rebuilt (hol_test_get_item (window, 1)));
  return window;
}

static void
test_reset_after_rebuild (void)
{
  HolWindow *window = open_rebuilt ();

  hol_test_activate (window, "reset");
  hol_wait_until (!hol_run_item_is_rebuilt (hol_test_get_item (window, 1)));
  g_assert_cmpuint (hol_test_count_pages (window), ==, 2);
  hol_run_seek (hol_test_get_run (window, 1), 20);
  g_assert_cmpfloat (hol_test_settle (hol_test_get_page (window, 1))->scalars[0], ==, 2 * 3 * 20);
  hol_test_close_window (window);
}

static void
test_fork_after_rebuild (void)
{
  HolWindow *window = open_rebuilt ();

  hol_test_activate (window, "fork");
  hol_wait_until (hol_test_count_pages (window) == 3);
  g_assert_false (hol_run_item_is_rebuilt (hol_test_get_item (window, 2)));
  hol_assert_contains (hol_item_get_name (hol_test_get_item (window, 2)), "fork at 20");
  g_assert_cmpfloat (hol_test_settle (hol_test_get_page (window, 2))->scalars[0], ==,
                     2 * (10 + 3 * 10));
  g_assert_cmpfloat (hol_test_settle (hol_test_get_page (window, 1))->scalars[0], ==, 10 + 3 * 10);
  hol_test_close_window (window);
}

static void
test_killed_window (gconstpointer model)
{
  g_autoptr (GSubprocess) window = NULL;
  g_autoptr (GError) error = NULL;

  hol_test_write_file ("fragile.py", script);
  hol_test_install_fragile (1);
  set_fault ("step", "hang");
  window = g_subprocess_new (G_SUBPROCESS_FLAGS_NONE, &error, HOL_TEST_WORKBENCH, model, NULL);
  g_assert_no_error (error);

  hol_wait_until (find_culprit () > 0);
  g_assert_true (is_running (find_culprit ()));
  g_subprocess_force_exit (window);
  hol_wait_until (!is_running (find_culprit ()));
}

static void
add_faults (const char *claim, GTestDataFunc test)
{
  for (guint i = 0; i < G_N_ELEMENTS (faults); i++)
    {
      g_autofree char *path =
          g_strdup_printf ("/fragile/%s/%s-%s", claim, faults[i].model, faults[i].how);

      g_test_add_data_func (path, &faults[i], test);
    }
}

int
main (int argc, char **argv)
{
  hol_app_test_init (&argc, &argv);

  add_faults ("a-bad-step-costs-only-its-run", test_step);
  add_faults ("a-bad-load-costs-nothing", test_load);
  add_faults ("a-bad-preview-costs-only-its-picture", test_preview);
  g_test_add_func ("/fragile/a-rebuilt-plugin-runs-the-same-journal", test_rebuild);
  g_test_add_func ("/fragile/reset-uses-a-rebuilt-plugin", test_reset_after_rebuild);
  g_test_add_func ("/fragile/so-does-a-fork", test_fork_after_rebuild);
  g_test_add_func ("/fragile/a-hung-run-holds-back-no-linked-one", test_hang_holds_back_no_other);
  g_test_add_data_func ("/fragile/no-worker-outlives-a-killed-window/c", "fragile",
                        test_killed_window);
  g_test_add_data_func ("/fragile/no-worker-outlives-a-killed-window/python", "fragile.py",
                        test_killed_window);
  return g_test_run ();
}
