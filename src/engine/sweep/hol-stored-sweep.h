/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-store.h"

#include <engine/run/hol-recording.h>

/* A sweep apart from its folder, as a study holds it: the plan, and the results so far. Once it is
 * filled in it never changes, and threads share it. */
typedef struct
{
  HolPlan *plan;
  char *folder; /* where it was, or NULL */
  guint n_results;
  guint n_failed;
  HolRecording *results; /* a row for each HolResult, in order of run, so that few are in memory */
} HolStoredSweep;

/* With no results, for a reader to add. */
HolStoredSweep *hol_stored_sweep_new (HolPlan *plan, const char *folder);
gboolean hol_stored_sweep_add (HolStoredSweep *self, const HolResult *result, GError **error);

/* Waits for the disk. */
HolStoredSweep *
hol_stored_sweep_new_for_store (HolStore *store, GCancellable *cancellable, GError **error);

HolStoredSweep *hol_stored_sweep_ref (HolStoredSweep *self);
void hol_stored_sweep_unref (HolStoredSweep *self);

/* Calls @func for each result, in order of run. */
gboolean hol_stored_sweep_foreach (const HolStoredSweep *self,
                                   HolResultFunc func,
                                   gpointer user_data,
                                   GCancellable *cancellable,
                                   GError **error);

/* Adds the results that @store lacks, and then merges it. Gives FALSE with no error if it
 * contradicts one. */
gboolean hol_stored_sweep_fill (const HolStoredSweep *self,
                                HolStore *store,
                                GCancellable *cancellable,
                                GError **error);

/* A folder with all its results, in which it can go on: the one where it was, if that still holds
 * this sweep and contradicts none of them, or else one among the user's data. It waits for the
 * disk, and runs no model. */
HolStore *
hol_stored_sweep_unpack (const HolStoredSweep *self, GCancellable *cancellable, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HolStoredSweep, hol_stored_sweep_unref)
