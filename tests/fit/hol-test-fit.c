/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-test-fit.h"

#define N_STEPS 50

void
hol_test_lotka_volterra (const double *params, const double *state, double *rates)
{
  rates[0] = state[0] * (params[0] - params[1] * state[1]);
  rates[1] = state[1] * (params[3] * state[0] - params[2]);
}

void
hol_test_integrate (HolTestRates func, const double *params, double *state, double duration)
{
  static const double reaches[] = { 0, 0.5, 0.5, 1 };
  static const double weights[] = { 1, 2, 2, 1 };
  double h = duration / N_STEPS;

  for (guint step = 0; step < N_STEPS; step++)
    {
      double rates[HOL_TEST_MAX_STATES] = { 0 };
      double sums[HOL_TEST_MAX_STATES] = { 0 };
      double trial[HOL_TEST_MAX_STATES];

      for (guint stage = 0; stage < 4; stage++)
        {
          for (guint i = 0; i < HOL_TEST_MAX_STATES; i++)
            trial[i] = state[i] + h * reaches[stage] * rates[i];
          func (params, trial, rates);
          for (guint i = 0; i < HOL_TEST_MAX_STATES; i++)
            sums[i] += weights[stage] * rates[i];
        }

      for (guint i = 0; i < HOL_TEST_MAX_STATES; i++)
        state[i] += h * sums[i] / 6;
    }
}

/* By the stochastic method of Heun, on the logarithms. */
static void
wander (const HolTestData *self, double *state, gsl_rng *random)
{
  double h = self->gap / N_STEPS;

  for (guint step = 0; step < N_STEPS; step++)
    {
      double rates[HOL_TEST_MAX_STATES] = { 0 }, later[HOL_TEST_MAX_STATES] = { 0 };
      double shocks[HOL_TEST_MAX_STATES] = { 0 }, trial[HOL_TEST_MAX_STATES] = { 0 };

      self->func (self->params, state, rates);
      for (guint i = 0; i < HOL_TEST_MAX_STATES && state[i] > 0; i++)
        {
          shocks[i] = gsl_ran_gaussian (random, self->sigma * sqrt (h));
          trial[i] = state[i] * exp (h * rates[i] / state[i] + shocks[i]);
        }
      self->func (self->params, trial, later);
      for (guint i = 0; i < HOL_TEST_MAX_STATES && state[i] > 0; i++)
        state[i] *= exp (h * (rates[i] / state[i] + later[i] / trial[i]) / 2 + shocks[i]);
    }
}

HolSeries *
hol_test_data_make (const HolTestData *self, double *true_sse)
{
  HolSeries *series = hol_series_new ("made up");
  gsl_rng *random = gsl_rng_alloc (gsl_rng_mt19937);
  double state[HOL_TEST_MAX_STATES];
  double sse = 0;

  gsl_rng_set (random, self->seed);
  memcpy (state, self->initial, sizeof state);
  for (guint i = 0; self->columns[i] != NULL; i++)
    hol_series_add_column (series, self->columns[i], self->columns[i], NULL, HOL_ROLE_NONE);

  for (guint row = 0; row < self->n_rows; row++)
    {
      double values[HOL_TEST_MAX_STATES];

      for (guint i = 0; i < series->columns->len; i++)
        {
          double noise = gsl_ran_gaussian (random, self->noise);

          values[i] =
              self->is_counted ? gsl_ran_poisson (random, state[i]) : state[i] * exp (noise);
          sse += noise * noise;
        }
      hol_series_append (series, self->start + row * self->gap, values);
      if (self->sigma > 0)
        wander (self, state, random);
      else
        hol_test_integrate (self->func, self->params, state, self->gap);
    }

  if (true_sse != NULL)
    *true_sse = sse;
  gsl_rng_free (random);
  return series;
}

HolSeries *
hol_test_get_pelts (void)
{
  static const double hare[] = { 30.0, 47.2, 70.2, 77.4, 36.3, 20.6, 18.1, 21.4, 22.0, 25.4, 27.1,
                                 40.3, 57.0, 76.6, 52.3, 19.5, 11.2, 7.6,  14.6, 16.2, 24.7 };
  static const double lynx[] = { 4.0, 6.1,  9.8,  35.2, 59.4, 41.7, 19.0, 13.0, 8.3,  9.1, 7.4,
                                 8.0, 12.3, 19.5, 45.7, 51.1, 29.7, 15.8, 9.7,  10.1, 8.6 };
  HolSeries *series = hol_series_new ("pelts");

  hol_series_add_column (series, "prey", "Hare", NULL, HOL_ROLE_PREY);
  hol_series_add_column (series, "predator", "Lynx", NULL, HOL_ROLE_PREDATOR);
  for (guint i = 0; i < G_N_ELEMENTS (hare); i++)
    hol_series_append (series, 1900 + i, (double[]){ hare[i], lynx[i] });
  return series;
}

HolModel *
hol_test_open_model (const char *name)
{
  g_autoptr (GError) error = NULL;
  HolModel *model = hol_catalog_open (hol_test_get_catalog (), name, &error);

  g_assert_no_error (error);
  return model;
}

HolFitProblem *
hol_test_pose_noisy (const char *model, HolSeries *data)
{
  g_autoptr (HolModel) opened = hol_test_open_model (model);

  return hol_fit_problem_new (opened->schema, opened->system, data);
}

HolFitProblem *
hol_test_pose (const char *model, HolSeries *data)
{
  HolFitProblem *problem = hol_test_pose_noisy (model, data);

  hol_fit_problem_use_least_squares (problem);
  return problem;
}

HolFitSetting *
hol_test_get_setting (HolFitProblem *problem, const char *id)
{
  const HolParam *param = hol_list_find (&problem->schema->params, id);

  g_assert_nonnull (param);
  return &problem->settings[param->name.index];
}

HolFit *
hol_test_fit (const HolFitProblem *problem)
{
  g_autoptr (GError) error = NULL;
  HolFit *fit = hol_fit_new (problem, NULL, NULL, NULL, &error);

  g_assert_no_error (error);
  return fit;
}

const HolEstimate *
hol_test_get_estimate (const HolFit *fit, const char *id)
{
  for (guint i = 0; i < fit->n_estimates; i++)
    if (g_str_equal (fit->estimates[i].param->name.id, id))
      return &fit->estimates[i];

  g_assert_not_reached ();
}
