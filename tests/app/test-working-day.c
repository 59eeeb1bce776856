/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Drives a study as the window does, with no window. */

#include <app/study/hol-plot-source.h>
#include <app/study/items/hol-contents.h>
#include <app/study/items/hol-experiment-item.h>
#include <app/study/items/hol-run-item.h>
#include <app/study/items/hol-table-item.h>
#include <engine/sweep/hol-replicates.h>
#include <hol-test.h>

static void
fail (HolStudy *study, const char *heading, const char *message)
{
  g_error ("%s: %s", heading, message);
}

static HolStudy *
new_study (void)
{
  HolStudy *study = hol_study_new (hol_test_get_catalog ());

  g_signal_connect (study, "failed", G_CALLBACK (fail), NULL);
  return study;
}

static void
end_study (HolStudy *study)
{
  g_object_add_weak_pointer (G_OBJECT (study), (gpointer *) &study);
  hol_study_shut (study);
  g_object_unref (study);
  hol_wait_until (g_atomic_pointer_get (&study) == NULL);
  hol_run_thread_wait_for_dismissed ();
}

/* Takes over @contents. */
static HolStudy *
open_study (HolContents *contents)
{
  g_autoptr (GError) error = NULL;
  HolStudy *study = new_study ();

  hol_contents_read (contents, NULL, &error);
  g_assert_no_error (error);
  hol_contents_fill (contents, study);
  hol_contents_free (contents);
  return study;
}

static void
save (HolStudy *study, const char *path)
{
  hol_study_save (study, path, TRUE);
  hol_wait_until (!hol_study_is_saving (study));
  g_assert_false (hol_study_is_modified (study));
}

static void
shell (const char *command)
{
  g_autoptr (HolTestResult) result = hol_test_shell (command);

  if (result->status != 0)
    g_error ("%s\n%s%s", command, result->out, result->err);
}

static gpointer
get (HolStudy *study, guint number)
{
  g_autoptr (HolItem) item = g_list_model_get_item (G_LIST_MODEL (study), number);

  g_assert_nonnull (item);
  return item;
}

static guint
count (HolStudy *study)
{
  return g_list_model_get_n_items (G_LIST_MODEL (study));
}

static const HolWorld *
settle (gpointer item)
{
  HolRun *run = hol_item_get_run (item);

  hol_wait_until (!hol_run_is_busy (run));
  return hol_run_get_snapshot (run)->world;
}

static void
go_to (gpointer item, guint64 step)
{
  hol_run_seek (hol_item_get_run (item), step);
  g_assert_cmpuint (settle (item)->step, ==, step);
}

static HolRunItem *
add_run (HolStudy *study, const char *model, const char *settings)
{
  g_autoptr (HolRecipe) recipe = hol_test_new_recipe (model, settings, 1);
  HolRunItem *item = hol_study_add (study, hol_run_item_new (recipe));

  settle (item);
  return item;
}

static const HolParam *
find_param (gpointer item, const char *id)
{
  return hol_list_find (&hol_run_get_model (hol_item_get_run (item))->schema->params, id);
}

static void
set (gpointer item, const char *id, double value)
{
  hol_run_set_value (hol_item_get_run (item), find_param (item, id), value);
  settle (item);
}

static guint
count_events (gpointer item)
{
  settle (item);
  return hol_run_get_recipe (hol_item_get_run (item))->journal->len;
}

/* The state that a simulation reaches with no study round it. */
static void
assert_is_at (gpointer item, guint64 step, guint64 cull_step)
{
  g_autoptr (HolSimulation) plain = hol_test_start ("boom-bust", NULL, 1);
  g_autofree char *actual = hol_test_hash_world (settle (item));
  g_autofree char *expected = NULL;

  hol_test_advance (plain, MIN (step, cull_step));
  if (cull_step <= step)
    {
      hol_test_use_tool (plain, "cull", (HolPoint){ 35, 35 }, 20);
      hol_test_advance (plain, step - cull_step);
    }
  expected = hol_test_hash_world (hol_simulation_get_world (plain));
  g_assert_cmpstr (actual, ==, expected);
}

static const HolParam *
find_color (HolRunItem *item)
{
  const HolList *settings = &hol_run_item_get_display (item)->settings->params;

  for (guint i = 0; i < hol_list_length (settings); i++)
    if (g_str_has_suffix (((const HolNamed *) hol_list_get (settings, i))->id, "_color"))
      return hol_list_get (settings, i);
  g_assert_not_reached ();
}

static const HolFindings *
await_findings (HolExperimentItem *item, guint n_runs)
{
  const HolFindings *findings;

  hol_wait_until ((findings = hol_experiment_item_get_findings (item)) != NULL
                  && findings->count.n_ok == n_runs && !hol_experiment_item_is_busy (item));
  return findings;
}

static void
add_experiment (HolStudy *study)
{
  g_autoptr (HolRecipe) base = hol_test_new_recipe ("logistic", NULL, 1);
  HolExperimentItem *item = hol_study_add (study, hol_experiment_item_new (base));
  g_autoptr (GPtrArray) factors = g_ptr_array_new_with_free_func ((GDestroyNotify) hol_factor_free);
  g_autoptr (HolDesign) design = NULL;

  g_ptr_array_add (factors, hol_factor_parse (base->model->schema, "K=10:30:3", NULL));
  design = hol_design_new (HOL_DESIGN_GRID, factors, 0, 1, 1, NULL);
  hol_experiment_item_start (item, design, &(HolProtocol){ G_MAXUINT64, 200, 1 }, "capacities");
  await_findings (item, 3);
  hol_experiment_item_ask (item, HOL_MEASURE_FINAL, 0, HOL_NO_FACTOR);
}

static void
add_table (HolStudy *study)
{
  g_autoptr (HolSeries) table = hol_series_new ("Jar");

  hol_series_add_column (table, "n", "Cells", NULL, HOL_ROLE_PREY);
  for (int day = 0; day <= 12; day++)
    hol_series_append (table, day, (double[]){ 400 / (1 + 39 * exp (-0.8 * day)) });
  hol_study_add (study, hol_table_item_new (table));
}

static HolStudy *
work_a_day (void)
{
  HolStudy *study = new_study ();
  HolRunItem *stem = add_run (study, "boom-bust", NULL);
  HolRunItem *fork;

  go_to (stem, 20);
  go_to (stem, 10);
  g_assert_false (hol_study_is_modified (study));

  fork = hol_run_item_fork (stem);
  hol_run_use_tool (hol_item_get_run (fork), hol_list_find (&settle (fork)->schema->tools, "cull"),
                    (HolPoint){ 35, 35 }, 20);
  go_to (fork, 15);
  g_assert_true (hol_study_is_modified (study));

  hol_run_item_replicate (fork, HOL_N_REPLICATES);
  hol_wait_until (hol_item_get_plot_data (HOL_ITEM (fork)).envelope != NULL);
  hol_run_item_set_display_value (fork, find_color (fork), 0x123456);
  hol_clock_set_group (hol_study_get_clock (study), hol_item_get_run (fork), NULL);
  hol_member_set_scale (HOL_ITEM (fork), 2.5);
  hol_study_rename (study, fork, "Culled");
  hol_study_set_note (study, "A cull at 10");
  add_experiment (study);
  add_table (study);
  return study;
}

static void
assert_has_the_day (HolStudy *study)
{
  HolRunItem *fork = get (study, 1);
  const HolEnvelope *band = hol_item_get_plot_data (HOL_ITEM (fork)).envelope;
  const HolResponse *response;
  const HolFit *fit;

  g_assert_cmpuint (count (study), ==, 4);
  g_assert_cmpstr (hol_study_get_note (study), ==, "A cull at 10");

  assert_is_at (get (study, 0), 10, G_MAXUINT64);
  g_assert_cmpuint (hol_run_get_status (hol_item_get_run (get (study, 0)))->reach, ==, 20);

  assert_is_at (fork, 15, 10);
  g_assert_cmpstr (hol_item_get_name (fork), ==, "Culled");
  g_assert_cmpfloat (hol_run_item_get_display (fork)->values[find_color (fork)->name.index], ==,
                     0x123456);
  g_assert_cmpint (hol_member_get_ink (HOL_ITEM (fork)), ==, hol_ink_for_item (1));
  g_assert_false (hol_clock_are_linked (
      hol_study_get_clock (study), hol_item_get_run (get (study, 0)), hol_item_get_run (fork)));
  g_assert_cmpfloat (hol_member_get_scale (HOL_ITEM (fork)), ==, 2.5);

  g_assert_nonnull (band);
  g_assert_cmpuint (band->n_replicates, ==, HOL_N_REPLICATES);
  g_assert_cmpuint (hol_series_get_n_rows (band->low), ==, 16);
  g_assert_true (hol_envelope_has_width (band));

  /* A logistic population ends at its capacity. */
  hol_wait_until (
      (response = await_findings (get (study, 2), 3)->responses->pdata[0])->outcome.measure
      == HOL_MEASURE_FINAL);
  g_assert_nonnull (hol_experiment_item_get_base (get (study, 2)));
  for (guint i = 0; i < 3; i++)
    g_assert_cmpfloat_with_epsilon (g_array_index (response->dots, HolResponseDot, i).value,
                                    10 * (i + 1), 1e-6);

  hol_wait_until ((fit = hol_table_item_get_result (get (study, 3))) != NULL);
  g_assert_cmpfloat_with_epsilon (fit->estimates[0].value, 0.8, 1e-4);
}

static void
test_day_outlasts_closing_and_saving (void)
{
  HolStudy *study = work_a_day ();

  assert_has_the_day (study);
  for (guint i = 0; i < 4; i++)
    hol_study_close (study, get (study, i % 2 == 0 ? count (study) / 2 : 0));
  g_assert_null (hol_study_get_selected (study));
  for (guint i = 0; i < 4; i++)
    hol_study_undo (study);
  assert_has_the_day (study);

  save (study, "day.holling");
  end_study (study);
  shell ("rm -r capacities && holling replay day.holling --verify");

  study = open_study (hol_contents_new ("day.holling", hol_test_get_catalog ()));
  assert_has_the_day (study);
  g_assert_false (hol_study_is_modified (study));
  end_study (study);
}

static gboolean
succeeds (const char *command)
{
  g_autoptr (HolTestResult) result = hol_test_shell (command);

  return result->status == 0;
}

static void
test_day_outlasts_a_crash (void)
{
  HolStudy *study = work_a_day ();
  g_autoptr (HolRecovery) recovery = NULL;

  /* A crash leaves the same files, with no lock on them. */
  hol_study_autosave (study);
  hol_wait_until (succeeds ("ls holling/recovery/*.holling"));
  shell ("cp -a holling/recovery left");
  end_study (study);
  shell ("mv left/* holling/recovery && rm -r capacities");

  recovery = hol_recovery_claim ();
  study = open_study (hol_contents_new_for_recovery (recovery, hol_test_get_catalog ()));
  assert_has_the_day (study);
  g_assert_true (hol_study_is_modified (study));
  end_study (study);
}

static void
test_undo_goes_back_through_every_item (void)
{
  HolStudy *study = new_study ();
  HolRunItem *first = add_run (study, "logistic", NULL);
  HolRunItem *second = add_run (study, "logistic", NULL);

  g_assert_cmpstr (hol_item_get_name (second), ==, "Logistic growth (2)");
  set (first, "r", 0.25);
  set (second, "K", 3);
  hol_study_rename (study, first, "Slow");
  hol_study_close (study, second);

  hol_study_undo (study);
  g_assert_true (get (study, 1) == second && count_events (second) == 1);
  hol_study_undo (study);
  g_assert_cmpstr (hol_item_get_name (first), ==, "Logistic growth");
  hol_study_undo (study);
  g_assert_true (count_events (first) == 1 && count_events (second) == 0);
  g_assert_true (hol_study_get_selected (study) == HOL_ITEM (second));
  hol_study_undo (study);
  g_assert_cmpuint (count_events (first), ==, 0);

  hol_study_undo (study);
  g_assert_cmpuint (count (study), ==, 2);

  for (guint i = 0; i < 4; i++)
    hol_study_redo (study);
  g_assert_cmpuint (count (study), ==, 1);
  g_assert_cmpstr (hol_item_get_name (first), ==, "Slow");
  g_assert_cmpuint (count_events (first), ==, 1);
  end_study (study);
}

static void
test_reset_is_one_undo (void)
{
  HolStudy *study = new_study ();
  HolRunItem *first = add_run (study, "logistic", NULL);
  HolRunItem *second = add_run (study, "logistic", NULL);

  go_to (first, 5);
  set (first, "r", 0.25);
  go_to (second, 7);
  hol_clock_reset (hol_study_get_clock (study));
  g_assert_true (settle (first)->step == 0 && settle (second)->step == 0);

  hol_study_undo (study);
  g_assert_true (settle (first)->step == 5 && settle (second)->step == 7);
  g_assert_cmpuint (count_events (first), ==, 1);
  end_study (study);
}

static gboolean
has_band (gpointer item)
{
  return hol_item_get_plot_data (item).envelope != NULL;
}

static void
test_band_stays_with_its_branch (void)
{
  HolStudy *study = new_study ();
  HolRunItem *item = add_run (study, "wolf-sheep", NULL);

  go_to (item, 6);
  hol_run_item_replicate (item, HOL_N_REPLICATES);
  hol_wait_until (has_band (item));
  go_to (item, 3);
  set (item, "wolf_gain_from_food", 10);
  g_assert_false (has_band (item));
  settle (get (study, 1));
  g_assert_true (has_band (get (study, 1)));

  item = hol_run_item_duplicate (get (study, 1));
  settle (item);
  g_assert_true (has_band (item));
  end_study (study);
}

static void
test_saved_results_show_their_band (void)
{
  g_autoptr (HolCatalog) catalog = NULL;
  g_autoptr (HolModel) model = NULL;
  g_autoptr (HolRecipe) recipe = NULL;
  HolPlotSource *source;
  HolPlotData data;
  HolStudy *study;
  HolRunItem *item;

  if (hol_test_skip_if_sanitized ())
    return;

  shell ("holling new moor --lang python");
  catalog = hol_catalog_new_guarded ();
  model = hol_catalog_open (catalog, "moor/moor.py", NULL);
  recipe = hol_recipe_new (model);
  study = new_study ();
  item = hol_study_add (study, hol_run_item_new (recipe));
  go_to (item, 3);
  hol_run_item_replicate (item, HOL_N_REPLICATES);
  hol_wait_until (has_band (item));
  save (study, "moor.holling");
  end_study (study);

  study = open_study (hol_contents_new ("moor.holling", catalog));
  g_assert_null (hol_item_get_run (get (study, 0)));
  data = hol_item_get_plot_data (get (study, 0));
  source = hol_plot_source_new (get (study, 0), &data);
  g_assert_nonnull (source->envelope);
  hol_plot_source_free (source);
  end_study (study);
}

static void
test_closed_run_keeps_what_waits_for_a_restart (void)
{
  HolStudy *study = new_study ();
  HolRunItem *item = add_run (study, "lotka-volterra", NULL);
  HolRun *run = hol_item_get_run (item);

  go_to (item, 5);
  set (item, "prey", 12);
  g_object_add_weak_pointer (G_OBJECT (run), (gpointer *) &run);
  hol_study_close (study, item);
  g_assert_null (run);

  add_run (study, "logistic", NULL);
  hol_study_reopen (study, item);
  g_assert_cmpuint (settle (item)->step, ==, 5);
  hol_run_restart (hol_item_get_run (item));
  g_assert_cmpfloat (settle (item)->scalars[0], ==, 12);
  g_assert_cmpint (hol_member_get_ink (get (study, 0)), !=, hol_member_get_ink (get (study, 1)));
  end_study (study);
}

static void
test_closed_run_keeps_its_last_restart (void)
{
  HolStudy *study = new_study ();
  HolRunItem *item = add_run (study, "logistic", NULL);

  go_to (item, 5);
  set (item, "r", 0.25);
  go_to (item, 9);
  hol_run_restart (hol_item_get_run (item));
  go_to (item, 2);

  /* The second time, it is closed before it has had time to start. */
  hol_study_close (study, item);
  hol_study_undo (study);
  hol_study_redo (study);
  hol_study_undo (study);
  g_assert_cmpuint (settle (item)->step, ==, 2);

  hol_study_undo (study);
  g_assert_cmpuint (settle (item)->step, ==, 9);
  g_assert_cmpuint (count_events (item), ==, 1);
  end_study (study);
}

static void
test_colors_do_not_shift_on_reopening (void)
{
  HolStudy *study = new_study ();

  for (guint i = 0; i < 3; i++)
    add_run (study, "logistic", NULL);
  hol_study_close (study, get (study, 0));
  save (study, "colors.holling");
  end_study (study);

  study = open_study (hol_contents_new ("colors.holling", hol_test_get_catalog ()));
  for (guint i = 0; i < 2; i++)
    g_assert_cmpint (hol_member_get_ink (get (study, i)), ==, hol_ink_for_item (i + 1));
  end_study (study);
}

static void
test_old_version_comes_back (void)
{
  HolStudy *study = new_study ();
  HolRunItem *item;
  HolRun *run;

  hol_test_write_file ("rise.ode", "par a=1\ninit x=0\nx'=a\n@ dt=1\n");
  item = add_run (study, "rise.ode", NULL);
  run = hol_item_get_run (item);
  go_to (item, 10);
  hol_run_set_value (run, hol_list_find (&hol_run_get_model (run)->schema->params, "a"), 3);
  go_to (item, 20);

  hol_test_write_file ("rise.ode", "par a=1\ninit x=0\nx'=-a\n@ dt=1\n");
  hol_wait_until (get (study, 0) != (gpointer) item);
  hol_study_undo (study);
  g_assert_true (get (study, 0) == (gpointer) item);
  g_assert_null (hol_item_get_document (item));
  go_to (item, 30);
  g_assert_cmpfloat_with_epsilon (settle (item)->scalars[0], 10 + 3 * 20, 1e-9);
  end_study (study);
}

static void
test_new_version_takes_the_place (void)
{
  HolStudy *study = new_study ();
  HolRunItem *item;
  HolDocument *document;

  hol_test_write_file ("decay.ode", "par a=1\ninit x=1\nx'=-a*x\n");
  item = add_run (study, "decay.ode", "a=2");
  add_run (study, "logistic", NULL);
  document = hol_item_get_document (item);
  hol_study_rename (study, item, "Mine");
  hol_member_set_scale (HOL_ITEM (item), 4);

  /* An edit that is made while it is closed is taken up when it comes back. */
  hol_study_close (study, item);
  hol_test_write_file ("decay.ode", "par a=1\ninit x=1\nx'=a\n");
  hol_study_undo (study);
  g_object_add_weak_pointer (G_OBJECT (item), (gpointer *) &item);
  hol_wait_until (g_atomic_pointer_get (&item) == NULL);

  item = get (study, 0);
  go_to (item, 10);
  g_assert_cmpfloat_with_epsilon (settle (item)->scalars[0], 1 + 2 * settle (item)->time, 1e-9);
  g_assert_cmpstr (hol_item_get_name (item), ==, "Mine");
  g_assert_cmpfloat (hol_member_get_scale (HOL_ITEM (item)), ==, 4);
  g_assert_true (hol_item_get_document (item) == document);
  end_study (study);
}

static void
assert_new_version_has_rain (HolStudy *study, double rain)
{
  gpointer item = get (study, 0);

  g_object_add_weak_pointer (item, &item);
  hol_wait_until (g_atomic_pointer_get (&item) == NULL);
  item = get (study, 0);
  go_to (item, 10);
  g_assert_cmpfloat_with_epsilon (settle (item)->scalars[0], rain * settle (item)->time, 1e-9);
}

static void
test_tables_are_followed (void)
{
  HolStudy *study = new_study ();
  HolDocument *document;

  hol_test_write_file ("rain.tab", "2\n0\n20\n1\n1\n");
  hol_test_write_file ("wet.ode", "table rain rain.tab\nx'=rain(t)\n");
  add_run (study, "wet.ode", NULL);
  hol_test_write_file ("rain.tab", "2\n0\n20\n2\n2\n");
  assert_new_version_has_rain (study, 2);
  hol_test_write_file ("rain.tab", "2\n0\n20\n3\n3\n");
  assert_new_version_has_rain (study, 3);
  save (study, "wet.holling");
  end_study (study);

  /* The study's own copy serves for an edit. */
  shell ("rm rain.tab wet.ode");
  study = open_study (hol_contents_new ("wet.holling", hol_test_get_catalog ()));
  document = hol_item_get_document (get (study, 0));
  hol_document_set_text (document, "table rain rain.tab\nx'=2*rain(t)\n");
  hol_document_apply (document);
  assert_new_version_has_rain (study, 6);
  end_study (study);
}

static void
test_inputs_outlast_the_window (void)
{
  HolStudy *study;
  HolRun *run;

  hol_test_write_file ("r.csv", "time,r\n0,0.5\n1.25,0.1\n2.5,0.3\n9,0.3\n");
  shell (
      "driven='holling run logistic --set dt=1 --input r=r.csv' && "
      "$driven --steps 2 --save driven.holling && $driven --steps 6 --at 4:K=50 > whole.csv && rm r.csv");

  study = open_study (hol_contents_new ("driven.holling", hol_test_get_catalog ()));
  run = hol_item_get_run (get (study, 0));
  go_to (get (study, 0), 8);
  go_to (get (study, 0), 4);
  hol_run_set_value (run, find_param (get (study, 0), "r"), 0.9);
  hol_run_set_value (run, find_param (get (study, 0), "K"), 50);
  go_to (get (study, 0), 6);
  save (study, "driven.holling");
  end_study (study);

  shell ("holling replay driven.holling --verify | diff - whole.csv");
}

static void
test_maps_outlast_the_window (void)
{
  HolStudy *study;

  hol_test_write_file ("k.asc", "ncols 3\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 1\n"
                                "NODATA_value -9\n10 20 30\n40 -9 60\n");
  shell (
      "mapped='holling run logistic@field --input K=k.asc' && $mapped --steps 2 --save mapped.holling && "
      "$mapped --steps 6 > whole.csv && rm k.asc");

  study = open_study (hol_contents_new ("mapped.holling", hol_test_get_catalog ()));
  go_to (get (study, 0), 5);
  go_to (get (study, 0), 1);
  go_to (get (study, 0), 6);
  save (study, "mapped.holling");
  end_study (study);

  shell ("holling replay mapped.holling --verify | diff - whole.csv");
}

int
main (int argc, char **argv)
{
  hol_test_init (&argc, &argv);
  g_test_add_func ("/study/a-day-outlasts-closing-and-saving",
                   test_day_outlasts_closing_and_saving);
  g_test_add_func ("/study/a-day-outlasts-a-crash", test_day_outlasts_a_crash);
  g_test_add_func ("/study/undo-goes-back-through-every-item",
                   test_undo_goes_back_through_every_item);
  g_test_add_func ("/study/reset-is-one-undo", test_reset_is_one_undo);
  g_test_add_func ("/study/a-band-stays-with-its-branch", test_band_stays_with_its_branch);
  g_test_add_func ("/study/saved-results-show-their-band", test_saved_results_show_their_band);
  g_test_add_func ("/study/a-closed-run-keeps-what-waits-for-a-restart",
                   test_closed_run_keeps_what_waits_for_a_restart);
  g_test_add_func ("/study/a-closed-run-keeps-its-last-restart",
                   test_closed_run_keeps_its_last_restart);
  g_test_add_func ("/study/colors-do-not-shift-on-reopening",
                   test_colors_do_not_shift_on_reopening);
  g_test_add_func ("/study/a-new-version-of-a-model-takes-the-place-of-the-old",
                   test_new_version_takes_the_place);
  g_test_add_func ("/study/an-old-version-with-a-journal-comes-back", test_old_version_comes_back);
  g_test_add_func ("/study/so-does-a-new-version-of-its-table", test_tables_are_followed);
  g_test_add_func ("/study/a-run-with-an-input-goes-on-and-is-saved",
                   test_inputs_outlast_the_window);
  g_test_add_func ("/study/a-run-on-a-map-goes-on-and-is-saved", test_maps_outlast_the_window);
  return g_test_run ();
}
