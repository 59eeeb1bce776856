/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-world-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

guint32 *
hol_scratch_reserve (HolScratch *self, gsize n_items)
{
  if (n_items > self->capacity)
    {
      self->capacity = n_items + n_items / 2;
      self->items = g_renew (guint32, self->items, self->capacity);
    }
  return self->items;
}

/* Rows that are never written take address space and no memory. A realloc() that copies would write
 * them all, so they are cut off first. */
static gboolean
resize (const HolTable *self, gpointer *array, gsize cell_size, gsize capacity)
{
  gpointer used = g_realloc_n (*array, self->n_rows + 1, cell_size);
  gpointer resized = g_try_realloc_n (used, capacity + 1, cell_size);

  *array = resized != NULL ? resized : g_realloc_n (used, self->capacity + 1, cell_size);
  return resized != NULL;
}

static gboolean
make_room (HolTable *self, gsize n_rows)
{
  gsize capacity = MIN (n_rows + n_rows / 2, HOL_MAX_ROWS);

  if (n_rows <= self->capacity)
    return TRUE;

  if (!resize (self, (gpointer *) &self->dead, 1, capacity)
      || (self->ids != NULL && !resize (self, (gpointer *) &self->ids, sizeof (HolId), capacity)))
    return FALSE;

  for (guint i = 0; i < hol_list_length (&self->spec->columns); i++)
    if (!resize (self, &self->columns[i], hol_table_get_cell_size (self, i), capacity))
      return FALSE;

  self->capacity = capacity;
  return TRUE;
}

static gboolean
grow (HolTable *self, gsize n_births, GError **error)
{
  const char *id = self->spec->name.id;
  gsize row_size = sizeof (HolId);
  gsize n_rows = self->n_rows + MIN (n_births, HOL_MAX_ROWS + 1);

  for (guint i = 0; i < hol_list_length (&self->spec->columns); i++)
    row_size += hol_table_get_cell_size (self, i);

  if (n_rows > HOL_MAX_ROWS)
    g_set_error (error, HOL_ERROR, HOL_ERROR_LIMIT,
                 _ ("\"%s\" would pass the limit of 50 million in a table"), id);
  else if (self->is_lent && n_rows > self->row_limit)
    g_set_error (
        error, HOL_ERROR, HOL_ERROR_LIMIT,
        _ ("\"%s\" grew too fast in one call: the model must call hol_table_reserve() before it takes a column"),
        id);
  else if (n_rows > self->capacity
           && (n_rows * row_size > hol_get_machine_memory () || !make_room (self, n_rows)))
    g_set_error (error, HOL_ERROR, HOL_ERROR_LIMIT,
                 _ ("there is not enough memory for %zu rows of \"%s\""), n_rows, id);
  else
    {
      self->row_limit = MAX (self->row_limit, n_rows);
      return TRUE;
    }
  return FALSE;
}

/* Sets room aside before the first pointer leaves, because nothing may move afterwards. */
static void
lend (HolTable *self)
{
  gsize wanted = MIN ((gsize) self->n_rows * HOL_TABLE_GROWTH + HOL_TABLE_SPARE_ROWS, HOL_MAX_ROWS);

  if (self->is_lent)
    return;

  self->row_limit = make_room (self, wanted) ? MAX (self->row_limit, wanted) : self->capacity;
  self->is_lent = TRUE;
}

HolRow
hol_table_get_n_rows (HolTable *self)
{
  return self->n_rows;
}

guint
hol_table_count (HolTable *self)
{
  return self->n_rows - self->n_dead;
}

gpointer
hol_table_get_column (HolTable *self, const char *id, HolType type)
{
  const HolState *column = hol_list_find (&self->spec->columns, id);

  if (column == NULL || column->type != type)
    {
      hol_world_fail (self->world, HOL_ERROR_FAILED, _ ("\"%s\" has no column \"%s\" of that type"),
                      self->spec->name.id, id);
      return hol_world_refuse_pointer (self->world);
    }

  lend (self);
  return self->columns[column->name.index];
}

const HolId *
hol_table_get_ids (HolTable *self)
{
  g_return_val_if_fail (self->ids != NULL, NULL);

  lend (self);
  return self->ids;
}

gboolean
hol_table_is_alive (HolTable *self, HolRow row)
{
  return hol_table_row_lives (self, row);
}

HolRow
hol_table_find (HolTable *self, HolId id)
{
  g_return_val_if_fail (self->ids != NULL, HOL_NO_ROW);

  return hol_table_find_row (self, id);
}

gboolean
hol_table_reserve (HolTable *self, gsize n_births, GError **error)
{
  return grow (self, n_births, error);
}

/* Adds a row whose columns are not yet set. Returns the spare row if there is no room. */
static HolRow
append (HolTable *self)
{
  HolWorld *world = self->world;
  HolRow row = self->n_rows;

  if (G_UNLIKELY (row >= (self->is_lent ? self->row_limit : self->capacity))
      && (world->failure != NULL || !grow (self, 1, &world->failure)))
    row = self->capacity;
  else
    self->n_rows++;

  self->dead[row] = FALSE;
  if (self->ids != NULL)
    self->ids[row] = ++world->last_id;
  return row;
}

/* Inlined with a constant @size, this is one move instead of a call. */
static inline void
copy_cell (guint8 *column, HolRow row, HolRow parent, gsize size)
{
  if (parent == HOL_NO_ROW)
    memset (column + row * size, 0, size);
  else
    memmove (column + row * size, column + parent * size, size);
}

/* Copies the row @parent, or zeroes if it is HOL_NO_ROW. */
static HolRow
add_row (HolTable *self, HolRow parent)
{
  HolRow row = append (self);

  for (guint i = 0; i < hol_list_length (&self->spec->columns); i++)
    {
      gpointer column = self->columns[i];

      switch (hol_table_get_cell_size (self, i))
        {
        case 1:
          copy_cell (column, row, parent, 1);
          break;
        case 4:
          copy_cell (column, row, parent, 4);
          break;
        default:
          copy_cell (column, row, parent, 8);
        }
    }

  if (row < self->n_rows)
    hol_table_index_row (self, row);
  return row;
}

HolRow
hol_table_add (HolTable *self)
{
  g_return_val_if_fail (self->ids != NULL, self->capacity);

  return add_row (self, HOL_NO_ROW);
}

HolRow
hol_table_add_copy (HolTable *self, HolRow parent)
{
  g_return_val_if_fail (self->ids != NULL && parent <= self->capacity, self->capacity);

  return add_row (self, parent);
}

static inline void
copy_cells (guint8 *column, HolRow first, const HolRow *parents, guint n_parents, gsize size)
{
  for (gsize i = 0; i < n_parents; i++)
    memcpy (column + (first + i) * size, column + parents[i] * size, size);
}

void
hol_table_add_copies (HolTable *self, const HolRow *parents, guint n_parents)
{
  HolWorld *world = self->world;
  HolRow first = self->n_rows;
  HolId last_id = world->last_id;
  HolRow last_parent = 0;

  for (guint i = 0; i < n_parents; i++)
    last_parent = MAX (last_parent, parents[i]);
  if (n_parents == 0 || world->failure != NULL)
    return;

  g_return_if_fail (self->ids != NULL && last_parent < first);

  if (!grow (self, n_parents, &world->failure))
    return;

  for (guint i = 0; i < hol_list_length (&self->spec->columns); i++)
    switch (hol_table_get_cell_size (self, i))
      {
      case 1:
        copy_cells (self->columns[i], first, parents, n_parents, 1);
        break;
      case 4:
        copy_cells (self->columns[i], first, parents, n_parents, 4);
        break;
      default:
        copy_cells (self->columns[i], first, parents, n_parents, 8);
      }

  memset (self->dead + first, FALSE, n_parents);
  for (guint i = 0; i < n_parents; i++)
    self->ids[first + i] = last_id + 1 + i;
  world->last_id += n_parents;
  self->n_rows += n_parents;

  if (self->index.is_tracked)
    for (HolRow row = first; row < self->n_rows; row++)
      hol_table_index_row (self, row);
}

void
hol_table_add_copies_where (HolTable *self, const guint8 *breeds)
{
  g_autofree HolRow *parents = g_new (HolRow, self->n_rows + 1);
  const guint8 *dead = self->dead;
  guint n_parents = 0;

  for (HolRow row = 0, end = self->n_rows; row < end; row++)
    {
      parents[n_parents] = row;
      n_parents += (breeds[row] != 0) & !dead[row];
    }
  hol_table_add_copies (self, parents, n_parents);
}

void
hol_table_add_pair (HolTable *self, HolId from, HolId to)
{
  HolRow row;

  g_return_if_fail (self->spec->kind == HOL_STATE_PAIRS);

  row = add_row (self, HOL_NO_ROW);
  ((HolId *) self->columns[0])[row] = from;
  ((HolId *) self->columns[1])[row] = to;
}

void
hol_table_remove (HolTable *self, HolRow row)
{
  if (!hol_table_row_lives (self, row))
    return;

  hol_table_unindex_row (self, row);
  self->dead[row] = TRUE;
  self->n_dead++;
}

/* Returns how many have died. */
HOL_VECTORIZED static guint
mark_dead (guint8 *restrict dead, const guint8 *restrict dies, gsize n_rows)
{
  guint n_died = 0;

  for (gsize row = 0; row < n_rows; row++)
    {
      guint8 dies_now = (dies[row] != 0) & (dead[row] == 0);

      dead[row] |= dies_now;
      n_died += dies_now;
    }
  return n_died;
}

void
hol_table_remove_where (HolTable *self, const guint8 *dies)
{
  if (!self->index.is_tracked)
    self->n_dead += mark_dead (self->dead, dies, self->n_rows);
  else
    for (HolRow row = 0; row < self->n_rows; row++)
      if (dies[row])
        hol_table_remove (self, row);
}

void
hol_table_clear (HolTable *self)
{
  HolCellIndex *index = &self->index;

  self->n_rows = 0;
  self->n_dead = 0;
  index->is_built = FALSE;
  if (index->has_occupancy)
    memset (index->occupancy.items, 0, self->world->n_cells * sizeof (guint32));
}

const HolRow *
hol_table_shuffle (HolTable *self, HolStream stream, guint *n_rows)
{
  HolRow *order = hol_scratch_reserve (&self->order, self->n_rows + 1);
  const guint8 *dead = self->dead;
  guint n = 0;

  if (self->n_dead == 0)
    for (HolRow end = self->n_rows; n < end; n++)
      order[n] = n;
  else
    for (HolRow row = 0, end = self->n_rows; row < end; row++)
      {
        order[n] = row;
        n += !dead[row];
      }
  hol_random_shuffle_rows (stream, order, n);

  *n_rows = n;
  return order;
}
