/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-test.h"

#include <gsl/gsl_cdf.h>

static HolWorld *
new_world (void)
{
  g_autoptr (HolSchema) schema = hol_schema_new ("test");

  hol_schema_add_table (schema, "agents");
  hol_schema_add_column (schema, "agents", "energy", HOL_TYPE_F32);
  hol_schema_add_column (schema, "agents", "kind", HOL_TYPE_U8);
  hol_schema_add_column (schema, "agents", "mate", HOL_TYPE_ID);
  g_assert_true (hol_schema_finish (schema, NULL));
  return hol_world_new (schema, (double[]){ 0 }, 1, NULL);
}

static void
test_births_leave_pointers_good (void)
{
  g_autoptr (HolWorld) world = new_world ();
  HolTable *agents = hol_world_get_table (world, "agents");
  float *energy = hol_table_get_f32 (agents, "energy");

  energy[hol_table_add (agents)] = 0;
  for (HolRow parent = 0; parent < 50000; parent++)
    energy[hol_table_add_copy (agents, parent)]++;

  g_assert_true (hol_table_get_f32 (agents, "energy") == energy);
  g_assert_true (hol_world_end_call (world, NULL));
  g_assert_cmpfloat (hol_table_get_f32 (agents, "energy")[50000], ==, 50000);
}

static HolTable *
populate (HolWorld *world, guint n_agents)
{
  HolTable *agents = hol_world_get_table (world, "agents");

  for (HolRow row = 0; row < n_agents; row++)
    {
      hol_table_add (agents);
      hol_table_get_f32 (agents, "energy")[row] = (float) row;
      hol_table_get_u8 (agents, "kind")[row] = (guint8) row;
      hol_table_get_refs (agents, "mate")[row] = (HolId) row << 33;
    }
  return agents;
}

static void
test_masks_choose_among_the_living (void)
{
  g_autoptr (HolWorld) world = new_world ();
  HolTable *agents = populate (world, 300);
  g_autoptr (GArray) expected = g_array_new (FALSE, FALSE, sizeof (float));
  guint8 dies[300], breeds[300];

  for (HolRow row = 0; row < 300; row++)
    {
      dies[row] = row % 3 == 0 ? 128 : 0;
      breeds[row] = row % 4;
    }
  for (guint i = 0; i < 600; i++)
    if (i % 300 > 1 && i % 3 != 0 && (i < 300 || i % 4 != 0))
      g_array_append_vals (expected, &(float){ i % 300 }, 1);

  hol_table_remove (agents, 0);
  hol_table_remove (agents, 1);
  hol_table_remove_where (agents, dies);
  hol_table_add_copies_where (agents, breeds);
  g_assert_cmpuint (hol_table_count (agents), ==, expected->len);
  g_assert_true (hol_world_end_call (world, NULL));
  g_assert_cmpmem (hol_table_get_f32 (agents, "energy"),
                   hol_table_get_n_rows (agents) * sizeof (float), expected->data,
                   expected->len * sizeof (float));
}

static void
test_many_births_at_once (void)
{
  static const HolRow parents[] = { 7, 0, 7, 3 };
  g_autoptr (HolWorld) singly = new_world ();
  g_autoptr (HolWorld) together = new_world ();
  g_autofree HolRow *too_many = g_new0 (HolRow, 100000);
  g_autofree char *expected = NULL;
  g_autofree char *found = NULL;
  g_autoptr (GError) error = NULL;

  populate (singly, 8);
  for (guint i = 0; i < G_N_ELEMENTS (parents); i++)
    hol_table_add_copy (singly->tables, parents[i]);
  hol_table_add_copies (populate (together, 8), parents, G_N_ELEMENTS (parents));

  expected = hol_test_hash_world (singly);
  found = hol_test_hash_world (together);
  g_assert_cmpstr (found, ==, expected);
  g_assert_cmpuint (together->last_id, ==, singly->last_id);

  hol_table_add_copies (together->tables, too_many, 100000);
  g_assert_false (hol_world_end_call (together, &error));
  g_assert_error (error, HOL_ERROR, HOL_ERROR_LIMIT);
}

static void
test_survivors_keep_their_columns (void)
{
  g_autoptr (HolWorld) world = new_world ();
  HolTable *agents = populate (world, 1003);
  HolRow kept = 0;

  for (HolRow row = 0; row < 1003; row++)
    if (row * row % 37 > 20)
      hol_table_remove (agents, row);
  g_assert_true (hol_world_end_call (world, NULL));

  for (HolRow row = 0; row < 1003; row++)
    if (row * row % 37 <= 20)
      {
        g_assert_cmpuint (hol_table_get_ids (agents)[kept], ==, row + 1);
        g_assert_cmpfloat (hol_table_get_f32 (agents, "energy")[kept], ==, row);
        g_assert_cmpuint (hol_table_get_u8 (agents, "kind")[kept], ==, row % 256);
        g_assert_cmpuint (hol_table_get_refs (agents, "mate")[kept++], ==, (HolId) row << 33);
      }
  g_assert_cmpuint (hol_table_count (agents), ==, kept);
}

/* With so many rows, some draws are rejected as biased. */
static void
test_shuffle_makes_single_draws (void)
{
  const guint n_agents = 300000;
  g_autoptr (HolWorld) world = new_world ();
  HolTable *agents = hol_world_get_table (world, "agents");
  g_autofree HolRow *expected = g_new0 (HolRow, n_agents);
  HolRandom random = hol_random_open (5, HOL_NO_ID);
  const HolRow *order;
  guint n_rows;

  for (HolRow row = 0; row < n_agents; row++)
    {
      int place = hol_random_int (&random, 0, (int) hol_table_add (agents));

      expected[row] = expected[place];
      expected[place] = row;
    }
  g_assert_cmpuint (random.n_drawn, >, n_agents);

  order = hol_table_shuffle (agents, 5, &n_rows);
  g_assert_cmpmem (order, n_rows * sizeof (HolRow), expected, n_agents * sizeof (HolRow));
}

static void
test_outgrowing_the_room_is_an_error (void)
{
  g_autoptr (HolWorld) world = new_world ();
  HolTable *agents = hol_world_get_table (world, "agents");
  float *energy = hol_table_get_f32 (agents, "energy");
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < 100000; i++)
    energy[hol_table_add (agents)] = 1;

  g_assert_false (hol_table_is_alive (agents, hol_table_add (agents)));
  g_assert_false (hol_world_end_call (world, &error));
  g_assert_error (error, HOL_ERROR, HOL_ERROR_LIMIT);
  hol_assert_contains (error->message, "hol_table_reserve");
  g_assert_cmpuint (hol_table_count (agents), ==, HOL_TABLE_SPARE_ROWS);
}

static void
test_reserving_makes_room_up_to_the_limit (void)
{
  g_autoptr (HolWorld) world = new_world ();
  HolTable *agents = hol_world_get_table (world, "agents");
  g_autoptr (GError) error = NULL;
  float *energy;

  g_assert_false (hol_table_reserve (agents, HOL_MAX_ROWS + 1, &error));
  hol_assert_contains (error->message, "50 million");

  g_assert_true (hol_table_reserve (agents, 100000, NULL));
  energy = hol_table_get_f32 (agents, "energy");
  for (guint i = 0; i < 100000; i++)
    energy[hol_table_add (agents)] = 1;
  g_assert_true (hol_world_end_call (world, NULL));
  g_assert_cmpuint (hol_table_count (agents), ==, 100000);
}

static void
test_the_dead_leave_and_ids_are_never_reused (void)
{
  g_autoptr (HolWorld) world = new_world ();
  HolTable *agents = hol_world_get_table (world, "agents");

  for (HolRow row = 0; row < 10; row++)
    {
      hol_table_add (agents);
      hol_table_get_u8 (agents, "kind")[row] = row;
      hol_table_get_refs (agents, "mate")[row] = 100 + row;
    }
  for (HolRow row = 1; row < 10; row += 2)
    hol_table_remove (agents, row);
  hol_table_remove (agents, 9);

  g_assert_cmpuint (hol_table_count (agents), ==, 5);
  g_assert_cmpuint (hol_table_find (agents, 2), ==, HOL_NO_ROW);
  g_assert_true (hol_world_end_call (world, NULL));

  g_assert_cmpuint (hol_table_get_n_rows (agents), ==, 5);
  for (HolRow row = 0; row < 5; row++)
    {
      g_assert_cmpuint (hol_table_find (agents, 2 * row + 1), ==, row);
      g_assert_cmpuint (hol_table_get_u8 (agents, "kind")[row], ==, 2 * row);
      g_assert_cmpuint (hol_table_get_refs (agents, "mate")[row], ==, 100 + 2 * row);
    }

  hol_table_add (agents);
  g_assert_cmpuint (hol_table_get_ids (agents)[5], ==, 11);
  g_assert_cmpuint (hol_table_get_refs (agents, "mate")[5], ==, HOL_NO_ID);
}

static void
test_every_order_of_the_living_is_as_likely (void)
{
  const guint n_shuffles = 12000;
  g_autoptr (HolWorld) world = new_world ();
  HolTable *agents = hol_world_get_table (world, "agents");
  guint counts[4 * 4 * 4] = { 0 };
  double chi_squared = 0;
  guint n_orders = 0;

  for (guint i = 0; i < 4; i++)
    hol_table_add (agents);
  hol_table_remove (agents, 1);

  for (HolStream stream = 0; stream < n_shuffles; stream++)
    {
      guint n_rows;
      const HolRow *rows = hol_table_shuffle (agents, stream, &n_rows);

      g_assert_cmpuint (n_rows, ==, 3);
      g_assert_cmpuint ((1 << rows[0]) + (1 << rows[1]) + (1 << rows[2]), ==, 1 + 4 + 8);
      counts[rows[0] * 16 + rows[1] * 4 + rows[2]]++;
    }

  for (guint i = 0; i < G_N_ELEMENTS (counts); i++)
    if (counts[i] > 0)
      {
        chi_squared += pow (counts[i] - n_shuffles / 6.0, 2) / (n_shuffles / 6.0);
        n_orders++;
      }
  g_assert_cmpuint (n_orders, ==, 6);
  g_assert_cmpfloat (gsl_cdf_chisq_Q (chi_squared, 5), >, 1e-4);
}

static double
sum_reciprocals (gsize begin, gsize end, gpointer user_data)
{
  double sum = 0;

  for (gsize i = begin; i < end; i++)
    sum += 1.0 / (double) (i + 1);
  return sum;
}

static void
test_parallel_sum_has_the_same_bits_at_any_thread_count (void)
{
  const double euler_gamma = 0.5772156649015329;
  HolWorld world = { .n_threads = 1 };
  double alone = hol_world_parallel_for (&world, 1000000, 777, sum_reciprocals, NULL);

  g_assert_cmpfloat_with_epsilon (alone, log (1e6) + euler_gamma + 0.5e-6, 1e-10);
  for (world.n_threads = 2; world.n_threads < 9; world.n_threads++)
    g_assert_cmpfloat (hol_world_parallel_for (&world, 1000000, 777, sum_reciprocals, NULL), ==,
                       alone);
}

int
main (int argc, char **argv)
{
  hol_test_init (&argc, &argv);
  g_test_add_func ("/table/births-leave-pointers-good", test_births_leave_pointers_good);
  g_test_add_func ("/table/many-births-at-once-are-as-one-at-a-time", test_many_births_at_once);
  g_test_add_func ("/table/survivors-keep-their-columns", test_survivors_keep_their_columns);
  g_test_add_func ("/table/a-shuffle-makes-the-same-draws-as-single-calls",
                   test_shuffle_makes_single_draws);
  g_test_add_func ("/table/outgrowing-the-room-is-an-error", test_outgrowing_the_room_is_an_error);
  g_test_add_func ("/table/reserving-makes-room-up-to-the-limit",
                   test_reserving_makes_room_up_to_the_limit);
  g_test_add_func ("/table/the-dead-leave-and-ids-are-never-reused",
                   test_the_dead_leave_and_ids_are_never_reused);
  g_test_add_func ("/table/every-order-of-the-living-is-as-likely",
                   test_every_order_of_the_living_is_as_likely);
  g_test_add_func ("/parallel/sum-has-the-same-bits-at-any-thread-count",
                   test_parallel_sum_has_the_same_bits_at_any_thread_count);
  g_test_add_func ("/table/masks-choose-among-the-living", test_masks_choose_among_the_living);
  return g_test_run ();
}
