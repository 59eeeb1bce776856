/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-article.h"

#include <analysis/bifurcation/hol-sweep-layer.h>
#include <analysis/calibration/hol-calibration.h>
#include <analysis/fit/hol-fit.h>

/* Results in words and tables, as both their commands and a report give them. */

void hol_article_add_fit (HolArticle *self, const HolFit *fit);

/* @fits are HolFits to the same values. */
void hol_article_add_ranking (HolArticle *self, GPtrArray *fits);

void hol_article_add_calibration (HolArticle *self, const HolCalibration *calibration);

/* @sweep may be NULL. */
GStrv hol_diagram_summarize_over (const HolDiagram *diagram, const HolSweepLayer *sweep);
void
hol_article_add_diagram (HolArticle *self, const HolDiagram *diagram, const HolSweepLayer *sweep);
