/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-article.h"

#include <engine/catalog/hol-model.h>

/* Describes a model as a paper's methods would: by its equations and how they are solved, or else
 * after the ODD protocol; and then its parameters. The headings of those parts have @level. The
 * model's name and its citations are left to the caller. */
void hol_article_add_outline (HolArticle *self, guint level, const HolModel *model);

/* Such as "Prey growth (alpha)". */
char *hol_named_describe (const HolNamed *self);
