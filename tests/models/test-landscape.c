/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-test.h"

#include <engine/input/hol-recipe-inputs.h>

#define SIDE 30
#define YEAR 50

/* With these, no deer is born or dies. */
#define AGELESS "preset=plain deer_fertility=0 deer_mortality=0 starvation=0 virulence=0 "

typedef double (*CellFunc) (int x, int y);

static void
give (HolRecipe *recipe,
      const char *id,
      HolInputKind kind,
      guint width,
      guint height,
      const double *numbers)
{
  g_autoptr (HolInput) input = hol_input_new (
      &(HolInput){ g_strdup (id), g_strdup (id), kind, width, height,
                   g_bytes_new (numbers, (gsize) width * height * sizeof (double)) });

  hol_recipe_set_input (recipe, input);
}

static void
give_map (HolRecipe *recipe, const char *id, CellFunc get_cell)
{
  double cells[SIDE * SIDE];

  for (int cell = 0; cell < SIDE * SIDE; cell++)
    cells[cell] = get_cell (cell % SIDE, cell / SIDE);
  give (recipe, id, HOL_INPUT_MAP, SIDE, SIDE, cells);
}

static HolTable *
get_table (HolSimulation *simulation, const char *id)
{
  return hol_world_get_table (hol_simulation_get_world (simulation), id);
}

static double
add_up (HolSimulation *simulation, const char *species, CellFunc get_cell)
{
  HolTable *table = get_table (simulation, species);
  double sum = 0;

  for (HolRow row = 0; row < hol_table_get_n_rows (table); row++)
    sum += get_cell (hol_table_get_i32 (table, "x")[row], hol_table_get_i32 (table, "y")[row]);
  return sum;
}

static double
get_lakes (int x, int y)
{
  return (x / 3 + y / 3 * 4) % 7 == 0 ? NAN : 100;
}

/* Its cells meet only at their corners. */
static double
get_fence (int x, int y)
{
  return x == y;
}

static double
get_northeast (int x, int y)
{
  return x >= y;
}

static void
empty_northeast (HolSimulation *simulation, const char *species)
{
  HolTable *table = get_table (simulation, species);

  for (HolRow row = 0; row < hol_table_get_n_rows (table); row++)
    if (hol_table_get_position (table, row).x > hol_table_get_position (table, row).y)
      hol_table_move (table, row, (HolPoint){ 4, 20 });
}

static void
test_bounds (void)
{
  g_autoptr (HolRecipe) recipe =
      hol_test_new_recipe ("landscape", "deer_density=0.4 wolf_density=0.02", 1);
  g_autoptr (HolSimulation) simulation = NULL;

  give_map (recipe, "habitat", get_lakes);
  give_map (recipe, "barrier", get_fence);
  simulation = hol_test_start_recipe (recipe, 1);
  empty_northeast (simulation, "deer");
  empty_northeast (simulation, "wolves");

  for (guint step = 0; step < 5 * YEAR; step++)
    {
      hol_test_advance (simulation, 1);
      g_assert_false (isnan (add_up (simulation, "deer", get_lakes)
                             + add_up (simulation, "wolves", get_lakes)));
      g_assert_cmpfloat (add_up (simulation, "deer", get_northeast)
                             + add_up (simulation, "wolves", get_northeast),
                         ==, 0);
    }

  hol_test_set (simulation, "permeability=0.1");
  hol_test_advance (simulation, YEAR);
  g_assert_cmpfloat (add_up (simulation, "deer", get_northeast), >, 0);
}

static void
test_accounts (void)
{
  const char *const causes[] = { "eaten", "starved", "frozen",     "died_of_disease",
                                 "shot",  "burnt",   "died_of_age" };
  g_autoptr (HolSimulation) simulation = hol_test_start (
      "landscape",
      "width=40 height=30 deer_density=2 wolf_density=0.08 hunting=0.1 wolf_hunting=0.1 fires=2",
      1);
  double first_deer = hol_test_observe (simulation, "deer");
  double first_wolves = hol_test_observe (simulation, "wolves");

  for (guint step = 0; step < 5 * YEAR; step++)
    {
      double n_deer = first_deer + hol_test_observe (simulation, "deer_births");

      for (guint i = 0; i < G_N_ELEMENTS (causes); i++)
        n_deer -= hol_test_observe (simulation, causes[i]);
      g_assert_cmpfloat (hol_test_observe (simulation, "deer"), ==, n_deer);
      g_assert_cmpfloat (hol_test_observe (simulation, "wolves"), ==,
                         first_wolves + hol_test_observe (simulation, "wolf_births")
                             - hol_test_observe (simulation, "wolves_starved")
                             - hol_test_observe (simulation, "wolves_shot")
                             - hol_test_observe (simulation, "wolves_died"));
      hol_test_advance (simulation, 1);
    }
  for (guint i = 0; i < G_N_ELEMENTS (causes); i++)
    g_assert_cmpfloat (hol_test_observe (simulation, causes[i]), >, 0);
}

static void
test_sliders_at_zero (void)
{
  const char *const ids[] = { "frozen", "died_of_disease", "infected", "immune",
                              "shot",   "wolves_shot",     "burnt",    "vigilance" };
  g_autoptr (HolSimulation) simulation =
      hol_test_start ("landscape", "preset=plain width=40 height=30 deer_density=2", 1);

  hol_test_advance (simulation, 2 * YEAR);
  for (guint i = 0; i < G_N_ELEMENTS (ids); i++)
    g_assert_cmpfloat (hol_test_observe (simulation, ids[i]), ==, 0);
}

static double
get_terraces (int x, int y)
{
  return x < 10 ? 0.3 : x < 20 ? 0.6 : 1;
}

static void
test_quality (void)
{
  g_autoptr (HolRecipe) recipe =
      hol_test_new_recipe ("landscape", "preset=plain wolf_density=0 deer_density=0.175", 1);
  g_autoptr (HolSimulation) simulation = NULL;
  guint counts[3] = { 0 };

  give_map (recipe, "habitat", get_terraces);
  simulation = hol_test_start_recipe (recipe, 1);
  hol_test_advance (simulation, 15 * YEAR);
  for (HolRow row = 0; row < hol_table_get_n_rows (get_table (simulation, "deer")); row++)
    counts[hol_table_get_i32 (get_table (simulation, "deer"), "x")[row] / 10]++;

  g_test_message ("%u, %u and %u deer", counts[0], counts[1], counts[2]);
  g_assert_cmpfloat (counts[1], >, 1.3 * counts[0]);
  g_assert_cmpfloat (counts[2], >, 1.3 * counts[1]);
}

/* Births b f equal deaths m + s (1 - f / h) at one fat f, which is the forage r / (r + g ρ). */
static void
test_cell_size (void)
{
  double fat = (0.1 + 2) / (1.3 + 2 / 0.25);
  double expected = 4 * (1 / fat - 1) / 12 * 400;

  for (int side = 10; side <= 40; side *= 2)
    {
      g_autofree char *settings = g_strdup_printf (
          "preset=plain wolf_density=0 deer_density=1 habitat_cover=1 deer_selectivity=0 width=%d height=%d dx=%g",
          side, side, 20.0 / side);
      g_autoptr (HolSimulation) simulation = hol_test_start ("landscape", settings, 1);
      double mean = 0;

      for (guint year = 0; year < 15; year++)
        {
          hol_test_advance (simulation, YEAR);
          mean += year >= 5 ? hol_test_observe (simulation, "deer") / 10 : 0;
        }
      g_test_message ("%g deer on cells of %g km, and %g if well mixed", mean, 20.0 / side,
                      expected);
      g_assert_cmpfloat_with_epsilon (mean / expected, 1, 0.15);
    }
}

/* In one cell, R₀ is transmission × density / recovery. */
static void
test_final_size (void)
{
  for (int transmission = 15; transmission <= 30; transmission += 15)
    {
      g_autofree char *settings = g_strdup_printf (
          AGELESS
          "wolf_density=0 width=1 height=1 dx=20 habitat_cover=1 deer_density=1 initial_infected=12 recovery=10 transmission=%d",
          transmission);
      double r0 = transmission / 10.0, expected = 1, mean = 0;

      for (guint i = 0; i < 200; i++)
        expected = 1 - (1 - 0.03) * exp (-r0 * expected);
      for (guint seed = 1; seed <= 40; seed++)
        {
          g_autoptr (HolSimulation) simulation = hol_test_start ("landscape", settings, seed);

          while (hol_test_observe (simulation, "infected") > 0)
            hol_test_advance (simulation, 5);
          mean += hol_test_observe (simulation, "immune") / 400 / 40;
        }
      g_test_message ("R₀ %g: %.3f, and %.3f in theory", r0, mean, expected);
      g_assert_cmpfloat_with_epsilon (mean, expected, r0 < 2 ? 0.06 : 0.012);
    }
}

/* On even ground, the mean square of the distance after a year is the square of the range. */
static void
test_wandering (void)
{
  for (int side = 60; side <= 240; side *= 4)
    {
      g_autofree char *settings = g_strdup_printf (
          AGELESS
          "wolf_density=0 deer_selectivity=0 habitat_cover=1 deer_density=%g width=%d height=%d dx=%g",
          2000.0 / 120 / 120, side, side, 120.0 / side);
      g_autoptr (HolSimulation) simulation = hol_test_start ("landscape", settings, 1);
      HolPoint middle = { side / 2.0, side / 2.0 };
      double sum = 0;

      for (HolRow row = 0; row < 2000; row++)
        hol_table_move (get_table (simulation, "deer"), row, middle);
      hol_test_advance (simulation, YEAR);
      for (HolRow row = 0; row < 2000; row++)
        sum += pow (120.0 / side
                        * hol_world_get_distance (
                            hol_simulation_get_world (simulation), HOL_METRIC_PLANAR, middle,
                            hol_table_get_position (get_table (simulation, "deer"), row)),
                    2);
      g_assert_cmpfloat_with_epsilon (sum / 2000, 64, 4 * 64 / sqrt (2000));
    }
}

/* Holling's disc equation, with a search of 40 km² a year, meals of 0.03 years and 1 deer a km². */
static void
test_kills (void)
{
  g_autoptr (HolSimulation) simulation = hol_test_start (
      "landscape",
      AGELESS
      "width=4 height=4 dx=50 habitat_cover=1 deer_density=1 wolf_density=0.005 conversion=0 wolf_mortality=0",
      1);
  double expected = 0;

  for (guint step = 0; step < YEAR / 2; step++)
    {
      double attacks = 40 * hol_test_observe (simulation, "deer") / 40000;

      /* They start as if they had just killed. */
      if (step == 5)
        expected = hol_test_observe (simulation, "eaten");
      expected += 200 * attacks / (1 + 0.03 * attacks) / YEAR;
      hol_test_advance (simulation, 1);
    }
  g_assert_cmpfloat_with_epsilon (hol_test_observe (simulation, "eaten"), expected,
                                  2 * sqrt (expected));
}

static double
get_row (int x, int y)
{
  return y;
}

static void
test_migration (void)
{
  g_autoptr (HolSimulation) simulation = hol_test_start (
      "landscape",
      AGELESS
      "wolf_density=0 width=10 habitat_cover=1 deer_density=0.625 initial_migrants=1 seasonality=0.6",
      1);
  double in_summer;

  hol_test_advance (simulation, YEAR);
  in_summer = add_up (simulation, "deer", get_row) / 500;
  hol_test_advance (simulation, YEAR / 2);
  g_test_message ("%g km", add_up (simulation, "deer", get_row) / 500 - in_summer);
  g_assert_cmpfloat (add_up (simulation, "deer", get_row) / 500, >, in_summer + 3);
}

#define HERD                                                                                       \
  "wolf_density=0 transmission=0 fires=0 max_vigilance=0 width=30 habitat_cover=1 deer_density=1.1 initial_migrants=0.2 "

/* Drift alone moves a share of 0.2 among these 2,600 deer by about 0.025 in 15 years. */
static void
test_migration_pays (void)
{
  g_autoptr (HolSimulation) cheap = hol_test_start ("landscape", HERD, 1);
  g_autoptr (HolSimulation) costly = hol_test_start ("landscape", HERD "travel_cost=0.002", 1);
  HolTable *deer = get_table (cheap, "deer");
  double fat[2] = { 0 }, counts[2] = { 0 };

  if (hol_test_skip_if_sanitized ())
    return;

  hol_test_advance (cheap, 15 * YEAR - YEAR / 3);
  for (HolRow row = 0; row < hol_table_get_n_rows (deer); row++)
    {
      fat[hol_table_get_u8 (deer, "migrant")[row]] += hol_table_get_f32 (deer, "fat")[row];
      counts[hol_table_get_u8 (deer, "migrant")[row]]++;
    }
  hol_test_advance (costly, 15 * YEAR);
  g_test_message ("Fat in late winter: %g and %g; shares: %g and %g", fat[1] / counts[1],
                  fat[0] / counts[0], hol_test_observe (cheap, "migrants"),
                  hol_test_observe (costly, "migrants"));
  g_assert_cmpfloat (fat[1] / counts[1], >, 1.03 * fat[0] / counts[0]);
  g_assert_cmpfloat (hol_test_observe (cheap, "migrants"), >, 0.275);
  g_assert_cmpfloat (hol_test_observe (costly, "migrants"), <, 0.125);
}

/* The terraces are 570 cells of the best habitat. */
static void
test_start (void)
{
  const struct
  {
    const char *settings;
    double n_deer, n_wolves;
  } starts[] = { { "dx=1", 205, 7 },
                 { "dx=10", 20520, 684 },
                 { "dx=20", 82080, 2736 },
                 { "dx=0.1", 2, 0 },
                 { "preset=small-animals", 205, 7 } };
  g_autoptr (HolRecipe) tiny = hol_test_new_recipe ("landscape", "dx=0.04", 1);
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (starts); i++)
    {
      g_autoptr (HolRecipe) recipe = hol_test_new_recipe ("landscape", starts[i].settings, 1);
      g_autoptr (HolSimulation) simulation = NULL;

      give_map (recipe, "habitat", get_terraces);
      simulation = hol_test_start_recipe (recipe, 1);
      g_assert_cmpfloat (hol_test_observe (simulation, "deer"), ==, starts[i].n_deer);
      g_assert_cmpfloat (hol_test_observe (simulation, "wolves"), ==, starts[i].n_wolves);
    }

  give_map (tiny, "habitat", get_terraces);
  g_assert_null (hol_simulation_new (tiny, 1, &error));
  g_assert_nonnull (strstr (error->message, "0.91 km² of the best habitat"));
}

static void
test_reserve_and_winter (void)
{
  g_autoptr (HolRecipe) recipe =
      hol_test_new_recipe ("landscape", AGELESS "wolf_density=0 hunting=100 hard_winters=1", 1);
  g_autoptr (HolSimulation) simulation = NULL;
  double n_deer, n_safe;

  give_map (recipe, "reserve", get_northeast);
  give_map (recipe, "barrier", get_fence);
  give (recipe, "winter", HOL_INPUT_SERIES, 2, 3, (double[]){ 0, 0, 1, 2, 2, 2 });
  simulation = hol_test_start_recipe (recipe, 1);
  n_deer = hol_test_observe (simulation, "deer");
  n_safe = add_up (simulation, "deer", get_northeast);
  hol_test_advance (simulation, YEAR);
  g_assert_cmpfloat (hol_test_observe (simulation, "deer"), ==, n_safe);
  g_assert_cmpfloat (hol_test_observe (simulation, "shot"), ==, n_deer - n_safe);
  hol_test_advance (simulation, YEAR);
  g_assert_cmpfloat (hol_test_observe (simulation, "frozen"), >, 0);
}

static double
measure_change_of_vigilance (const char *settings)
{
  g_autoptr (HolSimulation) simulation = hol_test_start ("landscape", settings, 1);
  double before = hol_test_observe (simulation, "vigilance");

  hol_test_advance (simulation, 20 * YEAR);
  g_test_message ("From %g to %g", before, hol_test_observe (simulation, "vigilance"));
  return hol_test_observe (simulation, "vigilance") - before;
}

static void
test_vigilance (void)
{
  if (hol_test_skip_if_sanitized ())
    return;

  g_assert_cmpfloat (measure_change_of_vigilance (
                         "width=60 height=50 habitat_cover=1 deer_density=0.5 wolf_density=0.0167"),
                     >, 0.04);
  g_assert_cmpfloat (measure_change_of_vigilance (
                         "width=40 height=30 habitat_cover=1 deer_density=1.25 wolf_density=0"),
                     <, -0.04);
}

static void
test_habitat_loss (void)
{
  if (hol_test_skip_if_sanitized ())
    return;

  for (guint seed = 1; seed <= 3; seed++)
    {
      g_autoptr (HolSimulation) simulation = hol_test_start (
          "landscape", "preset=remnants width=50 height=40 deer_density=0.9 wolf_density=0.045",
          seed);

      hol_test_advance (simulation, 30 * YEAR);
      g_assert_cmpfloat (hol_test_observe (simulation, "wolves"), ==, 0);
      g_assert_cmpfloat (hol_test_observe (simulation, "deer"), >, 0);
    }
}

static double
measure_edge (const char *settings)
{
  g_autoptr (HolSimulation) simulation = hol_test_start ("landscape", settings, 1);
  const float *habitat = hol_world_get_f32 (hol_simulation_get_world (simulation), "habitat");
  guint n_habitat = 0, n_edges = 0;

  for (guint cell = 0; cell < 8000; cell++)
    {
      n_habitat += habitat[cell] == 1;
      n_edges += cell >= 100 && habitat[cell] != habitat[cell - 100];
    }
  g_assert_cmpuint (n_habitat, ==, 2400);
  return n_edges;
}

static void
test_fractal (void)
{
  g_assert_cmpfloat (measure_edge ("habitat_cover=0.3 fragmentation=1"), >,
                     3 * measure_edge ("habitat_cover=0.3 fragmentation=0"));
}

int
main (int argc, char **argv)
{
  hol_test_init (&argc, &argv);
  g_test_add_func ("/landscape/no-animal-leaves-the-world-or-crosses-a-closed-barrier",
                   test_bounds);
  g_test_add_func ("/landscape/births-less-deaths-equal-each-change", test_accounts);
  g_test_add_func ("/landscape/each-process-is-off-at-zero", test_sliders_at_zero);
  g_test_add_func ("/landscape/density-rises-with-quality", test_quality);
  g_test_add_func ("/landscape/density-is-the-same-on-any-size-of-cell", test_cell_size);
  g_test_add_func ("/landscape/a-well-mixed-epidemic-has-its-final-size", test_final_size);
  g_test_add_func ("/landscape/deer-wander-as-far-on-any-size-of-cell", test_wandering);
  g_test_add_func ("/landscape/kills-follow-the-disc-equation", test_kills);
  g_test_add_func ("/landscape/deer-go-south-for-the-winter", test_migration);
  g_test_add_func ("/landscape/migrants-winter-better-and-spread-only-where-that-pays",
                   test_migration_pays);
  g_test_add_func ("/landscape/the-start-suits-the-map-s-area", test_start);
  g_test_add_func ("/landscape/a-reserve-and-a-mild-winter-spare-the-deer",
                   test_reserve_and_winter);
  g_test_add_func ("/landscape/vigilance-rises-with-wolves-and-falls-without", test_vigilance);
  g_test_add_func ("/landscape/wolves-go-first-as-habitat-is-lost", test_habitat_loss);
  g_test_add_func ("/landscape/the-fractal-map-has-its-cover", test_fractal);
  return g_test_run ();
}
