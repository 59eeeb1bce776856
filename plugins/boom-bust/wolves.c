/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "pasture.h"

static gboolean
is_outsider (HolRow row, gpointer user_data)
{
  const Animal *wolf = user_data;

  return wolf->pasture->alpha[row] != wolf->pasture->alpha[wolf->row];
}

static double
get_distance_to (const Pasture *pasture, HolRow row, HolPoint target)
{
  return hol_world_get_distance (pasture->world, HOL_METRIC_CHEBYSHEV,
                                 hol_table_get_position (pasture->wolves.table, row), target);
}

/* Returns each wolf's next packmate, by row, round a ring. */
static HolRow *
link_packmates (const Pasture *pasture)
{
  HolRow n_rows = hol_table_get_n_rows (pasture->wolves.table);
  HolRow *next = g_new (HolRow, n_rows);

  for (HolRow row = 0; row < n_rows; row++)
    next[row] = row;
  for (HolRow row = 0; row < n_rows; row++)
    {
      HolRow alpha = hol_table_find (pasture->wolves.table, pasture->alpha[row]);

      if (alpha != HOL_NO_ROW && alpha != row)
        {
          next[row] = next[alpha];
          next[alpha] = row;
        }
    }
  return next;
}

static int
count_helpers (const Pasture *pasture, HolRow row, const HolRow *packmates)
{
  const WolfRules *rules = &pasture->rules.wolves;
  HolTable *wolves = pasture->wolves.table;
  int n_helpers = 0;

  for (HolRow mate = packmates[row]; mate != row && n_helpers < rules->helpers_max;
       mate = packmates[mate])
    n_helpers += hol_table_is_alive (wolves, mate)
                 && get_distance_to (pasture, row, hol_table_get_position (wolves, mate))
                        <= rules->helper_range;
  return n_helpers;
}

static void
attack (Pasture *pasture, HolRow row, HolRow prey, int n_helpers, HolRandom *random)
{
  const WolfRules *rules = &pasture->rules.wolves;
  double skill = pasture->wolves.trait[row] * (1 + rules->pack_bonus * n_helpers);

  if (!hol_random_chance (random, rules->kill_chance * skill))
    return;

  hol_table_remove (pasture->sheep.table, prey);
  *pasture->n_sheep_eaten += 1;
  herd_feed (&pasture->wolves, &pasture->rules, row, rules->gain);
}

static gboolean
hunt (Pasture *pasture, HolRow row, const HolRow *packmates, HolRandom *random)
{
  const WolfRules *rules = &pasture->rules.wolves;
  HolPoint target;
  HolRow prey;

  if (pasture->wolves.energy[row] >= rules->hunger)
    return FALSE;

  prey = hol_table_find_nearest (pasture->sheep.table, HOL_METRIC_CHEBYSHEV,
                                 hol_table_get_position (pasture->wolves.table, row), rules->sight,
                                 NULL, NULL);
  if (prey == HOL_NO_ROW)
    return FALSE;

  target = hol_table_get_position (pasture->sheep.table, prey);
  herd_move_toward (&pasture->wolves, row, target, rules->speed);
  if (get_distance_to (pasture, row, target) <= rules->reach)
    attack (pasture, row, prey, count_helpers (pasture, row, packmates), random);
  return TRUE;
}

static gboolean
rejoin_alpha (Pasture *pasture, HolRow row)
{
  const WolfRules *rules = &pasture->rules.wolves;
  HolRow alpha = hol_table_find (pasture->wolves.table, pasture->alpha[row]);
  HolPoint target;

  if (alpha == HOL_NO_ROW)
    return FALSE;

  target = hol_table_get_position (pasture->wolves.table, alpha);
  if (get_distance_to (pasture, row, target) <= rules->straying_range)
    return FALSE;

  herd_move_toward (&pasture->wolves, row, target, rules->speed);
  return TRUE;
}

void
hunt_wolves (Pasture *pasture)
{
  const WolfRules *rules = &pasture->rules.wolves;
  Herd *wolves = &pasture->wolves;
  HolStream stream = hol_world_get_stream (pasture->world, "hunt");
  g_autofree HolRow *packmates = link_packmates (pasture);
  guint n_wolves;
  const HolRow *order = hol_table_shuffle (
      wolves->table, hol_world_get_stream (pasture->world, "wolf order"), &n_wolves);

  for (guint i = 0; i < n_wolves; i++)
    {
      HolRow row = order[i];
      HolRandom random = hol_random_open (stream, wolves->ids[row]);

      herd_grow_older (wolves, &rules->life, row);
      if (!hunt (pasture, row, packmates, &random) && !rejoin_alpha (pasture, row))
        herd_wander (wolves, row, &random, rules->speed);
      herd_remove_if_spent (wolves, row);
    }
}

/* Returns the number of adults in each alpha's pack, by the alpha's row. */
static int *
count_adults (const Pasture *pasture)
{
  const Herd *wolves = &pasture->wolves;
  HolRow n_rows = hol_table_get_n_rows (wolves->table);
  int *n_adults = g_new0 (int, n_rows);

  for (HolRow row = 0; row < n_rows; row++)
    if (hol_table_is_alive (wolves->table, row) && pasture->alpha[row] != HOL_NO_ID
        && wolves->age[row] >= pasture->rules.wolves.life.maturity)
      n_adults[hol_table_find (wolves->table, pasture->alpha[row])]++;
  return n_adults;
}

static gboolean
conceives (const Pasture *pasture, HolRow row, int n_adults, HolRandom *random)
{
  const WolfRules *rules = &pasture->rules.wolves;
  const Herd *wolves = &pasture->wolves;
  guint too_many = rules->outsiders_max + 1;

  return pasture->alpha[row] == wolves->ids[row] && n_adults >= rules->adults_min
         && herd_can_conceive (wolves, &rules->life, row)
         && hol_random_chance (random, rules->life.fertility * wolves->energy[row])
         && hol_table_count_within (wolves->table, HOL_METRIC_CHEBYSHEV,
                                    hol_table_get_position (wolves->table, row), rules->territory,
                                    too_many, is_outsider, &(Animal){ pasture, row })
                < too_many;
}

void
breed_wolves (Pasture *pasture)
{
  const LifeHistory *life = &pasture->rules.wolves.life;
  Herd *wolves = &pasture->wolves;
  HolStream stream = hol_world_get_stream (pasture->world, "breed");
  HolRow n_rows = hol_table_get_n_rows (wolves->table);
  g_autofree int *n_adults = count_adults (pasture);

  for (HolRow row = 0; row < n_rows; row++)
    {
      HolRandom random = hol_random_open (stream, wolves->ids[row]);

      if (!hol_table_is_alive (wolves->table, row))
        continue;

      if (wolves->due_in[row] > 0)
        herd_carry_young (wolves, &pasture->rules, life, &random, row);
      else if (conceives (pasture, row, n_adults[row], &random))
        wolves->due_in[row] = life->gestation;
    }
}
