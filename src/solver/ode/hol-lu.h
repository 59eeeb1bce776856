/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-complex.h"
#include "hol-elimination.h"

/* Solves linear equations with a matrix whose diagonal is strong. The pivots are always on the
 * diagonal, so the answer does not depend on the units of the unknowns, and a tiny one keeps its
 * digits. LAPACK would swap rows, and its bits depend on the processor. */
typedef struct _HolLu HolLu;

/* For matrices of @shift times the identity, less a real one. @elimination must outlive it. */
HolLu *hol_lu_new (const HolElimination *elimination, HolComplex shift);
void hol_lu_free (HolLu *self);

/* The real one is @scale times the @entries of the pattern. If the whole is singular, solutions
 * come out infinite or NaN. */
void hol_lu_factor (HolLu *self, double scale, const double *entries);

/* Replaces a right-hand side for each lane with its solution. Item i of a lane is at
 * [i * n_lanes + lane]. If the shift is real, @im is left alone. */
void hol_lu_solve (HolLu *self, double *re, double *im, gsize n_lanes);
