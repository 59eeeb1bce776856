/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The process behind a HolWorker. */

#include "config.h"

#include "hol-channel.h"
#include "hol-remote-model.h"
#include "hol-remote-simulation.h"
#include "hol-service.h"

#include <engine/catalog/hol-installation.h>
#include <engine/sweep/hol-pool.h>
#include <glib/gi18n-lib.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <unistd.h>

/* For flushing files, once it is no longer wanted. */
#define TIME_TO_END G_TIME_SPAN_SECOND

static GVariant *
serve_hello (HolService *self, GVariant *arguments, GError **error)
{
  return g_variant_new ("()");
}

static const struct
{
  const char *name;
  const char *type; /* of its arguments */
  HolServeFunc *serve;
} requests[] = {
  { "hello", "()", serve_hello },
  { "plugin", HOL_PLUGIN_REQUEST, hol_serve_plugin },
  { "file", HOL_FILE_REQUEST, hol_serve_file },
  { "open", HOL_OPEN_REQUEST, hol_serve_open },
  { "validate", HOL_VALIDATE_REQUEST, hol_serve_validate },
  { "start", HOL_START_REQUEST, hol_serve_start },
  { "follow", HOL_FOLLOW_REQUEST, hol_serve_follow },
  { "apply", HOL_APPLY_REQUEST, hol_serve_apply },
  { "rest", "()", hol_serve_rest },
  { "plan", HOL_PLAN_REQUEST, hol_serve_plan },
  { "sweep-run", HOL_SWEEP_RUN_REQUEST, hol_serve_sweep_run },
};

static GVariant *
answer (HolService *service, const char *version, GVariant *request, GError **error)
{
  g_autoptr (GVariant) arguments = NULL;
  const char *name;

  g_variant_get (request, "(&sv)", &name, &arguments);
  for (guint i = 0; g_str_equal (version, HOL_VERSION) && i < G_N_ELEMENTS (requests); i++)
    if (g_str_equal (name, requests[i].name)
        && g_variant_is_of_type (arguments, G_VARIANT_TYPE (requests[i].type)))
      return requests[i].serve (service, arguments, error);

  g_set_error (error, HOL_ERROR, HOL_ERROR_FAILED,
               _ ("Holling %s has been installed since this one started; start it again"),
               HOL_VERSION);
  return NULL;
}

static gboolean
reply (HolChannel *channel, GVariant *value, const GError *failure, GError **error)
{
  return hol_channel_write (channel,
                            g_variant_new ("(@" HOL_ERROR_TYPE "v)", hol_error_to_variant (failure),
                                           value != NULL ? value : g_variant_new ("()")),
                            error);
}

/* FALSE once the other end has gone. */
static gboolean
serve_next (HolService *service, const char *version)
{
  HolChannel *channel = service->channel;
  g_autoptr (GVariant) request = hol_channel_read (channel, HOL_REQUEST_TYPE, NULL);
  g_autoptr (GError) failure = NULL;
  g_autoptr (GError) mishap = NULL;
  GVariant *value;

  if (request == NULL)
    return FALSE;

  value = answer (service, version, request, &failure);
  return reply (channel, value, failure, &mishap) || reply (channel, NULL, mishap, NULL);
}

/* This works even in a step that never returns. The kernel's own signal for a parent's death would
 * also come when only the thread that started this process has ended. */
static gpointer
end_with_parent (gpointer unused)
{
  while (poll (&(struct pollfd){ HOL_WORKER_SOCKET, POLLRDHUP }, 1, -1) < 0)
    ;
  g_usleep (TIME_TO_END);
  kill (-getpid (), SIGKILL);
  return NULL;
}

/* A child that held the socket open would hide a crash. */
static void
leave_channel (void)
{
  static gboolean has_left; /* in its own children, the number may be another file's */

  if (!has_left)
    close (HOL_WORKER_SOCKET);
  has_left = TRUE;
}

/* Whatever a model starts is then in one group of processes, which ends with this one. */
static void
lead_children (void)
{
  setpgid (0, 0);
  pthread_atfork (NULL, NULL, leave_channel);

  /* A model may still print to the terminal, though this group is not the one in front. */
  signal (SIGTTOU, SIG_IGN);
}

static void
dismiss_children (void)
{
  signal (SIGTERM, SIG_IGN);
  kill (-getpid (), SIGTERM);
}

int
hol_service_run (int argc, char **argv, HolReadFunc read_python)
{
  HolChannel *channel =
      argc > 1 ? hol_channel_new (HOL_WORKER_SOCKET, HOL_WORKER_MEMORY, NULL) : NULL;
  HolService service = { channel };

  if (channel == NULL)
    {
      g_printerr ("This program is started by Holling itself.\n");
      return EXIT_FAILURE;
    }

  /* A scheduler that sends these to every process reaches the parent, which ends its workers. */
  signal (SIGINT, SIG_IGN);
  signal (SIGHUP, SIG_IGN);
  signal (SIGXFSZ, SIG_IGN);
  lead_children ();
  g_thread_unref (g_thread_new ("parent", end_with_parent, NULL));
  if (argc > 2)
    hol_installation_set_language ();

  hol_plugin_loader_set_python (read_python);
  while (serve_next (&service, argv[1]))
    ;

  g_clear_pointer (&service.sweep, hol_sweep_service_free);
  g_clear_pointer (&service.simulation, hol_simulation_free);
  g_clear_pointer (&service.model, hol_model_unref);
  g_clear_pointer (&service.catalog, hol_catalog_unref);
  hol_channel_free (channel);
  dismiss_children ();
  return EXIT_SUCCESS;
}
