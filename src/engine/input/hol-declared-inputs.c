/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-declared-inputs.h"
#include "hol-landscape.h"
#include "hol-recipe-inputs.h"

#include <glib/gi18n-lib.h>
#include <holling/host/hol-text.h>

const HolParam *
hol_schema_require_input (const HolSchema *schema, const char *id, GError **error)
{
  const HolList *lists[] = { &schema->inputs, &schema->params };
  g_autoptr (GPtrArray) ids = g_ptr_array_new ();

  if (hol_schema_find_input (schema, id) != NULL)
    return hol_schema_find_input (schema, id);

  for (guint i = 0; i < G_N_ELEMENTS (lists); i++)
    for (guint j = 0; j < hol_list_length (lists[i]); j++)
      g_ptr_array_add (ids, ((HolNamed *) hol_list_get (lists[i], j))->id);
  g_ptr_array_add (ids, NULL);
  hol_set_unknown_error (error, id, (const char *const *) ids->pdata,
                         hol_list_length (&schema->inputs) > 0 ? _ ("no input or parameter \"%s\"")
                                                               : _ ("no parameter \"%s\""),
                         id);
  return NULL;
}

gboolean
hol_check_input_kind (const HolParam *param, HolInputKind kind, GError **error)
{
  if (param->is_input && param->input_kind == kind)
    return TRUE;

  g_set_error (error, HOL_ERROR, HOL_ERROR_INVALID,
               param->input_kind == HOL_INPUT_MAP ? _ ("%s is a map, so it takes a raster")
               : param->input_kind == HOL_INPUT_TABLE
                   ? _ ("%s takes a table, such as a CSV file")
                   : _ ("%s takes a table with a column of times"),
               param->name.id);
  return FALSE;
}

static gboolean
are_alike (const HolParam *a, const HolParam *b)
{
  guint n_columns = hol_list_length (&a->columns);
  gboolean is_same = a->input_kind == b->input_kind && a->kind == b->kind
                     && n_columns == hol_list_length (&b->columns);

  for (guint i = 0; is_same && i < n_columns; i++)
    is_same = g_str_equal (((HolNamed *) hol_list_get (&a->columns, i))->id,
                           ((HolNamed *) hol_list_get (&b->columns, i))->id);
  return is_same;
}

void
hol_recipe_keep_declared_inputs (HolRecipe *self, const HolRecipe *old, GStrvBuilder *ids)
{
  for (guint i = 0; i < old->inputs->len; i++)
    {
      HolInput *input = g_ptr_array_index (old->inputs, i);
      const HolParam *before = hol_list_find (&old->model->schema->inputs, input->id);
      const HolParam *after = hol_list_find (&self->model->schema->inputs, input->id);

      if (before != NULL && after != NULL && are_alike (before, after)
          && hol_input_check_values (input, after, NULL))
        {
          hol_input_list_put (self->inputs, input);
          g_strv_builder_add (ids, input->id);
        }
    }
}

/* NULL if no cell is outside, or if every one is, which only a damaged recipe could say. */
static GBytes *
find_mask (const HolRecipe *self, gsize n_cells)
{
  g_autofree guint8 *mask = NULL;

  for (guint i = 0; i < self->inputs->len; i++)
    {
      const HolInput *map = g_ptr_array_index (self->inputs, i);
      const double *cells = hol_input_get_numbers (map);

      for (gsize cell = 0; map->kind == HOL_INPUT_MAP && cell < n_cells; cell++)
        if (isnan (cells[cell]))
          {
            if (mask == NULL)
              mask = memset (g_malloc (n_cells), TRUE, n_cells);
            mask[cell] = FALSE;
          }
    }
  return mask != NULL && memchr (mask, TRUE, n_cells) != NULL
             ? g_bytes_new_take (g_steal_pointer (&mask), n_cells)
             : NULL;
}

void
hol_recipe_lend_inputs (const HolRecipe *self, HolWorld *world)
{
  const HolList *declared = &world->schema->inputs;
  const HolInput *map = hol_recipe_get_map (self);

  g_clear_pointer (&world->inputs, g_ptr_array_unref);
  world->inputs = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  for (guint i = 0; i < hol_list_length (declared); i++)
    {
      const HolNamed *name = hol_list_get (declared, i);
      const HolInput *input = hol_input_list_find (self->inputs, name->id);

      g_ptr_array_add (world->inputs, input != NULL ? g_bytes_ref (input->numbers) : NULL);
    }

  for (guint i = 0; map != NULL && i < hol_list_length (&world->schema->params); i++)
    {
      const HolNamed *name = hol_list_get (&world->schema->params, i);
      const HolInput *input = hol_input_list_find (self->inputs, name->id);

      g_ptr_array_add (world->inputs, input != NULL && input->kind == HOL_INPUT_MAP
                                          ? g_bytes_ref (input->numbers)
                                          : NULL);
    }

  /* A world that is resumed may have it already. */
  if (world->mask == NULL)
    world->mask = find_mask (self, world->n_cells);
  world->map_cell_size = map != NULL ? map->place.cell_width * map->place.metres / 1000 : 0;
}

void
hol_world_fill_maps (HolWorld *world)
{
  for (guint i = 0; i < hol_list_length (&world->schema->inputs); i++)
    {
      const HolParam *input = hol_list_get (&world->schema->inputs, i);
      const HolState *grid = hol_list_find (&world->schema->grids, input->name.id);
      GBytes *given = g_ptr_array_index (world->inputs, i);
      const double *cells = given != NULL ? g_bytes_get_data (given, NULL) : NULL;

      for (gsize cell = 0; input->input_kind == HOL_INPUT_MAP && cell < world->n_cells; cell++)
        if (hol_world_holds_cell (world, cell))
          hol_type_write (grid->type, world->grids[grid->name.index], cell,
                          cells != NULL ? cells[cell] : input->default_value);
    }
}
