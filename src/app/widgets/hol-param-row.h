/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>
#include <holling/hol-schema-private.h>

/* The control for one parameter: a number with a slider, a switch, a choice or a colour.
 *
 * Signals:
 *   edited   the user has changed the value
 */
#define HOL_TYPE_PARAM_ROW (hol_param_row_get_type ())
G_DECLARE_FINAL_TYPE (HolParamRow, hol_param_row, HOL, PARAM_ROW, AdwPreferencesRow)

/* @param must outlive the row. A declared input gets only its name. */
GtkWidget *hol_param_row_new (const HolParam *param);

const HolParam *hol_param_row_get_param (HolParamRow *self);
double hol_param_row_get_value (HolParamRow *self);
void hol_param_row_set_value (HolParamRow *self, double value);

/* At the end of its last line. */
void hol_param_row_add_button (HolParamRow *self, GtkWidget *button);

/* Shows @widget under its name, for a value that cannot be set by hand. */
void hol_param_row_replace_controls (HolParamRow *self, GtkWidget *widget);
