/* SPDX-License-Identifier: GPL-3.0-or-later */

/* One step of a journey: plans it, tries it, and takes as much of it as is sound. */

#include "hol-failure.h"
#include "hol-integrator-private.h"
#include "hol-newton.h"

#include <holling/holling.h>

/* A state that sinks below this is 0. A little further down, a double starts to lose its digits. */
#define EXTINCT 1e-305

/* It halves the step. */
#define HIDDEN_PEAK_ERROR 100

/* Of a step that recalls itself. */
#define MAX_RETAKES 14

static void
pass_time (Journey *journey, double length)
{
  double before = journey->time;

  journey->remainder += length;
  journey->time += journey->remainder;
  journey->remainder -= journey->time - before;
}

static void
settle (HolIntegrator *self, Journey *journey)
{
  if (self->dynamics->pieces->n_switches > 0 || self->delays != NULL)
    self->step.follows_on = FALSE;
  if (self->dynamics->switches != NULL)
    hol_switches_settle (self->dynamics->switches, journey->time, journey->span, journey->state);
}

void
hol_integrator_start_piece (HolIntegrator *self, Journey *journey, double time)
{
  journey->time = time;
  journey->remainder = 0;
  if (self->dynamics->forcing != NULL)
    hol_forcing_start (self->dynamics->forcing, time, journey->to);
  settle (self, journey);
}

/* Returns the time of a switch of the forcing, if the step ends at one, and otherwise NaN. */
static double
plan_step (HolIntegrator *self, Journey *journey)
{
  HolStep *step = &self->step;
  gboolean ends_at_switch;
  double planned;
  double end;

  step->time = journey->time;
  step->length = hol_pacer_plan (&self->pacer, get_rest (journey));
  if (self->delays != NULL)
    step->length = hol_delays_plan (self->delays, journey->state, step->length, self->may_overlap);
  if (self->dynamics->forcing == NULL)
    return NAN;

  planned = step->length < get_rest (journey) ? step->time + step->length : journey->to;
  end = hol_forcing_limit_step (self->dynamics->forcing, step->time, planned, &ends_at_switch);
  if (end < planned || ends_at_switch)
    {
      step->length = MAX ((end - journey->time) - journey->remainder, 0);
      journey->n_breaks++;
    }
  return ends_at_switch ? end : NAN;
}

/* No floor stops a population whose rate is 0 at 0, such as that of -q*n/(n + p). It can still be
 * heading there at full speed. Returns the share of the step at which the first arrives. */
static double
find_overshoot (const HolIntegrator *self)
{
  const HolStep *step = &self->step;
  double share = 1;

  for (gsize i = 0; i < self->dynamics->size; i++)
    if (step->start[i] + step->change[i] < 0 && self->dynamics->is_population[i]
        && step->start[i] > 0
        && step->start[i] + step->change[i] < -step->tolerance * step->start[i])
      share = MIN (share, step->start[i] / -step->change[i]);
  return share;
}

/* A step that is longer than a lag recalls itself, so it is taken until the two agree. */
static gboolean
take_with_delays (HolIntegrator *self, const HolStepper *stepper, gpointer workspace)
{
  HolPast *past = hol_delays_get_past (self->delays);
  HolStep *step = &self->step;
  double last = INFINITY;

  past->has_read_ahead = FALSE;
  for (guint i = 0; i < MAX_RETAKES && stepper->take (workspace, step); i++)
    {
      double change;

      if (!past->has_read_ahead)
        return TRUE;
      if (!stepper->trace (workspace, step, self->curves))
        return FALSE;

      change = hol_delays_foresee (self->delays, step->length, self->curves);
      if (change <= step->tolerance)
        return TRUE;
      if (i > 1 && !(change < last))
        return FALSE;
      last = change;
    }
  return FALSE;
}

/* Returns the step's error, and sets @share to where in it a switch changes or an event may fire,
 * or to infinity. */
static double
try_step (HolIntegrator *self, Journey *journey, double *share)
{
  const HolStepper *stepper = hol_integrator_get_stepper (self);
  gpointer workspace = hol_integrator_get_workspace (self);
  HolStep *step = &self->step;
  double error;

  *share = INFINITY;
  self->dynamics->has_let_go = FALSE;
  if (self->delays != NULL ? !take_with_delays (self, stepper, workspace)
                           : !stepper->take (workspace, step))
    return INFINITY;

  error = hol_judge_measure (self->judge, step, &journey->worst_state);
  if (error <= 1
      && hol_dynamics_hides_peak (self->dynamics,
                                  (HolEnclosure){ step->time, step->time + step->length },
                                  step->start, step->change))
    return HIDDEN_PEAK_ERROR;
  if (error > 1 || !self->dynamics->needs_curves)
    return error;
  if (!stepper->trace (workspace, step, self->curves))
    return INFINITY;

  if (self->dynamics->switches != NULL)
    *share = hol_switches_find_change (self->dynamics->switches, step->time, step->length,
                                       self->curves, journey->grace);
  journey->is_at_switch = *share <= 1;

  if (self->memory != NULL)
    {
      double stop =
          hol_memory_search (self->memory, step->time, step->length, self->curves, MIN (*share, 1));

      journey->is_at_switch &= stop >= *share;
      *share = MIN (*share, stop);
    }
  return error;
}

/* Whether a state that a step took to @end has died out, or stays so. */
static gboolean
is_extinct (HolIntegrator *self, gsize state, double end)
{
  double start = self->step.start[state];

  if (fabs (end) < EXTINCT && fabs (end) < fabs (start))
    return TRUE;
  if (!self->dynamics->is_population[state] || start < 0)
    return FALSE;

  /* The least trace of rounding would let it grow back. */
  if (start == 0 && end > 0 && self->dynamics->switches != NULL)
    return hol_judge_is_noise (self->judge, &self->step, state, end);
  return end < 0;
}

/* Most steps take no state near 0, and can add the changes in vectors. */
HOL_VECTORIZED static gboolean
move_plainly (double *restrict state, const double *restrict change, gsize size)
{
  gint64 is_near_zero = FALSE;

  for (gsize i = 0; i < size; i++)
    is_near_zero |= !(state[i] + change[i] > EXTINCT) | (state[i] == 0);
  for (gsize i = 0; !is_near_zero && i < size; i++)
    state[i] += change[i];
  return !is_near_zero;
}

static void
move_states (HolIntegrator *self, Journey *journey, double share)
{
  double *ends = self->step.change;

  if (share > 1 && move_plainly (journey->state, self->step.change, self->dynamics->size))
    return;

  for (gsize i = 0; i < self->dynamics->size; i++)
    {
      double start = journey->state[i];
      double end = start + self->step.change[i];

      if (share <= 1)
        end = hol_snap_to_zero (hol_curve_evaluate (&self->curves[i], share),
                                fabs (start) + fabs (share * self->curves[i].terms[1]));
      ends[i] = is_extinct (self, i, end) ? 0 : end;
    }
  memcpy (journey->state, ends, self->dynamics->size * sizeof *ends);
}

static gboolean
accept_step (
    HolIntegrator *self, Journey *journey, double share, double switch_time, GError **error)
{
  const HolStep *step = &self->step;
  gboolean ends_piece = share >= 1 && switch_time < journey->to;
  HolPassage passage = { step->length, self->curves };

  move_states (self, journey, share);
  journey->has_slope = journey->is_retake = FALSE;
  journey->grace = share <= journey->grace ? MIN (8 * journey->grace, 1) : LEAST_GRACE;
  journey->n_changes += share <= 1;

  if (share < 1 || step->length < get_rest (journey))
    pass_time (journey, MIN (share, 1) * step->length);
  else
    {
      journey->time = journey->to;
      journey->remainder = 0;
    }

  if (hol_dynamics_slides (self->dynamics))
    hol_surfaces_project (hol_switches_get_surfaces (self->dynamics->switches), journey->time,
                          journey->state);

  if (self->memory != NULL)
    {
      passage.end = ends_piece ? switch_time : journey->time;
      passage.is_at_switch = journey->is_at_switch || (share >= 1 && !isnan (switch_time));
      if (!hol_memory_pass (self->memory, &passage, journey->state, error))
        return FALSE;
    }

  /* A new break in the past is one that the forcing has not seen. */
  if (ends_piece || (self->delays != NULL && (passage.is_at_switch || passage.has_fired)))
    hol_integrator_start_piece (self, journey, ends_piece ? switch_time : journey->time);
  else if (share <= 1 || passage.has_fired)
    settle (self, journey);
  return TRUE;
}

/* Within rounding of a pole, any answer looks accurate. Only steps that hardly move the clock get
 * that close, but they are also how a population collapses. */
static gboolean
check_for_pole (HolIntegrator *self, GError **error)
{
  int state = self->step.length < 1e-13 * fabs (self->step.time)
                  ? hol_judge_find_pole (self->judge, &self->step)
                  : -1;

  return state < 0 || hol_fail_at_pole (self->system, state, self->step.time, error);
}

/* The share of an accurate step that is all that can be trusted, and has to be taken again. */
static double
find_sound_share (const HolIntegrator *self, const Journey *journey, double share)
{
  if (share > 1)
    return find_overshoot (self);
  return self->dynamics->has_let_go && !journey->is_retake && share > journey->grace
                 && share < 1 - 1e-9
             ? share
             : 1;
}

static void
update_pace (HolIntegrator *self, const Journey *journey, double misfit)
{
  HolPacer *pacer = &self->pacer;

  hol_pacer_favour (
      pacer, pacer->is_stiff && hol_newton_keeps_factors (self->dynamics) ? self->step.length : 0);
  hol_pacer_update (pacer, self->step.length, misfit, get_rest (journey));
  if (pacer->is_stiff && !pacer->is_priced)
    hol_pacer_reprice (pacer, hol_integrator_get_cost_ratio (self), self->max_steps);
}

gboolean
hol_integrator_take_step (HolIntegrator *self, Journey *journey, GError **error)
{
  double switch_time = plan_step (self, journey);
  double share;
  double misfit = try_step (self, journey, &share);
  double sound = misfit <= 1 ? find_sound_share (self, journey, share) : 1;

  self->step.follows_on = self->pacer.is_stiff && hol_dynamics_is_large (self->dynamics);
  if (sound < 1)
    {
      hol_pacer_favour (&self->pacer, 0);
      self->pacer.length = sound * self->step.length;
      journey->is_retake = TRUE;
      return TRUE;
    }
  if (misfit <= 1 && share > 1 && !check_for_pole (self, error))
    return FALSE;

  if (misfit <= 1 && !accept_step (self, journey, share, switch_time, error))
    return FALSE;
  update_pace (self, journey, misfit);
  return TRUE;
}
