/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-app-test.h"

#include <app/world/hol-legend.h>
#include <app/world/hol-world-view.h>
#include <math.h>
#include <stage.h>

/* These use the real pointer, so they need xdotool and a display with no window manager. The view
 * is then at the corner of the screen, with a world of 10 by 10 at 40 pixels to a cell. */

#define MARGIN 8
#define SIDE (400 + 2 * MARGIN)

#define GROUND 0x205020
#define RED 0xff4040

typedef struct
{
  Stage *stage;
  HolId agent;
  GtkWindow *window;
  HolWorldView *view;
  GArray *dabs; /* HolPoint */
  GArray *picks;
} Fixture;

static void
on_painted (Fixture *self, double x, double y)
{
  HolPoint at = { x, y };

  g_array_append_val (self->dabs, at);
}

static void
on_picked (Fixture *self, const HolPick *pick)
{
  g_array_append_vals (self->picks, pick, 1);
}

static void
show_stage (Fixture *self)
{
  g_autoptr (HolSnapshot) snapshot = stage_take_snapshot (self->stage);

  hol_world_view_set_snapshot (self->view, snapshot);
}

static void
open_window (Fixture *self, StageKind kind)
{
  self->stage = stage_new (kind);
  if (kind == STAGE_GRIDS)
    hol_schema_add_ramp_layer (self->stage->schema, "a", "Ground", GROUND, GROUND);
  hol_schema_add_agent_layer (self->stage->schema, "free", "<Red & round>", RED, HOL_SHAPE_CIRCLE);
  stage_start (self->stage, "");
  self->agent = stage_add_free (self->stage, (HolPoint){ 2, 3 }, 0);

  self->dabs = g_array_new (FALSE, FALSE, sizeof (HolPoint));
  self->picks = g_array_new (FALSE, FALSE, sizeof (HolPick));
  self->view = HOL_WORLD_VIEW (hol_world_view_new ());
  g_signal_connect_swapped (self->view, "painted", G_CALLBACK (on_painted), self);
  g_signal_connect_swapped (self->view, "picked", G_CALLBACK (on_picked), self);
  show_stage (self);

  self->window = g_object_new (GTK_TYPE_WINDOW, "decorated", FALSE, "default-width", SIDE,
                               "default-height", SIDE, "child", self->view, NULL);
  gtk_window_present (self->window);
}

static void
set_up (Fixture *self, gconstpointer kind)
{
  open_window (self, GPOINTER_TO_INT (kind));
  hol_wait_until (hol_test_read_pixel (self->view, 88, 128) == RED);
  hol_test_send_input (self->window, "mousemove 400 400");
}

static void
tear_down (Fixture *self, gconstpointer unused)
{
  gtk_window_destroy (self->window);
  g_array_unref (self->dabs);
  g_array_unref (self->picks);
  stage_free (self->stage);
}

static void
test_pick (Fixture *self, gconstpointer unused)
{
  const HolPick *picks;

  hol_test_send_input (self->window, "mousemove 90 130 click 1");
  hol_wait_until (color_distance (hol_test_read_pixel (self->view, 88 + 32, 128), 0xffffff) < 64);
  hol_test_send_input (self->window, "mousemove 300 60 click 1 key Escape");
  g_assert_cmpuint (self->picks->len, ==, 3);

  picks = (const HolPick *) self->picks->data;
  g_assert_cmpuint (picks[0].id, ==, self->agent);
  g_assert_cmpint (picks[1].x, ==, 7);
  g_assert_cmpint (picks[1].y, ==, 1);
  g_assert_cmpint (picks[2].kind, ==, HOL_PICK_NOTHING);
}

static void
test_navigate (Fixture *self, gconstpointer unused)
{
  hol_test_send_input (self->window, "mousemove 200 200 mousedown 1 mousemove 300 250 mouseup 1");
  hol_wait_until (hol_test_read_pixel (self->view, 188, 178) == RED);
  g_assert_cmpuint (self->picks->len, ==, 0);

  hol_test_send_input (self->window, "mousemove 188 178 click 4 click 4 click 4 click 4");
  hol_wait_until (hol_test_read_pixel (self->view, 188 + 40, 178) == RED
                  && hol_test_read_pixel (self->view, 188 - 40, 178) == RED);

  hol_test_send_input (self->window, "key Home key Left");
  hol_wait_until (hol_test_read_pixel (self->view, 88 + 32, 128) == RED
                  && hol_test_read_pixel (self->view, 88, 128) == GROUND);
}

static void
test_paint (Fixture *self, gconstpointer unused)
{
  hol_world_view_set_brush (self->view, 2, TRUE);
  hol_test_send_input (self->window, "mousemove 228 288");
  hol_wait_until (color_distance (hol_test_read_pixel (self->view, 228 - 80, 288), 0xffffff) < 128);

  /* From x = 5.5 to past the edge. */
  hol_test_send_input (self->window,
                       "mousedown 1 mousemove 250 288 mousemove 500 288 mouseup 1 mousemove 9 9");
  g_assert_cmpuint (self->dabs->len, ==, 5);
  for (guint i = 0; i < self->dabs->len; i++)
    {
      g_assert_cmpfloat_with_epsilon (g_array_index (self->dabs, HolPoint, i).x, 5.5 + i, 1e-6);
      g_assert_cmpfloat_with_epsilon (g_array_index (self->dabs, HolPoint, i).y, 7, 1e-6);
    }

  hol_world_view_set_brush (self->view, 2, FALSE);
  hol_test_send_input (self->window,
                       "mousemove 50 50 mousedown 1 mousemove 300 300 mouseup 1 key Return");
  g_assert_cmpuint (self->dabs->len, ==, 7);
  g_assert_cmpfloat_with_epsilon (g_array_index (self->dabs, HolPoint, 6).x, 5, 1e-6);
  g_assert_cmpuint (self->picks->len, ==, 0);
}

static void
test_follow (Fixture *self, gconstpointer unused)
{
  gboolean is_following;

  hol_world_view_set_highlight (self->view,
                                &(HolPick){ .kind = HOL_PICK_AGENT, .id = self->agent });
  hol_world_view_set_following (self->view, TRUE);
  hol_table_get_f32 (hol_world_get_table (self->stage->world, "free"), "x")[0] = 9;
  show_stage (self);
  hol_wait_until (hol_test_read_pixel (self->view, SIDE / 2, SIDE / 2) == RED);
  g_assert_cmpfloat (hol_world_view_get_camera (self->view)->target.x, ==, 9);

  hol_test_send_input (self->window, "key Up");
  g_object_get (self->view, "following", &is_following, NULL);
  g_assert_false (is_following);
}

static void
test_orbit (Fixture *self, gconstpointer unused)
{
  double before_x, before_y, x, y;

  stage_set_display (self->stage, "show_3d=true");
  hol_world_view_set_display (self->view, self->stage->display);
  hol_camera_to_view (hol_world_view_get_camera (self->view), (HolPoint){ 5, 10 }, &before_x,
                      &before_y);

  hol_test_send_input (self->window, "mousemove 200 300 mousedown 1 mousemove 250 300 mouseup 1");
  hol_camera_to_view (hol_world_view_get_camera (self->view), (HolPoint){ 5, 10 }, &x, &y);
  g_assert_cmpfloat (x, >, before_x + 20);

  hol_camera_to_view (hol_world_view_get_camera (self->view), (HolPoint){ 2, 3 }, &x, &y);
  hol_wait_until (hol_test_read_pixel (self->view, x, y) == RED);
}

static void
test_move (Fixture *self, gconstpointer unused)
{
  g_autoptr (GtkWidget) view = g_object_ref (GTK_WIDGET (self->view));

  hol_test_send_input (self->window, "key Left");
  gtk_window_set_child (self->window, NULL);
  g_assert_false (gtk_widget_get_realized (view));

  stage_add_free (self->stage, (HolPoint){ 7, 7 }, 0);
  show_stage (self);
  gtk_window_set_child (self->window, view);
  hol_wait_until (hol_test_read_pixel (self->view, 288 + 32, 288) == RED);
}

static void
test_no_gl (Fixture *self, gconstpointer unused)
{
  GtkWidget *status;

  if (!g_test_subprocess ())
    {
      gboolean is_before_4_16 = gtk_check_version (4, 16, 0) != NULL;
      const char *variable = is_before_4_16 ? "GDK_DEBUG" : "GDK_DISABLE";

      g_setenv (variable, is_before_4_16 ? "gl-disable" : "gl", TRUE);
      g_test_trap_subprocess (NULL, 0, G_TEST_SUBPROCESS_INHERIT_STDERR);
      g_test_trap_assert_passed ();
      g_unsetenv (variable);
      return;
    }

  open_window (self, STAGE_GRIDS);
  status = gtk_widget_get_last_child (GTK_WIDGET (self->view));
  hol_wait_until (gtk_widget_get_width (status) > 0);
  g_assert_nonnull (strstr (adw_status_page_get_description (ADW_STATUS_PAGE (status)), "OpenGL"));
  tear_down (self, NULL);
}

static void
test_legend (Fixture *self, gconstpointer unused)
{
  g_autoptr (GtkWidget) legend = g_object_ref_sink (hol_legend_new ());
  int least_width, natural_width, one_line, wrapped;

  hol_legend_set_display (HOL_LEGEND (legend), self->stage->display);
  gtk_widget_measure (legend, GTK_ORIENTATION_HORIZONTAL, -1, &least_width, &natural_width, NULL,
                      NULL);
  gtk_widget_measure (legend, GTK_ORIENTATION_VERTICAL, 10000, &one_line, NULL, NULL, NULL);
  gtk_widget_measure (legend, GTK_ORIENTATION_VERTICAL, least_width, &wrapped, NULL, NULL, NULL);
  g_assert_cmpint (natural_width, ==, least_width);
  g_assert_cmpint (one_line, >, 0);
  g_assert_cmpint (wrapped, >=, 2 * one_line);
}

static void
add_test (const char *path, StageKind kind, void (*test) (Fixture *, gconstpointer))
{
  g_test_add (path, Fixture, GINT_TO_POINTER (kind), set_up, test, tear_down);
}

int
main (int argc, char **argv)
{
  gtk_test_init (&argc, &argv, NULL);
  adw_init ();

  add_test ("/world-view/a-click-picks-and-highlights", STAGE_GRIDS, test_pick);
  add_test ("/world-view/the-pointer-and-the-keys-pan-and-zoom", STAGE_GRIDS, test_navigate);
  add_test ("/world-view/a-brush-dabs-evenly-inside-the-world", STAGE_GRIDS, test_paint);
  add_test ("/world-view/following-centres-an-agent-until-a-pan", STAGE_GRIDS, test_follow);
  add_test ("/world-view/a-drag-in-3d-turns-the-near-side-with-it", STAGE_DEEP, test_orbit);
  add_test ("/world-view/it-draws-as-before-after-being-moved", STAGE_GRIDS, test_move);
  add_test ("/legend/wraps-rather-than-widen-its-page", STAGE_GRIDS, test_legend);
  g_test_add ("/world-view/with-no-opengl-it-says-so", Fixture, NULL, NULL, test_no_gl, NULL);
  return g_test_run ();
}
