/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-recipe-encoding.h"

/* A recipe among the settings of an item. A NULL @recipe removes it. */
void hol_dict_set_recipe (GHashTable *self, const char *key, const HolRecipe *recipe);

/* Turns such a setting's @text into the recipe again. Its model is @known, which may be NULL, if
 * that is the same, and is otherwise found as by hol_stored_model_open(). */
HolRecipe *hol_recipe_open_setting (
    const char *text, HolModel *known, HolCatalog *catalog, const char *study_path, GError **error);
