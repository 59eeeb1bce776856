/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The window as it is to a keyboard and to a screen reader. */

#include "hol-app-test.h"

#include <app/hol-shortcuts.h>

static gboolean
has_action (HolWindow *window, const char *name)
{
  gpointer group =
      g_str_has_prefix (name, "app.") ? (gpointer) g_application_get_default () : window;

  return g_action_group_has_action (group, strchr (name, '.') + 1);
}

static void
assert_menu_works (HolWindow *window, GMenuModel *menu)
{
  for (int i = 0; i < g_menu_model_get_n_items (menu); i++)
    {
      g_autoptr (GMenuLinkIter) links = g_menu_model_iterate_item_links (menu, i);
      g_autofree char *name = NULL;
      GMenuModel *link;

      if (g_menu_model_get_item_attribute (menu, i, "action", "s", &name)
          && !has_action (window, name))
        g_error ("The menu has %s, which the window lacks", name);
      for (; g_menu_link_iter_get_next (links, NULL, &link); g_object_unref (link))
        assert_menu_works (window, link);
    }
}

static GtkWindow *
find_toplevel (GType type)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();

  for (GList *item = windows; item != NULL; item = item->next)
    if (G_TYPE_CHECK_INSTANCE_TYPE (item->data, type))
      return item->data;
  g_assert_not_reached ();
}

static void
test_shortcuts_work_and_are_listed (void)
{
  HolWindow *window = hol_test_open_window ("logistic", 1);
  g_autoptr (GHashTable) taken = g_hash_table_new (g_str_hash, g_str_equal);
  GtkWindow *list;

  hol_test_activate (window, "shortcuts");
  list = find_toplevel (ADW_TYPE_PREFERENCES_WINDOW);
  for (const HolShortcut *row = hol_shortcuts_get_all (); row->title != NULL; row++)
    {
      g_autofree char *name = NULL;
      g_autoptr (GVariant) target = NULL;

      g_assert_nonnull (hol_test_find (list, GTK_TYPE_LABEL, row->title));
      if (row->action == NULL)
        continue;

      g_assert_true (gtk_accelerator_parse (row->keys, NULL, NULL));
      g_assert_true (g_hash_table_add (taken, (gpointer) row->keys));
      g_assert_true (g_action_parse_detailed_name (row->action, &name, &target, NULL));
      if (!has_action (window, name))
        g_error ("%s is for %s, which the window lacks", row->keys, name);
    }

  gtk_window_destroy (list);
  assert_menu_works (
      window, gtk_menu_button_get_menu_model (hol_test_find (
                  hol_test_find (window, ADW_TYPE_HEADER_BAR, NULL), GTK_TYPE_MENU_BUTTON, NULL)));
  hol_test_close_window (window);
}

static gboolean
holds_focus (gpointer widget)
{
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (widget));

  return focus != NULL && (focus == widget || gtk_widget_is_ancestor (focus, widget));
}

static void
test_keys_reach_pages_and_panels_and_paint (void)
{
  HolWindow *window = hol_test_open_window ("boom-bust logistic", 2);
  HolRunPage *page = hol_test_get_page (window, 0);
  HolWorldView *view = hol_run_page_get_view (page);
  const GArray *journal;
  HolPoint aim;

  hol_test_settle (page);
  hol_test_send_input (window, "mousemove 700 20 key ctrl+Next");
  g_assert_true (hol_test_get_selected_page (window) == HOL_PAGE (page));
  g_assert_true (holds_focus (page));

  hol_test_send_input (window, "key F6");
  g_assert_true (holds_focus (hol_dock_get_panel (hol_window_get_dock (window), "parameters")));
  hol_test_send_input (window, "key ctrl+F6");
  g_assert_true (holds_focus (page));

  for (guint i = 0; i < 10 && !holds_focus (view); i++)
    hol_test_send_input (window, "key Tab");
  hol_test_send_input (window, "key Right key shift+Down key Return");
  g_assert_cmpint (hol_run_page_get_pick (page)->kind, !=, HOL_PICK_NOTHING);

  g_object_set (hol_test_get_child (page, "tools"), "tool", "add-sheep", NULL);
  aim = hol_world_view_get_camera (view)->target;
  hol_test_send_input (window, "key Return");
  hol_test_settle (page);
  journal = hol_run_get_recipe (hol_item_get_run (hol_page_get_item (page)))->journal;
  g_assert_cmpuint (journal->len, ==, 1);
  g_assert_cmpfloat (aim.x, >, hol_world_view_get_camera (view)->size.x / 2);
  g_assert_cmpfloat_with_epsilon (g_array_index (journal, HolEvent, 0).at.x, aim.x, 1e-3);

  hol_test_send_input (window, "key ctrl+z");
  hol_test_settle (page);
  g_assert_cmpuint (hol_run_get_recipe (hol_item_get_run (hol_page_get_item (page)))->journal->len,
                    ==, 0);
  hol_test_close_window (window);
}

static gboolean
is_named (GtkWidget *control)
{
  GtkAccessible *accessible = GTK_ACCESSIBLE (control);
  GtkWidget *parent = gtk_widget_get_parent (control);

  if (gtk_test_accessible_has_property (accessible, GTK_ACCESSIBLE_PROPERTY_LABEL))
    return TRUE;
  if (GTK_IS_BUTTON (control) || GTK_IS_CHECK_BUTTON (control))
    {
      GtkLabel *label = hol_test_find (control, GTK_TYPE_LABEL, NULL);

      if (label != NULL && *gtk_label_get_text (label) != '\0')
        return TRUE;
      if (GTK_IS_BUTTON (control))
        return !GTK_IS_MENU_BUTTON (parent) ? FALSE : is_named (parent);
    }
  return gtk_test_accessible_has_relation (accessible, GTK_ACCESSIBLE_RELATION_LABELLED_BY);
}

/* Lists each control in sight that has no name, by its type and those of its ancestors. */
static void
find_unnamed (GtkWidget *widget, GHashTable *found, guint *n_controls)
{
  if (!gtk_widget_get_mapped (widget) || GTK_IS_SCROLLBAR (widget))
    return;

  if (GTK_IS_BUTTON (widget) || GTK_IS_CHECK_BUTTON (widget) || GTK_IS_RANGE (widget)
      || GTK_IS_SWITCH (widget) || GTK_IS_DROP_DOWN (widget) || GTK_IS_TEXT_VIEW (widget)
      || GTK_IS_ENTRY (widget) || GTK_IS_SPIN_BUTTON (widget) || GTK_IS_COLOR_BUTTON (widget))
    {
      (*n_controls)++;
      if (!is_named (widget))
        {
          GString *place = g_string_new (G_OBJECT_TYPE_NAME (widget));

          for (GtkWidget *up = widget; up != NULL; up = gtk_widget_get_parent (up))
            if (g_str_has_prefix (G_OBJECT_TYPE_NAME (up), "Hol"))
              g_string_append_printf (place, " < %s", G_OBJECT_TYPE_NAME (up));
          g_string_append_printf (place, " #%s",
                                  gtk_buildable_get_buildable_id (GTK_BUILDABLE (widget)) ?: "");
          g_hash_table_add (found, g_string_free (place, FALSE));
        }
      return;
    }

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    find_unnamed (child, found, n_controls);
}

static void
run_idle_work (void)
{
  while (g_main_context_iteration (NULL, FALSE))
    ;
}

static void
test_every_control_has_a_name (void)
{
  HolWindow *window = hol_test_open_window ("boom-bust rosenzweig-macarthur", 2);
  HolDock *dock = hol_window_get_dock (window);
  GPtrArray *panels = hol_dock_get_panels (dock);
  g_autoptr (GHashTable) found = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree char **places = NULL;
  g_autofree char *list = NULL;
  guint n_controls = 0;

  hol_test_settle (hol_test_get_page (window, 0));
  hol_test_settle (hol_test_get_page (window, 1));
  hol_test_activate (window, "add-example::lynx-hare");
  for (guint i = 0; i < hol_test_count_pages (window); i++)
    {
      panel_widget_raise (hol_test_get_page (window, i));
      hol_test_select_page (window, hol_test_get_page (window, i));
      for (guint j = 0; j < panels->len; j++)
        {
          hol_dock_show_panel (dock, panels->pdata[j]);
          if (!g_str_has_prefix (G_OBJECT_TYPE_NAME (panels->pdata[j]), "HolChart"))
            run_idle_work ();
          find_unnamed (GTK_WIDGET (window), found, &n_controls);
        }
    }
  hol_test_activate (window, "start-page");
  find_unnamed (GTK_WIDGET (window), found, &n_controls);

  places = (char **) g_hash_table_get_keys_as_array (found, NULL);
  list = g_strjoinv ("\n", places);
  if (*list != '\0')
    g_error ("These have no accessible name:\n%s", list);
  g_assert_cmpuint (n_controls, >, 100);
  hol_test_close_window (window);
}

int
main (int argc, char **argv)
{
  /* Without a back end, GTK keeps no names. */
  g_setenv ("GTK_A11Y", "test", TRUE);

  hol_app_test_init (&argc, &argv);
  g_test_add_func ("/access/every-control-has-a-name", test_every_control_has_a_name);
  g_test_add_func ("/access/keys-reach-pages-and-panels-and-paint",
                   test_keys_reach_pages_and_panels_and_paint);
  g_test_add_func ("/access/shortcuts-and-menu-items-work-and-are-listed",
                   test_shortcuts_work_and_are_listed);
  return g_test_run ();
}
