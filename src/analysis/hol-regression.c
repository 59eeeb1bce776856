/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-regression.h"

/* Keeps the equations solvable when a term is nil or repeats another, and is the least share of the
 * sum of squares that rounding lets a residual have. */
#define RIDGE 1e-12

void
hol_regression_add (HolRegression *self, const double *terms, double value)
{
  for (guint i = 0; i < self->n_terms; i++)
    {
      for (guint j = 0; j <= i; j++)
        self->products[i][j] += terms[i] * terms[j];
      self->moments[i] += terms[i] * value;
    }
  self->sum_of_squares += value * value;
}

static inline void
subtract (double *restrict from, const double *restrict values, double factor, gsize n)
{
  for (gsize i = 0; i < n; i++)
    from[i] -= factor * values[i];
}

/* By Gaussian elimination on the lower triangle, which for so few terms is several times as fast as
 * GSL's Cholesky decomposition. Each term takes its share from the residual. */
double
hol_regression_solve (const HolRegression *self, guint n_terms, double *coefficients)
{
  /* By column, so that the inner loop runs through memory. */
  double columns[HOL_REGRESSION_MAX_TERMS][HOL_REGRESSION_MAX_TERMS];
  double solution[HOL_REGRESSION_MAX_TERMS];
  double residual = self->sum_of_squares;
  double trace = 0;

  for (guint i = 0; i < n_terms; i++)
    {
      trace += self->products[i][i];
      solution[i] = self->moments[i];
      for (guint j = 0; j <= i; j++)
        columns[j][i] = self->products[i][j];
    }

  for (gsize j = 0; j < n_terms; j++)
    {
      double pivot = columns[j][j] + RIDGE * trace;
      double inverse = pivot > 0 ? 1 / pivot : 0;

      for (gsize i = j + 1; i < n_terms; i++)
        {
          double factor = columns[j][i] * inverse;

          subtract (&columns[i][i], &columns[j][i], factor, n_terms - i);
          solution[i] -= factor * solution[j];
          columns[j][i] = factor;
        }
      residual -= solution[j] * solution[j] * inverse;
      solution[j] *= inverse;
    }

  for (guint i = n_terms; coefficients != NULL && i-- > 0;)
    {
      coefficients[i] = solution[i];
      for (guint j = i + 1; j < n_terms; j++)
        coefficients[i] -= columns[i][j] * coefficients[j];
    }
  return MAX (residual, RIDGE * self->sum_of_squares);
}
