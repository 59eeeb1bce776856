/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-recipe.h"
#include "input/hol-declared-inputs.h"
#include "input/hol-recipe-inputs.h"

#include <glib/gi18n-lib.h>
#include <holling/host/hol-values.h>

static void
start_grid_clear (gpointer start)
{
  g_bytes_unref (((HolStartGrid *) start)->cells);
  g_free (((HolStartGrid *) start)->place.crs);
}

HolRecipe *
hol_recipe_new (HolModel *model)
{
  HolRecipe *self = g_new (HolRecipe, 1);

  *self = (HolRecipe){
    .model = hol_model_ref (model),
    .values = hol_values_new (model->schema),
    .seed = 1,
    .backend = HOL_BACKEND_CPU,
    .journal = g_array_new (FALSE, FALSE, sizeof (HolEvent)),
    .start_grids = g_array_new (FALSE, FALSE, sizeof (HolStartGrid)),
    .inputs = hol_input_list_new (),
    .stops = g_array_new (FALSE, FALSE, sizeof (double)),
  };
  g_array_set_clear_func (self->start_grids, start_grid_clear);
  return self;
}

HolRecipe *
hol_recipe_new_like (HolModel *model, const HolRecipe *old, GStrv *kept)
{
  const HolList *old_params = &old->model->schema->params;
  g_autoptr (GStrvBuilder) ids = g_strv_builder_new ();
  HolRecipe *self = hol_recipe_new (model);

  self->seed = old->seed;
  if (model->system != NULL && hol_system_is_spatial (model->system))
    self->backend = old->backend;

  for (guint i = 0; i < hol_list_length (old_params); i++)
    {
      const HolParam *before = hol_list_get (old_params, i);
      const HolParam *after = hol_list_find (&model->schema->params, before->name.id);

      /* As text, so that a choice keeps its meaning if the options have moved. */
      g_autofree char *text = hol_param_format (before, old->values[i]);
      HolInput *input = hol_input_list_find (old->inputs, before->name.id);
      double value;

      if (after != NULL && input != NULL)
        {
          hol_input_list_put (self->inputs, input);
          g_strv_builder_add (ids, after->name.id);
        }
      else if (after != NULL && old->values[i] != before->default_value
               && hol_param_parse (after, text, &value, NULL))
        {
          self->values[after->name.index] = value;
          g_strv_builder_add (ids, after->name.id);
        }
    }
  hol_recipe_keep_declared_inputs (self, old, ids);
  hol_recipe_fit_to_inputs (self);
  *kept = g_strv_builder_end (ids);
  return self;
}

HolRecipe *
hol_recipe_copy (const HolRecipe *self)
{
  HolRecipe *copy = hol_recipe_new (self->model);

  memcpy (copy->values, self->values,
          hol_list_length (&self->model->schema->params) * sizeof (double));
  copy->seed = self->seed;
  copy->backend = self->backend;
  g_array_append_vals (copy->journal, self->journal->data, self->journal->len);
  g_array_append_vals (copy->stops, self->stops->data, self->stops->len);
  for (guint i = 0; i < self->start_grids->len; i++)
    hol_recipe_set_start_grid (copy, &g_array_index (self->start_grids, HolStartGrid, i));
  hol_input_list_put_all (copy->inputs, self->inputs);
  return copy;
}

void
hol_recipe_free (HolRecipe *self)
{
  g_array_unref (self->stops);
  g_ptr_array_unref (self->inputs);
  g_array_unref (self->start_grids);
  g_array_unref (self->journal);
  g_free (self->values);
  hol_model_unref (self->model);
  g_free (self);
}

void
hol_recipe_add_event (HolRecipe *self, const HolEvent *event)
{
  guint place = self->journal->len;

  while (place > 0 && g_array_index (self->journal, HolEvent, place - 1).step > event->step)
    place--;
  g_array_insert_vals (self->journal, place, event, 1);
}

void
hol_recipe_set_start_grid (HolRecipe *self, const HolStartGrid *start)
{
  HolStartGrid copy = *start;

  g_return_if_fail (g_bytes_get_size (start->cells)
                    == (gsize) start->width * start->height
                           * hol_type_get_size (start->grid->type));

  g_bytes_ref (copy.cells);
  copy.place.crs = g_strdup (start->place.crs);
  for (guint i = self->start_grids->len; i-- > 0;)
    if (g_array_index (self->start_grids, HolStartGrid, i).grid == start->grid)
      g_array_remove_index (self->start_grids, i);
  g_array_append_val (self->start_grids, copy);
}

gboolean
hol_events_check (const HolEvent *events,
                  guint n_events,
                  HolSchema *schema,
                  double *values,
                  HolSuggestion *suggestion,
                  GError **error)
{
  gboolean has_changes = FALSE;

  for (const HolEvent *event = events; event < events + n_events; event++)
    if (event->param != NULL && (event->param->flags & HOL_PARAM_ON_RESET))
      {
        g_set_error (error, HOL_ERROR, HOL_ERROR_INVALID,
                     _ ("%s: %s cannot change during a run; set it at the start"), schema->id,
                     event->param->name.id);
        return FALSE;
      }
    else if (event->param != NULL)
      {
        values[event->param->name.index] = event->value;
        has_changes = TRUE;
      }

  return !has_changes || hol_world_check_values (schema, values, suggestion, error);
}

guint
hol_recipe_count_events_at (const HolRecipe *self, guint first, guint64 step)
{
  guint end = first;

  while (end < self->journal->len && g_array_index (self->journal, HolEvent, end).step == step)
    end++;
  return end - first;
}

static gboolean
check_start_grid (const HolRecipe *self, const HolStartGrid *start, GError **error)
{
  const HolSchema *schema = self->model->schema;
  const HolParam *width = hol_list_find (&schema->params, schema->size_params[0]);
  const HolParam *height = hol_list_find (&schema->params, schema->size_params[1]);

  if (self->values[width->name.index] == start->width
      && self->values[height->name.index] == start->height)
    return TRUE;

  if (width != height)
    g_set_error (error, HOL_ERROR, HOL_ERROR_INVALID,
                 _ ("%s: the start of %s is %u × %u cells, so %s must be %u and %s must be %u"),
                 schema->id, start->grid->name.id, start->width, start->height, width->name.id,
                 start->width, height->name.id, start->height);
  else
    g_set_error (
        error, HOL_ERROR, HOL_ERROR_INVALID,
        _ ("%s: the start of %s is %u × %u cells, but the world is a square, and %s is %u"),
        schema->id, start->grid->name.id, start->width, start->height, width->name.id,
        (guint) self->values[width->name.index]);
  return FALSE;
}

gboolean
hol_recipe_check (const HolRecipe *self, HolSuggestion *suggestion, GError **error)
{
  HolSchema *schema = self->model->schema;
  g_autofree double *values = hol_values_copy (schema, self->values);
  guint n_events;

  if (self->backend == HOL_BACKEND_GL && !hol_system_is_spatial (self->model->system))
    {
      g_set_error (error, HOL_ERROR, HOL_ERROR_INVALID,
                   _ ("%s has no equations on a grid, so it runs only on the CPU"), schema->id);
      return FALSE;
    }

  if (!hol_recipe_check_inputs (self, error)
      || !hol_world_check_values (schema, values, suggestion, error))
    return FALSE;

  for (guint i = 0; i < self->start_grids->len; i++)
    if (!check_start_grid (self, &g_array_index (self->start_grids, HolStartGrid, i), error))
      return FALSE;

  for (guint i = 0; i < self->journal->len; i += n_events)
    {
      const HolEvent *events = &g_array_index (self->journal, HolEvent, i);

      n_events = hol_recipe_count_events_at (self, i, events->step);
      if (!hol_events_check (events, n_events, schema, values, suggestion, error))
        return FALSE;
    }
  return TRUE;
}
