/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-across.h"
#include "hol-sheet-shape.h"
#include "hol-sheet-time.h"

/* Which part of a sheet to take. Any member may be NULL, and none is owned. A column is given as
 * for hol_sheet_find_column(), and lists as for hol_filter_find_columns(). */
typedef struct
{
  const char *time;            /* a column, or several between commas; by default the evident */
  const char *const *filters;  /* COLUMN=VALUE; several values for one column are alternatives */
  const char *long_names;      /* the column that says which population a row is; "" for none */
  const char *long_values;     /* and the one that says how many; without it, a row is one */
  const char *const *included; /* lists of columns, or else of names; by default the evident */
  const char *const *excluded; /* the same */
  const char *const
      *populations;   /* exactly those of the series; by default all that are proposed */
  const char *groups; /* a list of the columns that tell experiments apart; "" for the evident */
} HolSelection;

/* What there is to choose from, and what is evident. */
typedef struct
{
  HolSheetShape shape;
  gboolean shape_is_chosen;
  GArray *rows;         /* guint: those that pass the filters */
  HolSheetTime time;    /* unless the times run across */
  HolAcross *across;    /* if they do */
  guint names;          /* the column that names the populations, or HOL_NO_COLUMN */
  guint values;         /* in long form, that of their counts */
  guint *row_sources;   /* with a row for each count or animal, the source of each of @rows */
  guint *wholes;        /* for each of the rows: those with one number add up; or NULL */
  GStrv all_names;      /* of every source: the sheet's columns, or what its rows call them */
  GArray *sources;      /* guint: for each population, its place among those */
  GStrv populations;    /* and its name */
  GStrv reserves;       /* columns of numbers that are populations only when asked for by name */
  const char *prey;     /* one of @populations, or NULL */
  const char *predator; /* the same */
} HolProposal;

HolProposal *
hol_selection_propose (const HolSelection *self, const HolSheet *sheet, GError **error);
void hol_proposal_free (HolProposal *self);

/* The population called @name, in any letter case and with or without its unit, or NULL. It may be
 * a column of numbers that was not proposed. */
const char *hol_proposal_find (const HolProposal *self, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HolProposal, hol_proposal_free)
