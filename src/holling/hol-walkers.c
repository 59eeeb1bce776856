/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-walkers.h"
#include "hol-cell-index-private.h"

enum
{
  LEFT,
  RIGHT,
  UP,
  DOWN,
  STAY,
};

/* Twelve places can be shared equally among one, two, three or four directions. */
/* clang-format off */
#define ONE(a)           { a, a, a, a, a, a, a, a, a, a, a, a }
#define TWO(a, b)        { a, a, a, a, a, a, b, b, b, b, b, b }
#define THREE(a, b, c)   { a, a, a, a, b, b, b, b, c, c, c, c }
#define FOUR(a, b, c, d) { a, a, a, b, b, b, c, c, c, d, d, d }

/* By HolDirections. */
static const guint8 picks[HOL_ALL_DIRECTIONS + 1][12] = {
  ONE (STAY),     ONE (LEFT),             ONE (RIGHT),             TWO (LEFT, RIGHT),
  ONE (UP),       TWO (LEFT, UP),         TWO (RIGHT, UP),         THREE (LEFT, RIGHT, UP),
  ONE (DOWN),     TWO (LEFT, DOWN),       TWO (RIGHT, DOWN),       THREE (LEFT, RIGHT, DOWN),
  TWO (UP, DOWN), THREE (LEFT, UP, DOWN), THREE (RIGHT, UP, DOWN), FOUR (LEFT, RIGHT, UP, DOWN),
};
/* clang-format on */

/* Inland is away from the edges, and on a map is nowhere. */
HolWalkers
hol_table_line_up (HolTable *self, HolStream stream)
{
  const HolWorld *world = self->world;
  gint32 *x = hol_table_get_i32 (self, "x");
  gint32 *y = x != NULL ? hol_table_get_i32 (self, "y") : NULL;
  guint n_turns;
  const HolRow *order;

  /* They do not live on cells. With no turns, the step gets to its end and reports that. */
  if (y == NULL)
    return (HolWalkers){ .n_turns = 0 };

  order = hol_table_shuffle (self, stream, &n_turns);
  return (HolWalkers){
    .n_turns = n_turns,
    .table = self,
    .order = order,
    .x = x,
    .y = y,
    .width = (gsize) world->size[0],
    .inland_width = world->mask == NULL ? (guint) MAX (world->size[0] - 2, 0) : 0,
    .inland_height = (guint) MAX (world->size[1] - 2, 0),
    .is_tracked = &self->index.is_tracked,
    .picks = (const guint8 *) picks,
  };
}

HolSides
hol_table_get_sides (HolTable *self, HolRow row)
{
  const HolWorld *world = self->world;
  HolSides sides = { .open = HOL_ALL_DIRECTIONS, .row = row };
  HolCells grid;
  gsize x, y, width, height, cell;

  g_return_val_if_fail (self->on_cells && world->n_cells > 0 && row <= self->capacity,
                        (HolSides){ .row = HOL_NO_ROW });

  grid = hol_table_get_cells (self);
  width = MAX (grid.width, 1);
  height = MAX (grid.height, 1);
  x = (guint) grid.x[row];
  y = (guint) grid.y[row];
  if (x >= width || y >= height)
    {
      cell = hol_table_get_cell (self, row);
      x = cell % width;
      y = cell / width;
    }

  cell = y * width + x;
  sides.cells[LEFT] = (x > 0 ? cell : cell + width) - 1;
  sides.cells[RIGHT] = (x + 1 < width ? cell : cell - width) + 1;
  sides.cells[UP] = (y > 0 ? cell : cell + width * height) - width;
  sides.cells[DOWN] = (y + 1 < height ? cell : cell - width * height) + width;
  sides.cells[STAY] = cell;
  if (world->is_torus && world->mask == NULL)
    return sides;

  const gboolean is_edge[] = { x == 0, x + 1 == width, y == 0, y + 1 == height };

  for (guint way = LEFT; way <= DOWN; way++)
    if ((is_edge[way] && !world->is_torus) || !hol_world_holds_cell (world, sides.cells[way]))
      {
        sides.open &= ~(1U << way);
        sides.cells[way] = cell;
      }
  return sides;
}
