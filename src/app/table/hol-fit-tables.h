/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <analysis/fit/hol-fit.h>
#include <app/widgets/hol-text-grid.h>

/* A fit's figures, as tables for its page. Each is left empty for NULL. */

void hol_fit_tables_show_estimates (HolTextGrid *grid, const HolFit *fit);
void hol_fit_tables_show_agreement (HolTextGrid *grid, const HolFit *fit);

/* Returns a sentence on the ranking of @fits, or NULL if they are fewer than two. */
char *hol_fit_tables_show_ranking (HolTextGrid *grid, GPtrArray *fits);
