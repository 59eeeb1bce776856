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

/* By Gaussian elimination on the lower triangle, which for so few terms is several times as fast as
 * GSL's Cholesky decomposition. Each term takes its share from the residual. */
double
hol_regression_solve (const HolRegression *self, guint n_terms, double *coefficients)
{
  double factors[HOL_REGRESSION_MAX_TERMS][HOL_REGRESSION_MAX_TERMS];
  double inverse_pivots[HOL_REGRESSION_MAX_TERMS];
  double moments[HOL_REGRESSION_MAX_TERMS];
  double residual = self->sum_of_squares;
  double trace = 0;

  for (guint i = 0; i < n_terms; i++)
    trace += self->products[i][i];

  for (guint i = 0; i < n_terms; i++)
    {
      double row[HOL_REGRESSION_MAX_TERMS];
      double pivot = self->products[i][i] + RIDGE * trace;

      moments[i] = self->moments[i];
      for (guint j = 0; j < i; j++)
        {
          double product = self->products[i][j];

          for (guint k = 0; k < j; k++)
            product -= row[k] * factors[j][k];
          row[j] = product;
          factors[i][j] = product * inverse_pivots[j];
          pivot -= factors[i][j] * product;
          moments[i] -= factors[i][j] * moments[j];
        }
      inverse_pivots[i] = pivot > 0 ? 1 / pivot : 0;
      residual -= moments[i] * moments[i] * inverse_pivots[i];
    }

  for (guint i = n_terms; coefficients != NULL && i-- > 0;)
    {
      coefficients[i] = moments[i] * inverse_pivots[i];
      for (guint j = i + 1; j < n_terms; j++)
        coefficients[i] -= factors[j][i] * coefficients[j];
    }
  return MAX (residual, RIDGE * self->sum_of_squares);
}
