/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-test.h"

#include <holling/host/hol-values.h>

#define N_WORLDS 300
#define N_ACTIONS 200

typedef struct
{
  GRand *rand;
  HolWorld *world;
  HolTable *agents;
} Trial;

static HolSchema *
new_schema (gboolean on_cells, gboolean is_3d)
{
  HolSchema *schema = hol_schema_new ("test");
  HolParam *boundary = hol_schema_add_choice (schema, "boundary", NULL);
  HolType type = on_cells ? HOL_TYPE_I32 : HOL_TYPE_F32;

  hol_param_add_option (boundary, "walls", "Walls");
  hol_param_add_option (boundary, "torus", "Torus");
  hol_schema_add_real (schema, "width", NULL, 1, 0, 100);
  hol_schema_add_real (schema, "height", NULL, 1, 0, 100);
  hol_schema_add_real (schema, "depth", NULL, 1, 0, 100);
  hol_schema_set_space (schema, "width", "height", is_3d ? "depth" : NULL);
  hol_schema_set_torus (schema, "boundary");
  hol_schema_add_table (schema, "agents");
  hol_schema_add_column (schema, "agents", "x", type);
  hol_schema_add_column (schema, "agents", "y", type);
  if (is_3d)
    hol_schema_add_column (schema, "agents", "z", type);
  hol_schema_add_table (schema, "others");
  hol_schema_add_column (schema, "others", "x", HOL_TYPE_F32);
  hol_schema_add_column (schema, "others", "y", HOL_TYPE_F32);
  if (is_3d)
    hol_schema_add_column (schema, "others", "z", HOL_TYPE_F32);
  hol_schema_add_pairs (schema, "near");
  g_assert_true (hol_schema_finish (schema, NULL));
  return schema;
}

/* Often outside the world, and often on whole numbers, where distances tie. */
static HolPoint
pick_point (Trial *trial)
{
  gboolean is_whole = g_rand_boolean (trial->rand);
  double at[3];

  for (int axis = 0; axis < 3; axis++)
    {
      at[axis] = g_rand_double_range (trial->rand, -0.3, 1.3) * trial->world->size[axis];
      at[axis] = is_whole ? floor (at[axis]) : at[axis];
    }
  return (HolPoint){ at[0], at[1], at[2] };
}

static double
pick_radius (Trial *trial)
{
  const double radii[] = { 0, 1, 2, 5, g_rand_double_range (trial->rand, 0, 12), 500, INFINITY };

  return radii[g_rand_int_range (trial->rand, 0, G_N_ELEMENTS (radii))];
}

/* Tries every image of the torus, and shares no code with the library. */
static double
measure_axis (const HolWorld *world, int axis, double a, double b)
{
  double shortest = fabs (b - a);

  for (int image = -2; world->is_torus && image <= 2; image++)
    shortest = MIN (shortest, fabs (b - a - image * world->size[axis]));
  return shortest;
}

static double
measure (const HolWorld *world, HolMetric metric, HolPoint a, HolPoint b)
{
  double x = measure_axis (world, 0, a.x, b.x);
  double y = measure_axis (world, 1, a.y, b.y);
  double z = metric == HOL_METRIC_PLANAR ? 0 : measure_axis (world, 2, a.z, b.z);

  if (metric == HOL_METRIC_CHEBYSHEV)
    return fmax (x, fmax (y, z));
  return metric == HOL_METRIC_MANHATTAN ? x + y + z : sqrt (x * x + y * y + z * z);
}

static gboolean
is_even (HolRow row, gpointer user_data)
{
  return row % 2 == 0;
}

static void
check_queries (Trial *trial)
{
  HolTable *agents = trial->agents;
  HolMetric metric = g_rand_int_range (trial->rand, 0, HOL_METRIC_MANHATTAN + 1);
  HolPoint point = pick_point (trial);
  double radius = pick_radius (trial);
  g_autoptr (GArray) within = g_array_new (FALSE, FALSE, sizeof (HolRow));
  HolRow nearest_even = HOL_NO_ROW;
  double least = INFINITY;
  guint n_even = 0;
  const HolRow *found;
  guint n_found;

  for (HolRow row = 0; row < hol_table_get_n_rows (agents); row++)
    {
      double distance = measure (trial->world, metric, point, hol_table_get_position (agents, row));

      if (!hol_table_is_alive (agents, row) || distance > radius)
        continue;

      g_array_append_val (within, row);
      n_even += is_even (row, NULL);
      if (is_even (row, NULL) && distance < least)
        {
          least = distance;
          nearest_even = row;
        }
    }

  found = hol_table_find_within (agents, metric, point, radius, &n_found);
  g_assert_cmpmem (found, n_found * sizeof (HolRow), within->data, within->len * sizeof (HolRow));
  g_assert_cmpuint (hol_table_find_nearest (agents, metric, point, radius, is_even, NULL), ==,
                    nearest_even);
  g_assert_cmpuint (
      hol_table_count_within (agents, metric, point, radius, G_MAXUINT, is_even, NULL), ==, n_even);
  g_assert_cmpuint (hol_table_count_within (agents, metric, point, radius, 2, NULL, NULL), ==,
                    MIN (within->len, 2));
  g_assert_cmpuint (hol_table_count_within (agents, metric, point, radius, G_MAXUINT, NULL, NULL),
                    ==, within->len);
}

static gboolean
has_even_partner (HolRow from, HolRow to, gpointer user_data)
{
  return is_even (to, NULL);
}

static void
check_contacts (Trial *trial, HolTable *own, HolTable *others, double radius)
{
  HolTable *near = hol_world_get_table (trial->world, "near");
  HolMetric metric = g_rand_int_range (trial->rand, 0, HOL_METRIC_MANHATTAN + 1);
  g_autoptr (GArray) expected = g_array_new (FALSE, FALSE, sizeof (HolContact));
  g_autofree guint32 *counts = g_new (guint32, hol_table_get_n_rows (own));
  g_autofree HolContact *contacts = NULL;
  gsize n_contacts;
  HolRow n_pairs = 0;

  hol_table_clear (near);
  hol_table_add_pairs_within (near, own, others, metric, radius, has_even_partner, NULL);
  hol_table_count_contacts (own, others, metric, radius, counts);
  g_assert_true (
      hol_table_list_contacts (own, others, metric, radius, &contacts, &n_contacts, NULL));

  for (HolRow from = 0; from < hol_table_get_n_rows (own); from++)
    {
      guint n_before = expected->len;

      for (HolRow to = 0; to < hol_table_get_n_rows (others); to++)
        if ((own != others || from != to) && hol_table_is_alive (own, from)
            && hol_table_is_alive (others, to)
            && measure (trial->world, metric, hol_table_get_position (own, from),
                        hol_table_get_position (others, to))
                   <= radius)
          g_array_append_vals (expected, &(HolContact){ from, to }, 1);
      g_assert_cmpuint (counts[from], ==, expected->len - n_before);
    }
  g_assert_cmpmem (contacts, n_contacts * sizeof (HolContact), expected->data,
                   expected->len * sizeof (HolContact));

  for (gsize i = 0; i < n_contacts; i++)
    if (is_even (contacts[i].to, NULL))
      {
        g_assert_cmpuint (n_pairs, <, hol_table_count (near));
        g_assert_cmpuint (hol_table_get_refs (near, "from")[n_pairs], ==,
                          own->ids[contacts[i].from]);
        g_assert_cmpuint (hol_table_get_refs (near, "to")[n_pairs++], ==,
                          others->ids[contacts[i].to]);
      }
  g_assert_cmpuint (hol_table_count (near), ==, n_pairs);
}

static void
check_pairs (Trial *trial)
{
  HolTable *others = hol_world_get_table (trial->world, "others");

  for (int i = g_rand_int_range (trial->rand, 0, 60); i > 0; i--)
    hol_table_move (others, hol_table_add (others), pick_point (trial));
  hol_table_remove (others, 0);

  check_contacts (trial, trial->agents, trial->agents, pick_radius (trial));
  check_contacts (trial, trial->agents, others, pick_radius (trial));
  check_contacts (trial, others, trial->agents, pick_radius (trial));
}

/* On the cell of some row, which may be dead. */
static void
check_occupants (Trial *trial)
{
  HolTable *agents = trial->agents;
  HolRow n_rows = hol_table_get_n_rows (agents);
  gsize cell =
      n_rows > 0 ? hol_table_get_cell (agents, g_rand_int_range (trial->rand, 0, n_rows)) : 0;
  guint place = 0;

  for (HolRow row = 0; row < n_rows; row++)
    if (hol_table_is_alive (agents, row) && hol_table_get_cell (agents, row) == cell)
      g_assert_cmpuint (hol_table_get_occupant (agents, cell, place++), ==, row);
  g_assert_cmpuint (hol_table_get_occupant (agents, cell, place), ==, HOL_NO_ROW);
}

static void
check_occupancy (Trial *trial)
{
  gsize n_cells = trial->world->n_cells;
  g_autofree guint32 *counts = g_new0 (guint32, n_cells);
  const guint32 *occupancy = hol_table_get_occupancy (trial->agents);

  for (HolRow row = 0; row < hol_table_get_n_rows (trial->agents); row++)
    {
      HolPoint at = hol_table_get_position (trial->agents, row);

      counts[(gsize) (at.y * trial->world->size[0] + at.x)] +=
          hol_table_is_alive (trial->agents, row);
    }
  g_assert_cmpmem (occupancy, n_cells * sizeof (guint32), counts, n_cells * sizeof (guint32));
}

static void
act (Trial *trial)
{
  HolTable *agents = trial->agents;
  HolRow n_rows = hol_table_get_n_rows (agents);
  HolRow row = n_rows > 0 ? g_rand_int_range (trial->rand, 0, n_rows) : 0;
  int action = n_rows > 0 ? g_rand_int_range (trial->rand, 0, 100) : 0;

  if (action < 30)
    hol_table_move (agents, hol_table_add (agents), pick_point (trial));
  else if (action < 35)
    hol_table_add_copies (agents, (HolRow[]){ row, 0, row }, 3);
  else if (action < 37)
    {
      g_autofree guint8 *chosen = g_new0 (guint8, n_rows);

      chosen[row] = chosen[row / 2] = 2;
      (action == 35 ? hol_table_remove_where : hol_table_add_copies_where) (agents, chosen);
    }
  else if (action < 45)
    hol_table_add_copy (agents, row);
  else if (action < 80)
    hol_table_move (agents, row, pick_point (trial));
  else if (action < 98)
    hol_table_remove (agents, row);
  else if (action < 99 || g_rand_int_range (trial->rand, 0, 4) > 0)
    g_assert_true (hol_world_end_call (trial->world, NULL));
  else
    hol_table_clear (agents);
}

static void
test_queries_agree_with_brute_force (void)
{
  for (guint seed = 0; seed < N_WORLDS; seed++)
    {
      gboolean on_cells = seed & 1;
      g_autoptr (HolSchema) schema = new_schema (on_cells, seed & 2);
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      double values[] = { (seed & 4) != 0, 0, 0, 0 };
      g_autoptr (HolWorld) world = NULL;
      Trial trial;

      for (int axis = 1; axis <= 3; axis++)
        values[axis] = g_rand_int_range (rand, 1, seed & 8 ? 40 : 4) + (on_cells ? 0 : 0.5);

      world = hol_world_new (schema, values, seed, NULL);
      trial = (Trial){ rand, world, hol_world_get_table (world, "agents") };
      for (guint i = 0; i < N_ACTIONS; i++)
        {
          if (on_cells && !(seed & 2) && (seed & 16))
            check_occupants (&trial);
          check_queries (&trial);
          if (on_cells && i % 10 == 0)
            check_occupancy (&trial);
          if (i % 100 == 99)
            check_pairs (&trial);
          act (&trial);
        }
    }
}

static void
test_crowds_agree_with_brute_force (void)
{
  for (guint seed = 0; seed < 8; seed++)
    {
      g_autoptr (HolSchema) schema = new_schema (TRUE, FALSE);
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      double side = seed & 2 ? 100 : 3;
      g_autoptr (HolWorld) world =
          hol_world_new (schema, (double[]){ seed & 1, side, side, 0 }, seed, NULL);
      Trial trial = { rand, world, hol_world_get_table (world, "agents") };
      guint n_crowded = 0;

      for (guint i = 0; i < 400; i++)
        hol_table_move (trial.agents, hol_table_add (trial.agents), (HolPoint){ i % 3, i % 2 });

      for (guint i = 0; i < N_ACTIONS; i++)
        {
          check_occupants (&trial);
          check_queries (&trial);
          n_crowded += trial.agents->index.is_crowded;
          act (&trial);
        }
      g_assert_cmpuint (n_crowded, >, 0);
    }
}

/* The boxes are then far smaller than the world, and their numbers wrap round many times. */
static void
test_contacts_in_clumps_agree_with_brute_force (void)
{
  for (guint seed = 0; seed < 24; seed++)
    {
      g_autoptr (HolSchema) schema = new_schema (FALSE, seed & 2);
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autoptr (HolWorld) world =
          hol_world_new (schema, (double[]){ seed & 1, 97.3, 61.7, 9 }, seed, NULL);
      Trial trial = { rand, world, hol_world_get_table (world, "agents") };
      HolPoint centre = { 0 };

      for (guint i = 0; i < 300; i++)
        {
          HolPoint offset = pick_point (&trial);

          centre = i % 100 == 99 ? pick_point (&trial) : centre;
          hol_table_move (
              trial.agents, hol_table_add (trial.agents),
              (HolPoint){ centre.x + offset.x / 50, centre.y + offset.y / 50, offset.z / 50 });
        }
      check_contacts (&trial, trial.agents, trial.agents, g_rand_double_range (rand, 0.05, 0.5));
    }
}

static void
test_searches_see_settled_positions (void)
{
  g_autoptr (HolSchema) schema = new_schema (TRUE, FALSE);
  g_autoptr (HolWorld) world = hol_world_new (schema, (double[]){ 1, 10, 10, 0 }, 1, NULL);
  HolTable *agents = hol_world_get_table (world, "agents");
  gint32 *x = hol_table_get_i32 (agents, "x");
  const guint32 *occupancy = hol_table_get_occupancy (agents);

  hol_table_add (agents);
  hol_table_add (agents);
  g_assert_cmpuint (hol_table_get_occupant (agents, 0, 1), ==, 1);

  x[0] = -3;
  x[1] = 7;
  hol_table_settle (agents);
  g_assert_cmpint (x[0], ==, 7);
  g_assert_cmpuint (occupancy[0], ==, 0);
  g_assert_cmpuint (occupancy[7], ==, 2);
  g_assert_cmpuint (hol_table_get_occupant (agents, 7, 1), ==, 1);
}

static void
test_agent_off_a_torus_is_on_its_image (void)
{
  g_autoptr (HolSchema) schema = new_schema (TRUE, FALSE);
  g_autoptr (HolWorld) world = hol_world_new (schema, (double[]){ 1, 10, 10, 0 }, 1, NULL);
  HolTable *agents = hol_world_get_table (world, "agents");
  gint32 *x = hol_table_get_i32 (agents, "x");
  guint n_found;

  x[hol_table_add (agents)] = -3;
  x[hol_table_add (agents)] = 7;
  x[hol_table_add (agents)] = 17;
  hol_table_find_within (agents, HOL_METRIC_EUCLIDEAN, (HolPoint){ 7, 0 }, 0, &n_found);
  g_assert_cmpuint (n_found, ==, 3);
}

static void
test_confined_point_is_inside_as_a_float (void)
{
  g_autoptr (HolSchema) schema = new_schema (FALSE, FALSE);
  g_autoptr (HolWorld) walls = hol_world_new (schema, (double[]){ 0, 10, 10, 0 }, 1, NULL);
  g_autoptr (HolWorld) torus = hol_world_new (schema, (double[]){ 1, 10, 10, 0 }, 1, NULL);
  HolPoint stopped = hol_world_confine (walls, (HolPoint){ -3, 12, 5 });
  HolPoint wrapped = hol_world_confine (torus, (HolPoint){ -13, -1e-12 });

  g_assert_cmpfloat (stopped.x, ==, 0);
  g_assert_cmpfloat ((float) stopped.y, <, 10);
  g_assert_cmpfloat (stopped.y, >, 9.999);
  g_assert_cmpfloat (stopped.z, ==, 0);
  g_assert_cmpfloat (wrapped.x, ==, 7);
  g_assert_cmpfloat ((float) wrapped.y, <, 10);
}

int
main (int argc, char **argv)
{
  hol_test_init (&argc, &argv);
  g_test_add_func ("/neighbours/queries-agree-with-brute-force",
                   test_queries_agree_with_brute_force);
  g_test_add_func ("/neighbours/crowds-agree-with-brute-force", test_crowds_agree_with_brute_force);
  g_test_add_func ("/neighbours/contacts-in-clumps-agree-with-brute-force",
                   test_contacts_in_clumps_agree_with_brute_force);
  g_test_add_func ("/neighbours/searches-see-settled-positions",
                   test_searches_see_settled_positions);
  g_test_add_func ("/neighbours/an-agent-off-a-torus-is-on-its-image",
                   test_agent_off_a_torus_is_on_its_image);
  g_test_add_func ("/neighbours/confined-point-is-inside-as-a-float",
                   test_confined_point_is_inside_as_a_float);
  return g_test_run ();
}
