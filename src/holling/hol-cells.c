/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-world-private.h"

#include <string.h>

/* The cell itself, its sides, and then its corners. Corner i lies between sides i and i + 1. */
#define N_SIDES 4
static const int moves[1 + HOL_MAX_NEIGHBOURS][2] = {
  { 0, 0 }, { 1, 0 }, { 0, 1 }, { -1, 0 }, { 0, -1 }, { 1, 1 }, { -1, 1 }, { -1, -1 }, { 1, -1 },
};

gsize
hol_world_get_n_cells (HolWorld *self)
{
  return self->n_cells;
}

const guint8 *
hol_world_get_mask (HolWorld *self)
{
  g_return_val_if_fail (self->phase != HOL_PHASE_VALIDATE, NULL);

  if (self->mask != NULL)
    return g_bytes_get_data (self->mask, NULL);

  if (self->full_mask == NULL)
    self->full_mask = memset (g_malloc (self->n_cells + 1), TRUE, self->n_cells);
  return self->full_mask;
}

double
hol_world_get_cell_size (HolWorld *self)
{
  if (hol_list_find (&self->schema->params, "dx") != NULL)
    return hol_world_get_real (self, "dx");
  return self->map_cell_size > 0 ? self->map_cell_size : 1;
}

static gsize
find_nearest_cell (HolWorld *self, HolPoint point)
{
  HolPoint inside = hol_world_confine (self, point);
  gsize x = inside.x > 0 ? (gsize) inside.x : 0;
  gsize y = inside.y > 0 ? (gsize) inside.y : 0;

  return y * (gsize) self->size[0] + x;
}

/* A position that is stored as a float may round into the next cell, so both count. */
gboolean
hol_world_is_masked_at (HolWorld *self, HolPoint point)
{
  /* GCC 12 drops a pair of casts to float and back when it makes one vector of them. */
  volatile float x = (float) point.x, y = (float) point.y;

  return self->mask != NULL
         && (!hol_world_holds_cell (self, find_nearest_cell (self, point))
             || !hol_world_holds_cell (self, find_nearest_cell (self, (HolPoint){ x, y })));
}

gsize
hol_world_find_cell (HolWorld *self, HolPoint point)
{
  gsize cell = find_nearest_cell (self, point);
  gboolean is_within = self->is_torus ? isfinite (point.x) && isfinite (point.y)
                                      : point.x >= 0 && point.x < self->size[0] && point.y >= 0
                                            && point.y < self->size[1];

  return is_within && hol_world_holds_cell (self, cell) ? cell : HOL_NO_CELL;
}

HolPoint
hol_world_get_cell_centre (HolWorld *self, gsize cell)
{
  gsize width = MAX (self->size[0], 1);
  gsize row = cell / width;

  return (HolPoint){ cell % width + 0.5, row + 0.5 };
}

/* Gives the cell that each of the moves leads to, and its weight, which is 0 if it is closed. */
static int
look_around (const HolWorld *self,
             gsize cell,
             HolMetric metric,
             const float *grid,
             gsize *cells,
             double *weights)
{
  int width = self->size[0], height = self->size[1];
  int column = (int) (cell % width), row = (int) (cell / width);
  int n_moves = 1 + (metric == HOL_METRIC_CHEBYSHEV ? HOL_MAX_NEIGHBOURS : N_SIDES);

  for (int i = 0; i < n_moves; i++)
    {
      int x = column + moves[i][0], y = row + moves[i][1];
      gboolean is_open = x >= 0 && x < width && y >= 0 && y < height;

      if (!is_open && self->is_torus)
        {
          x = (x + width) % width;
          y = (y + height) % height;
          is_open = TRUE;
        }
      if (i > N_SIDES)
        is_open &= weights[i - N_SIDES] > 0 || weights[1 + (i - N_SIDES) % N_SIDES] > 0;

      cells[i] = (gsize) y * width + x;
      weights[i] = !is_open || !hol_world_holds_cell (self, cells[i]) ? 0
                   : grid != NULL                                     ? grid[cells[i]]
                                                                      : 1;
    }
  return n_moves;
}

guint
hol_world_list_neighbours (HolWorld *self, gsize cell, HolMetric metric, gsize *neighbours)
{
  gsize cells[G_N_ELEMENTS (moves)];
  double weights[G_N_ELEMENTS (moves)];
  guint n_open = 0;

  g_return_val_if_fail (cell < self->n_cells, 0);

  for (int i = 1, n_moves = look_around (self, cell, metric, NULL, cells, weights); i < n_moves;
       i++)
    if (weights[i] > 0)
      neighbours[n_open++] = cells[i];
  return n_open;
}

gsize
hol_table_get_cell (HolTable *self, HolRow row)
{
  g_return_val_if_fail (self->n_axes > 0 && row <= self->capacity, 0);

  return find_nearest_cell (self->world, hol_table_read_position (self, row));
}

/* The same place within another cell, or its last if a float cannot tell that from the next. */
static double
shift_into (double position, double corner)
{
  return MIN ((float) (corner + position - floor (position)), nextafterf ((float) corner + 1, 0));
}

gsize
hol_table_hop (
    HolTable *self, HolRow row, HolRandom *random, HolMetric metric, const float *weights)
{
  gsize cell = hol_table_get_cell (self, row);
  gsize cells[G_N_ELEMENTS (moves)];
  double chances[G_N_ELEMENTS (moves)];
  HolPoint from, to;
  int move;

  g_return_val_if_fail (cell < self->world->n_cells, 0);

  move = hol_random_choose (random, chances,
                            look_around (self->world, cell, metric, weights, cells, chances));
  if (move <= 0 || !hol_table_row_lives (self, row))
    return cell;

  from = hol_table_read_position (self, row);
  to = hol_world_get_cell_centre (self->world, cells[move]);
  hol_table_move (
      self, row,
      (HolPoint){ shift_into (from.x, floor (to.x)), shift_into (from.y, floor (to.y)), from.z });
  return cells[move];
}

gboolean
hol_table_scatter (HolTable *self, gsize n_agents, GError **error)
{
  HolStream stream = hol_world_get_stream (self->world, "place");

  g_return_val_if_fail (self->n_axes > 0, FALSE);

  if (!hol_table_reserve (self, n_agents, error))
    return FALSE;

  for (gsize i = 0; i < n_agents; i++)
    {
      HolRow row = hol_table_add (self);
      HolRandom random = hol_random_open (stream, self->ids[row]);

      hol_table_move (self, row, hol_world_pick_anywhere (self->world, &random));
    }
  return TRUE;
}
