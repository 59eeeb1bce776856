/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-article.h"

#include <glib/gi18n-lib.h>

static void
block_clear (gpointer data)
{
  HolBlock *self = data;

  g_free (self->text);
  g_strfreev (self->items);
  g_clear_pointer (&self->rows, g_ptr_array_unref);
  g_free (self->alignment);
  g_clear_pointer (&self->figure, hol_figure_free);
}

HolArticle *
hol_article_new (void)
{
  HolArticle *self = g_new (HolArticle, 1);

  self->blocks = g_array_new (FALSE, FALSE, sizeof (HolBlock));
  g_array_set_clear_func (self->blocks, block_clear);
  return self;
}

void
hol_article_free (HolArticle *self)
{
  g_array_unref (self->blocks);
  g_free (self);
}

static void
add_text (HolArticle *self, HolBlock block, const char *text)
{
  if (text == NULL || text[strspn (text, " \t\n")] == '\0')
    return;

  block.text = g_strchomp (g_utf8_make_valid (text + strspn (text, "\n"), -1));
  g_array_append_val (self->blocks, block);
}

void
hol_article_add_heading (HolArticle *self, guint level, const char *text)
{
  add_text (self, (HolBlock){ HOL_BLOCK_HEADING, .level = level }, text);
}

void
hol_article_add_text (HolArticle *self, const char *text)
{
  add_text (self, (HolBlock){ HOL_BLOCK_PARAGRAPH }, text);
}

void
hol_article_add_format (HolArticle *self, const char *format, ...)
{
  g_autofree char *text = NULL;
  va_list args;

  va_start (args, format);
  text = g_strdup_vprintf (format, args);
  va_end (args);
  hol_article_add_text (self, text);
}

void
hol_article_add_code (HolArticle *self, const char *text)
{
  add_text (self, (HolBlock){ HOL_BLOCK_CODE }, text);
}

void
hol_article_add_list (HolArticle *self, HolBlockKind kind, gconstpointer items, guint n_items)
{
  HolBlock block = { kind };

  if (n_items == 0)
    return;

  block.items = g_new0 (char *, n_items + 1);
  for (guint i = 0; i < n_items; i++)
    block.items[i] = g_utf8_make_valid (((const char *const *) items)[i], -1);
  g_array_append_val (self->blocks, block);
}

static const char *
get_cell (GPtrArray *rows, guint row, guint column)
{
  return column < g_strv_length (rows->pdata[row]) ? ((GStrv) rows->pdata[row])[column] : "";
}

static gboolean
is_blank (GPtrArray *rows, guint column)
{
  for (guint row = 1; row < rows->len; row++)
    if (*get_cell (rows, row, column) != '\0')
      return FALSE;
  return TRUE;
}

void
hol_article_add_table (HolArticle *self, GPtrArray *rows, const char *alignment)
{
  HolBlock block = { HOL_BLOCK_TABLE };
  guint n_columns = strlen (alignment);

  if (rows->len < 2)
    return;

  block.rows = hol_rows_new ();
  block.alignment = g_malloc0 (n_columns + 1);
  for (guint row = 0; row < rows->len; row++)
    g_ptr_array_add (block.rows, g_new0 (char *, n_columns + 1));

  for (guint column = 0, n_kept = 0; column < n_columns; column++)
    if (!is_blank (rows, column))
      {
        for (guint row = 0; row < rows->len; row++)
          ((GStrv) block.rows->pdata[row])[n_kept] =
              g_utf8_make_valid (get_cell (rows, row, column), -1);
        block.alignment[n_kept++] = alignment[column];
      }
  g_array_append_val (self->blocks, block);
}

void
hol_article_add_figure (HolArticle *self, HolFigure *figure, const char *caption)
{
  g_autofree char *text = NULL;
  guint number = 1;

  for (guint i = 0; i < self->blocks->len; i++)
    number += hol_article_get_block (self, i)->kind == HOL_BLOCK_FIGURE;
  text = g_strdup_printf (_ ("Figure %u. %s"), number, caption);
  add_text (self, (HolBlock){ HOL_BLOCK_FIGURE, .figure = figure }, text);
}

/* A list, or what a colon leads up to, belongs with the lines above it. */
static gboolean
follows_closely (const GString *text, const HolBlock *block)
{
  return text->len == 0 || block->kind == HOL_BLOCK_LIST || g_str_has_suffix (text->str, ":\n");
}

GString *
hol_article_to_text (const HolArticle *self)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < self->blocks->len; i++)
    {
      const HolBlock *block = hol_article_get_block (self, i);

      if (block->kind == HOL_BLOCK_FIGURE)
        continue;
      if (!follows_closely (text, block))
        g_string_append_c (text, '\n');

      if (block->text != NULL)
        g_string_append_printf (text, "%s\n", block->text);
      if (block->rows != NULL)
        hol_append_columns (text, block->rows, "  ", block->alignment);
      for (guint j = 0; block->items != NULL && block->items[j] != NULL; j++)
        if (block->kind == HOL_BLOCK_LIST)
          g_string_append_printf (text, "- %s\n", block->items[j]);
        else
          g_string_append_printf (text, "%u. %s\n", j + 1, block->items[j]);
    }
  return text;
}
