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
hol_output_article (const HolArticle *article, GError **error)
{
  g_autoptr (GString) text = hol_article_to_text (article);

  return hol_output_text (NULL, text, error);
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
