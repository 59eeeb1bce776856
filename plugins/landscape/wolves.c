/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "land.h"

/* Attacks come at the rate for the sick, and those on the healthy fail more often to match. */
static gboolean
attack (Land *land, gsize cell, HolRandom *random)
{
  HolRow deer = pick_deer (land, cell, random);
  double ease = land->health[deer] == INFECTED ? 1 : 1 / (1 + land->rules.sick_risk);

  if (!hol_random_chance (random, ease * (1 - land->vigilance[deer])))
    return FALSE;

  hol_table_remove (land->deer, deer);
  land_count (land, "eaten");
  return TRUE;
}

static void
feed (Land *land, HolRow wolf, HolRandom *random)
{
  if (hol_random_chance (random, land->rules.conversion))
    {
      land->fast[hol_table_add_copy (land->wolves, wolf)] = 0;
      land_count (land, "wolf_births");
    }
}

/* Its time goes on waiting for the next attack, and on meals, so kills follow Holling's type II. */
static void
spend_turn (Land *land, HolRow wolf, gsize cell, double time, HolRandom *random)
{
  const Rules *rules = &land->rules;
  const guint32 *n_deer = hol_table_get_occupancy (land->deer);
  double last_kill = -land->fast[wolf];
  double clock = MAX (last_kill + rules->handling, 0);

  while (clock < time && n_deer[cell] > 0 && rules->search > 0)
    {
      double rate = rules->search * (1 + rules->sick_risk) * n_deer[cell] / land->cell_area;
      double wait = -hol_log (1 - hol_random_uniform (random, 0, 1)) / rate;

      if (clock + wait >= time)
        break;

      clock += wait;
      if (attack (land, cell, random))
        {
          last_kill = clock;
          clock += rules->handling;
          feed (land, wolf, random);
        }
    }
  land->fast[wolf] = time - last_kill;
}

void
hunt_deer (Land *land)
{
  g_auto (Walk) walk = { 0 };
  guint n_wolves;
  const HolRow *order =
      hol_table_shuffle (land->wolves, hol_world_get_stream (land->world, "hunt"), &n_wolves);

  if (n_wolves > 0)
    walk = walk_plan (land, &land->rules.wolves);

  for (guint i = 0; i < n_wolves && !g_cancellable_is_cancelled (land->cancellable); i++)
    {
      HolRandom random = hol_table_open_random (land->wolves, order[i], "hunt");

      for (guint turn = 0; turn < walk.n_turns; turn++)
        spend_turn (land, order[i], walk_take_turn (&walk, land, land->wolves, order[i], &random),
                    walk.turn_time, &random);
    }
}

void
bury_wolves (Land *land)
{
  const SpeciesRules *rules = &land->rules.wolves;

  for (HolRow row = 0; row < hol_table_get_n_rows (land->wolves); row++)
    {
      HolRandom random = hol_table_open_random (land->wolves, row, "fate");
      gboolean is_safe = land->reserve[hol_table_get_cell (land->wolves, row)];
      const double rates[] = { rules->mortality, is_safe ? 0 : rules->hunting };

      if (land->fast[row] > land->rules.endurance)
        {
          hol_table_remove (land->wolves, row);
          land_count (land, "wolves_starved");
        }
      else if (hol_random_chance (&random, 1 - hol_exp (-(rates[0] + rates[1]) * land->rules.dt)))
        {
          hol_table_remove (land->wolves, row);
          land_count (land,
                      hol_random_choose (&random, rates, 2) == 0 ? "wolves_died" : "wolves_shot");
        }
    }
}
