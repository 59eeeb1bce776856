/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <analysis/calibration/hol-calibration.h>
#include <render/chart/hol-figure.h>

/* The data within the band of runs from the posterior, and under them each parameter's posterior
 * against its prior. The calibration must have its band. */
HolFigure *hol_figure_new_for_calibration (const HolCalibration *calibration);
