/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-values.h"

#include <glib/gi18n-lib.h>
#include <math.h>

static gboolean G_GNUC_PRINTF (2, 3) refuse (GError **error, const char *format, ...);

static gboolean
refuse (GError **error, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  g_propagate_error (error, g_error_new_valist (HOL_ERROR, HOL_ERROR_FILE, format, args));
  va_end (args);
  return FALSE;
}

/* An @id of NULL names nothing, which is allowed. */
static gboolean
check_name (const HolList *list, const char *id, GError **error)
{
  return id == NULL || hol_list_require (list, id, _ ("it declares no \"%s\""), error) != NULL;
}

static gboolean
finish_params (HolSchema *self, GError **error)
{
  g_autofree double *values = hol_values_new (self);

  for (guint i = 0; i < hol_list_length (&self->params); i++)
    {
      HolParam *param = hol_list_get (&self->params, i);
      double value = param->default_value;
      double reach = value != 0 ? 3 * fabs (value) : 1;

      if (!hol_param_check (param, value, error))
        return FALSE;

      /* A slider needs ends, though a legal range does not. Few rates can change their sign. */
      if (isinf (param->slider_min))
        param->slider_min = value > 0 ? 0 : value - reach;
      if (isinf (param->slider_max))
        param->slider_max = value < 0 ? 0 : value + reach;
    }

  for (guint i = 0; i < hol_list_length (&self->presets); i++)
    {
      const HolPreset *preset = hol_list_get (&self->presets, i);

      if (!hol_values_load_preset (self, values, preset->name.id, error))
        {
          g_prefix_error (error, _ ("preset \"%s\": "), preset->name.id);
          return FALSE;
        }
    }
  return check_name (&self->params, self->time_step_param, error);
}

static gboolean
finish_space (HolSchema *self, GError **error)
{
  gboolean has_grids = hol_list_length (&self->grids) > 0;

  if (has_grids && self->size_params[0] == NULL)
    return refuse (error, _ ("it has grids, so it must call hol_schema_set_space()"));

  for (guint axis = 0; axis < 3 && self->size_params[axis] != NULL; axis++)
    {
      HolParam *param = hol_list_require (&self->params, self->size_params[axis],
                                          _ ("it declares no \"%s\""), error);

      if (param == NULL)
        return FALSE;
      if (has_grids && axis < 2 && param->kind != HOL_KIND_INT)
        return refuse (error, _ ("\"%s\" counts cells, so it must be an integer"), param->name.id);
      param->flags |= HOL_PARAM_ON_RESET;
    }
  return check_name (&self->params, self->torus_param, error);
}

static gboolean
check_input (const HolSchema *self, const HolParam *input, GError **error)
{
  const char *id = input->name.id;

  if (hol_list_find (&self->params, id) != NULL)
    return refuse (error, _ ("\"%s\" is declared twice"), id);
  if (input->input_kind == HOL_INPUT_MAP
      && g_strcmp0 (self->size_params[0], self->size_params[1]) == 0)
    return refuse (error,
                   _ ("it has the map \"%s\", so its width and height must be two parameters"), id);
  if (input->input_kind == HOL_INPUT_TABLE && hol_list_length (&input->columns) == 0)
    return refuse (error, _ ("the input table \"%s\" has no columns"), id);

  for (guint i = 0; i < hol_list_length (&input->columns); i++)
    {
      const HolParam *column = hol_list_get (&input->columns, i);

      if (!isnan (column->default_value) && !hol_param_check (column, column->default_value, error))
        return FALSE;
    }
  return hol_param_check (input, input->default_value, error);
}

static gboolean
has_positions (const HolState *table)
{
  return hol_list_find (&table->columns, "x") != NULL
         && hol_list_find (&table->columns, "y") != NULL;
}

static gboolean
check_table (const HolSchema *self, const HolState *table, GError **error)
{
  const HolState *x = hol_list_find (&table->columns, "x");
  const HolState *y = hol_list_find (&table->columns, "y");
  const HolState *z = hol_list_find (&table->columns, "z");

  if (hol_list_find (&table->columns, "id") != NULL)
    return refuse (error, _ ("\"%s\" has the column \"id\" already"), table->name.id);
  if (!has_positions (table))
    return TRUE;

  if (self->size_params[0] == NULL)
    return refuse (error, _ ("\"%s\" has positions, so the model must call hol_schema_set_space()"),
                   table->name.id);
  if ((x->type != HOL_TYPE_I32 && x->type != HOL_TYPE_F32) || y->type != x->type
      || (z != NULL && z->type != x->type))
    return refuse (error,
                   _ ("the positions in \"%s\" must be all HOL_TYPE_I32 or all HOL_TYPE_F32"),
                   table->name.id);
  return TRUE;
}

static gboolean
finish_observable (const HolSchema *self, HolObservable *observable, GError **error)
{
  const char *source = observable->source_id != NULL ? observable->source_id : observable->name.id;

  if (observable->diversity_index != HOL_INDEX_NONE)
    return TRUE;

  observable->source = hol_schema_find_state (self, source);
  if (observable->source == NULL && (observable->source_id != NULL || self->observe.func == NULL))
    return refuse (error, _ ("observable \"%s\" has no source: there is no state \"%s\""),
                   observable->name.id, source);

  return check_name (&self->observables, observable->deaths_of, error)
         && check_name (&self->observables, observable->theory_of, error);
}

static gboolean
check_layer (const HolSchema *self, const HolLayer *layer, GError **error)
{
  const HolState *table = hol_list_find (&self->tables, layer->state);

  if (layer->kind == HOL_LAYER_RAMP || layer->kind == HOL_LAYER_CHANNEL)
    return check_name (&self->grids, layer->state, error)
           && check_name (&self->grids, layer->filter, error);

  if (table == NULL)
    return check_name (&self->tables, layer->state, error);
  if (layer->kind == HOL_LAYER_LINKS && table->kind != HOL_STATE_PAIRS)
    return refuse (error, _ ("\"%s\" is drawn as links, but is not a table of pairs"),
                   layer->state);
  if (layer->kind != HOL_LAYER_LINKS && !has_positions (table))
    return refuse (error, _ ("\"%s\" is drawn, but has no columns x and y"), layer->state);

  return check_name (&table->columns, layer->filter, error)
         && check_name (&table->columns, layer->size_column, error)
         && check_name (&table->columns, layer->heading, error)
         && check_name (&self->params, layer->radius_param, error);
}

static gboolean
finish (HolSchema *self, GError **error)
{
  if (self->mistake != NULL)
    return refuse (error, "%s", self->mistake);
  if (hol_list_length (&self->tools) > 0 && self->apply_tool.func == NULL)
    return refuse (error, _ ("it has tools, so it must call hol_schema_set_tool_func()"));

  if (!finish_params (self, error) || !finish_space (self, error))
    return FALSE;

  for (guint i = 0; i < hol_list_length (&self->inputs); i++)
    if (!check_input (self, hol_list_get (&self->inputs, i), error))
      return FALSE;
  for (guint i = 0; i < hol_list_length (&self->tables); i++)
    if (!check_table (self, hol_list_get (&self->tables, i), error))
      return FALSE;
  for (guint i = 0; i < hol_list_length (&self->observables); i++)
    if (!finish_observable (self, hol_list_get (&self->observables, i), error))
      return FALSE;
  for (guint i = 0; i < self->layers->len; i++)
    if (!check_layer (self, g_ptr_array_index (self->layers, i), error))
      return FALSE;

  return check_name (&self->observables, self->overlay_prey, error)
         && check_name (&self->observables, self->overlay_predator, error);
}

gboolean
hol_schema_finish (HolSchema *self, GError **error)
{
  g_autoptr (GError) mistake = NULL;

  return finish (self, &mistake) || refuse (error, "%s: %s", self->id, mistake->message);
}
