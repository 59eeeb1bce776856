/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "bridge.h"

void
bridge_get_alive (HolTable *table, guint8 *alive)
{
  for (HolRow row = 0; row < hol_table_get_n_rows (table); row++)
    alive[row] = hol_table_is_alive (table, row);
}

void
bridge_add (HolTable *table, gsize n_agents)
{
  for (gsize i = 0; i < n_agents; i++)
    hol_table_add (table);
}

void
bridge_add_copies (HolTable *table, const gint64 *parents, gsize n_parents)
{
  for (gsize i = 0; i < n_parents; i++)
    hol_table_add_copy (table, parents[i]);
}

void
bridge_add_pairs (HolTable *table, const HolId *from, const HolId *to, gsize n_pairs)
{
  for (gsize i = 0; i < n_pairs; i++)
    hol_table_add_pair (table, from[i], to[i]);
}

void
bridge_remove (HolTable *table, const gint64 *rows, gsize n_rows)
{
  for (gsize i = 0; i < n_rows; i++)
    hol_table_remove (table, rows[i]);
}

void
bridge_scatter (
    HolWorld *world, HolTable *table, HolRow first, const HolPoint *centre, double radius)
{
  HolStream stream = hol_world_get_stream (world, "place");
  const HolId *ids = hol_table_get_ids (table);

  for (HolRow row = first; row < hol_table_get_n_rows (table); row++)
    {
      HolRandom random = hol_random_open (stream, ids[row]);

      hol_table_move (table, row,
                      centre != NULL ? hol_world_pick_point (world, &random, *centre, radius)
                                     : hol_world_pick_anywhere (world, &random));
    }
}

void
bridge_hop (HolTable *table, HolRandom *draws, HolMetric metric, const float *weights)
{
  for (HolRow row = 0; row < hol_table_get_n_rows (table); row++)
    hol_table_hop (table, row, &draws[row], metric, weights);
}

static gboolean
is_other (HolRow row, gpointer own_row)
{
  return row != *(const HolRow *) own_row;
}

void
bridge_find_nearest (
    HolTable *table, HolTable *others, HolMetric metric, double radius, gint64 *nearest)
{
  HolRowFunc accept = table == others ? is_other : NULL;

  for (HolRow row = 0; row < hol_table_get_n_rows (table); row++)
    {
      HolPoint at = hol_table_get_position (table, row);
      HolRow found = hol_table_is_alive (table, row)
                         ? hol_table_find_nearest (others, metric, at, radius, accept, &row)
                         : HOL_NO_ROW;

      nearest[row] = found != HOL_NO_ROW ? (gint64) found : -1;
    }
}
