/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-tree.h"

static HolNodeId
copy_node (HolTree *self, const HolTree *other, const HolNode *node, const HolNodeId *copies)
{
  const HolNodeId *args = node->args;

  if (node->op == HOL_OP_LOOK_UP)
    return hol_tree_look_up (self,
                             hol_tree_add_table (self, g_array_copy ((GArray *) hol_tree_get_table (
                                                           other, node->index))),
                             copies[args[0]]);

  if (node->op == HOL_OP_CONSTANT && node->index != 0)
    return hol_tree_fault (self, node->index);

  switch (hol_op_get_arity (node->op))
    {
    case 0:
      return node->op == HOL_OP_CONSTANT ? hol_tree_constant (self, node->value)
                                         : hol_tree_leaf (self, node->op, node->index);
    case 1:
      return hol_tree_unary (self, node->op, copies[args[0]]);
    case 2:
      return hol_tree_binary (self, node->op, copies[args[0]], copies[args[1]]);
    default:
      return hol_tree_if (self, copies[args[0]], copies[args[1]], copies[args[2]]);
    }
}

HolNodeId *
hol_tree_import (HolTree *self, const HolTree *other, const HolNodeId *roots, guint n_roots)
{
  guint n_nodes;
  g_autofree guint8 *is_needed = hol_tree_find_needed (other, roots, n_roots, &n_nodes);
  g_autofree HolNodeId *copies = g_new0 (HolNodeId, n_nodes + 1);
  HolNodeId *result = g_new (HolNodeId, n_roots);

  for (HolNodeId id = 0; id < n_nodes; id++)
    if (is_needed[id])
      copies[id] = copy_node (self, other, hol_tree_get (other, id), copies);
  for (guint i = 0; i < n_roots; i++)
    result[i] = copies[roots[i]];
  return result;
}
