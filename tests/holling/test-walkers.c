/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-test.h"

#define N_AGENTS 40
#define N_DRAWS 24

static const int moves[4][2] = { { -1, 0 }, { 1, 0 }, { 0, -1 }, { 0, 1 } };

static HolWorld *
new_world (int width, int height, gboolean is_torus)
{
  g_autoptr (HolSchema) schema = hol_schema_new ("test");

  hol_schema_add_int (schema, "width", NULL, 1, 1, 100);
  hol_schema_add_int (schema, "height", NULL, 1, 1, 100);
  hol_schema_set_space (schema, "width", "height", NULL);
  if (is_torus)
    hol_schema_set_torus (schema, NULL);
  hol_schema_add_grid (schema, "food", HOL_TYPE_F32);
  hol_schema_add_table (schema, "agents");
  hol_schema_add_column (schema, "agents", "x", HOL_TYPE_I32);
  hol_schema_add_column (schema, "agents", "y", HOL_TYPE_I32);
  hol_schema_add_table (schema, "birds");
  hol_schema_add_column (schema, "birds", "x", HOL_TYPE_F32);
  hol_schema_add_column (schema, "birds", "y", HOL_TYPE_F32);
  g_assert_true (hol_schema_finish (schema, NULL));
  return hol_world_new (schema, (double[]){ width, height }, 1, NULL);
}

static void
add_mask (HolWorld *world, GRand *rand)
{
  guint8 *mask = g_new (guint8, world->n_cells);

  for (gsize cell = 0; cell < world->n_cells; cell++)
    mask[cell] = cell == 0 || g_rand_double (rand) < 0.7;
  world->mask = g_bytes_new_take (mask, world->n_cells);
}

/* Returns the cell that it should end in. */
static gsize
check_turn (HolWorld *world, const HolWalkers *walkers, guint turn, HolRow row, float draw)
{
  HolTable *agents = hol_world_get_table (world, "agents");
  const float *food = hol_world_get_f32 (world, "food");
  HolPoint at = hol_table_get_position (agents, row);
  HolSides sides = hol_walkers_look (walkers, turn);
  gsize expected = hol_world_find_cell (world, at);
  gsize with_food[4];
  guint n_with_food = 0;

  g_assert_cmpuint (sides.row, ==, row);
  g_assert_cmpuint (sides.cells[4], ==, expected);
  for (guint i = 0; i < 4; i++)
    {
      gsize cell =
          hol_world_find_cell (world, (HolPoint){ at.x + moves[i][0], at.y + moves[i][1] });

      g_assert_cmpint (sides.open >> i & 1, ==, cell != HOL_NO_CELL);
      g_assert_cmpuint (sides.cells[i], ==, cell != HOL_NO_CELL ? cell : sides.cells[4]);
      if (cell != HOL_NO_CELL && food[cell] > 0)
        with_food[n_with_food++] = cell;
    }
  if (n_with_food > 0)
    expected = with_food[(guint) ((double) draw * n_with_food)];

  g_assert_cmpuint (hol_walkers_step (walkers, &sides, hol_sides_find (&sides, food), draw), ==,
                    expected);
  g_assert_cmpuint (hol_table_get_cell (agents, row), ==, expected);
  return expected;
}

static void
check_searches (HolTable *agents, gsize cell)
{
  guint n_here = 0;

  for (HolRow row = 0; row < N_AGENTS; row++)
    if (hol_table_get_cell (agents, row) == cell)
      g_assert_cmpuint (hol_table_get_occupant (agents, cell, n_here++), ==, row);
  g_assert_cmpuint (hol_table_get_occupancy (agents)[cell], ==, n_here);
}

static void
test_steps_agree_with_brute_force (void)
{
  for (guint seed = 0; seed < 160; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      int width = g_rand_int_range (rand, 1, 12);
      g_autoptr (HolWorld) world = new_world (width, g_rand_int_range (rand, 1, 12), seed & 1);
      HolTable *agents = hol_world_get_table (world, "agents");
      g_autofree HolRow *order = NULL;
      HolWalkers walkers;
      guint n_turns;

      if (seed & 2)
        add_mask (world, rand);
      g_assert_true (hol_table_scatter (agents, N_AGENTS, NULL));
      for (gsize cell = 0; cell < world->n_cells; cell++)
        hol_world_get_f32 (world, "food")[cell] = (float) g_rand_double_range (rand, -1, 2);

      order = g_memdup2 (hol_table_shuffle (agents, seed, &n_turns), N_AGENTS * sizeof (HolRow));
      walkers = hol_table_line_up (agents, seed);
      g_assert_cmpuint (walkers.n_turns, ==, N_AGENTS);

      for (guint i = 0; i < N_DRAWS * N_AGENTS; i++)
        {
          guint round = i / N_AGENTS, turn = i % N_AGENTS;
          gsize cell = check_turn (world, &walkers, turn, order[turn], (float) round / N_DRAWS);

          if (seed & 4)
            check_searches (agents, cell);
        }
    }
}

static void
test_preference_falls_back (void)
{
  g_assert_cmpint (hol_directions_prefer (HOL_UP, HOL_LEFT | HOL_DOWN), ==, HOL_UP);
  g_assert_cmpint (hol_directions_prefer (0, HOL_LEFT | HOL_DOWN), ==, HOL_LEFT | HOL_DOWN);
}

static void
test_agents_off_cells_get_no_turns (void)
{
  g_autoptr (HolWorld) world = new_world (5, 5, TRUE);
  HolTable *birds = hol_world_get_table (world, "birds");

  g_assert_true (hol_table_scatter (birds, N_AGENTS, NULL));
  g_test_expect_message ("Holling", G_LOG_LEVEL_CRITICAL, "*birds*no column*");
  g_assert_cmpuint (hol_table_line_up (birds, 1).n_turns, ==, 0);
  g_test_assert_expected_messages ();
  g_assert_error (world->failure, HOL_ERROR, HOL_ERROR_FAILED);
  g_clear_error (&world->failure);
}

int
main (int argc, char **argv)
{
  hol_test_init (&argc, &argv);
  g_test_add_func ("/walkers/steps-agree-with-brute-force", test_steps_agree_with_brute_force);
  g_test_add_func ("/walkers/a-preference-falls-back", test_preference_falls_back);
  g_test_add_func ("/walkers/agents-off-cells-get-no-turns", test_agents_off_cells_get_no_turns);
  return g_test_run ();
}
