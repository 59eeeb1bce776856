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
