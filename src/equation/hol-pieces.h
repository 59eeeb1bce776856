/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-tape.h"

/* Rates in the form that a solver needs. Every jump and kink in them comes from a switch, whose
 * value, its mode, is the sign or the whole part of a smooth level. While the modes are held, the
 * rates are smooth. */

typedef struct
{
  HolOp op;
  HolNodeId node;
  HolNodeId level;
  gboolean is_floor;      /* it only keeps its level, which is a state, from falling below 0 */
  gboolean follows_state; /* or else only the time */
} HolSwitch;

/* The rates depend on the states through junctions, of which the first are the states themselves. A
 * link leads from a junction to an earlier one that it depends on. */
typedef struct
{
  guint source;
  guint slope; /* among the pieces' slopes */
} HolLink;

#define HOL_NO_JUNCTION G_MAXUINT

typedef struct
{
  const HolTree *tree;
  guint n_states;
  guint n_formulas;
  HolNodeId *rates;      /* and after them, any other formulas */
  HolNodeId *free_rates; /* with no floors */

  /* A switch comes after those that its level uses. */
  HolSwitch *switches;
  guint n_switches;
  guint n_state_switches;

  /* The parts of the rates that vary with the time alone, and smoothly between switches. */
  HolNodeId *drivers;
  guint n_drivers;

  /* The rest are there after hol_pieces_differentiate(). */

  /* Every way that the rates depend on the states. */
  HolLink *links;
  guint *first_links; /* of each junction, and then the end of the last one's */
  guint n_junctions;
  guint *rate_junctions; /* of each rate, or HOL_NO_JUNCTION */
  HolNodeId *slopes;     /* first those that depend on parameters at most */
  guint n_steady_slopes;
  guint n_slopes;

  /* The first and second derivatives of each level with time, along a solution. */
  HolNodeId *drifts;
  HolNodeId *bends;
  HolNodeId *free_drifts; /* as if there were no floors */

  GArray *peaks; /* see hol_find_peaks() */
} HolPieces;

/* A state that @has_floor cannot fall below 0. That array may be NULL. */
HolPieces *hol_pieces_new (HolTree *tree,
                           const HolNodeId *formulas,
                           guint n_states,
                           guint n_formulas,
                           const guint8 *has_floor);
void hol_pieces_free (HolPieces *self);

void hol_pieces_differentiate (HolPieces *self, HolTree *tree);

/* The levels at which a switch has @mode, and their limits. */
HolEnclosure hol_switch_get_band (const HolSwitch *self, double mode);
