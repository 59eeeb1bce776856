/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-app-test.h"

#include <app/run/hol-timeline.h>

static const HolWorld *
settle (HolWindow *window, guint number)
{
  return hol_test_settle (hol_test_get_page (window, number));
}

static HolWindow *
open_window (const char *items, guint n_pages)
{
  HolWindow *window = hol_test_open_window (items, n_pages);

  for (guint i = 0; i < n_pages; i++)
    settle (window, i);
  return window;
}

static void
play_past (HolWindow *window, guint number, guint64 step)
{
  hol_test_activate (window, "playing");
  hol_wait_until (hol_run_get_snapshot (hol_test_get_run (window, number))->world->step > step);
  hol_test_activate (window, "playing");

  /* After a step every run gets to the same time, however long that takes. */
  hol_test_activate (window, "step");
}

static void
drag_to (HolWindow *window, guint number, double step)
{
  gpointer timeline = hol_test_find (hol_test_get_page (window, number), HOL_TYPE_TIMELINE, NULL);
  gboolean is_handled;

  g_signal_emit_by_name (hol_test_get_child (timeline, "scale"), "change-value", GTK_SCROLL_JUMP,
                         step, &is_handled);
}

static void
go_to (HolWindow *window, guint number, guint64 step)
{
  hol_clock_seek (hol_test_get_clock (window), hol_test_get_run (window, number), step);
}

static char *
hash (HolWindow *window, guint number)
{
  return hol_test_hash_world (settle (window, number));
}

static gboolean
are_alike (HolWindow *window, guint one, guint other)
{
  g_autofree char *first = hash (window, one);
  g_autofree char *second = hash (window, other);

  g_assert_cmpuint (settle (window, one)->step, ==, settle (window, other)->step);
  return g_str_equal (first, second);
}

static const char *
get_name (HolWindow *window, guint number)
{
  return panel_widget_get_title (hol_test_get_page (window, number));
}

static void
cull (HolRun *run)
{
  hol_run_use_tool (run, hol_list_find (&hol_run_get_model (run)->schema->tools, "cull"),
                    (HolPoint){ 35, 35 }, 30);
}

static void
test_linked_runs_keep_one_time (void)
{
  HolWindow *window = open_window ("boom-bust lotka-volterra logistic", 3);
  HolClock *clock = hol_test_get_clock (window);
  double time;

  hol_clock_set_time_scale (clock, hol_test_get_run (window, 1), 4);
  hol_test_link (window, 1, 0);
  hol_test_activate (window, "speed::max");
  play_past (window, 0, 20);
  time = settle (window, 0)->time;
  g_assert_cmpfloat (4 * settle (window, 1)->time, >=, time - 1e-9);
  g_assert_cmpfloat (4 * settle (window, 1)->time, <, time + 1);

  time = settle (window, 2)->time;
  drag_to (window, 0, 10);
  g_assert_cmpuint (settle (window, 0)->step, ==, 10);
  g_assert_cmpfloat_with_epsilon (settle (window, 1)->time, 10 / 4.0, 1e-9);
  g_assert_cmpfloat (settle (window, 2)->time, ==, time);

  /* Every linked run is back at its newest step, where a change forks nothing. */
  hol_test_select_page (window, hol_test_get_page (window, 0));
  hol_test_activate (window, "go-to-end");
  for (guint i = 0; i < 2; i++)
    {
      guint64 step = settle (window, i)->step;

      g_assert_cmpuint (step, ==, hol_run_get_status (hol_test_get_run (window, i))->reach);
    }
  hol_test_close_window (window);
}

static void
test_ended_run_holds_back_no_other (void)
{
  HolWindow *window = open_window ("pursuit logistic", 2);
  double duration = hol_run_get_model (hol_test_get_run (window, 0))->schema->duration;

  hol_test_link (window, 1, 0);

  hol_test_activate (window, "speed::max");
  hol_test_activate (window, "playing");
  hol_wait_until (hol_run_get_snapshot (hol_test_get_run (window, 1))->world->time > duration + 1);
  g_assert_cmpint (hol_run_get_state (hol_test_get_run (window, 0)), ==, HOL_RUN_FINISHED);
  hol_test_close_window (window);
}

static void
test_fork_follows_its_parent_until_it_is_changed (void)
{
  HolWindow *window = open_window ("boom-bust", 1);

  go_to (window, 0, 40);
  settle (window, 0);
  drag_to (window, 0, 25);
  settle (window, 0);
  hol_test_activate (window, "fork");
  g_assert_cmpstr (get_name (window, 1), ==, "Boom and bust, fork at 25");
  g_assert_true (are_alike (window, 0, 1));

  play_past (window, 1, 45);
  g_assert_true (are_alike (window, 0, 1));

  cull (hol_test_get_run (window, 1));
  settle (window, 1);
  hol_test_activate (window, "step");
  g_assert_false (are_alike (window, 0, 1));

  hol_test_activate (window, "undo");
  g_assert_true (are_alike (window, 0, 1));
  hol_test_activate (window, "step");
  g_assert_true (are_alike (window, 0, 1));
  g_assert_cmpuint (hol_test_count_pages (window), ==, 2);
  hol_test_close_window (window);
}

static void
test_changing_the_past_opens_the_old_branch (void)
{
  HolWindow *window = open_window ("boom-bust", 1);
  g_autofree char *before = NULL;
  g_autofree char *after = NULL;

  go_to (window, 0, 40);
  before = hash (window, 0);
  drag_to (window, 0, 25);
  cull (hol_test_get_run (window, 0));
  hol_wait_until (hol_test_count_pages (window) == 2);
  g_assert_cmpstr (get_name (window, 0), ==, "Boom and bust, fork at 25");
  g_assert_cmpstr (get_name (window, 1), ==, "Boom and bust");
  g_assert_true (hol_test_get_selected_page (window) == hol_test_get_page (window, 0));
  g_assert_false (are_alike (window, 0, 1));

  drag_to (window, 1, 40);
  g_assert_false (are_alike (window, 0, 1));
  after = hash (window, 1);
  g_assert_cmpstr (after, ==, before);
  hol_test_close_window (window);
}

static void
test_duplicate_has_the_whole_history (void)
{
  HolWindow *window = open_window ("boom-bust", 1);

  go_to (window, 0, 20);
  settle (window, 0);
  hol_test_activate (window, "step-back");
  g_assert_cmpuint (settle (window, 0)->step, ==, 19);
  hol_test_activate (window, "duplicate");
  g_assert_cmpstr (get_name (window, 1), ==, "Boom and bust (2)");
  g_assert_true (are_alike (window, 0, 1));
  g_assert_cmpuint (hol_run_get_status (hol_test_get_run (window, 1))->reach, ==, 20);

  hol_test_activate (window, "rewind");
  g_assert_cmpuint (settle (window, 0)->step, ==, 0);
  g_assert_true (are_alike (window, 0, 1));
  hol_test_close_window (window);
}

static void
test_long_seek_can_be_stopped (void)
{
  HolWindow *window = open_window ("boom-bust", 1);
  gpointer button;

  go_to (window, 0, G_MAXUINT32);
  hol_wait_until ((button = hol_test_find (hol_test_get_page (window, 0), GTK_TYPE_BUTTON, "Stop"))
                  != NULL);
  g_signal_emit_by_name (button, "clicked");
  g_assert_cmpuint (settle (window, 0)->step, >, 0);
  hol_test_close_window (window);
}

static void
test_working_day (void)
{
  HolWindow *window = open_window ("boom-bust lotka-volterra", 2);
  g_autoptr (HolTestResult) result = NULL;

  hol_test_link (window, 1, 0);
  go_to (window, 0, 60);
  hol_test_activate (window, "add-example::lynx-hare");
  hol_wait_until (hol_test_count_pages (window) == 3);
  settle (window, 0);
  drag_to (window, 0, 45);
  settle (window, 0);
  hol_test_select_page (window, hol_test_get_page (window, 0));
  hol_test_activate (window, "fork");
  settle (window, 3);
  cull (hol_test_get_run (window, 3));
  hol_test_activate (window, "compare");
  go_to (window, 3, 70);
  g_assert_false (are_alike (window, 0, 3));
  g_assert_cmpfloat_with_epsilon (settle (window, 1)->time, 70, 1e-9);

  hol_study_save (hol_window_get_study (window), "day.holling", TRUE);
  hol_wait_until (!hol_study_is_saving (hol_window_get_study (window)));
  result = hol_test_shell ("env -u DISPLAY holling replay day.holling --verify");
  g_assert_cmpint (result->status, ==, 0);
  hol_test_close_window (window);
}

static void
test_run_closes_while_it_is_fitted (void)
{
  HolWindow *window = open_window ("boom-bust", 1);
  HolRunPage *page = hol_test_get_page (window, 0);
  HolLiveOverlay *overlay = hol_run_item_get_overlay (hol_page_get_item (page));
  HolOverlaySettings settings = *hol_live_overlay_get_settings (overlay);
  HolRun *run = hol_test_get_run (window, 0);

  go_to (window, 0, 110);
  hol_wait_until (hol_live_overlay_get_result (overlay) != NULL);
  g_object_add_weak_pointer (G_OBJECT (run), (gpointer *) &run);

  settings.from = 5;
  settings.to = 105;
  hol_test_activate (window, "playing");
  hol_live_overlay_set_settings (overlay, &settings);
  hol_wait_until (hol_live_overlay_is_computing (overlay));
  panel_widget_close (PANEL_WIDGET (page));
  hol_wait_until (run == NULL);
  g_assert_cmpuint (hol_test_count_pages (window), ==, 0);
  hol_test_close_window (window);
}

static int is_stuck;
static int may_go_on;

static gboolean
get_stuck (HolWorld *world, gpointer user_data, GError **error)
{
  g_atomic_int_set (&is_stuck, TRUE);
  while (!g_atomic_int_get (&may_go_on))
    g_usleep (G_TIME_SPAN_MILLISECOND);
  return TRUE;
}

static void
describe_stuck (HolSchema *schema)
{
  hol_schema_add_total (schema, "total", "Total");
  hol_schema_set_step_func (schema, get_stuck, NULL, NULL);
}

/* The step ends only after all the rest, so anything that waited for it would never end. */
static void
test_window_waits_for_no_step (void)
{
  g_autoptr (HolModel) model = hol_test_new_model (describe_stuck);
  g_autoptr (HolRecipe) recipe = hol_recipe_new (model);
  HolWindow *window = open_window ("boom-bust wolf-sheep logistic", 3);
  HolRunPage *stuck = hol_test_add_run (window, recipe);

  hol_test_settle (stuck);

  hol_test_activate (window, "speed::max");
  hol_test_activate (window, "playing");
  hol_wait_until (g_atomic_int_get (&is_stuck)
                  && hol_run_get_snapshot (hol_test_get_run (window, 0))->world->step > 5);

  hol_study_save (hol_window_get_study (window), "stuck.holling", TRUE);
  hol_wait_until (!hol_study_is_saving (hol_window_get_study (window)));
  g_assert_true (g_file_test ("stuck.holling", G_FILE_TEST_EXISTS));
  panel_widget_close (PANEL_WIDGET (stuck));
  hol_wait_until (hol_test_count_pages (window) == 3);

  g_atomic_int_set (&may_go_on, TRUE);
  hol_test_close_window (window);
}

static const char *
read_at_width (GtkWidget *label, int width)
{
  int height;

  gtk_widget_measure (label, GTK_ORIENTATION_VERTICAL, width, &height, NULL, NULL, NULL);
  gtk_widget_allocate (label, width, height, -1, NULL);
  return gtk_inscription_get_text (hol_test_find (label, GTK_TYPE_INSCRIPTION, NULL));
}

static void
test_narrow_page_shows_the_whole_step (void)
{
  HolWindow *window = hol_test_open_window ("lotka-volterra", 1);
  HolRunPage *page = hol_test_get_page (window, 0);
  GtkWidget *label = hol_test_get_child (page, "step_label");
  int least;

  hol_clock_seek (hol_test_get_clock (window), hol_item_get_run (hol_page_get_item (page)), 2000);
  hol_test_settle (page);
  gtk_widget_measure (label, GTK_ORIENTATION_HORIZONTAL, -1, &least, NULL, NULL, NULL);
  g_assert_cmpstr (read_at_width (label, least), ==, "2000");
  g_assert_cmpstr (read_at_width (label, 500), ==, "Step 2000 · time 100");
  hol_test_close_window (window);
}

static void
test_only_a_fork_is_linked (void)
{
  HolWindow *window = open_window ("lotka-volterra boom-bust", 2);
  HolWindow *alone = open_window ("boom-bust", 1);
  GtkWidget *timeline;

  g_assert_cmpfloat (hol_clock_get_warp (hol_test_get_clock (window), hol_test_get_run (window, 1)),
                     ==,
                     hol_clock_get_warp (hol_test_get_clock (alone), hol_test_get_run (alone, 0)));
  hol_test_close_window (alone);

  hol_test_activate (window, "fork");
  settle (window, 2);
  go_to (window, 2, 20);
  g_assert_cmpuint (settle (window, 1)->step, ==, 20);
  g_assert_cmpuint (settle (window, 0)->step, ==, 0);

  timeline = hol_test_find (hol_test_get_page (window, 0), HOL_TYPE_TIMELINE, NULL);
  gtk_menu_button_popup (hol_test_get_child (timeline, "link_button"));
  gtk_widget_activate (gtk_widget_get_parent (
      GTK_WIDGET (hol_test_await_text (timeline, "Keep Time with “Boom and bust” and"))));
  hol_wait_until (hol_clock_are_linked (hol_test_get_clock (window), hol_test_get_run (window, 0),
                                        hol_test_get_run (window, 2)));
  hol_test_close_window (window);
}

static void
test_typed_step_replaces_the_shown_one (void)
{
  HolWindow *window = open_window ("logistic", 1);

  go_to (window, 0, 7);
  settle (window, 0);
  for (guint step = 30; step < 34; step++)
    {
      g_autofree char *keys = g_strdup_printf ("key 3 %u Return", step % 10);

      hol_test_press (hol_test_get_page (window, 0), "Go to a Step");
      hol_test_type (keys);
      g_assert_cmpuint (settle (window, 0)->step, ==, step);
    }
  hol_test_close_window (window);
}

int
main (int argc, char **argv)
{
  hol_app_test_init (&argc, &argv);

  g_test_add_func ("/clock/linked-runs-keep-one-time", test_linked_runs_keep_one_time);
  g_test_add_func ("/clock/ended-run-holds-back-no-other", test_ended_run_holds_back_no_other);
  g_test_add_func ("/timeline/fork-follows-its-parent-until-it-is-changed",
                   test_fork_follows_its_parent_until_it_is_changed);
  g_test_add_func ("/timeline/changing-the-past-opens-the-old-branch",
                   test_changing_the_past_opens_the_old_branch);
  g_test_add_func ("/timeline/duplicate-has-the-whole-history",
                   test_duplicate_has_the_whole_history);
  g_test_add_func ("/timeline/long-seek-can-be-stopped", test_long_seek_can_be_stopped);
  g_test_add_func ("/timeline/a-working-day-is-verified-without-a-display", test_working_day);
  g_test_add_func ("/timeline/run-closes-while-it-is-fitted", test_run_closes_while_it_is_fitted);
  g_test_add_func ("/clock/window-waits-for-no-step", test_window_waits_for_no_step);
  g_test_add_func ("/timeline/narrow-page-shows-the-whole-step",
                   test_narrow_page_shows_the_whole_step);
  g_test_add_func ("/clock/only-a-fork-is-linked-unasked", test_only_a_fork_is_linked);
  g_test_add_func ("/timeline/typed-step-replaces-the-shown-one",
                   test_typed_step_replaces_the_shown_one);
  return g_test_run ();
}
