/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-markup.h"

/* Those of CommonMark, and of the tables, formulas and scripts that GitHub and Pandoc add. */
#define ALWAYS_SPECIAL "\\`*[]<>#|~^$&{}"

static gboolean
is_special (const char *line, const char *at)
{
  gboolean follows_word = at > line && g_ascii_isalnum (at[-1]);

  if (strchr (ALWAYS_SPECIAL, *at) != NULL)
    return TRUE;
  if (*at == '_' || *at == '@')
    return !follows_word || !g_ascii_isalnum (at[1]);
  if (at == line)
    return strchr ("-+=:", *at) != NULL && !g_ascii_isdigit (at[1]);
  return (*at == '.' || *at == ')') && at == line + strspn (line, G_CSET_DIGITS)
         && !g_ascii_isdigit (at[1]);
}

/* Each line feed becomes @line_break, and empty lines go. */
static void
append_escaped (GString *text, const char *words, const char *line_break)
{
  g_auto (GStrv) lines = g_strsplit_set (words, "\r\n", -1);
  gsize start = text->len;

  for (GStrv line = lines; *line != NULL; line++)
    {
      if (*g_strstrip (*line) != '\0' && text->len > start)
        g_string_append (text, line_break);
      for (const char *at = *line; *at != '\0'; at++)
        g_string_append_c (is_special (*line, at) ? g_string_append_c (text, '\\') : text, *at);
    }
}

static void
append_line (GString *text, const char *before, const char *words, const char *after)
{
  g_string_append (text, before);
  append_escaped (text, words, " ");
  g_string_append (text, after);
}

static void
append_code (GString *text, const char *code)
{
  g_autoptr (GString) fence = g_string_new ("```");

  while (strstr (code, fence->str) != NULL)
    g_string_append_c (fence, '`');
  g_string_append_printf (text, "%s\n%s\n%s\n", fence->str, code, fence->str);
}

static void
append_table (GString *text, const HolBlock *table)
{
  for (guint row = 0; row < table->rows->len; row++)
    {
      for (GStrv cell = table->rows->pdata[row]; *cell != NULL; cell++)
        append_line (text, "| ", *cell, " ");
      g_string_append (text, "|\n");

      for (const char *side = table->alignment; row == 0 && *side != '\0'; side++)
        g_string_append_printf (text, "|---%s%s", *side == 'r' ? ":" : "", side[1] ? "" : "|\n");
    }
}

/* The data go last, where they are in no reader's way. More programs show PNG than SVG there. */
static gboolean
append_figure (GString *text, GString *links, guint id, const HolBlock *block, GError **error)
{
  append_line (text, "![", block->text, "]");
  g_string_append_printf (text, "[figure-%u]\n\n", id);
  append_line (text, "*", block->text, "*\n");

  g_string_append_printf (links, "\n\n[figure-%u]: data:image/png;base64,", id);
  return hol_append_figure_data (links, block->figure, "figure.png", error);
}

gboolean
hol_article_append_markdown (const HolArticle *self, GString *text, GError **error)
{
  g_autoptr (GString) links = g_string_new (NULL);
  guint n_figures = 0;

  for (guint i = 0; i < self->blocks->len; i++)
    {
      const HolBlock *block = hol_article_get_block (self, i);

      g_string_append (text, i > 0 ? "\n" : "");
      if (block->kind == HOL_BLOCK_HEADING)
        append_line (g_string_append_len (text, "######", block->level), " ", block->text, "\n");
      else if (block->kind == HOL_BLOCK_PARAGRAPH)
        {
          append_escaped (text, block->text, "\\\n");
          g_string_append_c (text, '\n');
        }
      else if (block->kind == HOL_BLOCK_CODE)
        append_code (text, block->text);
      else if (block->kind == HOL_BLOCK_TABLE)
        append_table (text, block);
      else if (block->kind != HOL_BLOCK_FIGURE)
        for (GStrv item = block->items; *item != NULL; item++)
          append_line (text, block->kind == HOL_BLOCK_LIST ? "- " : "1. ", *item, "\n");
      else if (!append_figure (text, links, ++n_figures, block, error))
        return FALSE;
    }

  if (links->len > 0)
    g_string_append_printf (text, "%s\n", links->str + 1);
  return TRUE;
}
