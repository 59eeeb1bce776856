/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <complex.h>
#include <glib.h>

G_BEGIN_DECLS

/* Linear algebra for small matrices, whose rows follow one another. */

/* Clears the first @n_pivots columns under the diagonal, with pivots from the first @n_candidates
 * rows. Returns FALSE if a column has none. */
gboolean hol_dense_eliminate (
    double *matrix, gsize n_rows, gsize n_columns, gsize n_pivots, gsize n_candidates);

/* @matrix has @n rows, with @n_sides right-hand sides after its first @n columns. They are replaced
 * by the solutions, which do not depend on the units of the rows. */
gboolean hol_dense_solve (double *matrix, gsize n, gsize n_sides);

/* Replaces @right, which is @n by @n, with @left times it. */
void hol_dense_multiply (const double *left, double *right, gsize n);
void hol_dense_set_identity (double *matrix, gsize n);

/* These return FALSE if @matrix is not finite. */
gboolean hol_dense_find_eigenvalues (const double *matrix, gsize n, double complex *values);

/* That of the eigenvalue nearest to @value, of length 1. A left one is that of the transpose. */
gboolean hol_dense_find_eigenvector (
    const double *matrix, gsize n, double complex value, gboolean is_left, double complex *vector);

/* The index of the one of @values that is nearest to @value. */
guint hol_dense_find_nearest (const double complex *values, gsize n, double complex value);

G_END_DECLS
