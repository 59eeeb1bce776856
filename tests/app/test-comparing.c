/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The window says what happened, and to which species. */

#include "hol-app-test.h"

#include <app/charts/hol-chart-panel.h>
#include <app/charts/hol-chart-view-private.h>
#include <app/world/hol-legend.h>
#include <render/chart/hol-chart-private.h>
#include <render/chart/hol-figure-private.h>

static const HolWorld *
go_to (HolWindow *window, guint number, guint64 step)
{
  hol_test_settle (hol_test_get_page (window, number));
  hol_clock_seek (hol_test_get_clock (window), hol_test_get_run (window, number), step);
  return hol_test_settle (hol_test_get_page (window, number));
}

static const HolChart *
get_chart (HolWindow *window, const char *id)
{
  const HolFigure *figure = hol_chart_panel_get_view (hol_test_get_panel (window, id))->figure;

  return figure->cells->len > 0 ? g_array_index (figure->cells, HolFigureCell, 0).chart : NULL;
}

/* The ink of the line with that label in the Populations panel, or 0 while there is none. */
static HolInk
get_ink (HolWindow *window, const char *label)
{
  const HolChart *chart = get_chart (window, "populations");

  for (guint i = 0; chart != NULL && i < chart->traces->len; i++)
    if (g_strcmp0 (((HolTrace *) chart->traces->pdata[i])->label, label) == 0)
      return ((HolTrace *) chart->traces->pdata[i])->ink;
  return 0;
}

static void
test_extinction_comes_first (void)
{
  HolWindow *window = hol_test_open_window ("boom-bust", 1);
  const HolWorld *world = go_to (window, 0, 20);
  const HolTool *cull = hol_list_find (&world->schema->tools, "cull");
  const HolTable *wolves = hol_world_get_table ((HolWorld *) world, "wolves");
  GtkLabel *findings;

  hol_test_activate (window, "fork");
  hol_test_settle (hol_test_get_page (window, 1));
  hol_item_set_name (hol_test_get_item (window, 1), "<Cull>");
  for (HolRow row = 0; row < wolves->n_rows; row++)
    hol_run_use_tool (hol_test_get_run (window, 1), cull, hol_table_locate (wolves, row), 1);
  go_to (window, 1, 40);

  hol_test_press (hol_window_get_header_bar (window), "Compare");
  findings = hol_test_await_text (hol_test_get_panel (window, "compared-pages"), "died out");
  g_assert_true (
      g_str_has_prefix (gtk_label_get_text (findings),
                        "Wolves died out in “<Cull>” at time 21, but not in “Boom and bust”."));

  hol_wait_until (get_chart (window, "comparison") != NULL);
  g_assert_cmpuint (get_chart (window, "comparison")->y_axes->len, ==, 3);
  g_assert_cmpstr (g_array_index (get_chart (window, "comparison")->y_axes, HolAxisName, 2).label,
                   ==, "Wolves");
  hol_test_close_window (window);
}

static guint32
get_world_color (HolWindow *window, guint number)
{
  return hol_display_get_style (hol_run_item_get_display (hol_test_get_item (window, number)), 2)
      .color;
}

static void
choose_color (HolWindow *window, const char *label, const char *color)
{
  GtkWidget *row =
      hol_test_find (hol_test_get_panel (window, "display"), ADW_TYPE_PREFERENCES_ROW, label);
  GtkColorChooser *button = hol_test_find (row, GTK_TYPE_COLOR_BUTTON, NULL);
  GdkRGBA rgba;

  gdk_rgba_parse (&rgba, color);
  gtk_color_chooser_set_rgba (button, &rgba);
  g_signal_emit_by_name (button, "color-set");
}

static void
test_species_has_one_color (void)
{
  HolWindow *window = hol_test_open_window ("boom-bust boom-bust", 2);
  guint32 usual = get_world_color (window, 1);

  go_to (window, 1, 5);
  hol_wait_until (get_ink (window, "Wolves") == HOL_INK_RGB + usual);

  choose_color (window, "Wolves", "#8040c0");
  hol_wait_until (get_ink (window, "Wolves") == HOL_INK_RGB + 0x8040c0);
  for (guint i = 0; i < 2; i++)
    g_assert_cmphex (get_world_color (window, i), ==, 0x8040c0);

  hol_test_activate (window, "undo");
  hol_wait_until (get_ink (window, "Wolves") == HOL_INK_RGB + usual);
  for (guint i = 0; i < 2; i++)
    g_assert_cmphex (get_world_color (window, i), ==, usual);

  hol_test_activate (window, "redo");
  hol_study_save (hol_window_get_study (window), "violet.holling", TRUE);
  hol_wait_until (!hol_study_is_saving (hol_window_get_study (window)));
  hol_test_close_window (window);

  window = hol_test_open_window ("violet.holling", 2);
  g_assert_cmphex (get_world_color (window, 1), ==, 0x8040c0);
  hol_wait_until (get_ink (window, "Wolves") == HOL_INK_RGB + 0x8040c0);
  hol_test_close_window (window);
}

static void
test_equations_take_a_color_too (void)
{
  HolWindow *window = hol_test_open_window ("lotka-volterra", 1);

  go_to (window, 0, 5);
  hol_wait_until (get_ink (window, "Prey") == HOL_INK_PREY);
  choose_color (window, "Prey", "#8040c0");
  hol_wait_until (get_ink (window, "Prey") == HOL_INK_RGB + 0x8040c0);
  hol_test_close_window (window);
}

static void
test_legend_counts (void)
{
  HolWindow *window = hol_test_open_window ("boom-bust", 1);
  GtkWidget *legend = hol_test_find (hol_test_get_page (window, 0), HOL_TYPE_LEGEND, NULL);
  GtkWidget *entry = gtk_widget_get_parent (hol_test_find (legend, GTK_TYPE_LABEL, "Sheep"));
  GtkInscription *count = hol_test_find (entry, GTK_TYPE_INSCRIPTION, NULL);
  static const guint steps[] = { 30, 12 };

  for (guint i = 0; i < G_N_ELEMENTS (steps); i++)
    {
      go_to (window, 0, steps[i]);
      g_assert_cmpfloat (g_ascii_strtod (gtk_inscription_get_text (count), NULL), ==,
                         hol_test_get_values (hol_run_get_series (hol_test_get_run (window, 0)),
                                              "sheep")[steps[i]]);
    }
  hol_test_close_window (window);
}

int
main (int argc, char **argv)
{
  hol_app_test_init (&argc, &argv);
  g_test_add_func ("/compare/an-extinction-comes-first", test_extinction_comes_first);
  g_test_add_func ("/colours/one-for-world-and-chart-undone-and-saved", test_species_has_one_color);
  g_test_add_func ("/colours/equations-take-one-too", test_equations_take_a_color_too);
  g_test_add_func ("/legend/counts-the-step-that-is-shown", test_legend_counts);
  return g_test_run ();
}
