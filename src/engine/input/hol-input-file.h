/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <engine/hol-recipe.h>
#include <gio/gio.h>

/* Gives a file to a parameter or to a declared input. @part picks a column, a band or a variable,
 * and may be NULL. Sentences that say what was assumed are added to @notes. */
gboolean hol_recipe_read_input (HolRecipe *self,
                                const HolParam *param,
                                const char *path,
                                const char *part,
                                GStrvBuilder *notes,
                                GCancellable *cancellable,
                                GError **error);
