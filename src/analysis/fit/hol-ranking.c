/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-ranking.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* Models whose AICcs are closer than this are about as well supported. */
#define CLEAR_LEAD 4

/* A fit with no AICc comes last. */
static int
compare_aicc (gconstpointer a, gconstpointer b)
{
  double first = fmin (((const HolRank *) a)->fit->aicc, INFINITY);
  double second = fmin (((const HolRank *) b)->fit->aicc, INFINITY);

  return (first > second) - (first < second);
}

GArray *
hol_rank_fits (GPtrArray *fits)
{
  GArray *ranks = g_array_new (FALSE, FALSE, sizeof (HolRank));
  double sum = 0;

  for (guint i = 0; i < fits->len; i++)
    g_array_append_vals (ranks, &(HolRank){ g_ptr_array_index (fits, i) }, 1);
  g_array_sort (ranks, compare_aicc);

  for (guint i = 0; i < ranks->len; i++)
    {
      HolRank *rank = &g_array_index (ranks, HolRank, i);

      rank->delta_aicc = rank->fit->aicc - g_array_index (ranks, HolRank, 0).fit->aicc;
      rank->weight = exp (-rank->delta_aicc / 2);
      sum += fmax (rank->weight, 0);
    }
  for (guint i = 0; i < ranks->len; i++)
    g_array_index (ranks, HolRank, i).weight /= sum;
  return ranks;
}

char *
hol_ranks_describe (const GArray *ranks)
{
  const HolRank *first = &g_array_index (ranks, HolRank, 0), *second = first + 1;
  gboolean is_all_poor = TRUE;

  for (guint i = 0; i < ranks->len; i++)
    is_all_poor &= first[i].fit->quality == HOL_QUALITY_POOR;

  if (is_all_poor)
    return g_strdup (
        _ ("Every model is poor, so the ranking is no evidence that the first is right."));
  if (isnan (second->delta_aicc))
    return g_strdup (_ ("There are too few values to rank the models."));
  return g_strdup_printf (second->delta_aicc < CLEAR_LEAD
                              ? _ ("The data do not clearly favour %s over %s.")
                              : _ ("The data favour %s over %s."),
                          first->fit->problem->schema->name, second->fit->problem->schema->name);
}
