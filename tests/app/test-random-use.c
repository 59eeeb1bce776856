/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Uses the window at random, to find the orders of events that nobody thought of. Any warning ends
 * it. With -m thorough it goes on for ten minutes, or $HOLLING_RANDOM_SECONDS, from the seed that
 * --seed repeats. */

#include "hol-app-test.h"

#include <app/dock/hol-dock-private.h>
#include <app/hol-open.h>
#include <app/widgets/hol-number-entry.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

#define N_QUICK_MOVES 120
#define THOROUGH_SECONDS 600
#define MAX_PAGES 5
#define MAX_PAUSE_MS 40
#define N_DRAG_LEGS 6
#define DRAG_LEG_MS 60

typedef struct
{
  HolWindow *window;
  GRand *random;
} User;

static guint
draw (User *self, guint count)
{
  return (guint) g_rand_int_range (self->random, 0, (int) count);
}

static gpointer
choose (User *self, GPtrArray *items)
{
  return items->len > 0 ? g_ptr_array_index (items, draw (self, items->len)) : NULL;
}

static void
add_model (User *self)
{
  const HolModel *model = choose (self, hol_catalog_get_models (hol_test_get_catalog ()));

  g_test_message ("add %s", model->schema->id);
  hol_open_items (self->window, (const char *[]){ model->schema->id, NULL });
}

static GVariant *
invent_target (User *self, const char *action)
{
  static const char *const speeds[] = { "0.5", "1", "2", "max" };
  static const char *const sides[] = { "left", "right", "up", "down" };
  const char *panel =
      panel_widget_get_id (choose (self, hol_dock_get_panels (hol_window_get_dock (self->window))));

  if (g_str_equal (action, "add-example"))
    return g_variant_new_string ("lynx-hare");
  if (g_str_equal (action, "speed"))
    return g_variant_new_string (speeds[draw (self, G_N_ELEMENTS (speeds))]);
  if (g_str_equal (action, "move-page"))
    return g_variant_new_string (sides[draw (self, G_N_ELEMENTS (sides))]);
  if (g_str_equal (action, "move-panel"))
    return g_variant_new ("(su)", panel, draw (self, PANEL_AREA_CENTER));
  if (g_str_has_suffix (action, "-panel"))
    return g_variant_new_string (panel);
  if (g_str_has_prefix (action, "cycle-"))
    return g_variant_new_int32 (draw (self, 2) == 0 ? -1 : 1);
  return NULL;
}

static int
compare_names (gconstpointer one, gconstpointer other)
{
  return strcmp (*(const char *const *) one, *(const char *const *) other);
}

static void
activate_action (User *self)
{
  GActionGroup *group = G_ACTION_GROUP (self->window);
  g_auto (GStrv) names = g_action_group_list_actions (group);
  const char *name;
  gboolean needs_target;
  GVariant *target;

  qsort (names, g_strv_length (names), sizeof *names, compare_names);
  name = names[draw (self, g_strv_length (names))];
  needs_target = g_action_group_get_action_parameter_type (group, name) != NULL;
  target = needs_target ? invent_target (self, name) : NULL;

  g_test_message ("activate %s", name);
  if (!needs_target || target != NULL)
    g_action_group_activate_action (group, name, target);
}

static gboolean
is_control (GtkWidget *widget)
{
  return GTK_IS_BUTTON (widget) || GTK_IS_CHECK_BUTTON (widget) || GTK_IS_SWITCH (widget)
         || GTK_IS_SCALE (widget) || GTK_IS_DROP_DOWN (widget) || HOL_IS_NUMBER_ENTRY (widget)
         || HOL_IS_WORLD_VIEW (widget);
}

static void
list_controls (GtkWidget *widget, GPtrArray *controls)
{
  if (!gtk_widget_get_mapped (widget) || !gtk_widget_is_sensitive (widget)
      || GTK_IS_WINDOW_CONTROLS (widget) || GTK_IS_MENU_BUTTON (widget))
    return;

  if (is_control (widget))
    g_ptr_array_add (controls, widget);
  else
    for (widget = gtk_widget_get_first_child (widget); widget != NULL;
         widget = gtk_widget_get_next_sibling (widget))
      list_controls (widget, controls);
}

static void
paint (User *self, GtkWidget *view)
{
  HolRunPage *page = HOL_RUN_PAGE (gtk_widget_get_ancestor (view, HOL_TYPE_RUN_PAGE));
  HolRun *run = hol_item_get_run (hol_page_get_item (page));
  const HolList *tools = &hol_run_get_model (run)->schema->tools;

  if (hol_list_length (tools) > 0)
    hol_run_use_tool (run, hol_list_get (tools, draw (self, hol_list_length (tools))),
                      (HolPoint){ draw (self, 20), draw (self, 20) }, draw (self, 10));
}

static void
use_control (User *self, GtkWidget *window)
{
  static const char *const numbers[] = { "0", "1", "2", "0.5", "17", "-3", "", "many" };
  g_autoptr (GPtrArray) controls = g_ptr_array_new ();
  g_autoptr (GtkWidget) widget = NULL;
  gboolean is_handled;

  list_controls (window, controls);
  if (controls->len == 0)
    return;

  widget = g_object_ref (controls->pdata[draw (self, controls->len)]);
  g_test_message ("use %s in %s", G_OBJECT_TYPE_NAME (widget),
                  G_OBJECT_TYPE_NAME (gtk_widget_get_parent (widget)));
  if (GTK_IS_BUTTON (widget))
    g_signal_emit_by_name (widget, "clicked");
  else if (GTK_IS_SCALE (widget))
    {
      GtkAdjustment *range = gtk_range_get_adjustment (GTK_RANGE (widget));

      g_signal_emit_by_name (widget, "change-value", GTK_SCROLL_JUMP,
                             g_rand_double_range (self->random, gtk_adjustment_get_lower (range),
                                                  gtk_adjustment_get_upper (range)),
                             &is_handled);
    }
  else if (GTK_IS_DROP_DOWN (widget))
    {
      GListModel *items = gtk_drop_down_get_model (GTK_DROP_DOWN (widget));

      if (items != NULL && g_list_model_get_n_items (items) > 0)
        gtk_drop_down_set_selected (GTK_DROP_DOWN (widget),
                                    draw (self, g_list_model_get_n_items (items)));
    }
  else if (HOL_IS_NUMBER_ENTRY (widget))
    {
      gtk_editable_set_text (GTK_EDITABLE (widget), numbers[draw (self, G_N_ELEMENTS (numbers))]);
      g_signal_emit_by_name (widget, "activate");
    }
  else if (HOL_IS_WORLD_VIEW (widget))
    paint (self, widget);
  else
    g_object_set (widget, "active", draw (self, 2), NULL);
}

static void
pause_for (guint milliseconds)
{
  gint64 end = g_get_monotonic_time () + milliseconds * G_TIME_SPAN_MILLISECOND;

  hol_wait_until (g_get_monotonic_time () >= end);
}

/* What a page or a panel is dragged by, and the edges between them. */
static void
list_handles (GtkWidget *widget, GPtrArray *handles)
{
  GtkWidget *parent = gtk_widget_get_parent (widget);

  if (!gtk_widget_get_mapped (widget))
    return;

  if (g_strcmp0 (gtk_buildable_get_buildable_id (GTK_BUILDABLE (widget)), "drag_button") == 0
      || (GTK_IS_TOGGLE_BUTTON (widget) && PANEL_IS_FRAME_SWITCHER (parent))
      || g_str_equal (G_OBJECT_TYPE_NAME (widget), "PanelHandle"))
    g_ptr_array_add (handles, widget);
  for (widget = gtk_widget_get_first_child (widget); widget != NULL;
       widget = gtk_widget_get_next_sibling (widget))
    list_handles (widget, handles);
}

static void
move_pointer (User *self, double x, double y, const char *then)
{
  g_autofree char *commands = NULL;
  double left;
  double top;

  gtk_native_get_surface_transform (GTK_NATIVE (self->window), &left, &top);
  commands = g_strdup_printf ("mousemove %.0f %.0f %s", left + x, top + y, then);
  hol_test_use_pointer (commands);
  pause_for (DRAG_LEG_MS);
}

/* With the real pointer, to anywhere in the dock. A page may go meanwhile, as when its file is
 * edited. */
static void
drag (User *self)
{
  GtkWidget *window = GTK_WIDGET (self->window);
  g_autoptr (GPtrArray) handles = g_ptr_array_new ();
  double x = draw (self, gtk_widget_get_width (window));
  double y = gtk_widget_get_height (window) * g_rand_double_range (self->random, 0.1, 1);
  gboolean closes = draw (self, 10) == 0;
  GtkWidget *handle;
  graphene_rect_t bounds;
  graphene_point_t from;

  list_handles (window, handles);
  handle = choose (self, handles);
  if (handle == NULL || !gtk_widget_compute_bounds (handle, window, &bounds))
    return;

  graphene_rect_get_center (&bounds, &from);
  handle = gtk_widget_pick (window, from.x, from.y, GTK_PICK_DEFAULT);

  /* A handle that has no place yet may seem to be under the title bar. Dragging that moves the
   * window, and with no window manager GTK 4.8 then warns of its count of presses, in any program.
   */
  if (handle == NULL || gtk_widget_get_ancestor (handle, GTK_TYPE_WINDOW_HANDLE) != NULL)
    return;

  g_test_message ("drag %s from %.1f, %.1f to %.0f, %.0f%s", G_OBJECT_TYPE_NAME (handle), from.x,
                  from.y, x, y, closes ? ", closing" : "");
  move_pointer (self, from.x, from.y, "mousedown 1");
  for (guint leg = 1; leg <= N_DRAG_LEGS; leg++)
    {
      double share = MIN (2.0 * leg / N_DRAG_LEGS, 1);

      move_pointer (self, from.x + share * (x - from.x) + leg, from.y + share * (y - from.y), "");
      if (closes && leg == N_DRAG_LEGS / 2)
        hol_test_activate (self->window, "close-page");
    }
  hol_test_use_pointer ("mouseup 1");
  pause_for (DRAG_LEG_MS);
  hol_wait_until (!hol_window_get_dock (self->window)->is_dragging);
}

static void
close_or_undo (User *self)
{
  static const char *const actions[] = { "close-page", "close-page", "undo", "undo", "redo" };
  const char *action = actions[draw (self, G_N_ELEMENTS (actions))];

  g_test_message ("activate %s", action);
  hol_test_activate (self->window, action);
}

/* However it was moved about, every item has its page, in this window's grid or filling its dock.
 */
static gboolean
are_pages_in_place (User *self)
{
  for (guint i = 0; i < hol_test_count_pages (self->window); i++)
    if (!gtk_widget_is_ancestor (hol_test_get_page (self->window, i), GTK_WIDGET (self->window)))
      return FALSE;
  return TRUE;
}

static GtkWindow *
find_dialog (User *self)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();

  for (GList *window = windows; window != NULL; window = window->next)
    if (window->data != self->window && gtk_widget_get_visible (window->data))
      return window->data;
  return NULL;
}

/* The buttons of these would reach outside the test, or end it. */
static gboolean
is_only_for_closing (GtkWindow *dialog)
{
  return GTK_IS_DIALOG (dialog) || ADW_IS_ABOUT_WINDOW (dialog) || ADW_IS_MESSAGE_DIALOG (dialog);
}

/* GTK's file chooser loses a GtkTreePath now and then, with no stack for lsan.supp to match. */
static void
excuse_leaks (gboolean are_excused)
{
#ifdef __SANITIZE_ADDRESS__
  static gboolean were_excused;

  if (are_excused != were_excused)
    (are_excused ? __lsan_disable : __lsan_enable) ();
  were_excused = are_excused;
#endif
}

static void
make_move (User *self)
{
  GtkWindow *dialog = find_dialog (self);
  guint n_pages = hol_test_count_pages (self->window);
  guint kind = draw (self, 13);

  if (dialog != NULL)
    g_test_message ("in %s “%s”", G_OBJECT_TYPE_NAME (dialog), gtk_window_get_title (dialog));
  if (dialog != NULL && (is_only_for_closing (dialog) || kind < 5))
    gtk_window_close (dialog);
  else if (dialog != NULL)
    use_control (self, GTK_WIDGET (dialog));
  else if (n_pages > MAX_PAGES)
    hol_test_activate (self->window, "close-page");
  else if (kind >= 11)
    close_or_undo (self);
  else if (n_pages == 0 || kind == 0)
    add_model (self);
  else if (kind == 10)
    drag (self);
  else if (kind < 5)
    activate_action (self);
  else
    use_control (self, GTK_WIDGET (self->window));
}

static void
test_random_use (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (g_test_thorough () ? g_test_rand_int () : 1);
  User user = { hol_test_open_window ("boom-bust lotka-volterra", 2), random };
  const char *asked = g_getenv ("HOLLING_RANDOM_SECONDS");
  double seconds = asked != NULL ? g_ascii_strtod (asked, NULL) : THOROUGH_SECONDS;
  GtkWindow *dialog;
  guint n_moves = 0;

  g_test_timer_start ();
  for (; g_test_thorough () ? g_test_timer_elapsed () < seconds : n_moves < N_QUICK_MOVES;
       n_moves++)
    {
      make_move (&user);
      excuse_leaks (GTK_IS_FILE_CHOOSER (find_dialog (&user)));
      pause_for (draw (&user, MAX_PAUSE_MS));
      hol_wait_until (are_pages_in_place (&user));
    }
  excuse_leaks (FALSE);
  g_test_message ("%u moves", n_moves);

  while ((dialog = find_dialog (&user)) != NULL)
    gtk_window_close (dialog);
  hol_test_close_window (user.window);
}

int
main (int argc, char **argv)
{
  hol_app_test_init (&argc, &argv);

  g_test_add_func ("/window/random-use-gives-no-warning-and-leaves-nothing-behind",
                   test_random_use);
  return g_test_run ();
}
