/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-model.h"
#include "hol-plugin-loader.h"

#include <gio/gio.h>

/* The models that the plugins provide. Make it on one thread; then any thread may use it. */
typedef struct _HolCatalog HolCatalog;

/* Loads the plugins on $HOLLING_PLUGIN_PATH, in $XDG_DATA_HOME/holling/plugins and in the install
 * folder. Of two models with one id, the first found is kept. Python models run in workers if the
 * user has a Python of their own. */
HolCatalog *hol_catalog_new (void);

/* The same, but sooner, since it may list no built-in model other than @name. It can still open
 * any. */
HolCatalog *hol_catalog_new_to_open (const char *name);

/* Like hol_catalog_new(), but users' plugins and Python models are only ever loaded in workers. So
 * they cannot harm this process, and can be loaded again. */
HolCatalog *hol_catalog_new_guarded (void);

/* Another such, with the plugins as they are now. It shares the models that have not changed. */
HolCatalog *hol_catalog_reload (HolCatalog *self);

/* For a worker: of users' plugins, it has only the one that a model needs. @name is the model's
 * path if it has one, or else its id. */
HolCatalog *hol_catalog_new_for_model (const char *name, const char *revision);

HolCatalog *hol_catalog_ref (HolCatalog *self);
void hol_catalog_unref (HolCatalog *self);

/* HolModels, in order of id. */
GPtrArray *hol_catalog_get_models (HolCatalog *self);

/* The one with that very id, or NULL. Unlike hol_catalog_open(), it never takes "x.py" for a file
 * to run. */
HolModel *hol_catalog_find_model (HolCatalog *self, const char *id);

/* HolLoadedPlugins, in the order that they loaded. */
GPtrArray *hol_catalog_get_plugins (HolCatalog *self);

/* FALSE if a model's @revision is of a user's plugin that has since been rebuilt or removed. */
gboolean hol_catalog_has_plugin_of (HolCatalog *self, const char *revision);

/* Where users' plugins have their code, or would have, whether or not they loaded. */
GStrv hol_catalog_list_binaries (HolCatalog *self);

/* A message for each plugin or model that could not be loaded. */
GPtrArray *hol_catalog_get_problems (HolCatalog *self);

/* Whether @name is a model's id, or has the ending of a model file. */
gboolean hol_catalog_knows (HolCatalog *self, const char *name);

/* Returns a new reference to the model with the id @name, or reads the file at that path. Either
 * may end in @FORM. */
HolModel *hol_catalog_open (HolCatalog *self, const char *name, GError **error);

/* The ODE with @id, to lay over a run of @model, or over a table if that is NULL. That of a form
 * need not be in the catalog. */
HolModel *
hol_catalog_open_theory (HolCatalog *self, const HolModel *model, const char *id, GError **error);

/* The model that the file at @path would give if it held @text. */
HolModel *hol_catalog_parse (HolCatalog *self, const char *path, const char *text, GError **error);

/* Has such a file's plugin declare it on @schema, and does no more. */
gboolean hol_catalog_declare (
    HolCatalog *self, HolSchema *schema, const char *origin, const char *text, GError **error);

/* Whether @path leads to the file of a model that came with a plugin. It looks at the disk. */
gboolean hol_catalog_ships_file (HolCatalog *self, const char *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HolCatalog, hol_catalog_unref)
