/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-tiff-file.h"

#include <analysis/gdal/hol-gdal-status.h>
#include <analysis/gdal/hol-gdal.h>
#include <engine/input/hol-landscape.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <holling/host/hol-text.h>

#define MAX_BANDS 65535

struct _HolTiffFile
{
  char *name;
  FILE *spool;
  GKeyFile *request; /* as holling-gdal-write.c reads it */
  guint n_bands;
};

HolTiffFile *
hol_tiff_file_new (const char *name,
                   const HolWorld *world,
                   const HolPlace *place,
                   const char *const *notes,
                   GError **error)
{
  g_autofree char *path = NULL;
  g_autofree char *address = NULL;
  int fd = g_file_open_tmp ("holling-bands-XXXXXX", &path, error);
  HolTiffFile *self;

  if (fd < 0)
    return NULL;

  /* With no name, it cannot outlast a run that is killed. */
  g_unlink (path);
  address = g_strdup_printf ("/proc/%d/fd/%d", getpid (), fd);

  self = g_new (HolTiffFile, 1);
  *self = (HolTiffFile){ g_strdup (name), fdopen (fd, "wb"), g_key_file_new () };
  g_key_file_set_string (self->request, HOL_GDAL_RASTER, "spool", address);
  g_key_file_set_integer (self->request, HOL_GDAL_RASTER, "width", (int) world->size[0]);
  g_key_file_set_integer (self->request, HOL_GDAL_RASTER, "height", (int) world->size[1]);
  g_key_file_set_string_list (self->request, HOL_GDAL_RASTER, "notes", notes,
                              g_strv_length ((GStrv) notes));
  hol_place_write (place, self->request, HOL_GDAL_RASTER);
  return self;
}

gboolean
hol_tiff_file_append (HolTiffFile *self, const HolWorld *world, GBytes *inside, GError **error)
{
  const HolList *grids = &world->schema->grids;

  if (self->n_bands + hol_list_length (grids) > MAX_BANDS)
    {
      g_set_error (error, HOL_ERROR, HOL_ERROR_LIMIT,
                   _ ("%s: a GeoTIFF holds at most %d bands; write fewer steps, or NetCDF"),
                   self->name, MAX_BANDS);
      return FALSE;
    }

  for (guint i = 0; i < hol_list_length (grids); i++)
    {
      const HolState *grid = hol_list_get (grids, i);
      g_autofree double *cells = hol_world_dup_cells (world, grid, inside);

      fprintf (self->spool, "%s%c%" G_GUINT64_FORMAT "%c%s%c", grid->name.id, '\0', world->step,
               '\0', hol_format_exact (world->time).text, '\0');
      fwrite (cells, sizeof *cells, world->n_cells, self->spool);
    }

  if (fflush (self->spool) != 0 || ferror (self->spool))
    {
      g_set_error (error, HOL_ERROR, HOL_ERROR_FAILED, _ ("cannot keep the bands of %s in %s: %s"),
                   self->name, g_get_tmp_dir (), g_strerror (errno));
      return FALSE;
    }
  self->n_bands += hol_list_length (grids);
  return TRUE;
}

gboolean
hol_tiff_file_write (HolTiffFile *self, const char *path, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GSubprocess) gdal = NULL;
  g_autofree char *request = NULL;

  g_key_file_set_uint64 (self->request, HOL_GDAL_RASTER, "bands", self->n_bands);
  request = g_key_file_to_data (self->request, NULL, NULL);
  gdal = hol_gdal_start ("write", "GTiff", file, 0, request, self->name, error);
  return gdal != NULL && hol_gdal_finish (gdal, 0, self->name, NULL, error);
}

void
hol_tiff_file_free (HolTiffFile *self)
{
  fclose (self->spool);
  g_key_file_unref (self->request);
  g_free (self->name);
  g_free (self);
}
