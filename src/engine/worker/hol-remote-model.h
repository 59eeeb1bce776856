/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-worker.h"

#include <engine/catalog/hol-model.h>
#include <engine/catalog/hol-plugin-loader.h>
#include <holling/host/hol-schema-variant.h>

/* A model whose functions are only ever called in workers. Here its schema is data, with stand-ins
 * for them. It belongs to the schema, and any thread may use it. */
typedef struct _HolRemoteModel HolRemoteModel;

/* The plugin's folder and module; its models' declarations, and the endings that it reads. */
#define HOL_PLUGIN_REQUEST "(ayay)"
#define HOL_PLUGIN_REPLY "(a" HOL_SCHEMA_TYPE "aay)"

/* A revision that names the plugin, the model's id, and the file's name and text. */
#define HOL_FILE_REQUEST "(ayayayay)"

/* The model's id and revision, and its file's path and text, or nothing. */
#define HOL_OPEN_REQUEST "(ayayayay)"

/* The values; an error, and the number and value of a parameter to suggest. */
#define HOL_VALIDATE_REQUEST "ad"
#define HOL_VALIDATE_REPLY "(m(sis)id)"

/* Loads @plugin in a worker. Returns the HolSchemas that it declares, not yet finished, and sets
 * @suffixes to the endings of the files that it reads. */
GPtrArray *hol_remote_load_plugin (const HolLoadedPlugin *plugin,
                                   GTimeSpan patience,
                                   GStrv *suffixes,
                                   GError **error);

/* Does what the plugin's HolReadFunc does, in a worker. With no limit on its @patience, the worker
 * is kept to run the model. */
gboolean hol_remote_read_file (const HolLoadedPlugin *plugin,
                               HolSchema *schema,
                               const char *text,
                               const char *origin,
                               GTimeSpan patience,
                               GError **error);

/* Call once a model that may have been so declared has its revision and its file. */
void hol_remote_model_identify (const HolModel *model);

/* A worker that has the model open. @grace is as for hol_worker_set_grace(). */
HolWorker *hol_remote_model_take_worker (HolRemoteModel *self, GTimeSpan grace, GError **error);
void hol_remote_model_return_worker (HolRemoteModel *self, HolWorker *worker);

/* If the error tells of the worker's end, has it name the plugin. */
void hol_remote_model_blame (HolRemoteModel *self, HolWorker *worker, GError **error);

static inline HolRemoteModel *
hol_schema_get_remote (const HolSchema *schema)
{
  return schema->remote.user_data;
}

/* Has one file's worker go on to read the next, for a process whose only remote models are Python's
 * and which opens them again and again. */
void hol_remote_keep_spare (gboolean keeps);
