/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* The last tile of a row or a column takes in the remainder, so none is smaller than this unless
 * the grid is. */
#define HOL_TILE_WIDTH 32
#define HOL_TILE_HEIGHT 64

/* Some of the tiles of a grid. Wherever a region may be NULL, that is the whole grid. */
typedef struct
{
  gsize width; /* in cells */
  gsize height;
  gsize n_across;
  gsize n_down;
  guint8 *tiles; /* 1 for each that it has, and 0 for the others */
} HolRegion;

/* Cells in the order of memory, which may span rows. */
typedef struct
{
  gsize begin;
  gsize end;
} HolCellRun;

typedef struct
{
  gssize left;
  gssize top;
  gssize width;
  gssize height;
} HolCellBox;

/* Makes it empty. The caller frees the tiles. */
void hol_region_init (HolRegion *self, gsize width, gsize height);

HolCellBox hol_region_get_tile (const HolRegion *self, gsize tile);

gsize hol_region_count_cells (const HolRegion *self);

/* Moves @run on to the next cells of @self, which may be NULL, from its end up to @end. Returns
 * FALSE if there are none. */
gboolean hol_region_next_run (const HolRegion *self, HolCellRun *run, gsize end);
