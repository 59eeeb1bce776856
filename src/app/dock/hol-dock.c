/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-dock-private.h"
#include "hol-page-frame.h"

/* A page that would be smaller than this goes behind another instead of beside it. */
#define MIN_PAGE_WIDTH 275
#define MIN_PAGE_HEIGHT 280

/* In the settings of an item that is closed, which are never saved. */
#define LAYOUT_KEY "layout_before_closing"

G_DEFINE_FINAL_TYPE (HolDock, hol_dock, ADW_TYPE_BIN)

HolPage *
hol_dock_get_page (HolDock *self, gpointer item)
{
  for (guint i = 0; i < self->pages->len; i++)
    if (hol_page_get_item (self->pages->pdata[i]) == item)
      return self->pages->pdata[i];
  return NULL;
}

static void
mark_frame (PanelFrame *frame, gpointer selected)
{
  if (selected != NULL && panel_frame_get_visible_child (frame) == selected)
    gtk_widget_add_css_class (GTK_WIDGET (frame), "selected");
  else
    gtk_widget_remove_css_class (GTK_WIDGET (frame), "selected");
}

static gboolean
scroll_to_selected (gpointer data)
{
  HolDock *self = data;
  PanelFrame *frame = self->selected != NULL ? hol_dock_get_frame_of (self->selected) : NULL;
  graphene_rect_t area;

  if (frame == NULL
      || !gtk_widget_compute_bounds (GTK_WIDGET (frame), GTK_WIDGET (self->grid), &area))
    return G_SOURCE_REMOVE;

  gtk_adjustment_clamp_page (gtk_scrolled_window_get_hadjustment (self->scroller), area.origin.x,
                             area.origin.x + area.size.width);
  gtk_adjustment_clamp_page (gtk_scrolled_window_get_vadjustment (self->scroller), area.origin.y,
                             area.origin.y + area.size.height);
  return G_SOURCE_REMOVE;
}

/* Not at once, since the pages may not have their new places yet. */
static void
queue_scroll (HolDock *self)
{
  g_idle_add_full (GDK_PRIORITY_REDRAW + 1, scroll_to_selected, g_object_ref (self),
                   g_object_unref);
}

static void
follow (HolDock *self, HolPage *page)
{
  gboolean is_new = page != self->followed;

  self->followed = page;
  for (guint i = 0; is_new && i < self->panels->len; i++)
    hol_panel_set_page (g_ptr_array_index (self->panels, i), page);
  hol_dock_update_tabs (self, is_new);
}

void
hol_dock_show_selection (HolDock *self)
{
  HolPage *page = hol_dock_get_page (self, hol_study_get_selected (self->study));
  PanelWidget *maximized = hol_dock_get_maximized (self);
  gboolean was_arranging = self->is_arranging;

  self->is_arranging = TRUE;
  if (HOL_IS_PAGE (maximized) && maximized != PANEL_WIDGET (page))
    hol_dock_unmaximize (self);
  if (page != NULL && hol_dock_get_frame_of (page) != NULL)
    panel_frame_set_visible_child (hol_dock_get_frame_of (page), PANEL_WIDGET (page));
  self->is_arranging = was_arranging;

  panel_grid_foreach_frame (self->grid, mark_frame, page);
  if (page != self->selected)
    queue_scroll (self);
  self->selected = page;
  follow (self, page != NULL
                    ? hol_dock_get_page (self, hol_item_get_subject (hol_page_get_item (page)))
                    : NULL);
}

static void
select_page (HolDock *self, gpointer page)
{
  if (self->is_arranging || !g_ptr_array_find (self->pages, page, NULL))
    return;

  hol_study_select (self->study, hol_page_get_item (page));
  panel_grid_foreach_frame (self->grid, mark_frame, page);
}

static void
select_around (HolDock *self, GtkWidget *widget)
{
  PanelFrame *frame = widget != NULL ? hol_dock_get_frame_of (widget) : NULL;

  if (frame != NULL)
    select_page (self, panel_frame_get_visible_child (frame));
}

static void
on_focus_changed (HolDock *self, GParamSpec *pspec, GtkRoot *root)
{
  select_around (self, gtk_root_get_focus (root));
}

/* Much of a page takes no focus, and a click there must select it too. */
static void
on_pressed (HolDock *self, int n_presses, double x, double y, GtkGesture *click)
{
  GtkWidget *widget = gtk_widget_pick (GTK_WIDGET (self), x, y, GTK_PICK_DEFAULT);

  select_around (self, widget);

  /* libpanel 1.0 takes a press on the rim of a row of tabs for one on a tab. */
  if (PANEL_IS_FRAME_SWITCHER (widget))
    gtk_gesture_set_state (click, GTK_EVENT_SEQUENCE_CLAIMED);
}

static void
on_page_presented (HolDock *self, HolPage *page)
{
  if (gtk_widget_is_ancestor (GTK_WIDGET (page), GTK_WIDGET (self)))
    select_page (self, page);
}

/* GTK 4.8 leaves a button insensitive for good if the widget that has its action is moved. */
static void
rebind_actions (GtkWidget *widget)
{
  if (GTK_IS_BUTTON (widget) && gtk_widget_get_root (widget) != NULL)
    {
      g_autofree char *name = g_strdup (gtk_actionable_get_action_name (GTK_ACTIONABLE (widget)));

      if (name != NULL)
        {
          gtk_actionable_set_action_name (GTK_ACTIONABLE (widget), NULL);
          gtk_actionable_set_action_name (GTK_ACTIONABLE (widget), name);
        }
    }

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    rebind_actions (child);
}

/* As a page leaves its frame to be maximized, the one behind it is presented. */
static void
on_page_moved (HolDock *self, GParamSpec *pspec, HolPage *page)
{
  rebind_actions (GTK_WIDGET (page));
  if (self->study != NULL && hol_dock_get_maximized (self) == PANEL_WIDGET (page))
    select_page (self, page);
}

/* libpanel's own menus take a page out, and let it be dropped on another window, without a word. */
static void
settle_strays (HolDock *self)
{
  for (guint i = self->pages->len; i-- > 0;)
    {
      HolPage *page = self->pages->pdata[i];

      if (gtk_widget_is_ancestor (GTK_WIDGET (page), GTK_WIDGET (self)))
        continue;
      if (gtk_widget_get_root (GTK_WIDGET (page)) == NULL || hol_dock_get_frame_of (page) == NULL)
        hol_study_close (self->study, hol_page_get_item (page));
      else
        {
          panel_frame_remove (hol_dock_get_frame_of (page), PANEL_WIDGET (page));
          hol_dock_place_page (self, page);
        }
    }
}

static gboolean
tidy (gpointer data)
{
  HolDock *self = data;

  if (self->study != NULL)
    {
      settle_strays (self);
      hol_dock_tidy (self);
    }
  return G_SOURCE_REMOVE;
}

/* Not at once, since libpanel is still in the middle of moving or closing something. */
static void
queue_tidy (HolDock *self)
{
  g_idle_add_full (G_PRIORITY_DEFAULT, tidy, g_object_ref (self), g_object_unref);
}

static void
prepare_drops (GtkWidget *widget)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (widget);

  /* libpanel 1.0 gives their children no root, so GTK fails if it looks there for a new focus. */
  if (g_str_equal (G_OBJECT_TYPE_NAME (widget), "PanelDropControls"))
    gtk_widget_set_can_focus (widget, FALSE);

  /* A place to drop on that is hidden under the pointer never hears that the drag has left it. */
  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GtkEventController) controller = g_list_model_get_item (controllers, i);

      if (GTK_IS_DROP_TARGET (controller))
        gtk_drop_target_reject (GTK_DROP_TARGET (controller));
    }
  for (widget = gtk_widget_get_first_child (widget); widget != NULL;
       widget = gtk_widget_get_next_sibling (widget))
    if (!PANEL_IS_WIDGET (widget))
      prepare_drops (widget);
}

static void
on_drag_begin (HolDock *self)
{
  self->is_dragging = TRUE;
  prepare_drops (GTK_WIDGET (self));
}

static void
on_drag_end (HolDock *self)
{
  self->is_dragging = FALSE;
  queue_tidy (self);
}

/* The tabs of whichever frame came first would take keys from the window and from the editor. */
static void
release_keys (GtkWidget *widget)
{
  GtkWidget *tabs = gtk_widget_get_ancestor (widget, ADW_TYPE_TAB_VIEW);

  if (tabs != NULL)
    adw_tab_view_set_shortcuts (ADW_TAB_VIEW (tabs), ADW_TAB_VIEW_SHORTCUT_NONE);
}

static PanelFrame *
find_room (HolDock *self)
{
  guint n_columns = panel_grid_get_n_columns (self->grid);
  int width = gtk_widget_get_width (GTK_WIDGET (self->grid));
  int height = gtk_widget_get_height (GTK_WIDGET (self->grid));
  gboolean is_unsized = width == 0;
  gboolean has_width = is_unsized ? n_columns < 3 : width >= (int) (n_columns + 1) * MIN_PAGE_WIDTH;
  gboolean is_better_below =
      height >= 2 * MIN_PAGE_HEIGHT && (!has_width || height / 2 > width / (int) (n_columns + 1));

  for (guint i = 0; i < n_columns; i++)
    {
      PanelFrame *top = panel_grid_column_get_row (panel_grid_get_column (self->grid, i), 0);

      if (panel_frame_get_empty (top))
        return top;
    }

  for (guint i = 0; i < n_columns && is_better_below; i++)
    if (panel_grid_column_get_n_rows (panel_grid_get_column (self->grid, i)) == 1)
      return panel_grid_column_get_row (panel_grid_get_column (self->grid, i), 1);

  if (has_width)
    return panel_grid_column_get_row (panel_grid_get_column (self->grid, n_columns), 0);

  return panel_grid_get_most_recent_frame (self->grid);
}

void
hol_dock_place_page (HolDock *self, HolPage *page)
{
  panel_frame_add (find_room (self), PANEL_WIDGET (page));
}

/* The frame to the right of @position, or else to its left, under it or over it; or NULL. */
static PanelFrame *
find_next_frame (HolDock *self, PanelPosition *position)
{
  guint n_columns = panel_grid_get_n_columns (self->grid);
  guint column = panel_position_get_column (position);
  guint row = panel_position_get_row (position);
  PanelGridColumn *next =
      panel_grid_get_column (self->grid, column + 1 < n_columns ? column + 1 : MAX (column, 1) - 1);
  guint n_rows = panel_grid_column_get_n_rows (next);

  if (n_columns > 1)
    return panel_grid_column_get_row (next, MIN (row, n_rows - 1));
  return n_rows > 1 ? panel_grid_column_get_row (next, row + 1 < n_rows ? row + 1 : row - 1) : NULL;
}

/* Whatever else has to give way, both are in sight. */
static void
place_beside (HolDock *self, HolPage *page, HolPage *neighbour)
{
  g_autoptr (PanelPosition) position = panel_widget_get_position (PANEL_WIDGET (neighbour));
  PanelGridColumn *column =
      panel_grid_get_column (self->grid, panel_position_get_column (position));
  int width = gtk_widget_get_width (GTK_WIDGET (self->scroller));
  gboolean has_width = width >= (int) (panel_grid_get_n_columns (self->grid) + 1) * MIN_PAGE_WIDTH;
  gboolean has_height =
      panel_grid_column_get_n_rows (column) == 1
      && gtk_widget_get_height (GTK_WIDGET (self->scroller)) >= 2 * MIN_PAGE_HEIGHT;
  PanelFrame *next = find_next_frame (self, position);

  panel_frame_set_visible_child (hol_dock_get_frame_of (neighbour), PANEL_WIDGET (neighbour));
  if (has_width || (!has_height && next == NULL))
    hol_dock_insert_column (self, panel_position_get_column (position) + 1, page);
  else
    panel_frame_add (has_height ? panel_grid_column_get_row (column, 1) : next,
                     PANEL_WIDGET (page));
}

void
hol_dock_add_page_type (HolDock *self, GType item_type, GType page_type)
{
  g_hash_table_insert (self->page_types, GSIZE_TO_POINTER (item_type),
                       GSIZE_TO_POINTER (page_type));
}

static HolPage *
make_page (HolDock *self, guint position)
{
  HolItem *item = hol_study_get_items (self->study)->pdata[position];
  gpointer type = g_hash_table_lookup (self->page_types, GSIZE_TO_POINTER (G_OBJECT_TYPE (item)));
  HolPage *page = g_object_ref_sink (g_object_new (GPOINTER_TO_SIZE (type), "item", item, NULL));

  g_ptr_array_insert (self->pages, (int) position, page);
  g_signal_connect (page, "map", G_CALLBACK (release_keys), NULL);
  g_signal_connect_swapped (page, "notify::root", G_CALLBACK (queue_tidy), self);
  g_signal_connect_swapped (page, "presented", G_CALLBACK (on_page_presented), self);
  g_signal_connect_swapped (page, "notify::root", G_CALLBACK (on_page_moved), self);
  return page;
}

/* libpanel 1.0 never frees a frame, or what has been dragged. */
static void
end_widget (gpointer widget, gpointer self)
{
  g_signal_handlers_disconnect_by_data (widget, self);
  if (hol_dock_get_frame_of (widget) != NULL)
    panel_frame_remove (hol_dock_get_frame_of (widget), widget);
  g_object_run_dispose (widget);
  g_object_unref (widget);
}

static void
place_new_page (HolDock *self, HolPage *page, HolPage *replaced)
{
  GHashTable *settings = hol_item_get_settings (hol_page_get_item (page));
  HolPage *neighbour = hol_dock_get_page (self, hol_study_get_neighbour (self->study));
  PanelFrame *frame = replaced != NULL ? hol_dock_get_frame_of (replaced) : NULL;
  PanelWidget *shown = frame != NULL ? panel_frame_get_visible_child (frame) : NULL;

  if (frame != NULL)
    {
      panel_frame_add_before (frame, PANEL_WIDGET (page), PANEL_WIDGET (replaced));
      panel_frame_set_visible_child (frame, shown == PANEL_WIDGET (replaced) ? PANEL_WIDGET (page)
                                                                             : shown);
    }
  else if (hol_dict_get (settings, "", LAYOUT_KEY) != NULL)
    hol_dock_restore_grid (self, hol_dict_get (settings, "", LAYOUT_KEY));
  else if (neighbour != NULL && hol_dock_get_frame_of (neighbour) != NULL)
    place_beside (self, page, neighbour);
  else
    hol_dock_place_page (self, page);
  hol_dict_set (settings, "", LAYOUT_KEY, NULL);
}

/* The study changes one item at a time. */
static void
on_items_changed (HolDock *self, guint position, guint n_removed, guint n_added)
{
  gboolean is_replacing = n_removed > 0 && n_added > 0;
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (GTK_WIDGET (self)));
  gboolean keeps_focus =
      is_replacing && focus != NULL && gtk_widget_get_ancestor (focus, HOL_TYPE_PANEL) != NULL;
  g_autoptr (GtkWidget) kept_focus = keeps_focus ? g_object_ref (focus) : NULL;
  PanelWidget *maximized = hol_dock_get_maximized (self);
  HolPage *old = NULL;
  HolPage *fresh = NULL;

  self->is_arranging = TRUE;
  if (!is_replacing || maximized == self->pages->pdata[position])
    hol_dock_unmaximize (self);
  if (n_removed > 0)
    old = g_ptr_array_steal_index (self->pages, position);
  if (n_added > 0)
    place_new_page (self, fresh = make_page (self, position), old);

  hol_dock_show_selection (self);
  if (is_replacing && maximized == PANEL_WIDGET (old))
    hol_dock_maximize (self, PANEL_WIDGET (fresh));
  if (old != NULL)
    end_widget (old, self);
  if (kept_focus != NULL && gtk_widget_get_mapped (kept_focus))
    gtk_widget_grab_focus (kept_focus);

  hol_dock_show_selection (self);
  self->is_arranging = FALSE;
  queue_tidy (self);
}

static void
on_item_closing (HolDock *self, HolItem *item)
{
  g_autofree char *layout = hol_dock_save_layout (self, TRUE);

  hol_dict_set (hol_item_get_settings (item), "", LAYOUT_KEY, layout);
}

static void
on_storing (HolDock *self)
{
  g_autofree char *layout = hol_dock_save_layout (self, TRUE);

  hol_dict_set (hol_study_get_settings (self->study), "", "layout", layout);
}

static void
on_restored (HolDock *self)
{
  const char *layout = hol_dict_get (hol_study_get_settings (self->study), "", "layout");

  if (layout != NULL)
    hol_dock_restore_layout (self, layout);
}

void
hol_dock_set_up (HolDock *self, HolStudy *study, GActionMap *map)
{
  self->study = study;
  self->actions = map;
  hol_dock_add_actions (self);
  g_signal_connect_swapped (study, "items-changed", G_CALLBACK (on_items_changed), self);
  g_signal_connect_swapped (study, "notify::selected", G_CALLBACK (hol_dock_show_selection), self);
  g_signal_connect_swapped (study, "item-closing", G_CALLBACK (on_item_closing), self);
  g_signal_connect_swapped (study, "storing", G_CALLBACK (on_storing), self);
  g_signal_connect_swapped (study, "restored", G_CALLBACK (on_restored), self);
}

void
hol_dock_add_panel (HolDock *self, HolPanel *panel, PanelArea edge)
{
  g_signal_connect (panel, "notify::root", G_CALLBACK (rebind_actions), NULL);
  g_ptr_array_add (self->panels, g_object_ref_sink (panel));
  g_signal_connect (panel, "map", G_CALLBACK (release_keys), NULL);
  hol_panel_set_page (panel, self->followed);
  hol_dock_add_panel_action (self, PANEL_WIDGET (panel));
  hol_dock_place_panel (self, panel, edge, panel_paned_get_n_children (self->edges[edge]) - 1);
  panel_dock_set_reveal_area (self->dock, edge, TRUE);
}

static PanelFrame *
create_frame (HolDock *self)
{
  PanelFrame *frame = hol_page_frame_new ();

  /* The keyboard could otherwise close the frame that a maximized page has to go back to. */
  g_object_bind_property (frame, "empty", frame, "sensitive", G_BINDING_INVERT_BOOLEAN);
  g_signal_connect_object (frame, "notify::empty", G_CALLBACK (queue_tidy), self,
                           G_CONNECT_SWAPPED);
  return frame;
}

void
hol_dock_shut (HolDock *self)
{
  self->is_arranging = TRUE;
  hol_dock_unmaximize (self);
  g_ptr_array_foreach (self->panels, end_widget, self);
  g_ptr_array_set_size (self->panels, 0);
  g_signal_handlers_disconnect_by_data (self->study, self);
  self->study = NULL;
}

static void
hol_dock_root (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (hol_dock_parent_class)->root (widget);

  g_signal_connect_object (gtk_widget_get_root (widget), "notify::focus-widget",
                           G_CALLBACK (on_focus_changed), widget, G_CONNECT_SWAPPED);
}

static void
hol_dock_finalize (GObject *object)
{
  HolDock *self = HOL_DOCK (object);

  g_free (self->first_layout);
  g_hash_table_unref (self->page_types);
  g_hash_table_unref (self->last_edges);
  g_ptr_array_unref (self->panels);
  g_ptr_array_unref (self->pages);

  G_OBJECT_CLASS (hol_dock_parent_class)->finalize (object);
}

static void
hol_dock_class_init (HolDockClass *klass)
{
  static const char *const edge_ids[HOL_N_EDGES] = {
    [PANEL_AREA_START] = "start_edge",
    [PANEL_AREA_END] = "end_edge",
    [PANEL_AREA_TOP] = "top_edge",
    [PANEL_AREA_BOTTOM] = "bottom_edge",
  };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = hol_dock_finalize;
  widget_class->root = hol_dock_root;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/holling/Holling/dock/hol-dock.ui");
  gtk_widget_class_bind_template_child (widget_class, HolDock, dock);
  gtk_widget_class_bind_template_child (widget_class, HolDock, scroller);
  gtk_widget_class_bind_template_child (widget_class, HolDock, grid);
  for (guint i = 0; i < HOL_N_EDGES; i++)
    gtk_widget_class_bind_template_child_full (
        widget_class, edge_ids[i], FALSE, G_STRUCT_OFFSET (HolDock, edges) + i * sizeof (gpointer));
  gtk_widget_class_bind_template_callback (widget_class, create_frame);
  gtk_widget_class_bind_template_callback (widget_class, on_pressed);
}

static void
hol_dock_init (HolDock *self)
{
  self->pages = g_ptr_array_new ();
  self->panels = g_ptr_array_new ();
  self->page_types = g_hash_table_new (NULL, NULL);
  self->last_edges = g_hash_table_new (NULL, NULL);

  gtk_widget_init_template (GTK_WIDGET (self));

  g_signal_connect_swapped (self->dock, "panel-drag-begin", G_CALLBACK (on_drag_begin), self);
  g_signal_connect_swapped (self->dock, "panel-drag-end", G_CALLBACK (on_drag_end), self);
  g_signal_connect_object (gtk_scrolled_window_get_hadjustment (self->scroller), "changed",
                           G_CALLBACK (queue_scroll), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (gtk_scrolled_window_get_vadjustment (self->scroller), "changed",
                           G_CALLBACK (queue_scroll), self, G_CONNECT_SWAPPED);
}
