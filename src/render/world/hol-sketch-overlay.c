/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-relations.h"
#include "hol-sketch-private.h"

#include <math.h>

#define RING_SIDES 72

/* @right and @up are two of its radii, at right angles. */
static void
add_ring (HolSketch *self, HolPoint centre, HolPoint right, HolPoint up)
{
  HolPoint from = { 0 };

  for (int i = 0; i <= RING_SIDES; i++)
    {
      double c = cos (2 * G_PI * i / RING_SIDES);
      double s = sin (2 * G_PI * i / RING_SIDES);
      HolPoint to = { centre.x + c * right.x + s * up.x, centre.y + c * right.y + s * up.y,
                      centre.z + c * right.z + s * up.z };

      if (i > 0)
        hol_sketch_add (self, from, to, 1);
      from = to;
    }
}

/* A row of the camera's matrix points along an axis of the view. */
static HolPoint
make_radius (const float *row, double length)
{
  double factor = length / hypotf (hypotf (row[0], row[1]), row[2]);

  return (HolPoint){ factor * row[0], factor * row[1], factor * row[2] };
}

/* It faces the viewer, as the mark inside it does. */
static void
add_upright_ring (HolSketch *self, const HolCamera *camera, HolPoint centre, double radius)
{
  float matrix[16];

  hol_camera_get_matrix (camera, matrix);
  add_ring (self, centre, make_radius (&matrix[0], radius), make_radius (&matrix[4], radius));
}

/* White with a dark halo, which shows on any ground. */
static void
add_halo_batches (HolSketch *self, guint first, double width, gboolean is_clipped)
{
  hol_sketch_add_line_batch (self, first, 0x000000, 0.7, width + 2, is_clipped);
  hol_sketch_add_line_batch (self, first, 0xffffff, 1, width, is_clipped);
}

static void
sketch_relations (HolSketch *self, HolWorld *world, HolId id)
{
  g_autoptr (GArray) relations = hol_world_find_relations (world, id);
  guint first = self->instances->len;

  for (guint i = 0; i < relations->len; i++)
    hol_sketch_add_link (self, world, id, g_array_index (relations, HolRelation, i).other);

  add_halo_batches (self, first, 1, world->is_torus);
}

/* The width of the widest mark that the agent has. */
static double
measure_agent (const HolWorld *world, HolId id)
{
  HolRow row;
  const HolTable *table = hol_world_find_agent (world, id, &row);
  double size = 0;

  for (guint i = 0; i < world->schema->layers->len; i++)
    {
      const HolLayer *layer = g_ptr_array_index (world->schema->layers, i);
      HolLayerRows rows;

      if (layer->kind != HOL_LAYER_AGENTS)
        continue;

      rows = hol_layer_get_rows (layer, world);
      if (rows.table == table && hol_layer_rows_contain (&rows, row))
        size = MAX (size, hol_layer_rows_get_size (&rows, row));
    }

  return size;
}

static void
sketch_highlight (HolSketch *self, const HolScene *scene, HolPoint at)
{
  HolWorld *world = scene->snapshot->world;
  double pixel = 1 / hol_camera_get_scale (&scene->camera);
  double side = MAX (1 + 3 * pixel, 9 * pixel);
  guint first;

  if (scene->highlight.kind == HOL_PICK_AGENT)
    sketch_relations (self, world, scene->highlight.id);

  first = self->instances->len;
  if (scene->highlight.kind == HOL_PICK_AGENT)
    add_upright_ring (self, &scene->camera, at,
                      MAX (0.7 * measure_agent (world, scene->highlight.id), 5 * pixel)
                          + 4 * pixel);
  else
    hol_sketch_add_rectangle (self, (HolPoint){ at.x - side / 2, at.y - side / 2 }, side, side);
  add_halo_batches (self, first, 2, FALSE);
}

HolSketch *
hol_sketch_new_for_overlay (const HolScene *scene)
{
  HolSketch *self = hol_sketch_new ();
  HolPoint at;

  if (hol_pick_locate (&scene->highlight, scene->snapshot->world, &at))
    sketch_highlight (self, scene, at);

  if (scene->has_brush)
    {
      double radius = MAX (scene->brush_radius, 4 / hol_camera_get_scale (&scene->camera));
      guint first = self->instances->len;

      add_ring (self, scene->brush, (HolPoint){ .x = radius }, (HolPoint){ .y = radius });
      add_halo_batches (self, first, 1.25, FALSE);
    }

  return self;
}
