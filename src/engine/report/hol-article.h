/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-rows.h"

#include <render/chart/hol-figure.h>

/* Text for people, as blocks that a terminal, a page of the window, HTML and Markdown each show in
 * their own way. No text in it is markup. */

typedef enum
{
  HOL_BLOCK_HEADING,
  HOL_BLOCK_PARAGRAPH, /* whose line feeds are kept */
  HOL_BLOCK_LIST,
  HOL_BLOCK_NUMBERED_LIST,
  HOL_BLOCK_TABLE,
  HOL_BLOCK_CODE,
  HOL_BLOCK_FIGURE,
} HolBlockKind;

typedef struct
{
  HolBlockKind kind;
  char *text;      /* a figure's caption; NULL for a list or a table */
  guint level;     /* of a heading, from 1 */
  GStrv items;     /* of a list */
  GPtrArray *rows; /* of a table, with the headings first, and each as long as the alignment */
  char *alignment; /* 'l' or 'r' for each column */
  HolFigure *figure;
} HolBlock;

typedef struct
{
  GArray *blocks; /* HolBlock */
} HolArticle;

HolArticle *hol_article_new (void);
void hol_article_free (HolArticle *self);

/* These add nothing for an empty text or list, or a table with only its headings. */
void hol_article_add_heading (HolArticle *self, guint level, const char *text);
void hol_article_add_text (HolArticle *self, const char *text);
void hol_article_add_format (HolArticle *self, const char *format, ...) G_GNUC_PRINTF (2, 3);
void hol_article_add_code (HolArticle *self, const char *text);
void hol_article_add_list (HolArticle *self, HolBlockKind kind, gconstpointer items, guint n_items);

/* A column in which no row has anything under the heading is left out. */
void hol_article_add_table (HolArticle *self, GPtrArray *rows, const char *alignment);

/* Takes over @figure, and numbers the caption. */
void hol_article_add_figure (HolArticle *self, HolFigure *figure, const char *caption);

static inline const HolBlock *
hol_article_get_block (const HolArticle *self, guint index)
{
  return &g_array_index (self->blocks, HolBlock, index);
}

/* For a terminal, without the figures. */
GString *hol_article_to_text (const HolArticle *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HolArticle, hol_article_free)
