/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <app/study/hol-study.h>

/* A page that only shows another item, its subject: as a chart, say. It has no work of its own. */
#define HOL_TYPE_VIEW_ITEM (hol_view_item_get_type ())
G_DECLARE_FINAL_TYPE (HolViewItem, hol_view_item, HOL, VIEW_ITEM, HolItem)

/* Selects the view of @subject that has the id @view, and first adds it if there is none. */
void hol_view_item_show (HolItem *subject, const char *view, const char *name);

/* NULL if a study has lost it. */
const char *hol_view_item_get_view (HolViewItem *self);
