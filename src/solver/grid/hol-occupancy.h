/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-region.h"
#include <holling/hol-world-private.h>

/* The tiles of a world that its states have reached, and the region around them on which steps must
 * work. Outside it, every bit of every state is 0. A region only ever grows, so the same holds of a
 * solver's spare grids, which start as zeros, and nothing has to be cleared. */
typedef struct _HolOccupancy HolOccupancy;

HolOccupancy *hol_occupancy_new (const HolWorld *world, guint n_states);
void hol_occupancy_free (HolOccupancy *self);

/* Call when anything but a step has changed the states. */
void hol_occupancy_forget (HolOccupancy *self);

/* Widens the region to every cell that is within @reach of one that is not 0 in the grids @states.
 * Those are where the last steps led, unless they have been forgotten. */
void hol_occupancy_cover (HolOccupancy *self, gpointer const *states, HolType type, guint reach);

/* Widens it to the whole grid, for good. */
void hol_occupancy_fill (HolOccupancy *self);

/* Each returns NULL for the whole grid. The surroundings are a tile wider on every side. */
const HolRegion *hol_occupancy_get_region (const HolOccupancy *self);
const HolRegion *hol_occupancy_get_surroundings (const HolOccupancy *self);
