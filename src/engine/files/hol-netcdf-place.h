/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <analysis/gdal/hol-place.h>

/* Gives @variable, of a NetCDF @file that is being defined, the attributes by which CF names the
 * reference system of @place, such as grid_mapping_name. Some systems have none. It starts GDAL.
 * @name is the file's, for messages. */
gboolean hol_netcdf_put_grid_mapping (
    int file, int variable, const HolPlace *place, const char *name, GError **error);
