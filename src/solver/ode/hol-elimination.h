/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <equation/hol-jacobian.h>

/* An order in which to eliminate the unknowns of a matrix, and the entries that its factors then
 * have. Those with the fewest neighbours go first, so a chain or a tree gains no entries, however
 * it is numbered. Once the rest are mostly each other's neighbours, they make one dense block. */
typedef struct
{
  const HolPattern *pattern;
  gsize n_sparse;
  guint *order;

  /* For each unknown in that order: its neighbours that were eliminated before it and before the
   * block, and unless it is in the block, those that are left after it. Both are in order too. */
  gsize *lower_starts;
  guint *lower;
  gsize *upper_starts;
  guint *upper;
  guint *turns; /* of each unknown: where it stands in the order */

  /* With complex numbers, in operations of a tape. */
  double factor_cost;
  double solve_cost;
} HolElimination;

/* @pattern must outlive it. */
HolElimination *hol_elimination_new (const HolPattern *pattern);
void hol_elimination_free (HolElimination *self);
