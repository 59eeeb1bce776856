/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-reactor.h"

#include <math.h>

/* A leap costs about as much as this many events for each flow. */
#define HOL_EVENTS_WORTH_A_LEAP 8

/* Of the span. Over so short a time, a rate that cannot be bounded is what it is now. */
#define HOL_LEAST_WINDOW 1e-13

typedef struct _HolThinner HolThinner;
typedef struct _HolLanes HolLanes;

typedef struct
{
  gsize state;
  double amount;
} HolMove;

typedef struct
{
  double constant;                    /* for counts */
  guint reactants[HOL_MAX_REACTANTS]; /* any that is missing is a spare count, which is always 1 */
  guint rest; /* its place among those of all the flows; the first is always 1 */
  guint n_moves;
  HolMove *moves;
} HolReaction;

struct _HolReactor
{
  const HolSystem *system;
  const HolFlows *flows;
  guint n_states; /* with the flows' totals */
  guint n_flows;
  HolReactorSettings settings;
  double scalars[2];

  /* Each is made when it is first needed. */
  HolThinner *thinner;
  HolLanes *lanes;
  gboolean is_thinner_ready; /* with the settings */

  HolReaction *reactions;
  HolMove *moves;
  HolTape *rates;
  HolTape *constants;
  HolTape *rests_tape; /* NULL if every flow is of mass action */
  HolNodeId *rest_nodes;
  guint n_rests;
  double *rests;

  /* For each state, and the spare. */
  double *counts;
  double *max_counts;
  guint8 *is_read; /* by any rate, as a running total is not */
  double *densities;
  double *gains;
  double *losses;
  HolEnclosure *box;

  /* For each flow. A propensity is in events for a unit of time, and negative to run backward. */
  double *propensities;
  double *sums; /* of their magnitudes, up to each */
  double *earlier;
  HolEnclosure *bounds;

  /* Of the call in hand. */
  double from;
  double span;
  double elapsed;
  double window;    /* over which propensities that vary with time are bounded */
  guint64 n_events; /* with those that were only proposed, and leaps */
};

/* A propensity, but for its rest. */
static inline double
hol_reaction_multiply (const HolReaction *self, const double *counts)
{
  return (self->constant * counts[self->reactants[0]])
         * (counts[self->reactants[1]] * counts[self->reactants[2]]);
}

/* Returns whether any of @formulas reads each state, and FALSE for the spare. */
guint8 *hol_find_read_states (const HolTree *tree,
                              const HolNodeId *formulas,
                              guint n_formulas,
                              guint n_states);

/* The two halves of hol_reactor_advance(), for the counts that it has. */
void hol_reactor_begin (HolReactor *self, double from, double span, double elapsed);
gboolean hol_reactor_finish (HolReactor *self, HolDice *dice, GError **error);

/* After an event that may have left a count under 0 or over its limit: takes it back, or fails. */
gboolean hol_reactor_check_event (HolReactor *self,
                                  const HolReaction *reaction,
                                  double direction,
                                  GError **error);

/* For a total that was weighed and is not finite. */
gboolean hol_reactor_fail_undefined (HolReactor *self, GError **error);

/* Sets the propensities and their sums after @elapsed, and returns the total. */
double hol_reactor_weigh (HolReactor *self, double elapsed);

/* Sets the bounds over @length from now, and returns one on the total. */
double hol_reactor_bound (HolReactor *self, double length);

/* hol-leap.c: takes a leap if one is both accurate and worth its cost. @total is the last weighed.
 */
gboolean hol_reactor_try_leap (HolReactor *self, double total, HolDice *dice);

/* hol-thinner.c */
HolThinner *hol_thinner_new (HolReactor *reactor);
void hol_thinner_free (HolThinner *self);
void hol_thinner_configure (HolThinner *self);

/* Goes on for as long as @effort events would take, or to the end of the span. It is stuck if some
 * rate has no bound just now. */
gboolean hol_thinner_take_events (
    HolThinner *self, guint effort, HolDice *dice, gboolean *is_stuck, GError **error);

/* hol-lanes.c */
void hol_lanes_free (HolLanes *self);
