/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-consistency.h"

#include <gsl/gsl_blas.h>
#include <gsl/gsl_linalg.h>

#define MAX_NEIGHBOURS 500

/* The runs that take the place of the data. With the data they make a round number. */
#define MAX_STAND_INS 399

/* Added to each variance, where that among all the runs is 1, since some summaries follow from
 * others. The share of the variance itself keeps that true beside runs that have blown up. */
#define LEAST_VARIANCE 1e-4
#define VARIANCE_SHARE 1e-9

/* The square of the Mahalanobis distance of a point from the runs that are nearest to it. */
static double
measure_oddness (const HolCloud *cloud, guint centre, guint n)
{
  guint size = cloud->n_dimensions;
  g_autofree HolCloudNeighbour *nearest = hol_cloud_find_nearest (cloud, centre, n);
  g_autofree double *mean = g_new0 (double, size);
  g_autofree double *offsets = g_new (double, (gsize) n *size);
  g_autofree double *products = g_new0 (double, (gsize) size *size);
  gsl_matrix_view rows = gsl_matrix_view_array (offsets, n, size);
  gsl_matrix_view covariance = gsl_matrix_view_array (products, size, size);
  gsl_vector_view gap = gsl_vector_view_array (mean, size);
  double square;

  for (guint i = 0; i < n; i++)
    for (guint j = 0; j < size; j++)
      mean[j] += hol_cloud_get_point (cloud, nearest[i].index)[j] / n;
  for (guint i = 0; i < n; i++)
    for (guint j = 0; j < size; j++)
      offsets[i * size + j] = hol_cloud_get_point (cloud, nearest[i].index)[j] - mean[j];

  gsl_blas_dsyrk (CblasLower, CblasTrans, 1.0 / n, &rows.matrix, 0, &covariance.matrix);
  for (guint j = 0; j < size; j++)
    {
      products[j * size + j] += LEAST_VARIANCE + VARIANCE_SHARE * products[j * size + j];
      mean[j] -= hol_cloud_get_point (cloud, centre)[j];
    }

  gsl_linalg_cholesky_decomp1 (&covariance.matrix);
  gsl_blas_dtrsv (CblasLower, CblasNoTrans, CblasNonUnit, &covariance.matrix, &gap.vector);
  gsl_blas_ddot (&gap.vector, &gap.vector, &square);
  return square;
}

/* The design's order is random, so its first runs are a fair sample of them all. */
double
hol_cloud_test_consistency (const HolCloud *cloud, GCancellable *cancellable)
{
  guint n_neighbours = MIN (MAX_NEIGHBOURS, cloud->n_points - 1);
  guint n_stand_ins = MIN (MAX_STAND_INS, cloud->n_points);
  double oddness = measure_oddness (cloud, cloud->n_points, n_neighbours);
  guint n_as_odd = 0;

  for (guint i = 0; i < n_stand_ins && !g_cancellable_is_cancelled (cancellable); i++)
    n_as_odd += measure_oddness (cloud, i, n_neighbours) >= oddness;
  return (n_as_odd + 1.0) / (n_stand_ins + 1);
}
