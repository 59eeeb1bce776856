/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Lays a tree's nodes out on a tape. Each long sum becomes one node. The rest go in levels, each of
 * which uses only those before it, so that like operations lie together and run as one loop. */

#include "hol-tape-private.h"

#define LEAST_TERMS 4

/* A node that is on its way to the tape. */
typedef struct
{
  HolNodeId id;
  guint level;
  guint kind; /* its operation, or after all of those a sum */
  guint order;
} Entry;

typedef struct
{
  const HolTree *tree;
  guint n_nodes;
  guint8 *n_uses; /* of each node, up to 2 */
  guint *levels;
  guint *sums_by_node; /* counted from 1 */
  guint *places;
  GArray *sums;  /* with ids for places, until those are known */
  GArray *terms; /* likewise, in the order of the sums */
} Layout;

static const HolNode *
get (const Layout *self, HolNodeId id)
{
  return hol_tree_get (self->tree, id);
}

static gboolean
is_steady (const Layout *self, HolNodeId id)
{
  return get (self, id)->varies <= HOL_VARIES_WITH_PARAMS;
}

static void
add_use (Layout *self, HolNodeId id)
{
  self->n_uses[id] = MIN (self->n_uses[id] + 1, 2);
}

static void
survey (Layout *self, const HolNodeId *outputs, guint n_outputs)
{
  for (guint i = 0; i < n_outputs; i++)
    add_use (self, outputs[i]);
  for (HolNodeId id = self->n_nodes; id-- > 0;)
    for (guint i = 0; self->n_uses[id] > 0 && i < hol_op_get_arity (get (self, id)->op); i++)
      add_use (self, get (self, id)->args[i]);
}

/* Of what @addition adds or subtracts. With no coefficient, that is HOL_NO_NODE. */
static HolSumTerm
split_term (const Layout *self, const HolNode *addition)
{
  HolSumTerm term = { HOL_NO_NODE, addition->args[1], addition->op == HOL_OP_ADD ? 1 : -1 };
  const HolNode *node = get (self, term.operand);

  if (node->op == HOL_OP_NEGATE)
    {
      term = (HolSumTerm){ HOL_NO_NODE, node->args[0], -term.sign };
      node = get (self, term.operand);
    }
  for (guint i = 0; node->op == HOL_OP_MULTIPLY && i < 2; i++)
    if (is_steady (self, node->args[i]))
      return (HolSumTerm){ node->args[i], node->args[1 - i], term.sign };
  return term;
}

/* States lie on the tape in their own order, and other nodes of a level and kind in the tree's. */
static guint
get_order (const Layout *self, HolNodeId id)
{
  return get (self, id)->op == HOL_OP_STATE ? get (self, id)->index : id;
}

static gboolean
is_addition (const Layout *self, HolNodeId id)
{
  const HolNode *node = get (self, id);

  return (node->op == HOL_OP_ADD || node->op == HOL_OP_SUBTRACT)
         && !is_steady (self, node->args[1]);
}

/* Takes in the additions that end at @id, back to one that is used elsewhere or whose operand is
 * out of order, if they are enough. So the sums of a matrix line up, wherever their diagonal
 * stands. */
static HolSum *
find_sum (Layout *self, HolNodeId id)
{
  guint first = self->terms->len;
  HolSum sum = { id, id };
  HolSumTerm *terms;

  while (is_addition (self, sum.start) && (sum.start == id || self->n_uses[sum.start] == 1))
    {
      HolSumTerm term = split_term (self, get (self, sum.start));

      if (sum.n_terms > 0
          && get_order (self, term.operand) >= get_order (
                 self, g_array_index (self->terms, HolSumTerm, self->terms->len - 1).operand))
        break;
      g_array_append_val (self->terms, term);
      sum.n_terms++;
      sum.start = get (self, sum.start)->args[0];
    }
  if (sum.n_terms < LEAST_TERMS)
    {
      g_array_set_size (self->terms, first);
      return NULL;
    }

  terms = &g_array_index (self->terms, HolSumTerm, first);
  for (guint i = 0, j = sum.n_terms - 1; i < j; i++, j--)
    {
      HolSumTerm kept = terms[i];

      terms[i] = terms[j];
      terms[j] = kept;
    }
  g_array_append_val (self->sums, sum);
  self->sums_by_node[id] = self->sums->len;
  return &g_array_index (self->sums, HolSum, self->sums->len - 1);
}

/* Returns whether each node is needed on the tape, as the inner parts of a sum are not. */
static guint8 *
find_sums (Layout *self, const HolNodeId *outputs, guint n_outputs)
{
  guint8 *is_needed = g_new0 (guint8, self->n_nodes + 1);

  for (guint i = 0; i < n_outputs; i++)
    is_needed[outputs[i]] = TRUE;

  for (HolNodeId id = self->n_nodes; id-- > 0;)
    {
      guint first = self->terms->len;
      const HolSum *sum = is_needed[id] ? find_sum (self, id) : NULL;

      if (sum != NULL)
        is_needed[sum->start] = TRUE;
      else
        for (guint i = 0; is_needed[id] && i < hol_op_get_arity (get (self, id)->op); i++)
          is_needed[get (self, id)->args[i]] = TRUE;

      for (guint i = first; i < self->terms->len; i++)
        {
          const HolSumTerm *term = &g_array_index (self->terms, HolSumTerm, i);

          is_needed[term->operand] = TRUE;
          is_needed[MIN (term->coefficient, self->n_nodes)] = TRUE;
        }
    }

  for (guint i = 0, first = 0; i < self->sums->len; i++)
    {
      HolSum *sum = &g_array_index (self->sums, HolSum, i);

      sum->terms = &g_array_index (self->terms, HolSumTerm, first);
      first += sum->n_terms;
    }
  return is_needed;
}

static const HolSum *
get_sum (const Layout *self, HolNodeId id)
{
  return self->sums_by_node[id] > 0
             ? &g_array_index (self->sums, HolSum, self->sums_by_node[id] - 1)
             : NULL;
}

static Entry
make_entry (Layout *self, HolNodeId id)
{
  const HolNode *node = get (self, id);
  const HolSum *sum = get_sum (self, id);
  guint level = sum != NULL ? self->levels[sum->start] : 0;

  for (guint i = 0; sum != NULL && i < sum->n_terms; i++)
    level = MAX (level, self->levels[sum->terms[i].operand]);
  for (guint i = 0; sum == NULL && i < hol_op_get_arity (node->op); i++)
    level = MAX (level, self->levels[node->args[i]]);

  self->levels[id] = level + 1;
  return (Entry){ id, level + 1, sum != NULL ? HOL_BATCH_OF_SUMS : node->op, get_order (self, id) };
}

static int
compare_entries (gconstpointer a, gconstpointer b)
{
  const Entry *first = a;
  const Entry *second = b;

  if (first->level != second->level)
    return first->level < second->level ? -1 : 1;
  if (first->kind != second->kind)
    return first->kind < second->kind ? -1 : 1;
  return (first->order > second->order) - (first->order < second->order);
}

static void
append_node (Layout *self, HolTape *tape, HolNodeId id)
{
  HolNode *copy = &tape->code[tape->length];

  *copy = *get (self, id);
  for (guint i = 0; i < hol_op_get_arity (copy->op); i++)
    copy->args[i] = self->places[copy->args[i]];
  if (copy->op == HOL_OP_STATE)
    tape->n_states = MAX (tape->n_states, copy->index + 1);
  tape->reads_data |= hol_op_reads_data (copy->op);
  self->places[id] = tape->length++;
}

static void
append_sum (Layout *self, HolTape *tape, const Entry *entry)
{
  const HolSum *found = get_sum (self, entry->id);
  HolSumTerm *terms =
      &g_array_index (self->terms, HolSumTerm, found->terms - (HolSumTerm *) self->terms->data);
  guint start = self->places[found->start];

  for (guint i = 0; i < found->n_terms; i++)
    {
      terms[i].coefficient = self->places[MIN (terms[i].coefficient, self->n_nodes)];
      terms[i].operand = self->places[terms[i].operand];
    }
  tape->sums[tape->n_sums++] = (HolSum){ tape->length, start, terms, found->n_terms, entry->level };
  tape->code[tape->length] =
      (HolNode){ HOL_OP_ADD, get (self, entry->id)->varies, { start }, tape->n_sums };
  self->places[entry->id] = tape->length++;
}

static void
append_body (Layout *self, HolTape *tape, GArray *entries)
{
  g_autoptr (GArray) batches = g_array_new (FALSE, FALSE, sizeof (HolBatch));

  g_array_sort (entries, compare_entries);
  for (guint i = 0; i < entries->len; i++)
    {
      const Entry *entry = &g_array_index (entries, Entry, i);

      if (i == 0 || entry->kind != entry[-1].kind || entry->level != entry[-1].level)
        g_array_append_vals (batches, &(HolBatch){ entry->kind }, 1);
      if (entry->kind == HOL_BATCH_OF_SUMS)
        append_sum (self, tape, entry);
      else
        append_node (self, tape, entry->id);
      g_array_index (batches, HolBatch, batches->len - 1).end = tape->length;
    }
  tape->batches = g_array_steal (batches, &tape->n_batches);
}

void
hol_tape_lay_out (HolTape *tape, const HolNodeId *outputs)
{
  Layout self = { tape->tree, .sums = g_array_new (FALSE, FALSE, sizeof (HolSum)),
                  .terms = g_array_new (FALSE, FALSE, sizeof (HolSumTerm)) };
  g_autoptr (GArray) entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  g_autofree guint8 *is_needed = NULL;
  gsize n_needed = 1;

  for (guint i = 0; i < tape->n_outputs; i++)
    self.n_nodes = MAX (self.n_nodes, outputs[i] + 1);
  self.n_uses = g_new0 (guint8, self.n_nodes + 1);
  self.levels = g_new0 (guint, self.n_nodes + 1);
  self.sums_by_node = g_new0 (guint, self.n_nodes + 1);
  self.places = g_new0 (guint, self.n_nodes + 1);

  survey (&self, outputs, tape->n_outputs);
  is_needed = find_sums (&self, outputs, tape->n_outputs);
  for (HolNodeId id = 0; id < self.n_nodes; id++)
    n_needed += is_needed[id];
  tape->code = g_new (HolNode, n_needed);
  tape->sums = g_new (HolSum, self.sums->len);

  /* The coefficient of the terms that have none. */
  tape->code[tape->length++] = (HolNode){ HOL_OP_CONSTANT, .value = 1 };
  for (HolNodeId id = 0; id < self.n_nodes; id++)
    if (is_needed[id] && is_steady (&self, id))
      append_node (&self, tape, id);
    else if (is_needed[id])
      {
        Entry entry = make_entry (&self, id);

        g_array_append_val (entries, entry);
      }
  tape->body = tape->length;
  append_body (&self, tape, entries);

  tape->outputs = g_new (guint, tape->n_outputs);
  for (guint i = 0; i < tape->n_outputs; i++)
    tape->outputs[i] = self.places[outputs[i]];
  tape->terms = (HolSumTerm *) g_array_free (self.terms, FALSE);
  g_array_unref (self.sums);
  g_free (self.places);
  g_free (self.sums_by_node);
  g_free (self.levels);
  g_free (self.n_uses);
}
