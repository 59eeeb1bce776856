/* SPDX-License-Identifier: GPL-3.0-or-later */

/* In n*n an individual meets itself. Among all the N of a well-mixed place that is one meeting in
 * N, but in a cell it would be one in a few, however fast they hop. So a power of a count is
 * replaced by its unbiased estimate from one cell: N^k is the sum of S(k, j) N(N - 1)…(N - j + 1),
 * with Stirling's numbers S, and each of those products is estimated by the cell's own. */

#include "hol-flows-private.h"

#define BINARY(name, a, b) hol_tree_binary (tree, HOL_OP_##name, a, b)

/* Returns what takes the place of x^(@power - 1), beside one factor x. */
static HolNodeId
estimate_partners (HolTree *tree, HolNodeId x, guint power)
{
  HolNodeId one_in_cell = hol_tree_leaf (tree, HOL_OP_SCALAR, HOL_SCALAR_ONE_IN_CELL);
  HolNodeId one_in_world = hol_tree_leaf (tree, HOL_OP_SCALAR, HOL_SCALAR_ONE_IN_WORLD);
  HolNodeId sum = hol_tree_constant (tree, 1);
  HolNodeId dilution = sum;
  double stirling[HOL_MAX_FACTORS + 1] = { 0, 1 };

  for (guint k = 2; k <= power; k++)
    for (guint j = k; j > 0; j--)
      stirling[j] = j * stirling[j] + stirling[j - 1];

  for (guint j = power - 1; j > 0; j--)
    {
      HolNodeId others =
          BINARY (SUBTRACT, x, BINARY (MULTIPLY, one_in_cell, hol_tree_constant (tree, j)));

      dilution = BINARY (MULTIPLY, one_in_world, dilution);
      sum = BINARY (ADD, BINARY (MULTIPLY, others, sum),
                    BINARY (MULTIPLY, dilution, hol_tree_constant (tree, stirling[j])));
    }
  return sum;
}

/* A term that also reads the state in another way, as a Hill function does, is no power of it. */
static gboolean
replace_power (HolTerm *term, HolTree *tree, HolNodeId x)
{
  HolTerm others = { term->number };
  HolTerm readers;
  guint power = 0;

  for (guint i = 0; i < term->n_factors; i++)
    if (term->factors[i].node == x && !term->factors[i].divides)
      power++;
    else
      others.factors[others.n_factors++] = term->factors[i];

  readers = others;
  for (guint i = 0; i < readers.n_factors; i++)
    readers.factors[i].divides = FALSE;
  if (power < 2 || hol_term_needs (&readers, tree, hol_tree_get (tree, x)->index))
    return FALSE;

  others.factors[others.n_factors++] = (HolTermFactor){ x };
  others.factors[others.n_factors++] = (HolTermFactor){ estimate_partners (tree, x, power) };
  *term = others;
  return TRUE;
}

static gboolean
replace_powers (HolTerm *term, HolTree *tree)
{
  const HolTerm given = *term;
  gboolean has_changed = FALSE;

  for (guint i = 0; i < given.n_factors; i++)
    if (hol_tree_get (tree, given.factors[i].node)->op == HOL_OP_STATE)
      has_changed |= replace_power (term, tree, given.factors[i].node);
  return has_changed;
}

static void
rewrite (HolFlow *flow, HolTree *tree, GArray *terms)
{
  gboolean has_changed = FALSE;

  for (guint i = 0; i < terms->len; i++)
    has_changed |= replace_powers (&g_array_index (terms, HolTerm, i), tree);
  if (!has_changed)
    return;

  flow->rate = hol_term_build (&g_array_index (terms, HolTerm, 0), tree);
  for (guint i = 1; i < terms->len; i++)
    flow->rate =
        BINARY (ADD, flow->rate, hol_term_build (&g_array_index (terms, HolTerm, i), tree));
  hol_flow_factorize (flow, tree, terms);
}

void
hol_flows_divide_into_cells (HolFlows *self)
{
  g_autoptr (HolExpander) expander = NULL;

  for (guint i = 0; i < self->list->len; i++)
    self->rates[i] = hol_flows_get (self, i)->rate;

  expander = hol_expander_new (self->tree, self->rates, self->list->len);
  for (guint i = 0; i < self->list->len; i++)
    {
      g_autoptr (GArray) terms = hol_expander_expand (expander, self->rates[i]);

      if (terms != NULL)
        rewrite (g_ptr_array_index (self->list, i), self->tree, terms);
    }
  hol_flows_list_rates (self);
}
