/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-splitter.h"
#include "hol-grid-judge.h"
#include "hol-grid-peaks.h"
#include "hol-grid-windows.h"
#include "hol-runge-kutta.h"

#include <float.h>
#include <gio/gio.h>
#include <glib/gi18n-lib.h>
#include <holling/host/hol-text.h>
#include <solver/hol-forcing.h>

/* A step this short is taken whatever its error, as when a state first rises from 0. */
#define LEAST_SHARE 1e-12
#define MAX_FORCED_STEPS 1000

/* Steps are earned as the time passes, and few can be saved, so a hopeless run stops at once. */
#define MAX_STEPS 1e6
#define SPARE_STEPS 10000

/* The longest stable step, times the fastest rate of decay. */
#define STABILITY_LIMIT 13.9

#define LEAST_BOLDNESS 0.02
#define MOST_BOLDNESS 3
#define RETREAT 0.1 /* from a step that was not finite */
#define RETREAT_FROM_PEAK 0.5

struct _HolSplitter
{
  const HolSystem *system;
  HolWorld *world;
  HolEuler *euler;
  HolEuler *refunding; /* NULL until it is needed */
  HolRungeKutta *stepper;
  guint n_states;
  HolGridJudge *judge;
  HolForcing *forcing;     /* NULL unless the rates depend on the time */
  HolGridPeaks *peaks;     /* NULL unless they have humps that a cell could leap */
  HolGridWindows *windows; /* the same with sharp edges */
  double *modes;
  HolErrors errors[HOL_MAX_GRID_STATES];
};

/* How far one time step has got. */
typedef struct
{
  double start;
  double end;
  double span;
  double time;
  double elapsed;  /* the same from the start, which is finer */
  double length;   /* to try next */
  double boldness; /* how much longer than the last that may be, as a share */
  double n_spare_tries;
  guint n_forced;
  gboolean refunds; /* from when a cell meets a bound */
} Progress;

typedef struct
{
  HolAttempt attempt;
  double end_time;
  gboolean ends_at_switch;
  gboolean is_last;
} Step;

HolSplitter *
hol_splitter_new (const HolSystem *system,
                  HolWorld *world,
                  HolOccupancy *occupancy,
                  HolEuler *euler,
                  GError **error)
{
  HolRungeKutta *stepper = hol_runge_kutta_new (system, world, occupancy, euler, error);
  const HolPieces *pieces = hol_system_get_pieces (system);
  HolSplitter *self;

  if (stepper == NULL)
    return NULL;

  self = g_new0 (HolSplitter, 1);
  self->system = system;
  self->world = world;
  self->euler = euler;
  self->stepper = stepper;
  self->n_states = hol_system_get_n_states (system);
  self->judge = hol_grid_judge_new (system, hol_euler_get_precision (euler));
  self->peaks = hol_grid_peaks_new (system);
  self->windows = hol_grid_windows_new (system);
  self->modes = g_new0 (double, pieces->n_switches);
  self->forcing = hol_forcing_new (pieces, self->modes);
  return self;
}

void
hol_splitter_free (HolSplitter *self)
{
  g_clear_pointer (&self->forcing, hol_forcing_free);
  g_clear_pointer (&self->refunding, hol_euler_free);
  g_clear_pointer (&self->peaks, hol_grid_peaks_free);
  g_clear_pointer (&self->windows, hol_grid_windows_free);
  g_free (self->modes);
  hol_grid_judge_free (self->judge);
  hol_runge_kutta_free (self->stepper);
  g_free (self);
}

void
hol_splitter_load (HolSplitter *self)
{
  g_clear_pointer (&self->refunding, hol_euler_free);
  hol_runge_kutta_load (self->stepper);
  hol_grid_judge_load (self->judge, self->world);
  if (self->peaks != NULL)
    hol_grid_peaks_load (self->peaks, self->world);
  if (self->windows != NULL)
    hol_grid_windows_load (self->windows, self->world);
  if (self->forcing != NULL)
    hol_forcing_set_inputs (self->forcing,
                            &(HolInputs){ self->world->values, self->world->scalars });
}

/* Failures */

static const char *
get_id (const HolSplitter *self, guint state)
{
  return hol_system_get_state (self->system, state)->name.id;
}

static gboolean
fail_not_finite (HolSplitter *self, const HolAttempt *attempt, double time, GError **error)
{
  g_autofree char *cause = NULL;
  guint bad_states;
  guint state;

  if (!hol_runge_kutta_retrace (self->stepper, attempt, &bad_states, error))
    return FALSE;

  state = MAX (g_bit_nth_lsf (bad_states, -1), 0);
  cause = hol_euler_explain (attempt->euler, state);
  if (cause != NULL)
    g_set_error (error, HOL_ERROR, HOL_ERROR_FAILED,
                 _ ("the rate of %s is undefined at time %s: %s"), get_id (self, state),
                 hol_format_rounded (time, 6).text, cause);
  else
    g_set_error (error, HOL_ERROR, HOL_ERROR_FAILED,
                 _ ("%s grows without bound, and overflows at time %s"), get_id (self, state),
                 hol_format_rounded (time, 6).text);
  return FALSE;
}

/* That of a chequerboard, by diffusion. */
static double
get_fastest_decay (const HolSplitter *self, guint state)
{
  return 8 * hol_system_get_diffusion (self->system, self->world, state);
}

static gboolean
fail_too_fast (
    HolSplitter *self, const HolAttempt *attempt, double time, guint state, GError **error)
{
  const char *dt_id = self->world->schema->time_step_param;
  HolNumberText length = hol_format_rounded (attempt->length, 2);

  if (get_fastest_decay (self, state) * attempt->length > STABILITY_LIMIT / 10)
    g_set_error (
        error, HOL_ERROR, HOL_ERROR_LIMIT,
        _ ("%s diffuses so fast that it needs steps of %s, which is over a million for each %s; use larger cells, or a smaller %s"),
        get_id (self, state), length.text, dt_id, dt_id);
  else if (hol_grid_judge_is_running_out (self->judge, state))
    g_set_error (
        error, HOL_ERROR, HOL_ERROR_FAILED,
        _ ("at time %s, %s reaches 0 in a way that cannot be followed; if it cannot be negative, give it min=0"),
        hol_format_rounded (time, 6).text, get_id (self, state));
  else
    g_set_error (
        error, HOL_ERROR, HOL_ERROR_LIMIT,
        _ ("at time %s, %s changes so fast that it needs steps of %s, which is over a million for each %s; look for a rate that is huge or has a pole there"),
        hol_format_rounded (time, 6).text, get_id (self, state), length.text, dt_id);
  return FALSE;
}

/* Advancing */

/* Keeps a step to one side of every switch in time, and short enough to see any pulse. */
static void
heed_forcing (HolSplitter *self, const Progress *progress, Step *step)
{
  HolAttempt *attempt = &step->attempt;
  double limit =
      hol_forcing_limit_step (self->forcing, attempt->from, attempt->to, &step->ends_at_switch);
  double margin;

  if (limit < attempt->to && limit - progress->start < progress->span)
    {
      attempt->length = limit - attempt->from;
      attempt->to = step->end_time = limit;
      step->is_last = FALSE;
    }

  /* At the very moment of a switch, the rates could be those of either side. */
  margin = MIN (1e-12 * attempt->length + 16 * DBL_EPSILON * fabs (attempt->to),
                (attempt->to - attempt->from) / 2);
  attempt->from += margin;
  attempt->to -= margin;
}

/* Equal steps to the end leave no sliver of a last one. */
static Step
plan (HolSplitter *self, const Progress *progress)
{
  double left = progress->span - progress->elapsed;
  double length = left / ceil (left / progress->length * (1 - 1e-10));
  double end_time = length == left ? progress->end : progress->start + (progress->elapsed + length);
  Step step = { { progress->time, end_time, length }, end_time, .is_last = length == left };

  if (self->forcing != NULL)
    heed_forcing (self, progress, &step);
  step.attempt.euler = progress->refunds ? self->refunding : self->euler;
  step.attempt.keeps_paths = self->peaks != NULL || self->windows != NULL;
  step.attempt.yardsticks = hol_grid_judge_get_yardsticks (self->judge, step.is_last);
  return step;
}

static void
accept_step (HolSplitter *self, Progress *progress, const Step *step)
{
  double length = step->attempt.length;

  hol_runge_kutta_accept (self->stepper);
  hol_grid_judge_accept (self->judge, self->errors);

  progress->time = step->end_time;
  progress->elapsed = step->is_last ? progress->span : progress->elapsed + length;
  progress->n_spare_tries =
      MIN (progress->n_spare_tries + MAX_STEPS * length / progress->span, SPARE_STEPS);
  if (step->ends_at_switch)
    hol_forcing_start (self->forcing, progress->time, progress->end);
}

/* A shorter step may keep a cell off its bound, unless a threshold holds it just short of that. */
static gboolean
owes_refunds (const HolSplitter *self, gboolean would_accept)
{
  for (guint i = 0; i < self->n_states; i++)
    if (self->errors[i].stopped > 0
        && (hol_system_has_thresholds (self->system, i)
            || (would_accept && hol_system_has_takers (self->system, i))))
      return TRUE;
  return FALSE;
}

static gboolean
start_refunds (HolSplitter *self, Progress *progress, GError **error)
{
  if (self->refunding == NULL)
    self->refunding = hol_euler_new_refunding (self->euler, error);
  progress->refunds = TRUE;
  return self->refunding != NULL;
}

static gboolean
has_leapt (HolSplitter *self, const HolAttempt *attempt, double span)
{
  HolCellPaths paths = hol_runge_kutta_get_paths (self->stepper, attempt);
  HolAllowance allowances[HOL_MAX_GRID_STATES];

  hol_grid_judge_get_allowances (self->judge, attempt->length, span, allowances);
  return (self->peaks != NULL && hol_grid_peaks_are_hidden (self->peaks, &paths))
         || (self->windows != NULL
             && hol_grid_windows_are_hidden (self->windows, &paths, allowances));
}

static HolGridVerdict
judge (HolSplitter *self, const HolAttempt *attempt, guint bad_states, double span)
{
  HolGridVerdict verdict;

  if (bad_states != 0)
    return (HolGridVerdict){ FALSE, RETREAT * attempt->length, g_bit_nth_lsf (bad_states, -1) };

  verdict = hol_grid_judge_step (self->judge, self->errors, attempt->length, span);
  if (verdict.is_good && has_leapt (self, attempt, span))
    return (HolGridVerdict){ FALSE, RETREAT_FROM_PEAK * attempt->length, verdict.limiting_state };
  return verdict;
}

/* A step that cannot be shortened is taken whatever its error, unless it is unstable. */
static gboolean
check_stability (
    HolSplitter *self, const HolAttempt *attempt, guint bad_states, double time, GError **error)
{
  for (guint i = 0; i < self->n_states; i++)
    if (get_fastest_decay (self, i) * attempt->length > STABILITY_LIMIT
        || (bad_states == 0 && hol_grid_judge_has_collapsed (self->judge, self->errors, i)))
      return fail_too_fast (self, attempt, time, i, error);
  return TRUE;
}

static gboolean
try_step (HolSplitter *self, Progress *progress, GError **error)
{
  double least = LEAST_SHARE * progress->span;
  Step step = plan (self, progress);
  const HolAttempt *attempt = &step.attempt;
  gboolean is_shortest = progress->length <= least;
  HolGridVerdict verdict;
  guint bad_states;

  if (!hol_runge_kutta_try (self->stepper, attempt, &bad_states, self->errors, error))
    return FALSE;
  if (is_shortest && !check_stability (self, attempt, bad_states, progress->time, error))
    return FALSE;
  if (bad_states != 0 && is_shortest)
    return fail_not_finite (self, attempt, progress->time, error);

  verdict = judge (self, attempt, bad_states, progress->span);

  if (bad_states == 0 && !progress->refunds && owes_refunds (self, verdict.is_good || is_shortest))
    return start_refunds (self, progress, error);

  /* Where stability limits the steps, the errors give no warning of it. */
  progress->boldness =
      verdict.is_good ? MIN (2 * progress->boldness, MOST_BOLDNESS) : LEAST_BOLDNESS;
  progress->length = MAX (MIN (verdict.length, progress->length * (1 + progress->boldness)), least);
  progress->n_forced += !verdict.is_good && is_shortest;
  if (--progress->n_spare_tries < 0 || progress->n_forced > MAX_FORCED_STEPS)
    return fail_too_fast (self, attempt, progress->time, verdict.limiting_state, error);

  if (verdict.is_good || is_shortest)
    accept_step (self, progress, &step);
  return TRUE;
}

gboolean
hol_splitter_advance (HolSplitter *self, double end, GError **error)
{
  HolExtent extents[HOL_MAX_GRID_STATES];
  double span = end - self->world->time;
  Progress progress = { .start = self->world->time,
                        .end = end,
                        .span = span,
                        .time = self->world->time,
                        .length = span,
                        .boldness = MOST_BOLDNESS,
                        .n_spare_tries = SPARE_STEPS };

  hol_runge_kutta_begin (self->stepper, hol_grid_judge_get_yardsticks (self->judge, FALSE),
                         extents);
  hol_grid_judge_begin (self->judge, extents);
  if (self->forcing != NULL)
    hol_forcing_start (self->forcing, progress.start, end);

  while (progress.elapsed < span)
    if (!try_step (self, &progress, error)
        || (progress.elapsed < span
            && g_cancellable_set_error_if_cancelled (g_cancellable_get_current (), error)))
      return FALSE;

  for (guint i = 0; i < self->n_states; i++)
    if (hol_system_get_state (self->system, i)->type == HOL_TYPE_F32
        && hol_grid_judge_get_magnitude (self->judge, i) > FLT_MAX)
      {
        g_set_error (error, HOL_ERROR, HOL_ERROR_FAILED,
                     _ ("%s grows too large for single precision"), get_id (self, i));
        return FALSE;
      }

  if (span > 0)
    hol_runge_kutta_commit (self->stepper);
  return TRUE;
}
