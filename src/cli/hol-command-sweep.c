/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-command.h"
#include "hol-sweep-options.h"
#include "hol-work.h"

gboolean
hol_command_sweep (int argc, char **argv, GError **error)
{
  g_auto (HolSweepRequest) request = { NULL };
  const HolWorkOptions *work = &request.work;
  g_autoptr (HolStore) store = NULL;

  if (!hol_sweep_request_parse (&request, argc, argv, error))
    return FALSE;
  if (work->is_dry_run)
    return hol_work_estimate (work, request.plan, work->folder, error);

  if (hol_work_check_plot (work, &request.report.plot, error))
    store = hol_store_create (work->folder, request.plan, error);
  if (store == NULL)
    return FALSE;

  if (work->n_slurm_shards > 0)
    {
      g_auto (GStrv) merge_arguments = hol_sweep_report_to_arguments (&request.report);

      return hol_work_submit (work, store, (const char *const *) merge_arguments, error);
    }
  return hol_work_compute (work, store, error)
         && (work->shard != NULL || hol_sweep_report_write (&request.report, store, error));
}
