/* SPDX-License-Identifier: GPL-3.0-or-later */

/* How disturbances of a loop grow, and the branches that leave it where one neither grows nor
 * fades. */

#include "hol-loop-private.h"

/* Of the logarithm of the multiplier along the cycle, which should be 0. */
#define MAX_DRIFT 0.02
/* Beside a multiplier this large, rounding hides whether the others are under 1. */
#define MAX_MULTIPLIER 1e9

/* The reflection that swaps the first axis with the way that the cycle goes at an interval's start.
 */
static void
make_reflection (const HolLoop *self, gsize k, double *matrix)
{
  const double *velocity = self->intervals[k % self->n_intervals].velocity;
  gsize m = self->m;
  HolStateVector normal;
  double speed = 0;

  for (gsize i = 0; i < m; i++)
    speed = hypot (speed, velocity[i]);
  for (gsize i = 0; i < m; i++)
    normal[i] = velocity[i] / speed + (i == 0 ? copysign (1, velocity[0]) : 0);
  for (gsize i = 0; i < m; i++)
    for (gsize j = 0; j < m; j++)
      matrix[i * m + j] = (i == j) - normal[i] * normal[j] / fabs (normal[0]);
}

/* Gives the map of disturbances across the cycle over one period, divided by the exponential of
 * what it returns. The one along the cycle is dropped at each interval, before it can swamp the
 * others. */
static double
find_return_map (const HolLoop *self, double *product)
{
  gsize m = self->m;
  double drift = 0;
  double scale = 0;

  hol_dense_set_identity (product, m - 1);
  for (gsize k = 0; k < self->n_intervals; k++)
    {
      const double *end = hol_loop_get_response (self, k, HOL_LOOP_POINTS);
      HolStateMatrix whole;
      HolStateMatrix factor;
      double largest = DBL_MIN;

      make_reflection (self, k, whole);
      for (gsize i = 0; i < m; i++)
        memcpy (factor + i * m, end + i * (m + 3), m * sizeof *end);
      hol_dense_multiply (factor, whole, m);
      make_reflection (self, k + 1, factor);
      hol_dense_multiply (factor, whole, m);
      drift += log (fabs (whole[0]));

      for (gsize i = 1; i < m; i++)
        memcpy (factor + (i - 1) * (m - 1), whole + i * m + 1, (m - 1) * sizeof *whole);
      hol_dense_multiply (factor, product, m - 1);
      for (gsize i = 0; i < (m - 1) * (m - 1); i++)
        largest = fmax (largest, fabs (product[i]));
      for (gsize i = 0; i < (m - 1) * (m - 1); i++)
        product[i] /= largest;
      scale += log (largest);
    }
  return fabs (drift) < MAX_DRIFT ? scale : NAN;
}

guint
hol_loop_find_multipliers (const HolLoop *self, double complex *multipliers)
{
  HolStateMatrix product;
  double scale = 0;

  /* In a plane, Liouville's formula is exact however stiff the equations are. */
  if (self->m == 2)
    {
      for (gsize k = 0; k < self->n_intervals; k++)
        scale += self->intervals[k].divergence;
      multipliers[0] = exp (fmin (scale, 700));
      return 1;
    }

  scale = find_return_map (self, product);
  if (!hol_dense_find_eigenvalues (product, self->m - 1, multipliers))
    scale = NAN;
  for (gsize i = 0; i < self->m - 1; i++)
    {
      gboolean is_hidden = scale > log (MAX_MULTIPLIER) && cabs (multipliers[i]) < 1e-7;

      multipliers[i] *= is_hidden || isnan (scale) ? NAN : exp (fmin (scale, 700));
    }
  return self->m - 1;
}

double
hol_loop_find_invasion (const HolLoop *self, guint state)
{
  double sum = 0;

  for (gsize k = 0; k < self->n_intervals; k++)
    sum += self->intervals[k].invasions[state];
  return sum;
}

/* Carries a disturbance of the first start round the cycle, less its part along the cycle. */
static void
spread_disturbance (const HolLoop *self, double *tangent)
{
  gsize m = self->m;

  for (gsize k = 0; k < self->n_intervals; k++)
    {
      const double *velocity = self->intervals[k].velocity;
      const double *response = hol_loop_get_response (self, k, 1);
      double *start = tangent + hol_loop_locate (self, k, 0);
      gsize n_rows = (k + 1 < self->n_intervals ? HOL_LOOP_POINTS : HOL_LOOP_STAGES) * m;
      double along = 0;
      double speed = 0;

      for (gsize i = 0; i < m; i++)
        {
          along += start[i] * velocity[i];
          speed += velocity[i] * velocity[i];
        }
      for (gsize i = 0; i < m; i++)
        start[i] -= along / speed * velocity[i];

      for (gsize row = 0; row < n_rows; row++, response += m + 3)
        for (gsize j = 0; j < m; j++)
          start[m + row] += response[j] * start[j];
    }
}

HolLoop *
hol_loop_branch_off (const HolLoop *self, const double *u, double multiplier, HolTrackPoint **point)
{
  gsize m = self->m;
  gsize n_turns = multiplier < 0 ? 2 : 1;
  gsize n = self->n_intervals;
  gsize turn = hol_loop_get_size (self) - 2;
  g_autofree double *phases = g_new (double, n_turns *n + 1);
  double complex across[HOL_DIAGRAM_MAX_STATES];
  HolStateMatrix matrix;
  double scale = find_return_map (self, matrix);

  if (!hol_dense_find_eigenvector (matrix, m - 1, multiplier * exp (-scale), FALSE, across))
    return NULL;

  *point = hol_track_point_new (n_turns * turn + 2);
  make_reflection (self, 0, matrix);
  for (gsize i = 0; i < m; i++)
    for (gsize j = 1; j < m; j++)
      (*point)->tangent[i] += matrix[i * m + j] * creal (across[j - 1]);
  spread_disturbance (self, (*point)->tangent);

  for (gsize at = 0; at < n_turns * turn; at++)
    {
      (*point)->u[at] = u[at % turn];
      if (at >= turn)
        (*point)->tangent[at] = -(*point)->tangent[at - turn];
    }
  (*point)->u[n_turns * turn] = u[turn] + log (n_turns);
  (*point)->u[n_turns * turn + 1] = u[turn + 1];

  for (gsize k = 0; k <= n_turns * n; k++)
    phases[k] = (k <= n ? self->phases[k] : 1 + self->phases[k - n]) / n_turns;
  return hol_loop_new (self->family, self->axis, self->absent, self->unlogged, phases, n_turns * n);
}

HolLoop *
hol_loop_admit (
    const HolLoop *self, const double *u, guint invader, double share, HolTrackPoint **point)
{
  HolLoop *other = hol_loop_new (self->family, self->axis, self->absent & ~(1U << invader),
                                 self->unlogged, self->phases, self->n_intervals);
  double level = 0;
  double highest = 0;
  double *next;

  *point = hol_track_point_new (hol_loop_get_size (other));
  for (gsize k = 0; k < self->n_intervals; k++)
    {
      highest = fmax (highest, level);
      level += self->intervals[k].invasions[invader];
    }

  level = log (share) - highest;
  next = (*point)->u;
  for (gsize k = 0; k < self->n_intervals; level += self->intervals[k++].invasions[invader])
    for (gsize j = 0; j < HOL_LOOP_POINTS; j++)
      for (gsize i = 0; i < other->m; i++, next++)
        {
          (*point)->tangent[next - (*point)->u] = other->states[i] == invader;
          *next = other->states[i] == invader
                      ? level + self->rule->places[j] * self->intervals[k].invasions[invader]
                      : *u++;
        }
  memcpy (next, u, 2 * sizeof *u);
  return other;
}
