/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "land.h"

#include <math.h>

/* In years. A deer that followed today's forage would always arrive too late. */
#define LEAD 0.1

/* The chance that an animal may step into a cell. */
static double
get_openness (const Land *land, const guint8 *is_inside, gsize cell)
{
  return !is_inside[cell] ? 0 : land->barrier[cell] ? land->rules.permeability : 1;
}

/* The mean forage that the coming weeks promise beyond each cell, where near cells and good habitat
 * count most. A
 * @heading of -1 is north, and 1 is south. No deer looks past a closed barrier. */
static float *
look_ahead (const Land *land, int heading)
{
  const Rules *rules = &land->rules;
  const guint8 *is_inside = hol_world_get_mask (land->world);
  double fading = hol_exp (-rules->dx / rules->foresight);
  g_autofree double *sums = g_new0 (double, rules->width);
  g_autofree double *weights = g_new0 (double, rules->width);
  float *outlook = g_new (float, land->n_cells);

  for (int i = 0; i < rules->height; i++)
    {
      int y = heading < 0 ? i : rules->height - 1 - i;
      double change = get_flush (land, y, LEAD) / get_flush (land, y, 0);

      for (int x = 0; x < rules->width; x++)
        {
          gsize cell = (gsize) y * rules->width + x;
          double kept = fading * get_openness (land, is_inside, cell);

          sums[x] += land->habitat[cell] * land->forage[cell] * change;
          weights[x] += land->habitat[cell];
          outlook[cell] = weights[x] > 0 ? sums[x] / weights[x] : 0;
          sums[x] *= kept;
          weights[x] *= kept;
        }
    }
  return outlook;
}

/* It stops at a barrier, and seldom leaves good habitat for poor. */
static void
travel (Land *land, HolRow row, int heading, double distance)
{
  const guint8 *is_inside = hol_world_get_mask (land->world);
  HolRandom random = hol_table_open_random (land->deer, row, "migrate");
  HolPoint at = hol_table_get_position (land->deer, row);

  for (double left = distance / land->rules.dx; hol_random_chance (&random, left); left--)
    {
      double quality = land->habitat[hol_table_get_cell (land->deer, row)];
      gsize next;

      at.y += heading;
      next = hol_world_find_cell (land->world, at);
      if (next == HOL_NO_CELL || !hol_random_chance (&random, get_openness (land, is_inside, next))
          || land->habitat[next] < hol_random_uniform (&random, 0, quality))
        return;
      hol_table_move (land->deer, row, at);
      land->fat[row] = MAX (land->fat[row] - land->rules.travel_cost * land->rules.dx, 0);
    }
}

/* A migrant heads north or south, whichever promises more, and the faster the more it gains. */
void
migrate_deer (Land *land)
{
  const Rules *rules = &land->rules;
  double top_speed = rules->migration * rules->seasonality;
  g_autofree float *north = NULL;
  g_autofree float *south = NULL;

  if (top_speed == 0)
    return;

  north = look_ahead (land, -1);
  south = look_ahead (land, 1);
  for (HolRow row = 0; row < hol_table_get_n_rows (land->deer); row++)
    if (land->is_migrant[row] && hol_table_is_alive (land->deer, row))
      {
        gsize cell = hol_table_get_cell (land->deer, row);
        double best = MAX (north[cell], south[cell]), worst = MIN (north[cell], south[cell]);

        if (best > worst)
          travel (land, row, north[cell] > south[cell] ? -1 : 1,
                  top_speed * (1 - worst / best) * rules->dt);
      }
}
