/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-census.h"

#include <analysis/experiment/hol-design.h>

/* A model's runs over its priors, each observed as the data were, and summarised. */
typedef struct
{
  const HolCensus *census;
  const HolDesign *design;

  GArray *runs;      /* guint: those that were added, and could be observed */
  GArray *taus;      /* double: for each of those, the error that each column was given */
  GArray *summaries; /* double: the same */
} HolTrials;

/* Its arguments must outlive it. */
HolTrials *hol_trials_new (const HolCensus *census, const HolDesign *design);
void hol_trials_free (HolTrials *self);

/* Takes a run's true @values at the data's rows, and overwrites them. Returns FALSE, and leaves the
 * run out, if hol_census_take() does. */
gboolean hol_trials_add (HolTrials *self, guint run, double *values);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HolTrials, hol_trials_free)
