/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Multiplying out finds births and deaths only where a minus sign parts them. A function that
 * changes sign with the states, as ln(K/x) does, hides both in one term. As one flow it would have
 * no events where they balance, and the individuals would freeze there. The other way round,
 * 1 - exp(-x) has a minus sign but is one rate. */

#include "hol-flows-private.h"

#include <holling/host/hol-values.h>

#define N_TRIALS 480
#define DECADES 20

#define NUMBER(value) hol_tree_constant (tree, value)
#define UNARY(name, a) hol_tree_unary (tree, HOL_OP_##name, a)
#define BINARY(name, a, b) hol_tree_binary (tree, HOL_OP_##name, a, b)

enum
{
  POSITIVE = 1 << 0,
  NEGATIVE = 1 << 1,
};

static gboolean
is_function_of_states (const HolNode *node)
{
  return node->varies == HOL_VARIES_WITH_STATE && hol_op_get_arity (node->op) > 0
         && node->op != HOL_OP_NEGATE && (node->op < HOL_OP_ADD || node->op > HOL_OP_NOT_EQUAL);
}

/* Whether it is a number times a function that levels off. */
static gboolean
is_curve (const HolTree *tree, const HolNode *node)
{
  if (node->op == HOL_OP_MULTIPLY || node->op == HOL_OP_DIVIDE)
    for (guint i = 0; i < 2; i++)
      if (hol_tree_get (tree, node->args[!i])->op == HOL_OP_CONSTANT)
        {
          node = hol_tree_get (tree, node->args[i]);
          break;
        }

  return node->varies == HOL_VARIES_WITH_STATE
         && (node->op == HOL_OP_EXP || node->op == HOL_OP_TANH || node->op == HOL_OP_ATAN
             || node->op == HOL_OP_ERF || node->op == HOL_OP_SIN || node->op == HOL_OP_COS);
}

/* Such as 1 - exp(-a*x), or 0.5 + 0.5*tanh(x - c). */
static gboolean
is_shifted_curve (const HolTree *tree, const HolNode *node)
{
  for (guint i = 0; i < 2 && (node->op == HOL_OP_ADD || node->op == HOL_OP_SUBTRACT); i++)
    if (hol_tree_get (tree, node->args[i])->op == HOL_OP_CONSTANT
        && is_curve (tree, hol_tree_get (tree, node->args[!i])))
      return TRUE;
  return FALSE;
}

/* Returns whether each of @nodes is ever positive and ever negative, with the parameters at their
 * defaults and populations of every size. */
static gboolean *
try_signs (const GArray *nodes, const HolNaming *naming)
{
  guint n_states = hol_system_get_n_states (naming->system);
  g_autoptr (HolTape) tape =
      hol_tape_new (naming->tree, (const HolNodeId *) nodes->data, nodes->len, 1);
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autofree double *values = hol_values_new (naming->schema);
  g_autofree double *state = g_new (double, n_states);
  g_autofree double *results = g_new (double, nodes->len);
  g_autofree guint8 *signs = g_new0 (guint8, nodes->len);
  gboolean *takes_both = g_new (gboolean, nodes->len);

  hol_tape_set_values (tape, 0, values, NULL);
  for (guint trial = 0; trial < N_TRIALS; trial++)
    {
      double decades = 1 + trial % DECADES;

      /* In a sum of many states, only a size that they share makes a difference. */
      double shared =
          trial / DECADES % 2 == 0 ? 0 : g_rand_double_range (random, -decades, decades);
      double own = shared == 0 ? decades : 1;

      for (guint i = 0; i < n_states; i++)
        state[i] = hol_pow (10, shared + g_rand_double_range (random, -own, own));
      hol_tape_run (tape, g_rand_double (random) * naming->schema->duration, state, results);
      for (guint i = 0; i < nodes->len; i++)
        signs[i] |= (results[i] > 0 ? POSITIVE : 0) | (results[i] < 0 ? NEGATIVE : 0);
    }

  for (guint i = 0; i < nodes->len; i++)
    takes_both[i] = signs[i] == (POSITIVE | NEGATIVE);
  return takes_both;
}

/* For each node that @roots need. It is only tried for functions and shifted curves. */
static guint8 *
find_sign_changes (const HolNodeId *roots, guint n_roots, const HolNaming *naming)
{
  guint n_nodes;
  g_autofree guint8 *is_needed = hol_tree_find_needed (naming->tree, roots, n_roots, &n_nodes);
  g_autoptr (GArray) tried = g_array_new (FALSE, FALSE, sizeof (HolNodeId));
  g_autofree gboolean *takes_both = NULL;
  guint8 *changes_sign = g_new0 (guint8, n_nodes + 1);

  for (HolNodeId id = 0; id < n_nodes; id++)
    if (is_needed[id]
        && (is_function_of_states (hol_tree_get (naming->tree, id))
            || is_shifted_curve (naming->tree, hol_tree_get (naming->tree, id))))
      g_array_append_val (tried, id);
  if (tried->len == 0)
    return changes_sign;

  takes_both = try_signs (tried, naming);
  for (guint i = 0; i < tried->len; i++)
    changes_sign[g_array_index (tried, HolNodeId, i)] = (guint8) takes_both[i];
  return changes_sign;
}

/* ln u = ln(1 + u) - ln(1 + 1/u). Neither part is ever negative, or depends on the units. In
 * Gompertz growth, the deaths of a sparse population are then those of the logistic. */
static HolNodeId
open_logarithm (HolTree *tree, const HolNode *node)
{
  const HolNode *u = hol_tree_get (tree, node->args[0]);
  HolNodeId one = NUMBER (1);
  HolNodeId inverse = u->op == HOL_OP_DIVIDE ? BINARY (DIVIDE, u->args[1], u->args[0])
                                             : BINARY (DIVIDE, one, node->args[0]);
  HolNodeId gain = hol_tree_unary (tree, node->op, BINARY (ADD, one, node->args[0]));
  HolNodeId loss = hol_tree_unary (tree, node->op, BINARY (ADD, one, inverse));

  return BINARY (SUBTRACT, gain, loss);
}

/* Each branch gets a factor that is 1 while it is taken, and otherwise 0. */
static HolNodeId
open_choice (HolTree *tree, const HolNode *node, const HolNodeId *opened)
{
  const HolNode *test = hol_tree_get (tree, node->args[0]);
  HolNodeId yes = node->args[0];
  HolNodeId no;

  if (test->op == HOL_OP_LESS || test->op == HOL_OP_LESS_EQUAL)
    no = hol_tree_binary (tree, test->op == HOL_OP_LESS ? HOL_OP_LESS_EQUAL : HOL_OP_LESS,
                          test->args[1], test->args[0]);
  else
    {
      no = BINARY (EQUAL, yes, NUMBER (0));
      yes = BINARY (NOT_EQUAL, yes, NUMBER (0));
    }

  yes = BINARY (MULTIPLY, yes, opened[node->args[1]]);
  no = BINARY (MULTIPLY, no, opened[node->args[2]]);
  return BINARY (ADD, yes, no);
}

static HolNodeId
open_node (HolTree *tree, HolNodeId id, gboolean changes_sign, const HolNodeId *opened)
{
  const HolNode *node = hol_tree_get (tree, id);

  switch (node->op)
    {
    case HOL_OP_LOG:
    case HOL_OP_LOG10:
      return changes_sign ? open_logarithm (tree, node) : id;
    case HOL_OP_IF:
      return changes_sign ? open_choice (tree, node, opened) : id;
    case HOL_OP_DIVIDE:
      return BINARY (DIVIDE, opened[node->args[0]], node->args[1]);
    case HOL_OP_MULTIPLY:
      return node->args[0] != node->args[1] ? hol_tree_rebuild (tree, id, opened) : id;
    case HOL_OP_NEGATE:
    case HOL_OP_ADD:
    case HOL_OP_SUBTRACT:
      return hol_tree_rebuild (tree, id, opened);
    default:
      return id;
    }
}

HolExpander *
hol_flows_open_rates (HolFlows *self, HolNodeId *rates, guint n_rates, const HolNaming *naming)
{
  guint n_nodes;
  g_autofree guint8 *is_needed = hol_tree_find_needed (self->tree, rates, n_rates, &n_nodes);
  g_autofree guint8 *changes_sign = find_sign_changes (rates, n_rates, naming);
  g_autofree HolNodeId *opened = g_new0 (HolNodeId, n_nodes + 1);
  HolExpander *expander;

  for (HolNodeId id = 0; id < n_nodes; id++)
    if (is_needed[id])
      opened[id] = open_node (self->tree, id, changes_sign[id], opened);
  for (guint i = 0; i < n_rates; i++)
    rates[i] = opened[rates[i]];

  expander = hol_expander_new (self->tree, rates, n_rates);
  for (HolNodeId id = 0; id < n_nodes; id++)
    if (is_needed[id] && !changes_sign[id]
        && is_shifted_curve (self->tree, hol_tree_get (self->tree, id)))
      hol_expander_keep_whole (expander, id);
  return expander;
}

static gboolean
is_odd_factor (const HolTerm *term, HolNodeId node)
{
  gboolean is_odd = FALSE;

  for (guint i = 0; i < term->n_factors; i++)
    is_odd ^= term->factors[i].node == node && !term->factors[i].divides;
  return is_odd;
}

void
hol_flows_find_hidden_balance (HolFlows *self,
                               const HolNodeId *rates,
                               GPtrArray *sums,
                               const HolNaming *naming)
{
  g_autofree guint8 *changes_sign = find_sign_changes (rates, sums->len, naming);

  for (guint state = 0; state < sums->len; state++)
    {
      const GArray *terms = sums->pdata[state];

      for (guint i = 0; i < terms->len; i++)
        {
          const HolTerm *term = &g_array_index (terms, HolTerm, i);

          for (guint j = 0; j < term->n_factors; j++)
            if (changes_sign[term->factors[j].node] && is_odd_factor (term, term->factors[j].node))
              {
                self->hidden_balance = hol_terms_to_text (term, 1, naming);
                self->hiding_state = state;
                return;
              }
        }
    }
}
