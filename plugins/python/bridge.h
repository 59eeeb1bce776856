/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <holling/holling.h>

/* What holling/_c.py calls beside libholling itself: the loops that would be slow in Python, and
 * what must happen without Python. Nothing here depends on a version of Python or NumPy. */

/* Registers the type HolPythonPlugin, which claims ".py" for @read. */
HOL_API void bridge_register_plugin (HolReadFunc read);

/* The last reference to a model may go on the window's thread, which must not wait for Python.
 * So its number is only noted, and Python asks later. Taking gives NULL when there are no more. */
HOL_API void bridge_retire_model (gpointer number);
HOL_API gpointer bridge_take_retired_model (void);

typedef enum
{
  BRIDGE_UNIFORM,
  BRIDGE_INTEGER,
  BRIDGE_NORMAL,
  BRIDGE_BINOMIAL,
  BRIDGE_POISSON,
} BridgeDistribution;

HOL_API void
bridge_open_draws (HolStream stream, const guint64 *counters, HolRandom *draws, gsize n_draws);

/* Each has its own first argument if @has_firsts, and otherwise all share one. So with the second.
 */
HOL_API void bridge_draw (BridgeDistribution distribution,
                          HolRandom *draws,
                          const double *firsts,
                          gboolean has_firsts,
                          const double *seconds,
                          gboolean has_seconds,
                          double *values,
                          gsize n_draws);

HOL_API void bridge_get_alive (HolTable *table, guint8 *alive);
HOL_API void bridge_add (HolTable *table, gsize n_agents);
HOL_API void bridge_add_copies (HolTable *table, const gint64 *parents, gsize n_parents);
HOL_API void bridge_add_pairs (HolTable *table, const HolId *from, const HolId *to, gsize n_pairs);
HOL_API void bridge_remove (HolTable *table, const gint64 *rows, gsize n_rows);

/* Places the rows from @first on: in a disc, or anywhere if @centre is NULL. */
HOL_API void bridge_scatter (
    HolWorld *world, HolTable *table, HolRow first, const HolPoint *centre, double radius);

/* Does hol_table_hop() for each row, with its own draws. */
HOL_API void bridge_hop (HolTable *table, HolRandom *draws, HolMetric metric, const float *weights);

/* For each row of @table, with -1 for none. Nobody is its own neighbour, and the dead have none. */
HOL_API void bridge_find_nearest (
    HolTable *table, HolTable *others, HolMetric metric, double radius, gint64 *nearest);
