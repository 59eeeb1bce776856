/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-dense.h"

#include <equation/hol-quad.h>
#include <gsl/gsl_eigen.h>
#include <gsl/gsl_errno.h>
#include <math.h>

/* Takes @factor times the @source from the @target. */
G_ALWAYS_INLINE static inline void
subtract_row (double *restrict target, double factor, const double *restrict source, gsize length)
{
  gsize j = 0;

  for (; j + 4 <= length; j += 4)
    HOL_QUAD (&target[j]) -= factor * HOL_QUAD (&source[j]);
  for (gsize rest = 0; rest < length % 4; rest++)
    target[j + rest] -= factor * source[j + rest];
}

HOL_VECTORIZED static gboolean
eliminate (double *matrix, gsize n_rows, gsize n_columns, gsize n_pivots, gsize n_candidates)
{
  for (gsize k = 0; k < n_pivots; k++)
    {
      double *restrict pivot = matrix + k * n_columns;
      gsize best = k;

      for (gsize i = k + 1; i < n_candidates; i++)
        if (fabs (matrix[i * n_columns + k]) > fabs (matrix[best * n_columns + k]))
          best = i;
      for (gsize j = k; j < n_columns && best != k; j++)
        {
          double other = matrix[best * n_columns + j];

          matrix[best * n_columns + j] = matrix[k * n_columns + j];
          matrix[k * n_columns + j] = other;
        }
      if (!isnormal (pivot[k]))
        return FALSE;

      for (gsize i = k + 1; i < n_rows; i++)
        {
          double *restrict row = matrix + i * n_columns;
          double factor = row[k] / pivot[k];

          if (factor != 0)
            subtract_row (&row[k + 1], factor, &pivot[k + 1], n_columns - k - 1);
          row[k] = 0;
        }
    }
  return TRUE;
}

gboolean
hol_dense_eliminate (
    double *matrix, gsize n_rows, gsize n_columns, gsize n_pivots, gsize n_candidates)
{
  return eliminate (matrix, n_rows, n_columns, n_pivots, n_candidates);
}

/* Returns the sum of the solutions. */
HOL_VECTORIZED static double
substitute (double *matrix, gsize n, gsize n_sides)
{
  gsize width = n + n_sides;
  double total = 0;

  for (gsize i = n; i-- > 0;)
    {
      double *row = &matrix[i * width];

      for (gsize j = i + 1; j < n; j++)
        if (row[j] != 0)
          subtract_row (&row[n], row[j], &matrix[j * width + n], n_sides);
      for (gsize side = n; side < width; side++)
        total += row[side] /= row[i];
    }
  return total;
}

gboolean
hol_dense_solve (double *matrix, gsize n, gsize n_sides)
{
  gsize width = n + n_sides;

  for (double *row = matrix; row < matrix + n * width; row += width)
    {
      double largest = 0;

      for (gsize j = 0; j < n; j++)
        largest = MAX (largest, fabs (row[j]));
      largest = 1 / largest;
      for (gsize j = 0; j < width; j++)
        row[j] *= largest;
    }
  return eliminate (matrix, n, width, n, n) && isfinite (substitute (matrix, n, n_sides));
}

HOL_VECTORIZED static void
multiply (const double *left, const double *right, double *product, gsize n)
{
  memset (product, 0, n * n * sizeof *product);
  for (gsize i = 0; i < n; i++)
    for (gsize k = 0; k < n; k++)
      subtract_row (&product[i * n], -left[i * n + k], &right[k * n], n);
}

void
hol_dense_multiply (const double *left, double *right, gsize n)
{
  double *copy = g_newa (double, n *n);

  multiply (left, memcpy (copy, right, n * n * sizeof *right), right, n);
}

void
hol_dense_set_identity (double *matrix, gsize n)
{
  for (gsize i = 0; i < n * n; i++)
    matrix[i] = i % (n + 1) == 0;
}

/* Divides by the largest entry, which it returns, so that no square overflows or underflows. */
static double
copy_scaled (const double *matrix, gsize n, gboolean transposes, double *copy)
{
  double largest = DBL_MIN;

  for (gsize i = 0; i < n * n; i++)
    largest = isfinite (matrix[i]) ? MAX (largest, fabs (matrix[i])) : INFINITY;
  for (gsize i = 0; i < n * n; i++)
    copy[i] = matrix[transposes ? i % n * n + i / n : i] / largest;
  return largest;
}

gboolean
hol_dense_find_eigenvalues (const double *matrix, gsize n, double complex *values)
{
  double *copy = g_newa (double, (n * n) + 1);
  double scale = copy_scaled (matrix, n, FALSE, copy);
  gsl_eigen_nonsymm_workspace *workspace;
  gsl_vector_complex_view result;
  gsl_matrix_view view;
  int status;

  if (n == 0 || isinf (scale))
    return n == 0;

  view = gsl_matrix_view_array (copy, n, n);
  result = gsl_vector_complex_view_array ((double *) values, n);
  workspace = gsl_eigen_nonsymm_alloc (n);
  gsl_eigen_nonsymm_params (FALSE, TRUE, workspace);
  status = gsl_eigen_nonsymm (&view.matrix, &result.vector, workspace);
  gsl_eigen_nonsymm_free (workspace);
  for (gsize i = 0; i < n; i++)
    values[i] *= scale;
  return status == GSL_SUCCESS;
}

guint
hol_dense_find_nearest (const double complex *values, gsize n, double complex value)
{
  guint nearest = 0;

  for (guint i = 1; i < n; i++)
    if (cabs (values[i] - value) < cabs (values[nearest] - value))
      nearest = i;
  return nearest;
}

gboolean
hol_dense_find_eigenvector (
    const double *matrix, gsize n, double complex value, gboolean is_left, double complex *vector)
{
  g_autofree double *copy = g_new (double, (n * n));
  g_autofree double complex *values = g_new (double complex, n);
  g_autofree double complex *vectors = g_new (double complex, (n * n));
  double scale = copy_scaled (matrix, n, is_left, copy);
  gsl_matrix_view view = gsl_matrix_view_array (copy, n, n);
  gsl_vector_complex_view value_view = gsl_vector_complex_view_array ((double *) values, n);
  gsl_matrix_complex_view vector_view = gsl_matrix_complex_view_array ((double *) vectors, n, n);
  gsl_eigen_nonsymmv_workspace *workspace;
  int status;

  if (isinf (scale))
    return FALSE;

  workspace = gsl_eigen_nonsymmv_alloc (n);
  status = gsl_eigen_nonsymmv (&view.matrix, &value_view.vector, &vector_view.matrix, workspace);
  gsl_eigen_nonsymmv_free (workspace);
  if (status != GSL_SUCCESS)
    return FALSE;

  for (gsize i = 0, column = hol_dense_find_nearest (values, n, value / scale); i < n; i++)
    vector[i] = vectors[i * n + column];
  return TRUE;
}
