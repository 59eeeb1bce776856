/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-panel.h"

#include <app/study/hol-study.h>

/* The body of a window: a page for each item of a study, in a grid, and round it the panels, which
 * follow the selected one. */
#define HOL_TYPE_DOCK (hol_dock_get_type ())
G_DECLARE_FINAL_TYPE (HolDock, hol_dock, HOL, DOCK, AdwBin)

/* @study is still empty. @map gets the actions that move about and arrange, and one for each panel
 * that is named by its id. */
void hol_dock_set_up (HolDock *self, HolStudy *study, GActionMap *map);

/* Ends every panel. Call it after the study has been shut, and before the dock goes. */
void hol_dock_shut (HolDock *self);

/* Says which kind of HolPage shows a kind of HolItem. */
void hol_dock_add_page_type (HolDock *self, GType item_type, GType page_type);

/* The first layout is built by these: a panel goes behind the others in the last frame of its edge,
 * and splitting begins another frame. The last call takes note of it. */
void hol_dock_add_panel (HolDock *self, HolPanel *panel, PanelArea edge);
void hol_dock_split_edge (HolDock *self, PanelArea edge, int size);
void hol_dock_keep_first_layout (HolDock *self);

/* NULL unless @item is open. */
HolPage *hol_dock_get_page (HolDock *self, gpointer item);

/* The HolPanels, open or closed. */
GPtrArray *hol_dock_get_panels (HolDock *self);

/* NULL if no panel has that id. */
HolPanel *hol_dock_get_panel (HolDock *self, const char *id);

/* Brings @panel into sight. One that was closed opens at the edge where it last was. */
void hol_dock_show_panel (HolDock *self, HolPanel *panel);
void hol_dock_close_panel (HolDock *self, HolPanel *panel);
void hol_dock_move_panel (HolDock *self, HolPanel *panel, PanelArea edge);

/* Where the panels are, and perhaps the pages, as one line of text. */
char *hol_dock_save_layout (HolDock *self, gboolean with_pages);

/* Arranges the dock as hol_dock_save_layout() described it, and disturbs no run. Names that stand
 * for nothing are passed over, and a page or panel that @text does not mention gets its usual
 * place. Text that is no layout changes nothing, and gives FALSE. */
gboolean hol_dock_restore_layout (HolDock *self, const char *text);

/* In a low window the pages need all the height, so the bottom edge hides until it is asked for. */
void hol_dock_set_low (HolDock *self, gboolean is_low);

/* Puts the panels where they started, and the pages side by side. */
void hol_dock_reset_layout (HolDock *self);
