/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Opens, closes and moves the panels, and looks after the frames that hold things. */

#include "hol-dock-private.h"

GPtrArray *
hol_dock_get_panels (HolDock *self)
{
  return self->panels;
}

HolPanel *
hol_dock_get_panel (HolDock *self, const char *id)
{
  for (guint i = 0; i < self->panels->len; i++)
    if (g_str_equal (panel_widget_get_id (g_ptr_array_index (self->panels, i)), id))
      return g_ptr_array_index (self->panels, i);
  return NULL;
}

PanelFrame *
hol_dock_get_frame_of (gpointer widget)
{
  return PANEL_FRAME (gtk_widget_get_ancestor (widget, PANEL_TYPE_FRAME));
}

static PanelWidget *
find_maximized (HolDock *self, const GPtrArray *widgets)
{
  for (guint i = 0; i < widgets->len; i++)
    {
      GtkWidget *widget = g_ptr_array_index (widgets, i);

      if (gtk_widget_is_ancestor (widget, GTK_WIDGET (self))
          && hol_dock_get_frame_of (widget) == NULL)
        return PANEL_WIDGET (widget);
    }
  return NULL;
}

PanelWidget *
hol_dock_get_maximized (HolDock *self)
{
  PanelWidget *page = find_maximized (self, self->pages);

  return page != NULL ? page : find_maximized (self, self->panels);
}

void
hol_dock_maximize (HolDock *self, PanelWidget *widget)
{
  self->vacated = hol_dock_get_frame_of (widget);
  if (self->vacated != NULL)
    panel_widget_maximize (widget);
}

void
hol_dock_unmaximize (HolDock *self)
{
  PanelWidget *maximized = hol_dock_get_maximized (self);

  if (maximized != NULL)
    {
      panel_widget_unmaximize (maximized);
      panel_widget_raise (maximized);
    }
}

PanelArea
hol_dock_get_edge_of (HolDock *self, HolPanel *panel)
{
  for (PanelArea edge = 0; edge < HOL_N_EDGES; edge++)
    if (gtk_widget_is_ancestor (GTK_WIDGET (panel), GTK_WIDGET (self->edges[edge])))
      return edge;
  return GPOINTER_TO_INT (g_hash_table_lookup (self->last_edges, panel));
}

PanelFrame *
hol_dock_add_frame (HolDock *self, PanelArea edge)
{
  GtkWidget *frame = panel_frame_new ();

  panel_paned_append (self->edges[edge], frame);
  return PANEL_FRAME (frame);
}

void
hol_dock_split_edge (HolDock *self, PanelArea edge, int size)
{
  hol_dock_set_frame_size (PANEL_FRAME (panel_paned_get_nth_child (self->edges[edge], 0)), -1);
  hol_dock_set_frame_size (hol_dock_add_frame (self, edge), size);
}

void
hol_dock_place_panel (HolDock *self, HolPanel *panel, PanelArea edge, guint frame_number)
{
  PanelFrame *frame = PANEL_FRAME (panel_paned_get_nth_child (self->edges[edge], frame_number));
  PanelWidget *shown = panel_frame_get_visible_child (frame);

  panel_frame_add (frame, PANEL_WIDGET (panel));
  if (shown != NULL)
    panel_frame_set_visible_child (frame, shown);
}

/* An edge keeps one frame, for a panel to be dropped on. */
static void
tidy_edge (HolDock *self, PanelArea edge)
{
  PanelPaned *paned = self->edges[edge];

  for (guint i = panel_paned_get_n_children (paned); i-- > 0;)
    {
      GtkWidget *frame = panel_paned_get_nth_child (paned, i);

      if (!panel_frame_get_empty (PANEL_FRAME (frame)))
        continue;

      if (panel_paned_get_n_children (paned) > 1)
        panel_paned_remove (paned, frame);
      else
        panel_dock_set_reveal_area (self->dock, edge, FALSE);
    }
}

static void
collect_if_empty (PanelFrame *frame, gpointer frames)
{
  if (panel_frame_get_empty (frame))
    g_ptr_array_add (frames, frame);
}

void
hol_dock_tidy (HolDock *self)
{
  g_autoptr (GPtrArray) frames = g_ptr_array_new ();

  /* What is maximized will want its frame back, and a drag would never end without its own. */
  if (hol_dock_get_maximized (self) != NULL || self->is_dragging)
    return;

  panel_grid_foreach_frame (self->grid, collect_if_empty, frames);
  for (guint i = 0; i < frames->len; i++)
    gtk_widget_activate_action (g_ptr_array_index (frames, i), "frame.close-page-or-frame", NULL);
  for (PanelArea edge = 0; edge < HOL_N_EDGES; edge++)
    tidy_edge (self, edge);
  hol_dock_update_tabs (self, FALSE);
}

void
hol_dock_show_panel (HolDock *self, HolPanel *panel)
{
  PanelArea edge;

  if (hol_dock_get_maximized (self) == PANEL_WIDGET (panel))
    return;

  hol_dock_unmaximize (self);
  edge = hol_dock_get_edge_of (self, panel);
  if (hol_dock_get_frame_of (panel) == NULL)
    hol_dock_place_panel (self, panel, edge, 0);
  panel_frame_set_visible_child (hol_dock_get_frame_of (panel), PANEL_WIDGET (panel));
  panel_dock_set_reveal_area (self->dock, edge, TRUE);
  hol_dock_update_tabs (self, FALSE);
}

void
hol_dock_close_panel (HolDock *self, HolPanel *panel)
{
  hol_dock_unmaximize (self);
  g_hash_table_insert (self->last_edges, panel,
                       GINT_TO_POINTER (hol_dock_get_edge_of (self, panel)));
  if (hol_dock_get_frame_of (panel) != NULL)
    panel_frame_remove (hol_dock_get_frame_of (panel), PANEL_WIDGET (panel));
  hol_dock_tidy (self);
}

void
hol_dock_move_panel (HolDock *self, HolPanel *panel, PanelArea edge)
{
  g_return_if_fail (edge < HOL_N_EDGES);

  hol_dock_close_panel (self, panel);
  g_hash_table_insert (self->last_edges, panel, GINT_TO_POINTER (edge));
  hol_dock_show_panel (self, panel);
}
