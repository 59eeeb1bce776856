/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-landscape.h"

#include <glib/gi18n-lib.h>

static gsize
count_cells (const HolInput *map)
{
  return (gsize) map->width * map->height;
}

const HolInput *
hol_recipe_get_map (const HolRecipe *self)
{
  for (guint i = 0; i < self->inputs->len; i++)
    if (((const HolInput *) g_ptr_array_index (self->inputs, i))->kind == HOL_INPUT_MAP)
      return g_ptr_array_index (self->inputs, i);
  return NULL;
}

const HolPlace *
hol_recipe_get_place (const HolRecipe *self)
{
  static const HolPlace unknown;
  const HolInput *map = hol_recipe_get_map (self);
  const HolPlace *place = map != NULL ? &map->place : &unknown;

  for (guint i = 0; !hol_place_is_known (place) && i < self->start_grids->len; i++)
    place = &g_array_index (self->start_grids, HolStartGrid, i).place;
  return place;
}

GBytes *
hol_recipe_find_inside (const HolRecipe *self)
{
  const HolInput *first = hol_recipe_get_map (self);
  gsize n_cells = first != NULL ? count_cells (first) : 0;
  g_autofree double *inside = g_new (double, n_cells);
  gboolean has_outside = FALSE;

  for (gsize cell = 0; cell < n_cells; cell++)
    inside[cell] = 1;
  for (guint i = 0; i < self->inputs->len; i++)
    {
      const HolInput *map = g_ptr_array_index (self->inputs, i);
      const double *cells = hol_input_get_numbers (map);

      for (gsize cell = 0; map->kind == HOL_INPUT_MAP && cell < n_cells; cell++)
        if (isnan (cells[cell]))
          {
            inside[cell] = 0;
            has_outside = TRUE;
          }
    }
  return has_outside ? g_bytes_new_take (g_steal_pointer (&inside), n_cells * sizeof (double))
                     : NULL;
}

static const HolSystem *
get_starting_system (const HolModel *model)
{
  return model->form == HOL_FORM_FIELD ? model->ode->system : model->system;
}

static gboolean
check_lattice_param (const HolModel *ode, const HolParam *param, GError **error)
{
  const HolParam *own = hol_list_find (&ode->schema->params, param->name.id);
  gboolean is_used = own != NULL ? hol_system_uses_param (ode->system, own)
                                 : g_str_has_prefix (param->name.id, "diffusion_");

  for (guint i = 0; own != NULL && i < hol_system_get_n_states (ode->system); i++)
    is_used |= hol_system_get_initial_param (ode->system, i) == own;
  if (is_used && g_strcmp0 (param->name.id, ode->schema->time_step_param) != 0)
    return TRUE;

  g_set_error (
      error, HOL_ERROR, HOL_ERROR_INVALID,
      _ ("%s cannot be a map, since it is neither a rate's parameter nor an initial value"),
      param->name.id);
  return FALSE;
}

gboolean
hol_recipe_check_map_param (const HolRecipe *self, const HolParam *param, GError **error)
{
  const HolModel *model = self->model;

  if (model->form == HOL_FORM_LATTICE)
    return check_lattice_param (model->ode, param, error);
  if (hol_system_has (model->system, HOL_SYSTEM_WHOLLY_DECLARED)
      && hol_system_is_spatial (model->system)
      && hol_system_has (get_starting_system (model), HOL_SYSTEM_DECLARES_START)
      && (model->schema->observe.func == NULL || model->form == HOL_FORM_FIELD))
    return hol_system_check_map (model->system, get_starting_system (model), param, error);

  g_set_error (
      error, HOL_ERROR, HOL_ERROR_INVALID,
      _ ("%s cannot be a map: that needs a model that is wholly equations on a grid, such as an ODE with @field or @lattice, or a map that the model declares"),
      param->name.id);
  return FALSE;
}

/* Outside the world, any value that it has inside will do. */
static GBytes *
fill_gaps (const HolInput *map, GBytes *inside)
{
  const double *is_inside;
  double *cells;
  gsize first = 0;

  if (inside == NULL)
    return g_bytes_ref (map->numbers);

  is_inside = g_bytes_get_data (inside, NULL);
  cells = g_memdup2 (hol_input_get_numbers (map), g_bytes_get_size (map->numbers));
  while (first + 1 < count_cells (map) && is_inside[first] == 0)
    first++;
  for (gsize cell = 0; cell < count_cells (map); cell++)
    if (is_inside[cell] == 0)
      cells[cell] = cells[first];
  return g_bytes_new_take (cells, g_bytes_get_size (map->numbers));
}

HolLandscape *
hol_landscape_new (const HolRecipe *recipe)
{
  const HolList *params = &recipe->model->schema->params;
  HolLandscape *self;

  if (hol_recipe_get_map (recipe) == NULL || !hol_system_is_spatial (recipe->model->system))
    return NULL;

  self = g_new (HolLandscape, 1);
  self->n_params = hol_list_length (params);
  self->maps = (HolMaps){ g_new0 (GBytes *, self->n_params), hol_recipe_find_inside (recipe) };
  for (guint i = 0; i < recipe->inputs->len; i++)
    {
      const HolInput *map = g_ptr_array_index (recipe->inputs, i);
      const HolParam *param = hol_list_find (params, map->id);

      if (map->kind == HOL_INPUT_MAP && param != NULL)
        self->maps.cells[param->name.index] = fill_gaps (map, self->maps.inside);
    }
  self->system = hol_system_new_mapped (recipe->model->system, &self->maps);
  return self;
}

void
hol_landscape_free (HolLandscape *self)
{
  for (guint i = 0; i < self->n_params; i++)
    g_clear_pointer (&self->maps.cells[i], g_bytes_unref);
  g_free (self->maps.cells);
  g_clear_pointer (&self->maps.inside, g_bytes_unref);
  hol_system_unref (self->system);
  g_free (self);
}

gboolean
hol_landscape_start (const HolLandscape *self,
                     const HolModel *model,
                     HolWorld *world,
                     GError **error)
{
  for (guint i = 0; i < self->n_params; i++)
    if (self->maps.cells[i] != NULL)
      return hol_system_map_start (get_starting_system (model), world, error);
  return TRUE;
}

void
hol_landscape_clear_outside (const HolLandscape *self, HolWorld *world)
{
  for (guint i = 0; self->maps.inside != NULL && i < hol_list_length (&world->schema->grids); i++)
    {
      const HolState *grid = hol_list_get (&world->schema->grids, i);
      const double *is_inside = g_bytes_get_data (self->maps.inside, NULL);

      for (gsize cell = 0; cell < world->n_cells; cell++)
        if (is_inside[cell] == 0)
          hol_type_write (grid->type, world->grids[i], cell, 0);
    }
}

double *
hol_world_dup_cells (const HolWorld *world, const HolState *grid, GBytes *inside)
{
  const double *is_inside = inside != NULL ? g_bytes_get_data (inside, NULL) : NULL;
  double *cells = g_new (double, world->n_cells);

  for (gsize cell = 0; cell < world->n_cells; cell++)
    cells[cell] = is_inside == NULL || is_inside[cell] != 0
                      ? hol_type_read (grid->type, world->grids[grid->name.index], cell)
                      : NAN;
  return cells;
}
