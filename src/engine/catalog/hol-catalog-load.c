/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-catalog-private.h"
#include "hol-installation.h"

#include <engine/worker/hol-python.h>
#include <engine/worker/hol-remote-model.h>
#include <glib/gi18n-lib.h>
#include <gsl/gsl_errno.h>

/* For a plugin to declare its models in a worker. The first window waits for this. */
#define PATIENCE (5 * G_TIME_SPAN_SECOND)

/* What is loaded, and where users' code runs. */
typedef struct
{
  gboolean is_guarded;
  gboolean is_worker;
  const char *revision; /* unless NULL, only the plugin that this names is loaded */
  const char *wanted;   /* unless NULL, the id or the path of the only model that need be there */
} Policy;

static void
keep_model (HolCatalog *self, HolModel *model, const GError *error)
{
  if (model == NULL)
    g_ptr_array_add (self->problems, g_strdup (error->message));
  else if (hol_catalog_find_model (self, model->schema->id) != NULL)
    g_ptr_array_add (self->loading->hidden_ids, g_strdup (model->schema->id));
  else
    {
      g_ptr_array_add (self->loading->model_ids, g_strdup (model->schema->id));
      g_ptr_array_add (self->models, hol_model_ref (model));
    }
}

static void
add_schema (HolCatalog *self, HolSchema *schema)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (HolModel) model = hol_model_new (schema, &error);

  if (model != NULL)
    hol_model_set_plugin (model, self->loading);
  keep_model (self, model, error);
}

static void
add_model (HolRegistry *registry, const char *id, HolDescribeFunc describe)
{
  g_autoptr (HolSchema) schema = hol_schema_new (id);

  describe (schema);
  add_schema ((HolCatalog *) registry, schema);
}

static void
add_file_type (HolRegistry *registry,
               const char *suffix,
               HolReadFunc read,
               gpointer user_data,
               GDestroyNotify destroy)
{
  HolCatalog *self = (HolCatalog *) registry;
  HolFileType type = { g_strdup (suffix), read, user_data, destroy, self->loading };

  g_ptr_array_add (self->loading->suffixes, g_strdup (suffix));
  g_ptr_array_add (self->file_types, g_memdup2 (&type, sizeof type));
}

static gboolean
read_in_worker (
    HolSchema *schema, const char *text, const char *origin, gpointer data, GError **error)
{
  HolCatalog *self = data;

  return hol_remote_read_file (hol_catalog_find_file_type (self, origin)->plugin, schema, text,
                               origin, self->loading != NULL ? PATIENCE : 0, error);
}

static gboolean
load_in_worker (HolCatalog *self, GError **error)
{
  g_autoptr (GPtrArray) schemas = NULL;
  g_auto (GStrv) suffixes = NULL;

  if (self->loading->suffix != NULL)
    {
      add_file_type (&self->registry, self->loading->suffix, read_in_worker, self, NULL);
      return TRUE;
    }

  schemas = hol_remote_load_plugin (self->loading, PATIENCE, &suffixes, error);
  if (schemas == NULL)
    return FALSE;

  for (guint i = 0; i < schemas->len; i++)
    add_schema (self, schemas->pdata[i]);
  for (char **suffix = suffixes; *suffix != NULL; suffix++)
    add_file_type (&self->registry, *suffix, read_in_worker, self, NULL);
  return TRUE;
}

/* The files of a plugin that starts late are programs. */
static gboolean
needs_worker (const HolLoadedPlugin *plugin, Policy policy)
{
  g_autofree char *python = hol_python_find_for (plugin->suffix);

  if (policy.is_guarded)
    return !plugin->is_built_in || plugin->suffix != NULL;
  return python != NULL && !policy.is_worker;
}

static gboolean
has_stem (const char *file, const char *stem)
{
  return g_str_has_prefix (file, stem) && file[strlen (stem)] == '.';
}

/* A built-in plugin has a file that is named after each of its models, and ships a file of each
 * kind that it reads, unless its manifest gives the ending. */
static gboolean
may_provide (const HolLoadedPlugin *plugin, const char *wanted)
{
  g_autoptr (GDir) dir = g_dir_open (plugin->folder, 0, NULL);
  const char *ending = strrchr (wanted, '.');
  const char *name;

  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL)
    if (has_stem (name, wanted) || (ending != NULL && g_str_has_suffix (name, ending)))
      return TRUE;
  return plugin->suffix != NULL;
}

static void
load_plugin (HolCatalog *self, HolPluginLoader *loader, Policy policy)
{
  HolLoadedPlugin *plugin = self->loading;
  g_autoptr (GError) error = NULL;

  if (policy.revision != NULL && plugin->binary != NULL
      && !hol_loaded_plugin_made (plugin, policy.revision))
    return;
  if (policy.wanted != NULL && !may_provide (plugin, policy.wanted))
    return;

  if (needs_worker (plugin, policy)
          ? load_in_worker (self, &error)
          : hol_plugin_loader_load (loader, plugin->module, &self->registry, &error))
    g_ptr_array_add (self->plugins, plugin);
  else
    g_ptr_array_add (self->problems,
                     g_strdup_printf (_ ("plugin \"%s\" in %s did not load: %s"), plugin->module,
                                      plugin->folder, error->message));
}

static void
add_files (HolCatalog *self, Policy policy)
{
  g_autoptr (GDir) dir = g_dir_open (self->loading->folder, 0, NULL);
  const char *name;

  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL)
    {
      const HolFileType *type = hol_catalog_find_file_type (self, name);
      g_autofree char *path = g_build_filename (self->loading->folder, name, NULL);
      g_autoptr (GError) error = NULL;
      g_autoptr (HolModel) model = NULL;

      if (type == NULL || type->plugin->suffix != NULL
          || (policy.wanted != NULL && !has_stem (name, policy.wanted)))
        continue;

      model = hol_file_type_read (type, path, &error);
      keep_model (self, model, error);
    }
}

static GStrv
list_folders (void)
{
  const char *variable = g_getenv ("HOLLING_PLUGIN_PATH");
  g_auto (GStrv) path = g_strsplit (variable != NULL ? variable : "", G_SEARCHPATH_SEPARATOR_S, -1);
  g_autofree char *personal = g_build_filename (g_get_user_data_dir (), "holling", "plugins", NULL);
  g_autoptr (GStrvBuilder) folders = g_strv_builder_new ();
  g_autofree char *installed = hol_installation_find ("plugins");

  for (char **folder = path; *folder != NULL; folder++)
    if (**folder != '\0')
      g_strv_builder_add (folders, *folder);
  g_strv_builder_add (folders, personal);
  g_strv_builder_add (folders, installed);
  return g_strv_builder_end (folders);
}

static int
compare_ids (gconstpointer a, gconstpointer b)
{
  return strcmp ((*(HolModel *const *) a)->schema->id, (*(HolModel *const *) b)->schema->id);
}

/* A user's plugin may hide any model, and its problems are always told. */
static gboolean
has_only_built_in (HolCatalog *self)
{
  for (guint i = 0; i < self->found->len; i++)
    if (!((HolLoadedPlugin *) self->found->pdata[i])->is_built_in)
      return FALSE;
  return TRUE;
}

static HolCatalog *
load (Policy policy)
{
  HolCatalog *self = g_atomic_rc_box_new0 (HolCatalog);
  g_auto (GStrv) folders = list_folders ();
  g_autoptr (HolPluginLoader) loader = NULL;

  /* GSL would otherwise abort on any error, even an underflow. */
  gsl_set_error_handler_off ();

  self->registry = (HolRegistry){ add_model, add_file_type };
  self->models = g_ptr_array_new_with_free_func ((GDestroyNotify) hol_model_unref);
  self->file_types = g_ptr_array_new_with_free_func ((GDestroyNotify) hol_file_type_free);
  self->plugins = g_ptr_array_new ();
  self->problems = g_ptr_array_new_with_free_func (g_free);

  loader = hol_plugin_loader_new ((const char *const *) folders, self->problems);
  self->found = hol_plugin_loader_list (loader);
  if (!has_only_built_in (self))
    policy.wanted = NULL;
  self->is_partial = policy.wanted != NULL;
  for (guint i = 0; i < self->found->len; i++)
    {
      self->loading = self->found->pdata[i];
      load_plugin (self, loader, policy);
    }
  for (guint i = 0; i < self->plugins->len; i++)
    {
      self->loading = self->plugins->pdata[i];
      add_files (self, policy);
    }

  self->loading = NULL;
  g_ptr_array_sort (self->models, compare_ids);
  return self;
}

HolCatalog *
hol_catalog_new (void)
{
  return load ((Policy){ FALSE });
}

HolCatalog *
hol_catalog_new_to_open (const char *name)
{
  g_autofree char *wanted = g_strdup (name);
  char *form = strrchr (wanted, '@');

  if (form != NULL && strpbrk (form, "./") == NULL)
    *form = '\0';
  return load ((Policy){ .wanted = wanted });
}

HolCatalog *
hol_catalog_new_guarded (void)
{
  return load ((Policy){ .is_guarded = TRUE });
}

HolCatalog *
hol_catalog_reload (HolCatalog *self)
{
  HolCatalog *fresh = hol_catalog_new_guarded ();

  for (guint i = 0; i < fresh->models->len; i++)
    {
      HolModel *model = fresh->models->pdata[i];
      HolModel *old = hol_catalog_find_model (self, model->schema->id);

      if (old != NULL && g_str_equal (old->revision, model->revision))
        {
          fresh->models->pdata[i] = hol_model_ref (old);
          hol_model_unref (model);
        }
    }
  return fresh;
}

HolCatalog *
hol_catalog_new_for_model (const char *name, const char *revision)
{
  g_autoptr (HolCatalog) self = load ((Policy){ .is_worker = TRUE, .revision = revision });

  /* A plan of format 1 does not say which plugin it needs. */
  if (hol_revision_names_plugin (revision) || hol_catalog_knows (self, name))
    return g_steal_pointer (&self);
  return load ((Policy){ .is_worker = TRUE });
}
