/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-legend-entry.h"

#include "hol-shape.h"

#include <glib/gi18n-lib.h>
#include <holling/host/hol-text.h>
#include <render/hol-color.h>

#define RAMP_WIDTH 36
#define SCALE_WIDTH 96
#define SCALE_STOPS 8

static void
legend_entry_free (gpointer data)
{
  HolLegendEntry *self = data;

  g_free (self->before);
  g_free (self->after);
  g_free (self->low);
  g_free (self);
}

static void
label_ends (HolLegendEntry *self, const char *label, const char *low, const char *high)
{
  self->before = g_strdup_printf (_ ("%s: %s"), label, low);
  self->after = g_strdup (high);
  self->low = g_strdup (low);
}

static HolLegendEntry *
legend_entry_new (const HolLayerStyle *style)
{
  static const HolSwatch swatches[] = {
    [HOL_LAYER_RAMP] = HOL_SWATCH_RAMP,   [HOL_LAYER_CHANNEL] = HOL_SWATCH_PATCH,
    [HOL_LAYER_AGENTS] = HOL_SWATCH_MARK, [HOL_LAYER_RANGE] = HOL_SWATCH_CIRCLE,
    [HOL_LAYER_LINKS] = HOL_SWATCH_LINE,
  };
  const HolLayer *layer = style->layer;
  HolLegendEntry *self = g_new0 (HolLegendEntry, 1);

  self->swatch = style->is_alone ? HOL_SWATCH_SCALE : swatches[layer->kind];
  self->color = style->color;
  self->low_color = style->low_color;
  self->shape = layer->shape;
  self->layer = layer;

  if (style->is_alone)
    label_ends (self, layer->label, hol_format_rounded (layer->low, 3).text,
                hol_format_rounded (style->high, 3).text);
  else if (layer->low_label != NULL && layer->high_label != NULL)
    label_ends (self, layer->label, layer->low_label, layer->high_label);
  else
    self->after = g_strdup (layer->label);

  return self;
}

GPtrArray *
hol_display_list_legend (const HolDisplay *display)
{
  GPtrArray *entries = g_ptr_array_new_with_free_func (legend_entry_free);

  for (HolLayerKind kind = HOL_LAYER_RAMP; kind <= HOL_LAYER_LINKS; kind++)
    for (guint i = 0; i < display->model->layers->len; i++)
      {
        HolLayerStyle style = hol_display_get_style (display, i);

        if (style.is_shown && style.layer->kind == kind)
          g_ptr_array_add (entries, legend_entry_new (&style));
      }

  return entries;
}

int
hol_legend_entry_get_swatch_width (const HolLegendEntry *self)
{
  if (self->swatch == HOL_SWATCH_SCALE)
    return SCALE_WIDTH;
  return self->swatch == HOL_SWATCH_RAMP ? RAMP_WIDTH : HOL_SWATCH_HEIGHT;
}

static HolRgb
get_color_at (const HolLegendEntry *self, double share)
{
  if (self->swatch == HOL_SWATCH_SCALE)
    return hol_color_on_scale (share);
  return hol_rgb_from_color (
      hol_color_mix (self->low_color, self->color, self->swatch == HOL_SWATCH_RAMP ? share : 1));
}

static void
draw_bar (const HolLegendEntry *self, cairo_t *cr)
{
  int width = hol_legend_entry_get_swatch_width (self);
  cairo_pattern_t *gradient = cairo_pattern_create_linear (1, 0, width - 1, 0);

  for (int i = 0; i <= SCALE_STOPS; i++)
    {
      HolRgb rgb = get_color_at (self, (double) i / SCALE_STOPS);

      cairo_pattern_add_color_stop_rgb (gradient, (double) i / SCALE_STOPS, rgb[0], rgb[1], rgb[2]);
    }

  cairo_rectangle (cr, 1.5, 1.5, width - 3, HOL_SWATCH_HEIGHT - 3);
  cairo_set_source (cr, gradient);
  cairo_fill_preserve (cr);
  cairo_pattern_destroy (gradient);
  hol_color_set_source (cr, 0x808080, 0.6);
  cairo_stroke (cr);
}

void
hol_legend_entry_draw_swatch (const HolLegendEntry *self, cairo_t *cr)
{
  const double middle = HOL_SWATCH_HEIGHT / 2.0;

  cairo_save (cr);
  cairo_new_path (cr);
  cairo_set_line_width (cr, 1);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  hol_color_set_source (cr, self->color, 1);

  switch (self->swatch)
    {
    case HOL_SWATCH_MARK:
      hol_shape_trace (self->shape, cr, middle, middle, middle - 1.75);
      cairo_fill_preserve (cr);
      hol_color_set_source (cr, hol_color_get_outline (self->color), 1);
      cairo_stroke (cr);
      break;

    case HOL_SWATCH_CIRCLE:
      cairo_arc (cr, middle, middle, middle - 1, 0, 2 * G_PI);
      cairo_stroke_preserve (cr);
      hol_color_set_source (cr, self->color, 0.12);
      cairo_fill (cr);
      break;

    case HOL_SWATCH_LINE:
      cairo_rectangle (cr, 0, middle - 1, HOL_SWATCH_HEIGHT, 2);
      cairo_fill (cr);
      break;

    default:
      draw_bar (self, cr);
    }

  cairo_restore (cr);
}
