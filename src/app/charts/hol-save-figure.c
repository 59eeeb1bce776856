/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-save-figure.h"
#include "hol-figure-dialog.h"

#include <app/study/hol-job.h>
#include <app/widgets/hol-choose-file.h>
#include <app/window/hol-window.h>
#include <glib/gi18n.h>

/* A paper's figures should be alike, so the study keeps these for the next. */
#define STYLE_PREFIX "paper."

typedef struct
{
  HolFigure *figure;
  HolFigureStyle style;
  char *path;
} Job;

static void
job_clear (gpointer data)
{
  Job *job = data;

  hol_figure_free (job->figure);
  hol_figure_style_clear (&job->style);
  g_free (job->path);
}

static void
job_unref (gpointer job)
{
  g_rc_box_release_full (job, job_clear);
}

static gboolean
save (gpointer data, const HolProgress *progress, GError **error)
{
  const Job *job = data;

  return hol_figure_save (job->figure, job->path, &job->style, error);
}

static void
on_saved (gpointer job, HolStudy *study, const GError *error)
{
  g_autofree char *name = g_filename_display_basename (((Job *) job)->path);
  g_autofree char *success = g_strdup_printf (_ ("Saved %s"), name);

  if (hol_study_check (study, _ ("Could Not Export"), error))
    hol_study_notify (study, success);
}

static void
on_chosen (GtkWidget *window, const char *path, gpointer data)
{
  static const HolJobFuncs funcs = { save, on_saved, job_unref };
  Job *job = g_rc_box_acquire (data);

  job->path = g_strdup (path);
  hol_job_start (hol_window_get_study (window), NULL, &funcs, job);
}

static void
on_styled (HolFigureDialog *dialog, const char *response, const char *file_name)
{
  GtkWindow *window = gtk_window_get_transient_for (GTK_WINDOW (dialog));
  GHashTable *settings = hol_study_get_settings (hol_window_get_study (window));
  Job *job = g_rc_box_new0 (Job);

  job->figure = hol_figure_copy (hol_figure_dialog_get_figure (dialog));
  job->style = hol_figure_dialog_dup_style (dialog);
  hol_dict_set_number (settings, STYLE_PREFIX, "font_size", job->style.font_size);
  hol_dict_set_number (
      settings, STYLE_PREFIX, "width",
      job->style.width != hol_figure_get_usual_width (job->figure) ? job->style.width : NAN);
  hol_choose_new_file (GTK_WIDGET (window), _ ("Save as SVG, PDF or PNG"), file_name, on_chosen,
                       job, job_unref);
}

static void
free_name (gpointer name, GClosure *closure)
{
  g_free (name);
}

void
hol_save_figure (GtkWidget *parent, HolFigure *figure, const char *name)
{
  GtkWindow *window = GTK_WINDOW (gtk_widget_get_root (parent));
  GHashTable *settings = hol_study_get_settings (hol_window_get_study (window));
  const HolFigureStyle last = { hol_dict_get_number (settings, STYLE_PREFIX, "width", 0),
                                hol_dict_get_number (settings, STYLE_PREFIX, "font_size", 0) };
  HolFigureDialog *dialog = hol_figure_dialog_new (window, figure, &last);

  g_signal_connect_data (dialog, "response::export", G_CALLBACK (on_styled),
                         g_strconcat (name, ".svg", NULL), free_name, G_CONNECT_DEFAULT);
  gtk_window_present (GTK_WINDOW (dialog));
}
