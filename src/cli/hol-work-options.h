/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <engine/sweep/hol-sweep.h>

/* Where and how the runs of a sweep are computed. `sweep` and `calibrate` both take these. */
typedef struct
{
  char *folder; /* NULL only in a dry run */
  gboolean is_dry_run;
  GStrv sbatch_options;

  /* As they were typed. */
  char *jobs;
  char *threads;
  char *timeout;
  char *shard;
  char *slurm;

  /* What those mean. */
  HolSweepOptions sweep;
  guint n_slurm_shards; /* or 0 */
} HolWorkOptions;

/* clang-format off */
#define HOL_WORK_ENTRIES(options)                                                                  \
  { "output", 'o', 0, G_OPTION_ARG_FILENAME, &(options)->folder,                                   \
    N_ ("The folder for the results"), "DIR" },                                                    \
  { "jobs", 'j', 0, G_OPTION_ARG_STRING, &(options)->jobs,                                         \
    N_ ("Use N processes; the result is the same"), "N" },                                         \
  { "threads", 0, 0, G_OPTION_ARG_STRING, &(options)->threads,                                     \
    N_ ("Use N threads in each process"), "N" },                                                   \
  { "timeout", 0, 0, G_OPTION_ARG_STRING, &(options)->timeout,                                     \
    N_ ("Fail a run that takes longer, and go on"), "SECONDS" },                                   \
  { "stop-on-error", 0, 0, G_OPTION_ARG_NONE, &(options)->sweep.stops_on_error,                    \
    N_ ("Stop at the first run that fails") },                                                     \
  { "dry-run", 0, 0, G_OPTION_ARG_NONE, &(options)->is_dry_run,                                    \
    N_ ("Only count the runs, and estimate the time") },                                           \
  { "retry", 0, 0, G_OPTION_ARG_NONE, &(options)->sweep.retries,                                   \
    N_ ("Compute failed runs again") },                                                            \
  { "shard", 0, 0, G_OPTION_ARG_STRING, &(options)->shard,                                         \
    N_ ("Compute only part I of N, counted from 0"), "I/N" },                                      \
  { "slurm", 0, 0, G_OPTION_ARG_STRING, &(options)->slurm,                                         \
    N_ ("Submit N shards and their merge to Slurm"), "N" },                                        \
  { "sbatch", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &(options)->sbatch_options,                       \
    N_ ("Pass an option to sbatch, as in --sbatch=--time=2:00:00"), "OPTION" }
/* clang-format on */

/* Reads what was typed, and has progress and slow runs shown. @self must not move afterwards. */
gboolean hol_work_options_parse (HolWorkOptions *self, GError **error);
void hol_work_options_clear (HolWorkOptions *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (HolWorkOptions, hol_work_options_clear)
