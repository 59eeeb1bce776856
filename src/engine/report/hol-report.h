/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-article.h"

#include <engine/study/hol-stored-study.h>

/* Writes a study up: its models, what was done with them, what came of it, and the commands that do
 * it again. @path is the study's file, which need not exist yet. @models are any that the user has
 * opened, since a study never runs code by itself.
 *
 * Fits and diagrams are computed again, so it blocks. @progress may be NULL. */
HolArticle *hol_report_write (const HolStoredStudy *study,
                              const char *path,
                              HolCatalog *catalog,
                              GPtrArray *models,
                              const HolProgress *progress,
                              GError **error);
