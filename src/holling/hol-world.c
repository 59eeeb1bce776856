/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-world-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

void
hol_world_fail (HolWorld *self, HolError code, const char *format, ...)
{
  va_list args;

  if (self->failure != NULL)
    return;

  va_start (args, format);
  self->failure = g_error_new_valist (HOL_ERROR, code, format, args);
  va_end (args);
}

static gpointer
find (HolWorld *self, const HolList *list, const char *id)
{
  gpointer item = hol_list_find (list, id);

  if (item == NULL)
    hol_world_fail (self, HOL_ERROR_FAILED, _ ("the model uses \"%s\", which it did not declare"),
                    id);
  return item;
}

gpointer
hol_world_find_declared (HolWorld *self, const HolList *list, const char *id)
{
  if (self->phase == HOL_PHASE_VALIDATE)
    {
      hol_world_fail (self, HOL_ERROR_FAILED, _ ("the model uses \"%s\" before there is any state"),
                      id);
      return NULL;
    }
  return find (self, list, id);
}

double
hol_world_get_real (HolWorld *self, const char *param)
{
  const HolParam *found = find (self, &self->schema->params, param);

  return found != NULL ? self->values[found->name.index] : 0;
}

int
hol_world_get_int (HolWorld *self, const char *param)
{
  return (int) hol_world_get_real (self, param);
}

gboolean
hol_world_get_boolean (HolWorld *self, const char *param)
{
  return hol_world_get_real (self, param) != 0;
}

void
hol_world_read_params (HolWorld *self, gpointer params)
{
  g_return_if_fail (params != NULL);

  for (guint i = 0; i < hol_list_length (&self->schema->params); i++)
    {
      const HolParam *param = hol_list_get (&self->schema->params, i);

      if (param->is_member)
        hol_type_write (param->kind == HOL_KIND_INT ? HOL_TYPE_I32 : HOL_TYPE_F64,
                        G_STRUCT_MEMBER_P (params, param->member_offset), 0, self->values[i]);
    }
}

guint64
hol_world_get_step (HolWorld *self)
{
  return self->step;
}

double
hol_world_get_time (HolWorld *self)
{
  return self->time;
}

double *
hol_world_get_scalar (HolWorld *self, const char *id)
{
  const HolState *scalar = hol_world_find_declared (self, &self->schema->scalars, id);

  return scalar != NULL ? &self->scalars[scalar->name.index] : hol_world_refuse_pointer (self);
}

HolTable *
hol_world_get_table (HolWorld *self, const char *id)
{
  const HolState *table = hol_world_find_declared (self, &self->schema->tables, id);

  return table != NULL ? &self->tables[table->name.index] : hol_world_refuse_pointer (self);
}

gpointer
hol_world_get_grid (HolWorld *self, const char *id, HolType type)
{
  const HolState *grid = hol_world_find_declared (self, &self->schema->grids, id);

  if (grid != NULL && grid->type == type)
    return self->grids[grid->name.index];

  hol_world_fail (self, HOL_ERROR_FAILED, _ ("the model declared \"%s\" with another type"), id);
  return hol_world_refuse_pointer (self);
}

gpointer
hol_world_refuse_pointer (HolWorld *self)
{
  /* A model in C is about to use the NULL, and would crash before the host could say why. */
  g_critical ("%s: %s", self->schema->id, self->failure->message);
  return NULL;
}

void
hol_world_report (HolWorld *self, const char *observable, double value)
{
  const HolObservable *found = find (self, &self->schema->observables, observable);

  if (self->report == NULL)
    hol_world_fail (self, HOL_ERROR_FAILED,
                    _ ("the model reports \"%s\" outside its observe function"), observable);
  else if (found != NULL)
    self->report[found->name.index] = value;
}

void
hol_world_suggest (HolWorld *self, const char *param, double value)
{
  self->suggested_param = find (self, &self->schema->params, param);
  self->suggested_value = value;
}

static void
replace_by_copy (gpointer *slot, gconstpointer array, gsize n_used, gsize n_allocated, gsize size)
{
  if (*slot == array)
    *slot = memcpy (g_malloc_n (n_allocated, size), array, n_used * size);
}

void
hol_world_disown (HolWorld *self, gpointer array)
{
  g_return_if_fail (self->phase != HOL_PHASE_VALIDATE && array != NULL);

  for (guint i = 0; i < hol_list_length (&self->schema->grids); i++)
    {
      const HolState *grid = hol_list_get (&self->schema->grids, i);

      replace_by_copy (&self->grids[i], array, self->n_cells, self->n_cells,
                       hol_type_get_size (grid->type));
    }

  for (guint i = 0; i < hol_list_length (&self->schema->tables); i++)
    {
      HolTable *table = &self->tables[i];

      replace_by_copy ((gpointer *) &table->ids, array, table->n_rows, table->capacity + 1,
                       sizeof (HolId));
      for (guint j = 0; j < hol_list_length (&table->spec->columns); j++)
        replace_by_copy (&table->columns[j], array, table->n_rows, table->capacity + 1,
                         hol_table_get_cell_size (table, j));
    }
}

void
hol_world_finish (HolWorld *self)
{
  self->is_finished = TRUE;
}
