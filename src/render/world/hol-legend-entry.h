/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-display.h"
#include <cairo.h>

#define HOL_SWATCH_HEIGHT 14

typedef enum
{
  HOL_SWATCH_RAMP,
  HOL_SWATCH_SCALE, /* of a grid that is shown alone */
  HOL_SWATCH_PATCH,
  HOL_SWATCH_MARK,
  HOL_SWATCH_CIRCLE,
  HOL_SWATCH_LINE,
} HolSwatch;

/* Reads, in one line: @before, the swatch, @after. */
typedef struct
{
  char *before; /* or NULL */
  char *after;
  char *low; /* the end of @before, which follows the layer's label; or NULL */
  HolSwatch swatch;
  guint32 color;
  guint32 low_color;
  HolShape shape;
  const HolLayer *layer;
} HolLegendEntry;

/* A HolLegendEntry for each layer that is shown: the ground, then what lives, then the rest. */
GPtrArray *hol_display_list_legend (const HolDisplay *display);

int hol_legend_entry_get_swatch_width (const HolLegendEntry *self);

/* Draws with the top left corner at the origin. */
void hol_legend_entry_draw_swatch (const HolLegendEntry *self, cairo_t *cr);
