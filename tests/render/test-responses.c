/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <hol-test.h>
#include <render/chart/hol-figure-private.h>
#include <render/chart/hol-figure-style.h>
#include <render/figures/hol-comparison-charts.h>
#include <render/figures/hol-response-figure.h>

#define WIDTH 480
#define HEIGHT 320

/* A grid over the parameters of the logistic model, in which run n has the value @values[n]. */
static HolFigure *
new_figure (const char *texts, guint n_replicates, HolMeasure measure, const double *values)
{
  g_autoptr (HolRecipe) recipe = hol_test_new_recipe ("logistic", NULL, 1);
  g_autoptr (GPtrArray) factors = g_ptr_array_new_with_free_func ((GDestroyNotify) hol_factor_free);
  g_autoptr (GPtrArray) responses =
      g_ptr_array_new_with_free_func ((GDestroyNotify) hol_response_free);
  g_auto (GStrv) words = g_strsplit (texts, " ", -1);
  g_autoptr (HolDesign) design = NULL;
  HolOutcome outcome = { "y", "Y", .role = HOL_ROLE_PREY, .measure = measure };

  for (char **word = words; *word != NULL; word++)
    g_ptr_array_add (factors, hol_factor_parse (recipe->model->schema, *word, NULL));
  design = hol_design_new (HOL_DESIGN_GRID, factors, 0, n_replicates, 1, NULL);

  g_ptr_array_add (responses, hol_response_new (design, &outcome, (int) MIN (factors->len, 1) - 1,
                                                factors->len > 1 ? 1 : HOL_NO_FACTOR));
  for (guint run = 0; run < design->n_runs; run++)
    hol_response_add (responses->pdata[0], run, values[run], 0);
  hol_response_finish (responses->pdata[0]);
  return hol_figure_new_for_responses (responses);
}

/* The colour at a point of the axes. The readout is drawn afterwards, to see that it can be. */
static guint32
get_color (const HolFigure *figure, double x, double y)
{
  guint32 *pixels = g_new0 (guint32, WIDTH * HEIGHT);
  cairo_surface_t *surface = cairo_image_surface_create_for_data (
      (guchar *) pixels, CAIRO_FORMAT_RGB24, WIDTH, HEIGHT, 4 * WIDTH);
  cairo_t *cr = cairo_create (surface);
  PangoContext *context = pango_cairo_create_context (cr);
  HolChartCanvas *canvas = hol_chart_canvas_new (cr, context, HOL_THEME_PAPER, 12, 1);
  g_autoptr (GPtrArray) plots = hol_figure_draw (figure, canvas, WIDTH, HEIGHT);
  const HolPlot *plot = plots->pdata[0];
  double across = hol_scale_to_position (&plot->x, x);
  double down = hol_scale_to_position (&g_array_index (plot->strips, HolPlotStrip, 0).y, y);
  guint32 color;

  cairo_surface_flush (surface);
  color = pixels[(int) CLAMP (down, 0, HEIGHT - 1) * WIDTH + (int) CLAMP (across, 0, WIDTH - 1)];
  hol_plot_draw_readout (plot, canvas, plot->box, across, down);
  g_assert_cmpint (cairo_status (cr), ==, CAIRO_STATUS_SUCCESS);

  hol_chart_canvas_free (canvas);
  g_object_unref (context);
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
  g_free (pixels);
  return color & 0xffffff;
}

/* The colours are the start, the middle and the end of viridis. */
static void
test_map (void)
{
  g_autoptr (HolFigure) figure = new_figure ("r=0.01:1:3:log K=5,2", 2, HOL_MEASURE_EXTINCT,
                                             (double[]){ 1, 1, 0, 0, 1, 0, NAN, NAN, 0, 0, 0, 0 });

  g_assert_cmphex (get_color (figure, 0.01, 1), ==, 0xfde725);
  g_assert_cmphex (get_color (figure, 0.025, 0), ==, 0x440154);
  g_assert_cmphex (get_color (figure, 0.04, 1), ==, 0x21918c);
  g_assert_cmphex (get_color (figure, 0.1, 0), ==, 0xffffff);
}

/* The interval of 9, 10 and 11 is 10 ± 4.303/√3, or 7.52 to 12.48. */
static void
test_band (void)
{
  g_autoptr (HolFigure) figure =
      new_figure ("r=1,2", 3, HOL_MEASURE_FINAL, (double[]){ 9, 10, 11, 9, 10, 11 });

  g_assert_cmphex (get_color (figure, 1.5, 7.4), ==, 0xffffff);
  g_assert_cmphex (get_color (figure, 1.5, 7.65), !=, 0xffffff);
  g_assert_cmphex (get_color (figure, 1.5, 12.35), ==, get_color (figure, 1.5, 7.65));
  g_assert_cmphex (get_color (figure, 1.5, 12.6), ==, 0xffffff);
}

static void
test_extremes (void)
{
  static const char *const designs[] = { "", "r=1", "r=1,2", "r=1 K=1",
                                         "r=1:1.000000000000001:2 K=1,2" };
  static const double values[][8] = {
    { NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN },
    { 0 },
    { 1e308, 1e308, -1e308, 1e-308, INFINITY, 1, 1e200, -1e200 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (designs); i++)
    for (guint j = 0; j < G_N_ELEMENTS (values); j++)
      {
        g_autoptr (HolFigure) figure = new_figure (designs[i], 2, HOL_MEASURE_MEAN, values[j]);
        g_autofree char *svg = NULL;

        get_color (figure, 1, 0);
        g_assert_true (hol_figure_save (figure, "figure.svg", NULL, NULL));
        svg = hol_test_read_file ("figure.svg");
        g_assert_null (strstr (svg, "nan"));
      }
}

static HolSeries *
new_replicate (const HolSchema *schema, const double *prey, guint n_rows)
{
  HolSeries *series = hol_series_new_for_schema (schema);

  for (guint row = 0; row < n_rows; row++)
    hol_series_append (series, row, (double[]){ prey[row], 1 });
  return series;
}

static const HolTrace *
find_band (const HolChart *chart)
{
  for (guint i = 0; i < chart->traces->len; i++)
    if (((const HolTrace *) chart->traces->pdata[i])->low != NULL)
      return chart->traces->pdata[i];
  g_assert_not_reached ();
}

static void
test_envelope (void)
{
  g_autoptr (HolRecipe) recipe = hol_test_new_recipe ("lotka-volterra", NULL, 1);
  const HolSchema *schema = recipe->model->schema;
  g_autoptr (HolSeries) brief = new_replicate (schema, (double[]){ 4, 0 }, 2);
  g_autoptr (HolSeries) whole = new_replicate (schema, (double[]){ 2, 6, 8, 10 }, 4);
  g_autoptr (HolSeries) shown = new_replicate (schema, (double[]){ 1, 2, 3 }, 3);
  g_autoptr (HolEnvelope) envelope = hol_envelope_new (shown, 3);
  g_autoptr (HolChart) chart = hol_chart_new_populations (schema, shown, HOL_TRACE_SOLID);
  g_autoptr (HolChart) compared = NULL;
  HolChartItem item = { "Run",         .series = shown,      .pair = { "prey", "predator" },
                        .cursor = NAN, .envelope = envelope, .time_scale = 0.5 };

  hol_envelope_add (envelope, brief);
  g_assert_false (hol_envelope_has_width (envelope));
  hol_envelope_add (envelope, whole);
  g_assert_true (hol_envelope_has_width (envelope));

  hol_chart_add_envelope (chart, envelope);
  g_assert_cmpmem (find_band (chart)->low, find_band (chart)->n_points * sizeof (double),
                   ((double[]){ 2, 0, 0 }), 3 * sizeof (double));
  g_assert_cmpfloat (find_band (chart)->high[2], ==, 8);

  compared = hol_chart_new_comparison (&item, 1, HOL_COMPARE_NORMALIZED);
  g_assert_cmpfloat (find_band (compared)->x[3], ==, 1.5);
  g_assert_cmpfloat (find_band (compared)->high[3], ==, 10 / 2.0);
}

int
main (int argc, char **argv)
{
  hol_test_init (&argc, &argv);
  g_test_add_func ("/responses/a-map-colours-each-cell-by-its-probability", test_map);
  g_test_add_func ("/responses/a-band-covers-the-confidence-interval", test_band);
  g_test_add_func ("/responses/extreme-and-missing-values-still-draw", test_extremes);
  g_test_add_func ("/responses/replicates-are-shaded-in-the-units-of-their-chart", test_envelope);
  return g_test_run ();
}
