/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

/* Sets children as words are set, which GtkFlowBox's columns cannot. It asks for no more width than
 * its widest child needs, and passes over one that is not child-visible. */
#define HOL_TYPE_FLOW_LAYOUT (hol_flow_layout_get_type ())
G_DECLARE_FINAL_TYPE (HolFlowLayout, hol_flow_layout, HOL, FLOW_LAYOUT, GtkLayoutManager)

GtkLayoutManager *hol_flow_layout_new (int word_gap, int line_gap);
