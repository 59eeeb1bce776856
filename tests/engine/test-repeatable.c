/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-test.h"

#include <holling/host/hol-values.h>

#define N_STEPS 24

/* Large enough that every parallel loop has several parts. */
static HolRecipe *
new_recipe (const HolModel *model)
{
  static const char *const enlargements[][2] = { { "height", "811" }, { "walkers", "100000" } };
  HolRecipe *recipe = hol_test_new_recipe (model->schema->id, NULL, 7);
  const HolList *tools = &model->schema->tools;

  for (guint i = 0; i < G_N_ELEMENTS (enlargements); i++)
    {
      const HolParam *param = hol_list_find (&model->schema->params, enlargements[i][0]);
      g_autoptr (GError) error = NULL;

      if (param != NULL)
        hol_param_parse (param, enlargements[i][1], &recipe->values[param->name.index], &error);
      g_assert_no_error (error);
    }

  for (guint i = 0; i < 2 && model->schema->size_params[i] != NULL; i++)
    {
      const HolParam *side = hol_list_find (&model->schema->params, model->schema->size_params[i]);

      recipe->values[side->name.index] = MAX (recipe->values[side->name.index], 333);
    }
  g_assert_true (hol_recipe_check (recipe, NULL, NULL));

  for (guint i = 0; i < hol_list_length (tools); i++)
    hol_recipe_add_event (recipe, &(HolEvent){ .step = 5 + i / 2,
                                               .tool = hol_list_get (tools, i),
                                               .at = { 9, 9 },
                                               .radius = 3 });
  return recipe;
}

/* The state at the end, and the observables then. */
static char *
run (const HolRecipe *recipe, guint n_threads, guint64 every)
{
  g_autoptr (HolSimulation) simulation = hol_test_start_recipe (recipe, n_threads);
  HolWorld *world = hol_simulation_get_world (simulation);
  g_autoptr (HolSeries) series =
      hol_test_try_record (simulation, hol_world_get_time_after (world, N_STEPS), every, NULL);
  g_autofree char *hash = hol_test_hash_world (world);
  GString *outcome = g_string_new (hash);

  g_assert_cmpuint (world->step, ==, N_STEPS);
  for (guint i = 0; i < series->columns->len; i++)
    g_string_append_printf (outcome, " %a",
                            hol_series_column_get_values (hol_series_get_column (
                                series, i))[hol_series_get_n_rows (series) - 1]);
  return g_string_free (outcome, FALSE);
}

static void
test_same_bits (gconstpointer model)
{
  static const guint settings[][2] = { { 2, 1 }, { 5, 7 }, { 1, 1000 } };
  g_autoptr (HolRecipe) recipe = new_recipe (model);
  g_autofree char *expected = run (recipe, 1, 1);

  for (guint i = 0; i < G_N_ELEMENTS (settings); i++)
    {
      g_autofree char *outcome = run (recipe, settings[i][0], settings[i][1]);

      g_assert_cmpstr (outcome, ==, expected);
    }
}

/* libholling chooses its vectors once, so each width takes a process. */
static void
test_vector_widths (void)
{
  g_autoptr (HolTestResult) result = hol_test_shell (
      "set -e; for width in baseline avx2 avx512; do export HOLLING_VECTORS=$width; "
      "holling run random-walk --set walkers=1003 --steps 9 --table walkers=$width > /dev/null; "
      "holling run wolf-sheep --steps 30 >> $width; done; cmp baseline avx2; cmp baseline avx512");

  g_assert_cmpstr (result->out, ==, "");
  g_assert_cmpint (result->status, ==, 0);
}

static void
test_seeds_differ (void)
{
  g_autoptr (HolRecipe) recipe = hol_test_new_recipe ("boom-bust", NULL, 1);
  g_autofree char *first = run (recipe, 1, 1);
  g_autofree char *second = NULL;

  recipe->seed++;
  second = run (recipe, 1, 1);
  g_assert_cmpstr (first, !=, second);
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
      g_autofree char *path = g_strconcat (
          "/repeatable/same-bits-at-any-thread-count-and-interval/", model->schema->id, NULL);

      g_test_add_data_func (path, model, test_same_bits);
    }
  g_test_add_func ("/repeatable/same-bits-at-any-vector-width", test_vector_widths);
  g_test_add_func ("/repeatable/another-seed-is-another-run", test_seeds_differ);
  return g_test_run ();
}
