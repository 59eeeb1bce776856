/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-sum-tree.h"

#include <math.h>

void
hol_sum_tree_init (HolSumTree *self, gsize n_weights)
{
  *self = (HolSumTree){ 0 };
  do
    {
      gsize n_groups = (n_weights + HOL_SUM_FAN - 1) / HOL_SUM_FAN;
      HolSumLevel *level = &self->levels[self->n_levels++];

      *level = (HolSumLevel){ n_weights, g_new0 (double, (n_groups * HOL_SUM_FAN)),
                              g_new0 (double, (n_groups * HOL_SUM_FAN)), g_new0 (guint8, n_groups),
                              g_new (guint, n_groups + 1) };
      for (gsize i = n_weights; i < n_groups * HOL_SUM_FAN; i++)
        level->starts[i] = INFINITY;
      n_weights = n_groups;
    }
  while (n_weights > 1);
}

void
hol_sum_tree_clear (HolSumTree *self)
{
  for (HolSumLevel *level = self->levels; level < self->levels + self->n_levels; level++)
    {
      g_free (level->stale_groups);
      g_free (level->is_stale);
      g_free (level->starts);
      g_free (level->weights);
    }
}

static double
add_group (HolSumLevel *self, gsize group)
{
  gsize end = MIN ((group + 1) * HOL_SUM_FAN, self->n_weights);
  double sum = 0;

  for (gsize i = group * HOL_SUM_FAN; i < end; i++)
    {
      self->starts[i] = sum;
      sum += self->weights[i];
    }
  self->is_stale[group] = FALSE;
  return sum;
}

void
hol_sum_tree_add_up (HolSumTree *self)
{
  for (guint i = 0; i < self->n_levels; i++)
    {
      HolSumLevel *level = &self->levels[i];

      for (gsize j = 0; j < level->n_stale; j++)
        {
          double sum = add_group (level, level->stale_groups[j]);

          if (i + 1 < self->n_levels)
            hol_sum_level_set (level + 1, level->stale_groups[j], sum);
          else
            self->total = sum;
        }
      level->n_stale = 0;
    }
}

typedef double Pair __attribute__ ((vector_size (16), aligned (8), may_alias));
typedef gint64 PairOfTruths __attribute__ ((vector_size (16)));

/* The last of a group that starts at @mark or before. A true comparison of vectors is -1. */
static inline gsize
find_place (const double *starts, double mark)
{
  PairOfTruths sums = { 0 };

  for (gsize i = 0; i < HOL_SUM_FAN; i += 2)
    sums -= *(const Pair *) &starts[i] <= mark;
  return (gsize) (sums[0] + sums[1] - 1);
}

void
hol_sum_tree_find (const HolSumTree *self, double *marks, gsize *indices, gsize n_marks)
{
  for (guint level = self->n_levels; level-- > 0;)
    {
      const double *starts = self->levels[level].starts;
      gboolean is_top = level + 1 == self->n_levels;

      for (gsize i = 0; i < n_marks; i++)
        {
          gsize first = is_top ? 0 : indices[i] * HOL_SUM_FAN;

          indices[i] = first + find_place (starts + first, marks[i]);
          marks[i] -= starts[indices[i]];
        }
    }
}
