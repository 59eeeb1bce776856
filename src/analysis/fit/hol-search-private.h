/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-objective.h"
#include "hol-search.h"
#include <gsl/gsl_rng.h>

#define HOL_MAX_STAGES 16

typedef struct
{
  HolFitter *fitter;
  HolFitSamples *samples;
  HolSearchStage stages[HOL_MAX_STAGES];
  guint n_stages;
  guint n_starts;         /* in each round */
  gboolean is_persisting; /* no start is dropped for being far behind */
  gsl_rng *random;
  GPtrArray *found; /* HolSearchStart, the best first */
} HolSearch;

typedef struct
{
  HolMinimum minimum;
  guint first_stage;
  const HolFitSamples *samples; /* and the stage, for its next descent */
  HolSearchStage stage;
} HolSearchStart;

/* hol-starts.c */

GPtrArray *hol_search_starts_new (void);

/* Returns the start's own copy of @values. */
double *hol_search_add_start (const HolSearch *search,
                              GPtrArray *starts,
                              const double *values,
                              guint first_stage);
void hol_search_add_fresh_starts (HolSearch *search, GPtrArray *starts, guint n_starts);
void hol_search_add_neighbours (HolSearch *search, GPtrArray *starts, guint n_starts);

/* hol-breeding.c. Adds the best that can be bred for the last stage from near @founder, or if that
 * is NULL from the minima found. */
void hol_search_add_bred_start (HolSearch *search, GPtrArray *starts, const double *founder);
