/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-display-panel.h"

#include <app/study/items/hol-run-item.h>
#include <app/widgets/hol-param-list.h>
#include <glib/gi18n.h>

struct _HolDisplayPanel
{
  HolPanel parent_instance;

  HolParamList *settings; /* while a run is selected */
};

G_DEFINE_FINAL_TYPE (HolDisplayPanel, hol_display_panel, HOL_TYPE_PANEL)

static void
hol_display_panel_page_changed (HolPanel *panel)
{
  gpointer item = hol_panel_get_item (panel);
  const HolDisplay *display = HOL_IS_RUN_ITEM (item) ? hol_run_item_get_display (item) : NULL;
  GtkWidget *settings;

  hol_panel_set_content (panel, NULL);
  if (display == NULL)
    {
      hol_panel_set_note (panel, _ ("Select a run to choose its colours"));
      return;
    }

  settings = hol_param_list_new (display->settings, NULL, NULL);
  HOL_DISPLAY_PANEL (panel)->settings = HOL_PARAM_LIST (settings);
  hol_param_list_set_values (HOL_PARAM_LIST (settings), display->values);
  gtk_widget_add_css_class (settings, "panel-body");
  g_signal_connect_object (settings, "edited", G_CALLBACK (hol_run_item_set_display_value), item,
                           G_CONNECT_SWAPPED);
  hol_panel_set_content (panel, g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy",
                                              GTK_POLICY_NEVER, "child", settings, NULL));
}

/* Undo changes a colour too. */
static void
hol_display_panel_update (HolPanel *panel, HolItem *item)
{
  if (HOL_IS_RUN_ITEM (item))
    hol_param_list_set_values (HOL_DISPLAY_PANEL (panel)->settings,
                               hol_run_item_get_display (HOL_RUN_ITEM (item))->values);
}

static gboolean
hol_display_panel_suits (HolPanel *panel, HolItem *item)
{
  return HOL_IS_RUN_ITEM (item);
}

static void
hol_display_panel_class_init (HolDisplayPanelClass *klass)
{
  HOL_PANEL_CLASS (klass)->page_changed = hol_display_panel_page_changed;
  HOL_PANEL_CLASS (klass)->suits = hol_display_panel_suits;
  HOL_PANEL_CLASS (klass)->update = hol_display_panel_update;
}

static void
hol_display_panel_init (HolDisplayPanel *self)
{
}
