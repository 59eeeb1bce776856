/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-stored-model.h"

#include <engine/catalog/hol-attachments.h>
#include <engine/catalog/hol-model-file.h>
#include <engine/forms/hol-form.h>
#include <glib/gi18n-lib.h>

/* Any other ending may belong to a plugin that runs the file. */
static gboolean
only_declares (const char *file_name)
{
  const char *ending = strrchr (file_name, '.');

  return ending != NULL
         && (g_ascii_strcasecmp (ending, ".ode") == 0 || g_ascii_strcasecmp (ending, ".web") == 0);
}

void
hol_stored_model_init (HolStoredModel *self, const HolModel *model)
{
  *self = (HolStoredModel){ g_strdup (model->schema->id), g_strdup (model->revision) };
  if (model->path == NULL)
    return;

  self->file_name = g_filename_display_basename (model->path);
  self->text = g_strdup (model->whole_text);
  self->path = g_canonicalize_filename (model->path, NULL);
}

void
hol_stored_model_clear (HolStoredModel *self)
{
  g_free (self->id);
  g_free (self->revision);
  g_free (self->file_name);
  g_free (self->text);
  g_free (self->path);
}

static gboolean
has_revision_of (const HolStoredModel *self, const HolModel *model)
{
  return self->revision == NULL || hol_revision_matches (self->revision, model->revision);
}

gboolean
hol_stored_model_is (const HolStoredModel *self, const HolModel *model)
{
  return g_str_equal (self->id, model->schema->id) && has_revision_of (self, model);
}

gboolean
hol_stored_model_is_code (const HolStoredModel *self)
{
  return self->file_name != NULL && !only_declares (self->file_name);
}

static HolModel *
parse (const HolStoredModel *self, HolCatalog *catalog, const char *study_path, GError **error)
{
  g_autofree char *name = g_path_get_basename (self->file_name);
  g_autofree char *folder = g_path_get_dirname (study_path);
  g_autofree char *beside = g_build_filename (folder, name, NULL);
  g_autofree char *inside = g_build_filename (study_path, name, NULL);
  g_autofree char *text_beside =
      g_file_test (beside, G_FILE_TEST_IS_REGULAR) ? hol_model_file_read_text (beside, NULL) : NULL;
  g_autofree char *own_text = hol_attachments_dup_own_text (self->text);

  return hol_catalog_parse (catalog, g_strcmp0 (text_beside, own_text) == 0 ? beside : inside,
                            self->text, error);
}

static HolModel *
open_base (const HolStoredModel *self, HolCatalog *catalog, const char *study_path, GError **error)
{
  HolModel *installed = hol_catalog_find_model (catalog, self->id);

  if (installed != NULL && (self->file_name == NULL || has_revision_of (self, installed)))
    return hol_model_ref (installed);

  if (hol_stored_model_is_code (self))
    g_set_error (error, HOL_ERROR, HOL_ERROR_FAILED,
                 _ ("the model is the program %s, and a study never runs code by itself"),
                 self->file_name);
  else if (self->file_name == NULL || self->text == NULL)
    g_set_error (error, HOL_ERROR, HOL_ERROR_FAILED,
                 _ ("the plugin with the model \"%s\" is not installed"), self->id);
  else if (!hol_catalog_knows (catalog, self->file_name))
    g_set_error (error, HOL_ERROR, HOL_ERROR_FAILED,
                 _ ("the plugin that reads %s is not installed"), self->file_name);
  else
    return parse (self, catalog, study_path, error);
  return NULL;
}

static HolModel *
load_base (const HolStoredModel *self, HolCatalog *catalog, GError **error)
{
  HolModel *installed = hol_catalog_find_model (catalog, self->id);

  if (self->revision != NULL && installed != NULL && has_revision_of (self, installed))
    return hol_model_ref (installed);
  if (self->text != NULL && self->path != NULL)
    return hol_catalog_parse (catalog, self->path, self->text, error);
  if (self->revision == NULL)
    return hol_catalog_open (catalog, self->path != NULL ? self->path : self->id, error);

  g_set_error (error, HOL_ERROR, HOL_ERROR_FAILED,
               _ ("this needs revision %s of the model %s, which is not installed"), self->revision,
               self->id);
  return NULL;
}

/* Returns the id of the model that it is a form of, or else its own, as that of a@noise.ode is. */
static char *
split_id (const HolStoredModel *self, HolForm *form)
{
  *form = HOL_FORM_ODE;
  if (self->file_name != NULL && g_str_has_prefix (self->file_name, self->id))
    return g_strdup (self->id);
  return hol_form_split_name (self->id, form);
}

static HolModel *
take_form (HolModel *base, HolForm form, GError **error)
{
  g_autoptr (HolModel) model = base;

  return base == NULL || form == HOL_FORM_ODE ? g_steal_pointer (&model)
                                              : hol_form_make (base, form, error);
}

HolModel *
hol_stored_model_give_form (const HolStoredModel *self, HolModel *base, GError **error)
{
  HolForm form;

  g_free (split_id (self, &form));
  return take_form (hol_model_ref (base), form, error);
}

HolModel *
hol_stored_model_open (const HolStoredModel *self,
                       HolCatalog *catalog,
                       const char *study_path,
                       GError **error)
{
  HolStoredModel base = *self;
  HolForm form;
  g_autofree char *id = split_id (self, &form);

  base.id = id;
  return take_form (open_base (&base, catalog, study_path, error), form, error);
}

HolModel *
hol_stored_model_open_among (const HolStoredModel *self,
                             GPtrArray *given,
                             HolCatalog *catalog,
                             const char *study_path,
                             GError **error)
{
  HolForm form;
  g_autofree char *id = split_id (self, &form);
  HolModel *found = NULL;

  for (guint i = 0; i < given->len; i++)
    {
      HolModel *model = given->pdata[i];

      if (g_str_equal (model->schema->id, id) && (found == NULL || has_revision_of (self, model)))
        found = model;
    }
  return found != NULL ? take_form (hol_model_ref (found), form, error)
                       : hol_stored_model_open (self, catalog, study_path, error);
}

HolModel *
hol_stored_model_load (const HolStoredModel *self, HolCatalog *catalog, GError **error)
{
  HolStoredModel base = *self;
  HolForm form;
  g_autofree char *id = split_id (self, &form);

  base.id = id;
  return take_form (load_base (&base, catalog, error), form, error);
}

gboolean
hol_stored_model_check_revision (const HolStoredModel *self, const HolModel *model, GError **error)
{
  if (has_revision_of (self, model))
    return TRUE;

  g_set_error (error, HOL_ERROR, HOL_ERROR_FAILED,
               _ ("the run was made with revision %s of %s, and this is revision %s"),
               self->revision, self->id, model->revision);
  return FALSE;
}
