/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-command.h"
#include "hol-paths.h"

#include <engine/report/hol-markup.h>
#include <engine/report/hol-report.h>
#include <glib/gi18n.h>

static gboolean
report (GStrv study_paths, GStrv model_paths, const char *output, GError **error)
{
  const HolProgress *progress = hol_command_get_progress ();
  guint n_studies = g_strv_length (study_paths);
  g_autoptr (HolPaths) paths = hol_paths_new ();
  g_autoptr (HolCatalog) catalog = hol_command_load_catalog ();
  g_autoptr (GPtrArray) models = hol_command_open_models (catalog, model_paths, paths, error);
  g_autoptr (GPtrArray) studies =
      g_ptr_array_new_with_free_func ((GDestroyNotify) hol_stored_study_free);
  g_autofree HolReportSource *sources = g_new (HolReportSource, n_studies);
  g_autoptr (HolArticle) article = NULL;

  for (guint i = 0; i < n_studies; i++)
    hol_paths_add_input (paths, study_paths[i]);
  hol_paths_add_output (paths, output);
  if (models == NULL || !hol_paths_check (paths, error))
    return FALSE;

  for (guint i = 0; i < n_studies; i++)
    {
      HolStoredStudy *study = hol_stored_study_load (study_paths[i], progress, error);

      if (study == NULL)
        return FALSE;
      g_ptr_array_add (studies, study);
      sources[i] = (HolReportSource){ study, study_paths[i] };
    }

  article = hol_report_write (sources, n_studies, catalog, models, progress, error);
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
    "STUDY…", 1, G_MAXUINT,
    _ ("Write a study up: its models, methods, results and figures, and how to repeat them."),
    "holling report cull.holling -o cull.html"
  };
  g_auto (GStrv) operands = hol_command_parse (&usage, entries, argc, argv, error);

  if (operands == NULL)
    return FALSE;
  if (output != NULL)
    return hol_article_check_path (output, error) && report (operands, model_paths, output, error);

  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
               _ ("a report needs a file: add -o FILE.html or -o FILE.md"));
  return FALSE;
}
