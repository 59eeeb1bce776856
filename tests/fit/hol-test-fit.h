/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <analysis/fit/hol-fit.h>
#include <gsl/gsl_randist.h>
#include <hol-test.h>
#include <math.h>

/* Data for the tests of fits, made by an integrator that shares nothing with the product's. */

#define HOL_TEST_MAX_STATES 3

typedef void (*HolTestRates) (const double *params, const double *state, double *rates);

/* alpha, beta, gamma, delta */
void hol_test_lotka_volterra (const double *params, const double *state, double *rates);

/* Classical Runge-Kutta, in 50 steps. */
void hol_test_integrate (HolTestRates func, const double *params, double *state, double duration);

typedef struct
{
  HolTestRates func;
  double params[6];
  const char *columns[HOL_TEST_MAX_STATES + 1];
  double initial[HOL_TEST_MAX_STATES];
  double start;
  double gap;
  guint n_rows;
  double noise; /* the standard deviation of the logarithms */
  gulong seed;
  double sigma;        /* of process noise in the logarithms */
  gboolean is_counted; /* the values are Poisson counts */
} HolTestData;

/* Sets @true_sse, unless it is NULL, to the sum of squares of the noise. */
HolSeries *hol_test_data_make (const HolTestData *self, double *true_sse);

/* Hudson's Bay Company pelts, in the columns "prey" and "predator". */
HolSeries *hol_test_get_pelts (void);

HolModel *hol_test_open_model (const char *name);

/* By least squares, and by the usual rules. */
HolFitProblem *hol_test_pose (const char *model, HolSeries *data);
HolFitProblem *hol_test_pose_noisy (const char *model, HolSeries *data);

HolFitSetting *hol_test_get_setting (HolFitProblem *problem, const char *id);
HolFit *hol_test_fit (const HolFitProblem *problem);
const HolEstimate *hol_test_get_estimate (const HolFit *fit, const char *id);

#define hol_assert_near(value, expected, share)                                                    \
  g_assert_cmpfloat_with_epsilon (value, expected, (share) *fabs ((double) (expected)))
