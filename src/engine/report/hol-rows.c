/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-rows.h"

void
hol_append_columns (GString *text, GPtrArray *rows, const char *indent, const char *alignment)
{
  gsize n_columns = strlen (alignment);
  g_autofree glong *widths = g_new0 (glong, n_columns);

  for (guint i = 0; i < rows->len; i++)
    {
      GStrv cells = g_ptr_array_index (rows, i);

      for (gsize j = 0; j < n_columns && cells[j] != NULL; j++)
        widths[j] = MAX (widths[j], g_utf8_strlen (cells[j], -1));
    }

  for (guint i = 0; i < rows->len; i++)
    {
      GStrv cells = g_ptr_array_index (rows, i);
      g_autoptr (GString) line = g_string_new (indent);

      for (gsize j = 0; j < n_columns && cells[j] != NULL; j++)
        {
          int gap = widths[j] - g_utf8_strlen (cells[j], -1);
          int before = alignment[j] == 'r' ? gap : 0;

          g_string_append_printf (line, "%*s%s%*s  ", before, "", cells[j], gap - before, "");
        }
      g_string_append_printf (text, "%s\n", g_strchomp (line->str));
    }
}

GPtrArray *
hol_rows_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);
}
