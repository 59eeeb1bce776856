/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <analysis/statistics/hol-diversity.h>
#include <analysis/statistics/hol-harmonics.h>
#include <analysis/statistics/hol-profile.h>
#include <gsl/gsl_odeiv2.h>
#include <gsl/gsl_randist.h>
#include <gsl/gsl_statistics_double.h>
#include <hol-test.h>
#include <math.h>

/* Of the orbit from (40, 9) with rates 1, 0.1, 0.5 and 0.02, by SciPy. */
#define ORBIT_PERIOD 9.04274
#define ORBIT_LAG 0.204

G_DEFINE_AUTOPTR_CLEANUP_FUNC (gsl_rng, gsl_rng_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (gsl_odeiv2_driver, gsl_odeiv2_driver_free)

static HolSeries *
new_pair (void)
{
  HolSeries *series = hol_series_new ("pair");

  hol_series_add_column (series, "prey", "Prey", NULL, HOL_ROLE_PREY);
  hol_series_add_column (series, "predator", "Predator", NULL, HOL_ROLE_PREDATOR);
  return series;
}

static int
get_rates (double time, const double *y, double *rates, void *user_data)
{
  rates[0] = y[0] * (1 - 0.1 * y[1]);
  rates[1] = y[1] * (0.02 * y[0] - 0.5);
  return GSL_SUCCESS;
}

static HolProfile *
profile_orbit (double start, double n_cycles, double step)
{
  gsl_odeiv2_system system = { get_rates, NULL, 2, NULL };
  g_autoptr (gsl_odeiv2_driver) driver =
      gsl_odeiv2_driver_alloc_y_new (&system, gsl_odeiv2_step_rk8pd, 0.01, 0, 1e-10);
  g_autoptr (HolSeries) series = new_pair ();
  double time = 0, y[2] = { 40, 9 };

  for (guint i = 0; i * step <= n_cycles * ORBIT_PERIOD; i++)
    {
      gsl_odeiv2_driver_apply (driver, &time, start + i * step, y);
      hol_series_append (series, 1900 + time, y);
    }
  return hol_profile_new (series, NULL, NULL);
}

static double
get_period (const HolProfile *profile, guint column)
{
  return hol_profile_get_column (profile, column)->period;
}

static const HolLag *
get_lag (const HolProfile *profile)
{
  return &g_array_index (profile->lags, HolLag, 0);
}

static void
test_few_cycles (void)
{
  for (guint start = 0; start < 9; start++)
    {
      g_autoptr (HolProfile) dense = profile_orbit (start, 2, 0.05);
      g_autoptr (HolProfile) sparse = profile_orbit (start, 2, 1);

      for (guint i = 0; i < 2; i++)
        {
          g_assert_cmpfloat_with_epsilon (get_period (dense, i), ORBIT_PERIOD, 1e-3);
          g_assert_cmpfloat_with_epsilon (get_period (sparse, i), ORBIT_PERIOD,
                                          0.01 * ORBIT_PERIOD);
        }
      g_assert_cmpfloat_with_epsilon (get_lag (dense)->lag / ORBIT_PERIOD, ORBIT_LAG, 1e-3);
      g_assert_cmpfloat_with_epsilon (get_lag (sparse)->lag / ORBIT_PERIOD, ORBIT_LAG, 0.03);
    }
}

static void
test_one_cycle (void)
{
  g_autoptr (HolProfile) profile = profile_orbit (0, 1.3, 0.05);

  g_assert_true (isnan (get_period (profile, 0)));
  g_assert_true (isnan (get_lag (profile)->lag));
  g_assert_cmpint (profile->phase, ==, HOL_PHASE_NONE);
}

/* Prey peak at a quarter of each period, and predators at half. */
static HolProfile *
profile_waves (guint n, double period, double noise, gboolean is_uneven)
{
  g_autoptr (gsl_rng) random = gsl_rng_alloc (gsl_rng_mt19937);
  g_autoptr (HolSeries) series = new_pair ();
  double time = 0;

  for (guint i = 0; i < n; i++)
    {
      double values[2] = { 5 + sin (2 * G_PI * time / period) + gsl_ran_gaussian (random, noise),
                           5 - cos (2 * G_PI * time / period) + gsl_ran_gaussian (random, noise) };

      if (is_uneven && i % 11 == 0)
        values[i % 2] = NAN;
      hol_series_append (series, time, values);
      time += !is_uneven ? 1 : i % 7 == 0 ? 0 : gsl_ran_exponential (random, 1);
    }
  return hol_profile_new (series, NULL, NULL);
}

static void
test_uneven (void)
{
  g_autoptr (HolProfile) profile = profile_waves (200, 17, 0.2, TRUE);

  g_assert_cmpfloat_with_epsilon (get_period (profile, 0), 17, 0.1);
  g_assert_cmpfloat_with_epsilon (get_lag (profile)->lag, 17 / 4.0, 1);
}

static void
test_long (void)
{
  const double periods[] = { 3.3, 250, 30000 };

  for (guint i = 0; i < G_N_ELEMENTS (periods); i++)
    {
      g_autoptr (HolProfile) profile = profile_waves (100000, periods[i], 0.2, FALSE);

      g_assert_cmpfloat_with_epsilon (get_period (profile, 0) / periods[i], 1, 0.005);
      g_assert_cmpfloat_with_epsilon (get_lag (profile)->lag / periods[i], 0.25, 0.02);
    }
}

static void
test_peaks (void)
{
  g_autoptr (HolProfile) profile = profile_waves (500, 100, 0.1, FALSE);
  GArray *peaks = hol_profile_get_column (profile, 0)->peaks;

  g_assert_cmpuint (peaks->len, ==, 5);
  for (guint i = 0; i < peaks->len; i++)
    g_assert_cmpfloat_with_epsilon (g_array_index (peaks, HolPeak, i).time, 25 + 100 * i, 3);
}

static void
test_phases (void)
{
  const char *const expected[] = { "growth", "predation", "collapse", "recovery" };

  for (guint i = 0; i < G_N_ELEMENTS (expected); i++)
    {
      g_autoptr (HolProfile) profile = profile_waves (317 + 25 * i, 100, 0, FALSE);

      g_assert_cmpstr (hol_phase_get_id (profile->phase), ==, expected[i]);
    }
}

static double
find_period_of (double (*curve) (double time), guint n)
{
  g_autofree double *times = g_new (double, n);
  g_autofree double *values = g_new (double, n);

  for (guint i = 0; i < n; i++)
    {
      times[i] = i;
      values[i] = curve (i);
    }
  return hol_cycle_find_period (times, values, n);
}

static double
constant (double time)
{
  return 7;
}

static double
rounding (double time)
{
  return 7 + 1e-9 * sin (time);
}

static double
logistic (double time)
{
  return 1 / (1 + exp (10 - time / 10));
}

static double
boom (double time)
{
  return exp (-pow (time / 20 - 4, 2));
}

static double
damped (double time)
{
  return 3 + exp (-time / 80) * cos (2 * G_PI * time / 40);
}

static double
climbing (double time)
{
  return exp (time / 50) * (2 + cos (2 * G_PI * time / 40));
}

static void
test_curves (void)
{
  g_assert_true (isnan (find_period_of (constant, 200)));
  g_assert_true (isnan (find_period_of (rounding, 200)));
  g_assert_true (isnan (find_period_of (logistic, 200)));
  g_assert_true (isnan (find_period_of (boom, 200)));
  g_assert_true (isnan (find_period_of (damped, 0)));
  g_assert_cmpfloat_with_epsilon (find_period_of (damped, 300), 40, 0.5);
  g_assert_cmpfloat_with_epsilon (find_period_of (climbing, 300), 40, 0.1);
}

typedef enum
{
  NOISE_RED,
  NOISE_AVERAGED,
  NOISE_TWICE_AVERAGED,
  NOISE_AVERAGED_WALK,
  NOISE_COUNTS,
  N_NOISES,
} Noise;

#define MAX_WIDTH 40
#define MAX_LENGTH 500

static void
average (double *values, guint n, guint width)
{
  for (guint i = 0; i + width <= n; i++)
    values[i] = gsl_stats_mean (values + i, 1, width);
}

/* With a memory of about @width steps. A width of 1 is white noise, or a plain random walk. */
static void
add_noise (HolSeries *series, gsl_rng *random, Noise kind, guint width, HolRole role)
{
  HolSeriesColumn *column = hol_series_add_column (series, "noise", "Noise", NULL, role);
  double memory = kind == NOISE_AVERAGED_WALK ? 1 : kind == NOISE_RED ? 1 - 1.0 / width : 0;
  double values[MAX_LENGTH + 2 * MAX_WIDTH];

  for (guint i = 0; i < G_N_ELEMENTS (values); i++)
    values[i] = kind == NOISE_COUNTS
                    ? gsl_ran_poisson (random, width / 10.0)
                    : (i > 0 ? memory * values[i - 1] : 0) + gsl_ran_gaussian (random, 1);
  if (kind != NOISE_RED && kind != NOISE_COUNTS)
    average (values, G_N_ELEMENTS (values), width);
  if (kind == NOISE_TWICE_AVERAGED)
    average (values, G_N_ELEMENTS (values), width);
  memcpy (column->values->data, values, column->values->len * sizeof (double));
}

/* In wide tables, so that a false period has others to spread to, and in pairs of prey and
 * predator. */
static void
test_noise (void)
{
  const char *const names[N_NOISES] = { "red noise", "moving averages", "twice averaged",
                                        "averaged walks", "counts" };
  const guint widths[] = { 1, 3, 5, 10, 20, MAX_WIDTH };
  const guint lengths[] = { 21, 50, 100, 200, MAX_LENGTH };
  g_autoptr (gsl_rng) random = gsl_rng_alloc (gsl_rng_mt19937);
  guint n_tables = G_N_ELEMENTS (widths) * G_N_ELEMENTS (lengths) * (g_test_thorough () ? 10 : 1);
  guint n_columns = 30, n_in_all = 0, n_in_chains = 0;

  if (hol_test_skip_if_sanitized ())
    return;

  for (Noise kind = 0; kind < N_NOISES; kind++)
    {
      guint n_periods = 0;

      for (guint table = 0; table < n_tables; table++)
        {
          g_autoptr (HolSeries) series = hol_series_new ("noise");
          g_autoptr (HolProfile) profile = NULL;

          for (guint row = 0; row < lengths[table % G_N_ELEMENTS (lengths)]; row++)
            hol_series_append (series, row, NULL);
          for (guint i = 0; i < n_columns; i++)
            add_noise (series, random, kind, widths[table % G_N_ELEMENTS (widths)],
                       i < 2 ? HOL_ROLE_PREY + i : HOL_ROLE_NONE);

          profile = hol_profile_new (series, NULL, NULL);
          for (guint i = 0; i < n_columns; i++)
            n_periods += !isnan (get_period (profile, i));
          n_in_chains += !isnan (get_period (profile, 0));
        }
      g_test_message ("%s: %u of %u got a period", names[kind], n_periods, n_tables * n_columns);
      g_assert_cmpfloat (n_periods, <, 0.02 * n_tables * n_columns);
      n_in_all += n_periods;
    }
  g_test_message ("prey: %u of %u got a period", n_in_chains, N_NOISES * n_tables);
  g_assert_cmpfloat (n_in_all, <, 0.01 * N_NOISES * n_tables * n_columns);
  g_assert_cmpfloat (n_in_chains, <, 0.03 * N_NOISES * n_tables);
}

/* A wave of height 1 in noise of SD 0.5, at 10 samples a cycle. */
static void
test_power (void)
{
  const guint n_cycles[] = { 3, 5, 10 };
  g_autoptr (gsl_rng) random = gsl_rng_alloc (gsl_rng_mt19937);
  double times[101], values[101];

  for (guint i = 0; i < G_N_ELEMENTS (n_cycles); i++)
    {
      guint n = 10 * n_cycles[i] + 1, n_found = 0;

      for (guint trial = 0; trial < 200; trial++)
        {
          for (guint row = 0; row < n; row++)
            {
              times[row] = row;
              values[row] = sin (trial + 2 * G_PI * row / 10) + gsl_ran_gaussian (random, 0.5);
            }
          n_found += fabs (hol_cycle_find_period (times, values, n) - 10) < 1;
        }
      g_test_message ("%u cycles: %u of 200 found", n_cycles[i], n_found);
      if (n_cycles[i] >= 5)
        g_assert_cmpuint (n_found, >=, 180);
    }
}

/* The logarithms of prey and predators, as shares of their equilibrium, with prey that grow at 1.
 * The cap is far above any orbit, and keeps the trial steps of the solver finite. */
static int
get_log_rates (double time, const double *y, double *rates, void *death_rate)
{
  rates[0] = 1 - exp (MIN (y[1], 20));
  rates[1] = *(double *) death_rate * (exp (MIN (y[0], 20)) - 1);
  return GSL_SUCCESS;
}

/* From the prey's trough at exp (-depth) to their next, where the predators sink through 1. */
static double
time_orbit (gsl_odeiv2_driver *driver, double depth)
{
  double time = 0, y[2] = { -depth, 0 }, before = 0, step = 0.02;

  for (guint i = 1; !(before > 0 && y[1] <= 0); i++)
    {
      before = y[1];
      gsl_odeiv2_driver_apply (driver, &time, i * step, y);
    }
  return time - step * y[1] / (y[1] - before);
}

/* The fewer the cycles, the more samples each needs. */
static void
test_any_orbit (void)
{
  static const double least[][2] = { { 2, 12 }, { 3, 7 }, { 5, 4 }, { 10, 3 } };
  g_autoptr (gsl_rng) random = gsl_rng_alloc (gsl_rng_mt19937);
  guint n_trials = g_test_thorough () ? 4000 : 200;
  double worst = 0;

  for (guint trial = 0; trial < n_trials; trial++)
    {
      double death_rate = exp (gsl_ran_flat (random, -2, 1.5));
      double depth = exp (gsl_ran_flat (random, -2, log (460))) / MAX (death_rate, 1);
      gsl_odeiv2_system system = { get_log_rates, NULL, 2, &death_rate };
      g_autoptr (gsl_odeiv2_driver) driver =
          gsl_odeiv2_driver_alloc_y_new (&system, gsl_odeiv2_step_rk8pd, 0.01, 1e-10, 0);
      g_autoptr (HolSeries) series = new_pair ();
      double n_cycles = least[trial % 4][0] * gsl_ran_flat (random, 1, 1.5);
      double density = least[trial % 4][1] * exp (4 * pow (gsl_rng_uniform (random), 3));
      double period, start, time = 0, y[2] = { -depth, 0 };

      gsl_odeiv2_driver_set_hmax (driver, 0.2);
      period = time_orbit (driver, depth);
      start = gsl_ran_flat (random, 0, period);
      for (guint i = 0; i < n_cycles * density + 1; i++)
        {
          gsl_odeiv2_driver_apply (driver, &time, start + i * period / density, y);
          hol_series_append (series, time, (double[]){ exp (y[0]), exp (y[1]) });
        }

      for (guint i = 0; i < 2; i++)
        {
          double found = hol_cycle_find_period (
              hol_series_get_times (series),
              hol_series_column_get_values (hol_series_get_column (series, i)),
              hol_series_get_n_rows (series));

          if (!(fabs (found / period - 1) < 0.02))
            g_error ("%g, not %g: depth %g, death rate %g, %g cycles of %g samples", found, period,
                     depth, death_rate, n_cycles, density);
          worst = MAX (worst, fabs (found / period - 1));
        }
    }
  g_test_message ("%u orbits; worst error %.2f%%", n_trials, 100 * worst);
}

/* The Hudson's Bay Company's pelts from 1900 to 1920 peak in 1903 and 1913, and a year later. */
static void
test_pelts (void)
{
  const double pelts[2][21] = {
    { 30,   47.2, 70.2, 77.4, 36.3, 20.6, 18.1, 21.4, 22,   25.4, 27.1,
      40.3, 57,   76.6, 52.3, 19.5, 11.2, 7.6,  14.6, 16.2, 24.7 },
    { 4, 6.1,  9.8,  35.2, 59.4, 41.7, 19,   13,  8.3,  9.1, 7.4,
      8, 12.3, 19.5, 45.7, 51.1, 29.7, 15.8, 9.7, 10.1, 8.6 },
  };
  double years[21];

  for (guint i = 0; i < 21; i++)
    years[i] = 1900 + i;
  for (guint i = 0; i < 2; i++)
    g_assert_cmpfloat_with_epsilon (hol_cycle_find_period (years, pelts[i], 21), 10, 0.5);
}

/* Beside a clean wave of period 60: red noise, and the same noise on a faint copy of the wave. */
static void
test_shared_period (void)
{
  g_autoptr (gsl_rng) random = gsl_rng_alloc (gsl_rng_mt19937);
  guint n_alone = 0, n_shared = 0, n_false = 0;

  for (guint trial = 0; trial < 100; trial++)
    {
      g_autoptr (HolSeries) series = hol_series_new ("test");
      g_autoptr (HolProfile) profile = NULL;
      double noise = 0;

      hol_series_add_column (series, "wave", "Wave", NULL, HOL_ROLE_NONE);
      hol_series_add_column (series, "faint", "Faint", NULL, HOL_ROLE_NONE);
      hol_series_add_column (series, "noise", "Noise", NULL, HOL_ROLE_NONE);
      for (guint i = 0; i < 200; i++)
        {
          double wave = sin (2 * G_PI * i / 60);

          noise = 0.8 * noise + gsl_ran_gaussian (random, 0.3);
          hol_series_append (series, i, (double[]){ wave, 0.7 * wave + noise, noise });
        }

      profile = hol_profile_new (series, NULL, NULL);
      n_alone += !isnan (hol_cycle_find_period (hol_series_get_times (series),
                                                hol_test_get_values (series, "faint"), 200));
      n_shared += !isnan (hol_profile_get_column (profile, 1)->period);
      n_false += !isnan (hol_profile_get_column (profile, 2)->period);
    }

  g_test_message ("%u alone, %u shared, %u false", n_alone, n_shared, n_false);
  g_assert_cmpuint (n_shared, >, n_alone);
  g_assert_cmpuint (n_false, <=, 5);
}

static void
test_statistics (void)
{
  const double times[] = { 0, 1, 2, 3, 4, 5 }, values[] = { 2, 6, NAN, 2, 0, 0 };
  HolStatistics result = hol_statistics_compute (times, values, 6);
  HolStatistics single = hol_statistics_compute (times, values, 1);

  g_assert_cmpuint (result.n, ==, 5);
  g_assert_cmpfloat_with_epsilon (result.mean, 2, 1e-12);
  g_assert_cmpfloat_with_epsilon (result.sd, sqrt (6), 1e-12);
  g_assert_cmpfloat_with_epsilon (result.cv, sqrt (6) / 2, 1e-12);
  g_assert_cmpfloat_with_epsilon (result.trend, -14 / 17.2, 1e-12);
  g_assert_cmpfloat_with_epsilon (result.autocorrelation, 4.0 / 24, 1e-12);
  g_assert_cmpfloat (result.max, ==, 6);
  g_assert_cmpfloat (result.time_of_max, ==, 1);
  g_assert_cmpfloat (result.extinction_time, ==, 4);
  g_assert_true (isnan (single.sd) && isnan (single.trend) && isnan (single.extinction_time));
  g_assert_true (isnan (hol_statistics_compute (times, values + 4, 2).extinction_time));
}

static void
test_statistics_of_any_size (void)
{
  for (int exponent = -300; exponent <= 300; exponent += 100)
    {
      double unit = pow (10, exponent);
      HolStatistics result =
          hol_statistics_compute ((double[]){ 0, 1, 2 }, (double[]){ unit, 2 * unit, 3 * unit }, 3);

      g_assert_cmpfloat_with_epsilon (result.sd / unit, 1, 1e-12);
      g_assert_cmpfloat_with_epsilon (result.cv, 0.5, 1e-12);
      g_assert_cmpfloat_with_epsilon (result.trend / unit, 1, 1e-12);
      g_assert_cmpfloat_with_epsilon (result.autocorrelation, 0, 1e-12);
    }
}

static void
test_diversity (void)
{
  HolDiversity three = hol_diversity_compute ((double[]){ 50, 0, 30, NAN, 20 }, 5);
  HolDiversity one = hol_diversity_compute ((double[]){ 4, 0 }, 2);
  HolDiversity none = hol_diversity_compute ((double[]){ 0, 0 }, 2);

  g_assert_cmpfloat (three.richness, ==, 3);
  g_assert_cmpfloat_with_epsilon (three.shannon, 1.029653, 1e-6);
  g_assert_cmpfloat_with_epsilon (three.simpson, 0.62, 1e-12);
  g_assert_cmpfloat_with_epsilon (three.evenness, 0.937231, 1e-6);
  g_assert_true (one.shannon == 0 && one.simpson == 0 && isnan (one.evenness));
  g_assert_true (none.richness == 0 && isnan (none.shannon) && isnan (none.simpson));
}

static void
test_harmonic_sums (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  double times[75], values[75];

  for (gsize n = 1; n <= G_N_ELEMENTS (times); n++)
    {
      guint n_harmonics = 1 + n % HOL_MAX_HARMONICS;
      double frequency = g_rand_double_range (rand, 0.5, 40);
      HolRegression expected = { .n_terms = 2 + 2 * n_harmonics }, found;

      times[n - 1] = g_rand_double (rand);
      values[n - 1] = g_rand_double_range (rand, -1, 1);
      for (gsize i = 0; i < n; i++)
        {
          double terms[HOL_REGRESSION_MAX_TERMS] = { 1, times[i] - 0.5 };

          for (gsize k = 1; k <= n_harmonics; k++)
            sincos (2 * G_PI * frequency * k * times[i], &terms[2 * k + 1], &terms[2 * k]);
          hol_regression_add (&expected, terms, values[i]);
        }

      found = hol_harmonics_regress (&(HolSamples){ times, values, n }, frequency, n_harmonics);
      g_assert_cmpfloat_with_epsilon (found.sum_of_squares, expected.sum_of_squares, 1e-10);
      for (guint i = 0; i < expected.n_terms; i++)
        {
          g_assert_cmpfloat_with_epsilon (found.moments[i], expected.moments[i], 1e-10);
          for (guint j = 0; j <= i; j++)
            g_assert_cmpfloat_with_epsilon (found.products[i][j], expected.products[i][j], 1e-10);
        }
    }
}

int
main (int argc, char **argv)
{
  hol_test_init (&argc, &argv);
  g_test_add_func ("/cycle/two-cycles-give-the-period-and-lag-of-the-orbit", test_few_cycles);
  g_test_add_func ("/cycle/one-cycle-is-too-few", test_one_cycle);
  g_test_add_func ("/cycle/uneven-repeated-and-missing-samples-give-the-period", test_uneven);
  g_test_add_func ("/cycle/long-records-give-quick-and-slow-periods", test_long);
  g_test_add_func ("/cycle/noisy-cycles-have-one-peak-each", test_peaks);
  g_test_add_func ("/cycle/phases-follow-each-other", test_phases);
  g_test_add_func ("/cycle/only-curves-that-swing-have-a-period", test_curves);
  g_test_add_func ("/cycle/noise-seldom-gets-a-period-however-it-is-smoothed", test_noise);
  g_test_add_func ("/cycle/five-noisy-cycles-are-enough", test_power);
  g_test_add_func ("/cycle/a-clean-orbit-has-its-period-however-deep-and-sparse", test_any_orbit);
  g_test_add_func ("/cycle/hare-and-lynx-each-cycle-in-ten-years", test_pelts);
  g_test_add_func ("/cycle/a-faint-partner-shares-the-period-and-noise-does-not",
                   test_shared_period);
  g_test_add_func ("/statistics/match-those-worked-by-hand", test_statistics);
  g_test_add_func ("/statistics/hold-for-tiny-and-huge-populations", test_statistics_of_any_size);
  g_test_add_func ("/diversity/indices-match-known-shares", test_diversity);
  g_test_add_func ("/cycle/sums-of-harmonics-are-those-of-each-product", test_harmonic_sums);
  return g_test_run ();
}
