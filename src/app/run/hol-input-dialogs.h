/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-run-page.h"

/* Asks what a raster or a table that was dropped on @page is for. */
void hol_run_page_offer_file (HolRunPage *page, const char *path);

/* Says why its run could not take a file, and offers another band or column if that might help. */
void hol_run_page_explain_refusal (HolRunPage *page,
                                   const HolParam *param,
                                   const char *path,
                                   const GError *error);
