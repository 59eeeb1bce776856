/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-space.h"

G_BEGIN_DECLS

/*
 * A cell is named by its place in a grid, `y * width + x`. On a map, the cells with no data are
 * outside the world. No mean counts them, no point is picked in them, and no call moves an agent
 * into one.
 */

/**
 * HOL_NO_CELL:
 *
 * The cell of a point that is outside the world.
 */
#define HOL_NO_CELL G_MAXSIZE

/**
 * HOL_MAX_NEIGHBOURS:
 *
 * The most cells that hol_world_list_neighbours() gives.
 */
#define HOL_MAX_NEIGHBOURS 8

/**
 * hol_world_get_n_cells:
 * @self: a world
 *
 * Returns: the length of a grid, which counts the cells that are outside the world too
 */
HOL_API gsize hol_world_get_n_cells (HolWorld *self);

/**
 * hol_world_get_mask:
 * @self: a world
 *
 * Returns: (transfer none): a grid that is 1 in the world and 0 outside it
 */
HOL_API const guint8 *hol_world_get_mask (HolWorld *self);

/**
 * hol_world_get_cell_size:
 * @self: a world
 *
 * A model that declares a parameter `dx` lets its users set this, and a map then sets `dx`.
 *
 * Returns: the side of a cell in kilometres: `dx`, or else what the map says, or else 1
 */
HOL_API double hol_world_get_cell_size (HolWorld *self);

/**
 * hol_world_find_cell:
 * @self: a world
 * @point: any position
 *
 * Returns: the cell that holds it, round a torus, or %HOL_NO_CELL
 */
HOL_API gsize hol_world_find_cell (HolWorld *self, HolPoint point);

/**
 * hol_world_get_cell_centre:
 * @self: a world
 * @cell: a cell
 *
 * Returns: its middle, on the ground
 */
HOL_API HolPoint hol_world_get_cell_centre (HolWorld *self, gsize cell);

/**
 * hol_world_list_neighbours:
 * @self: a world
 * @cell: a cell
 * @metric: %HOL_METRIC_CHEBYSHEV for the 8 cells around it, or any other for the 4 at its sides
 * @neighbours: (array fixed-size=8) (out caller-allocates): room for %HOL_MAX_NEIGHBOURS
 *
 * Leaves out what is beyond a wall or outside the world, and a corner that lies between two such.
 *
 * Returns: how many there are
 */
HOL_API guint hol_world_list_neighbours (HolWorld *self,
                                         gsize cell,
                                         HolMetric metric,
                                         gsize *neighbours);

/**
 * hol_table_get_cell:
 * @self: a table with positions
 * @row: a row
 *
 * Returns: the cell under the agent, or the nearest to one that has strayed beyond a wall
 */
HOL_API gsize hol_table_get_cell (HolTable *self, HolRow row);

/**
 * hol_table_move_to_cell:
 * @self: a table of agents that live on cells
 * @row: a row
 * @cell: where the agent goes, as by hol_table_move()
 */
HOL_API void hol_table_move_to_cell (HolTable *self, HolRow row, gsize cell);

/**
 * hol_table_get_occupant:
 * @self: a table of agents that live on cells
 * @cell: a cell
 * @place: which of the living agents on it, from 0 for the first born
 *
 * With hol_table_get_occupancy(), this picks one at random, however crowded the cell is. It counts
 * as a search of the table.
 *
 * Returns: its row, or %HOL_NO_ROW if there are too few
 */
HOL_API HolRow hol_table_get_occupant (HolTable *self, gsize cell, guint place);

/**
 * hol_table_hop:
 * @self: a table with positions
 * @row: a row
 * @random: the draws to use, of which it takes one
 * @metric: which cells are neighbours, as for hol_world_list_neighbours()
 * @weights: (nullable): a grid of how attractive each cell is, or %NULL if all are alike
 *
 * Moves the agent to its own cell or a neighbour, with chances in proportion to their weights. A
 * cell whose weight is 0 or less is closed, and no agent slips between two that meet at a corner.
 * One that moves freely keeps its place within the cell.
 *
 * Returns: the cell that it is then in
 */
HOL_API gsize hol_table_hop (
    HolTable *self, HolRow row, HolRandom *random, HolMetric metric, const float *weights);

/**
 * hol_table_scatter:
 * @self: a table with positions
 * @n_agents: how many to add
 * @error: where to say that they would not fit
 *
 * Adds agents anywhere in the world, with 0 in their other columns, by the stream `"place"`.
 *
 * Returns: whether there was room
 */
HOL_API gboolean hol_table_scatter (HolTable *self, gsize n_agents, GError **error);

G_END_DECLS
