/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <hol-test.h>
#include <render/chart/hol-chart-envelope.h>
#include <render/chart/hol-figure-private.h>
#include <render/chart/hol-figure-style.h>
#include <render/figures/hol-comparison-charts.h>
#include <render/figures/hol-run-charts.h>

static const HolTrace *
get_trace (const HolChart *chart, guint index)
{
  g_assert_cmpuint (index, <, chart->traces->len);
  return g_ptr_array_index (chart->traces, index);
}

static const HolChartBar *
get_bar (const HolChart *chart, guint index)
{
  g_assert_cmpuint (index, <, chart->bars->len);
  return &g_array_index (chart->bars, HolChartBar, index);
}

static HolObservable *
observe (HolSchema *schema, const char *id, HolRole role)
{
  return hol_schema_add_observable (schema, id, id, role);
}

static HolSchema *
new_pasture (void)
{
  HolSchema *schema = hol_schema_new ("pasture");

  observe (schema, "grass", HOL_ROLE_PRODUCER);
  hol_observable_mark_species (observe (schema, "sheep", HOL_ROLE_PREY));
  hol_observable_mark_species (observe (schema, "wolves", HOL_ROLE_PREDATOR));
  hol_observable_mark_species (observe (schema, "foxes", HOL_ROLE_PREDATOR));
  hol_observable_mark_deaths (observe (schema, "starved", HOL_ROLE_NONE), "sheep", "starved");
  hol_observable_mark_deaths (observe (schema, "eaten", HOL_ROLE_NONE), "sheep", "eaten");
  hol_observable_mark_intake (observe (schema, "grown", HOL_ROLE_NONE), 1);
  hol_observable_mark_intake (observe (schema, "grazed", HOL_ROLE_NONE), 2);
  return schema;
}

static HolSeries *
record_pasture (const HolSchema *schema)
{
  HolSeries *series = hol_series_new_for_schema (schema);

  hol_series_append (series, 0, (double[]){ 500, 250, 15, 20, 10, 10, 100, 0 });
  hol_series_append (series, 1, (double[]){ 400, 50, 30, 20, 40, 20, 1100, 250 });
  return series;
}

/* Predators at @level and prey at 100, at the times 0 to 4, under the ids of an ODE. */
static HolSeries *
new_curve (double level)
{
  HolSeries *curve = hol_series_new (NULL);

  hol_series_add_column (curve, "predator", "Predator", NULL, HOL_ROLE_PREDATOR);
  hol_series_add_column (curve, "prey", "Prey", NULL, HOL_ROLE_PREY);
  for (int time = 0; time <= 4; time++)
    hol_series_append (curve, time, (double[]){ level, 100 });
  return curve;
}

static void
test_populations (void)
{
  g_autoptr (HolSchema) schema = new_pasture ();
  g_autoptr (HolSeries) series = record_pasture (schema);
  g_autoptr (HolChart) chart = hol_chart_new_populations (schema, series, HOL_TRACE_SOLID);
  const HolInk inks[] = { HOL_INK_PRODUCER, HOL_INK_PREY, HOL_INK_PREDATOR, HOL_INK_OTHER };
  const guint strips[] = { 0, 0, 1, 1 };

  g_assert_cmpuint (chart->traces->len, ==, 4);
  for (guint i = 0; i < 4; i++)
    {
      g_assert_cmpint (get_trace (chart, i)->ink, ==, inks[i]);
      g_assert_cmpuint (get_trace (chart, i)->strip, ==, strips[i]);
    }
}

static guint
count_strips (const char *const *units, const double *values, guint n_columns)
{
  g_autoptr (HolSeries) series = hol_series_new (NULL);
  g_autoptr (HolChart) chart = NULL;

  for (guint i = 0; i < n_columns; i++)
    hol_series_add_column (series, (char[]){ 'a' + i, '\0' }, "Count", units[i], HOL_ROLE_NONE);
  hol_series_append (series, 0, values);
  chart = hol_chart_new_populations (NULL, series, HOL_TRACE_POINTS);
  return chart->y_axes->len;
}

static void
test_strips (void)
{
  const char *none[5] = { NULL };

  g_assert_cmpuint (count_strips ((const char *[]){ "kg", "m", "kg" }, (double[]){ 1, 1, 1 }, 3),
                    ==, 2);
  g_assert_cmpuint (count_strips (none, (double[]){ 100, 0, NAN }, 3), ==, 1);
  g_assert_cmpuint (count_strips (none, (double[]){ 1, 1e3, 1e6, 1e9, 1e12 }, 5), ==, 3);
  g_assert_cmpuint (
      count_strips ((const char *[]){ "a", "b", "c", "d" }, (double[]){ 1, 1, 1, 1 }, 4), <=, 3);
}

static void
test_theory (void)
{
  g_autoptr (HolSchema) schema = hol_schema_new ("walk");
  g_autoptr (HolSeries) series = NULL;
  g_autoptr (HolChart) chart = NULL;
  const char *x;
  const char *y;

  observe (schema, "contacts", HOL_ROLE_NONE);
  observe (schema, "msd", HOL_ROLE_NONE);
  hol_observable_mark_theory (observe (schema, "expected", HOL_ROLE_NONE), "msd");
  series = hol_series_new_for_schema (schema);
  chart = hol_chart_new_populations (schema, series, HOL_TRACE_SOLID);

  g_assert_cmpuint (chart->traces->len, ==, 2);
  g_assert_cmpstr (get_trace (chart, 1)->label, ==, "expected");
  g_assert_cmpint (get_trace (chart, 1)->style, ==, HOL_TRACE_DASHED);
  g_assert_cmpint (get_trace (chart, 1)->ink, ==, get_trace (chart, 0)->ink);

  g_assert_false (hol_chart_choose_pair (schema, series, &x, &y));
  g_assert_false (hol_chart_has_diversity (schema));
  g_assert_false (hol_chart_has_deaths (schema));
  g_assert_false (hol_chart_has_pyramid (schema));
}

static void
test_overlay (void)
{
  g_autoptr (HolSchema) schema = new_pasture ();
  g_autoptr (HolSeries) series = record_pasture (schema);
  g_autoptr (HolSeries) curve = new_curve (20);
  g_autoptr (HolChart) chart = hol_chart_new_populations (schema, series, HOL_TRACE_SOLID);

  hol_chart_add_overlay (chart, "Theory", curve, 1);

  g_assert_cmpint (get_trace (chart, 4)->style, ==, HOL_TRACE_DASHED);
  g_assert_cmpint (get_trace (chart, 4)->ink, ==, HOL_INK_PREDATOR);
  g_assert_cmpuint (get_trace (chart, 4)->strip, ==, 1);
  g_assert_cmpuint (get_trace (chart, 4)->n_points, ==, 2);
  g_assert_cmpint (get_trace (chart, 5)->style, ==, HOL_TRACE_FAINT);
  g_assert_cmpfloat (get_trace (chart, 5)->x[0], ==, 1);
  g_assert_cmpint (get_trace (chart, 6)->ink, ==, HOL_INK_PREY);
}

static void
test_overlay_in_plane (void)
{
  g_autoptr (HolSchema) schema = new_pasture ();
  g_autoptr (HolSeries) series = record_pasture (schema);
  g_autoptr (HolSeries) curve = new_curve (20);
  g_autoptr (HolChart) chart =
      hol_chart_new_phase_plane (series, "sheep", "wolves", HOL_TRACE_SOLID);

  hol_chart_add_overlay (chart, "Theory", curve, INFINITY);

  g_assert_cmpuint (chart->traces->len, ==, 3);
  g_assert_cmpfloat (get_trace (chart, 1)->x[0], ==, 50);
  g_assert_cmpfloat (get_trace (chart, 2)->x[0], ==, 100);
  g_assert_cmpfloat (get_trace (chart, 2)->y[0], ==, 20);
}

static void
test_runaway_overlay (void)
{
  g_autoptr (HolSchema) schema = new_pasture ();
  g_autoptr (HolSeries) series = record_pasture (schema);
  g_autoptr (HolSeries) curve = new_curve (1e9);
  g_autoptr (HolChart) chart = hol_chart_new_populations (schema, series, HOL_TRACE_SOLID);
  g_autoptr (HolFigure) figure = NULL;
  g_autofree char *svg = NULL;

  hol_chart_add_overlay (chart, "Theory", curve, 1);
  figure = hol_figure_new_for_chart (chart);
  g_assert_true (hol_figure_save (figure, "runaway.svg", NULL, NULL));
  svg = hol_test_read_file ("runaway.svg");

  hol_assert_contains (svg, ">20</text>");
  g_assert_null (strstr (svg, "×10"));
}

static void
test_pair (void)
{
  g_autoptr (HolSchema) schema = new_pasture ();
  g_autoptr (HolSeries) series = record_pasture (schema);
  const char *x;
  const char *y;

  g_assert_true (hol_chart_choose_pair (schema, series, &x, &y));
  g_assert_cmpstr (x, ==, "sheep");
  g_assert_cmpstr (y, ==, "wolves");

  hol_schema_set_overlay (schema, "grass", "sheep");
  g_assert_true (hol_chart_choose_pair (schema, series, &x, &y));
  g_assert_cmpstr (x, ==, "grass");
}

static void
test_diversity (void)
{
  g_autoptr (HolSchema) schema = new_pasture ();
  g_autoptr (HolSeries) series = record_pasture (schema);
  g_autoptr (HolChart) chart = hol_chart_new_diversity (schema, series);

  /* Of the shares 0.5, 0.3 and 0.2. */
  const double indices[] = { 3, 1.029653, 0.62, 0.937231 };

  for (guint i = 0; i < G_N_ELEMENTS (indices); i++)
    g_assert_cmpfloat_with_epsilon (get_trace (chart, i)->y[1], indices[i], 1e-6);
}

static void
test_deaths (void)
{
  g_autoptr (HolSchema) schema = new_pasture ();
  g_autoptr (HolSeries) series = record_pasture (schema);
  g_autoptr (HolChart) chart = hol_chart_new_deaths (schema, series);
  g_autoptr (HolFigure) figure = hol_figure_new_for_chart (chart);
  const HolChartBarPart *parts = (const HolChartBarPart *) get_bar (chart, 0)->parts->data;
  g_autofree char *svg = NULL;

  g_assert_cmpuint (chart->bars->len, ==, 1);
  g_assert_cmpstr (get_bar (chart, 0)->note, ==, "40");
  g_assert_cmpstr (parts[0].label, ==, "starved");
  g_assert_cmpfloat (parts[0].amount, ==, 30);
  g_assert_cmpint (parts[0].ink, !=, parts[1].ink);

  g_assert_true (hol_figure_save (figure, "deaths.svg", NULL, NULL));
  svg = hol_test_read_file ("deaths.svg");
  hol_assert_contains (svg, ">75%<");
}

static void
test_colours_agree (void)
{
  g_autoptr (HolSchema) schema = new_pasture ();
  g_autoptr (HolSeries) series = NULL;
  g_autoptr (HolChart) populations = NULL;
  g_autoptr (HolChart) deaths = NULL;
  g_autoptr (HolChart) diversity = NULL;
  const HolChartBarPart *parts;

  hol_observable_mark_deaths (observe (schema, "taken", HOL_ROLE_NONE), "sheep", "foxes");
  series = hol_series_new_for_schema (schema);
  populations = hol_chart_new_populations (schema, series, HOL_TRACE_SOLID);
  deaths = hol_chart_new_deaths (schema, series);
  diversity = hol_chart_new_diversity (schema, series);
  parts = (const HolChartBarPart *) get_bar (deaths, 0)->parts->data;

  g_assert_cmpint (parts[2].ink, ==, get_trace (populations, 3)->ink);
  for (guint i = 0; i < populations->traces->len; i++)
    {
      g_assert_cmpint (parts[0].ink, !=, get_trace (populations, i)->ink);
      g_assert_cmpint (get_trace (diversity, 1)->ink, !=, get_trace (populations, i)->ink);
    }
}

static void
test_pyramid (void)
{
  g_autoptr (HolSchema) schema = new_pasture ();
  g_autoptr (HolSeries) series = record_pasture (schema);
  g_autoptr (HolChart) chart = hol_chart_new_pyramid (schema, series);

  g_assert_true (isnan (get_bar (chart, 0)->expected));
  g_assert_cmpfloat (get_bar (chart, 1)->expected, ==, 100);
  g_assert_cmpstr (get_bar (chart, 1)->note, ==, "250 (25%)");
}

static void
test_whole_figure (void)
{
  g_autoptr (HolSchema) schema = new_pasture ();
  g_autoptr (HolSeries) series = hol_series_new_for_schema (schema);
  g_autoptr (HolFigure) figure = hol_figure_new_for_run (schema, series, NULL, NULL, NULL);

  g_assert_cmpuint (figure->cells->len, ==, 5);
  g_assert_true (hol_figure_save (figure, "empty.pdf", NULL, NULL));
}

static void
test_marks (void)
{
  g_autoptr (HolSeries) series = new_curve (20);
  g_autoptr (HolChart) chart = hol_chart_new_populations (NULL, series, HOL_TRACE_SOLID);
  g_autoptr (GArray) marks = hol_marks_new ();
  g_autoptr (HolFigure) figure = NULL;
  g_autofree char *shown = NULL;
  g_autofree char *hidden = NULL;

  g_array_append_vals (marks, &(HolMark){ g_strdup ("Cull"), 2, 3 }, 1);
  g_array_append_vals (marks, &(HolMark){ g_strdup ("Feed"), 2, 2 }, 1);
  hol_chart_add_marks (chart, marks, "Predator", HOL_INK_PREDATOR);
  figure = hol_figure_new_for_chart (chart);
  g_assert_true (hol_figure_save (figure, "shown.svg", NULL, NULL));
  shown = hol_test_read_file ("shown.svg");
  hol_assert_contains (shown, ">Cull (+1)<");

  hol_figure_toggle (figure, "Predator");
  g_assert_true (hol_figure_save (figure, "hidden.svg", NULL, NULL));
  hidden = hol_test_read_file ("hidden.svg");
  g_assert_null (strstr (hidden, "Cull"));
}

static void
test_comparison (void)
{
  g_autoptr (HolSchema) schema = new_pasture ();
  g_autoptr (HolSeries) run = record_pasture (schema);
  g_autoptr (HolSeries) table = new_curve (20);
  const HolChartItem items[] = {
    { "Run", hol_ink_for_item (0), FALSE, run, { "sheep", "wolves" }, .cursor = 0 },
    { "Table", hol_ink_for_item (1), TRUE, table, { "prey", "predator" }, .cursor = NAN },
  };
  g_autoptr (HolChart) raw = hol_chart_new_comparison (items + 1, 1, 0);
  g_autoptr (HolChart) all = hol_chart_new_comparison (items, 2, 0);
  g_autoptr (HolChart) plane = hol_chart_new_compared_planes (items, 2, HOL_COMPARE_NORMALIZED);
  HolChartItem grazing = { "Run", HOL_INK_OTHER, FALSE, run, { "grass", "sheep" }, .cursor = NAN };
  g_autoptr (HolChart) above = hol_chart_new_comparison (&grazing, 1, 0);
  g_autoptr (GString) parts = g_string_new (NULL);

  g_assert_cmpstr (get_trace (above, 2)->detail, ==, "wolves");
  g_assert_cmpuint (raw->y_axes->len, ==, 2);
  g_assert_cmpstr (g_array_index (all->y_axes, HolAxisName, 2).label, ==, "wolves, Predator");
  g_assert_cmpfloat (get_trace (raw, 0)->y[0], ==, 100);
  g_assert_cmpint (get_trace (raw, 0)->style, ==, HOL_TRACE_JOINED);

  for (guint i = 0; i < all->traces->len; i++)
    if (get_trace (all, i)->detail != NULL)
      g_string_append_printf (parts, "%u %s, ", get_trace (all, i)->strip,
                              get_trace (all, i)->detail);
  g_assert_cmpstr (parts->str, ==, "0 grass, 1 sheep, 1 Prey, 2 wolves, 2 Predator, 3 foxes, ");

  /* The rewound run's orbit ends at its first row, where the sheep are 250 against a mean of 150.
   */
  g_assert_cmpuint (get_trace (plane, 0)->n_points, ==, 1);
  g_assert_cmpfloat (get_trace (plane, 1)->x[0], ==, 250 / 150.0);
  g_assert_cmpfloat (get_trace (plane, 2)->y[4], ==, 1);
  g_assert_cmpint (get_trace (plane, 0)->ink, !=, get_trace (plane, 2)->ink);
}

static void
test_band_is_whole (void)
{
  g_autoptr (HolSeries) run = new_curve (20);
  g_autoptr (HolSeries) wild = new_curve (900);
  g_autoptr (HolEnvelope) envelope = hol_envelope_new (run, 1);
  g_autoptr (HolChart) chart = hol_chart_new_populations (NULL, run, HOL_TRACE_SOLID);
  g_autoptr (HolFigure) figure = NULL;
  g_autofree char *svg = NULL;

  hol_envelope_add (envelope, run);
  hol_envelope_add (envelope, wild);
  hol_chart_add_envelope (chart, envelope);
  figure = hol_figure_new_for_chart (chart);
  g_assert_true (hol_figure_save (figure, "band.svg", NULL, NULL));
  svg = hol_test_read_file ("band.svg");
  hol_assert_contains (svg, ">800</text>");
}

int
main (int argc, char **argv)
{
  hol_test_init (&argc, &argv);
  g_test_add_func ("/populations/each-has-its-own-colour-and-an-axis-that-suits-it",
                   test_populations);
  g_test_add_func ("/populations/units-and-sizes-make-at-most-three-strips", test_strips);
  g_test_add_func ("/populations/theory-is-dashed-beside-its-measure", test_theory);
  g_test_add_func ("/overlay/takes-the-colour-and-strip-of-what-it-follows", test_overlay);
  g_test_add_func ("/overlay/follows-the-axes-of-a-phase-plane", test_overlay_in_plane);
  g_test_add_func ("/overlay/cannot-flatten-the-data", test_runaway_overlay);
  g_test_add_func ("/phase-plane/starts-on-the-named-pair-or-else-by-role", test_pair);
  g_test_add_func ("/diversity/counts-only-species", test_diversity);
  g_test_add_func ("/deaths/are-those-within-the-series", test_deaths);
  g_test_add_func ("/pyramid/sets-the-transfer-beside-a-tenth", test_pyramid);
  g_test_add_func ("/run/a-colour-means-one-thing-in-every-chart", test_colours_agree);
  g_test_add_func ("/comparison/pairs-populations-by-their-parts", test_comparison);
  g_test_add_func ("/marks/merge-and-are-hidden-with-their-owner", test_marks);
  g_test_add_func ("/run/has-every-chart-even-with-no-rows", test_whole_figure);
  g_test_add_func ("/replicates/their-band-is-never-clipped", test_band_is_whole);
  return g_test_run ();
}
