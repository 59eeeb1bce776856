/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Where no closed form is given, the values are from AUTO-07p 0.9.2, polished by Newton's method in
 * 40 digits for equilibria and maps, and by shooting with SciPy's DOP853 for cycles. */

#include "hol-test-diagram.h"

#define STEADY 1e-7
#define CYCLE 1e-5

#define BAZYKIN                                                                                    \
  "x'=x-x*y/(1+alpha*x)-eps*x^2\ny'=-gamma*y+x*y/(1+alpha*x)-delta*y^2\n"                          \
  "par delta=0.01, alpha=0.3, eps=0.01, gamma=1\ninit x=1, y=1\n"

typedef struct
{
  double at;
  double period;
  double multiplier; /* the largest */
  double low[3];
  double high[3];
} Cycle;

static void
assert_is_cycle (const HolSolution *found, const Cycle *expected, guint n_states)
{
  hol_assert_close (found->at[0], expected->at, CYCLE);
  hol_assert_close (found->period, expected->period, CYCLE);
  hol_assert_close (found->eigenvalues[0].real, expected->multiplier, CYCLE);
  for (guint i = 0; i < n_states; i++)
    {
      hol_assert_close (found->low[i], expected->low[i], CYCLE);
      hol_assert_close (found->high[i], expected->high[i], CYCLE);
    }
}

static void
assert_has_cycle (const HolDiagram *diagram, const Cycle *expected)
{
  guint n_found = 0;

  for (guint i = 0; i < diagram->branches->len; i++)
    for (guint j = 0; j < ((HolDiagramBranch *) diagram->branches->pdata[i])->solutions->len; j++)
      {
        const HolSolution *found = hol_diagram_branch_get (diagram->branches->pdata[i], j);

        if (found->at[0] != expected->at || fabs (found->period / expected->period - 1) > 0.01)
          continue;
        assert_is_cycle (found, expected, diagram->n_states);
        g_assert_cmpint (found->stability == HOL_STABILITY_STABLE, ==,
                         fabs (expected->multiplier) < 1);
        n_found++;
      }
  g_assert_cmpuint (n_found, ==, 1);
}

/* @expected has the parameters, and then the states. */
static void
assert_point (const HolDiagram *diagram, guint index, const double expected[4])
{
  const HolSolution *found = &hol_test_get_point (diagram, index)->solution;

  g_assert_true (diagram->n_axes <= 2 && diagram->n_states <= 4 - diagram->n_axes);
  for (guint i = 0; i < diagram->n_axes; i++)
    hol_assert_close (found->at[i], expected[i], STEADY);
  for (guint i = 0; i < diagram->n_states; i++)
    g_assert_cmpfloat (fabs (found->state[i] - expected[diagram->n_axes + i]), <=,
                       STEADY * expected[diagram->n_axes + i]);
}

static void
assert_hopf (const HolDiagram *diagram, guint index, double period, double coefficient)
{
  hol_assert_close (hol_test_get_point (diagram, index)->birth_period, period, STEADY);
  hol_assert_close (hol_test_get_point (diagram, index)->lyapunov_coefficient, coefficient, CYCLE);
}

static void
test_enrichment (void)
{
  static const Cycle cycles[] = {
    { 4,
      16.257338208,
      0.7087163932,
      { 0.33214183056, 0.68007678472 },
      { 1.76100482827, 1.61834307687 } },
    { 6,
      20.886789277,
      0.1164176902,
      { 0.01917211092, 0.20326851516 },
      { 4.62243142796, 2.96101050734 } },
    { 10,
      30.781573059,
      0.00845981968,
      { 6.9837301163e-5, 0.03188094716 },
      { 9.34852864056, 5.18343306436 } },
  };
  g_auto (HolTestDiagram) test = hol_test_bifurcate (ENRICHMENT, NULL, "K=0.3:10");

  hol_assert_kinds (test.diagram, "transcritical hopf");
  hol_assert_regimes (test.diagram, "steady steady cycling");
  assert_point (test.diagram, 0, (double[4]){ 6 / 7.0, 6 / 7.0, 0 });
  assert_point (test.diagram, 1, (double[4]){ 26 / 7.0, 6 / 7.0, 100 / 91.0 });
  assert_hopf (test.diagram, 1, 15.632984494889, -0.161834430696);
  g_assert_cmpuint (test.diagram->branches->len, ==, 4);
  for (guint i = 0; i < G_N_ELEMENTS (cycles); i++)
    assert_has_cycle (test.diagram, &cycles[i]);
}

static void
test_budworm (void)
{
  g_auto (HolTestDiagram) test = hol_test_bifurcate ("spruce-budworm", NULL, "r=0.1:0.8");

  hol_assert_kinds (test.diagram, "fold fold");
  hol_assert_regimes (test.diagram, "steady two-stable-states steady");
  assert_point (test.diagram, 0, (double[4]){ 0.383970731627, 4.781283795978 });
  assert_point (test.diagram, 1, (double[4]){ 0.559525012446, 1.137805201614 });
}

static HolRegime
get_regime (const HolDiagram *diagram, double x, double y)
{
  const HolRegions *regions = diagram->regions;
  guint column = (guint) (regions->size * hol_diagram_axis_get_share (&diagram->axes[0], x));
  guint row = (guint) (regions->size * hol_diagram_axis_get_share (&diagram->axes[1], y));

  return g_array_index (regions->regimes, HolRegime, regions->cells[row * regions->size + column]);
}

static void
test_budworm_plane (void)
{
  g_auto (HolTestDiagram) test = hol_test_bifurcate ("spruce-budworm", NULL, "r=0.1:0.8 q=1:20");
  const HolDiagramBranch *curve = test.diagram->branches->pdata[0];

  hol_assert_kinds (test.diagram, "cusp");
  assert_point (test.diagram, 0, (double[4]){ 3 * sqrt (3) / 8, 3 * sqrt (3), sqrt (3) });
  g_assert_cmpuint (test.diagram->branches->len, ==, 1);
  for (guint i = 0; i < curve->solutions->len; i++)
    {
      const HolSolution *fold = hol_diagram_branch_get (curve, i);
      double x = fold->state[0];

      hol_assert_close (fold->at[0], 2 * pow (x, 3) / pow (1 + x * x, 2), STEADY);
      hol_assert_close (fold->at[1], 2 * pow (x, 3) / (x * x - 1), STEADY);
    }

  g_assert_cmpint (get_regime (test.diagram, 0.38, 10).kind, ==, HOL_REGIME_STEADY);
  g_assert_cmpint (get_regime (test.diagram, 0.39, 10).kind, ==, HOL_REGIME_TWO_STATES);
  g_assert_cmpint (get_regime (test.diagram, 0.555, 10).kind, ==, HOL_REGIME_TWO_STATES);
  g_assert_cmpint (get_regime (test.diagram, 0.565, 10).kind, ==, HOL_REGIME_STEADY);
}

static void
test_enrichment_plane (void)
{
  g_auto (HolTestDiagram) test = hol_test_bifurcate (ENRICHMENT, NULL, "K=0.3:10 m=0.05:1.1");
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  hol_assert_kinds (test.diagram, "");
  g_assert_cmpuint (test.diagram->branches->len, ==, 2);
  for (guint i = 0; i < 500; i++)
    {
      double capacity = g_rand_double_range (random, 0.3, 10);
      double death = g_rand_double_range (random, 0.05, 1.1);
      /* The death rates at which predators invade, and at which cycles begin. */
      double invasion = capacity / (2 + capacity);
      double onset = (capacity - 2) / (capacity + 2);
      HolRegime regime = get_regime (test.diagram, capacity, death);

      if (fabs (death - invasion) < 0.015 || fabs (death - onset) < 0.015)
        continue;
      g_assert_cmpint (regime.kind, ==, death < onset ? HOL_REGIME_CYCLING : HOL_REGIME_STEADY);
      g_assert_cmpuint (regime.extinct, ==, death > invasion ? 2 : 0);
    }
}

static void
test_bazykin (void)
{
  g_auto (HolTestDiagram) test = hol_test_bifurcate (BAZYKIN, NULL, "delta=0.001:1");

  hol_assert_kinds (test.diagram, "hopf fold fold");
  hol_assert_regimes (test.diagram, "cycling steady two-stable-states steady");
  assert_point (test.diagram, 0, (double[4]){ 0.228509452396, 2.357678334685, 1.667050775669 });
  assert_point (test.diagram, 1, (double[4]){ 0.263743113129, 45.37367016696, 7.982054515158 });
  assert_point (test.diagram, 2, (double[4]){ 0.436543886300, 6.769186975898, 2.825598546066 });
  assert_hopf (test.diagram, 0, 7.825554852538, -0.005742304758679);
}

static void
test_bazykin_plane (void)
{
  g_auto (HolTestDiagram) test = { NULL };
  guint n_fold_curves = 0;

  if (hol_test_skip_if_sanitized ())
    return;

  test = hol_test_bifurcate (BAZYKIN, NULL, "delta=0.001:3 alpha=0.01:1");

  hol_assert_kinds (test.diagram, "cusp bogdanov-takens bogdanov-takens cusp");
  assert_point (test.diagram, 0,
                (double[4]){ 0.003568419361272, 0.901232691939, 32.59360576616, 20.47430335720 });
  assert_point (test.diagram, 1,
                (double[4]){ 0.006058794394013, 0.860704459310, 42.68798122744, 21.63055070758 });
  assert_point (test.diagram, 2,
                (double[4]){ 0.175127592950, 0.453624327778, 6.265765528962, 3.601553936836 });
  assert_point (test.diagram, 3,
                (double[4]){ 2.802361210268, 0.088767308061, 25.82306090051, 2.442085531687 });

  for (guint i = 0; i < test.diagram->branches->len; i++)
    {
      const HolDiagramBranch *curve = test.diagram->branches->pdata[i];

      n_fold_curves += curve->kind == HOL_BIFURCATION_FOLD;
      g_assert_cmpint (curve->ends[0] == HOL_END_CLOSED, ==, curve->kind == HOL_BIFURCATION_FOLD);
    }
  g_assert_cmpuint (n_fold_curves, ==, 1);
}

static void
test_food_chain (void)
{
  static const Cycle cycles[] = {
    { 2.2,
      57.792302819,
      -0.06697087139,
      { 0.67630738881, 0.09971120878, 12.5553548138 },
      { 0.82212328851, 0.16263443368, 12.9981853655 } },
    { 2.45,
      67.250702053,
      -1.7412704573,
      { 0.56655511678, 0.08239195093, 11.1721130538 },
      { 0.86789915848, 0.21603325449, 11.9875327086 } },
    { 2.290883221,
      60.767223983,
      -1,
      { 0.63175125187, 0.09150302036, 12.0173801687 },
      { 0.84362382967, 0.18387933808, 12.6322956605 } },
    { 2.3780024256,
      136.69367023,
      -1,
      { 0.53886011492, 0.07489343013, 11.3370123972 },
      { 0.87841111655, 0.22291506386, 12.3341666503 } },
  };
  g_auto (HolTestDiagram) test = hol_test_bifurcate ("hastings-powell", NULL, "b1=2:3.2");

  assert_point (test.diagram, 0,
                (double[4]){ 2.113786520614, 0.760264158752, 0.125, 13.22625676692 });
  assert_hopf (test.diagram, 0, 55.24879277811, -6.192327518523);
  for (guint i = 0; i < 2; i++)
    {
      assert_has_cycle (test.diagram, &cycles[i]);
      g_assert_cmpint (hol_test_get_point (test.diagram, 1 + i)->kind, ==,
                       HOL_BIFURCATION_PERIOD_DOUBLING);
      assert_is_cycle (&hol_test_get_point (test.diagram, 1 + i)->solution, &cycles[2 + i], 3);
    }
}

/* Each cascade is followed up to a cycle of 16 steps. */
#define CASCADES                                                                                   \
  "period-doubling period-doubling period-doubling period-doubling period-doubling "               \
  "cycle-fold period-doubling period-doubling period-doubling"

static void
test_maps (void)
{
  static const double doublings[][4] = {
    { 3, 3.449489742783, 3.544090359552, 3.564407266095 },
    { 2, 2.526467725854, 2.656353265157, 2.684623358294 },
  };
  g_auto (HolTestDiagram) logistic = hol_test_bifurcate (LOGISTIC_MAP, NULL, "r=0.5:4");
  g_auto (HolTestDiagram) ricker = hol_test_bifurcate ("ricker", NULL, "r=0:4");

  hol_assert_kinds (logistic.diagram, "transcritical " CASCADES);
  hol_assert_kinds (ricker.diagram, CASCADES);
  hol_assert_point_at (logistic.diagram, 0, 1, STEADY);
  hol_assert_point_at (logistic.diagram, 6, 1 + sqrt (8), STEADY);
  for (guint i = 0; i < 4; i++)
    {
      hol_assert_point_at (logistic.diagram, 1 + i, doublings[0][i], STEADY);
      hol_assert_point_at (ricker.diagram, i, doublings[1][i], STEADY);
    }
}

int
main (int argc, char **argv)
{
  hol_test_init (&argc, &argv);
  g_test_add_func ("/reference/rosenzweig-macarthur-has-its-points-and-cycles", test_enrichment);
  g_test_add_func ("/reference/its-regions-are-those-of-the-closed-forms", test_enrichment_plane);
  g_test_add_func ("/reference/budworm-has-two-folds", test_budworm);
  g_test_add_func ("/reference/its-folds-meet-in-a-cusp", test_budworm_plane);
  g_test_add_func ("/reference/bazykin-has-a-hopf-point-and-two-folds", test_bazykin);
  g_test_add_func ("/reference/its-curve-of-folds-is-closed", test_bazykin_plane);
  g_test_add_func ("/reference/hastings-powell-doubles-twice", test_food_chain);
  g_test_add_func ("/reference/maps-double-and-have-a-window-of-three", test_maps);
  return g_test_run ();
}
