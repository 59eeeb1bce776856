/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-page.h"

/* A panel at the edge of the window, which shows something about the selected page. It has a
 * heading, and a note in place of its content when there is nothing to show. */
#define HOL_TYPE_PANEL (hol_panel_get_type ())
G_DECLARE_DERIVABLE_TYPE (HolPanel, hol_panel, HOL, PANEL, PanelWidget)

struct _HolPanelClass
{
  PanelWidgetClass parent_class;

  /* Optional. Called at once when another page is selected, or none, and before the old one goes.
   */
  void (*page_changed) (HolPanel *self);

  /* Optional. Called after the item has changed in any way, but only while the panel can be seen,
   * and at most once in update_interval milliseconds. */
  void (*update) (HolPanel *self, HolItem *item);
  guint update_interval;

  /* Optional. Whether it has anything to show while @item is selected. */
  gboolean (*suits) (HolPanel *self, HolItem *item);

  /* The heading does not name the selected page. */
  gboolean is_of_all_pages;
};

/* The panel does not own the page, which may be NULL. */
HolPage *hol_panel_get_page (HolPanel *self);
gpointer hol_panel_get_item (gpointer self);
void hol_panel_set_page (HolPanel *self, HolPage *page);

void hol_panel_queue_update (HolPanel *self);
gboolean hol_panel_suits_its_page (HolPanel *self);

/* In a template, these are the child with no type and the child of type "suffix". */
void hol_panel_set_content (HolPanel *self, GtkWidget *content);
void hol_panel_add_suffix (HolPanel *self, GtkWidget *suffix);

/* Shows plain text in place of the content, or the content again for NULL. */
void hol_panel_set_note (HolPanel *self, const char *note);
