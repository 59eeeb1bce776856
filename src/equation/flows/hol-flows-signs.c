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

/* What a formula was found to be. */
enum
{
  POSITIVE = 1 << 0,
  NEGATIVE = 1 << 1,
  VARYING = 1 << 2,
};

/* The values of the parameters that it is tried with. */
typedef enum
{
  AT_DEFAULTS,
  SWITCHED_ON, /* with 1 for each 0 */
  SHAKEN,      /* the same, and each time from a tenth to ten times as much */
} Setting;

static gboolean
is_function_of_states (const HolNode *node)
{
  return node->varies == HOL_VARIES_WITH_STATE && hol_op_get_arity (node->op) > 0
         && node->op != HOL_OP_NEGATE && (node->op < HOL_OP_ADD || node->op > HOL_OP_NOT_EQUAL);
}

/* A number, plus or minus a coefficient times a function of the states. */
typedef struct
{
  HolNodeId function;  /* HOL_NO_NODE if it is no such sum */
  gboolean has_params; /* in the coefficient */
} Shifted;

static Shifted
part_coefficient (const HolTree *tree, HolNodeId id)
{
  Shifted self = { id };

  for (const HolNode *node = hol_tree_get (tree, id);
       node->op == HOL_OP_MULTIPLY || node->op == HOL_OP_DIVIDE;
       node = hol_tree_get (tree, self.function))
    {
      guint side = hol_tree_get (tree, node->args[1])->varies == HOL_VARIES_WITH_STATE;
      const HolNode *coefficient = hol_tree_get (tree, node->args[!side]);

      if (coefficient->varies > HOL_VARIES_WITH_PARAMS)
        break;
      self = (Shifted){ node->args[side], self.has_params || coefficient->op != HOL_OP_CONSTANT };
    }
  return self;
}

/* Such as 1 - exp(-a*x), 1 - (1 + x/k)^(-k), or 1 + e*tanh(x - c). */
static Shifted
find_shifted_curve (const HolTree *tree, const HolNode *node)
{
  for (guint i = 0; i < 2 && node->varies == HOL_VARIES_WITH_STATE
                    && (node->op == HOL_OP_ADD || node->op == HOL_OP_SUBTRACT);
       i++)
    if (hol_tree_get (tree, node->args[i])->op == HOL_OP_CONSTANT)
      {
        Shifted found = part_coefficient (tree, node->args[!i]);
        HolOp op = hol_tree_get (tree, found.function)->op;

        if (op == HOL_OP_EXP || op == HOL_OP_TANH || op == HOL_OP_ATAN || op == HOL_OP_ERF
            || op == HOL_OP_SIN || op == HOL_OP_COS
            || (op == HOL_OP_POWER && node->op == HOL_OP_SUBTRACT))
          return found;
      }
  return (Shifted){ HOL_NO_NODE };
}

/* With a parameter, 1 - d*exp(-x) is births less deaths. But a curve that changes sign, as tanh
 * does, is no rate alone. */
static gboolean
is_one_rate (const HolTree *tree, HolNodeId id, const guint8 *changes_sign)
{
  Shifted found = find_shifted_curve (tree, hol_tree_get (tree, id));

  return found.function != HOL_NO_NODE && !changes_sign[id]
         && (!found.has_params || changes_sign[found.function]);
}

static void
set_values (HolTape *tape, const HolSchema *schema, Setting setting, GRand *random)
{
  g_autofree double *values = hol_values_new (schema);

  for (guint i = 0; setting != AT_DEFAULTS && i < hol_list_length (&schema->params); i++)
    {
      const HolParam *param = hol_list_get (&schema->params, i);
      double value = values[i] != 0 ? values[i] : 1;

      if (setting == SHAKEN)
        value *= hol_pow (10, g_rand_double_range (random, -1, 1));
      values[i] = CLAMP (value, param->min, param->max);
    }
  hol_tape_set_values (tape, 0, values, NULL);
}

/* Sets what is @found of each of @nodes, with populations of every size. */
static void
try_signs (const GArray *nodes, const HolNaming *naming, Setting setting, guint8 *found)
{
  const HolNodeId *ids = (const HolNodeId *) nodes->data;
  guint n_states = hol_system_get_n_states (naming->system);
  g_autoptr (HolTape) tape = NULL;
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autofree double *state = g_new (double, n_states);
  g_autofree double *results = g_new (double, nodes->len);
  g_autofree double *last = g_new (double, nodes->len);

  if (nodes->len == 0)
    return;

  tape = hol_tape_new (naming->tree, ids, nodes->len, 1);
  for (guint i = 0; i < nodes->len; i++)
    last[i] = NAN;

  for (guint trial = 0; trial < N_TRIALS; trial++)
    {
      double decades = 1 + trial % DECADES;

      /* In a sum of many states, only a size that they share makes a difference. */
      double shared =
          trial / DECADES % 2 == 0 ? 0 : g_rand_double_range (random, -decades, decades);
      double own = shared == 0 ? decades : 1;

      if (trial == 0 || setting == SHAKEN)
        set_values (tape, naming->schema, setting, random);
      for (guint i = 0; i < n_states; i++)
        state[i] = hol_pow (10, shared + g_rand_double_range (random, -own, own));
      hol_tape_run (tape, g_rand_double (random) * naming->schema->duration, state, results);

      for (guint i = 0; i < nodes->len; i++)
        {
          found[ids[i]] |= (results[i] > 0 ? POSITIVE : 0) | (results[i] < 0 ? NEGATIVE : 0)
                           | (islessgreater (results[i], last[i]) ? VARYING : 0);
          last[i] = isnan (results[i]) ? last[i] : results[i];
        }
    }
}

/* For each node that @roots need. It is only tried for functions and shifted curves. One that a
 * parameter of 0 holds still shows its signs once that is set. A choice may hide births less
 * deaths, (b - d)*x, which takes the other sign only with other parameters. */
static guint8 *
find_sign_changes (const HolNodeId *roots, guint n_roots, const HolNaming *naming)
{
  guint n_nodes;
  g_autofree guint8 *is_needed = hol_tree_find_needed (naming->tree, roots, n_roots, &n_nodes);
  guint8 *found = g_new0 (guint8, n_nodes + 1);

  for (Setting setting = AT_DEFAULTS; setting <= SHAKEN; setting++)
    {
      g_autoptr (GArray) tried = g_array_new (FALSE, FALSE, sizeof (HolNodeId));

      for (HolNodeId id = 0; id < n_nodes; id++)
        {
          const HolNode *node = hol_tree_get (naming->tree, id);

          if (is_needed[id]
              && (is_function_of_states (node)
                  || find_shifted_curve (naming->tree, node).function != HOL_NO_NODE)
              && (setting == SHAKEN ? node->op == HOL_OP_IF : !(found[id] & VARYING)))
            g_array_append_val (tried, id);
        }
      try_signs (tried, naming, setting, found);
    }

  for (HolNodeId id = 0; id < n_nodes; id++)
    found[id] = (found[id] & POSITIVE) && (found[id] & NEGATIVE);
  return found;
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

/* A shift() chooses among whole arrays, and has no value past their ends. */
static gboolean
is_lookup (const HolTree *tree, const HolNode *node)
{
  while (node->op == HOL_OP_IF)
    node = hol_tree_get (tree, node->args[1]);
  return node->op == HOL_OP_CONSTANT && isnan (node->value);
}

/* Whether a parameter or the time chooses between formulas of the states. Each is then the model,
 * and has the flows that it would have alone. */
static gboolean
is_switch (const HolTree *tree, const HolNode *choice)
{
  return choice->varies == HOL_VARIES_WITH_STATE
         && hol_tree_get (tree, choice->args[0])->varies != HOL_VARIES_WITH_STATE
         && !is_lookup (tree, choice);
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
      return changes_sign || is_switch (tree, node) ? open_choice (tree, node, opened) : id;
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
    if (is_needed[id] && is_one_rate (self->tree, id, changes_sign))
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
