/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Where a grid lies on the Earth. North is up. */
typedef struct
{
  double west; /* the outer edges of the first cell */
  double north;
  double cell_width; /* both are 0 if the place is unknown */
  double cell_height;
  double metres; /* in a unit of those four; 0 if that is unknown, or an angle */
  char *crs;     /* their reference system, as WKT, or NULL */
} HolPlace;

/* An unknown place has no keys. */
void hol_place_write (const HolPlace *self, GKeyFile *file, const char *group);
HolPlace hol_place_read (GKeyFile *file, const char *group);

static inline gboolean
hol_place_is_known (const HolPlace *self)
{
  return self->cell_width > 0;
}

/* Of a point that is so many cells from the north-west corner. */

static inline double
hol_place_get_east (const HolPlace *self, double x)
{
  return self->west + x * self->cell_width;
}

static inline double
hol_place_get_north (const HolPlace *self, double y)
{
  return self->north - y * self->cell_height;
}
