/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-article.h"

#include <engine/study/hol-stored-study.h>

typedef struct
{
  const HolStoredStudy *study;
  const char *path; /* which need not exist yet */
} HolReportSource;

/* Writes studies up: their models, what was done with them, what came of it, and the commands that
 * do it again. @models are any that the user has opened, since a study never runs code by itself.
 * The title is the name of the first study.
 *
 * Fits and diagrams are computed again, so it blocks. @progress may be NULL. */
HolArticle *hol_report_write (const HolReportSource *sources,
                              guint n_sources,
                              HolCatalog *catalog,
                              GPtrArray *models,
                              const HolProgress *progress,
                              GError **error);
