/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-app-test.h"

#include <app/hol-application.h>
#include <app/hol-open.h>
#include <app/welcome/hol-example-actions.h>

void
hol_app_test_init (int *argc, char ***argv)
{
  static HolApplication *application;
  g_autoptr (GError) error = NULL;

  hol_test_init (argc, argv);
  application = hol_application_new ();
  g_application_register (G_APPLICATION (application), NULL, &error);
  g_assert_no_error (error);
  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", FALSE, NULL);
}

HolWindow *
hol_test_open_window (const char *items, guint n_pages)
{
  g_autoptr (HolCatalog) catalog = hol_catalog_new_guarded ();
  HolWindow *window = hol_window_new (GTK_APPLICATION (g_application_get_default ()), catalog);
  g_auto (GStrv) words = items != NULL ? g_strsplit (items, " ", -1) : NULL;

  hol_test_activate (window, "playing");
  if (words != NULL)
    hol_open_items (window, (const char *const *) words);
  else
    hol_example_add_to_window (HOL_FIRST_EXAMPLE, window);

  gtk_window_present (GTK_WINDOW (window));
  hol_wait_until (hol_test_count_pages (window) == n_pages);
  hol_wait_until (
      gtk_widget_get_width (n_pages > 0 ? hol_test_get_page (window, n_pages - 1) : window) > 0);
  return window;
}

static void
forget (gpointer alive, GObject *object)
{
  g_hash_table_remove (alive, object);
}

static void
watch (gpointer object, GHashTable *alive)
{
  if (object != NULL && g_hash_table_add (alive, object))
    g_object_weak_ref (object, forget, alive);
}

static char *
describe_survivors (GHashTable *alive)
{
  GString *text = g_string_new ("the end of");
  GHashTableIter iter;
  gpointer object;

  g_hash_table_iter_init (&iter, alive);
  while (g_hash_table_iter_next (&iter, &object, NULL))
    g_string_append_printf (text, " %s (%s, %u references)", G_OBJECT_TYPE_NAME (object),
                            HOL_IS_ITEM (object) ? hol_item_get_name (object) : "no name",
                            G_OBJECT (object)->ref_count);
  return g_string_free (text, FALSE);
}

void
hol_test_close_window (HolWindow *window)
{
  g_autoptr (GPtrArray) items = hol_study_list_all_items (hol_window_get_study (window));
  g_autoptr (GHashTable) alive = g_hash_table_new (NULL, NULL);

  watch (window, alive);
  watch (hol_window_get_study (window), alive);
  for (guint i = 0; i < items->len; i++)
    {
      watch (items->pdata[i], alive);
      watch (hol_item_get_run (items->pdata[i]), alive);
    }

  gtk_window_destroy (GTK_WINDOW (window));
  for (gint64 since = g_get_monotonic_time (); g_hash_table_size (alive) > 0;)
    {
      g_autofree char *awaited = describe_survivors (alive);

      hol_test_iterate (since, awaited);
    }
  hol_run_thread_wait_for_dismissed ();
}

void
hol_test_activate (HolWindow *window, const char *action)
{
  g_autofree char *name = NULL;
  g_autoptr (GVariant) target = NULL;

  g_assert_true (g_action_parse_detailed_name (action, &name, &target, NULL));
  g_action_group_activate_action (G_ACTION_GROUP (window), name, target);
}

guint
hol_test_count_pages (HolWindow *window)
{
  return g_list_model_get_n_items (G_LIST_MODEL (hol_window_get_study (window)));
}

gpointer
hol_test_get_item (HolWindow *window, guint number)
{
  g_assert_cmpuint (number, <, hol_test_count_pages (window));
  return hol_study_get_items (hol_window_get_study (window))->pdata[number];
}

gpointer
hol_test_get_page (HolWindow *window, guint number)
{
  return hol_dock_get_page (hol_window_get_dock (window), hol_test_get_item (window, number));
}

HolRun *
hol_test_get_run (HolWindow *window, guint number)
{
  return hol_item_get_run (hol_test_get_item (window, number));
}

HolClock *
hol_test_get_clock (HolWindow *window)
{
  return hol_study_get_clock (hol_window_get_study (window));
}

void
hol_test_link (HolWindow *window, guint number, guint other)
{
  HolClock *clock = hol_test_get_clock (window);

  hol_clock_set_group (clock, hol_test_get_run (window, number),
                       hol_clock_get_group (clock, hol_test_get_run (window, other)));
}

HolRunPage *
hol_test_add_run (HolWindow *window, const HolRecipe *recipe)
{
  hol_study_add (hol_window_get_study (window), hol_run_item_new (recipe));
  return HOL_RUN_PAGE (hol_test_get_selected_page (window));
}

HolPage *
hol_test_get_selected_page (HolWindow *window)
{
  return hol_dock_get_page (hol_window_get_dock (window),
                            hol_study_get_selected (hol_window_get_study (window)));
}

void
hol_test_select_page (HolWindow *window, gpointer page)
{
  hol_study_select (hol_window_get_study (window), hol_page_get_item (page));
}

const HolWorld *
hol_test_settle (HolRunPage *page)
{
  HolRun *run = hol_item_get_run (hol_page_get_item (page));

  hol_wait_until (!hol_run_is_busy (run));
  g_assert_nonnull (hol_run_get_snapshot (run));
  return hol_run_get_snapshot (run)->world;
}

gpointer
hol_test_find (gpointer parent, GType type, const char *text)
{
  gpointer found = NULL;

  if (text != NULL && !gtk_widget_get_visible (parent))
    return NULL;

  if (G_TYPE_CHECK_INSTANCE_TYPE (parent, type) && text == NULL)
    return parent;
  if (text != NULL && type == GTK_TYPE_LABEL && GTK_IS_LABEL (parent))
    return strstr (gtk_label_get_text (parent), text) != NULL ? parent : NULL;
  if (G_TYPE_CHECK_INSTANCE_TYPE (parent, type)
      && hol_test_find (parent, GTK_TYPE_LABEL, text) != NULL)
    return parent;

  for (GtkWidget *child = gtk_widget_get_first_child (parent); child != NULL && found == NULL;
       child = gtk_widget_get_next_sibling (child))
    found = hol_test_find (child, type, text);
  return found;
}

gpointer
hol_test_get_child (gpointer widget, const char *id)
{
  gpointer child = gtk_widget_get_template_child (widget, G_OBJECT_TYPE (widget), id);

  g_assert_nonnull (child);
  return child;
}

static gboolean
on_key (gboolean *has_arrived, guint key)
{
  *has_arrived |= key == GDK_KEY_F12;
  return GDK_EVENT_PROPAGATE;
}

/* A last key marks the end of the input. */
void
hol_test_send_input (gpointer window, const char *commands)
{
  g_autofree char *line = g_strdup_printf ("xdotool %s key F12", commands);
  GtkEventController *keys = gtk_event_controller_key_new ();
  gboolean has_arrived = FALSE;

  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), &has_arrived);
  gtk_widget_add_controller (window, keys);

  g_assert_true (g_spawn_command_line_async (line, NULL));
  hol_wait_until (has_arrived);
  gtk_widget_remove_controller (window, keys);
}

void
hol_test_use_pointer (const char *commands)
{
  g_autofree char *line = g_strconcat ("xdotool ", commands, NULL);

  g_assert_true (g_spawn_command_line_sync (line, NULL, NULL, NULL, NULL));
}

gpointer
hol_test_find_named (gpointer parent, const char *id)
{
  gpointer found = g_strcmp0 (gtk_buildable_get_buildable_id (parent), id) == 0 ? parent : NULL;

  for (GtkWidget *child = gtk_widget_get_first_child (parent); child != NULL && found == NULL;
       child = gtk_widget_get_next_sibling (child))
    found = hol_test_find_named (child, id);
  return found;
}

void
hol_test_click (gpointer widget, double x, double y)
{
  GtkNative *window = gtk_widget_get_native (widget);
  g_autofree char *commands = NULL;
  double left;
  double top;

  gtk_native_get_surface_transform (window, &left, &top);
  g_assert_true (gtk_widget_translate_coordinates (widget, GTK_WIDGET (window), x, y, &x, &y));
  commands = g_strdup_printf ("mousemove %.0f %.0f click 1", left + x, top + y);
  hol_test_send_input (window, commands);
}

static gboolean
is_in_sight (GtkWidget *widget)
{
  return gtk_widget_get_mapped (widget) && gtk_widget_get_width (widget) > 0;
}

static GtkWidget *
find_in_sight (GtkWidget *widget, const char *text, gboolean wants_button)
{
  const char *tooltip = gtk_widget_get_tooltip_text (widget);
  gboolean is_button = GTK_IS_BUTTON (widget) || GTK_IS_MENU_BUTTON (widget)
                       || GTK_IS_CHECK_BUTTON (widget) || GTK_IS_FLOW_BOX_CHILD (widget)
                       || g_str_equal (gtk_widget_get_css_name (widget), "modelbutton");
  GtkWidget *found = NULL;

  if (!gtk_widget_get_mapped (widget))
    return NULL;
  if (!wants_button && GTK_IS_LABEL (widget)
      && strstr (gtk_label_get_text (GTK_LABEL (widget)), text) != NULL)
    return widget;

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL && found == NULL;
       child = gtk_widget_get_next_sibling (child))
    found = find_in_sight (child, text, wants_button);
  if (found == NULL && wants_button && is_button && is_in_sight (widget)
      && gtk_widget_is_sensitive (widget)
      && ((tooltip != NULL && strstr (tooltip, text) != NULL)
          || find_in_sight (widget, text, FALSE) != NULL))
    return widget;
  return found;
}

static void
count_frame (guint *n_frames)
{
  (*n_frames)++;
}

/* So that whatever was about to move has its new place. */
static void
await_frames (GtkWidget *widget)
{
  g_autoptr (GdkFrameClock) clock = g_object_ref (gtk_widget_get_frame_clock (widget));
  guint n_frames = 0;
  gulong handler =
      g_signal_connect_swapped (clock, "after-paint", G_CALLBACK (count_frame), &n_frames);

  gdk_frame_clock_begin_updating (clock);
  hol_wait_until (n_frames >= 3);
  gdk_frame_clock_end_updating (clock);
  g_signal_handler_disconnect (clock, handler);
}

static void
set_flag (gpointer flag)
{
  *(gboolean *) flag = TRUE;
}

void
hol_test_type (const char *commands)
{
  gboolean is_idle = FALSE;

  hol_test_use_pointer (commands);
  gdk_display_sync (gdk_display_get_default ());
  g_idle_add_once (set_flag, &is_idle);
  hol_wait_until (is_idle);
}

/* Every window is at the corner of the screen, but a menu is not. */
static void
click_middle (GtkWidget *widget)
{
  GtkNative *native = gtk_widget_get_native (widget);
  GdkSurface *surface = gtk_native_get_surface (native);
  g_autofree char *commands = NULL;
  graphene_rect_t bounds;
  double x;
  double y;

  g_assert_true (gtk_widget_compute_bounds (widget, GTK_WIDGET (native), &bounds));
  gtk_native_get_surface_transform (native, &x, &y);
  if (GDK_IS_POPUP (surface))
    {
      x += gdk_popup_get_position_x (GDK_POPUP (surface));
      y += gdk_popup_get_position_y (GDK_POPUP (surface));
    }
  commands =
      g_strdup_printf ("mousemove %.0f %.0f click 1", x + bounds.origin.x + bounds.size.width / 2,
                       y + bounds.origin.y + bounds.size.height / 2);
  hol_test_type (commands);
}

void
hol_test_press (gpointer parent, const char *text)
{
  GtkWidget *button;

  for (gint64 since = g_get_monotonic_time ();
       (button = find_in_sight (parent, text, TRUE)) == NULL;)
    hol_test_iterate (since, text);
  await_frames (button);
  click_middle (button);
}

GtkLabel *
hol_test_await_text (gpointer parent, const char *text)
{
  GtkWidget *label;

  for (gint64 since = g_get_monotonic_time ();
       (label = find_in_sight (parent, text, FALSE)) == NULL;)
    hol_test_iterate (since, text);
  return GTK_LABEL (label);
}

gpointer
hol_test_get_panel (HolWindow *window, const char *id)
{
  return hol_dock_get_panel (hol_window_get_dock (window), id);
}

guint32
hol_test_read_pixel (gpointer widget, int x, int y)
{
  g_autoptr (GdkPaintable) paintable = gtk_widget_paintable_new (widget);
  GtkSnapshot *snapshot = gtk_snapshot_new ();
  g_autoptr (GskRenderNode) node = NULL;
  g_autoptr (GdkTexture) texture = NULL;
  guint32 pixel = 0;

  gdk_paintable_snapshot (paintable, snapshot, gtk_widget_get_width (widget),
                          gtk_widget_get_height (widget));
  node = gtk_snapshot_free_to_node (snapshot);
  if (node == NULL)
    return 0;

  texture = gsk_renderer_render_texture (gtk_native_get_renderer (gtk_widget_get_native (widget)),
                                         node, &GRAPHENE_RECT_INIT (x, y, 1, 1));
  gdk_texture_download (texture, (guchar *) &pixel, sizeof pixel);
  return pixel & 0xffffff;
}

gpointer
hol_test_find_dialog (const char *text)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();

  for (GList *item = windows; item != NULL; item = item->next)
    if (!HOL_IS_WINDOW (item->data) && hol_test_find (item->data, GTK_TYPE_LABEL, text) != NULL)
      return item->data;
  return NULL;
}

void
hol_test_answer (const char *question, const char *response)
{
  g_autoptr (GtkWindow) dialog = NULL;

  hol_wait_until (hol_test_find_dialog (question) != NULL);
  dialog = g_object_ref (hol_test_find_dialog (question));
  adw_message_dialog_response (ADW_MESSAGE_DIALOG (dialog), response);
  gtk_window_destroy (dialog);
}
