/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-recipe.h"

#include <analysis/fit/hol-fit.h>

/* A run of @model at the estimates of its @fit, driven by the same covariates. Of several groups it
 * takes the first in which most states are present. */
HolRecipe *hol_recipe_new_for_fit (HolModel *model, const HolFit *fit);
