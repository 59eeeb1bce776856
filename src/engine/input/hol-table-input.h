/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-input.h"

#include <engine/hol-recipe.h>
#include <gio/gio.h>

/* Reads the columns that @param declares, as hol_recipe_read_input() describes. */
HolInput *hol_table_input_read (const HolRecipe *recipe,
                                const HolParam *param,
                                const char *path,
                                const char *part,
                                GStrvBuilder *notes,
                                GCancellable *cancellable,
                                GError **error);

/* Whether it has those columns, with values that they allow. */
gboolean hol_table_input_check (const HolInput *self, const HolParam *param, GError **error);
