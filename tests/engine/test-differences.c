/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <engine/compare/hol-placement.h>
#include <engine/compare/hol-recipe-differences.h>
#include <engine/hol-journal-marks.h>
#include <hol-test.h>

static const HolParam *
set_at (HolRecipe *recipe, guint64 step, const char *id, double value)
{
  const HolParam *param = hol_list_find (&recipe->model->schema->params, id);

  hol_recipe_add_event (recipe, &(HolEvent){ .step = step, .param = param, .value = value });
  return param;
}

static void
assert_mark (const GArray *marks, guint index, double from, double to, const char *text)
{
  const HolMark *mark = &g_array_index (marks, HolMark, index);

  g_assert_cmpfloat_with_epsilon (mark->from, from, 1e-9);
  g_assert_cmpfloat_with_epsilon (mark->to, to, 1e-9);
  hol_assert_contains (mark->label, text);
}

static void
test_marks (void)
{
  g_autoptr (HolRecipe) recipe = hol_test_new_recipe ("field", "dt=0.1 c_g=1", 1);
  const HolTool *tool = hol_list_get (&recipe->model->schema->tools, 0);
  g_autoptr (GArray) wide = NULL;
  g_autoptr (GArray) close = NULL;
  g_autoptr (GArray) later = NULL;
  g_autoptr (GArray) dragged = NULL;

  for (guint i = 0; i < 3; i++)
    {
      set_at (recipe, 100 + i, "c_g", 2 + i);
      hol_recipe_add_event (recipe, &(HolEvent){ .step = 101 + i, .tool = tool });
    }
  set_at (recipe, 200, "dt", 0.05);
  set_at (recipe, 400, "c_g", 0.5);
  wide = hol_recipe_list_marks (recipe, 0, 100);
  close = hol_recipe_list_marks (recipe, 0, 1);
  later = hol_recipe_list_marks (recipe, 7, 100);

  g_assert_cmpuint (wide->len, ==, 4);
  assert_mark (wide, 0, 10, 10.2, "1 → 4, in 3 moves");
  assert_mark (wide, 1, 10.1, 10.3, "used 3 times");
  assert_mark (wide, 3, 30, 30, "4 → 0.5");
  g_assert_cmpuint (close->len, ==, 8);
  g_assert_cmpuint (later->len, ==, 1);
  assert_mark (later, 0, 30, 30, "4 → 0.5");

  for (guint i = 0; i < recipe->journal->len; i++)
    g_array_index (recipe->journal, HolEvent, i).gesture = 1;
  dragged = hol_recipe_list_marks (recipe, 0, 1);
  g_assert_cmpuint (dragged->len, ==, 3);
  assert_mark (dragged, 0, 10, 30, "1 → 0.5, in 4 moves");
}

static void
test_differences (void)
{
  g_autoptr (HolRecipe) a = hol_test_new_recipe ("lotka-volterra", "alpha=1 beta=0.1", 1);
  g_autoptr (HolRecipe) b = hol_test_new_recipe ("lotka-volterra", "alpha=1 beta=0.100000001", 7);
  g_autoptr (HolRecipe) stranger = hol_test_new_recipe ("logistic", NULL, 1);
  const HolRecipe *both[] = { a, b };
  const HolRecipe *twins[] = { a, a };
  g_autoptr (GPtrArray) rows = NULL;
  g_autoptr (GPtrArray) none = NULL;
  const HolParam *alpha;

  set_at (a, 5, "gamma", 2);
  set_at (b, 5, "gamma", 2);
  alpha = set_at (b, 9, "alpha", 0.5);
  rows = hol_recipes_list_differences (both, 2);
  none = hol_recipes_list_differences (twins, 2);

  g_assert_cmpuint (rows->len, ==, 3);
  g_assert_cmpstrv (rows->pdata[0], ((const char *[]){ "Seed", "1", "7", NULL }));
  g_assert_cmpstrv (rows->pdata[1], ((const char *[]){ alpha->name.label, "1", "1 → 0.5", NULL }));
  g_assert_cmpstrv ((GStrv) rows->pdata[2] + 1, ((const char *[]){ "0.1", "0.100000001", NULL }));
  g_assert_cmpuint (none->len, ==, 0);
  g_assert_cmpuint (hol_recipes_count_shared_events (both, 2), ==, 1);
  g_assert_true (hol_recipes_share_model (a, b));
  g_assert_false (hol_recipes_share_model (a, stranger));
}

static double
find_offset (double first, double last, double scale, double start, double runs_start)
{
  HolPlacement both[] = { { FALSE, first, last, scale, start }, { TRUE, runs_start, NAN, 1, NAN } };

  hol_placements_arrange (both, 2);
  g_assert_cmpfloat (both[1].offset, ==, 0);
  return both[0].offset;
}

static void
test_offset (void)
{
  g_assert_cmpfloat (find_offset (1900, 1920, 2, NAN, 0), ==, -3800);
  g_assert_cmpfloat (find_offset (3, 20, 1, NAN, 0), ==, 0);
  g_assert_cmpfloat (find_offset (3, 20, 2, 7, 0), ==, 1);
  g_assert_cmpfloat (find_offset (1900, 1920, 1, NAN, 1895), ==, 0);
  g_assert_cmpfloat (find_offset (1900, 1920, 1, NAN, NAN), ==, 0);
}

static void
test_command (void)
{
  g_autoptr (HolTestResult) moved = NULL;
  g_autoptr (HolTestResult) placed = NULL;
  g_autoptr (HolTestResult) refused = NULL;
  g_autofree char *svg = NULL;

  hol_test_write_file ("t.csv", "year,count\n1900,1\n1901,2\n1902,4\n1903,6\n1904,7\n1905,7.5\n");
  moved = hol_test_shell ("holling compare logistic t.csv --json --plot both.svg");
  placed = hol_test_shell ("holling compare t.csv --time-scale t.csv=2 --starts-at t.csv=5 --json");
  refused = hol_test_shell ("holling compare logistic --starts-at logistic=5");
  svg = hol_test_read_file ("both.svg");

  hol_assert_contains (moved->out, "-1900");
  hol_assert_contains (svg, ">Together<");
  hol_assert_contains (svg, "÷ mean");
  hol_assert_contains (placed->out, "-3795");
  g_assert_cmpint (refused->status, ==, 2);
  hol_assert_contains (refused->err, "only a table");
}

static void
test_run_plot (void)
{
  g_autoptr (HolTestResult) result =
      hol_test_shell ("holling run lotka-volterra --set alpha=1 --at 99:alpha=2 --plot run.svg");
  g_autofree char *svg = hol_test_read_file ("run.svg");

  g_assert_cmpint (result->status, ==, 0);
  hol_assert_contains (svg, "1 → 2<");
}

int
main (int argc, char **argv)
{
  hol_test_init (&argc, &argv);
  g_test_add_func ("/marks/a-gesture-is-one-mark-at-its-model-time", test_marks);
  g_test_add_func ("/marks/are-on-the-plot-of-a-run", test_run_plot);
  g_test_add_func ("/differences/are-all-that-differs-and-no-more", test_differences);
  g_test_add_func ("/clock/only-a-distant-table-is-brought-to-the-runs", test_offset);
  g_test_add_func ("/clock/the-command-moves-tables-and-draws-all-together", test_command);
  return g_test_run ();
}
