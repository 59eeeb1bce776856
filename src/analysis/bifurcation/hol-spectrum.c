/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-spectrum.h"

/* Relative to the largest eigenvalue. */
#define ROUNDING_ERROR 1e-14
/* Relative to the imaginary part: the neutral cycles of Lotka and Volterra are no Hopf points. */
#define LEAST_DAMPING 1e-11
/* Rounding splits a repeated real eigenvalue into a pair about this far off the real axis. */
#define LEAST_TWIST 1e-7

double
hol_multiplier_get_growth (double complex multiplier)
{
  return 1 - 2 / (cabs (multiplier) + 1);
}

void
hol_sort_by_growth (double complex *values, double *growth, guint n)
{
  for (guint i = 1; i < n; i++)
    {
      double complex value = values[i];
      double key = growth[i];
      guint j = i;

      for (; j > 0 && growth[j - 1] < key; j--)
        {
          values[j] = values[j - 1];
          growth[j] = growth[j - 1];
        }
      values[j] = value;
      growth[j] = key;
    }
}

HolStability
hol_stability_from_growth (const double *growth, guint n)
{
  HolStability stability = HOL_STABILITY_STABLE;

  for (guint i = 0; i < n; i++)
    if (growth[i] > 0)
      return HOL_STABILITY_UNSTABLE;
    else if (!(growth[i] < 0))
      stability = HOL_STABILITY_NEUTRAL;
  return stability;
}

/* Absent states do not feel the others, so each group has eigenvalues of its own. */
static gboolean
add_group (HolSpectrum *self, const HolFamily *family, HolStateSet members, guint first)
{
  double complex *values = self->values + first;
  double *growth = self->growth + first;
  guint size = __builtin_popcount (members);
  double largest = family->is_map;
  HolStateMatrix block;
  guint count = 0;

  for (guint i = 0; i < self->n; i++)
    for (guint j = 0; j < self->n && hol_state_set_has (members, i); j++)
      if (hol_state_set_has (members, j))
        block[count++] = self->matrix[i * self->n + j];
  if (!hol_dense_find_eigenvalues (block, size, values))
    return FALSE;

  for (guint i = 0; i < size; i++)
    largest = fmax (largest, cabs (values[i]));
  for (guint i = 0; i < size; i++)
    {
      growth[i] = family->is_map ? hol_multiplier_get_growth (values[i]) : creal (values[i]);
      if (fabs (growth[i])
          <= fmin (ROUNDING_ERROR * largest + LEAST_DAMPING * fabs (cimag (values[i])),
                   family->is_map ? 0.5 : INFINITY))
        growth[i] = 0;
    }
  hol_sort_by_growth (values, growth, size);
  self->largest = fmax (self->largest, largest);
  return TRUE;
}

gboolean
hol_spectrum_find (
    HolSpectrum *self, HolFamily *family, const double *state, guint n_steps, HolStateSet absent)
{
  gsize n = family->n;
  HolSlopes change;

  if (!hol_family_find_change (family, state, n_steps, &change))
    return FALSE;

  self->n = n;
  self->n_present = n - __builtin_popcount (absent);
  self->largest = 0;
  for (guint i = 0; i < n; i++)
    self->units[i] = hol_family_get_state_unit (family, i, state[i]);
  for (gsize i = 0; i < n; i++)
    for (gsize j = 0; j < n; j++)
      self->matrix[i * n + j] = change.by_state[i * n + j] * (self->units[j] / self->units[i])
                                + (family->is_map && i == j);

  return add_group (self, family, ((1U << n) - 1) & ~absent, 0)
         && add_group (self, family, absent, self->n_present);
}

gboolean
hol_spectrum_is_real (const HolSpectrum *self, guint index)
{
  return fabs (cimag (self->values[index])) <= LEAST_TWIST * self->largest;
}

gboolean
hol_spectrum_find_direction (const HolSpectrum *self, guint index, double *direction)
{
  double complex vector[HOL_DIAGRAM_MAX_STATES];
  double complex largest = 0;

  if (!hol_dense_find_eigenvector (self->matrix, self->n, self->values[index], FALSE, vector))
    return FALSE;

  for (guint i = 0; i < self->n; i++)
    largest = cabs (vector[i]) > cabs (largest) ? vector[i] : largest;
  for (guint i = 0; i < self->n; i++)
    direction[i] = creal (vector[i] / largest) * self->units[i];
  return TRUE;
}

/* Replaces @vector with the solution of (i @frequency - Jacobian) x = @vector. */
static gboolean
respond (const HolSpectrum *self, double frequency, double complex *vector)
{
  gsize n = self->n;
  gsize width = 2 * n + 1;
  g_autofree double *matrix = g_new0 (double, (2 * n * width));

  for (gsize i = 0; i < n; i++)
    {
      double *real = matrix + i * width;
      double *imaginary = matrix + (n + i) * width;

      for (gsize j = 0; j < n; j++)
        real[j] = imaginary[n + j] = -self->matrix[i * n + j];
      real[n + i] = -frequency;
      imaginary[i] = frequency;
      real[2 * n] = creal (vector[i]) / self->units[i];
      imaginary[2 * n] = cimag (vector[i]) / self->units[i];
    }
  if (!hol_dense_solve (matrix, 2 * n, 1))
    return FALSE;

  for (gsize i = 0; i < n; i++)
    vector[i] = (matrix[i * width + 2 * n] + I * matrix[(n + i) * width + 2 * n]) * self->units[i];
  return TRUE;
}

/* By projection on the critical eigenvectors, with the right one of length 1. */
double
hol_spectrum_find_lyapunov_coefficient (const HolSpectrum *self,
                                        HolFamily *family,
                                        const double *state,
                                        guint index)
{
  typedef double complex Vector[HOL_DIAGRAM_MAX_STATES];
  double frequency = fabs (cimag (self->values[index]));
  Vector right, left, conjugate, shift, overtone, terms[3];
  double complex overlap = 0;
  double length = 0;
  double sum = 0;
  double size = 0;

  /* Where a symmetry repeats the pair, one coefficient does not decide. */
  for (guint i = 0; i < self->n; i++)
    if (i != index && cabs (self->values[i] - self->values[index]) < LEAST_TWIST * frequency)
      return 0;

  if (!hol_dense_find_eigenvector (self->matrix, self->n, I * frequency, FALSE, right)
      || !hol_dense_find_eigenvector (self->matrix, self->n, I * frequency, TRUE, left))
    return 0;

  for (guint i = 0; i < self->n; i++)
    {
      overlap += left[i] * right[i];
      right[i] *= self->units[i];
      conjugate[i] = conj (right[i]);
      length = hypot (length, cabs (right[i]));
    }

  hol_family_bend (family, state, right, conjugate, NULL, shift);
  hol_family_bend (family, state, right, right, NULL, overtone);
  if (!respond (self, 0, shift) || !respond (self, 2 * frequency, overtone))
    return 0;
  hol_family_bend (family, state, right, right, conjugate, terms[0]);
  hol_family_bend (family, state, right, shift, NULL, terms[1]);
  hol_family_bend (family, state, conjugate, overtone, NULL, terms[2]);

  for (guint k = 0; k < G_N_ELEMENTS (terms); k++)
    for (guint i = 0; i < self->n; i++)
      {
        double complex term = (k == 1 ? 2 : 1) * left[i] * terms[k][i] / self->units[i] / overlap;

        sum += creal (term);
        size += cabs (term);
      }
  return fabs (sum) > 1e-10 * size ? sum / (2 * frequency) / length / length : 0;
}

void
hol_spectrum_describe (const HolSpectrum *self,
                       HolFamily *family,
                       const double *state,
                       guint n_steps,
                       HolSolution *solution)
{
  HolSlopes next;

  *solution = (HolSolution){ { family->at[0], family->at[1] },
                             n_steps > 1 ? n_steps * family->time_step : 0,
                             hol_stability_from_growth (self->growth, self->n) };
  for (guint i = 0; i < self->n; i++)
    solution->state[i] = solution->low[i] = solution->high[i] = next.value[i] = state[i];

  for (guint step = 1; step < n_steps && hol_family_evaluate (family, next.value, &next); step++)
    for (guint i = 0; i < self->n; i++)
      {
        solution->low[i] = fmin (solution->low[i], next.value[i]);
        solution->high[i] = fmax (solution->high[i], next.value[i]);
      }
  hol_family_set_eigenvalues (family, solution, self->values, self->n);
}
