/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-plugin-loader.h"
#include "hol-installation.h"

#include <glib/gi18n-lib.h>
#include <holling/hol-registry-private.h>
#include <libpeas/peas.h>

/* As in the manifest of plugins/python. libpeas 2 calls it "python". */
#define PYTHON_LOADER "python3"

#define HASH_DIGITS 12
#define HASH_MARK '+'

struct _HolPluginLoader
{
  PeasEngine *engine;
};

/* libpeas gives the reason for a failure only as a warning, and a handler hears every thread's. */
static GMutex warnings_mutex;

static void
keep_warning (const char *domain, GLogLevelFlags level, const char *message, gpointer warnings)
{
  g_ptr_array_add (warnings, g_strdup (message));
}

static char *
hash_file (const char *path)
{
  g_autofree char *bytes = NULL;
  gsize size;
  char *hash;

  if (!g_file_get_contents (path, &bytes, &size, NULL))
    return NULL;

  hash = g_compute_checksum_for_data (G_CHECKSUM_SHA256, (const guchar *) bytes, size);
  hash[HASH_DIGITS] = '\0';
  return hash;
}

static HolLoadedPlugin *
loaded_plugin_new (PeasPluginInfo *info)
{
  g_autofree char *installed = hol_installation_find ("plugins");
  HolLoadedPlugin *self = g_new0 (HolLoadedPlugin, 1);

  self->name = g_strdup (g_dpgettext2 (GETTEXT_PACKAGE, "model", peas_plugin_info_get_name (info)));
  self->folder = g_strdup (peas_plugin_info_get_module_dir (info));
  self->module = g_strdup (peas_plugin_info_get_module_name (info));
  self->suffix = g_strdup (peas_plugin_info_get_external_data (info, "File-Ending"));

  /* A copy of a built-in plugin, manifest and all, is the user's. */
  self->is_built_in =
      peas_plugin_info_is_builtin (info) && g_str_has_prefix (self->folder, installed);
  if (!self->is_built_in && self->suffix == NULL)
    {
      self->binary = g_module_build_path (self->folder, self->module);
      self->hash = hash_file (self->binary);
    }

  self->model_ids = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  self->hidden_ids = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  self->suffixes = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  return self;
}

void
hol_loaded_plugin_free (HolLoadedPlugin *self)
{
  g_ptr_array_unref (self->suffixes);
  g_ptr_array_unref (self->hidden_ids);
  g_ptr_array_unref (self->model_ids);
  g_free (self->suffix);
  g_free (self->hash);
  g_free (self->binary);
  g_free (self->module);
  g_free (self->folder);
  g_free (self->name);
  g_free (self);
}

char *
hol_loaded_plugin_sign (const HolLoadedPlugin *self, const char *revision)
{
  return self->hash != NULL ? g_strdup_printf ("%s%c%s", revision, HASH_MARK, self->hash)
                            : g_strdup (revision);
}

gboolean
hol_loaded_plugin_made (const HolLoadedPlugin *self, const char *revision)
{
  return self->hash != NULL && strstr (revision, self->hash) != NULL;
}

gboolean
hol_revision_names_plugin (const char *revision)
{
  return strchr (revision, HASH_MARK) != NULL;
}

gboolean
hol_revision_matches (const char *stored, const char *current)
{
  return g_str_has_prefix (current, stored)
         && (current[strlen (stored)] == '\0' || current[strlen (stored)] == HASH_MARK);
}

static HolPlugin *
create_plugin (PeasEngine *engine, PeasPluginInfo *info)
{
  if (!peas_engine_load_plugin (engine, info)
      || !peas_engine_provides_extension (engine, info, HOL_TYPE_PLUGIN))
    return NULL;

  return HOL_PLUGIN (peas_engine_create_extension (engine, info, HOL_TYPE_PLUGIN, NULL));
}

/* Python is slow to start and may be missing, so a plugin that runs in it names its file ending in
 * its manifest, and is not loaded until such a file is opened. */
typedef struct
{
  HolRegistry registry;
  PeasEngine *engine; /* never freed, because that would shut Python down under its models */
  char *folder;
  char *module;
  char *needs;
  HolReadFunc read;
  gpointer user_data;
  char *failure;
} Deferred;

static HolReadFunc own_python;

void
hol_plugin_loader_set_python (HolReadFunc read)
{
  own_python = read;
}

static void
deferred_free (gpointer data)
{
  Deferred *self = data;

  g_free (self->failure);
  g_free (self->needs);
  g_free (self->module);
  g_free (self->folder);
  g_free (self);
}

static void
keep_file_type (HolRegistry *registry,
                const char *suffix,
                HolReadFunc read,
                gpointer user_data,
                GDestroyNotify destroy)
{
  ((Deferred *) registry)->read = read;
  ((Deferred *) registry)->user_data = user_data;
}

static void
refuse_model (HolRegistry *registry, const char *id, HolDescribeFunc describe)
{
  g_critical ("%s: a plugin with X-File-Ending can add only that type of file", id);
}

/* Python keeps the text for the life of the process. */
static void
set_python_path (GModule *library, const char *setter, const char *path)
{
  void (*set) (const gunichar *path);

  if (path != NULL && g_module_symbol (library, setter, (gpointer *) &set))
    set (g_utf8_to_ucs4_fast (path, -1, NULL));
}

/* Left alone, Python looks for its modules beside the first python3 on PATH. In a virtualenv or
 * under pyenv, those belong to another Python than the one that libpeas embeds. */
static void
pin_python (PeasPluginInfo *info)
{
  const char *name = peas_plugin_info_get_external_data (info, "Python-Library");
  GModule *library = name != NULL ? g_module_open (name, G_MODULE_BIND_LAZY) : NULL;

  if (library == NULL)
    return;

  set_python_path (library, "Py_SetProgramName",
                   peas_plugin_info_get_external_data (info, "Python-Program"));
  set_python_path (library, "Py_SetPythonHome",
                   peas_plugin_info_get_external_data (info, "Python-Home"));
}

/* Of a traceback, that is the exception. */
static char *
copy_last_line (char *text)
{
  const char *end_of_previous = strrchr (g_strchomp (text), '\n');

  return g_strdup (end_of_previous != NULL ? end_of_previous + 1 : text);
}

/* libpeas's Python loader warns in no domain. */
static void
start_deferred (Deferred *self)
{
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  guint handler = g_log_set_handler ("libpeas", G_LOG_LEVEL_WARNING, keep_warning, warnings);
  guint loader_handler = g_log_set_handler (NULL, G_LOG_LEVEL_WARNING, keep_warning, warnings);
  g_autoptr (HolPlugin) plugin = NULL;
  PeasPluginInfo *info;

  self->engine = peas_engine_new ();
  peas_engine_enable_loader (self->engine, PYTHON_LOADER);
  peas_engine_add_search_path (self->engine, self->folder, NULL);
  info = peas_engine_get_plugin_info (self->engine, self->module);
  if (info != NULL)
    {
      pin_python (info);
      plugin = create_plugin (self->engine, info);
    }
  g_log_remove_handler (NULL, loader_handler);
  g_log_remove_handler ("libpeas", handler);

  if (plugin != NULL)
    HOL_PLUGIN_GET_IFACE (plugin)->add_models (plugin, &self->registry);
  if (self->read == NULL)
    self->failure =
        warnings->len > 0 ? copy_last_line (warnings->pdata[0]) : g_strdup (self->folder);
}

static gboolean
read_deferred (
    HolSchema *schema, const char *text, const char *origin, gpointer data, GError **error)
{
  Deferred *self = data;

  if (own_python != NULL)
    return own_python (schema, text, origin, NULL, error);

  g_mutex_lock (&warnings_mutex);
  if (self->engine == NULL)
    start_deferred (self);
  g_mutex_unlock (&warnings_mutex);

  if (self->read != NULL)
    return self->read (schema, text, origin, self->user_data, error);

  g_set_error (error, HOL_ERROR, HOL_ERROR_FAILED,
               _ ("%s: to open this kind of file, install %s, and start Holling again\n%s"), origin,
               self->needs, self->failure);
  return FALSE;
}

static void
defer_plugin (PeasPluginInfo *info, const char *suffix, HolRegistry *registry)
{
  const char *needs = peas_plugin_info_get_external_data (info, "Needs");
  Deferred *self = g_new0 (Deferred, 1);

  self->registry = (HolRegistry){ refuse_model, keep_file_type };
  self->folder = g_strdup (peas_plugin_info_get_module_dir (info));
  self->module = g_strdup (peas_plugin_info_get_module_name (info));
  self->needs = g_strdup (needs != NULL ? needs : "PyGObject");
  hol_registry_add_file_type (registry, suffix, read_deferred, self, deferred_free);
}

HolPluginLoader *
hol_plugin_loader_new (const char *const *folders, GPtrArray *problems)
{
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&warnings_mutex);
  guint handler = g_log_set_handler ("libpeas", G_LOG_LEVEL_WARNING, keep_warning,
                                     problems != NULL ? problems : warnings);
  HolPluginLoader *self = g_new (HolPluginLoader, 1);

  self->engine = peas_engine_new ();
  for (; *folders != NULL; folders++)
    peas_engine_add_search_path (self->engine, *folders, NULL);

  g_log_remove_handler ("libpeas", handler);
  return self;
}

void
hol_plugin_loader_free (HolPluginLoader *self)
{
  g_object_unref (self->engine);
  g_free (self);
}

GPtrArray *
hol_plugin_loader_list (HolPluginLoader *self)
{
  GPtrArray *plugins = g_ptr_array_new_with_free_func ((GDestroyNotify) hol_loaded_plugin_free);

  for (const GList *item = peas_engine_get_plugin_list (self->engine); item != NULL;
       item = item->next)
    g_ptr_array_add (plugins, loaded_plugin_new (item->data));
  return plugins;
}

gboolean
hol_plugin_loader_load (HolPluginLoader *self,
                        const char *module,
                        HolRegistry *registry,
                        GError **error)
{
  PeasPluginInfo *info = peas_engine_get_plugin_info (self->engine, module);
  const char *suffix =
      info != NULL ? peas_plugin_info_get_external_data (info, "File-Ending") : NULL;
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&warnings_mutex);
  guint handler = g_log_set_handler ("libpeas", G_LOG_LEVEL_WARNING, keep_warning, warnings);
  g_autoptr (HolPlugin) plugin =
      info != NULL && suffix == NULL ? create_plugin (self->engine, info) : NULL;

  g_log_remove_handler ("libpeas", handler);
  g_clear_pointer (&locker, g_mutex_locker_free);
  if (suffix != NULL)
    defer_plugin (info, suffix, registry);
  else if (plugin != NULL)
    HOL_PLUGIN_GET_IFACE (plugin)->add_models (plugin, registry);
  else
    g_set_error_literal (error, HOL_ERROR, HOL_ERROR_FAILED,
                         warnings->len > 0
                             ? (const char *) warnings->pdata[0]
                             : _ ("it does not use HOL_DEFINE_MODEL or HOL_DEFINE_PLUGIN"));
  return suffix != NULL || plugin != NULL;
}
