/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "land.h"

#include <math.h>

HolRow
pick_deer (Land *land, gsize cell, HolRandom *random)
{
  int n_deer = (int) hol_table_get_occupancy (land->deer)[cell];

  return hol_table_get_occupant (land->deer, cell, hol_random_int (random, 0, n_deer - 1));
}

static void
infect_others (Land *land, gsize cell, double time, HolRandom *random)
{
  double density = hol_table_get_occupancy (land->deer)[cell] / land->cell_area;
  gint64 n_contacts = hol_random_poisson (random, land->rules.transmission * density * time);

  for (; n_contacts > 0; n_contacts--)
    {
      HolRow other = pick_deer (land, cell, random);

      if (land->health[other] == SUSCEPTIBLE)
        land->health[other] = EXPOSED;
    }
}

static void
graze (Land *land, HolRow row, const Walk *walk)
{
  const Rules *rules = &land->rules;
  HolRandom random = hol_table_open_random (land->deer, row, "graze");
  double feeding = 1 - rules->vigilance_cost * land->vigilance[row];
  double bite = 1 - hol_exp (-rules->grazing * feeding * walk->turn_time / land->cell_area);
  double food = 0;

  for (guint turn = 0; turn < walk->n_turns; turn++)
    {
      gsize cell = walk_take_turn (walk, land, land->deer, row, &random);

      food += feeding * land->forage[cell] / walk->n_turns;
      land->forage[cell] *= 1 - bite;
      if (land->health[row] == INFECTED)
        infect_others (land, cell, walk->turn_time, &random);
    }

  land->fat[row] += (1 - hol_exp (-rules->dt / rules->fat_time)) * (MIN (food, 1) - land->fat[row]);
}

/* In random order, so that the old have no first claim on the forage. */
void
graze_deer (Land *land)
{
  g_auto (Walk) walk = walk_plan (land, &land->rules.deer);
  guint n_deer;
  const HolRow *order =
      hol_table_shuffle (land->deer, hol_world_get_stream (land->world, "graze"), &n_deer);

  for (guint i = 0; i < n_deer && !g_cancellable_is_cancelled (land->cancellable); i++)
    {
      land->vigilance[order[i]] = MIN (land->vigilance[order[i]], land->rules.max_vigilance);
      graze (land, order[i], &walk);
    }
}

/* With this chance in each step, a sickness lasts 1 / recovery on average, whatever dt is. */
void
end_infections (Land *land)
{
  for (HolRow row = 0; row < hol_table_get_n_rows (land->deer); row++)
    if (land->health[row] == EXPOSED)
      land->health[row] = INFECTED;
    else if (land->health[row] == INFECTED)
      {
        HolRandom random = hol_table_open_random (land->deer, row, "recover");

        if (hol_random_chance (&random, land->rules.recovery * land->rules.dt))
          land->health[row] = IMMUNE;
      }
}

/* The causes compete: each takes its share of the sum of the rates. */
static gboolean
dies (Land *land, HolRow row, double cold, HolRandom *random)
{
  static const char *const causes[] = { "died_of_age", "starved", "frozen", "died_of_disease",
                                        "shot" };
  const Rules *rules = &land->rules;
  const double rates[] = {
    rules->deer.mortality,
    rules->starvation * MAX (0, 1 - land->fat[row] / rules->hunger),
    cold * (1 - land->fat[row]),
    land->health[row] == INFECTED ? rules->virulence : 0,
    land->reserve[hol_table_get_cell (land->deer, row)] ? 0 : rules->deer.hunting,
  };
  double total = 0;

  for (guint i = 0; i < G_N_ELEMENTS (rates); i++)
    total += rates[i];
  if (!hol_random_chance (random, 1 - hol_exp (-total * rules->dt)))
    return FALSE;

  hol_table_remove (land->deer, row);
  land_count (land, causes[hol_random_choose (random, rates, G_N_ELEMENTS (rates))]);
  return TRUE;
}

static void
give_birth (Land *land, HolRow mother, HolRandom *random)
{
  HolRow fawn = hol_table_add_copy (land->deer, mother);
  double vigilance = hol_random_normal (random, land->vigilance[mother], land->rules.mutation);

  land->vigilance[fawn] = CLAMP (vigilance, 0, land->rules.max_vigilance);
  land->health[fawn] = SUSCEPTIBLE;
  land_count (land, "deer_births");
}

void
breed_and_bury_deer (Land *land)
{
  const Rules *rules = &land->rules;
  double severity = *hol_world_get_scalar (land->world, "severity");
  double cold = rules->hard_winters * severity * MAX (0, -land->summer);
  HolRow n_adults = hol_table_get_n_rows (land->deer);

  for (HolRow row = 0; row < n_adults; row++)
    {
      HolRandom random = hol_table_open_random (land->deer, row, "fate");

      if (hol_table_is_alive (land->deer, row) && !dies (land, row, cold, &random)
          && hol_random_chance (&random, rules->deer_fertility * land->fat[row] * rules->dt))
        give_birth (land, row, &random);
    }
}
