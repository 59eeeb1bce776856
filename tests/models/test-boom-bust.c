/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-test.h"

#include <gsl/gsl_statistics_double.h>

#define N_SEEDS 50
#define N_STEPS 200
#define PEAK_FACTOR 1.5

typedef struct
{
  guint n_peaks;
  double period;
} Peaks;

/* A peak is a maximum after a 1.5-fold rise, confirmed by a fall to 1/1.5 of it. */
static Peaks
find_peaks (const double *values, guint n_values)
{
  Peaks peaks = { 0 };
  gboolean is_rising = FALSE;
  guint extreme = 0;
  guint first = 0;

  for (guint i = 1; i < n_values; i++)
    {
      if (is_rising ? values[i] > values[extreme] : values[i] < values[extreme])
        {
          extreme = i;
        }
      else if (!is_rising && values[i] > 0 && values[i] >= values[extreme] * PEAK_FACTOR)
        {
          is_rising = TRUE;
          extreme = i;
        }
      else if (is_rising && values[i] <= values[extreme] / PEAK_FACTOR)
        {
          if (peaks.n_peaks++ == 0)
            first = extreme;
          else
            peaks.period = (double) (extreme - first) / (peaks.n_peaks - 1);
          is_rising = FALSE;
          extreme = i;
        }
    }
  return peaks;
}

static HolSeries *
record (const char *settings, guint64 seed, double end)
{
  g_autoptr (HolSimulation) simulation = hol_test_start ("boom-bust", settings, seed);

  return hol_test_record (simulation, end);
}

static double
get_share_between (const HolSeries *series, const char *column, double low, double high)
{
  const double *values = hol_test_get_values (series, column);
  guint n_inside = 0;

  for (guint i = 0; i < hol_series_get_n_rows (series); i++)
    n_inside += values[i] >= low && values[i] <= high;
  return (double) n_inside / hol_series_get_n_rows (series);
}

static gboolean
is_cycling (const HolSeries *series)
{
  const double *sheep = hol_test_get_values (series, "sheep");
  Peaks peaks = find_peaks (sheep, N_STEPS + 1);

  return sheep[N_STEPS] > 0 && hol_test_get_values (series, "wolves")[N_STEPS] > 0
         && peaks.n_peaks >= 3 && peaks.n_peaks <= 5 && peaks.period >= 40 && peaks.period <= 60;
}

static void
test_cycles (gconstpointer settings)
{
  guint n_cycling = 0;

  if (hol_test_skip_if_sanitized ())
    return;

  for (guint seed = 1; seed <= N_SEEDS; seed++)
    {
      g_autoptr (HolSeries) series = record (settings, seed, N_STEPS);

      n_cycling += is_cycling (series);
    }
  g_test_message ("%u of %d seeds cycle", n_cycling, N_SEEDS);
  g_assert_cmpfloat (n_cycling, >=, 0.8 * N_SEEDS);
}

static void
test_ranges (void)
{
  double sheep = 0;
  double wolves = 0;

  if (hol_test_skip_if_sanitized ())
    return;

  for (guint seed = 1; seed <= N_SEEDS; seed++)
    {
      g_autoptr (HolSeries) series = record (NULL, seed, N_STEPS);

      sheep += get_share_between (series, "sheep", 50, 200) / N_SEEDS;
      wolves += get_share_between (series, "wolves", 10, 25) / N_SEEDS;
    }
  g_test_message ("sheep %.3f, wolves %.3f", sheep, wolves);
  g_assert_cmpfloat (sheep, >=, 0.8);
  g_assert_cmpfloat (wolves, >=, 0.8);
}

static double
get_value (const HolSeries *series, const char *column, guint step)
{
  return hol_test_get_values (series, column)[step];
}

/* A lamb is of age in step 20, and can give birth no sooner than 25 steps later, to at most two. */
static void
test_slow_breeding (void)
{
  double n_born = 0;

  for (guint seed = 1; seed <= 5; seed++)
    {
      g_autoptr (HolSeries) series =
          record ("preset=slow-breeding initial_sheep_age_max=0 initial_wolves=0", seed, 69);

      g_assert_cmpfloat (get_value (series, "sheep_born", 44), ==, 0);
      g_assert_cmpfloat (get_value (series, "sheep_born", 69), <=, 2 * 80);
      n_born += get_value (series, "sheep_born", 69);
    }
  g_assert_cmpfloat (n_born, >, 0);
}

static gboolean
is_predator_cycle (const HolSeries *series)
{
  guint n_rows = hol_series_get_n_rows (series);
  const double *sheep = hol_test_get_values (series, "sheep");
  const double *wolves = hol_test_get_values (series, "wolves");
  Peaks peaks = find_peaks (sheep, n_rows);
  guint lag = peaks.period / 4;
  guint last = n_rows - 1;

  return sheep[last] > 0 && wolves[last] > 0 && peaks.n_peaks >= 3
         && find_peaks (wolves, n_rows).n_peaks >= 3
         && gsl_stats_correlation (sheep, 1, wolves + lag, 1, n_rows - lag) > 0.5
         && gsl_stats_correlation (wolves, 1, sheep + lag, 1, n_rows - lag) < 0
         && get_value (series, "wolves_starved", last) > get_value (series, "wolves_aged", last)
         && get_value (series, "sheep_eaten", last) > get_value (series, "sheep_starved", last);
}

static void
test_predator_cycle (void)
{
  const guint n_seeds = 20;
  guint n_cycling = 0;
  double share_covered = 0;

  if (hol_test_skip_if_sanitized ())
    return;

  for (guint seed = 1; seed <= n_seeds; seed++)
    {
      g_autoptr (HolSeries) series = record ("preset=predator-cycle", seed, 600);

      n_cycling += is_predator_cycle (series);
      share_covered += get_share_between (series, "grass_cover", 2000, 4000) / n_seeds;
    }
  g_assert_cmpfloat (n_cycling, >=, 0.8 * n_seeds);
  g_assert_cmpfloat (share_covered, >=, 0.8);
}

static void
test_balance (void)
{
  for (guint seed = 1; seed <= N_SEEDS; seed++)
    {
      g_autoptr (HolSeries) series = record (NULL, seed, N_STEPS);

      for (guint i = 0; i <= N_STEPS; i++)
        {
          g_assert_cmpfloat (
              get_value (series, "sheep", i), ==,
              80 + get_value (series, "sheep_born", i) - get_value (series, "sheep_starved", i)
                  - get_value (series, "sheep_eaten", i) - get_value (series, "sheep_aged", i));
          g_assert_cmpfloat (get_value (series, "wolves", i), ==,
                             16 + get_value (series, "wolves_born", i)
                                 - get_value (series, "wolves_starved", i)
                                 - get_value (series, "wolves_aged", i));
        }
    }
}

static void
test_lone_cell (void)
{
  g_autoptr (HolSeries) series = record (
      "width=1 height=1 initial_sheep=0 initial_wolves=0 initial_grass_cover=0 grass_roots=0.2", 1,
      40);
  double grass = 0.2;

  for (guint step = 0; step <= 40; step++)
    {
      g_assert_cmpfloat_with_epsilon (get_value (series, "grass", step), grass, 1e-5);
      grass +=
          0.18 * (1 + 0.2 * sin (2 * G_PI * step / 150)) * grass * (1 - grass) * (1 - 0.4 * grass);
    }
}

static void
assert_alphas_are_oldest (HolTable *wolves)
{
  const HolId *alpha = hol_table_get_refs (wolves, "alpha");
  const gint32 *age = hol_table_get_i32 (wolves, "age");

  for (HolRow row = 0; row < hol_table_get_n_rows (wolves); row++)
    {
      HolRow leader = hol_table_find (wolves, alpha[row]);
      guint n_members = 0;
      guint n_weaned = 0;

      if (alpha[row] == HOL_NO_ID)
        continue;

      g_assert_cmpuint (leader, !=, HOL_NO_ROW);
      g_assert_cmpuint (alpha[leader], ==, alpha[row]);
      g_assert_cmpint (age[leader], >=, age[row]);
      for (HolRow other = 0; other < hol_table_get_n_rows (wolves); other++)
        {
          n_members += alpha[other] == alpha[row];
          n_weaned += alpha[other] == alpha[row] && age[other] > 0;
        }
      g_assert_cmpuint (n_members, >=, 2);
      g_assert_cmpuint (n_weaned, <=, 6);
    }
}

static void
test_packs (void)
{
  g_autoptr (HolSimulation) simulation =
      hol_test_start ("boom-bust", "initial_wolves=41 initial_pack_size=9 outsiders_max=50", 1);
  HolTable *wolves = hol_world_get_table (hol_simulation_get_world (simulation), "wolves");

  for (guint step = 0; step < 100; step++)
    {
      assert_alphas_are_oldest (wolves);
      hol_test_advance (simulation, 1);
      if (step % 20 == 10)
        hol_test_use_tool (simulation, "cull", hol_table_get_position (wolves, 0), 1);
    }
  g_assert_cmpfloat (hol_test_observe (simulation, "wolves_born"), >, 0);
}

static void
test_start (void)
{
  g_autoptr (HolSimulation) simulation = hol_test_start ("boom-bust", NULL, 1);
  HolTable *wolves = hol_world_get_table (hol_simulation_get_world (simulation), "wolves");
  const guint32 *n_wolves = hol_table_get_occupancy (wolves);

  g_assert_cmpfloat (hol_test_observe (simulation, "packs"), ==, 4);
  for (int y = 12; y <= 37; y += 25)
    for (int x = 12; x <= 37; x += 25)
      g_assert_cmpuint (n_wolves[y * 50 + x], ==, 4);
}

static void
test_brakes (void)
{
  const char *meadow = "initial_sheep=0 initial_wolves=0 grass_roots=0 seed_competition=";
  g_autofree char *free_seeds = g_strconcat (meadow, "0", NULL);
  g_autofree char *competing_seeds = g_strconcat (meadow, "1", NULL);
  g_autoptr (HolSeries) open = record (free_seeds, 1, 20);
  g_autoptr (HolSeries) competing = record (competing_seeds, 1, 20);
  g_autoptr (HolSeries) crowded = record ("crowding=1", 1, 50);

  g_assert_cmpfloat (get_value (competing, "grass_cover", 20), <,
                     get_value (open, "grass_cover", 20));

  /* A mate is itself a crowd. */
  g_assert_cmpfloat (get_value (crowded, "sheep_born", 50), ==, 0);
}

static void
test_tools (void)
{
  g_autoptr (HolSimulation) simulation =
      hol_test_start ("boom-bust", "initial_sheep=0 initial_wolves=0 initial_grass_cover=0", 1);
  HolPoint middle = { 25, 25 };

  hol_test_use_tool (simulation, "add-sheep", middle, 3);
  hol_test_use_tool (simulation, "add-pack", middle, 0);
  hol_test_use_tool (simulation, "sow-grass", middle, 2);
  g_assert_cmpfloat (hol_test_observe (simulation, "sheep"), ==, 10);
  g_assert_cmpfloat (hol_test_observe (simulation, "wolves"), ==, 4);
  g_assert_cmpfloat (hol_test_observe (simulation, "packs"), ==, 1);
  g_assert_cmpfloat (hol_test_observe (simulation, "grass_cover"), ==, 13);

  hol_test_use_tool (simulation, "cull", middle, 5);
  g_assert_cmpfloat (hol_test_observe (simulation, "sheep"), ==, 0);
  g_assert_cmpfloat (hol_test_observe (simulation, "wolves"), ==, 0);
}

static void
test_start_and_cap (void)
{
  g_autoptr (HolSeries) series = record (
      "initial_grass_cover=1 initial_grass_min=0.75 initial_grass_max=0.75 initial_trait=1.5 "
      "initial_energy_min=0.25 initial_energy_max=0.25 energy_max=0.375 initial_sheep=1 "
      "initial_wolves=0",
      1, 1);

  g_assert_cmpfloat (get_value (series, "grass", 0), ==, 0.75 * 50 * 50);
  g_assert_cmpfloat (get_value (series, "sheep_trait", 0), ==, 1.5);
  g_assert_cmpfloat (get_value (series, "sheep_energy", 0), ==, 0.25);
  g_assert_cmpfloat (get_value (series, "sheep_energy", 1), ==, 0.375);
}

int
main (int argc, char **argv)
{
  hol_test_init (&argc, &argv);
  g_test_add_data_func ("/boom-bust/most-seeds-cycle-every-40-to-60-steps", "", test_cycles);
  g_test_add_data_func ("/boom-bust/cycles-need-no-seasons", "season_amplitude=0", test_cycles);
  g_test_add_func ("/boom-bust/slow-breeders-wait-for-age-and-gestation", test_slow_breeding);
  g_test_add_func ("/boom-bust/in-the-predator-cycle-wolves-lag-sheep", test_predator_cycle);
  g_test_add_func ("/boom-bust/counts-mostly-stay-in-range", test_ranges);
  g_test_add_func ("/boom-bust/births-less-deaths-is-the-change-in-count", test_balance);
  g_test_add_func ("/boom-bust/a-lone-cell-follows-the-growth-formula", test_lone_cell);
  g_test_add_func ("/boom-bust/a-pack-is-2-to-6-wolves-led-by-the-oldest", test_packs);
  g_test_add_func ("/boom-bust/packs-start-evenly-spread", test_start);
  g_test_add_func ("/boom-bust/crowding-and-competition-are-brakes", test_brakes);
  g_test_add_func ("/boom-bust/tools-add-sow-and-cull", test_tools);
  g_test_add_func ("/boom-bust/the-start-and-the-cap-on-energy-are-parameters", test_start_and_cap);
  return g_test_run ();
}
