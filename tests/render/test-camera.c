/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "stage.h"

#include <render/world/hol-pick.h>

#define N_TRIALS 500

static HolCamera
make_camera (double width, double height, double depth)
{
  const HolWorld world = { .size = { width, height, depth } };
  HolCamera camera = { .width = 600, .height = 400 };

  hol_camera_set_world (&camera, &world, depth > 0);
  return camera;
}

static HolCamera
make_random_camera (GRand *random)
{
  HolCamera camera = make_camera (100, 70, g_rand_boolean (random) ? 10 : 0);

  hol_camera_orbit (&camera, g_rand_double_range (random, -4, 4),
                    g_rand_double_range (random, -0.2, 2));
  hol_camera_zoom (&camera, g_rand_double_range (random, 1, 8), 300, 200);
  hol_camera_pan (&camera, g_rand_double_range (random, -50, 50),
                  g_rand_double_range (random, -50, 50));
  return camera;
}

static void
test_fit (void)
{
  HolCamera camera = make_camera (30, 10, 0);
  double x, y;

  g_assert_cmpfloat_with_epsilon (hol_camera_to_view (&camera, (HolPoint){ 30, 0 }, &x, &y), 20,
                                  1e-9);
  g_assert_cmpfloat_with_epsilon (x, 600, 1e-9);
  g_assert_cmpfloat_with_epsilon (y, 100, 1e-9);

  camera = make_camera (100, 70, 50);
  for (int i = 0; i < 8; i++)
    {
      hol_camera_to_view (&camera, (HolPoint){ i & 1 ? 100 : 0, i & 2 ? 70 : 0, i & 4 ? 50 : 0 },
                          &x, &y);
      g_assert_cmpfloat_with_epsilon (x, 300, 300.001);
      g_assert_cmpfloat_with_epsilon (y, 200, 200.001);
    }
}

static void
test_round_trip (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int i = 0; i < N_TRIALS; i++)
    {
      HolCamera camera = make_random_camera (random);
      HolPoint point = { g_rand_double_range (random, 0, 100),
                         g_rand_double_range (random, 0, 70) };
      HolPoint back;
      double x, y;

      hol_camera_to_view (&camera, point, &x, &y);
      g_assert_true (hol_camera_to_ground (&camera, x, y, &back));
      g_assert_cmpfloat_with_epsilon (back.x, point.x, 1e-8);
      g_assert_cmpfloat_with_epsilon (back.y, point.y, 1e-8);
    }
}

static void
test_sky (void)
{
  HolCamera camera = make_camera (100, 70, 10);
  HolPoint point;

  hol_camera_orbit (&camera, 0, -10);
  g_assert_false (hol_camera_to_ground (&camera, 300, 0, &point));
}

static void
test_zoom (void)
{
  HolCamera camera = make_camera (100, 70, 0);
  HolPoint before, after;
  double x, y;

  hol_camera_to_ground (&camera, 150, 310, &before);
  for (int i = 0; i < 100; i++)
    hol_camera_zoom (&camera, 1.5, 150, 310);
  hol_camera_to_ground (&camera, 150, 310, &after);
  g_assert_cmpfloat_with_epsilon (after.x, before.x, 1e-9);
  g_assert_cmpfloat_with_epsilon (after.y, before.y, 1e-9);

  hol_camera_pan (&camera, 20, -30);
  hol_camera_to_view (&camera, before, &x, &y);
  g_assert_cmpfloat_with_epsilon (x, 170, 1e-6);
  g_assert_cmpfloat_with_epsilon (y, 280, 1e-6);
}

static void
test_pick (void)
{
  g_autoptr (Stage) stage = stage_new (STAGE_GRIDS);
  HolCamera camera = { .width = 400, .height = 400 };
  HolId near, far;
  HolPick pick;

  hol_schema_add_agent_layer (stage->schema, "free", "Free", 0, HOL_SHAPE_CIRCLE);
  stage_start (stage, "");
  near = stage_add_free (stage, (HolPoint){ 2, 3 }, 0);
  far = stage_add_free (stage, (HolPoint){ 2.5, 3 }, 0);
  hol_camera_set_world (&camera, stage->world, FALSE);

  g_assert_cmpuint (hol_pick_at (stage->world, stage->display, &camera, 88, 120, NULL).id, ==,
                    near);
  g_assert_cmpuint (hol_pick_at (stage->world, stage->display, &camera, 92, 120, NULL).id, ==, far);
  g_assert_cmpint (hol_pick_at (stage->world, stage->display, &camera, -5, 120, NULL).kind, ==,
                   HOL_PICK_NOTHING);

  stage_set_display (stage, "show_free=false");
  pick = hol_pick_at (stage->world, stage->display, &camera, 88, 125, NULL);
  g_assert_cmpint (pick.kind, ==, HOL_PICK_CELL);
  g_assert_cmpint (pick.x, ==, 2);
  g_assert_cmpint (pick.y, ==, 3);
}

static void
test_pick_in_3d (void)
{
  g_autoptr (Stage) stage = stage_new (STAGE_DEEP);
  HolCamera camera = { .width = 400, .height = 400 };
  HolPoint at = { 2, 3, 4 };
  HolPick pick;
  double x, y;

  hol_schema_add_agent_layer (stage->schema, "free", "Free", 0, HOL_SHAPE_CIRCLE);
  stage_start (stage, "");
  stage_add_free (stage, (HolPoint){ 2, 3, 0 }, 0);
  stage_add_free (stage, at, 0);
  hol_camera_set_world (&camera, stage->world, TRUE);
  hol_camera_to_view (&camera, at, &x, &y);

  pick = hol_pick_at (stage->world, stage->display, &camera, x, y, NULL);
  g_assert_true (hol_pick_locate (&pick, stage->world, &at));
  g_assert_cmpfloat (at.z, ==, 4);

  hol_table_remove (hol_world_get_table (stage->world, "free"), 1);
  g_assert_false (hol_pick_locate (&pick, stage->world, &at));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/camera/fit-shows-the-whole-world", test_fit);
  g_test_add_func ("/camera/the-ground-under-a-points-pixel-is-that-point", test_round_trip);
  g_test_add_func ("/camera/there-is-no-ground-above-the-horizon", test_sky);
  g_test_add_func ("/camera/zoom-and-pan-keep-a-place-under-the-pointer", test_zoom);
  g_test_add_func ("/pick/is-the-nearest-mark-shown-or-else-the-cell", test_pick);
  g_test_add_func ("/pick/tells-heights-apart-and-ends-with-death", test_pick_in_3d);
  return g_test_run ();
}
