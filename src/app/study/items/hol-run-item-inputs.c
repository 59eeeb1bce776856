/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-run-item-private.h"

#include <app/study/hol-job.h>
#include <engine/input/hol-input-file.h>
#include <engine/input/hol-recipe-inputs.h>
#include <glib/gi18n.h>

typedef struct
{
  HolRunItem *item;
  const HolParam *param;
  char *path;
  char *part;
  HolRecipe *recipe;
  GStrvBuilder *notes;
} Reading;

/* What a restart would begin with, but for any file that @param has. */
static HolRecipe *
copy_without (HolRunItem *self, const HolParam *param)
{
  HolRecipe *recipe = hol_recipe_copy (hol_run_get_wanted (self->run));

  g_array_set_size (recipe->journal, 0);
  g_array_set_size (recipe->stops, 0);
  hol_recipe_remove_input (recipe, param->name.id);
  return recipe;
}

void
hol_run_item_remove_input (HolRunItem *self, const HolParam *param)
{
  g_autoptr (HolRecipe) recipe = copy_without (self, param);

  hol_run_item_swap_recipe (self, recipe);
}

static gboolean
read_file (gpointer data, const HolProgress *progress, GError **error)
{
  Reading *self = data;

  return hol_recipe_read_input (self->recipe, self->param, self->path, self->part, self->notes,
                                progress->cancellable, error)
         && hol_recipe_check (self->recipe, NULL, error);
}

static void
on_read (gpointer data, HolStudy *study, const GError *error)
{
  Reading *self = data;
  g_auto (GStrv) notes = g_strv_builder_end (self->notes);

  if (!hol_item_is_open (self->item) || g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;

  if (error != NULL)
    {
      g_signal_emit_by_name (self->item, "input-refused", self->param, self->path, error);
      return;
    }

  hol_item_note_change (self->item, HOL_CHANGE_WORK);
  hol_run_item_swap_recipe (self->item, self->recipe);
  if (notes[0] != NULL)
    {
      g_autofree char *text = g_strjoinv ("\n\n", notes);

      hol_study_show_error (study, _ ("How the File Was Read"), text);
    }
}

static void
reading_free (gpointer data)
{
  g_autofree Reading *self = data;

  g_strv_builder_unref (self->notes);
  hol_recipe_free (self->recipe);
  g_free (self->part);
  g_free (self->path);
  g_object_unref (self->item);
}

void
hol_run_item_read_input (HolRunItem *self,
                         const HolParam *param,
                         const char *path,
                         const char *part)
{
  static const HolJobFuncs funcs = { read_file, on_read, reading_free };
  Reading reading = {
    g_object_ref (self),  param, g_strdup (path), g_strdup (part), copy_without (self, param),
    g_strv_builder_new ()
  };

  hol_job_start (hol_item_get_study (self), _ ("Reading the file"), &funcs,
                 g_memdup2 (&reading, sizeof reading));
}
