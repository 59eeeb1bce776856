/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-complex.h"

#include <glib.h>

/* The dense block of a HolLu. It works on tiles that fit the processor's registers, but each entry
 * loses its products one by one and in order, so neither tiles nor vectors change a bit. */
typedef struct _HolDenseLu HolDenseLu;

HolDenseLu *hol_dense_lu_new (gsize size, gboolean is_complex);
void hol_dense_lu_free (HolDenseLu *self);

/* Sets a row of the matrix to the items of @values at each of @places, which become 0. */
void hol_dense_lu_take_row (HolDenseLu *self, gsize row, HolComplex *values, const guint *places);

void hol_dense_lu_factor (HolDenseLu *self);

/* Replaces a right-hand side, whose items are at @stride times each of @places, with the solution.
 */
void
hol_dense_lu_solve (HolDenseLu *self, double *re, double *im, const guint *places, gsize stride);
