/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-stored-sweep.h"
#include "hol-merge.h"

HolStoredSweep *
hol_stored_sweep_new (HolPlan *plan, const char *folder)
{
  HolStoredSweep *self = g_atomic_rc_box_new0 (HolStoredSweep);

  self->plan = hol_plan_ref (plan);
  self->folder = folder != NULL ? g_canonicalize_filename (folder, NULL) : NULL;
  self->results = hol_recording_new (hol_result_get_size (plan) / sizeof (double) - HOL_ROW_VALUES);
  return self;
}

gboolean
hol_stored_sweep_add (HolStoredSweep *self, const HolResult *result, GError **error)
{
  self->n_results++;
  self->n_failed += result->has_failed != 0;
  return hol_recording_append (self->results, (const double *) result, 1, error);
}

HolStoredSweep *
hol_stored_sweep_new_for_store (HolStore *store, GCancellable *cancellable, GError **error)
{
  g_autoptr (HolStoredSweep) self = hol_stored_sweep_new (store->plan, store->folder);

  return hol_store_foreach (store, HOL_WHOLE_SWEEP, (HolResultFunc) hol_stored_sweep_add, self,
                            cancellable, error)
             ? g_steal_pointer (&self)
             : NULL;
}

HolStoredSweep *
hol_stored_sweep_ref (HolStoredSweep *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
stored_sweep_clear (gpointer data)
{
  HolStoredSweep *self = data;

  hol_plan_unref (self->plan);
  hol_recording_unref (self->results);
  g_free (self->folder);
}

void
hol_stored_sweep_unref (HolStoredSweep *self)
{
  g_atomic_rc_box_release_full (self, stored_sweep_clear);
}

gboolean
hol_stored_sweep_foreach (const HolStoredSweep *self,
                          HolResultFunc func,
                          gpointer user_data,
                          GCancellable *cancellable,
                          GError **error)
{
  g_autofree HolResult *result = g_malloc (hol_result_get_size (self->plan));

  for (guint i = 0; i < self->n_results; i++)
    if (g_cancellable_set_error_if_cancelled (cancellable, error)
        || !hol_recording_read (self->results, i, 1, (double *) result, error)
        || !func (user_data, result, error))
      return FALSE;
  return TRUE;
}

/* What a folder has of the stored results. */
typedef struct
{
  guint n_missing;
  gboolean is_contradicted;
} Survey;

/* With a @writer, it puts in those that are missing. */
static gboolean
survey (const HolStoredSweep *self,
        HolStore *store,
        HolStoreWriter *writer,
        Survey *found,
        GCancellable *cancellable,
        GError **error)
{
  g_autoptr (HolStoreReader) reader = hol_store_reader_new (store, HOL_WHOLE_SWEEP, error);
  g_autofree HolResult *stored = g_malloc (hol_result_get_size (self->plan));

  *found = (Survey){ .is_contradicted = store->plan->key != self->plan->key };
  for (guint i = 0; reader != NULL && i < self->n_results && !found->is_contradicted; i++)
    {
      const HolResult *there;

      if (g_cancellable_set_error_if_cancelled (cancellable, error)
          || !hol_recording_read (self->results, i, 1, (double *) stored, error)
          || !hol_store_reader_get (reader, stored->run, &there, error))
        return FALSE;

      if (there != NULL && (!there->has_failed || stored->has_failed))
        {
          found->is_contradicted = !stored->has_failed && there->signature != stored->signature;
          continue;
        }

      found->n_missing++;
      if (writer != NULL && !hol_store_writer_put (writer, stored, error))
        return FALSE;
    }
  return reader != NULL;
}

gboolean
hol_stored_sweep_fill (const HolStoredSweep *self,
                       HolStore *store,
                       GCancellable *cancellable,
                       GError **error)
{
  g_autoptr (HolStoreWriter) writer = NULL;
  g_auto (HolMergeReport) report = { 0 };
  Survey found;

  if (!survey (self, store, NULL, &found, cancellable, error) || found.is_contradicted)
    return FALSE;
  if (found.n_missing == 0)
    return TRUE;

  writer = hol_store_writer_new (store, HOL_WHOLE_SWEEP, error);
  return writer != NULL && survey (self, store, writer, &found, cancellable, error)
         && hol_store_writer_sync (writer, error)
         && hol_sweep_merge (store, &report, cancellable, error);
}

HolStore *
hol_stored_sweep_unpack (const HolStoredSweep *self, GCancellable *cancellable, GError **error)
{
  g_autoptr (HolStore) old = self->folder != NULL ? hol_store_open (self->folder, NULL) : NULL;
  g_autofree char *usual = hol_store_get_usual_folder (self->plan);
  GError *failure = NULL;

  if (old != NULL && hol_stored_sweep_fill (self, old, cancellable, NULL))
    return g_steal_pointer (&old);

  for (guint n = 1; failure == NULL; n++)
    {
      g_autofree char *folder = n == 1 ? g_strdup (usual) : g_strdup_printf ("%s-%u", usual, n);
      gboolean is_taken = g_file_test (folder, G_FILE_TEST_EXISTS);
      g_autoptr (HolStore) store =
          hol_store_create (folder, self->plan, is_taken ? NULL : &failure);

      if (store != NULL && hol_stored_sweep_fill (self, store, cancellable, &failure))
        return g_steal_pointer (&store);
    }
  g_propagate_error (error, failure);
  return NULL;
}
