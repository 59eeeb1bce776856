/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>
#include <holling/host/hol-schema-host.h>

/* A button for each tool of a model, and one to inspect. Those of a model with a great many are in
 * a menu at the end.
 *
 * Properties:
 *   tool (char *)   the id of the one that is chosen, or "" to inspect */
#define HOL_TYPE_TOOL_ROW (hol_tool_row_get_type ())
G_DECLARE_FINAL_TYPE (HolToolRow, hol_tool_row, HOL, TOOL_ROW, GtkBox)

/* Call it once. @tools must outlive the row. */
void hol_tool_row_fill (HolToolRow *self, const HolList *tools);

/* NULL to inspect. */
const HolTool *hol_tool_row_get_tool (HolToolRow *self);
