/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <hol-test.h>
#include <render/chart/hol-figure-private.h>
#include <render/chart/hol-figure-style.h>
#include <signal.h>
#include <sys/resource.h>

/* From Okabe and Ito's palette. */
#define BLUE 0x0072b2
#define VERMILION 0xd55e00

#define AWKWARD_NAME "<b>&\"=cmd</svg>"
#define N_LONG 250000

typedef struct
{
  cairo_surface_t *surface;
  GPtrArray *plots;
} Drawing;

static void
drawing_clear (Drawing *drawing)
{
  cairo_surface_destroy (drawing->surface);
  g_ptr_array_unref (drawing->plots);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Drawing, drawing_clear)

/* With the readout of the middle of each plot, if @reads. */
static Drawing
draw_in (const HolFigure *figure, HolTheme theme, int width, int height, gboolean reads)
{
  Drawing drawing = { cairo_image_surface_create (CAIRO_FORMAT_RGB24, width, height) };
  cairo_t *cr = cairo_create (drawing.surface);
  PangoContext *context = pango_cairo_create_context (cr);
  HolChartCanvas *canvas = hol_chart_canvas_new (cr, context, theme, 12, 1);

  drawing.plots = hol_figure_draw (figure, canvas, width, height);
  for (guint i = 0; reads && i < drawing.plots->len; i++)
    {
      const HolPlot *plot = drawing.plots->pdata[i];

      if (hol_plot_has_room (plot))
        hol_plot_draw_readout (plot, canvas, plot->box, (plot->area.left + plot->area.right) / 2,
                               (plot->area.top + plot->area.bottom) / 2);
    }
  g_assert_cmpint (cairo_status (cr), ==, CAIRO_STATUS_SUCCESS);

  hol_chart_canvas_free (canvas);
  g_object_unref (context);
  cairo_destroy (cr);
  cairo_surface_flush (drawing.surface);
  return drawing;
}

static Drawing
draw (const HolFigure *figure)
{
  return draw_in (figure, HOL_THEME_LIGHT, 600, 400, FALSE);
}

static Drawing
draw_chart (HolChart *chart)
{
  g_autoptr (HolFigure) figure = hol_figure_new_for_chart (chart);

  return draw (figure);
}

static const HolScale *
get_y_scale (const HolPlot *plot)
{
  return &g_array_index (plot->strips, HolPlotStrip, 0).y;
}

/* Whether a pixel within two of the first plot's point (@x, @y) is nearly @color. */
static gboolean
has_color_at (const Drawing *drawing, double x, double y, guint32 color)
{
  const HolPlot *plot = drawing->plots->pdata[0];
  const guint32 *pixels = (const guint32 *) cairo_image_surface_get_data (drawing->surface);
  int width = cairo_image_surface_get_width (drawing->surface);
  int column = (int) hol_scale_to_position (&plot->x, x);
  int row = (int) hol_scale_to_position (get_y_scale (plot), y);

  for (int i = 0; i < 25; i++)
    {
      guint32 pixel = pixels[(row + i / 5 - 2) * width + column + i % 5 - 2];
      int distance = 0;

      for (int shift = 0; shift < 24; shift += 8)
        distance += abs ((int) (pixel >> shift & 0xff) - (int) (color >> shift & 0xff));
      if (distance < 240)
        return TRUE;
    }
  return FALSE;
}

/* "Hares" rise from (0, 0) to (@end, @top), over "Lynx" at a fifth of that. */
static HolChart *
new_ramps (double end, double top)
{
  HolChart *chart = hol_chart_new (HOL_CHART_SERIES);
  double x[] = { 0, end / 2, end };

  hol_chart_set_x_axis (chart, "Time", "years");
  hol_chart_add_trace (chart, "Hares", HOL_TRACE_SOLID, HOL_INK_PREY, x,
                       (double[]){ 0, top / 2, top }, 3);
  hol_chart_add_trace (chart, "Lynx", HOL_TRACE_SOLID, HOL_INK_PREDATOR, x,
                       (double[]){ 0, top / 10, top / 5 }, 3);
  return chart;
}

static HolFigure *
new_figure (void)
{
  g_autoptr (HolChart) chart = new_ramps (10, 100);

  return hol_figure_new_for_chart (chart);
}

static char *
save_svg (HolChart *chart)
{
  g_autoptr (HolFigure) figure = hol_figure_new_for_chart (chart);
  g_autoptr (GError) error = NULL;

  hol_figure_save (figure, "figure.svg", NULL, &error);
  g_assert_no_error (error);
  return hol_test_read_file ("figure.svg");
}

static void
test_lines (void)
{
  g_autoptr (HolFigure) figure = new_figure ();
  g_auto (Drawing) drawing = draw (figure);

  g_assert_true (has_color_at (&drawing, 7, 70, BLUE));
  g_assert_true (has_color_at (&drawing, 7, 14, VERMILION));
  g_assert_false (has_color_at (&drawing, 7, 50, BLUE));
}

static void
test_gaps (void)
{
  g_autoptr (HolChart) chart = hol_chart_new (HOL_CHART_SERIES);
  g_auto (Drawing) drawing = { 0 };

  hol_chart_set_log (chart, FALSE, TRUE);
  hol_chart_add_trace (chart, NULL, HOL_TRACE_SOLID, HOL_INK_PREY,
                       (double[]){ 0, 1, 2, 3, 4, 5, 6 }, (double[]){ 5, 5, NAN, 5, 0, 5, 5 }, 7);
  drawing = draw_chart (chart);

  g_assert_true (has_color_at (&drawing, 0.5, 5, BLUE));
  g_assert_false (has_color_at (&drawing, 2, 5, BLUE));
  g_assert_true (has_color_at (&drawing, 3, 5, BLUE));
  g_assert_false (has_color_at (&drawing, 4, 5, BLUE));
}

static void
test_long_series (void)
{
  g_autoptr (HolChart) chart = hol_chart_new (HOL_CHART_SERIES);
  g_autofree double *x = g_new (double, N_LONG);
  g_autofree double *y = g_new (double, N_LONG);
  g_autofree char *svg = NULL;
  g_auto (Drawing) drawing = { 0 };

  for (int i = 0; i < N_LONG; i++)
    {
      x[i] = i;
      y[i] = i >= 50000 && i < 60000 ? NAN : 50 + sin (i);
    }
  y[123457] = 100;
  y[200003] = 10;
  hol_chart_add_trace (chart, NULL, HOL_TRACE_SOLID, HOL_INK_PREY, x, y, N_LONG);
  drawing = draw_chart (chart);
  svg = save_svg (chart);

  g_assert_true (has_color_at (&drawing, 123457, 99, BLUE));
  g_assert_true (has_color_at (&drawing, 200003, 11, BLUE));
  g_assert_false (has_color_at (&drawing, 55000, 50, BLUE));
  g_assert_cmpuint (strlen (svg), <, 100000);
}

static void
test_long_orbit (void)
{
  g_autoptr (HolChart) chart = hol_chart_new (HOL_CHART_PLANE);
  g_autofree double *x = g_new (double, N_LONG);
  g_autofree double *y = g_new (double, N_LONG);
  g_autofree char *svg = NULL;
  g_auto (Drawing) drawing = { 0 };

  for (int i = 0; i < N_LONG; i++)
    {
      double radius = i < N_LONG - 200 ? 1 : 0.5;

      x[i] = radius * cos (i / 20.0);
      y[i] = radius * sin (i / 20.0);
    }
  hol_chart_add_trace (chart, NULL, HOL_TRACE_SOLID, HOL_INK_PREY, x, y, N_LONG);
  drawing = draw_chart (chart);
  svg = save_svg (chart);

  for (int i = 0; i < 63; i++)
    {
      g_assert_true (has_color_at (&drawing, cos (i / 10.0), sin (i / 10.0), BLUE));
      g_assert_true (has_color_at (&drawing, cos (i / 10.0) / 2, sin (i / 10.0) / 2, BLUE));
    }
  g_assert_cmpuint (strlen (svg), <, 100000);
}

static void
test_legend_is_clear_of_data (void)
{
  g_autoptr (HolChart) chart = new_ramps (10, 100);
  g_autoptr (HolFigure) figure = NULL;

  for (int i = 0; i < 40; i++)
    {
      g_autofree char *label = g_strdup_printf ("Species %d", i);

      hol_chart_add_trace (chart, label, HOL_TRACE_SOLID, HOL_INK_OTHER + i, NULL, NULL, 0);
    }
  figure = hol_figure_new_for_chart (chart);

  for (int width = 200; width <= 1400; width += 200)
    {
      g_auto (Drawing) drawing = draw_in (figure, HOL_THEME_DARK, width, 170, FALSE);
      const HolPlot *plot = drawing.plots->pdata[0];

      g_assert_cmpfloat (plot->area.bottom - plot->area.top, >, 70);
      for (guint i = 0; i < plot->legend->len; i++)
        {
          g_assert_cmpfloat (g_array_index (plot->legend, HolPlotEntry, i).box.bottom, <,
                             plot->area.top);
          g_assert_cmpfloat (g_array_index (plot->legend, HolPlotEntry, i).box.right, <, width);
        }
    }
}

static void
test_hiding (void)
{
  g_autoptr (HolFigure) old = new_figure ();
  g_autoptr (HolFigure) figure = new_figure ();
  g_auto (Drawing) drawing = { 0 };

  hol_figure_toggle (old, "Hares");
  hol_figure_inherit (figure, old);
  drawing = draw (figure);

  g_assert_cmpfloat (get_y_scale (drawing.plots->pdata[0])->extent.high, <, 25);
  g_assert_false (has_color_at (&drawing, 1, 10, BLUE));
  g_assert_true (has_color_at (&drawing, 7, 14, VERMILION));
}

static void
test_deep_zoom (void)
{
  g_autoptr (HolFigure) figure = new_figure ();
  g_auto (Drawing) drawing = { 0 };

  hol_figure_zoom (figure, 0, (HolAxisExtent){ 7, 7.000001 }, HOL_EXTENT_EMPTY);
  drawing = draw (figure);
  g_assert_true (has_color_at (&drawing, 7.0000005, 70, BLUE));
}

static void
test_counts (void)
{
  g_autoptr (HolChart) chart = hol_chart_new (HOL_CHART_SERIES);
  g_auto (Drawing) drawing = { 0 };

  hol_chart_add_trace (chart, NULL, HOL_TRACE_SOLID, HOL_INK_PREY, (double[]){ 0, 0.5, 3 },
                       (double[]){ 3, NAN, 1 }, 3);
  drawing = draw_chart (chart);

  g_assert_cmpstr (get_y_scale (drawing.plots->pdata[0])->ticks[1].label.text, ==, "1");
  g_assert_cmpstr (((HolPlot *) drawing.plots->pdata[0])->x.ticks[1].label.text, ==, "0.5");
}

static void
test_reading (void)
{
  g_autoptr (HolFigure) figure = new_figure ();
  g_auto (Drawing) drawing = draw (figure);
  const HolPlot *plot = drawing.plots->pdata[0];
  g_autoptr (GArray) readings =
      hol_plot_read (plot, hol_scale_to_position (&plot->x, 6.5), 100, 10);

  g_assert_cmpuint (readings->len, ==, 2);
  g_assert_cmpuint (g_array_index (readings, HolReading, 0).point, ==, 1);
  g_assert_cmpstr (g_array_index (readings, HolReading, 1).trace->label, ==, "Lynx");
}

static void
test_shared_axes (void)
{
  g_autoptr (HolFigure) figure = hol_figure_new ();
  const double ends[] = { 8, 9, 10, 1000 };
  g_auto (Drawing) drawing = { 0 };
  const HolPlot **plots;

  for (guint i = 0; i < G_N_ELEMENTS (ends); i++)
    {
      g_autoptr (HolChart) chart = new_ramps (ends[i], exp10 (i + 2));

      hol_figure_attach (figure, chart, 0, i, 1);
    }
  drawing = draw_in (figure, HOL_THEME_PAPER, 600, 800, FALSE);
  plots = (const HolPlot **) drawing.plots->pdata;

  g_assert_cmpfloat (plots[0]->area.left, ==, plots[3]->area.left);
  g_assert_cmpfloat (plots[0]->x.extent.high, ==, 10);
  g_assert_true (plots[0]->shares_x && plots[1]->shares_x);
  g_assert_false (plots[2]->shares_x);
  g_assert_cmpstr (plots[3]->letter, ==, "d");
}

static double
pick_value (GRand *random)
{
  static const double awkward[] = { 0,           -1,    NAN,    INFINITY, -INFINITY,
                                    G_MAXDOUBLE, 1e300, -1e300, 5e-324,   1e-300 };

  if (g_rand_int_range (random, 0, 3) == 0)
    return awkward[g_rand_int_range (random, 0, G_N_ELEMENTS (awkward))];
  return g_rand_double (random) * exp10 (g_rand_int_range (random, -3, 4));
}

static HolChart *
new_random_chart (GRand *random)
{
  HolChart *chart = hol_chart_new (g_rand_int_range (random, 0, HOL_CHART_PYRAMID + 1));
  const char *names[] = { NULL,         "",       "Hare",
                          AWKWARD_NAME, "\xff\n", "A name that is far too long for an axis" };

  hol_chart_set_log (chart, g_rand_boolean (random), g_rand_boolean (random));
  for (int n = g_rand_int_range (random, 0, 5); n > 0; n--)
    {
      const char *name = names[g_rand_int_range (random, 0, G_N_ELEMENTS (names))];
      double x[6];
      double y[6];

      for (guint i = 0; i < G_N_ELEMENTS (x); i++)
        {
          x[i] = chart->kind == HOL_CHART_SERIES ? i * n : pick_value (random);
          y[i] = pick_value (random);
        }
      hol_chart_set_x_axis (chart, name, name);
      hol_chart_add_y_axis (chart, name, name);
      hol_chart_add_span (chart, name, pick_value (random), y[0]);
      hol_chart_add_mark (chart, name, pick_value (random));
      if (hol_chart_has_axes (chart))
        hol_chart_add_trace (chart, name, n, n, x, y, g_rand_int_range (random, 0, 7));
      else
        hol_chart_add_bar (chart, name, n, x[0], y[0], name);
      for (int i = 1; chart->bars->len > 0 && i < n; i++)
        hol_chart_add_bar_part (chart, name, i, y[i]);
    }
  return chart;
}

static void
test_anything_draws (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int trial = 0; trial < 600; trial++)
    {
      g_autoptr (HolChart) chart = new_random_chart (random);
      g_autoptr (HolFigure) figure = hol_figure_new_for_chart (chart);
      int width = g_rand_int_range (random, 1, 500);
      g_auto (Drawing) drawing =
          draw_in (figure, trial % 3, width, g_rand_int_range (random, 1, 300), TRUE);
      const HolPlot *plot = drawing.plots->pdata[0];

      if (hol_chart_has_axes (chart))
        {
          g_assert_true (isfinite (plot->x.extent.high - plot->x.extent.low));
          g_assert_cmpfloat (get_y_scale (plot)->extent.high, >, get_y_scale (plot)->extent.low);
        }
    }
}

static void
collect_text (
    GMarkupParseContext *context, const char *text, gsize length, gpointer texts, GError **error)
{
  if (g_strcmp0 (g_markup_parse_context_get_element (context), "text") == 0)
    g_string_append_printf (texts, "[%.*s]", (int) length, text);
}

static void
test_text_stays_text (void)
{
  static const GMarkupParser parser = { .text = collect_text };
  g_autoptr (HolChart) chart = new_ramps (10, 100);
  g_autoptr (GString) texts = g_string_new (NULL);
  g_autoptr (GMarkupParseContext) context = g_markup_parse_context_new (&parser, 0, texts, NULL);
  g_autoptr (GError) error = NULL;
  g_autofree char *svg = NULL;

  hol_chart_set_title (chart, "two\nlines\x01");
  hol_chart_set_x_axis (chart, AWKWARD_NAME, "%s");
  svg = save_svg (chart);

  g_assert_true (g_markup_parse_context_parse (context, svg, -1, &error));
  g_assert_true (g_markup_parse_context_end_parse (context, &error));
  hol_assert_contains (texts->str, "[" AWKWARD_NAME " (%s)]");
  hol_assert_contains (texts->str, "[two lines ]");
}

static void
test_formats (void)
{
  const char *formats[][2] = { { "a.svg", "<?xml" }, { "a.PDF", "%PDF" }, { "a.png", "\x89PNG" } };
  g_autoptr (HolFigure) figure = new_figure ();

  for (guint i = 0; i < G_N_ELEMENTS (formats); i++)
    {
      g_autofree char *contents = NULL;

      g_assert_true (hol_figure_save (figure, formats[i][0], NULL, NULL));
      contents = hol_test_read_file (formats[i][0]);
      g_assert_true (g_str_has_prefix (contents, formats[i][1]));
    }
}

static void
test_bad_paths (void)
{
  g_autoptr (GError) ending = NULL;
  g_autoptr (GError) folder = NULL;

  g_assert_false (hol_figure_check_path ("a.jpg", &ending));
  g_assert_cmpstr (ending->message, ==,
                   "a.jpg: cannot save the figure: the name must end in .svg, .pdf or .png");
  g_assert_false (hol_figure_check_path ("missing/a.svg", &folder));
  hol_assert_contains (folder->message, g_strerror (ENOENT));
}

static void
test_failed_save (void)
{
  g_autoptr (HolFigure) figure = new_figure ();
  g_autoptr (GError) error = NULL;
  g_autofree char *contents = NULL;
  struct rlimit usual;

  hol_test_write_file ("old.png", "the old figure");
  signal (SIGXFSZ, SIG_IGN);
  g_assert_no_errno (getrlimit (RLIMIT_FSIZE, &usual));
  g_assert_no_errno (setrlimit (RLIMIT_FSIZE, &(struct rlimit){ 1000, usual.rlim_max }));
  hol_figure_save (figure, "old.png", NULL, &error);
  g_assert_no_errno (setrlimit (RLIMIT_FSIZE, &usual));

  g_assert_error (error, HOL_ERROR, HOL_ERROR_FAILED);
  hol_assert_contains (error->message, g_strerror (EFBIG));
  contents = hol_test_read_file ("old.png");
  g_assert_cmpstr (contents, ==, "the old figure");
}

static guint
count_color_along (const Drawing *drawing, double y, guint32 color)
{
  guint n_found = 0;

  for (int i = 1; i < 100; i++)
    n_found += has_color_at (drawing, i / 10.0, y, color);
  return n_found;
}

static void
test_lines_that_coincide (void)
{
  g_autoptr (HolChart) chart = hol_chart_new (HOL_CHART_SERIES);
  const double x[] = { 0, 5, 10 };
  const double y[] = { 2, 2, 2 };
  g_auto (Drawing) drawing = { NULL };

  hol_chart_add_trace (chart, "Cats", HOL_TRACE_SOLID, HOL_INK_PREY, x, y, 3);
  hol_chart_add_trace (chart, "Snakes", HOL_TRACE_SOLID, HOL_INK_PREDATOR, x, y, 3);
  drawing = draw_chart (chart);

  g_assert_cmpuint (count_color_along (&drawing, 2, BLUE), >, 40);
  g_assert_cmpuint (count_color_along (&drawing, 2, VERMILION), >, 40);
}

static void
test_band (void)
{
  g_autoptr (HolChart) chart = hol_chart_new (HOL_CHART_SERIES);
  g_auto (Drawing) drawing = { NULL };
  double x[5000];
  double y[G_N_ELEMENTS (x)];

  for (guint i = 0; i < G_N_ELEMENTS (x); i++)
    {
      x[i] = i / 500.0;
      y[i] = i % 2 == 0 ? 4 : 8;
    }
  hol_chart_add_trace (chart, "Hares", HOL_TRACE_SOLID, HOL_INK_PREY, x, y, G_N_ELEMENTS (x));
  drawing = draw_chart (chart);

  g_assert_cmpuint (count_color_along (&drawing, 4, BLUE), ==, 99);
  g_assert_cmpuint (count_color_along (&drawing, 8, BLUE), ==, 99);
  g_assert_cmpuint (count_color_along (&drawing, 3.8, BLUE), ==, 0);
}

static void
test_cursor (void)
{
  g_autoptr (HolChart) chart = new_ramps (10, 100);
  g_auto (Drawing) drawing = { NULL };

  hol_chart_set_cursor (chart, 5);
  drawing = draw_chart (chart);

  g_assert_true (has_color_at (&drawing, 5, 80, 0x000000));
  g_assert_true (has_color_at (&drawing, 3, 30, BLUE));
  g_assert_false (has_color_at (&drawing, 7, 70, BLUE));
}

static void
test_crowded_reading (void)
{
  g_autoptr (HolChart) chart = hol_chart_new (HOL_CHART_SERIES);
  g_auto (Drawing) drawing = { NULL };
  double x[6000];
  double y[G_N_ELEMENTS (x)];
  HolAxisExtent range;

  for (guint i = 0; i < G_N_ELEMENTS (x); i++)
    {
      x[i] = i;
      y[i] = 10 + i % 3;
    }
  hol_chart_add_trace (chart, "Hares", HOL_TRACE_SOLID, HOL_INK_PREY, x, y, G_N_ELEMENTS (x));
  drawing = draw_chart (chart);
  range =
      hol_plot_read_range (drawing.plots->pdata[0], (HolReading){ chart->traces->pdata[0], 3001 });

  g_assert_cmpfloat (range.low, ==, 10);
  g_assert_cmpfloat (range.high, ==, 12);
}

static void
test_legend_shows_markers (void)
{
  g_autoptr (HolChart) chart = new_ramps (10, 100);
  g_auto (Drawing) drawing = { NULL };
  const HolPlotEntry *legend;

  hol_chart_add_trace (chart, "Lynx", HOL_TRACE_POINTS, HOL_INK_PREDATOR, (double[]){ 1 },
                       (double[]){ 1 }, 1);
  drawing = draw_chart (chart);
  legend = (const HolPlotEntry *) ((HolPlot *) drawing.plots->pdata[0])->legend->data;

  g_assert_false (legend[0].has_markers);
  g_assert_true (legend[1].has_markers);
}

int
main (int argc, char **argv)
{
  hol_test_init (&argc, &argv);
  g_test_add_func ("/chart/lines-pass-through-their-data-in-the-colour-of-their-role", test_lines);
  g_test_add_func ("/chart/values-that-cannot-be-drawn-leave-gaps", test_gaps);
  g_test_add_func ("/chart/a-long-series-keeps-its-spikes-in-a-small-file", test_long_series);
  g_test_add_func ("/chart/a-long-orbit-is-whole-in-a-small-file", test_long_orbit);
  g_test_add_func ("/chart/the-legend-never-covers-or-crowds-out-the-data",
                   test_legend_is_clear_of_data);
  g_test_add_func ("/chart/a-hidden-trace-stays-hidden-and-frees-the-axis", test_hiding);
  g_test_add_func ("/chart/a-line-survives-a-deep-zoom", test_deep_zoom);
  g_test_add_func ("/chart/counts-have-whole-ticks", test_counts);
  g_test_add_func ("/chart/the-pointer-reads-the-nearest-row", test_reading);
  g_test_add_func ("/chart/the-pointer-reads-a-range-where-rows-crowd", test_crowded_reading);
  g_test_add_func ("/chart/a-cycle-quicker-than-a-pixel-fills-its-range", test_band);
  g_test_add_func ("/chart/lines-that-coincide-both-show", test_lines_that_coincide);
  g_test_add_func ("/chart/what-lies-beyond-the-cursor-is-pale", test_cursor);
  g_test_add_func ("/chart/a-key-shows-the-markers-beside-a-line", test_legend_shows_markers);
  g_test_add_func ("/chart/any-values-can-be-drawn-at-any-size", test_anything_draws);
  g_test_add_func ("/figure/axes-line-up-and-like-ranges-are-shared", test_shared_axes);
  g_test_add_func ("/figure/text-stays-text-in-svg", test_text_stays_text);
  g_test_add_func ("/figure/the-ending-chooses-the-format", test_formats);
  g_test_add_func ("/figure/a-bad-path-is-refused-beforehand", test_bad_paths);
  g_test_add_func ("/figure/a-failed-save-says-why-and-keeps-the-old-file", test_failed_save);
  return g_test_run ();
}
