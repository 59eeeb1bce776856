/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The mesh of a loop, and the curve that the unknowns stand for. */

#include "hol-loop-private.h"

#include <gsl/gsl_integration.h>

/* Of a polynomial's slope, relative to the range of its coordinate. Values are 30 times as good. */
#define TOLERANCE 1e-6
/* A plane only needs the ends of its cycles to within a pixel. */
#define TOLERANCE_IN_PLANE 3e-5
#define MIN_INTERVALS 10
#define MAX_INTERVALS 600
/* For the multipliers of more than two states, no interval should be much stiffer than this. */
#define MAX_STIFFNESS 4
#define MAX_INTERVALS_FOR_STIFFNESS 120
/* Times a population's scale. Under it, its growth per head no longer changes. */
#define DEEPEST 1e-100

static double
get_basis (const HolLoopRule *rule, guint point, guint left_out, double place)
{
  double product = 1;

  for (guint k = 0; k < HOL_LOOP_POINTS; k++)
    if (k != point)
      product *=
          (k == left_out ? 1 : place - rule->places[k]) / (rule->places[point] - rule->places[k]);
  return product;
}

static gpointer
make_rule (gpointer data)
{
  static HolLoopRule rule;
  gsl_integration_glfixed_table *table = gsl_integration_glfixed_table_alloc (HOL_LOOP_STAGES);

  for (guint i = 0; i < HOL_LOOP_STAGES; i++)
    gsl_integration_glfixed_point (0, 1, i, &rule.places[i + 1], &rule.weights[i + 1], table);
  gsl_integration_glfixed_table_free (table);

  for (guint j = 0; j < HOL_LOOP_POINTS; j++)
    {
      rule.ends[j] = get_basis (&rule, j, j, 1);
      for (guint i = 0; i <= HOL_LOOP_POINTS; i++)
        for (guint k = 0; k < HOL_LOOP_POINTS; k++)
          if (k != j)
            rule.slopes[i][j] += get_basis (&rule, j, k, i < HOL_LOOP_POINTS ? rule.places[i] : 1);
    }
  return &rule;
}

HolLoop *
hol_loop_new (HolFamily *family,
              guint axis,
              HolStateSet absent,
              HolStateSet unlogged,
              const double *phases,
              guint n_intervals)
{
  static GOnce rule = G_ONCE_INIT;
  HolLoop *self = g_new0 (HolLoop, 1);

  *self = (HolLoop){ family, axis, absent, unlogged, .rule = g_once (&rule, make_rule, NULL) };
  for (guint i = 0; i < family->n; i++)
    if (!hol_state_set_has (absent, i))
      {
        self->is_log[self->m] = hol_state_set_has (family->populations & ~unlogged, i);
        self->states[self->m++] = i;
      }

  self->n_intervals = n_intervals;
  self->phases = g_memdup2 (phases, (n_intervals + 1) * sizeof *phases);
  self->intervals = g_new0 (HolLoopInterval, n_intervals);
  self->responses = g_new0 (double, (hol_loop_get_size (self) * (self->m + 3)));
  return self;
}

HolLoop *
hol_loop_copy (const HolLoop *self)
{
  return hol_loop_new (self->family, self->axis, self->absent, self->unlogged, self->phases,
                       self->n_intervals);
}

void
hol_loop_free (HolLoop *self)
{
  g_free (self->responses);
  g_free (self->intervals);
  g_free (self->phases);
  g_free (self);
}

HolStateSet
hol_loop_get_absent (const HolLoop *self)
{
  return self->absent;
}

void
hol_loop_get_state (const HolLoop *self, const double *coordinates, double *state)
{
  memset (state, 0, self->family->n * sizeof *state);
  for (gsize i = 0; i < self->m; i++)
    state[self->states[i]] =
        self->family->scales[self->states[i]]
        * (self->is_log[i] ? fmax (exp (coordinates[i]), DEEPEST) : coordinates[i]);
}

HolTrackPoint *
hol_loop_new_point (const HolLoop *self, double period, HolLoopFunc func, gpointer user_data)
{
  HolTrackPoint *point = hol_track_point_new (hol_loop_get_size (self));
  gboolean has_direction = FALSE;

  for (gsize at = 0; at < self->n_intervals * HOL_LOOP_POINTS; at++)
    {
      HolStateVector state;
      HolStateVector direction = { 0 };

      func (hol_loop_get_phase (self, at / HOL_LOOP_POINTS, at % HOL_LOOP_POINTS), state, direction,
            user_data);
      for (gsize i = 0; i < self->m; i++)
        {
          guint k = self->states[i];
          double scale = self->family->scales[k];

          point->u[at * self->m + i] = self->is_log[i] ? log (state[k] / scale) : state[k] / scale;
          point->tangent[at * self->m + i] = direction[k] / (self->is_log[i] ? state[k] : scale);
          has_direction |= direction[k] != 0;
        }
    }
  point->u[point->size - 2] = log (period);
  point->u[point->size - 1] = self->family->at[self->axis];
  point->tangent[point->size - 1] = !has_direction;
  return point;
}

/* @vector is laid out as the unknowns are. */
static void
evaluate (const HolLoop *self, const double *vector, double phase, double *coordinates)
{
  gsize low = 0;
  double place;

  phase -= floor (phase);
  for (gsize high = self->n_intervals; high - low > 1;)
    *(self->phases[(low + high) / 2] <= phase ? &low : &high) = (low + high) / 2;
  place = (phase - self->phases[low]) / hol_loop_get_length (self, low);

  memset (coordinates, 0, self->m * sizeof *coordinates);
  for (guint j = 0; j < HOL_LOOP_POINTS; j++)
    {
      double basis = get_basis (self->rule, j, j, place);

      for (gsize i = 0; i < self->m; i++)
        coordinates[i] += basis * vector[hol_loop_locate (self, low, j) + i];
    }
}

void
hol_loop_find_ranges (const HolLoop *self, const double *u, double *ranges, double *highs)
{
  for (gsize i = 0; i < self->m; i++)
    {
      double low = highs[i] = u[i];

      for (gsize at = i; at < hol_loop_get_size (self) - 2; at += self->m)
        {
          low = MIN (low, u[at]);
          highs[i] = MAX (highs[i], u[at]);
        }
      ranges[i] = highs[i] - low;
    }
}

void
hol_loop_weigh (const HolLoop *self, const double *u, double *weights)
{
  gsize size = hol_loop_get_size (self);
  HolStateVector ranges;
  HolStateVector highs;

  hol_loop_find_ranges (self, u, ranges, highs);
  memset (weights, 0, size * sizeof *weights);
  for (gsize i = 0; i < self->m; i++)
    {
      double unit = 1 + 1.5 * ranges[i] + (self->is_log[i] ? fmax (-highs[i], 0) : fabs (highs[i]));

      for (gsize k = 0; k < self->n_intervals; k++)
        weights[hol_loop_locate (self, k, 0) + i] = sqrt (hol_loop_get_share (self, k)) / unit;
    }
  weights[size - 2] = 0.25;
  weights[size - 1] = 1 / hol_family_get_axis_unit (self->family, self->axis, u[size - 1]);
}

double
hol_loop_find_room (const HolLoop *self, const HolTrackPoint *point)
{
  double gap = 0;
  double closing = 0;

  for (gsize k = 0; k < self->n_intervals; k++)
    {
      HolStateVector opposite;
      HolStateVector drift;

      evaluate (self, point->u, self->phases[k] + 0.5, opposite);
      evaluate (self, point->tangent, self->phases[k] + 0.5, drift);
      for (gsize i = 0, at = hol_loop_locate (self, k, 0); i < self->m; i++, at++)
        {
          double apart = point->u[at] - opposite[i];

          gap += hol_loop_get_share (self, k) * apart * apart;
          closing -= hol_loop_get_share (self, k) * apart * (point->tangent[at] - drift[i]);
        }
    }
  return closing > 0 ? gap / closing : INFINITY;
}

guint
hol_loop_count_turns (const HolLoop *self, const double *u)
{
  HolStateVector ranges;
  HolStateVector highs;
  double widest = 0;

  hol_loop_find_ranges (self, u, ranges, highs);
  for (gsize i = 0; i < self->m; i++)
    widest = fmax (widest, ranges[i]);

  for (guint n_turns = self->n_intervals / 2; n_turns > 1; n_turns--)
    {
      HolStateVector later;
      double gap = 0;

      evaluate (self, u, 1.0 / n_turns, later);
      for (gsize i = 0; i < self->m; i++)
        gap = fmax (gap, fabs (later[i] - u[i]));
      if (gap < 100 * TOLERANCE * fmin (widest, 1))
        return n_turns;
    }
  return 1;
}

/* The largest value of a coordinate times @sign, by parabolas through ever closer points. */
static double
refine_peak (const HolLoop *self, const double *u, gsize index, double sign, gsize at)
{
  double phase = hol_loop_get_phase (self, at / HOL_LOOP_POINTS, at % HOL_LOOP_POINTS);
  double reach = 0.12 * hol_loop_get_length (self, at / HOL_LOOP_POINTS);
  double best = sign * u[at * self->m + index];

  for (guint round = 0; round < 4; round++, reach /= 4)
    {
      HolStateVector around[3];
      double bend;

      for (int k = 0; k < 3; k++)
        {
          evaluate (self, u, phase + (k - 1) * reach, around[k]);
          best = fmax (best, around[k][index] *= sign);
        }
      bend = 2 * around[1][index] - around[0][index] - around[2][index];
      if (bend > 0)
        phase += reach * CLAMP ((around[2][index] - around[0][index]) / (2 * bend), -2, 2);
    }
  return best;
}

static double
find_extreme (const HolLoop *self, const double *u, gsize index, double sign, double range)
{
  gsize n = self->n_intervals * HOL_LOOP_POINTS;
  double top = -INFINITY;
  double best;

  for (gsize at = 0; at < n; at++)
    top = fmax (top, sign * u[at * self->m + index]);

  best = top;
  for (gsize at = 0; at < n; at++)
    {
      double value = sign * u[at * self->m + index];

      if (value > top - 0.01 * range && value > sign * u[(at + 1) % n * self->m + index]
          && value >= sign * u[(at + n - 1) % n * self->m + index])
        best = fmax (best, refine_peak (self, u, index, sign, at));
    }
  return sign * best;
}

void
hol_loop_describe (const HolLoop *self, const double *u, HolSolution *solution)
{
  gsize size = hol_loop_get_size (self);
  HolStateVector ranges;
  HolStateVector highs;

  *solution = (HolSolution){ { self->family->at[0], self->family->at[1] }, exp (u[size - 2]) };
  solution->at[self->axis] = u[size - 1];
  hol_loop_find_ranges (self, u, ranges, highs);

  for (gsize i = 0; i < self->m; i++)
    {
      double values[] = { u[i], find_extreme (self, u, i, -1, ranges[i]),
                          find_extreme (self, u, i, 1, ranges[i]) };
      double *results[] = { solution->state, solution->low, solution->high };
      guint state = self->states[i];

      for (guint k = 0; k < G_N_ELEMENTS (values); k++)
        if (self->is_log[i] || fabs (values[k]) > 1e-12)
          results[k][state] =
              self->family->scales[state] * (self->is_log[i] ? exp (values[k]) : values[k]);
    }
}

double
hol_loop_measure_approach (const HolLoop *self, const double *u, const double *state)
{
  double nearest = INFINITY;
  HolSolution whole;

  hol_loop_describe (self, u, &whole);
  for (gsize at = 0; at < hol_loop_get_size (self) - 2; at += self->m)
    {
      HolStateVector here;
      double distance = 0;

      hol_loop_get_state (self, u + at, here);
      for (guint i = 0; i < self->family->n; i++)
        distance =
            fmax (distance, fabs (here[i] - state[i])
                                / (whole.high[i] - whole.low[i] + 1e-6 * self->family->scales[i]));
      nearest = fmin (nearest, distance);
    }
  return nearest;
}

static double
get_interval_coarseness (const HolLoop *self, gsize interval)
{
  double widest = 0;
  double worst = 0;

  for (gsize i = 0; i < self->m; i++)
    widest = fmax (widest, self->ranges[i]);
  for (gsize i = 0; i < self->m; i++)
    {
      double range = self->ranges[i] + 1e-2 * widest;

      worst = fmax (worst, self->intervals[interval].defects[i]
                               / (self->is_log[i] ? fmin (range, 1) : range));
    }
  return pow (worst / (self->family->n_axes == 1 ? TOLERANCE : TOLERANCE_IN_PLANE),
              1.0 / HOL_LOOP_POINTS);
}

double
hol_loop_get_coarseness (const HolLoop *self)
{
  double worst = 0;

  for (gsize k = 0; k < self->n_intervals; k++)
    worst = fmax (worst, get_interval_coarseness (self, k));
  return worst;
}

/* Into how many intervals each should be cut. */
static double *
find_needs (const HolLoop *self)
{
  gsize n = self->n_intervals;
  g_autofree double *own = g_new (double, n);
  double *needs = g_new0 (double, n + 1);
  double stiffness = 0;

  for (gsize k = 0; k < n; k++)
    {
      own[k] = get_interval_coarseness (self, k);
      stiffness += self->intervals[k].stiffness;
    }
  stiffness = fmax (MAX_STIFFNESS, stiffness / MAX_INTERVALS_FOR_STIFFNESS);

  /* A defect may be small by chance, and a front may move into the next interval. */
  for (gsize k = 0; k < n; k++)
    needs[k] = fmax (fmax (own[k], 0.7 * fmax (own[(k + 1) % n], own[(k + n - 1) % n])),
                     fmax (fmax (0.4, MIN_INTERVALS * hol_loop_get_length (self, k)),
                           self->m > 2 ? self->intervals[k].stiffness / stiffness : 0));
  return needs;
}

gboolean
hol_loop_adapt (HolLoop *self, HolTrackPoint *point)
{
  g_autofree double *needs = find_needs (self);
  g_autofree double *phases = NULL;
  g_autoptr (HolTrackPoint) moved = NULL;
  g_autoptr (HolLoop) other = NULL;
  HolTrackPoint old_point = *point;
  HolLoop old = *self;
  double total = 0;
  double worst = 0;
  double passed = 0;
  gsize n;

  for (gsize k = 0; k < self->n_intervals; k++)
    {
      total += needs[k];
      worst = fmax (worst, needs[k]);
    }
  if (!isfinite (total) || (worst < 1.15 && total > 0.6 * self->n_intervals))
    return FALSE;

  n = (gsize) fmin (ceil (1.2 * total), MAX_INTERVALS);
  phases = g_new (double, n + 1);
  for (gsize j = 0, k = 0; j < n; j++)
    {
      for (; k + 1 < self->n_intervals && passed + needs[k] < total * j / n; k++)
        passed += needs[k];
      phases[j] =
          self->phases[k] + hol_loop_get_length (self, k) * (total * j / n - passed) / needs[k];
    }
  phases[n] = 1;

  other = hol_loop_new (self->family, self->axis, self->absent, self->unlogged, phases, n);
  moved = hol_track_point_new (hol_loop_get_size (other));
  for (gsize at = 0; at < n * HOL_LOOP_POINTS; at++)
    {
      double phase = hol_loop_get_phase (other, at / HOL_LOOP_POINTS, at % HOL_LOOP_POINTS);

      evaluate (self, point->u, phase, moved->u + at * self->m);
      evaluate (self, point->tangent, phase, moved->tangent + at * self->m);
    }
  memcpy (moved->u + moved->size - 2, point->u + point->size - 2, 2 * sizeof (double));
  memcpy (moved->tangent + moved->size - 2, point->tangent + point->size - 2, 2 * sizeof (double));

  *self = *other;
  *other = old;
  *point = *moved;
  *moved = old_point;
  return TRUE;
}
