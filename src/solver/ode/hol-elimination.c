/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-elimination.h"

#include <holling/holling.h>

/* No smaller block repays its overhead, and no smaller matrix repays being put in order. */
#define LEAST_BLOCK 16

/* The block starts when every unknown has one in so many of the rest for a neighbour. */
#define DENSITY 4

/* Of a complex product and sum, in operations of a tape. */
#define SPARSE_COST 3.0
#define BLOCK_COST 0.4

/* Who is whose neighbour, as a row of bits for each unknown. Each is its own too. */
typedef struct
{
  gsize size;
  gsize n_words;
  guint64 *rows;
  guint *degrees; /* G_MAXUINT once eliminated */
} Graph;

static guint64 *
get_row (const Graph *self, gsize unknown)
{
  return &self->rows[unknown * self->n_words];
}

static void
join (Graph *self, gsize a, gsize b)
{
  guint64 *word = &get_row (self, a)[b / 64];

  self->degrees[a] += !(*word >> b % 64 & 1);
  *word |= (guint64) 1 << b % 64;
}

static Graph
make_graph (const HolPattern *pattern)
{
  gsize n = pattern->size, n_words = (n + 63) / 64;
  Graph self = { n, n_words, g_new0 (guint64, n * n_words), g_new0 (guint, n) };

  for (gsize i = 0; i < n; i++)
    for (gsize k = pattern->starts[i]; k < pattern->starts[i + 1]; k++)
      {
        join (&self, i, pattern->columns[k]);
        join (&self, pattern->columns[k], i);
      }
  return self;
}

HOL_VECTORIZED static guint
find_least (const guint *values, gsize n_values)
{
  guint least = G_MAXUINT;

  for (gsize i = 0; i < n_values; i++)
    least = MIN (least, values[i]);
  return least;
}

/* The search goes on from the @last, so that a chain is taken in its own order. */
static guint
find_loneliest (const Graph *self, guint last)
{
  guint least = find_least (self->degrees, self->size);

  while (self->degrees[last] != least)
    last = last + 1 < self->size ? last + 1 : 0;
  return last;
}

/* Adds the neighbours of @unknown to @upper, and makes them each other's. */
static void
eliminate (Graph *self, guint unknown, GArray *upper)
{
  const guint64 *row = get_row (self, unknown);
  guint first = upper->len;

  for (guint word = 0; word < self->n_words; word++)
    for (guint64 bits = row[word]; bits != 0; bits &= bits - 1)
      {
        guint other = 64 * word + __builtin_ctzll (bits);

        if (other != unknown && self->degrees[other] != G_MAXUINT)
          g_array_append_val (upper, other);
      }

  for (guint i = first; i < upper->len; i++)
    {
      for (guint j = first; j < upper->len; j++)
        join (self, g_array_index (upper, guint, i), g_array_index (upper, guint, j));
      self->degrees[g_array_index (upper, guint, i)]--;
    }
  self->degrees[unknown] = G_MAXUINT;
}

static void
choose_order (HolElimination *self)
{
  Graph graph = make_graph (self->pattern);
  GArray *upper = g_array_sized_new (FALSE, FALSE, sizeof (guint), graph.size);
  gsize n = graph.size, turn = 0;

  for (guint unknown = 0; turn < n; turn++)
    {
      unknown = n < LEAST_BLOCK ? turn : find_loneliest (&graph, unknown);
      if (n - turn >= LEAST_BLOCK && DENSITY * (gsize) (graph.degrees[unknown] - 1) > n - turn)
        break;
      eliminate (&graph, unknown, upper);
      self->order[turn] = unknown;
      self->upper_starts[turn + 1] = upper->len;
    }

  self->n_sparse = turn;
  for (guint unknown = 0; unknown < n; unknown++)
    if (graph.degrees[unknown] != G_MAXUINT)
      self->order[turn++] = unknown;
  self->upper = (guint *) g_array_free (upper, FALSE);
  g_free (graph.degrees);
  g_free (graph.rows);
}

/* Gives @to a list for each turn, of the unknowns whose lists in @from hold that turn's. So they
 * are in order. @starts have been counted. */
static void
transpose (const HolElimination *self,
           const gsize *from_starts,
           const guint *from,
           gsize n_lists,
           const gsize *starts,
           guint *to)
{
  g_autofree gsize *n_filled = g_new0 (gsize, self->pattern->size);

  for (gsize turn = 0; turn < n_lists; turn++)
    for (gsize k = from_starts[turn]; k < from_starts[turn + 1]; k++)
      to[starts[self->turns[from[k]]] + n_filled[self->turns[from[k]]]++] = self->order[turn];
}

static void
list_lower (HolElimination *self)
{
  gsize n = self->pattern->size, n_entries = self->upper_starts[self->n_sparse];

  for (gsize k = 0; k < n_entries; k++)
    self->lower_starts[self->turns[self->upper[k]] + 1]++;
  for (gsize turn = 0; turn < n; turn++)
    self->lower_starts[turn + 1] += self->lower_starts[turn];

  self->lower = g_new0 (guint, n_entries + 1);
  transpose (self, self->upper_starts, self->upper, self->n_sparse, self->lower_starts,
             self->lower);
  transpose (self, self->lower_starts, self->lower, n, self->upper_starts, self->upper);
}

static void
find_costs (HolElimination *self)
{
  double side = (double) (self->pattern->size - self->n_sparse);

  self->factor_cost = BLOCK_COST * side * side * (side / 3 + 20);
  self->solve_cost = BLOCK_COST * side * side;
  for (gsize turn = 0; turn < self->n_sparse; turn++)
    {
      double degree = (double) (self->upper_starts[turn + 1] - self->upper_starts[turn]);

      self->factor_cost += SPARSE_COST * (degree + 3) * (degree + 3);
      self->solve_cost += SPARSE_COST * (2 * degree + 3);
    }
}

HolElimination *
hol_elimination_new (const HolPattern *pattern)
{
  HolElimination *self = g_new0 (HolElimination, 1);
  gsize n = pattern->size;

  self->pattern = pattern;
  self->order = g_new0 (guint, n);
  self->turns = g_new0 (guint, n);
  self->lower_starts = g_new0 (gsize, n + 1);
  self->upper_starts = g_new0 (gsize, n + 1);

  choose_order (self);
  for (guint turn = 0; turn < n; turn++)
    self->turns[self->order[turn]] = turn;
  list_lower (self);
  find_costs (self);
  return self;
}

void
hol_elimination_free (HolElimination *self)
{
  g_free (self->upper);
  g_free (self->upper_starts);
  g_free (self->lower);
  g_free (self->lower_starts);
  g_free (self->turns);
  g_free (self->order);
  g_free (self);
}
