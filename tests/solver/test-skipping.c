/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Each case runs with empty tiles skipped, and again with every cell interpreted. */

#include <engine/hol-simulation-private.h>
#include <engine/input/hol-recipe-inputs.h>
#include <hol-test.h>
#include <solver/hol-solver-shortcuts.h>

#define STRIP "width=700 height=9"
#define EULER "@ meth=euler\n"
#define SINGLE "#: grid precision=single\n"
#define FISHER(more) "u' = laplacian(u) + r*u*(1 - u/K)" more "\npar r=1, K=2\n#: state u min=0\n"

typedef struct
{
  const char *name;
  const char *text; /* of a state u, which starts in one cell */
  const char *settings;
  gboolean skips; /* to the end */
  gboolean is_compiled;
  void (*add_inputs) (HolRecipe *recipe);
} Case;

static void
set_input (HolRecipe *recipe, const char *id, HolInput fields, double *numbers, gsize n)
{
  g_autoptr (HolInput) input = NULL;

  fields.id = g_strdup (id);
  fields.source = g_strdup ("test");
  fields.numbers = g_bytes_new_take (numbers, n * sizeof (double));
  input = hol_input_new (&fields);
  hol_recipe_set_input (recipe, input);
}

/* Of the strip. One cell, far from the start, is @odd. */
static void
set_map (HolRecipe *recipe, const char *id, double least, double range, double odd)
{
  HolInput fields = { .kind = HOL_INPUT_MAP, .width = 700, .height = 9 };
  gsize n_cells = (gsize) fields.width * fields.height;
  double *cells = g_new (double, n_cells);

  for (gsize i = 0; i < n_cells; i++)
    cells[i] =
        i == 500 || (isnan (odd) && i % 11 == 5) ? odd : least + range * (double) (i % 7) / 7;
  set_input (recipe, id, fields, cells, n_cells);
}

static void
add_habitat (HolRecipe *recipe)
{
  set_map (recipe, "K", 1, 2, 2);
  set_map (recipe, "r", -0.5, 2, 0);
}

static void
add_coast (HolRecipe *recipe)
{
  set_map (recipe, "K", 1, 2, NAN);
  set_map (recipe, "d", 0, 1, 1);
}

static void
add_port (HolRecipe *recipe)
{
  set_map (recipe, "s", 0, 0, 0.1);
}

static void
add_seasons (HolRecipe *recipe)
{
  static const double rows[] = { 0, 0, 0.25, 0, 0.45, 0.1, 0.55, 0, 100, 0 };

  set_input (recipe, "s", (HolInput){ .kind = HOL_INPUT_SERIES, .width = 2, .height = 5 },
             g_memdup2 (rows, sizeof rows), G_N_ELEMENTS (rows));
}

static void
add_stroke (HolRecipe *recipe)
{
  hol_recipe_add_event (recipe,
                        &(HolEvent){ .step = 3,
                                     .tool = hol_list_get (&recipe->model->schema->tools, 0),
                                     .at = { 450, 4 },
                                     .radius = 2 });
}

static void
add_slider (HolRecipe *recipe)
{
  hol_recipe_add_event (recipe,
                        &(HolEvent){ .step = 3,
                                     .param = hol_list_find (&recipe->model->schema->params, "s"),
                                     .value = 1 });
}

static const Case cases[] = {
  { "an-invasion", FISHER (""), STRIP, TRUE, TRUE },
  { "between-walls", FISHER (""), STRIP " boundary=walls", TRUE, TRUE },
  { "down-a-column", FISHER (""), "width=17 height=800", TRUE, TRUE },
  { "in-euler-steps", FISHER ("") EULER, STRIP, TRUE, TRUE },
  { "round-a-corner", FISHER ("") EULER, "width=301 height=333", TRUE, TRUE },
  { "in-floats", FISHER ("") SINGLE, STRIP, TRUE },
  { "in-euler-steps-of-floats", FISHER ("") SINGLE EULER, STRIP, TRUE },
  { "with-a-second-state", FISHER (" - u*v/(u + v)") "v' = 2*laplacian(v) + u - v\n", STRIP, TRUE },
  { "with-seasons", FISHER (" + u*sin(9*t)"), STRIP, TRUE },
  { "with-a-hump", FISHER (" + u*exp(-((u - 0.7)/0.02)^2)"), STRIP, TRUE, TRUE },
  { "with-a-harvest", FISHER (" - 0.1*(u > 0)") "catch' = 0.1*(u > 0)\n", STRIP, TRUE },
  { "with-nested-formulas", FISHER (" - 0.01*laplacian(1 + laplacian(u + 2))") EULER, STRIP, TRUE },
  { "with-far-reach", FISHER (" - 0.01*laplacian(laplacian(u))"), STRIP, TRUE },
  { "on-a-map", FISHER (""), "", TRUE, TRUE, add_habitat },
  { "on-a-coast", FISHER (" + d*laplacian(u)") "par d=1\n", "", TRUE, FALSE, add_coast },
  { "with-painting", FISHER (""), "width=1200 height=9", TRUE, TRUE, add_stroke },
  { "with-immigration", FISHER (" + 1e-200"), STRIP },
  { "with-late-immigration", FISHER (" + (t > 0.33)*(t < 0.37)"), STRIP },
  { "with-a-source", FISHER (" + s") "par s=0\n", "", FALSE, FALSE, add_port },
  { "with-a-driven-source", FISHER (" + s") "par s=0\n", STRIP, FALSE, FALSE, add_seasons },
  { "with-a-source-by-slider", FISHER (" + s") "par s=0\n", STRIP, FALSE, FALSE, add_slider },
  { "with-a-least-density", FISHER ("") "#: state u clamp=0.001:3\n", STRIP },
};

static HolSimulation *
start (const HolRecipe *recipe, gboolean skips, gboolean is_compiled)
{
  HolSimulation *simulation;
  HolWorld *world;
  HolType type = ((const HolState *) hol_list_get (&recipe->model->schema->grids, 0))->type;

  g_setenv ("HOLLING_SKIP", skips ? "" : "never", TRUE);
  g_setenv ("HOLLING_COMPILE", is_compiled ? "always" : "never", TRUE);
  simulation = hol_test_start_recipe (recipe, skips ? 3 : 1);
  world = hol_simulation_get_world (simulation);

  /* In the last row of a tile and of a torus, from where it must spread at once. */
  hol_type_write (type, world->grids[0], world->n_cells - (gsize) world->size[0] + 15, 1);
  hol_type_write (type, world->grids[0], world->n_cells - 1, -0.0);
  hol_simulation_reload (simulation);
  return simulation;
}

static void
assert_are_same (HolSimulation *found, HolSimulation *expected)
{
  const HolWorld *world = hol_simulation_get_world (found);
  g_autofree char *found_hash = hol_test_hash_world (world);
  g_autofree char *expected_hash = hol_test_hash_world (hol_simulation_get_world (expected));
  gsize n_bytes = hol_list_length (&world->schema->observables) * sizeof (double);
  double means[2][2];

  g_assert_cmpstr (found_hash, ==, expected_hash);
  g_assert_cmpuint (n_bytes, <=, sizeof means[0]);
  g_assert_true (hol_simulation_observe (found, means[0], NULL));
  g_assert_true (hol_simulation_observe (expected, means[1], NULL));
  g_assert_cmpmem (means[0], n_bytes, means[1], n_bytes);
}

static gboolean
is_skipping (HolSimulation *simulation)
{
  return hol_solver_get_region (simulation->solver,
                                hol_list_get (&simulation->world->schema->grids, 0))
         != NULL;
}

static HolSimulation *
resume (HolSimulation *other)
{
  return hol_simulation_resume (hol_simulation_get_recipe (other),
                                hol_world_copy (hol_simulation_get_world (other)),
                                hol_simulation_count_applied (other), 1, NULL);
}

static void
test_case (gconstpointer data)
{
  const Case *self = data;
  g_autofree char *text = g_strconcat (self->text, "@ dt=0.1\n", NULL);
  guint stride = strstr (text, EULER) != NULL ? 11 : 2;
  g_autoptr (HolRecipe) recipe = NULL;
  g_autoptr (HolSimulation) plain = NULL;
  g_autoptr (HolSimulation) skipping = NULL;
  g_autoptr (HolSimulation) resumed = NULL;

  hol_test_write_file ("model.ode", text);
  recipe = hol_test_new_recipe ("model.ode", self->settings, 1);
  if (self->add_inputs != NULL)
    self->add_inputs (recipe);
  plain = start (recipe, FALSE, FALSE);
  skipping = start (recipe, TRUE, self->is_compiled);

  for (guint i = 0; i < 4; i++)
    {
      if (i == 2)
        resumed = resume (skipping);
      hol_test_advance (plain, stride);
      hol_test_advance (skipping, stride);
      assert_are_same (skipping, plain);
    }
  hol_test_advance (resumed, (guint64) 2 * stride);
  assert_are_same (resumed, plain);

  g_assert_false (is_skipping (plain));
  g_assert_cmpint (is_skipping (skipping), ==, self->skips);
}

/* A step would make it 0, and a skipped tile would show it again every other step. */
static void
test_negative_zero (void)
{
  g_autoptr (HolRecipe) recipe = hol_test_new_recipe ("field", STRIP " start=empty", 1);
  g_autoptr (HolSimulation) simulation = start (recipe, TRUE, FALSE);
  HolWorld *world = hol_simulation_get_world (simulation);

  hol_world_get_f32 (world, "b")[350] = -0.0F;
  hol_simulation_reload (simulation);
  for (guint i = 0; i < 2; i++)
    {
      hol_test_advance (simulation, 1);
      g_assert_false (signbit (hol_world_get_f32 (world, "b")[350]));
    }
  g_assert_true (is_skipping (simulation));
}

static void
test_field_form (void)
{
  g_autoptr (HolRecipe) recipe =
      hol_test_new_recipe ("rosenzweig-macarthur@field", STRIP " start=centre", 1);
  g_autoptr (HolSimulation) plain = start (recipe, FALSE, FALSE);
  g_autoptr (HolSimulation) skipping = start (recipe, TRUE, TRUE);

  hol_test_advance (plain, 5);
  hol_test_advance (skipping, 5);
  assert_are_same (skipping, plain);
  g_assert_true (is_skipping (skipping));
}

static void
test_undefined_rate (void)
{
  g_autoptr (HolRecipe) recipe = NULL;
  g_autoptr (HolSimulation) simulation = NULL;
  g_autoptr (GError) error = NULL;

  hol_test_write_file ("model.ode", FISHER (" + u*sqrt(s)") "par s=1\n");
  recipe = hol_test_new_recipe ("model.ode", "", 1);
  set_map (recipe, "s", 1, 1, -1);
  simulation = start (recipe, TRUE, FALSE);

  g_assert_false (hol_simulation_advance (simulation, 1, &error));
  hol_assert_contains (error->message, "in the cell at x 500, y 0, it takes the square root of -1");
}

int
main (int argc, char **argv)
{
  hol_test_init (&argc, &argv);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = g_strconcat ("/skipping/changes-no-bit/", cases[i].name, NULL);

      g_test_add_data_func (path, &cases[i], test_case);
    }
  g_test_add_func ("/skipping/changes-no-bit/in-a-field-form", test_field_form);
  g_test_add_func ("/skipping/negative-zero-is-not-empty", test_negative_zero);
  g_test_add_func ("/skipping/an-undefined-rate-in-an-empty-cell-stops-the-run",
                   test_undefined_rate);
  return g_test_run ();
}
