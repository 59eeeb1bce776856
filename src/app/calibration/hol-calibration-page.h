/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <app/dock/hol-page.h>
#include <app/study/items/hol-calibration-item.h>

/* Shows a HolCalibrationItem. */
#define HOL_TYPE_CALIBRATION_PAGE (hol_calibration_page_get_type ())
G_DECLARE_FINAL_TYPE (HolCalibrationPage, hol_calibration_page, HOL, CALIBRATION_PAGE, HolPage)
