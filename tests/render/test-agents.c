/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "stage.h"

#include <math.h>
#include <render/world/hol-shape.h>
#include <render/world/hol-sketch.h>

#define RED 0xff4040
#define BLUE 0x4080ff

/* On black, so that the amount of a colour is how much of it covers a pixel. */
static Stage *
make_black_stage (void)
{
  Stage *stage = stage_new (STAGE_GRIDS);

  hol_schema_add_ramp_layer (stage->schema, "a", "Ground", 0x000000, 0x000000);
  return stage;
}

static int
get_red (const Stage *stage, double x, double y)
{
  return (int) (stage_get_color (stage, x, y) >> 16);
}

static int
count_pixels (const Stage *stage, guint32 color, int tolerance)
{
  int count = 0;

  for (int y = 0; y < STAGE_SIDE; y++)
    for (int x = 0; x < STAGE_SIDE; x++)
      count += color_distance (stage_get_pixel (stage, x, y), color) <= tolerance;
  return count;
}

static void
test_cells (void)
{
  g_autoptr (Stage) stage = make_black_stage ();

  hol_layer_set_filter (
      hol_schema_add_agent_layer (stage->schema, "settled", "Red", RED, HOL_SHAPE_CIRCLE), "kind",
      1);
  hol_layer_set_filter (
      hol_schema_add_agent_layer (stage->schema, "settled", "Blue", BLUE, HOL_SHAPE_CIRCLE), "kind",
      2);
  stage_start (stage, "");
  stage_add_settled (stage, 2, 7, 1);
  stage_add_settled (stage, 5, 1, 2);
  stage_add_settled (stage, 8, 8, 3);
  stage_draw (stage);

  for (int i = 0; i < 8; i++)
    {
      assert_color (stage_get_color (stage, 2.5 + 0.42 * cos (i), 7.5 + 0.42 * sin (i)), RED);
      assert_color (stage_get_color (stage, 2.5 + 0.58 * cos (i), 7.5 + 0.58 * sin (i)), 0x000000);
    }
  assert_color (stage_get_color (stage, 5.5, 1.5), BLUE);
  assert_color (stage_get_color (stage, 8.5, 8.5), 0x000000);

  stage_set_display (stage, "show_settled_1=false");
  stage_draw (stage);
  assert_color (stage_get_color (stage, 2.5, 7.5), 0x000000);
  assert_color (stage_get_color (stage, 5.5, 1.5), BLUE);
}

static void
test_size_column (void)
{
  g_autoptr (Stage) stage = make_black_stage ();
  HolLayer *layer =
      hol_schema_add_agent_layer (stage->schema, "settled", "Red", RED, HOL_SHAPE_CIRCLE);

  hol_layer_set_size (layer, 0.5);
  hol_layer_set_size_column (layer, "kind");
  stage_start (stage, "");
  stage_add_settled (stage, 2, 7, 1);
  stage_add_settled (stage, 6, 3, 8);
  stage_draw (stage);

  assert_color (stage_get_color (stage, 2.65, 7.5), RED);
  assert_color (stage_get_color (stage, 2.85, 7.5), 0x000000);
  assert_color (stage_get_color (stage, 8.3, 3.5), RED);
  assert_color (stage_get_color (stage, 8.7, 3.5), 0x000000);
}

/* Cairo is the peer. Its mask is kept clear of the outline by a grey stroke. */
static void
test_shapes (void)
{
  for (HolShape shape = 0; shape < HOL_N_SHAPES; shape++)
    {
      g_autoptr (Stage) stage = make_black_stage ();
      cairo_surface_t *mask = cairo_image_surface_create (CAIRO_FORMAT_A8, STAGE_SIDE, STAGE_SIDE);
      cairo_t *cr = cairo_create (mask);
      const guchar *inside = cairo_image_surface_get_data (mask);

      hol_layer_set_size (hol_schema_add_agent_layer (stage->schema, "free", "Red", RED, shape), 2);
      stage_start (stage, "");
      stage_add_free (stage, (HolPoint){ 5, 5 }, 0);
      stage_draw (stage);

      hol_shape_trace (shape, cr, STAGE_SIDE / 2.0, STAGE_SIDE / 2.0, STAGE_CELL);
      cairo_fill_preserve (cr);
      cairo_set_operator (cr, CAIRO_OPERATOR_SOURCE);
      cairo_set_source_rgba (cr, 0, 0, 0, 0.5);
      cairo_set_line_width (cr, 4);
      cairo_stroke (cr);
      cairo_destroy (cr);

      for (int y = 100; y < 324; y++)
        for (int x = 100; x < 324; x++)
          if (inside[y * STAGE_SIDE + x] % 255 == 0)
            assert_color (stage_get_pixel (stage, x, y),
                          inside[y * STAGE_SIDE + x] ? RED : 0x000000);
      cairo_surface_destroy (mask);
    }
}

static void
test_heading (void)
{
  g_autoptr (Stage) stage = make_black_stage ();
  HolLayer *layer = hol_schema_add_agent_layer (stage->schema, "free", "Red", RED, HOL_SHAPE_ARROW);
  const double heading = 1;

  hol_layer_set_heading (layer, "heading");
  hol_layer_set_size (layer, 4);
  stage_start (stage, "");
  stage_add_free (stage, (HolPoint){ 5, 5 }, heading);
  stage_draw (stage);

  assert_color (stage_get_color (stage, 5 + 2 * cos (heading), 5 + 2 * sin (heading)), RED);
  assert_color (stage_get_color (stage, 5 - 2 * cos (heading), 5 - 2 * sin (heading)), 0x000000);
  assert_color (stage_get_color (stage, 5 + 2 * cos (heading), 5 - 2 * sin (heading)), 0x000000);
}

static void
test_outline (void)
{
  static const guint32 colors[] = { 0xffffff, 0x000000, 0x30a030 };

  for (guint i = 0; i < G_N_ELEMENTS (colors); i++)
    {
      g_autoptr (Stage) stage = stage_new (STAGE_GRIDS);
      int contrast = 0;

      hol_schema_add_ramp_layer (stage->schema, "a", "Ground", colors[i], colors[i]);
      hol_schema_add_agent_layer (stage->schema, "free", "Hidden", colors[i], HOL_SHAPE_CIRCLE);
      stage_start (stage, "");
      stage_add_free (stage, (HolPoint){ 5, 5 }, 0);
      stage_draw (stage);

      for (int x = 0; x < STAGE_CELL; x++)
        contrast =
            MAX (contrast, color_distance (stage_get_color (stage, 5 + (double) x / STAGE_CELL, 5),
                                           colors[i]));
      g_assert_cmpint (contrast, >, 64);
    }
}

static void
test_least_size (void)
{
  g_autoptr (Stage) stage = stage_new (STAGE_PLAIN);

  hol_schema_add_agent_layer (stage->schema, "free", "Red", RED, HOL_SHAPE_CIRCLE);
  stage_start (stage, "width=10000 height=10000");
  stage_add_free (stage, (HolPoint){ 5500, 5500 }, 0);
  stage_draw (stage);

  g_assert_cmpint (count_pixels (stage, RED, 2), >=, 16);
}

/* The left half holds four times as many as the right, and both would be full at the marks' size.
 */
static void
test_crowd (void)
{
  g_autoptr (Stage) stage = make_black_stage ();
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  double ink[2] = { 0 };

  hol_schema_add_agent_layer (stage->schema, "free", "Red", 0xff0000, HOL_SHAPE_CIRCLE);
  stage_start (stage, "");
  for (int i = 0; i < 50000; i++)
    stage_add_free (stage,
                    (HolPoint){ g_rand_double_range (random, 0, 5) + (i % 5 == 0 ? 5 : 0),
                                g_rand_double_range (random, 0, 9) },
                    0);
  stage_draw (stage);

  for (int y = 10; y < 350; y++)
    for (int x = 10; x < 390; x++)
      ink[x / 200] += get_red (stage, (double) x / STAGE_CELL, (double) y / STAGE_CELL);
  g_assert_cmpfloat (ink[1], >, 0);
  g_assert_cmpfloat (ink[0], >, 2 * ink[1]);
  g_assert_cmpint (get_red (stage, 2, 9.5), ==, 0);
}

static void
test_edge (void)
{
  g_autoptr (Stage) stage = make_black_stage ();

  hol_layer_set_size (
      hol_schema_add_agent_layer (stage->schema, "free", "Red", RED, HOL_SHAPE_CIRCLE), 0.5);
  stage_start (stage, "");
  stage_add_free (stage, (HolPoint){ -(STAGE_MARGIN + 2.0) / STAGE_CELL, 5 }, 0);
  stage_draw (stage);

  assert_color (stage_get_pixel (stage, 4, STAGE_SIDE / 2), RED);
  assert_color (stage_get_pixel (stage, 10, STAGE_SIDE / 2), 0xffffff);
}

static void
walk (Stage *stage, double x, double y)
{
  HolTable *table = hol_world_get_table (stage->world, "free");

  hol_table_get_f32 (table, "x")[0] = x;
  hol_table_get_f32 (table, "y")[0] = y;
  hol_trails_record (stage->trails, stage->world);
}

static void
test_trails (void)
{
  g_autoptr (Stage) stage = make_black_stage ();

  hol_layer_set_trail (
      hol_schema_add_agent_layer (stage->schema, "free", "Red", RED, HOL_SHAPE_CIRCLE), 5);
  stage_start (stage, "boundary=torus");
  stage_add_free (stage, (HolPoint){ 0 }, 0);
  for (int step = 0; step < 8; step++)
    walk (stage, fmod (4.5 + step, 10), 5);
  stage_draw (stage);

  /* The last five steps went 6.5, 7.5, 8.5, 9.5, 0.5, 1.5. */
  g_assert_cmpint (get_red (stage, 7, 5), >, 0);
  g_assert_cmpint (get_red (stage, 8, 5), >, get_red (stage, 7, 5));
  g_assert_cmpint (get_red (stage, 0.7, 5), >, get_red (stage, 9, 5));
  g_assert_cmpint (get_red (stage, 6, 5), ==, 0);
  g_assert_cmpint (get_red (stage, 3, 5), ==, 0);

  stage_set_display (stage, "show_trails=false");
  stage_draw (stage);
  g_assert_cmpint (get_red (stage, 9, 5), ==, 0);
}

static void
test_range (void)
{
  g_autoptr (Stage) stage = make_black_stage ();

  hol_schema_add_range_layer (stage->schema, "free", "Reach", 0xff0000, "reach");
  stage_start (stage, "boundary=torus reach=3");
  stage_add_free (stage, (HolPoint){ 1, 5 }, 0);
  stage_draw (stage);

  g_assert_cmpint (get_red (stage, 4, 5), >, 100);
  g_assert_cmpint (get_red (stage, 8, 5), >, 100);
  g_assert_cmpint (get_red (stage, 3.9, 5), <, 40);
  g_assert_cmpint (get_red (stage, 4.1, 5), ==, 0);
  assert_color (stage_get_color (stage, -0.2, 5), 0xffffff);
}

static void
test_links (void)
{
  g_autoptr (Stage) stage = make_black_stage ();
  HolId left, middle, right;

  hol_schema_add_link_layer (stage->schema, "ties", "Ties", 0xff0000);
  stage_start (stage, "boundary=torus");
  left = stage_add_free (stage, (HolPoint){ 1.5, 2.5 }, 0);
  middle = stage_add_settled (stage, 1, 6, 0);
  right = stage_add_settled (stage, 8, 2, 0);
  hol_table_add_pair (hol_world_get_table (stage->world, "ties"), left, middle);
  hol_table_add_pair (hol_world_get_table (stage->world, "ties"), left, right);
  hol_table_add_pair (hol_world_get_table (stage->world, "ties"), left, right + 100);
  stage_draw (stage);

  g_assert_cmpint (get_red (stage, 1.5, 4), >, 150);
  g_assert_cmpint (get_red (stage, 0.5, 2.5), >, 150);
  g_assert_cmpint (get_red (stage, 9.5, 2.5), >, 150);
  g_assert_cmpint (get_red (stage, 5, 2.5), ==, 0);
  assert_color (stage_get_color (stage, 10.2, 2.5), 0xffffff);
}

static void
test_3d (void)
{
  g_autoptr (Stage) stage = stage_new (STAGE_DEEP);
  HolCamera camera = { .width = STAGE_SIDE, .height = STAGE_SIDE, .margin = STAGE_MARGIN };
  double x, y, foot_x, foot_y;

  hol_schema_add_agent_layer (stage->schema, "free", "Red", RED, HOL_SHAPE_CIRCLE);
  stage_start (stage, "");
  stage_add_free (stage, (HolPoint){ 3.5, 6.5, 3 }, 0);
  stage_set_display (stage, "show_3d=true");
  hol_camera_set_world (&camera, stage->world, TRUE);
  hol_camera_orbit (&camera, 2, 0.1);
  stage_draw_with (stage, &camera, STAGE_SIDE, STAGE_SIDE, HOL_IMAGE_PLAIN);

  hol_camera_to_view (&camera, (HolPoint){ 3.5, 6.5, 3 }, &x, &y);
  hol_camera_to_view (&camera, (HolPoint){ 3.5, 6.5, 0 }, &foot_x, &foot_y);
  g_assert_cmpfloat (foot_y, >, y + 40);
  assert_color (stage_get_pixel (stage, x, y), RED);
  g_assert_cmpint (color_distance (stage_get_pixel (stage, foot_x, foot_y + 2), 0xffffff), >, 40);
}

static gboolean
has_line (const HolSketch *sketch, HolPoint from, HolPoint to)
{
  for (guint i = 0; i < sketch->instances->len; i++)
    {
      const HolInstance *line = &g_array_index (sketch->instances, HolInstance, i);

      if (line->at[0] == from.x && line->at[1] == from.y && line->to[0] == to.x
          && line->to[1] == to.y)
        return TRUE;
    }

  return FALSE;
}

static void
test_relations (void)
{
  const HolPoint at[] = { { 1, 1 }, { 2, 5 }, { 3, 7 }, { 8, 2 }, { 9, 9 }, { 4, 3 } };
  g_autoptr (Stage) stage = make_black_stage ();
  g_autoptr (HolSnapshot) snapshot = NULL;
  g_autoptr (HolSketch) sketch = NULL;
  HolScene scene = { .camera = { .width = 400, .height = 400 } };
  HolId ids[G_N_ELEMENTS (at)];
  HolId *mates;

  stage_start (stage, "");
  for (guint i = 0; i < G_N_ELEMENTS (at); i++)
    ids[i] = stage_add_free (stage, at[i], 0);
  mates = hol_table_get_refs (hol_world_get_table (stage->world, "free"), "mate");
  mates[0] = ids[1];
  mates[2] = ids[0];
  mates[4] = ids[3];
  mates[5] = ids[1];
  hol_table_add_pair (hol_world_get_table (stage->world, "ties"), ids[0], ids[3]);

  scene.snapshot = snapshot = stage_take_snapshot (stage);
  scene.highlight = (HolPick){ .kind = HOL_PICK_AGENT, .id = ids[0] };
  hol_camera_set_world (&scene.camera, stage->world, FALSE);
  sketch = hol_sketch_new_for_overlay (&scene);

  g_assert_true (has_line (sketch, at[0], at[1]));
  g_assert_true (has_line (sketch, at[0], at[2]));
  g_assert_true (has_line (sketch, at[0], at[3]));
  g_assert_true (has_line (sketch, at[0], at[5]));
  g_assert_false (has_line (sketch, at[0], at[4]));
  g_assert_false (has_line (sketch, at[4], at[3]));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/agents/a-column-multiplies-the-width-of-a-mark", test_size_column);
  g_test_add_func ("/agents/one-on-a-cell-fills-that-cell-in-its-layers-colour", test_cells);
  g_test_add_func ("/agents/every-shape-is-the-one-in-the-legend", test_shapes);
  g_test_add_func ("/agents/a-heading-turns-from-x-toward-y", test_heading);
  g_test_add_func ("/agents/a-mark-shows-on-a-ground-of-its-own-colour", test_outline);
  g_test_add_func ("/agents/a-mark-shows-in-a-huge-world", test_least_size);
  g_test_add_func ("/agents/a-crowd-shows-where-it-is-dense", test_crowd);
  g_test_add_func ("/agents/a-mark-half-out-of-view-shows-its-other-half", test_edge);
  g_test_add_func ("/agents/a-trail-fades-and-does-not-cross-the-seam", test_trails);
  g_test_add_func ("/agents/a-range-circle-has-its-parameters-radius-and-wraps", test_range);
  g_test_add_func ("/agents/a-link-takes-the-short-way-round", test_links);
  g_test_add_func ("/agents/in-3d-a-mark-is-over-its-shadow", test_3d);
  g_test_add_func ("/agents/a-highlight-has-lines-to-its-own-relations", test_relations);
  return g_test_run ();
}
