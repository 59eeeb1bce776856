/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-json.h"

#include <engine/report/hol-article.h>
#include <gio/gio.h>
#include <holling/host/hol-draft.h>

/* A @path that is NULL or "-" is standard output. */
HolDraft *hol_output_open (const char *path, HolDraftFlags flags, GError **error);
gboolean hol_output_text (const char *path, const GString *text, GError **error);

gboolean hol_output_article (const HolArticle *article, GError **error);

/* Prints what has been built on standard output. Under --serve, this and text go to the client. */
gboolean hol_output_json (JsonBuilder *builder, GError **error);
