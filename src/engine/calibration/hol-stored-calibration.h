/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-calibrator.h"

/* A study holds a calibration in the settings of an item of this kind. With its result go the rules
 * that gave it, and the recipes of the model at its medians and of any rival. */
#define HOL_CALIBRATION_KIND "calibration"
#define HOL_ASKED_PREFIX "asked."
#define HOL_ASKED_MODEL_KEY HOL_ASKED_PREFIX "model"
#define HOL_ASKED_RIVAL_KEY HOL_ASKED_PREFIX "rival"
#define HOL_RESULT_KEY "result"
#define HOL_RESULT_PREFIX "result."
#define HOL_ESTIMATES_KEY HOL_RESULT_PREFIX "estimates"
#define HOL_RIVAL_KEY HOL_RESULT_PREFIX "rival"

HolCalibrationRules hol_calibration_rules_read (GHashTable *settings, const char *prefix);
void hol_calibration_rules_write (const HolCalibrationRules *self,
                                  GHashTable *settings,
                                  const char *prefix);

/* Sets the result, which has its band, and all that goes with it. */
void hol_calibrator_write_result (const HolCalibrator *self,
                                  const HolCalibration *result,
                                  GHashTable *settings);

/* Sets what the window's form would hold for the same work, with the data as its table. */
void hol_calibrator_write_form (const HolCalibrator *self, GHashTable *settings);

/* A calibration that has its band, as text for a study. Every number reads back exactly. */
char *hol_calibration_to_text (const HolCalibration *self);

/* @table gives the times, which the text does not hold. */
HolCalibration *hol_calibration_parse (const char *text, const HolSeries *table, GError **error);
