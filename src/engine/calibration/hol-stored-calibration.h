/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <analysis/calibration/hol-calibration.h>

/* A calibration that has its band, as text for a study. Every number reads back exactly. */
char *hol_calibration_to_text (const HolCalibration *self);

/* @table gives the times, which the text does not hold. */
HolCalibration *hol_calibration_parse (const char *text, const HolSeries *table, GError **error);
