/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-system-builder.h"
#include "hol-system-grids.h"

typedef struct
{
  const HolState *state;
  const HolParam *initial;
  gboolean is_non_negative;
  HolNodeId start; /* HOL_NO_NODE unless it has one, as are the next three */
  HolNodeId history;
  HolNodeId jump;        /* of a Markov chain in a map: its value for the coming step */
  HolNodeId is_unlawful; /* of any Markov chain: whether its rates of jumping are */
  guint slot;            /* one more than that of the past, or 0 */

  /* Of a grid. */
  HolGridRules rules;
  HolNodeId diffusion; /* the factor of its own stencil in its rate, or 0 if that varies */
  GBytes *cells;       /* of a map, which is no grid of the world's; or NULL */
} HolVariable;

struct _HolSystem
{
  HolTree *tree;
  HolCapabilities capabilities;
  HolMethod method;
  const HolParam *method_choice;
  const HolParam *time_step; /* NULL if a step takes 1 */
  GHashTable *used_params;
  GHashTable *dates; /* some of those */

  /* The index of a state's node counts these: the states, and then grids that are only read. */
  GArray *variables; /* HolVariable */
  guint n_states;
  HolNodeId *rates;
  HolPieces *pieces;
  HolPieces *floored_pieces;
  HolPieces *output_pieces;
  GPtrArray *declared_flows; /* HolFlow; NULL if there are none */

  /* Of a spatial system. */
  HolNodeId *given_rates; /* before they were rewritten for the solver */
  HolNodeId *formulas; /* whose stencils are taken, but which are not grids; the innermost first */
  guint n_formulas;
  HolNodeId *refunding_rates; /* see hol_refund_overshoot() */
  HolNodeId *widened;         /* see hol_widen_rates() */
  guint32 states_with_takers;
  guint32 states_with_thresholds;
  GArray *peaks; /* those that differ by cell: see hol_find_peaks() */
  HolWindows *windows;
  gboolean jumps_with_cells;
  gboolean has_own_scheme;
  gboolean reads_clock;

  GPtrArray *output_observables;
  GArray *output_nodes;

  /* The model's own, which is called after the system's. */
  HolCallback model_init;

  const HolSchema *schema;
  GPtrArray *remarks;

  GArray *triggers; /* HolTrigger */
  HolPieces *conditions;
  HolDelaySet delays;
  GHashTable *known_lags;
  const HolState *chance_key; /* NULL unless it draws random numbers */
  HolWhiteNoise white_noise;
};

static inline HolVariable *
hol_system_get_variable (const HolSystem *self, guint index)
{
  return &g_array_index (self->variables, HolVariable, index);
}

static inline HolNodeId
hol_system_get_state_node (HolSystem *self, guint state)
{
  return hol_tree_leaf (self->tree, HOL_OP_STATE, state);
}

/* hol-system-builder.c. Declares a scalar for the system's own use, whose id starts with @stem. */
const HolState *hol_declare_hidden_scalar (HolSchema *schema, const char *stem);

/* Adds such a scalar as a state that stays at 0, and returns its number. */
guint hol_system_add_hidden_state (HolSystem *self, HolSchema *schema, const char *stem);

/* hol-system-chance.c */
void hol_system_finish_chains (HolSystem *self);

/* hol-system-init.c */
void hol_system_install_init (HolSystem *self, HolSchema *schema);

/* @state may be NULL if no node depends on it. */
void hol_system_evaluate (const HolSystem *self,
                          const HolWorld *world,
                          const HolNodeId *nodes,
                          guint n_nodes,
                          const double *state,
                          double *results);

/* hol-system-grids.c */

/* Readies the rates for the solver. They are 0 where @inside is, unless that is HOL_NO_NODE. */
void hol_system_prepare_grids (HolSystem *self, HolNodeId inside);
void hol_system_finish_grids (HolSystem *self, HolSchema *schema);
void hol_system_start_grid (const HolSystem *self,
                            HolWorld *world,
                            const HolVariable *grid,
                            double value);
