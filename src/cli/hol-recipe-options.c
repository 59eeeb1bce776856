/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-recipe-options.h"
#include "hol-command.h"

#include <analysis/gdal/hol-raster.h>
#include <engine/files/hol-start-grid.h>
#include <engine/input/hol-declared-inputs.h>
#include <engine/input/hol-input-file.h>
#include <engine/input/hol-recipe-inputs.h>
#include <engine/recipe/hol-stored-recipe.h>
#include <glib/gi18n.h>
#include <holling/host/hol-text.h>
#include <holling/host/hol-values.h>

gboolean
hol_recipe_options_has_any (const HolRecipeOptions *self)
{
  return self->preset || self->sets || self->events || self->start_grids || self->inputs
         || self->backend || self->steps || self->until;
}

static gboolean
parse_start_grid (HolRecipe *recipe, const char *text, HolPaths *paths, GError **error)
{
  g_autofree char *path = NULL;
  const char *source, *part;
  const HolState *grid = hol_option_parse_name (text, &recipe->model->schema->grids,
                                                _ ("no grid \"%s\""), "NAME=FILE", &source, error);

  if (grid == NULL)
    return FALSE;

  path = hol_split_part (source, &part);
  hol_paths_add_input (paths, path);
  return hol_recipe_read_start_grid (recipe, grid, path, part, hol_command_get_interrupt (), error);
}

/* Reads it only if it is a zone and @are_zones, or neither. */
static gboolean
parse_input (
    HolRecipe *recipe, const char *text, gboolean are_zones, HolPaths *paths, GError **error)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) notes = NULL;
  g_autofree char *path = NULL;
  g_auto (GStrv) sides = g_strsplit (text, "=", 2);
  const HolParam *param;
  const char *part;

  if (g_strv_length (sides) < 2)
    {
      hol_option_refuse_form (text, "NAME=FILE", error);
      return FALSE;
    }

  param = hol_schema_require_input (recipe->model->schema, g_strstrip (sides[0]), error);
  if (param == NULL || hol_param_is_zone (param) != are_zones)
    return param != NULL;

  path = hol_split_part (sides[1], &part);
  hol_paths_add_input (paths, path);
  if (!hol_recipe_read_input (recipe, param, path, part, builder, hol_command_get_interrupt (),
                              error))
    return FALSE;

  notes = g_strv_builder_end (builder);
  for (GStrv note = notes; *note != NULL; note++)
    hol_command_warn ("%s", *note);
  return TRUE;
}

/* What is set comes both before the inputs, which may depend on it, and after, to have the last
 * word. */
static gboolean
set_values (HolRecipe *recipe, GStrv sets, GError **error)
{
  for (GStrv text = sets; text != NULL && *text != NULL; text++)
    {
      double value;
      const HolParam *param =
          hol_values_parse_assignment (recipe->model->schema, *text, &value, error);

      if (param == NULL || !hol_recipe_check_has_no_input (recipe, param->name.id, error))
        return FALSE;
      recipe->values[param->name.index] = value;
    }
  return TRUE;
}

static gboolean
parse_backend (HolRecipe *recipe, const char *text, GError **error)
{
  if (text == NULL || g_str_equal (text, "cpu"))
    return TRUE;

  recipe->backend = HOL_BACKEND_GL;
  if (g_str_equal (text, "gl"))
    return TRUE;

  hol_set_unknown_error (error, text, (const char *[]){ "cpu", "gl", NULL },
                         _ ("no back end \"%s\""), text);
  return FALSE;
}

static gboolean
parse_ids (const HolRecipeOptions *self, HolRecipe *recipe, HolPaths *paths, GError **error)
{
  const HolSchema *schema = recipe->model->schema;

  if (!hol_values_load_preset (schema, recipe->values, self->preset, error)
      || !set_values (recipe, self->sets, error))
    return FALSE;

  /* Zones come last, so that the raster of a small reserve does not set the size of the world. */
  for (int are_zones = FALSE; are_zones <= TRUE; are_zones++)
    for (GStrv text = self->inputs; text != NULL && *text != NULL; text++)
      if (!parse_input (recipe, *text, are_zones, paths, error))
        return FALSE;
  if (!set_values (recipe, self->sets, error))
    return FALSE;

  for (GStrv text = self->events; text != NULL && *text != NULL; text++)
    if (!hol_recipe_parse_event (recipe, *text, error))
      return FALSE;
  for (GStrv text = self->start_grids; text != NULL && *text != NULL; text++)
    if (!parse_start_grid (recipe, *text, paths, error))
      return FALSE;
  return TRUE;
}

HolRecipe *
hol_recipe_options_apply (const HolRecipeOptions *self,
                          HolModel *model,
                          HolPaths *paths,
                          guint64 *n_steps,
                          double *end,
                          GError **error)
{
  g_autoptr (HolRecipe) recipe = hol_recipe_new (model);

  if (!parse_ids (self, recipe, paths, error))
    {
      g_prefix_error (error, "%s: ", model->schema->id);
      return NULL;
    }

  hol_paths_add_input (paths, model->path);
  return hol_option_parse_length (recipe, self->steps, self->until, n_steps, end, error)
                 && parse_backend (recipe, self->backend, error)
             ? g_steal_pointer (&recipe)
             : NULL;
}

void
hol_recipe_options_clear (HolRecipeOptions *self)
{
  g_free (self->preset);
  g_strfreev (self->sets);
  g_strfreev (self->events);
  g_strfreev (self->start_grids);
  g_strfreev (self->inputs);
  g_free (self->backend);
  g_free (self->steps);
  g_free (self->until);
}
