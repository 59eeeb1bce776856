/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-excerpt.h"

#include <equation/hol-pieces.h>

static HolNodeId
copy_node (HolExcerpt *self, const HolNode *node, const HolNodeId *args)
{
  self->reads_time |= node->op == HOL_OP_TIME;
  if (node->op == HOL_OP_CONSTANT)
    return hol_tree_constant (self->tree, node->value);
  if (node->op == HOL_OP_STATE)
    return hol_tree_leaf (self->tree, node->op,
                          g_array_append_vals (self->states, &node->index, 1)->len - 1);

  switch (hol_op_get_arity (node->op))
    {
    case 0:
      return hol_tree_leaf (self->tree, node->op, node->index);
    case 1:
      return hol_tree_unary (self->tree, node->op, args[0]);
    case 2:
      return hol_tree_binary (self->tree, node->op, args[0], args[1]);
    default:
      return hol_tree_if (self->tree, args[0], args[1], args[2]);
    }
}

/* A sum may be thousands of terms deep, so it is copied without recursion. */
static HolNodeId
copy (HolExcerpt *self, const HolTree *tree, HolNodeId formula)
{
  g_autoptr (GHashTable) copies = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) waiting = g_array_new (FALSE, FALSE, sizeof (HolNodeId));

  g_array_append_val (waiting, formula);
  while (waiting->len > 0)
    {
      guint n_waiting = waiting->len;
      HolNodeId id = g_array_index (waiting, HolNodeId, n_waiting - 1);
      const HolNode *node = hol_tree_get (tree, id);
      HolNodeId args[G_N_ELEMENTS (node->args)] = { 0 };
      gpointer found;

      for (guint i = 0; i < hol_op_get_arity (node->op); i++)
        if (g_hash_table_lookup_extended (copies, GUINT_TO_POINTER (node->args[i]), NULL, &found))
          args[i] = GPOINTER_TO_UINT (found);
        else
          g_array_append_vals (waiting, &node->args[i], 1);
      if (waiting->len > n_waiting)
        continue;

      if (!g_hash_table_contains (copies, GUINT_TO_POINTER (id)))
        g_hash_table_insert (copies, GUINT_TO_POINTER (id),
                             GUINT_TO_POINTER (copy_node (self, node, args)));
      g_array_set_size (waiting, n_waiting - 1);
    }
  return GPOINTER_TO_UINT (g_hash_table_lookup (copies, GUINT_TO_POINTER (formula)));
}

void
hol_excerpt_init (HolExcerpt *self, const HolTree *tree, HolNodeId formula)
{
  HolPieces *pieces;

  *self = (HolExcerpt){ hol_tree_new (), .states = g_array_new (FALSE, FALSE, sizeof (guint)) };
  formula = copy (self, tree, formula);
  pieces = hol_pieces_new (self->tree, &formula, 0, 1, NULL);
  self->tape = hol_tape_new (self->tree, pieces->rates, 1, 1);
  hol_pieces_free (pieces);
}

void
hol_excerpt_clear (HolExcerpt *self)
{
  g_array_unref (self->states);
  hol_tape_free (self->tape);
  hol_tree_free (self->tree);
}
