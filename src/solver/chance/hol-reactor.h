/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-dice.h"
#include <equation/flows/hol-flows.h>

/* Takes the whole individuals of one well-mixed place through the events of some flows. Each thread
 * needs its own. What it gives depends on nothing that it has done before. */
typedef struct _HolReactor HolReactor;

/* Counts are doubles, which hold every whole number up to this and well beyond. */
#define HOL_MAX_INDIVIDUALS 1e14

/* The most events and leaps in one call. */
#define HOL_MAX_EVENTS 1e9

typedef struct
{
  const double *values; /* of the system's parameters */
  double size;          /* the individuals in one unit of a state */
  double n_cells;       /* of the lattice that the place is a cell of, or 1 */
  double max_count;     /* of any state that a rate reads, past which it has exploded */
  double max_events;
  gboolean may_leap; /* over many events at once, where they barely change the rates */
} HolReactorSettings;

/* Both must outlive it. */
HolReactor *hol_reactor_new (const HolSystem *system, const HolFlows *flows);
void hol_reactor_free (HolReactor *self);

void hol_reactor_configure (HolReactor *self, const HolReactorSettings *settings);

/* Takes @counts, one for each state, from time @from over @span. */
gboolean hol_reactor_advance (
    HolReactor *self, double *counts, double from, double span, HolDice *dice, GError **error);

/* Some cells of a lattice, with a grid of counts for each state. */
typedef struct
{
  double *const *grids;
  const guint *indices; /* in order */
  gsize n_cells;
} HolCells;

/* The same for each of @cells. */
gboolean hol_reactor_advance_cells (HolReactor *self,
                                    const HolCells *cells,
                                    double from,
                                    double span,
                                    HolDice *dice,
                                    GError **error);

/* Of one state, over some cells. */
typedef struct
{
  double count;
  double turnover; /* how fast it gains and loses individuals, at most */
  double paces;    /* each cell's turnover for an individual, weighted by its turnover */
} HolTally;

/* Adds to the tally of each state, for that time. */
void hol_reactor_survey_cells (
    HolReactor *self, const HolCells *cells, double from, double span, HolTally *tallies);
