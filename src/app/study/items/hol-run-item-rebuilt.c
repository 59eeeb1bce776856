/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-run-item-private.h"

#include <app/study/hol-job.h>
#include <engine/recipe/hol-stored-recipe.h>
#include <glib/gi18n.h>

typedef struct
{
  HolRunItem *item;
  HolCatalog *catalog;
  HolRecipe *old;
  HolRecipe *recipe;
  guint64 fork_step;
} Renewal;

gboolean
hol_run_item_is_rebuilt (HolRunItem *self)
{
  return !hol_catalog_has_plugin_of (hol_study_get_catalog (hol_item_get_study (self)),
                                     self->recipe->model->revision);
}

/* Values that were left at their defaults take those of the new build. */
static gboolean
renew (gpointer data, const HolProgress *progress, GError **error)
{
  Renewal *self = data;
  g_autoptr (HolStoredRecipe) stored = hol_recipe_store (self->old);
  g_autoptr (HolModel) model = NULL;
  g_autoptr (HolRecipe) alike = NULL;
  g_auto (GStrv) kept = NULL;

  g_clear_pointer (&stored->model.revision, g_free);
  model = hol_stored_model_load (&stored->model, self->catalog, error);
  if (model == NULL)
    return FALSE;

  alike = hol_recipe_new_like (model, self->old, &kept);
  g_hash_table_remove_all (stored->values);
  hol_dict_set_values (stored->values, "", model->schema, alike->values);
  self->recipe = hol_stored_recipe_restore (stored, model, error);
  return self->recipe != NULL;
}

static gboolean
can_go_on (Renewal *self, HolStudy *study, const GError *error)
{
  return hol_study_check (study, _ ("Could Not Run It Again"), error)
         && hol_item_is_open (self->item);
}

static void
supersede (gpointer data, HolStudy *study, const GError *error)
{
  Renewal *self = data;

  if (can_go_on (self, study, error))
    hol_study_supersede (study, self->item, hol_run_item_new_successor (self->item, self->recipe));
}

static void
add_fork (gpointer data, HolStudy *study, const GError *error)
{
  Renewal *self = data;
  HolRunItem *fork;

  if (!can_go_on (self, study, error))
    return;

  fork = hol_run_item_new (self->recipe);
  hol_run_item_pass_for_fork (fork, self->item, self->fork_step);
  hol_study_add_beside (study, fork, self->item);
  hol_run_seek (fork->run, self->fork_step);
  hol_study_notify (study, _ ("The fork is of the new build, which computes its past again"));
}

static void
renewal_free (gpointer data)
{
  g_autofree Renewal *self = data;

  g_clear_pointer (&self->recipe, hol_recipe_free);
  hol_recipe_free (self->old);
  hol_catalog_unref (self->catalog);
  g_object_unref (self->item);
}

static void
start_renewal (HolRunItem *self, const HolJobFuncs *funcs, const HolRecipe *old, guint64 fork_step)
{
  HolStudy *study = hol_item_get_study (self);
  Renewal renewal = { g_object_ref (self), hol_catalog_ref (hol_study_get_catalog (study)),
                      hol_recipe_copy (old), .fork_step = fork_step };

  hol_job_start (study, _ ("Loading the model"), funcs, g_memdup2 (&renewal, sizeof renewal));
}

static const HolJobFuncs superseding = { renew, supersede, renewal_free };

void
hol_run_item_run_again (HolRunItem *self)
{
  const HolRecipe *ran =
      self->branch != NULL ? self->branch->recipe : hol_run_get_recipe (self->run);

  start_renewal (self, &superseding, ran != NULL ? ran : hol_run_get_wanted (self->run), 0);
}

gboolean
hol_run_item_restart_if_rebuilt (HolRunItem *self)
{
  if (!hol_run_item_is_rebuilt (self))
    return FALSE;

  start_renewal (self, &superseding, hol_run_get_wanted (self->run), 0);
  return TRUE;
}

void
hol_run_item_fork_rebuilt (HolRunItem *self)
{
  static const HolJobFuncs forking = { renew, add_fork, renewal_free };

  start_renewal (self, &forking, hol_run_get_recipe (self->run),
                 hol_run_get_snapshot (self->run)->world->step);
}
