/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-schema-private.h"

static HolLayer *
add_layer (HolSchema *self, HolLayerKind kind, const char *state, const char *label, guint32 color)
{
  HolLayer *layer = g_new0 (HolLayer, 1);

  layer->kind = kind;
  layer->state = g_strdup (state);
  layer->label = g_strdup (label != NULL ? label : state);
  layer->color = color;
  layer->high = 1;
  layer->size = 1;
  g_ptr_array_add (self->layers, layer);
  return layer;
}

HolLayer *
hol_schema_add_ramp_layer (
    HolSchema *self, const char *grid, const char *label, guint32 low, guint32 high)
{
  HolLayer *layer;

  g_return_val_if_fail (self != NULL && grid != NULL, NULL);

  layer = add_layer (self, HOL_LAYER_RAMP, grid, label, high);
  layer->low_color = low;
  return layer;
}

HolLayer *
hol_schema_add_channel_layer (HolSchema *self, const char *grid, const char *label, guint32 color)
{
  g_return_val_if_fail (self != NULL && grid != NULL, NULL);

  return add_layer (self, HOL_LAYER_CHANNEL, grid, label, color);
}

HolLayer *
hol_schema_add_agent_layer (
    HolSchema *self, const char *table, const char *label, guint32 color, HolShape shape)
{
  HolLayer *layer;

  g_return_val_if_fail (self != NULL && table != NULL && shape <= HOL_SHAPE_ARROW, NULL);

  layer = add_layer (self, HOL_LAYER_AGENTS, table, label, color);
  layer->shape = shape;
  return layer;
}

HolLayer *
hol_schema_add_range_layer (
    HolSchema *self, const char *table, const char *label, guint32 color, const char *radius)
{
  HolLayer *layer;

  g_return_val_if_fail (self != NULL && table != NULL && radius != NULL, NULL);

  layer = add_layer (self, HOL_LAYER_RANGE, table, label, color);
  layer->radius_param = g_strdup (radius);
  return layer;
}

HolLayer *
hol_schema_add_link_layer (HolSchema *self, const char *pairs, const char *label, guint32 color)
{
  g_return_val_if_fail (self != NULL && pairs != NULL, NULL);

  return add_layer (self, HOL_LAYER_LINKS, pairs, label, color);
}

void
hol_layer_set_range (HolLayer *self, double low, double high)
{
  g_return_if_fail (self != NULL && low < high);

  self->low = low;
  self->high = high;
}

void
hol_layer_set_end_labels (HolLayer *self, const char *low, const char *high)
{
  g_return_if_fail (self != NULL && low != NULL && high != NULL);

  hol_set_string (&self->low_label, low);
  hol_set_string (&self->high_label, high);
}

void
hol_layer_set_filter (HolLayer *self, const char *id, int value)
{
  g_return_if_fail (self != NULL);

  hol_set_string (&self->filter, id);
  self->filter_value = value;
}

void
hol_layer_set_size (HolLayer *self, double size)
{
  g_return_if_fail (self != NULL && size > 0);

  self->size = size;
}

void
hol_layer_set_size_column (HolLayer *self, const char *column)
{
  g_return_if_fail (self != NULL && self->kind == HOL_LAYER_AGENTS);

  hol_set_string (&self->size_column, column);
}

void
hol_layer_set_heading (HolLayer *self, const char *column)
{
  g_return_if_fail (self != NULL && self->kind == HOL_LAYER_AGENTS);

  hol_set_string (&self->heading, column);
}

void
hol_layer_set_trail (HolLayer *self, guint n_steps)
{
  g_return_if_fail (self != NULL && self->kind == HOL_LAYER_AGENTS);

  self->trail_steps = n_steps;
}

HolTool *
hol_schema_add_tool (HolSchema *self, const char *id, const char *label, double radius)
{
  HolTool *tool;

  g_return_val_if_fail (self != NULL && id != NULL && radius >= 0, NULL);

  tool = hol_schema_add_named (self, &self->tools, sizeof *tool, id, label);
  tool->radius = radius;
  return tool;
}

void
hol_tool_mark_continuous (HolTool *self)
{
  g_return_if_fail (self != NULL);

  self->is_continuous = TRUE;
}

void
hol_schema_set_tool_func (HolSchema *self,
                          HolToolFunc func,
                          gpointer user_data,
                          GDestroyNotify destroy)
{
  g_return_if_fail (self != NULL);

  hol_callback_set (&self->apply_tool, G_CALLBACK (func), user_data, destroy);
}
