/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <analysis/calibration/hol-calibration.h>

/* These print on standard output. */
gboolean hol_calibrate_report_text (const HolCalibration *calibration, GError **error);
gboolean hol_calibrate_report_json (const HolCalibration *calibration, GError **error);
