/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-raster.h"

#include "hol-gdal-status.h"
#include "hol-gdal.h"

#include <glib/gi18n-lib.h>
#include <holling/holling.h>
#include <holling/host/hol-schema-host.h>

#define HEAD_LENGTH 256

/* No other driver of GDAL's ever sees a raster. */
static const struct
{
  const char *driver; /* NULL for a description of other files */
  const char *beginning;
} kinds[] = {
  { "GTiff", "^(II[*+]\\x00|MM\\x00[*+])" },
  { "netCDF", "^(CDF[\\x01\\x02\\x05]|\\x89HDF\\r\\n)" },
  { "AAIGrid", "^(?i)\\s*n(cols|rows)\\s+\\d+\\s+n(cols|rows)\\s" },
  { NULL, "<(VRTDataset|GDAL_WM|WCS_GDAL|MRF_META|GDALTileIndex)" },
};

char *
hol_split_part (const char *text, const char **part)
{
  const char *mark = g_file_test (text, G_FILE_TEST_EXISTS) ? NULL : strrchr (text, '#');

  *part = mark != NULL && mark[1] != '\0' ? mark + 1 : NULL;
  return mark != NULL ? g_strndup (text, mark - text) : g_strdup (text);
}

/* Its place among the kinds, or -1. A pipe is left unread. */
static int
find_kind (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFileInputStream) stream =
      g_file_test (path, G_FILE_TEST_IS_REGULAR) ? g_file_read (file, NULL, NULL) : NULL;
  char head[HEAD_LENGTH];
  gssize length = stream != NULL
                      ? g_input_stream_read (G_INPUT_STREAM (stream), head, sizeof head, NULL, NULL)
                      : 0;

  for (guint i = 0; length > 0 && i < G_N_ELEMENTS (kinds); i++)
    {
      g_autoptr (GRegex) beginning = g_regex_new (kinds[i].beginning, G_REGEX_RAW, 0, NULL);

      if (g_regex_match_full (beginning, head, length, 0, 0, NULL, NULL))
        return (int) i;
    }
  return -1;
}

gboolean
hol_file_is_raster (const char *path)
{
  return find_kind (path) >= 0
         || g_regex_match_simple ("\\.(tiff?|nc4?|vrt|img|grd|gpkg|hdf|jp2|png|jpe?g|adf|bil)$",
                                  path, G_REGEX_RAW | G_REGEX_CASELESS, 0);
}

static const char *
choose_driver (GFile *file, const char *name, GError **error)
{
  int kind = find_kind (g_file_peek_path (file));
  g_autoptr (GFileInputStream) stream = NULL;

  if (kind >= 0 && kinds[kind].driver == NULL)
    hol_gdal_refuse_reference (name, error);
  else if (kind < 0
           && (g_file_test (g_file_peek_path (file), G_FILE_TEST_EXISTS)
               && !g_file_test (g_file_peek_path (file), G_FILE_TEST_IS_REGULAR)))
    g_set_error (error, HOL_ERROR, HOL_ERROR_FILE, _ ("%s: a raster must be an ordinary file"),
                 name);
  else if (kind < 0 && (stream = g_file_read (file, NULL, error)) != NULL)
    g_set_error (
        error, HOL_ERROR, HOL_ERROR_FILE,
        _ ("%s is not a GeoTIFF, an ESRI ASCII grid or NetCDF; convert it with gdal_translate"),
        name);
  return kind >= 0 ? kinds[kind].driver : NULL;
}

static char *
write_request (const HolRasterRequest *request)
{
  g_autoptr (GKeyFile) keys = g_key_file_new ();

  g_key_file_set_string_list (keys, HOL_GDAL_RASTER, "names", request->names,
                              g_strv_length ((GStrv) request->names));
  g_key_file_set_boolean (keys, HOL_GDAL_RASTER, "for_world", request->is_for_world);
  g_key_file_set_boolean (keys, HOL_GDAL_RASTER, "lines", request->keeps_lines);
  g_key_file_set_uint64 (keys, HOL_GDAL_RASTER, "width", request->width);
  g_key_file_set_uint64 (keys, HOL_GDAL_RASTER, "height", request->height);
  hol_place_write (&request->place, keys, HOL_GDAL_RASTER);
  if (request->part != NULL)
    {
      g_autofree char *part = g_utf8_make_valid (request->part, -1);

      g_key_file_set_string (keys, HOL_GDAL_RASTER, "part", part);
    }
  return g_key_file_to_data (keys, NULL, NULL);
}

static double
get_number (GKeyFile *keys, const char *key)
{
  return g_key_file_get_double (keys, HOL_GDAL_RASTER, key, NULL);
}

static void
read_description (HolRaster *self, const char *text)
{
  g_autoptr (GKeyFile) keys = g_key_file_new ();

  g_key_file_load_from_data (keys, text, -1, G_KEY_FILE_NONE, NULL);
  self->width = (guint) get_number (keys, "width");
  self->height = (guint) get_number (keys, "height");
  self->n_layers = (guint) get_number (keys, "layers");
  self->warp = (HolWarp) get_number (keys, "warp");
  self->place = hol_place_read (keys, HOL_GDAL_RASTER);
}

/* An answer that ends early leaves the cells NULL, and how the program exits says why. */
static gboolean
read_answer (
    HolRaster *self, GSubprocess *gdal, const char *name, GCancellable *cancellable, GError **error)
{
  g_autoptr (GDataInputStream) answer =
      g_data_input_stream_new (g_subprocess_get_stdout_pipe (gdal));
  g_autofree char *text = g_data_input_stream_read_upto (answer, "", 1, NULL, cancellable, NULL);
  g_autofree double *cells = NULL;
  gsize size, n_read;

  if (text == NULL || g_input_stream_skip (G_INPUT_STREAM (answer), 1, cancellable, NULL) != 1)
    return !g_cancellable_set_error_if_cancelled (cancellable, error);

  read_description (self, text);
  size = (gsize) self->width * self->height * sizeof (double);
  cells = g_try_malloc (size);
  if (cells == NULL)
    {
      g_set_error (error, HOL_ERROR, HOL_ERROR_LIMIT,
                   _ ("%s: there is not enough memory for its cells"), name);
      return FALSE;
    }

  if (!g_input_stream_read_all (G_INPUT_STREAM (answer), cells, size, &n_read, cancellable, error))
    return FALSE;
  if (n_read == size)
    self->cells = g_bytes_new_take (g_steal_pointer (&cells), size);
  return TRUE;
}

HolRaster *
hol_raster_read (const char *path,
                 const HolRasterRequest *request,
                 GCancellable *cancellable,
                 GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autofree char *name = g_filename_display_name (path);
  g_autofree char *wish = write_request (request);
  const char *driver = choose_driver (file, name, error);
  g_autoptr (HolRaster) self = g_new0 (HolRaster, 1);
  g_autoptr (GSubprocess) gdal =
      driver != NULL ? hol_gdal_start ("raster", driver, file, HOL_MAX_SIDE, wish, name, error)
                     : NULL;

  if (gdal == NULL)
    return NULL;
  if (!read_answer (self, gdal, name, cancellable, error))
    {
      g_subprocess_force_exit (gdal);
      return NULL;
    }
  if (!hol_gdal_finish (gdal, HOL_MAX_SIDE, name, cancellable, error))
    return NULL;

  g_return_val_if_fail (self->cells != NULL, NULL);
  return g_steal_pointer (&self);
}

void
hol_raster_free (HolRaster *self)
{
  g_clear_pointer (&self->cells, g_bytes_unref);
  g_free (self->place.crs);
  g_free (self);
}
