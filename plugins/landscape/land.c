/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "land.h"

#include <float.h>
#include <math.h>

/* Fires are counted over this many km². */
#define FIRE_AREA 1000

Land
land_open_ground (HolWorld *world)
{
  Land land = {
    .world = world,
    .cancellable = g_cancellable_get_current (),
    .cell_area = hol_world_get_cell_size (world) * hol_world_get_cell_size (world),
    .summer = hol_cos (2 * G_PI * hol_world_get_time (world)),
    .n_cells = hol_world_get_n_cells (world),
    .habitat = hol_world_get_f32 (world, "habitat"),
    .forage = hol_world_get_f32 (world, "forage"),
    .scars = hol_world_get_f32 (world, "scars"),
    .reserve = hol_world_get_u8 (world, "reserve"),
    .barrier = hol_world_get_u8 (world, "barrier"),
    .deer = hol_world_get_table (world, "deer"),
    .wolves = hol_world_get_table (world, "wolves"),
  };

  hol_world_read_params (world, &land.rules);
  return land;
}

Land
land_open (HolWorld *world)
{
  Land land = land_open_ground (world);

  land.fat = hol_table_get_f32 (land.deer, "fat");
  land.vigilance = hol_table_get_f32 (land.deer, "vigilance");
  land.health = hol_table_get_u8 (land.deer, "health");
  land.is_migrant = hol_table_get_u8 (land.deer, "migrant");
  land.fast = hol_table_get_f32 (land.wolves, "fast");
  return land;
}

void
land_count (Land *land, const char *total)
{
  ++*hol_world_get_scalar (land->world, total);
}

/* From 0 in the south, which has no seasons, to 1 in the north. A small map spans only a part. */
static double
get_northness (const Land *land, int y)
{
  const Rules *rules = &land->rules;

  return 0.5
         + (rules->height / 2.0 - y - 0.5) / MAX (rules->height, rules->season_span / rules->dx);
}

double
get_flush (const Land *land, int y, double years_on)
{
  double summer = hol_cos (2 * G_PI * (hol_world_get_time (land->world) + years_on));

  return 1 + land->rules.seasonality * summer * get_northness (land, y);
}

void
grow_forage (Land *land)
{
  const Rules *rules = &land->rules;
  double growth = 1 - hol_exp (-rules->regrowth * rules->dt);
  double scar_left = hol_exp (-rules->dt / rules->fire_recovery);
  gsize cell = 0;

  for (int y = 0; y < rules->height; y++)
    {
      double flush = get_flush (land, y, 0);

      for (int x = 0; x < rules->width; x++, cell++)
        {
          double most = land->habitat[cell] * (1 - land->scars[cell]) * flush;

          land->forage[cell] += growth * (most - land->forage[cell]);

          /* Without a floor a scar would linger as a denormal, which is slow. */
          land->scars[cell] = land->scars[cell] > FLT_EPSILON ? land->scars[cell] * scar_left : 0;
        }
    }
}

static void
burn_around (Land *land, HolPoint centre, HolRandom *random)
{
  double radius = land->rules.fire_radius / land->rules.dx;
  HolPoint cell = { floor (centre.x), floor (centre.y) };
  guint n_deer;
  const HolRow *deer = hol_table_find_within (land->deer, HOL_METRIC_PLANAR, cell, radius, &n_deer);

  hol_world_fill_disc (land->world, "forage", centre, radius, 0);
  hol_world_fill_disc (land->world, "scars", centre, radius, 1);
  for (guint i = 0; i < n_deer; i++)
    if (hol_random_chance (random, land->rules.fire_mortality))
      {
        hol_table_remove (land->deer, deer[i]);
        land_count (land, "burnt");
      }
}

/* Lightning strikes all over the map's rectangle, and starts no fire outside the world. */
void
burn (Land *land)
{
  const Rules *rules = &land->rules;
  HolRandom random = hol_random_open (hol_world_get_stream (land->world, "fire"), 0);
  double area = land->n_cells * land->cell_area;
  double rate = rules->fires * area / FIRE_AREA * (1 + rules->seasonality * land->summer);

  for (gint64 n_left = hol_random_poisson (&random, rate * rules->dt); n_left > 0; n_left--)
    {
      double x = hol_random_uniform (&random, 0, rules->width);
      HolPoint strike = { x, hol_random_uniform (&random, 0, rules->height) };

      if (hol_world_find_cell (land->world, strike) != HOL_NO_CELL)
        burn_around (land, strike, &random);
    }
}

/* From the series, or else drawn at each midsummer, from an exponential distribution of mean 1. */
void
choose_winter (Land *land)
{
  HolRandom random = hol_random_open (hol_world_get_stream (land->world, "winter"), 0);
  double *severity = hol_world_get_scalar (land->world, "severity");
  double time = hol_world_get_time (land->world);

  if (hol_world_has_input (land->world, "winter"))
    *severity = hol_world_get_series (land->world, "winter", time);
  else if (time - floor (time) < land->rules.dt)
    *severity = -hol_log (1 - hol_random_uniform (&random, 0, 1));
}

Walk
walk_plan (const Land *land, const SpeciesRules *species)
{
  const Rules *rules = &land->rules;
  double n_hops = count_hops (rules, species);
  guint n_turns = MAX (ceil (n_hops), 1);
  Walk walk = { n_turns, rules->dt / n_turns, n_hops / n_turns, g_new (float, land->n_cells),
                g_new (float, land->n_cells) };

  for (gsize cell = 0; cell < land->n_cells; cell++)
    {
      double food = land->forage[cell] + rules->bare_appeal;

      walk.appeal[cell] = species->selectivity == 1 ? food : hol_pow (food, species->selectivity);
      walk.fenced_appeal[cell] = land->barrier[cell] ? 0 : walk.appeal[cell];
    }
  return walk;
}

/* Returns the cell in which the animal spends the turn. */
gsize
walk_take_turn (const Walk *walk, const Land *land, HolTable *table, HolRow row, HolRandom *random)
{
  gboolean is_bold;

  if (!hol_random_chance (random, walk->hop_chance))
    return hol_table_get_cell (table, row);

  is_bold = hol_random_chance (random, land->rules.permeability);
  return hol_table_hop (table, row, random, HOL_METRIC_CHEBYSHEV,
                        is_bold ? walk->appeal : walk->fenced_appeal);
}

void
walk_clear (Walk *walk)
{
  g_free (walk->appeal);
  g_free (walk->fenced_appeal);
}
