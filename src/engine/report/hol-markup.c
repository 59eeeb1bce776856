/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-markup.h"

#include <glib/gi18n-lib.h>
#include <holling/host/hol-draft.h>
#include <render/chart/hol-figure-style.h>

typedef gboolean (*WriteFunc) (const HolArticle *article, GString *text, GError **error);

static WriteFunc
find_format (const char *path, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);
  g_autofree char *lower = g_ascii_strdown (path, -1);

  if (g_str_has_suffix (lower, ".html"))
    return hol_article_append_html;
  if (g_str_has_suffix (lower, ".md"))
    return hol_article_append_markdown;

  g_set_error (error, HOL_ERROR, HOL_ERROR_INVALID,
               _ ("%s: the name of a report must end in .html or .md"), name);
  return NULL;
}

gboolean
hol_article_check_path (const char *path, GError **error)
{
  return find_format (path, error) != NULL;
}

gboolean
hol_article_save (const HolArticle *self, const char *path, GError **error)
{
  g_autoptr (GString) text = g_string_new (NULL);
  WriteFunc write = find_format (path, error);

  return write != NULL && write (self, text, error) && hol_draft_save (path, text, error);
}

gboolean
hol_append_figure_data (GString *text, const HolFigure *figure, const char *name, GError **error)
{
  g_autoptr (GString) bytes = hol_figure_export (figure, name, NULL, error);
  g_autofree char *data = NULL;

  if (bytes == NULL)
    return FALSE;

  data = g_base64_encode ((const guchar *) bytes->str, bytes->len);
  g_string_append (text, data);
  return TRUE;
}
