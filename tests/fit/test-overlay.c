/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-test-fit.h"

#include <analysis/fit/hol-overlay.h>

/* An orbit whose period is 9.04274, and whose means are 25 and 10. */
static const HolTestData orbit = {
  hol_test_lotka_volterra, { 1, 0.1, 0.5, 0.02 }, { "hares", "foxes" }, { 40, 9 }, 0, 0.1, 1000,
};

static HolOverlayRequest
make_request (const HolModel *ode, HolSeries *data, const char *prey, const char *predator)
{
  return (HolOverlayRequest){
    .schema = ode->schema,
    .system = ode->system,
    .data = data,
    .columns = { prey, predator },
    .from = -INFINITY,
    .to = INFINITY,
  };
}

static HolOverlay *
lay (const HolOverlayRequest *request)
{
  g_autoptr (GError) error = NULL;
  HolOverlay *overlay = hol_overlay_new (request, NULL, &error);

  g_assert_no_error (error);
  return overlay;
}

static double
get_last (const HolSeries *series, const char *column)
{
  return hol_test_get_values (series, column)[hol_series_get_n_rows (series) - 1];
}

static guint
find_param (const HolModel *model, const char *id)
{
  return ((HolParam *) hol_list_find (&model->schema->params, id))->name.index;
}

static void
test_forecast (void)
{
  g_autoptr (HolModel) ode = hol_test_open_model ("lotka-volterra");
  g_autoptr (HolSeries) data = hol_test_data_make (&orbit, NULL);
  HolOverlayRequest request = make_request (ode, data, "hares", "foxes");
  g_autoptr (HolOverlay) overlay = NULL;

  request.from = 5;
  request.to = 27.55;
  request.until = 12 * 9.04274;
  overlay = lay (&request);

  g_assert_cmpint (overlay->quality, ==, HOL_QUALITY_GOOD);
  hol_assert_near (overlay->from, 5, 1e-9);
  hol_assert_near (overlay->to, 27.5, 1e-9);
  hol_assert_near (get_last (overlay->curve, "hares"), 40, 1e-3);
  hol_assert_near (get_last (overlay->curve, "foxes"), 9, 1e-3);

  g_assert_cmpuint (overlay->n_predictions, ==, 4);
  hol_assert_near (overlay->predictions[0].theory, 25, 1e-4);
  hol_assert_near (overlay->predictions[1].theory, 10, 1e-4);
  hol_assert_near (overlay->predictions[2].theory, 9.04274, 1e-4);
  hol_assert_near (overlay->predictions[3].theory, 9.04274 / 4, 0.2);
  for (guint i = 0; i < 4; i++)
    hol_assert_near (overlay->predictions[i].observed, overlay->predictions[i].theory, 0.02);
}

/* With 1,500 even points, each of these forecasts would meet every cycle at the same phase. */
static void
test_many_cycles (void)
{
  g_autoptr (HolModel) ode = hol_test_open_model ("lotka-volterra");
  g_autoptr (HolSeries) data = hol_test_data_make (&orbit, NULL);
  HolOverlayRequest request = make_request (ode, data, "hares", "foxes");

  request.to = 27.55;
  for (guint n_cycles = 1499; n_cycles < 3000; n_cycles *= 2)
    {
      g_autoptr (HolOverlay) overlay = NULL;
      const double *hares;
      guint n_rises = 0;

      request.until = n_cycles * 9.04274;
      overlay = lay (&request);
      hares = hol_test_get_values (overlay->curve, "hares");
      for (guint row = 1; row < hol_series_get_n_rows (overlay->curve); row++)
        n_rises += hares[row - 1] < 25 && hares[row] >= 25;
      g_assert_cmpuint (n_rises, ==, n_cycles);
    }
}

static void
test_held_out (void)
{
  g_autoptr (HolModel) ode = hol_test_open_model ("lotka-volterra");
  g_autoptr (HolSeries) data = hol_test_data_make (&orbit, NULL);
  HolOverlayRequest request = make_request (ode, data, "hares", "foxes");
  g_autoptr (HolOverlay) whole = lay (&request);
  g_autoptr (HolOverlay) overlay = NULL;

  for (guint row = 0; row < 50; row++)
    hol_series_append (data, 100 + row, (double[]){ 3, 4 });
  request.to = 99.95;
  overlay = lay (&request);

  g_assert_true (isnan (whole->predictions[0].observed));
  hol_assert_near (overlay->predictions[0].theory, 25, 1e-4);
  hol_assert_near (overlay->predictions[0].observed, 3, 1e-12);
  hol_assert_near (overlay->predictions[1].observed, 4, 1e-12);
  g_assert_true (isnan (overlay->predictions[2].observed));
}

static void
test_extinction (void)
{
  g_autoptr (HolModel) ode = hol_test_open_model ("lotka-volterra");
  g_autoptr (HolSeries) data = hol_test_data_make (&orbit, NULL);
  HolOverlayRequest request = make_request (ode, data, "hares", "foxes");
  g_autoptr (HolOverlay) overlay = NULL;

  for (guint row = 100; row < 200; row++)
    g_array_index (hol_series_get_column (data, 1)->values, double, row) = 0;
  request.to = 19.95;
  overlay = lay (&request);
  hol_assert_contains (overlay->verdict, "zeros, which are 25% of the values");
}

static void
test_escape (void)
{
  HolTestData slow = orbit;
  g_autoptr (HolModel) ode = hol_test_open_model ("lotka-volterra");
  g_autoptr (HolSeries) data = hol_test_data_make (&orbit, NULL);
  g_autoptr (HolSeries) slow_data = NULL;
  g_autoptr (HolOverlay) first = NULL;
  g_autoptr (HolOverlay) second = NULL;
  HolOverlayRequest request = make_request (ode, data, "hares", "foxes");

  for (guint i = 0; i < 4; i++)
    slow.params[i] /= 3;
  slow_data = hol_test_data_make (&slow, NULL);

  first = lay (&request);
  request.data = slow_data;
  request.previous = first;
  second = lay (&request);
  hol_assert_near (second->predictions[2].theory, 3 * 9.04274, 1e-4);
}

static void
test_by_hand (void)
{
  g_autoptr (HolModel) ode = hol_test_open_model ("lotka-volterra");
  g_autoptr (HolRecipe) recipe = hol_test_new_recipe (
      "lotka-volterra", "alpha=2 beta=0.1 gamma=0.5 delta=0.02 predator=11", 1);
  g_autoptr (HolSeries) data = hol_test_data_make (&orbit, NULL);
  HolOverlayRequest request = make_request (ode, data, "hares", "foxes");
  g_autoptr (HolOverlay) overlay = NULL;

  recipe->values[find_param (ode, "prey")] = NAN;
  request.mode = HOL_OVERLAY_BY_HAND;
  request.values = recipe->values;
  overlay = lay (&request);

  g_assert_cmpfloat (hol_test_get_values (overlay->curve, "hares")[0], ==, 40);
  g_assert_cmpfloat (hol_test_get_values (overlay->curve, "foxes")[0], ==, 11);
  g_assert_cmpint (overlay->quality, ==, HOL_QUALITY_POOR);
  hol_assert_near (overlay->predictions[1].theory, 20, 1e-12);
  g_assert_cmpfloat (overlay->r2[1], <, -1);
  hol_assert_contains (overlay->verdict, "none in foxes (R² -");
  g_assert_null (strstr (overlay->verdict, " 0%"));
  hol_assert_near (overlay->predictions[1].observed, 10, 0.02);
}

/* The run's own parameter called prey must not be taken for the start. */
static void
test_predicted (void)
{
  HolTestData made = orbit;
  g_autoptr (HolModel) ode = hol_test_open_model ("lotka-volterra");
  g_autoptr (HolRecipe) run =
      hol_test_new_recipe ("lotka-volterra", "alpha=1 beta=0.1 gamma=0.5 delta=0.02 prey=1", 1);
  g_autoptr (HolSeries) data = NULL;
  g_autoptr (HolOverlay) overlay = NULL;
  HolOverlayRequest request;

  made.columns[0] = "prey";
  made.columns[1] = "predator";
  data = hol_test_data_make (&made, NULL);
  request = make_request (ode, data, NULL, NULL);
  request.mode = HOL_OVERLAY_PREDICTED;
  request.values = run->values;
  request.run_schema = run->model->schema;
  overlay = lay (&request);

  hol_assert_contains (overlay->verdict, "nothing fitted");
  hol_assert_near (overlay->r2[0], 1, 1e-9);
  hol_assert_near (get_last (overlay->curve, "predator"), get_last (data, "predator"), 1e-6);
}

static void
logistic (const double *params, const double *state, double *rates)
{
  rates[0] = params[0] * state[0] * (1 - state[0] / params[1]);
}

/* Thinning to 400 rows takes every third of these, and so misses the last. */
static void
test_nothing_after (void)
{
  HolTestData made = { logistic, { 0.5, 1000 }, { "yeast" }, { 10 }, 0, 0.02, 902 };
  g_autoptr (HolModel) ode = hol_test_open_model ("logistic");
  g_autoptr (HolSeries) data = hol_test_data_make (&made, NULL);
  HolOverlayRequest request = make_request (ode, data, "yeast", NULL);
  g_autoptr (HolOverlay) overlay = NULL;

  request.to = 100;
  overlay = lay (&request);
  g_assert_true (isnan (overlay->predictions[0].observed));
  hol_assert_contains (overlay->gap, "not yet gone past");
}

static void
test_logistic (void)
{
  HolTestData made = { logistic, { 0.5, 1000 }, { "yeast" }, { 10 }, 0, 0.25, 33 };
  g_autoptr (HolModel) ode = hol_test_open_model ("logistic");
  g_autoptr (HolSeries) data = hol_test_data_make (&made, NULL);
  HolOverlayChoice choice = hol_overlay_choose_for_series (data);
  HolOverlayRequest request = make_request (ode, data, choice.columns[0], choice.columns[1]);
  g_autoptr (HolOverlay) overlay = NULL;

  g_assert_cmpstr (choice.model, ==, "logistic");
  request.until = 10;
  overlay = lay (&request);
  hol_assert_near (get_last (overlay->curve, "yeast"), 599.859602, 1e-4);
}

static void
test_too_early (void)
{
  g_autoptr (HolModel) ode = hol_test_open_model ("lotka-volterra");
  g_autoptr (HolSeries) data = hol_test_data_make (&orbit, NULL);
  HolOverlayRequest request = make_request (ode, data, "hares", "foxes");

  for (int n_rows = 0; n_rows < 4; n_rows++)
    {
      g_autoptr (GError) error = NULL;

      request.to = 0.1 * n_rows - 0.05;
      g_assert_null (hol_overlay_new (&request, NULL, &error));
      hol_assert_contains (error->message, "too few points");
    }
}

static void
assert_choice (HolSchema *schema, const char *model, const char *prey, const char *predator)
{
  HolOverlayChoice choice = hol_overlay_choose (schema);

  g_assert_cmpstr (choice.model, ==, model);
  g_assert_cmpstr (choice.columns[0], ==, prey);
  g_assert_cmpstr (choice.columns[1], ==, predator);
  g_assert_cmpint (choice.reason != NULL, ==, model == NULL);
}

static void
test_choice (void)
{
  g_autoptr (HolSchema) schema = hol_schema_new ("growing");

  assert_choice (schema, NULL, NULL, NULL);
  hol_schema_add_observable (schema, "rain", "Rain", HOL_ROLE_NONE);
  hol_schema_add_observable (schema, "grass", "Grass", HOL_ROLE_PRODUCER);
  assert_choice (schema, "logistic", "grass", NULL);
  hol_schema_add_observable (schema, "sheep", "Sheep", HOL_ROLE_PREY);
  assert_choice (schema, "lotka-volterra", "grass", "sheep");
  hol_schema_add_observable (schema, "wolves", "Wolves", HOL_ROLE_PREDATOR);
  hol_schema_add_observable (schema, "bears", "Bears", HOL_ROLE_PREDATOR);
  assert_choice (schema, "lotka-volterra", "sheep", "wolves");
  hol_schema_set_overlay (schema, "grass", "bears");
  assert_choice (schema, "lotka-volterra", "grass", "bears");
  hol_schema_set_mean_field (schema, "limit");
  assert_choice (schema, "limit", "grass", "bears");
  g_assert_cmpint (hol_overlay_choose (schema).mode, ==, HOL_OVERLAY_PREDICTED);
  hol_schema_set_no_overlay (schema, "Nothing is born.");
  assert_choice (schema, NULL, NULL, NULL);
}

/* Most runs of this model peak 3 to 5 times in 200 steps. A flat line has an R² of 0. */
static void
test_agents (void)
{
  g_autoptr (HolModel) ode = hol_test_open_model ("lotka-volterra");
  guint n_seeds = g_test_slow () ? 50 : 5;
  guint n_sensible = 0;

  for (guint64 seed = 1; seed <= n_seeds; seed++)
    {
      g_autoptr (HolSimulation) simulation = hol_test_start ("boom-bust", NULL, seed);
      g_autoptr (HolSeries) data = hol_test_record (simulation, 200);
      HolOverlayRequest request = make_request (ode, data, "grass", "sheep");
      g_autoptr (HolOverlay) overlay = lay (&request);
      double period = overlay->predictions[2].theory;

      g_test_message ("period %g; R2 %g and %g", period, overlay->r2[0], overlay->r2[1]);
      n_sensible += period > 200.0 / 5 && period < 200.0 / 3 && overlay->r2[1] > 0.3;
    }

  g_assert_cmpfloat (n_sensible, >=, 0.8 * n_seeds);
}

/* Over any whole number of cycles the means are gamma/delta and alpha/beta. */
static void
test_whole_cycles (void)
{
  g_autoptr (HolModel) ode = hol_test_open_model ("lotka-volterra");
  g_autoptr (HolSeries) all = hol_test_data_make (&orbit, NULL);

  for (guint n_halves = 1; n_halves < 9; n_halves += 2)
    {
      g_autoptr (HolSeries) data =
          hol_series_slice (all, 0, 20 + n_halves * 9.04274 / 2, G_MAXUINT);
      HolOverlayRequest request = make_request (ode, data, "hares", "foxes");
      g_autoptr (HolOverlay) overlay = NULL;

      request.to = 20;
      overlay = lay (&request);
      if (n_halves == 1)
        hol_assert_contains (overlay->gap, "the fitted times too");
      hol_assert_near (overlay->predictions[0].observed, 25, 2e-3);
      hol_assert_near (overlay->predictions[1].observed, 10, 2e-3);
    }
}

int
main (int argc, char **argv)
{
  hol_test_init (&argc, &argv);
  g_test_add_func ("/overlay/a-window-of-an-orbit-forecasts-the-rest", test_forecast);
  g_test_add_func ("/overlay/a-long-forecast-has-every-cycle", test_many_cycles);
  g_test_add_func ("/overlay/predictions-meet-only-what-was-not-fitted", test_held_out);
  g_test_add_func ("/overlay/an-extinction-is-owned-up-to", test_extinction);
  g_test_add_func ("/overlay/a-stale-start-is-escaped", test_escape);
  g_test_add_func ("/overlay/rates-set-by-hand-are-not-fitted", test_by_hand);
  g_test_add_func ("/overlay/a-prediction-starts-from-the-run", test_predicted);
  g_test_add_func ("/overlay/a-lone-population-gets-a-logistic", test_logistic);
  g_test_add_func ("/overlay/too-few-rows-give-a-reason", test_too_early);
  g_test_add_func ("/overlay/the-pair-follows-the-schema", test_choice);
  g_test_add_func ("/overlay/an-agent-cycle-gets-a-cycling-curve", test_agents);
  g_test_add_func ("/overlay/rows-within-the-window-are-no-test-of-the-forecast",
                   test_nothing_after);
  g_test_add_func ("/overlay/means-are-over-whole-cycles", test_whole_cycles);
  return g_test_run ();
}
