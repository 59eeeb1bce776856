/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-recipe-setting.h"

void
hol_dict_set_recipe (GHashTable *self, const char *key, const HolRecipe *recipe)
{
  g_autoptr (GBytes) encoded = recipe != NULL ? hol_recipe_encode (recipe) : NULL;
  g_autofree char *text =
      recipe != NULL ? g_strndup (g_bytes_get_data (encoded, NULL), g_bytes_get_size (encoded))
                     : NULL;

  hol_dict_set (self, "", key, text);
}

HolRecipe *
hol_recipe_open_setting (
    const char *text, HolModel *known, HolCatalog *catalog, const char *study_path, GError **error)
{
  g_autoptr (GBytes) encoded = g_bytes_new_static (text, strlen (text));
  g_autoptr (HolStoredRecipe) stored = hol_stored_recipe_decode (encoded, error);
  g_autoptr (HolModel) model = NULL;

  if (stored == NULL)
    return NULL;

  model = known != NULL && hol_stored_model_is (&stored->model, known)
              ? hol_model_ref (known)
              : hol_stored_model_open (&stored->model, catalog, study_path, error);
  return model != NULL && hol_stored_model_check_revision (&stored->model, model, error)
             ? hol_stored_recipe_restore (stored, model, error)
             : NULL;
}
