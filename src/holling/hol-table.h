/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-random.h"

G_BEGIN_DECLS

/**
 * HolTable:
 *
 * Agents, with one array for each column and rows in order of birth.
 *
 * A model's function starts with only living agents in the table. A birth adds a row at the end,
 * and a death marks its row, which the host takes out when the function returns. So rows and column
 * pointers stay good all through a function.
 *
 * To keep that promise the host sets room aside. Once a function has taken a column pointer, the
 * table can grow to 8 times the size that it had then, plus 65,536 rows. Call
 * hol_table_reserve() first if it may need more. A table that runs out of room stops the run with
 * an error when the function returns; until then, births give a spare row that is never alive.
 */

/**
 * hol_table_get_n_rows:
 * @self: a table
 *
 * Returns: the number of rows, counting agents that have died in this function
 */
HOL_API HolRow hol_table_get_n_rows (HolTable *self);

/**
 * hol_table_count:
 * @self: a table
 *
 * Returns: the number of living agents
 */
HOL_API guint hol_table_count (HolTable *self);

/**
 * hol_table_get_column:
 * @self: a table
 * @id: a column's id
 * @type: the type that it was declared with
 *
 * hol_table_get_f32() and its kin say the same with the type checked by the compiler.
 *
 * Returns: (transfer none): the column, to read or write
 */
HOL_API gpointer hol_table_get_column (HolTable *self, const char *id, HolType type);

#define hol_table_get_u8(self, id) ((guint8 *) hol_table_get_column (self, id, HOL_TYPE_U8))
#define hol_table_get_i32(self, id) ((gint32 *) hol_table_get_column (self, id, HOL_TYPE_I32))
#define hol_table_get_f32(self, id) ((float *) hol_table_get_column (self, id, HOL_TYPE_F32))
#define hol_table_get_f64(self, id) ((double *) hol_table_get_column (self, id, HOL_TYPE_F64))
#define hol_table_get_refs(self, id) ((HolId *) hol_table_get_column (self, id, HOL_TYPE_ID))

/**
 * hol_table_get_ids:
 * @self: a table of agents
 *
 * Returns: (transfer none): the column of the agents' own ids, which rise
 */
HOL_API const HolId *hol_table_get_ids (HolTable *self);

/**
 * hol_table_is_alive:
 * @self: a table
 * @row: a row
 *
 * Returns: %FALSE if the agent has died in this function
 */
HOL_API gboolean hol_table_is_alive (HolTable *self, HolRow row);

/**
 * hol_table_find:
 * @self: a table of agents
 * @id: an agent's id
 *
 * Returns: its row, or %HOL_NO_ROW if it is dead or is not in this table
 */
HOL_API HolRow hol_table_find (HolTable *self, HolId id);

/**
 * hol_table_reserve:
 * @self: a table from which this function has taken no column
 * @n_births: how many rows the function may add
 * @error: where to say that they would not fit
 *
 * Returns: whether there is room
 */
HOL_API gboolean hol_table_reserve (HolTable *self, gsize n_births, GError **error);

/**
 * hol_table_add:
 * @self: a table of agents
 *
 * Returns: the row of a new agent, with 0 in every column
 */
HOL_API HolRow hol_table_add (HolTable *self);

/**
 * hol_table_add_copy:
 * @self: a table of agents
 * @parent: a row
 *
 * Returns: the row of a new agent, with its parent's value in every column
 */
HOL_API HolRow hol_table_add_copy (HolTable *self, HolRow parent);

/**
 * hol_table_add_copies:
 * @self: a table of agents
 * @parents: (array length=n_parents): rows that are there already
 * @n_parents: how many
 *
 * Does hol_table_add_copy() for each in turn, several times as fast.
 */
HOL_API void hol_table_add_copies (HolTable *self, const HolRow *parents, guint n_parents);

/**
 * hol_table_add_copies_where:
 * @self: a table of agents
 * @breeds: (array): a byte for each row
 *
 * Adds a copy of each living agent whose byte is not 0, in their order.
 */
HOL_API void hol_table_add_copies_where (HolTable *self, const guint8 *breeds);

/**
 * hol_table_add_pair:
 * @self: a table of pairs
 * @from: an agent, of any table
 * @to: another
 */
HOL_API void hol_table_add_pair (HolTable *self, HolId from, HolId to);

/**
 * hol_table_remove:
 * @self: a table
 * @row: the agent that dies; nothing happens if it is dead already
 */
HOL_API void hol_table_remove (HolTable *self, HolRow row);

/**
 * hol_table_remove_where:
 * @self: a table
 * @dies: (array): a byte for each row
 *
 * Does hol_table_remove() for each whose byte is not 0, many times as fast.
 */
HOL_API void hol_table_remove_where (HolTable *self, const guint8 *dies);

/**
 * hol_table_clear:
 * @self: a table
 *
 * Takes out every row at once, so that the next to be added is row 0.
 */
HOL_API void hol_table_clear (HolTable *self);

/**
 * hol_table_shuffle:
 * @self: a table
 * @stream: the draws to use
 * @n_rows: (out): the number of rows returned
 *
 * Returns: (array length=n_rows) (transfer none): the rows of those alive now, in random order,
 *   until the table is shuffled again
 */
HOL_API const HolRow *hol_table_shuffle (HolTable *self, HolStream stream, guint *n_rows);

G_END_DECLS
