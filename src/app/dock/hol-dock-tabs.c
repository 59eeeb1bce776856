/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Each frame at an edge names its panels in a row of tabs, but only those that have something to
 * show for the selected page. */

#include "hol-dock-private.h"

#include <app/widgets/hol-flow-layout.h>

/* On a frame: the panel that the user had in front, while it does not suit. */
#define DISPLACED "hol-displaced"

static gboolean
suits (gpointer panel)
{
  return HOL_IS_PANEL (panel) && hol_panel_suits_its_page (panel);
}

/* libpanel keeps making its buttons visible, so they are hidden in the other way. */
static void
show_tabs (PanelFrame *frame)
{
  GtkWidget *tabs = GTK_WIDGET (panel_frame_get_header (frame));
  GtkWidget *tab = tabs != NULL ? gtk_widget_get_first_child (tabs) : NULL;

  for (guint i = 0; tab != NULL && i < panel_frame_get_n_pages (frame);
       i++, tab = gtk_widget_get_next_sibling (tab))
    {
      PanelWidget *panel = panel_frame_get_page (frame, i);
      gboolean is_shown = panel == panel_frame_get_visible_child (frame) || suits (panel);

      if (is_shown == gtk_widget_get_child_visible (tab))
        continue;
      gtk_widget_set_child_visible (tab, is_shown);
      gtk_widget_queue_resize (tabs);
    }
}

static void
on_front_changed (PanelFrame *frame)
{
  g_object_set_data (G_OBJECT (frame), DISPLACED, NULL);
  show_tabs (frame);
}

/* Names need a row, and libpanel would put a column of icons beside a frame at the bottom. */
static void
dress (PanelFrame *frame)
{
  GtkWidget *tabs = GTK_WIDGET (panel_frame_get_header (frame));

  gtk_orientable_set_orientation (GTK_ORIENTABLE (frame), GTK_ORIENTATION_VERTICAL);
  if (tabs == NULL || HOL_IS_FLOW_LAYOUT (gtk_widget_get_layout_manager (tabs)))
    return;
  gtk_widget_set_layout_manager (tabs, hol_flow_layout_new (0, 0));
  gtk_widget_remove_css_class (tabs, "linked");
  g_signal_connect (frame, "notify::visible-child", G_CALLBACK (on_front_changed), NULL);
}

static void
bring_forward_what_suits (PanelFrame *frame)
{
  PanelWidget *front = panel_frame_get_visible_child (frame);
  gpointer displaced = g_object_get_data (G_OBJECT (frame), DISPLACED);
  PanelWidget *wanted =
      displaced != NULL && hol_dock_get_frame_of (displaced) == frame ? displaced : front;
  PanelWidget *chosen = suits (wanted) ? wanted : suits (front) ? front : NULL;

  for (guint i = 0; chosen == NULL && i < panel_frame_get_n_pages (frame); i++)
    if (suits (panel_frame_get_page (frame, i)))
      chosen = panel_frame_get_page (frame, i);
  if (chosen == NULL)
    return;
  panel_frame_set_visible_child (frame, chosen);
  g_object_set_data (G_OBJECT (frame), DISPLACED, chosen != wanted ? wanted : NULL);
}

void
hol_dock_update_tabs (HolDock *self, gboolean has_new_page)
{
  for (PanelArea edge = 0; edge < HOL_N_EDGES; edge++)
    for (guint i = 0; i < panel_paned_get_n_children (self->edges[edge]); i++)
      {
        PanelFrame *frame = PANEL_FRAME (panel_paned_get_nth_child (self->edges[edge], i));

        dress (frame);
        if (has_new_page)
          bring_forward_what_suits (frame);
        show_tabs (frame);
      }
}
