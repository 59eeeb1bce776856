/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-run-item-private.h"

#include <app/study/hol-job.h>
#include <engine/sweep/hol-replicates.h>
#include <glib/gi18n.h>

typedef struct
{
  HolRunItem *item;
  HolRecipe *recipe;
  guint64 n_steps;
  guint n_replicates;
  HolEnvelope *band;
} Job;

static void
job_free (gpointer data)
{
  g_autofree Job *job = data;

  g_clear_pointer (&job->band, hol_envelope_unref);
  hol_recipe_free (job->recipe);
  g_object_unref (job->item);
}

HolEnvelope *
hol_run_item_get_band (HolRunItem *self)
{
  const HolRecipe *recipe =
      self->branch != NULL ? self->branch->recipe : hol_run_get_recipe (self->run);

  return self->band != NULL && recipe != NULL
                 && hol_recipes_are_replicates (recipe, self->band_recipe, self->band->n_steps)
             ? self->band
             : NULL;
}

static void
set_band (HolRunItem *self, HolEnvelope *band, const HolRecipe *recipe)
{
  g_clear_pointer (&self->band, hol_envelope_unref);
  g_clear_pointer (&self->band_recipe, hol_recipe_free);
  self->band = hol_envelope_ref (band);
  self->band_recipe = hol_recipe_copy (recipe);
}

void
hol_run_item_set_band (HolRunItem *self, HolEnvelope *band)
{
  set_band (self, band, self->recipe);
}

void
hol_run_item_share_band (HolRunItem *self, HolRunItem *twin)
{
  if (self->band != NULL)
    set_band (twin, self->band, self->band_recipe);
}

static gboolean
compute (gpointer data, const HolProgress *progress, GError **error)
{
  Job *job = data;

  job->band = hol_replicate (job->recipe, job->n_steps, job->n_replicates, progress, error);
  return job->band != NULL;
}

/* A run that has been closed meanwhile gets its band all the same, in case it is opened again. */
static void
on_computed (gpointer data, HolStudy *study, const GError *error)
{
  Job *job = data;

  if (!hol_study_check (study, _ ("Could Not Run the Replicates"), error))
    return;

  set_band (job->item, job->band, job->recipe);
  hol_item_note_change (job->item, HOL_CHANGE_WORK);
  hol_item_emit_changed (job->item);
  if (!hol_envelope_has_width (job->band))
    hol_study_notify (study, _ ("The replicates are all the same: chance plays no part"));
  else if (hol_item_is_open (job->item) && hol_run_item_get_band (job->item) == NULL)
    hol_study_notify (study, _ ("The run has changed, so its replicates are not shown"));
}

void
hol_run_item_replicate (HolRunItem *self, guint n_replicates)
{
  static const HolJobFuncs funcs = { compute, on_computed, job_free };
  HolStudy *study = hol_item_get_study (self);
  Job job = { self, .n_steps = hol_run_get_status (self->run)->reach,
              .n_replicates = n_replicates };

  if (hol_run_get_recipe (self->run) == NULL || job.n_steps == 0)
    {
      hol_study_notify (study, _ ("Replicates go as far as the run has, so let it run first"));
      return;
    }

  g_object_ref (self);
  job.recipe = hol_recipe_copy (hol_run_get_recipe (self->run));
  hol_job_start (study, _ ("Running replicates"), &funcs, g_memdup2 (&job, sizeof job));
}
