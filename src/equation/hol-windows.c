/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-windows.h"

typedef struct
{
  guint32 states; /* that it reads */
  guint32 users;
  gboolean moves; /* within one cell, as a map does not */
  gboolean has_difference;
  gboolean may_turn;
} Shape;

/* What diffuses stands in for its stencil, so that a window on either side of that still shows. */
static HolNodeId *
isolate (HolTree *tree, const HolNodeId *rates, guint n_rates)
{
  guint n_nodes;
  g_autofree guint8 *is_needed = hol_tree_find_needed (tree, rates, n_rates, &n_nodes);
  g_autofree HolNodeId *alone = g_new0 (HolNodeId, n_nodes);
  HolNodeId *result = g_new (HolNodeId, n_rates);

  for (HolNodeId id = 0; id < n_nodes; id++)
    if (is_needed[id])
      {
        const HolNode *node = hol_tree_get (tree, id);

        alone[id] =
            node->op == HOL_OP_STENCIL ? alone[node->args[0]] : hol_tree_rebuild (tree, id, alone);
      }

  for (guint i = 0; i < n_rates; i++)
    result[i] = alone[rates[i]];
  return result;
}

static Shape
find_shape (const HolNode *node, const Shape *shapes, guint n_states)
{
  Shape self = { .has_difference = node->op == HOL_OP_SUBTRACT || node->op == HOL_OP_LOG };

  if (node->varies != HOL_VARIES_WITH_STATE)
    return (Shape){ .moves = node->varies > HOL_VARIES_WITH_PARAMS };
  if (node->op == HOL_OP_STATE && node->index < n_states)
    return (Shape){ .states = 1U << node->index, .moves = TRUE };

  for (guint i = 0; i < hol_op_get_arity (node->op); i++)
    {
      self.states |= shapes[node->args[i]].states;
      self.moves |= shapes[node->args[i]].moves;
      self.has_difference |= shapes[node->args[i]].has_difference;
      self.may_turn |= shapes[node->args[i]].may_turn;
    }

  if (node->op == HOL_OP_MULTIPLY)
    self.may_turn |= self.has_difference && shapes[node->args[0]].states != 0
                     && shapes[node->args[1]].states != 0;
  else if (node->op == HOL_OP_POWER || node->op == HOL_OP_COSH)
    self.may_turn |= self.has_difference;
  else
    self.may_turn |= node->op == HOL_OP_SIN || node->op == HOL_OP_COS;
  return self;
}

static void
describe_switches (HolWindows *self)
{
  const HolPieces *pieces = self->pieces;
  guint n_nodes;
  g_autofree guint8 *is_needed =
      hol_tree_find_needed (pieces->tree, pieces->rates, pieces->n_states, &n_nodes);
  g_autofree Shape *shapes = g_new0 (Shape, n_nodes);

  for (HolNodeId id = 0; id < n_nodes; id++)
    if (is_needed[id])
      shapes[id] = find_shape (hol_tree_get (pieces->tree, id), shapes, pieces->n_states);

  for (guint i = 0; i < pieces->n_states; i++)
    shapes[pieces->rates[i]].users |= 1U << i;

  for (HolNodeId id = n_nodes; id-- > 0;)
    {
      const HolNode *node = hol_tree_get (pieces->tree, id);

      for (guint i = 0; i < hol_op_get_arity (node->op); i++)
        shapes[node->args[i]].users |= shapes[id].users;

      if (is_needed[id] && hol_op_is_switch (node->op)
          && pieces->switches[node->index].follows_state && shapes[node->args[0]].moves)
        {
          const Shape *level = &shapes[node->args[0]];

          self->users[node->index] = shapes[id].users;
          self->is_plain[node->index] = node->op == HOL_OP_SIGN_SWITCH && !level->may_turn
                                        && (level->states & shapes[id].users) != 0;
        }
    }
}

HolWindows *
hol_windows_new (HolTree *tree, const HolNodeId *rates, guint n_rates)
{
  g_autofree HolNodeId *alone = isolate (tree, rates, n_rates);
  HolWindows *self = g_new (HolWindows, 1);

  self->pieces = hol_pieces_new (tree, alone, n_rates, n_rates, NULL);
  self->users = g_new0 (guint32, self->pieces->n_switches + 1);
  self->is_plain = g_new0 (guint8, self->pieces->n_switches + 1);
  describe_switches (self);

  if (!hol_windows_may_open (self, NULL))
    g_clear_pointer (&self, hol_windows_free);
  return self;
}

void
hol_windows_free (HolWindows *self)
{
  g_free (self->is_plain);
  g_free (self->users);
  hol_pieces_free (self->pieces);
  g_free (self);
}

gboolean
hol_windows_may_open (const HolWindows *self, const HolEnclosure *modes)
{
  guint32 switched_rates = 0;

  for (guint i = 0; i < self->pieces->n_switches; i++)
    if (self->users[i] != 0 && (modes == NULL || modes[i].low < modes[i].high))
      {
        if (!self->is_plain[i] || (switched_rates & self->users[i]) != 0)
          return TRUE;
        switched_rates |= self->users[i];
      }
  return FALSE;
}
