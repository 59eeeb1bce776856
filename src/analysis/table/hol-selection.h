/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-proposal.h"

#include <analysis/hol-series.h>

/* The series has a column for each population, in the order asked for, with the evident roles, and
 * then one for the groups, if there are any. It is sorted by time. @notes, if not NULL, is set to
 * phrases that say what was assumed, and count all that was left out. */
HolSeries *
hol_selection_apply (const HolSelection *self, const HolSheet *sheet, GStrv *notes, GError **error);
