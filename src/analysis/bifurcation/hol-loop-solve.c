/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Newton's step for a loop. Each interval's Gauss points are eliminated first, and then the
 * intervals' starts one by one, so the work grows only as the number of intervals. */

#include "hol-loop-private.h"

/* The velocity of the coordinates per period, and its derivatives by them and by the parameter. */
typedef struct
{
  HolStateVector velocity;
  HolStateVector by_param;
  HolStateMatrix by_place;
} Motion;

/* Adds @weight times the motion's part in the integrals of @interval. */
static gboolean
find_motion (const HolLoop *self,
             const double *coordinates,
             double period,
             double weight,
             Motion *motion,
             HolLoopInterval *interval)
{
  HolFamily *family = self->family;
  gsize m = self->m;
  HolStateVector state;
  HolStateVector units;
  HolSlopes slopes;

  hol_loop_get_state (self, coordinates, state);
  if (!hol_family_evaluate (family, state, &slopes))
    return FALSE;

  for (gsize i = 0; i < m; i++)
    units[i] = self->is_log[i] ? state[self->states[i]] : family->scales[self->states[i]];
  for (gsize i = 0; i < m; i++)
    {
      const double *row = slopes.by_state + self->states[i] * family->n;
      double factor = period / units[i];

      motion->velocity[i] = factor * slopes.value[self->states[i]];
      motion->by_param[i] = factor * slopes.by_param[self->axis][self->states[i]];
      for (gsize j = 0; j < m; j++)
        motion->by_place[i * m + j] = factor * (row[self->states[j]] * units[j]);
      if (self->is_log[i])
        motion->by_place[i * m + i] -= motion->velocity[i];
      interval->divergence += weight * motion->by_place[i * m + i];
    }

  for (gsize i = 0; i < family->n && self->absent != 0; i++)
    interval->invasions[i] += weight * period * slopes.by_state[i * family->n + i];
  return TRUE;
}

static double
find_fastest_rate (const Motion *motion, gsize m)
{
  double square = 0;

  for (gsize i = 0; i < m; i++)
    for (gsize j = 0; j <= i; j++)
      square = fmax (square, fabs (motion->by_place[i * m + j] * motion->by_place[j * m + i]));
  return sqrt (square);
}

/* Applies @factors to a coordinate's values on an interval, less that at its start. */
static double
combine (const double *factors, const double *values, gsize m)
{
  double sum = 0;

  for (gsize j = 1; j < HOL_LOOP_POINTS; j++)
    sum += factors[j] * (values[j * m] - values[0]);
  return sum;
}

static void
find_end_response (HolLoop *self, const double *u, gsize k)
{
  gsize m = self->m;
  const double *start = u + hol_loop_locate (self, k, 0);
  double *end = hol_loop_get_response (self, k, HOL_LOOP_POINTS);

  memset (end, 0, m * (m + 3) * sizeof *end);
  for (gsize point = 1; point < HOL_LOOP_POINTS; point++)
    for (gsize at = 0; at < m * (m + 3); at++)
      end[at] += self->rule->ends[point] * hol_loop_get_response (self, k, point)[at];
  for (gsize i = 0; i < m; i++)
    {
      end[i * (m + 3) + i] += self->rule->ends[0];
      end[i * (m + 3) + m + 2] += combine (self->rule->ends, start + i, m)
                                  + (start[i] - u[hol_loop_locate (self, k + 1, 0) + i]);
    }
}

static gboolean
condense_interval (HolLoop *self, const double *u, gsize k, double *matrix)
{
  gsize m = self->m;
  gsize n = HOL_LOOP_STAGES * m;
  gsize width = n + m + 3;
  const double *start = u + hol_loop_locate (self, k, 0);
  HolLoopInterval *interval = &self->intervals[k];
  double period = exp (u[hol_loop_get_size (self) - 2]);
  double length = hol_loop_get_length (self, k);
  Motion motion;

  memset (matrix, 0, n * width * sizeof *matrix);
  memset (interval->invasions, 0, self->family->n * sizeof (double));
  interval->divergence = 0;
  if (!find_motion (self, start, period, 0, &motion, interval))
    return FALSE;
  memcpy (interval->velocity, motion.velocity, m * sizeof (double));
  interval->stiffness = length * find_fastest_rate (&motion, m);

  for (gsize point = 1; point < HOL_LOOP_POINTS; point++)
    {
      const double *slopes = self->rule->slopes[point];

      if (!find_motion (self, start + point * m, period, length * self->rule->weights[point],
                        &motion, interval))
        return FALSE;

      for (gsize i = 0; i < m; i++)
        {
          double *row = matrix + ((point - 1) * m + i) * width;

          for (gsize j = 1; j < HOL_LOOP_POINTS; j++)
            row[(j - 1) * m + i] = slopes[j];
          for (gsize j = 0; j < m; j++)
            row[(point - 1) * m + j] -= length * motion.by_place[i * m + j];
          row[n + i] = -slopes[0];
          row[n + m] = length * motion.velocity[i];
          row[n + m + 1] = length * motion.by_param[i];
          row[n + m + 2] = length * motion.velocity[i] - combine (slopes, start + i, m);
        }
    }
  if (!hol_dense_solve (matrix, n, m + 3))
    return FALSE;

  for (gsize i = 0; i < n; i++)
    memcpy (hol_loop_get_response (self, k, 1) + i * (m + 3), matrix + i * width + n,
            (m + 3) * sizeof *matrix);
  find_end_response (self, u, k);
  return TRUE;
}

static void
find_defects (HolLoop *self, const double *u)
{
  HolStateVector highs;

  hol_loop_find_ranges (self, u, self->ranges, highs);
  for (gsize k = 0; k < self->n_intervals; k++)
    for (gsize i = 0; i < self->m; i++)
      {
        const double *values = u + hol_loop_locate (self, k, 0) + i;
        double length = hol_loop_get_length (self, k);

        self->intervals[k].defects[i] =
            fmax (fabs (combine (self->rule->slopes[0], values, self->m)
                        - length * self->intervals[k].velocity[i]),
                  fabs (combine (self->rule->slopes[HOL_LOOP_POINTS], values, self->m)
                        - length * self->intervals[(k + 1) % self->n_intervals].velocity[i]));
      }
}

/* The rows in hand while the starts are eliminated: m that are carried along, m of the next
 * interval, and those of the phase and of the arclength. Their columns are for this start, the next
 * and the first, then for the period and the parameter, and then the two right-hand sides. */
typedef struct
{
  gsize m;
  gsize width;
  double *rows;
} Front;

static void
set_interval_rows (const HolLoop *self, gsize k, Front *front, gsize row, gsize from, gsize to)
{
  gsize m = self->m;
  const double *end = hol_loop_get_response (self, k, HOL_LOOP_POINTS);

  for (gsize i = 0; i < m; i++, end += m + 3)
    {
      double *target = front->rows + (row + i) * front->width;

      memset (target, 0, front->width * sizeof *target);
      memcpy (target + from, end, m * sizeof *end);
      target[to + i] = -1;
      target[3 * m] = end[m];
      target[3 * m + 1] = end[m + 1];
      target[3 * m + 2] = -end[m + 2];
    }
}

/* The phase is fixed by taking no step along the cycle. */
static void
add_to_borders (const HolLoop *self, gsize k, const double *normal, Front *front, gsize column)
{
  double *phase = front->rows + 2 * self->m * front->width + column;

  for (gsize i = 0; i < self->m; i++)
    {
      phase[i] += hol_loop_get_share (self, k) * self->intervals[k].velocity[i];
      phase[front->width + i] += normal[hol_loop_locate (self, k, 0) + i];
    }
}

static gboolean
eliminate_starts (const HolLoop *self, const double *normal, Front *front, double *pivots)
{
  gsize m = self->m;
  gsize width = front->width;
  double *arclength = front->rows + (2 * m + 1) * width;

  set_interval_rows (self, 0, front, 0, 2 * m, 0);
  add_to_borders (self, 0, normal, front, 2 * m);
  memcpy (arclength + 3 * m, normal + hol_loop_get_size (self) - 2, 2 * sizeof *normal);
  arclength[3 * m + 3] = 1;

  for (gsize k = 1; k < self->n_intervals; k++)
    {
      set_interval_rows (self, k, front, m, 0, k + 1 < self->n_intervals ? m : 2 * m);
      add_to_borders (self, k, normal, front, 0);
      if (!hol_dense_eliminate (front->rows, 2 * m + 2, width, m, 2 * m))
        return FALSE;

      memcpy (pivots + k * m * width, front->rows, m * width * sizeof *pivots);
      for (double *row = front->rows + m * width; row <= arclength; row += width)
        {
          memcpy (row, row + m, m * sizeof *row);
          memset (row + m, 0, m * sizeof *row);
        }
      memcpy (front->rows, front->rows + m * width, m * width * sizeof *pivots);
    }
  return TRUE;
}

/* @result has its first start, its period and its parameter. @side is 0 for the step. */
static void
substitute (const HolLoop *self, const double *pivots, gsize side, double *result)
{
  gsize m = self->m;
  gsize width = 3 * m + 4;
  const double *last = result + hol_loop_get_size (self) - 2;

  for (gsize k = self->n_intervals; k-- > 0;)
    {
      double *start = result + hol_loop_locate (self, k, 0);
      const double *next = result + hol_loop_locate (self, k + 1, 0);
      const double *response = hol_loop_get_response (self, k, 1);

      for (gsize i = m; k > 0 && i-- > 0;)
        {
          const double *row = pivots + (k * m + i) * width;
          double sum = row[3 * m + 2 + side] - row[3 * m] * last[0] - row[3 * m + 1] * last[1];

          for (gsize j = 0; j < m; j++)
            sum -=
                (j > i ? row[j] * start[j] : 0) + row[m + j] * next[j] + row[2 * m + j] * result[j];
          start[i] = sum / row[i];
        }

      for (gsize at = m; at < HOL_LOOP_POINTS * m; at++, response += m + 3)
        {
          start[at] =
              response[m] * last[0] + response[m + 1] * last[1] + (side == 0) * response[m + 2];
          for (gsize j = 0; j < m; j++)
            start[at] += response[j] * start[j];
        }
    }
}

gboolean
hol_loop_solve (HolLoop *self, const double *u, const double *normal, double *step, double *tangent)
{
  gsize m = self->m;
  gsize size = hol_loop_get_size (self);
  gsize width = 3 * m + 4;
  g_autofree double *matrix = g_new (double, (HOL_LOOP_STAGES * m * (HOL_LOOP_POINTS * m + 3)));
  g_autofree double *rows = g_new0 (double, ((2 * m + 2) * width));
  g_autofree double *pivots = g_new (double, (self->n_intervals * m * width));
  double unit = hol_family_get_axis_unit (self->family, self->axis, u[size - 1]);

  hol_family_move (self->family, self->axis, u[size - 1]);
  for (gsize k = 0; k < self->n_intervals; k++)
    if (!condense_interval (self, u, k, matrix))
      return FALSE;
  find_defects (self, u);
  if (!eliminate_starts (self, normal, &(Front){ m, width, rows }, pivots))
    return FALSE;

  for (gsize i = 0; i < m + 2; i++)
    {
      memcpy (matrix + i * (m + 4), rows + (m + i) * width + 2 * m, (m + 4) * sizeof *rows);
      matrix[i * (m + 4) + m + 1] *= unit;
    }
  if (!hol_dense_solve (matrix, m + 2, 2))
    return FALSE;

  for (gsize side = 0; side < 2; side++)
    {
      double *result = side == 0 ? step : tangent;

      for (gsize i = 0; i < m + 2; i++)
        result[i < m ? i : size - 2 + i - m] = matrix[i * (m + 4) + m + 2 + side];
      result[size - 1] *= unit;
      substitute (self, pivots, side, result);
    }
  return TRUE;
}
