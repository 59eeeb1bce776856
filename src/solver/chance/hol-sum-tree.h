/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Weights laid end to end, so that the one at any mark is found in a few steps, however many there
 * are. Sums are always made afresh, and so never drift. */

#define HOL_SUM_FAN 8
#define HOL_MAX_SUM_LEVELS 8

typedef struct
{
  gsize n_weights;
  double *weights;
  double *starts; /* of each, within its group of HOL_SUM_FAN; infinite past the last */
  guint8 *is_stale;
  guint *stale_groups;
  gsize n_stale;
} HolSumLevel;

typedef struct
{
  double total;

  /* The weights of each level are the sums of the groups in the one before. */
  guint n_levels;
  HolSumLevel levels[HOL_MAX_SUM_LEVELS];
} HolSumTree;

/* The weights start at 0. */
void hol_sum_tree_init (HolSumTree *self, gsize n_weights);
void hol_sum_tree_clear (HolSumTree *self);

static inline void
hol_sum_level_set (HolSumLevel *self, gsize index, double weight)
{
  guint group = (guint) (index / HOL_SUM_FAN);

  self->weights[index] = weight;
  self->stale_groups[self->n_stale] = group;
  self->n_stale += !self->is_stale[group];
  self->is_stale[group] = TRUE;
}

/* It has no effect until hol_sum_tree_add_up(). */
static inline void
hol_sum_tree_set (HolSumTree *self, gsize index, double weight)
{
  hol_sum_level_set (self->levels, index, weight);
}

void hol_sum_tree_add_up (HolSumTree *self);

/* Finds the weight that lies under each of @marks, and leaves the mark as far as it is into that
 * one. Several at once are much quicker, since none waits for another. */
void hol_sum_tree_find (const HolSumTree *self, double *marks, gsize *indices, gsize n_marks);
