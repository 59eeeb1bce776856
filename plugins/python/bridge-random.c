/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "bridge.h"

/* holling/_random.py keeps them in rows of five words. */
G_STATIC_ASSERT (sizeof (HolRandom) == 5 * sizeof (guint64));

void
bridge_open_draws (HolStream stream, const guint64 *counters, HolRandom *draws, gsize n_draws)
{
  for (gsize i = 0; i < n_draws; i++)
    draws[i] = hol_random_open (stream, counters[i]);
}

static double
draw (BridgeDistribution distribution, HolRandom *random, double first, double second)
{
  switch (distribution)
    {
    case BRIDGE_UNIFORM:
      return hol_random_uniform (random, first, second);
    case BRIDGE_INTEGER:
      return hol_random_int (random, (int) first, (int) second);
    case BRIDGE_NORMAL:
      return hol_random_normal (random, first, second);
    case BRIDGE_BINOMIAL:
      return (double) hol_random_binomial (random, (gint64) first, second);
    default:
      return (double) hol_random_poisson (random, first);
    }
}

void
bridge_draw (BridgeDistribution distribution,
             HolRandom *draws,
             const double *firsts,
             gboolean has_firsts,
             const double *seconds,
             gboolean has_seconds,
             double *values,
             gsize n_draws)
{
  for (gsize i = 0; i < n_draws; i++)
    values[i] =
        draw (distribution, &draws[i], firsts[has_firsts ? i : 0], seconds[has_seconds ? i : 0]);
}
