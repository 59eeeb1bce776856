/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-sweep.h"
#include "hol-recheck.h"

#include <glib/gi18n-lib.h>

#define TRIAL_SECONDS 1.0

/* A good run whose series is missing or cut counts as not computed. */
static gboolean
is_ok (const HolStore *store, const HolResult *result)
{
  return result != NULL && !result->has_failed
         && (!store->plan->protocol.keeps_series || hol_store_has_series (store, result));
}

gboolean
hol_sweep_count (HolStore *store,
                 HolShard shard,
                 HolSweepCount *count,
                 GCancellable *cancellable,
                 GError **error)
{
  g_autoptr (HolStoreReader) reader = hol_store_reader_new (store, shard, error);

  *count = (HolSweepCount){ 0 };
  if (reader == NULL)
    return FALSE;

  for (guint run = shard.index; run < store->plan->design->n_runs; run += shard.count)
    {
      const HolResult *result;

      if (g_cancellable_set_error_if_cancelled (cancellable, error)
          || !hol_store_reader_get (reader, run, &result, error))
        return FALSE;

      count->n_runs++;
      count->n_ok += is_ok (store, result);
      count->n_failed += result != NULL && result->has_failed;
    }
  return TRUE;
}

typedef struct
{
  const HolStore *store;
  const HolSweepOptions *options;
  HolStoreReader *reader;
  HolStoreWriter *writer;
  guint next_run;
  guint end_run;

  HolSweepCount *count;
  guint n_workers;
  guint n_computed;
  gint64 start_time;
} Sweep;

static gboolean
choose_unfinished (gpointer data, guint *run, GError **error)
{
  Sweep *self = data;

  while (self->next_run < self->end_run)
    {
      const HolResult *result;

      *run = self->next_run;
      self->next_run += self->options->shard.count;
      if (!hol_store_reader_get (self->reader, *run, &result, error))
        return FALSE;
      if (result != NULL && result->has_failed ? self->options->retries
                                               : !is_ok (self->store, result))
        return TRUE;
    }
  *run = HOL_NO_RUN;
  return TRUE;
}

static gboolean
store_result (gpointer data, const HolPoolReply *reply, GError **error)
{
  Sweep *self = data;
  const HolResult *result = reply->result;
  double elapsed = (double) (g_get_monotonic_time () - self->start_time) / G_USEC_PER_SEC;

  if (!hol_store_writer_put (self->writer, result, error))
    return FALSE;

  self->count->n_ok += !result->has_failed;
  self->count->n_failed += result->has_failed;
  self->n_computed++;

  /* When the first worker finishes a run, the others are about to. */
  if (self->options->progress != NULL)
    self->options->progress (self->count,
                             elapsed * hol_sweep_count_get_left (self->count)
                                 / MAX (self->n_computed, self->n_workers),
                             self->options->user_data);
  return !self->options->stops_on_error || hol_result_check (result, self->store->plan, error);
}

gboolean
hol_sweep_compute (HolStore *store,
                   const HolSweepOptions *options,
                   HolSweepCount *count,
                   GCancellable *cancellable,
                   GError **error)
{
  guint n_jobs = options->n_jobs > 0 ? options->n_jobs : hol_pool_count_processors ();
  g_autoptr (HolStoreReader) reader = NULL;
  g_autoptr (HolStoreWriter) writer = NULL;
  g_autofree char *series_folder = NULL;

  if (!hol_sweep_count (store, options->shard, count, cancellable, error))
    return FALSE;
  if (options->retries)
    count->n_failed = 0;

  /* A program's results also depend on what it imports, which no plan holds. */
  if (hol_sweep_count_get_left (count) == 0)
    return !hol_plan_holds_code (store->plan)
           || hol_sweep_recheck (store, options->shard, n_jobs, &options->patience, cancellable,
                                 error);

  if (!hol_sweep_recheck (store, options->shard, n_jobs, &options->patience, cancellable, error)
      || (reader = hol_store_reader_new (store, options->shard, error)) == NULL
      || (writer = hol_store_writer_new (store, options->shard, error)) == NULL
      || (store->plan->protocol.keeps_series
          && (series_folder = hol_store_make_folder (store, HOL_SERIES_FOLDER, error)) == NULL))
    return FALSE;

  Sweep sweep = {
    .store = store,
    .options = options,
    .reader = reader,
    .writer = writer,
    .next_run = options->shard.index,
    .end_run = store->plan->design->n_runs,
    .count = count,
    .n_workers = MIN (n_jobs, hol_sweep_count_get_left (count)),
    .start_time = g_get_monotonic_time (),
  };
  HolPoolWork work = {
    .plan = store->plan,
    .series_folder = series_folder,
    .n_workers = sweep.n_workers,
    .n_threads = options->n_threads > 0 ? options->n_threads : n_jobs / sweep.n_workers,
    .patience = options->patience,
    .choose = choose_unfinished,
    .take = store_result,
    .user_data = &sweep,
  };
  gboolean succeeded = hol_pool_run (&work, cancellable, error);

  return hol_store_writer_sync (writer, succeeded ? error : NULL) && succeeded;
}

typedef struct
{
  const HolDesign *design;
  guint n_runs;
  double seconds;
  gint64 start_time;
} Trial;

static gboolean
choose_scattered (gpointer data, guint *run, GError **error)
{
  Trial *self = data;
  gboolean has_time = g_get_monotonic_time () - self->start_time < TRIAL_SECONDS * G_USEC_PER_SEC;

  *run = self->n_runs == 0 || (has_time && self->n_runs < self->design->n_runs)
             ? hol_design_scatter (self->design, self->n_runs)
             : HOL_NO_RUN;
  return TRUE;
}

static gboolean
note_time (gpointer data, const HolPoolReply *reply, GError **error)
{
  Trial *self = data;

  if (self->n_runs++ == 0)
    self->start_time = g_get_monotonic_time ();
  self->seconds += reply->seconds;
  return TRUE;
}

gboolean
hol_sweep_estimate (const HolPlan *plan,
                    const HolPatience *patience,
                    double *seconds_per_run,
                    GCancellable *cancellable,
                    GError **error)
{
  Trial trial = { plan->design };
  HolPoolWork work = { plan,      NULL,  NULL, 1, 1, TRIAL_SECONDS, *patience, choose_scattered,
                       note_time, &trial };

  if (!hol_pool_run (&work, cancellable, error))
    return FALSE;

  *seconds_per_run = trial.seconds / trial.n_runs;
  return TRUE;
}
