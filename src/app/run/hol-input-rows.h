/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>
#include <app/study/items/hol-run-item.h>
#include <app/widgets/hol-param-list.h>

/* What the controls of a run have for its files. A run keeps the same ones all its life. */

/* Shows each file in the place of its parameter's slider, and a button beside the others that
 * could take one. */
void hol_param_list_add_inputs (HolParamList *list, HolRunItem *item);

/* The same for the inputs that the model declares, or NULL if it declares none. */
GtkWidget *hol_inputs_group_new (HolRunItem *item);
