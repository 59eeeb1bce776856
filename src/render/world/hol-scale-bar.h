/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-camera.h"

#include <pango/pangocairo.h>

/* A bar of a round length on a map, with that length beside it. */

#define HOL_SCALE_BAR_HEIGHT 22.0

/* In kilometres. It is 0 if the size of the cells is unknown, or the view is in perspective. */
double hol_scale_bar_get_length (const HolWorld *world, const HolCamera *camera);

/* Draws it at the origin of @cr in its present colour, and returns the width that it takes. With no
 * @cr, it only measures. It replaces the text of @layout. */
double hol_scale_bar_draw (const HolWorld *world,
                           const HolCamera *camera,
                           PangoLayout *layout,
                           cairo_t *cr);
