/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-pieces.h"
#include "hol-links.h"
#include "hol-peaks.h"

#include <math.h>

#define NUMBER(value) hol_tree_constant (self->tree, value)
#define UNARY(name, a) hol_tree_unary (self->tree, HOL_OP_##name, a)
#define BINARY(name, a, b) hol_tree_binary (self->tree, HOL_OP_##name, a, b)

typedef struct
{
  HolTree *tree;
  GArray *switches;
  GHashTable *by_level[2]; /* the nodes of switches on a sign, and on a whole part */
  HolNodeId *lowered;      /* each of the nodes that were there before */
} Lowering;

static const HolNode *
get (const Lowering *self, HolNodeId id)
{
  return hol_tree_get (self->tree, id);
}

static gboolean
is_steady (const Lowering *self, HolNodeId id)
{
  return get (self, id)->varies <= HOL_VARIES_WITH_MODE;
}

static gboolean
is_number (const Lowering *self, HolNodeId id, double value)
{
  return get (self, id)->op == HOL_OP_CONSTANT && get (self, id)->value == value;
}

static HolNodeId
add_switch (Lowering *self, HolOp op, HolNodeId level)
{
  GHashTable *known = self->by_level[op == HOL_OP_FLOOR_SWITCH];
  HolSwitch added = { op, .level = level };
  gpointer node;

  if (g_hash_table_lookup_extended (known, GUINT_TO_POINTER (level), NULL, &node))
    return GPOINTER_TO_UINT (node);

  added.node = hol_tree_switch (self->tree, op, level, self->switches->len);
  g_array_append_val (self->switches, added);
  g_hash_table_insert (known, GUINT_TO_POINTER (level), GUINT_TO_POINTER (added.node));
  return added.node;
}

/* x < y, y > x and heav(x - y) all share one switch. */
static HolNodeId
compare (Lowering *self, HolOp op, HolNodeId a, HolNodeId b)
{
  gboolean is_swapped = is_number (self, a, 0) || (a > b && !is_number (self, b, 0));
  HolNodeId first = is_swapped ? b : a;
  HolNodeId second = is_swapped ? a : b;
  const HolNode *level = get (self, first);
  HolNodeId sign;

  if (is_steady (self, a) && is_steady (self, b))
    return hol_tree_binary (self->tree, op, a, b);
  if (is_number (self, second, 0) && level->op == HOL_OP_SUBTRACT
      && level->args[0] > level->args[1])
    return compare (self, op, level->args[is_swapped], level->args[!is_swapped]);

  sign = add_switch (self, HOL_OP_SIGN_SWITCH,
                     is_number (self, second, 0) ? first : BINARY (SUBTRACT, first, second));
  return is_swapped ? hol_tree_binary (self->tree, op, NUMBER (0), sign)
                    : hol_tree_binary (self->tree, op, sign, NUMBER (0));
}

static HolNodeId
is_negative (Lowering *self, HolNodeId a)
{
  return compare (self, HOL_OP_LESS, a, NUMBER (0));
}

static HolNodeId
take_magnitude (Lowering *self, HolNodeId a)
{
  return hol_tree_if (self->tree, is_negative (self, a), UNARY (NEGATE, a), a);
}

static HolNodeId
round_down (Lowering *self, HolNodeId a)
{
  return is_steady (self, a) ? UNARY (FLOOR, a) : add_switch (self, HOL_OP_FLOOR_SWITCH, a);
}

static HolNodeId
take_remainder (Lowering *self, HolNodeId a, HolNodeId b)
{
  HolNodeId period = take_magnitude (self, b);
  HolNodeId n_whole = round_down (self, BINARY (DIVIDE, a, period));

  n_whole = BINARY (ADD, n_whole, is_negative (self, a));
  return BINARY (SUBTRACT, a, BINARY (MULTIPLY, period, n_whole));
}

static HolNodeId
lower_node (Lowering *self, HolNodeId id)
{
  const HolNode *node = get (self, id);
  const HolNode *left = get (self, node->args[0]);
  HolNodeId a = self->lowered[node->args[0]];
  HolNodeId b = self->lowered[node->args[1]];

  if (node->varies <= HOL_VARIES_WITH_PARAMS || hol_op_get_arity (node->op) == 0)
    return id;

  switch (node->op)
    {
    case HOL_OP_LESS:
      /* A remainder has the sign of what is divided, which does not touch 0 in every period. */
      if (left->op == HOL_OP_FMOD && is_number (self, b, 0))
        return is_negative (self, self->lowered[left->args[0]]);
      return compare (self, node->op, a, b);
    case HOL_OP_LESS_EQUAL:
    case HOL_OP_EQUAL:
    case HOL_OP_NOT_EQUAL:
      return compare (self, node->op, a, b);
    case HOL_OP_ABS:
      return take_magnitude (self, a);
    case HOL_OP_FLOOR:
      return round_down (self, a);
    case HOL_OP_FMOD:
      return take_remainder (self, a, b);
    case HOL_OP_IF:
      return hol_tree_if (self->tree,
                          is_steady (self, a) ? a : compare (self, HOL_OP_NOT_EQUAL, a, NUMBER (0)),
                          b, self->lowered[node->args[2]]);
    case HOL_OP_LOOK_UP:
    case HOL_OP_RECALL:
      return hol_tree_reapply (self->tree, id, (HolNodeId[]){ a, b, 0 });
    default:
      return hol_tree_keep_digits (self->tree, node->op, a, b);
    }
}

static HolNodeId
add_floor (Lowering *self, guint state, HolNodeId rate)
{
  HolNodeId size = hol_tree_leaf (self->tree, HOL_OP_STATE, state);
  HolNodeId rise = hol_tree_if (self->tree, is_negative (self, rate), NUMBER (0), rate);
  guint n_switches = self->switches->len;
  HolNodeId is_present = compare (self, HOL_OP_LESS, NUMBER (0), size);

  if (self->switches->len > n_switches)
    g_array_index (self->switches, HolSwitch, n_switches).is_floor = TRUE;
  return hol_tree_if (self->tree, is_present, rate, rise);
}

/* A held switch hides whether its level depends on the state, so the nodes do not say. */
static void
find_drivers (HolPieces *self)
{
  guint n_nodes;
  g_autofree guint8 *is_needed =
      hol_tree_find_needed (self->tree, self->rates, self->n_formulas, &n_nodes);
  g_autofree guint8 *follows_state = g_new0 (guint8, n_nodes);
  GArray *drivers = g_array_new (FALSE, FALSE, sizeof (HolNodeId));

  for (HolNodeId id = 0; id < n_nodes; id++)
    {
      const HolNode *node = hol_tree_get (self->tree, id);

      if (!is_needed[id])
        continue;

      follows_state[id] = node->varies == HOL_VARIES_WITH_STATE;
      for (guint i = 0; i < hol_op_get_arity (node->op); i++)
        follows_state[id] |= follows_state[node->args[i]];

      if (hol_op_is_switch (node->op))
        {
          self->switches[node->index].follows_state = follows_state[id];
          self->n_state_switches += follows_state[id];
        }
      else if (node->varies == HOL_VARIES_WITH_TIME && !follows_state[id])
        g_array_append_val (drivers, id);
    }

  /* One that no rate has come to use is never looked at. */
  for (guint i = 0; i < self->n_switches; i++)
    if (self->switches[i].node >= n_nodes || !is_needed[self->switches[i].node])
      self->switches[i].follows_state = TRUE;

  self->n_drivers = drivers->len;
  self->drivers = (HolNodeId *) g_array_free (drivers, FALSE);
}

HolPieces *
hol_pieces_new (HolTree *tree,
                const HolNodeId *formulas,
                guint n_states,
                guint n_formulas,
                const guint8 *has_floor)
{
  guint n_nodes;
  g_autofree guint8 *is_needed = hol_tree_find_needed (tree, formulas, n_formulas, &n_nodes);
  g_autofree HolNodeId *lowered = g_new0 (HolNodeId, n_nodes);
  g_autoptr (GHashTable) signs = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) floors = g_hash_table_new (NULL, NULL);
  Lowering lowering = {
    tree, g_array_new (FALSE, FALSE, sizeof (HolSwitch)), { signs, floors }, lowered
  };
  HolPieces *self = g_new0 (HolPieces, 1);

  for (HolNodeId id = 0; id < n_nodes; id++)
    if (is_needed[id])
      lowered[id] = lower_node (&lowering, id);

  self->tree = tree;
  self->n_states = n_states;
  self->n_formulas = n_formulas;
  self->rates = g_new (HolNodeId, n_formulas);
  for (guint i = 0; i < n_formulas; i++)
    self->rates[i] = lowered[formulas[i]];
  self->free_rates = g_memdup2 (self->rates, n_states * sizeof *self->rates);
  for (guint i = 0; has_floor != NULL && i < n_states; i++)
    if (has_floor[i])
      self->rates[i] = add_floor (&lowering, i, self->rates[i]);

  self->n_switches = lowering.switches->len;
  self->switches = (HolSwitch *) g_array_free (lowering.switches, FALSE);
  find_drivers (self);
  return self;
}

void
hol_pieces_free (HolPieces *self)
{
  g_clear_pointer (&self->peaks, g_array_unref);
  g_free (self->free_drifts);
  g_free (self->bends);
  g_free (self->drifts);
  g_free (self->slopes);
  g_free (self->rate_junctions);
  g_free (self->first_links);
  g_free (self->links);
  g_free (self->drivers);
  g_free (self->switches);
  g_free (self->free_rates);
  g_free (self->rates);
  g_free (self);
}

static HolNodeId
seed_solution (HolTree *tree, HolOp op, guint index, gpointer user_data)
{
  const HolNodeId *rates = user_data;

  return op == HOL_OP_STATE ? rates[index] : hol_tree_constant (tree, op == HOL_OP_TIME);
}

void
hol_pieces_differentiate (HolPieces *self, HolTree *tree)
{
  g_autofree HolNodeId *levels = g_new (HolNodeId, self->n_switches);

  for (guint i = 0; i < self->n_switches; i++)
    levels[i] = self->switches[i].level;

  hol_pieces_find_links (self, tree);
  self->peaks = hol_find_peaks (tree, self->rates, self->n_states);
  self->free_drifts = g_new (HolNodeId, self->n_switches);
  self->drifts = g_new (HolNodeId, self->n_switches);
  self->bends = g_new (HolNodeId, self->n_switches);
  hol_tree_differentiate (tree, levels, self->n_switches, seed_solution, self->rates, self->drifts);
  hol_tree_differentiate (tree, levels, self->n_switches, seed_solution, self->free_rates,
                          self->free_drifts);
  hol_tree_differentiate (tree, self->drifts, self->n_switches, seed_solution, self->rates,
                          self->bends);
}

HolEnclosure
hol_switch_get_band (const HolSwitch *self, double mode)
{
  if (self->op == HOL_OP_FLOOR_SWITCH)
    return (HolEnclosure){ mode, mode + 1 };
  return (HolEnclosure){ mode < 0 ? -INFINITY : 0, mode > 0 ? INFINITY : 0 };
}
