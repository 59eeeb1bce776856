/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-root-finder.h"

#include <analysis/bifurcation/hol-dense.h>
#include <gsl/gsl_linalg.h>
#include <gsl/gsl_multiroots.h>
#include <math.h>

#define MAX_HYBRID_STEPS 60

/* At a multiple root, each step gains only a bit or so. */
#define MAX_NEWTON_STEPS 80

/* Relative to a state. */
#define ROOT_TOLERANCE 1e-10
#define STEP_TOLERANCE 1e-14

/* Relative to a state's scale. */
#define NEGLIGIBLE 1e-10
#define FAR_AWAY 1e15

/* A pivot this far below the largest is taken for 0. */
#define RANK_TOLERANCE 1e-12

/* With so many unknowns, elimination is tried first. Unless a pivot is under this, it will do. */
#define MANY_UNKNOWNS 12
#define SOUND_PIVOT 1e-7

struct _HolRootFinder
{
  HolOde *ode;
  guint n_states;
  const double *scales;

  guint *present; /* the states that are not 0, which are the unknowns */
  guint n_present;

  double *trial;
  double *rates;
  double *jacobian;
};

HolRootFinder *
hol_root_finder_new (HolOde *ode, guint n_states, const double *scales)
{
  HolRootFinder *self = g_new (HolRootFinder, 1);

  *self = (HolRootFinder){ ode, n_states, scales };
  self->present = g_new (guint, n_states);
  self->trial = g_new (double, n_states);
  self->rates = g_new (double, n_states);
  self->jacobian = g_new (double, (gsize) n_states *n_states);
  return self;
}

void
hol_root_finder_free (HolRootFinder *self)
{
  g_free (self->jacobian);
  g_free (self->rates);
  g_free (self->trial);
  g_free (self->present);
  g_free (self);
}

static void
evaluate (HolRootFinder *self, const double *state)
{
  hol_ode_get_rates (self->ode, 0, state, self->rates);
  hol_ode_get_jacobian (self->ode, 0, state, self->jacobian);
}

static void
list_present (HolRootFinder *self, const double *state)
{
  self->n_present = 0;
  for (guint i = 0; i < self->n_states; i++)
    if (state[i] != 0)
      self->present[self->n_present++] = i;
}

/* How much a rate changes when every state changes by its own size. */
static double
get_sensitivity (const HolRootFinder *self, guint rate, const double *state)
{
  double sum = 0;

  for (guint j = 0; j < self->n_states; j++)
    if (state[j] != 0)
      sum += fabs (self->jacobian[rate * self->n_states + j] * state[j]);
  return isfinite (sum) ? sum : 0;
}

gboolean
hol_root_finder_is_root (HolRootFinder *self, const double *state)
{
  evaluate (self, state);
  for (guint i = 0; i < self->n_states; i++)
    if (!(fabs (state[i]) < FAR_AWAY * self->scales[i]
          && fabs (self->rates[i]) <= ROOT_TOLERANCE * get_sensitivity (self, i, state)))
      return FALSE;
  return TRUE;
}

static double
get_size (const HolRootFinder *self, guint index, const double *state)
{
  return fabs (state[index]) + NEGLIGIBLE * self->scales[index];
}

/* Rows and columns are scaled, so that the rank does not depend on units. Returns FALSE if the
 * rates are undefined. */
static gboolean
linearise (HolRootFinder *self, const double *state, gsl_matrix *slopes, gsl_vector *rates)
{
  evaluate (self, state);
  for (guint i = 0; i < self->n_present; i++)
    {
      const double *row = self->jacobian + (gsize) self->present[i] * self->n_states;
      gsl_vector_view scaled = gsl_matrix_row (slopes, i);
      double norm = 0;

      for (guint j = 0; j < self->n_present; j++)
        {
          double slope = row[self->present[j]] * get_size (self, self->present[j], state);

          gsl_vector_set (&scaled.vector, j, slope);
          norm += fabs (slope);
        }
      if (!isfinite (norm + self->rates[self->present[i]]))
        return FALSE;

      norm = isnormal (norm) ? norm : 1;
      gsl_vector_scale (&scaled.vector, 1 / norm);
      gsl_vector_set (rates, i, self->rates[self->present[i]] / norm);
    }
  return TRUE;
}

/* Replaces @rates with the step that accounts for them, if there is clearly just one. */
static gboolean
solve_by_elimination (const gsl_matrix *slopes, gsl_vector *rates)
{
  gsize n = rates->size;
  g_autofree double *matrix = g_new (double, (n * (n + 1)));

  for (gsize i = 0; i < n; i++)
    {
      memcpy (&matrix[i * (n + 1)], &slopes->data[i * n], n * sizeof *matrix);
      matrix[i * (n + 1) + n] = rates->data[i];
    }
  if (!hol_dense_solve (matrix, n, 1))
    return FALSE;

  for (gsize i = 0; i < n; i++)
    if (fabs (matrix[i * (n + 2)]) < SOUND_PIVOT)
      return FALSE;
  for (gsize i = 0; i < n; i++)
    rates->data[i] = matrix[i * (n + 1) + n];
  return TRUE;
}

/* Replaces @rates with the shortest step that best accounts for them. */
static void
solve_linear (gsl_matrix *slopes, gsl_vector *rates)
{
  gsize n = rates->size;
  gsl_matrix *work = gsl_matrix_calloc (4, n);
  gsl_vector_view tau_q = gsl_matrix_row (work, 0);
  gsl_vector_view tau_z = gsl_matrix_row (work, 1);
  gsl_vector_view spare = gsl_matrix_row (work, 2);
  gsl_vector_view step = gsl_matrix_row (work, 3);
  gsl_permutation *order = gsl_permutation_alloc (n);
  gsize rank;

  gsl_linalg_COD_decomp_e (slopes, &tau_q.vector, &tau_z.vector, order, RANK_TOLERANCE, &rank,
                           &spare.vector);
  if (rank > 0)
    gsl_linalg_COD_lssolve (slopes, &tau_q.vector, &tau_z.vector, order, rank, rates, &step.vector,
                            &spare.vector);
  gsl_vector_memcpy (rates, &step.vector);
  gsl_permutation_free (order);
  gsl_matrix_free (work);
}

static void
take_newton_steps (HolRootFinder *self, double *state)
{
  gsl_matrix *slopes = gsl_matrix_alloc (self->n_present, self->n_present);
  gsl_vector *step = gsl_vector_alloc (self->n_present);

  for (guint i = 0; i < MAX_NEWTON_STEPS && linearise (self, state, slopes, step); i++)
    {
      if (self->n_present < MANY_UNKNOWNS || !solve_by_elimination (slopes, step))
        solve_linear (slopes, step);
      for (guint j = 0; j < self->n_present; j++)
        state[self->present[j]] -=
            gsl_vector_get (step, j) * get_size (self, self->present[j], state);
      if (gsl_multiroot_test_residual (step, STEP_TOLERANCE * self->n_present) == GSL_SUCCESS)
        break;
    }
  gsl_vector_free (step);
  gsl_matrix_free (slopes);
}

gboolean
hol_root_finder_solve (HolRootFinder *self, double *state)
{
  list_present (self, state);
  if (self->n_present > 0)
    take_newton_steps (self, state);

  /* An absent species is exactly 0, unless that spoils the root. */
  for (guint i = 0; i < self->n_states; i++)
    self->trial[i] = fabs (state[i]) < NEGLIGIBLE * self->scales[i] ? 0 : state[i];
  if (!hol_root_finder_is_root (self, self->trial))
    return hol_root_finder_is_root (self, state);

  memcpy (state, self->trial, self->n_states * sizeof *state);
  return TRUE;
}

static void
unpack (const HolRootFinder *self, const gsl_vector *unknowns, double *state)
{
  memset (state, 0, self->n_states * sizeof *state);
  for (guint i = 0; i < self->n_present; i++)
    state[self->present[i]] = gsl_vector_get (unknowns, i);
}

static int
get_per_head (const gsl_vector *unknowns, void *data, gsl_vector *rates)
{
  HolRootFinder *self = data;

  unpack (self, unknowns, self->trial);
  hol_ode_get_rates (self->ode, 0, self->trial, self->rates);
  for (guint i = 0; i < self->n_present; i++)
    {
      double rate = self->rates[self->present[i]] / self->trial[self->present[i]];

      if (!isfinite (rate))
        return GSL_EBADFUNC;
      gsl_vector_set (rates, i, rate);
    }
  return GSL_SUCCESS;
}

static int
get_per_head_slopes (const gsl_vector *unknowns, void *data, gsl_matrix *slopes)
{
  HolRootFinder *self = data;

  unpack (self, unknowns, self->trial);
  evaluate (self, self->trial);
  for (guint i = 0; i < self->n_present; i++)
    for (guint j = 0; j < self->n_present; j++)
      {
        guint rate = self->present[i];
        double slope = self->jacobian[rate * self->n_states + self->present[j]];

        if (i == j)
          slope -= self->rates[rate] / self->trial[rate];
        gsl_matrix_set (slopes, i, j, slope / self->trial[rate]);
      }
  return GSL_SUCCESS;
}

static int
get_both_per_head (const gsl_vector *unknowns, void *data, gsl_vector *rates, gsl_matrix *slopes)
{
  get_per_head_slopes (unknowns, data, slopes);
  return get_per_head (unknowns, data, rates);
}

static void
take_hybrid_steps (HolRootFinder *self, double *state)
{
  gsl_multiroot_function_fdf equations = { get_per_head, get_per_head_slopes, get_both_per_head,
                                           self->n_present, self };
  gsl_multiroot_fdfsolver *solver =
      gsl_multiroot_fdfsolver_alloc (gsl_multiroot_fdfsolver_hybridsj, self->n_present);
  gsl_vector *start = gsl_vector_alloc (self->n_present);
  int status;

  for (guint i = 0; i < self->n_present; i++)
    gsl_vector_set (start, i, state[self->present[i]]);

  status = gsl_multiroot_fdfsolver_set (solver, &equations, start);
  for (guint i = 0; i < MAX_HYBRID_STEPS && status == GSL_SUCCESS; i++)
    {
      status = gsl_multiroot_fdfsolver_iterate (solver);
      if (gsl_multiroot_test_delta (solver->dx, solver->x, 0, ROOT_TOLERANCE) == GSL_SUCCESS)
        break;
    }

  unpack (self, solver->x, state);
  gsl_vector_free (start);
  gsl_multiroot_fdfsolver_free (solver);
}

gboolean
hol_root_finder_solve_per_head (HolRootFinder *self, double *state)
{
  list_present (self, state);
  if (self->n_present > 0)
    take_hybrid_steps (self, state);
  return hol_root_finder_solve (self, state);
}
