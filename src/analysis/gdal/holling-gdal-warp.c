/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "holling-gdal.h"

#include <cpl_conv.h>
#include <gdal_alg.h>
#include <gdalwarper.h>
#include <math.h>

/* How far a projection's metres may be from true ones, and a cell from square. */
#define MAX_DISTORTION 0.02
#define MAX_OBLONGNESS 1e-3

/* Of a cell: grids that differ by less are the same. */
#define SLACK 1e-3

/* With this many times the area, a cell of the world takes a mean. */
#define COARSER 2

/* Where points are tried along each side, to find what a raster covers. */
#define N_PROBES 64

static OGRCoordinateTransformationH
connect_systems (OGRSpatialReferenceH from, OGRSpatialReferenceH to)
{
  OGRCoordinateTransformationH way;

  OSRSetAxisMappingStrategy (from, OAMS_TRADITIONAL_GIS_ORDER);
  OSRSetAxisMappingStrategy (to, OAMS_TRADITIONAL_GIS_ORDER);
  way = OCTNewCoordinateTransformation (from, to);
  if (way == NULL)
    hol_refuse (HOL_GDAL_FAILED, CPLGetLastErrorMsg ());
  return way;
}

/* From a column and a row, counted from the outer corner. @way may be NULL. */
static void
locate (const double *transform, OGRCoordinateTransformationH way, double *x, double *y)
{
  *x = transform[0] + *x * transform[1];
  *y = transform[3] + *y * transform[5];
  if (way != NULL && !OCTTransform (way, 1, x, y, NULL))
    hol_refuse (HOL_GDAL_TOO_WIDE, "");
}

/* The sides of the middle cell of a grid, at the far end of @way. */
static void
measure_cell (const double *transform,
              guint width,
              guint height,
              OGRCoordinateTransformationH way,
              double *sides)
{
  for (guint axis = 0; axis < 2; axis++)
    {
      double dx = axis == 0 ? 0.5 : 0, dy = 0.5 - dx;
      double x[] = { width / 2.0 - dx, width / 2.0 + dx },
             y[] = { height / 2.0 - dy, height / 2.0 + dy };

      locate (transform, way, &x[0], &y[0]);
      locate (transform, way, &x[1], &y[1]);
      sides[axis] = hypot (x[1] - x[0], y[1] - y[0]);
    }
}

static GDALDatasetH
wrap_cells (const HolSource *self)
{
  GDALDatasetH grid = GDALCreate (GDALGetDriverByName ("MEM"), "", (int) self->width,
                                  (int) self->height, 0, GDT_Float64, NULL);
  g_autofree char *address = g_strdup_printf ("DATAPOINTER=%p", (void *) self->cells);

  GDALAddBand (grid, GDT_Float64, (char *[]){ address, NULL });
  GDALSetRasterNoDataValue (GDALGetRasterBand (grid, 1), NAN);
  GDALSetGeoTransform (grid, (double *) self->transform);
  if (self->crs != NULL)
    GDALSetSpatialRef (grid, self->crs);
  return grid;
}

static void
resample (HolSource *self,
          OGRSpatialReferenceH crs,
          const double *transform,
          double width,
          double height,
          HolWarp warp)
{
  GDALDatasetH from = wrap_cells (self);
  double *old_cells = self->cells;
  GDALResampleAlg method = self->keeps_lines       ? GRA_Max
                           : warp == HOL_WARP_MEAN ? GRA_Average
                                                   : GRA_NearestNeighbour;
  GDALDatasetH to;

  for (gsize i = 0; self->keeps_lines && i < (gsize) self->width * self->height; i++)
    old_cells[i] = !isnan (old_cells[i]) && old_cells[i] != 0;

  hol_source_allocate (self, (guint64) MIN (width, G_MAXUINT), (guint64) MIN (height, G_MAXUINT));
  for (gsize i = 0; i < (gsize) self->width * self->height; i++)
    self->cells[i] = NAN;
  memcpy (self->transform, transform, sizeof self->transform);
  self->crs = crs;
  self->warp = warp;

  to = wrap_cells (self);
  if (GDALReprojectImage (from, NULL, to, NULL, method, 0, 0, NULL, NULL, NULL) != CE_None)
    hol_refuse (HOL_GDAL_FAILED, CPLGetLastErrorMsg ());
  GDALClose (to);
  GDALClose (from);
  g_free (old_cells);
}

static OGRSpatialReferenceH
centre_equal_area (const HolSource *self)
{
  OGRSpatialReferenceH angles = OSRCloneGeogCS (self->crs), flat = OSRNewSpatialReference (NULL);
  double x = self->width / 2.0, y = self->height / 2.0;
  double degrees = OSRGetAngularUnits (angles, NULL) * 180 / G_PI;

  locate (self->transform, connect_systems (self->crs, angles), &x, &y);
  OSRSetProjCS (flat, "Lambert azimuthal equal-area");
  OSRCopyGeogCSFrom (flat, angles);
  OSRSetLAEA (flat, y * degrees, remainder (x * degrees, 360), 0, 0);
  return flat;
}

static void
cover_with_squares (HolSource *self,
                    OGRSpatialReferenceH crs,
                    OGRCoordinateTransformationH way,
                    double side)
{
  double west = INFINITY, east = -INFINITY, south = INFINITY, north = -INFINITY;

  for (guint row = 0; row <= N_PROBES; row++)
    for (guint column = 0; column <= N_PROBES; column++)
      {
        double x = (double) self->width * column / N_PROBES,
               y = (double) self->height * row / N_PROBES;

        locate (self->transform, way, &x, &y);
        west = MIN (west, x);
        east = MAX (east, x);
        south = MIN (south, y);
        north = MAX (north, y);
      }
  resample (self, crs, (double[]){ west, side, 0, north, 0, -side },
            ceil ((east - west) / side - SLACK), ceil ((north - south) / side - SLACK),
            crs != self->crs ? HOL_WARP_PROJECTED : HOL_WARP_NEAREST);
}

static gboolean
is_on_earth (OGRSpatialReferenceH crs)
{
  return crs != NULL && (OSRIsGeographic (crs) || OSRIsProjected (crs));
}

void
hol_source_make_square (HolSource *self)
{
  double width = self->transform[1], height = -self->transform[5];

  if (is_on_earth (self->crs))
    {
      double metres = OSRGetLinearUnits (self->crs, NULL), sides[2];
      OGRSpatialReferenceH flat;
      OGRCoordinateTransformationH way;

      if (OSRIsGeographic (self->crs)
          && MAX (width * self->width, height * self->height) > HOL_GDAL_MAX_DEGREES)
        hol_refuse (HOL_GDAL_TOO_WIDE, "");

      flat = centre_equal_area (self);
      way = connect_systems (self->crs, flat);
      measure_cell (self->transform, self->width, self->height, way, sides);
      if (OSRIsGeographic (self->crs) || fabs (width * metres / sides[0] - 1) > MAX_DISTORTION
          || fabs (height * metres / sides[1] - 1) > MAX_DISTORTION)
        {
          cover_with_squares (self, flat, way, sqrt (sides[0] * sides[1]));
          return;
        }
    }

  if (fabs (width / height - 1) > MAX_OBLONGNESS)
    cover_with_squares (self, self->crs, NULL, sqrt (width * height));
}

/* They may be the codes of classes, whose mean is none. */
static gboolean
has_only_whole_numbers (const HolSource *self)
{
  for (gsize i = 0; i < (gsize) self->width * self->height; i++)
    if (self->cells[i] > floor (self->cells[i]))
      return FALSE;
  return TRUE;
}

static gboolean
has_same_cells (const HolSource *self,
                OGRCoordinateTransformationH way,
                const double *transform,
                guint width,
                guint height)
{
  for (guint corner = 0; corner < 4; corner++)
    {
      double x = corner & 1 ? width : 0, y = corner & 2 ? height : 0, own_x = x, own_y = y;

      locate (transform, way, &x, &y);
      locate (self->transform, NULL, &own_x, &own_y);
      if (hypot (x - own_x, y - own_y) > SLACK * self->transform[1])
        return FALSE;
    }
  return width == self->width && height == self->height;
}

void
hol_source_match (HolSource *self, const HolPlace *place, guint width, guint height)
{
  const double transform[] = { place->west, place->cell_width,  0, place->north,
                               0,           -place->cell_height };
  OGRSpatialReferenceH crs = place->crs != NULL ? OSRNewSpatialReference (place->crs) : NULL;
  OGRCoordinateTransformationH way =
      is_on_earth (crs) && is_on_earth (self->crs) ? connect_systems (crs, self->crs) : NULL;
  double sides[2];

  /* One that does not name its reference system is taken to have the other's. */
  if (way == NULL)
    self->crs = crs = NULL;
  if (has_same_cells (self, way, transform, width, height))
    return;

  measure_cell (transform, width, height, way, sides);
  resample (self, crs, transform, width, height,
            sides[0] * sides[1] >= COARSER * self->transform[1] * -self->transform[5]
                    && !has_only_whole_numbers (self)
                ? HOL_WARP_MEAN
                : HOL_WARP_NEAREST);
}
