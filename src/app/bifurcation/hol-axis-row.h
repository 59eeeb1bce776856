/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <app/study/items/hol-diagram-item.h>
#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Shows and edits one axis of a diagram: its parameter and its range. */
#define HOL_TYPE_AXIS_ROW (hol_axis_row_get_type ())
G_DECLARE_FINAL_TYPE (HolAxisRow, hol_axis_row, HOL, AXIS_ROW, GtkListBoxRow)

/* For the model that @item now has. The item must outlive it. */
GtkWidget *hol_axis_row_new (HolDiagramItem *item, guint index);
void hol_axis_row_update (HolAxisRow *self);

G_END_DECLS
