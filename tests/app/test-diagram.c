/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-app-test.h"

#include <app/study/items/hol-diagram-item.h>
#include <app/study/items/hol-run-item.h>
#include <math.h>

static const HolParam *
get_param (HolDiagramItem *item, const char *id)
{
  return hol_list_find (&hol_diagram_item_get_recipe (item)->model->schema->params, id);
}

static const HolDiagram *
settle (HolDiagramItem *item)
{
  hol_wait_until (hol_diagram_item_is_current (item));
  return hol_diagram_item_get_diagram (item);
}

static double
get_onset (HolDiagramItem *item)
{
  return g_array_index (settle (item)->points, HolBifurcation, 1).solution.at[0];
}

static HolDiagramItem *
open_diagram (HolWindow **window)
{
  *window = hol_test_open_window ("rosenzweig-macarthur", 1);
  hol_test_activate (*window, "bifurcate");
  settle (hol_test_get_item (*window, 1));
  return hol_test_get_item (*window, 1);
}

/* Cycles begin at twice m/(a(e - mh)), plus 1/(ah). */
static void
test_sliders (void)
{
  HolWindow *window;
  HolDiagramItem *item = open_diagram (&window);
  const HolParam *capacity = get_param (item, "K");

  g_assert_true (settle (item)->axes[0].param == capacity);
  g_assert_cmpfloat_with_epsilon (get_onset (item), 2, 1e-7);
  g_assert_nonnull (hol_test_find (hol_test_get_page (window, 1), GTK_TYPE_LABEL,
                                   "Cycles begin gently at K = 2,"));

  hol_run_item_set_value (hol_test_get_item (window, 0), capacity, 4);
  g_assert_cmpfloat (hol_diagram_item_get_recipe (item)->values[capacity->name.index], ==, 4);
  g_assert_true (hol_diagram_item_is_current (item));

  hol_diagram_item_set_value (item, get_param (item, "mortality"), 0.3);
  g_assert_cmpfloat_with_epsilon (get_onset (item), 3, 1e-7);
  g_assert_cmpfloat (hol_run_get_wanted (hol_test_get_run (window, 0))
                         ->values[get_param (item, "mortality")->name.index],
                     ==, 0.3);
  hol_test_close_window (window);
}

/* The first chart is of the prey, which rest at 0.5 with 0.9 predators where K is 1.25. */
static void
test_click (void)
{
  HolWindow *window;
  HolDiagramItem *item = open_diagram (&window);
  gpointer view = hol_test_get_child (hol_test_get_page (window, 1), "view");

  for (guint round = 0; round < 2; round++)
    {
      const double *values;
      double capacity;

      g_signal_emit_by_name (view, "point-clicked", 1.25, 0.52);
      values = hol_run_get_wanted (hol_test_get_run (window, round))->values;
      capacity = values[get_param (item, "K")->name.index];
      g_assert_cmpfloat_with_epsilon (capacity, 1.25, 0.1);
      g_assert_cmpfloat_with_epsilon (values[get_param (item, "prey")->name.index], 0.5, 1e-9);
      g_assert_cmpfloat_with_epsilon (values[get_param (item, "predator")->name.index],
                                      1.5 * (1 - 0.5 / capacity), 1e-9);
      g_assert_cmpuint (hol_study_get_items (hol_window_get_study (window))->len, ==, 2);

      /* With its run closed, it opens another. */
      hol_study_close (hol_window_get_study (window), hol_test_get_item (window, round));
      settle (item);
    }
  hol_test_close_window (window);
}

static void
test_cancel (void)
{
  HolWindow *window;
  HolDiagramItem *item = open_diagram (&window);
  GtkWidget *page = hol_test_get_page (window, 1);

  hol_diagram_item_set_axis (item, 1, &(HolDiagramAxis){ get_param (item, "mortality"), 0.2, 0.7 });
  gtk_widget_activate_action (page, "diagram.cancel", NULL);
  g_assert_true (isnan (hol_diagram_item_get_progress (item)));
  g_assert_nonnull (hol_test_find (page, GTK_TYPE_LABEL, "Cancelled"));

  gtk_widget_activate_action (page, "diagram.compute", NULL);
  g_assert_nonnull (settle (item)->regions);

  hol_diagram_item_set_axis (item, 0, &(HolDiagramAxis){ get_param (item, "K"), 3, 1 });
  hol_wait_until (hol_diagram_item_get_failure (item) != NULL);
  g_assert_nonnull (hol_test_find (page, GTK_TYPE_LABEL, "must rise"));
  hol_test_close_window (window);
}

static void
test_saving (void)
{
  HolWindow *window;
  HolDiagramItem *item = open_diagram (&window);
  HolStudy *study = hol_window_get_study (window);

  hol_diagram_item_set_axis (item, 0, &(HolDiagramAxis){ get_param (item, "K"), 0.2, 5, TRUE });
  hol_diagram_item_set_value (item, get_param (item, "mortality"), 0.3);
  hol_test_settle (hol_test_get_page (window, 0));
  hol_study_save (study, "tipping.holling", TRUE);
  hol_wait_until (!hol_study_is_saving (study));
  hol_test_close_window (window);

  window = hol_test_open_window ("tipping.holling", 2);
  item = hol_test_get_item (window, 1);
  g_assert_cmpfloat_with_epsilon (get_onset (item), 3, 1e-7);
  g_assert_true (settle (item)->axes[0].is_log && settle (item)->axes[0].high == 5);
  g_assert_false (hol_study_is_modified (hol_window_get_study (window)));

  hol_run_item_set_value (hol_test_get_item (window, 0), get_param (item, "mortality"), 0.2);
  g_assert_cmpfloat_with_epsilon (get_onset (item), 2, 1e-7);
  hol_test_close_window (window);
}

static void
test_orbits_alone (void)
{
  HolWindow *window;
  HolDiagramItem *item;

  hol_test_write_file ("floor.ode", "x(t+1)=max(r*x*(1-x),0.1)\npar r=2\ninit x=0.5\n");
  window = hol_test_open_window ("floor.ode", 1);
  hol_test_activate (window, "bifurcate");
  item = hol_test_get_item (window, 1);

  g_assert_cmpuint (settle (item)->orbits->len, >, 0);
  g_assert_nonnull (
      hol_test_find (hol_test_get_page (window, 1), GTK_TYPE_LABEL, "a jump or a corner"));
  hol_test_close_window (window);
}

static void
test_undeclared_range (void)
{
  HolWindow *window;

  hol_test_write_file ("plain.ode", "par k=2\ninit n=1\nn'=n*(k-n)\n");
  window = hol_test_open_window ("plain.ode", 1);
  hol_test_activate (window, "bifurcate");
  g_assert_cmpfloat (settle (hol_test_get_item (window, 1))->axes[0].low, ==, 0);
  g_assert_cmpfloat (settle (hol_test_get_item (window, 1))->axes[0].high, >, 2);
  hol_test_close_window (window);
}

int
main (int argc, char **argv)
{
  hol_app_test_init (&argc, &argv);
  g_test_add_func ("/diagram/it-shares-its-runs-sliders", test_sliders);
  g_test_add_func ("/diagram/a-click-starts-a-run-on-the-branch", test_click);
  g_test_add_func ("/diagram/it-can-be-cancelled-and-says-what-is-wrong", test_cancel);
  g_test_add_func ("/diagram/it-reopens-with-its-run", test_saving);
  g_test_add_func ("/diagram/a-model-with-a-corner-gets-orbits-alone", test_orbits_alone);
  g_test_add_func ("/diagram/an-undeclared-range-keeps-the-sign", test_undeclared_range);
  return g_test_run ();
}
