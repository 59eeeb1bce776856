/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-pieces.h"

/* Differentiates rates by the states. Each row is one pass back through its own formula, so the
 * whole costs little more than the rates do. Each thread needs its own. */
typedef struct _HolJacobian HolJacobian;

/* The entries of a square matrix that need not be 0, row by row. They include the diagonal. */
typedef struct
{
  gsize size;
  gsize *starts;  /* of each row's entries, and then the end of the last one's */
  guint *columns; /* of each entry; they rise within a row */
} HolPattern;

/* Returns the index of an entry, or if there is none such, the number of entries. */
gsize hol_pattern_find (const HolPattern *self, gsize row, guint column);

/* @pieces have their derivatives, and must outlive it. @modes are as for a tape. */
HolJacobian *hol_jacobian_new (const HolPieces *pieces, const double *modes);
void hol_jacobian_free (HolJacobian *self);

void hol_jacobian_set_inputs (HolJacobian *self, const HolInputs *inputs);

const HolPattern *hol_jacobian_get_pattern (HolJacobian *self);

/* Gives a value for each entry of the pattern. */
void hol_jacobian_evaluate_entries (HolJacobian *self,
                                    double time,
                                    const double *state,
                                    double *entries);

/* The derivative of rate i by state j goes in matrix[i * n_states + j]. */
void hol_jacobian_evaluate (HolJacobian *self, double time, const double *state, double *matrix);
