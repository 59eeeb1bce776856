/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-types.h"

G_BEGIN_DECLS

/*
 * An input is data that a run may take from a file, with `--input ID=FILE` or in the window. The
 * host reads and checks the file, and keeps its contents with the run. A model reads its inputs
 * from its init function on, and runs with their defaults where no file is given.
 *
 * Inputs and parameters share one set of ids. An input takes hol_param_set_help() and
 * hol_param_set_unit(), as a parameter does.
 */

/**
 * hol_schema_add_map:
 * @self: a schema
 * @id: the id of both the input and a grid
 * @label: its name
 * @value: what every cell holds when there is no file
 * @min: the least legal value, or `-INFINITY`
 * @max: the greatest legal value, or `INFINITY`
 *
 * Declares a grid of %HOL_TYPE_F32 that the host fills from a raster before the init function. From
 * then on it is like any other grid.
 *
 * The first raster of a run sets the width and height of the space, which must be two parameters. A
 * cell in which a map has no data is outside the world, and holds 0. See hol_world_get_mask().
 *
 * Returns: (transfer none): the input
 */
HOL_API HolParam *hol_schema_add_map (
    HolSchema *self, const char *id, const char *label, double value, double min, double max);

/**
 * hol_schema_add_zone:
 * @self: a schema
 * @id: the id of both the input and a grid
 * @label: its name
 *
 * Declares a map of %HOL_TYPE_U8 that marks a part of the world, such as a reserve or a road. It is
 * 1 where the raster has any number but 0. It is 0 everywhere else, even where the raster has no
 * data, since that is how shapes are usually rasterised.
 *
 * Returns: (transfer none): the input
 */
HOL_API HolParam *hol_schema_add_zone (HolSchema *self, const char *id, const char *label);

/**
 * hol_param_mark_lines:
 * @self: a zone
 *
 * Says that it is made of lines, such as fences. If its raster must be resampled, every cell that a
 * line touches is then marked, so that no gap opens in one.
 */
HOL_API void hol_param_mark_lines (HolParam *self);

/**
 * hol_schema_add_series:
 * @self: a schema
 * @id: the input's id
 * @label: its name
 * @value: its value at every time when there is no file
 * @min: the least legal value, or `-INFINITY`
 * @max: the greatest legal value, or `INFINITY`
 *
 * Declares a number that varies in time. A run that would go past the end of its file is refused.
 *
 * Returns: (transfer none): an input to read with hol_world_get_series()
 */
HOL_API HolParam *hol_schema_add_series (
    HolSchema *self, const char *id, const char *label, double value, double min, double max);

/**
 * hol_schema_add_input_table:
 * @self: a schema
 * @id: the input's id
 * @label: its name
 *
 * Declares rows of numbers, such as sites or the animals released. With no file it has no rows.
 *
 * Returns: (transfer none): an input to give columns with hol_param_add_column()
 */
HOL_API HolParam *hol_schema_add_input_table (HolSchema *self, const char *id, const char *label);

/**
 * hol_param_add_column:
 * @self: an input table
 * @id: the column's id, which is its heading in the file, in any letter case
 * @value: what it holds if the file lacks it, or `NAN` if the file must have it
 * @min: the least legal value, or `-INFINITY`
 * @max: the greatest legal value, or `INFINITY`
 */
HOL_API void
hol_param_add_column (HolParam *self, const char *id, double value, double min, double max);

/**
 * hol_world_has_input:
 * @self: a world
 * @input: an input's id
 *
 * Returns: whether a file was given for it
 */
HOL_API gboolean hol_world_has_input (HolWorld *self, const char *input);

/**
 * hol_world_get_series:
 * @self: a world
 * @input: the id of a series
 * @time: a model time, usually hol_world_get_time()
 *
 * Returns: the value in the last row that is not after @time, or else in the first
 */
HOL_API double hol_world_get_series (HolWorld *self, const char *input, double time);

/**
 * hol_world_get_input_column:
 * @self: a world
 * @input: the id of an input table
 * @column: one of its columns
 * @n_rows: (out) (optional): the number of rows
 *
 * Returns: (array length=n_rows) (transfer none) (nullable): the column, in the order of the file
 */
HOL_API const double *
hol_world_get_input_column (HolWorld *self, const char *input, const char *column, guint *n_rows);

G_END_DECLS
