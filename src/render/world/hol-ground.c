/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-ground.h"

#include <math.h>
#include <render/hol-color.h>

/* A patch this small is painted whole, so that panning paints nothing. */
#define SMALL_PATCH (256 * 256)

/* In 3D, where all of the ground may be in view at once. */
#define MAX_3D_SIDE 2048

#define MAX_LIVE_SAMPLES (2 << 20)

typedef struct
{
  HolLayerStyle style;
  const HolState *grid;
  const HolState *filter; /* or NULL */
} GridLayer;

/* The cells that are sampled in one row, and room to work on them. */
typedef struct
{
  const HolWorld *world;
  int n_samples;
  int *columns;
  gsize first_cell;
  float *shares; /* with room for a multiple of four */
  float *filters;
  HolRgb *ground;
  HolRgb *life;
} Row;

static int
count_texels (double n_cells, int cells_per_texel)
{
  return (int) ceil (n_cells / cells_per_texel);
}

/* Texels keep their places in the world as the view moves, or the picture would shimmer. */
static void
crop_axis (double from, double to, int cells_per_texel, int *start, int *n_texels)
{
  double first = CLAMP (floor (from / cells_per_texel) - 1, 0, *n_texels);
  double end = CLAMP (ceil (to / cells_per_texel) + 1, 0, *n_texels);

  *start = (int) first * cells_per_texel;
  *n_texels = (int) (end - first);
}

HolGroundPatch
hol_ground_plan (const HolWorld *world, const HolCamera *camera, double density, gboolean is_exact)
{
  double longest = MAX (world->size[0], world->size[1]);
  double cells_per_pixel = 1 / (hol_camera_get_scale (camera) * density);
  double least = camera->is_3d ? longest / MAX_3D_SIDE : 1;
  int step = (int) ceil (MIN (MAX (cells_per_pixel - 1e-6, least), longest));
  HolGroundPatch patch = {
    .n_columns = count_texels (world->size[0], step),
    .n_rows = count_texels (world->size[1], step),
    .cells_per_texel = step,
    .samples_per_texel = step,
  };
  HolPoint from, to;

  if (!camera->is_3d
      && (patch.n_columns * patch.n_rows > SMALL_PATCH
          || MAX (patch.n_columns, patch.n_rows) > MAX_3D_SIDE)
      && hol_camera_to_ground (camera, 0, 0, &from)
      && hol_camera_to_ground (camera, camera->width, camera->height, &to))
    {
      crop_axis (from.x, to.x, step, &patch.x, &patch.n_columns);
      crop_axis (from.y, to.y, step, &patch.y, &patch.n_rows);
    }

  if (!is_exact)
    {
      int affordable = (int) sqrt (MAX_LIVE_SAMPLES / (patch.n_columns * patch.n_rows + 1.0));

      patch.samples_per_texel = MIN (step, MAX (affordable, 2));
    }

  return patch;
}

/* Keeps four numbers from 0 to 1, with 0 for NaN, and with no branch to mispredict. */
static HolRgb
saturate (HolRgb four)
{
  typedef gint32 Mask __attribute__ ((vector_size (16)));
  const HolRgb ones = { 1, 1, 1, 1 };

  return (HolRgb) (((Mask) four & (four > 0) & (four < 1)) | ((Mask) ones & (four >= 1)));
}

static void
read_cells (const Row *row, const HolState *grid, float *values)
{
  gconstpointer cells = row->world->grids[grid->name.index];

  for (int i = 0; i < row->n_samples; i++)
    values[i] = hol_type_read (grid->type, cells, row->first_cell + row->columns[i]);
}

/* Where each sample lies in the layer's range, from 0 to 1. */
static void
read_shares (Row *row, const GridLayer *layer)
{
  float low = layer->style.layer->low;
  float factor = 1 / (layer->style.high - layer->style.layer->low);

  read_cells (row, layer->grid, row->shares);
  for (int i = 0; i < row->n_samples; i += 4)
    {
      HolRgb *four = (HolRgb *) &row->shares[i];

      *four = saturate ((*four - low) * factor);
    }
}

static void
paint_layer (Row *row, const GridLayer *layer)
{
  const HolLayer *spec = layer->style.layer;
  const HolRgb low = hol_rgb_from_color (layer->style.low_color);
  const HolRgb span = hol_rgb_from_color (layer->style.color) - low;
  const gboolean is_alone = layer->style.is_alone;
  const gboolean is_ramp = spec->kind == HOL_LAYER_RAMP;
  const gboolean has_filter = layer->filter != NULL;

  read_shares (row, layer);
  if (has_filter)
    read_cells (row, layer->filter, row->filters);

  for (int i = 0; i < row->n_samples; i++)
    {
      if (has_filter && row->filters[i] != (float) spec->filter_value)
        continue;
      if (is_alone)
        row->ground[i] = hol_color_on_scale (row->shares[i]);
      else if (is_ramp)
        row->ground[i] = low + span * row->shares[i];
      else
        row->life[i] += span * row->shares[i];
    }
}

/* Adds the colour of each sample that is in the world to the sum for its texel, and counts it in
 * the spare part. */
static void
add_row (Row *row, const GArray *layers, HolRgb bare, float life_share, int per_texel, HolRgb *sums)
{
  const HolRgb one = { 0, 0, 0, 1 };
  const guint8 *mask = row->world->mask != NULL ? g_bytes_get_data (row->world->mask, NULL) : NULL;

  for (int i = 0; i < row->n_samples; i++)
    {
      row->ground[i] = bare;
      row->life[i] = (HolRgb){ 0 };
    }

  for (guint i = 0; i < layers->len; i++)
    paint_layer (row, &g_array_index (layers, GridLayer, i));

  for (int i = 0; i < row->n_samples; sums++)
    for (int end = MIN (i + per_texel, row->n_samples); i < end; i++)
      if (mask == NULL || mask[row->first_cell + row->columns[i]])
        *sums += row->ground[i] * (1 - life_share) + saturate (row->life[i]) * life_share + one;
}

static GArray *
list_layers (const HolDisplay *display)
{
  const HolSchema *model = display->model;
  GArray *layers = g_array_new (FALSE, FALSE, sizeof (GridLayer));

  for (guint i = 0; i < model->layers->len; i++)
    {
      GridLayer layer = { .style = hol_display_get_style (display, i) };

      if (!layer.style.is_shown || !hol_layer_draws_grid (layer.style.layer))
        continue;

      layer.grid = hol_list_find (&model->grids, layer.style.layer->state);
      layer.filter = hol_list_find (&model->grids, layer.style.layer->filter);
      g_array_append_val (layers, layer);
    }

  return layers;
}

gboolean
hol_ground_is_shown (const HolDisplay *display)
{
  g_autoptr (GArray) layers = list_layers (display);

  return layers->len > 0;
}

guint32 *
hol_ground_paint (const HolGroundPatch *patch,
                  const HolWorld *world,
                  const HolDisplay *display,
                  guint32 bare)
{
  const int width = (int) world->size[0];
  const int height = (int) world->size[1];
  const int per_texel = patch->samples_per_texel;
  const int room = patch->n_columns * per_texel;
  g_autoptr (GArray) layers = list_layers (display);
  float life_share = hol_display_get_life_share (display);
  g_autofree int *columns = g_new (int, room);
  g_autofree float *shares = g_new0 (float, room + 3);
  g_autofree float *filters = g_new (float, room);
  g_autofree HolRgb *ground = g_new (HolRgb, room);
  g_autofree HolRgb *life = g_new (HolRgb, room);
  g_autofree HolRgb *sums = g_new (HolRgb, patch->n_columns);
  guint32 *texels = g_new (guint32, (gsize) patch->n_columns * patch->n_rows);
  Row row = { .world = world,
              .columns = columns,
              .shares = shares,
              .filters = filters,
              .ground = ground,
              .life = life };

  for (int i = 0; i < room; i++)
    {
      columns[i] = patch->x + i / per_texel * patch->cells_per_texel + i % per_texel;
      row.n_samples += columns[i] < width;
    }

  for (int j = 0; j < patch->n_rows; j++)
    {
      int top = patch->y + j * patch->cells_per_texel;

      memset (sums, 0, patch->n_columns * sizeof (HolRgb));
      for (int y = top; y < MIN (top + per_texel, height); y++)
        {
          row.first_cell = (gsize) y * width;
          add_row (&row, layers, hol_rgb_from_color (bare), life_share, per_texel, sums);
        }

      for (int i = 0; i < patch->n_columns; i++)
        {
          int n_samples =
              MIN (per_texel, row.n_samples - i * per_texel) * MIN (per_texel, height - top);
          HolRgb mean = sums[i] / (float) n_samples;

          texels[(gsize) j * patch->n_columns + i] =
              (guint32) (255 * mean[3] + 0.5F) << 24 | hol_rgb_to_color (mean);
        }
    }

  return texels;
}
