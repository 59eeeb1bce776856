/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-fit.h"

typedef struct
{
  const HolFit *fit;
  double delta_aicc; /* from the best */
  double weight;     /* Akaike's: the model's share of the evidence */
} HolRank;

/* A HolRank for each of @fits, which are to the same values, the best first. */
GArray *hol_rank_fits (GPtrArray *fits);

/* A sentence on what a ranking of two or more shows. */
char *hol_ranks_describe (const GArray *ranks);
