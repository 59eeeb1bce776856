/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-shading.h"

#include <math.h>

#define SIZE 600
#define N_CELLS (SIZE * SIZE)
#define SMALLEST_GAP 12

/* What a cell holds, if not the index of a regime. */
enum
{
  ASKED_FOR = 253,
  WALL,
  BLANK,
};

struct _HolShading
{
  GArray *regimes;
  guint8 cells[N_CELLS];
  guint queue[N_CELLS];
};

HolShading *
hol_shading_new (void)
{
  HolShading *self = g_new (HolShading, 1);

  self->regimes = g_array_new (FALSE, FALSE, sizeof (HolRegime));
  memset (self->cells, BLANK, sizeof self->cells);
  return self;
}

void
hol_shading_free (HolShading *self)
{
  g_array_unref (self->regimes);
  g_free (self);
}

static guint
find_cell (double x, double y)
{
  return (guint) CLAMP (y * SIZE, 0, SIZE - 1) * SIZE + (guint) CLAMP (x * SIZE, 0, SIZE - 1);
}

void
hol_shading_add_wall (HolShading *self, const double *from, const double *to)
{
  guint n = (guint) (4 * SIZE * hypot (to[0] - from[0], to[1] - from[1])) + 1;

  for (guint i = 0; i <= n; i++)
    self->cells[find_cell (from[0] + (to[0] - from[0]) * i / n,
                           from[1] + (to[1] - from[1]) * i / n)] = WALL;
}

/* Returns their number. */
static guint
list_neighbours (guint cell, guint *neighbours)
{
  guint n = 0;

  if (cell % SIZE > 0)
    neighbours[n++] = cell - 1;
  if (cell % SIZE < SIZE - 1)
    neighbours[n++] = cell + 1;
  if (cell >= SIZE)
    neighbours[n++] = cell - SIZE;
  if (cell < N_CELLS - SIZE)
    neighbours[n++] = cell + SIZE;
  return n;
}

static gboolean
is_by_wall (const HolShading *self, guint cell)
{
  guint neighbours[4];
  gboolean is_by = self->cells[cell] == WALL;

  for (guint i = list_neighbours (cell, neighbours); i-- > 0;)
    is_by |= self->cells[neighbours[i]] == WALL;
  return is_by;
}

void
hol_shading_add_stretch (HolShading *self, guint axis, double across, const HolStretch *stretch)
{
  guint index = 0;

  while (index < self->regimes->len
         && memcmp (&g_array_index (self->regimes, HolRegime, index), &stretch->regime,
                    sizeof (HolRegime))
                != 0)
    index++;
  if (index == ASKED_FOR)
    return;

  for (int i = (int) ceil (stretch->from * SIZE); i + 1 <= stretch->to * SIZE; i++)
    {
      double along = (i + 0.5) / SIZE;
      guint cell = axis == 0 ? find_cell (along, across) : find_cell (across, along);

      if (is_by_wall (self, cell))
        continue;
      self->cells[cell] = index;
      if (index == self->regimes->len)
        g_array_append_vals (self->regimes, &stretch->regime, 1);
    }
}

/* Spreads the first @n cells of the queue over those of @cells from @lowest to @highest, nearest
 * first. Returns the length of the queue. */
static guint
spread (HolShading *self, guint8 *cells, guint n, guint8 lowest, guint8 highest)
{
  for (guint head = 0; head < n; head++)
    {
      guint neighbours[4];

      for (guint i = list_neighbours (self->queue[head], neighbours); i-- > 0;)
        if (cells[neighbours[i]] >= lowest && cells[neighbours[i]] <= highest)
          {
            cells[neighbours[i]] = cells[self->queue[head]];
            self->queue[n++] = neighbours[i];
          }
    }
  return n;
}

static void
spread_all (HolShading *self, guint8 *cells, guint8 lowest)
{
  guint n = 0;

  for (guint cell = 0; cell < N_CELLS; cell++)
    if (cells[cell] < MIN (lowest, WALL))
      self->queue[n++] = cell;
  spread (self, cells, n, lowest, BLANK);
}

gboolean
hol_shading_find_gap (HolShading *self, double *place)
{
  g_autofree guint8 *cells = g_memdup2 (self->cells, N_CELLS);
  guint largest = SMALLEST_GAP;
  guint best = N_CELLS;

  spread_all (self, cells, BLANK);
  for (guint cell = 0; cell < N_CELLS; cell++)
    if (cells[cell] == BLANK)
      {
        guint n;

        cells[cell] = ASKED_FOR;
        self->queue[0] = cell;
        n = spread (self, cells, 1, BLANK, BLANK);
        for (guint i = 0; i < n && n > largest; i++)
          if (!is_by_wall (self, self->queue[(n / 2 + i) % n]))
            {
              best = self->queue[(n / 2 + i) % n];
              largest = n;
            }
      }
  if (best == N_CELLS)
    return FALSE;

  self->cells[best] = ASKED_FOR;
  place[0] = (best % SIZE + 0.5) / SIZE;
  place[1] = (floor ((double) best / SIZE) + 0.5) / SIZE;
  return TRUE;
}

HolRegions *
hol_shading_finish (HolShading *self)
{
  HolRegions *regions = g_new (HolRegions, 1);

  *regions = (HolRegions){ SIZE, g_array_ref (self->regimes), g_memdup2 (self->cells, N_CELLS) };
  if (self->regimes->len == 0)
    {
      g_array_append_vals (self->regimes, &(HolRegime){ HOL_REGIME_UNKNOWN }, 1);
      regions->cells[0] = 0;
    }
  for (guint cell = 0; cell < N_CELLS; cell++)
    if (regions->cells[cell] == ASKED_FOR)
      regions->cells[cell] = BLANK;

  spread_all (self, regions->cells, BLANK);
  spread_all (self, regions->cells, WALL);
  return regions;
}
