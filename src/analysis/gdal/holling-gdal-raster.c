/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "holling-gdal.h"

#include <cpl_conv.h>
#include <cpl_http.h>
#include <math.h>
#include <stdio.h>
#include <unistd.h>

/* The cells, a copy in another order, and the file's blocks. */
#define MEMORY_PER_CELL 40
#define MEMORY_TO_SPARE ((guint64) 1 << 30)

static void CPL_STDCALL
stop_on_error (CPLErr severity, CPLErrorNum number, const char *message)
{
  /* Of a tag that lies past the end, such as the one that places it, libtiff only warns. */
  if (g_regex_match_simple (
          "IO error|File short|Read error|Seek error|Can ?not read|Failed to read|"
          "TIFFReadEncoded(Strip|Tile)\\(\\) failed",
          message, G_REGEX_RAW, 0))
    hol_refuse (HOL_GDAL_CUT_SHORT, "");
  if (severity >= CE_Failure && !g_str_has_prefix (message, "PROJ"))
    hol_refuse (HOL_GDAL_FAILED, message);
}

static CPLHTTPResult *
refuse_to_fetch (const char *url,
                 CSLConstList options,
                 GDALProgressFunc progress,
                 void *progress_data,
                 CPLHTTPFetchWriteFunc write,
                 void *write_data,
                 void *user_data)
{
  hol_refuse (HOL_GDAL_REFERS_ELSEWHERE, "");
}

static void
keep_to_one_file (void)
{
  CPLSetConfigOption ("GDAL_PAM_ENABLED", "NO");
  CPLSetConfigOption ("GDAL_DISABLE_READDIR_ON_OPEN", "EMPTY_DIR");
  CPLSetConfigOption ("GDAL_GEOREF_SOURCES", "INTERNAL");
  CPLSetConfigOption ("CPL_VSIL_CURL_ALLOWED_FILENAME", "none");
  CPLSetConfigOption ("AAIGRID_DATATYPE", "Float64");
  CPLHTTPSetFetchCallback (refuse_to_fetch, NULL);
  OSRSetPROJEnableNetwork (FALSE);
  GDALSetCacheMax64 ((GIntBig) 256 << 20);
}

void
hol_source_allocate (HolSource *self, guint64 width, guint64 height)
{
  if (MIN (width, height) < 1 || MAX (width, height) > self->max_side)
    hol_refuse (HOL_GDAL_TOO_MANY_CELLS,
                g_strdup_printf ("%" G_GUINT64_FORMAT " × %" G_GUINT64_FORMAT, width, height));
  self->width = width;
  self->height = height;
  self->cells = g_new (double, width *height);
}

guint
hol_source_choose (const HolSource *self, GPtrArray *parts)
{
  guint index;

  for (GStrv name = self->part != NULL ? (char *[]){ self->part, NULL } : self->names;
       *name != NULL; name++)
    if (g_ptr_array_find_with_equal_func (parts, *name, g_str_equal, &index))
      return index;
  if (self->part == NULL && parts->len == 1)
    return 0;

  g_ptr_array_add (parts, NULL);
  hol_refuse (HOL_GDAL_NO_SUCH_PART, g_strjoinv (", ", (GStrv) parts->pdata));
}

static GDALRasterBandH
choose_band (const HolSource *self, GDALDatasetH file)
{
  g_autoptr (GPtrArray) parts = g_ptr_array_new_with_free_func (g_free);
  guint64 number;

  if (self->part != NULL
      && g_ascii_string_to_unsigned (self->part, 10, 1, MAX (GDALGetRasterCount (file), 1), &number,
                                     NULL))
    return GDALGetRasterBand (file, (int) number);

  /* In a file that Holling wrote, a grid has a band for each step. */
  for (int i = GDALGetRasterCount (file); i > 0; i--)
    {
      const char *grid = GDALGetMetadataItem (GDALGetRasterBand (file, i), "grid", NULL);

      if (grid != NULL
          && (self->part != NULL ? g_str_equal (grid, self->part)
                                 : g_strv_contains ((const char **) self->names, grid)))
        return GDALGetRasterBand (file, i);
    }

  for (int i = 1; i <= GDALGetRasterCount (file); i++)
    {
      const char *name = GDALGetDescription (GDALGetRasterBand (file, i));

      g_ptr_array_add (parts, *name != '\0' ? g_strdup (name) : g_strdup_printf ("%d", i));
    }
  return GDALGetRasterBand (file, (int) hol_source_choose (self, parts) + 1);
}

static void
read_band (HolSource *self, GDALRasterBandH band)
{
  double scale = GDALGetRasterScale (band, NULL), offset = GDALGetRasterOffset (band, NULL);
  int width = (int) self->width, height = (int) self->height;
  gsize n_cells = (gsize) width * height;
  g_autofree guint8 *mask = g_malloc (n_cells);
  const char *pixel_type = GDALGetMetadataItem (band, "PIXELTYPE", "IMAGE_STRUCTURE");
  double no_data = GDALGetRasterNoDataValue (band, NULL);

  if (GDALDataTypeIsComplex (GDALGetRasterDataType (band)))
    hol_refuse (HOL_GDAL_NO_SUCH_PART, "");
  if (GDALRasterIO (band, GF_Read, 0, 0, width, height, self->cells, width, height, GDT_Float64, 0,
                    0)
          != CE_None
      || GDALRasterIO (GDALGetMaskBand (band), GF_Read, 0, 0, width, height, mask, width, height,
                       GDT_Byte, 0, 0)
             != CE_None)
    hol_refuse (HOL_GDAL_CUT_SHORT, "");

  /* Before 3.7, GDAL reads every byte as unsigned. */
  for (gsize i = 0; g_strcmp0 (pixel_type, "SIGNEDBYTE") == 0 && i < n_cells; i++)
    if (self->cells[i] > G_MAXINT8 && (self->cells[i] -= G_MAXUINT8 + 1) == no_data)
      mask[i] = 0;

  for (gsize i = 0; i < n_cells; i++)
    if (mask[i] == 0)
      self->cells[i] = NAN;
    else if (scale != 1 || offset != 0)
      self->cells[i] = self->cells[i] * scale + offset;
}

static void
read_with_gdal (HolSource *self, const char *driver)
{
  GDALDatasetH file = GDALOpenEx (self->path, GDAL_OF_RASTER, (const char *[]){ driver, NULL },
                                  NULL, (const char *[]){ NULL });
  GDALRasterBandH band;
  double no_data;
  int has_code;

  if (file == NULL)
    hol_refuse (HOL_GDAL_NOT_OF_THAT_KIND, "");
  if (GDALGetMetadataItem (file, "OVERVIEW_FILE", "OVERVIEWS") != NULL)
    hol_refuse (HOL_GDAL_REFERS_ELSEWHERE, "");

  hol_source_allocate (self, GDALGetRasterXSize (file), GDALGetRasterYSize (file));
  self->is_placed = GDALGetGeoTransform (file, self->transform) == CE_None;
  self->crs = GDALGetSpatialRef (file);

  band = choose_band (self, file);
  no_data = GDALGetRasterNoDataValue (band, &has_code);
  if (g_str_equal (driver, "AAIGrid"))
    hol_source_read_ascii_cells (self, has_code ? no_data : NAN);
  else
    read_band (self, band);
}

static void
swap (double *a, double *b)
{
  double first = *a;

  *a = *b;
  *b = first;
}

static void
turn_north_up (HolSource *self)
{
  double *transform = self->transform;
  gsize width = self->width, height = self->height;

  if (transform[2] != 0 || transform[4] != 0 || !isnormal (transform[1]) || !isnormal (transform[5])
      || !isfinite (transform[0] + transform[3]))
    hol_refuse (HOL_GDAL_NOT_A_GRID, "");

  for (gsize y = 0; transform[5] > 0 && y < height / 2; y++)
    for (gsize x = 0; x < width; x++)
      swap (&self->cells[y * width + x], &self->cells[(height - 1 - y) * width + x]);
  for (gsize y = 0; transform[1] < 0 && y < height; y++)
    for (gsize x = 0; x < width / 2; x++)
      swap (&self->cells[y * width + x], &self->cells[y * width + width - 1 - x]);

  transform[0] += MIN (transform[1], 0) * self->width;
  transform[3] += MAX (transform[5], 0) * self->height;
  transform[1] = fabs (transform[1]);
  transform[5] = -fabs (transform[5]);
}

static void
describe (const HolSource *self, GKeyFile *keys)
{
  HolPlace place = { self->transform[0], self->transform[3], self->transform[1],
                     -self->transform[5] };
  char *wkt = NULL;

  g_key_file_set_uint64 (keys, HOL_GDAL_RASTER, "width", self->width);
  g_key_file_set_uint64 (keys, HOL_GDAL_RASTER, "height", self->height);
  g_key_file_set_uint64 (keys, HOL_GDAL_RASTER, "layers", self->n_layers);
  g_key_file_set_uint64 (keys, HOL_GDAL_RASTER, "warp", self->warp);
  if (!self->is_placed)
    return;

  if (self->crs != NULL && !OSRIsGeographic (self->crs))
    place.metres = OSRGetLinearUnits (self->crs, NULL);
  if (self->crs != NULL
      && OSRExportToWktEx (self->crs, &wkt, (const char *[]){ "FORMAT=WKT2_2019", NULL })
             == OGRERR_NONE)
    place.crs = g_utf8_make_valid (wkt, -1);
  hol_place_write (&place, keys, HOL_GDAL_RASTER);
  g_free (place.crs);
  CPLFree (wkt);
}

static void
fit (HolSource *self, GKeyFile *wish)
{
  HolPlace place = hol_place_read (wish, HOL_GDAL_RASTER);

  self->keeps_lines = g_key_file_get_boolean (wish, HOL_GDAL_RASTER, "lines", NULL);
  turn_north_up (self);
  if (hol_place_is_known (&place))
    hol_source_match (self, &place, g_key_file_get_uint64 (wish, HOL_GDAL_RASTER, "width", NULL),
                      g_key_file_get_uint64 (wish, HOL_GDAL_RASTER, "height", NULL));
  else if (g_key_file_get_boolean (wish, HOL_GDAL_RASTER, "for_world", NULL))
    hol_source_make_square (self);
  g_free (place.crs);
}

HolGdalStatus
hol_print_raster (const char *driver, const char *path, guint max_side, const char *request)
{
  g_autoptr (GKeyFile) wish = g_key_file_new ();
  g_autoptr (GKeyFile) answer = g_key_file_new ();
  g_autofree char *text = NULL;
  HolSource source = { path, max_side, .n_layers = 1 };
  gsize length;

  if (!g_key_file_load_from_data (wish, request, -1, G_KEY_FILE_NONE, NULL))
    return HOL_GDAL_FAILED;
  source.part = g_key_file_get_string (wish, HOL_GDAL_RASTER, "part", NULL);
  source.names = g_key_file_get_string_list (wish, HOL_GDAL_RASTER, "names", NULL, NULL);

  keep_to_one_file ();
  hol_limit_memory (MEMORY_TO_SPARE + (guint64) MEMORY_PER_CELL * max_side * max_side);
  CPLSetErrorHandler (stop_on_error);
  if (g_str_equal (driver, "netCDF"))
    hol_source_read_netcdf (&source);
  else
    read_with_gdal (&source, driver);
  if (source.is_placed)
    fit (&source, wish);

  describe (&source, answer);
  text = g_key_file_to_data (answer, &length, NULL);
  fwrite (text, 1, length + 1, stdout);
  fwrite (source.cells, sizeof (double), (gsize) source.width * source.height, stdout);
  return fflush (stdout) == 0 && !ferror (stdout) ? HOL_GDAL_DONE : HOL_GDAL_FAILED;
}
