/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-command.h"
#include "hol-paths.h"

#include <engine/report/hol-markup.h>
#include <engine/report/hol-report.h>
#include <glib/gi18n.h>

static gboolean
report (const char *path, GStrv model_paths, const char *output, GError **error)
{
  g_autoptr (HolPaths) paths = hol_paths_new ();
  g_autoptr (HolCatalog) catalog = hol_command_load_catalog ();
  g_autoptr (GPtrArray) models = hol_command_open_models (catalog, model_paths, paths, error);
  g_autoptr (HolStoredStudy) study = NULL;
  g_autoptr (HolArticle) article = NULL;

  hol_paths_add_input (paths, path);
  hol_paths_add_output (paths, output);
  if (models != NULL && hol_paths_check (paths, error))
    study = hol_stored_study_load (path, hol_command_get_progress (), error);
  if (study != NULL)
    article = hol_report_write (study, path, catalog, models, hol_command_get_progress (), error);

  hol_command_show_progress (1);
  return article != NULL && hol_article_save (article, output, error);
}

gboolean
hol_command_report (int argc, char **argv, GError **error)
{
  g_autofree char *output = NULL;
  g_auto (GStrv) model_paths = NULL;
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output, N_ ("Write the report to this file"),
      "FILE.html|md" },
    { "model", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &model_paths,
      N_ ("Use this file for the model of its name"), "FILE" },
    G_OPTION_ENTRY_NULL,
  };
  const HolUsage usage = {
    "STUDY", 1, 1,
    _ ("Write a study up: its models, methods, results and figures, and how to repeat them."),
    "holling report cull.holling -o cull.html"
  };
  g_auto (GStrv) operands = hol_command_parse (&usage, entries, argc, argv, error);

  if (operands == NULL)
    return FALSE;
  if (output != NULL)
    return hol_article_check_path (output, error)
           && report (operands[0], model_paths, output, error);

  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
               _ ("a report needs a file: add -o FILE.html or -o FILE.md"));
  return FALSE;
}
