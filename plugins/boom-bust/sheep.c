/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "pasture.h"

static gboolean
is_another_sheep (HolRow row, gpointer user_data)
{
  const Animal *sheep = user_data;

  return row != sheep->row;
}

static gboolean
is_mate (HolRow row, gpointer user_data)
{
  const Animal *sheep = user_data;
  const Pasture *pasture = sheep->pasture;

  return row != sheep->row && pasture->sheep.age[row] >= pasture->rules.sheep.life.maturity;
}

static gboolean
flee (Pasture *pasture, HolRow row, HolRandom *random)
{
  const SheepRules *rules = &pasture->rules.sheep;
  HolPoint at = hol_table_get_position (pasture->sheep.table, row);
  HolRow wolf = hol_table_find_nearest (pasture->wolves.table, HOL_METRIC_CHEBYSHEV, at,
                                        rules->alarm_range, NULL, NULL);
  HolPoint away;

  if (wolf == HOL_NO_ROW)
    return FALSE;

  away = hol_world_get_offset (pasture->world, hol_table_get_position (pasture->wolves.table, wolf),
                               at);
  if (away.x == 0 && away.y == 0)
    herd_wander (&pasture->sheep, row, random, rules->speed);
  else
    herd_move_toward (&pasture->sheep, row,
                      (HolPoint){ at.x + away.x * rules->speed, at.y + away.y * rules->speed },
                      rules->speed);
  return TRUE;
}

static gboolean
flock (Pasture *pasture, HolRow row, HolRandom *random)
{
  const SheepRules *rules = &pasture->rules.sheep;
  HolTable *sheep = pasture->sheep.table;
  HolRow other;

  if (!hol_random_chance (random, rules->flocking))
    return FALSE;

  other =
      hol_table_find_nearest (sheep, HOL_METRIC_CHEBYSHEV, hol_table_get_position (sheep, row),
                              rules->flocking_range, is_another_sheep, &(Animal){ pasture, row });
  if (other == HOL_NO_ROW)
    return FALSE;

  herd_move_toward (&pasture->sheep, row, hol_table_get_position (sheep, other), rules->speed);
  return TRUE;
}

static void
jump_to_richest_cell (Pasture *pasture, HolRow row, HolRandom *random)
{
  const Rules *rules = &pasture->rules;
  HolPoint best = hol_table_get_position (pasture->sheep.table, row);
  int range = rules->sheep.grazing_range;
  int left = MAX (best.x - range, 0);
  int right = MIN (best.x + range, rules->width - 1);
  int top = MAX (best.y - range, 0);
  int bottom = MIN (best.y + range, rules->height - 1);
  float most = -1;
  int n_tied = 0;

  for (int y = top; y <= bottom; y++)
    for (int x = left; x <= right; x++)
      {
        float density = pasture->grass[y * rules->width + x];

        if (density < most)
          continue;

        n_tied = density > most ? 1 : n_tied + 1;
        most = density;
        if (n_tied == 1 || hol_random_int (random, 1, n_tied) == 1)
          best = (HolPoint){ x, y };
      }
  hol_table_move (pasture->sheep.table, row, best);
}

static void
eat (Pasture *pasture, HolRow row)
{
  const Rules *rules = &pasture->rules;
  HolPoint at = hol_table_get_position (pasture->sheep.table, row);
  float *grass = &pasture->grass[(int) at.y * rules->width + (int) at.x];
  double left = MAX (*grass - rules->sheep.bite, rules->grass.roots);

  if (left >= *grass)
    return;

  herd_feed (&pasture->sheep, &pasture->rules, row,
             rules->sheep.gain * (*grass - left) * pasture->sheep.trait[row]);
  *grass = left;
}

void
graze_sheep (Pasture *pasture)
{
  Herd *sheep = &pasture->sheep;
  HolStream stream = hol_world_get_stream (pasture->world, "graze");
  guint n_sheep;
  const HolRow *order = hol_table_shuffle (
      sheep->table, hol_world_get_stream (pasture->world, "sheep order"), &n_sheep);

  for (guint i = 0; i < n_sheep; i++)
    {
      HolRow row = order[i];
      HolRandom random = hol_random_open (stream, sheep->ids[row]);

      herd_grow_older (sheep, &pasture->rules.sheep.life, row);
      if (!flee (pasture, row, &random) && !flock (pasture, row, &random))
        jump_to_richest_cell (pasture, row, &random);
      eat (pasture, row);
      herd_remove_if_spent (sheep, row);
    }
}

static guint
count_in_mate_range (const Pasture *pasture, HolRow row, guint enough, HolRowFunc accept)
{
  HolTable *sheep = pasture->sheep.table;

  return hol_table_count_within (sheep, HOL_METRIC_CHEBYSHEV, hol_table_get_position (sheep, row),
                                 pasture->rules.sheep.mate_range, enough, accept,
                                 &(Animal){ pasture, row });
}

static gboolean
conceives (const Pasture *pasture, HolRow row, HolRandom *random)
{
  const SheepRules *rules = &pasture->rules.sheep;
  const Herd *sheep = &pasture->sheep;
  double chance = rules->life.fertility * sheep->energy[row] * sheep->energy[row];

  if (sheep->age[row] < rules->life.maturity || sheep->age[row] > rules->breeding_age_max
      || !herd_can_conceive (sheep, &rules->life, row))
    return FALSE;

  if (rules->crowding > 0)
    chance *=
        hol_pow (1 - rules->crowding, count_in_mate_range (pasture, row, G_MAXUINT, NULL) - 1);

  return hol_random_chance (random, chance) && count_in_mate_range (pasture, row, 1, is_mate) > 0;
}

void
breed_sheep (Pasture *pasture)
{
  const LifeHistory *life = &pasture->rules.sheep.life;
  Herd *sheep = &pasture->sheep;
  HolStream stream = hol_world_get_stream (pasture->world, "breed");
  HolRow n_rows = hol_table_get_n_rows (sheep->table);

  for (HolRow row = 0; row < n_rows; row++)
    {
      HolRandom random = hol_random_open (stream, sheep->ids[row]);

      if (!hol_table_is_alive (sheep->table, row))
        continue;

      if (sheep->due_in[row] > 0)
        herd_carry_young (sheep, &pasture->rules, life, &random, row);
      else if (conceives (pasture, row, &random))
        sheep->due_in[row] = life->gestation;
    }
}
