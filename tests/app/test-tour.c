/* SPDX-License-Identifier: GPL-3.0-or-later */

/* docs/tour.md, in its order, with the real pointer and keys. A change to either
 * goes into both. */

#include "hol-app-test.h"

static gpointer
await_dialog (const char *text)
{
  hol_wait_until (hol_test_find_dialog (text) != NULL
                  && gtk_widget_get_mapped (hol_test_find_dialog (text)));
  return hol_test_find_dialog (text);
}

/* With no window manager, keys go to the window under the pointer. */
static void
type (const char *commands)
{
  g_autofree char *line = g_strconcat ("mousemove 200 40 ", commands, NULL);

  hol_test_type (line);
}

static void
choose_from_menu (HolWindow *window, const char *item)
{
  hol_test_press (window, "Main Menu");
  hol_test_press (window, item);
}

static void
go_to_step (HolWindow *window, guint number, guint step)
{
  g_autofree char *quoted = g_strdup_printf ("type --args 1 '%u' key Return", step);

  hol_test_settle (hol_test_get_page (window, number));
  hol_test_press (hol_test_get_page (window, number), "Go to a Step");
  hol_test_type (quoted);
  hol_wait_until (hol_run_get_snapshot (hol_test_get_run (window, number))->world->step == step);
}

static void
give_file (const char *keys)
{
  GtkWidget *chooser = await_dialog ("Other Locations");

  hol_test_await_text (chooser, "Cancel");
  type (keys);
  hol_wait_until (gtk_widget_is_sensitive (gtk_window_get_default_widget (GTK_WINDOW (chooser))));
  hol_test_type ("key Return");
}

static void
see_theory_fail (HolWindow *window)
{
  hol_test_press (window, "Examples");
  hol_test_press (window, "Where mixing fails");
  hol_test_await_text (window, "Stirred until time 10");
  hol_test_press (window, "Theory");
  hol_test_await_text (hol_test_get_panel (window, "theory"), "with nothing fitted");
}

static HolWindow *
start_new_study (HolWindow *first)
{
  GtkApplication *application = gtk_window_get_application (GTK_WINDOW (first));
  HolWindow *window;

  type ("key ctrl+shift+n");
  hol_wait_until (g_list_length (gtk_application_get_windows (application)) == 2);
  hol_test_close_window (first);
  window = gtk_application_get_windows (application)->data;
  hol_test_await_text (window, "Welcome to Holling");
  return window;
}

static gboolean
scroll_down_to (GtkWidget *card, GtkWidget *gallery)
{
  graphene_rect_t bounds;

  if (gtk_widget_get_height (card) == 0 || !gtk_widget_compute_bounds (card, gallery, &bounds))
    return FALSE;
  if (bounds.origin.y + bounds.size.height <= gtk_widget_get_height (gallery))
    return TRUE;
  hol_test_type ("mousemove 300 300 click 5 sleep 0.1");
  return FALSE;
}

static void
add_from_gallery (const char *model)
{
  GtkWidget *gallery = await_dialog ("Add a Model");
  GtkWidget *card = hol_test_find (gallery, GTK_TYPE_FLOW_BOX_CHILD, model);

  hol_wait_until (scroll_down_to (card, gallery));
  hol_test_press (gallery, model);
}

static void
cull_the_wolves (HolWindow *window)
{
  GtkWidget *fork;
  GtkWidget *world;

  type ("key ctrl+n");
  add_from_gallery ("Yellowstone");
  hol_wait_until (hol_test_count_pages (window) == 1);

  go_to_step (window, 0, 300);
  hol_test_press (hol_test_get_page (window, 0), "Fork Here");
  hol_wait_until (hol_test_count_pages (window) == 2);
  fork = hol_test_get_page (window, 1);
  hol_test_settle (HOL_RUN_PAGE (fork));

  hol_test_press (fork, "Cull: Wolves");
  hol_test_await_text (fork, "Radius");
  hol_wait_until (gtk_widget_get_width (hol_test_get_child (fork, "radius_button")) > 0);
  hol_test_click (hol_test_get_child (fork, "radius_button"), 8, 12);
  hol_test_type ("key ctrl+a 6 0 Return");
  world = GTK_WIDGET (hol_run_page_get_view (HOL_RUN_PAGE (fork)));
  hol_test_click (world, gtk_widget_get_width (world) / 2.0, gtk_widget_get_height (world) / 2.0);

  go_to_step (window, 1, 500);
  hol_test_press (hol_window_get_header_bar (window), "Compare");
  hol_test_await_text (
      window,
      "Wolves died out in “Yellowstone (qualitative), fork at 300” at time 301, but not in “Yellowstone (qualitative)”.");
  hol_test_await_text (window, "From time 301 to 500, Deer averaged");

  type ("key ctrl+s");
  give_file ("key ctrl+a type wolves");
  hol_wait_until (g_strcmp0 (hol_study_get_name (hol_window_get_study (window)), "wolves") == 0);
}

static void
tell_effect_from_chance (HolWindow *window)
{
  choose_from_menu (window, "Run Replicates…");
  await_dialog ("How Many Replicates?");
  type ("type --args 1 '9' key Return");
  hol_wait_until (hol_item_get_plot_data (hol_test_get_item (window, 1)).envelope != NULL);
  g_assert_cmpuint (hol_item_get_plot_data (hol_test_get_item (window, 1)).envelope->n_replicates,
                    ==, 9);
}

static void
fit_the_pelts (HolWindow *window)
{
  g_autoptr (GBytes) pelts =
      g_resources_lookup_data ("/org/holling/Holling/examples/lynx-hare.csv", 0, NULL);
  g_autofree char *folder = g_get_current_dir ();
  g_autofree char *keys = g_strdup_printf ("key ctrl+l type '%s/lynx-hare.csv'", folder);

  hol_test_write_file ("lynx-hare.csv", g_bytes_get_data (pelts, NULL));
  type ("key ctrl+o");
  give_file (keys);
  hol_test_press (await_dialog ("Import"), "Import");
  hol_wait_until (hol_test_count_pages (window) == 3);
  hol_test_await_text (hol_test_get_page (window, 2), "A good fit");
}

static void
write_a_model (HolWindow *window)
{
  choose_from_menu (window, "New Model…");
  await_dialog ("New Model");
  type ("type --args 1 'pond' key Return");
  hol_wait_until (hol_test_count_pages (window) == 4);
  g_assert_true (gtk_widget_get_mapped (hol_test_get_panel (window, "editor")));
  g_assert_true (g_file_test ("pond/pond.ode", G_FILE_TEST_EXISTS));
  g_assert_true (gtk_widget_get_mapped (hol_test_get_panel (window, "parameters")));
  hol_test_settle (hol_test_get_page (window, 3));
  type ("key ctrl+space");
  hol_wait_until (hol_run_get_snapshot (hol_test_get_run (window, 3))->world->step > 0);

  type ("key ctrl+e");
  hol_test_press (hol_test_get_page (window, 3), "About This Model");
  hol_wait_until (hol_test_count_pages (window) == 5);
  hol_test_await_text (hol_test_get_page (window, 4), "Equations");
}

static void
test_tour (void)
{
  HolWindow *window;

  /* GTK's file chooser leaks. */
  if (hol_test_skip_if_sanitized ())
    return;

  window = hol_test_open_window (NULL, 2);
  hol_clock_set_playing (hol_test_get_clock (window), TRUE);
  see_theory_fail (window);
  window = start_new_study (window);
  cull_the_wolves (window);
  tell_effect_from_chance (window);
  fit_the_pelts (window);
  write_a_model (window);
  hol_test_close_window (window);
}

int
main (int argc, char **argv)
{
  hol_app_test_init (&argc, &argv);
  g_test_add_func ("/tour/goes-as-it-is-written", test_tour);
  return g_test_run ();
}
