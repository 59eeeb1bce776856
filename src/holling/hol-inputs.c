/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-world-private.h"

#include <glib/gi18n-lib.h>

static HolParam *
add_input (HolSchema *self,
           HolInputKind kind,
           const char *id,
           const char *label,
           double value,
           double min,
           double max)
{
  HolParam *input;

  g_return_val_if_fail (self != NULL && id != NULL, NULL);

  input = hol_schema_add_param (self, &self->inputs, id, label, value, min, max);
  input->is_input = TRUE;
  input->input_kind = kind;
  input->flags = HOL_PARAM_ON_RESET;
  input->schema = self;
  return input;
}

static void
add_map_grid (HolSchema *self, const char *id, const char *label, HolType type)
{
  hol_schema_add_grid (self, id, type);
  hol_schema_set_state_label (self, id, label != NULL ? label : id);
}

HolParam *
hol_schema_add_map (
    HolSchema *self, const char *id, const char *label, double value, double min, double max)
{
  add_map_grid (self, id, label, HOL_TYPE_F32);
  return add_input (self, HOL_INPUT_MAP, id, label, value, min, max);
}

HolParam *
hol_schema_add_zone (HolSchema *self, const char *id, const char *label)
{
  HolParam *zone = add_input (self, HOL_INPUT_MAP, id, label, 0, 0, 1);

  g_return_val_if_fail (zone != NULL, NULL);

  zone->kind = HOL_KIND_BOOLEAN;
  add_map_grid (self, id, label, HOL_TYPE_U8);
  return zone;
}

void
hol_param_mark_lines (HolParam *self)
{
  g_return_if_fail (self != NULL && hol_param_is_zone (self));

  self->has_lines = TRUE;
}

HolParam *
hol_schema_add_series (
    HolSchema *self, const char *id, const char *label, double value, double min, double max)
{
  return add_input (self, HOL_INPUT_SERIES, id, label, value, min, max);
}

HolParam *
hol_schema_add_input_table (HolSchema *self, const char *id, const char *label)
{
  return add_input (self, HOL_INPUT_TABLE, id, label, 0, -INFINITY, INFINITY);
}

void
hol_param_add_column (HolParam *self, const char *id, double value, double min, double max)
{
  g_return_if_fail (self != NULL && self->is_input && self->input_kind == HOL_INPUT_TABLE);

  hol_schema_add_param (self->schema, &self->columns, id, NULL, value, min, max);
}

static const double *
get_numbers (const HolWorld *self, const HolParam *input, gsize *n_numbers)
{
  GBytes *bytes =
      input != NULL && self->inputs != NULL ? self->inputs->pdata[input->name.index] : NULL;

  *n_numbers = bytes != NULL ? g_bytes_get_size (bytes) / sizeof (double) : 0;
  return bytes != NULL ? g_bytes_get_data (bytes, NULL) : NULL;
}

static const HolParam *
find_input (HolWorld *self, const char *id, HolInputKind kind)
{
  const HolParam *input = hol_world_find_declared (self, &self->schema->inputs, id);

  if (input == NULL || input->input_kind == kind)
    return input;

  hol_world_fail (self, HOL_ERROR_FAILED, _ ("the model declared \"%s\" with another type"), id);
  return NULL;
}

gboolean
hol_world_has_input (HolWorld *self, const char *input)
{
  gsize n_numbers;

  return get_numbers (self, hol_world_find_declared (self, &self->schema->inputs, input),
                      &n_numbers)
         != NULL;
}

double
hol_world_get_series (HolWorld *self, const char *input, double time)
{
  const HolParam *series = find_input (self, input, HOL_INPUT_SERIES);
  const char *step_param = self->schema->time_step_param;
  gsize n_numbers;
  const double *rows = get_numbers (self, series, &n_numbers);

  if (rows == NULL)
    return series != NULL ? series->default_value : 0;

  time +=
      hol_get_time_tolerance (time, step_param != NULL ? hol_world_get_real (self, step_param) : 1);
  return rows[2 * hol_find_series_row (rows, n_numbers / 2, time) + 1];
}

const double *
hol_world_get_input_column (HolWorld *self, const char *input, const char *column, guint *n_rows)
{
  const HolParam *table = find_input (self, input, HOL_INPUT_TABLE);
  const HolParam *found =
      table != NULL ? hol_world_find_declared (self, &table->columns, column) : NULL;
  gsize n_numbers;
  const double *numbers = get_numbers (self, found != NULL ? table : NULL, &n_numbers);
  gsize length = numbers != NULL ? n_numbers / table->columns.items->len : 0;

  if (n_rows != NULL)
    *n_rows = length;
  return numbers != NULL ? numbers + found->name.index * length : NULL;
}
