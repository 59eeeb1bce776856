/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-test-diagram.h"

#include <analysis/bifurcation/hol-lyapunov.h>

static void
test_orbits (void)
{
  g_auto (HolTestDiagram) map = hol_test_bifurcate (LOGISTIC_MAP, NULL, "r=3.1:3.4 orbits");
  g_auto (HolTestDiagram) flow = hol_test_bifurcate (ENRICHMENT, NULL, "K=5.9999:6.0001 orbits");
  const double extremes[][2] = { { 0.01917211092, 4.62243142796 },
                                 { 0.20326851516, 2.96101050734 } };
  guint counts[2][2] = { { 0 } };

  g_assert_cmpuint (map.diagram->orbits->len, >, 1000);
  for (guint i = 0; i < map.diagram->orbits->len; i++)
    {
      HolVisit visit = g_array_index (map.diagram->orbits, HolVisit, i);
      double r = visit.at;

      hol_assert_close (fabs (2 * r * visit.value - r - 1), sqrt ((r - 3) * (r + 1)), 1e-9);
    }

  for (guint i = 0; i < flow.diagram->orbits->len; i++)
    {
      HolVisit visit = g_array_index (flow.diagram->orbits, HolVisit, i);

      hol_assert_close (visit.value, extremes[visit.state][visit.value > 1], 1e-3);
      counts[visit.state][visit.value > 1]++;
    }
  for (guint i = 0; i < 4; i++)
    g_assert_cmpuint (counts[i / 2][i % 2], >, 300);
}

static HolLyapunov
find_exponents (const char *model, const char *settings)
{
  g_autoptr (HolRecipe) recipe = hol_test_read_recipe (model, settings);
  g_autoptr (GError) error = NULL;
  HolLyapunov found;

  hol_lyapunov_find (&found, recipe->model->system, recipe->values, NAN, NULL, &error);
  g_assert_no_error (error);
  return found;
}

/* Those of three digits are from ten million steps. */
static void
test_exponents_of_maps (void)
{
  if (hol_test_skip_if_sanitized ())
    return;

  hol_assert_close (find_exponents (LOGISTIC_MAP, "r=3.2").exponents[0], log (0.4), 1e-9);
  hol_assert_close (find_exponents (LOGISTIC_MAP, "r=4").exponents[0], G_LN2, 1e-4);
  hol_assert_close (find_exponents ("ricker", "r=1.5").exponents[0], -G_LN2, 1e-9);
  g_assert_cmpfloat_with_epsilon (find_exponents (LOGISTIC_MAP, "r=3.7").exponents[0], 0.355,
                                  0.002);
  g_assert_cmpfloat_with_epsilon (find_exponents (LOGISTIC_MAP, "r=3.9").exponents[0], 0.496,
                                  0.002);
  g_assert_cmpfloat_with_epsilon (find_exponents ("ricker", "r=3").exponents[0], 0.386, 0.002);
}

static void
test_exponents_of_flows (void)
{
  HolLyapunov found;

  if (hol_test_skip_if_sanitized ())
    return;

  /* The mean of 20 runs of the tangent equations, each of 200,000 with a deviation of 7e-5. */
  found = find_exponents ("hastings-powell", NULL);
  g_assert_cmpfloat_with_epsilon (found.exponents[0], 0.006818,
                                  3 * 7e-5 * sqrt (2e5 / found.duration));
  g_assert_cmpfloat_with_epsilon (found.exponents[1], 0, 1e-4);
  hol_assert_contains (hol_lyapunov_get_verdict (&found), "chaos");

  found = find_exponents (ENRICHMENT, "K=6");
  g_assert_cmpfloat_with_epsilon (found.exponents[0], 0, 1e-4);
  hol_assert_close (found.exponents[1], log (0.1164176902) / 20.886789277, 1e-3);
  hol_assert_contains (hol_lyapunov_get_verdict (&found), "cannot be told from 0");

  /* Lifetimes are far longer than infections, and the slowest rate is that of deaths. */
  found = find_exponents ("S'=4e-5*(1-S)-6*S*I\nE'=6*S*I-0.12504*E\nI'=0.125*E-0.20004*I\n"
                          "R'=0.2*I-4e-5*R\ninit S=1, I=1e-7\n",
                          NULL);
  hol_assert_close (found.exponents[0], -4e-5, 1e-3);
  hol_assert_contains (hol_lyapunov_get_verdict (&found), "All are negative");

  /* The predators die out, at the rate that they would invade with. */
  found = find_exponents (ENRICHMENT, "K=0.5");
  hol_assert_close (found.exponents[0], -0.1, 1e-4);
  hol_assert_close (found.exponents[1], -1, 1e-4);
}

static void
test_exponents_in_other_units (void)
{
  HolLyapunov found;

  if (hol_test_skip_if_sanitized ())
    return;

  /* Lorenz's are 0.9056, 0 and -14.572, in a time that is here a million times as long. */
  found = find_exponents (
      "x'=1e-5*(y-x)\ny'=1e-6*(28*x-y-x*z*1e9)\nz'=1e-6*(x*y/1e9-8*z/3)\ninit x=1, y=1, z=1e-9\n",
      NULL);
  hol_assert_close (found.exponents[0], 0.9056e-6, 0.01);
  hol_assert_close (found.exponents[0] + found.exponents[1] + found.exponents[2], -41e-6 / 3, 1e-4);

  /* Every run ends on the threshold itself. */
  found = find_exponents ("n'=n*(1-n)-0.4*heav(n-0.5)\ninit n=0.9\n", NULL);
  g_assert_cmpfloat (found.exponents[0], ==, -INFINITY);
}

/* Each state settles at its own rate, which is its exponent. */
static void
test_exponents_of_many_states (void)
{
  g_autoptr (HolRecipe) recipe =
      hol_test_read_recipe ("x[1..45]' = [j]*(1 - x[j])/50\ninit x[1..45]=1\n@ dt=0.1", NULL);
  g_autoptr (GError) error = NULL;
  HolLyapunov found;

  hol_lyapunov_find (&found, recipe->model->system, recipe->values, 60, NULL, &error);
  g_assert_no_error (error);
  for (guint i = 0; i < 45; i++)
    g_assert_cmpfloat_with_epsilon (found.exponents[i], (i + 1) / -50.0, 1e-5);
}

int
main (int argc, char **argv)
{
  hol_test_init (&argc, &argv);
  g_test_add_func ("/chaos/orbits-are-the-cycles-extremes", test_orbits);
  g_test_add_func ("/chaos/maps-have-their-exponents", test_exponents_of_maps);
  g_test_add_func ("/chaos/flows-have-their-exponents", test_exponents_of_flows);
  g_test_add_func ("/chaos/exponents-need-no-units-and-no-smoothness",
                   test_exponents_in_other_units);
  g_test_add_func ("/chaos/many-states-have-their-exponents", test_exponents_of_many_states);
  return g_test_run ();
}
