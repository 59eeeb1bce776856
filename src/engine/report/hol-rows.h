/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* The cells of a table for people: a GPtrArray with a GStrv for each row. */
GPtrArray *hol_rows_new (void);

/* A NULL cell ends the row. */
#define hol_rows_add(rows, ...)                                                                    \
  g_ptr_array_add (rows, g_strdupv ((char **) (const char *[]){ __VA_ARGS__, NULL }))

/* Lines up @rows in columns. Each letter of @alignment is 'l' or 'r'. */
void hol_append_columns (GString *text, GPtrArray *rows, const char *indent, const char *alignment);
