/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-remote-model.h"
#include "hol-channel.h"

#include <glib/gi18n-lib.h>
#include <holling/host/hol-world-host.h>

struct _HolRemoteModel
{
  char *culprit;    /* whose code it is, for messages */
  char *path;       /* of its file, or NULL */
  GVariant *source; /* of HOL_OPEN_REQUEST */
  HolWorker *idle;  /* atomic; or NULL. One is kept, since Python is slow to start. */
};

/* With hol_remote_keep_spare(), the worker of the last file that was freed. */
static gboolean keeps_spare;
static HolWorker *spare;

void
hol_remote_keep_spare (gboolean keeps)
{
  keeps_spare = keeps;
  g_clear_pointer (&spare, hol_worker_free);
}

static char *
name_plugin (const HolLoadedPlugin *plugin)
{
  return g_strdup_printf (_ ("The plugin “%s”"), plugin->name);
}

static void
blame (const char *culprit, HolWorker *worker, GError **error)
{
  if (hol_worker_get_end (worker) != NULL)
    g_prefix_error (error, "%s ", culprit);
}

void
hol_remote_model_blame (HolRemoteModel *self, HolWorker *worker, GError **error)
{
  blame (self->culprit, worker, error);
}

static void
remote_model_free (gpointer data)
{
  HolRemoteModel *self = data;

  if (keeps_spare && self->idle != NULL)
    self->idle = g_atomic_pointer_exchange (&spare, self->idle);
  g_clear_pointer (&self->idle, hol_worker_free);
  g_free (self->path);
  g_clear_pointer (&self->source, g_variant_unref);
  g_free (self->culprit);
  g_free (self);
}

void
hol_remote_model_identify (const HolModel *model)
{
  HolRemoteModel *self = hol_schema_get_remote (model->schema);

  if (self == NULL)
    return;

  self->path = g_strdup (model->path);
  self->source = g_variant_ref_sink (g_variant_new (
      "(^ay^ay^ay^ay)", model->schema->id, model->revision, model->path != NULL ? model->path : "",
      model->text != NULL ? model->text : ""));
}

/* One that waits has nothing to say, unless something has ended it. */
static gboolean
is_alive (HolWorker *worker)
{
  return g_poll (&(GPollFD){ hol_worker_get_fd (worker), G_IO_IN }, 1, 0) == 0;
}

HolWorker *
hol_remote_model_take_worker (HolRemoteModel *self, GTimeSpan grace, GError **error)
{
  g_autoptr (HolWorker) worker = g_atomic_pointer_exchange (&self->idle, NULL);
  g_autoptr (GVariant) reply = NULL;

  if (worker != NULL && !is_alive (worker))
    g_clear_pointer (&worker, hol_worker_free);
  if (worker == NULL && (worker = hol_worker_new (self->path, TRUE, error)) == NULL)
    return NULL;

  hol_worker_set_grace (worker, grace);
  reply = hol_worker_call (worker, "open", self->source, "()", error);
  if (reply != NULL)
    return g_steal_pointer (&worker);

  hol_remote_model_blame (self, worker, error);
  return NULL;
}

void
hol_remote_model_return_worker (HolRemoteModel *self, HolWorker *worker)
{
  if (hol_worker_get_end (worker) != NULL
      || !g_atomic_pointer_compare_and_exchange (&self->idle, NULL, worker))
    hol_worker_free (worker);
}

static GError *
read_verdict (HolWorld *world, GVariant *reply)
{
  g_autoptr (GVariant) refusal = NULL;
  int suggested;

  g_variant_get (reply, "(@" HOL_ERROR_TYPE "id)", &refusal, &suggested, &world->suggested_value);
  if (suggested >= 0 && (guint) suggested < hol_list_length (&world->schema->params))
    world->suggested_param = hol_list_get (&world->schema->params, suggested);
  return hol_error_from_variant (refusal);
}

static gboolean
validate_in_worker (HolWorld *world, gpointer user_data, GError **error)
{
  HolRemoteModel *self = user_data;
  HolWorker *worker = hol_remote_model_take_worker (self, 0, error);
  GError *failure = NULL;
  GVariant *reply;

  if (worker == NULL)
    return FALSE;

  reply = hol_worker_call (worker, "validate",
                           g_variant_new_fixed_array (G_VARIANT_TYPE_DOUBLE, world->values,
                                                      hol_list_length (&world->schema->params),
                                                      sizeof (double)),
                           HOL_VALIDATE_REPLY, &failure);
  if (reply != NULL)
    failure = read_verdict (world, reply);
  g_clear_pointer (&reply, g_variant_unref);
  hol_remote_model_blame (self, worker, &failure);
  hol_remote_model_return_worker (self, worker);

  if (failure != NULL)
    g_propagate_error (error, failure);
  return failure == NULL;
}

/* A simulation of the model is in a worker as a whole, so nothing here calls its other functions.
 */
static void
stand_in (void)
{
  g_assert_not_reached ();
}

/* A model that is only equations has no code to keep away. Takes @culprit. */
static void
declare (HolSchema *schema, GVariant *declaration, char *culprit)
{
  HolRemoteModel *self = g_new0 (HolRemoteModel, 1);

  self->culprit = culprit;
  if (!hol_schema_read_variant (schema, declaration, stand_in))
    {
      remote_model_free (self);
      return;
    }

  schema->remote = (HolCallback){ NULL, self, remote_model_free };
  if (schema->validate.func != NULL)
    schema->validate = (HolCallback){ G_CALLBACK (validate_in_worker), self };
}

/* The clock starts only once the process is up, which a busy machine can delay. */
static HolWorker *
start_worker (const char *path, const char *culprit, GTimeSpan patience, GError **error)
{
  g_autoptr (HolWorker) worker = g_atomic_pointer_exchange (&spare, NULL);
  g_autoptr (GVariant) reply = NULL;

  if (worker != NULL && is_alive (worker) && hol_worker_shares_folder (worker))
    return g_steal_pointer (&worker);

  g_clear_pointer (&worker, hol_worker_free);
  worker = hol_worker_new (path, TRUE, error);
  if (worker == NULL)
    return NULL;

  reply = hol_worker_call (worker, "hello", g_variant_new ("()"), "()", error);
  if (reply == NULL)
    {
      blame (culprit, worker, error);
      return NULL;
    }

  hol_worker_set_patience (worker, patience);
  return g_steal_pointer (&worker);
}

GPtrArray *
hol_remote_load_plugin (const HolLoadedPlugin *plugin,
                        GTimeSpan patience,
                        GStrv *suffixes,
                        GError **error)
{
  g_autoptr (HolWorker) worker = start_worker (NULL, "holling-worker", patience, error);
  g_autoptr (GVariant) declarations = NULL;
  g_autoptr (GVariant) reply = NULL;
  GPtrArray *schemas;

  if (worker != NULL)
    reply = hol_worker_call (worker, "plugin",
                             g_variant_new ("(^ay^ay)", plugin->folder, plugin->module),
                             HOL_PLUGIN_REPLY, error);
  if (reply == NULL)
    return NULL;

  schemas = g_ptr_array_new_with_free_func ((GDestroyNotify) hol_schema_unref);
  g_variant_get (reply, "(@*^aay)", &declarations, suffixes);
  for (gsize i = 0; i < g_variant_n_children (declarations); i++)
    {
      g_autoptr (GVariant) declaration = g_variant_get_child_value (declarations, i);

      g_ptr_array_add (schemas, hol_schema_new (""));
      declare (schemas->pdata[i], declaration, name_plugin (plugin));
    }
  return schemas;
}

gboolean
hol_remote_read_file (const HolLoadedPlugin *plugin,
                      HolSchema *schema,
                      const char *text,
                      const char *origin,
                      GTimeSpan patience,
                      GError **error)
{
  g_autofree char *revision = hol_loaded_plugin_sign (plugin, "");
  g_autofree char *culprit =
      plugin->suffix != NULL ? g_path_get_basename (origin) : name_plugin (plugin);
  g_autoptr (HolWorker) worker = start_worker (origin, culprit, patience, error);
  g_autoptr (GVariant) reply = NULL;

  if (worker == NULL)
    return FALSE;

  reply = hol_worker_call (worker, "file",
                           g_variant_new ("(^ay^ay^ay^ay)", revision, schema->id, origin, text),
                           HOL_SCHEMA_TYPE, error);
  if (reply == NULL)
    {
      blame (culprit, worker, error);
      return FALSE;
    }

  declare (schema, reply, g_steal_pointer (&culprit));
  if (patience == 0 && hol_schema_get_remote (schema) != NULL)
    hol_schema_get_remote (schema)->idle = g_steal_pointer (&worker);
  else if (keeps_spare)
    worker = g_atomic_pointer_exchange (&spare, worker);
  return TRUE;
}
