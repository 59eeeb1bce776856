/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Plays models in the window at twice its usual speed, which asks for 60 frames a second, and
 * prints in JSON how often it was drawn with a new state of the slowest. Each argument is like
 * "random-walk walkers=100000". */

#include <hol-app-test.h>
#include <time.h>

#define N_ROUNDS 5
#define ROUND_MILLISECONDS 2000

typedef struct
{
  HolRun *run;
  guint64 step;
  guint n_frames;
} Count;

static void
on_after_paint (Count *count)
{
  guint64 step = hol_run_get_snapshot (count->run)->world->step;

  count->n_frames += step != count->step;
  count->step = step;
}

static void
stop (gpointer loop)
{
  g_main_loop_quit (loop);
}

/* Returns the frames of the slowest run. */
static guint
play_round (Count *counts, guint n_runs)
{
  g_autoptr (GMainLoop) loop = g_main_loop_new (NULL, FALSE);
  guint n_frames = G_MAXUINT;

  g_timeout_add_once (ROUND_MILLISECONDS, stop, loop);
  g_main_loop_run (loop);
  for (guint i = 0; i < n_runs; i++)
    {
      n_frames = MIN (n_frames, counts[i].n_frames);
      counts[i].n_frames = 0;
    }
  return n_frames;
}

int
main (int argc, char **argv)
{
  guint n_runs = argc - 1;
  g_autofree Count *counts = g_new0 (Count, n_runs);
  HolWindow *window;

  hol_app_test_init (&argc, &argv);
  window = hol_test_open_window ("", 0);
  for (guint i = 0; i < n_runs; i++)
    {
      g_auto (GStrv) words = g_strsplit (argv[1 + i], " ", 2);
      g_autoptr (HolRecipe) recipe = hol_test_new_recipe (words[0], words[1], 1);
      HolRunPage *page = hol_test_add_run (window, recipe);

      hol_test_settle (page);
      counts[i].run = hol_item_get_run (hol_page_get_item (page));

      g_signal_connect_swapped (gtk_widget_get_frame_clock (GTK_WIDGET (window)), "after-paint",
                                G_CALLBACK (on_after_paint), &counts[i]);
    }

  /* The first round compiles shaders. */
  hol_test_activate (window, "speed::2");
  hol_clock_set_playing (hol_test_get_clock (window), TRUE);
  play_round (counts, n_runs);

  for (guint i = 0; i < N_ROUNDS; i++)
    {
      gint64 start = g_get_monotonic_time ();
      clock_t cpu_start = clock ();
      guint n_frames = play_round (counts, n_runs);

      g_print ("{\"frames\": %u, \"microseconds\": %" G_GINT64_FORMAT ", \"cpu_ms\": %ld}\n",
               n_frames, g_get_monotonic_time () - start,
               (clock () - cpu_start) / (CLOCKS_PER_SEC / 1000));
    }

  g_signal_handlers_disconnect_matched (gtk_widget_get_frame_clock (GTK_WIDGET (window)),
                                        G_SIGNAL_MATCH_FUNC, 0, 0, NULL, on_after_paint, NULL);
  hol_test_close_window (window);
  return 0;
}
