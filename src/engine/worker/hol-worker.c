/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "hol-channel.h"
#include "hol-python.h"
#include "hol-worker.h"

#include <engine/catalog/hol-installation.h>
#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <holling/holling.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

#define USUAL_GRACE (250 * G_TIME_SPAN_MILLISECOND)

struct _HolWorker
{
  GSubprocess *process;
  pid_t group; /* which it leads, and which holds whatever its model has started; or 0 */
  HolChannel *channel;
  GTimeSpan grace;
  GTimeSpan patience;
  gboolean owes_reply;
  GError *send_error;
  char *end;
  char *folder;
};

/* 0 if it has gone already. */
static pid_t
get_id (GSubprocess *process)
{
  const char *id = g_subprocess_get_identifier (process);

  return id != NULL ? (pid_t) g_ascii_strtoll (id, NULL, 10) : 0;
}

static GSubprocess *
spawn (GSubprocessLauncher *launcher, const char *path, gboolean translates, GError **error)
{
  g_autofree char *python = hol_python_find_for (path);
  g_autofree char *script = hol_installation_find ("plugins/python/holling_worker.py");
  g_autofree char *program = hol_installation_find ("holling-worker");
  const char *words[] = { python, script, program, HOL_VERSION, translates ? "--translate" : NULL,
                          NULL };

  return g_subprocess_launcher_spawnv (launcher, python != NULL ? words : words + 2, error);
}

HolWorker *
hol_worker_new (const char *path, gboolean translates, GError **error)
{
  g_autoptr (GSubprocessLauncher) launcher = g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_NONE);
  g_autoptr (HolWorker) self = g_new0 (HolWorker, 1);
  int memory = memfd_create ("holling-worker", MFD_CLOEXEC);
  int their_memory = -1;
  int ends[2];

  if (memory >= 0)
    their_memory = fcntl (memory, F_DUPFD_CLOEXEC, 0);
  if (their_memory >= 0)
    g_subprocess_launcher_take_fd (launcher, their_memory, HOL_WORKER_MEMORY);
  if (their_memory < 0 || socketpair (AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
    {
      g_set_error (error, HOL_ERROR, HOL_ERROR_FAILED, _ ("cannot start a worker: %s"),
                   g_strerror (errno));
      if (memory >= 0)
        close (memory);
      return NULL;
    }

  g_subprocess_launcher_take_fd (launcher, ends[1], HOL_WORKER_SOCKET);
  self->grace = USUAL_GRACE;
  self->channel = hol_channel_new (ends[0], memory, error);
  if (self->channel != NULL)
    self->process = spawn (launcher, path, translates, error);
  if (self->process == NULL)
    return NULL;

  self->group = get_id (self->process);
  self->folder = g_get_current_dir ();
  return g_steal_pointer (&self);
}

gboolean
hol_worker_shares_folder (HolWorker *self)
{
  g_autofree char *folder = g_get_current_dir ();

  return g_str_equal (folder, self->folder);
}

static void
kill_group (HolWorker *self)
{
  /* The id of a worker that died long ago may be another process's by now. */
  gboolean is_reused =
      g_subprocess_get_identifier (self->process) == NULL && kill (self->group, 0) == 0;

  g_subprocess_force_exit (self->process);
  if (self->group > 0 && !is_reused)
    kill (-self->group, SIGKILL);
}

void
hol_worker_free (HolWorker *self)
{
  if (self->owes_reply)
    kill_group (self);

  g_clear_pointer (&self->channel, hol_channel_free);
  g_clear_object (&self->process);
  g_clear_error (&self->send_error);
  g_free (self->folder);
  g_free (self->end);
  g_free (self);
}

void
hol_worker_send (HolWorker *self, const char *request, GVariant *arguments)
{
  g_return_if_fail (!self->owes_reply);

  self->owes_reply = TRUE;

  /* So that whoever polls for the reply wakes. */
  if (!hol_channel_write (self->channel, g_variant_new (HOL_REQUEST_TYPE, request, arguments),
                          &self->send_error))
    shutdown (hol_worker_get_fd (self), SHUT_RDWR);
}

int
hol_worker_get_fd (HolWorker *self)
{
  return hol_channel_get_socket (self->channel);
}

/* A process that is already on its way out keeps the status that it had. */
void
hol_worker_kill (HolWorker *self)
{
  GSubprocess *process = self->process;
  const char *name = NULL;

  kill_group (self);
  g_subprocess_wait (process, NULL, NULL);
  g_free (self->end);
  if (g_subprocess_get_if_exited (process))
    self->end = g_strdup_printf ("exit status %d", g_subprocess_get_exit_status (process));
  else if ((name = sigabbrev_np (g_subprocess_get_term_sig (process))) != NULL)
    self->end = g_strconcat ("signal SIG", name, NULL);
  else
    self->end = g_strdup_printf ("signal %d", g_subprocess_get_term_sig (process));
}

static void
report_end (HolWorker *self, GError **error)
{
  hol_worker_kill (self);
  g_set_error (error, HOL_ERROR, HOL_ERROR_FAILED,
               g_subprocess_get_if_exited (self->process) ? _ ("exited with status %s")
                                                          : _ ("crashed with signal %s"),
               strrchr (self->end, ' ') + 1);
}

/* Whether the reply came before the @span was over, or @cancellable was cancelled. */
static gboolean
poll_for_reply (HolWorker *self, GTimeSpan span, GCancellable *cancellable)
{
  GPollFD polls[] = { { hol_worker_get_fd (self), G_IO_IN },
                      { g_cancellable_get_fd (cancellable), G_IO_IN } };
  gint64 deadline = g_get_monotonic_time () + span;
  int timeout;

  do
    timeout = span > 0 ? (int) MAX ((deadline - g_get_monotonic_time ()) / 1000, 0) : -1;
  while (g_poll (polls, G_N_ELEMENTS (polls), timeout) < 0 && errno == EINTR);

  g_cancellable_release_fd (cancellable);
  return polls[0].revents != 0;
}

static gboolean
wait_for_reply (HolWorker *self, GError **error)
{
  GCancellable *cancellable = g_cancellable_get_current ();

  if (poll_for_reply (self, self->patience, cancellable)
      || (g_cancellable_is_cancelled (cancellable) && poll_for_reply (self, self->grace, NULL)))
    return TRUE;

  hol_worker_kill (self);
  if (g_cancellable_is_cancelled (cancellable))
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED, _ ("did not answer, and was stopped"));
  else
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_TIMED_OUT,
                 _ ("did not answer in %d seconds, and was stopped"),
                 (int) (self->patience / G_TIME_SPAN_SECOND));
  return FALSE;
}

static GVariant *
unwrap (GVariant *reply, const char *type, GError **error)
{
  g_autoptr (GVariant) refusal = g_variant_get_child_value (reply, 0);
  g_autoptr (GVariant) value = NULL;
  GError *failure = hol_error_from_variant (refusal);

  g_variant_get_child (reply, 1, "v", &value);
  if (failure != NULL)
    g_propagate_error (error, failure);
  else if (!g_variant_is_of_type (value, G_VARIANT_TYPE (type)))
    g_set_error (error, HOL_ERROR, HOL_ERROR_FAILED, _ ("a worker's reply is damaged"));
  else
    return g_steal_pointer (&value);
  return NULL;
}

GVariant *
hol_worker_receive (HolWorker *self, const char *type, GError **error)
{
  g_autoptr (GError) failure = g_steal_pointer (&self->send_error);
  g_autoptr (GVariant) reply = NULL;

  g_return_val_if_fail (self->owes_reply, NULL);

  self->owes_reply = FALSE;
  if (failure == NULL && wait_for_reply (self, &failure))
    reply = hol_channel_read (self->channel, HOL_REPLY_TYPE, &failure);
  if (reply != NULL)
    return unwrap (reply, type, error);

  if (g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_CONNECTION_CLOSED))
    report_end (self, error);
  else
    {
      hol_worker_kill (self);
      g_propagate_error (error, g_steal_pointer (&failure));
    }
  return NULL;
}

GVariant *
hol_worker_call (
    HolWorker *self, const char *request, GVariant *arguments, const char *type, GError **error)
{
  hol_worker_send (self, request, arguments);
  return hol_worker_receive (self, type, error);
}

void
hol_worker_set_grace (HolWorker *self, GTimeSpan grace)
{
  self->grace = grace > 0 ? grace : USUAL_GRACE;
}

void
hol_worker_set_patience (HolWorker *self, GTimeSpan patience)
{
  self->patience = patience;
}

const char *
hol_worker_get_end (HolWorker *self)
{
  return self->end;
}

guint64
hol_worker_get_step (HolWorker *self)
{
  return *hol_channel_get_beacon (self->channel);
}
