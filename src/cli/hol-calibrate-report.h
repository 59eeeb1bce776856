/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <engine/calibration/hol-calibrator.h>

/* These print what came of @calibrator. */
gboolean hol_calibrate_report_text (const HolCalibrator *calibrator,
                                    const HolCalibration *calibration,
                                    GError **error);
gboolean hol_calibrate_report_json (const HolCalibration *calibration, GError **error);
