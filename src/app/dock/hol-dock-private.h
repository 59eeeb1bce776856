/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-dock.h"

/* Every PanelArea but the centre. */
#define HOL_N_EDGES PANEL_AREA_CENTER

struct _HolDock
{
  AdwBin parent_instance;

  HolStudy *study;
  GActionMap *actions;
  GHashTable *page_types; /* from each GType of item */
  GPtrArray *pages;       /* in the order of the study's items */
  GPtrArray *panels;
  HolPage *selected;
  HolPage *followed;      /* the one that the panels are showing: that, or the one that it is of */
  GHashTable *last_edges; /* from each panel to the PanelArea where it opens */
  char *first_layout;
  PanelFrame *vacated; /* where what is maximized came from */
  gboolean is_dragging;
  gboolean is_low;
  int tall_bottom; /* the height of that edge before the window was low; negative if it was hidden
                    */
  gboolean is_arranging; /* pages that come to the front meanwhile are not selected for it */

  PanelDock *dock;
  GtkScrolledWindow *scroller;
  PanelGrid *grid;
  PanelPaned *edges[HOL_N_EDGES];
};

/* NULL if @widget is closed or maximized. */
PanelFrame *hol_dock_get_frame_of (gpointer widget);

/* The page or panel that fills the dock, or NULL. */
PanelWidget *hol_dock_get_maximized (HolDock *self);
void hol_dock_maximize (HolDock *self, PanelWidget *widget);
void hol_dock_unmaximize (HolDock *self);

/* Puts a page that is in no frame where there is room for it. */
void hol_dock_place_page (HolDock *self, HolPage *page);

/* Or gives it a new column, before the one with that number. The columns then share the room. */
void hol_dock_insert_column (HolDock *self, guint number, HolPage *page);

/* Adds a frame to the end of an edge. */
PanelFrame *hol_dock_add_frame (HolDock *self, PanelArea edge);

/* In pixels, or -1 for a share of what is left. */
void hol_dock_set_frame_size (PanelFrame *frame, int size);

/* Puts a panel that is in no frame behind the others in a frame of @edge. */
void hol_dock_place_panel (HolDock *self, HolPanel *panel, PanelArea edge, guint frame_number);
PanelArea hol_dock_get_edge_of (HolDock *self, HolPanel *panel);

/* Removes the frames that hold nothing, and hides the edges that are left bare. */
void hol_dock_tidy (HolDock *self);

/* Arranges the pages as a layout has them, and leaves the panels alone. */
void hol_dock_restore_grid (HolDock *self, const char *text);

/* Brings the page of the study's selected item to the front, and turns the panels to it. */
void hol_dock_show_selection (HolDock *self);

/* With @has_new_page, a panel that does not suit it gives way to one that does, until it suits. */
void hol_dock_update_tabs (HolDock *self, gboolean has_new_page);

void hol_dock_add_actions (HolDock *self);
void hol_dock_add_panel_action (HolDock *self, PanelWidget *panel);
