/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-map-input.h"
#include "hol-landscape.h"

#include <analysis/gdal/hol-raster.h>
#include <glib/gi18n-lib.h>
#include <holling/host/hol-text.h>
#include <holling/host/hol-values.h>

static double
get_kilometres (const HolPlace *place)
{
  return place->cell_width * place->metres / 1000;
}

G_GNUC_PRINTF (2, 3)
static void
add_note (GStrvBuilder *notes, const char *format, ...)
{
  g_autofree char *note = NULL;
  va_list args;

  va_start (args, format);
  note = g_strdup_vprintf (format, args);
  va_end (args);
  g_strv_builder_add (notes, note);
}

static void
tell_what_was_done (const HolRaster *raster,
                    const HolParam *param,
                    const char *name,
                    const HolInput *first,
                    GStrvBuilder *notes)
{
  if (raster->n_layers > 1)
    add_note (notes, _ ("%s: the last of %u layers is taken; FILE#VARIABLE:N picks another"), name,
              raster->n_layers);

  if (raster->warp != HOL_WARP_NONE && param->has_lines)
    add_note (notes, _ ("%s: resampled to %u × %u squares, marking each that a line touches"), name,
              raster->width, raster->height);
  else if (raster->warp == HOL_WARP_PROJECTED)
    add_note (
        notes,
        _ ("%s: projected to %u × %u squares of %s km (Lambert azimuthal equal-area), each with the value of the nearest cell"),
        name, raster->width, raster->height,
        hol_format_rounded (get_kilometres (&raster->place), 4).text);
  else if (raster->warp != HOL_WARP_NONE && first == NULL)
    add_note (notes,
              _ ("%s: resampled to %u × %u squares, each with the value of the nearest cell"), name,
              raster->width, raster->height);
  else if (raster->warp != HOL_WARP_NONE)
    add_note (
        notes,
        raster->warp == HOL_WARP_MEAN
            ? _ ("%s: resampled to the cells of %s, each with the mean of those that it covers")
            : _ ("%s: resampled to the cells of %s, each with the value of the nearest"),
        name, first->source);
}

/* Every map is outside where any is. */
static gboolean
check_overlap (const HolRaster *raster,
               const HolRecipe *recipe,
               const char *name,
               GStrvBuilder *notes,
               GError **error)
{
  const HolInput *first = hol_recipe_get_map (recipe);
  g_autoptr (GBytes) inside = hol_recipe_find_inside (recipe);
  const double *was_inside = inside != NULL ? g_bytes_get_data (inside, NULL) : NULL;
  const double *cells = g_bytes_get_data (raster->cells, NULL);
  gulong n_kept = 0, n_lost = 0;

  if (first != NULL && (first->width != raster->width || first->height != raster->height))
    {
      g_set_error (
          error, HOL_ERROR, HOL_ERROR_INVALID,
          _ ("%s and %s differ in size, and one does not say where it lies, so they cannot be matched"),
          name, first->source);
      return FALSE;
    }

  for (gsize cell = 0; cell < (gsize) raster->width * raster->height; cell++)
    if (was_inside == NULL || was_inside[cell] != 0)
      ++*(isnan (cells[cell]) ? &n_lost : &n_kept);

  if (n_kept == 0)
    g_set_error (error, HOL_ERROR, HOL_ERROR_FILE, _ ("%s has no data in any cell of the world"),
                 name);
  else if (first != NULL && n_lost > 0)
    add_note (notes, _ ("%s has no data in %lu of the world's %lu cells, which are now outside it"),
              name, n_lost, n_lost + n_kept);
  return n_kept > 0;
}

/* Returns whether it has any cell. */
static gboolean
make_zone (HolRaster *raster)
{
  gboolean has_any = FALSE;
  gsize size;
  double *cells = g_bytes_unref_to_data (raster->cells, &size);

  for (gsize cell = 0; cell < size / sizeof (double); cell++)
    {
      cells[cell] = !isnan (cells[cell]) && cells[cell] != 0;
      has_any |= cells[cell] != 0;
    }
  raster->cells = g_bytes_new_take (cells, size);
  return has_any;
}

HolInput *
hol_map_input_read (const HolRecipe *recipe,
                    const HolParam *param,
                    const char *path,
                    const char *part,
                    GStrvBuilder *notes,
                    GCancellable *cancellable,
                    GError **error)
{
  const HolInput *first = hol_recipe_get_map (recipe);
  HolRasterRequest request = { part, (const char *[]){ param->name.id, NULL }, first == NULL };
  g_autofree char *name = g_filename_display_basename (path);
  g_autoptr (HolRaster) raster = NULL;
  HolPlace place;

  if (first != NULL)
    request =
        (HolRasterRequest){ part, request.names, FALSE, first->place, first->width, first->height };
  request.keeps_lines = param->has_lines;
  raster = hol_raster_read (path, &request, cancellable, error);
  if (raster == NULL)
    return NULL;

  tell_what_was_done (raster, param, name, first, notes);
  if (first == NULL && raster->place.metres == 0)
    add_note (
        notes,
        hol_list_find (&recipe->model->schema->params, "dx") != NULL
            ? _ (
                "%s has no reference system to give the size of its cells, so dx is the model's own")
            : _ (
                "%s has no reference system to give the size of its cells, so they are taken as 1 km"),
        name);
  if (hol_param_is_zone (param) && !make_zone (raster))
    add_note (notes, _ ("%s marks no cell of the world"), name);
  if (!check_overlap (raster, recipe, name, notes, error))
    return NULL;

  place = first != NULL ? first->place : raster->place;
  place.crs = g_strdup (place.crs);
  return hol_input_new (&(HolInput){ g_strdup (param->name.id), g_steal_pointer (&name),
                                     HOL_INPUT_MAP, raster->width, raster->height,
                                     g_bytes_ref (raster->cells), place });
}

void
hol_recipe_take_space (HolRecipe *self, const HolInput *map)
{
  const HolSchema *schema = self->model->schema;
  const HolParam *dx = hol_list_find (&schema->params, "dx");
  g_autofree char *walls =
      g_strconcat (schema->torus_param != NULL ? schema->torus_param : "boundary", "=walls", NULL);

  hol_values_assign (schema, self->values, walls, NULL);
  if (dx != NULL && map->place.metres > 0)
    self->values[dx->name.index] = get_kilometres (&map->place);
}
