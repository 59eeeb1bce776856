/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-system.h"

#include <holling/host/hol-world-host.h>

/* Equations on a grid, some of whose parameters differ from cell to cell. */

typedef struct
{
  GBytes *
      *cells; /* for each parameter: doubles, all finite; or NULL if it is the same everywhere */
  GBytes *inside; /* doubles: 1 in the world and 0 outside it; NULL if every cell is inside */
} HolMaps;

/* The maps that a world has been lent for its parameters, which follow its declared inputs. They
 * are NaN outside it. NULL if it has none. */
static inline GBytes **
hol_world_get_param_maps (const HolWorld *self)
{
  guint n_declared = hol_list_length (&self->schema->inputs);

  return self->inputs != NULL && self->inputs->len > n_declared
             ? (GBytes **) &self->inputs->pdata[n_declared]
             : NULL;
}

/* Writes to @values what those maps hold in @cell, and returns whether that changed any. */
gboolean hol_world_read_param_maps (const HolWorld *self, gsize cell, double *values);

/* Whether @param can be a map. @start is the system whose initial values the grids take. */
gboolean hol_system_check_map (const HolSystem *self,
                               const HolSystem *start,
                               const HolParam *param,
                               GError **error);

/* A system to solve in the place of @self, on a world of the same schema. */
HolSystem *hol_system_new_mapped (const HolSystem *self, const HolMaps *maps);

/* Brings the world's maps into grids that have been started from its own values. */
gboolean hol_system_map_start (const HolSystem *start, HolWorld *world, GError **error);
