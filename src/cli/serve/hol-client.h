/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-packet.h"

#include <gio/gio.h>

/* The Python or R session that this process serves, if it was started with --serve. The protocol
 * is private, and in the machine's byte order.
 *
 * A request comes on standard input: its length as a gint32, and then words that each end with a
 * zero byte. An empty one cancels the request before it, and a length of -1 says goodbye.
 * The answer, on standard output, is any number of messages, up to one that ends it. Each is four
 * gint32s and then a HolPacket's three lists: its HolMessage, and the lengths of those lists. */

/* Both packages have these in the same order. */
typedef enum
{
  HOL_MESSAGE_PROGRESS, /* ten times a second, so that R can look for Ctrl-C: a text, or "" */
  HOL_MESSAGE_NOTE,
  HOL_MESSAGE_RESULT,

  /* These end the answer. */
  HOL_MESSAGE_DONE,
  HOL_MESSAGE_FAILED,
  HOL_MESSAGE_WRONG_CALL,
  HOL_MESSAGE_LOST,  /* the simulation is not here, so the client must make it again */
  HOL_MESSAGE_STALE, /* a plugin has changed, so the client must start another process */
} HolMessage;

/* Takes standard input and output for itself. What a model prints then goes to standard error. */
void hol_client_connect (void);
gboolean hol_client_is_connected (void);

/* Waits for a request. @cancellable is cancelled if the client gives it up before its answer has
 * ended. NULL once the client has gone. */
GStrv hol_client_receive (GCancellable *cancellable);

/* @text may be NULL. */
void hol_client_send (HolMessage message, const HolPacket *packet);
void hol_client_send_text (HolMessage message, const char *text);

void hol_client_set_progress (double fraction, const char *note);

/* Adds a run's row to @rows, an array of doubles, unless there are too many to send. */
gboolean
hol_client_keep_row (GArray *rows, const HolSchema *schema, const double *row, GError **error);
void hol_client_send_rows (const GArray *rows, const HolSchema *schema);
