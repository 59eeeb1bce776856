/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-about-panel.h"

#include <app/study/hol-recomputer.h>
#include <app/study/items/hol-run-item.h>
#include <app/widgets/hol-markdown-view.h>
#include <engine/report/hol-markup.h>
#include <engine/report/hol-outline.h>
#include <glib/gi18n.h>

struct _HolAboutPanel
{
  HolPanel parent_instance;

  HolRecomputer *recomputer;
  HolMarkdownView *view;
};

G_DEFINE_FINAL_TYPE (HolAboutPanel, hol_about_panel, HOL_TYPE_PANEL)

typedef struct
{
  HolModel *model;
  GString *text;
} Job;

static gpointer
job_new (gpointer self)
{
  HolRun *run = hol_item_get_run (hol_panel_get_item (self));

  return run != NULL ? g_memdup2 (
             &(Job){ hol_model_ref (hol_run_get_model (run)), g_string_new (NULL) }, sizeof (Job))
                     : NULL;
}

static void
job_free (gpointer data)
{
  g_autofree Job *job = data;

  hol_model_unref (job->model);
  g_string_free (job->text, TRUE);
}

/* Finding the flows of a large model takes a while. */
static gboolean
write_account (gpointer data, GCancellable *cancellable, GError **error)
{
  Job *job = data;
  const GPtrArray *citations =
      (job->model->ode != NULL ? job->model->ode : job->model)->schema->citations;
  g_autoptr (HolArticle) article = hol_article_new ();

  hol_article_add_heading (article, 1, job->model->schema->name);
  hol_article_add_outline (article, 2, job->model);
  hol_article_add_heading (article, 2, citations->len > 0 ? _ ("Sources") : "");
  hol_article_add_list (article, HOL_BLOCK_LIST, citations->pdata, citations->len);
  return hol_article_append_markdown (article, job->text, error);
}

static void
on_written (gpointer self, gpointer job, const GError *error)
{
  hol_markdown_view_show (HOL_ABOUT_PANEL (self)->view, ((Job *) job)->text->str, NULL, NULL);
  hol_panel_set_note (self, error != NULL ? error->message : NULL);
}

static void
hol_about_panel_page_changed (HolPanel *panel)
{
  hol_recomputer_restart (HOL_ABOUT_PANEL (panel)->recomputer);
}

static void
hol_about_panel_dispose (GObject *object)
{
  g_clear_pointer (&HOL_ABOUT_PANEL (object)->recomputer, hol_recomputer_free);
  G_OBJECT_CLASS (hol_about_panel_parent_class)->dispose (object);
}

static void
hol_about_panel_class_init (HolAboutPanelClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = hol_about_panel_dispose;
  HOL_PANEL_CLASS (klass)->page_changed = hol_about_panel_page_changed;
}

static void
hol_about_panel_init (HolAboutPanel *self)
{
  static const HolRecomputerFuncs funcs = { job_new, write_account, on_written, job_free };

  self->recomputer = hol_recomputer_new (&funcs, self);
  self->view = g_object_new (HOL_TYPE_MARKDOWN_VIEW, NULL);
  hol_panel_set_content (HOL_PANEL (self), GTK_WIDGET (self->view));
}
