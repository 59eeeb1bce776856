/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-random.h"

G_BEGIN_DECLS

/**
 * HolMetric:
 * @HOL_METRIC_EUCLIDEAN: the straight line
 * @HOL_METRIC_PLANAR: the straight line on the ground, whatever the heights
 * @HOL_METRIC_CHEBYSHEV: the longest side, so that 8 cells are within 1
 * @HOL_METRIC_MANHATTAN: the sum of the sides, so that 4 cells are within 1
 *
 * How distance is measured. On a torus it is always the shortest way round.
 */
typedef enum
{
  HOL_METRIC_EUCLIDEAN,
  HOL_METRIC_PLANAR,
  HOL_METRIC_CHEBYSHEV,
  HOL_METRIC_MANHATTAN,
} HolMetric;

/**
 * hol_schema_set_space:
 * @self: a schema
 * @width: the parameter that holds the width
 * @height: the one that holds the height, which may be the same
 * @depth: (nullable): the one that holds the extent of z, in three dimensions
 *
 * Gives the model a space, bounded by walls. The parameters take effect on reset, and are integers
 * if the model has grids.
 */
HOL_API void
hol_schema_set_space (HolSchema *self, const char *width, const char *height, const char *depth);

/**
 * hol_schema_set_torus:
 * @self: a schema
 * @choice: (nullable): a choice with the option `torus`, or %NULL for always
 *
 * Joins the opposite edges of the space, on every axis.
 */
HOL_API void hol_schema_set_torus (HolSchema *self, const char *choice);

/**
 * hol_world_get_size:
 * @self: a world
 *
 * Returns: the width, height and depth of the space
 */
HOL_API HolPoint hol_world_get_size (HolWorld *self);

/**
 * hol_world_get_offset:
 * @self: a world
 * @from: a position
 * @to: another
 *
 * Returns: the shortest move from @from to @to
 */
HOL_API HolPoint hol_world_get_offset (HolWorld *self, HolPoint from, HolPoint to);

/**
 * hol_world_get_distance:
 * @self: a world
 * @metric: how to measure
 * @from: a position
 * @to: another
 *
 * Returns: the distance between them
 */
HOL_API double
hol_world_get_distance (HolWorld *self, HolMetric metric, HolPoint from, HolPoint to);

/**
 * hol_world_confine:
 * @self: a world
 * @point: any position
 *
 * Returns: @point wrapped round a torus, or stopped just inside the walls
 */
HOL_API HolPoint hol_world_confine (HolWorld *self, HolPoint point);

/**
 * hol_world_pick_point:
 * @self: a world
 * @random: the draws to use
 * @centre: the centre of a disc
 * @radius: its radius
 *
 * On a map it is drawn again until it is in the world, and is the nearest cell if the disc misses.
 *
 * Returns: a point drawn uniformly from the disc and then confined, at the height of @centre
 */
HOL_API HolPoint hol_world_pick_point (HolWorld *self,
                                       HolRandom *random,
                                       HolPoint centre,
                                       double radius);

/**
 * hol_world_pick_anywhere:
 * @self: a world
 * @random: the draws to use
 *
 * Returns: a point drawn uniformly from the ground of the whole world
 */
HOL_API HolPoint hol_world_pick_anywhere (HolWorld *self, HolRandom *random);

/**
 * hol_world_fill_disc:
 * @self: a world
 * @grid: a grid's id
 * @centre: a position
 * @radius: a distance
 * @value: the value to give
 *
 * Sets the cell that holds @centre, and every cell within @radius of that cell, but none that is
 * outside the world.
 */
HOL_API void hol_world_fill_disc (
    HolWorld *self, const char *grid, HolPoint centre, double radius, double value);

G_END_DECLS
