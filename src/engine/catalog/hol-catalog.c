/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-catalog-private.h"

#include <engine/forms/hol-form.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <holling/host/hol-text.h>

HolModel *
hol_catalog_find_model (HolCatalog *self, const char *id)
{
  for (guint i = 0; i < self->models->len; i++)
    {
      HolModel *model = g_ptr_array_index (self->models, i);

      if (g_str_equal (model->schema->id, id))
        return model;
    }
  return NULL;
}

const HolFileType *
hol_catalog_find_file_type (HolCatalog *self, const char *path)
{
  for (guint i = 0; i < self->file_types->len; i++)
    if (hol_file_type_matches (g_ptr_array_index (self->file_types, i), path))
      return g_ptr_array_index (self->file_types, i);
  return NULL;
}

HolCatalog *
hol_catalog_ref (HolCatalog *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
catalog_clear (gpointer data)
{
  HolCatalog *self = data;

  g_ptr_array_unref (self->models);
  g_ptr_array_unref (self->file_types);
  g_ptr_array_unref (self->plugins);
  g_ptr_array_unref (self->found);
  g_ptr_array_unref (self->problems);
}

void
hol_catalog_unref (HolCatalog *self)
{
  g_atomic_rc_box_release_full (self, catalog_clear);
}

GPtrArray *
hol_catalog_get_models (HolCatalog *self)
{
  return self->models;
}

GPtrArray *
hol_catalog_get_plugins (HolCatalog *self)
{
  return self->plugins;
}

gboolean
hol_catalog_has_plugin_of (HolCatalog *self, const char *revision)
{
  for (guint i = 0; i < self->plugins->len; i++)
    if (hol_loaded_plugin_made (self->plugins->pdata[i], revision))
      return TRUE;
  return !hol_revision_names_plugin (revision);
}

GStrv
hol_catalog_list_binaries (HolCatalog *self)
{
  g_autoptr (GStrvBuilder) binaries = g_strv_builder_new ();

  for (guint i = 0; i < self->found->len; i++)
    if (((HolLoadedPlugin *) self->found->pdata[i])->binary != NULL)
      g_strv_builder_add (binaries, ((HolLoadedPlugin *) self->found->pdata[i])->binary);
  return g_strv_builder_end (binaries);
}

GPtrArray *
hol_catalog_get_problems (HolCatalog *self)
{
  return self->problems;
}

static gboolean
knows_whole (HolCatalog *self, const char *name)
{
  return hol_catalog_find_model (self, name) != NULL
         || hol_catalog_find_file_type (self, name) != NULL;
}

/* Returns MODEL if @name is MODEL@FORM, and otherwise NULL. */
static char *
find_base (HolCatalog *self, const char *name)
{
  const char *at = strrchr (name, '@');

  return at != NULL && !knows_whole (self, name) ? g_strndup (name, at - name) : NULL;
}

gboolean
hol_catalog_knows (HolCatalog *self, const char *name)
{
  g_autofree char *base = find_base (self, name);

  return knows_whole (self, base != NULL ? base : name);
}

static void
refuse_ending (const char *path, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);

  g_set_error (error, HOL_ERROR, HOL_ERROR_UNKNOWN,
               _ ("%s does not have the ending of a model file"), name);
}

static HolModel *
open_whole (HolCatalog *self, const char *name, GError **error)
{
  HolModel *model = hol_catalog_find_model (self, name);
  const HolFileType *type = hol_catalog_find_file_type (self, name);
  g_autofree const char **ids = NULL;

  if (model != NULL)
    return hol_model_ref (model);
  if (type != NULL)
    return hol_file_type_read (type, name, error);
  if (g_file_test (name, G_FILE_TEST_IS_REGULAR))
    {
      refuse_ending (name, error);
      return NULL;
    }

  ids = g_new0 (const char *, self->models->len + 1);
  for (guint i = 0; i < self->models->len; i++)
    ids[i] = ((HolModel *) g_ptr_array_index (self->models, i))->schema->id;

  hol_set_unknown_error (error, name, ids, _ ("no model \"%s\""), name);
  return NULL;
}

HolModel *
hol_catalog_open (HolCatalog *self, const char *name, GError **error)
{
  g_autoptr (HolCatalog) catalog = self->is_partial && !hol_catalog_knows (self, name)
                                       ? hol_catalog_new ()
                                       : hol_catalog_ref (self);
  g_autofree char *base = find_base (catalog, name);
  g_autoptr (HolModel) model = open_whole (catalog, base != NULL ? base : name, error);

  if (model == NULL || base == NULL)
    return g_steal_pointer (&model);
  return hol_form_make_by_id (model, name + strlen (base) + 1, error);
}

HolModel *
hol_catalog_open_theory (HolCatalog *self, const HolModel *model, const char *id, GError **error)
{
  return model != NULL && model->ode != NULL && g_str_equal (id, model->ode->schema->id)
             ? hol_model_ref (model->ode)
             : hol_catalog_open (self, id, error);
}

HolModel *
hol_catalog_parse (HolCatalog *self, const char *path, const char *text, GError **error)
{
  const HolFileType *type = hol_catalog_find_file_type (self, path);

  if (type != NULL)
    return hol_file_type_parse (type, path, text, error);

  refuse_ending (path, error);
  return NULL;
}

gboolean
hol_catalog_declare (
    HolCatalog *self, HolSchema *schema, const char *origin, const char *text, GError **error)
{
  const HolFileType *type = hol_catalog_find_file_type (self, origin);

  if (type != NULL)
    return type->read (schema, text, origin, type->user_data, error);

  refuse_ending (origin, error);
  return FALSE;
}

gboolean
hol_catalog_ships_file (HolCatalog *self, const char *path)
{
  GStatBuf wanted;
  GStatBuf shipped;

  if (g_stat (path, &wanted) != 0)
    return FALSE;

  for (guint i = 0; i < self->models->len; i++)
    {
      const HolModel *model = g_ptr_array_index (self->models, i);

      if (model->path != NULL && g_stat (model->path, &shipped) == 0
          && shipped.st_dev == wanted.st_dev && shipped.st_ino == wanted.st_ino)
        return TRUE;
    }
  return FALSE;
}
