/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-trials.h"
#include "hol-summaries.h"

#include <analysis/hol-scramble.h>

HolTrials *
hol_trials_new (const HolCensus *census, const HolDesign *design)
{
  HolTrials self = { census, design, g_array_new (FALSE, FALSE, sizeof (guint)),
                     g_array_new (FALSE, FALSE, sizeof (double)),
                     g_array_new (FALSE, FALSE, sizeof (double)) };

  return g_memdup2 (&self, sizeof self);
}

void
hol_trials_free (HolTrials *self)
{
  g_array_unref (self->runs);
  g_array_unref (self->taus);
  g_array_unref (self->summaries);
  g_free (self);
}

gboolean
hol_trials_add (HolTrials *self, guint run, double *values)
{
  const HolCensus *census = self->census;
  HolRandom random = hol_random_open (hol_scramble (~self->design->seed), run);
  double taus[HOL_CENSUS_MAX_COLUMNS];

  for (guint i = 0; i < census->n_columns; i++)
    taus[i] = census->max_tau * hol_random_uniform (&random, 0, 1);
  if (!hol_census_take (census, &random, taus, values))
    return FALSE;

  g_array_append_val (self->runs, run);
  g_array_append_vals (self->taus, taus, census->n_columns);
  hol_summarize (census, values, self->summaries);
  return TRUE;
}
