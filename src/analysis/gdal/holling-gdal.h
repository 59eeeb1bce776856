/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-gdal-status.h"
#include "hol-place.h"

#include <gdal.h>
#include <glib.h>
#include <ogr_srs_api.h>

/* What the files of holling-gdal share. It does one job and exits, so it frees little. */

typedef struct
{
  const char *path;
  guint max_side;
  char *part; /* see HolRasterRequest */
  GStrv names;
  gboolean keeps_lines;

  guint width;
  guint height;
  double *cells;
  guint n_layers;
  gboolean is_placed;
  double transform[6];      /* as GDAL has it */
  OGRSpatialReferenceH crs; /* or NULL */
  HolWarp warp;
} HolSource;

/* Exits with @status. @detail goes to standard error. */
G_NORETURN void hol_refuse (HolGdalStatus status, const char *detail);

/* From now on, the process may take only @more bytes than it has. */
void hol_limit_memory (guint64 more);

HolGdalStatus
hol_print_raster (const char *driver, const char *path, guint max_side, const char *request);

/* Makes room for the cells, or refuses that many. */
void hol_source_allocate (HolSource *self, guint64 width, guint64 height);

/* Which of the @parts that a file has is wanted, or a refusal. */
guint hol_source_choose (const HolSource *self, GPtrArray *parts);

void hol_source_read_netcdf (HolSource *self);

/* Of an ESRI ASCII grid, for which it has room. @no_data is NaN if there is no such code. */
void hol_source_read_ascii_cells (HolSource *self, double no_data);

/* These resample a source that is placed, and north up, if it needs that. */
void hol_source_make_square (HolSource *self);
void hol_source_match (HolSource *self, const HolPlace *place, guint width, guint height);

HolGdalStatus hol_write_tiff (const char *path, const char *request);
HolGdalStatus hol_write_netcdf_sample (const char *path, const char *request);

/* Refuse what the NetCDF library would read without complaint. */
void hol_check_netcdf_stands_alone (const char *path);
void hol_check_netcdf_is_whole (const char *path, int file);
