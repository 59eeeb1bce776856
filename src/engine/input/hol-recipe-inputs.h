/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-input.h"

#include <engine/hol-recipe.h>

/* What a recipe's inputs mean for its model. */

/* Puts @input in the recipe, and then fits the values to it. */
void hol_recipe_set_input (HolRecipe *self, HolInput *input);

/* Takes out any input for @id. What that decided goes back to its default. */
void hol_recipe_remove_input (HolRecipe *self, const char *id);

/* Sets the values that the inputs decide. */
void hol_recipe_fit_to_inputs (HolRecipe *self);

/* As hol_values_load_preset(), but a world on a map keeps its cells and its edges. */
gboolean hol_recipe_load_preset (HolRecipe *self, const char *id, GError **error);

/* Whether @param of the model can take an input of @kind. */
gboolean hol_recipe_check_input_param (const HolRecipe *self,
                                       const HolParam *param,
                                       HolInputKind kind,
                                       GError **error);

/* Whether its parameter can take every value of @input. */
gboolean hol_input_check_values (const HolInput *self, const HolParam *param, GError **error);

/* A part of hol_recipe_check(). */
gboolean hol_recipe_check_inputs (const HolRecipe *self, GError **error);

/* Refuses to set the parameter @id in any other way, if it has an input. */
gboolean hol_recipe_check_has_no_input (const HolRecipe *self, const char *id, GError **error);

/* Whether the model's time is continuous, so that a step is split where an input changes. Any other
 * step takes the values of the time at which it starts. */
gboolean hol_recipe_splits_at_changes (const HolRecipe *self, const double *values);

/* Whether the series all reach @time, give or take @tolerance. */
gboolean
hol_recipe_check_time (const HolRecipe *self, double time, double tolerance, GError **error);

/* The same for a whole run, which ends at @n_steps or at @end. */
gboolean
hol_recipe_check_length (const HolRecipe *self, guint64 n_steps, double end, GError **error);

/* Writes to @values what the series hold at @time, and returns whether that changed any. */
gboolean hol_recipe_drive_values (const HolRecipe *self, double time, double *values);

/* The first row of any series after @time, or infinity; and the last up to it, or minus that. */
double hol_recipe_find_next_change (const HolRecipe *self, double time);
double hol_recipe_find_last_change (const HolRecipe *self, double time);
