/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ecosystem.h"

#include <math.h>
#include <string.h>

#define N_NEIGHBOURS 8
#define NO_CELL (-1)
#define TURNS_AHEAD 4

/* One animal's turn. */
typedef struct
{
  Ecosystem *ecosystem;
  HolRow row;
  const Species *species;
  const SpeciesRules *rules;
  HolRandom random;
} Turn;

typedef gboolean (*CellTest) (const Turn *turn, int cell);

static inline int
count_cells (const Ecosystem *self)
{
  return self->rules.width * self->rules.height;
}

static inline int
get_cell (const Ecosystem *self, HolRow row)
{
  return self->y[row] * self->rules.width + self->x[row];
}

/* For a place that is less than one turn outside the torus. */
static inline int
wrap (int place, int length)
{
  return place < 0 ? place + length : place >= length ? place - length : place;
}

static void
find_totals (Ecosystem *self)
{
  const Web *web = self->web;

  for (guint i = web->n_plants; i < web->n_species; i++)
    for (Death death = 0; death < N_DEATHS; death++)
      if (web->species[i].death_ids[death] != NULL)
        self->deaths[i][death] =
            hol_world_get_scalar (self->world, web->species[i].death_ids[death]);

  for (guint level = 1; level <= web->n_levels; level++)
    self->intake[level] = hol_world_get_scalar (self->world, web->intake_ids[level]);
}

Ecosystem *
ecosystem_open (HolWorld *world, const Web *web)
{
  Ecosystem *self = g_new0 (Ecosystem, 1);

  self->world = world;
  self->web = web;
  self->plant = hol_world_get_u8 (world, "plant");
  self->grown = hol_world_get_u8 (world, "grown");
  self->animals = hol_world_get_table (world, "animals");
  self->ids = hol_table_get_ids (self->animals);
  self->x = hol_table_get_i32 (self->animals, "x");
  self->y = hol_table_get_i32 (self->animals, "y");
  self->species = hol_table_get_u8 (self->animals, "species");
  self->energy = hol_table_get_f32 (self->animals, "energy");
  hol_world_read_params (world, &self->rules);
  find_totals (self);

  self->occupant = g_new (HolRow, count_cells (self));
  memset (self->occupant, 0xff, count_cells (self) * sizeof (HolRow));
  for (HolRow row = 0; row < hol_table_get_n_rows (self->animals); row++)
    self->occupant[get_cell (self, row)] = row;
  return self;
}

void
ecosystem_close (Ecosystem *self)
{
  g_free (self->occupant);
  g_free (self);
}

static void
place (Ecosystem *self, HolRow row, int cell)
{
  hol_table_move_to_cell (self->animals, row, cell);
  self->occupant[cell] = row;
}

gboolean
introduce_animal (Ecosystem *self, guint species, HolRandom *random, HolPoint at)
{
  int cell = (int) at.y * self->rules.width + (int) at.x;
  HolRow row;

  if (self->occupant[cell] != HOL_NO_ROW)
    return FALSE;

  row = hol_table_add (self->animals);
  self->species[row] = species;
  self->energy[row] = self->rules.species[species].threshold
                      * hol_random_uniform (random, self->rules.initial_energy, 1);
  place (self, row, cell);
  return TRUE;
}

void
sow_plants (Ecosystem *self)
{
  HolStream stream = hol_world_get_stream (self->world, "plants");
  const SpeciesRules *plants = self->rules.species;
  double shares = 0;

  for (guint i = 0; i < self->web->n_plants; i++)
    shares += plants[i].share;

  for (int cell = 0; cell < count_cells (self); cell++)
    {
      HolRandom random = hol_random_open (stream, cell);
      double draw = hol_random_uniform (&random, 0, shares);
      guint plant = 0;

      for (; plant + 1 < self->web->n_plants && draw >= plants[plant].share; plant++)
        draw -= plants[plant].share;
      self->plant[cell] = plant;
      self->grown[cell] = hol_random_chance (&random, self->rules.initial_grown);
    }
}

void
scatter_animals (Ecosystem *self)
{
  for (guint i = self->web->n_plants; i < self->web->n_species; i++)
    {
      HolRandom random = hol_random_open (hol_world_get_stream (self->world, "animals"), i);
      int n_placed = 0;

      while (n_placed < self->rules.species[i].start)
        n_placed +=
            introduce_animal (self, i, &random, hol_world_pick_anywhere (self->world, &random));
    }
}

static double
get_chance_to_regrow (const Ecosystem *self)
{
  const Rules *rules = &self->rules;
  double stress = rules->warming / rules->warming_tolerance;
  double phase = 2 * G_PI * hol_world_get_time (self->world) / rules->season_length;
  double chance = rules->regrowth * rules->rainfall * hol_exp (-stress * stress)
                  * (1 + rules->season_amplitude * hol_sin (phase));

  return MIN (chance, 1);
}

/* A plant holds as much energy as the animal that digests it best gets from it. */
static double
get_plant_energy (const Ecosystem *self, guint plant)
{
  double energy = 0;

  for (guint i = self->web->n_plants; i < self->web->n_species; i++)
    if (species_eats (&self->web->species[i], plant))
      energy = MAX (energy, self->rules.species[i].gain);
  return energy;
}

/* Few cells regrow in a tick, so it is much quicker to draw the gaps between them than each. */
static double
draw_gap (HolRandom *random, double log_of_miss)
{
  if (log_of_miss == 0)
    return INFINITY;
  return 1 + floor (hol_log (1 - hol_random_uniform (random, 0, 1)) / log_of_miss);
}

void
regrow_plants (Ecosystem *self)
{
  HolRandom random = hol_random_open (hol_world_get_stream (self->world, "regrow"), 0);
  double log_of_miss = hol_log (1 - get_chance_to_regrow (self));
  double next = draw_gap (&random, log_of_miss) - 1;
  int n_fed[MAX_SPECIES] = { 0 };

  while (next < count_cells (self))
    {
      int cell = next;

      /* A plant that is grown already takes in as much, and spends it on its upkeep. */
      n_fed[self->plant[cell]]++;
      self->grown[cell] = TRUE;
      next += draw_gap (&random, log_of_miss);
    }

  for (guint i = 0; i < self->web->n_plants; i++)
    *self->intake[1] += n_fed[i] * get_plant_energy (self, i);
}

static inline gboolean
is_empty (const Turn *turn, int cell)
{
  return turn->ecosystem->occupant[cell] == HOL_NO_ROW;
}

static inline gboolean
has_food (const Turn *turn, int cell)
{
  const Ecosystem *self = turn->ecosystem;
  HolRow occupant = self->occupant[cell];

  if (occupant == HOL_NO_ROW)
    return self->grown[cell] && species_eats (turn->species, self->plant[cell]);

  /* On a torus one cell wide, an animal is its own neighbour. */
  return occupant != turn->row && species_eats (turn->species, self->species[occupant]);
}

static inline int
pick_neighbour (Turn *turn, CellTest accept)
{
  const Rules *rules = &turn->ecosystem->rules;
  int x = turn->ecosystem->x[turn->row];
  int y = turn->ecosystem->y[turn->row];
  int columns[] = { wrap (x - 1, rules->width), x, wrap (x + 1, rules->width) };
  int rows[] = { wrap (y - 1, rules->height), y, wrap (y + 1, rules->height) };
  int cells[N_NEIGHBOURS];
  int n_cells = 0;

  for (int j = 0; j < 3; j++)
    for (int i = 0; i < 3; i++)
      if ((i != 1 || j != 1) && accept (turn, rows[j] * rules->width + columns[i]))
        cells[n_cells++] = rows[j] * rules->width + columns[i];

  return n_cells > 0 ? cells[hol_random_int (&turn->random, 0, n_cells - 1)] : NO_CELL;
}

static void
move_to (Turn *turn, int cell)
{
  turn->ecosystem->occupant[get_cell (turn->ecosystem, turn->row)] = HOL_NO_ROW;
  place (turn->ecosystem, turn->row, cell);
}

static void
die (Ecosystem *self, HolRow row, Death death)
{
  *self->deaths[self->species[row]][death] += 1;
  self->occupant[get_cell (self, row)] = HOL_NO_ROW;
  hol_table_remove (self->animals, row);
}

static gboolean
feed (Turn *turn)
{
  Ecosystem *self = turn->ecosystem;
  int cell = pick_neighbour (turn, has_food);
  guint food;

  if (cell == NO_CELL)
    return FALSE;

  if (is_empty (turn, cell))
    {
      food = self->plant[cell];
      self->grown[cell] = FALSE;
    }
  else if (hol_random_chance (&turn->random, turn->rules->success))
    {
      food = self->species[self->occupant[cell]];
      die (self, self->occupant[cell], DEATH_EATEN);
    }
  else
    {
      return FALSE;
    }

  move_to (turn, cell);
  self->energy[turn->row] += turn->rules->gain;
  *self->intake[self->web->species[food].level + 1] += turn->rules->gain;
  return TRUE;
}

static void
wander (Turn *turn)
{
  int cell = pick_neighbour (turn, is_empty);

  if (cell != NO_CELL)
    move_to (turn, cell);
}

static gboolean
survive (Turn *turn)
{
  Ecosystem *self = turn->ecosystem;
  const Rules *rules = &self->rules;
  double hunting = turn->species->is_carnivore ? rules->human_impact * rules->human_mortality : 0;
  double fate = hol_random_uniform (&turn->random, 0, 1);

  if (self->energy[turn->row] <= 0)
    die (self, turn->row, DEATH_STARVED);
  else if (fate < rules->mortality)
    die (self, turn->row, DEATH_OTHER);
  else if (fate < rules->mortality + hunting)
    die (self, turn->row, DEATH_HUNTED);
  else
    return TRUE;
  return FALSE;
}

static inline gboolean
has_rival (const Turn *turn, int cell)
{
  const Ecosystem *self = turn->ecosystem;
  HolRow occupant = self->occupant[cell];

  return occupant != HOL_NO_ROW && occupant != turn->row
         && self->species[occupant] == self->species[turn->row];
}

/* Searching the table instead would have it keep an index up to date through every move. */
static gboolean
holds_territory (const Turn *turn)
{
  const Ecosystem *self = turn->ecosystem;
  int width = self->rules.width;
  int height = self->rules.height;
  int across = MIN (turn->rules->territory, width / 2);
  int down = MIN (turn->rules->territory, height / 2);

  for (int j = -down; j <= down; j++)
    for (int i = -across; i <= across; i++)
      if (has_rival (turn, wrap (self->y[turn->row] + j, height) * width
                               + wrap (self->x[turn->row] + i, width)))
        return FALSE;
  return TRUE;
}

static void
breed (Turn *turn)
{
  Ecosystem *self = turn->ecosystem;
  int cell = pick_neighbour (turn, is_empty);

  if (cell == NO_CELL || !holds_territory (turn))
    return;

  self->energy[turn->row] /= 2;
  place (self, hol_table_add_copy (self->animals, turn->row), cell);
}

static void
take_turn (Ecosystem *self, HolRow row, HolStream stream)
{
  guint species = self->species[row];
  Turn turn = { self, row, &self->web->species[species], &self->rules.species[species],
                hol_random_open (stream, self->ids[row]) };

  self->energy[row] -= turn.rules->cost;
  if (self->energy[row] >= turn.rules->threshold || !feed (&turn))
    wander (&turn);
  if (survive (&turn) && self->energy[row] >= turn.rules->threshold)
    breed (&turn);
}

/* In a large world each turn would wait for memory twice: for the animal, and then for its cells.
 * GCC drops a call that only prefetches, unless it is inlined first. */
G_ALWAYS_INLINE static inline void
fetch_animal (const Ecosystem *self, HolRow row)
{
  __builtin_prefetch (&self->ids[row]);
  __builtin_prefetch (&self->x[row]);
  __builtin_prefetch (&self->y[row]);
  __builtin_prefetch (&self->species[row]);
  __builtin_prefetch (&self->energy[row]);
}

G_ALWAYS_INLINE static inline void
fetch_surroundings (const Ecosystem *self, HolRow row)
{
  for (int y = MAX (self->y[row] - 1, 0); y <= MIN (self->y[row] + 1, self->rules.height - 1); y++)
    {
      int cell = y * self->rules.width + self->x[row];

      __builtin_prefetch (&self->occupant[cell]);
      __builtin_prefetch (&self->grown[cell]);
      __builtin_prefetch (&self->plant[cell]);
    }
}

void
step_animals (Ecosystem *self)
{
  HolStream stream = hol_world_get_stream (self->world, "animals");
  guint n_animals;
  const HolRow *order = hol_table_shuffle (self->animals, stream, &n_animals);

  for (guint i = 0; i < n_animals; i++)
    {
      fetch_animal (self, order[MIN (i + 2 * TURNS_AHEAD, n_animals - 1)]);
      fetch_surroundings (self, order[MIN (i + TURNS_AHEAD, n_animals - 1)]);
      if (hol_table_is_alive (self->animals, order[i]))
        take_turn (self, order[i], stream);
    }
}
