/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <app/study/hol-item.h>
#include <engine/calibration/hol-calibrator.h>
#include <engine/calibration/hol-stored-calibration.h>

/* A model, and perhaps a rival, calibrated to a table. It keeps its own table, what was asked and
 * what came of it. The runs are in folders among the user's data, and are used again if they are
 * still there. It has changed when the work has begun, got further or ended. */
#define HOL_TYPE_CALIBRATION_ITEM (hol_calibration_item_get_type ())
G_DECLARE_FINAL_TYPE (HolCalibrationItem, hol_calibration_item, HOL, CALIBRATION_ITEM, HolItem)

typedef enum
{
  HOL_SIDE_MODEL,
  HOL_SIDE_RIVAL,
  HOL_N_SIDES
} HolSide;

HolCalibrationItem *hol_calibration_item_new (HolSeries *table);

/* It runs no code. What goes wrong becomes its failure, and it is saved again whole. */
HolCalibrationItem *hol_calibration_item_load (const HolStoredItem *stored,
                                               HolCatalog *catalog,
                                               const char *study_path);

HolSeries *hol_calibration_item_get_table (HolCalibrationItem *self);

/* What is asked. Changing it leaves the last result as it was. */

/* The values that are not estimated are those of this recipe, which may be NULL. */
const HolRecipe *hol_calibration_item_get_base (HolCalibrationItem *self, HolSide side);
void hol_calibration_item_set_base (HolCalibrationItem *self, HolSide side, const HolRecipe *base);

/* What a column of the table is compared with, or NULL. At first it goes by names and roles. */
const HolObservable *hol_calibration_item_get_observable (HolCalibrationItem *self, guint index);
void hol_calibration_item_set_observable (HolCalibrationItem *self,
                                          guint column,
                                          const HolObservable *observable);

/* As hol_factor_parse() reads them. Each side takes those of its own parameters. */
GStrv hol_calibration_item_dup_ranges (HolCalibrationItem *self);
void hol_calibration_item_set_ranges (HolCalibrationItem *self, GStrv ranges);

HolCalibrationRules hol_calibration_item_get_rules (HolCalibrationItem *self);
void hol_calibration_item_set_rules (HolCalibrationItem *self, const HolCalibrationRules *rules);

/* Fails if it could not start as it is. It is quick. */
gboolean hol_calibration_item_check (HolCalibrationItem *self, GError **error);

/* The work. Cancelling keeps the finished runs. */

void hol_calibration_item_start (HolCalibrationItem *self);
void hol_calibration_item_cancel (HolCalibrationItem *self);
gboolean hol_calibration_item_is_busy (HolCalibrationItem *self);

/* Says in words how far it has got, and sets that as a @fraction. */
char *hol_calibration_item_describe_progress (HolCalibrationItem *self, double *fraction);

/* Either may be NULL. They are good until the item next changes. */
const HolCalibration *hol_calibration_item_get_result (HolCalibrationItem *self);
const char *hol_calibration_item_get_failure (HolCalibrationItem *self);

/* Adds a run with the result's medians to the study. */
void hol_calibration_item_open_run (HolCalibrationItem *self);
