/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-output.h"
#include "serve/hol-client.h"

static gboolean
is_standard_output (const char *path)
{
  return path == NULL || g_str_equal (path, "-");
}

HolDraft *
hol_output_open (const char *path, HolDraftFlags flags, GError **error)
{
  return is_standard_output (path) ? hol_draft_new_for_stdout (error)
                                   : hol_draft_new (path, flags, error);
}

gboolean
hol_output_text (const char *path, const GString *text, GError **error)
{
  g_autoptr (HolDraft) output = NULL;

  if (hol_client_is_connected () && is_standard_output (path))
    {
      hol_client_send_text (HOL_MESSAGE_RESULT, text->str);
      return TRUE;
    }

  output = hol_output_open (path, HOL_DRAFT_DEFAULT, error);
  return output != NULL && hol_draft_append (output, text, error)
         && hol_draft_commit (output, error);
}

gboolean
hol_output_json (JsonBuilder *builder, GError **error)
{
  g_autoptr (GString) text = NULL;

  if (hol_client_is_connected ())
    {
      g_autoptr (JsonNode) root = json_builder_get_root (builder);
      g_autoptr (HolPacket) packet = hol_packet_new ();

      hol_packet_add_json (packet, NULL, root);
      hol_client_send (HOL_MESSAGE_RESULT, packet);
      return TRUE;
    }

  text = hol_json_format (builder);
  return hol_output_text (NULL, text, error);
}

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
