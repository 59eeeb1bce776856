/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-stored-recipe.h"

#include <engine/input/hol-declared-inputs.h>
#include <engine/input/hol-recipe-inputs.h>
#include <glib/gi18n-lib.h>
#include <holling/host/hol-grid-memory.h>
#include <holling/host/hol-text.h>
#include <holling/host/hol-values.h>

void
hol_stored_event_clear (HolStoredEvent *self)
{
  g_free (self->param);
  g_free (self->value);
  g_free (self->tool);
}

static void
grid_clear (gpointer data)
{
  HolStoredGrid *grid = data;

  g_free (grid->grid);
  g_free (grid->place.crs);
  g_clear_pointer (&grid->cells, g_bytes_unref);
}

gboolean
hol_stored_grid_is_whole (const HolStoredGrid *self)
{
  return self->cells != NULL
         && g_bytes_get_size (self->cells)
                == (gsize) self->width * self->height * hol_type_get_size (self->type);
}

HolStoredRecipe *
hol_stored_recipe_new (void)
{
  HolStoredRecipe *self = g_new (HolStoredRecipe, 1);

  *self = (HolStoredRecipe){
    .seed = 1,
    .backend = HOL_BACKEND_CPU,
    .values = hol_dict_new (),
    .journal = g_array_new (FALSE, FALSE, sizeof (HolStoredEvent)),
    .start_grids = g_array_new (FALSE, FALSE, sizeof (HolStoredGrid)),
    .inputs = hol_input_list_new (),
    .stops = g_array_new (FALSE, FALSE, sizeof (double)),
  };
  g_array_set_clear_func (self->journal, (GDestroyNotify) hol_stored_event_clear);
  g_array_set_clear_func (self->start_grids, grid_clear);
  return self;
}

void
hol_stored_recipe_free (HolStoredRecipe *self)
{
  hol_stored_model_clear (&self->model);
  g_hash_table_unref (self->values);
  g_array_unref (self->journal);
  g_array_unref (self->start_grids);
  g_array_unref (self->stops);
  g_ptr_array_unref (self->inputs);
  g_free (self);
}

/* From a recipe */

static HolStoredEvent
store_event (const HolEvent *event)
{
  if (event->param != NULL)
    return (HolStoredEvent){ event->step, g_strdup (event->param->name.id),
                             hol_dict_format_value (event->param, event->value) };
  if (event->state != NULL)
    return (HolStoredEvent){ event->step, g_strdup (event->state->name.id),
                             g_strdup (hol_format_exact (event->value).text) };

  return (HolStoredEvent){ event->step, .tool = g_strdup (event->tool->name.id), .at = event->at,
                           .radius = event->radius };
}

HolStoredRecipe *
hol_recipe_store (const HolRecipe *recipe)
{
  HolStoredRecipe *self = hol_stored_recipe_new ();

  hol_stored_model_init (&self->model, recipe->model);
  self->seed = recipe->seed;
  self->backend = recipe->backend;
  hol_dict_set_values (self->values, "", recipe->model->schema, recipe->values);
  g_array_append_vals (self->stops, recipe->stops->data, recipe->stops->len);
  hol_input_list_put_all (self->inputs, recipe->inputs);

  for (guint i = 0; i < recipe->journal->len; i++)
    {
      HolStoredEvent event = store_event (&g_array_index (recipe->journal, HolEvent, i));

      g_array_append_val (self->journal, event);
    }

  for (guint i = 0; i < recipe->start_grids->len; i++)
    {
      const HolStartGrid *start = &g_array_index (recipe->start_grids, HolStartGrid, i);
      HolStoredGrid grid = {
        g_strdup (start->grid->name.id), start->grid->type, start->width, start->height,
        g_bytes_ref (start->cells),      start->place
      };

      grid.place.crs = g_strdup (start->place.crs);
      g_array_append_val (self->start_grids, grid);
    }
  return self;
}

/* To a recipe */

static const HolParam *
restore_value (
    const HolSchema *schema, const char *id, const char *text, double *value, GError **error)
{
  const HolParam *param = hol_list_require (&schema->params, id, _ ("no parameter \"%s\""), error);

  return param != NULL && hol_param_parse (param, text, value, error) ? param : NULL;
}

static gboolean
restore_values (const HolStoredRecipe *self, HolRecipe *recipe, GError **error)
{
  GHashTableIter iter;
  gpointer id;
  gpointer text;

  g_hash_table_iter_init (&iter, self->values);
  while (g_hash_table_iter_next (&iter, &id, &text))
    {
      double value;
      const HolParam *param = restore_value (recipe->model->schema, id, text, &value, error);

      if (param == NULL)
        return FALSE;
      recipe->values[param->name.index] = value;
    }
  return TRUE;
}

/* Its number among the states of the model's equations, or -1. */
static int
find_state (const HolSystem *system, const char *id)
{
  for (guint i = 0; id != NULL && system != NULL && i < hol_system_get_n_states (system); i++)
    if (g_str_equal (hol_system_get_state (system, i)->name.id, id))
      return (int) i;
  return -1;
}

/* A state may take whatever it may start at. */
static const HolState *
restore_state (
    const HolSystem *system, guint index, const char *text, double *value, GError **error)
{
  const HolState *state = hol_system_get_state (system, index);
  const HolParam *initial = hol_system_get_initial_param (system, index);
  HolParam any = { state->name, HOL_KIND_REAL, .max = INFINITY,
                   .min = hol_system_is_non_negative (system, index) ? 0 : -INFINITY };

  return hol_param_parse (initial != NULL ? initial : &any, text, value, error) ? state : NULL;
}

static gboolean
restore_event (const HolStoredEvent *stored, HolRecipe *recipe, GError **error)
{
  const HolSchema *schema = recipe->model->schema;
  HolEvent event = { .step = stored->step, .at = stored->at, .radius = stored->radius };
  const HolSystem *system = hol_model_get_scalar_system (recipe->model);
  int state = find_state (system, stored->param);

  if (state >= 0)
    event.state = restore_state (system, state, stored->value, &event.value, error);
  else if (stored->param != NULL)
    event.param = restore_value (schema, stored->param, stored->value, &event.value, error);
  else
    event.tool = hol_list_require (&schema->tools, stored->tool, _ ("no tool \"%s\""), error);
  if (event.param == NULL && event.tool == NULL && event.state == NULL)
    return FALSE;

  if (event.tool != NULL && isnan (event.radius))
    event.radius = event.tool->radius;
  hol_recipe_add_event (recipe, &event);
  return TRUE;
}

static GBytes *
convert_grid (const HolStoredGrid *stored, HolType type)
{
  gsize n_cells = (gsize) stored->width * stored->height;
  gpointer cells;

  if (type == stored->type)
    return g_bytes_ref (stored->cells);

  cells = g_malloc_n (n_cells, hol_type_get_size (type));
  hol_convert_cells (cells, type, g_bytes_get_data (stored->cells, NULL), stored->type, n_cells);
  return g_bytes_new_take (cells, n_cells * hol_type_get_size (type));
}

static gboolean
restore_start_grids (const HolStoredRecipe *self, HolRecipe *recipe, GError **error)
{
  for (guint i = 0; i < self->start_grids->len; i++)
    {
      const HolStoredGrid *stored = &g_array_index (self->start_grids, HolStoredGrid, i);
      const HolState *grid = hol_list_find (&recipe->model->schema->grids, stored->grid);
      g_autoptr (GBytes) cells = NULL;

      if (grid == NULL || !hol_type_can_hold (grid->type, stored->type))
        {
          g_set_error (error, HOL_ERROR, HOL_ERROR_FAILED,
                       _ ("no grid \"%s\" of the type that the run started from"), stored->grid);
          return FALSE;
        }

      cells = convert_grid (stored, grid->type);
      hol_recipe_set_start_grid (
          recipe, &(HolStartGrid){ grid, stored->width, stored->height, cells, stored->place });
    }
  return TRUE;
}

static gboolean
restore_inputs (const HolStoredRecipe *self, HolRecipe *recipe, GError **error)
{
  for (guint i = 0; i < self->inputs->len; i++)
    {
      HolInput *input = g_ptr_array_index (self->inputs, i);
      const HolParam *param = hol_schema_require_input (recipe->model->schema, input->id, error);

      if (param == NULL || !hol_input_check_values (input, param, error))
        return FALSE;
      hol_input_list_put (recipe->inputs, input);
    }
  return TRUE;
}

HolRecipe *
hol_stored_recipe_restore (const HolStoredRecipe *self, HolModel *model, GError **error)
{
  g_autoptr (HolRecipe) recipe = hol_recipe_new (model);

  recipe->seed = self->seed;
  recipe->backend = self->backend;
  g_array_append_vals (recipe->stops, self->stops->data, self->stops->len);
  for (guint i = 0; i < self->journal->len; i++)
    if (!restore_event (&g_array_index (self->journal, HolStoredEvent, i), recipe, error))
      return NULL;

  return restore_values (self, recipe, error) && restore_start_grids (self, recipe, error)
                 && restore_inputs (self, recipe, error)
             ? g_steal_pointer (&recipe)
             : NULL;
}

/* Events as text */

char *
hol_stored_event_format (const HolStoredEvent *self)
{
  const double numbers[] = { self->at.x, self->at.y, self->radius, self->at.z };
  guint n_numbers = isnan (self->radius) ? 2 : self->at.z == 0 && !signbit (self->at.z) ? 3 : 4;
  GString *text = g_string_new (NULL);

  g_string_printf (text, "%" G_GUINT64_FORMAT ":", self->step);
  if (self->param != NULL)
    g_string_append_printf (text, "%s=%s", self->param, self->value);
  else
    g_string_append (text, self->tool);

  for (guint i = 0; self->param == NULL && i < n_numbers; i++)
    g_string_append_printf (text, "%c%s", i == 0 ? '@' : ',', hol_format_exact (numbers[i]).text);
  return g_string_free (text, FALSE);
}

static gboolean
parse_stroke (HolStoredEvent *self, const char *text)
{
  double *numbers[] = { &self->at.x, &self->at.y, &self->radius, &self->at.z };
  g_auto (GStrv) words = g_strsplit_set (text, "@,", -1);
  guint n_numbers = g_strv_length (words) - 1;

  self->tool = g_strdup (words[0]);
  self->radius = NAN;
  for (guint i = 0; i < n_numbers; i++)
    if (i == G_N_ELEMENTS (numbers) || !hol_parse_number (words[i + 1], numbers[i]))
      return FALSE;
  return n_numbers >= 2 && !(self->radius < 0);
}

static gboolean
parse_change (HolStoredEvent *self, const char *text)
{
  g_auto (GStrv) sides = g_strsplit (text, "=", 2);

  if (g_strv_length (sides) != 2)
    return FALSE;

  self->param = g_strdup (g_strstrip (sides[0]));
  self->value = g_strdup (g_strstrip (sides[1]));
  return TRUE;
}

gboolean
hol_stored_event_parse (HolStoredEvent *self, const char *text, GError **error)
{
  g_auto (GStrv) halves = g_strsplit (text, ":", 2);
  gboolean is_stroke = strchr (text, '@') != NULL;

  *self = (HolStoredEvent){ 0 };
  if (g_strv_length (halves) == 2 && hol_parse_count (halves[0], &self->step)
      && (is_stroke ? parse_stroke : parse_change) (self, halves[1]))
    return TRUE;

  g_set_error (error, HOL_ERROR, HOL_ERROR_INVALID, _ ("\"%s\" is not of the form %s"), text,
               is_stroke ? "STEP:TOOL@X,Y[,RADIUS]" : "STEP:NAME=VALUE");
  return FALSE;
}

gboolean
hol_recipe_parse_event (HolRecipe *recipe, const char *text, GError **error)
{
  g_auto (HolStoredEvent) event = { 0 };

  return hol_stored_event_parse (&event, text, error) && restore_event (&event, recipe, error);
}
