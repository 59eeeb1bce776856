/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What only the window reads of a study. The rows and the states are checked by check.py. */

#include "../app/hol-app-test.h"

#include <app/study/items/hol-table-item.h>

static HolWindow *
open_copy (const char *study, guint n_pages)
{
  g_autofree char *command = g_strdup_printf ("cp '" HOL_TEST_RELEASES "/%s' old.holling", study);
  g_autoptr (HolTestResult) result = hol_test_shell (command);

  g_assert_cmpint (result->status, ==, 0);
  return hol_test_open_window ("old.holling", n_pages);
}

static void
test_0_1 (void)
{
  static const guint64 steps[] = { 8, 14, 10, 10, 10 };
  HolWindow *window = open_copy ("0.1/workbench.holling", G_N_ELEMENTS (steps) + 1);
  HolRunPage *fork = hol_test_get_page (window, 1);
  HolTableItem *fitting = hol_test_get_item (window, G_N_ELEMENTS (steps));
  HolClock *clock = hol_test_get_clock (window);
  const HolDisplay *display = hol_run_item_get_display (hol_page_get_item (fork));
  const HolParam *palette = hol_list_find (&display->settings->params, "palette");
  g_autofree char *note = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (steps); i++)
    g_assert_cmpuint (hol_test_settle (hol_test_get_page (window, i))->step, ==, steps[i]);

  /* The last two are equations. */
  for (guint i = 0; i < G_N_ELEMENTS (steps); i++)
    g_assert_cmpint (hol_run_is_outdated (hol_test_get_run (window, i)), ==, i >= 3);

  g_assert_cmpstr (panel_widget_get_title (PANEL_WIDGET (fork)), ==, "Fork");
  g_assert_cmpuint (hol_run_get_recipe (hol_item_get_run (hol_page_get_item (fork)))->journal->len,
                    ==, 2);
  g_assert_false (
      hol_clock_are_linked (clock, hol_test_get_run (window, 0), hol_test_get_run (window, 1)));

  g_assert_cmpfloat (hol_clock_get_time_scale (clock, hol_item_get_run (hol_page_get_item (fork))),
                     ==, 2.5);
  g_assert_cmpfloat (display->values[palette->name.index], ==, 1);

  hol_wait_until (hol_table_item_get_result (fitting) != NULL);
  g_assert_cmpfloat (hol_table_item_get_problem (fitting)->settings[0].fixed, ==, 0.5);
  g_assert_cmpfloat (hol_table_item_get_result (fitting)->end_time, ==, 1915);

  g_object_get (hol_window_get_study (window), "note", &note, NULL);
  g_assert_cmpstr (note, ==, "A cull at step 4, and a fork at step 8");
  g_assert_false (hol_study_is_modified (hol_window_get_study (window)));
  hol_test_close_window (window);
}

/* That study has only one run that is linked, so a copy is given a second. */
static void
test_0_1_links (void)
{
  g_autoptr (HolTestResult) result = NULL;
  HolWindow *window;

  hol_test_close_window (open_copy ("0.1/workbench.holling", 6));
  result = hol_test_shell (
      "chmod u+w old.holling && sqlite3 old.holling \"UPDATE settings SET value = 'true' WHERE key = 'linked' AND item = 3\"");
  g_assert_cmpint (result->status, ==, 0);

  window = hol_test_open_window ("old.holling", 6);
  for (guint i = 1; i < 5; i++)
    g_assert_cmpint (hol_clock_are_linked (hol_test_get_clock (window),
                                           hol_test_get_run (window, 0),
                                           hol_test_get_run (window, i)),
                     ==, i == 2);
  hol_test_close_window (window);
}

int
main (int argc, char **argv)
{
  hol_app_test_init (&argc, &argv);
  g_test_add_func ("/compat/0.1/a-study-opens-whole-in-the-window", test_0_1);
  g_test_add_func ("/compat/0.1/linked-runs-stay-linked", test_0_1_links);
  return g_test_run ();
}
