/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-netcdf-place.h"

#include <analysis/gdal/hol-gdal-status.h>
#include <analysis/gdal/hol-gdal.h>
#include <glib/gi18n-lib.h>
#include <holling/holling.h>
#include <netcdf.h>

static gboolean
write_sample (GFile *sample, const HolPlace *place, const char *name, GError **error)
{
  g_autoptr (GKeyFile) keys = g_key_file_new ();
  g_autoptr (GSubprocess) gdal = NULL;
  g_autofree char *request = NULL;

  hol_place_write (place, keys, HOL_GDAL_RASTER);
  request = g_key_file_to_data (keys, NULL, NULL);
  gdal = hol_gdal_start ("write", "netCDF", sample, 0, request, name, error);
  return gdal != NULL && hol_gdal_finish (gdal, 0, name, NULL, error);
}

static int
copy_mapping (int sample, int file, int variable)
{
  static const char *const unwanted[] = { "crs_wkt", "spatial_ref", "GeoTransform", NULL };
  char name[NC_MAX_NAME + 1];
  int status = NC_NOERR;

  for (int id = 0; nc_inq_varname (sample, id, NULL) == NC_NOERR; id++)
    if (nc_inq_attid (sample, id, "grid_mapping_name", NULL) == NC_NOERR)
      for (int i = 0; status == NC_NOERR && nc_inq_attname (sample, id, i, name) == NC_NOERR; i++)
        if (!g_strv_contains (unwanted, name))
          status = nc_copy_att (sample, id, name, file, variable);
  return status;
}

static gboolean
read_sample (GFile *path, int file, int variable, const char *name, GError **error)
{
  int sample;
  int status = nc_open (g_file_peek_path (path), NC_NOWRITE, &sample);

  if (status == NC_NOERR)
    {
      status = copy_mapping (sample, file, variable);
      nc_close (sample);
    }

  if (status != NC_NOERR)
    g_set_error (error, HOL_ERROR, HOL_ERROR_FAILED, _ ("cannot write %s: %s"), name,
                 nc_strerror (status));
  return status == NC_NOERR;
}

gboolean
hol_netcdf_put_grid_mapping (
    int file, int variable, const HolPlace *place, const char *name, GError **error)
{
  g_autoptr (GFileIOStream) stream = NULL;
  g_autoptr (GFile) sample = g_file_new_tmp ("holling-place-XXXXXX.nc", &stream, error);
  gboolean succeeded;

  if (sample == NULL)
    return FALSE;

  succeeded = write_sample (sample, place, name, error)
              && read_sample (sample, file, variable, name, error);
  g_file_delete (sample, NULL, NULL);
  return succeeded;
}
