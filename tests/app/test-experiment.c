/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-app-test.h"

#include <app/experiment/hol-experiment-actions.h>
#include <app/experiment/hol-experiment-page.h>
#include <app/experiment/hol-factor-row.h>
#include <app/widgets/hol-number-entry.h>

static void
shell (const char *command)
{
  g_autoptr (HolTestResult) result = hol_test_shell (command);

  if (result->status != 0)
    g_error ("%s\n%s%s", command, result->out, result->err);
}

static HolExperimentItem *
get_experiment (gpointer page)
{
  return hol_page_get_item (page);
}

static guint
count_done (gpointer page)
{
  const HolFindings *findings = hol_experiment_item_get_findings (get_experiment (page));

  return findings != NULL ? findings->count.n_ok + findings->count.n_failed : 0;
}

static void
wait_for_runs (gpointer page, guint n_runs)
{
  hol_wait_until (count_done (page) == n_runs
                  && !hol_experiment_item_is_busy (get_experiment (page)));
}

static const HolResponse *
get_response (gpointer page)
{
  return hol_experiment_item_get_findings (get_experiment (page))->responses->pdata[0];
}

static void
act (gpointer widget, const char *action)
{
  g_assert_true (gtk_widget_activate_action (widget, action, NULL));
}

static void
type_in (gpointer entry, const char *text)
{
  gtk_editable_set_text (entry, text);
  g_signal_emit_by_name (entry, "activate");
}

static void
set_number (gpointer parent, const char *id, double value)
{
  gtk_spin_button_set_value (hol_test_get_child (parent, id), value);
}

static HolFactorRow *
vary (HolWindow *window, GtkWidget *form, const char *id, const char *from, const char *to)
{
  const HolSchema *schema = hol_run_get_model (hol_test_get_run (window, 0))->schema;
  const HolParam *param = hol_list_find (&schema->params, id);
  HolFactorRow *row;
  GtkGrid *range;

  gtk_widget_activate_action (form, "experiment.vary", "s", id);
  row = hol_test_find (form, HOL_TYPE_FACTOR_ROW, param->name.label);
  range = hol_test_get_child (row, "range");
  type_in (gtk_grid_get_child_at (range, 0, 1), from);
  type_in (gtk_grid_get_child_at (range, 1, 1), to);
  return row;
}

static HolPage *
add_experiment (HolWindow *window, const char *end)
{
  HolPage *page;

  hol_test_activate (window, "experiment");
  page = hol_test_get_page (window, 1);
  type_in (hol_test_find (hol_test_get_child (hol_page_get_controls (page), "end_row"),
                          HOL_TYPE_NUMBER_ENTRY, NULL),
           end);
  return page;
}

static HolRunPage *
click_point (HolWindow *window, HolPage *page, double x, double y)
{
  guint n_pages = hol_test_count_pages (window);

  g_signal_emit_by_name (hol_test_get_child (page, "view"), "point-clicked", x, y);
  hol_wait_until (hol_test_count_pages (window) > n_pages);
  return hol_test_get_page (window, n_pages);
}

static void
test_design (void)
{
  HolWindow *window = hol_test_open_window ("wolf-sheep", 1);
  HolPage *page = add_experiment (window, "8");
  GtkWidget *form = hol_page_get_controls (page);
  GtkLabel *summary = hol_test_get_child (form, "summary");
  HolFactorRow *row = vary (window, form, "initial_sheep", "300", "100");
  g_autofree char *command = NULL;
  const HolSeries *series;
  HolResponseDot dot;
  HolRunPage *opened;

  hol_assert_contains (gtk_label_get_text (summary), "from low to high");
  vary (window, form, "initial_sheep", "100", "300");
  set_number (row, "levels", 3);
  set_number (form, "replicates", 2);
  g_assert_cmpstr (gtk_label_get_text (summary), ==, "6 runs");

  act (form, "experiment.start");
  wait_for_runs (page, 6);
  command =
      g_strdup_printf ("holling sweep wolf-sheep --vary initial_sheep=100:300:3 --replicates 2 "
                       "--until 8 -o typed && cmp typed/runs.csv '%s/runs.csv'",
                       hol_experiment_item_get_store (get_experiment (page))->folder);
  shell (command);

  gtk_drop_down_set_selected (hol_test_get_child (hol_test_get_child (page, "chooser"), "measure"),
                              HOL_MEASURE_FINAL);
  hol_wait_until (g_str_equal (get_response (page)->outcome.id, "sheep_final"));
  dot = g_array_index (get_response (page)->dots, HolResponseDot, 3);
  opened = click_point (window, page, dot.x + 10, dot.value);
  g_assert_cmpstr (panel_widget_get_title (PANEL_WIDGET (opened)), ==, "Run 3: initial_sheep 200");

  hol_run_seek (hol_item_get_run (hol_page_get_item (opened)), 8);
  hol_test_settle (opened);
  series = hol_run_get_series (hol_item_get_run (hol_page_get_item (opened)));
  g_assert_cmpfloat (hol_test_get_values (series, "sheep")[8], ==, dot.value);
  hol_test_close_window (window);
}

static void
test_design_is_kept (void)
{
  HolWindow *window = hol_test_open_window ("logistic", 1);
  HolStudy *study = hol_window_get_study (window);
  HolPage *page = add_experiment (window, "7");
  GtkWidget *form = hol_page_get_controls (page);
  HolFactorRow *row = vary (window, form, "r", "0.25", "2");

  set_number (row, "levels", 4);
  gtk_toggle_button_set_active (hol_test_get_child (row, "log_button"), TRUE);
  set_number (form, "replicates", 3);
  hol_test_activate (window, "close-page");
  hol_test_activate (window, "undo");
  hol_study_save (study, "designed.holling", TRUE);
  hol_wait_until (!hol_study_is_saving (study));
  hol_test_close_window (window);
  shell (
      "holling replay designed.holling --list && holling compare designed.holling; test $? -le 1");

  window = hol_test_open_window ("designed.holling", 2);
  page = hol_test_get_page (window, 1);
  form = hol_page_get_controls (page);
  g_assert_false (hol_study_is_modified (hol_window_get_study (window)));
  act (form, "experiment.start");
  wait_for_runs (page, 12);
  g_assert_cmpfloat (hol_experiment_item_get_store (get_experiment (page))->plan->protocol.end, ==,
                     7);

  /* From 1/4 to 2 in four equal ratios. */
  g_assert_cmpfloat_with_epsilon (g_array_index (get_response (page)->dots, HolResponseDot, 3).x,
                                  0.5, 1e-12);
  hol_test_close_window (window);
}

/* Closing the window fails the test if a thread is left waiting for the workers. */
static void
test_stop (void)
{
  HolWindow *window = hol_test_open_window ("logistic", 1);
  HolPage *page = add_experiment (window, "1");
  GtkWidget *form = hol_page_get_controls (page);
  guint n_done;

  set_number (form, "replicates", 300000);
  act (form, "experiment.start");
  hol_wait_until (count_done (page) > 0);
  act (page, "experiment.stop");
  hol_wait_until (hol_test_find (page, GTK_TYPE_BUTTON, "Resume") != NULL);
  g_assert_null (hol_experiment_item_get_failure (get_experiment (page)));

  n_done = count_done (page);
  act (page, "experiment.resume");
  g_assert_true (hol_experiment_item_is_busy (get_experiment (page)));
  hol_wait_until (count_done (page) > n_done);
  hol_test_close_window (window);
}

static void
test_moved_page (void)
{
  HolWindow *window = hol_test_open_window ("logistic", 1);
  HolPage *page = add_experiment (window, "1");
  GtkWidget *form = hol_page_get_controls (page);

  set_number (form, "replicates", 300000);
  act (form, "experiment.start");
  hol_wait_until (count_done (page) > 0);
  hol_test_activate (window, "move-page::left");
  g_assert_true (gtk_widget_get_sensitive (hol_test_get_child (page, "stop_button")));
  act (page, "experiment.stop");
  hol_wait_until (!hol_experiment_item_is_busy (get_experiment (page)));
  g_assert_true (gtk_widget_get_sensitive (hol_test_get_child (page, "resume_button")));

  /* The run is now behind it. */
  hol_test_activate (window, "maximize-page");
  g_assert_true (hol_test_get_selected_page (window) == page);
  g_assert_true (gtk_widget_get_sensitive (hol_test_get_child (page, "resume_button")));
  hol_test_close_window (window);
}

static void
test_folder (void)
{
  HolWindow *window;
  HolPage *page;
  const HolRecipe *recipe;

  hol_test_write_file ("gone.ode", "x'=-k*x\npar k=1\ninit x=1\n@ total=1\n");
  shell (
      "holling sweep gone.ode --vary k=1:3:3 --vary x=10:20:2 --shard 0/3 -o far && rm gone.ode");
  window = hol_test_open_window ("far", 1);
  page = hol_test_get_page (window, 0);
  wait_for_runs (page, 2);
  g_assert_cmpint (get_response (page)->kind, ==, HOL_RESPONSE_MAP);
  g_assert_nonnull (hol_test_find (page, GTK_TYPE_LABEL, "2 of 6 runs"));

  shell ("holling sweep --resume --shard 1/3 -o far");
  wait_for_runs (page, 4);
  act (page, "experiment.resume");
  wait_for_runs (page, 6);
  shell ("test $(grep -c ,ok, far/runs.csv) = 6");

  recipe = hol_run_get_wanted (
      hol_item_get_run (hol_page_get_item (click_point (window, page, 1.9, 0.2))));
  g_assert_cmpfloat (recipe->values[0], ==, 3);
  g_assert_cmpfloat (recipe->values[1], ==, 10);
  hol_test_close_window (window);
}

/* Any warning from one of them fails the test. */
static void
test_panels (void)
{
  HolWindow *window = hol_test_open_window ("logistic", 1);
  HolPage *page = add_experiment (window, "1");
  HolDock *dock = hol_window_get_dock (window);
  GPtrArray *panels = hol_dock_get_panels (dock);

  for (guint i = 0; i < panels->len; i++)
    {
      hol_dock_show_panel (dock, panels->pdata[i]);
      hol_wait_until (gtk_widget_get_mapped (panels->pdata[i]) && !g_main_context_pending (NULL));
    }
  g_assert_true (hol_test_get_selected_page (window) == page);
  g_assert_false (g_action_group_get_action_enabled (G_ACTION_GROUP (window), "replicates"));
  hol_test_close_window (window);
}

static AdwMessageDialog *
find_dialog (void)
{
  GListModel *windows = gtk_window_get_toplevels ();

  for (guint i = 0; i < g_list_model_get_n_items (windows); i++)
    {
      g_autoptr (GtkWindow) window = g_list_model_get_item (windows, i);

      if (ADW_IS_MESSAGE_DIALOG (window))
        return ADW_MESSAGE_DIALOG (window);
    }
  return NULL;
}

static void
test_code (void)
{
  HolWindow *window;
  HolPage *page;

  if (hol_test_skip_if_sanitized ())
    return;

  shell ("holling new herd --lang python && echo 'open(\"ran\", \"w\").close()' >> herd/herd.py "
         "&& holling sweep herd/herd.py --replicates 2 --steps 2 --shard 0/2 -o code && rm ran");
  window = hol_test_open_window ("code", 1);
  page = hol_test_get_page (window, 0);
  wait_for_runs (page, 1);

  act (page, "experiment.resume");
  g_assert_false (hol_experiment_item_is_busy (get_experiment (page)));
  g_assert_false (g_file_test ("ran", G_FILE_TEST_EXISTS));

  adw_message_dialog_response (find_dialog (), "run");
  wait_for_runs (page, 2);
  g_assert_true (g_file_test ("ran", G_FILE_TEST_EXISTS));
  hol_test_close_window (window);
}

static void
test_journal (void)
{
  HolWindow *window = hol_test_open_window ("lotka-volterra", 1);
  HolRun *run = hol_test_get_run (window, 0);
  const HolList *params = &hol_run_get_model (run)->schema->params;
  g_autofree char *command = NULL;
  GtkDropDown *observable;
  GtkWidget *form;
  HolPage *page;

  hol_run_seek (run, 3);
  hol_test_settle (hol_test_get_page (window, 0));
  hol_run_set_value (run, hol_list_find (params, "alpha"), 1.5);
  hol_run_set_value (run, hol_list_find (params, "gamma"), 0.25);
  hol_test_settle (hol_test_get_page (window, 0));

  page = add_experiment (window, "8");
  form = hol_page_get_controls (page);
  set_number (vary (window, form, "alpha", "1", "2"), "levels", 2);
  hol_assert_contains (gtk_label_get_text (hol_test_get_child (form, "summary")), "slider moves");
  act (form, "experiment.start");
  wait_for_runs (page, 2);
  command =
      g_strdup_printf ("holling sweep lotka-volterra --vary alpha=1,2 --at 3:gamma=0.25 --until 8 "
                       "-o moved && cmp moved/runs.csv '%s/runs.csv'",
                       hol_experiment_item_get_store (get_experiment (page))->folder);
  shell (command);

  observable = hol_test_get_child (hol_test_get_child (page, "chooser"), "observable");
  gtk_drop_down_set_selected (observable,
                              g_list_model_get_n_items (gtk_drop_down_get_model (observable)) - 1);
  hol_wait_until (g_str_equal (get_response (page)->outcome.id, "predator_lag"));
  hol_test_close_window (window);
}

static void
test_stuck_run (void)
{
  HolWindow *window;
  HolPage *page;

  if (hol_test_skip_if_sanitized ())
    return;

  shell (
      "holling new flock --lang python && sed -i 's/^\\( *\\)def step(.*/&\\n\\1    "
      "while __import__(\"os\").path.exists(\"hang\"): __import__(\"time\").sleep(0.1)/' flock/flock.py && "
      "holling sweep flock/flock.py --replicates 2 --steps 2 --shard 0/2 -o stuck && touch hang");
  window = hol_test_open_window ("logistic", 1);
  hol_study_add (hol_window_get_study (window), hol_experiment_item_new_for_folder ("stuck"));
  page = hol_test_get_page (window, 1);
  wait_for_runs (page, 1);

  hol_experiment_item_resume (get_experiment (page));
  hol_wait_until (
      strstr (gtk_label_get_text (hol_test_get_child (page, "problem")), "may be stuck"));
  shell ("rm hang");
  wait_for_runs (page, 2);
  g_assert_false (gtk_widget_get_visible (hol_test_get_child (page, "problem")));
  hol_test_close_window (window);
}

/* No wolf is left after a step in which they cannot pay to live, whatever the seed. */
static void
test_replicates (void)
{
  HolWindow *window = hol_test_open_window ("wolf-sheep", 1);
  HolRunPage *page = hol_test_get_page (window, 0);
  HolRun *run = hol_item_get_run (hol_page_get_item (page));
  const HolParam *cost = hol_list_find (&hol_run_get_model (run)->schema->params, "step_cost");
  const HolEnvelope *envelope;

  hol_run_seek (run, 3);
  hol_test_settle (page);
  hol_run_set_value (run, cost, 1000);
  hol_run_advance (run, 2);
  hol_test_settle (page);

  hol_test_activate (window, "replicates");
  gtk_editable_set_text (
      hol_test_find (hol_test_find_dialog ("holds 95%"), GTK_TYPE_SPIN_BUTTON, NULL), "12");
  hol_test_answer ("How Many Replicates?", "run");
  hol_wait_until ((envelope = hol_item_get_plot_data (hol_page_get_item (page)).envelope) != NULL);
  g_assert_cmpuint (envelope->n_replicates, ==, 12);
  g_assert_cmpuint (hol_series_get_n_rows (envelope->low), ==, 6);
  g_assert_cmpfloat (hol_test_get_values (envelope->low, "wolves")[3], >, 0);
  g_assert_cmpfloat (hol_test_get_values (envelope->low, "sheep")[3], <,
                     hol_test_get_values (envelope->high, "sheep")[3]);
  g_assert_cmpfloat (hol_test_get_values (envelope->high, "wolves")[4], ==, 0);

  hol_run_set_value (run, cost, 2);
  hol_run_advance (run, 1);
  hol_test_settle (page);
  g_assert_nonnull (hol_item_get_plot_data (hol_page_get_item (page)).envelope);

  for (int i = 0; i < 2 && hol_run_get_recipe (run)->journal->len > 0; i++)
    {
      hol_run_undo (run);
      hol_test_settle (page);
    }
  g_assert_null (hol_item_get_plot_data (hol_page_get_item (page)).envelope);
  hol_test_close_window (window);
}

int
main (int argc, char **argv)
{
  hol_app_test_init (&argc, &argv);
  g_test_add_func ("/experiment/gives-what-the-command-line-does-and-a-click-opens-that-run",
                   test_design);
  g_test_add_func ("/experiment/a-design-outlasts-closing-and-saving", test_design_is_kept);
  g_test_add_func ("/experiment/stops-resumes-and-ends-with-its-window", test_stop);
  g_test_add_func ("/experiment/follows-and-finishes-a-folder-from-elsewhere", test_folder);
  g_test_add_func ("/experiment/runs-a-folders-python-only-if-the-user-agrees", test_code);
  g_test_add_func ("/experiment/every-panel-copes-with-a-page-that-has-no-series", test_panels);
  g_test_add_func ("/experiment/keeps-the-runs-journal-but-for-what-it-varies", test_journal);
  g_test_add_func ("/experiment/names-a-stuck-run-until-it-ends", test_stuck_run);
  g_test_add_func ("/replicates/keep-the-journal-and-go-when-the-past-changes", test_replicates);
  g_test_add_func ("/experiment/a-moved-page-keeps-its-buttons-and-the-selection", test_moved_page);
  return g_test_run ();
}
