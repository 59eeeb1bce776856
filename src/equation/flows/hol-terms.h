/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <equation/hol-tree.h>

/* Formulas, multiplied out into sums of terms. Divisors, functions and seasons stay whole. */

#define HOL_MAX_FACTORS 16

typedef struct
{
  HolNodeId node;
  gboolean divides;
} HolTermFactor;

typedef struct
{
  double number;
  guint64 key; /* the same for terms that differ only in their number, or in how they are written */
  guint n_factors;
  HolTermFactor factors[HOL_MAX_FACTORS];
  guint product; /* the same for terms that one product gave, and 0 if it gave no other */
} HolTerm;

/* For the formulas that @tree has so far. */
typedef struct _HolExpander HolExpander;

HolExpander *hol_expander_new (const HolTree *tree, const HolNodeId *roots, guint n_roots);
void hol_expander_free (HolExpander *self);

/* From now on @sum is a factor, and is not taken apart. */
void hol_expander_keep_whole (HolExpander *self, HolNodeId sum);

/* Returns HolTerms, or NULL once the expander has made too many. Terms never cancel. */
GArray *hol_expander_expand (HolExpander *self, HolNodeId formula);

/* Adds up the terms that have the same key: all of them, or only those of one sign. */
void hol_terms_gather (GArray *terms, gboolean may_cancel);

/* Whether a factor reads @state. If not, the term goes on when the state is empty. */
gboolean hol_term_needs (const HolTerm *self, const HolTree *tree, guint state);

/* Its number and parameters come first, so that they are worked out once. */
HolNodeId hol_term_build (const HolTerm *self, HolTree *tree);

/* The same without the factors that vary as a run goes. */
HolNodeId hol_term_build_constant (const HolTerm *self, HolTree *tree);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HolExpander, hol_expander_free)
