/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-diagram.h"

G_BEGIN_DECLS

/* Shades the plane from what is known along some lines: each cell gets the regime of the nearest
 * line that can be reached from it without crossing a curve. Places are shares of the axes. */
typedef struct _HolShading HolShading;

HolShading *hol_shading_new (void);
void hol_shading_free (HolShading *self);

void hol_shading_add_wall (HolShading *self, const double *from, const double *to);

/* For part of a line along @axis, at @across on the other. Walls come first. */
void
hol_shading_add_stretch (HolShading *self, guint axis, double across, const HolStretch *stretch);

/* Finds a place in the largest part of the plane that no line reaches, and that was not asked for.
 */
gboolean hol_shading_find_gap (HolShading *self, double *place);

HolRegions *hol_shading_finish (HolShading *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HolShading, hol_shading_free)

G_END_DECLS
