/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-tree.h"

/* Formulas that are made from other formulas. */

HolNodeId
hol_tree_reapply (HolTree *self, HolNodeId id, const HolNodeId *args)
{
  const HolNode *node = hol_tree_get (self, id);

  if (node->op == HOL_OP_IF)
    return hol_tree_if (self, args[0], args[1], args[2]);
  if (node->op == HOL_OP_LOOK_UP)
    return hol_tree_look_up (self, node->index, args[0]);
  if (node->op == HOL_OP_RECALL)
    return hol_tree_recall (self, node->index, (guint) node->value, args[0], args[1]);
  return hol_op_get_arity (node->op) == 1 ? hol_tree_unary (self, node->op, args[0])
                                          : hol_tree_binary (self, node->op, args[0], args[1]);
}

static HolNodeId
select_among (HolTree *self, HolNodeId position, const HolNodeId *options, guint first, guint end)
{
  guint middle = (first + end) / 2;
  HolNodeId is_below;
  HolNodeId below;

  if (middle == first)
    return options[first];

  is_below = hol_tree_binary (self, HOL_OP_LESS, position, hol_tree_constant (self, middle));
  below = select_among (self, position, options, first, middle);
  return hol_tree_if (self, is_below, below, select_among (self, position, options, middle, end));
}

HolNodeId
hol_tree_select (HolTree *self, HolNodeId position, const HolNodeId *options, guint n_options)
{
  return select_among (self, position, options, 0, n_options);
}

/* HOL_NO_NODE if @id has yet to be rewritten. */
static HolNodeId
get_rewritten (const HolTree *self, GHashTable *rewritten, HolNodeId id)
{
  const HolNode *node = hol_tree_get (self, id);
  gpointer found;

  if (g_hash_table_lookup_extended (rewritten, GUINT_TO_POINTER (id), NULL, &found))
    return GPOINTER_TO_UINT (found);
  return node->varies < HOL_VARIES_WITH_TIME || hol_op_get_arity (node->op) == 0 ? id : HOL_NO_NODE;
}

HolNodeId
hol_tree_substitute (HolTree *self, HolNodeId root, GHashTable *rewritten)
{
  g_autoptr (GArray) waiting = g_array_new (FALSE, FALSE, sizeof (HolNodeId));

  g_array_append_val (waiting, root);
  while (get_rewritten (self, rewritten, root) == HOL_NO_NODE)
    {
      guint n_waiting = waiting->len;
      HolNodeId id = g_array_index (waiting, HolNodeId, n_waiting - 1);
      const HolNode *node = hol_tree_get (self, id);
      HolNodeId args[G_N_ELEMENTS (node->args)] = { 0 };

      for (guint i = 0; i < hol_op_get_arity (node->op); i++)
        if ((args[i] = get_rewritten (self, rewritten, node->args[i])) == HOL_NO_NODE)
          g_array_append_vals (waiting, &node->args[i], 1);
      if (waiting->len > n_waiting)
        continue;

      g_hash_table_insert (rewritten, GUINT_TO_POINTER (id),
                           GUINT_TO_POINTER (hol_tree_reapply (self, id, args)));
      g_array_set_size (waiting, n_waiting - 1);
    }
  return get_rewritten (self, rewritten, root);
}

gboolean
hol_tree_uses (const HolTree *self, const HolNodeId *roots, guint n_roots, HolOp op)
{
  guint n_nodes;
  g_autofree guint8 *is_needed = hol_tree_find_needed (self, roots, n_roots, &n_nodes);

  for (HolNodeId id = 0; id < n_nodes; id++)
    if (is_needed[id] && hol_tree_get (self, id)->op == op)
      return TRUE;
  return FALSE;
}

gboolean
hol_tree_uses_leaf (
    const HolTree *self, const HolNodeId *roots, guint n_roots, HolOp op, guint index)
{
  guint n_nodes;
  g_autofree guint8 *is_needed = hol_tree_find_needed (self, roots, n_roots, &n_nodes);

  for (HolNodeId id = 0; id < n_nodes; id++)
    if (is_needed[id] && hol_tree_get (self, id)->op == op
        && hol_tree_get (self, id)->index == index)
      return TRUE;
  return FALSE;
}
