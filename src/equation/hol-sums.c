/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-sums.h"
#include "hol-quad.h"

#include <math.h>

/* Enough sums, or lanes, that the processor need not wait for one addition to end. */
#define N_QUADS ((gsize) 4)
#define N_ROWS (4 * N_QUADS)

/* In operations of a tape. */
#define TERM_COST 2
#define COLUMN_COST 3

/* Neighbouring sums with much the same operands, as a matrix that has 0 for each term that a sum
 * lacks. */
typedef struct
{
  guint n_sums;
  guint n_columns;
  guint *operands;
  double *weights; /* column by column */
} Panel;

struct _HolSums
{
  const HolSum *sums;
  guint n_sums;
  gsize n_lanes;
  Panel **panels;   /* that starts at each sum, if any does */
  double **weights; /* of each sum that is in none: for each term and lane */
  double cost;
};

static void
merge_operands (GArray *operands, const HolSum *sum)
{
  guint n_known = operands->len;
  guint known = 0;

  for (guint i = 0; i < sum->n_terms; i++)
    {
      while (known < n_known && g_array_index (operands, guint, known) < sum->terms[i].operand)
        known++;
      if (known == n_known || g_array_index (operands, guint, known) != sum->terms[i].operand)
        g_array_append_val (operands, sum->terms[i].operand);
    }
  if (operands->len > n_known)
    g_array_sort (operands, hol_compare_places);
}

static gboolean
is_in_order (const HolSum *sum)
{
  for (guint i = 1; i < sum->n_terms; i++)
    if (sum->terms[i].operand <= sum->terms[i - 1].operand)
      return FALSE;
  return TRUE;
}

/* Returns NULL unless it would be quicker than the sums one by one. */
static Panel *
make_panel (const HolSum *sums, guint n_sums)
{
  g_autoptr (GArray) operands = g_array_new (FALSE, FALSE, sizeof (guint));
  gsize n_terms = 0;
  Panel *panel;

  for (guint i = 0; i < n_sums; i++)
    {
      if (!is_in_order (&sums[i]))
        return NULL;
      merge_operands (operands, &sums[i]);
      n_terms += sums[i].n_terms;
    }
  if (TERM_COST * n_terms < COLUMN_COST * (gsize) operands->len + 4 * N_ROWS)
    return NULL;

  panel = g_new (Panel, 1);
  panel->n_sums = n_sums;
  panel->n_columns = operands->len;
  panel->operands = g_array_steal (operands, NULL);
  panel->weights = g_aligned_alloc0 (panel->n_columns, N_ROWS * sizeof (double), 64);
  return panel;
}

static guint
count_neighbours (const HolSums *self, guint first)
{
  guint n = 1;

  while (n < N_ROWS && first + n < self->n_sums
         && self->sums[first + n].level == self->sums[first].level)
    n++;
  return n;
}

HolSums *
hol_sums_new (const HolSum *sums, guint n_sums, gsize n_lanes)
{
  HolSums *self = g_new (HolSums, 1);

  *self = (HolSums){ sums, n_sums, n_lanes, g_new0 (Panel *, n_sums), g_new0 (double *, n_sums) };
  for (guint first = 0, n; first < n_sums; first += n)
    {
      n = count_neighbours (self, first);
      self->panels[first] = n_lanes == 1 ? make_panel (&sums[first], n) : NULL;
      if (self->panels[first] != NULL)
        self->cost += COLUMN_COST * self->panels[first]->n_columns + n;
      else
        for (guint i = first; i < first + n; i++)
          {
            self->weights[i] = g_aligned_alloc0 (sums[i].n_terms * n_lanes, sizeof (double), 64);
            self->cost += TERM_COST * sums[i].n_terms;
          }
    }
  return self;
}

void
hol_sums_free (HolSums *self)
{
  for (guint i = 0; i < self->n_sums; i++)
    {
      if (self->panels[i] != NULL)
        {
          g_aligned_free (self->panels[i]->weights);
          g_free (self->panels[i]->operands);
        }
      g_free (self->panels[i]);
      g_aligned_free (self->weights[i]);
    }
  g_free (self->weights);
  g_free (self->panels);
  g_free (self);
}

double
hol_sums_get_cost (const HolSums *self)
{
  return self->cost;
}

static inline double
get_weight (const HolSumTerm *term, const double *registers, gsize n_lanes)
{
  return term->sign * registers[term->coefficient * n_lanes];
}

static void
load_panel (Panel *panel, const HolSum *sums, const double *registers)
{
  for (gsize row = 0; row < panel->n_sums; row++)
    for (gsize i = 0, column = 0; i < sums[row].n_terms; i++, column++)
      {
        while (panel->operands[column] != sums[row].terms[i].operand)
          column++;
        panel->weights[column * N_ROWS + row] = get_weight (&sums[row].terms[i], registers, 1);
      }
}

void
hol_sums_load (HolSums *self, const double *registers, gsize lane)
{
  for (guint i = 0; i < self->n_sums; i++)
    if (self->panels[i] != NULL)
      load_panel (self->panels[i], &self->sums[i], registers);
    else
      for (gsize k = 0; self->weights[i] != NULL && k < self->sums[i].n_terms; k++)
        self->weights[i][k * self->n_lanes + lane] =
            get_weight (&self->sums[i].terms[k], registers + lane, self->n_lanes);
}

double
hol_sum_evaluate (const HolSum *self, const double *registers, gsize n_lanes)
{
  double total = registers[self->start * n_lanes];

  for (const HolSumTerm *term = self->terms; term < self->terms + self->n_terms; term++)
    total += get_weight (term, registers, n_lanes) * registers[term->operand * n_lanes];
  return total;
}

G_ALWAYS_INLINE static inline void
run_panel (const Panel *panel, const HolSum *sums, double *registers)
{
  double totals[N_ROWS] = { 0 };
  HolQuad quads[N_QUADS];

  for (gsize row = 0; row < panel->n_sums; row++)
    totals[row] = registers[sums[row].start];

  for (gsize i = 0; i < N_QUADS; i++)
    quads[i] = HOL_QUAD (&totals[4 * i]);
  for (gsize column = 0; column < panel->n_columns; column++)
    for (gsize i = 0; i < N_QUADS; i++)
      quads[i] +=
          HOL_QUAD (&panel->weights[column * N_ROWS + 4 * i]) * registers[panel->operands[column]];
  for (gsize i = 0; i < N_QUADS; i++)
    HOL_QUAD (&totals[4 * i]) = quads[i];

  /* An operand that is not finite must not spoil the sums that lack it. */
  for (gsize row = 0; row < panel->n_sums; row++)
    registers[sums[row].place] =
        isnan (totals[row]) ? hol_sum_evaluate (&sums[row], registers, 1) : totals[row];
}

/* For the first 4 × @n_quads lanes of @weights and @registers. */
G_ALWAYS_INLINE static inline void
run_quads (
    const HolSum *sum, const double *weights, double *registers, gsize n_lanes, gsize n_quads)
{
  HolQuad quads[N_QUADS];

  for (gsize i = 0; i < n_quads; i++)
    quads[i] = HOL_QUAD (&registers[sum->start * n_lanes + 4 * i]);
  for (gsize k = 0; k < sum->n_terms; k++)
    for (gsize i = 0; i < n_quads; i++)
      quads[i] += HOL_QUAD (&weights[k * n_lanes + 4 * i])
                  * HOL_QUAD (&registers[sum->terms[k].operand * n_lanes + 4 * i]);
  for (gsize i = 0; i < n_quads; i++)
    HOL_QUAD (&registers[sum->place * n_lanes + 4 * i]) = quads[i];
}

G_ALWAYS_INLINE static inline void
run_lanes (const HolSum *sum, const double *weights, double *registers, gsize n_lanes)
{
  gsize lane = 0;

  for (; lane + N_ROWS <= n_lanes; lane += N_ROWS)
    run_quads (sum, weights + lane, registers + lane, n_lanes, N_QUADS);
  for (; lane + 8 <= n_lanes; lane += 8)
    run_quads (sum, weights + lane, registers + lane, n_lanes, 2);
  for (; lane + 4 <= n_lanes; lane += 4)
    run_quads (sum, weights + lane, registers + lane, n_lanes, 1);
  for (; lane < n_lanes; lane++)
    {
      double total = registers[sum->start * n_lanes + lane];

      for (gsize k = 0; k < sum->n_terms; k++)
        total += weights[k * n_lanes + lane] * registers[sum->terms[k].operand * n_lanes + lane];
      registers[sum->place * n_lanes + lane] = total;
    }
}

HOL_VECTORIZED static void
run (const HolSums *self, guint first, guint end, double *registers)
{
  for (guint i = first; i < end; i++)
    if (self->panels[i] != NULL)
      run_panel (self->panels[i], &self->sums[i], registers);
    else if (self->weights[i] != NULL)
      run_lanes (&self->sums[i], self->weights[i], registers, self->n_lanes);
}

void
hol_sums_run (const HolSums *self, guint first, guint end, double *registers)
{
  run (self, first, end, registers);
}
