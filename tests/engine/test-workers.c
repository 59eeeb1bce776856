/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-test.h"

#include <engine/hol-course.h>
#include <engine/input/hol-input-file.h>
#include <engine/run/hol-run-thread.h>
#include <engine/run/hol-run.h>
#include <glib/gstdio.h>
#include <holling/host/hol-world-bytes.h>
#include <signal.h>

typedef struct
{
  const char *how;
  const char *told;
} Fault;

static const Fault faults[] = {
  { "crash", "crashed with signal SIGSEGV" },
  { "exit", "exited with status 3" },
  { "hang", "did not answer" },
};

static void
set_fault (const char *place, const char *how)
{
  g_autofree char *text = g_strconcat (place, " ", how, NULL);

  g_unlink ("misbehaving");
  hol_test_write_file ("fault", text);
}

static HolRecipe *
new_recipe (HolCatalog *catalog, const char *name)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (HolModel) model = hol_catalog_open (catalog, name, &error);

  g_assert_no_error (error);
  return hol_recipe_new (model);
}

static HolRun *
start_fragile (void)
{
  g_autoptr (HolCatalog) catalog = NULL;
  g_autoptr (HolRecipe) recipe = NULL;
  HolRun *run;

  g_unlink ("fault");
  hol_test_install_fragile (1);
  catalog = hol_catalog_new_guarded ();
  recipe = new_recipe (catalog, "fragile");
  run = hol_run_new (recipe);
  hol_wait_until (!hol_run_is_busy (run));
  g_assert_cmpint (hol_run_get_state (run), ==, HOL_RUN_READY);
  return run;
}

static void
settle (HolRun *run, const Fault *fault)
{
  if (fault != NULL && g_str_equal (fault->how, "hang"))
    {
      hol_wait_until (g_file_test ("misbehaving", G_FILE_TEST_EXISTS));
      hol_run_interrupt (run);
    }
  hol_wait_until (!hol_run_is_busy (run));
}

static void
end (HolRun *run)
{
  g_object_unref (run);
  hol_run_thread_wait_for_dismissed ();
}

static void
assert_branch (HolRun *run, guint64 step, double count)
{
  g_autoptr (HolBranch) branch = hol_run_copy_branch (run);

  g_assert_cmpuint (branch->last->world->step, ==, step);
  g_assert_cmpuint (branch->n_rows, ==, step + 1);
  g_assert_cmpfloat (branch->last->world->scalars[0], ==, count);
}

static void
set_rate (HolRun *run, double rate)
{
  hol_run_set_value (run, hol_list_find (&hol_run_get_model (run)->schema->params, "rate"), rate);
}

static gboolean
keep_row (gpointer data, const double *row, GError **error)
{
  GArray *rows = data;

  g_array_append_vals (rows, row, 1);
  return TRUE;
}

/* With a slider, a brush and a restored checkpoint on the way. */
static HolSnapshot *
put_through_paces (const HolRecipe *recipe, GArray *rows)
{
  const HolSchema *schema = recipe->model->schema;
  g_autoptr (HolSimulation) first = hol_test_start_recipe (recipe, 1);
  g_autoptr (HolSimulation) second = NULL;
  g_autoptr (HolSnapshot) middle = NULL;
  g_autoptr (GError) error = NULL;
  HolCourse course = { 7,
                       INFINITY,
                       2,
                       HOL_COURSE_FIRST_ROW | HOL_COURSE_LAST_ROW,
                       .take_row = keep_row,
                       .user_data = rows };

  hol_simulation_keep_trails (first, NULL);
  hol_simulation_follow (first, &course, NULL, &error);
  g_assert_no_error (error);
  if (hol_list_length (&schema->tools) > 0)
    hol_test_use_tool (first, ((HolNamed *) hol_list_get (&schema->tools, 0))->id,
                       (HolPoint){ 5, 6, 0 }, 3);

  middle = hol_simulation_take_snapshot (first);
  second = hol_simulation_resume (hol_simulation_get_recipe (first), hol_world_copy (middle->world),
                                  hol_simulation_count_applied (first), 1, &error);
  g_assert_no_error (error);
  hol_simulation_keep_trails (second, middle->trails);
  course.last_step = 12;
  hol_simulation_follow (second, &course, NULL, &error);
  g_assert_no_error (error);
  return hol_simulation_take_snapshot (second);
}

static GArray *
new_rows (const HolSchema *schema)
{
  return g_array_new (FALSE, FALSE,
                      (HOL_ROW_VALUES + hol_list_length (&schema->observables)) * sizeof (double));
}

static void
assert_same_trails (GPtrArray *a, GPtrArray *b)
{
  g_assert_cmpuint (a->len, ==, b->len);
  for (guint i = 0; i < a->len; i++)
    {
      GPtrArray *frames = a->pdata[i];
      GPtrArray *others = b->pdata[i];

      g_assert_cmpuint (frames->len, ==, others->len);
      for (guint j = 0; j < frames->len; j++)
        {
          gsize size;
          const HolTrailPoint *points = g_bytes_get_data (frames->pdata[j], &size);
          const HolTrailPoint *twins = g_bytes_get_data (others->pdata[j], NULL);

          g_assert_cmpuint (size, ==, g_bytes_get_size (others->pdata[j]));
          for (gsize k = 0; k < size / sizeof *points; k++)
            g_assert_true (points[k].id == twins[k].id
                           && points[k].position[0] == twins[k].position[0]);
        }
    }
}

static void
assert_same_run (const HolRecipe *here, const HolRecipe *away)
{
  g_autoptr (GArray) rows_here = new_rows (here->model->schema);
  g_autoptr (GArray) rows_away = new_rows (away->model->schema);
  g_autoptr (HolSnapshot) last_here = put_through_paces (here, rows_here);
  g_autoptr (HolSnapshot) last_away = put_through_paces (away, rows_away);
  g_autoptr (GBytes) state_here = hol_world_to_bytes (last_here->world);
  g_autoptr (GBytes) state_away = hol_world_to_bytes (last_away->world);

  g_assert_true (g_bytes_equal (state_here, state_away));
  g_assert_cmpmem (rows_here->data, rows_here->len * g_array_get_element_size (rows_here),
                   rows_away->data, rows_away->len * g_array_get_element_size (rows_away));
  assert_same_trails (last_here->trails, last_away->trails);
}

static void
give_declared_inputs (HolRecipe *recipe)
{
  static const char *const texts[] = {
    [HOL_INPUT_SERIES] = "time,value\n0,1\n0.1,3\n99,3\n",
    [HOL_INPUT_MAP] =
        "ncols 3\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 1\nNODATA_value -9\n1 -9 0\n0 0 1\n",
    [HOL_INPUT_TABLE] = "x,y,area\n1,2,3\n2,2,1\n3,1,2\n",
  };
  const HolList *inputs = &recipe->model->schema->inputs;
  g_autoptr (GStrvBuilder) notes = g_strv_builder_new ();

  for (guint i = 0; i < hol_list_length (inputs); i++)
    {
      const HolParam *input = hol_list_get (inputs, i);

      hol_test_write_file ("input.txt", texts[input->input_kind]);
      g_assert_true (hol_recipe_read_input (recipe, input, "input.txt", NULL, notes, NULL, NULL));
    }
}

static void
test_same_bits (void)
{
  GPtrArray *models = hol_catalog_get_models (hol_test_get_catalog ());
  g_autofree char *link = g_build_filename (g_get_user_data_dir (), "holling", "plugins", NULL);
  g_autoptr (HolCatalog) guarded = NULL;
  guint n_remote = 0;

  hol_test_adopt_built_in_plugins ();
  guarded = hol_catalog_new_guarded ();
  g_assert_cmpuint (hol_catalog_get_problems (guarded)->len, ==, 0);

  for (guint i = 0; i < models->len; i++)
    {
      g_autoptr (HolRecipe) here = hol_recipe_new (models->pdata[i]);
      g_autoptr (HolRecipe) away = new_recipe (guarded, here->model->schema->id);

      g_test_message ("%s", here->model->schema->id);
      n_remote += away->model->schema->remote.user_data != NULL;
      g_assert_cmpstr (here->model->revision, !=, away->model->revision);
      give_declared_inputs (here);
      give_declared_inputs (away);
      assert_same_run (here, away);
    }
  g_assert_cmpuint (n_remote, >=, 5);
  g_unlink (link);
}

static void
test_fault_in_step (gconstpointer data)
{
  const Fault *fault = data;
  HolRun *run = start_fragile ();

  set_fault ("step", fault->how);
  hol_run_advance (run, 500);
  settle (run, fault);
  g_assert_cmpint (hol_run_get_state (run), ==, HOL_RUN_FAILED);
  hol_assert_contains (hol_run_get_message (run), "Fragile Things");
  hol_assert_contains (hol_run_get_message (run), fault->told);
  assert_branch (run, 100, 100);

  /* Its past is still there to look at, and to go on from. */
  g_unlink ("fault");
  hol_run_seek (run, 40);
  settle (run, NULL);
  g_assert_cmpfloat (hol_run_get_snapshot (run)->world->scalars[0], ==, 40);
  hol_run_advance (run, 160);
  settle (run, NULL);
  assert_branch (run, 200, 200);
  end (run);
}

static void
test_fault_in_tool (gconstpointer data)
{
  const Fault *fault = data;
  HolRun *run = start_fragile ();
  const HolTool *tool = hol_list_get (&hol_run_get_model (run)->schema->tools, 0);

  set_fault ("tool", fault->how);
  hol_run_advance (run, 10);
  settle (run, NULL);
  hol_run_use_tool (run, tool, (HolPoint){ 0 }, 0.5);
  settle (run, fault);
  hol_assert_contains (hol_run_get_message (run), fault->told);
  assert_branch (run, 10, 10);

  hol_run_undo (run);
  hol_run_advance (run, 10);
  settle (run, NULL);
  assert_branch (run, 20, 20);
  end (run);
}

static void
test_fault_in_validate (gconstpointer data)
{
  const Fault *fault = data;
  HolRun *run = start_fragile ();
  HolSuggestion suggestion;

  set_fault ("validate", fault->how);
  set_rate (run, 7);
  settle (run, fault);
  hol_assert_contains (hol_run_get_refusal (run, &suggestion), fault->told);

  set_rate (run, 13);
  settle (run, NULL);
  g_assert_cmpstr (hol_run_get_refusal (run, &suggestion), ==, "fragile: 13 is unlucky");
  g_assert_cmpfloat (suggestion.value, ==, 12);

  set_rate (run, 3);
  hol_run_advance (run, 10);
  settle (run, NULL);
  assert_branch (run, 10, 30);
  end (run);
}

static void
test_fault_in_init (gconstpointer data)
{
  const Fault *fault = data;
  HolRun *run = start_fragile ();
  HolSuggestion suggestion;

  hol_run_advance (run, 10);
  settle (run, NULL);
  set_fault ("init", fault->how);
  hol_run_restart (run);
  settle (run, fault);
  hol_assert_contains (hol_run_get_refusal (run, &suggestion), fault->told);
  assert_branch (run, 10, 10);
  end (run);
}

static void
test_fault_in_load (gconstpointer data)
{
  const Fault *fault = data;
  g_autoptr (HolCatalog) catalog = NULL;
  GPtrArray *problems;

  hol_test_install_fragile (1);
  set_fault ("load", fault->how);
  catalog = hol_catalog_new_guarded ();
  problems = hol_catalog_get_problems (catalog);
  g_assert_cmpuint (problems->len, ==, 1);
  hol_assert_contains ((char *) problems->pdata[0], "\"fragile\"");
  hol_assert_contains ((char *) problems->pdata[0], fault->told);
  g_assert_true (hol_catalog_knows (catalog, "wolf-sheep"));
}

static void
test_rebuilt (void)
{
  HolRun *run = start_fragile ();
  g_autoptr (HolCatalog) catalog = NULL;
  g_autoptr (HolRecipe) recipe = NULL;
  g_autoptr (HolSimulation) simulation = NULL;

  hol_run_advance (run, 50);
  settle (run, NULL);
  hol_test_install_fragile (2);

  catalog = hol_catalog_new_guarded ();
  recipe = new_recipe (catalog, "fragile");
  g_assert_cmpstr (recipe->model->revision, !=, hol_run_get_model (run)->revision);
  simulation = hol_test_start_recipe (recipe, 1);
  hol_test_advance (simulation, 10);
  g_assert_cmpfloat (hol_test_observe (simulation, "count"), ==, 20);

  /* The old run never goes on with the new code. */
  hol_run_seek (run, 20);
  hol_run_advance (run, 60);
  settle (run, NULL);
  assert_branch (run, 80, 80);

  set_fault ("step", "crash");
  hol_run_advance (run, 60);
  settle (run, NULL);
  g_unlink ("fault");
  hol_run_seek (run, 200);
  settle (run, NULL);
  hol_assert_contains (hol_run_get_message (run), "rebuilt");
  assert_branch (run, 80, 80);
  end (run);
}

static void
test_stall (void)
{
  HolRun *run = start_fragile ();

  set_fault ("step", "hang");
  hol_run_advance (run, 500);
  g_assert_false (hol_run_is_stalled (run));
  hol_wait_until (hol_run_is_stalled (run));

  g_unlink ("fault");
  hol_run_restart (run);
  settle (run, NULL);
  g_assert_false (hol_run_is_stalled (run));
  g_assert_cmpint (hol_run_get_state (run), ==, HOL_RUN_READY);
  end (run);
}

static void
add_faults (const char *claim, GTestDataFunc test)
{
  for (guint i = 0; i < G_N_ELEMENTS (faults); i++)
    {
      g_autofree char *path = g_strdup_printf ("/workers/%s/%s", claim, faults[i].how);

      g_test_add_data_func (path, &faults[i], test);
    }
}

int
main (int argc, char **argv)
{
  hol_test_init (&argc, &argv);

  g_test_add_func ("/workers/every-model-has-the-same-bits-in-one", test_same_bits);
  g_test_add_func ("/workers/a-rebuilt-plugin-is-another-model", test_rebuilt);
  g_test_add_func ("/workers/an-endless-step-is-noticed-and-yields-to-a-restart", test_stall);
  add_faults ("a-bad-step-leaves-the-last-good-one", test_fault_in_step);
  add_faults ("a-bad-tool-can-be-undone", test_fault_in_tool);
  add_faults ("a-bad-check-is-a-refusal", test_fault_in_validate);
  add_faults ("a-bad-start-keeps-the-old-run", test_fault_in_init);
  add_faults ("a-bad-plugin-costs-only-itself", test_fault_in_load);
  return g_test_run ();
}
