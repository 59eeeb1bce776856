/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-cells.h"

G_BEGIN_DECLS

/*
 * For agents that live on cells, and take turns to look at the four cells beside them and step to
 * one. These calls are inlined, leave the processor no choice to guess at, and fetch what later
 * turns will need.
 */

/* The reference lists only what looks like an ordinary function. */
#ifdef __GI_SCANNER__
#define HOL_INLINE
#else
#define HOL_INLINE static inline
#endif

/**
 * HolDirections:
 * @HOL_LEFT: to a lower x
 * @HOL_RIGHT: to a higher x
 * @HOL_UP: to a lower y
 * @HOL_DOWN: to a higher y
 * @HOL_ALL_DIRECTIONS: all four
 *
 * A set of directions.
 */
typedef enum /*< flags >*/
{
  HOL_LEFT = 1 << 0,
  HOL_RIGHT = 1 << 1,
  HOL_UP = 1 << 2,
  HOL_DOWN = 1 << 3,
  HOL_ALL_DIRECTIONS = (1 << 4) - 1,
} HolDirections;

/**
 * HolSides:
 * @cells: the cells to the left, to the right, up and down, and last the agent's own, which also
 *   stands in for any that is not open
 * @open: the directions that lead neither through a wall nor out of the world
 * @row: the agent
 *
 * What is around one agent, until it moves.
 */
typedef struct
{
  gsize cells[5];
  HolDirections open;
  HolRow row;

  /*< private >*/
  gboolean is_inland;
  gsize later_cell;
  gsize width;
} HolSides;

/**
 * HolWalkers:
 * @n_turns: how many agents there are
 *
 * The agents of a table in the order of their turns, kept on the stack.
 */
typedef struct
{
  guint n_turns;

  /*< private >*/
  HolTable *table;
  const HolRow *order;
  gint32 *x;
  gint32 *y;
  gsize width;
  guint inland_width;
  guint inland_height;
  const gboolean *is_tracked;
  const guint8 *picks;
} HolWalkers;

/**
 * hol_table_line_up:
 * @self: a table of agents that live on cells
 * @stream: the draws to use
 *
 * Gives each living agent a turn, by hol_table_shuffle().
 *
 * Returns: the turns, which are good until the table is shuffled again
 */
HOL_API HolWalkers hol_table_line_up (HolTable *self, HolStream stream);

/**
 * hol_table_get_sides:
 * @self: a table of agents that live on cells
 * @row: a row
 *
 * Returns: the cells beside the agent, round a torus
 */
HOL_API HolSides hol_table_get_sides (HolTable *self, HolRow row);

/**
 * hol_walkers_look:
 * @self: the walkers
 * @turn: a number less than their `n_turns`
 *
 * Returns: hol_table_get_sides() of the agent whose turn that is
 */
HOL_INLINE HolSides hol_walkers_look (const HolWalkers *self, guint turn);

/**
 * hol_sides_find:
 * @sides: a pointer to #HolSides
 * @grid: a grid of any type
 *
 * Returns: the open directions in which the grid is above 0
 */
#define hol_sides_find(sides, grid)                                                                \
  (_hol_sides_fetch (sides, grid, sizeof *(grid)),                                                 \
   (HolDirections) ((sides)->open                                                                  \
                    & (((grid)[(sides)->cells[0]] > 0) + 2 * ((grid)[(sides)->cells[1]] > 0)       \
                       + 4 * ((grid)[(sides)->cells[2]] > 0)                                       \
                       + 8 * ((grid)[(sides)->cells[3]] > 0))))

/**
 * hol_directions_prefer:
 * @best: some directions
 * @others: some more
 *
 * Returns: @best, or @others if that is empty
 */
HOL_INLINE HolDirections hol_directions_prefer (HolDirections best, HolDirections others);

/**
 * hol_walkers_step:
 * @self: the walkers
 * @sides: what is around a living agent
 * @choices: the directions that it may take
 * @draw: a uniform number from 0 up to 1, such as from hol_random_fill()
 *
 * Moves the agent in one of the @choices that are open, each as likely as the others. If there is
 * none, it stays. Searches of the table see the move.
 *
 * Returns: the cell that it is then in
 */
HOL_INLINE gsize hol_walkers_step (const HolWalkers *self,
                                   const HolSides *sides,
                                   HolDirections choices,
                                   float draw);

#ifndef __GI_SCANNER__

/* Serves hol_sides_find(). The addresses may be outside the grid, and are never read. */
__attribute__ ((always_inline)) static inline void
_hol_sides_fetch (const HolSides *self, gconstpointer grid, gsize cell_size)
{
  guintptr middle = (guintptr) grid + self->later_cell * cell_size;

  for (gsize line = 0; line < 3; line++)
    __builtin_prefetch (
        (gconstpointer) (middle + (line - 1) * self->width * cell_size)); /* NOLINT */
}

static inline HolSides
hol_walkers_look (const HolWalkers *self, guint turn)
{
  HolRow row = self->order[turn];
  HolRow later = self->order[MIN (turn + 8, self->n_turns - 1)];
  HolRow latest = self->order[MIN (turn + 16, self->n_turns - 1)];
  guint x = (guint) self->x[row];
  guint y = (guint) self->y[row];
  gsize cell = y * self->width + x;
  HolSides sides = {
    { cell - 1, cell + 1, cell - self->width, cell + self->width, cell },
    HOL_ALL_DIRECTIONS,
    row,
    TRUE,
    0,
    0,
  };

  if (G_UNLIKELY (x - 1 >= self->inland_width || y - 1 >= self->inland_height))
    return hol_table_get_sides (self->table, row);

  __builtin_prefetch (&self->x[latest]);
  __builtin_prefetch (&self->y[latest]);
  sides.later_cell = (guint) self->y[later] * self->width + (guint) self->x[later];
  sides.width = self->width;
  return sides;
}

static inline HolDirections
hol_directions_prefer (HolDirections best, HolDirections others)
{
  return (HolDirections) (best | (others & -(guint) (best == 0)));
}

static inline gsize
hol_walkers_step (const HolWalkers *self, const HolSides *sides, HolDirections choices, float draw)
{
  static const gint8 across[] = { -1, 1, 0, 0, 0 };
  static const gint8 down[] = { 0, 0, -1, 1, 0 };
  guint twelfth = (guint) (int) ((double) draw * 12);
  guint way = self->picks[12 * (choices & sides->open) + MIN (twelfth, 11)];

  if (G_UNLIKELY (!sides->is_inland || *self->is_tracked))
    hol_table_move_to_cell (self->table, sides->row, sides->cells[way]);
  else
    {
      self->x[sides->row] += across[way];
      self->y[sides->row] += down[way];
    }
  return sides->cells[way];
}

#endif

G_END_DECLS
