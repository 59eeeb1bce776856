/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <app/study/hol-item.h>

/* A table in a study, fitted off the main thread each time that the problem changes. It has changed
 * when a fit has begun, ended or failed. */
#define HOL_TYPE_TABLE_ITEM (hol_table_item_get_type ())
G_DECLARE_FINAL_TYPE (HolTableItem, hol_table_item, HOL, TABLE_ITEM, HolItem)

/* Once it is open it fits Lotka-Volterra, or the logistic equation to a lone population. */
HolTableItem *hol_table_item_new (HolSeries *table);

/* This one takes up the last of its stored fits, and fits the others again as its rivals. */
HolTableItem *
hol_table_item_load (const HolStoredItem *stored, HolCatalog *catalog, const char *study_path);

/* Its table, without the columns that are only there for a fit to use. */
HolSeries *hol_table_item_get_populations (HolTableItem *self);

/* Poses the problem for an ODE, with the rules of the last, and fits it. Each state takes the
 * column that has its id or its role. */
void hol_table_item_set_model (HolTableItem *self, const HolModel *model);

/* Has @model fitted to the same values as well, now and after each change. Fails if it lacks a
 * state that is observed. */
gboolean hol_table_item_add_rival (HolTableItem *self, const HolModel *model, GError **error);

/* Adds a run with the estimates of the fit, which must have ended. */
void hol_table_item_open_run (HolTableItem *self);

/* The model of the present problem, or of a rival's. */
HolModel *hol_table_item_find_model (HolTableItem *self, const HolFitProblem *problem);

/* NULL until there is a model. After changing it, call hol_table_item_start(). */
HolFitProblem *hol_table_item_get_problem (HolTableItem *self);

void hol_table_item_start (HolTableItem *self);
void hol_table_item_cancel (HolTableItem *self);

/* From 0 to 1, or negative if no fit is running. */
double hol_table_item_get_progress (HolTableItem *self);

/* At most one of these is not NULL. */
const HolFit *hol_table_item_get_result (HolTableItem *self);
const char *hol_table_item_get_failure (HolTableItem *self);

/* The last HolFit of each model that has been fitted to the same values by the same rules. */
GPtrArray *hol_table_item_get_rivals (HolTableItem *self);
