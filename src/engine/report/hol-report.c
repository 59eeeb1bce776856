/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "hol-report-private.h"

#include <engine/calibration/hol-stored-calibration.h>
#include <engine/catalog/hol-attachments.h>
#include <engine/forms/hol-form.h>
#include <engine/recipe/hol-recipe-encoding.h>
#include <engine/study/hol-stored-diagram.h>

enum
{
  TITLE_LEVEL = 1,
  CHAPTER_LEVEL,
  ITEM_LEVEL,
};

static const HolModel *
get_base (const HolModel *model)
{
  return model->ode != NULL ? model->ode : model;
}

static gboolean
are_same (const HolModel *a, const HolModel *b)
{
  return g_str_equal (a->schema->id, b->schema->id) && g_str_equal (a->revision, b->revision);
}

static gboolean
is_installed (HolReport *self, const HolModel *model)
{
  const HolModel *installed = hol_catalog_find_model (self->catalog, get_base (model)->schema->id);

  return model->path == NULL || (installed != NULL && are_same (installed, get_base (model)));
}

HolModel *
hol_report_use_model (HolReport *self, const HolStoredModel *stored)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (HolModel) model =
      hol_stored_model_open_among (stored, self->given_models, self->catalog, self->path, &error);
  guint index;

  if (model == NULL || !hol_stored_model_check_revision (stored, model, &error))
    {
      hol_article_add_format (self->article, _ ("The model %s is not described here: %s."),
                              stored->id, error->message);
      return NULL;
    }

  if (g_ptr_array_find_with_equal_func (self->models, model, (GEqualFunc) are_same, &index))
    return self->models->pdata[index];
  g_ptr_array_add (self->models, model);
  return g_steal_pointer (&model);
}

HolRecipe *
hol_report_use_recipe (HolReport *self, const HolStoredRecipe *stored)
{
  HolModel *model = hol_report_use_model (self, &stored->model);

  return model != NULL ? hol_stored_recipe_restore (stored, model, NULL) : NULL;
}

HolRecipe *
hol_report_use_setting (HolReport *self, const char *text)
{
  g_autoptr (GBytes) encoded = text != NULL ? g_bytes_new_static (text, strlen (text)) : NULL;
  g_autoptr (HolStoredRecipe) stored =
      text != NULL ? hol_stored_recipe_decode (encoded, NULL) : NULL;

  return stored != NULL ? hol_report_use_recipe (self, stored) : NULL;
}

/* A name that starts with a dash would be taken for an option. */
static char *
name_file (const char *path)
{
  g_autofree char *name = g_filename_display_basename (path);

  return g_strconcat (*name == '-' ? "./" : "", name, NULL);
}

char *
hol_report_name_model (HolReport *self, const HolModel *model)
{
  g_autofree char *file = is_installed (self, model) ? NULL : name_file (model->path);

  return file != NULL ? hol_form_join_name (model, file) : g_strdup (model->schema->id);
}

GString *
hol_report_begin_command (HolReport *self, const char *command, const HolModel *model)
{
  g_autofree char *name = hol_report_name_model (self, model);
  GString *line = g_string_new ("holling");

  hol_line_append (line, command, "%s", name);
  return line;
}

GString *
hol_report_begin_table_command (HolReport *self, const char *command, const HolModel *model)
{
  g_autoptr (GString) use = hol_report_begin_command (self, command, model);
  GString *lines = g_string_new ("holling");

  hol_line_append (lines, "replay", "%s", self->file_name);
  g_string_append_printf (lines,
                          " --data %u -o table-%u.csv\n%s table-%u.csv --time time --missing none",
                          self->table, self->item + 1, use->str, self->item + 1);
  return lines;
}

void
hol_report_add_commands (HolReport *self, GString *lines)
{
  hol_article_add_text (self->article, _ ("To compute this again:"));
  hol_article_add_code (self->article, lines->str);
  g_string_free (lines, TRUE);
}

static void
report_progress (double fraction, gpointer data)
{
  HolReport *self = data;

  hol_progress_report (self->outer_progress, (self->item + fraction) / (self->n_items + 1), NULL);
}

static gboolean
add_item (HolReport *self, const HolStoredItem *item, GError **error)
{
  const char *kind = hol_stored_item_get_kind (item);

  if (g_strcmp0 (kind, HOL_VIEW_KIND) == 0)
    return TRUE;

  self->run += item->run != NULL;
  self->table += item->table != NULL;
  hol_article_add_heading (self->article, ITEM_LEVEL, item->name);

  if (g_strcmp0 (kind, HOL_CALIBRATION_KIND) == 0 && item->table != NULL)
    return hol_report_add_calibration (self, item, error);
  if (g_strcmp0 (kind, HOL_DIAGRAM_KIND) == 0)
    return hol_report_add_diagram (self, item, error);
  if (item->run != NULL)
    return hol_report_add_run (self, item, error);
  if (item->table != NULL)
    return hol_report_add_table (self, item, error);
  if (item->sweep != NULL)
    return hol_report_add_sweep (self, item, error);

  hol_article_add_text (self->article, _ ("This has not been started."));
  return TRUE;
}

static void
add_title (HolReport *self, const char *path)
{
  g_autofree char *title = g_filename_display_basename (path);

  if (hol_study_has_ending (title) && strlen (title) > strlen (HOL_STUDY_ENDING))
    title[strlen (title) - strlen (HOL_STUDY_ENDING)] = '\0';
  hol_article_add_heading (self->article, TITLE_LEVEL, title);
}

static void
add_opening (HolReport *self, const HolReportSource *source)
{
  const char *note = hol_dict_get (source->study->properties, "", "note");
  const char *writer = hol_dict_get (source->study->properties, "", "written_by");
  g_auto (GStrv) paragraphs = g_strsplit (note != NULL ? note : "", "\n\n", -1);
  g_autofree char *name = g_filename_display_basename (source->path);

  for (GStrv paragraph = paragraphs; *paragraph != NULL; paragraph++)
    hol_article_add_text (self->article, *paragraph);
  if (writer != NULL && !g_str_has_suffix (writer, " " HOL_VERSION))
    hol_article_add_format (self->article, _ ("%s was saved by %s."), name, writer);
}

static void
append_verification (HolReport *self, GString *lines)
{
  hol_line_append (g_string_append (lines, "holling"), "replay", "%s", self->file_name);
  for (guint i = 0; i < self->given_models->len; i++)
    {
      const HolModel *model = self->given_models->pdata[i];
      g_auto (HolStoredModel) stored = { NULL };
      g_autofree char *name = hol_report_name_model (self, model);

      hol_stored_model_init (&stored, model);
      if (hol_stored_model_is_code (&stored))
        hol_line_append (lines, "--model", "%s", name);
    }
  g_string_append (lines, " --verify -o verified.csv\n");
}

static gboolean
add_results (HolReport *self, const HolReportSource *source, GString *verification, GError **error)
{
  g_autofree char *file_name = name_file (source->path);

  self->path = source->path;
  self->file_name = file_name;
  self->run = self->table = 0;
  for (guint i = 0; i < source->study->items->len; i++, self->item++)
    if (!add_item (self, source->study->items->pdata[i], error)
        || !hol_progress_report (&self->progress, 1, error))
      return FALSE;

  if (self->run > 0)
    append_verification (self, verification);
  return TRUE;
}

static void
add_models (HolReport *self)
{
  if (self->models->len > 0)
    hol_article_add_heading (self->article, CHAPTER_LEVEL, _ ("Models"));
  for (guint i = 0; i < self->models->len; i++)
    {
      const HolModel *model = self->models->pdata[i];

      hol_article_add_heading (self->article, ITEM_LEVEL, model->schema->name);
      hol_article_add_format (self->article, _ ("This is the model %s, revision %s."),
                              model->schema->id, model->revision);
      hol_article_add_outline (self->article, HOL_REPORT_PART_LEVEL, model);
    }
}

static void
add_listing (HolReport *self, const char *name, const char *text)
{
  hol_article_add_heading (self->article, ITEM_LEVEL, name);
  hol_article_add_code (self->article, text);
}

static void
add_model_files (HolReport *self)
{
  g_autoptr (GHashTable) listed = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < self->models->len; i++)
    {
      const HolModel *model = self->models->pdata[i];
      g_autofree char *name = NULL;
      g_auto (GStrv) attached = NULL;

      if (is_installed (self, model) || !g_hash_table_add (listed, model->revision))
        continue;

      name = g_filename_display_basename (model->path);
      attached = hol_attachments_list (model->whole_text);
      add_listing (self, name, model->text);
      for (GStrv file = attached; *file != NULL; file += 2)
        add_listing (self, file[0], file[1]);
    }
}

static void
add_reproduction (HolReport *self, const char *studies, const GString *verification)
{
  hol_article_add_heading (self->article, CHAPTER_LEVEL, _ ("Reproducing these results"));
  hol_article_add_format (self->article,
                          _ ("Holling %s wrote this report. Its commands are for a folder that "
                             "holds %s, any files that they name as inputs, and any listed below."),
                          HOL_VERSION, studies);
  if (verification->len > 0)
    hol_article_add_text (self->article, _ ("To check that every run repeats bit for bit:"));
  hol_article_add_code (self->article, verification->str);
  add_model_files (self);
}

static void
add_references (HolReport *self)
{
  g_autoptr (GPtrArray) works = g_ptr_array_new ();

  g_ptr_array_add (works, "The Holling authors. Holling: a workbench for predator-prey and "
                          "ecosystem models, version " HOL_VERSION ".");
  for (guint i = 0; i < self->models->len; i++)
    {
      GPtrArray *citations = ((HolModel *) self->models->pdata[i])->schema->citations;

      for (guint j = 0; j < citations->len; j++)
        if (!g_ptr_array_find_with_equal_func (works, citations->pdata[j], g_str_equal, NULL))
          g_ptr_array_add (works, citations->pdata[j]);
    }

  hol_article_add_heading (self->article, CHAPTER_LEVEL, _ ("References"));
  hol_article_add_list (self->article, HOL_BLOCK_LIST, works->pdata, works->len);
}

HolArticle *
hol_report_write (const HolReportSource *sources,
                  guint n_sources,
                  HolCatalog *catalog,
                  GPtrArray *models,
                  const HolProgress *progress,
                  GError **error)
{
  g_autoptr (HolArticle) article = hol_article_new ();
  g_autoptr (GPtrArray) used = g_ptr_array_new_with_free_func ((GDestroyNotify) hol_model_unref);
  g_autoptr (GString) names = g_string_new (NULL);
  g_autoptr (GString) verification = g_string_new (NULL);
  HolReport self = { article, catalog, models, used, progress };

  self.progress =
      (HolProgress){ progress != NULL ? progress->cancellable : NULL, report_progress, &self };
  add_title (&self, sources->path);
  for (guint i = 0; i < n_sources; i++)
    {
      g_autofree char *name = g_filename_display_basename (sources[i].path);

      g_string_append_printf (names, "%s%s", i > 0 ? ", " : "", name);
      self.n_items += sources[i].study->items->len;
      add_opening (&self, &sources[i]);
    }

  if (self.n_items > 0)
    hol_article_add_heading (article, CHAPTER_LEVEL, _ ("Results"));
  for (guint i = 0; i < n_sources; i++)
    if (!add_results (&self, &sources[i], verification, error))
      return NULL;

  add_models (&self);
  add_reproduction (&self, names->str, verification);
  add_references (&self);
  return g_steal_pointer (&article);
}
