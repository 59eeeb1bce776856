/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-dice.h"

/* Where individuals get to along one axis, if each hops to either side at a steady rate. However
 * often they hop, it is exact, and costs no more than crossing the line once. */
typedef struct _HolHops HolHops;

/* @n_hops is how many each is expected to make to one side. A hop into a wall does nothing. */
HolHops *hol_hops_new (double n_hops, gsize length, gboolean is_torus);
void hol_hops_free (HolHops *self);

/* The numbers that a line needs as room to work in. */
#define HOL_HOPS_ROOM(length) (3 * (length))

/* Moves the individuals of a line of cells. */
void hol_hops_apply (const HolHops *self, double *cells, gint64 *room, HolDice *dice);

/* The most hops to one side that an individual may be expected to make in one exchange. */
#define HOL_MAX_EXCHANGED_HOPS 0.25

/* For a line whose cells differ. Each individual hops once at most, and the chance that it goes
 * from one cell to the next is the product of their @eases. So the distance has its exact variance.
 */
void hol_hops_exchange (
    double *cells, const double *eases, gsize length, gboolean is_torus, HolDice *dice);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HolHops, hol_hops_free)
