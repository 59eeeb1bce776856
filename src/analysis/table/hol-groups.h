/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-proposal.h"

#include <analysis/hol-series.h>

/* The separate experiments, sites or cultures among a sheet's rows. */
typedef struct
{
  char *name;    /* of the columns that tell them apart */
  GStrv levels;  /* NULL if there are no groups */
  guint *of_row; /* the level of each row of the sheet that the proposal has */
} HolGroups;

/* Adds to @notes if it took them as evident. */
gboolean hol_groups_find (HolGroups *self,
                          const HolSelection *selection,
                          const HolProposal *proposal,
                          const HolSheet *sheet,
                          GPtrArray *notes,
                          GError **error);
void hol_groups_clear (HolGroups *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (HolGroups, hol_groups_clear)
