/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-test-diagram.h"

#include <solver/ode/hol-ode.h>

#define N_TRIALS (g_test_slow () ? 600 : 40)

static double
draw (GRand *random, double low, double high)
{
  return low * pow (high / low, g_rand_double (random));
}

static double
measure_distance (const HolSolution *solution, const double *state, const double *units)
{
  return hypot ((state[0] - solution->state[0]) / units[0],
                (state[1] - solution->state[1]) / units[1]);
}

/* A run from just beside an equilibrium comes nearer if it is stable, and leaves if not. One from a
 * point of a cycle is back there after its period, and if it is stable so are its neighbours. */
static void
assert_agrees_with_run (HolOde *ode, const HolSolution *solution, const double *units)
{
  const HolEigenvalue *leading = solution->eigenvalues;
  double state[] = { solution->state[0], solution->state[1] };
  double nudged[] = { state[0] + 1e-7 * units[0], state[1] + 1e-7 * units[1] };

  if (solution->period == 0)
    {
      g_assert_true (hol_ode_advance (ode, 0, 10 / fabs (leading->real), nudged, NULL));
      if (solution->stability == HOL_STABILITY_STABLE)
        g_assert_cmpfloat (measure_distance (solution, nudged, units), <, 1e-8);
      else
        g_assert_cmpfloat (measure_distance (solution, nudged, units), >, 1e-6);
      return;
    }

  g_assert_cmpint (solution->stability, ==, HOL_STABILITY_STABLE);
  g_assert_true (hol_ode_advance (ode, 0, solution->period, state, NULL));
  hol_assert_close (state[0], solution->state[0], 1e-5);
  hol_assert_close (state[1], solution->state[1], 1e-5);
}

static void
assert_agrees_with_runs (const HolTestDiagram *test, const double *units, double time_unit)
{
  g_autoptr (HolOde) ode = hol_ode_new (test->diagram->system);

  hol_ode_set_effort (ode, 1e-12, 1000000);
  for (guint i = 0; i < test->diagram->branches->len; i++)
    {
      const HolDiagramBranch *branch = test->diagram->branches->pdata[i];

      for (guint j = 0; j < branch->solutions->len; j += 7)
        {
          const HolSolution *solution = hol_diagram_branch_get (branch, j);

          /* By a bifurcation a run would take for ever to tell. */
          if (solution->stability == HOL_STABILITY_NEUTRAL
              || (!branch->is_cycle && fabs (solution->eigenvalues[0].real) * time_unit < 2e-3))
            continue;
          /* In a canard, which cycle a run finds depends on the last digits of the parameter. */
          if (branch->is_cycle && j > 0 && fabs (solution->at[0] / solution[-1].at[0] - 1) < 1e-6)
            continue;
          test->recipe->values[test->diagram->axes[0].param->name.index] = solution->at[0];
          hol_ode_set_values (ode, test->recipe->values);
          assert_agrees_with_run (ode, solution, units);
        }
    }
}

static void
try_enrichment (guint32 seed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  double units[] = { draw (random, 1e-9, 1e9), draw (random, 1e-9, 1e9) };
  double time = draw (random, 1e-6, 1e6);
  double r = draw (random, 0.3, 3) / time;
  double a = draw (random, 0.3, 3) / units[1] / time;
  double h = draw (random, 0.3, 3) * time * units[1] / units[0];
  double e = draw (random, 0.1, 1) * units[1] / units[0];
  double m = draw (random, 0.1, 0.9) * e / h;
  double invasion = m / (a * (e - m * h));
  double onset = 2 * invasion + 1 / (a * h);
  double x = draw (random, 1e-3, 10) * units[0];
  double y = draw (random, 1e-3, 10) * units[1];
  double low = draw (random, 1e-3, 0.9) * invasion;
  double high = draw (random, 1.05, 3) * onset;
  g_autofree char *settings = g_strdup_printf (
      "r=%.17g a=%.17g h=%.17g e=%.17g m=%.17g x=%.17g y=%.17g", r, a, h, e, m, x, y);
  g_autofree char *range = g_strdup_printf ("K=%.17g:%.17g", low, high);
  g_auto (HolTestDiagram) test = hol_test_bifurcate (ENRICHMENT, settings, range);
  double frequency = sqrt (r * m * (1 - invasion / onset) / (1 + a * h * invasion));

  g_test_message ("%s %s", settings, range);
  hol_assert_kinds (test.diagram, "transcritical hopf");
  hol_assert_regimes (test.diagram, "steady steady cycling");
  g_assert_cmpuint (test.diagram->branches->len, ==, 4);
  hol_assert_point_at (test.diagram, 0, invasion, 1e-7);
  hol_assert_point_at (test.diagram, 1, onset, 1e-7);
  hol_assert_close (hol_test_get_point (test.diagram, 1)->birth_period, 2 * G_PI / frequency, 1e-7);
  g_assert_cmpstr (hol_bifurcation_get_criticality (hol_test_get_point (test.diagram, 1)), ==,
                   "supercritical");
  assert_agrees_with_runs (&test, units, time);
}

static void
test_enrichment (void)
{
  for (guint32 seed = 1; seed <= N_TRIALS && !hol_test_skip_if_sanitized (); seed++)
    try_enrichment (seed);
}

/* The folds are at 2x³/(1 + x²)², for each x over 1 that has 2x³/(x² - 1) = q. Near the cusp they
 * are very close together. */
static void
test_close_folds (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint trial = 0; trial < N_TRIALS; trial++)
    {
      double x = sqrt (3) * (1 + draw (random, 3e-3, 100));
      double unit = draw (random, 1e-12, 1e12);
      double time = draw (random, 1e-6, 1e6);
      g_autofree char *settings = g_strdup_printf ("q=%.17g u=%.17g w=%.17g n=%.17g",
                                                   2 * pow (x, 3) / (x * x - 1), unit, time, unit);
      g_auto (HolTestDiagram) test = hol_test_bifurcate (
          "x=n/u\nn'=u*w*(r*x*(1-x/q)-x^2/(1+x^2))\npar r=1, q=1, u=1, w=1\ninit n=1\n", settings,
          "r=0:2");

      g_test_message ("%s", settings);
      hol_assert_kinds (test.diagram, "fold fold");
      hol_assert_point_at (test.diagram, 0, 2 * pow (x, 3) / pow (1 + x * x, 2), 1e-7);
    }
}

int
main (int argc, char **argv)
{
  hol_test_init (&argc, &argv);
  g_test_add_func ("/properties/enrichment-in-any-units-agrees-with-closed-forms-and-runs",
                   test_enrichment);
  g_test_add_func ("/properties/folds-are-found-however-close", test_close_folds);
  return g_test_run ();
}
