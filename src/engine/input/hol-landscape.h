/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-input.h"

#include <engine/hol-recipe.h>
#include <equation/hol-system-maps.h>

/* A recipe's maps, all of one size and place. The world is the cells in which they all have data.
 */

/* The first of them, or NULL. */
const HolInput *hol_recipe_get_map (const HolRecipe *self);

/* Where the world lies: on its maps, or else on a raster that it started from. It may be unknown.
 */
const HolPlace *hol_recipe_get_place (const HolRecipe *self);

/* Doubles: 1 in the world and 0 outside it. NULL if no cell is outside. */
GBytes *hol_recipe_find_inside (const HolRecipe *self);

/* Whether the model has equations on a grid, in which @param can differ from cell to cell. */
gboolean hol_recipe_check_map_param (const HolRecipe *self, const HolParam *param, GError **error);

/* What equations on a grid need of them. */
typedef struct
{
  HolMaps maps;
  guint n_params;
  HolSystem *system; /* to be solved in the place of the model's */
} HolLandscape;

/* NULL if the recipe has no maps, or no such equations. */
HolLandscape *hol_landscape_new (const HolRecipe *recipe);
void hol_landscape_free (HolLandscape *self);

/* Brings the maps into the grids that the model has just started. */
gboolean hol_landscape_start (const HolLandscape *self,
                              const HolModel *model,
                              HolWorld *world,
                              GError **error);

/* Empties the cells that are outside the world. */
void hol_landscape_clear_outside (const HolLandscape *self, HolWorld *world);

/* The cells of @grid as doubles, with NaN wherever @inside, which may be NULL, is 0. */
double *hol_world_dup_cells (const HolWorld *world, const HolState *grid, GBytes *inside);
