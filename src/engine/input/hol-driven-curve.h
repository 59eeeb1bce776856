/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <analysis/hol-series.h>
#include <engine/hol-recipe.h>

/* Solves @ode from @values, under the series of @recipe, whose mean-field limit it is. The curve
 * has the times of @like, until the ODE fails, and its columns, which are the states. It is NULL if
 * the recipe has an input that the ODE cannot follow. */
HolSeries *hol_recipe_trace_driven_curve (const HolRecipe *recipe,
                                          HolModel *ode,
                                          const double *values,
                                          const HolSeries *like);
