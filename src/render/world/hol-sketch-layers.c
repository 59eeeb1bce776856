/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-sketch-private.h"

#include <math.h>
#include <render/hol-color.h>

/* In a layer. More would be a haze, and a slow one, so the later born go without. */
#define MAX_TRAIL_LINES 6000

/* Seen from above, a shadow falls this far to the right and down for each unit of height. */
#define SHADOW_SLANT 0.16

/* A round number that cuts @length into 4 to 10 parts. */
static double
choose_spacing (double length)
{
  double power = pow (10, ceil (log10 (length) - 1e-9) - 1);

  return length / power > 5 ? power : length / power > 2 ? power / 2 : power / 5;
}

static void
sketch_guides (HolSketch *self, const HolScene *scene)
{
  const HolWorld *world = scene->snapshot->world;
  const HolPoint size = { world->size[0], world->size[1], world->size[2] };
  guint32 ink = scene->is_dark ? 0xffffff : 0x000000;
  double spacing = choose_spacing (MAX (size.x, size.y));
  guint first = self->instances->len;

  /* On a plain ground, only these show that the view has moved or turned. */
  if (hol_list_length (&world->schema->grids) == 0)
    {
      for (int i = 1; i * spacing < size.x; i++)
        hol_sketch_add (self, (HolPoint){ i * spacing, 0 }, (HolPoint){ i * spacing, size.y }, 1);
      for (int i = 1; i * spacing < size.y; i++)
        hol_sketch_add (self, (HolPoint){ 0, i * spacing }, (HolPoint){ size.x, i * spacing }, 1);
      hol_sketch_add_line_batch (self, first, ink, 0.06, 1, FALSE);
    }

  first = self->instances->len;
  hol_sketch_add_rectangle (self, (HolPoint){ 0 }, size.x, size.y);
  hol_sketch_add_line_batch (self, first, ink, 0.3, 1, FALSE);

  if (scene->camera.is_3d)
    {
      first = self->instances->len;
      hol_sketch_add_rectangle (self, (HolPoint){ 0, 0, size.z }, size.x, size.y);
      for (int i = 0; i < 4; i++)
        {
          HolPoint foot = { i & 1 ? size.x : 0, i & 2 ? size.y : 0, 0 };

          hol_sketch_add (self, foot, (HolPoint){ foot.x, foot.y, size.z }, 1);
        }
      hol_sketch_add_line_batch (self, first, ink, 0.16, 1, FALSE);
    }
}

static HolPoint
locate_trail_point (const HolTrailPoint *point, double shift)
{
  return (HolPoint){ point->position[0] + shift, point->position[1] + shift, point->position[2] };
}

static void
add_trail_step (HolSketch *self,
                const HolWorld *world,
                GBytes *before,
                GBytes *after,
                gsize n_trails,
                double shift,
                double opacity)
{
  gsize n_old, n_new;
  const HolTrailPoint *old = g_bytes_get_data (before, &n_old);
  const HolTrailPoint *new = g_bytes_get_data (after, &n_new);

  n_old /= sizeof (HolTrailPoint);
  n_new = MIN (n_new / sizeof (HolTrailPoint), n_trails);
  for (gsize i = 0, j = 0; i < n_old && j < n_new;)
    if (old[i].id < new[j].id)
      i++;
    else if (old[i].id > new[j].id)
      j++;
    else
      {
        HolPoint from = locate_trail_point (&old[i++], shift);
        HolPoint to = locate_trail_point (&new[j++], shift);

        if (!hol_world_crosses_seam (world, from, to))
          hol_sketch_add (self, from, to, opacity);
      }
}

static void
sketch_trails (HolSketch *self, const HolScene *scene, guint index, const HolLayerStyle *style)
{
  const HolWorld *world = scene->snapshot->world;
  const GPtrArray *steps = g_ptr_array_index (scene->snapshot->trails, index);
  double shift = hol_layer_get_rows (style->layer, world).table->on_cells ? 0.5 : 0;
  gsize n_trails = MAX (MAX_TRAIL_LINES / style->layer->trail_steps, 1);
  guint first = self->instances->len;

  for (guint i = 1; i < steps->len; i++)
    {
      double freshness = 1 - (steps->len - 1.0 - i) / style->layer->trail_steps;

      add_trail_step (self, world, g_ptr_array_index (steps, i - 1), g_ptr_array_index (steps, i),
                      n_trails, shift, pow (MAX (freshness, 0), 1.5));
    }

  hol_sketch_add_line_batch (self, first, style->color, 0.7, 1.5, FALSE);
}

static HolBatch
make_mark_batch (const HolLayerStyle *style)
{
  return (HolBatch){
    .kind = HOL_BATCH_MARKS,
    .color = style->color,
    .opacity = 1,
    .size = style->layer->size,
    .shape = style->layer->shape,
    .outline = hol_color_get_outline (style->color),
    .has_heading = style->layer->heading != NULL,
  };
}

static double
read_heading (const HolTable *table, const HolState *column, HolRow row)
{
  return column != NULL ? hol_type_read (column->type, table->columns[column->name.index], row) : 0;
}

/* A shadow on the ground for each agent above it, and in 3D a line down to that. */
static void
sketch_heights (HolSketch *self, const HolScene *scene, const HolLayerStyle *style)
{
  HolLayerRows rows = hol_layer_get_rows (style->layer, scene->snapshot->world);
  const HolState *heading = hol_list_find (&rows.table->spec->columns, style->layer->heading);
  double slant = scene->camera.is_3d ? 0 : SHADOW_SLANT;
  HolBatch shadows = make_mark_batch (style);
  guint first = self->instances->len;

  for (HolRow row = 0; rows.table->n_axes == 3 && row < rows.table->n_rows; row++)
    {
      HolPoint at = hol_table_locate (rows.table, row);
      HolPoint foot = { at.x + slant * at.z, at.y + slant * at.z, 0 };

      if (at.z <= 0 || !hol_layer_rows_contain (&rows, row))
        continue;
      hol_sketch_add (self, foot, at,
                      scene->camera.is_3d ? 1 : read_heading (rows.table, heading, row));
    }

  shadows.color = shadows.outline = 0x000000;
  shadows.opacity = scene->is_dark ? 0.45 : 0.18;
  if (scene->camera.is_3d)
    {
      hol_sketch_add_line_batch (self, first, style->color, 0.5, 1, FALSE);
      shadows.shape = HOL_SHAPE_CIRCLE;
      shadows.size *= 0.4;
      shadows.has_heading = FALSE;
    }
  hol_sketch_add_batch (self, first, shadows);
}

static void
sketch_marks (HolSketch *self, const HolWorld *world, const HolLayerStyle *style)
{
  HolLayerRows rows = hol_layer_get_rows (style->layer, world);
  const HolState *heading = hol_list_find (&rows.table->spec->columns, style->layer->heading);
  HolBatch batch = make_mark_batch (style);
  guint first = self->instances->len;

  for (HolRow row = 0; row < rows.table->n_rows; row++)
    if (hol_layer_rows_contain (&rows, row))
      {
        double size = hol_layer_rows_get_size (&rows, row);

        hol_sketch_add (self, hol_table_locate (rows.table, row), (HolPoint){ size / batch.size },
                        read_heading (rows.table, heading, row));
        self->mark_area += size * size;
      }

  batch.has_sizes = rows.sizes != NULL;
  self->n_marks += self->instances->len - first;
  hol_sketch_add_batch (self, first, batch);
}

/* On a torus, the circle is repeated wherever it comes in from another side. */
static void
add_circle (HolSketch *self, const HolWorld *world, HolPoint centre, double radius)
{
  int reach = world->is_torus;

  for (int j = -reach; j <= reach; j++)
    for (int i = -reach; i <= reach; i++)
      {
        HolPoint at = { centre.x + i * world->size[0], centre.y + j * world->size[1], centre.z };

        if (!world->is_torus
            || (at.x > -radius && at.x < world->size[0] + radius && at.y > -radius
                && at.y < world->size[1] + radius))
          hol_sketch_add (self, at, at, radius);
      }
}

static void
sketch_ranges (HolSketch *self, const HolWorld *world, const HolLayerStyle *style)
{
  HolLayerRows rows = hol_layer_get_rows (style->layer, world);
  const HolParam *param = hol_list_find (&world->schema->params, style->layer->radius_param);
  double radius = world->values[param->name.index];
  guint first = self->instances->len;

  for (HolRow row = 0; radius > 0 && row < rows.table->n_rows; row++)
    if (hol_layer_rows_contain (&rows, row))
      add_circle (self, world, hol_table_locate (rows.table, row), radius);

  hol_sketch_add_batch (self, first,
                        (HolBatch){ .kind = HOL_BATCH_CIRCLES,
                                    .color = style->color,
                                    .opacity = 0.8,
                                    .size = 1.25,
                                    .is_clipped = TRUE });
}

static void
sketch_links (HolSketch *self, HolWorld *world, const HolLayerStyle *style)
{
  HolLayerRows rows = hol_layer_get_rows (style->layer, world);
  const HolId *from = hol_pairs_get_column (rows.table, "from");
  const HolId *to = hol_pairs_get_column (rows.table, "to");
  guint first = self->instances->len;

  for (HolRow row = 0; row < rows.table->n_rows; row++)
    if (hol_layer_rows_contain (&rows, row))
      hol_sketch_add_link (self, world, from[row], to[row]);

  hol_sketch_add_line_batch (self, first, style->color, 0.9, 1.75, world->is_torus);
}

HolSketch *
hol_sketch_new_for_layers (const HolScene *scene)
{
  HolWorld *world = scene->snapshot->world;
  HolSketch *self = hol_sketch_new ();

  sketch_guides (self, scene);

  /* Trails and shadows lie under the marks of every layer. */
  for (guint i = 0; i < world->schema->layers->len; i++)
    {
      HolLayerStyle style = hol_display_get_style (scene->display, i);

      if (style.is_shown && style.layer->kind == HOL_LAYER_AGENTS)
        sketch_heights (self, scene, &style);
      if (style.is_shown && style.has_trails)
        sketch_trails (self, scene, i, &style);
    }

  for (guint i = 0; i < world->schema->layers->len; i++)
    {
      HolLayerStyle style = hol_display_get_style (scene->display, i);

      if (style.is_shown && style.layer->kind == HOL_LAYER_AGENTS)
        sketch_marks (self, world, &style);
      else if (style.is_shown && style.layer->kind == HOL_LAYER_RANGE)
        sketch_ranges (self, world, &style);
      else if (style.is_shown && style.layer->kind == HOL_LAYER_LINKS)
        sketch_links (self, world, &style);
    }

  return self;
}
