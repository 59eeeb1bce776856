/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-markup.h"

#include <glib/gi18n-lib.h>

#define STYLE                                                                                      \
  "body { max-width: 52rem; margin: 2rem auto; padding: 0 1rem; color: #222; background: #fff;\n"  \
  "  font: 1rem/1.5 system-ui, sans-serif; overflow-wrap: break-word }\n"                          \
  "h1, h2, h3, h4 { line-height: 1.2; margin: 1.6em 0 .5em; break-after: avoid }\n"                \
  "h2 { border-bottom: 1px solid #ccc; padding-bottom: .2em }\n"                                   \
  "p { white-space: pre-line }\n"                                                                  \
  "table { display: block; overflow-x: auto; border-collapse: collapse; margin: 1em 0;\n"          \
  "  font-size: .9rem; font-variant-numeric: tabular-nums }\n"                                     \
  "th, td { padding: .2em 1.2em .2em 0; text-align: left; vertical-align: top }\n"                 \
  "th { border-bottom: 1px solid #222 }\n"                                                         \
  "td { border-bottom: 1px solid #e6e6e6 }\n"                                                      \
  ".r { text-align: right; white-space: nowrap }\n"                                                \
  "pre { padding: .7em 1em; background: #f5f5f5; font-size: .85rem; white-space: pre-wrap }\n"     \
  "figure { margin: 1.5em 0; break-inside: avoid }\n"                                              \
  "img { max-width: 100% }\n"                                                                      \
  "figcaption { font-size: .9rem; color: #555 }\n"

G_GNUC_PRINTF (2, 3)
static void
append_escaped (GString *text, const char *format, ...)
{
  g_autofree char *markup = NULL;
  va_list args;

  va_start (args, format);
  markup = g_markup_vprintf_escaped (format, args);
  va_end (args);
  g_string_append (text, markup);
}

static void
append_list (GString *text, const HolBlock *list)
{
  const char *tag = list->kind == HOL_BLOCK_LIST ? "ul" : "ol";

  append_escaped (text, "<%s>\n", tag);
  for (GStrv item = list->items; *item != NULL; item++)
    append_escaped (text, "<li>%s</li>\n", *item);
  append_escaped (text, "</%s>\n", tag);
}

static void
append_table (GString *text, const HolBlock *table)
{
  g_string_append (text, "<table>\n");
  for (guint row = 0; row < table->rows->len; row++)
    {
      const char *tag = row == 0 ? "th" : "td";
      GStrv cells = table->rows->pdata[row];

      g_string_append (text, "<tr>");
      for (guint i = 0; cells[i] != NULL; i++)
        append_escaped (text,
                        table->alignment[i] == 'r' ? "<%s class=\"r\">%s</%s>" : "<%s>%s</%s>", tag,
                        cells[i], tag);
      g_string_append (text, "</tr>\n");
    }
  g_string_append (text, "</table>\n");
}

/* As an image, since the ids within Cairo's SVG would clash in one page. */
static gboolean
append_figure (GString *text, const HolBlock *block, GError **error)
{
  append_escaped (text, "<figure>\n<img alt=\"%s\" src=\"data:image/svg+xml;base64,", block->text);
  if (!hol_append_figure_data (text, block->figure, "figure.svg", error))
    return FALSE;
  append_escaped (text, "\"/>\n<figcaption>%s</figcaption>\n</figure>\n", block->text);
  return TRUE;
}

gboolean
hol_article_append_html (const HolArticle *self, GString *text, GError **error)
{
  /* Translators: the code of your language, for web pages. */
  append_escaped (text, "<!DOCTYPE html>\n<html lang=\"%s\">\n", C_ ("language", "en"));
  append_escaped (text,
                  "<head>\n<meta charset=\"utf-8\"/>\n"
                  "<meta name=\"viewport\" content=\"width=device-width\"/>\n<title>%s</title>\n",
                  hol_article_get_block (self, 0)->text);
  g_string_append (text, "<style>\n" STYLE "</style>\n</head>\n<body>\n");

  for (guint i = 0; i < self->blocks->len; i++)
    {
      const HolBlock *block = hol_article_get_block (self, i);

      if (block->kind == HOL_BLOCK_HEADING)
        append_escaped (text, "<h%u>%s</h%u>\n", block->level, block->text, block->level);
      else if (block->kind == HOL_BLOCK_PARAGRAPH)
        append_escaped (text, "<p>%s</p>\n", block->text);
      else if (block->kind == HOL_BLOCK_CODE)
        append_escaped (text, "<pre>%s</pre>\n", block->text);
      else if (block->kind == HOL_BLOCK_TABLE)
        append_table (text, block);
      else if (block->kind != HOL_BLOCK_FIGURE)
        append_list (text, block);
      else if (!append_figure (text, block, error))
        return FALSE;
    }

  g_string_append (text, "</body>\n</html>\n");
  return TRUE;
}
