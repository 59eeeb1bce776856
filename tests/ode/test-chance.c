/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-test-problems.h"

#include <gsl/gsl_statistics_double.h>

#define N_SEEDS 1000

/* An observable at the end of a run, and the mean and variance of its law. */
typedef struct
{
  const char *text;
  const char *observable;
  double mean;
  double variance;
} Law;

/* Each is within four standard errors. */
static void
check_law (const Law *law)
{
  g_autoptr (HolSimulation) first = hol_test_start_text (law->text, NULL, 0);
  g_autoptr (HolRecipe) recipe = hol_recipe_copy (hol_simulation_get_recipe (first));
  double values[N_SEEDS];
  double squares[N_SEEDS];

  for (recipe->seed = 0; recipe->seed < N_SEEDS; recipe->seed++)
    {
      g_autoptr (HolSimulation) simulation = hol_test_start_recipe (recipe, 1);

      g_assert_true (hol_simulation_advance_toward (simulation, recipe->model->schema->duration,
                                                    G_MAXUINT64, NULL));
      values[recipe->seed] = hol_test_observe (simulation, law->observable);
      squares[recipe->seed] = pow (values[recipe->seed] - law->mean, 2);
    }

  g_test_message ("%s", law->text);
  g_assert_cmpfloat_with_epsilon (gsl_stats_mean (values, 1, N_SEEDS), law->mean,
                                  4 * sqrt (law->variance / N_SEEDS));
  g_assert_cmpfloat_with_epsilon (gsl_stats_mean (squares, 1, N_SEEDS), law->variance,
                                  4 * gsl_stats_sd (squares, 1, N_SEEDS) / sqrt (N_SEEDS));
}

static void
check_laws (const Law *laws, guint n_laws)
{
  for (guint i = 0; i < n_laws && !hol_test_skip_if_sanitized (); i++)
    check_law (&laws[i]);
}

static void
test_wiener (void)
{
  const Law laws[] = {
    { "x'=w\nwiener w\n@ total=3,dt=0.25", "x", 0, 3 },
    { "x'=w-v\nwiener w,v\n@ total=3,dt=0.1,meth=euler", "x", 0, 6 },
    { "x'=-x+w\nwiener w\n@ total=2", "x", 0, (1 - exp (-4)) / 2 },

    /* A dt that is long beside the pace, even one that the start does not show. */
    { "x'=-100*x+w\nwiener w\n@ total=0.05", "x", 0, (1 - exp (-10)) / 200 },
    { "x'=-k*x+w\nk'=1-k\nwiener w\n@ total=10,dt=5", "x", 0, 0.5 },

    /* Stratonovich's logarithm has no drift, and Itô's has. */
    { "n'=n*w\nwiener w\ninit n=1\naux q=ln(n)\n@ total=2,dt=0.1", "q", 0, 2 },
    { "n'=n*w\nwiener w\ninit n=1\naux q=ln(n)\n@ total=2,dt=0.002,meth=euler", "q", -1, 2 },
  };

  check_laws (laws, G_N_ELEMENTS (laws));
}

static void
test_draws (void)
{
  const Law laws[] = {
    { "x(t+1)=x+ran(2)\n@ total=12", "x", 12, 4 },
    { "x(t+1)=x+normal(1,3)\n@ total=4", "x", 4, 36 },
    { "f(u)=ran(u)\nx(t+1)=f(1)-f(1)\n@ total=1", "x", 0, 1.0 / 6 },
    { "z=ran(1)\nx(t+1)=z+z\n@ total=1", "x", 1, 1.0 / 3 },
    { "x(t+1)=poisson(x)\ninit x=50\n@ total=3", "x", 50, 150 },
    { "x'=0\nx(0)=normal(5,2)\n@ total=1,dt=1", "x", 5, 4 },
    { "x'=0\nglobal -1 mod(t,1) {x=x+ran(2)}\n@ total=12,dt=12", "x", 12, 4 },
    { "table w % 12 0 11 ran(2)\nx'=sum(0,11)of(w(i'))\n@ total=1,dt=1", "x", 12, 4 },

    /* The time that five individuals take to die. */
    { "d=2*n\nspecial z=gill(0,d/4,3*d/4)\nn'=n-z(1)-z(2)\nw'=w+z(0)\ninit n=5\n@ meth=discrete,total=9",
      "w", 137.0 / 120, 5269.0 / 14400 },
    { "special z=gill(0,1,3)\nn'=n+z(1)\n@ meth=discrete,total=16", "n", 4, 3 },
  };

  check_laws (laws, G_N_ELEMENTS (laws));
}

static void
test_markov (void)
{
  double on = (1 - exp (-1.5)) / 3;
  double gone = 1 - exp (-0.5);
  const Law laws[] = {
    { "markov z 2\n{0} {1}\n{2} {0}\n@ total=0.5,dt=0.5", "z", on, on * (1 - on) },
    { "x'=1\nmarkov z 2\n{0} {x}\n{0} {0}\n@ total=1,dt=1", "z", gone, gone * (1 - gone) },
    { "markov z 3\n{0} {0} {0}\n{30} {0} {10}\n{0} {0} {0}\ninit z=1\n@ total=1,dt=1", "z", 0.5,
      0.75 },
    { "x'=(z==0)\nmarkov z 2\n{0} {2}\n{0} {0}\n@ total=20,dt=20", "x", 0.5, 0.25 },
    { "markov z[1..4] 2\n{0} {[j]/5}\n{0} {0}\naux q=z1*z4\n@ total=5,dt=1", "q",
      (1 - exp (-1)) * (1 - exp (-4)),
      (1 - exp (-1)) * (1 - exp (-4)) * (1 - (1 - exp (-1)) * (1 - exp (-4))) },
    { "x(t+1)=x+z\nmarkov z 2\n{0} {.25}\n{.75} {0}\n@ total=16", "x", 4, 3 },
  };

  check_laws (laws, G_N_ELEMENTS (laws));
}

#define NOISY                                                                                      \
  "x'=z-x+w+normal(0,1)\nwiener w\nmarkov z 2\n{0} {1+x*x}\n{2} {0}\nglobal -1 mod(t,1) {x=x*ran(1)}\n"

static void
test_outputs (void)
{
  g_autoptr (HolSimulation) simulation = hol_test_start_text (NOISY, NULL, 1);
  HolTestProblem problem = { NOISY, 10.5, "x" };

  hol_test_advance (simulation, 210);
  problem.value = hol_test_observe (simulation, "x");
  hol_test_check_problems (&problem, 1, 1e-8);
}

static void
test_unlawful_jumps (void)
{
  /* Only the rates out of the present value count, and one may touch 0. */
  static const HolTestProblem lawful[] = {
    { "x'=z\nmarkov z 2\n{0} {0}\n{-1} {0}", 5, "x", 0 },
    { "x'=1e3*(1-x)\nmarkov z 2\n{0} {1e-9*(1-x)}\n{1+sin(t)} {0}", 20, "x", 1 },
  };

  hol_test_check_problems (lawful, G_N_ELEMENTS (lawful), 1e-9);
  hol_test_assert_stops ("x'=z\nmarkov z 2\n{0} {-1}\n{1} {0}",
                         "at time 0, a rate at which z jumps is negative");
  hol_test_assert_stops ("x'=z\nmarkov z 2\n{0} {a}\n{1} {0}\npar a=-1\n@ meth=euler",
                         "z jumps is negative");
  hol_test_assert_stops ("x'=1\nmarkov z 2\n{0} {3-x}\n{3-x} {0}\n@ dt=10",
                         "at time 3, a rate at which z");
  hol_test_assert_stops ("x(t+1)=z\nmarkov z 2\n{0} {-0.1}\n{1} {0}",
                         "the chances that z jumps are negative");
  hol_test_assert_stops ("x(t+1)=z\nmarkov z 3\n{0} {.6} {.6}\n{1} {0} {0}\n{1} {0} {0}",
                         "add up to more than 1");
}

static void
test_resumed (void)
{
  hol_test_assert_resumes (NOISY, 100);
  hol_test_assert_resumes (NOISY "y'=delay(x,.33)\n@ meth=euler", 100);
}

int
main (int argc, char **argv)
{
  hol_test_init (&argc, &argv);

  g_test_add_func ("/chance/wiener-noise-has-its-law", test_wiener);
  g_test_add_func ("/chance/each-draw-has-its-law", test_draws);
  g_test_add_func ("/chance/markov-variables-have-their-law", test_markov);
  g_test_add_func ("/chance/a-negative-rate-of-jumping-stops-the-run", test_unlawful_jumps);
  g_test_add_func ("/chance/the-time-between-outputs-changes-no-path", test_outputs);
  g_test_add_func ("/chance/a-resumed-run-keeps-its-bits", test_resumed);
  return g_test_run ();
}
