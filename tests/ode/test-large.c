/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <hol-test.h>
#include <holling/host/hol-world-host.h>
#include <math.h>
#include <solver/ode/hol-lu.h>
#include <solver/ode/hol-ode.h>

/* Sums */

#define N_SPECIES ((gsize) 37)
#define MOST_LANES ((gsize) 23)

static gboolean
is_linked (gsize i, gsize j)
{
  return (i * 7 + j * 3) % 5 != 0;
}

/* Some terms are left out, and some are subtracted. */
static void
add_sums (HolTree *tree, HolNodeId *sums)
{
  for (gsize i = 0; i < N_SPECIES; i++)
    {
      sums[i] = hol_tree_constant (tree, (double) i);
      for (gsize j = 0; j < N_SPECIES; j++)
        if (is_linked (i, j))
          sums[i] = hol_tree_binary (
              tree, j % 3 == 0 ? HOL_OP_SUBTRACT : HOL_OP_ADD, sums[i],
              hol_tree_binary (tree, HOL_OP_MULTIPLY,
                               hol_tree_leaf (tree, HOL_OP_PARAM, i * N_SPECIES + j),
                               hol_tree_leaf (tree, HOL_OP_STATE, j)));
    }
}

static double
add_in_order (gsize i, const double *values, const double *state, gsize n_lanes)
{
  double sum = (double) i;

  for (gsize j = 0; j < N_SPECIES; j++)
    if (is_linked (i, j))
      sum += (j % 3 == 0 ? -1 : 1) * values[i * N_SPECIES + j] * state[j * n_lanes];
  return sum;
}

static void
draw (GRand *random, double *values, gsize n_values)
{
  for (gsize i = 0; i < n_values; i++)
    values[i] = g_rand_double_range (random, -1, 1);
}

static void
test_sums_keep_bits (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (HolTree) tree = hol_tree_new ();
  static double values[MOST_LANES][N_SPECIES * N_SPECIES];
  double state[N_SPECIES * MOST_LANES], results[N_SPECIES * MOST_LANES];
  HolNodeId sums[N_SPECIES];

  add_sums (tree, sums);
  for (gsize n_lanes = 1; n_lanes <= MOST_LANES; n_lanes += 11)
    {
      g_autoptr (HolTape) tape = hol_tape_new (tree, sums, N_SPECIES, n_lanes);

      /* The second round has other coefficients, and a state that spoils only its own sums. */
      for (guint round = 0; round < 2; round++)
        {
          draw (random, state, G_N_ELEMENTS (state));
          state[0] = round == 1 ? INFINITY : state[0];
          for (gsize lane = 0; lane < n_lanes; lane++)
            {
              draw (random, values[lane], N_SPECIES * N_SPECIES);
              hol_tape_set_values (tape, lane, values[lane], NULL);
            }

          hol_tape_run (tape, 0, state, results);
          for (gsize i = 0; i < N_SPECIES * n_lanes; i++)
            g_assert_cmpfloat (
                results[i], ==,
                add_in_order (i / n_lanes, values[i % n_lanes], &state[i % n_lanes], n_lanes));
        }
    }
}

/* Over a box, a sum is largest and least at the corners that its coefficients point to. */
static void
test_sums_are_enclosed (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (HolTree) tree = hol_tree_new ();
  g_autoptr (HolTape) tape = NULL;
  double values[N_SPECIES * N_SPECIES], middle[N_SPECIES];
  HolEnclosure box[N_SPECIES], ranges[N_SPECIES];
  HolNodeId sums[N_SPECIES];

  add_sums (tree, sums);
  tape = hol_tape_new (tree, sums, N_SPECIES, 1);
  draw (random, values, G_N_ELEMENTS (values));
  draw (random, middle, N_SPECIES);
  for (gsize j = 0; j < N_SPECIES; j++)
    box[j] = (HolEnclosure){ middle[j] - 1, middle[j] + 1 };
  hol_tape_set_values (tape, 0, values, NULL);
  hol_tape_enclose (tape, (HolEnclosure){ 0 }, box, ranges);

  for (gsize i = 0; i < N_SPECIES; i++)
    {
      double reach = 0;

      for (gsize j = 0; j < N_SPECIES; j++)
        reach += is_linked (i, j) * fabs (values[i * N_SPECIES + j]);
      g_assert_cmpfloat_with_epsilon (ranges[i].low, add_in_order (i, values, middle, 1) - reach,
                                      1e-12);
      g_assert_cmpfloat_with_epsilon (ranges[i].high, add_in_order (i, values, middle, 1) + reach,
                                      1e-12);
      g_assert_cmpfloat (hol_tape_enclose_one (tape, (HolEnclosure){ 0 }, box, i).high, ==,
                         ranges[i].high);
    }
}

static void
test_fault_in_sum (void)
{
  g_autoptr (HolSimulation) simulation = NULL;
  g_autoptr (GError) error = NULL;

  hol_test_write_file ("model.ode", "a' = 1 + 2*a + 2*b + 2*c + 2*d + 0*ln(b) + 3*sqrt(b - 1)\n"
                                    "b' = 0\nc' = 0\nd' = 0");
  simulation = hol_test_start ("model.ode", NULL, 1);
  g_assert_false (hol_simulation_advance (simulation, 1, &error));
  hol_assert_contains (error->message, "square root");
}

/* Linear equations */

/* A ring, numbered in a scrambled order, in which each is linked to those at some distances. */
static HolPattern
make_pattern (gsize n, const guint *distances)
{
  HolPattern pattern = { n, g_new0 (gsize, n + 1), g_new (guint, n * n) };

  for (gsize i = 0, k = 0; i < n; pattern.starts[++i] = k)
    for (gsize j = 0; j < n; j++)
      {
        gsize apart = (j + n - i) * 17 % n;

        if (apart == 0 || apart == distances[0] || apart == distances[1] || distances[0] == 0)
          pattern.columns[k++] = j;
      }
  return pattern;
}

static void
check_solution (const HolElimination *elimination, HolComplex shift, gsize n_lanes)
{
  const HolPattern *pattern = elimination->pattern;
  gsize size = pattern->size * n_lanes;
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autofree double *entries = g_new0 (double, pattern->starts[pattern->size]);
  g_autofree double *truth = g_new0 (double, 2 * size);
  g_autofree double *sides = g_new0 (double, 2 * size);
  HolLu *lu = hol_lu_new (elimination, shift);

  draw (random, entries, pattern->starts[pattern->size]);
  draw (random, truth, 2 * size);
  for (gsize at = 0; at < size; at++)
    {
      sides[at] = shift.re * truth[at] - shift.im * truth[size + at];
      sides[size + at] = shift.re * truth[size + at] + shift.im * truth[at];
      for (gsize k = pattern->starts[at / n_lanes]; k < pattern->starts[at / n_lanes + 1]; k++)
        for (gsize part = 0; part <= size; part += size)
          sides[part + at] -=
              0.5 * entries[k] * truth[part + pattern->columns[k] * n_lanes + at % n_lanes];
    }

  /* Nothing of earlier factors may stay behind. */
  hol_lu_factor (lu, NAN, entries);
  hol_lu_factor (lu, 0.5, entries);
  hol_lu_solve (lu, sides, &sides[size], n_lanes);
  for (gsize at = 0; at < (shift.im != 0 ? 2 * size : size); at++)
    g_assert_cmpfloat_with_epsilon (sides[at], truth[at], 1e-13);
  hol_lu_free (lu);
}

static void
test_lu (void)
{
  static const guint cases[][3] = {
    { 5, 0 }, { 43, 0 }, { 64, 0 }, { 150, 1, 149 }, { 150, 1, 12 }
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      HolPattern pattern = make_pattern (cases[i][0], &cases[i][1]);
      HolElimination *elimination = hol_elimination_new (&pattern);

      /* To take one out of a ring leaves a ring, so each has two neighbours until the last two. */
      if (cases[i][2] == 149)
        g_assert_cmpuint (elimination->lower_starts[150], ==, 2 * 148 + 1);
      for (gsize n_lanes = 1; n_lanes <= 6; n_lanes += 5)
        {
          check_solution (elimination, (HolComplex){ 6, 0 }, n_lanes);
          check_solution (elimination, (HolComplex){ 4, 6 }, n_lanes);
        }
      hol_elimination_free (elimination);
      g_free (pattern.columns);
      g_free (pattern.starts);
    }
}

/* Runs */

/* Patches on a ring, which lose individuals at the rate m and trade them at k times a weight for
 * each distance. A wave round the ring keeps its shape, and fades at a rate that is known. */
typedef struct
{
  guint n_patches;
  guint reach;
  double size; /* of the mean at the start */
  const char *loss;
  const char *more;
} Ring;

static double
get_weight (const Ring *ring, guint apart)
{
  guint distance = MIN (apart, ring->n_patches - apart);

  return distance > 0 && distance <= ring->reach ? 1.0 / (1 << distance % 4) : 0;
}

static double
get_wave (const Ring *ring, guint patch)
{
  return cos (2 * G_PI * patch / ring->n_patches);
}

/* The equations come in a scrambled order. */
static void
write_ring (const Ring *ring)
{
  g_autoptr (GString) text = g_string_new ("par k=1, m=1\n@ dt=0.5\n");
  guint n = ring->n_patches;

  for (guint line = 0; line < n; line++)
    {
      guint i = line * 7 % n;
      double total = 0;

      g_string_append_printf (text, "x%u' = -%s*x%u + k*(0", i, ring->loss, i);
      for (guint other = 0; other < n; other++)
        {
          double weight = get_weight (ring, (other * 7 + n - i) % n);

          total += weight;
          if (weight > 0)
            g_string_append_printf (text, " + %g*x%u", weight, other * 7 % n);
        }
      g_string_append_printf (text, " - %g*x%u)\ninit x%u=%.17g\n", total, i, i,
                              ring->size * (1 + get_wave (ring, i) / 2));
    }
  g_string_append (text, ring->more);
  hol_test_write_file ("ring.ode", text->str);
}

/* @trade and @loss are the integrals of those rates so far. */
static double
predict (const Ring *ring, guint patch, double trade, double loss)
{
  double fading = 0;

  for (guint apart = 0; apart < ring->n_patches; apart++)
    fading += get_weight (ring, apart) * (get_wave (ring, apart) - 1);
  return ring->size * exp (-loss) * (1 + get_wave (ring, patch) / 2 * exp (fading * trade));
}

static void
check_ring (HolSimulation *simulation, const Ring *ring, double trade, double loss)
{
  for (guint i = 0; i < ring->n_patches; i++)
    {
      g_autofree char *id = g_strdup_printf ("x%u", i);

      g_assert_cmpfloat_with_epsilon (
          hol_test_observe (simulation, id) / predict (ring, i, trade, loss), 1, 1e-9);
    }
}

static const Ring rings[] = {
  { 90, 45, 1, "m", "" },
  { 90, 45, 1e-296, "m", "" },
  { 200, 1, 1, "m", "" },
  { 200, 1, 1e-296, "m", "" },
};

/* It turns stiff, and then ceases to be. */
static void
test_ring (gconstpointer data)
{
  g_autoptr (HolSimulation) simulation = NULL;

  write_ring (data);
  simulation = hol_test_start ("ring.ode", "k=0.01", 1);
  hol_test_advance (simulation, 2);
  check_ring (simulation, data, 0.01, 1);

  hol_test_set (simulation, "k=2000");
  hol_test_advance (simulation, 4);
  check_ring (simulation, data, 4000.01, 3);

  hol_test_set (simulation, "k=1");
  hol_test_set (simulation, "m=3");
  hol_test_advance (simulation, 2);
  check_ring (simulation, data, 4001.01, 6);
}

/* The explicit method would be unstable with fewer than a million. */
static void
test_few_steps (gconstpointer data)
{
  g_autoptr (HolRecipe) recipe = NULL;
  g_autoptr (HolOde) ode = NULL;
  g_autofree double *state = NULL;

  write_ring (data);
  recipe = hol_test_new_recipe ("ring.ode", "k=1e6", 1);
  state = hol_system_dup_initial_state (recipe->model->system, recipe->values);
  ode = hol_ode_new (recipe->model->system);
  hol_ode_set_values (ode, recipe->values);
  hol_ode_set_effort (ode, 1e-8, 1000);
  g_assert_true (hol_ode_advance (ode, 0, 5, state, NULL));
  g_assert_cmpfloat_with_epsilon (state[0] / exp (-5), 1, 1e-6);
}

/* The loss doubles at a switch, and again at an event. Another state adds up a patch's past. */
static void
test_events_and_delays (void)
{
  const Ring ring = { 60, 30, 1, "(z + heav(t - 0.7))",
                      "z' = 0\ninit z=1\nglobal 1 t-1.2 {z=3}\n"
                      "y' = heav(t - 1.5)*delay(x0, 0.25)\n@ delay=1\n" };
  g_autoptr (HolSimulation) simulation = NULL;

  write_ring (&ring);
  simulation = hol_test_start ("ring.ode", "k=500", 1);
  hol_test_advance (simulation, 4);
  check_ring (simulation, &ring, 1000, 0.7 + 2 * 0.5 + 4 * 0.8);
  g_assert_cmpfloat_with_epsilon (hol_test_observe (simulation, "y"),
                                  exp (-1.7) * (exp (-4 * 0.05) - exp (-4 * 0.55)) / 4, 1e-10);
}

static void
test_resuming (gconstpointer data)
{
  g_autoptr (HolSimulation) unbroken = NULL;

  write_ring (data);
  unbroken = hol_test_start ("ring.ode", "k=2000 m=0.1", 1);
  for (guint step = 0; step < 6; step++)
    {
      g_autoptr (HolSimulation) resumed =
          hol_simulation_resume (hol_simulation_get_recipe (unbroken),
                                 hol_world_copy (hol_simulation_get_world (unbroken)), 0, 1, NULL);
      g_autofree char *expected = NULL;
      g_autofree char *found = NULL;

      hol_test_advance (unbroken, 1);
      hol_test_advance (resumed, 1);
      expected = hol_test_hash_world (hol_simulation_get_world (unbroken));
      found = hol_test_hash_world (hol_simulation_get_world (resumed));
      g_assert_cmpstr (found, ==, expected);
    }
}

/* Communities */

#define N_MEMBERS 60

/* Made from waves, so that a community needs no random numbers. */
static double
get_interaction (guint i, guint j)
{
  return i == j ? -1 : sin (1.0 + i * i + 7.0 * j * j + 3.0 * i * j) / sqrt (N_MEMBERS);
}

/* Each species is driven so that it follows 1 + sin(t + i)/2, at paces from 1 to 1e6. The rounding
 * that fast ones are excused must not grow, from one to the next, into an excuse for the slow. */
static void
test_stiff_community (void)
{
  g_autoptr (GString) text = g_string_new ("@ dt=1\n");
  g_autoptr (HolSimulation) simulation = NULL;

  for (guint i = 0; i < N_MEMBERS; i++)
    g_string_append_printf (text, "g%u = x%u - 1 - sin(t + %u)/2\n", i, i, i);
  for (guint i = 0; i < N_MEMBERS; i++)
    {
      g_string_append_printf (text, "init x%u=%.17g\nx%u' = cos(t + %u)/2 + %.17g*(0", i,
                              1 + sin (i) / 2, i, i, pow (1e6, i / (N_MEMBERS - 1.0)));
      for (guint j = 0; j < N_MEMBERS; j++)
        g_string_append_printf (text, "%+.17g*g%u", get_interaction (i, j), j);
      g_string_append (text, ")\n");
    }
  hol_test_write_file ("community.ode", text->str);

  simulation = hol_test_start ("community.ode", NULL, 1);
  for (guint step = 1; step <= 5; step++)
    {
      hol_test_advance (simulation, 1);
      for (guint i = 0; i < N_MEMBERS; i++)
        {
          g_autofree char *id = g_strdup_printf ("x%u", i);

          g_assert_cmpfloat_with_epsilon (hol_test_observe (simulation, id), 1 + sin (step + i) / 2,
                                          1e-9);
        }
    }
}

/* Animals that are released at the top of a river drift down it as a Poisson distribution. The far
 * end is out of a double's range, and so is the product in each flow long before that. */
static void
test_front (void)
{
  g_autoptr (HolSimulation) simulation = NULL;
  double expected = exp (-0.01);

  hol_test_write_file ("river.ode", "x0' = -x0\nx[1..79]' = x[j-1]*x[j-1]/x[j-1] - x[j]\n"
                                    "init x0=1\n@ dt=0.01\n");
  simulation = hol_test_start ("river.ode", NULL, 1);
  hol_test_advance (simulation, 1);
  for (guint i = 0; i < 80; i++)
    {
      g_autofree char *id = g_strdup_printf ("x%u", i);

      g_assert_cmpfloat_with_epsilon (hol_test_observe (simulation, id), expected,
                                      1e-9 * expected + 1e-300);
      expected *= 0.01 / (i + 1);
    }
}

/* Each of many competitors is harvested above a stock of its own. The first 20 are held there, and
 * the rest settle below theirs, where 1 - x - (the total)/100 is 0. */
static void
test_many_thresholds (void)
{
  g_autoptr (HolSimulation) simulation = NULL;

  hol_test_write_file ("stocks.ode",
                       "all = sum(0,23)of(shift(x0, i'))\n"
                       "x[0..19]' = x[j]*(1 - x[j] - all/100 - heav(x[j] - 0.3 - [j]/100))\n"
                       "x[20..23]' = x[j]*(1 - x[j] - all/100 - heav(x[j] - 2))\n"
                       "init x[0..23]=0.1\n@ dt=40\n");
  simulation = hol_test_start ("stocks.ode", NULL, 1);
  hol_test_advance (simulation, 1);
  for (guint i = 0; i < 24; i++)
    {
      g_autofree char *id = g_strdup_printf ("x%u", i);

      g_assert_cmpfloat_with_epsilon (hol_test_observe (simulation, id),
                                      i < 20 ? 0.3 + i / 100.0 : (1 - 0.079) / 1.04, 1e-10);
    }
}

int
main (int argc, char **argv)
{
  hol_test_init (&argc, &argv);

  g_test_add_func ("/sums/have-the-bits-of-their-terms-added-in-order", test_sums_keep_bits);
  g_test_add_func ("/sums/are-enclosed-exactly", test_sums_are_enclosed);
  g_test_add_func ("/sums/name-the-term-that-has-no-value", test_fault_in_sum);
  g_test_add_func ("/lu/solves-sparse-dense-and-mixed-matrices", test_lu);
  g_test_add_data_func ("/ring/dense/follows-its-closed-form", &rings[0], test_ring);
  g_test_add_data_func ("/ring/dense/does-so-when-tiny", &rings[1], test_ring);
  g_test_add_data_func ("/ring/sparse/follows-its-closed-form", &rings[2], test_ring);
  g_test_add_data_func ("/ring/sparse/does-so-when-tiny", &rings[3], test_ring);
  g_test_add_data_func ("/ring/dense/is-stiff-in-few-steps", &rings[0], test_few_steps);
  g_test_add_data_func ("/ring/sparse/is-stiff-in-few-steps", &rings[2], test_few_steps);
  g_test_add_data_func ("/ring/dense/resumes-with-the-same-bits", &rings[0], test_resuming);
  g_test_add_data_func ("/ring/sparse/resumes-with-the-same-bits", &rings[2], test_resuming);
  g_test_add_func ("/ring/dense/takes-switches-events-and-delays", test_events_and_delays);
  g_test_add_func ("/community/stiff/keeps-its-accuracy", test_stiff_community);
  g_test_add_func ("/chain/has-a-front-as-far-as-doubles-go", test_front);
  g_test_add_func ("/community/slides-on-many-thresholds", test_many_thresholds);
  return g_test_run ();
}
