/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-stability.h"

#include <glib/gi18n-lib.h>
#include <gsl/gsl_eigen.h>
#include <gsl/gsl_errno.h>
#include <holling/host/hol-text.h>
#include <math.h>

/* A double root is known to only half the digits of a double. */
#define STATE_ERROR 1e-7

/* Relative to the largest eigenvalue. */
#define ROUNDING_ERROR 1e-13

/* Rounding splits a repeated real eigenvalue into a pair about this far off the real axis. */
#define LEAST_TWIST 1e-7

static const struct
{
  const char *id;
  const char *name;
  const char *meaning;
} kinds[] = {
  /* clang-format off */
  [HOL_EQUILIBRIUM_STABLE_NODE] = { "stable node", N_("Stable node"),
    N_("A small disturbance dies away without cycles.") },
  [HOL_EQUILIBRIUM_STABLE_FOCUS] = { "stable focus", N_("Stable focus"),
    N_("A small disturbance dies away in damped cycles.") },
  [HOL_EQUILIBRIUM_UNSTABLE_NODE] = { "unstable node", N_("Unstable node"),
    N_("Any small disturbance grows, without cycles.") },
  [HOL_EQUILIBRIUM_UNSTABLE_FOCUS] = { "unstable focus", N_("Unstable focus"),
    N_("A small disturbance grows in widening cycles.") },
  [HOL_EQUILIBRIUM_SADDLE] = { "saddle", N_("Saddle"),
    N_("Some disturbances die away and others grow, as when a species can invade.") },
  [HOL_EQUILIBRIUM_SADDLE_FOCUS] = { "saddle focus", N_("Saddle focus"),
    N_("Some disturbances die away and others grow, with cycles.") },
  [HOL_EQUILIBRIUM_CENTRE] = { "centre", N_("Centre"),
    N_("To first order, small cycles neither grow nor die away.") },
  [HOL_EQUILIBRIUM_UNSTABLE] = { "unstable", N_("Unstable"),
    N_("Some disturbances grow, and others neither grow nor die away.") },
  [HOL_EQUILIBRIUM_UNDETERMINED] = { "undetermined", N_("Undetermined"),
    N_("The eigenvalues do not say whether it is stable.") },
  [HOL_EQUILIBRIUM_CONTINUUM] = { "continuum", N_("Continuum"),
    N_("One point of a line or surface of equilibria, along which stability may change.") },
  [HOL_EQUILIBRIUM_HELD] = { "held", N_("Held"),
    N_("A threshold rule, or extinction, holds the populations here.") },
  /* clang-format on */
};

const char *
hol_equilibrium_kind_get_id (HolEquilibriumKind kind)
{
  return kinds[kind].id;
}

const char *
hol_equilibrium_kind_get_name (HolEquilibriumKind kind)
{
  return _ (kinds[kind].name);
}

const char *
hol_equilibrium_kind_get_meaning (HolEquilibriumKind kind)
{
  return _ (kinds[kind].meaning);
}

char *
hol_equilibrium_format_eigenvalues (const HolEquilibrium *self, int n_digits)
{
  GString *text = g_string_new (self->eigenvalues->len == 0 ? _ ("undefined") : NULL);

  for (guint i = 0; i < self->eigenvalues->len; i++)
    {
      HolEigenvalue value = g_array_index (self->eigenvalues, HolEigenvalue, i);

      if (value.imaginary < 0)
        continue;

      g_string_append (text, text->len > 0 ? ", " : "");
      if (value.real != 0 || value.imaginary == 0)
        g_string_append (text, hol_format_rounded (value.real, n_digits).text);
      if (value.imaginary > 0)
        g_string_append_printf (text, "%s%si", value.real != 0 ? " ± " : "±",
                                hol_format_rounded (value.imaginary, n_digits).text);
    }
  return g_string_free (text, FALSE);
}

static int
compare_eigenvalues (gconstpointer a, gconstpointer b)
{
  const HolEigenvalue *first = a;
  const HolEigenvalue *second = b;

  if (first->real != second->real)
    return first->real > second->real ? -1 : 1;
  return (first->imaginary < second->imaginary) - (first->imaginary > second->imaginary);
}

/* A state that no other acts on, as an absent species is, has its own slope for an eigenvalue. Adds
 * those to @values, and returns the size of the matrix of the rest, which it leaves in @jacobian.
 */
static gsize
peel_off (double *jacobian, gsize n, GArray *values)
{
  g_autofree gsize *rest = g_new (gsize, n);
  gsize n_left = 0;

  for (gsize i = 0; i < n; i++)
    {
      gboolean is_alone = TRUE;

      for (gsize j = 0; j < n && is_alone; j++)
        is_alone = j == i || jacobian[i * n + j] == 0;
      if (is_alone)
        g_array_append_vals (values, &(HolEigenvalue){ jacobian[i * n + i] }, 1);
      else
        rest[n_left++] = i;
    }

  for (gsize i = 0; i < n_left; i++)
    for (gsize j = 0; j < n_left; j++)
      jacobian[i * n_left + j] = jacobian[rest[i] * n + rest[j]];
  return n_left;
}

static gboolean
add_eigenvalues (double *jacobian, gsize n, GArray *values)
{
  gsl_matrix_view matrix = gsl_matrix_view_array (jacobian, n, n);
  gsl_eigen_nonsymm_workspace *workspace = gsl_eigen_nonsymm_alloc (n);
  gsl_vector_complex_view result;
  int status;

  g_array_set_size (values, values->len + n);
  result = gsl_vector_complex_view_array (
      &g_array_index (values, HolEigenvalue, values->len - n).real, n);
  gsl_eigen_nonsymm_params (FALSE, TRUE, workspace);
  status = gsl_eigen_nonsymm (&matrix.matrix, &result.vector, workspace);
  gsl_eigen_nonsymm_free (workspace);
  return status == GSL_SUCCESS;
}

GArray *
hol_find_eigenvalues (HolOde *ode, double time, const double *state, gsize n)
{
  GArray *values = g_array_new (FALSE, FALSE, sizeof (HolEigenvalue));
  g_autofree double *jacobian = g_malloc_n (n * n, sizeof (double));
  gsize n_left;

  hol_ode_get_jacobian (ode, time, state, jacobian);
  for (gsize i = 0; i < n * n; i++)
    if (!isfinite (jacobian[i]))
      return values;

  n_left = peel_off (jacobian, n, values);
  if (n_left > 0 && !add_eigenvalues (jacobian, n_left, values))
    g_array_set_size (values, 0);
  g_array_sort (values, compare_eigenvalues);
  return values;
}

/* At the state times @factor. */
static GArray *
find_eigenvalues (const HolEquilibrium *self, HolOde *ode, double factor)
{
  g_autofree double *state = g_new (double, self->n_states);

  for (gsize i = 0; i < self->n_states; i++)
    state[i] = self->state[i] * factor;
  return hol_find_eigenvalues (ode, 0, state, self->n_states);
}

/* @nudged are the eigenvalues at a state that is as likely to be the true root. */
static void
drop_noise (GArray *eigenvalues, const GArray *nudged)
{
  double largest = 0;

  for (guint i = 0; i < eigenvalues->len; i++)
    largest = fmax (largest, hypot (g_array_index (eigenvalues, HolEigenvalue, i).real,
                                    g_array_index (eigenvalues, HolEigenvalue, i).imaginary));

  for (guint i = 0; i < eigenvalues->len; i++)
    {
      HolEigenvalue *value = &g_array_index (eigenvalues, HolEigenvalue, i);
      double noise = ROUNDING_ERROR * largest;

      if (fabs (value->imaginary) <= noise + LEAST_TWIST * fabs (value->real))
        value->imaginary = 0;
      if (i < nudged->len)
        noise += fabs (g_array_index (nudged, HolEigenvalue, i).real - value->real);
      if (fabs (value->real) <= noise)
        value->real = 0;
    }
  g_array_sort (eigenvalues, compare_eigenvalues);
}

static HolEquilibriumKind
choose_kind (const GArray *eigenvalues, double euler_step)
{
  gboolean grows = FALSE;
  gboolean shrinks = FALSE;
  gboolean cycles = FALSE;
  gboolean is_neutral = FALSE;
  gboolean is_singular = eigenvalues->len == 0;

  for (guint i = 0; i < eigenvalues->len; i++)
    {
      HolEigenvalue value = g_array_index (eigenvalues, HolEigenvalue, i);

      /* This has the sign of |1 + hλ| - 1, for Euler steps of h. */
      value.real += euler_step * (value.real * value.real + value.imaginary * value.imaginary) / 2;
      grows |= value.real > 0;
      shrinks |= value.real < 0;
      cycles |= value.imaginary != 0;
      is_neutral |= value.real == 0;
      is_singular |= value.real == 0 && value.imaginary == 0;
    }

  if (grows && shrinks)
    return cycles ? HOL_EQUILIBRIUM_SADDLE_FOCUS : HOL_EQUILIBRIUM_SADDLE;
  if (grows && is_neutral)
    return HOL_EQUILIBRIUM_UNSTABLE;
  if (grows)
    return cycles ? HOL_EQUILIBRIUM_UNSTABLE_FOCUS : HOL_EQUILIBRIUM_UNSTABLE_NODE;
  if (is_singular)
    return HOL_EQUILIBRIUM_UNDETERMINED;
  if (is_neutral)
    return HOL_EQUILIBRIUM_CENTRE;
  return cycles ? HOL_EQUILIBRIUM_STABLE_FOCUS : HOL_EQUILIBRIUM_STABLE_NODE;
}

void
hol_equilibrium_classify (HolEquilibrium *self, HolOde *ode, double euler_step)
{
  g_autoptr (GArray) nudged = find_eigenvalues (self, ode, 1 + STATE_ERROR);

  self->eigenvalues = find_eigenvalues (self, ode, 1);
  drop_noise (self->eigenvalues, nudged);
  self->kind = choose_kind (self->eigenvalues, euler_step);
}
