/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-app-test.h"

#include <app/run/hol-inspector-panel.h>
#include <app/run/hol-run-banner.h>
#include <app/welcome/hol-gallery.h>
#include <app/welcome/hol-model-card.h>
#include <app/widgets/hol-number-entry.h>
#include <app/widgets/hol-param-row.h>
#include <app/widgets/hol-text-grid.h>

static void
type_in_row (HolRunPage *page, GType row_type, const char *label, const char *text)
{
  GtkWidget *row = hol_test_find (hol_page_get_controls (HOL_PAGE (page)), row_type, label);
  GtkEditable *entry = hol_test_find (row, HOL_TYPE_NUMBER_ENTRY, NULL);

  gtk_editable_set_text (entry, text);
  g_signal_emit_by_name (entry, "activate");
}

static const char *
get_label (const HolWorld *world, const char *param)
{
  return ((const HolNamed *) hol_list_find (&world->schema->params, param))->label;
}

static void
click_button (gpointer parent, const char *label)
{
  g_signal_emit_by_name (hol_test_find (parent, GTK_TYPE_BUTTON, label), "clicked");
}

static void
play_past (HolWindow *window, HolRunPage *page, guint64 step)
{
  hol_test_activate (window, "playing");
  hol_wait_until (hol_run_get_snapshot (hol_item_get_run (hol_page_get_item (page)))->world->step
                  > step);
  hol_test_activate (window, "playing");
  hol_test_settle (page);
}

/* With no window, the run's recipe must give the very state that is on the screen. */
static void
assert_replays (HolRunPage *page)
{
  const HolWorld *shown = hol_test_settle (page);
  g_autoptr (HolSimulation) replay =
      hol_test_start_recipe (hol_run_get_recipe (hol_item_get_run (hol_page_get_item (page))), 1);
  g_autofree char *expected = hol_test_hash_world (shown);
  g_autofree char *actual = NULL;

  hol_test_advance (replay, shown->step);
  actual = hol_test_hash_world (hol_simulation_get_world (replay));
  g_assert_cmpstr (actual, ==, expected);
}

static gboolean
is_drawn (gpointer view)
{
  return hol_test_read_pixel (view, gtk_widget_get_width (view) / 2,
                              gtk_widget_get_height (view) / 2)
         != 0;
}

static gboolean
is_green (guint32 color)
{
  guint green = color >> 8 & 0xff;

  return green > 150 && green > 2 * (color >> 16) && green > 3 * (color & 0xff) / 2;
}

static void
test_brush_paints_the_state_and_the_screen (void)
{
  g_autoptr (HolRecipe) recipe = hol_test_new_recipe ("field", "start=empty width=64 height=48", 1);
  HolWindow *window = hol_test_open_window ("", 0);
  HolRunPage *page = hol_test_add_run (window, recipe);
  HolWorldView *view = hol_run_page_get_view (page);
  const HolWorld *world = hol_test_settle (page);
  const float *plants;
  double x;
  double y;
  double far_x;
  double far_y;

  play_past (window, page, 3);
  hol_wait_until (is_drawn (view));
  hol_camera_to_view (hol_world_view_get_camera (view), (HolPoint){ 20.5, 10.5 }, &x, &y);
  hol_camera_to_view (hol_world_view_get_camera (view), (HolPoint){ 44.5, 36.5 }, &far_x, &far_y);
  g_assert_false (is_green (hol_test_read_pixel (view, x, y)));

  hol_test_click (
      hol_test_find (hol_test_get_child (page, "tools"), GTK_TYPE_TOGGLE_BUTTON, "lants"), 5, 5);
  gtk_spin_button_set_value (hol_test_get_child (page, "radius_button"), 4);
  hol_test_click (view, x, y);

  world = hol_test_settle (page);
  plants = hol_world_get_f32 ((HolWorld *) world, "g");
  for (int row = 0; row < 48; row++)
    for (int column = 0; column < 64; column++)
      g_assert_cmpint (plants[row * 64 + column] > 0, ==, hypot (column - 20, row - 10) <= 4);

  hol_wait_until (is_green (hol_test_read_pixel (view, x, y)));
  g_assert_false (is_green (hol_test_read_pixel (view, far_x, far_y)));

  play_past (window, page, world->step + 5);
  assert_replays (page);
  hol_test_close_window (window);
}

static void
test_first_window_has_two_runs_and_an_overlay (void)
{
  HolWindow *window = hol_test_open_window (NULL, 2);
  HolRunPage *right = hol_test_get_page (window, 1);

  g_assert_cmpstr (hol_test_settle (hol_test_get_page (window, 0))->schema->id, ==, "field");
  g_assert_cmpstr (hol_test_settle (right)->schema->id, ==, "boom-bust");
  g_assert_true (gtk_widget_get_mapped (hol_test_get_page (window, 0)));
  g_assert_true (gtk_widget_get_mapped (hol_page_get_controls (HOL_PAGE (right))));

  hol_wait_until (hol_item_get_plot_data (hol_page_get_item (right)).curve != NULL);
  g_assert_cmpstr (hol_item_get_plot_data (hol_page_get_item (right)).curve_label, ==,
                   "Lotka-Volterra");
  g_assert_cmpstr (hol_item_get_plot_data (hol_page_get_item (right)).pair[1], ==, "wolves");
  g_assert_cmpfloat (
      hol_live_overlay_get_result (hol_run_item_get_overlay (hol_page_get_item (right)))->r2[1], >,
      0.5);

  /* The Theory panel names the same pair, and has the run's means to set beside the theory's. */
  g_assert_cmpstr (gtk_string_object_get_string (adw_combo_row_get_selected_item (
                       hol_test_get_child (hol_test_get_panel (window, "theory"), "predator_row"))),
                   ==, "Wolves");
  hol_wait_until (hol_live_overlay_get_result (hol_run_item_get_overlay (hol_page_get_item (right)))
                      ->predictions[1]
                      .observed
                  > 0);
  hol_test_close_window (window);
}

static void
test_click_selects_a_page (void)
{
  HolWindow *window = hol_test_open_window ("mixing wolf-sheep", 2);
  HolPanel *inspector = hol_test_find (window, HOL_TYPE_INSPECTOR_PANEL, NULL);
  GtkWidget *left = hol_test_get_page (window, 0);

  g_assert_true (hol_panel_get_page (inspector) == hol_test_get_page (window, 1));
  hol_test_click (left, gtk_widget_get_width (left) / 3.0, 10);
  g_assert_true (hol_panel_get_page (inspector) == HOL_PAGE (left));
  hol_test_close_window (window);
}

static void
test_step_reset_and_warp (void)
{
  HolWindow *window = hol_test_open_window ("boom-bust", 1);
  HolRunPage *page = hol_test_get_page (window, 0);

  hol_test_activate (window, "step");
  hol_test_activate (window, "step");
  g_assert_cmpuint (hol_test_settle (page)->step, ==, 2);
  g_assert_cmpuint (
      hol_series_get_n_rows (hol_run_get_series (hol_item_get_run (hol_page_get_item (page)))), ==,
      3);

  hol_test_activate (window, "reset");
  g_assert_cmpuint (hol_test_settle (page)->step, ==, 0);

  type_in_row (page, ADW_TYPE_ACTION_ROW, "Warp", "7");
  hol_test_activate (window, "playing");
  hol_wait_until (hol_run_get_status (hol_item_get_run (hol_page_get_item (page)))->goal > 20);
  g_assert_cmpuint (hol_run_get_status (hol_item_get_run (hol_page_get_item (page)))->goal % 7, ==,
                    0);
  hol_test_close_window (window);
}

static void
test_unstable_value_is_refused_with_an_offer (void)
{
  HolWindow *window = hol_test_open_window ("field", 1);
  HolRunPage *page = hol_test_get_page (window, 0);
  GtkWidget *banner = hol_test_find (page, HOL_TYPE_RUN_BANNER, NULL);
  HolWorld *world;

  type_in_row (page, HOL_TYPE_PARAM_ROW, get_label (hol_test_settle (page), "d_g"), "8.5");
  world = (HolWorld *) hol_test_settle (page);
  g_assert_cmpfloat (hol_world_get_real (world, "d_g"), ==, 6);
  g_assert_nonnull (hol_test_find (banner, GTK_TYPE_LABEL, "unstable"));

  click_button (banner, "Set “Time step” to");
  world = (HolWorld *) hol_test_settle (page);
  g_assert_cmpfloat (hol_world_get_real (world, "d_g"), ==, 8.5);
  g_assert_cmpfloat (hol_world_get_real (world, "dt"), <=, 2 / (2 * 8.5 + 4));
  g_assert_false (gtk_widget_get_visible (banner));

  play_past (window, page, 3);
  assert_replays (page);
  hol_test_close_window (window);
}

static void
test_start_value_waits_for_a_restart (void)
{
  HolWindow *window = hol_test_open_window ("lotka-volterra", 1);
  HolRunPage *page = hol_test_get_page (window, 0);
  const HolParam *prey = hol_list_find (&hol_test_settle (page)->schema->params, "prey");
  HolRun *run = hol_item_get_run (hol_page_get_item (page));

  hol_run_set_value (run, prey, 12);
  g_assert_cmpfloat (hol_test_settle (page)->scalars[0], ==, prey->default_value);
  click_button (hol_test_find (page, HOL_TYPE_RUN_BANNER, NULL), "Restart");
  g_assert_cmpfloat (hol_test_settle (page)->scalars[0], ==, 12);
  hol_test_close_window (window);
}

static void
test_opengl_switch_restarts_on_that_back_end (void)
{
  HolWindow *window = hol_test_open_window ("field", 1);
  HolRunPage *page = hol_test_get_page (window, 0);
  GtkSwitch *gl = hol_test_get_child (hol_page_get_controls (HOL_PAGE (page)), "gl_switch");

  gtk_switch_set_active (gl, TRUE);
  hol_test_activate (window, "reset");
  hol_test_activate (window, "step");
  g_assert_cmpuint (hol_test_settle (page)->step, ==, 1);
  g_assert_cmpint (hol_run_get_recipe (hol_item_get_run (hol_page_get_item (page)))->backend, ==,
                   HOL_BACKEND_GL);
  g_assert_cmpint (hol_run_get_state (hol_item_get_run (hol_page_get_item (page))), ==,
                   HOL_RUN_READY);
  hol_test_close_window (window);
}

static void
test_clicked_wolf_shows_its_pack (void)
{
  g_autoptr (HolRecipe) recipe = hol_test_new_recipe ("boom-bust", "initial_sheep=0", 1);
  HolWindow *window = hol_test_open_window ("", 0);
  HolRunPage *page = hol_test_add_run (window, recipe);
  HolWorldView *view = hol_run_page_get_view (page);
  GtkWidget *inspector = hol_test_find (window, HOL_TYPE_INSPECTOR_PANEL, NULL);
  const HolTable *wolves = hol_world_get_table ((HolWorld *) hol_test_settle (page), "wolves");
  g_auto (GStrv) others = NULL;
  gboolean is_following;
  double x;
  double y;

  hol_wait_until (is_drawn (view));
  hol_camera_to_view (hol_world_view_get_camera (view), hol_table_locate (wolves, 0), &x, &y);
  hol_test_click (view, x, y);
  hol_wait_until (hol_test_find (inspector, GTK_TYPE_LABEL, "Alpha of its pack") != NULL);

  /* A pack starts as four. */
  others = g_strsplit (gtk_label_get_text (hol_test_get_child (inspector, "relations")),
                       "Individual ", -1);
  g_assert_cmpuint (g_strv_length (others) - 1, ==, 3);

  gtk_toggle_button_set_active (hol_test_get_child (inspector, "follow_button"), TRUE);
  g_object_get (view, "following", &is_following, NULL);
  g_assert_true (is_following);
  hol_test_close_window (window);
}

static void
test_gallery_adds_a_preset (void)
{
  HolWindow *window = hol_test_open_window ("", 0);
  GtkWidget *card;

  hol_test_activate (window, "add-model");
  card =
      hol_test_find (hol_test_find_dialog ("Boom and bust"), HOL_TYPE_MODEL_CARD, "Boom and bust");
  hol_wait_until (gtk_picture_get_paintable (hol_test_get_child (card, "picture")) != NULL);

  gtk_widget_activate_action (card, "card.add", "s", "slow-breeding");
  hol_test_settle (hol_test_get_page (window, 0));
  g_assert_nonnull (hol_test_find (hol_page_get_controls (hol_test_get_page (window, 0)),
                                   GTK_TYPE_MENU_BUTTON, "Slow"));
  hol_test_close_window (window);
}

static void
test_closing_a_run_at_full_speed_selects_another (void)
{
  HolWindow *window = hol_test_open_window ("boom-bust wolf-sheep", 2);

  /* The reference stands for the one that libpanel keeps to a page that has been dragged. */
  g_autoptr (HolRunPage) closed = g_object_ref (hol_test_get_page (window, 1));
  HolRun *run = hol_item_get_run (hol_page_get_item (closed));

  hol_test_settle (closed);
  hol_test_activate (window, "speed::max");
  hol_test_activate (window, "playing");
  hol_wait_until (hol_run_get_snapshot (run)->world->step > 50);

  g_object_add_weak_pointer (G_OBJECT (run), (gpointer *) &run);
  panel_widget_close (PANEL_WIDGET (closed));
  hol_wait_until (run == NULL);
  g_assert_cmpuint (hol_test_count_pages (window), ==, 1);
  hol_wait_until (panel_grid_get_n_columns (hol_test_find (window, PANEL_TYPE_GRID, NULL)) == 1);
  g_assert_nonnull (gtk_widget_get_root (hol_page_get_controls (hol_test_get_page (window, 0))));
  hol_test_close_window (window);
}

/* A pack starts in one place. */
static void
test_second_click_goes_deeper (void)
{
  g_autoptr (HolRecipe) recipe =
      hol_test_new_recipe ("boom-bust", "initial_sheep=0 initial_wolves=4", 1);
  HolWindow *window = hol_test_open_window ("", 0);
  HolRunPage *page = hol_test_add_run (window, recipe);
  HolWorldView *view = hol_run_page_get_view (page);
  const HolTable *wolves = hol_world_get_table ((HolWorld *) hol_test_settle (page), "wolves");
  HolPick first;
  double x;
  double y;

  hol_wait_until (is_drawn (view));
  hol_camera_to_view (hol_world_view_get_camera (view), hol_table_locate (wolves, 0), &x, &y);
  hol_test_click (view, x, y);
  first = *hol_run_page_get_pick (page);
  hol_test_click (view, x, y);
  g_assert_cmpint (first.kind, ==, HOL_PICK_AGENT);
  g_assert_cmpint (hol_run_page_get_pick (page)->kind, ==, HOL_PICK_AGENT);
  g_assert_cmpuint (hol_run_page_get_pick (page)->id, !=, first.id);
  hol_test_close_window (window);
}

static void
test_number_is_never_broken (void)
{
  g_autoptr (HolTextGrid) grid = g_object_ref_sink (g_object_new (HOL_TYPE_TEXT_GRID, NULL));

  hol_text_grid_begin (grid);
  hol_text_grid_add_row (grid, "1.234e-05", "0.88, 0.91");
  hol_text_grid_end (grid);
  for (int column = 0; column < 2; column++)
    {
      GtkWidget *cell = gtk_grid_get_child_at (GTK_GRID (grid), column, 0);
      int least;

      gtk_widget_measure (cell, GTK_ORIENTATION_HORIZONTAL, -1, &least, NULL, NULL, NULL);
      gtk_widget_allocate (cell, least, 100, -1, NULL);
      g_assert_cmpint (pango_layout_get_line_count (gtk_label_get_layout (GTK_LABEL (cell))), ==,
                       1 + column);
    }
}

int
main (int argc, char **argv)
{
  hol_app_test_init (&argc, &argv);
  g_test_add_func ("/window/gallery-adds-a-preset", test_gallery_adds_a_preset);
  g_test_add_func ("/window/first-window-has-two-runs-and-an-overlay",
                   test_first_window_has_two_runs_and_an_overlay);
  g_test_add_func ("/window/brush-paints-the-state-and-the-screen",
                   test_brush_paints_the_state_and_the_screen);
  g_test_add_func ("/window/click-selects-a-page", test_click_selects_a_page);
  g_test_add_func ("/window/step-reset-and-warp-count-steps", test_step_reset_and_warp);
  g_test_add_func ("/window/unstable-value-is-refused-with-an-offer",
                   test_unstable_value_is_refused_with_an_offer);
  g_test_add_func ("/window/start-value-waits-for-a-restart", test_start_value_waits_for_a_restart);
  g_test_add_func ("/window/opengl-switch-restarts-on-that-back-end",
                   test_opengl_switch_restarts_on_that_back_end);
  g_test_add_func ("/window/clicked-wolf-shows-its-pack", test_clicked_wolf_shows_its_pack);
  g_test_add_func ("/window/closing-a-run-at-full-speed-selects-another",
                   test_closing_a_run_at_full_speed_selects_another);
  g_test_add_func ("/window/second-click-reaches-what-is-underneath",
                   test_second_click_goes_deeper);
  g_test_add_func ("/window/a-number-is-never-broken", test_number_is_never_broken);
  return g_test_run ();
}
