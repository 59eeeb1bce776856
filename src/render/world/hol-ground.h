/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-camera.h"
#include "hol-display.h"

/* Colours the grids. This is done on the CPU and only for what is in view, so a grid of any type
 * and size becomes one texture no larger than the view, and each fragment costs one look-up. */

/* A part of the world, in texels that each stand for a square of cells. */
typedef struct
{
  int x; /* the first cell */
  int y;
  int n_columns; /* 0 if nothing is in view */
  int n_rows;
  int cells_per_texel;   /* along a side */
  int samples_per_texel; /* how many of those are averaged */
} HolGroundPatch;

/* Chooses texels no smaller than a pixel, of which the device has @density to one of the camera's.
 * With @is_exact every cell counts; otherwise the work is bounded, to keep the window lively. */
HolGroundPatch
hol_ground_plan (const HolWorld *world, const HolCamera *camera, double density, gboolean is_exact);

/* Returns the texels, as premultiplied 0xAARRGGBB. A cell that no ramp covers has the colour @bare,
 * and one outside the world is clear. */
guint32 *hol_ground_paint (const HolGroundPatch *patch,
                           const HolWorld *world,
                           const HolDisplay *display,
                           guint32 bare);

/* Whether any layer that draws a grid is shown. */
gboolean hol_ground_is_shown (const HolDisplay *display);
