/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-test.h"

#include <engine/run/hol-run.h>
#include <glib/gstdio.h>
#include <signal.h>

#define N_AGENTS 50

/* @body is the rest of the class, and starts on line 13. */
static void
write_model (const char *path, const char *body)
{
  g_autofree char *text = g_strconcat ("import os, signal, sys\n"
                                       "import numpy as np\n"
                                       "import holling as hol\n"
                                       "kept = []\n"
                                       "class Ants(hol.Agents):\n"
                                       "  load = hol.Column(np.float64)\n"
                                       "class Nest(hol.Model):\n"
                                       "  size = hol.Integer(10, 1, 1000)\n"
                                       "  space = hol.Space(size, torus=True)\n"
                                       "  food = hol.Grid(np.float64)\n"
                                       "  ants = Ants()\n"
                                       "  score = hol.Scalar()\n",
                                       body, NULL);

  hol_test_write_file (path, text);
}

static gboolean
init_twin (HolWorld *world, gpointer user_data, GError **error)
{
  HolTable *ants = hol_world_get_table (world, "ants");

  for (int i = 0; i < N_AGENTS; i++)
    {
      HolRow row = hol_table_add (ants);
      HolRandom random =
          hol_random_open (hol_world_get_stream (world, "place"), hol_table_get_ids (ants)[row]);

      hol_table_move (ants, row, hol_world_pick_anywhere (world, &random));
    }
  return TRUE;
}

static gboolean
step_twin (HolWorld *world, gpointer user_data, GError **error)
{
  HolTable *ants = hol_world_get_table (world, "ants");
  HolStream stream = hol_world_get_stream (world, "luck");
  HolRandom alone = hol_random_open (hol_world_get_stream (world, "weather"), 0);
  double *load = hol_table_get_f64 (ants, "load");
  guint n_rows;
  const HolRow *order = hol_table_shuffle (ants, stream, &n_rows);

  for (HolRow row = 0; row < N_AGENTS; row++)
    {
      HolRandom random = hol_random_open (stream, hol_table_get_ids (ants)[row]);

      load[row] += hol_random_uniform (&random, 1, 3);
      load[row] += hol_random_normal (&random, row, 2);
      load[row] += hol_random_int (&random, -3, 4);
      load[row] += hol_random_chance (&random, 0.3);
      load[row] += hol_random_binomial (&random, 1000, 0.2);
      load[row] += hol_random_poisson (&random, 40);
    }
  for (int cell = 0; cell < 100; cell++)
    {
      HolRandom random = hol_random_open (hol_world_get_stream (world, "rain"), cell);

      hol_world_get_f64 (world, "food")[cell] += hol_random_uniform (&random, 0, 1);
    }
  *hol_world_get_scalar (world, "score") += hol_random_uniform (&alone, 0, 1) + order[7];
  return TRUE;
}

static void
describe_twin (HolSchema *schema)
{
  hol_schema_add_int (schema, "size", NULL, 10, 1, 1000);
  hol_schema_set_space (schema, "size", "size", NULL);
  hol_schema_set_torus (schema, NULL);
  hol_schema_add_grid (schema, "food", HOL_TYPE_F64);
  hol_schema_add_table (schema, "ants");
  hol_schema_add_column (schema, "ants", "x", HOL_TYPE_F32);
  hol_schema_add_column (schema, "ants", "y", HOL_TYPE_F32);
  hol_schema_add_column (schema, "ants", "load", HOL_TYPE_F64);
  hol_schema_add_scalar (schema, "score");
  hol_schema_set_init_func (schema, init_twin, NULL, NULL);
  hol_schema_set_step_func (schema, step_twin, NULL, NULL);
}

static char *
hash_after_steps (const HolRecipe *recipe)
{
  g_autoptr (HolSimulation) simulation = hol_test_start_recipe (recipe, 1);

  hol_test_advance (simulation, 3);
  return hol_test_hash_world (hol_simulation_get_world (simulation));
}

static void
test_streams (void)
{
  g_autoptr (HolModel) twin = hol_test_new_model (describe_twin);
  g_autoptr (HolRecipe) in_c = hol_recipe_new (twin);
  g_autoptr (HolRecipe) in_python = NULL;
  g_autofree char *expected = hash_after_steps (in_c);
  g_autofree char *found = NULL;

  /* A model of this name must not hide Python's own module. */
  write_model ("random.py", "  def init(self):\n"
                            "    import random; assert random.randint(1, 1) == 1\n"
                            "    self.ants.add(50)\n"
                            "  def step(self):\n"
                            "    ants = self.ants\n"
                            "    ants.load += ants.random('luck').uniform(1, 3)\n"
                            "    ants.load += ants.random('luck').normal(np.arange(50), 2)\n"
                            "    luck = ants.random('luck')\n"
                            "    ants.load += luck.integer(-3, 4)\n"
                            "    ants.load += luck.chance(0.3)\n"
                            "    ants.load += luck.binomial(1000, 0.2)\n"
                            "    ants.load += luck.poisson(40)\n"
                            "    self.food += self.space.random('rain').uniform()\n"
                            "    weather = self.random('weather').uniform()\n"
                            "    self.score += weather + ants.shuffled('luck')[7]\n");
  in_python = hol_test_new_recipe ("random.py", NULL, 1);
  found = hash_after_steps (in_python);
  g_assert_cmpstr (found, ==, expected);
}

/* Each of these models asserts its claims against NumPy, and counts the steps that it survives. */
static void
test_claims (gconstpointer name)
{
  g_autofree char *path = g_strdup_printf (HOL_TEST_PYTHON_DIR "/%s.py", (const char *) name);
  g_autoptr (HolSimulation) simulation = hol_test_start (path, NULL, 1);

  hol_test_advance (simulation, 3);
  g_assert_cmpfloat (hol_test_observe (simulation, "passed"), ==, 3);
}

static void
test_declarations (void)
{
  g_autoptr (HolSimulation) simulation =
      hol_test_start (HOL_TEST_PYTHON_DIR "/declarations.py", "preset=harsh", 1);
  HolWorld *world = hol_simulation_get_world (simulation);
  const HolSchema *schema = world->schema;
  const HolParam *rate = hol_list_find (&schema->params, "birth_rate");
  const HolObservable *deaths = hol_list_find (&schema->observables, "starved");
  const HolLayer *marks = g_ptr_array_index (schema->layers, 2);
  g_autofree double *values = g_memdup2 (world->values, schema->params.items->len * sizeof *values);
  g_autoptr (GError) error = NULL;
  HolSuggestion suggestion;

  g_assert_cmpstr (schema->summary, ==, "Everything that can be declared.");
  g_assert_cmpstr (schema->description, ==, "Over two lines.");
  g_assert_cmpstr (rate->name.label, ==, "Birth rate");
  g_assert_cmpfloat (rate->slider_max, ==, 0.5);
  g_assert_cmpint (rate->flags, ==, HOL_PARAM_ADVANCED);
  g_assert_cmpstr (deaths->deaths_of, ==, "voles");
  g_assert_cmpint (marks->shape, ==, HOL_SHAPE_ARROW);
  g_assert_cmphex (marks->color, ==, 0x123456);
  g_assert_cmpuint (schema->layers->len, ==, 5);
  g_assert_true (world->is_torus);

  hol_test_use_tool (simulation, "sow", (HolPoint){ 0.5, 0.5 }, 1);
  g_assert_cmpfloat (hol_test_observe (simulation, "seeds"), ==, 5);
  g_assert_cmpfloat (hol_test_observe (simulation, "voles_mass"), ==, 20);
  g_assert_cmpfloat (hol_test_observe (simulation, "biomass"), ==, 60);
  g_assert_cmpfloat (hol_test_observe (simulation, "richness"), ==, 1);

  hol_test_advance (simulation, 100);
  g_assert_cmpfloat (world->time, ==, 1.5);

  values[rate->name.index] = 0.9;
  g_assert_false (hol_world_check_values (world->schema, values, &suggestion, &error));
  g_assert_error (error, HOL_ERROR, HOL_ERROR_INVALID);
  g_assert_cmpstr (error->message, ==, "declarations: too many births");
  g_assert_true (suggestion.param == rate);
  g_assert_cmpfloat (suggestion.value, ==, 0.8);
}

typedef struct
{
  const char *name;
  const char *body;
  const char *message;
} Mistake;

#define STEP "  def step(self):\n    "

static const Mistake mistakes[] = {
  { "an-exception", STEP "1 / 0\n",
    "bad.py:14: ZeroDivisionError: division by zero\nTraceback (most recent call last):\n"
    "  File \"bad.py\", line 14, in step\n    1 / 0" },
  { "exit", STEP "sys.exit(3)\n", "bad.py:14: SystemExit: 3" },
  { "exit-on-loading", "sys.exit()\n", "bad.py:13: SystemExit" },
  { "endless-recursion", STEP "self.step()\n", "RecursionError" },
  { "bad-syntax", "  def step(self)\n", "bad.py:13: SyntaxError" },
  { "two-models", "class Other(hol.Model): pass\n", "this has 2" },
  { "a-bad-colour", "  layers = [hol.Marks(ants, 'red')]\n", "bad.py:13: ValueError: 'red'" },
  { "a-bad-type", "  soil = hol.Grid(np.int64)\n", "'int64' is not one of 'uint8'" },
  { "an-undeclared-attribute", STEP "self.age = 1\n", "'age' is not declared" },
  { "setting-a-parameter", STEP "self.size = 1\n", "cannot set 'size'" },
  { "a-kept-slice", STEP "kept.append(self.food[2:][::2])\n", "kept food after" },
  { "a-kept-self", STEP "kept.append(self); kept[0].food\n", "kept from an earlier call" },
  { "state-in-validate", "  def validate(self): self.food\n", "no state yet" },
  { "an-observable-that-writes", "  @hol.observable()\n  def n(self): self.food[0] = 1\n",
    "read-only" },
  { "an-observable-that-breeds", "  @hol.observable()\n  def n(self): self.ants.add()\n",
    "must not change the state" },
  { "a-row-that-is-not-there", STEP "self.ants.add(2); self.ants.remove([2])\n", "IndexError" },
  { "a-negative-row", STEP "self.ants.add(2); self.ants.remove([-1])\n", "rows from 0" },
  { "too-many-births", STEP "self.ants.add(10**30)\n", "limit of 50 million" },
  { "births-with-no-room", STEP "self.ants.load; self.ants.add(10**6)\n", "ants.reserve()" },
  { "a-negative-distance", STEP "self.ants.nearest(self.ants, -1)\n", "0 or more" },
  { "a-negative-mean", STEP "self.random('a').poisson(-1)\n", "needs a mean" },
  { "a-position-that-is-nan", STEP "self.ants.add(); self.ants.move(np.nan, 0)\n",
    "ants.x is no longer a finite number" },
};

static void
test_mistake (gconstpointer data)
{
  const Mistake *mistake = data;
  g_autoptr (HolModel) model = NULL;
  g_autoptr (HolRecipe) recipe = NULL;
  g_autoptr (HolSimulation) simulation = NULL;
  g_autoptr (HolSeries) series = NULL;
  g_autoptr (GError) error = NULL;

  write_model ("bad.py", mistake->body);
  model = hol_catalog_open (hol_test_get_catalog (), "bad.py", &error);
  if (model != NULL)
    simulation = hol_simulation_new (recipe = hol_recipe_new (model), 1, &error);
  if (simulation != NULL)
    series = hol_test_try_record (simulation, 2, 1, &error);

  g_assert_nonnull (error);
  hol_assert_contains (error->message, mistake->message);
}

/* The second run reads and writes what the first kept, after the first has been freed. */
static void
test_kept_memory (void)
{
  g_autoptr (HolRecipe) recipe = NULL;
  g_autoptr (HolSimulation) second = NULL;
  HolSimulation *first;

  write_model ("keeper.py", STEP "if kept:\n"
                                 "      self.score = sum(array.sum() for array in kept)\n"
                                 "      for array in kept: array[...] = 1\n"
                                 "    else:\n"
                                 "      self.food = 2; self.ants.add(10, load=3)\n"
                                 "      kept.extend([self.food, self.ants.load])\n");
  recipe = hol_test_new_recipe ("keeper.py", "size=500", 1);
  first = hol_test_start_recipe (recipe, 1);
  g_assert_false (hol_simulation_advance (first, 1, NULL));
  g_assert_cmpfloat (hol_test_observe (first, "food"), ==, 2);
  hol_simulation_free (first);

  second = hol_test_start_recipe (recipe, 1);
  hol_test_advance (second, 1);
  g_assert_cmpfloat (hol_test_observe (second, "score"), ==, 2 * 500 * 500 + 3 * 10);
  g_assert_cmpfloat (hol_test_observe (second, "food"), ==, 0);
}

static void
get_stuck (HolRun *run)
{
  while (hol_run_is_busy (run))
    g_main_context_iteration (NULL, TRUE);
  g_assert_cmpint (hol_run_get_state (run), ==, HOL_RUN_READY);

  g_unlink ("stuck");
  hol_run_advance (run, 1);
  while (!g_file_test ("stuck", G_FILE_TEST_EXISTS))
    g_usleep (10 * G_TIME_SPAN_MILLISECOND);
}

static void
test_endless_step (void)
{
  g_autoptr (HolRecipe) recipe = NULL;
  HolRun *run;

  write_model ("endless.py", STEP "import time; open('stuck', 'w').close()\n"
                                  "    while True:\n"
                                  "      try: time.sleep(0.01)\n"
                                  "      except Exception: pass\n");
  recipe = hol_test_new_recipe ("endless.py", NULL, 1);
  run = hol_run_new (recipe);
  get_stuck (run);
  hol_run_restart (run);
  get_stuck (run);
  g_object_unref (run);
  hol_run_thread_wait_for_dismissed ();
}

static HolTestResult *
run_command (const char *command)
{
  g_autofree char *line =
      g_strconcat ("export ASAN_OPTIONS=detect_leaks=0; unset G_DEBUG; ", command, NULL);

  return hol_test_shell (line);
}

static void
test_ctrl_c (void)
{
  g_autoptr (HolTestResult) result = NULL;

  write_model ("loop.py", STEP "print('hello')\n"
                               "    if self.steps == 2: os.kill(os.getpid(), signal.SIGINT)\n"
                               "    while self.steps == 2: pass\n");
  result = run_command ("holling run loop.py");
  g_assert_cmpint (result->status, ==, 128 + SIGINT);
  g_assert_cmpstr (result->out, ==, "step,time,food,ants,score\n0,0,0,0,0\n1,1,0,0,0\n2,2,0,0,0\n");
  hol_assert_contains (result->err, "hello");
}

static void
test_profiler (void)
{
  g_autoptr (HolTestResult) result = NULL;

  write_model ("profiled.py",
               STEP "import cProfile; self.score = cProfile.Profile().runcall(lambda: 42)\n");
  result = run_command ("timeout -s KILL 120 holling run profiled.py --steps 2");
  g_assert_cmpint (result->status, ==, 0);
  hol_assert_contains (result->out, "\n2,2,0,0,42\n");
}

static void
test_virtualenv (void)
{
  g_autoptr (HolTestResult) result = NULL;

  write_model ("uses-venv.py", STEP "import answer; self.score = answer.VALUE\n");
  result =
      run_command (HOL_TEST_PYTHON " -m venv --without-pip venv && . venv/bin/activate"
                                   " && ! python3 -c 'import gi'"
                                   " && (cd venv/lib/*/site-packages; echo VALUE=42 >answer.py)"
                                   " && holling run uses-venv.py --steps 1");
  g_assert_cmpint (result->status, ==, 0);
  hol_assert_contains (result->out, "\n1,1,0,0,42\n");
}

static void
test_missing_package (gconstpointer data)
{
  const char *package = data;
  g_autofree char *prelude = g_strdup_printf (
      "export PYTHONPATH=$PWD/without-%s; mkdir -p $PYTHONPATH; "
      "echo 'open(\"imported-%s\", \"w\"); raise ImportError(\"gone\")' > $PYTHONPATH/%s.py; ",
      package, package, package);
  g_autofree char *others = g_strconcat (prelude, "holling list && holling run logistic", NULL);
  g_autofree char *python = g_strconcat (prelude, "holling run plain.py", NULL);
  g_autofree char *witness = g_strconcat ("imported-", package, NULL);
  g_autoptr (HolTestResult) without_python = run_command (others);
  g_autoptr (HolTestResult) with_python = NULL;

  g_assert_cmpint (without_python->status, ==, 0);
  g_assert_cmpstr (without_python->err, ==, "");
  g_assert_false (g_file_test (witness, G_FILE_TEST_EXISTS));

  write_model ("plain.py", "");
  with_python = run_command (python);
  g_assert_true (g_file_test (witness, G_FILE_TEST_EXISTS));
  g_assert_cmpint (with_python->status, ==, 1);
  hol_assert_contains (with_python->err, "apt install python3-gi python3-numpy");
  hol_assert_contains (with_python->err, "gone");
  g_assert_null (strstr (with_python->err, "WARNING"));
}

int
main (int argc, char **argv)
{
  hol_test_init (&argc, &argv);
  g_test_add_func ("/python/draws-the-same-numbers-as-c", test_streams);
  g_test_add_func ("/python/declarations-reach-the-schema", test_declarations);
  g_test_add_data_func ("/python/searches-agree-with-brute-force", "searches", test_claims);
  g_test_add_data_func ("/python/births-and-deaths-keep-views-true", "lives", test_claims);
  g_test_add_func ("/python/a-kept-array-outlives-its-run-harmlessly", test_kept_memory);
  g_test_add_func ("/python/an-endless-step-yields-to-restart-and-close", test_endless_step);
  g_test_add_func ("/python/an-endless-step-yields-to-ctrl-c", test_ctrl_c);
  g_test_add_func ("/python/a-step-can-be-profiled", test_profiler);
  g_test_add_func ("/python/works-in-a-virtualenv", test_virtualenv);
  g_test_add_data_func ("/python/only-py-files-need-pygobject", "gi", test_missing_package);
  g_test_add_data_func ("/python/only-py-files-need-numpy", "numpy", test_missing_package);
  for (guint i = 0; i < G_N_ELEMENTS (mistakes); i++)
    {
      g_autofree char *path = g_strconcat ("/python/explains/", mistakes[i].name, NULL);

      g_test_add_data_func (path, &mistakes[i], test_mistake);
    }
  return g_test_run ();
}
