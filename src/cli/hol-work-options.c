/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-work-options.h"
#include "hol-command.h"

#include <glib/gi18n.h>

static gboolean
parse_limited (const char *option, const char *text, guint max, guint *value, GError **error)
{
  guint64 count = *value;

  if (!hol_option_parse_count (option, text, 1, &count, error))
    return FALSE;
  if (count > max)
    g_set_error (error, HOL_ERROR, HOL_ERROR_LIMIT, _ ("%s may be at most %u"), option, max);
  *value = count;
  return count <= max;
}

static gboolean
parse_shard (const char *text, HolShard *shard, GError **error)
{
  g_auto (GStrv) parts = g_strsplit (text != NULL ? text : "0/1", "/", -1);
  guint64 index, count;

  if (g_strv_length (parts) == 2
      && g_ascii_string_to_unsigned (parts[1], 10, 1, HOL_MAX_SHARDS, &count, NULL)
      && g_ascii_string_to_unsigned (parts[0], 10, 0, count - 1, &index, NULL))
    {
      *shard = (HolShard){ index, count };
      return TRUE;
    }

  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
               _ ("--shard takes I/N, with I from 0 to N - 1 and N at most %d, not \"%s\""),
               HOL_MAX_SHARDS, text);
  return FALSE;
}

static void
show_progress (const HolSweepCount *count, double seconds_left, gpointer user_data)
{
  g_autofree char *duration = hol_format_duration (ceil (seconds_left));
  g_autofree char *note = g_strdup_printf (_ ("%s left"), duration);

  hol_command_show_progress_with_note (
      1 - (double) hol_sweep_count_get_left (count) / count->n_runs, note);
}

static void
tell_of_long_run (const char *notice, gpointer data)
{
  const HolPatience *patience = data;

  if (notice == NULL)
    return;

  hol_command_show_progress (1);
  if (patience->timeout > 0)
    hol_command_warn ("%s", notice);
  else
    hol_command_warn (
        _ ("%s; Ctrl-C keeps the finished runs, and --timeout SECONDS goes on past such a run"),
        notice);
}

gboolean
hol_work_options_parse (HolWorkOptions *self, GError **error)
{
  HolSweepOptions *sweep = &self->sweep;

  sweep->progress = show_progress;
  sweep->patience.tell = tell_of_long_run;
  sweep->patience.user_data = &sweep->patience;

  /* Otherwise the same command again would pass over what stopped it. */
  sweep->retries |= sweep->stops_on_error;
  if (!parse_limited ("--jobs", self->jobs, HOL_MAX_JOBS, &sweep->n_jobs, error)
      || !parse_limited ("--threads", self->threads, G_MAXINT, &sweep->n_threads, error)
      || !hol_option_parse_number ("--timeout", self->timeout, 0, &sweep->patience.timeout, error)
      || !parse_limited ("--slurm", self->slurm, HOL_MAX_SHARDS, &self->n_slurm_shards, error)
      || !parse_shard (self->shard, &sweep->shard, error))
    return FALSE;

  if (self->shard != NULL && self->slurm != NULL)
    g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                 _ ("give --shard or --slurm, not both"));
  else if (self->sbatch_options != NULL && self->slurm == NULL)
    g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, _ ("--sbatch needs --slurm"));
  else
    return TRUE;
  return FALSE;
}

void
hol_work_options_clear (HolWorkOptions *self)
{
  g_free (self->folder);
  g_strfreev (self->sbatch_options);
  g_free (self->jobs);
  g_free (self->threads);
  g_free (self->timeout);
  g_free (self->shard);
  g_free (self->slurm);
}
