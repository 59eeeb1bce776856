/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

/* A process that loads plugins and computes for this one, so that a model which crashes or hangs
 * takes nothing else with it. It answers the requests that hol-service.c lists, one at a time,
 * and never outlives this process, nor does anything that its model starts. One thread at a time
 * may use it. */
typedef struct _HolWorker HolWorker;

/* Unless it @translates, its messages are the same whoever runs it. @path is that of the model
 * that it is for, or NULL: see hol-python.h. */
HolWorker *hol_worker_new (const char *path, gboolean translates, GError **error);

/* Whether it was started in the folder that this process is in now. */
gboolean hol_worker_shares_folder (HolWorker *self);

/* Waits for nothing. The process has a moment to end by itself, unless it owes a reply. */
void hol_worker_free (HolWorker *self);

/* Ends the process now, and waits until it has gone. Then it can only be freed. */
void hol_worker_kill (HolWorker *self);

/* Sinks @arguments. A failure comes as the reply. */
void hol_worker_send (HolWorker *self, const char *request, GVariant *arguments);

/* Becomes readable when the reply has come, or the process has ended. */
int hol_worker_get_fd (HolWorker *self);

/* Waits for the reply, which is of @type and good until the worker is next used. If the thread's
 * current cancellable is cancelled, the process is killed unless it replies within its grace. */
GVariant *hol_worker_receive (HolWorker *self, const char *type, GError **error);

GVariant *hol_worker_call (
    HolWorker *self, const char *request, GVariant *arguments, const char *type, GError **error);

/* With 0 it is a quarter of a second, as at first. */
void hol_worker_set_grace (HolWorker *self, GTimeSpan grace);

/* The longest that any reply may take, or 0 for no limit. */
void hol_worker_set_patience (HolWorker *self, GTimeSpan patience);

/* NULL while it lives, and then such as "signal SIGSEGV" or "exit status 3", untranslated. The
 * error that tells of its end is a clause, such as "crashed with signal SIGSEGV". */
const char *hol_worker_get_end (HolWorker *self);

/* The step that its simulation was at when it last began another, even if it has hung or died. */
guint64 hol_worker_get_step (HolWorker *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HolWorker, hol_worker_free)
