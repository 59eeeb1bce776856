/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-json.h"

#include <gio/gio.h>
#include <holling/host/hol-draft.h>

/* A @path that is NULL or "-" is standard output. */
HolDraft *hol_output_open (const char *path, HolDraftFlags flags, GError **error);
gboolean hol_output_text (const char *path, const GString *text, GError **error);

/* Prints what has been built on standard output. Under --serve, this and text go to the client. */
gboolean hol_output_json (JsonBuilder *builder, GError **error);

/* Lines up @rows, a GPtrArray of GStrv, in columns. Each letter of @alignment is 'l' or 'r'. */
void hol_append_columns (GString *text, GPtrArray *rows, const char *indent, const char *alignment);

GPtrArray *hol_rows_new (void);
#define hol_rows_add(rows, ...)                                                                    \
  g_ptr_array_add (rows, g_strdupv ((char **) (const char *[]){ __VA_ARGS__, NULL }))
