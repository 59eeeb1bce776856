/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Every model in the catalog must run, or say clearly why not. A crash, a critical warning and a
 * sanitizer's report all fail the test. */

#include "hol-test.h"

#include <holling/host/hol-values.h>

#define N_STEPS 3
#define HUGE_RADIUS 1e12

/* Worlds are cut down for speed, and further when one side is stretched to its limit. */
#define SMALL_SIDE 50
#define NARROW_SIDE 4

static void
assert_clear (const GError *error)
{
  g_assert_nonnull (error);
  g_test_message ("  %s", error->message);
  g_assert_cmpuint (error->domain, ==, HOL_ERROR);
  g_assert_cmpint (error->code, !=, HOL_ERROR_UNKNOWN);
  g_assert_cmpuint (strlen (error->message), >, 10);
}

static void
assert_sane (HolSimulation *simulation)
{
  const HolList *observables = &hol_simulation_get_world (simulation)->schema->observables;
  g_autofree double *values = g_new (double, hol_list_length (observables));
  g_autoptr (GError) error = NULL;

  hol_simulation_observe (simulation, values, &error);
  g_assert_no_error (error);
  for (guint i = 0; i < hol_list_length (observables); i++)
    {
      const HolObservable *observable = hol_list_get (observables, i);

      g_assert_false (isinf (values[i]));
      if (observable->is_species || observable->deaths_of != NULL)
        g_assert_cmpfloat (values[i], >=, 0);
    }
}

/* Returns whether the steps were taken. Only equations may break down; a model in C may only meet
 * a limit. */
static gboolean
survive_steps (HolSimulation *simulation, guint n_steps)
{
  g_autoptr (GError) error = NULL;

  if (hol_simulation_advance (simulation, n_steps, &error))
    {
      assert_sane (simulation);
      return TRUE;
    }

  assert_clear (error);
  if (hol_simulation_get_recipe (simulation)->model->system == NULL)
    g_assert_error (error, HOL_ERROR, HOL_ERROR_LIMIT);
  return FALSE;
}

static void
survive_run (const HolRecipe *recipe, guint n_steps)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (HolSimulation) simulation = hol_simulation_new (recipe, 1, &error);

  if (simulation != NULL)
    survive_steps (simulation, n_steps);
  else
    assert_clear (error);
}

static gboolean
is_side (const HolSchema *schema, const HolParam *param)
{
  for (guint axis = 0; axis < G_N_ELEMENTS (schema->size_params); axis++)
    if (g_strcmp0 (schema->size_params[axis], param->name.id) == 0)
      return TRUE;
  return FALSE;
}

static void
limit_sides (HolRecipe *recipe, double side)
{
  const HolSchema *schema = recipe->model->schema;

  for (guint i = 0; i < hol_list_length (&schema->params); i++)
    {
      const HolParam *param = hol_list_get (&schema->params, i);

      if (is_side (schema, param))
        recipe->values[i] = CLAMP (side, param->min, recipe->values[i]);
    }
}

static guint
count_agents (HolSimulation *simulation)
{
  const HolWorld *world = hol_simulation_get_world (simulation);
  guint n_agents = 0;

  for (guint i = 0; i < hol_list_length (&world->schema->tables); i++)
    if (world->tables[i].ids != NULL)
      n_agents += world->tables[i].n_rows;
  return n_agents;
}

/* Sets to 0 each parameter that counts agents, or gives their density. Returns the indices of the
 * counts. */
static GArray *
remove_agents (HolRecipe *recipe)
{
  const HolList *params = &recipe->model->schema->params;
  GArray *counts = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < hol_list_length (params); i++)
    {
      const HolParam *param = hol_list_get (params, i);
      g_autoptr (HolSimulation) before = NULL;
      g_autoptr (HolSimulation) after = NULL;

      if (g_str_has_suffix (param->name.id, "_density") && param->min == 0)
        recipe->values[i] = 0;
      if (param->kind != HOL_KIND_INT || param->min != 0 || !(param->flags & HOL_PARAM_ON_RESET))
        continue;

      before = hol_test_start_recipe (recipe, 1);
      recipe->values[i] = 0;
      after = hol_simulation_new (recipe, 1, NULL);
      if (after != NULL && count_agents (after) < count_agents (before))
        g_array_append_val (counts, i);
      else
        recipe->values[i] = param->default_value;
    }
  return counts;
}

static void
use_every_tool (const HolRecipe *recipe)
{
  const HolList *tools = &recipe->model->schema->tools;
  const double radii[] = { 0, 1.5, HUGE_RADIUS };

  for (guint i = 0; i < hol_list_length (tools); i++)
    {
      const HolTool *tool = hol_list_get (tools, i);
      g_autoptr (HolSimulation) simulation = hol_test_start_recipe (recipe, 1);
      HolPoint size = hol_world_get_size (hol_simulation_get_world (simulation));

      for (guint j = 0; j < G_N_ELEMENTS (radii); j++)
        for (guint corner = 0; corner < 4; corner++)
          {
            HolPoint at = { corner & 1 ? nextafter (size.x, 0) : 0,
                            corner & 2 ? nextafter (size.y, 0) : 0 };

            hol_test_use_tool (simulation, tool->name.id, at, radii[j]);
            g_assert_true (survive_steps (simulation, 1));
          }
    }
}

static void
run_with_few_agents (HolModel *model, double side)
{
  g_autoptr (HolRecipe) recipe = hol_recipe_new (model);
  g_autoptr (GArray) counts = remove_agents (recipe);
  g_autoptr (HolSimulation) empty = NULL;

  limit_sides (recipe, side);
  empty = hol_test_start_recipe (recipe, 1);
  g_assert_cmpuint (count_agents (empty), ==, 0);
  g_assert_true (survive_steps (empty, N_STEPS));
  use_every_tool (recipe);

  for (guint i = 0; i < counts->len; i++)
    {
      g_autoptr (HolRecipe) with_one = hol_recipe_copy (recipe);
      g_autoptr (HolSimulation) alone = NULL;

      with_one->values[g_array_index (counts, guint, i)] = 1;
      alone = hol_test_start_recipe (with_one, 1);
      g_assert_cmpuint (count_agents (alone), ==, 1);
      g_assert_true (survive_steps (alone, 100));
    }
}

static void
test_few_agents (gconstpointer model)
{
  run_with_few_agents ((HolModel *) model, SMALL_SIDE);
}

static void
test_one_cell (gconstpointer model)
{
  g_autoptr (HolRecipe) recipe = hol_recipe_new ((HolModel *) model);

  limit_sides (recipe, 1);
  survive_run (recipe, 30);
  run_with_few_agents ((HolModel *) model, 1);
}

static void
test_extinction (gconstpointer model)
{
  g_autoptr (HolRecipe) recipe = hol_recipe_new ((HolModel *) model);
  g_autoptr (HolSimulation) simulation = hol_test_start_recipe (recipe, 1);
  HolWorld *world = hol_simulation_get_world (simulation);

  hol_test_advance (simulation, N_STEPS);
  for (guint i = 0; i < hol_list_length (&world->schema->tables); i++)
    hol_table_clear (&world->tables[i]);
  for (guint i = 0; i < hol_list_length (&world->schema->grids); i++)
    {
      const HolState *grid = hol_list_get (&world->schema->grids, i);

      memset (world->grids[i], 0, world->n_cells * hol_type_get_size (grid->type));
    }
  hol_simulation_reload (simulation);

  g_assert_true (survive_steps (simulation, N_STEPS));
  g_assert_cmpuint (count_agents (simulation), ==, 0);
}

static void
try_value (HolModel *model, const HolParam *param, double value)
{
  g_autoptr (HolRecipe) recipe = hol_recipe_new (model);
  gboolean is_vast =
      param->kind == HOL_KIND_INT && (param->flags & HOL_PARAM_ON_RESET) && value > HOL_MAX_SIDE;

  g_test_message ("%s=%g", param->name.id, value);
  limit_sides (recipe, is_side (model->schema, param) ? NARROW_SIDE : SMALL_SIDE);
  recipe->values[param->name.index] = CLAMP (value, -G_MAXDOUBLE, G_MAXDOUBLE);

  /* A step of millions of agents takes seconds, and is left for `-m thorough`. */
  survive_run (recipe, is_vast && !g_test_thorough () ? 0 : N_STEPS);
}

/* Also true if the value is refused beforehand. */
static gboolean
can_step_at_zero (HolModel *model, const HolParam *param)
{
  g_autoptr (HolRecipe) recipe = hol_recipe_new (model);
  g_autoptr (HolSimulation) simulation = NULL;

  limit_sides (recipe, SMALL_SIDE);
  recipe->values[param->name.index] = 0;
  simulation = hol_simulation_new (recipe, 1, NULL);
  return simulation == NULL || survive_steps (simulation, 1);
}

static void
test_ends_of_ranges (gconstpointer data)
{
  HolModel *model = (HolModel *) data;

  for (guint i = 0; i < hol_list_length (&model->schema->params); i++)
    {
      const HolParam *param = hol_list_get (&model->schema->params, i);

      try_value (model, param, param->min);
      try_value (model, param, param->max);

      /* What a model divides by must not be allowed to be 0. */
      if (model->system != NULL && param->min <= 0 && param->max >= 0)
        g_assert_true (can_step_at_zero (model, param));
    }
}

static void
test_presets (gconstpointer data)
{
  HolModel *model = (HolModel *) data;

  for (guint i = 0; i < hol_list_length (&model->schema->presets); i++)
    {
      const HolPreset *preset = hol_list_get (&model->schema->presets, i);
      g_autoptr (HolRecipe) recipe = hol_recipe_new (model);
      g_autoptr (HolSimulation) simulation = NULL;

      g_assert_true (hol_values_load_preset (model->schema, recipe->values, preset->name.id, NULL));
      simulation = hol_test_start_recipe (recipe, 1);
      g_assert_true (survive_steps (simulation, 20));
    }
}

static void
test_tools (gconstpointer model)
{
  g_autoptr (HolRecipe) recipe = hol_recipe_new ((HolModel *) model);

  use_every_tool (recipe);
}

static void
add_test (const HolModel *model, const char *claim, GTestDataFunc test)
{
  g_autofree char *path = g_strdup_printf ("/extremes/%s/survives-%s", model->schema->id, claim);

  g_test_add_data_func (path, model, test);
}

int
main (int argc, char **argv)
{
  GPtrArray *models;

  hol_test_init (&argc, &argv);
  models = hol_catalog_get_models (hol_test_get_catalog ());
  g_assert_cmpuint (models->len, >, 0);

  for (guint i = 0; i < models->len; i++)
    {
      const HolModel *model = g_ptr_array_index (models, i);

      if (model->schema->size_params[0] != NULL)
        {
          add_test (model, "no-agents-and-one", test_few_agents);
          add_test (model, "a-world-of-one-cell", test_one_cell);
          add_test (model, "extinction", test_extinction);
        }
      if (hol_list_length (&model->schema->presets) > 0)
        add_test (model, "every-preset", test_presets);
      if (hol_list_length (&model->schema->tools) > 0)
        add_test (model, "every-tool-at-every-corner", test_tools);
      add_test (model, "each-end-of-each-range", test_ends_of_ranges);
    }
  return g_test_run ();
}
