/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <equation/hol-tree.h>

/* The distinct formulas that are factors of some rates. Flows often share one, as those of a
 * functional response do. Their places count from 1, and place 0 is for no factor at all. */
typedef struct
{
  GArray *nodes; /* HolNodeId */
  GHashTable *places;
} HolParts;

static inline HolParts
hol_parts_new (void)
{
  return (HolParts){ g_array_new (FALSE, FALSE, sizeof (HolNodeId)),
                     g_hash_table_new (NULL, NULL) };
}

static inline void
hol_parts_clear (HolParts *self)
{
  g_hash_table_unref (self->places);
  g_array_unref (self->nodes);
}

/* Returns the place of @node, which may be HOL_NO_NODE. */
static inline guint
hol_parts_add (HolParts *self, HolNodeId node)
{
  if (node != HOL_NO_NODE && !g_hash_table_contains (self->places, GUINT_TO_POINTER (node)))
    g_hash_table_insert (self->places, GUINT_TO_POINTER (node),
                         GUINT_TO_POINTER (g_array_append_val (self->nodes, node)->len));
  return GPOINTER_TO_UINT (g_hash_table_lookup (self->places, GUINT_TO_POINTER (node)));
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (HolParts, hol_parts_clear)
