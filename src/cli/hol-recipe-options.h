/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-paths.h"

#include <engine/hol-recipe.h>

/* The options that make a recipe and say how long it runs, as they were typed. `run` and `sweep`
 * both take them. */
typedef struct
{
  char *preset;
  GStrv sets;
  GStrv events;
  GStrv start_grids;
  GStrv inputs;
  char *backend;
  char *steps;
  char *until;
} HolRecipeOptions;

/* clang-format off */
#define HOL_INPUT_ENTRY(options)                                                                   \
  { "input", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &(options)->inputs,                                \
    N_ ("Take a parameter from a series or a raster; FILE#PART picks a column or a band"), "NAME=FILE" }

/* Those that say nothing of steps. */
#define HOL_START_ENTRIES(options)                                                                 \
  { "preset", 0, 0, G_OPTION_ARG_STRING, &(options)->preset, N_ ("Start from a preset"), "NAME" }, \
  { "set", 0, 0, G_OPTION_ARG_STRING_ARRAY, &(options)->sets,                                      \
    N_ ("Set a parameter, or an ODE's initial value"), "NAME=VALUE" },                             \
  HOL_INPUT_ENTRY (options),                                                                       \
  { "start-grid", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &(options)->start_grids,                      \
    N_ ("Start a grid from a raster, or from a table of numbers"), "NAME=FILE" },                    \
  { "backend", 0, 0, G_OPTION_ARG_STRING, &(options)->backend,                                     \
    N_ ("Where to compute equations on a grid"), "cpu|gl" }

#define HOL_RECIPE_ENTRIES(options)                                                                \
  HOL_START_ENTRIES (options),                                                                     \
  { "steps", 0, 0, G_OPTION_ARG_STRING, &(options)->steps, N_ ("Run for N steps"), "N" },          \
  { "until", 0, 0, G_OPTION_ARG_STRING, &(options)->until, N_ ("Run to this model time"), "TIME" },\
  { "at", 0, 0, G_OPTION_ARG_STRING_ARRAY, &(options)->events,                                     \
    N_ ("Change a live parameter or a state after a step; STEP:TOOL@X,Y uses a tool"), "STEP:NAME=VALUE" }
/* clang-format on */

gboolean hol_recipe_options_has_any (const HolRecipeOptions *self);

/* A run ends at @n_steps or at @end. The files that are read are added to @paths. */
HolRecipe *hol_recipe_options_apply (const HolRecipeOptions *self,
                                     HolModel *model,
                                     HolPaths *paths,
                                     guint64 *n_steps,
                                     double *end,
                                     GError **error);

void hol_recipe_options_clear (HolRecipeOptions *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (HolRecipeOptions, hol_recipe_options_clear)
