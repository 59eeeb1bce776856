/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* The long sums of a tape, such as those of a community matrix. Each adds its terms in the order in
 * which they were written, so it has the bits that the separate operations would. The speed comes
 * from working on many sums, or many lanes, side by side. */

/* A sign times a coefficient times an operand. These two are places among the tape's registers, and
 * the coefficient depends on parameters at most. */
typedef struct
{
  guint coefficient;
  guint operand;
  int sign;
} HolSumTerm;

typedef struct
{
  guint place; /* of the result */
  guint start; /* the place of what the terms are added to */
  const HolSumTerm *terms;
  guint n_terms;
  guint level; /* no sum uses another of its level */
} HolSum;

typedef struct _HolSums HolSums;

/* @sums come by level, and must outlive it. */
HolSums *hol_sums_new (const HolSum *sums, guint n_sums, gsize n_lanes);
void hol_sums_free (HolSums *self);

/* Of running them all in one lane, in operations of a tape. */
double hol_sums_get_cost (const HolSums *self);

/* Takes a lane's coefficients from @registers. */
void hol_sums_load (HolSums *self, const double *registers, gsize lane);

/* Works out the sums from @first up to @end, which are all those of a level. */
void hol_sums_run (const HolSums *self, guint first, guint end, double *registers);

/* One sum of one lane, from @registers alone. */
double hol_sum_evaluate (const HolSum *self, const double *registers, gsize n_lanes);

static inline int
hol_compare_places (gconstpointer a, gconstpointer b)
{
  return (*(const guint *) a > *(const guint *) b) - (*(const guint *) a < *(const guint *) b);
}
