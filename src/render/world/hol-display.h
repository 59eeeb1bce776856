/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <holling/host/hol-schema-host.h>

/* How a model's layers are drawn. The settings are parameters, so hol-values.h reads and checks
 * them. A model has those of the following that apply to it:
 *
 *   palette            `standard` or `color_blind`
 *   grid               `all`, or the layer to show alone, on a scale of its own
 *   show_life          the share of the colour that comes from the channels, not the ground
 *   show_3d, show_trails
 *   show_LAYER
 *   LAYER_gain         multiplies a channel
 *   LAYER_low_color, LAYER_high_color
 *   LAYER_color        of a channel or of agents
 *   ID_line_color      of an observable that is charted, and that no layer draws
 *
 * LAYER is the id of the grid or table, and then the value of the filter if there is one. For a
 * range circle it is the id of the radius. */
typedef struct
{
  HolSchema *model;
  HolSchema *settings;
  double *values; /* of the settings; change them freely */
  GStrv layer_ids;
} HolDisplay;

/* A layer as the settings have it. */
typedef struct
{
  const HolLayer *layer;
  gboolean is_shown;
  gboolean is_alone; /* on the scale of hol_color_on_scale() */
  gboolean has_trails;
  guint32 color;
  guint32 low_color;
  double high; /* the value that gives @color, after the gain */
} HolLayerStyle;

/* With the default settings. */
HolDisplay *hol_display_new (HolSchema *model);
HolDisplay *hol_display_copy (const HolDisplay *self);
void hol_display_free (HolDisplay *self);

/* Whether the model has a space and layers. An ODE has neither. */
gboolean hol_schema_has_view (const HolSchema *model);

gboolean hol_display_equal (const HolDisplay *self, const HolDisplay *other);
gboolean hol_display_is_3d (const HolDisplay *self);
HolLayerStyle hol_display_get_style (const HolDisplay *self, guint layer);

/* The colours of the species, for their charts: see hol-species.h. */
GHashTable *hol_display_dup_palette (const HolDisplay *self);

/* The share of a cell's colour that comes from the channels: 0 with none, and 1 with no ramp. */
double hol_display_get_life_share (const HolDisplay *self);

static inline gboolean
hol_layer_draws_grid (const HolLayer *layer)
{
  return layer->kind == HOL_LAYER_RAMP || layer->kind == HOL_LAYER_CHANNEL;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HolDisplay, hol_display_free)
