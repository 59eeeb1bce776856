/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "holling-gdal.h"

#include <cpl_conv.h>
#include <math.h>
#include <stdio.h>

static void CPL_STDCALL
stop_on_error (CPLErr severity, CPLErrorNum number, const char *message)
{
  if (severity >= CE_Failure)
    hol_refuse (HOL_GDAL_NOT_WRITTEN, message);
}

/* Its grid, step and time each end with a zero byte. */
static void
copy_band (FILE *spool, GDALRasterBandH band, int width, int height)
{
  static const char *const keys[] = { "grid", "step", "time" };
  g_autofree double *row = g_new (double, width);
  g_autofree char *text = NULL;
  g_autofree char *name = NULL;
  size_t room = 0;

  for (guint i = 0; i < G_N_ELEMENTS (keys) && getdelim (&text, &room, '\0', spool) > 0; i++)
    GDALSetMetadataItem (band, keys[i], text, NULL);
  name = g_strconcat (GDALGetMetadataItem (band, "grid", NULL), "_step_",
                      GDALGetMetadataItem (band, "step", NULL), NULL);
  GDALSetDescription (band, name);
  GDALSetRasterNoDataValue (band, NAN);

  for (int y = 0; y < height; y++)
    if (fread (row, sizeof *row, width, spool) != (size_t) width
        || GDALRasterIO (band, GF_Write, 0, y, width, 1, row, width, 1, GDT_Float64, 0, 0)
               != CE_None)
      hol_refuse (HOL_GDAL_NOT_WRITTEN, g_strerror (errno));
}

static int
get_count (GKeyFile *keys, const char *key)
{
  return g_key_file_get_integer (keys, HOL_GDAL_RASTER, key, NULL);
}

static void
set_place (GDALDatasetH file, GKeyFile *keys)
{
  HolPlace place = hol_place_read (keys, HOL_GDAL_RASTER);

  if (hol_place_is_known (&place))
    GDALSetGeoTransform (
        file, (double[]){ place.west, place.cell_width, 0, place.north, 0, -place.cell_height });
  if (place.crs != NULL)
    GDALSetProjection (file, place.crs);
  g_free (place.crs);
}

/* Before 3.8, only its driver knows GDAL's table of CF's names. */
HolGdalStatus
hol_write_netcdf_sample (const char *path, const char *request)
{
  g_autoptr (GKeyFile) keys = g_key_file_new ();
  GDALDatasetH file;

  g_key_file_load_from_data (keys, request, -1, G_KEY_FILE_NONE, NULL);
  CPLSetConfigOption ("GDAL_PAM_ENABLED", "NO");
  CPLSetErrorHandler (stop_on_error);
  file = GDALCreate (GDALGetDriverByName ("netCDF"), path, 1, 1, 1, GDT_Byte, NULL);
  set_place (file, keys);
  GDALClose (file);
  return HOL_GDAL_DONE;
}

HolGdalStatus
hol_write_tiff (const char *path, const char *request)
{
  g_autoptr (GKeyFile) keys = g_key_file_new ();
  g_autofree char *spool_path = NULL;
  g_auto (GStrv) notes = NULL;
  GDALDatasetH file;
  FILE *spool;

  g_key_file_load_from_data (keys, request, -1, G_KEY_FILE_NONE, NULL);
  spool_path = g_key_file_get_string (keys, HOL_GDAL_RASTER, "spool", NULL);
  spool = fopen (spool_path, "rb");
  if (spool == NULL)
    hol_refuse (HOL_GDAL_NOT_WRITTEN, g_strerror (errno));

  CPLSetConfigOption ("GDAL_PAM_ENABLED", "NO");
  CPLSetErrorHandler (stop_on_error);
  file = GDALCreate (GDALGetDriverByName ("GTiff"), path, get_count (keys, "width"),
                     get_count (keys, "height"), get_count (keys, "bands"), GDT_Float64,
                     (char *[]){ (char[]){ "INTERLEAVE=BAND" }, (char[]){ "COMPRESS=DEFLATE" },
                                 (char[]){ "ZLEVEL=1" }, (char[]){ "BIGTIFF=IF_SAFER" }, NULL });
  set_place (file, keys);
  notes = g_key_file_get_string_list (keys, HOL_GDAL_RASTER, "notes", NULL, NULL);
  GDALSetMetadata (file, notes, NULL);

  for (int i = 1; i <= GDALGetRasterCount (file); i++)
    copy_band (spool, GDALGetRasterBand (file, i), GDALGetRasterXSize (file),
               GDALGetRasterYSize (file));
  GDALClose (file);
  fclose (spool);
  return HOL_GDAL_DONE;
}
