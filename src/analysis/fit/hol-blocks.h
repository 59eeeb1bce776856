/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-fitter.h"

/* A model's states fall into blocks that do not act on each other, as species grown apart do. One
 * nudged copy of the solution can then serve a state, or an unknown, of every block. */
typedef struct
{
  guint n_blocks;
  guint largest;   /* the most states in one */
  guint *of_state; /* as of_param, by index */
  guint *of_param; /* or HOL_ANYWHERE */
  guint *members;  /* the states, block by block */
  guint *starts;   /* of each block among those, and then their number */
} HolBlocks;

#define HOL_ANYWHERE G_MAXUINT

HolBlocks *hol_blocks_new (const HolFitter *fitter);
void hol_blocks_free (HolBlocks *self);

/* A block of a group. Either may be HOL_ANYWHERE. */
typedef struct
{
  guint group;
  guint block;
} HolScope;

/* That of the values which @unknown can change. */
HolScope
hol_blocks_get_scope (const HolBlocks *self, const HolFitter *fitter, const HolUnknown *unknown);

/* That of each value of @samples, in turn. */
HolScope *hol_blocks_list_scopes (const HolBlocks *self, const HolFitSamples *samples);

static inline gboolean
hol_scopes_meet (HolScope a, HolScope b)
{
  return (a.group == b.group || a.group == HOL_ANYWHERE || b.group == HOL_ANYWHERE)
         && (a.block == b.block || a.block == HOL_ANYWHERE || b.block == HOL_ANYWHERE);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HolBlocks, hol_blocks_free)
