/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-terms.h"

#include <math.h>

#define MAX_TERMS_MADE 2000000

/* A product within more than this many others stays whole. */
#define MAX_DEPTH 50

struct _HolExpander
{
  const HolTree *tree;
  guint64 *keys; /* for each node */
  GHashTable *whole_sums;
  gsize n_terms_made;
  guint n_products;
};

typedef struct
{
  HolNodeId node;
  double sign;
} Summand;

/* SplitMix64's, and odd, so that no product of them is 0. */
static guint64
scramble (guint64 bits)
{
  bits += 0x9e3779b97f4a7c15;
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return (bits ^ bits >> 31) | 1;
}

/* A formula's key is its value, modulo 2⁶⁴, with a random number for each name. So s + i + r and
 * r + (i + s) have the same. */
static guint64
find_key (const HolNode *node, const guint64 *keys)
{
  guint64 key;

  switch (node->op)
    {
    case HOL_OP_ADD:
      return keys[node->args[0]] + keys[node->args[1]];
    case HOL_OP_SUBTRACT:
      return keys[node->args[0]] - keys[node->args[1]];
    case HOL_OP_NEGATE:
      return -keys[node->args[0]];
    case HOL_OP_MULTIPLY:
      return keys[node->args[0]] * keys[node->args[1]];
    default:
      memcpy (&key, &node->value, sizeof key);
      key = scramble (scramble (key) + ((guint64) node->op << 32 | node->index));
      for (guint i = 0; i < hol_op_get_arity (node->op); i++)
        key = scramble (key + keys[node->args[i]]);
      return key;
    }
}

HolExpander *
hol_expander_new (const HolTree *tree, const HolNodeId *roots, guint n_roots)
{
  HolExpander *self = g_new0 (HolExpander, 1);
  guint n_nodes;
  g_autofree guint8 *is_needed = hol_tree_find_needed (tree, roots, n_roots, &n_nodes);

  self->tree = tree;
  self->whole_sums = g_hash_table_new (NULL, NULL);
  self->keys = g_new0 (guint64, n_nodes + 1);
  for (HolNodeId id = 0; id < n_nodes; id++)
    if (is_needed[id])
      self->keys[id] = find_key (hol_tree_get (tree, id), self->keys);
  return self;
}

void
hol_expander_free (HolExpander *self)
{
  g_hash_table_unref (self->whole_sums);
  g_free (self->keys);
  g_free (self);
}

void
hol_expander_keep_whole (HolExpander *self, HolNodeId sum)
{
  g_hash_table_add (self->whole_sums, GUINT_TO_POINTER (sum));
}

static HolTerm
keep_whole (const HolExpander *self, HolNodeId id, gboolean divides)
{
  const HolNode *node = hol_tree_get (self->tree, id);

  if (node->op == HOL_OP_CONSTANT)
    return (HolTerm){ divides ? 1 / node->value : node->value, 1 };
  return (HolTerm){ 1, scramble (scramble (self->keys[id]) + divides), 1, { { id, divides } } };
}

static gboolean
multiply_by (HolTerm *self, const HolTerm *other)
{
  if (self->n_factors + other->n_factors > HOL_MAX_FACTORS)
    return FALSE;

  memcpy (self->factors + self->n_factors, other->factors,
          other->n_factors * sizeof (HolTermFactor));
  self->n_factors += other->n_factors;
  self->number *= other->number;
  self->key *= other->key;
  return TRUE;
}

/* So a/(b*c) is a/b/c. */
static gboolean
add_factors (const HolExpander *self, HolTerm *term, HolNodeId id, gboolean divides, guint depth)
{
  const HolNode *node = hol_tree_get (self->tree, id);
  HolTerm whole = keep_whole (self, id, divides);

  if (depth == MAX_DEPTH || (node->op != HOL_OP_MULTIPLY && node->op != HOL_OP_DIVIDE))
    return multiply_by (term, &whole);
  return add_factors (self, term, node->args[0], divides, depth + 1)
         && add_factors (self, term, node->args[1], divides != (node->op == HOL_OP_DIVIDE),
                         depth + 1);
}

static GArray *
new_terms (const HolTerm *first)
{
  return g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (HolTerm)), first, first != NULL);
}

static GArray *expand (HolExpander *self, HolNodeId formula, guint depth);

static GArray *
invert (const HolExpander *self, HolNodeId divisor)
{
  HolTerm term = { 1, 1 };

  if (!add_factors (self, &term, divisor, TRUE, 0))
    term = keep_whole (self, divisor, TRUE);
  return new_terms (&term);
}

/* Returns NULL if it must stay whole. */
static GArray *
expand_product (HolExpander *self, const HolNode *node, guint depth)
{
  g_autoptr (GArray) left = expand (self, node->args[0], depth);
  g_autoptr (GArray) right = node->op == HOL_OP_DIVIDE ? invert (self, node->args[1])
                                                       : expand (self, node->args[1], depth);
  g_autoptr (GArray) terms = new_terms (NULL);

  self->n_terms_made += (gsize) left->len * right->len;
  if (self->n_terms_made > MAX_TERMS_MADE)
    return NULL;

  for (guint i = 0; i < left->len; i++)
    for (guint j = 0; j < right->len; j++)
      {
        HolTerm term = g_array_index (left, HolTerm, i);

        if (!multiply_by (&term, &g_array_index (right, HolTerm, j)))
          return NULL;
        g_array_append_val (terms, term);
      }

  if (left->len > 1 && right->len > 1)
    hol_terms_gather (terms, FALSE);
  return g_steal_pointer (&terms);
}

static void
add_summand (HolExpander *self, GArray *terms, Summand summand, guint depth)
{
  const HolNode *node = hol_tree_get (self->tree, summand.node);
  HolTerm whole = keep_whole (self, summand.node, FALSE);
  g_autoptr (GArray) own = NULL;

  if ((node->op == HOL_OP_MULTIPLY || node->op == HOL_OP_DIVIDE) && depth < MAX_DEPTH)
    own = expand_product (self, node, depth + 1);
  if (own == NULL)
    own = new_terms (&whole);

  self->n_products++;
  for (guint i = 0; i < own->len; i++)
    {
      HolTerm *term = &g_array_index (own, HolTerm, i);

      term->number *= summand.sign;
      term->product = own->len > 1 ? self->n_products : 0;
      if (term->number != 0)
        g_array_append_vals (terms, term, 1);
    }
}

static gboolean
is_wave (const HolTree *tree, HolNodeId id, guint depth)
{
  const HolNode *node = hol_tree_get (tree, id);

  if (node->op == HOL_OP_MULTIPLY && depth < MAX_DEPTH)
    return is_wave (tree,
                    node->args[hol_tree_get (tree, node->args[1])->varies == HOL_VARIES_WITH_TIME],
                    depth + 1)
           && node->args[0] != node->args[1];
  return node->varies == HOL_VARIES_WITH_TIME && (node->op == HOL_OP_SIN || node->op == HOL_OP_COS);
}

/* A season such as 1 + e*sin(t) is one coefficient. Its second term alone would be a flow that
 * undoes births for half of the year. */
static gboolean
is_season (const HolTree *tree, const HolNode *sum)
{
  return sum->varies == HOL_VARIES_WITH_TIME
         && hol_tree_get (tree, sum->args[0])->op != HOL_OP_SUBTRACT
         && (is_wave (tree, sum->args[1], 0)
             || (sum->op == HOL_OP_ADD && is_wave (tree, sum->args[0], 0)));
}

/* A sum may be thousands of terms deep, so it is taken apart without recursion. */
static GArray *
expand (HolExpander *self, HolNodeId formula, guint depth)
{
  g_autoptr (GArray) waiting = g_array_new (FALSE, FALSE, sizeof (Summand));
  GArray *terms = new_terms (NULL);

  g_array_append_vals (waiting, &(Summand){ formula, 1 }, 1);
  while (waiting->len > 0 && self->n_terms_made++ < MAX_TERMS_MADE)
    {
      Summand next = g_array_index (waiting, Summand, waiting->len - 1);
      const HolNode *node = hol_tree_get (self->tree, next.node);
      Summand parts[] = { { node->args[1], node->op == HOL_OP_ADD ? next.sign : -next.sign },
                          { node->args[0], next.sign } };

      g_array_set_size (waiting, waiting->len - 1);
      if ((node->op == HOL_OP_ADD || node->op == HOL_OP_SUBTRACT) && !is_season (self->tree, node)
          && !g_hash_table_contains (self->whole_sums, GUINT_TO_POINTER (next.node)))
        g_array_append_vals (waiting, parts, G_N_ELEMENTS (parts));
      else if (node->op == HOL_OP_NEGATE)
        g_array_append_vals (waiting, &(Summand){ node->args[0], -next.sign }, 1);
      else
        add_summand (self, terms, next, depth);
    }
  return terms;
}

GArray *
hol_expander_expand (HolExpander *self, HolNodeId formula)
{
  g_autoptr (GArray) terms = expand (self, formula, 0);

  return self->n_terms_made <= MAX_TERMS_MADE ? g_steal_pointer (&terms) : NULL;
}

void
hol_terms_gather (GArray *terms, gboolean may_cancel)
{
  g_autoptr (GHashTable) positive = g_hash_table_new (g_int64_hash, g_int64_equal);
  g_autoptr (GHashTable) negative = g_hash_table_new (g_int64_hash, g_int64_equal);
  guint n_kept = 0;

  for (guint i = 0; i < terms->len; i++)
    {
      HolTerm term = g_array_index (terms, HolTerm, i);
      GHashTable *known = may_cancel || term.number > 0 ? positive : negative;
      HolTerm *earlier = g_hash_table_lookup (known, &term.key);

      if (earlier == NULL)
        {
          HolTerm *kept = &g_array_index (terms, HolTerm, n_kept++);

          *kept = term;
          g_hash_table_insert (known, &kept->key, kept);
        }
      else if (fabs (earlier->number + term.number) < 1e-12 * fabs (term.number))
        earlier->number = 0;
      else
        earlier->number += term.number;
    }

  g_array_set_size (terms, n_kept);
  for (guint i = terms->len; i-- > 0;)
    if (g_array_index (terms, HolTerm, i).number == 0)
      g_array_remove_index (terms, i);
}

static gboolean
formula_reads (const HolTree *tree, HolNodeId formula, guint state)
{
  const HolNode *node = hol_tree_get (tree, formula);
  g_autofree guint8 *is_needed = NULL;
  guint n_nodes;

  if (node->op == HOL_OP_STATE || node->varies != HOL_VARIES_WITH_STATE)
    return node->op == HOL_OP_STATE && node->index == state;

  is_needed = hol_tree_find_needed (tree, &formula, 1, &n_nodes);
  for (HolNodeId id = 0; id < n_nodes; id++)
    if (is_needed[id] && hol_tree_get (tree, id)->op == HOL_OP_STATE
        && hol_tree_get (tree, id)->index == state)
      return TRUE;
  return FALSE;
}

gboolean
hol_term_needs (const HolTerm *self, const HolTree *tree, guint state)
{
  for (guint i = 0; i < self->n_factors; i++)
    if (!self->factors[i].divides && formula_reads (tree, self->factors[i].node, state))
      return TRUE;
  return FALSE;
}

static HolNodeId
apply_factors (const HolTerm *self, HolTree *tree, HolNodeId product, gboolean that_vary)
{
  for (int divides = FALSE; divides <= TRUE; divides++)
    for (const HolTermFactor *factor = self->factors; factor < self->factors + self->n_factors;
         factor++)
      if (factor->divides == divides
          && (hol_tree_get (tree, factor->node)->varies > HOL_VARIES_WITH_PARAMS) == that_vary)
        product = divides ? hol_tree_binary (tree, HOL_OP_DIVIDE, product, factor->node)
                          : hol_tree_binary (tree, HOL_OP_MULTIPLY, factor->node, product);
  return product;
}

HolNodeId
hol_term_build_constant (const HolTerm *self, HolTree *tree)
{
  return apply_factors (self, tree, hol_tree_constant (tree, self->number), FALSE);
}

HolNodeId
hol_term_build (const HolTerm *self, HolTree *tree)
{
  return apply_factors (self, tree, hol_term_build_constant (self, tree), TRUE);
}
