/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-evaluator.h"
#include "hol-occupancy.h"
#include <solver/hol-solver.h>

/* Takes Euler steps of a spatial system, from one set of grids to another. A set is an array with a
 * grid for each state: of doubles if steps are split, and otherwise of the state's type. */
typedef struct _HolEuler HolEuler;

/* It steps only the region of @occupancy, which must outlive it. */
HolEuler *hol_euler_new (HolSystem *system,
                         HolWorld *world,
                         HolOccupancy *occupancy,
                         HolBackend backend,
                         GError **error);

/* Returns one like @other, and loaded, whose steps refund: see hol_refund_overshoot(). They cost
 * several times as much. */
HolEuler *hol_euler_new_refunding (const HolEuler *other, GError **error);

void hol_euler_free (HolEuler *self);

/* These take up the world's values, and its grids that have no equation. */
gboolean hol_euler_load (HolEuler *self, GError **error);
void hol_euler_load_inputs (HolEuler *self);

/* Returns a new set, or NULL for want of memory. */
GPtrArray *hol_euler_new_grids (const HolEuler *self, GError **error);

/* The type of the arithmetic, which may be coarser than that of the grids. */
HolType hol_euler_get_precision (const HolEuler *self);

/* The most steps that one pass can take, and whether so many cost much less together than apart. */
guint hol_euler_get_max_steps (const HolEuler *self);
gboolean hol_euler_fuses_steps (const HolEuler *self);

/* Whether the next pass may have a blend. */
gboolean hol_euler_blends (const HolEuler *self);

/* Widens the occupancy's region to all that the steps of @pass could change. They may then be taken
 * in any number of passes. */
void hol_euler_prepare (HolEuler *self, const HolPass *pass);

/* The grids of @pass are sets, and it needs no region. Sets a bit of @bad_states for each that is
 * not finite. */
gboolean hol_euler_take (HolEuler *self, const HolPass *pass, guint *bad_states, GError **error);

/* After a pass of one step has found @state not finite, says where its rate is undefined and why.
 * Returns NULL if it only overflowed. */
char *hol_euler_explain (HolEuler *self, guint state);

static inline void
hol_swap_pointers (gpointer *a, gpointer *b)
{
  gpointer kept = *a;

  *a = *b;
  *b = kept;
}
