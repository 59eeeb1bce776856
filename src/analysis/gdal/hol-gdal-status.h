/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

/* The one group of the key files in which a raster is asked for and described. */
#define HOL_GDAL_RASTER "Raster"

/* Of a raster in degrees that is to be projected. */
#define HOL_GDAL_MAX_DEGREES 120

typedef enum
{
  HOL_WARP_NONE,
  HOL_WARP_PROJECTED,
  HOL_WARP_NEAREST,
  HOL_WARP_MEAN,
} HolWarp;

/* How holling-gdal exits. */
typedef enum
{
  HOL_GDAL_DONE,
  HOL_GDAL_FAILED, /* with GDAL's reason on standard error */
  HOL_GDAL_NOT_OF_THAT_KIND,
  HOL_GDAL_TOO_LARGE,
  HOL_GDAL_CUT_SHORT,
  HOL_GDAL_REFERS_ELSEWHERE,
  HOL_GDAL_TOO_MANY_CELLS, /* with its size on standard error */
  HOL_GDAL_NO_SUCH_PART,   /* with those that it has */
  HOL_GDAL_NOT_A_GRID,
  HOL_GDAL_TOO_WIDE,
  HOL_GDAL_NOT_WRITTEN, /* with the reason */
  HOL_GDAL_STRAY_WORD,  /* with that word */
} HolGdalStatus;
