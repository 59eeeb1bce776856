/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-ridge.h"

#include <gsl/gsl_blas.h>
#include <gsl/gsl_eigen.h>
#include <math.h>

/* The ridges that are tried, where a summary's variance among these runs is 1. */
#define LEAST_RIDGE 1e-4
#define RIDGE_RATIO 3
#define N_RIDGES 14

/* The kernel reaches a little past the last run, so that each has some weight. */
#define REACH 1.05

/* Added to each variance, so that what varies only by rounding is not magnified. */
#define LEAST_VARIANCE 1e-8

/* The summaries are turned to their principal axes, along which every ridge is a division. */
struct _HolRidge
{
  double *weights;       /* which add up to 1 */
  gsl_matrix *scores;    /* a row for each run, and a last for the data */
  gsl_vector *variances; /* along each axis */
};

static double *
weigh (const HolCloudNeighbour *nearest, guint n, guint first_left_out)
{
  double *weights = g_new (double, n);
  double reach = fmax (REACH * nearest[n - 1].distance, G_MINDOUBLE);
  double sum = 0;

  for (guint i = 0; i < n; i++)
    {
      double share = nearest[i].distance / reach;

      weights[i] = i % 2 == first_left_out ? 0 : 1 - share * share;
      sum += weights[i];
    }
  for (guint i = 0; i < n; i++)
    weights[i] /= sum;
  return weights;
}

static gsl_matrix *
standardize (const HolCloud *cloud,
             const HolCloudNeighbour *nearest,
             const double *weights,
             guint n)
{
  gsl_matrix *terms = gsl_matrix_calloc (n + 1, cloud->n_dimensions);

  for (guint j = 0; j < cloud->n_dimensions; j++)
    {
      gsl_vector_view column = gsl_matrix_column (terms, j);
      double mean = 0;
      double variance = LEAST_VARIANCE;

      for (guint i = 0; i < n; i++)
        {
          gsl_matrix_set (terms, i, j, hol_cloud_get_point (cloud, nearest[i].index)[j]);
          mean += weights[i] * gsl_matrix_get (terms, i, j);
        }
      gsl_vector_add_constant (&column.vector, -mean);
      for (guint i = 0; i < n; i++)
        variance += weights[i] * gsl_matrix_get (terms, i, j) * gsl_matrix_get (terms, i, j);
      gsl_vector_scale (&column.vector, 1 / sqrt (variance));
    }
  return terms;
}

HolRidge *
hol_ridge_new_for_half (const HolCloud *cloud,
                        const HolCloudNeighbour *nearest,
                        guint n,
                        guint first)
{
  HolRidge *self = g_new (HolRidge, 1);
  guint size = cloud->n_dimensions;
  gsl_eigen_symmv_workspace *workspace = gsl_eigen_symmv_alloc (size);
  gsl_matrix *covariance = gsl_matrix_calloc (size, size);
  gsl_matrix *axes = gsl_matrix_alloc (size, size);
  gsl_matrix *terms;

  self->weights = weigh (nearest, n, first);
  self->scores = gsl_matrix_calloc (n + 1, size);
  self->variances = gsl_vector_alloc (size);
  terms = standardize (cloud, nearest, self->weights, n);

  for (guint i = 0; i < n; i++)
    {
      gsl_vector_view row = gsl_matrix_row (terms, i);

      gsl_blas_dsyr (CblasLower, self->weights[i], &row.vector, covariance);
    }
  gsl_eigen_symmv (covariance, self->variances, axes, workspace);
  gsl_blas_dgemm (CblasNoTrans, CblasNoTrans, 1, terms, axes, 0, self->scores);

  gsl_matrix_free (terms);
  gsl_matrix_free (axes);
  gsl_matrix_free (covariance);
  gsl_eigen_symmv_free (workspace);
  return self;
}

HolRidge *
hol_ridge_new (const HolCloud *cloud, const HolCloudNeighbour *nearest, guint n)
{
  return hol_ridge_new_for_half (cloud, nearest, n, G_MAXUINT);
}

void
hol_ridge_free (HolRidge *self)
{
  gsl_vector_free (self->variances);
  gsl_matrix_free (self->scores);
  g_free (self->weights);
  g_free (self);
}

/* Returns the fitted value of a row, less the mean, and sets its leverage for a weight of 1. That
 * leaves the run in the mean: taken out, it would move each prediction a little away from the run's
 * own value, which is all that the predictions would differ by where the summaries tell nothing. */
static double
predict (const HolRidge *self, const double *moments, double ridge, guint row, double *leverage)
{
  const double *scores = gsl_matrix_const_ptr (self->scores, row, 0);
  double value = 0;

  *leverage = 0;
  for (guint j = 0; j < self->variances->size; j++)
    {
      double share = scores[j] / (self->variances->data[j] + ridge);

      value += share * moments[j];
      *leverage += share * scores[j];
    }
  return value;
}

double
hol_ridge_fit (const HolRidge *self, const double *values, double *residuals)
{
  guint n = self->scores->size1 - 1;
  g_autofree double *moments = g_new0 (double, self->variances->size);
  g_autofree double *tried = g_new (double, n);
  double mean = 0, prediction = 0, least_loss = INFINITY;
  double ridge = LEAST_RIDGE;

  for (guint i = 0; i < n; i++)
    mean += self->weights[i] * values[i];
  for (guint i = 0; i < n; i++)
    for (guint j = 0; j < self->variances->size; j++)
      moments[j] += self->weights[i] * gsl_matrix_get (self->scores, i, j) * (values[i] - mean);

  for (guint attempt = 0; attempt < N_RIDGES; attempt++)
    {
      double loss = 0;
      double leverage;

      for (guint i = 0; i < n; i++)
        {
          tried[i] = values[i] - mean - predict (self, moments, ridge, i, &leverage);
          tried[i] /= 1 - self->weights[i] * leverage;
          loss += self->weights[i] * tried[i] * tried[i];
        }
      if (loss < least_loss)
        {
          least_loss = loss;
          memcpy (residuals, tried, n * sizeof *tried);
          prediction = mean + predict (self, moments, ridge, n, &leverage);
        }
      ridge *= RIDGE_RATIO;
    }
  return prediction;
}
