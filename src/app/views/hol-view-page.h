/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <app/window/hol-window.h>

/* The page of a HolViewItem: a panel of its own, which stays with one item. */
#define HOL_TYPE_VIEW_PAGE (hol_view_page_get_type ())
G_DECLARE_FINAL_TYPE (HolViewPage, hol_view_page, HOL, VIEW_PAGE, HolPage)

/* The panel that a view with this id shows, or NULL if there is none. */
HolPanel *hol_view_new_panel (const char *id, HolStudy *study);

/* Adds the actions "open-view", which takes such an id, and "about-model". */
void hol_views_set_up (HolWindow *window);
