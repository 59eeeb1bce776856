/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Whether the 95% intervals of the usual fit hold the truth as often as they say. Run with
 * `-m slow` for 200 data sets in each cell. Otherwise the cells are pooled, with few of each. */

#include "hol-test-fit.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_statistics_double.h>

#define N_SLOW 200
#define N_AHEAD 10

typedef struct
{
  guint n_rows;
  double sigma;
  double tau;
} Cell;

static const Cell cells[] = { { 21, 0, 0.25 }, { 21, 0.1, 0.15 }, { 21, 0.15, 0 },
                              { 60, 0, 0.25 }, { 60, 0.1, 0.15 }, { 60, 0.15, 0 } };

typedef struct
{
  const char *name;
  double least;
  double most;
  guint n;
  guint n_covered;
  guint n_uncomputed; /* which count as misses */
} Tally;

static void
count (Tally *self, double low, double high, double truth)
{
  self->n++;
  self->n_uncomputed += isnan (low) || isnan (high);
  self->n_covered += low <= truth && truth <= high;
}

static void
count_estimate (Tally *self, const HolEstimate *estimate, double truth)
{
  count (self, estimate->low, estimate->high, truth);
}

/* A quick run fails only on a count that the least coverage would give once in a thousand times. */
static void
judge (Tally *self, const Cell *cell)
{
  double share = (double) self->n_covered / self->n;

  g_test_message ("%s, %u rows, sigma %g, tau %g: %.1f%% of %u, with %u not computed", self->name,
                  cell->n_rows, cell->sigma, cell->tau, 100 * share, self->n, self->n_uncomputed);
  if (g_test_slow () ? share < self->least || share > self->most
                     : gsl_cdf_binomial_P (self->n_covered, self->least, self->n) < 1e-3)
    g_test_fail ();
  self->n = self->n_covered = self->n_uncomputed = 0;
}

/* The next data set of a cell. */
static HolSeries *
make (HolTestData *data, const Cell *cell, guint n_more_rows)
{
  data->n_rows = cell->n_rows + n_more_rows;
  data->sigma = cell->sigma;
  data->noise = cell->tau;
  data->seed++;
  return hol_test_data_make (data, NULL);
}

/* Fits all but the last rows, and counts whether the band holds the very last. */
static HolFit *
fit_and_forecast (const char *model, HolTestData *data, const Cell *cell, Tally *ahead)
{
  g_autoptr (HolSeries) series = make (data, cell, N_AHEAD);
  g_autoptr (HolFitProblem) problem = hol_test_pose_noisy (model, series);
  const HolSeries *rows;
  HolFit *fit;

  problem->holdout = data->n_rows - N_AHEAD - 1;
  problem->n_threads = 1;
  problem->counts = data->is_counted ? HOL_COUNTS_IF_ZEROS : HOL_COUNTS_NO;
  fit = hol_test_fit (problem);
  rows = fit->parts->held_out;
  count (ahead, hol_agreement_get_values (fit->agreements, rows, "_low")[N_AHEAD - 1],
         hol_agreement_get_values (fit->agreements, rows, "_high")[N_AHEAD - 1],
         hol_agreement_get_values (fit->agreements, rows, "_data")[N_AHEAD - 1]);
  return fit;
}

static void
test_lotka_volterra (void)
{
  HolTestData data = {
    hol_test_lotka_volterra, { 0.55, 0.026, 0.8, 0.024 }, { "prey", "predator" }, { 30, 4 }, 0, 1
  };
  Tally tallies[] = { { "rates", 0.92, 0.98 }, { "period", 0.88, 1 }, { "forecast", 0.85, 1 } };
  guint n_cells = g_test_slow () ? G_N_ELEMENTS (cells) : 3;

  if (hol_test_skip_if_sanitized ())
    return;

  for (const Cell *cell = cells; cell < cells + n_cells; cell++)
    {
      for (guint i = 0; i < (g_test_slow () ? N_SLOW : 6); i++)
        {
          g_autoptr (HolFit) fit = fit_and_forecast ("lotka-volterra", &data, cell, &tallies[2]);

          for (guint k = 0; k < 4; k++)
            count_estimate (&tallies[0], &fit->estimates[k], data.params[k]);
          count_estimate (&tallies[1], &fit->period, 2 * G_PI / sqrt (0.55 * 0.8));
        }
      for (guint k = 0;
           k < G_N_ELEMENTS (tallies) && (g_test_slow () || cell == cells + n_cells - 1); k++)
        judge (&tallies[k], cell);
    }
}

static void
logistic (const double *params, const double *state, double *rates)
{
  rates[0] = params[0] * state[0] * (1 - state[0] / params[1]);
}

static void
test_logistic (void)
{
  HolTestData data = { logistic, { 0.5, 500 }, { "population" }, { 10 }, 0, 1 };
  Tally tallies[] = { { "r and K", 0.85, 1 }, { "forecast", 0.85, 1 } };

  if (hol_test_skip_if_sanitized ())
    return;

  for (const Cell *cell = cells; cell < cells + G_N_ELEMENTS (cells); cell++)
    {
      for (guint i = 0; i < (g_test_slow () ? N_SLOW : 6); i++)
        {
          g_autoptr (HolFit) fit = fit_and_forecast ("logistic", &data, cell, &tallies[1]);

          for (guint k = 0; k < 2; k++)
            count_estimate (&tallies[0], &fit->estimates[k], data.params[k]);
        }
      for (guint k = 0; k < G_N_ELEMENTS (tallies) && (g_test_slow () || cell == &cells[5]); k++)
        judge (&tallies[k], cell);
    }
}

/* Half way through, a harvest may begin. None does. */
static void
test_false_intervention (void)
{
  HolTestData data = { logistic, { 0.5, 500 }, { "n" }, { 10 }, 0, 1 };
  Tally tally = { "no harvest", 0.88, 1 };

  if (hol_test_skip_if_sanitized ())
    return;

  hol_test_write_file ("harvest.ode", "n' = r*n*(1 - n/K) - h*n*heav(t - day)\n"
                                      "par r=1, K=100, h=0.1, day=1\ninit n=5\n#: par K min=0\n");
  for (const Cell *cell = cells; cell < cells + G_N_ELEMENTS (cells); cell++)
    {
      for (guint i = 0; cell->sigma > 0 && i < (g_test_slow () ? N_SLOW : 2); i++)
        {
          g_autoptr (HolSeries) series = make (&data, cell, 0);
          g_autoptr (HolFitProblem) problem = hol_test_pose_noisy ("harvest.ode", series);
          g_autoptr (HolFit) fit = NULL;

          hol_test_get_setting (problem, "day")->fixed = floor (cell->n_rows / 2.0);
          problem->n_threads = 1;
          fit = hol_test_fit (problem);
          count_estimate (&tally, hol_test_get_estimate (fit, "h"), 0);
        }
      if (g_test_slow () ? cell->sigma > 0 : cell == &cells[5])
        judge (&tally, cell);
    }
}

static void
test_counts (gconstpointer is_noisy)
{
  Cell cell = { 60, is_noisy != NULL ? 0.1 : 0, 0 };
  HolTestData data = {
    hol_test_lotka_volterra, { 0.55, 0.13, 0.8, 0.19 }, { "prey", "predator" }, { 4.2, 0.65 }, 0, 1,
    .is_counted = TRUE
  };
  guint n_sets = g_test_slow () ? N_SLOW : 2;
  Tally tallies[] = { { "rates from counts", 0.88, 1 }, { "forecast", 0.85, 1 } };
  double ratios[4][N_SLOW], zeros = 0;

  if (hol_test_skip_if_sanitized ())
    return;

  for (guint i = 0; i < n_sets; i++)
    {
      g_autoptr (HolFit) fit = fit_and_forecast ("lotka-volterra", &data, &cell, &tallies[1]);

      zeros +=
          (fit->agreements[0].n_zeros + fit->agreements[1].n_zeros) / (2.0 * cell.n_rows * n_sets);
      for (guint k = 0; k < 4; k++)
        {
          count_estimate (&tallies[0], &fit->estimates[k], data.params[k]);
          ratios[k][i] = fit->estimates[k].value / data.params[k];
        }
    }

  for (guint k = 0; k < G_N_ELEMENTS (tallies); k++)
    judge (&tallies[k], &cell);
  for (guint k = 0; k < 4 && g_test_slow (); k++)
    {
      double bias = gsl_stats_median (ratios[k], 1, n_sets) - 1;

      g_test_message ("with %.1f%% zeros, a median bias of %.1f%%", 100 * zeros, 100 * bias);
      g_assert_cmpfloat (fabs (bias), <, 0.1);
    }
}

int
main (int argc, char **argv)
{
  hol_test_init (&argc, &argv);
  g_test_add_func ("/coverage/logistic", test_logistic);
  g_test_add_func ("/coverage/no-intervention-is-found-where-there-was-none",
                   test_false_intervention);
  g_test_add_func ("/coverage/lotka-volterra", test_lotka_volterra);
  g_test_add_data_func ("/coverage/counts-with-zeros", NULL, test_counts);
  g_test_add_data_func ("/coverage/counts-with-zeros-and-process-noise", "noisy", test_counts);
  return g_test_run ();
}
