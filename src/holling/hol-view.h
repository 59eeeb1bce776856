/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-types.h"

G_BEGIN_DECLS

/**
 * HolLayer:
 *
 * A hint on how to draw some state. Layers are drawn in the order declared, and the host derives
 * the legend and the display settings from them. Colours are `0xRRGGBB`.
 */

/**
 * HolShape:
 * @HOL_SHAPE_CIRCLE: a disc
 * @HOL_SHAPE_TRIANGLE: a triangle
 * @HOL_SHAPE_SQUARE: a square
 * @HOL_SHAPE_DIAMOND: a square on its corner
 * @HOL_SHAPE_CROSS: a plus sign
 * @HOL_SHAPE_STAR: a star of five points
 * @HOL_SHAPE_HEXAGON: a hexagon
 * @HOL_SHAPE_ARROW: an arrowhead, for agents with a heading
 *
 * The mark for an agent.
 */
typedef enum
{
  HOL_SHAPE_CIRCLE,
  HOL_SHAPE_TRIANGLE,
  HOL_SHAPE_SQUARE,
  HOL_SHAPE_DIAMOND,
  HOL_SHAPE_CROSS,
  HOL_SHAPE_STAR,
  HOL_SHAPE_HEXAGON,
  HOL_SHAPE_ARROW,
} HolShape;

/**
 * hol_schema_add_ramp_layer:
 * @self: a schema
 * @grid: the grid to draw
 * @label: its name in the legend
 * @low: the colour at the low end of its range
 * @high: the colour at the high end
 *
 * Returns: (transfer none): a layer that paints the ground
 */
HOL_API HolLayer *hol_schema_add_ramp_layer (
    HolSchema *self, const char *grid, const char *label, guint32 low, guint32 high);

/**
 * hol_schema_add_channel_layer:
 * @self: a schema
 * @grid: the grid to draw
 * @label: its name in the legend
 * @color: the colour at the high end of its range
 *
 * Returns: (transfer none): a layer whose light is added to the other channels', over the ground
 */
HOL_API HolLayer *
hol_schema_add_channel_layer (HolSchema *self, const char *grid, const char *label, guint32 color);

/**
 * hol_schema_add_agent_layer:
 * @self: a schema
 * @table: a table with positions
 * @label: its name in the legend
 * @color: the colour of the marks
 * @shape: their shape
 *
 * Returns: (transfer none): a layer with a mark for each agent
 */
HOL_API HolLayer *hol_schema_add_agent_layer (
    HolSchema *self, const char *table, const char *label, guint32 color, HolShape shape);

/**
 * hol_schema_add_range_layer:
 * @self: a schema
 * @table: a table with positions
 * @label: its name in the legend
 * @color: the colour of the circles
 * @radius: the parameter that holds their radius
 *
 * Returns: (transfer none): a layer with a circle around each agent
 */
HOL_API HolLayer *hol_schema_add_range_layer (
    HolSchema *self, const char *table, const char *label, guint32 color, const char *radius);

/**
 * hol_schema_add_link_layer:
 * @self: a schema
 * @pairs: a table of pairs
 * @label: its name in the legend
 * @color: the colour of the lines
 *
 * Returns: (transfer none): a layer with a line for each pair
 */
HOL_API HolLayer *
hol_schema_add_link_layer (HolSchema *self, const char *pairs, const char *label, guint32 color);

/**
 * hol_layer_set_range:
 * @self: a ramp or channel layer
 * @low: the value at the low end; 0 unless set
 * @high: the value at the high end; 1 unless set
 */
HOL_API void hol_layer_set_range (HolLayer *self, double low, double high);

/**
 * hol_layer_set_end_labels:
 * @self: a ramp layer
 * @low: what the low end means, such as "Infertile"
 * @high: what the high end means
 */
HOL_API void hol_layer_set_end_labels (HolLayer *self, const char *low, const char *high);

/**
 * hol_layer_set_filter:
 * @self: a layer
 * @id: a column of the layer's table or, for a layer that draws a grid, another grid
 * @value: the value that the agents or cells to draw have there
 */
HOL_API void hol_layer_set_filter (HolLayer *self, const char *id, int value);

/**
 * hol_layer_set_size:
 * @self: an agent layer
 * @size: the width of a mark, in cells; 1 unless set
 */
HOL_API void hol_layer_set_size (HolLayer *self, double size);

/**
 * hol_layer_set_size_column:
 * @self: an agent layer
 * @column: the column by which the width of each mark is multiplied
 */
HOL_API void hol_layer_set_size_column (HolLayer *self, const char *column);

/**
 * hol_layer_set_heading:
 * @self: an agent layer
 * @column: the column that turns each mark, in radians from the x axis toward the y axis
 */
HOL_API void hol_layer_set_heading (HolLayer *self, const char *column);

/**
 * hol_layer_set_trail:
 * @self: an agent layer
 * @n_steps: how many steps of each agent's path to show, fading
 */
HOL_API void hol_layer_set_trail (HolLayer *self, guint n_steps);

/**
 * HolToolFunc:
 * @world: the world to change
 * @tool: the tool's id
 * @at: where it was used, which is within the walls, though maybe on a cell with no data
 * @radius: the radius of the brush
 * @user_data: (closure): the data given with the function
 * @error: where to say why the function failed
 *
 * Applies a tool, between two steps. The rules of #HolWorldFunc hold.
 *
 * Returns: %FALSE, with @error set, to stop the run
 */
typedef gboolean (*HolToolFunc) (HolWorld *world,
                                 const char *tool,
                                 const HolPoint *at,
                                 double radius,
                                 gpointer user_data,
                                 GError **error);

/**
 * hol_schema_add_tool:
 * @self: a schema
 * @id: the tool's id
 * @label: what it does, as a command
 * @radius: the brush's radius at first, or 0 for a tool that acts on one point
 *
 * Returns: (transfer none): a tool that acts once for each click
 */
HOL_API HolTool *
hol_schema_add_tool (HolSchema *self, const char *id, const char *label, double radius);

/**
 * hol_tool_mark_continuous:
 * @self: a tool
 *
 * Makes the tool act all along a drag, as paint does.
 */
HOL_API void hol_tool_mark_continuous (HolTool *self);

/**
 * hol_schema_set_tool_func:
 * @self: a schema
 * @func: (scope notified): applies any of the model's tools
 * @user_data: data for @func
 * @destroy: (nullable): frees @user_data
 */
HOL_API void hol_schema_set_tool_func (HolSchema *self,
                                       HolToolFunc func,
                                       gpointer user_data,
                                       GDestroyNotify destroy);

G_END_DECLS
