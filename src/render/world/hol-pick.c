/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-pick.h"

#include <math.h>

/* A click this many pixels from the centre of a mark hits it, however small it is. */
#define REACH 6.0

HolPoint
hol_table_locate (const HolTable *self, HolRow row)
{
  HolPoint at = hol_table_read_position (self, row);

  return self->on_cells ? (HolPoint){ at.x + 0.5, at.y + 0.5, at.z } : at;
}

HolLayerRows
hol_layer_get_rows (const HolLayer *self, const HolWorld *world)
{
  const HolState *spec = hol_list_find (&world->schema->tables, self->state);

  return (HolLayerRows){
    .table = &world->tables[spec->name.index],
    .column = hol_list_find (&spec->columns, self->filter),
    .value = self->filter_value,
    .size = self->size,
    .sizes = hol_list_find (&spec->columns, self->size_column),
  };
}

const HolTable *
hol_world_find_agent (const HolWorld *world, HolId id, HolRow *row)
{
  for (guint i = 0; i < hol_list_length (&world->schema->tables); i++)
    {
      HolTable *table = &world->tables[i];

      *row = table->spec->kind == HOL_STATE_TABLE ? hol_table_find (table, id) : HOL_NO_ROW;
      if (*row != HOL_NO_ROW)
        return table;
    }

  return NULL;
}

gboolean
hol_pick_locate (const HolPick *self, const HolWorld *world, HolPoint *point)
{
  const HolTable *table;
  HolRow row;

  if (self->kind != HOL_PICK_AGENT)
    {
      *point = (HolPoint){ self->x + 0.5, self->y + 0.5, 0 };
      return self->kind == HOL_PICK_CELL && self->x < world->size[0] && self->y < world->size[1];
    }

  table = hol_world_find_agent (world, self->id, &row);
  if (table == NULL || table->n_axes == 0)
    return FALSE;

  *point = hol_table_locate (table, row);
  return TRUE;
}

typedef struct
{
  HolPick pick;
  double distance;
  guint depth; /* the later that it is drawn, the greater */
} Hit;

static int
compare_hits (gconstpointer a, gconstpointer b)
{
  const Hit *first = a;
  const Hit *second = b;

  if (first->distance != second->distance)
    return first->distance < second->distance ? -1 : 1;
  return first->depth > second->depth ? -1 : 1;
}

static GArray *
list_marks (
    const HolWorld *world, const HolDisplay *display, const HolCamera *camera, double x, double y)
{
  double scale = hol_camera_get_scale (camera);
  GArray *hits = g_array_new (FALSE, FALSE, sizeof (Hit));
  float matrix[16];

  hol_camera_get_matrix (camera, matrix);
  for (guint i = 0; i < world->schema->layers->len; i++)
    {
      HolLayerStyle style = hol_display_get_style (display, i);
      HolLayerRows rows;

      if (!style.is_shown || style.layer->kind != HOL_LAYER_AGENTS)
        continue;

      rows = hol_layer_get_rows (style.layer, world);
      for (HolRow row = 0; row < rows.table->n_rows; row++)
        {
          HolPoint seen = hol_camera_project (matrix, hol_table_locate (rows.table, row));
          double dx = (1 + seen.x) * camera->width / 2 - x;
          double dy = (1 - seen.y) * camera->height / 2 - y;
          double distance = sqrt (dx * dx + dy * dy);

          if (seen.z > 0
              && distance <= MAX (REACH, hol_layer_rows_get_size (&rows, row) * scale / seen.z / 2)
              && hol_layer_rows_contain (&rows, row))
            g_array_append_vals (
                hits, &(Hit){ { HOL_PICK_AGENT, rows.table->ids[row] }, distance, hits->len }, 1);
        }
    }

  g_array_sort (hits, compare_hits);
  return hits;
}

HolPick
hol_pick_at (const HolWorld *world,
             const HolDisplay *display,
             const HolCamera *camera,
             double x,
             double y,
             const HolPick *last)
{
  g_autoptr (GArray) hits = list_marks (world, display, camera, x, y);
  guint next = 0;
  HolPoint at;

  /* One that two layers draw is there twice, and is gone on from at the later. */
  for (guint i = 0; last != NULL && last->kind == HOL_PICK_AGENT && i < hits->len; i++)
    if (g_array_index (hits, Hit, i).pick.id == last->id)
      next = i + 1;

  if (hol_list_length (&world->schema->grids) > 0 && hol_camera_to_ground (camera, x, y, &at)
      && hol_world_contains (world, at))
    g_array_append_vals (hits,
                         &(Hit){ { .kind = HOL_PICK_CELL, .x = (int) at.x, .y = (int) at.y } }, 1);
  return hits->len > 0 ? g_array_index (hits, Hit, next % hits->len).pick
                       : (HolPick){ .kind = HOL_PICK_NOTHING };
}

gboolean
hol_world_contains (const HolWorld *world, HolPoint point)
{
  return point.x >= 0 && point.x < world->size[0] && point.y >= 0 && point.y < world->size[1];
}
