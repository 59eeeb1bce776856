/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-contents.h"
#include "hol-archived-item.h"
#include "hol-calibration-item.h"
#include "hol-diagram-item.h"
#include "hol-experiment-item.h"
#include "hol-run-item.h"
#include "hol-table-item.h"
#include "hol-view-item.h"

#include <app/study/hol-study-private.h>
#include <solver/hol-gl.h>

HolContents *
hol_contents_new (const char *path, HolCatalog *catalog)
{
  HolContents *self = g_new0 (HolContents, 1);

  self->path = g_canonicalize_filename (path, NULL);
  self->catalog = hol_catalog_ref (catalog);
  self->items = g_ptr_array_new_with_free_func (g_object_unref);
  return self;
}

HolContents *
hol_contents_new_for_recovery (HolRecovery *recovery, HolCatalog *catalog)
{
  HolContents *self = hol_contents_new (hol_recovery_get_path (recovery), catalog);

  self->recovery = hol_recovery_ref (recovery);
  return self;
}

void
hol_contents_free (HolContents *self)
{
  g_ptr_array_unref (self->items);
  g_clear_pointer (&self->stored, hol_stored_study_free);
  g_clear_pointer (&self->recovery, hol_recovery_unref);
  hol_catalog_unref (self->catalog);
  g_free (self->etag);
  g_free (self->path);
  g_free (self);
}

static gboolean
has_backend (HolBackend backend, GError **error)
{
  g_autoptr (HolGlContext) context = backend == HOL_BACKEND_GL ? hol_gl_context_new (error) : NULL;

  return backend != HOL_BACKEND_GL || context != NULL;
}

static gpointer
load_run (HolContents *self, const HolStoredItem *stored, GError **error)
{
  const HolStoredRun *run = stored->run;
  g_autoptr (GError) obstacle = NULL;
  g_autoptr (HolModel) model =
      hol_stored_model_open (&run->recipe->model, self->catalog, self->path, &obstacle);
  g_autoptr (HolBranch) branch = NULL;
  g_autoptr (HolRecipe) recipe = NULL;
  HolRunItem *item;

  if (model != NULL && has_backend (run->recipe->backend, &obstacle))
    {
      branch = hol_stored_run_to_branch (run, model, &obstacle);
      recipe = branch == NULL ? hol_stored_run_to_recipe (run, model, NULL) : NULL;
    }
  if (branch == NULL && (recipe == NULL || run->n_rows > 0))
    return hol_archived_item_new (stored, recipe, obstacle->message, error);

  item = branch != NULL ? hol_run_item_new_from_branch (branch) : hol_run_item_new (recipe);
  if (stored->band != NULL)
    hol_run_item_set_band (item, stored->band);
  return item;
}

static gpointer
load_item (HolContents *self,
           const HolStoredItem *stored,
           const HolProgress *progress,
           GError **error)
{
  if (g_strcmp0 (hol_stored_item_get_kind (stored), HOL_CALIBRATION_KIND) == 0
      && stored->table != NULL)
    return hol_calibration_item_load (stored, self->catalog, self->path);
  if (g_strcmp0 (hol_stored_item_get_kind (stored), HOL_DIAGRAM_KIND) == 0)
    return hol_diagram_item_load (stored, self->catalog, self->path);
  if (g_strcmp0 (hol_stored_item_get_kind (stored), HOL_VIEW_KIND) == 0)
    return g_object_new (HOL_TYPE_VIEW_ITEM, NULL);
  if (stored->run != NULL)
    return load_run (self, stored, error);
  if (stored->table != NULL)
    return hol_table_item_load (stored, self->catalog, self->path);
  return hol_experiment_item_load (stored, self->catalog, self->path,
                                   progress != NULL ? progress->cancellable : NULL);
}

gboolean
hol_contents_read (HolContents *self, const HolProgress *progress, GError **error)
{
  self->etag = hol_read_etag (self->path);
  self->stored = hol_stored_study_salvage (self->path, progress, error);
  for (guint i = 0; self->stored != NULL && i < self->stored->items->len; i++)
    {
      const HolStoredItem *stored = self->stored->items->pdata[i];
      HolItem *item = load_item (self, stored, progress, error);

      if (item == NULL)
        return FALSE;

      hol_item_set_name (item, stored->name);
      hol_dict_add_all (hol_item_get_settings (item), stored->settings);
      g_ptr_array_add (self->items, item);
    }
  return self->stored != NULL;
}

void
hol_contents_fill (HolContents *self, HolStudy *study)
{
  hol_clock_set_playing (study->clock, FALSE);
  hol_study_clear (study);
  hol_dict_add_all (study->settings, self->stored->properties);
  g_object_notify (G_OBJECT (study), "note");
  for (guint i = 0; i < self->items->len; i++)
    hol_study_add (study, g_object_ref (self->items->pdata[i]));
  hol_study_select (study, self->items->len > 0 ? self->items->pdata[0] : NULL);
  g_signal_emit_by_name (study, "restored");

  /* A damaged one gets no file, so that saving cannot destroy what might yet be rescued. */
  if (self->stored->damage == NULL && self->recovery != NULL)
    {
      const HolRecoveryLabel *label = hol_recovery_get_label (self->recovery);

      hol_study_set_file (study, label->path, label->etag);
      study->recovery = hol_recovery_ref (self->recovery);
    }
  else if (self->stored->damage == NULL)
    hol_study_set_file (study, self->path, self->etag);

  if (self->stored->damage != NULL || self->recovery != NULL)
    hol_study_note_change (study, HOL_CHANGE_WORK);
}
