/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-world-private.h"

#include <math.h>

/* A disc that this many draws all miss has next to none of the world in it. */
#define MAX_TRIES 256

void
hol_schema_set_space (HolSchema *self, const char *width, const char *height, const char *depth)
{
  g_return_if_fail (self != NULL && width != NULL && height != NULL);

  hol_set_string (&self->size_params[0], width);
  hol_set_string (&self->size_params[1], height);
  hol_set_string (&self->size_params[2], depth);
}

void
hol_schema_set_torus (HolSchema *self, const char *choice)
{
  g_return_if_fail (self != NULL);

  self->may_be_torus = TRUE;
  hol_set_string (&self->torus_param, choice);
}

HolPoint
hol_world_get_size (HolWorld *self)
{
  return (HolPoint){ self->size[0], self->size[1], self->size[2] };
}

HolPoint
hol_world_get_offset (HolWorld *self, HolPoint from, HolPoint to)
{
  return hol_space_get_offset (self, from, to);
}

double
hol_world_get_distance (HolWorld *self, HolMetric metric, HolPoint from, HolPoint to)
{
  return hol_metric_measure (metric, hol_space_get_offset (self, from, to));
}

static double
confine (const HolWorld *self, int axis, double value)
{
  double size = self->size[axis];

  if (size == 0)
    return 0;

  if (self->is_torus && (value < 0 || value >= size))
    value -= size * floor (value / size);

  /* Positions are stored as floats, and must still be inside once rounded. */
  if (value >= size || (float) value >= size)
    return nextafterf ((float) size, 0);
  return value < 0 ? 0 : value;
}

HolPoint
hol_world_confine (HolWorld *self, HolPoint point)
{
  return (HolPoint){ confine (self, 0, point.x), confine (self, 1, point.y),
                     confine (self, 2, point.z) };
}

/* Looks ever further, until nothing beyond could be nearer. */
static HolPoint
find_nearest_inside (HolWorld *self, HolPoint point)
{
  HolPoint nearest = point;
  double least = INFINITY;

  for (int reach = 1; least > reach / 2.0 && reach <= 4 * HOL_MAX_SIDE; reach *= 2)
    for (int y = MAX (point.y - reach, 0); y < MIN (point.y + reach + 1, self->size[1]); y++)
      for (int x = MAX (point.x - reach, 0); x < MIN (point.x + reach + 1, self->size[0]); x++)
        {
          HolPoint centre = { x + 0.5, y + 0.5, point.z };
          double distance = hol_world_get_distance (self, HOL_METRIC_PLANAR, point, centre);

          if (distance < least && !hol_world_is_masked_at (self, centre))
            {
              least = distance;
              nearest = centre;
            }
        }
  return nearest;
}

HolPoint
hol_world_pick_point (HolWorld *self, HolRandom *random, HolPoint centre, double radius)
{
  for (int i = 0; i < (radius != 0 ? MAX_TRIES : 1); i++)
    {
      double distance = radius * sqrt (hol_random_uniform (random, 0, 1));
      double angle = hol_random_uniform (random, 0, 2 * G_PI);
      HolPoint point =
          hol_world_confine (self, (HolPoint){ centre.x + distance * hol_cos (angle),
                                               centre.y + distance * hol_sin (angle), centre.z });

      if (!hol_world_is_masked_at (self, point))
        return point;
    }
  return find_nearest_inside (self, hol_world_confine (self, centre));
}

/* The host lends no mask without a cell inside. */
HolPoint
hol_world_pick_anywhere (HolWorld *self, HolRandom *random)
{
  HolPoint point;

  do
    {
      double x = hol_random_uniform (random, 0, self->size[0]);
      double y = hol_random_uniform (random, 0, self->size[1]);

      point = hol_world_confine (self, (HolPoint){ x, y });
    }
  while (hol_world_is_masked_at (self, point));
  return point;
}

void
hol_world_fill_disc (HolWorld *self, const char *grid, HolPoint centre, double radius, double value)
{
  const HolState *spec = hol_list_find (&self->schema->grids, grid);
  gpointer cells = hol_world_get_grid (self, grid, spec != NULL ? spec->type : HOL_TYPE_F32);
  int width = self->size[0];
  int height = self->size[1];
  int x = confine (self, 0, centre.x);
  int y = confine (self, 1, centre.y);
  int reach_x = MIN (radius, self->is_torus ? width / 2 : width);
  int reach_y = MIN (radius, self->is_torus ? height / 2 : height);

  g_return_if_fail (spec != NULL && cells != NULL && radius >= 0);

  for (int dy = -reach_y; dy <= reach_y; dy++)
    for (int dx = -reach_x; dx <= reach_x; dx++)
      {
        int column = self->is_torus ? (x + dx + width) % width : x + dx;
        int row = self->is_torus ? (y + dy + height) % height : y + dy;

        if (dx * dx + dy * dy <= radius * radius && column >= 0 && column < width && row >= 0
            && row < height && hol_world_holds_cell (self, (gsize) row * width + column))
          hol_type_write (spec->type, cells, (gsize) row * width + column, value);
      }
}
