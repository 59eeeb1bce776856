/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-occupancy.h"

/* The region is a tile wider than what was occupied at the last look. */
#define MAX_REACH MIN (HOL_TILE_WIDTH, HOL_TILE_HEIGHT)

/* Working in pieces costs more than skipping the rest would save. */
#define FULL_SHARE 0.8

struct _HolOccupancy
{
  guint n_states;
  gboolean is_torus;

  HolRegion occupied;
  HolRegion region;
  HolRegion surroundings;
  gsize n_in_region;

  gboolean is_full;
  gboolean is_known;
  guint reach_left; /* until the next look */
};

HolOccupancy *
hol_occupancy_new (const HolWorld *world, guint n_states)
{
  HolOccupancy *self = g_new0 (HolOccupancy, 1);
  gsize width = (gsize) world->size[0], height = (gsize) world->size[1];

  self->n_states = n_states;
  self->is_torus = world->is_torus;
  self->is_full = g_strcmp0 (g_getenv ("HOLLING_SKIP"), "never") == 0;
  hol_region_init (&self->occupied, width, height);
  hol_region_init (&self->region, width, height);
  hol_region_init (&self->surroundings, width, height);
  return self;
}

void
hol_occupancy_free (HolOccupancy *self)
{
  g_free (self->surroundings.tiles);
  g_free (self->region.tiles);
  g_free (self->occupied.tiles);
  g_free (self);
}

void
hol_occupancy_forget (HolOccupancy *self)
{
  self->is_known = FALSE;
}

void
hol_occupancy_fill (HolOccupancy *self)
{
  self->is_full = TRUE;
}

static gsize
shift (const HolOccupancy *self, gsize place, gssize offset, gsize length)
{
  gssize n = (gssize) length, shifted = (gssize) place + offset;

  return self->is_torus ? (shifted % n + n) % n : CLAMP (shifted, 0, n - 1);
}

/* Returns how many tiles were new. */
static gsize
add_neighbourhood (const HolOccupancy *self, HolRegion *region, gsize tile, gssize radius)
{
  gsize n_added = 0;

  for (gssize dy = -radius; dy <= radius; dy++)
    for (gssize dx = -radius; dx <= radius; dx++)
      {
        gsize down = shift (self, tile / region->n_across, dy, region->n_down);
        gsize across = shift (self, tile % region->n_across, dx, region->n_across);

        n_added += !region->tiles[down * region->n_across + across];
        region->tiles[down * region->n_across + across] = 1;
      }
  return n_added;
}

/* By its bits, since a step turns -0 into 0. */
static gboolean
is_empty (const HolOccupancy *self, gpointer const *states, gsize cell_bytes, gsize tile)
{
  static const double zeros[2 * HOL_TILE_WIDTH];
  HolCellBox box = hol_region_get_tile (&self->region, tile);

  for (guint i = 0; i < self->n_states; i++)
    for (gssize y = box.top; y < box.top + box.height; y++)
      if (memcmp ((const char *) states[i] + (y * self->region.width + box.left) * cell_bytes,
                  zeros, box.width * cell_bytes)
          != 0)
        return FALSE;
  return TRUE;
}

static void
look (HolOccupancy *self, gpointer const *states, HolType type)
{
  gsize n_tiles = self->region.n_across * self->region.n_down;
  g_autofree guint8 *was_in_region = g_memdup2 (self->region.tiles, n_tiles);

  for (gsize tile = 0; tile < n_tiles; tile++)
    if (!self->occupied.tiles[tile] && (was_in_region[tile] || !self->is_known)
        && !is_empty (self, states, hol_type_get_size (type), tile))
      {
        self->occupied.tiles[tile] = 1;
        self->n_in_region += add_neighbourhood (self, &self->region, tile, 1);
        add_neighbourhood (self, &self->surroundings, tile, 2);
      }

  self->is_full = (double) self->n_in_region > FULL_SHARE * (double) n_tiles;
  self->is_known = TRUE;
  self->reach_left = MAX_REACH;
}

void
hol_occupancy_cover (HolOccupancy *self, gpointer const *states, HolType type, guint reach)
{
  self->is_full |= reach > MAX_REACH;
  if (self->is_full)
    return;

  if (!self->is_known || self->reach_left < reach)
    look (self, states, type);
  self->reach_left -= reach;
}

const HolRegion *
hol_occupancy_get_region (const HolOccupancy *self)
{
  return self->is_known && !self->is_full ? &self->region : NULL;
}

const HolRegion *
hol_occupancy_get_surroundings (const HolOccupancy *self)
{
  return hol_occupancy_get_region (self) != NULL ? &self->surroundings : NULL;
}
