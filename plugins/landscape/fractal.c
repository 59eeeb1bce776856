/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "land.h"

#include <stdlib.h>

/* A neutral landscape: the highest cells of a fractal surface are habitat. */

typedef struct
{
  float height;
  guint32 cell;
} Spot;

static double
get_node (HolStream stream, guint64 wavelength, guint64 column, guint64 row)
{
  HolRandom random = hol_random_open (stream, (wavelength << 32) | (row << 16) | column);

  return hol_random_uniform (&random, -1, 1);
}

static double
blend (double from, double to, double share)
{
  return from + (to - from) * share * share * (3 - 2 * share);
}

/* Random heights at nodes that are a wavelength apart, joined smoothly. */
static double
get_wave (HolStream stream, guint wavelength, guint x, guint y)
{
  guint column = x / wavelength, row = y / wavelength;
  double across = (double) (x % wavelength) / wavelength;
  double down = (double) (y % wavelength) / wavelength;

  return blend (blend (get_node (stream, wavelength, column, row),
                       get_node (stream, wavelength, column + 1, row), across),
                blend (get_node (stream, wavelength, column, row + 1),
                       get_node (stream, wavelength, column + 1, row + 1), across),
                down);
}

static int
compare_spots (const void *a, const void *b)
{
  const Spot *first = a, *second = b;

  if (first->height != second->height)
    return first->height > second->height ? -1 : 1;
  return first->cell < second->cell ? -1 : 1;
}

void
make_fractal_habitat (Land *land)
{
  const Rules *rules = &land->rules;
  HolStream stream = hol_world_get_stream (land->world, "habitat");
  g_autofree Spot *spots = g_new0 (Spot, land->n_cells);
  guint side = MAX (rules->width, rules->height);

  for (guint wavelength = 1; wavelength == 1 || wavelength < side / 2; wavelength *= 2)
    {
      double amplitude = hol_pow (wavelength, 1 - rules->fragmentation);

      for (guint32 cell = 0; cell < land->n_cells; cell++)
        {
          spots[cell].cell = cell;
          spots[cell].height +=
              amplitude * get_wave (stream, wavelength, cell % rules->width, cell / rules->width);
        }
    }

  qsort (spots, land->n_cells, sizeof (Spot), compare_spots);
  for (gsize rank = 0; rank < land->n_cells; rank++)
    land->habitat[spots[rank].cell] =
        rank + 0.5 < rules->habitat_cover * land->n_cells ? 1 : rules->matrix_quality;
}
