/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-export-report.h"

#include <app/study/hol-job.h>
#include <app/study/items/hol-run-item.h>
#include <app/widgets/hol-choose-file.h>
#include <engine/report/hol-markup.h>
#include <engine/report/hol-report.h>
#include <glib/gi18n.h>

typedef struct
{
  HolStoredStudy *study;
  char *study_path;
  gboolean is_saved;
  HolCatalog *catalog;
  GPtrArray *models;
  char *path;
} Job;

static void
job_free (gpointer data)
{
  g_autofree Job *job = data;

  hol_stored_study_free (job->study);
  g_free (job->study_path);
  hol_catalog_unref (job->catalog);
  g_ptr_array_unref (job->models);
  g_free (job->path);
}

static gboolean
write_report (gpointer data, const HolProgress *progress, GError **error)
{
  const Job *job = data;
  g_autoptr (HolArticle) article = NULL;

  if (hol_article_check_path (job->path, error))
    article = hol_report_write (&(HolReportSource){ job->study, job->study_path }, 1, job->catalog,
                                job->models, progress, error);
  return article != NULL && hol_article_save (article, job->path, error);
}

static void
on_written (gpointer data, HolStudy *study, const GError *error)
{
  const Job *job = data;
  g_autofree char *name = g_filename_display_basename (job->path);
  g_autofree char *study_name = g_filename_display_basename (job->study_path);
  g_autofree char *success =
      job->is_saved ? g_strdup_printf (_ ("Saved %s"), name)
                    : g_strdup_printf (_ ("Saved %s. For its commands, save the study as %s."),
                                       name, study_name);

  if (hol_study_check (study, _ ("Could Not Export"), error))
    hol_study_notify (study, success);
}

/* The user has let these run, even if they are code. */
static GPtrArray *
list_models (HolStudy *study)
{
  GPtrArray *items = hol_study_get_items (study);
  GPtrArray *models = g_ptr_array_new_with_free_func ((GDestroyNotify) hol_model_unref);

  for (guint i = 0; i < items->len; i++)
    {
      HolRun *run = hol_item_get_run (items->pdata[i]);
      HolModel *model = run != NULL ? hol_run_get_model (run) : NULL;

      if (model != NULL && model->ode != NULL)
        model = model->ode;
      if (model != NULL && !g_ptr_array_find (models, model, NULL))
        g_ptr_array_add (models, hol_model_ref (model));
    }
  return models;
}

/* A study with no file is called after its report. */
static char *
name_study (HolStudy *study, const char *path)
{
  const char *ending = strrchr (path, '.');

  if (hol_study_get_path (study) != NULL)
    return g_strdup (hol_study_get_path (study));
  return g_strdup_printf ("%.*s" HOL_STUDY_ENDING, ending != NULL ? (int) (ending - path) : -1,
                          path);
}

void
hol_export_report (HolStudy *study, const char *path)
{
  static const HolJobFuncs funcs = { write_report, on_written, job_free };
  Job job = { hol_study_store (study),
              name_study (study, path),
              hol_study_get_path (study) != NULL && !hol_study_is_modified (study),
              hol_catalog_ref (hol_study_get_catalog (study)),
              list_models (study),
              g_strdup (path) };

  hol_job_start (study, _ ("Writing the Report"), &funcs, g_memdup2 (&job, sizeof job));
}

static void
on_chosen (GtkWidget *window, const char *path, gpointer unused)
{
  hol_export_report (hol_window_get_study (window), path);
}

static void
choose_path (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  const char *name = hol_study_get_name (hol_window_get_study (window));
  g_autofree char *file_name = g_strconcat (name != NULL ? name : _ ("report"), ".html", NULL);

  hol_choose_new_file (window, _ ("Export a Report as HTML or Markdown"), file_name, on_chosen,
                       NULL, NULL);
}

void
hol_export_report_set_up (HolWindow *window)
{
  static const GActionEntry action = { "export-report", choose_path };

  g_action_map_add_action_entries (G_ACTION_MAP (window), &action, 1, window);
}
