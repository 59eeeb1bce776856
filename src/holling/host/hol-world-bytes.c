/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-world-bytes.h"
#include "hol-grid-memory.h"
#include "hol-values.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* The bytes are a GVariant: the format's version, the clock, each parameter's id and value, and
 * each part's name, type and items. */
#define VERSION 1
#define CLOCK_FORMAT "(ttdtdubt)"

G_STATIC_ASSERT (G_BYTE_ORDER == G_LITTLE_ENDIAN);

static const char *const memory_names[HOL_N_MEMORIES] = { "(past)", "(triggers)", "(firings)",
                                                          "(pace)" };

static void
part_clear (gpointer part)
{
  g_free (((HolPart *) part)->name);
}

static void
add_part (GArray *parts, const HolState *spec, gpointer items, gsize n_items)
{
  HolPart part = { g_strdup (spec->name.id), spec->type, NULL, items, n_items };

  g_array_append_val (parts, part);
}

static void
add_column (GArray *parts, HolTable *table, const char *id, HolType type, gpointer items)
{
  HolPart part = { g_strconcat (table->spec->name.id, ".", id, NULL), type, table, items,
                   table->n_rows };

  g_array_append_val (parts, part);
}

GArray *
hol_world_list_parts (const HolWorld *self)
{
  const HolSchema *schema = self->schema;
  GArray *parts = g_array_new (FALSE, FALSE, sizeof (HolPart));

  g_array_set_clear_func (parts, part_clear);
  for (guint i = 0; i < hol_list_length (&schema->scalars); i++)
    add_part (parts, hol_list_get (&schema->scalars, i), &self->scalars[i], 1);
  for (guint i = 0; i < hol_list_length (&schema->grids); i++)
    add_part (parts, hol_list_get (&schema->grids, i), self->grids[i], self->n_cells);

  for (guint i = 0; i < hol_list_length (&schema->tables); i++)
    {
      HolTable *table = &self->tables[i];

      if (table->ids != NULL)
        add_column (parts, table, "id", HOL_TYPE_ID, table->ids);
      for (guint j = 0; j < hol_list_length (&table->spec->columns); j++)
        {
          const HolState *column = hol_list_get (&table->spec->columns, j);

          add_column (parts, table, column->name.id, column->type, table->columns[j]);
        }
    }

  for (guint i = 0; i < HOL_N_MEMORIES; i++)
    if (self->memories[i]->len > 0)
      add_part (parts, &(HolState){ { (char *) memory_names[i] }, .type = HOL_TYPE_F64 },
                self->memories[i]->data, self->memories[i]->len);
  return parts;
}

static gsize
get_part_size (const HolPart *part)
{
  return part->n_items * hol_type_get_size (part->type);
}

GVariant *
hol_world_to_variant (const HolWorld *self)
{
  GVariantBuilder values = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(sd)"));
  GVariantBuilder arrays = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(syay)"));
  g_autoptr (GArray) parts = hol_world_list_parts (self);

  for (guint i = 0; i < hol_list_length (&self->schema->params); i++)
    {
      const HolParam *param = hol_list_get (&self->schema->params, i);

      g_variant_builder_add (&values, "(sd)", param->name.id, self->values[i]);
    }

  for (guint i = 0; i < parts->len; i++)
    {
      const HolPart *part = &g_array_index (parts, HolPart, i);

      g_variant_builder_add (&arrays, "(sy@ay)", part->name, part->type,
                             g_variant_new_from_data (G_VARIANT_TYPE_BYTESTRING, part->items,
                                                      get_part_size (part), TRUE, NULL, NULL));
    }

  return g_variant_new (HOL_WORLD_TYPE, VERSION, self->seed, self->step, self->time,
                        self->epoch_step, self->epoch_time, self->n_strokes,
                        self->is_finished != FALSE, self->last_id, &values, &arrays);
}

GBytes *
hol_world_to_bytes (const HolWorld *self)
{
  g_autoptr (GVariant) whole = g_variant_ref_sink (hol_world_to_variant (self));

  return g_variant_get_data_as_bytes (whole);
}

static gboolean
refuse (const HolSchema *schema, const char *part, GError **error)
{
  g_set_error (error, HOL_ERROR, HOL_ERROR_FILE,
               _ ("%s: the saved state is damaged, or is of another revision of the model (%s)"),
               schema->id, part);
  return FALSE;
}

static gboolean
read_values (const HolSchema *schema, GVariant *saved, double *values, GError **error)
{
  if (g_variant_n_children (saved) != hol_list_length (&schema->params))
    return refuse (schema, _ ("the number of parameters"), error);

  for (guint i = 0; i < hol_list_length (&schema->params); i++)
    {
      const HolParam *param = hol_list_get (&schema->params, i);
      const char *id;

      g_variant_get_child (saved, i, "(&sd)", &id, &values[i]);
      if (!g_str_equal (id, param->name.id) || !hol_param_check (param, values[i], NULL))
        return refuse (schema, param->name.id, error);
    }
  return TRUE;
}

static gboolean
read_clock (HolWorld *self, GVariant *saved, GError **error)
{
  g_variant_get (saved, CLOCK_FORMAT, &self->seed, &self->step, &self->time, &self->epoch_step,
                 &self->epoch_time, &self->n_strokes, &self->is_finished, &self->last_id);

  return (isfinite (self->time) && isfinite (self->epoch_time) && self->epoch_step <= self->step)
         || refuse (self->schema, _ ("the clock"), error);
}

/* Like every table, it gets one spare row. */
static void
resize_table (HolTable *table, HolRow n_rows)
{
  gsize capacity = (gsize) n_rows + 1;

  table->n_rows = table->capacity = n_rows;
  table->dead = memset (g_realloc (table->dead, capacity), FALSE, capacity);
  if (table->ids != NULL)
    table->ids = g_renew (HolId, table->ids, capacity);
  for (guint i = 0; i < hol_list_length (&table->spec->columns); i++)
    table->columns[i] =
        g_realloc_n (table->columns[i], capacity, hol_table_get_cell_size (table, i));
}

static void
size_memories (HolWorld *self, GVariant *saved)
{
  for (guint kind = 0; kind < HOL_N_MEMORIES; kind++)
    g_array_set_size (self->memories[kind], 0);

  for (gsize i = 0; i < g_variant_n_children (saved); i++)
    {
      g_autoptr (GVariant) items = NULL;
      const char *name;

      g_variant_get_child (saved, i, "(&sy@ay)", &name, NULL, &items);
      for (guint kind = 0; kind < HOL_N_MEMORIES; kind++)
        if (g_str_equal (name, memory_names[kind]))
          g_array_set_size (self->memories[kind], g_variant_get_size (items) / sizeof (double));
    }
}

/* The first part of each table, which holds ids, says how many rows it has. */
static gboolean
size_tables (HolWorld *self, GVariant *saved, GError **error)
{
  g_autoptr (GArray) parts = hol_world_list_parts (self);
  const HolTable *previous = NULL;

  if (g_variant_n_children (saved) != parts->len)
    return refuse (self->schema, _ ("the number of variables"), error);

  for (guint i = 0; i < parts->len; i++)
    {
      const HolPart *part = &g_array_index (parts, HolPart, i);
      g_autoptr (GVariant) items = NULL;
      gsize n_rows;

      if (part->table == NULL || part->table == previous)
        continue;

      g_variant_get_child (saved, i, "(&sy@ay)", NULL, NULL, &items);
      n_rows = g_variant_get_size (items) / sizeof (HolId);
      if (n_rows > HOL_MAX_ROWS)
        return refuse (self->schema, part->name, error);

      resize_table (part->table, n_rows);
      previous = part->table;
    }
  return TRUE;
}

static gboolean
read_parts (HolWorld *self, GVariant *saved, GError **error)
{
  g_autoptr (GArray) parts = hol_world_list_parts (self);

  for (guint i = 0; i < parts->len; i++)
    {
      const HolPart *part = &g_array_index (parts, HolPart, i);
      g_autoptr (GVariant) items = NULL;
      const char *name;
      guchar type;

      g_variant_get_child (saved, i, "(&sy@ay)", &name, &type, &items);
      if (!g_str_equal (name, part->name) || !hol_type_can_hold (part->type, type)
          || g_variant_get_size (items) != part->n_items * hol_type_get_size (type))
        return refuse (self->schema, part->name, error);

      if (type != part->type)
        {
          g_autofree gpointer aligned =
              g_memdup2 (g_variant_get_data (items), g_variant_get_size (items));

          hol_convert_cells (part->items, part->type, aligned, type, part->n_items);
        }
      else if (part->n_items > 0)
        g_variant_store (items, part->items);
    }
  return TRUE;
}

/* Searches rely on rising ids, and models index their grids by the cells of their agents. */
static gboolean
is_row_sound (const HolTable *table, HolRow row)
{
  const HolWorld *world = table->world;
  HolPoint at = hol_table_read_position (table, row);

  if (table->ids[row] <= (row > 0 ? table->ids[row - 1] : HOL_NO_ID)
      || table->ids[row] > world->last_id)
    return FALSE;

  return !table->on_cells
         || (at.x >= 0 && at.x < world->size[0] && at.y >= 0 && at.y < world->size[1]);
}

static gboolean
check_agents (const HolWorld *self, GError **error)
{
  for (guint i = 0; i < hol_list_length (&self->schema->tables); i++)
    {
      const HolTable *table = &self->tables[i];

      for (HolRow row = 0; table->ids != NULL && row < table->n_rows; row++)
        if (!is_row_sound (table, row))
          return refuse (self->schema, table->spec->name.id, error);
    }
  return TRUE;
}

/* NULL if they are refused. */
static double *
dup_values (const HolSchema *schema, GVariant *whole, GError **error)
{
  g_autofree double *values = hol_values_new (schema);
  g_autoptr (GVariant) saved = NULL;
  guint32 version;

  g_variant_get (whole, "(ur@a(sd)*)", &version, NULL, &saved, NULL);
  if (version != VERSION)
    refuse (schema, _ ("the version of its format"), error);
  else if (read_values (schema, saved, values, error))
    return g_steal_pointer (&values);
  return NULL;
}

gboolean
hol_world_read_variant (HolWorld *self, GVariant *whole, GError **error)
{
  g_autofree double *values = dup_values (self->schema, whole, error);
  g_autoptr (GVariant) clock = g_variant_get_child_value (whole, 1);
  g_autoptr (GVariant) parts = g_variant_get_child_value (whole, 3);

  if (values == NULL)
    return FALSE;

  hol_world_set_values (self, values);
  size_memories (self, parts);
  return read_clock (self, clock, error) && size_tables (self, parts, error)
         && read_parts (self, parts, error);
}

HolWorld *
hol_world_from_bytes (HolSchema *schema, GBytes *bytes, GError **error)
{
  g_autoptr (GVariant) whole =
      g_variant_ref_sink (g_variant_new_from_bytes (G_VARIANT_TYPE (HOL_WORLD_TYPE), bytes, FALSE));
  g_autofree double *values = dup_values (schema, whole, error);
  g_autoptr (HolWorld) self = values != NULL ? hol_world_new (schema, values, 0, error) : NULL;

  if (self == NULL || !hol_world_read_variant (self, whole, error) || !check_agents (self, error))
    return NULL;
  return g_steal_pointer (&self);
}
