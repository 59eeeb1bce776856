/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-scale-bar.h"

#include <glib/gi18n-lib.h>
#include <holling/host/hol-text.h>

/* In pixels, and as a share of the view. */
#define LONGEST 140.0
#define GREATEST_SHARE 0.3

#define THICKNESS 2.0
#define TICK 7.0
#define GAP 6.0

double
hol_scale_bar_get_length (const HolWorld *world, const HolCamera *camera)
{
  double longest = MIN (LONGEST, GREATEST_SHARE * camera->width) / hol_camera_get_scale (camera)
                   * world->map_cell_size;
  double power = pow (10, floor (log10 (longest)));

  if (camera->is_3d || !isnormal (longest))
    return 0;
  return power * (longest >= 5 * power ? 5 : longest >= 2 * power ? 2 : 1);
}

double
hol_scale_bar_draw (const HolWorld *world,
                    const HolCamera *camera,
                    PangoLayout *layout,
                    cairo_t *cr)
{
  double length = hol_scale_bar_get_length (world, camera);
  double width = round (length / world->map_cell_size * hol_camera_get_scale (camera));
  double top = floor ((HOL_SCALE_BAR_HEIGHT - TICK) / 2);
  g_autofree char *text =
      length >= 1 ? g_strdup_printf (_ ("%.0f km"), length)
                  : g_strdup_printf (_ ("%s m"), hol_format_rounded (1000 * length, 3).text);
  PangoRectangle extents;

  pango_layout_set_text (layout, text, -1);
  pango_layout_get_pixel_extents (layout, NULL, &extents);
  if (cr != NULL)
    {
      cairo_rectangle (cr, 0, top + TICK - THICKNESS, width, THICKNESS);
      cairo_rectangle (cr, 0, top, THICKNESS, TICK);
      cairo_rectangle (cr, width - THICKNESS, top, THICKNESS, TICK);
      cairo_fill (cr);
      cairo_move_to (cr, width + GAP, floor ((HOL_SCALE_BAR_HEIGHT - extents.height) / 2));
      pango_cairo_show_layout (cr, layout);
    }
  return width + GAP + extents.width;
}
