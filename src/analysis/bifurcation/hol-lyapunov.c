/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The method of Benettin and others (1980): a frame of disturbances is carried along the run, and
 * made orthonormal again after each interval. */

#include "hol-lyapunov.h"

#include "hol-dense.h"

#include <analysis/experiment/hol-tally.h>
#include <glib/gi18n-lib.h>
#include <holling/host/hol-text.h>
#include <holling/host/hol-values.h>
#include <solver/ode/hol-bundle.h>

#define N_PARTS 20
#define N_TRANSIENT_PARTS 2
/* With no end given, for a model of up to three states. Larger ones get fewer. */
#define N_MAP_STEPS 2000000
#define N_INTERVALS 60000
/* Of the logarithm of the factor by which a disturbance changes in one interval. At rest the solver
 * takes that in one step. */
#define AIMED_CHANGE 1.8
#define MAX_CHANGE 4
#define MAX_SHORTENINGS 12
/* Smooth copies share their steps, so that even a tiny difference between them is accurate. */
#define SMOOTH_DISTURBANCE 1e-8
#define ROUGH_DISTURBANCE 1e-6
/* What is left of a disturbance that a threshold has wiped out. */
#define ROUGH_NOISE 1e-4
#define SMOOTH_TOLERANCE 1e-9
#define ROUGH_TOLERANCE 1e-12
/* For each copy, and no fewer than the first in all. */
#define AIMED_SOLVER_STEPS 40
#define AIMED_SHARED_STEPS 10
#define MAX_SOLVER_STEPS 5000
/* Times the model's own time step, for one in which nothing happens. */
#define LONGEST_INTERVAL 1e15
/* So that a run does not rest on an unstable state that it happens to start on, or to hit. */
#define NUDGE 1e-6

typedef struct
{
  gsize n;
  HolBundle *bundle; /* the run, and for an ODE a copy for each state that is disturbed */
  gboolean is_map;
  gboolean is_euler; /* whose steps make one */
  gboolean is_smooth;
  gboolean has_been_cut; /* far, and to no avail */
  double longest;        /* of an interval */
  double time;
  double interval;
  double state[HOL_LYAPUNOV_MAX_STATES];
  double sizes[HOL_LYAPUNOV_MAX_STATES]; /* the largest that each state has been */
  double units[HOL_LYAPUNOV_MAX_STATES]; /* in which the frame is orthonormal */
  double changes[HOL_LYAPUNOV_MAX_STATES];
  double *lanes;
  double *frame;
  double *next_frame;
  double *slopes; /* of the state after the interval, by that before */
} Run;

/* Leaves the state after the interval in the first lane. */
static gboolean
find_slopes (Run *self, double interval, GError **error)
{
  HolOde *ode = hol_bundle_get_lane (self->bundle, 0);
  gsize n = self->n;
  double shifts[HOL_LYAPUNOV_MAX_STATES];

  if (self->is_map)
    {
      memcpy (self->lanes, self->state, n * sizeof (double));
      hol_ode_get_jacobian (ode, self->time, self->state, self->slopes);
      for (gsize i = 0; i < n * n && self->is_euler; i++)
        self->slopes[i] = (i % (n + 1) == 0) + interval * self->slopes[i];
      return hol_ode_continue (ode, self->time, self->time + interval, self->lanes, error);
    }

  for (gsize i = 0; i < n; i++)
    {
      shifts[i] = (self->is_smooth ? SMOOTH_DISTURBANCE : ROUGH_DISTURBANCE)
                  * fmax (fabs (self->state[i]), 0.1 * self->sizes[i]);
      for (gsize lane = 0; lane <= n; lane++)
        self->lanes[i * (n + 1) + lane] = self->state[i] + (lane == i + 1) * shifts[i];
    }
  if (!hol_bundle_continue (self->bundle, self->time, self->time + interval, self->lanes, NULL))
    return FALSE;

  for (gsize i = 0; i < n; i++)
    for (gsize j = 0; j < n; j++)
      self->slopes[i * n + j] =
          (self->lanes[i * (n + 1) + j + 1] - self->lanes[i * (n + 1)]) / shifts[j];
  return TRUE;
}

static double
take_out_earlier (double *frame, gsize n, gsize column)
{
  double length = 0;

  for (gsize k = 0; k < column; k++)
    {
      double overlap = 0;

      for (gsize i = 0; i < n; i++)
        overlap += frame[i * n + k] * frame[i * n + column];
      for (gsize i = 0; i < n; i++)
        frame[i * n + column] -= overlap * frame[i * n + k];
    }
  for (gsize i = 0; i < n; i++)
    length += frame[i * n + column] * frame[i * n + column];
  return sqrt (length);
}

/* Returns the largest of the changes that are finite. */
static double
carry_frame (Run *self)
{
  gsize n = self->n;
  double *frame = memcpy (self->next_frame, self->frame, n * n * sizeof (double));
  double largest = 0;

  for (gsize i = 0; i < n; i++)
    for (gsize j = 0; j < n; j++)
      self->slopes[i * n + j] *= self->units[j] / self->units[i];
  hol_dense_multiply (self->slopes, frame, n);

  for (gsize j = 0; j < n; j++)
    {
      double length = take_out_earlier (frame, n, j);

      if (!self->is_smooth && !self->is_map && length < ROUGH_NOISE && self->has_been_cut)
        length = 0;
      self->changes[j] = log (length);
      largest = fmax (largest, length > 0 ? fabs (self->changes[j]) : 0);

      /* A disturbance that has vanished, as on a threshold, gives its place to any other. */
      for (gsize axis = 0; axis < n && !(length > (axis > 0 ? 1e-3 : 0)); axis++)
        {
          for (gsize i = 0; i < n; i++)
            frame[i * n + j] = i == axis;
          length = take_out_earlier (frame, n, j);
        }
      for (gsize i = 0; i < n; i++)
        frame[i * n + j] /= length;
    }
  return largest;
}

/* Where disturbances hardly change, it is the solver's work that keeps it from growing. */
static void
choose_interval (Run *self, double taken, double change, guint64 n_steps)
{
  guint64 aim = MAX (AIMED_SOLVER_STEPS,
                     (self->is_smooth ? AIMED_SHARED_STEPS : AIMED_SOLVER_STEPS) * (self->n + 1));
  double growth = n_steps < aim ? 1.5 : 0.9;

  self->interval = fmin (fmin (growth * self->interval, self->longest),
                         taken * fmax (AIMED_CHANGE / change, 0.25));
}

static gboolean
take_interval (Run *self, double longest, GError **error)
{
  for (guint attempt = 0; attempt <= MAX_SHORTENINGS; attempt++)
    {
      double taken = self->is_map ? self->interval : fmin (self->interval, longest);
      guint64 first_step = hol_bundle_get_n_steps (self->bundle);
      double change;

      if (!find_slopes (self, taken, error))
        {
          if (self->is_map)
            return FALSE;
          self->interval = taken / 4;
          continue;
        }

      self->has_been_cut |= attempt == MAX_SHORTENINGS / 2;
      change = carry_frame (self);
      if (!self->is_map)
        choose_interval (self, taken, change, hol_bundle_get_n_steps (self->bundle) - first_step);
      if (!self->is_map && change > MAX_CHANGE && attempt < MAX_SHORTENINGS)
        continue;
      if (!(self->time + taken > self->time))
        break;

      self->time += taken;
      memcpy (self->frame, self->next_frame, self->n * self->n * sizeof (double));
      for (gsize i = 0; i < self->n; i++)
        {
          self->state[i] = self->lanes[self->is_map ? i : i * (self->n + 1)];
          self->sizes[i] = fmax (self->sizes[i], fabs (self->state[i]));
        }
      return TRUE;
    }

  g_set_error (error, HOL_ERROR, HOL_ERROR_FAILED,
               _ ("the run cannot be followed past time %s, where it may blow up"),
               hol_format_rounded (self->time, 6).text);
  return FALSE;
}

/* It ends at the time @end, or after @n_intervals. Gives the sum of each disturbance's changes. */
static gboolean
run_part (Run *self,
          double end,
          guint64 n_intervals,
          double *sums,
          GCancellable *cancellable,
          GError **error)
{
  memset (sums, 0, self->n * sizeof *sums);
  for (guint64 count = 0; count < n_intervals && end - self->time > 1e-6 * self->interval; count++)
    {
      if (g_cancellable_set_error_if_cancelled (cancellable, error)
          || !take_interval (self, end - self->time, error))
        return FALSE;
      for (gsize i = 0; i < self->n; i++)
        sums[i] += self->changes[i];
    }
  return TRUE;
}

static void
sort_exponents (HolLyapunov *self)
{
  for (guint i = 1; i < self->n; i++)
    for (guint j = i; j > 0 && self->exponents[j] > self->exponents[j - 1]; j--)
      {
        double exponent = self->exponents[j];
        double error = self->errors[j];

        self->exponents[j] = self->exponents[j - 1];
        self->errors[j] = self->errors[j - 1];
        self->exponents[j - 1] = exponent;
        self->errors[j - 1] = error;
      }
}

static gboolean
run_parts (HolLyapunov *self, Run *run, double end, GCancellable *cancellable, GError **error)
{
  double budget =
      (run->is_map ? N_MAP_STEPS : N_INTERVALS) * fmax (fmin (1, 9.0 / (run->n * run->n)), 0.05);
  HolTally tallies[HOL_LYAPUNOV_MAX_STATES] = { { 0 } };
  double sums[HOL_LYAPUNOV_MAX_STATES];
  double start = run->time;

  for (guint part = 0; part < N_PARTS; part++)
    {
      double from = run->time;

      /* While it is only settling, the frame can still be given the units that suit the run. */
      if (part < N_TRANSIENT_PARTS)
        memcpy (run->units, run->sizes, sizeof run->units);
      if (!run_part (run, isnan (end) ? INFINITY : start + (end - start) * (part + 1) / N_PARTS,
                     isnan (end) ? (guint64) (budget / N_PARTS) : G_MAXUINT64, sums, cancellable,
                     error))
        return FALSE;
      if (part < N_TRANSIENT_PARTS || run->time == from)
        continue;

      self->duration += run->time - from;
      for (guint i = 0; i < self->n; i++)
        {
          self->exponents[i] += sums[i];
          hol_tally_add (&tallies[i], sums[i] / (run->time - from));
        }

      /* Once every disturbance has been wiped out, there is no more to learn. */
      if (self->exponents[0] == -INFINITY)
        break;
    }

  for (guint i = 0; i < self->n; i++)
    {
      self->exponents[i] /= self->duration;
      self->errors[i] = sqrt ((double) tallies[i].squares / tallies[i].n / (tallies[i].n - 1.0));
    }
  sort_exponents (self);
  return TRUE;
}

static gboolean
check (HolSystem *system, const double *values, double end, GError **error)
{
  if (!hol_system_require (
          system, HOL_SYSTEM_PLAIN_ODE & ~(HOL_SYSTEM_CONTINUOUS | HOL_SYSTEM_CLOSED_FORM), error))
    g_prefix_error (error, _ ("its Lyapunov exponents cannot be found: "));
  else if (hol_system_get_n_states (system) > HOL_LYAPUNOV_MAX_STATES)
    g_set_error (error, HOL_ERROR, HOL_ERROR_LIMIT,
                 _ ("Lyapunov exponents are found for at most %d states"), HOL_LYAPUNOV_MAX_STATES);
  else if (end < hol_values_get_start_time (hol_system_get_schema (system), values)
                     + N_PARTS * hol_system_get_time_step (system, values))
    g_set_error (error, HOL_ERROR, HOL_ERROR_INVALID,
                 _ ("the run must last at least %d time steps"), N_PARTS);
  else
    return TRUE;
  return FALSE;
}

gboolean
hol_lyapunov_find (HolLyapunov *self,
                   HolSystem *system,
                   const double *values,
                   double end,
                   GCancellable *cancellable,
                   GError **error)
{
  g_autoptr (HolBundle) bundle = NULL;
  g_autofree double *memory = NULL;
  Run run = { 0 };
  gsize n;

  if (!check (system, values, end, error))
    return FALSE;

  *self = (HolLyapunov){ n = run.n = hol_system_get_n_states (system) };
  run.is_map = hol_system_get_method (system, values) != HOL_METHOD_ADAPTIVE;
  run.is_euler = hol_system_get_method (system, values) == HOL_METHOD_EULER;
  run.bundle = bundle = hol_bundle_new (system, run.is_map ? 1 : n + 1);
  for (guint lane = 0; lane < (run.is_map ? 1 : n + 1); lane++)
    hol_bundle_set_values (bundle, lane, values);
  run.is_smooth = hol_ode_is_smooth (hol_bundle_get_lane (bundle, 0));
  hol_bundle_set_effort (bundle, run.is_smooth ? SMOOTH_TOLERANCE : ROUGH_TOLERANCE,
                         MAX_SOLVER_STEPS);
  run.time = hol_values_get_start_time (hol_system_get_schema (system), values);
  run.interval = hol_system_get_time_step (system, values);
  run.longest = LONGEST_INTERVAL * run.interval;

  run.frame = memory = g_new (double, (4 * n * (n + 1)));
  run.next_frame = memory + n * n;
  run.slopes = memory + 2 * n * n;
  run.lanes = memory + 3 * n * n;
  hol_dense_set_identity (run.frame, n);
  hol_system_get_start (system, values, run.state, 1);
  for (gsize i = 0; i < n; i++)
    {
      run.state[i] *= 1 - NUDGE * (1 + i);
      run.sizes[i] = run.state[i] != 0 ? fabs (run.state[i]) : 1;
    }
  return run_parts (self, &run, end, cancellable, error);
}

const char *
hol_lyapunov_get_verdict (const HolLyapunov *self)
{
  /* Even on a cycle, a disturbance ends up some times longer or shorter than it began. But
   * then the parts of the run disagree. */
  double error = fmax (self->errors[0], 0);
  double doubt = 3 * error + CLAMP (100 * error, 1 / self->duration, 10 / self->duration);

  if (self->exponents[0] > doubt)
    return _ (
        "The largest is positive: nearby runs draw apart. If they stay bounded, that is chaos.");
  if (self->exponents[0] < -doubt)
    return _ ("All are negative: nearby runs draw together.");
  return _ (
      "The largest cannot be told from 0, as on a cycle or with a conserved total: nearby runs keep their distance.");
}
