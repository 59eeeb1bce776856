/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "survey.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define EARTH_RADIUS 6371.0088
#define HA_PER_KM2 100

/* No map grid counts this many kilometres, even with the number of its zone in front. */
#define MAX_KILOMETRES 1e5

/* Patches further apart than this many km, or that cover less of the land, may be in metres. */
#define MAX_SPACING 10
#define MIN_COVER 1e-6

/* Patches that do not overlap cover less than this many squares of the network's breadth. */
#define MAX_COVER 4

static void
measure_box (Survey *self)
{
  self->low = (HolPoint){ INFINITY, INFINITY };
  self->high = (HolPoint){ -INFINITY, -INFINITY };
  for (guint i = 0; i < self->n_patches; i++)
    {
      self->low = (HolPoint){ MIN (self->low.x, self->east[i]), MIN (self->low.y, self->north[i]) };
      self->high =
          (HolPoint){ MAX (self->high.x, self->east[i]), MAX (self->high.y, self->north[i]) };
    }
}

static double
get_breadth (const Survey *self)
{
  double width = self->high.x - self->low.x, height = self->high.y - self->low.y;

  return sqrt (width * width + height * height);
}

/* The patches' area, in squares of the network's breadth. */
static double
measure_cover (const Survey *self)
{
  double total = 0;

  for (guint i = 0; i < self->n_patches; i++)
    total += self->area[i];
  return total / HA_PER_KM2 / get_breadth (self) / get_breadth (self);
}

static gboolean
is_on_globe (const Survey *self)
{
  return self->low.x >= -180 && self->high.x <= 360 && self->low.y >= -90 && self->high.y <= 90;
}

/* A table does not say what its units are, so it is taken as it comes only where others would make
 * no sense. A grid of one's own starts near its patches, and the globe's does not. */
static gboolean
infer_coordinates (const Survey *self, Coordinates *coordinates, GError **error)
{
  double reach = MAX (MAX (-self->low.x, self->high.x), MAX (-self->low.y, self->high.y));
  double breadth = get_breadth (self);

  *coordinates = reach > MAX_KILOMETRES ? METRES : KILOMETRES;
  if (*coordinates == METRES || breadth == 0)
    return TRUE;

  if (is_on_globe (self) && reach > 2 * breadth)
    g_set_error (error, HOL_ERROR, HOL_ERROR_INVALID,
                 _ ("the patches' x and y may be longitude and latitude; "
                    "set coordinates to degrees, km or m"));
  else if (breadth / sqrt (self->n_patches) > MAX_SPACING || measure_cover (self) < MIN_COVER)
    g_set_error (error, HOL_ERROR, HOL_ERROR_INVALID,
                 _ ("the patches are spread over %.0f units of x and y, which may be metres; "
                    "set coordinates to m or km"),
                 breadth);
  else
    return TRUE;
  return FALSE;
}

/* To Lambert's azimuthal equal-area projection, about the first patch. */
static gboolean
project (Survey *self, GError **error)
{
  double radian = G_PI / 180, longitude = self->east[0];
  double sine = hol_sin (self->north[0] * radian), cosine = hol_cos (self->north[0] * radian);

  if (!is_on_globe (self))
    {
      g_set_error (error, HOL_ERROR, HOL_ERROR_INVALID,
                   _ ("in degrees, x is a longitude and y is a latitude, from -90 to 90"));
      return FALSE;
    }

  for (guint i = 0; i < self->n_patches; i++)
    {
      double turn = (self->east[i] - longitude) * radian;
      double up = hol_sin (self->north[i] * radian), out = hol_cos (self->north[i] * radian);
      double nearness = sine * up + cosine * out * hol_cos (turn);
      double scale = EARTH_RADIUS * sqrt (2 / (1 + nearness));

      if (nearness < hol_cos (20 * radian))
        {
          g_set_error (error, HOL_ERROR, HOL_ERROR_LIMIT,
                       _ ("the patches are spread over more than 20 degrees; project them first"));
          return FALSE;
        }
      self->east[i] = scale * out * hol_sin (turn);
      self->north[i] = scale * (cosine * up - sine * out * hol_cos (turn));
    }
  return TRUE;
}

static void
multiply (double *values, guint n_values, double factor)
{
  for (guint i = 0; i < n_values; i++)
    values[i] *= factor;
}

static double *
copy_column (Survey *self, HolWorld *world, const char *id)
{
  const double *values = hol_world_get_input_column (world, "patches", id, &self->n_patches);

  return g_memdup2 (values, self->n_patches * sizeof (double));
}

gboolean
survey_read (Survey *self, HolWorld *world, GError **error)
{
  static const double hectares[] = { 1, 1, 1e-4, HA_PER_KM2 };
  Coordinates coordinates = hol_world_get_int (world, "coordinates");
  Areas areas = hol_world_get_int (world, "areas");

  self->east = copy_column (self, world, "x");
  self->north = copy_column (self, world, "y");
  self->area = copy_column (self, world, "area");
  if (self->n_patches > MAX_PATCHES)
    {
      g_set_error (error, HOL_ERROR, HOL_ERROR_LIMIT,
                   _ ("the table has %u patches, and the most is %d"), self->n_patches,
                   MAX_PATCHES);
      return FALSE;
    }

  multiply (self->area, self->n_patches, hectares[areas]);
  measure_box (self);
  if ((coordinates == ANY_COORDINATES && !infer_coordinates (self, &coordinates, error))
      || (coordinates == DEGREES && !project (self, error)))
    return FALSE;
  multiply (self->east, self->n_patches, coordinates == METRES ? 1e-3 : 1);
  multiply (self->north, self->n_patches, coordinates == METRES ? 1e-3 : 1);
  measure_box (self);

  if (areas != ANY_AREAS || get_breadth (self) == 0 || measure_cover (self) <= MAX_COVER)
    return TRUE;

  g_set_error (error, HOL_ERROR, HOL_ERROR_INVALID,
               _ ("in hectares, the patches would not fit in the %.3g km that they span; "
                  "set areas to m2 or ha"),
               get_breadth (self));
  return FALSE;
}

void
survey_clear (Survey *self)
{
  g_free (self->east);
  g_free (self->north);
  g_free (self->area);
}
