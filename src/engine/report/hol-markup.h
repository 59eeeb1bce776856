/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-article.h"

/* Refuses a path that does not end in .html or .md. */
gboolean hol_article_check_path (const char *path, GError **error);

/* Writes one file, with the figures inside it. A failure leaves an older file intact. */
gboolean hol_article_save (const HolArticle *self, const char *path, GError **error);

/* For those, in hol-html.c and hol-markdown.c. */
gboolean hol_article_append_html (const HolArticle *self, GString *text, GError **error);
gboolean hol_article_append_markdown (const HolArticle *self, GString *text, GError **error);

/* Appends a figure as the data of a URI, in the format that the ending of @name stands for. */
gboolean
hol_append_figure_data (GString *text, const HolFigure *figure, const char *name, GError **error);
