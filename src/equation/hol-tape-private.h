/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-sums.h"
#include "hol-tape.h"
#include "hol-wide.h"

#include <math.h>

#define HOL_BATCH_OF_SUMS G_MAXUINT

/* Nodes that lie together, and do not use each other. */
typedef struct
{
  guint kind; /* their HolOp, or the above */
  guint end;
} HolBatch;

struct _HolTape
{
  /* The nodes that are needed, with their arguments as places in this array. Those before the body
   * depend on parameters at most. */
  HolNode *code;
  guint body;
  guint length;
  guint *outputs;
  guint n_outputs;
  HolBatch *batches; /* which make up the body */
  gsize n_batches;

  /* A sum stands in the code as an addition whose index counts to it from 1. */
  HolSum *sums;
  guint n_sums;
  HolSumTerm *terms;
  HolSums *summer;

  gsize n_lanes;
  gsize n_states; /* up to the last that it reads */
  const double *modes;
  const HolTree *tree; /* for its tables */
  HolPastReader *past;
  gboolean reads_data;
  gboolean needs_width; /* whether the parameters of some lane lead out of a double's range */

  /* A value for each node, and in the first for each lane. The others are made when needed. */
  double *registers;
  HolWide *wides;    /* where the next is not set, just the register with an exponent of 0 */
  guint8 *is_redone; /* whether the plain run failed to give a node its value */
  HolEnclosure *intervals;
  guint8 *is_marked;
  gboolean has_steady_wides; /* whether those before the body are up to date */
  gboolean has_steady_intervals;
};

/* Fills in the code, the outputs, the batches and the sums. */
void hol_tape_lay_out (HolTape *tape, const HolNodeId *outputs);

/* The value of a node with arguments, from their registers. */
double hol_tape_apply (const HolTape *self, const HolNode *node, gsize lane);

/* Does again in wide numbers whatever left a double's range in the last run of a lane. */
void hol_tape_redo_wide (HolTape *self, gsize lane, double *outputs);

/* NULL unless @node is one. */
static inline const HolSum *
hol_tape_get_sum (const HolTape *self, const HolNode *node)
{
  return node->op == HOL_OP_ADD && node->index > 0 ? &self->sums[node->index - 1] : NULL;
}

/* NaN unless @node is a switch that is held. */
static inline double
hol_tape_get_mode (const HolTape *self, const HolNode *node)
{
  return self->modes != NULL && hol_op_is_switch (node->op) ? self->modes[node->index] : NAN;
}
