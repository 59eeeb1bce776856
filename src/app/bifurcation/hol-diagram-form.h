/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>
#include <app/study/items/hol-diagram-item.h>

G_BEGIN_DECLS

/* What a diagram varies, and the values of the other parameters. */
#define HOL_TYPE_DIAGRAM_FORM (hol_diagram_form_get_type ())
G_DECLARE_FINAL_TYPE (HolDiagramForm, hol_diagram_form, HOL, DIAGRAM_FORM, AdwBin)

/* @item must outlive it. */
GtkWidget *hol_diagram_form_new (HolDiagramItem *item);

G_END_DECLS
