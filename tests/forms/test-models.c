/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <analysis/fit/hol-overlay.h>
#include <engine/forms/hol-form.h>
#include <hol-test.h>
#include <math.h>

/* A form goes wherever a model does. */

#define POND                                                                                       \
  "n' = r*n*(1 - n/k)\nm' = n - m\naux square = n*n\npar r=1, k=50, width=3\nn(0)=k/10\n@ total=2, dt=0.5\nset rich {k=80}\n"

static char *
run_shell (const char *command)
{
  g_autoptr (HolTestResult) result = hol_test_shell (command);

  if (result->status != 0)
    g_error ("%s\n%s%s", command, result->out, result->err);
  return g_steal_pointer (&result->out);
}

static void
test_check (gconstpointer name)
{
  gboolean is_grid = g_str_has_suffix (name, "@field") || g_str_has_suffix (name, "@lattice");
  g_autofree char *command = g_strdup_printf ("holling check %s --steps 6 %s", (const char *) name,
                                              is_grid ? "--set width=40 --set height=28" : "");

  g_free (run_shell (command));
}

static void
test_everywhere (gconstpointer form)
{
  g_autofree char *command = g_strdup_printf (
      "set -e; mkdir %s; cd %s; cp ../pond.ode .; m=pond.ode@%s\n"
      "holling run $m --preset rich --at 2:r=2 --every 1 --threads 1 --save s.holling | tail -n 1 > fine\n"
      "holling run $m --preset rich --at 2:r=2 --every 4 --threads 3 | tail -n 1 > coarse; cmp fine coarse\n"
      "holling sweep $m --vary r=1,2 -o sweep; holling compare $m pond.ode s.holling\n"
      "rm pond.ode; holling replay s.holling --verify\n"
      "holling run logistic@%s --steps 3 --save t.holling; holling replay t.holling --verify",
      (const char *) form, (const char *) form, (const char *) form, (const char *) form);

  hol_test_write_file ("pond.ode", POND);
  g_free (run_shell (command));
}

static void
test_stocking (void)
{
  hol_test_write_file ("pond.ode", "n' = 0");
  g_free (run_shell (
      "set -e; for form in 'noise --set sigma_n=0' individuals; do\n"
      "holling run pond.ode@$form --steps 3 --at 1:n=7 --save n.holling | tail -n 1 | grep ',7$'\n"
      "holling replay n.holling --verify; rm n.holling; done"));
}

static void
test_odd_names (void)
{
  hol_test_write_file ("a@noise.ode", POND);
  g_free (run_shell (
      "set -e; holling run a@noise.ode --save a.holling; holling replay a.holling --verify\n"
      "holling run a@noise.ode@individuals --save b.holling; holling replay b.holling --verify"));
}

static void
test_describe (void)
{
  g_autofree char *text = run_shell ("holling describe quasi-cycles@individuals");
  g_autofree char *json = run_shell ("holling describe logistic --json | tr -d ' \n'");
  g_autofree char *on_grid =
      run_shell ("holling describe logistic@lattice; holling describe logistic@field");

  hol_assert_contains (text, "for --at");
  g_assert_null (strstr (on_grid, "--at"));
  hol_assert_contains (text, "prey -> predator  at efficiency*attack*prey*predator");
  hol_assert_contains (json,
                       "\"rate\":\"r*population*population/K\",\"changes\":{\"population\":-1}");
}

static double
get_default (const HolModel *model, const char *id)
{
  const HolParam *param = hol_list_find (&model->schema->params, id);

  g_assert_nonnull (param);
  return param->default_value;
}

static HolModel *
open_model (const char *name, const char *text, GError **error)
{
  hol_test_write_file ("model.ode", text);
  return hol_catalog_open (hol_test_get_catalog (), name, error);
}

static void
test_defaults (void)
{
  g_autoptr (HolModel) lattice = open_model ("model.ode@lattice", POND, NULL);
  g_autoptr (HolModel) many =
      open_model ("model.ode@individuals", "x' = y\ny' = 1\ninit x=500", NULL);
  g_autoptr (HolModel) few =
      open_model ("model.ode@individuals", "x' = y\ny' = 1\ninit x=500, y=0.002", NULL);
  g_autoptr (HolModel) empty = open_model ("model.ode@individuals", "x' = 0.003 - x", NULL);

  g_assert_cmpfloat (get_default (empty, "system_size"), ==, 1e4);
  g_assert_cmpfloat (get_default (lattice, "system_size"), ==, 10);
  g_assert_cmpfloat (get_default (many, "system_size"), ==, 1);
  g_assert_cmpfloat (get_default (few, "system_size"), ==, 1e4);
  g_assert_cmpfloat (get_default (lattice, "width"), ==, 3);
  g_assert_cmpfloat (get_default (lattice, "width_"), ==, 64);
}

/* Each responds at the rate 1, in a unit of time that is then stretched by u. */
static void
test_default_noise (void)
{
  static const char *const texts[] = {
    "x' = u*x*(1 - x/500)\ninit x=500",
    "x' = u*x*(1 - y/7)\ny' = u*y*(x - 1)\ninit x=1, y=7",
    "x' = -u*x\ny' = 1e4*u*(x - y)\nz' = u*y\ninit x=1",
  };

  for (guint i = 0; i < 3 * G_N_ELEMENTS (texts); i++)
    {
      int power = 4 * (int) (i % 3) - 4;
      g_autofree char *text = g_strdup_printf ("%s\npar u=1e%d\n@ total=2e%d, dt=1e%d",
                                               texts[i / 3], power, 1 - power, -1 - power);
      g_autoptr (HolModel) model = open_model ("model.ode@noise", text, NULL);

      g_assert_cmpfloat_with_epsilon (get_default (model, "sigma_x") / pow (10, power / 2.0), 0.1,
                                      1e-12);
    }
}

static gboolean
refuse_large_broods (HolWorld *world, gpointer user_data, GError **error)
{
  if (hol_world_get_int (world, "brood") <= 5)
    return TRUE;

  hol_world_suggest (world, "brood", 5);
  g_set_error_literal (error, HOL_ERROR, HOL_ERROR_INVALID, "no nest holds so many");
  return FALSE;
}

static void
describe_plugin (HolSchema *schema)
{
  hol_schema_add_scalar (schema, "unused");
  hol_schema_add_int (schema, "brood", NULL, 3, 1, 9);
  hol_schema_set_equations (schema, "n' = brood - n\naux twice = 2*n\n@ dt=1", "test");
  hol_schema_set_validate_func (schema, refuse_large_broods, NULL, NULL);
}

static void
test_validation (void)
{
  g_autoptr (HolModel) ode = hol_test_new_model (describe_plugin);

  for (HolForm form = 0; form < HOL_N_FORMS; form++)
    {
      g_autoptr (HolModel) model = hol_form_make (ode, form, NULL);
      g_autoptr (HolRecipe) recipe = hol_recipe_new (model);
      const HolParam *brood = hol_list_find (&model->schema->params, "brood");
      g_autoptr (GError) error = NULL;
      HolSuggestion suggestion;

      recipe->values[brood->name.index] = 6;
      g_assert_false (hol_recipe_check (recipe, &suggestion, &error));
      hol_assert_contains (error->message, "no nest holds so many");
      g_assert_true (suggestion.param == brood && suggestion.value == 5);
    }
}

/* Harvests come once a year. */
static void
test_no_roles (void)
{
  g_autofree char *json = run_shell ("holling compare pulsed-harvest --json | tr -d ' \n'");

  hol_assert_contains (json, "\"column\":\"stock\"");
  g_assert_cmpfloat_with_epsilon (g_ascii_strtod (strstr (json, "\"period\":") + 9, NULL), 1, 0.01);
}

static void
test_plugin (void)
{
  g_autoptr (HolModel) ode = hol_test_new_model (describe_plugin);

  for (HolForm form = 0; form < HOL_N_FORMS; form++)
    {
      g_autoptr (HolModel) model = hol_form_make (ode, form, NULL);
      g_autoptr (HolRecipe) recipe = hol_recipe_new (model);
      g_autoptr (HolSimulation) simulation = hol_test_start_recipe (recipe, 1);
      g_autoptr (HolSeries) series = hol_test_record (simulation, 20);
      double sum = 0;

      for (guint row = 5; row < 21; row++)
        sum += hol_test_get_values (series, "n")[row];
      g_assert_cmpfloat_with_epsilon (sum / 16, 3, 2.5);
      g_assert_cmpfloat_with_epsilon (hol_test_observe (simulation, "twice"),
                                      2 * hol_test_observe (simulation, "n"), 1e-9);
    }
}

static void
test_brushes (void)
{
  static const char *const names[] = { "logistic@field", "logistic@lattice" };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autoptr (HolSimulation) simulation = hol_test_start (names[i], "population=0", 1);
      HolWorld *world = hol_simulation_get_world (simulation);

      hol_test_use_tool (simulation, "population", (HolPoint){ 0, 0 }, 3);
      hol_test_use_tool (simulation, "clear-all", (HolPoint){ 0, 0 }, 1);
      g_assert_cmpfloat (hol_world_get_f64 (world, "population")[1], ==, 0);
      g_assert_cmpfloat (hol_world_get_f64 (world, "population")[2], >, 0);
      g_assert_cmpfloat (hol_world_get_f64 (world, "population")[4], ==, 0);
      hol_test_advance (simulation, 20);
      g_assert_cmpfloat (hol_world_get_f64 (world, "population")[1], >, 0);
    }
}

/* It has no roles, and a state that starts at 0. */
static void
test_prediction (void)
{
  g_autoptr (HolModel) model =
      open_model ("model.ode@individuals", "i' = -i\nr' = i\ninit i=1000\n@ dt=1", NULL);
  g_autoptr (HolRecipe) recipe = hol_recipe_new (model);
  g_autoptr (HolSimulation) simulation = hol_test_start_recipe (recipe, 1);
  g_autoptr (HolSeries) series = hol_test_record (simulation, 5);
  HolOverlayChoice choice = hol_overlay_choose (model->schema);
  g_autoptr (HolModel) ode =
      hol_catalog_open_theory (hol_test_get_catalog (), model, choice.model, NULL);
  HolOverlayRequest request = { ode->schema,
                                ode->system,
                                choice.mode,
                                series,
                                { choice.columns[0], choice.columns[1] },
                                -INFINITY,
                                INFINITY,
                                -INFINITY,
                                .values = recipe->values,
                                .run_schema = model->schema };
  g_autoptr (HolOverlay) overlay = hol_overlay_new (&request, NULL, NULL);

  g_assert_cmpint (choice.mode, ==, HOL_OVERLAY_PREDICTED);
  g_assert_cmpfloat_with_epsilon (
      hol_test_get_values (overlay->curve, "r")[hol_series_get_n_rows (overlay->curve) - 1],
      -1000 * expm1 (-5), 0.01);
}

static void
test_refusals (void)
{
  static const char *const cases[][3] = {
    { "boom-bust@noise", "", "boom-bust has no form @noise: it has no differential equations" },
    { "predator-prey-waves@individuals", "", "its states are grids" },
    { "logistic@feild", "", "did you mean \"field\"" },
    { "model.ode@field", "x(t+1) = x/2", "it is a map" },
    { "model.ode@individuals", "x' = -delay(x, 1)\n@ delay=2", "delay" },
    { "model.ode@noise", "x' = 1\nglobal 1 x-1 {x=0}", "event" },
    { "model.ode@individuals", "x' = x*tanh(1e6 - x)", "in the equation of x, changes sign" },
    { "model.ode@individuals", "x' = x*tanh(a*(9 - x))\npar a=0", "changes sign" },
    { "model.ode@lattice", "x' = x*(1 - x)^a\npar a=1", "#: flow -> x at BIRTHS" },
    { "model.ode@field", "x' = besselj(1, x)", "Bessel functions" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (open_model (cases[i][0], cases[i][1], &error));
      hol_assert_contains (error->message, cases[i][2]);
    }
}

static void
test_failures (void)
{
  static const char *const cases[][2] = {
    { "x' = x\ninit x=-1", "x is -1, which is no number of individuals" },
    { "x' = x\ninit x=1e20", "passes the limit of 1e+14" },
    { "x' = x\ninit x=20\n@ total=100, dt=1", "x passes the limit of" },
    { "x' = x*x\ninit x=20", "x passes the limit of" },
    { "x' = y\ny' = -x\ninit x=100", "the equation of y takes it under 0" },
    { "w' = -w - 5\ninit w=20", "the equation of w takes it under 0" },
    { "w' = -2*q\npar q=50\ninit w=21\n#: flow 2 w -> at q", "the equation of w takes it under 0" },
    { "w' = -t\ninit w=20", "the equation of w takes it under 0" },
    { "x[0..1]' = shift(x0, k)\npar k=2", "a shift in the equation of x0" },
    { "x' = 1/x", "the equation of x divides by 0" },
    { "x' = sqrt(1 - t)", "the square root of a negative number" },
    { "x' = 1e30*(1 - x)", "is so fast" },
  };

  for (guint i = 0; i < 2 * G_N_ELEMENTS (cases) && !hol_test_skip_if_sanitized (); i++)
    {
      g_autoptr (HolTestResult) result = NULL;

      hol_test_write_file ("model.ode", cases[i / 2][0]);
      result = hol_test_shell (i % 2 == 0
                                   ? "holling run model.ode@individuals"
                                   : "holling run model.ode@lattice --set width=4 --set height=4");
      g_assert_cmpint (result->status, !=, 0);
      hol_assert_contains (result->err, cases[i / 2][1]);
    }
}

static void
test_hopeless_lattice (void)
{
  g_autoptr (HolTestResult) result = hol_test_shell (
      "holling run logistic@lattice --set r=1e9 --set height=2 --set width=8 --steps 3");

  g_assert_cmpint (result->status, !=, 0);
  hol_assert_contains (result->err, "population changes so fast");
}

int
main (int argc, char **argv)
{
  GPtrArray *models;

  hol_test_init (&argc, &argv);
  models = hol_catalog_get_models (hol_test_get_catalog ());

  for (HolForm form = HOL_FORM_NOISE; form < HOL_N_FORMS; form++)
    {
      g_autofree char *path =
          g_strconcat ("/forms/runs-sweeps-compares-and-replays/", hol_form_get_id (form), NULL);

      g_test_add_data_func (path, hol_form_get_id (form), test_everywhere);
      for (guint i = 0; i < models->len; i++)
        {
          const HolModel *model = g_ptr_array_index (models, i);
          g_autofree char *name =
              g_strconcat (model->schema->id, "@", hol_form_get_id (form), NULL);
          g_autofree char *check_path = g_strconcat ("/forms/passes-check/", name, NULL);

          if (hol_form_is_possible (model))
            g_test_add_data_func_full (check_path, g_steal_pointer (&name), test_check, g_free);
        }
    }

  g_test_add_func ("/forms/a-file-may-be-named-like-one", test_odd_names);
  g_test_add_func ("/forms/a-state-can-be-set-on-the-way", test_stocking);
  g_test_add_func ("/forms/describe-shows-the-flows", test_describe);
  g_test_add_func ("/forms/defaults-follow-the-model", test_defaults);
  g_test_add_func ("/forms/a-plugin's-equations-have-them", test_plugin);
  g_test_add_func ("/forms/grids-have-brushes", test_brushes);
  g_test_add_func ("/forms/the-ode-is-their-prediction", test_prediction);
  g_test_add_func ("/forms/a-refusal-gives-the-reason", test_refusals);
  g_test_add_func ("/forms/a-run-that-cannot-go-on-names-the-cause", test_failures);
  g_test_add_func ("/forms/a-lattice-that-is-far-too-fast-stops", test_hopeless_lattice);
  g_test_add_func ("/forms/the-default-noise-follows-the-unit-of-time", test_default_noise);
  g_test_add_func ("/forms/they-refuse-what-the-plugin-does", test_validation);
  g_test_add_func ("/forms/a-model-with-no-roles-is-still-measured", test_no_roles);
  return g_test_run ();
}
