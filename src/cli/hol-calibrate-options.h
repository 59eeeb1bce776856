/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-plot-options.h"
#include "hol-work-options.h"

#include <engine/calibration/hol-calibrator.h>

#define HOL_POSTERIOR_FILE "posterior.csv"

/* What `holling calibrate` was asked for, all of it checked. */
typedef struct
{
  HolCalibrator *calibrator; /* with its candidates */
  HolWorkOptions work;
  HolPlotOptions plot;
  char *study; /* or NULL */
  gboolean wants_json;
} HolCalibrateRequest;

gboolean
hol_calibrate_request_parse (HolCalibrateRequest *self, int argc, char **argv, GError **error);
void hol_calibrate_request_clear (HolCalibrateRequest *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (HolCalibrateRequest, hol_calibrate_request_clear)
