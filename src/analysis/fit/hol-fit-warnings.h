/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-fit.h"

/* Residuals this small against the data's variation are the solver's own. */
#define HOL_EXACT_R2 (1 - 1e-9)

void hol_fit_warn (HolFit *fit, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Whether a quantity's residuals follow each other more than noise would. */
gboolean hol_fit_has_pattern (const HolFit *fit, const HolAgreement *agreement);

/* As for hol_fit_judge(). */
void hol_fit_add_warnings (HolFit *fit, GPtrArray *minima, const GError *particles_failure);

/* hol-fit-notes.c */
void hol_fit_add_notes (HolFit *fit);
