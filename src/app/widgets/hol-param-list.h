/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>
#include <holling/host/hol-schema-host.h>

/* A control for each parameter of a schema, in its groups, with the advanced ones folded away.
 *
 * Signals:
 *   edited (const HolParam *param, double value)
 */
#define HOL_TYPE_PARAM_LIST (hol_param_list_get_type ())
G_DECLARE_FINAL_TYPE (HolParamList, hol_param_list, HOL, PARAM_LIST, GtkBox)

typedef gboolean (*HolParamFilter) (const HolParam *param, gpointer user_data);

/* @filter chooses the parameters to show, or is NULL for all. */
GtkWidget *hol_param_list_new (HolSchema *schema, HolParamFilter filter, gpointer user_data);

/* @values has a value for every parameter of the schema. */
void hol_param_list_set_values (HolParamList *self, const double *values);

/* Its HolParamRows, in the schema's order. */
GPtrArray *hol_param_list_get_rows (HolParamList *self);
