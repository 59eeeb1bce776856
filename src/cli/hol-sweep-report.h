/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-command.h"
#include "hol-plot-options.h"

#include <engine/sweep/hol-store.h>

/* The end of `holling sweep`, which is all of `holling merge`. */
typedef struct
{
  HolPlotOptions plot;
  char *study; /* or NULL */
  GStrv shown; /* the outputs to plot, or NULL for the usual ones */
} HolSweepReport;

/* clang-format off */
#define HOL_SWEEP_REPORT_ENTRIES(report)                                                           \
  HOL_PLOT_ENTRIES (&(report)->plot, N_ ("Draw curves, heat maps or bars of sensitivity")),              \
  { "show", 0, 0, G_OPTION_ARG_STRING_ARRAY, &(report)->shown,                                     \
    N_ ("Have --plot draw this column of runs.csv"), "OUTPUT" },                                \
  HOL_SAVE_ENTRY (&(report)->study)
/* clang-format on */

/* Refuses now what hol_sweep_report_write() would refuse after hours. */
gboolean hol_sweep_report_check (const HolSweepReport *self, const HolPlan *plan, GError **error);

/* Merges, draws, and says what came of the runs. Fails if any is missing, or if all failed. */
gboolean hol_sweep_report_write (const HolSweepReport *self, HolStore *store, GError **error);

/* The options that ask another process for the same report. */
GStrv hol_sweep_report_to_arguments (const HolSweepReport *self);

void hol_sweep_report_clear (HolSweepReport *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (HolSweepReport, hol_sweep_report_clear)
