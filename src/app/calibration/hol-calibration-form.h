/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>
#include <app/study/items/hol-calibration-item.h>

/* Sets what a calibration asks, and starts it. */
#define HOL_TYPE_CALIBRATION_FORM (hol_calibration_form_get_type ())
G_DECLARE_FINAL_TYPE (HolCalibrationForm, hol_calibration_form, HOL, CALIBRATION_FORM, AdwBin)

GtkWidget *hol_calibration_form_new (HolCalibrationItem *item);
