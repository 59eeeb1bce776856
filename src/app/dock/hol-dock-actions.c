/* SPDX-License-Identifier: GPL-3.0-or-later */

/* All that a pointer can do to the dock, as actions for menus and keys. */

#include "hol-dock-private.h"

#include <glib/gi18n.h>

static void
focus (gpointer widget)
{
  if (widget != NULL && gtk_widget_get_root (widget) != NULL
      && !gtk_widget_child_focus (widget, GTK_DIR_TAB_FORWARD))
    gtk_widget_grab_focus (widget);
}

/* The page or panel that holds the keyboard focus, or NULL. */
static PanelWidget *
get_focused (HolDock *self)
{
  GtkWidget *widget = gtk_root_get_focus (gtk_widget_get_root (GTK_WIDGET (self)));
  GtkWidget *page = widget != NULL ? gtk_widget_get_ancestor (widget, HOL_TYPE_PAGE) : NULL;

  if (page != NULL)
    return PANEL_WIDGET (page);
  return widget != NULL ? PANEL_WIDGET (gtk_widget_get_ancestor (widget, PANEL_TYPE_WIDGET)) : NULL;
}

static void
go_to_page (HolDock *self, HolPage *page)
{
  hol_dock_unmaximize (self);
  panel_widget_raise (PANEL_WIDGET (page));
  hol_study_select (self->study, hol_page_get_item (page));
  if (get_focused (self) != PANEL_WIDGET (page))
    focus (page);
}

static void
go_to_panel (HolDock *self, HolPanel *panel)
{
  hol_dock_show_panel (self, panel);
  if (get_focused (self) != PANEL_WIDGET (panel))
    focus (panel);
}

static guint
wrap (guint index, GVariant *offset, guint length)
{
  return (index + (g_variant_get_int32 (offset) < 0 ? length - 1 : 1)) % length;
}

static void
on_cycle_pages (GSimpleAction *action, GVariant *offset, gpointer data)
{
  HolDock *self = data;
  guint index;

  if (g_ptr_array_find (self->pages, self->selected, &index))
    go_to_page (self, g_ptr_array_index (self->pages, wrap (index, offset, self->pages->len)));
}

/* The round is the selected page, and then each panel that is open. */
static void
on_cycle_panels (GSimpleAction *action, GVariant *offset, gpointer data)
{
  HolDock *self = data;
  g_autoptr (GPtrArray) stops = g_ptr_array_new ();
  guint index = 0;
  gpointer next;

  if (self->selected == NULL)
    return;

  hol_dock_unmaximize (self);
  g_ptr_array_add (stops, self->selected);
  for (guint i = 0; i < self->panels->len; i++)
    if (hol_dock_get_frame_of (g_ptr_array_index (self->panels, i)) != NULL)
      g_ptr_array_add (stops, g_ptr_array_index (self->panels, i));

  g_ptr_array_find (stops, get_focused (self), &index);
  next = g_ptr_array_index (stops, wrap (index, offset, stops->len));
  if (HOL_IS_PAGE (next))
    go_to_page (self, next);
  else
    go_to_panel (self, next);
}

static void
on_focus_page (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  HolDock *self = data;

  if (self->selected != NULL)
    go_to_page (self, self->selected);
}

static void
toggle_maximized (HolDock *self, gpointer widget)
{
  PanelWidget *maximized = hol_dock_get_maximized (self);

  if (maximized != NULL)
    hol_dock_unmaximize (self);
  else if (widget != NULL)
    hol_dock_maximize (self, widget);
  focus (maximized != NULL ? maximized : widget);
}

static void
on_maximize_page (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  toggle_maximized (self, HOL_DOCK (self)->selected);
}

static void
on_maximize_panel (GSimpleAction *action, GVariant *id, gpointer self)
{
  toggle_maximized (self, hol_dock_get_panel (self, g_variant_get_string (id, NULL)));
}

static void
on_move_page (GSimpleAction *action, GVariant *direction, gpointer data)
{
  HolDock *self = data;
  HolPage *page = self->selected;
  g_autofree char *name = g_strconcat ("page.move-", g_variant_get_string (direction, NULL), NULL);

  if (page == NULL || gtk_widget_get_root (GTK_WIDGET (page)) == NULL)
    return;

  go_to_page (self, page);
  gtk_widget_activate_action (GTK_WIDGET (hol_dock_get_frame_of (page)), name, NULL);
  go_to_page (self, page);
}

static void
on_move_panel (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  const char *id;
  guint edge;
  HolPanel *panel;

  g_variant_get (parameter, "(&su)", &id, &edge);
  panel = hol_dock_get_panel (self, id);
  if (panel != NULL && edge < HOL_N_EDGES)
    {
      hol_dock_move_panel (self, panel, edge);
      go_to_panel (self, panel);
    }
}

static void
on_close_panel (GSimpleAction *action, GVariant *id, gpointer self)
{
  HolPanel *panel = hol_dock_get_panel (self, g_variant_get_string (id, NULL));

  if (panel != NULL)
    hol_dock_close_panel (self, panel);
}

static void
on_reset_layout (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  hol_dock_reset_layout (self);
}

static void
on_toggle_panel (HolDock *self, GVariant *is_wanted, GAction *action)
{
  HolPanel *panel = hol_dock_get_panel (self, g_action_get_name (action));

  if (g_variant_get_boolean (is_wanted))
    go_to_panel (self, panel);
  else
    hol_dock_close_panel (self, panel);
}

static void
show_whether_mapped (GtkWidget *panel, GSimpleAction *action)
{
  g_simple_action_set_state (action, g_variant_new_boolean (gtk_widget_get_mapped (panel)));
}

static void
append_item (GMenu *menu, const char *label, const char *action, GVariant *target)
{
  g_autoptr (GMenuItem) item = g_menu_item_new (label, NULL);

  g_menu_item_set_action_and_target_value (item, action, target);
  g_menu_append_item (menu, item);
}

static void
set_panel_menu (PanelWidget *panel)
{
  const char *const labels[HOL_N_EDGES] = {
    [PANEL_AREA_START] = _ ("Move to the _Left"),
    [PANEL_AREA_END] = _ ("Move to the _Right"),
    [PANEL_AREA_TOP] = _ ("Move to the _Top"),
    [PANEL_AREA_BOTTOM] = _ ("Move to the _Bottom"),
  };
  const char *id = panel_widget_get_id (panel);
  g_autoptr (GMenu) menu = g_menu_new ();
  g_autoptr (GMenu) moves = g_menu_new ();

  for (guint edge = 0; edge < HOL_N_EDGES; edge++)
    append_item (moves, labels[edge], "win.move-panel", g_variant_new ("(su)", id, edge));
  g_menu_append_section (menu, NULL, G_MENU_MODEL (moves));
  append_item (menu, _ ("_Maximize or Restore"), "win.maximize-panel", g_variant_new_string (id));
  append_item (menu, _ ("_Close"), "win.close-panel", g_variant_new_string (id));
  panel_widget_set_menu_model (panel, G_MENU_MODEL (menu));
}

/* It is on while the panel can be seen, so that one click always brings up a panel that cannot. */
void
hol_dock_add_panel_action (HolDock *self, PanelWidget *panel)
{
  g_autoptr (GSimpleAction) action = g_simple_action_new_stateful (
      panel_widget_get_id (panel), NULL, g_variant_new_boolean (FALSE));

  g_signal_connect_object (action, "change-state", G_CALLBACK (on_toggle_panel), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (panel, "map", G_CALLBACK (show_whether_mapped), action, G_CONNECT_AFTER);
  g_signal_connect_object (panel, "unmap", G_CALLBACK (show_whether_mapped), action,
                           G_CONNECT_AFTER);
  g_action_map_add_action (self->actions, G_ACTION (action));
  set_panel_menu (panel);
}

static void
on_toggle_edge (HolDock *self, GVariant *is_wanted, GAction *action)
{
  g_object_set (self->dock, g_action_get_name (action), g_variant_get_boolean (is_wanted), NULL);
}

static gboolean
to_state (GBinding *binding, const GValue *flag, GValue *state, gpointer unused)
{
  g_value_set_variant (state, g_variant_new_boolean (g_value_get_boolean (flag)));
  return TRUE;
}

/* Unlike a GPropertyAction, it is off while the edge has no panels. */
static void
add_edge_action (HolDock *self, const char *property)
{
  g_autofree char *can_property = g_strconcat ("can-", property, NULL);
  g_autoptr (GSimpleAction) action =
      g_simple_action_new_stateful (property, NULL, g_variant_new_boolean (FALSE));

  g_signal_connect_object (action, "change-state", G_CALLBACK (on_toggle_edge), self,
                           G_CONNECT_SWAPPED);
  g_object_bind_property_full (self->dock, property, action, "state", G_BINDING_SYNC_CREATE,
                               to_state, NULL, NULL, NULL);
  g_object_bind_property (self->dock, can_property, action, "enabled", G_BINDING_SYNC_CREATE);
  g_action_map_add_action (self->actions, G_ACTION (action));
}

void
hol_dock_add_actions (HolDock *self)
{
  static const GActionEntry actions[] = {
    { "cycle-pages", on_cycle_pages, "i" },
    { "cycle-panels", on_cycle_panels, "i" },
    { "focus-page", on_focus_page },
    { "move-page", on_move_page, "s" },
    { "maximize-page", on_maximize_page },
    { "move-panel", on_move_panel, "(su)" },
    { "maximize-panel", on_maximize_panel, "s" },
    { "close-panel", on_close_panel, "s" },
    { "reset-layout", on_reset_layout },
  };
  static const char *const edges[] = { "reveal-start", "reveal-end", "reveal-top",
                                       "reveal-bottom" };

  g_action_map_add_action_entries (self->actions, actions, G_N_ELEMENTS (actions), self);
  for (guint i = 0; i < G_N_ELEMENTS (edges); i++)
    add_edge_action (self, edges[i]);
}
