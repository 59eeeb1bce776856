/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-input.h"

#include <engine/hol-recipe.h>

/* The inputs that a model declares, as against files that are given to its parameters. */

/* A declared input or a parameter, with an error that names the nearest id. */
const HolParam *hol_schema_require_input (const HolSchema *schema, const char *id, GError **error);

/* Whether @param is a declared input of @kind. */
gboolean hol_check_input_kind (const HolParam *param, HolInputKind kind, GError **error);

/* Takes from @old the files of those inputs that are still declared alike, and adds their ids. */
void hol_recipe_keep_declared_inputs (HolRecipe *self, const HolRecipe *old, GStrvBuilder *ids);

/* Gives @world the recipe's series, tables and maps, its mask and the size of its cells. */
void hol_recipe_lend_inputs (const HolRecipe *self, HolWorld *world);

/* Writes each declared map to its grid, in a world that has been lent them. */
void hol_world_fill_maps (HolWorld *world);
