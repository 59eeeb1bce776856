/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-client.h"

#include <engine/hol-row.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#define TICK (100 * G_TIME_SPAN_MILLISECOND)

/* For finishing files, once the client has gone. */
#define TIME_TO_END (3 * G_TIME_SPAN_SECOND)

static struct
{
  FILE *requests; /* not buffered, so that polling tells the truth */
  FILE *answers;

  GMutex mutex; /* guards the answers and all that follows */
  GCond has_work;
  GCancellable *work; /* NULL between requests */
  guint64 n_requests;
  double fraction;
  char note[128];
} client;

static void
write_list (gconstpointer items, gsize size, gsize length)
{
  if (length > 0)
    fwrite (items, size, length, client.answers);
}

static gboolean
write_message (HolMessage message, const HolPacket *packet)
{
  const gint32 header[] = { message, (gint32) packet->tags->len, (gint32) packet->numbers->len,
                            (gint32) packet->texts->len };

  write_list (header, sizeof header, 1);
  write_list (packet->tags->data, sizeof (gint32), packet->tags->len);
  write_list (packet->numbers->data, sizeof (double), packet->numbers->len);
  write_list (packet->texts->str, 1, packet->texts->len);
  return fflush (client.answers) == 0;
}

/* FALSE if the client has gone. */
static gboolean
tick (void)
{
  g_autoptr (HolPacket) packet = hol_packet_new ();
  g_autofree char *text = g_strdup_printf ("%d%% %s", (int) (100 * client.fraction), client.note);

  if (g_poll (&(GPollFD){ fileno (client.requests), G_IO_IN }, 1, 0) > 0)
    g_cancellable_cancel (client.work);
  hol_packet_add_text (packet, NULL, client.fraction < 1 ? text : "");
  return write_message (HOL_MESSAGE_PROGRESS, packet);
}

/* This works even in a step that never returns. */
static gpointer
attend (gpointer unused)
{
  gboolean is_there = TRUE;

  g_mutex_lock (&client.mutex);
  while (is_there)
    {
      guint64 request;

      while (client.work == NULL)
        g_cond_wait (&client.has_work, &client.mutex);

      request = client.n_requests;
      g_mutex_unlock (&client.mutex);
      g_usleep (TICK);
      g_mutex_lock (&client.mutex);
      if (client.work != NULL && client.n_requests == request)
        is_there = tick ();
    }

  g_cancellable_cancel (client.work);
  g_mutex_unlock (&client.mutex);
  g_usleep (TIME_TO_END);
  kill (-getpid (), SIGKILL);
  return NULL;
}

void
hol_client_connect (void)
{
  /* R leaves its files open in a child, where they would hide the end of another process. */
  closefrom (STDERR_FILENO + 1);
  client.requests = fdopen (fcntl (STDIN_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1), "r");
  client.answers = fdopen (fcntl (STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1), "w");
  if (client.requests == NULL || client.answers == NULL
      || freopen ("/dev/null", "r", stdin) == NULL)
    g_error ("--serve needs standard input and output");
  setvbuf (client.requests, NULL, _IONBF, 0);
  dup2 (STDERR_FILENO, STDOUT_FILENO);

  /* Ctrl-C at the session's prompt is not meant for this process. */
  setpgid (0, 0);
  signal (SIGTTOU, SIG_IGN);
  g_thread_unref (g_thread_new ("client", attend, NULL));
}

gboolean
hol_client_is_connected (void)
{
  return client.answers != NULL;
}

GStrv
hol_client_receive (GCancellable *cancellable)
{
  g_autoptr (GStrvBuilder) words = g_strv_builder_new ();
  g_autofree char *bytes = NULL;
  gint32 length = 0;

  while (length == 0)
    if (fread (&length, sizeof length, 1, client.requests) != 1 || length < 0)
      return NULL;

  bytes = g_malloc0 ((gsize) length + 1);
  if (fread (bytes, length, 1, client.requests) != 1)
    return NULL;
  for (const char *word = bytes; word < bytes + length; word += strlen (word) + 1)
    g_strv_builder_add (words, word);

  g_mutex_lock (&client.mutex);
  client.work = cancellable;
  client.n_requests++;
  client.fraction = 1;
  g_cond_signal (&client.has_work);
  g_mutex_unlock (&client.mutex);
  return g_strv_builder_end (words);
}

void
hol_client_send (HolMessage message, const HolPacket *packet)
{
  g_mutex_lock (&client.mutex);
  write_message (message, packet);
  if (message >= HOL_MESSAGE_DONE)
    client.work = NULL;
  g_mutex_unlock (&client.mutex);
}

void
hol_client_send_text (HolMessage message, const char *text)
{
  g_autoptr (HolPacket) packet = hol_packet_new ();

  if (text != NULL)
    hol_packet_add_text (packet, NULL, text);
  hol_client_send (message, packet);
}

void
hol_client_set_progress (double fraction, const char *note)
{
  g_mutex_lock (&client.mutex);
  client.fraction = MAX (fraction, 0);
  g_strlcpy (client.note, note, sizeof client.note);
  g_mutex_unlock (&client.mutex);
}

gboolean
hol_client_keep_row (GArray *rows, const HolSchema *schema, const double *row, GError **error)
{
  guint width = HOL_ROW_VALUES + hol_list_length (&schema->observables);

  if (rows->len + width > HOL_PACKET_MAX_NUMBERS)
    {
      g_set_error (error, HOL_ERROR, HOL_ERROR_LIMIT,
                   _ ("the rows would take more than 2 GiB; ask for fewer with \"every\""));
      return FALSE;
    }

  g_array_append_vals (rows, row, width);
  return TRUE;
}

void
hol_client_send_rows (const GArray *rows, const HolSchema *schema)
{
  g_autoptr (HolSeries) columns = hol_series_new_for_schema (schema);
  g_autoptr (HolPacket) packet = hol_packet_new ();

  hol_packet_add_rows (packet, NULL, columns, (const double *) rows->data,
                       rows->len / (HOL_ROW_VALUES + columns->columns->len));
  hol_client_send (HOL_MESSAGE_RESULT, packet);
}
