/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-work.h"
#include "hol-command.h"
#include "hol-output.h"

#include <engine/sweep/hol-slurm.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <holling/host/hol-text.h>

static gboolean
count_left (const HolWorkOptions *work,
            HolPlan *plan,
            const char *folder,
            HolSweepCount *count,
            GError **error)
{
  HolShard shard = work->sweep.shard;
  g_autoptr (HolStore) store = NULL;

  *count = (HolSweepCount){ (plan->design->n_runs + shard.count - 1 - shard.index) / shard.count };
  if (folder == NULL || !hol_store_exists (folder))
    return TRUE;

  store = hol_store_open_same (folder, plan, error);
  if (store == NULL || !hol_sweep_count (store, shard, count, hol_command_get_interrupt (), error))
    return FALSE;

  if (work->sweep.retries)
    count->n_failed = 0;
  return TRUE;
}

gboolean
hol_work_estimate (const HolWorkOptions *work, HolPlan *plan, const char *folder, GError **error)
{
  guint n_jobs = work->n_slurm_shards > 0 ? work->n_slurm_shards * MAX (work->sweep.n_jobs, 1)
                 : work->sweep.n_jobs > 0 ? work->sweep.n_jobs
                                          : hol_pool_count_processors ();
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *each = NULL;
  g_autofree char *in_all = NULL;
  HolSweepCount count;
  double seconds;
  guint n_left;

  if (!count_left (work, plan, folder, &count, error)
      || !hol_sweep_estimate (plan, &work->sweep.patience, &seconds, hol_command_get_interrupt (),
                              error))
    return FALSE;

  n_left = hol_sweep_count_get_left (&count);
  each = hol_format_duration (seconds);
  in_all = hol_format_duration (seconds * ceil ((double) n_left / n_jobs));
  g_string_append_printf (text, ngettext ("%u run", "%u runs", count.n_runs), count.n_runs);
  if (n_left < count.n_runs)
    g_string_append_printf (text, _ (", with %u still to do"), n_left);
  g_string_append_printf (text,
                          ngettext ("\nAbout %s each, and %s with %u job\n",
                                    "\nAbout %s each, and %s with %u jobs\n", n_jobs),
                          each, in_all, n_jobs);
  return hol_output_text (NULL, text, error);
}

static GStrv
list_shard_arguments (const HolSweepOptions *work)
{
  g_autoptr (GStrvBuilder) arguments = g_strv_builder_new ();

  if (work->retries)
    g_strv_builder_add (arguments, work->stops_on_error ? "--stop-on-error" : "--retry");
  if (work->n_threads > 0)
    g_strv_builder_add_many (arguments, "--threads", hol_format_number (work->n_threads).text,
                             NULL);
  if (work->patience.timeout > 0)
    g_strv_builder_add_many (arguments, "--timeout",
                             hol_format_number (work->patience.timeout).text, NULL);
  return g_strv_builder_end (arguments);
}

gboolean
hol_work_submit (const HolWorkOptions *work,
                 HolStore *store,
                 const char *const *merge_arguments,
                 GError **error)
{
  g_autofree char *holling = g_file_read_link ("/proc/self/exe", error);
  g_auto (GStrv) shard_arguments = list_shard_arguments (&work->sweep);
  const HolSlurmRequest slurm = {
    .holling = holling,
    .n_shards = MIN (work->n_slurm_shards, store->plan->design->n_runs),
    .n_jobs = work->sweep.n_jobs,
    .sbatch_options = (const char *const *) work->sbatch_options,
    .shard_arguments = (const char *const *) shard_arguments,
    .merge_arguments = merge_arguments,
  };
  g_auto (HolSlurmJobs) jobs = { NULL };
  g_autoptr (GString) text = g_string_new (NULL);

  if (holling == NULL)
    return FALSE;

  if (!hol_slurm_submit (store, &slurm, &jobs, error))
    {
      if (jobs.arrays->len > 0)
        g_prefix_error (error,
                        _ ("only job %s was submitted; run the same command again when it ends: "),
                        jobs.arrays->str);
      return FALSE;
    }

  g_string_printf (text, _ ("Job %s computes the runs, and job %s merges them\n"), jobs.arrays->str,
                   jobs.merge);
  if (jobs.cluster != NULL)
    g_string_append_printf (text, _ ("They are on the cluster %s\n"), jobs.cluster);
  return hol_output_text (NULL, text, error);
}

gboolean
hol_work_compute (const HolWorkOptions *work, HolStore *store, GError **error)
{
  HolShard shard = work->sweep.shard;
  HolSweepCount count;
  gboolean succeeded;

  succeeded = hol_sweep_compute (store, &work->sweep, &count, hol_command_get_interrupt (), error);
  hol_command_show_progress (1);

  if (!succeeded && count.n_ok > 0 && !g_error_matches (*error, HOL_ERROR, HOL_ERROR_INVALID))
    hol_command_warn (_ ("stopped with %u of %u runs done; the same command goes on from there"),
                      count.n_ok + count.n_failed, count.n_runs);
  else if (succeeded && work->shard != NULL)
    hol_command_warn (_ ("shard %u/%u is done: %u of its %u runs succeeded"), shard.index,
                      shard.count, count.n_ok, count.n_runs);
  return succeeded;
}

gboolean
hol_work_check_plot (const HolWorkOptions *work, const HolPlotOptions *plot, GError **error)
{
  gboolean is_new;

  is_new = plot->path != NULL && !g_file_test (work->folder, G_FILE_TEST_EXISTS)
           && g_mkdir_with_parents (work->folder, 0777) == 0;
  if (hol_plot_options_check (plot, error))
    return TRUE;

  if (is_new)
    g_rmdir (work->folder);
  return FALSE;
}
