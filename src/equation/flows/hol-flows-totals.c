/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A rate such as b*s*i/N reads every state, through their total N. Kept as a count of its own, that
 * costs nothing to add up, and stays put while individuals move from one class to another. */

#include "hol-flows-private.h"

#define LEAST_MEMBERS 6

/* A sum, as its plain states and all the rest. Either may be HOL_NO_NODE. */
typedef struct
{
  HolNodeId states;
  HolNodeId others;
  guint n_members;
} Split;

typedef struct
{
  HolFlows *flows;
  guint n_states;
  Split *splits;
  HolNodeId *rewritten; /* of each node, once something other than a sum has read it */
} Rewriter;

static HolNodeId
add (HolTree *tree, HolNodeId a, HolNodeId b)
{
  if (a == HOL_NO_NODE || b == HOL_NO_NODE)
    return a == HOL_NO_NODE ? b : a;
  return hol_tree_binary (tree, HOL_OP_ADD, a, b);
}

static GArray *
list_members (const HolTree *tree, HolNodeId sum)
{
  g_autoptr (GArray) waiting = g_array_new (FALSE, FALSE, sizeof (HolNodeId));
  GArray *members = g_array_new (FALSE, FALSE, sizeof (guint));

  g_array_append_val (waiting, sum);
  for (guint i = 0; i < waiting->len; i++)
    {
      const HolNode *node = hol_tree_get (tree, g_array_index (waiting, HolNodeId, i));

      if (node->op == HOL_OP_STATE)
        g_array_append_vals (members, &node->index, 1);
      else
        g_array_append_vals (waiting, node->args, 2);
    }
  return members;
}

static HolNodeId
rewrite (Rewriter *self, HolNodeId id)
{
  HolTree *tree = self->flows->tree;
  GPtrArray *totals = self->flows->totals;
  Split split = self->splits[id];

  if (self->rewritten[id] != HOL_NO_NODE)
    return self->rewritten[id];

  if (split.n_members >= LEAST_MEMBERS)
    {
      g_ptr_array_add (totals, list_members (tree, split.states));
      split.states = hol_tree_leaf (tree, HOL_OP_STATE, self->n_states + totals->len - 1);
    }
  return self->rewritten[id] = add (tree, split.others, split.states);
}

static Split
split_node (Rewriter *self, HolNodeId id)
{
  HolTree *tree = self->flows->tree;
  const HolNode *node = hol_tree_get (tree, id);
  Split a = self->splits[node->args[0]];
  Split b = self->splits[node->args[1]];

  if (node->op == HOL_OP_STATE)
    return (Split){ id, HOL_NO_NODE, 1 };
  if (node->op == HOL_OP_ADD && a.n_members + b.n_members <= self->n_states)
    return (Split){ add (tree, a.states, b.states), add (tree, a.others, b.others),
                    a.n_members + b.n_members };

  for (guint i = 0; i < hol_op_get_arity (node->op); i++)
    rewrite (self, node->args[i]);
  return (Split){ HOL_NO_NODE, hol_tree_rebuild (tree, id, self->rewritten) };
}

/* Whatever a flow does to a member, it does to the total. */
static void
add_changes (HolFlows *self, guint n_states)
{
  g_autoptr (GPtrArray) memberships =
      g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);

  while (memberships->len < n_states)
    g_ptr_array_add (memberships, g_array_new (FALSE, FALSE, sizeof (guint)));
  for (guint total = 0; total < self->totals->len; total++)
    {
      const GArray *members = self->totals->pdata[total];

      for (guint i = 0; i < members->len; i++)
        g_array_append_val (memberships->pdata[g_array_index (members, guint, i)], total);
    }

  for (guint i = 0; i < self->list->len; i++)
    {
      HolFlow *flow = self->list->pdata[i];
      g_autoptr (GArray) own = g_array_copy (flow->changes);

      for (guint j = 0; j < own->len; j++)
        {
          HolFlowChange change = g_array_index (own, HolFlowChange, j);
          const GArray *totals = memberships->pdata[change.state];

          for (guint k = 0; k < totals->len; k++)
            hol_flow_add_change (flow, n_states + g_array_index (totals, guint, k), change.amount);
        }
    }
}

void
hol_flows_count_totals (HolFlows *self, guint n_states)
{
  g_autoptr (GArray) rests = g_array_new (FALSE, FALSE, sizeof (HolNodeId));
  g_autofree guint8 *is_needed = NULL;
  Rewriter rewriter = { self, n_states };
  guint n_nodes;

  for (guint i = 0; i < self->list->len; i++)
    if (hol_flows_get (self, i)->rest != HOL_NO_NODE)
      g_array_append_vals (rests, &hol_flows_get (self, i)->rest, 1);

  is_needed = hol_tree_find_needed (self->tree, (HolNodeId *) rests->data, rests->len, &n_nodes);
  rewriter.splits = g_new0 (Split, n_nodes + 1);
  rewriter.rewritten = g_new (HolNodeId, n_nodes + 1);
  for (HolNodeId id = 0; id < n_nodes; id++)
    {
      rewriter.rewritten[id] = HOL_NO_NODE;
      if (is_needed[id])
        rewriter.splits[id] = split_node (&rewriter, id);
    }

  for (guint i = 0; i < self->list->len; i++)
    {
      HolFlow *flow = self->list->pdata[i];

      if (flow->rest != HOL_NO_NODE)
        flow->rest = rewrite (&rewriter, flow->rest);
    }
  if (self->totals->len > 0)
    add_changes (self, n_states);

  g_free (rewriter.rewritten);
  g_free (rewriter.splits);
}
