/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-recipe-inputs.h"
#include "hol-declared-inputs.h"
#include "hol-landscape.h"
#include "hol-table-input.h"

#include <equation/hol-system-grids.h>
#include <glib/gi18n-lib.h>
#include <holling/host/hol-text.h>
#include <holling/host/hol-values.h>

static const HolParam *
find_param (const HolRecipe *self, const char *id)
{
  return hol_list_find (&self->model->schema->params, id);
}

/* NULL if the input at @index is something else. */
static const HolInput *
get_series (const HolRecipe *self, guint index)
{
  const HolInput *input = g_ptr_array_index (self->inputs, index);

  return input->kind == HOL_INPUT_SERIES ? input : NULL;
}

static double
get_time_step (const HolRecipe *self)
{
  const HolParam *param = find_param (self, self->model->schema->time_step_param);

  return param != NULL ? self->values[param->name.index] : 1;
}

void
hol_recipe_set_input (HolRecipe *self, HolInput *input)
{
  hol_input_list_put (self->inputs, input);
  hol_recipe_fit_to_inputs (self);
}

static void
reset (HolRecipe *self, const char *id)
{
  const HolParam *param = find_param (self, id);

  if (param != NULL)
    self->values[param->name.index] = param->default_value;
}

void
hol_recipe_remove_input (HolRecipe *self, const char *id)
{
  const HolSchema *schema = self->model->schema;
  const char *space[] = { schema->size_params[0], schema->size_params[1], schema->torus_param,
                          "dx" };
  gboolean had_map = hol_recipe_get_map (self) != NULL;

  if (!g_ptr_array_remove (self->inputs, hol_input_list_find (self->inputs, id)))
    return;

  reset (self, id);
  for (guint i = 0; had_map && hol_recipe_get_map (self) == NULL && i < G_N_ELEMENTS (space); i++)
    reset (self, space[i]);
}

/* Its greatest value stands for it wherever one number must, as in the check of a stable step. */
static void
fit_to_map (HolRecipe *self, const HolInput *map)
{
  const HolSchema *schema = self->model->schema;
  const double *cells = hol_input_get_numbers (map);
  const HolParam *param = find_param (self, map->id);
  double greatest = -INFINITY;

  if (schema->size_params[0] == NULL)
    return;

  for (gsize cell = 0; param != NULL && cell < (gsize) map->width * map->height; cell++)
    greatest = cells[cell] > greatest ? cells[cell] : greatest;
  if (param != NULL)
    self->values[param->name.index] = greatest;
  self->values[find_param (self, schema->size_params[0])->name.index] = map->width;
  self->values[find_param (self, schema->size_params[1])->name.index] = map->height;
}

void
hol_recipe_fit_to_inputs (HolRecipe *self)
{
  double start = hol_values_get_start_time (self->model->schema, self->values);

  for (guint i = 0; i < self->inputs->len; i++)
    if (((const HolInput *) g_ptr_array_index (self->inputs, i))->kind == HOL_INPUT_MAP)
      fit_to_map (self, g_ptr_array_index (self->inputs, i));
  hol_recipe_drive_values (self, start + hol_get_time_tolerance (start, get_time_step (self)),
                           self->values);
}

gboolean
hol_recipe_load_preset (HolRecipe *self, const char *id, GError **error)
{
  const HolSchema *schema = self->model->schema;
  const HolParam *kept[] = { find_param (self, "dx"), find_param (self, schema->torus_param) };
  g_autofree double *before = hol_values_copy (schema, self->values);

  if (!hol_values_load_preset (schema, self->values, id, error))
    return FALSE;

  for (guint i = 0; hol_recipe_get_map (self) != NULL && i < G_N_ELEMENTS (kept); i++)
    if (kept[i] != NULL)
      self->values[kept[i]->name.index] = before[kept[i]->name.index];
  hol_recipe_fit_to_inputs (self);
  return TRUE;
}

gboolean
hol_recipe_check_input_param (const HolRecipe *self,
                              const HolParam *param,
                              HolInputKind kind,
                              GError **error)
{
  if (param->is_input || kind == HOL_INPUT_TABLE)
    return hol_check_input_kind (param, kind, error);
  if (kind == HOL_INPUT_MAP)
    return hol_recipe_check_map_param (self, param, error);
  if (!(param->flags & HOL_PARAM_ON_RESET)
      && g_strcmp0 (param->name.id, self->model->schema->time_step_param) != 0)
    return TRUE;

  g_set_error (error, HOL_ERROR, HOL_ERROR_INVALID,
               _ ("%s cannot follow a series, since it is fixed at the start of a run"),
               param->name.id);
  return FALSE;
}

static gboolean
check_cells (const HolInput *self, const HolParam *param, GError **error)
{
  const double *cells = hol_input_get_numbers (self);

  for (gsize cell = 0; cell < (gsize) self->width * self->height; cell++)
    if (!isnan (cells[cell]) && !hol_param_check (param, cells[cell], error))
      {
        g_prefix_error (error, _ ("%s: at x %lu, y %lu: "), self->source,
                        (gulong) (cell % self->width), (gulong) (cell / self->width));
        return FALSE;
      }
  return TRUE;
}

gboolean
hol_input_check_values (const HolInput *self, const HolParam *param, GError **error)
{
  if (self->kind == HOL_INPUT_MAP)
    return check_cells (self, param, error);
  if (self->kind == HOL_INPUT_TABLE)
    return hol_table_input_check (self, param, error);

  for (guint row = 0; row < self->height; row++)
    if (!hol_param_check (param, hol_input_get_value (self, row), error))
      {
        g_prefix_error (error, _ ("%s: at time %s: "), self->source,
                        hol_format_number (hol_input_get_time (self, row)).text);
        return FALSE;
      }
  return TRUE;
}

gboolean
hol_recipe_check_has_no_input (const HolRecipe *self, const char *id, GError **error)
{
  const HolInput *input = hol_input_list_find (self->inputs, id);
  char *const *sides = self->model->schema->size_params;

  if (g_strcmp0 (id, sides[0]) == 0 || g_strcmp0 (id, sides[1]) == 0)
    input = hol_recipe_get_map (self);
  if (input != NULL)
    g_set_error (error, HOL_ERROR, HOL_ERROR_INVALID,
                 _ ("%s comes from %s, so it cannot be set or varied too"), id, input->source);
  return input == NULL;
}

static gboolean
check_size (const HolRecipe *self, const HolInput *map, GError **error)
{
  char *const *sides = self->model->schema->size_params;

  if (self->values[find_param (self, sides[0])->name.index] == map->width
      && self->values[find_param (self, sides[1])->name.index] == map->height)
    return TRUE;

  g_set_error (error, HOL_ERROR, HOL_ERROR_INVALID,
               _ ("the world must have the %u × %u cells of %s"), map->width, map->height,
               map->source);
  return FALSE;
}

gboolean
hol_recipe_check_inputs (const HolRecipe *self, GError **error)
{
  const HolSchema *schema = self->model->schema;
  double start = hol_values_get_start_time (schema, self->values);

  for (guint i = 0; i < self->inputs->len; i++)
    {
      const HolInput *input = g_ptr_array_index (self->inputs, i);

      if (!hol_recipe_check_input_param (self, hol_schema_find_input (schema, input->id),
                                         input->kind, error)
          || (input->kind == HOL_INPUT_MAP && !check_size (self, input, error)))
        return FALSE;
    }

  for (guint i = 0; i < self->journal->len; i++)
    {
      const HolParam *param = g_array_index (self->journal, HolEvent, i).param;

      if (param != NULL && !hol_recipe_check_has_no_input (self, param->name.id, error))
        return FALSE;
    }
  return hol_recipe_check_time (self, start, hol_get_time_tolerance (start, get_time_step (self)),
                                error);
}

gboolean
hol_recipe_splits_at_changes (const HolRecipe *self, const double *values)
{
  const HolSystem *system = self->model->system;

  if (system == NULL)
    return self->model->ode != NULL;
  return hol_system_is_spatial (system)
             ? hol_system_splits_steps (system, values)
             : hol_system_get_method (system, values) == HOL_METHOD_ADAPTIVE;
}

gboolean
hol_recipe_check_time (const HolRecipe *self, double time, double tolerance, GError **error)
{
  for (guint i = 0; i < self->inputs->len; i++)
    {
      const HolInput *series = get_series (self, i);
      double first = series != NULL ? hol_input_get_time (series, 0) : -INFINITY;
      double last = series != NULL ? hol_input_get_time (series, series->height - 1) : INFINITY;

      if (series == NULL || (time + tolerance >= first && time - tolerance <= last))
        continue;

      g_set_error (
          error, HOL_ERROR, HOL_ERROR_INVALID,
          time < first
              ? _ (
                  "%s gives %s from time %s to %s, but the run starts at %s; count the times from there")
              : _ (
                  "%s gives %s from time %s to %s, but the run needs it at %s; end the run sooner, or add a row"),
          series->source, series->id, hol_format_number (first).text, hol_format_number (last).text,
          hol_format_number (time).text);
      return FALSE;
    }
  return TRUE;
}

gboolean
hol_recipe_check_length (const HolRecipe *self, guint64 n_steps, double end, GError **error)
{
  double start = hol_values_get_start_time (self->model->schema, self->values);
  double dt = get_time_step (self);
  double tolerance = hol_get_time_tolerance (start, dt);
  double last = MIN (start + (double) n_steps * dt, end);

  /* If the time step changes on the way, only the run can tell where it ends. */
  for (guint i = 0; i < self->journal->len; i++)
    {
      const HolParam *param = g_array_index (self->journal, HolEvent, i).param;

      if (param != NULL && param == find_param (self, self->model->schema->time_step_param))
        last = start;
    }

  if (!hol_recipe_splits_at_changes (self, self->values))
    last = start + MAX (ceil ((last - tolerance - start) / dt) - 1, 0) * dt;
  return hol_recipe_check_time (self, start, tolerance, error)
         && hol_recipe_check_time (self, last, hol_get_time_tolerance (last, dt), error);
}

gboolean
hol_recipe_drive_values (const HolRecipe *self, double time, double *values)
{
  gboolean has_changed = FALSE;

  for (guint i = 0; i < self->inputs->len; i++)
    if (get_series (self, i) != NULL && find_param (self, get_series (self, i)->id) != NULL)
      {
        const HolInput *series = get_series (self, i);
        double value = hol_input_get_value (series, hol_input_find_row (series, time));
        double *place = &values[find_param (self, series->id)->name.index];

        has_changed |= *place != value;
        *place = value;
      }
  return has_changed;
}

double
hol_recipe_find_next_change (const HolRecipe *self, double time)
{
  double next = INFINITY;

  for (guint i = 0; i < self->inputs->len; i++)
    {
      const HolInput *series = get_series (self, i);

      if (series != NULL && hol_input_find_row (series, time) + 1 < series->height)
        next = fmin (next, hol_input_get_time (series, hol_input_find_row (series, time) + 1));
    }
  return next;
}

double
hol_recipe_find_last_change (const HolRecipe *self, double time)
{
  double last = -INFINITY;

  for (guint i = 0; i < self->inputs->len; i++)
    {
      const HolInput *series = get_series (self, i);
      guint row = series != NULL ? hol_input_find_row (series, time) : 0;

      /* The last row may only say where the series ends. */
      if (row > 0 && hol_input_get_value (series, row) == hol_input_get_value (series, row - 1))
        row--;
      if (row > 0)
        last = fmax (last, hol_input_get_time (series, row));
    }
  return last;
}
