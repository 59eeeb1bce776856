/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-app-test.h"

#include <app/hol-settings.h>

static char *
save (HolWindow *window)
{
  return hol_dock_save_layout (hol_window_get_dock (window), TRUE);
}

static gboolean
restore (HolWindow *window, const char *layout)
{
  return hol_dock_restore_layout (hol_window_get_dock (window), layout);
}

/* As libpanel itself sees it. */
static gboolean
is_at (gpointer widget, PanelArea area, guint column, guint row)
{
  g_autoptr (PanelPosition) position = panel_widget_get_position (widget);

  return position != NULL && panel_position_get_area (position) == area
         && panel_position_get_column (position) == column
         && panel_position_get_row (position) == row;
}

static graphene_rect_t
get_bounds (gpointer widget)
{
  graphene_rect_t bounds = GRAPHENE_RECT_INIT (0, 0, 0, 0);

  if (!gtk_widget_get_mapped (widget)
      || !gtk_widget_compute_bounds (widget, GTK_WIDGET (gtk_widget_get_root (widget)), &bounds))
    return GRAPHENE_RECT_INIT (0, 0, 0, 0);
  return bounds;
}

static gboolean
is_within (gpointer inner, gpointer outer)
{
  graphene_rect_t a = get_bounds (inner);
  graphene_rect_t b = get_bounds (outer);

  return graphene_rect_contains_rect (&b, &a);
}

static void
assert_all_pages_are_placed (HolWindow *window, guint n_pages)
{
  while (g_main_context_iteration (NULL, FALSE))
    ;
  g_assert_cmpuint (hol_test_count_pages (window), ==, n_pages);
  for (guint i = 0; i < n_pages; i++)
    g_assert_nonnull (gtk_widget_get_ancestor (hol_test_get_page (window, i), PANEL_TYPE_GRID));
}

static void
test_closed_panel_comes_back_where_it_was (void)
{
  HolWindow *window = hol_test_open_window ("logistic", 1);
  GtkWidget *panel = hol_test_get_panel (window, "statistics");

  for (PanelArea edge = PANEL_AREA_START; edge < PANEL_AREA_CENTER; edge++)
    {
      g_action_group_activate_action (G_ACTION_GROUP (window), "move-panel",
                                      g_variant_new ("(su)", "statistics", edge));
      hol_wait_until (get_bounds (panel).size.width > 0);
      g_assert_true (is_at (panel, edge, 0, 0));

      hol_test_activate (window, "close-panel::statistics");
      g_assert_null (gtk_widget_get_root (panel));

      hol_test_activate (window, "statistics");
      hol_wait_until (get_bounds (panel).size.width > 0);
      g_assert_true (is_at (panel, edge, 0, 0));
      g_assert_true (hol_panel_get_page (HOL_PANEL (panel)) == hol_test_get_page (window, 0));
    }
  hol_test_close_window (window);
}

static void
test_layout_is_restored_in_another_window (void)
{
  static const char *const items = "logistic competition lotka-volterra";
  HolWindow *window = hol_test_open_window (items, 3);
  g_autofree char *first = save (window);
  g_autofree char *layout = NULL;
  g_autofree char *again = NULL;
  g_autofree char *after_reset = NULL;

  hol_test_activate (window, "move-page::left");
  hol_test_activate (window, "move-page::down");
  hol_dock_move_panel (hol_window_get_dock (window), hol_test_get_panel (window, "theory"),
                       PANEL_AREA_TOP);
  hol_test_activate (window, "close-panel::pyramid");
  hol_test_activate (window, "reveal-end");
  hol_test_select_page (window, hol_test_get_page (window, 1));
  assert_all_pages_are_placed (window, 3);
  hol_test_activate (window, "maximize-page");
  layout = save (window);
  hol_test_close_window (window);

  window = hol_test_open_window (items, 3);
  g_assert_true (restore (window, layout));
  assert_all_pages_are_placed (window, 3);
  g_assert_true (is_at (hol_test_get_page (window, 0), PANEL_AREA_CENTER, 0, 0));
  g_assert_true (is_at (hol_test_get_page (window, 1), PANEL_AREA_CENTER, 1, 0));
  g_assert_true (is_at (hol_test_get_page (window, 2), PANEL_AREA_CENTER, 1, 1));
  g_assert_true (hol_test_get_selected_page (window) == hol_test_get_page (window, 1));
  g_assert_true (is_at (hol_test_get_panel (window, "theory"), PANEL_AREA_TOP, 0, 0));
  g_assert_true (gtk_widget_get_mapped (hol_test_get_panel (window, "theory")));
  g_assert_false (gtk_widget_get_mapped (hol_test_get_panel (window, "parameters")));
  g_assert_null (gtk_widget_get_root (hol_test_get_panel (window, "pyramid")));
  again = save (window);
  g_assert_cmpstr (again, ==, layout);

  hol_test_select_page (window, hol_test_get_page (window, 2));
  hol_test_activate (window, "reset-layout");
  after_reset = save (window);
  g_assert_cmpstr (after_reset, ==, first);
  hol_test_close_window (window);
}

static void
test_sizes_are_restored (void)
{
  HolWindow *window = hol_test_open_window ("logistic mixing mixing", 3);

  g_assert_true (restore (window, "{'columns': <[(555, [(-1, '0', ['0'])]), "
                                  "(-1, [(240, '1', ['1']), (-1, '2', ['2'])])]>}"));
  hol_wait_until (get_bounds (hol_test_get_page (window, 0)).size.width == 555);
  g_assert_cmpint (gtk_widget_get_height (
                       gtk_widget_get_ancestor (hol_test_get_page (window, 1), PANEL_TYPE_FRAME)),
                   ==, 240);
  hol_test_close_window (window);
}

static void
test_bad_layout_loses_nothing (void)
{
  g_autofree char *deep = g_strnfill (100000, '<');
  g_autofree char *nested = g_strconcat ("{'a': ", deep, NULL);
  const char *const refused[] = { "", "[1, 2]", "{'start': <", "{'\xff': <1>}", nested };
  static const char *const odd[] = {
    "{}",
    "{'start': <7>, 'columns': <'wide'>, 'selected': <3>}",
    ("{'columns': <[(2000000000, [(-9, '7', ['7', '-1', '1', '1', 'theory', ''])]), "
     "(5, [(0, '1', ['1', '99999999999999999999'])])]>, 'selected': <'theory'>}"),
    "{'top': <(true, 2000000000, [(3, 'x', ['0', 'x', 'theory', 'theory'])], ['theory', '1'])>}",
  };
  HolWindow *window = hol_test_open_window ("logistic competition", 2);
  g_autofree char *before = save (window);

  for (guint i = 0; i < G_N_ELEMENTS (refused); i++)
    {
      g_autofree char *after = NULL;

      g_assert_false (restore (window, refused[i]));
      after = save (window);
      g_assert_cmpstr (after, ==, before);
    }

  for (guint i = 0; i < G_N_ELEMENTS (odd); i++)
    {
      g_assert_true (restore (window, odd[i]));
      assert_all_pages_are_placed (window, 2);
      g_assert_nonnull (gtk_widget_get_root (hol_test_get_panel (window, "theory")));
      g_assert_true (is_at (hol_test_get_panel (window, "parameters"), PANEL_AREA_END, 0, 0));
      g_assert_true (hol_test_get_selected_page (window) == hol_test_get_page (window, 1));
    }
  hol_test_close_window (window);
}

static void
test_window_is_remembered (void)
{
  g_autoptr (GSettings) settings = hol_settings_new ();
  g_autoptr (GSettings) reread = NULL;
  HolWindow *window = hol_test_open_window ("logistic", 1);
  int width;
  int height;

  hol_settings_remember_window (settings, window);
  gtk_window_set_default_size (GTK_WINDOW (window), 1333, 840);
  hol_dock_move_panel (hol_window_get_dock (window), hol_test_get_panel (window, "theory"),
                       PANEL_AREA_TOP);
  hol_test_close_window (window);

  reread = hol_settings_new ();
  window = hol_test_open_window ("logistic", 1);
  hol_settings_remember_window (reread, window);
  gtk_window_get_default_size (GTK_WINDOW (window), &width, &height);
  g_assert_cmpint (width, ==, 1333);
  g_assert_true (is_at (hol_test_get_panel (window, "theory"), PANEL_AREA_TOP, 0, 0));
  hol_test_close_window (window);
}

/* A drag hears only of moves, so this makes a small one each time. It returns what is there. */
static GtkWidget *
point_at (gpointer widget, double dx)
{
  static int wobble;
  GtkWidget *window = GTK_WIDGET (gtk_widget_get_root (widget));
  graphene_rect_t bounds = get_bounds (widget);
  double x = bounds.origin.x + bounds.size.width / 2 + dx;
  double y = bounds.origin.y + bounds.size.height / 2;
  g_autofree char *command = NULL;
  double left;
  double top;

  wobble = !wobble;
  gtk_native_get_surface_transform (GTK_NATIVE (window), &left, &top);
  command = g_strdup_printf ("mousemove %.0f %.0f", left + x + wobble, top + y);
  hol_test_use_pointer (command);
  for (guint i = 0; i < 20; i++)
    g_main_context_iteration (NULL, FALSE);
  return gtk_widget_pick (window, x, y, GTK_PICK_DEFAULT);
}

static gboolean
takes_drop (GtkWidget *widget)
{
  for (; widget != NULL && !PANEL_IS_FRAME (widget); widget = gtk_widget_get_parent (widget))
    if (gtk_widget_get_state_flags (widget) & GTK_STATE_FLAG_DROP_ACTIVE)
      return TRUE;
  return FALSE;
}

static void
set_flag (gboolean *flag)
{
  *flag = TRUE;
}

static void
drag_onto (HolWindow *window, gpointer page, gpointer other)
{
  GtkWidget *dock = hol_test_find (window, PANEL_TYPE_DOCK, NULL);
  GtkWidget *target = gtk_widget_get_ancestor (other, PANEL_TYPE_FRAME);
  gpointer handle = hol_test_find (
      panel_frame_get_header (PANEL_FRAME (gtk_widget_get_ancestor (page, PANEL_TYPE_FRAME))),
      GTK_TYPE_BUTTON, NULL);
  gboolean has_begun = FALSE;
  gboolean has_ended = FALSE;

  g_signal_connect_swapped (dock, "panel-drag-begin", G_CALLBACK (set_flag), &has_begun);
  g_signal_connect_swapped (dock, "panel-drag-end", G_CALLBACK (set_flag), &has_ended);
  point_at (handle, 0);
  hol_test_use_pointer ("mousedown 1");
  hol_wait_until (point_at (handle, 30) != NULL && has_begun);
  hol_wait_until (takes_drop (point_at (target, 0)));
  hol_test_use_pointer ("sleep 0.3 mouseup 1");
  hol_wait_until (has_ended);
  g_signal_handlers_disconnect_by_data (dock, &has_begun);
  g_signal_handlers_disconnect_by_data (dock, &has_ended);
  g_assert_true (gtk_widget_is_ancestor (page, target));
}

static guint64
get_step (HolRunPage *page)
{
  return hol_run_get_snapshot (hol_item_get_run (hol_page_get_item (page)))->world->step;
}

static void
test_dragged_run_is_undisturbed (void)
{
  g_autoptr (HolSimulation) unbroken = NULL;
  g_autofree char *expected = NULL;
  g_autofree char *actual = NULL;
  HolWindow *window;
  HolRunPage *page;
  HolWorldView *view;
  HolRun *run;
  guint64 step;

  /* libpanel leaks a page that has been dragged. */
  if (hol_test_skip_if_sanitized ())
    return;

  window = hol_test_open_window ("boom-bust logistic", 2);
  page = hol_test_get_page (window, 0);
  run = hol_item_get_run (hol_page_get_item (page));
  view = hol_run_page_get_view (page);
  hol_test_settle (page);

  hol_test_activate (window, "playing");
  hol_wait_until (get_step (page) > 2);

  drag_onto (window, page, hol_test_get_page (window, 1));
  step = get_step (page);
  hol_wait_until (get_step (page) > step + 2);
  hol_test_select_page (window, HOL_PAGE (page));
  hol_test_activate (window, "maximize-page");
  hol_wait_until (get_bounds (page).size.width > 1200);
  hol_test_activate (window, "maximize-page");
  hol_test_activate (window, "playing");

  hol_wait_until (gtk_widget_get_width (GTK_WIDGET (view)) > 0
                  && hol_test_read_pixel (view, gtk_widget_get_width (GTK_WIDGET (view)) / 2,
                                          gtk_widget_get_height (GTK_WIDGET (view)) / 2)
                         != 0);
  actual = hol_test_hash_world (hol_test_settle (page));
  unbroken = hol_test_start ("boom-bust", NULL, 1);
  hol_test_advance (unbroken, get_step (page));
  expected = hol_test_hash_world (hol_simulation_get_world (unbroken));
  g_assert_cmpstr (actual, ==, expected);

  g_object_add_weak_pointer (G_OBJECT (run), (gpointer *) &run);
  gtk_window_destroy (GTK_WINDOW (window));
  hol_wait_until (run == NULL);
  hol_run_thread_wait_for_dismissed ();
}

static void
test_drag_from_the_rim_of_the_tabs (void)
{
  HolWindow *window = hol_test_open_window ("logistic", 1);
  GtkWidget *frame =
      gtk_widget_get_ancestor (hol_test_get_panel (window, "phase-plane"), PANEL_TYPE_FRAME);
  PanelFrameHeader *tabs = panel_frame_get_header (PANEL_FRAME (frame));
  double left;
  double top;

  gtk_native_get_surface_transform (GTK_NATIVE (window), &left, &top);
  for (int dx = -2; dx <= 2; dx++)
    {
      graphene_rect_t bounds = get_bounds (tabs);
      double x = left + bounds.origin.x + dx;
      double y = top + bounds.origin.y + bounds.size.height / 2;
      g_autofree char *commands = g_strdup_printf (
          "mousemove %.0f %.0f mousedown 1 sleep 0.2 mousemove %.0f %.0f sleep 0.2 "
          "mousemove_relative 0 9 sleep 0.2 mouseup 1 sleep 0.3",
          x, y, x - 12, y);

      hol_test_send_input (window, commands);
    }
  g_assert_true (is_at (hol_test_get_panel (window, "parameters"), PANEL_AREA_END, 0, 0));
  hol_test_close_window (window);
}

static void
test_pages_never_widen_the_window (void)
{
  HolWindow *window = hol_test_open_window ("logistic competition lotka-volterra", 3);
  HolDock *dock = hol_window_get_dock (window);
  GtkWidget *scroller = hol_test_get_child (dock, "scroller");
  GtkWidget *grid = hol_test_get_child (dock, "grid");
  int width = gtk_widget_get_width (GTK_WIDGET (window));

  hol_test_activate (window, "editor");
  hol_wait_until (gtk_widget_get_width (grid) > gtk_widget_get_width (scroller));
  g_assert_cmpint (gtk_widget_get_width (GTK_WIDGET (window)), ==, width);

  for (guint i = 0; i < 3; i++)
    {
      hol_test_select_page (window, hol_test_get_page (window, i));
      hol_wait_until (is_within (hol_test_get_page (window, i), scroller));
    }
  hol_test_close_window (window);
}

static void
test_hidden_page_is_counted_and_brought_forward (void)
{
  HolWindow *window = hol_test_open_window ("logistic competition", 2);
  GtkWidget *button;

  g_assert_null (hol_test_find (window, GTK_TYPE_BUTTON, "+1"));
  g_assert_true (
      restore (window, "{'columns': <[(-1, [(-1, '1', ['0', '1'])])]>, 'selected': <'1'>}"));
  button = hol_test_find (window, GTK_TYPE_BUTTON, "+1");
  for (guint i = 0; i < 2; i++)
    {
      g_signal_emit_by_name (button, "clicked");
      g_assert_true (hol_test_get_selected_page (window) == hol_test_get_page (window, i));
      hol_wait_until (gtk_widget_get_mapped (hol_test_get_page (window, i)));
    }

  hol_test_activate (window, "close-page");
  hol_wait_until (hol_test_find (window, GTK_TYPE_BUTTON, "+1") == NULL);
  hol_test_close_window (window);
}

static void
test_narrow_panel_keeps_its_title (void)
{
  HolWindow *window = hol_test_open_window ("logistic", 1);
  GtkWidget *panel = hol_test_get_panel (window, "comparison");
  GtkLabel *title = hol_test_find (panel, GTK_TYPE_LABEL, "All pages");
  GtkWidget *button;

  hol_dock_move_panel (hol_window_get_dock (window), HOL_PANEL (panel), PANEL_AREA_END);
  hol_wait_until ((button = hol_test_find (panel, GTK_TYPE_BUTTON, "Whole Run")) != NULL);
  hol_wait_until (get_bounds (button).origin.y
                      >= get_bounds (title).origin.y + get_bounds (title).size.height
                  && get_bounds (title).size.width > 0);
  g_assert_true (is_within (title, panel) && is_within (button, panel));
  hol_test_close_window (window);
}

static void
test_closed_page_goes_though_it_is_held (void)
{
  HolWindow *window = hol_test_open_window ("logistic competition", 2);
  g_autoptr (HolPage) held = g_object_ref (hol_test_get_selected_page (window));

  hol_test_activate (window, "close-page");
  hol_test_activate (window, "move-page::left");
  hol_wait_until (hol_test_count_pages (window) == 1);
  g_assert_true (hol_test_get_selected_page (window) == hol_test_get_page (window, 0));
  g_clear_object (&held);
  hol_test_close_window (window);
}

/* They are taken from around the focus twice within one frame. */
static void
test_run_goes_though_its_controls_had_the_focus (void)
{
  HolWindow *window = hol_test_open_window ("logistic competition", 2);
  GtkWidget *controls = hol_page_get_controls (hol_test_get_page (window, 1));

  hol_wait_until (gtk_widget_get_width (controls) > 0);
  g_assert_true (gtk_widget_child_focus (controls, GTK_DIR_TAB_FORWARD));
  for (guint i = 0; i < 3; i++)
    hol_test_select_page (window, hol_test_get_page (window, i % 2));
  hol_wait_until (gtk_window_get_focus (GTK_WINDOW (window)) != NULL
                  && gtk_widget_get_mapped (gtk_window_get_focus (GTK_WINDOW (window))));
  hol_test_close_window (window);
}

static void
test_closing_is_taken_back (void)
{
  HolWindow *window = hol_test_open_window ("logistic competition mixing", 3);
  g_autofree char *before = NULL;

  g_assert_true (restore (window,
                          "{'columns': <[(-1, [(-1, '1', ['1'])]), "
                          "(-1, [(-1, '2', ['2']), (-1, '0', ['0'])])]>, 'selected': <'1'>}"));
  before = save (window);
  for (guint i = 0; i < 2; i++)
    {
      GtkWidget *frame = gtk_widget_get_ancestor (hol_test_get_page (window, 1), PANEL_TYPE_FRAME);
      GtkWidget *header = GTK_WIDGET (panel_frame_get_header (PANEL_FRAME (frame)));
      g_autofree char *after = NULL;

      g_signal_emit_by_name (hol_test_find_named (header, "close_button"), "clicked");
      assert_all_pages_are_placed (window, 2);
      g_assert_nonnull (hol_test_find (window, GTK_TYPE_LABEL, "Closed “Comp"));
      if (i == 0)
        g_signal_emit_by_name (hol_test_find (window, GTK_TYPE_BUTTON, "Undo"), "clicked");
      else
        hol_test_activate (window, "undo");

      assert_all_pages_are_placed (window, 3);
      after = save (window);
      g_assert_cmpstr (after, ==, before);
      hol_wait_until (hol_test_find (window, GTK_TYPE_LABEL, "Closed “") == NULL);
    }

  /* libpanel's own menu goes round the window's action. */
  gtk_widget_activate_action (hol_test_get_page (window, 2), "frame.close", NULL);
  hol_wait_until (hol_test_count_pages (window) == 2);
  hol_test_activate (window, "undo");
  assert_all_pages_are_placed (window, 3);
  hol_test_close_window (window);
}

static void
test_maximized_page_keeps_its_frame (void)
{
  HolWindow *window = hol_test_open_window ("logistic competition", 2);
  GtkWidget *page = GTK_WIDGET (hol_test_get_selected_page (window));
  GtkWidget *frame = gtk_widget_get_ancestor (page, PANEL_TYPE_FRAME);

  hol_test_activate (window, "maximize-page");
  if (gtk_widget_is_sensitive (frame))
    gtk_widget_activate_action (frame, "frame.close-page-or-frame", NULL);
  hol_test_activate (window, "maximize-page");
  hol_test_settle (HOL_RUN_PAGE (page));
  g_assert_true (gtk_widget_is_ancestor (page, GTK_WIDGET (window)));
  g_assert_true (gtk_widget_is_sensitive (page));
  hol_test_close_window (window);
}

static void
test_restore_button_covers_nothing (void)
{
  HolWindow *window = hol_test_open_window ("logistic", 1);
  GtkWidget *content = panel_widget_get_child (hol_test_get_page (window, 0));
  GtkWidget *button = gtk_widget_get_first_child (
      hol_test_find (window, g_type_from_name ("PanelMaximizedControls"), NULL));
  graphene_rect_t covered;

  hol_test_activate (window, "maximize-page");
  hol_wait_until (get_bounds (content).size.width > 1200 && get_bounds (button).size.height > 0);
  covered = get_bounds (hol_test_find (button, GTK_TYPE_BUTTON, NULL));
  g_assert_cmpfloat (covered.origin.y + covered.size.height, <=, get_bounds (content).origin.y);
  hol_test_close_window (window);
}

static void
test_keys_work_after_reset_layout (void)
{
  static const char *const ways_in[] = { "key F6", "key ctrl+F6" };
  HolWindow *window = hol_test_open_window ("logistic competition", 2);

  hol_test_send_input (window, "mousemove 700 20");
  for (guint i = 0; i < G_N_ELEMENTS (ways_in); i++)
    {
      guint64 step = hol_test_settle (hol_test_get_page (window, 0))->step;

      hol_test_send_input (window, ways_in[i]);
      hol_test_activate (window, "reset-layout");
      hol_test_send_input (window, "key ctrl+period");
      g_assert_cmpuint (hol_test_settle (hol_test_get_page (window, 0))->step, ==, step + 1);
    }
  hol_test_close_window (window);
}

static gboolean
has_tab (HolWindow *window, const char *id)
{
  PanelWidget *panel = hol_test_get_panel (window, id);
  PanelFrame *frame = PANEL_FRAME (gtk_widget_get_ancestor (GTK_WIDGET (panel), PANEL_TYPE_FRAME));

  return gtk_widget_get_mapped (hol_test_find (
      panel_frame_get_header (frame), GTK_TYPE_TOGGLE_BUTTON, panel_widget_get_title (panel)));
}

static void
test_tabs_follow_the_selection (void)
{
  HolWindow *window = hol_test_open_window ("logistic boom-bust", 2);

  g_assert_true (has_tab (window, "parameters") && has_tab (window, "comparison"));
  g_assert_false (has_tab (window, "pyramid") || has_tab (window, "divergence"));
  hol_test_press (window, "Deaths by Cause");
  g_assert_true (gtk_widget_get_mapped (hol_test_get_panel (window, "deaths")));

  hol_test_select_page (window, hol_test_get_page (window, 0));
  g_assert_false (has_tab (window, "deaths"));
  g_assert_true (gtk_widget_get_mapped (hol_test_get_panel (window, "populations")));

  hol_test_select_page (window, hol_test_get_page (window, 1));
  g_assert_true (gtk_widget_get_mapped (hol_test_get_panel (window, "deaths")));
  hol_test_close_window (window);
}

static gboolean
are_side_by_side (gpointer first, gpointer second)
{
  graphene_rect_t a = get_bounds (first);
  graphene_rect_t b = get_bounds (second);

  return a.size.width > 0 && b.size.width > 0 && fabsf (a.origin.x + a.size.width - b.origin.x) < 4;
}

/* First with room for another column, and then without. */
static void
test_fork_opens_beside_its_parent (void)
{
  HolWindow *window = hol_test_open_window ("logistic competition", 2);

  for (guint n_pages = 3; n_pages <= 4; n_pages++)
    {
      hol_test_settle (hol_test_get_page (window, 0));
      hol_test_select_page (window, hol_test_get_page (window, 0));
      hol_test_activate (window, "fork");
      hol_wait_until (are_side_by_side (hol_test_get_page (window, 0),
                                        hol_test_get_page (window, n_pages - 1)));
      g_assert_true (hol_test_get_selected_page (window)
                     == hol_test_get_page (window, n_pages - 1));
      assert_all_pages_are_placed (window, n_pages);
    }
  hol_test_close_window (window);
}

/* The second is a screen of 1920 × 1080 at scale 2, less a desktop's bar. */
static void
test_small_window (void)
{
  static const int sizes[][2] = { { 900, 600 }, { 960, 508 } };
  HolWindow *window = hol_test_open_window (NULL, 2);
  GtkWidget *scroller = hol_test_get_child (hol_window_get_dock (window), "scroller");
  GtkWidget *world = GTK_WIDGET (hol_run_page_get_view (hol_test_get_page (window, 1)));

  for (guint i = 0; i < G_N_ELEMENTS (sizes); i++)
    {
      gtk_window_set_default_size (GTK_WINDOW (window), sizes[i][0], sizes[i][1]);
      hol_wait_until (gtk_widget_get_width (GTK_WIDGET (window)) <= sizes[i][0]
                      && gtk_widget_get_height (GTK_WIDGET (window)) <= sizes[i][1]);
      hol_wait_until (is_within (hol_window_get_header_bar (window), window));
      hol_wait_until (is_within (hol_test_get_page (window, 0), scroller)
                      && is_within (hol_test_get_page (window, 1), scroller));
      hol_wait_until (gtk_widget_get_height (world) >= 150);
    }

  gtk_window_set_default_size (GTK_WINDOW (window), 1280, 840);
  hol_wait_until (gtk_widget_get_mapped (hol_test_get_panel (window, "populations")));
  hol_test_close_window (window);
}

int
main (int argc, char **argv)
{
  hol_app_test_init (&argc, &argv);
  g_test_add_func ("/dock/closed-panel-comes-back-where-it-was",
                   test_closed_panel_comes_back_where_it_was);
  g_test_add_func ("/dock/layout-is-restored-in-another-window",
                   test_layout_is_restored_in_another_window);
  g_test_add_func ("/dock/closed-page-goes-though-it-is-held",
                   test_closed_page_goes_though_it_is_held);
  g_test_add_func ("/dock/run-goes-though-its-controls-had-the-focus",
                   test_run_goes_though_its_controls_had_the_focus);
  g_test_add_func ("/dock/closed-page-comes-back-where-it-was", test_closing_is_taken_back);
  g_test_add_func ("/dock/maximized-page-keeps-its-frame", test_maximized_page_keeps_its_frame);
  g_test_add_func ("/dock/restore-button-covers-nothing", test_restore_button_covers_nothing);
  g_test_add_func ("/dock/sizes-are-restored", test_sizes_are_restored);
  g_test_add_func ("/dock/bad-layout-loses-nothing", test_bad_layout_loses_nothing);
  g_test_add_func ("/dock/window-is-remembered", test_window_is_remembered);
  g_test_add_func ("/dock/dragged-run-is-undisturbed", test_dragged_run_is_undisturbed);
  g_test_add_func ("/dock/drag-from-the-rim-of-the-tabs-gives-no-warning",
                   test_drag_from_the_rim_of_the_tabs);
  g_test_add_func ("/dock/pages-never-widen-the-window", test_pages_never_widen_the_window);
  g_test_add_func ("/dock/hidden-page-is-counted-and-brought-forward",
                   test_hidden_page_is_counted_and_brought_forward);
  g_test_add_func ("/dock/narrow-panel-keeps-its-title", test_narrow_panel_keeps_its_title);
  g_test_add_func ("/dock/keys-work-after-reset-layout", test_keys_work_after_reset_layout);
  g_test_add_func ("/dock/tabs-are-named-and-follow-the-selection", test_tabs_follow_the_selection);
  g_test_add_func ("/dock/fork-opens-beside-its-parent", test_fork_opens_beside_its_parent);
  g_test_add_func ("/dock/all-fits-a-small-window", test_small_window);
  return g_test_run ();
}
