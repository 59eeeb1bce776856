/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-gdal-status.h"
#include "hol-place.h"

#include <gio/gio.h>

/* One band or variable of a file. */
typedef struct
{
  guint width;
  guint height;
  GBytes *cells; /* doubles, row by row from the north-west; NaN where there are no data */
  HolPlace place;
  guint n_layers; /* such as times, if the last of them was taken for want of a choice; or 1 */
  HolWarp warp;   /* what was done to fit the request */
} HolRaster;

typedef struct
{
  const char *part;         /* a band's number or name, VARIABLE or VARIABLE:LAYER; or NULL */
  const char *const *names; /* without a part, the first of these that it has, or its only one */

  /* Whether its cells must be squares of one true size. With a known @place, they are those of
   * that grid, of @width and @height. */
  gboolean is_for_world;
  HolPlace place;
  guint width;
  guint height;
  gboolean keeps_lines; /* a cell that is resampled is 1 if any that it touches is not 0 */
} HolRasterRequest;

/* Splits FILE#PART, unless a file has that whole name. Returns the path. @part may become NULL. */
char *hol_split_part (const char *text, const char **part);

/* Whether the file begins or is named like a raster, even one that cannot be read. This does not
 * start GDAL. */
gboolean hol_file_is_raster (const char *path);

HolRaster *hol_raster_read (const char *path,
                            const HolRasterRequest *request,
                            GCancellable *cancellable,
                            GError **error);
void hol_raster_free (HolRaster *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HolRaster, hol_raster_free)
