/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-euler.h"

/* Splits each time step of a spatial system into as many Runge-Kutta steps as accuracy takes. It
 * remembers nothing from one time step to the next. */
typedef struct _HolSplitter HolSplitter;

HolSplitter *hol_splitter_new (const HolSystem *system,
                               HolWorld *world,
                               HolOccupancy *occupancy,
                               HolEuler *euler,
                               GError **error);
void hol_splitter_free (HolSplitter *self);

/* Takes up the world's values. */
void hol_splitter_load (HolSplitter *self);

/* Brings the world's states, but not its clock, to @end. If that fails, they stay as they were. */
gboolean hol_splitter_advance (HolSplitter *self, double end, GError **error);
