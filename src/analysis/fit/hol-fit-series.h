/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-fit.h"

/* The series in a fit's parts. */

/* With a column for each of @endings of each quantity that is shown. Those that start with a "?"
 * are only for quantities that were observed. */
HolSeries *hol_fit_new_series (const HolFit *self, const char *const *endings);

/* Fills in a part's points and curve. */
gboolean hol_fit_tabulate (HolFit *self, guint index, GError **error);
