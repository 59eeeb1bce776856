/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "rules.h"

/* Each state holds all that the one before it does. */
typedef enum
{
  EMPTY,
  PREY,
  BOTH,
} Occupants;

typedef enum
{
  PREY_ARRIVE,
  PREY_DIE_OUT,
  PREDATORS_ARRIVE,
  PREDATORS_DIE_OUT,
  N_EVENTS,
} Event;

/* All that the rules work on, opened once for each call. */
typedef struct
{
  HolWorld *world;
  Rules rules;
  HolTable *patches;
  double *east; /* in km; x and y only place a patch in the picture */
  double *north;
  double *area;
  float *breadth;
  guint8 *occupants;
} Network;

/* Has every colonization and extinction of one step happen, in order. */
gboolean turn_over (Network *network, GError **error);

/* The same by another method, unless that would take over @max_tries. Returns whether it did. */
gboolean take_chances (Network *network, double max_tries, HolRandom *random);

double get_distance (const Network *network, HolRow from, HolRow to);
void let_happen (Network *network, HolRow patch, Event event);
