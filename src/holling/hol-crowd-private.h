/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-types.h"

/* The agents on one cell, as a tree in order of birth. It is named by its root, which is HOL_NO_ROW
 * if there is nobody. Each call takes a time that grows as the logarithm of their number. */

/* One for each row of the table. */
typedef struct
{
  HolRow older;
  HolRow younger;
  guint32 n_older; /* under this one */
  guint32 cell;
} HolCrowdNode;

/* These two return the new root. */
HolRow hol_crowd_add (HolCrowdNode *nodes, HolRow root, HolRow row);
HolRow hol_crowd_remove (HolCrowdNode *nodes, HolRow root, HolRow row);

guint hol_crowd_count (const HolCrowdNode *nodes, HolRow root);

/* Counts from 0 for the first born. Returns HOL_NO_ROW if there are too few. */
HolRow hol_crowd_get (const HolCrowdNode *nodes, HolRow root, guint place);
