/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <equation/hol-system.h>

/* The events that make up the rates of a plain ODE, each of which adds or takes whole individuals.
 * Once made they never change, so threads share them. */

#define HOL_MAX_FLOWS 100000
#define HOL_MAX_REACTANTS 3

/* The most individuals of one state that a flow adds or takes. */
#define HOL_MAX_CHANGE 100

typedef struct
{
  guint state;
  int amount;
} HolFlowChange;

typedef struct
{
  char *name; /* NULL unless it was declared with one */
  char *text; /* of its rate */
  HolNodeId rate;
  GArray *changes; /* HolFlowChange */

  /* The rate is also a constant, times some states, times the rest, which mass action lacks. */
  HolNodeId constant;
  guint n_reactants;
  guint reactants[HOL_MAX_REACTANTS];
  HolNodeId rest; /* or HOL_NO_NODE */

  /* The rest is the first of these, which reads no state, times the second. Either may be missing.
   */
  HolNodeId season;
  HolNodeId response;
} HolFlow;

typedef struct
{
  HolTree *tree; /* their own, with the system's parameters and states */
  GPtrArray *list;
  gboolean are_declared;

  /* For each flow. If any varies with time, they are in the form that can be bounded. */
  HolNodeId *rates;
  gboolean vary_with_time;

  GPtrArray *totals; /* see hol_flows_count_totals() */

  /* A term that is gains less losses and cannot be taken apart, or NULL; and whose it is. */
  char *hidden_balance;
  guint hiding_state;
} HolFlows;

HolFlow *hol_flow_new (void);
void hol_flow_free (HolFlow *self);

/* Adds to what the flow does to @state. */
void hol_flow_add_change (HolFlow *self, guint state, int amount);

/* Such as "s -> i", "-> 2 n" or "n ->". */
char *hol_flow_describe_changes (const HolFlow *self, const HolSystem *system);

/* Takes @flow, whose rate is a node of the system's tree. The system is still being built. */
void hol_system_declare_flow (HolSystem *self, HolFlow *flow);

/* Those that were declared, or else those that the rates come to when multiplied out. Fails if the
 * system is no plain ODE, if the declared ones do not add up to it, or if there are too many. */
HolFlows *hol_flows_new (const HolSystem *system, const HolSchema *schema, GError **error);
void hol_flows_free (HolFlows *self);

/* Fails, with the way out, if the flows leave births and deaths unknown. */
gboolean hol_flows_check_events (const HolFlows *self, const HolSystem *system, GError **error);

/* For one well-mixed place. Makes each long sum of states that the rests read a count of its own,
 * which follows the @n_states, and which the flows change too. Each total is an array of the
 * indices of its members. */
void hol_flows_count_totals (HolFlows *self, guint n_states);

/* The scalars that the rates of flows in cells read: the density of one individual in a cell, and
 * in all the cells together. */
enum
{
  HOL_SCALAR_ONE_IN_CELL,
  HOL_SCALAR_ONE_IN_WORLD,
};

/* Rewrites the rates for one cell among many, so that where the individuals are spread at random
 * the cells' events add up to those of one well-mixed place. */
void hol_flows_divide_into_cells (HolFlows *self);

static inline const HolFlow *
hol_flows_get (const HolFlows *self, guint index)
{
  return g_ptr_array_index (self->list, index);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HolFlow, hol_flow_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (HolFlows, hol_flows_free)
