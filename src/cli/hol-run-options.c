/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-run-options.h"
#include "hol-command.h"
#include "hol-recipe-options.h"

#include <engine/input/hol-recipe-inputs.h>
#include <engine/study/hol-stored-study.h>
#include <glib/gi18n.h>

static gboolean
check_outputs (HolRunOptions *self, GError **error)
{
  const HolModel *model = self->recipe->model;

  hol_paths_add_output (self->paths, self->study_path);

  if (self->study_path == NULL && (self->name != NULL || self->note != NULL))
    g_set_error (error, HOL_ERROR, HOL_ERROR_INVALID, _ ("--name and --note need --save"));
  else
    return hol_option_check_study (self->study_path, error)
           && hol_run_outputs_prepare (self->outputs, model->schema, NULL, self->paths, error)
           && hol_paths_check (self->paths, error);
  return FALSE;
}

gboolean
hol_run_options_parse (HolRunOptions *self, int argc, char **argv, GError **error)
{
  g_auto (HolRecipeOptions) texts = { NULL };
  g_autofree char *seed = NULL;
  g_autofree char *every = NULL;
  g_autofree char *threads = NULL;
  const GOptionEntry own_entries[] = {
    HOL_RECIPE_ENTRIES (&texts),
    { "seed", 0, 0, G_OPTION_ARG_STRING, &seed, N_ ("Seed of the random numbers (default 1)"),
      "N" },
    { "every", 0, 0, G_OPTION_ARG_STRING, &every, N_ ("Print every Nth step, and the last"), "N" },
    { "threads", 0, 0, G_OPTION_ARG_STRING, &threads, N_ ("Use N threads; the result is the same"),
      "N" },
    { "save", 0, 0, G_OPTION_ARG_FILENAME, &self->study_path, N_ ("Save the run as a study"),
      "FILE.holling" },
    { "name", 0, 0, G_OPTION_ARG_STRING, &self->name, N_ ("The run's name in the study"), "TEXT" },
    { "note", 0, 0, G_OPTION_ARG_STRING, &self->note, N_ ("The study's note"), "TEXT" },
    G_OPTION_ENTRY_NULL,
  };
  const HolUsage usage = {
    "MODEL", 1, 1, _ ("Run a model, and print its observables as CSV."),
    "holling run lotka-volterra --set alpha=0.8 --until 50 --plot cycles.svg"
  };
  g_autofree GOptionEntry *entries = NULL;
  g_auto (GStrv) operands = NULL;
  g_autoptr (HolModel) model = NULL;

  self->paths = hol_paths_new ();
  self->outputs = hol_run_outputs_new ();
  entries = hol_run_outputs_add_entries (self->outputs, own_entries);
  operands = hol_command_parse (&usage, entries, argc, argv, error);
  if (operands == NULL)
    return FALSE;

  self->catalog = hol_command_load_catalog_to_open (operands[0]);
  model = hol_catalog_open (self->catalog, operands[0], error);
  if (model == NULL)
    return FALSE;

  self->recipe =
      hol_recipe_options_apply (&texts, model, self->paths, &self->n_steps, &self->end, error);
  self->every = 1;
  return self->recipe != NULL
         && hol_recipe_check_length (self->recipe, self->n_steps, self->end, error)
         && hol_option_parse_count ("--seed", seed, 0, &self->recipe->seed, error)
         && hol_option_parse_count ("--every", every, 1, &self->every, error)
         && hol_option_parse_count ("--threads", threads, 1, &self->n_threads, error)
         && check_outputs (self, error);
}

void
hol_run_options_clear (HolRunOptions *self)
{
  g_clear_pointer (&self->recipe, hol_recipe_free);
  g_clear_pointer (&self->catalog, hol_catalog_unref);
  g_clear_pointer (&self->outputs, hol_run_outputs_free);
  g_clear_pointer (&self->paths, hol_paths_free);
  g_free (self->study_path);
  g_free (self->name);
  g_free (self->note);
}
