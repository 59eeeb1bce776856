/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-input-file.h"
#include "hol-landscape.h"
#include "hol-map-input.h"
#include "hol-recipe-inputs.h"
#include "hol-series-input.h"
#include "hol-table-input.h"

#include <analysis/gdal/hol-raster.h>

static HolInputKind
find_kind (const HolParam *param, const char *path)
{
  if (hol_file_is_raster (path))
    return HOL_INPUT_MAP;

  /* A file that is meant as a map is best explained by the reader of rasters. */
  return param->is_input ? param->input_kind : HOL_INPUT_SERIES;
}

gboolean
hol_recipe_read_input (HolRecipe *self,
                       const HolParam *param,
                       const char *path,
                       const char *part,
                       GStrvBuilder *notes,
                       GCancellable *cancellable,
                       GError **error)
{
  HolInputKind kind = find_kind (param, path);
  g_autoptr (HolInput) input = NULL;

  if (hol_recipe_check_input_param (self, param, kind, error))
    input = (kind == HOL_INPUT_MAP ? hol_map_input_read
             : kind == HOL_INPUT_TABLE
                 ? hol_table_input_read
                 : hol_series_input_read) (self, param, path, part, notes, cancellable, error);
  if (input == NULL || !hol_input_check_values (input, param, error))
    return FALSE;

  if (kind == HOL_INPUT_MAP && hol_recipe_get_map (self) == NULL)
    hol_recipe_take_space (self, input);
  hol_recipe_set_input (self, input);
  return TRUE;
}
