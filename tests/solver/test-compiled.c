/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gstdio.h>
#include <hol-test.h>
#include <holling/host/hol-values.h>

#define CACHE "cache/holling/compiled"
#define EULER_NOTE                                                                                 \
  "holling: model: taking Euler steps of 0.1, as meth=euler asks, so the results depend on dt\n"
#define RUN "holling run model.ode --set width=40 --set height=20 --steps 9 --every 9"

/* Every operation and every kind of bounds, in one kernel, since compiling is slow. */
static const char everything[] =
    "waves = sin(a) + cos(b) + tan(a/9) + asin(c) + acos(c) + atan(b) + atan2(a, b)\n"
    "curves = exp(-abs(a)) + ln(1 + c) + log10(2 + c) + sqrt(c) + c^1.5 + erf(a) + erfc(b)\n"
    "steps = flr(4*a) + mod(b, 0.3) + (a < b) + (b <= c) + (c == 0) + (b != 0.25)\n"
    "a' = laplacian(a) + waves - sinh(a/2) - 2*a\n"
    "b' = laplacian(b) + curves/cosh(b) + if(c > 0.5)then(-9*b)else(tanh(a) - 3)\n"
    "c' = laplacian(c) + a - steps*c\n"
    "init a=0.5, b=0.5, c=0.5\n"
    "@ dt=0.1, meth=euler\n"
    "#: state a noise=1\n"
    "#: state b noise=1 clamp=-0.2:0.7 floor=0.05\n"
    "#: state c noise=1 clamp=0:1 floor=0.1\n";

static const char simple[] =
    "u' = laplacian(u) + sin(t)*u\ninit u=1\n@ dt=0.1, meth=euler\n#: state u noise=1\n";

static const char cut_back[] =
    "q = 3*(u > 1e-9) + tanh(100*u)\nu' = laplacian(u) - q\ncatch' = q\ninit u=10\n"
    "#: state u min=0 spots=3";

static const char sparse[] =
    "u' = laplacian(u) - u*w*w/(u*u + w*w) + sqrt(u*w)\nw' = laplacian(w) + (u*w)^0.7*(u < w)*(w < (2*u))\n"
    "init u=1e-200, w=1e-200\n#: state u spots=3\n#: state w noise=0.9";

/* It has cells that meet no bound beside others that do. */
static const char smooth[] =
    "u' = laplacian(u) + u*(1 - u/3) - u*v/(1 + u)\nv' = laplacian(v) + v*(u/(1 + u) - 0.3)\n"
    "init u=2, v=1\n#: state u min=0 noise=0.5\n#: state v min=0 spots=3";

static HolSimulation *
start (const HolRecipe *recipe, const char *policy, guint n_threads)
{
  g_setenv ("HOLLING_COMPILE", policy, TRUE);
  return hol_test_start_recipe (recipe, n_threads);
}

/* The model's solver is private to a simulation, but another sees the same programs. */
static void
assert_is_compiled (HolSimulation *simulation)
{
  g_autoptr (HolSolver) solver =
      hol_solver_new (hol_simulation_get_recipe (simulation)->model->system,
                      hol_simulation_get_world (simulation), HOL_BACKEND_CPU, NULL);

  g_assert_cmpuint (hol_solver_get_stride (solver), >, 1);
}

/* Takes 1 step, then 2 at once, and so on to @depth. */
static char *
run (const HolRecipe *recipe, const char *policy, guint n_threads, guint depth)
{
  g_autoptr (HolSimulation) simulation = start (recipe, policy, n_threads);

  for (guint n_steps = 1; n_steps <= depth; n_steps++)
    hol_test_advance (simulation, n_steps);
  if (g_str_equal (policy, "always"))
    assert_is_compiled (simulation);
  return hol_test_hash_world (hol_simulation_get_world (simulation));
}

static void
assert_same_bits (const HolRecipe *recipe, guint n_threads, guint depth)
{
  g_autofree char *interpreted = run (recipe, "never", 1, depth);
  g_autofree char *compiled = run (recipe, "always", n_threads, depth);

  g_assert_cmpstr (compiled, ==, interpreted);
}

static HolRecipe *
new_recipe (const char *text, const char *settings)
{
  hol_test_write_file ("model.ode", text);
  return hol_test_new_recipe ("model.ode", settings, 1);
}

static void
test_vector_widths (gconstpointer note)
{
  static const char *const widths[] = { "baseline", "avx2", "avx512" };
  g_autofree char *text = g_strconcat (everything, note, NULL);
  g_autoptr (HolRecipe) recipe = new_recipe (text, "width=53 height=19");
  g_autofree char *expected = run (recipe, "never", 1, 4);

  for (guint i = 0; i < 2 * G_N_ELEMENTS (widths); i++)
    {
      g_autofree char *found = NULL;

      g_setenv ("HOLLING_VECTORS", widths[i / 2], TRUE);
      found = run (recipe, i % 2 == 0 ? "never" : "always", 1, 4);
      g_assert_cmpstr (found, ==, expected);
    }
  g_unsetenv ("HOLLING_VECTORS");
}

static void
test_tiles (void)
{
  static const guint cases[][3] = {
    { 16, 8, 1 }, { 17, 9, 2 }, { 47, 70, 3 }, { 64, 131, 5 }, { 1025, 8, 1 }, { 2051, 11, 2 },
  };

  for (guint i = 0; i < 2 * G_N_ELEMENTS (cases); i++)
    {
      const guint *numbers = cases[i / 2];
      g_autofree char *settings =
          g_strdup_printf ("width=%u height=%u boundary=%s cells_per_patch=150 d_f=1", numbers[0],
                           numbers[1], i % 2 == 0 ? "torus" : "walls");
      g_autoptr (HolRecipe) recipe = hol_test_new_recipe ("field", settings, i);

      assert_same_bits (recipe, numbers[2], 9);
    }
}

static void
test_time (void)
{
  g_autoptr (HolRecipe) recipe = new_recipe (simple, "width=40 height=20");

  assert_same_bits (recipe, 1, 9);
}

static void
test_split_bits (gconstpointer text)
{
  g_autoptr (HolRecipe) recipe = new_recipe (text, "width=40 height=70 dt=0.1");
  g_autoptr (HolSimulation) interpreted = start (recipe, "never", 1);
  g_autofree char *expected = NULL;
  g_autoptr (HolSimulation) compiled = NULL;
  g_autofree char *found = NULL;

  hol_test_advance (interpreted, 3);
  expected = hol_test_hash_world (hol_simulation_get_world (interpreted));
  compiled = start (recipe, "always", 3);
  hol_test_advance (compiled, 3);
  found = hol_test_hash_world (hol_simulation_get_world (compiled));
  g_assert_cmpstr (found, ==, expected);
}

/* Each model has a kernel for its states, and the second has one for each of two formulas. */
static void
test_split_steps (void)
{
  static const char *const widths[] = { "baseline", "avx2", "avx512" };
  static const char *const models[] = {
    "u' = laplacian(u) + u*(2 + sin(t) - u) - u*v/(u + v) - ln(1 + v)*(1 - exp(-u))\nv' = 3*laplacian(v) + u*v - 1\n",
    "u' = laplacian(u*v - 0.1*laplacian(u))\nv' = u - v\n",
  };

  for (guint i = 0; i < G_N_ELEMENTS (models); i++)
    {
      g_autofree char *text = g_strconcat (
          models[i], "init u=1, v=1\n@ dt=0.5\n#: state u noise=0.5\n#: state v spots=3 min=0",
          NULL);
      g_autoptr (HolRecipe) recipe = new_recipe (text, "width=37 height=67 boundary=walls");
      g_autofree char *expected = run (recipe, "never", 1, 1);

      for (guint j = 0; j < 2 * G_N_ELEMENTS (widths); j++)
        {
          g_autoptr (HolSimulation) simulation = NULL;
          g_autofree char *found = NULL;

          g_setenv ("HOLLING_VECTORS", widths[j / 2], TRUE);
          simulation = start (recipe, j % 2 == 0 ? "never" : "always", 2);
          hol_test_advance (simulation, 1);
          found = hol_test_hash_world (hol_simulation_get_world (simulation));
          g_assert_cmpstr (found, ==, expected);
        }
      g_unsetenv ("HOLLING_VECTORS");
    }
}

static void
test_split_boxes (void)
{
  static const char *const shapes[] = { "width=16 height=8", "width=531 height=13 boundary=walls",
                                        "width=23 height=131" };

  for (guint i = 0; i < G_N_ELEMENTS (shapes); i++)
    {
      g_autofree char *settings = g_strconcat (shapes[i], " dt=0.7", NULL);
      g_autoptr (HolRecipe) recipe = new_recipe (smooth, settings);
      g_autofree char *expected = run (recipe, "never", 1, 2);
      g_autoptr (HolSimulation) simulation = start (recipe, "always", 1 + i);
      g_autofree char *found = NULL;

      hol_test_advance (simulation, 3);
      found = hol_test_hash_world (hol_simulation_get_world (simulation));
      g_assert_cmpstr (found, ==, expected);
    }
}

static void
test_changes (void)
{
  static const char *const changes[] = { "c_g=3", "dt=0.05", "metabolism=constant", "d_f=1" };
  g_autoptr (HolRecipe) recipe = hol_test_new_recipe ("field", "width=40 height=30", 1);
  const HolSchema *schema = recipe->model->schema;

  for (guint i = 0; i < G_N_ELEMENTS (changes); i++)
    {
      HolEvent event = { .step = 3 + 5 * i };

      event.param = hol_values_parse_assignment (schema, changes[i], &event.value, NULL);
      hol_recipe_add_event (recipe, &event);
    }
  hol_recipe_add_event (
      recipe,
      &(HolEvent){ .step = 17, .tool = hol_list_find (&schema->tools, "meteor"), .radius = 5 });
  assert_same_bits (recipe, 1, 7);
}

static gboolean
lay_out_habitat (HolWorld *world, gpointer user_data, GError **error)
{
  for (guint i = 0; i < world->n_cells; i++)
    hol_world_get_f32 (world, "habitat")[i] = (float) (i * i % 7);
  return TRUE;
}

static void
describe_habitat (HolSchema *schema)
{
  hol_schema_add_int (schema, "side", NULL, 21, 1, 99);
  hol_schema_set_space (schema, "side", "side", NULL);
  hol_schema_add_grid (schema, "habitat", HOL_TYPE_F32);
  hol_schema_add_grid (schema, "moss", HOL_TYPE_F32);
  hol_schema_set_equations (schema, "moss' = laplacian(moss) + habitat - moss\n@ dt=0.1", "test");
  hol_schema_set_init_func (schema, lay_out_habitat, NULL, NULL);
}

static void
test_inputs (void)
{
  g_autoptr (HolModel) model = hol_test_new_model (describe_habitat);
  g_autoptr (HolRecipe) recipe = hol_recipe_new (model);

  assert_same_bits (recipe, 1, 8);
}

/* Doubling from 2^k passes the largest float in 128 - k steps. The clamp would hide that. */
static void
test_overflow (void)
{
  g_autoptr (HolRecipe) recipe =
      new_recipe ("calm' = 0.1*laplacian(calm)\nwild' = wild\n@ dt=1, meth=euler\n"
                  "#: grid precision=single\n#: state wild clamp=0:3e38",
                  "width=37 height=9");

  for (guint k = 100; k < 110; k++)
    {
      g_autoptr (HolSimulation) simulation = start (recipe, "always", 1);
      HolWorld *world = hol_simulation_get_world (simulation);
      g_autofree char *message = g_strdup_printf ("step %u: wild became infinite", 128 - k);
      g_autoptr (GError) error = NULL;
      guint cell = (k - 100) * 36;

      hol_world_get_f32 (world, "wild")[cell] = ldexpf (1, (int) k);
      hol_simulation_reload (simulation);
      g_assert_false (hol_simulation_advance (simulation, 500, &error));
      hol_assert_contains (error->message, message);
      g_assert_cmpuint (world->step, ==, 127 - k);
      g_assert_cmpfloat (hol_world_get_f32 (world, "wild")[cell], ==, 0x1p127F);
      assert_is_compiled (simulation);
    }
}

/* Steps that cannot overflow from within the bounds go unchecked. These can, or start outside. */
static void
test_bounded_overflow (void)
{
  static const char *const tops[] = { "1e20", "1" };

  for (guint i = 0; i < G_N_ELEMENTS (tops); i++)
    {
      g_autofree char *text = g_strconcat ("u' = 0.1*laplacian(u) + u*u\n@ dt=1, meth=euler\n"
                                           "#: grid precision=single\n#: state u clamp=0:",
                                           tops[i], NULL);
      g_autoptr (HolRecipe) recipe = new_recipe (text, "width=37 height=9");
      g_autoptr (HolSimulation) simulation = start (recipe, "always", 1);
      g_autoptr (GError) error = NULL;

      hol_test_advance (simulation, 2);
      hol_world_get_f32 (hol_simulation_get_world (simulation), "u")[40] = i == 0 ? 1e10F : 1e30F;
      hol_simulation_reload (simulation);
      g_assert_false (hol_simulation_advance (simulation, 8, &error));
      hol_assert_contains (error->message, i == 0 ? "step 4: u became" : "step 3: u became");
    }
}

/* The cache. Each of these runs `holling` with a compiler that leaves a line in `calls`. */

static char *
shell (const char *command)
{
  g_autofree char *line =
      g_strconcat ("export HOLLING_COMPILE=always XDG_CACHE_HOME=$PWD/cache PATH=$PWD/bin:$PATH; ",
                   command, NULL);
  g_autoptr (HolTestResult) result = hol_test_shell (line);
  g_autoptr (GString) err = g_string_new (result->err);

  g_string_replace (err, EULER_NOTE, "", 0);
  g_assert_cmpstr (err->str, ==, "");
  g_assert_cmpint (result->status, ==, 0);
  return g_steal_pointer (&result->out);
}

static void
assert_prints (const char *command, const char *expected)
{
  g_autofree char *found = shell (command);

  g_assert_cmpstr (found, ==, expected);
}

/* Returns what RUN should print. */
static char *
set_up_cache (void)
{
  g_autofree char *compiler = g_find_program_in_path ("cc");
  g_autofree char *folder = g_get_current_dir ();
  g_autofree char *script =
      g_strdup_printf ("#!/bin/sh\necho >> '%s/calls'\nexec '%s' \"$@\"\n", folder, compiler);

  g_free (shell ("rm -rf bin cache && mkdir bin && : > calls"));
  hol_test_write_file ("bin/cc", script);
  g_assert_no_errno (g_chmod ("bin/cc", 0700));
  hol_test_write_file ("model.ode", simple);
  return shell ("HOLLING_COMPILE=never " RUN);
}

static void
test_crowd (void)
{
  g_autofree char *expected = set_up_cache ();

  assert_prints ("for i in 1 2 3 4; do " RUN " > out$i & done; wait; "
                 "cmp out1 out2 && cmp out1 out3 && cmp out1 out4 && cat out1",
                 expected);
  assert_prints ("ls -A " CACHE " | wc -l; stat -c %a " CACHE "; : > calls", "1\n700\n");
  assert_prints (RUN "; cat calls", expected);
}

static void
test_damage (void)
{
  g_autofree char *expected = set_up_cache ();

  assert_prints (RUN " > /dev/null; truncate -s 5000 " CACHE "/*; " RUN, expected);
  assert_prints (RUN " > /dev/null; wc -l < calls", "2\n");
}

static void
test_no_compiler (void)
{
  g_autofree char *expected = set_up_cache ();

  assert_prints ("PATH=$(dirname \"$(command -v holling)\") " RUN, expected);
  hol_test_write_file ("bin/cc", "#!/bin/sh\necho Broken >&2\nexit 1\n");
  assert_prints ("chmod +x bin/cc; " RUN "; ls -A " CACHE, expected);
}

static void
test_no_cache (void)
{
  g_autofree char *expected = set_up_cache ();

  assert_prints ("touch cache; " RUN "; cat calls", expected);
  assert_prints ("rm cache; mkdir -p " CACHE "; chmod g+w " CACHE "; " RUN "; cat calls", expected);
}

static void
test_short_run (void)
{
  g_autofree char *expected = set_up_cache ();

  assert_prints ("unset HOLLING_COMPILE; " RUN "; cat calls", expected);
}

static void
test_long_run (void)
{
  g_autoptr (HolRecipe) recipe = hol_test_new_recipe ("field", "fertility_follows=herbivores", 1);
  g_autoptr (HolSimulation) simulation = NULL;

  if (hol_test_skip_if_sanitized ())
    return;

  simulation = start (recipe, "", 1);
  hol_test_advance (simulation, 1000);
  assert_is_compiled (simulation);
}

int
main (int argc, char **argv)
{
  hol_test_init (&argc, &argv);

  g_test_add_data_func ("/compiled/same-bits/for-each-operation-and-vector-width/in-floats",
                        "#: grid precision=single", test_vector_widths);
  g_test_add_data_func ("/compiled/same-bits/for-each-operation-and-vector-width/in-doubles", "",
                        test_vector_widths);
  g_test_add_func ("/compiled/same-bits/in-split-steps", test_split_steps);
  g_test_add_func ("/compiled/same-bits/at-any-tile-depth-shape-and-thread-count", test_tiles);
  g_test_add_func ("/compiled/same-bits/in-split-steps-of-any-shape", test_split_boxes);
  g_test_add_func ("/compiled/same-bits/when-rates-vary-with-time", test_time);
  g_test_add_data_func ("/compiled/same-bits/in-steps-that-are-cut-back", cut_back,
                        test_split_bits);
  g_test_add_data_func ("/compiled/same-bits/in-the-sparsest-cells", sparse, test_split_bits);
  g_test_add_func ("/compiled/same-bits/through-sliders-and-brushes", test_changes);
  g_test_add_func ("/compiled/same-bits/with-a-grid-that-is-only-read", test_inputs);
  g_test_add_func ("/compiled/overflow-inside-a-tile-names-the-state-and-the-step", test_overflow);
  g_test_add_func ("/compiled/overflow-is-found-in-a-model-with-bounds", test_bounded_overflow);
  g_test_add_func ("/compiled/a-short-run-does-not-compile", test_short_run);
  g_test_add_func ("/compiled/a-long-run-does", test_long_run);
  g_test_add_func ("/compiled/cache/processes-that-start-at-once-leave-one-file", test_crowd);
  g_test_add_func ("/compiled/cache/a-damaged-file-is-compiled-again", test_damage);
  g_test_add_func ("/compiled/interpreter-serves/without-a-working-compiler", test_no_compiler);
  g_test_add_func ("/compiled/interpreter-serves/without-a-private-cache", test_no_cache);
  return g_test_run ();
}
