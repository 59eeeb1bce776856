/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-command.h"
#include "hol-sweep-report.h"

#include <glib/gi18n.h>
#include <render/chart/hol-figure.h>

gboolean
hol_command_merge (int argc, char **argv, GError **error)
{
  g_auto (HolSweepReport) report = { NULL };
  const GOptionEntry entries[] = { HOL_SWEEP_REPORT_ENTRIES (&report), G_OPTION_ENTRY_NULL };
  const HolUsage usage = {
    "DIR", 1, 1,
    _ ("Gather a sweep's results into its tables, and name the runs that are missing."),
    "holling merge enrichment --plot periods.svg --show prey_period"
  };
  g_auto (GStrv) operands = hol_command_parse (&usage, entries, argc, argv, error);
  g_autoptr (HolStore) store = operands != NULL ? hol_store_open (operands[0], error) : NULL;

  return store != NULL && hol_sweep_report_check (&report, store->plan, error)
         && hol_plot_options_check (&report.plot, error)
         && hol_sweep_report_write (&report, store, error);
}
