/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>
#include <app/study/items/hol-run-item.h>

/* What the controls of a run say about its equations and their forms. */

/* A switch for sharing its sliders, which shows only while it has a family. */
GtkWidget *hol_sharing_row_new (HolRunItem *item);

/* The model's flows, or NULL if it has no forms. */
GtkWidget *hol_flows_group_new (const HolModel *model);

/* What the author of its equations may not expect, or NULL if there is nothing. */
GtkWidget *hol_remarks_group_new (const HolModel *model);

/* Has an item of the action "win.run-as" for each form. */
GMenuModel *hol_forms_menu_new (void);
