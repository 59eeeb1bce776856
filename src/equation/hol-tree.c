/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-tree.h"

#include <math.h>

/* Past this, repeated multiplication is less exact than pow(). */
#define MAX_MULTIPLIED_POWER 8

struct _HolTree
{
  GPtrArray *nodes;
  GHashTable *ids; /* by node */
  GPtrArray *tables;
};

static guint64
get_bits (double value)
{
  guint64 bits;

  memcpy (&bits, &value, sizeof bits);
  return bits;
}

static guint
hash_node (gconstpointer key)
{
  const HolNode *node = key;
  guint64 parts[] = { node->op,      node->args[0], node->args[1],
                      node->args[2], node->index,   get_bits (node->value) };
  guint64 hash = 0;

  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    hash = (hash ^ (hash >> 32) ^ parts[i]) * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15);
  return hash >> 32;
}

static gboolean
nodes_equal (gconstpointer first, gconstpointer second)
{
  const HolNode *a = first;
  const HolNode *b = second;

  return a->op == b->op && memcmp (a->args, b->args, sizeof a->args) == 0 && a->index == b->index
         && get_bits (a->value) == get_bits (b->value);
}

HolTree *
hol_tree_new (void)
{
  HolTree *self = g_new (HolTree, 1);

  self->nodes = g_ptr_array_new_with_free_func (g_free);
  self->ids = g_hash_table_new (hash_node, nodes_equal);
  self->tables = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  return self;
}

void
hol_tree_free (HolTree *self)
{
  g_ptr_array_unref (self->tables);
  g_hash_table_unref (self->ids);
  g_ptr_array_unref (self->nodes);
  g_free (self);
}

const HolNode *
hol_tree_get (const HolTree *self, HolNodeId id)
{
  return g_ptr_array_index (self->nodes, id);
}

static HolNodeId
intern (HolTree *self, const HolNode *node)
{
  gpointer id;
  HolNode *copy;

  if (g_hash_table_lookup_extended (self->ids, node, NULL, &id))
    return GPOINTER_TO_UINT (id);

  copy = g_memdup2 (node, sizeof *node);
  g_hash_table_insert (self->ids, copy, GUINT_TO_POINTER (self->nodes->len));
  g_ptr_array_add (self->nodes, copy);
  return self->nodes->len - 1;
}

HolNodeId
hol_tree_constant (HolTree *self, double value)
{
  return intern (self, &(HolNode){ .op = HOL_OP_CONSTANT, .value = value });
}

HolNodeId
hol_tree_fault (HolTree *self, HolFault fault)
{
  return intern (self, &(HolNode){ .op = HOL_OP_CONSTANT, .index = fault, .value = NAN });
}

HolNodeId
hol_tree_leaf (HolTree *self, HolOp op, guint index)
{
  HolNode node = { .op = op, .varies = HOL_VARIES_WITH_STATE, .index = index };

  if (op == HOL_OP_PARAM || op == HOL_OP_SCALAR)
    node.varies = HOL_VARIES_WITH_PARAMS;
  else if (op == HOL_OP_TIME)
    node.varies = HOL_VARIES_WITH_TIME;
  return intern (self, &node);
}

static HolNodeId
apply (HolTree *self, HolOp op, HolNodeId a, HolNodeId b, HolNodeId c)
{
  HolNode node = { .op = op, .args = { a, b, c } };
  double values[3] = { 0 };
  double value;

  for (guint i = 0; i < hol_op_get_arity (op); i++)
    {
      const HolNode *arg = hol_tree_get (self, node.args[i]);

      node.varies = MAX (node.varies, arg->varies);
      values[i] = arg->value;
    }

  if (node.varies != HOL_VARIES_NEVER)
    return intern (self, &node);

  value = hol_op_apply (op, values[0], values[1], values[2]);
  if (!hol_op_is_out_of_range (op, values[0], value))
    return hol_tree_constant (self, value);

  /* It is left to the tape, which has wider numbers. */
  node.varies = HOL_VARIES_WITH_PARAMS;
  return intern (self, &node);
}

HolNodeId
hol_tree_unary (HolTree *self, HolOp op, HolNodeId a)
{
  if (op == HOL_OP_STENCIL && hol_tree_get (self, a)->varies != HOL_VARIES_WITH_STATE)
    return hol_tree_constant (self, 0);
  return apply (self, op, a, 0, 0);
}

static HolNodeId
raise_by_squaring (HolTree *self, HolNodeId base, int exponent)
{
  HolNodeId root;
  HolNodeId square;

  if (exponent == 1)
    return base;

  root = raise_by_squaring (self, base, exponent / 2);
  square = hol_tree_binary (self, HOL_OP_MULTIPLY, root, root);
  return exponent % 2 == 0 ? square : hol_tree_binary (self, HOL_OP_MULTIPLY, square, base);
}

/* Whether @node is a stencil times a factor, as laplacian() makes it. */
static gboolean
is_laplacian (const HolTree *self, const HolNode *node)
{
  return node->op == HOL_OP_MULTIPLY && hol_tree_get (self, node->args[0])->op == HOL_OP_STENCIL
         && hol_tree_get (self, node->args[1])->varies <= HOL_VARIES_WITH_PARAMS;
}

HolNodeId
hol_tree_binary (HolTree *self, HolOp op, HolNodeId a, HolNodeId b)
{
  const HolNode *left = hol_tree_get (self, a);
  const HolNode *right = hol_tree_get (self, b);
  double constant = right->op == HOL_OP_CONSTANT ? right->value : NAN;

  if (constant == 1 && (op == HOL_OP_MULTIPLY || op == HOL_OP_DIVIDE || op == HOL_OP_CHAIN))
    return a;

  if (op == HOL_OP_POWER && constant >= 1 && constant <= MAX_MULTIPLIED_POWER
      && constant == floor (constant))
    return raise_by_squaring (self, a, (int) constant);

  /* A diffusion coefficient joins 1/dx², which saves a product in every cell. */
  if (op == HOL_OP_MULTIPLY && left->varies <= HOL_VARIES_WITH_PARAMS && is_laplacian (self, right))
    return apply (self, op, right->args[0], apply (self, op, a, right->args[1], 0), 0);

  return apply (self, op, a, b, 0);
}

static gboolean
is_one (const HolTree *self, HolNodeId id)
{
  return hol_tree_get (self, id)->op == HOL_OP_CONSTANT && hol_tree_get (self, id)->value == 1;
}

HolNodeId
hol_tree_keep_digits (HolTree *self, HolOp op, HolNodeId a, HolNodeId b)
{
  const HolNode *left = hol_tree_get (self, a);
  const HolNode *right = hol_tree_get (self, b);

  if (op == HOL_OP_SUBTRACT && is_one (self, a) && right->op == HOL_OP_EXP)
    return hol_tree_unary (self, HOL_OP_NEGATE,
                           hol_tree_unary (self, HOL_OP_EXPM1, right->args[0]));
  if (op == HOL_OP_SUBTRACT && is_one (self, b) && left->op == HOL_OP_EXP)
    return hol_tree_unary (self, HOL_OP_EXPM1, left->args[0]);

  for (guint i = 0; op == HOL_OP_LOG && left->op == HOL_OP_ADD && i < 2; i++)
    if (is_one (self, left->args[i]))
      return hol_tree_unary (self, HOL_OP_LOG1P, left->args[1 - i]);

  return hol_op_get_arity (op) == 1 ? hol_tree_unary (self, op, a)
                                    : hol_tree_binary (self, op, a, b);
}

HolNodeId
hol_tree_if (HolTree *self, HolNodeId condition, HolNodeId yes, HolNodeId no)
{
  const HolNode *node = hol_tree_get (self, condition);

  if (node->op == HOL_OP_CONSTANT)
    return node->value != 0 ? yes : no;
  return yes == no ? yes : apply (self, HOL_OP_IF, condition, yes, no);
}

HolNodeId
hol_tree_rebuild (HolTree *self, HolNodeId id, const HolNodeId *changed)
{
  const HolNode *node = hol_tree_get (self, id);
  HolNodeId args[G_N_ELEMENTS (node->args)] = { 0 };

  for (guint i = 0; i < hol_op_get_arity (node->op); i++)
    args[i] = changed[node->args[i]];
  return memcmp (args, node->args, sizeof args) != 0 ? hol_tree_reapply (self, id, args) : id;
}

HolNodeId
hol_tree_switch (HolTree *self, HolOp op, HolNodeId level, guint index)
{
  return intern (self, &(HolNode){ op, HOL_VARIES_WITH_MODE, { level }, index });
}

guint
hol_tree_add_table (HolTree *self, GArray *values)
{
  g_ptr_array_add (self->tables, values);
  return self->tables->len - 1;
}

const GArray *
hol_tree_get_table (const HolTree *self, guint table)
{
  return g_ptr_array_index (self->tables, table);
}

HolNodeId
hol_tree_look_up (HolTree *self, guint table, HolNodeId position)
{
  const HolNode *node = hol_tree_get (self, position);

  if (node->op == HOL_OP_CONSTANT)
    return hol_tree_constant (
        self, hol_get_nearest_entry (hol_tree_get_table (self, table), node->value));
  return intern (self, &(HolNode){ HOL_OP_LOOK_UP, node->varies, { position }, table });
}

HolNodeId
hol_tree_recall (HolTree *self, guint slot, guint order, HolNodeId time, HolNodeId epoch)
{
  return intern (
      self,
      &(HolNode){ HOL_OP_RECALL, hol_tree_get (self, time)->varies, { time, epoch }, slot, order });
}

guint8 *
hol_tree_find_needed (const HolTree *self, const HolNodeId *roots, guint n_roots, guint *n_nodes)
{
  guint8 *is_needed;

  *n_nodes = 0;
  for (guint i = 0; i < n_roots; i++)
    *n_nodes = MAX (*n_nodes, roots[i] + 1);

  is_needed = g_new0 (guint8, *n_nodes + 1);
  for (guint i = 0; i < n_roots; i++)
    is_needed[roots[i]] = TRUE;

  for (guint id = *n_nodes; id-- > 0;)
    {
      const HolNode *node = hol_tree_get (self, id);

      for (guint i = 0; is_needed[id] && i < hol_op_get_arity (node->op); i++)
        is_needed[node->args[i]] = TRUE;
    }
  return is_needed;
}
