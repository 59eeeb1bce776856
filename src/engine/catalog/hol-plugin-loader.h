/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <holling/holling.h>

/* A plugin that has been found, and what it gave once it was loaded. */
typedef struct
{
  char *name;
  char *folder;
  char *module;
  gboolean is_built_in;
  char *binary; /* NULL if it is built in, or is not started until one of its files is opened */
  char *hash;   /* of that binary; NULL if it cannot be read */
  char *suffix; /* of such files, or NULL */

  GPtrArray *model_ids;
  GPtrArray *hidden_ids; /* of its models whose id an earlier plugin had taken */
  GPtrArray *suffixes;   /* of the files that it reads */
} HolLoadedPlugin;

void hol_loaded_plugin_free (HolLoadedPlugin *self);

/* A model's revision is its own and then any hash of its plugin, so that a rebuilt plugin's is new
 * without anyone's having to say so. */
char *hol_loaded_plugin_sign (const HolLoadedPlugin *self, const char *revision);
gboolean hol_loaded_plugin_made (const HolLoadedPlugin *self, const char *revision);
gboolean hol_revision_names_plugin (const char *revision);

/* Whether what was stored with one revision came from a model of the other. Files of format 1 have
 * no hashes of plugins. */
gboolean hol_revision_matches (const char *stored, const char *current);

/* Finds the plugins in some folders and their subfolders. */
typedef struct _HolPluginLoader HolPluginLoader;

/* Adds a message to @problems, unless that is NULL, for each manifest that cannot be read. */
HolPluginLoader *hol_plugin_loader_new (const char *const *folders, GPtrArray *problems);
void hol_plugin_loader_free (HolPluginLoader *self);

/* New HolLoadedPlugins, in the order of the folders. None of their code runs. */
GPtrArray *hol_plugin_loader_list (HolPluginLoader *self);

/* Has a plugin add its models to @registry. Its code stays for the life of the process. */
gboolean hol_plugin_loader_load (HolPluginLoader *self,
                                 const char *module,
                                 HolRegistry *registry,
                                 GError **error);

/* In a process that is a Python already, @read takes the place of the one that would be embedded.
 */
void hol_plugin_loader_set_python (HolReadFunc read);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HolPluginLoader, hol_plugin_loader_free)
