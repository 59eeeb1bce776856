/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The slopes of a misfit, from nudged copies of the solution that share their steps. */

#include "hol-descent.h"

#include <gsl/gsl_blas.h>

#define NUDGE 1e-5
#define MAX_FILTERS 12
#define MAX_SOLUTIONS 32

static void
assign_turns (HolDescent *self)
{
  const HolFitter *fitter = self->objective->fitter;
  g_autoptr (HolBlocks) blocks = hol_blocks_new (fitter);
  g_autofree gsize *takers = g_new0 (gsize, self->n + 1); /* the last that each turn is denied to */

  self->scopes = hol_blocks_list_scopes (blocks, self->objective->samples);
  for (gsize k = 0; k < self->n; k++)
    {
      HolCoordinate *coordinate = &self->coordinates[k];

      coordinate->scope = hol_blocks_get_scope (blocks, fitter, coordinate->unknown);
      for (gsize j = 0; j < k; j++)
        if (hol_scopes_meet (self->coordinates[j].scope, coordinate->scope))
          takers[self->coordinates[j].turn] = k + 1;
      while (takers[coordinate->turn] == k + 1)
        coordinate->turn++;
      self->n_turns = MAX (self->n_turns, coordinate->turn + 1);
    }
}

/* The turns are shared evenly among the fewest runs, each of which has the point itself too. */
static guint
count_lanes (const HolDescent *self)
{
  guint most = (self->objective->kalman != NULL ? MAX_FILTERS : MAX_SOLUTIONS) - 1;
  guint n_runs = MAX (1, (self->n_turns + most - 1) / most);

  guint n_lanes = 1 + (self->n_turns + n_runs - 1) / n_runs;

  /* Whole vectors are quicker than a few lanes less. */
  return n_lanes > MAX_FILTERS ? (n_lanes + 3) / 4 * 4 : n_lanes;
}

/* A filter's slopes are most of the work of a large fit. Where a descent need only come near, rough
 * ones will do, so long as the innovations that they are slopes of are exact. */
static gboolean
is_rough (const HolDescent *self)
{
  return self->objective->stage.enough > 0 && self->objective->kalman != NULL
         && self->objective->fitter->problem->noise != HOL_NOISE_OBSERVATION;
}

void
hol_descent_plan_nudges (HolDescent *self)
{
  assign_turns (self);
  self->bundle = hol_objective_new_bundle (self->objective, count_lanes (self), is_rough (self));
}

static double
get_nudge (const HolDescent *self, gsize k)
{
  double nudge =
      self->objective->kalman != NULL ? NUDGE : sqrt (self->objective->stage.tolerance) / 20;
  double end = self->position->data[k] + self->side * nudge;

  return (end >= self->coordinates[k].low && end <= self->coordinates[k].high ? 1 : -1) * self->side
         * nudge;
}

static void
compare_residuals (HolDescent *self, gsize lane, gsize k)
{
  gsize n_values = self->bundle->samples->n_values;
  const double *base = self->bundle->residuals;
  double nudge = get_nudge (self, k);

  self->gradient->data[k] = self->anchor * (self->position->data[k] - self->coordinates[k].start);
  for (gsize i = 0; i < n_values; i++)
    if (hol_scopes_meet (self->scopes[i], self->coordinates[k].scope))
      {
        double slope = (base[lane * n_values + i] - base[i]) / nudge;

        self->sensitivities->data[i * self->n + k] = slope;
        self->gradient->data[k] += slope * base[i];
      }
}

/* How the deviance of @innovation would change if its mean and scatter went as from @base to
 * @moved. */
static inline double
lean (const HolInnovation *innovation, const HolInnovation *base, const HolInnovation *moved)
{
  return (innovation->shrinkage - innovation->shift * innovation->shift)
             * (moved->scatter - base->scatter)
         - 2 * innovation->shift * (moved->mean - base->mean);
}

/* The known curvature takes the bias out of a one-sided difference. */
static void
compare_innovations (HolDescent *self, gsize lane, gsize k)
{
  gsize n_values = self->bundle->samples->n_values;
  const HolInnovation *base = self->bundle->innovations;
  const HolInnovation *moved = &base[lane * n_values];
  double nudge = get_nudge (self, k);
  const HolInnovation *exact = is_rough (self) ? self->objective->innovations : NULL;
  double rise = 0, bend = 0;

  for (gsize i = 0; i < n_values; i++)
    if (hol_scopes_meet (self->scopes[i], self->coordinates[k].scope))
      {
        double of_mean = (moved[i].mean - base[i].mean) * sqrt (base[i].weight) / nudge;
        double of_scatter =
            (moved[i].scatter - base[i].scatter) * base[i].weight / (G_SQRT2 * nudge);

        self->sensitivities->data[2 * i * self->n + k] = of_mean;
        self->sensitivities->data[(2 * i + 1) * self->n + k] = of_scatter;
        rise += moved[i].deviance - base[i].deviance;
        if (exact != NULL)
          rise += lean (&exact[i], &base[i], &moved[i]) - lean (&base[i], &base[i], &moved[i]);
        bend += of_mean * of_mean + of_scatter * of_scatter;
      }
  self->gradient->data[k] = (rise / nudge - bend * nudge) / 2;
}

/* In the run that starts with the turn @first, or 0 if that has none for coordinate @k. */
static gsize
get_lane (const HolDescent *self, gsize k, guint first)
{
  guint turn = self->coordinates[k].turn;

  return turn >= first && turn - first + 1 < self->bundle->n_lanes ? turn - first + 1 : 0;
}

/* Sets the lower triangle of @square to JᵀJ. Most of a row is 0 if there are many groups. */
HOL_VECTORIZED static void
square_up (const double *restrict rows, gsize n_rows, gsize n, double *restrict square)
{
  memset (square, 0, n * n * sizeof *square);
  for (const double *row = rows; row < rows + n_rows * n; row += n)
    for (gsize i = 0; i < n; i++)
      if (row[i] != 0)
        for (gsize j = 0; j <= i; j++)
          square[i * n + j] += row[i] * row[j];
}

/* The first lane is the point itself, so that it shares the others' steps. */
gboolean
hol_descent_differentiate (HolDescent *self)
{
  HolObjective *bundle = self->bundle;
  gsize n_slots = bundle->fitter->n_slots;
  g_autofree double *points = g_new (double, (bundle->n_lanes * n_slots));

  for (guint first = 0; first < self->n_turns; first += bundle->n_lanes - 1)
    {
      for (gsize lane = 0; lane < bundle->n_lanes; lane++)
        memcpy (&points[lane * n_slots], self->values, n_slots * sizeof (double));
      for (gsize k = 0; k < self->n; k++)
        if (get_lane (self, k, first) > 0)
          points[get_lane (self, k, first) * n_slots + self->coordinates[k].unknown->slot] =
              hol_coordinate_get_value (&self->coordinates[k],
                                        self->position->data[k] + get_nudge (self, k));

      if (isinf (hol_objective_evaluate (bundle, points, NULL)))
        return FALSE;
      for (gsize k = 0; k < self->n; k++)
        if (get_lane (self, k, first) > 0)
          (bundle->kalman != NULL ? compare_innovations
                                  : compare_residuals) (self, get_lane (self, k, first), k);
    }

  square_up (self->sensitivities->data, self->sensitivities->size1, self->n,
             self->information->data);
  gsl_matrix_transpose_tricpy (CblasLower, CblasUnit, self->information, self->information);
  gsl_matrix_add_diagonal (self->information, self->anchor);
  return TRUE;
}
