/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "stage.h"

#include <render/world/hol-legend-entry.h>

static Stage *
make_stage (void)
{
  Stage *stage = stage_new (STAGE_GRIDS);
  HolSchema *schema = stage->schema;

  hol_layer_set_end_labels (hol_schema_add_ramp_layer (schema, "a", "Soil", 0x000000, 0x804000),
                            "Poor", "Rich");
  hol_layer_set_range (hol_schema_add_channel_layer (schema, "b", "Plants", 0x00ff00), 0, 8);
  hol_layer_set_filter (
      hol_schema_add_agent_layer (schema, "settled", "Mice", 0xff0000, HOL_SHAPE_STAR), "kind", 3);
  hol_layer_set_trail (
      hol_schema_add_agent_layer (schema, "free", "Owls", 0x00ff00, HOL_SHAPE_CIRCLE), 5);
  hol_schema_add_agent_layer (schema, "free", "Owls again", 0xff00ff, HOL_SHAPE_CROSS);
  hol_schema_add_range_layer (schema, "free", "Reach", 0x00ff00, "reach");
  stage_start (stage, "");
  return stage;
}

static void
test_ids (void)
{
  g_autoptr (Stage) stage = make_stage ();
  const HolList *params = &stage->display->settings->params;
  g_autoptr (GString) ids = g_string_new (NULL);

  for (guint i = 0; i < hol_list_length (params); i++)
    g_string_append_printf (ids, "%s ", ((HolNamed *) hol_list_get (params, i))->id);

  g_assert_null (stage->display->settings->mistake);
  g_assert_cmpstr (ids->str, ==,
                   "palette grid show_life show_trails a_low_color a_high_color "
                   "b_color settled_3_color free_color free_2_color b_gain "
                   "show_a show_b show_settled_3 show_free show_free_2 show_reach ");
  g_assert_cmpstr (((HolNamed *) hol_list_find (params, "a_low_color"))->label, ==, "Poor");
}

static void
test_legend (void)
{
  g_autoptr (Stage) stage = make_stage ();
  g_autoptr (GPtrArray) entries = NULL;
  const HolLegendEntry *entry;

  stage_set_display (stage, "grid=b");
  stage_set_display (stage, "b_gain=4");
  stage_set_display (stage, "show_free=false");
  entries = hol_display_list_legend (stage->display);

  g_assert_cmpuint (entries->len, ==, 4);
  entry = g_ptr_array_index (entries, 0);
  g_assert_cmpstr (entry->before, ==, "Plants: 0");
  g_assert_cmpstr (entry->after, ==, "2");
  entry = g_ptr_array_index (entries, 1);
  g_assert_cmpstr (entry->after, ==, "Mice");
  g_assert_cmpint (entry->shape, ==, HOL_SHAPE_STAR);
  g_assert_cmphex (entry->color, ==, 0xff0000);
}

/* Roughly what someone sees who cannot tell red from green. */
static guint32
merge_red_and_green (guint32 color)
{
  guint32 yellow = (3 * (color >> 16) + 7 * (color >> 8 & 0xff)) / 10;

  return yellow << 16 | yellow << 8 | (color & 0xff);
}

static void
test_color_blind (void)
{
  g_autoptr (Stage) stage = make_stage ();
  guint32 colors[6];

  stage_set_display (stage, "palette=color_blind");
  stage_set_display (stage, "a_high_color=#123456");
  for (guint i = 0; i < G_N_ELEMENTS (colors); i++)
    colors[i] = hol_display_get_style (stage->display, i).color;

  g_assert_cmphex (colors[0], ==, 0x123456);
  g_assert_cmphex (colors[5], ==, colors[3]);
  for (int i = 2; i < 5; i++)
    for (int j = 2; j < i; j++)
      g_assert_cmpint (
          color_distance (merge_red_and_green (colors[i]), merge_red_and_green (colors[j])), >, 48);
}

static void
test_image_size (void)
{
  g_autoptr (Stage) stage = make_stage ();
  gboolean has_star = FALSE;
  int height;

  stage_draw_with (stage, NULL, 300, 0, HOL_IMAGE_PLAIN);
  g_assert_cmpint (cairo_image_surface_get_height (stage->image), ==, 300);

  stage_draw_with (stage, NULL, 300, 0, HOL_IMAGE_LEGEND);
  height = cairo_image_surface_get_height (stage->image);
  for (int y = 300; y < height; y++)
    for (int x = 0; x < 300; x++)
      has_star |= stage_get_pixel (stage, x, y) == 0xff0000;
  g_assert_true (has_star);

  stage_draw_with (stage, NULL, 200, 90, HOL_IMAGE_FILL);
  assert_color (stage_get_pixel (stage, 0, 0), 0x000000);
  assert_color (stage_get_pixel (stage, 199, 89), 0x000000);
}

static void
assert_refused (Stage *stage, int width, int height, const char *reason)
{
  g_autoptr (HolSnapshot) snapshot = stage_take_snapshot (stage);
  g_autoptr (GError) error = NULL;

  g_assert_null (
      hol_world_image_render (snapshot, NULL, NULL, width, height, HOL_IMAGE_LEGEND, &error));
  g_assert_nonnull (strstr (error->message, reason));
}

static void
test_refusals (void)
{
  g_autoptr (Stage) stage = make_stage ();
  g_autoptr (Stage) bare = stage_new (STAGE_PLAIN);

  assert_refused (stage, HOL_MAX_IMAGE_SIDE + 1, 0, "8192");
  assert_refused (stage, 0, 100, "8192");
  assert_refused (stage, 100, 20, "no room");

  stage_start (bare, "");
  assert_refused (bare, 100, 100, "stage has no space to draw");
}

static void
test_no_gl (void)
{
  if (g_test_subprocess ())
    {
      g_autoptr (Stage) stage = make_stage ();

      g_setenv ("__EGL_VENDOR_LIBRARY_FILENAMES", "none.json", TRUE);
      assert_refused (stage, 400, 400, "OpenGL is not available");
      return;
    }

  g_test_trap_subprocess (NULL, 0, G_TEST_SUBPROCESS_INHERIT_STDERR);
  g_test_trap_assert_passed ();
}

static gpointer
draw_on_thread (gpointer stage)
{
  stage_draw (stage);
  return NULL;
}

static void
test_threads (void)
{
  Stage *stages[3];
  GThread *threads[G_N_ELEMENTS (stages)];

  for (guint i = 0; i < G_N_ELEMENTS (stages); i++)
    {
      stages[i] = make_stage ();
      stage_add_settled (stages[i], (int) i, 4, 3);
      threads[i] = g_thread_new ("image", draw_on_thread, stages[i]);
    }

  for (guint i = 0; i < G_N_ELEMENTS (stages); i++)
    {
      g_thread_join (threads[i]);
      for (guint x = 0; x < G_N_ELEMENTS (stages); x++)
        assert_color (stage_get_color (stages[i], x + 0.5, 4.5), x == i ? 0xff0000 : 0x000000);
      stage_free (stages[i]);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/display/ids-come-from-the-state-and-never-collide", test_ids);
  g_test_add_func ("/display/the-legend-follows-the-settings", test_legend);
  g_test_add_func ("/display/colour-blind-marks-differ-without-red-or-green", test_color_blind);
  g_test_add_func ("/image/is-as-tall-as-its-world-and-legend", test_image_size);
  g_test_add_func ("/image/an-impossible-one-is-refused-with-the-reason", test_refusals);
  g_test_add_func ("/image/no-opengl-is-an-error-and-not-an-abort", test_no_gl);
  g_test_add_func ("/image/several-threads-draw-at-once", test_threads);
  return g_test_run ();
}
