/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Each test of a note holds the example's own runs to the words of that note. */

#include "hol-app-test.h"

#include <analysis/statistics/hol-cycle.h>
#include <app/welcome/hol-example.h>
#include <app/welcome/hol-welcome.h>
#include <gsl/gsl_statistics.h>

static HolExample *
load (const char *id)
{
  g_autoptr (GError) error = NULL;
  HolExample *example = hol_example_load (id, hol_test_get_catalog (), &error);

  g_assert_no_error (error);
  return example;
}

static HolSimulation *
start (const char *id, guint page)
{
  g_autoptr (HolExample) example = load (id);

  return hol_test_start_recipe (((HolExamplePage *) example->pages->pdata[page])->recipe, 1);
}

/* A row for each step. */
static HolSeries *
record (const char *id, guint page, double end)
{
  g_autoptr (HolSimulation) simulation = start (id, page);

  return hol_test_record (simulation, end);
}

typedef double (*Statistic) (const double values[], size_t stride, size_t n_values);

static double
over (Statistic statistic, const HolSeries *series, const char *column, guint from, guint to)
{
  g_assert_cmpuint (to, <=, hol_series_get_n_rows (series));
  return statistic (hol_test_get_values (series, column) + from, 1, to - from);
}

#define mean(...) over (gsl_stats_mean, __VA_ARGS__)
#define sd(...) over (gsl_stats_sd, __VA_ARGS__)
#define most(...) over (gsl_stats_max, __VA_ARGS__)
#define least(...) over (gsl_stats_min, __VA_ARGS__)

/* The spread of the heights of the peaks, as a share of their mean. */
static double
measure_variety (const double *times, const double *values, guint n_values, double period)
{
  g_autoptr (GArray) peaks = hol_cycle_find_peaks (times, values, n_values, period);
  const double *heights = &g_array_index (peaks, HolPeak, 0).value;

  return gsl_stats_sd (heights, 2, peaks->len) / gsl_stats_mean (heights, 2, peaks->len);
}

static double
measure_range_of_cells (HolSimulation *simulation, const char *grid)
{
  HolWorld *world = (HolWorld *) hol_simulation_get_world (simulation);
  gsize n_cells = (gsize) hol_world_get_int (world, "width") * hol_world_get_int (world, "height");
  float low;
  float high;

  gsl_stats_float_minmax (&low, &high, hol_world_get_f32 (world, grid), 1, n_cells);
  return high - low;
}

static void
test_three_kinds (void)
{
  static const char *const columns[] = { "herbivores", "sheep", "prey" };
  const double span = 800;
  g_autoptr (HolExample) example = load ("three-kinds");
  double periods[3];
  double varieties[3];

  if (hol_test_skip_if_sanitized ())
    return;

  for (guint i = 0; i < 3; i++)
    {
      const HolExamplePage *page = example->pages->pdata[i];
      g_autoptr (HolSimulation) simulation = hol_test_start_recipe (page->recipe, 1);
      g_autoptr (HolSeries) series = NULL;
      const double *values;
      guint n_rows;

      hol_test_advance (simulation, page->head_start);
      series = hol_test_record (simulation, hol_simulation_get_world (simulation)->time
                                                + span / page->time_scale);
      n_rows = hol_series_get_n_rows (series);
      values = hol_test_get_values (series, columns[i]);
      periods[i] = hol_cycle_find_period (hol_series_get_times (series), values, n_rows);
      varieties[i] = measure_variety (hol_series_get_times (series), values, n_rows, periods[i]);
      periods[i] *= page->time_scale;

      if (i == 0)
        g_assert_cmpfloat (gsl_stats_max (values, 1, n_rows) - gsl_stats_min (values, 1, n_rows), <,
                           measure_range_of_cells (simulation, "b") / 2);
    }

  g_assert_cmpfloat_with_epsilon (periods[0], periods[2], periods[2] / 5);
  g_assert_cmpfloat_with_epsilon (periods[1], periods[2], periods[2] / 5);
  g_assert_cmpfloat (varieties[2], <, 0.001);
  g_assert_cmpfloat (varieties[1], >, 0.1);
}

static void
test_five_worlds (void)
{
  g_autoptr (GPtrArray) runs = g_ptr_array_new_with_free_func ((GDestroyNotify) hol_series_unref);
  HolSeries **series;
  double varieties[2];

  if (hol_test_skip_if_sanitized ())
    return;

  for (guint i = 0; i < 5; i++)
    g_ptr_array_add (runs, record ("five-worlds", i, 300));
  series = (HolSeries **) runs->pdata;

  for (guint i = 0; i < 2; i++)
    varieties[i] = measure_variety (hol_series_get_times (series[i]) + 500,
                                    hol_test_get_values (series[i], "prey") + 500, 2500, 50);
  g_assert_cmpfloat (varieties[0], <, 0.001);
  g_assert_cmpfloat (varieties[1], >, 0.01);
  g_assert_cmpfloat (least (series[0], "prey", 1000, 3000), <, 0.005);
  g_assert_cmpfloat (least (series[2], "prey", 0, 1500) * least (series[2], "predator", 0, 1500),
                     ==, 0);
  g_assert_cmpfloat (sd (series[3], "prey", 1500, 3000), <, sd (series[0], "prey", 1500, 3000) / 2);
  g_assert_cmpfloat (least (series[4], "prey", 1500, 3000), >, 0.2);
  g_assert_cmpfloat (least (series[4], "predator", 1500, 3000), >, 0.2);
}

static void
test_mixing_fails (void)
{
  g_autoptr (HolSeries) stirred = NULL;
  g_autoptr (HolSeries) left = NULL;

  if (hol_test_skip_if_sanitized ())
    return;

  stirred = record ("mixing-fails", 0, 70);
  left = record ("mixing-fails", 1, 70);
  g_assert_cmpmem (hol_test_get_values (stirred, "prey"), 500 * sizeof (double),
                   hol_test_get_values (left, "prey"), 500 * sizeof (double));

  /* Two cycles. */
  g_assert_cmpfloat_with_epsilon (mean (stirred, "prey", 2550, 3500), 2, 0.1);
  g_assert_cmpfloat (mean (left, "prey", 2550, 3500), >, 4);
  g_assert_cmpfloat (sd (left, "prey", 2550, 3500), <, sd (stirred, "prey", 2550, 3500) / 2);
}

static void
test_reserve (void)
{
  g_autoptr (HolSeries) hunted = NULL;
  g_autoptr (HolSeries) protected = NULL;

  if (hol_test_skip_if_sanitized ())
    return;

  hunted = record ("reserve", 0, 30);
  protected = record ("reserve", 1, 30);
  g_assert_cmpfloat (least (hunted, "wolves", 0, 1501), ==, 0);
  g_assert_cmpfloat (least (hunted, "deer", 0, 1500), >, 0);
  g_assert_cmpfloat (least (protected, "wolves", 0, 1500), >, 0);
}

static void
test_habitat_loss (void)
{
  g_autoptr (HolSeries) whole = record ("habitat-loss", 0, 300);
  g_autoptr (HolSeries) thinned = record ("habitat-loss", 1, 300);
  g_autoptr (HolSeries) remnant = record ("habitat-loss", 2, 300);

  g_assert_cmpfloat (least (whole, "predators", 0, 600), >, 0);
  g_assert_cmpfloat (least (thinned, "predators", 0, 600), ==, 0);
  g_assert_cmpfloat (mean (thinned, "prey", 400, 600), >, mean (whole, "prey", 400, 600));
  g_assert_cmpfloat (least (remnant, "prey", 0, 600), ==, 0);
}

static void
test_lynx_hare (void)
{
  g_autoptr (HolExample) example = load ("lynx-hare");
  const HolSeries *pelts = ((HolExamplePage *) example->pages->pdata[0])->table;
  const double *hares = hol_test_get_values (pelts, "Hare");
  const double *lynx = hol_test_get_values (pelts, "Lynx");
  int hare_peaks[2];

  /* tests/analysis/test-fit.c has the fit. */
  g_assert_cmpuint (hol_series_get_n_rows (pelts), ==, 21);
  for (int i = 0; i < 2; i++)
    {
      int decade = 10 * i;
      int lynx_peak = decade + (int) gsl_stats_max_index (lynx + decade, 1, 10);

      hare_peaks[i] = decade + (int) gsl_stats_max_index (hares + decade, 1, 10);
      g_assert_true (lynx_peak == hare_peaks[i] + 1 || lynx_peak == hare_peaks[i] + 2);
    }
  g_assert_cmpint (hare_peaks[1] - hare_peaks[0], ==, 10);
}

static void
test_cascade (void)
{
  g_autoptr (HolSeries) kept = NULL;
  g_autoptr (HolSeries) culled = NULL;

  if (hol_test_skip_if_sanitized ())
    return;

  kept = record ("cascade", 0, 1500);
  culled = record ("cascade", 1, 1500);
  g_assert_cmpfloat (least (kept, "wolf", 0, 1500), >, 0);
  g_assert_cmpfloat (least (culled, "wolf", 0, 300), >, 0);
  g_assert_cmpfloat (most (culled, "wolf", 301, 700), ==, 0);
  g_assert_cmpfloat (most (culled, "wolf", 700, 702), >, 0);
  g_assert_cmpfloat (mean (culled, "deer", 500, 700), >, 2 * mean (kept, "deer", 500, 700));
  g_assert_cmpfloat (mean (culled, "willow", 500, 700), <, mean (kept, "willow", 500, 700) / 4);
  g_assert_cmpfloat (mean (culled, "willow", 1300, 1500), >, mean (kept, "willow", 1300, 1500) / 2);
}

static void
test_invasion (void)
{
  static const char *const natives[] = { "rabbit", "mouse", "deer", "fox", "hawk", "wolf" };
  g_autoptr (HolSeries) native = NULL;
  g_autoptr (HolSeries) invaded = NULL;
  double before;
  double n_natives = 0;

  if (hol_test_skip_if_sanitized ())
    return;

  native = record ("invasion", 0, 1000);
  invaded = record ("invasion", 1, 500);
  before = hol_test_get_values (invaded, "shannon")[199];
  for (guint i = 0; i < G_N_ELEMENTS (natives); i++)
    {
      g_assert_cmpfloat (hol_test_get_values (invaded, natives[i])[199], >, 0);
      n_natives += hol_test_get_values (invaded, natives[i])[500];
    }

  g_assert_cmpfloat (most (invaded, "rat", 0, 200), ==, 0);
  g_assert_cmpfloat (most (invaded, "rat", 200, 202), <=, 10);
  g_assert_cmpfloat (hol_test_get_values (invaded, "rat")[500], >, n_natives);
  g_assert_cmpfloat (hol_test_get_values (invaded, "shannon")[500], <, before / 2);
  g_assert_cmpfloat (least (native, "shannon", 200, 1000), >, 0.8 * before);
}

static void
test_enrichment (void)
{
  /* mortality / (attack (efficiency - mortality handling)), whatever the capacity. */
  const double steady_prey = 0.2 / (0.6 - 0.2);
  g_autoptr (HolSeries) poor = record ("enrichment", 0, 400);
  g_autoptr (HolSeries) enriched = record ("enrichment", 1, 400);

  g_assert_cmpfloat_with_epsilon (least (poor, "prey", 1000, 4000), steady_prey, 0.02);
  g_assert_cmpfloat_with_epsilon (most (poor, "prey", 1000, 4000), steady_prey, 0.02);
  g_assert_cmpfloat (least (enriched, "prey", 3000, 4000), <, steady_prey / 100);
  g_assert_cmpfloat (most (enriched, "prey", 3000, 4000), >, 2 * steady_prey);
  g_assert_cmpfloat (least (enriched, "predator", 3000, 4000), <,
                     least (poor, "predator", 3000, 4000));
}

static void
test_every_example_opens (void)
{
  g_autoptr (GPtrArray) examples = hol_example_load_all (hol_test_get_catalog ());
  HolWindow *window;
  GtkWidget *welcome;
  GtkTextView *note_view;

  if (hol_test_skip_if_sanitized ())
    return;

  window = hol_test_open_window ("", 0);
  welcome = hol_test_find (window, HOL_TYPE_WELCOME, NULL);
  note_view = hol_test_get_child (hol_window_get_note_bar (window), "view");
  g_assert_cmpuint (examples->len, ==, 9);
  for (guint i = 0; i < examples->len; i++)
    {
      const HolExample *example = examples->pdata[i];
      g_autofree char *note = NULL;

      g_assert_true (gtk_widget_get_mapped (welcome));
      gtk_widget_activate (hol_test_find (welcome, GTK_TYPE_FLOW_BOX_CHILD, example->title));
      hol_clock_set_playing (hol_test_get_clock (window), FALSE);

      g_assert_cmpuint (hol_test_count_pages (window), ==, example->pages->len);
      g_assert_false (gtk_widget_get_mapped (welcome));
      g_object_get (gtk_text_view_get_buffer (note_view), "text", &note, NULL);
      g_assert_cmpstr (note, ==, example->note);
      g_assert_true (gtk_widget_get_mapped (GTK_WIDGET (note_view)));
      for (guint j = 0; j < example->pages->len; j++)
        {
          const HolExamplePage *page = example->pages->pdata[j];

          if (page->recipe != NULL)
            g_assert_cmpuint (hol_test_settle (hol_test_get_page (window, j))->step, ==,
                              page->head_start);
        }
      hol_test_activate (window, "start-page");
    }

  hol_test_activate (window, "start-page");
  while (hol_test_count_pages (window) > 0)
    {
      guint n_pages = hol_test_count_pages (window);

      hol_test_activate (window, "close-page");
      hol_wait_until (hol_test_count_pages (window) < n_pages);
    }
  g_assert_true (gtk_widget_get_mapped (welcome));
  hol_test_close_window (window);
}

int
main (int argc, char **argv)
{
  hol_app_test_init (&argc, &argv);
  g_test_add_func ("/examples/every-one-opens-from-the-welcome-page", test_every_example_opens);
  g_test_add_func ("/examples/five-forms-meet-five-fates", test_five_worlds);
  g_test_add_func ("/examples/lynx-follow-hares", test_lynx_hare);
  g_test_add_func ("/examples/plants-go-and-come-with-the-wolves", test_cascade);
  g_test_add_func ("/examples/a-reserve-keeps-the-wolves", test_reserve);
  g_test_add_func ("/examples/predators-go-first-as-patches-are-lost", test_habitat_loss);
  g_test_add_func ("/examples/rats-halve-the-diversity", test_invasion);
  g_test_add_func ("/examples/enrichment-starts-a-deep-cycle", test_enrichment);
  g_test_add_func ("/examples/unstirred-prey-leave-the-theory", test_mixing_fails);
  g_test_add_func ("/examples/three-kinds-cycle-alike-and-vary-unlike", test_three_kinds);
  return g_test_run ();
}
