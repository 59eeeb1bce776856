/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-world-host.h"
#include "hol-grid-memory.h"
#include "hol-text.h"
#include "hol-values.h"
#include "hol-world-room.h"

#include <glib/gi18n-lib.h>
#include <string.h>

static double
read_value (const HolWorld *self, const char *id, double otherwise)
{
  const HolParam *param = hol_list_find (&self->schema->params, id);

  return param != NULL ? self->values[param->name.index] : otherwise;
}

static void
read_space (HolWorld *self)
{
  const HolSchema *schema = self->schema;
  const HolParam *choice = hol_list_find (&schema->params, schema->torus_param);
  g_autofree char *option = NULL;

  for (guint axis = 0; axis < 3; axis++)
    self->size[axis] = read_value (self, schema->size_params[axis], 0);
  self->n_cells = MIN (self->size[0] * self->size[1], (double) HOL_MAX_SIDE * HOL_MAX_SIDE);

  if (choice != NULL)
    option = hol_param_format (choice, self->values[choice->name.index]);
  self->is_torus = schema->may_be_torus && (option == NULL || g_str_equal (option, "torus"));
}

static gsize
get_grid_bytes (const HolWorld *self, guint grid)
{
  const HolState *spec = hol_list_get (&self->schema->grids, grid);

  return self->n_cells * hol_type_get_size (spec->type);
}

static gsize
get_table_bytes (const HolTable *table)
{
  gsize row_size = sizeof (HolId);

  for (guint i = 0; i < hol_list_length (&table->spec->columns); i++)
    row_size += hol_table_get_cell_size (table, i);
  return table->n_rows * row_size;
}

gboolean
hol_world_check_room (HolSchema *schema,
                      const double *values,
                      const HolWorld *example,
                      guint n_worlds,
                      guint n_copies,
                      GError **error)
{
  HolWorld world = { .schema = schema, .values = (double *) values };
  g_autofree char *needed = NULL;
  g_autofree char *present = NULL;
  gsize n_bytes;

  read_space (&world);
  n_bytes = world.n_cells * schema->solver_bytes * n_worlds;
  for (guint i = 0; i < hol_list_length (&schema->grids); i++)
    n_bytes += get_grid_bytes (&world, i) * (n_worlds + n_copies);
  for (guint i = 0; example != NULL && i < hol_list_length (&schema->tables); i++)
    n_bytes += get_table_bytes (&example->tables[i]) * (n_worlds + n_copies);
  if (n_bytes <= hol_get_machine_memory ())
    return TRUE;

  needed = g_format_size (n_bytes);
  present = g_format_size (hol_get_machine_memory ());
  g_set_error (
      error, HOL_ERROR, HOL_ERROR_LIMIT,
      n_copies > 0 ? _ (
          "with the copies that showing it takes, the run would need %s, and this machine has %s; use a smaller world")
                   : _ ("the grids would need %s, and this machine has %s; use a smaller world"),
      needed, present);
  return FALSE;
}

static gboolean
check_size (const HolWorld *self, GError **error)
{
  const HolSchema *schema = self->schema;
  guint n_grids = hol_list_length (&schema->grids);

  for (guint axis = 0; axis < 2 && schema->size_params[axis] != NULL; axis++)
    if (self->size[axis] <= 0 || (n_grids > 0 && self->size[axis] > HOL_MAX_SIDE))
      {
        g_set_error (error, HOL_ERROR, HOL_ERROR_LIMIT,
                     _ ("%s %s is out of range; a grid has 1 to %d cells a side"),
                     schema->size_params[axis], hol_format_number (self->size[axis]).text,
                     HOL_MAX_SIDE);
        return FALSE;
      }

  return hol_world_check_room (self->schema, self->values, NULL, 1, 0, error);
}

static gboolean
check_values (HolWorld *self, GError **error)
{
  const HolCallback *validate = &self->schema->validate;

  for (guint i = 0; i < hol_list_length (&self->schema->params); i++)
    if (!hol_param_check (hol_list_get (&self->schema->params, i), self->values[i], error))
      return FALSE;

  if (hol_world_get_time_step (self) <= 0)
    {
      g_set_error (error, HOL_ERROR, HOL_ERROR_INVALID, _ ("%s must be more than 0"),
                   self->schema->time_step_param);
      return FALSE;
    }

  read_space (self);
  return check_size (self, error) && hol_world_call (self, HOL_PHASE_VALIDATE, validate, error);
}

gboolean
hol_world_validate (HolSchema *schema,
                    const double *values,
                    HolSuggestion *suggestion,
                    GError **error)
{
  g_autofree double *copy = hol_values_copy (schema, values);
  HolWorld world = { .schema = schema, .values = copy, .n_threads = 1 };
  gboolean is_good = check_values (&world, error);

  if (suggestion != NULL)
    *suggestion = (HolSuggestion){ world.suggested_param, world.suggested_value };
  return is_good;
}

gboolean
hol_world_check_values (HolSchema *schema,
                        const double *values,
                        HolSuggestion *suggestion,
                        GError **error)
{
  if (hol_world_validate (schema, values, suggestion, error))
    return TRUE;

  g_prefix_error (error, "%s: ", schema->id);
  return FALSE;
}

/* Copies @n_rows of @array, with room for the spare row. */
static gpointer
copy_rows (gconstpointer array, gsize n_rows, gsize size)
{
  gpointer copy = g_malloc_n (n_rows + 1, size);

  return n_rows > 0 ? memcpy (copy, array, n_rows * size) : copy;
}

/* @source may be NULL, for an empty table. */
static void
table_init (HolTable *self, HolWorld *world, const HolState *spec, const HolTable *source)
{
  static const char *const axis_ids[] = { "x", "y", "z" };
  guint n_columns = hol_list_length (&spec->columns);
  HolRow n_rows = source != NULL ? source->n_rows : 0;
  const HolState *axis;

  *self = (HolTable){ .world = world, .spec = spec, .n_rows = n_rows, .capacity = n_rows };
  self->dead = g_malloc0 (n_rows + 1);
  if (spec->kind == HOL_STATE_TABLE)
    self->ids = copy_rows (source != NULL ? source->ids : NULL, n_rows, sizeof (HolId));

  self->columns = g_new (gpointer, n_columns);
  for (guint i = 0; i < n_columns; i++)
    self->columns[i] = copy_rows (source != NULL ? source->columns[i] : NULL, n_rows,
                                  hol_table_get_cell_size (self, i));

  while (self->n_axes < 3
         && (axis = hol_list_find (&spec->columns, axis_ids[self->n_axes])) != NULL)
    {
      self->axis_columns[self->n_axes++] = axis->name.index;
      self->on_cells = axis->type == HOL_TYPE_I32;
    }
  if (self->n_axes < 2)
    self->n_axes = self->on_cells = 0;
}

static void
table_clear (HolTable *self)
{
  HolCellIndex *index = &self->index;
  gpointer arrays[] = { self->ids,
                        self->dead,
                        self->order.items,
                        self->found.items,
                        index->first.items,
                        index->next.items,
                        index->previous.items,
                        index->box.items,
                        index->crowd.items,
                        index->occupancy.items };

  for (guint i = 0; i < G_N_ELEMENTS (arrays); i++)
    g_free (arrays[i]);
  for (guint i = 0; i < hol_list_length (&self->spec->columns); i++)
    g_free (self->columns[i]);
  g_free (self->columns);
}

/* Gives @self arrays of its own, but for the grids' cells. @source may be NULL. */
static void
allocate (HolWorld *self, HolSchema *schema, const double *values, const HolWorld *source)
{
  guint n_tables = hol_list_length (&schema->tables);

  self->schema = hol_schema_ref (schema);
  self->values = hol_values_copy (schema, values);
  self->scalars = g_new0 (double, hol_list_length (&schema->scalars));
  self->grids = g_new0 (gpointer, hol_list_length (&schema->grids));
  for (guint i = 0; i < HOL_N_MEMORIES; i++)
    self->memories[i] = source != NULL ? g_array_copy (source->memories[i])
                                       : g_array_new (FALSE, TRUE, sizeof (double));
  self->tables = g_new (HolTable, n_tables);
  for (guint i = 0; i < n_tables; i++)
    table_init (&self->tables[i], self, hol_list_get (&schema->tables, i),
                source != NULL ? &source->tables[i] : NULL);
}

HolWorld *
hol_world_new (HolSchema *schema, const double *values, guint64 seed, GError **error)
{
  g_autoptr (HolWorld) self = NULL;

  if (!hol_world_check_values (schema, values, NULL, error))
    return NULL;

  self = g_new0 (HolWorld, 1);
  allocate (self, schema, values, NULL);
  read_space (self);
  self->seed = seed;
  self->n_threads = 1;
  self->phase = HOL_PHASE_INIT;
  self->time = self->epoch_time = hol_values_get_start_time (schema, values);

  for (guint i = 0; i < hol_list_length (&schema->grids); i++)
    {
      self->grids[i] = hol_try_new_grid (get_grid_bytes (self, i));
      if (self->grids[i] == NULL)
        {
          g_set_error (error, HOL_ERROR, HOL_ERROR_LIMIT,
                       _ ("%s: there is not enough memory for the grids; use a smaller world"),
                       schema->id);
          return NULL;
        }
    }
  return g_steal_pointer (&self);
}

HolWorld *
hol_world_copy (const HolWorld *self)
{
  HolWorld *copy = g_memdup2 (self, sizeof *self);

  allocate (copy, self->schema, self->values, self);
  copy->inputs = self->inputs != NULL ? g_ptr_array_ref (self->inputs) : NULL;
  copy->mask = self->mask != NULL ? g_bytes_ref (self->mask) : NULL;
  copy->full_mask = NULL;
  for (guint i = 0; i < hol_list_length (&self->schema->scalars); i++)
    copy->scalars[i] = self->scalars[i];
  for (guint i = 0; i < hol_list_length (&self->schema->grids); i++)
    copy->grids[i] = g_memdup2 (self->grids[i], get_grid_bytes (self, i));
  return copy;
}

void
hol_world_free (HolWorld *self)
{
  for (guint i = 0; i < hol_list_length (&self->schema->tables); i++)
    table_clear (&self->tables[i]);
  for (guint i = 0; i < hol_list_length (&self->schema->grids); i++)
    g_free (self->grids[i]);
  for (guint i = 0; i < HOL_N_MEMORIES; i++)
    g_array_unref (self->memories[i]);

  g_clear_pointer (&self->inputs, g_ptr_array_unref);
  g_clear_pointer (&self->mask, g_bytes_unref);
  g_free (self->full_mask);
  g_free (self->tables);
  g_free (self->grids);
  g_free (self->scalars);
  g_free (self->values);
  hol_schema_unref (self->schema);
  g_free (self);
}

static void
start_epoch (HolWorld *self)
{
  self->epoch_step = self->step;
  self->epoch_time = self->time;
}

void
hol_world_set_values (HolWorld *self, const double *values)
{
  double time_step = hol_world_get_time_step (self);

  memcpy (self->values, values, hol_list_length (&self->schema->params) * sizeof (double));
  read_space (self);
  if (hol_world_get_time_step (self) != time_step)
    start_epoch (self);
}

double
hol_world_get_time_step (const HolWorld *self)
{
  return read_value (self, self->schema->time_step_param, 1);
}

double
hol_world_get_time_after (const HolWorld *self, guint64 n_steps)
{
  double n_elapsed = self->step + n_steps - self->epoch_step;
  double time_step = hol_world_get_time_step (self);
  double time = self->epoch_time + n_elapsed * time_step;

  /* Three steps of 0.1 are 0.3 and not 0.30000000000000004, where counting in billionths is exact.
   */
  if (rint (time_step * 1e9) / 1e9 == time_step
      && rint (self->epoch_time * 1e9) / 1e9 == self->epoch_time && fabs (time) < 1e6)
    return rint (time * 1e9) / 1e9;
  return time;
}

void
hol_world_tick (HolWorld *self, guint64 n_steps)
{
  self->time = hol_world_get_time_after (self, n_steps);
  self->step += n_steps;
  self->n_strokes = 0;
}

void
hol_world_tick_to (HolWorld *self, double time)
{
  hol_world_tick (self, 1);
  self->time = time;
  start_epoch (self);
}
