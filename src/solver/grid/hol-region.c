/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-region.h"

void
hol_region_init (HolRegion *self, gsize width, gsize height)
{
  *self = (HolRegion){ width, height, MAX (width / HOL_TILE_WIDTH, 1),
                       MAX (height / HOL_TILE_HEIGHT, 1) };
  self->tiles = g_new0 (guint8, self->n_across * self->n_down);
}

static gsize
get_left (const HolRegion *self, gsize across)
{
  return across < self->n_across ? across * HOL_TILE_WIDTH : self->width;
}

static gsize
get_top (const HolRegion *self, gsize down)
{
  return down < self->n_down ? down * HOL_TILE_HEIGHT : self->height;
}

HolCellBox
hol_region_get_tile (const HolRegion *self, gsize tile)
{
  gsize across = tile % self->n_across, down = tile / self->n_across;
  gssize left = (gssize) get_left (self, across), top = (gssize) get_top (self, down);

  return (HolCellBox){ left, top, (gssize) get_left (self, across + 1) - left,
                       (gssize) get_top (self, down + 1) - top };
}

gsize
hol_region_count_cells (const HolRegion *self)
{
  gsize n_cells = 0;

  for (gsize down = 0; down < self->n_down; down++)
    for (gsize across = 0; across < self->n_across; across++)
      n_cells += self->tiles[down * self->n_across + across]
                 * (get_left (self, across + 1) - get_left (self, across))
                 * (get_top (self, down + 1) - get_top (self, down));
  return n_cells;
}

/* The first tile of a row of them, from @across on, that is @wanted; or else their number. */
static gsize
find_tile (const HolRegion *self, gsize down, gsize across, guint8 wanted)
{
  const guint8 *row = self->tiles + down * self->n_across;
  const guint8 *found = memchr (row + across, wanted, self->n_across - across);

  return found != NULL ? (gsize) (found - row) : self->n_across;
}

gboolean
hol_region_next_run (const HolRegion *self, HolCellRun *run, gsize end)
{
  gsize cell = run->end;

  if (self == NULL)
    {
      *run = (HolCellRun){ cell, end };
      return cell < end;
    }

  for (; cell < end; cell += self->width - cell % self->width)
    {
      gsize x = cell % self->width;
      gsize down = MIN (cell / self->width / HOL_TILE_HEIGHT, self->n_down - 1);
      gsize first = find_tile (self, down, MIN (x / HOL_TILE_WIDTH, self->n_across - 1), 1);

      if (first < self->n_across)
        {
          run->begin = cell - x + MAX (x, get_left (self, first));
          run->end = MIN (cell - x + get_left (self, find_tile (self, down, first, 0)), end);
          return run->begin < end;
        }
    }
  return FALSE;
}
