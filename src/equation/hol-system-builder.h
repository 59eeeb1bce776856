/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-system.h"

/* Builds a system, whatever language it was written in. Formulas are nodes of its tree. */

/* What is done to a cell after each step. */
typedef enum
{
  HOL_BOUND_LOW,
  HOL_BOUND_HIGH,
  HOL_BOUND_FLOOR,
  HOL_N_BOUNDS,
} HolBound;

/* How a grid is filled at step 0. */
typedef enum
{
  HOL_START_NOISE,
  HOL_START_SPOTS, /* negative for everywhere */
  HOL_START_RADIUS,
  HOL_N_STARTS,
} HolStart;

/* Each depends on parameters alone. */
typedef struct
{
  HolNodeId bounds[HOL_N_BOUNDS];
  HolNodeId starts[HOL_N_STARTS];
} HolGridRules;

/* Takes @tree. The states are all grids or all scalars. */
HolSystem *hol_system_new (HolTree *tree);

/* These return the node that stands for @state. All the states come before any input, which is a
 * grid or scalar that has no equation. @initial may be NULL. */
HolNodeId hol_system_add_state (HolSystem *self,
                                const HolState *state,
                                const HolParam *initial,
                                gboolean is_non_negative);
HolNodeId hol_system_add_input (HolSystem *self, const HolState *state);

void hol_system_set_rate (HolSystem *self, guint state, HolNodeId rate);
void hol_system_set_grid_rules (HolSystem *self, guint state, const HolGridRules *rules);
void hol_system_add_output (HolSystem *self, const HolObservable *observable, HolNodeId formula);

/* Starts a state that has no initial parameter at a formula of parameters and the time. It may also
 * read the initial values of states that have one. */
void hol_system_set_start (HolSystem *self, guint state, HolNodeId formula);

void hol_system_add_remark (HolSystem *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* The rest, as far as the method, are only for states that are scalars. */

/* Each change belongs to the trigger that was added last. A map can have none. */
void hol_system_add_trigger (HolSystem *self,
                             const char *label,
                             gboolean is_marked,
                             HolNodeId condition,
                             HolDirection direction);
void hol_system_add_change (HolSystem *self, guint state, HolNodeId value);

/* A delayed state is 0 before the start, unless it has first been given a history, which is a
 * formula of parameters and the time. */
void hol_system_set_history (HolSystem *self, guint state, HolNodeId formula);
HolNodeId
hol_system_add_delay (HolSystem *self, const HolSchema *schema, guint state, HolNodeId lag);

/* Keeps this much of the past, for a lag that may grow. */
void hol_system_set_longest_lag (HolSystem *self, double lag);

/* The time, for a formula that its author has made depend on it. */
HolNodeId hol_system_add_time (HolSystem *self);

/* The time at which a run starts. */
HolNodeId hol_system_add_start_time (HolSystem *self, const HolSchema *schema);

/* A uniform or normal draw, which depends on the run's seed, on its own @number, and on a whole
 * @counter: it is drawn anew whenever that changes. */
HolNodeId hol_system_add_draw (
    HolSystem *self, HolSchema *schema, HolOp op, guint64 number, HolNodeId counter);

/* A counter of the whole @intervals since the start. */
HolNodeId hol_system_count_intervals (HolSystem *self, const HolSchema *schema, HolNodeId interval);

/* The number of draws of white noise in each @interval. */
HolNodeId hol_system_add_noise_parts (HolSystem *self, HolSchema *schema, const HolParam *interval);

/* A counter of the firings of the last trigger, for its changes, in which it starts at 1. */
HolNodeId hol_system_count_firings (HolSystem *self, HolSchema *schema);

/* Makes a state jump among the whole numbers under @n_values, from i to j at the rate
 * rates[i * n_values + j]. In a map that is a probability, and the jump comes before the step.
 * It takes the draws @number and the next, and the method must have been set. */
void hol_system_add_chain (HolSystem *self,
                           HolSchema *schema,
                           guint state,
                           guint n_values,
                           const HolNodeId *rates,
                           guint64 number);

/* If there is a @choice, its options are the first methods, and it decides. */
void hol_system_set_method (HolSystem *self, HolMethod method, const HolParam *choice);

/* For a spatial model that is defined by its Euler steps, whatever the method. */
void hol_system_keep_own_scheme (HolSystem *self);

/* Gives @schema the functions that start, check and paint the states, where the model has
 * none of its own. Nothing may be added afterwards. */
gboolean hol_system_finish (HolSystem *self, HolSchema *schema, GError **error);
