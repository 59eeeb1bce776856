/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <hol-test.h>
#include <math.h>
#include <solver/ode/hol-bundle.h>

static HolOde *
open_ode (const char *text, HolRecipe **recipe)
{
  HolOde *ode;

  hol_test_write_file ("model.ode", text);
  *recipe = hol_test_new_recipe ("model.ode", NULL, 1);
  ode = hol_ode_new ((*recipe)->model->system);
  hol_ode_set_values (ode, (*recipe)->values);
  return ode;
}

static gboolean
integrate (const char *text, double from, double to, double *state, GError **error)
{
  g_autoptr (HolRecipe) recipe = NULL;
  g_autoptr (HolOde) ode = open_ode (text, &recipe);

  return hol_ode_advance (ode, from, to, state, error);
}

static void
check_jacobian (const char *formula)
{
  g_autofree char *text = g_strdup_printf ("par a=1.5\nx' = %s\ny' = t*x", formula);
  g_autoptr (HolRecipe) recipe = NULL;
  g_autoptr (HolOde) ode = open_ode (text, &recipe);
  const double h = 1e-6;
  double jacobian[4];

  hol_ode_get_jacobian (ode, 2, (double[]){ 0.4, 1.3 }, jacobian);
  for (guint j = 0; j < 2; j++)
    {
      double above[2];
      double below[2];

      hol_ode_get_rates (ode, 2, (double[]){ 0.4 + h * (1 - j), 1.3 + h * j }, above);
      hol_ode_get_rates (ode, 2, (double[]){ 0.4 - h * (1 - j), 1.3 - h * j }, below);
      for (guint i = 0; i < 2; i++)
        if (!(fabs (jacobian[2 * i + j] - (above[i] - below[i]) / (2 * h)) < 1e-7))
          g_error ("%s: entry %u, %u is %g", formula, i, j, jacobian[2 * i + j]);
    }
}

static void
test_jacobian (void)
{
  static const char *const formulas[] = {
    "-x*y + a*x - y",
    "x/y",
    "x^y",
    "(x - y)^5",
    "(-y)^(2*a)",
    "abs(x - y) + 2*abs(x)",
    "sqrt(x*y)",
    "exp(x*y)",
    "ln(x*y)",
    "log10(x*y)",
    "sin(x*y)",
    "cos(x*y)",
    "tan(x*y)",
    "asin(x*y)",
    "acos(x*y)",
    "atan(x*y)",
    "atan2(x, y)",
    "sinh(x*y)",
    "cosh(x*y)",
    "tanh(x*y)",
    "erf(x*y)",
    "erfc(x*y)",
    "mod(y, x)",
    "mod(-y, x)",
    "max(x, y) + 2*min(x, y)",
    "x*flr(y) + heav(x) + sign(y)",
    "if(x > y)then(sqrt(-x))else(x*x)",
    "besselj(0, x*y)",
    "bessely(1, x*y)",
    "besseli(2, x*y)",
  };

  for (guint i = 0; i < G_N_ELEMENTS (formulas); i++)
    check_jacobian (formulas[i]);
}

static void
test_infinite_slope_stays_put (void)
{
  g_autoptr (HolRecipe) recipe = NULL;
  g_autoptr (HolOde) ode = open_ode ("x' = sqrt(y) + 3*x\ny' = 0", &recipe);
  double jacobian[4];

  hol_ode_get_jacobian (ode, 0, (double[]){ 1, 0 }, jacobian);
  g_assert_cmpfloat (jacobian[0], ==, 3);
  g_assert_true (isinf (jacobian[1]));
}

#define ROBERTSON "a' = -0.04*a + 1e4*b*c\nb' = 0.04*a - 1e4*b*c - 3e7*b^2\nc' = 3e7*b^2\n"

/* Robertson's reactions, whose solution at 40 is a standard test of stiff solvers. */
static void
test_stiff (void)
{
  g_autoptr (HolRecipe) recipe = NULL;
  g_autoptr (HolOde) ode = open_ode (ROBERTSON, &recipe);
  double state[] = { 1, 0, 0 };

  hol_ode_set_effort (ode, 1e-10, 500);
  g_assert_true (hol_ode_advance (ode, 0, 40, state, NULL));
  g_assert_cmpfloat_with_epsilon (state[0], 0.7158271, 1e-7);
  g_assert_cmpfloat_with_epsilon (state[1], 9.185535e-6, 1e-12);
}

static void
test_forced_stiff (void)
{
  double x = 1;

  g_assert_true (integrate ("x' = -1e7*(x - cos(t)) - sin(t)", 0, 3, &x, NULL));
  g_assert_cmpfloat_with_epsilon (x, cos (3), 1e-9);
}

static void
test_jump (void)
{
  double x = 0;

  g_assert_true (integrate ("x' = heav(t - 1000.3)", 1000, 1001, &x, NULL));
  g_assert_cmpfloat_with_epsilon (x, 0.7, 1e-8);
}

static void
test_overshoot_into_nan (void)
{
  double x = 1;

  g_assert_true (integrate ("x' = -sqrt(x)*sqrt(x)", 0, 10, &x, NULL));
  g_assert_cmpfloat_with_epsilon (x / exp (-10), 1, 1e-8);
}

static void
test_no_hidden_state (gconstpointer text)
{
  g_autoptr (HolRecipe) recipe = NULL;
  g_autoptr (HolOde) ode = open_ode (text, &recipe);
  double fresh[] = { 1, 0, 0 };
  double used[] = { 1, 0, 0 };

  g_assert_true (hol_ode_advance (ode, 0, 1, fresh, NULL));
  g_assert_true (hol_ode_advance (ode, 5, 5.3, (double[]){ 0.2, 0, 0.5 }, NULL));
  g_assert_true (hol_ode_advance (ode, 0, 1, used, NULL));
  g_assert_cmpmem (fresh, sizeof fresh, used, sizeof used);
}

/* The solution is 1/(1 - t). */
static void
test_blow_up (void)
{
  g_autoptr (HolSimulation) simulation = NULL;
  g_autoptr (GError) error = NULL;

  hol_test_write_file ("model.ode", "y' = 1\nx' = x^2\nx(0) = 1\n@ dt=0.3");
  simulation = hol_test_start ("model.ode", NULL, 1);
  g_assert_false (hol_simulation_advance (simulation, 10, &error));
  g_assert_cmpstr (error->message, ==, "model: step 4: at time 1, x grows without bound");
  g_assert_cmpfloat_with_epsilon (hol_test_observe (simulation, "x"), 10, 1e-7);
}

static void
test_cancel (void)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;

  g_cancellable_cancel (cancellable);
  g_cancellable_push_current (cancellable);
  g_assert_false (integrate ("x' = y\ny' = -x", 0, 1e4, (double[]){ 1, 0 }, &error));
  g_cancellable_pop_current (cancellable);
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

/* Each lane is a logistic curve with a rate of its own, beside a sine. */
static void
test_bundle (void)
{
  const guint n_lanes = 3;
  g_autoptr (HolRecipe) recipe = NULL;
  g_autoptr (HolBundle) bundle = NULL;
  const HolParam *rate;
  double state[] = { 0.1, 0.1, 0.1, 0, 0, 0 };

  hol_test_write_file ("model.ode", "par r=1\nx' = r*x*(1 - x)\ny' = r*cos(t)");
  recipe = hol_test_new_recipe ("model.ode", NULL, 1);
  rate = hol_list_find (&recipe->model->schema->params, "r");
  bundle = hol_bundle_new (recipe->model->system, n_lanes);
  for (guint lane = 0; lane < n_lanes; lane++)
    {
      recipe->values[rate->name.index] = 1 + lane;
      hol_bundle_set_values (bundle, lane, recipe->values);
    }
  g_assert_true (hol_bundle_continue (bundle, 0, 2, state, NULL));

  for (guint lane = 0; lane < n_lanes; lane++)
    {
      g_assert_cmpfloat_with_epsilon (state[lane], 1 / (1 + 9 * exp (-2.0 * (1 + lane))), 1e-9);
      g_assert_cmpfloat_with_epsilon (state[n_lanes + lane], (1 + lane) * sin (2), 1e-9);
    }
}

static void
test_continue (void)
{
  g_autoptr (HolRecipe) recipe = NULL;
  g_autoptr (HolOde) afresh = open_ode ("x' = y\ny' = -x", &recipe);
  g_autoptr (HolOde) continued = hol_ode_new (recipe->model->system);
  double states[2][2] = { { 0, 1 }, { 0, 1 } };

  for (int time = 0; time < 40; time += 2)
    {
      g_assert_true (hol_ode_advance (afresh, time, time + 2, states[0], NULL));
      g_assert_true (hol_ode_continue (continued, time, time + 2, states[1], NULL));
    }

  g_assert_cmpfloat_with_epsilon (states[1][0], sin (40), 1e-8);
  g_assert_cmpuint (hol_ode_get_n_steps (continued), <, hol_ode_get_n_steps (afresh));
}

int
main (int argc, char **argv)
{
  hol_test_init (&argc, &argv);

  g_test_add_func ("/ode/jacobian-matches-finite-differences", test_jacobian);
  g_test_add_func ("/ode/an-infinite-slope-spoils-no-other-column", test_infinite_slope_stays_put);
  g_test_add_func ("/ode/stiff-method-solves-robertson-in-few-steps", test_stiff);
  g_test_add_func ("/ode/stiff-method-follows-a-forcing", test_forced_stiff);
  g_test_add_func ("/ode/crosses-a-jump-late-in-a-run", test_jump);
  g_test_add_func ("/ode/a-step-that-ends-in-nan-is-shortened", test_overshoot_into_nan);
  g_test_add_func ("/ode/each-lane-of-a-bundle-solves-its-own-equations", test_bundle);
  g_test_add_func ("/ode/a-long-output-step-can-be-cancelled", test_cancel);
  g_test_add_func ("/ode/continuing-saves-steps", test_continue);
  g_test_add_data_func ("/ode/hides-no-state", ROBERTSON, test_no_hidden_state);
  g_test_add_func ("/ode/blow-up-names-the-state-and-the-step", test_blow_up);
  return g_test_run ();
}
