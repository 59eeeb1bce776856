/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "rules.h"

#include <gio/gio.h>

typedef enum
{
  SUSCEPTIBLE,
  INFECTED,
  IMMUNE,
  EXPOSED, /* infected in this step, and not yet infectious */
} Health;

/* All that the rules work on, opened once for each call. */
typedef struct
{
  HolWorld *world;
  GCancellable *cancellable;
  Rules rules;
  double cell_area;
  double summer; /* 1 at midsummer, and -1 at midwinter */

  gsize n_cells;
  float *habitat;
  float *forage;
  float *scars;
  guint8 *reserve;
  guint8 *barrier;

  HolTable *deer;
  float *fat;
  float *vigilance;
  guint8 *health;
  guint8 *is_migrant;

  HolTable *wolves;
  float *fast; /* the time since a wolf's last kill */
} Land;

/* How one species moves in this step. It takes several turns, and may hop in each. */
typedef struct
{
  guint n_turns;
  double turn_time;
  double hop_chance;
  float *appeal;        /* of each cell */
  float *fenced_appeal; /* the same, with barriers closed */
} Walk;

/* land.c */
Land land_open (HolWorld *world);
/* Without the animals' columns, which fix the room that their tables have. */
Land land_open_ground (HolWorld *world);
void land_count (Land *land, const char *total);
/* What the season multiplies forage by in a row of cells, now or later. */
double get_flush (const Land *land, int y, double years_on);
void grow_forage (Land *land);
void burn (Land *land);
void choose_winter (Land *land);
Walk walk_plan (const Land *land, const SpeciesRules *species);
gsize
walk_take_turn (const Walk *walk, const Land *land, HolTable *table, HolRow row, HolRandom *random);
void walk_clear (Walk *walk);

/* fractal.c */
void make_fractal_habitat (Land *land);

/* deer.c */
HolRow pick_deer (Land *land, gsize cell, HolRandom *random);
void graze_deer (Land *land);
void end_infections (Land *land);
void breed_and_bury_deer (Land *land);

/* migration.c */
void migrate_deer (Land *land);

/* wolves.c */
void hunt_deer (Land *land);
void bury_wolves (Land *land);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Walk, walk_clear)
