/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-sweep-report.h"
#include "hol-work-options.h"

/* What `holling sweep` was asked for, all of it checked. */
typedef struct
{
  HolPlan *plan;
  HolWorkOptions work;
  HolSweepReport report;
} HolSweepRequest;

gboolean hol_sweep_request_parse (HolSweepRequest *self, int argc, char **argv, GError **error);
void hol_sweep_request_clear (HolSweepRequest *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (HolSweepRequest, hol_sweep_request_clear)
