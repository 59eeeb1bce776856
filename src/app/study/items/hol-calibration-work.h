/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-calibration-item.h"

/* One calibration of a HolCalibrationItem, from what was asked to the result. */
typedef struct
{
  HolCalibrator *calibrator;
  HolRecipe *bases[HOL_N_SIDES];
  GPtrArray *factors[HOL_N_SIDES];

  GMutex lock; /* over these two */
  char *stage;
  double fraction;

  HolCalibration *result;
  GHashTable *settings; /* that hold it in a study */
} HolCalibrationWork;

/* Takes all that @item asks, and calls no model. */
HolCalibrationWork *hol_calibration_work_new (HolCalibrationItem *item, GError **error);
void hol_calibration_work_free (HolCalibrationWork *self);

/* It blocks. */
gboolean
hol_calibration_work_do (HolCalibrationWork *self, GCancellable *cancellable, GError **error);

/* From any thread. */
char *hol_calibration_work_describe (HolCalibrationWork *self, double *fraction);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HolCalibrationWork, hol_calibration_work_free)
