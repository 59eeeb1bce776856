/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-channel.h"
#include "hol-remote-model.h"
#include "hol-service.h"

#include <glib/gi18n-lib.h>
#include <holling/hol-registry-private.h>

/* Notes what a plugin adds, as data. */
typedef struct
{
  HolRegistry registry;
  GVariantBuilder declarations;
  GVariantBuilder suffixes;
} Listing;

static void
list_model (HolRegistry *registry, const char *id, HolDescribeFunc describe)
{
  g_autoptr (HolSchema) schema = hol_schema_new (id);

  describe (schema);
  g_variant_builder_add_value (&((Listing *) registry)->declarations,
                               hol_schema_to_variant (schema));
}

static void
list_file_type (HolRegistry *registry,
                const char *suffix,
                HolReadFunc read,
                gpointer user_data,
                GDestroyNotify destroy)
{
  g_variant_builder_add (&((Listing *) registry)->suffixes, "^ay", suffix);
  if (destroy != NULL)
    destroy (user_data);
}

GVariant *
hol_serve_plugin (HolService *self, GVariant *arguments, GError **error)
{
  Listing listing = { { list_model, list_file_type } };
  g_autoptr (HolPluginLoader) loader = NULL;
  const char *folder;
  const char *module;

  g_variant_get (arguments, "(^&ay^&ay)", &folder, &module);
  loader = hol_plugin_loader_new ((const char *[]){ folder, NULL }, NULL);
  g_variant_builder_init (&listing.declarations, G_VARIANT_TYPE ("a" HOL_SCHEMA_TYPE));
  g_variant_builder_init (&listing.suffixes, G_VARIANT_TYPE_BYTESTRING_ARRAY);
  if (hol_plugin_loader_load (loader, module, &listing.registry, error))
    return g_variant_new (HOL_PLUGIN_REPLY, &listing.declarations, &listing.suffixes);

  g_variant_builder_clear (&listing.declarations);
  g_variant_builder_clear (&listing.suffixes);
  return NULL;
}

static HolCatalog *
get_catalog (HolService *self, const char *name, const char *revision)
{
  if (self->catalog == NULL)
    self->catalog = hol_catalog_new_for_model (name, revision);
  return self->catalog;
}

GVariant *
hol_serve_file (HolService *self, GVariant *arguments, GError **error)
{
  g_autoptr (HolSchema) schema = NULL;
  const char *revision;
  const char *id;
  const char *origin;
  const char *text;

  g_variant_get (arguments, "(^&ay^&ay^&ay^&ay)", &revision, &id, &origin, &text);
  g_clear_pointer (&self->model, hol_model_unref);
  schema = hol_schema_new (id);
  if (!hol_catalog_declare (get_catalog (self, origin, revision), schema, origin, text, error))
    return NULL;
  return hol_schema_to_variant (schema);
}

gboolean
hol_service_load_model (HolService *self, const HolStoredModel *stored, GError **error)
{
  HolCatalog *catalog = get_catalog (self, stored->path != NULL ? stored->path : stored->id,
                                     stored->revision != NULL ? stored->revision : "");

  g_clear_pointer (&self->model, hol_model_unref);
  self->model = hol_stored_model_load (stored, catalog, error);
  return self->model != NULL;
}

GVariant *
hol_serve_open (HolService *self, GVariant *arguments, GError **error)
{
  g_auto (HolStoredModel) stored = { NULL };

  if (self->model != NULL)
    return g_variant_new ("()");

  g_variant_get (arguments, "(^ay^ay^ay^ay)", &stored.id, &stored.revision, &stored.path,
                 &stored.text);
  if (*stored.path == '\0')
    g_clear_pointer (&stored.path, g_free);

  if (!hol_catalog_has_plugin_of (
          get_catalog (self, stored.path != NULL ? stored.path : stored.id, stored.revision),
          stored.revision))
    {
      g_set_error (error, HOL_ERROR, HOL_ERROR_FAILED,
                   _ ("its plugin has been rebuilt or removed since this run began"));
      return NULL;
    }
  return hol_service_load_model (self, &stored, error) ? g_variant_new ("()") : NULL;
}

GVariant *
hol_serve_validate (HolService *self, GVariant *arguments, GError **error)
{
  HolSchema *schema = self->model->schema;
  g_autoptr (GError) refusal = NULL;
  HolSuggestion suggestion;
  gsize n_values;
  const double *values = g_variant_get_fixed_array (arguments, &n_values, sizeof (double));

  if (n_values != hol_list_length (&schema->params))
    {
      g_set_error (error, HOL_ERROR, HOL_ERROR_FAILED,
                   _ ("the model declares other parameters each time that it is read"));
      return NULL;
    }

  hol_world_validate (schema, values, &suggestion, &refusal);
  return g_variant_new ("(@" HOL_ERROR_TYPE "id)", hol_error_to_variant (refusal),
                        suggestion.param != NULL ? (int) suggestion.param->name.index : -1,
                        suggestion.value);
}
