/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-integrator.h"
#include "hol-failure.h"
#include "hol-judge.h"
#include "hol-newton.h"
#include "hol-pacer.h"

#include <gio/gio.h>
#include <holling/holling.h>

#define DEFAULT_TOLERANCE 1e-12

/* A state that sinks below this is 0. A little further down, a double starts to lose its digits. */
#define EXTINCT 1e-305

/* No step is too short, but the solver is stuck after this many that move neither the time nor any
 * state. */
#define MAX_IDLE_STEPS 2000

/* It halves the step. */
#define HIDDEN_PEAK_ERROR 100

/* At the thread's cancellable. */
#define STEPS_BETWEEN_LOOKS 256

/* See hol_switches_find_change(). It grows for as long as no step gets past it. */
#define LEAST_GRACE 0x1p-50

/* The steps that a break in the forcing is allowed on top of the effort, up to a multiple of it. */
#define STEPS_PER_BREAK 10
#define MOST_EXTRA_EFFORT 100

/* Of a step that recalls itself. */
#define MAX_RETAKES 14

/* Of the stiff method's steps to the other's in a large system, until it is worth finding out. */
#define GUESSED_COST_RATIO 4

static const HolStepper *const steppers[] = { &hol_dormand_prince, &hol_classical, &hol_radau };

struct _HolIntegrator
{
  const HolSystem *system;
  HolDynamics *dynamics;
  HolJudge *judge;
  HolPacer pacer;
  gpointer workspaces[G_N_ELEMENTS (steppers)];
  gboolean is_rough;
  guint max_steps;
  guint64 n_steps;

  HolStep step;
  double *slope;
  double *landmark; /* the state when it last got somewhere */
  HolCurve *curves;

  HolMemory *memory; /* NULL unless the system needs one, as is the next */
  HolDelays *delays;
  gboolean may_overlap; /* see hol_delays_plan() */
};

/* One call of hol_integrator_advance(). */
typedef struct
{
  double *state;
  double to;
  double span;
  double time;
  double remainder; /* what the time is too coarse to hold, as after very short steps */
  gboolean has_slope;
  gboolean is_retake;
  gboolean is_at_switch; /* whether the last step that was tried stops at one */
  double grace;

  guint n_tried;
  guint n_breaks;
  guint n_changes;
  guint worst_state;

  /* Since it last got somewhere. */
  double landmark_time;
  guint n_idle;
  guint n_changes_before;
  guint64 n_faults_before;
} Journey;

HolIntegrator *
hol_integrator_new (const HolSystem *system, const HolPieces *pieces, guint n_lanes)
{
  HolIntegrator *self = g_new0 (HolIntegrator, 1);
  gsize size = (gsize) pieces->n_states * n_lanes;

  self->system = system;
  self->step.dynamics = self->dynamics = hol_dynamics_new (pieces, n_lanes);
  self->judge = hol_judge_new (pieces->n_states);
  self->step.slope = self->slope = g_new (double, size);
  self->step.change = g_new (double, size);
  self->step.errors = g_new (double, size);
  self->step.damping = g_new (double, size);
  self->landmark = g_new (double, size);
  self->curves = self->dynamics->needs_curves ? g_new (HolCurve, size) : NULL;
  for (gsize i = 0; i < size; i++)
    self->dynamics->is_population[i] = hol_system_is_non_negative (system, i / n_lanes);

  hol_integrator_set_effort (self, DEFAULT_TOLERANCE, HOL_MAX_SOLVER_STEPS);
  return self;
}

void
hol_integrator_free (HolIntegrator *self)
{
  for (guint i = 0; i < G_N_ELEMENTS (steppers); i++)
    g_clear_pointer (&self->workspaces[i], steppers[i]->free);
  g_free (self->curves);
  g_free (self->landmark);
  g_free (self->step.damping);
  g_free (self->step.errors);
  g_free (self->step.change);
  g_free (self->slope);
  hol_judge_free (self->judge);
  hol_dynamics_free (self->dynamics);
  g_free (self);
}

/* The forcing looks ahead for its switches, and cannot if they depend on the step to come. */
static gboolean
forcing_recalls (const HolPieces *pieces)
{
  g_autoptr (GArray) levels = g_array_new (FALSE, FALSE, sizeof (HolNodeId));

  for (guint i = 0; i < pieces->n_switches; i++)
    if (!pieces->switches[i].follows_state)
      g_array_append_val (levels, pieces->switches[i].level);
  return hol_tree_uses (pieces->tree, (HolNodeId *) levels->data, levels->len, HOL_OP_RECALL);
}

void
hol_integrator_set_memory (HolIntegrator *self, HolMemory *memory)
{
  self->memory = memory;
  self->delays = memory->delays;
  self->may_overlap = self->delays != NULL && !forcing_recalls (self->dynamics->pieces);
  self->dynamics->needs_curves = TRUE;
  self->curves = g_renew (HolCurve, self->curves, self->dynamics->size);
}

HolDynamics *
hol_integrator_get_dynamics (HolIntegrator *self)
{
  return self->dynamics;
}

void
hol_integrator_set_effort (HolIntegrator *self, double tolerance, guint max_steps)
{
  self->step.tolerance = tolerance;
  self->max_steps = max_steps;
  hol_integrator_forget (self);
}

void
hol_integrator_set_rough (HolIntegrator *self, gboolean is_rough)
{
  self->is_rough = is_rough;
}

guint64
hol_integrator_get_n_steps (const HolIntegrator *self)
{
  return self->n_steps * self->dynamics->n_lanes;
}

static double
get_cost_ratio (HolIntegrator *self)
{
  return hol_radau.get_cost (self->dynamics) / steppers[self->is_rough]->get_cost (self->dynamics);
}

void
hol_integrator_forget (HolIntegrator *self)
{
  gboolean is_large = hol_dynamics_is_large (self->dynamics);

  hol_pacer_init (&self->pacer, is_large ? GUESSED_COST_RATIO : get_cost_ratio (self),
                  self->max_steps);
  self->pacer.is_priced = !is_large;
  self->step.follows_on = FALSE;
}

static guint
get_method (const HolIntegrator *self)
{
  return self->pacer.is_stiff ? G_N_ELEMENTS (steppers) - 1 : (guint) self->is_rough;
}

static gpointer
get_workspace (HolIntegrator *self)
{
  guint method = get_method (self);

  if (self->workspaces[method] == NULL)
    self->workspaces[method] = steppers[method]->create (self->dynamics);
  return self->workspaces[method];
}

void
hol_integrator_save (HolIntegrator *self, GArray *memory)
{
  g_array_set_size (memory, 0);
  hol_pacer_save (&self->pacer, memory);
  if (self->step.follows_on && self->pacer.is_stiff)
    hol_radau.save (get_workspace (self), memory);
}

void
hol_integrator_restore (HolIntegrator *self, const GArray *memory)
{
  const double *items = (const double *) memory->data;

  hol_integrator_forget (self);
  if (memory->len >= HOL_PACER_LENGTH && hol_pacer_restore (&self->pacer, items)
      && self->pacer.is_stiff)
    self->step.follows_on = hol_radau.restore (get_workspace (self), items + HOL_PACER_LENGTH,
                                               memory->len - HOL_PACER_LENGTH);
}

static double
get_rest (const Journey *journey)
{
  return (journey->to - journey->time) - journey->remainder;
}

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

static void
start_piece (HolIntegrator *self, Journey *journey, double time)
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
  const HolStepper *stepper = steppers[get_method (self)];
  gpointer workspace = get_workspace (self);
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
    start_piece (self, journey, ends_piece ? switch_time : journey->time);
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
    hol_pacer_reprice (pacer, get_cost_ratio (self), self->max_steps);
}

static gboolean
take_step (HolIntegrator *self, Journey *journey, GError **error)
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

static void
set_landmark (HolIntegrator *self, Journey *journey)
{
  memcpy (self->landmark, journey->state, self->dynamics->size * sizeof *self->landmark);
  journey->landmark_time = journey->time;
  journey->n_idle = 0;
  journey->n_changes_before = journey->n_changes;
  journey->n_faults_before = self->dynamics->n_faults;
}

static gboolean
is_stuck (HolIntegrator *self, Journey *journey)
{
  gboolean has_moved;

  if (++journey->n_idle < MAX_IDLE_STEPS)
    return FALSE;

  has_moved = journey->time - journey->landmark_time > 1e-9 * get_rest (journey);
  for (gsize i = 0; i < self->dynamics->size; i++)
    has_moved |= fabs (journey->state[i] - self->landmark[i]) > 1e-3 * fabs (self->landmark[i]);
  if (has_moved)
    set_landmark (self, journey);
  return !has_moved;
}

static gboolean
is_spent (const HolIntegrator *self, const Journey *journey)
{
  double extra = MIN ((double) STEPS_PER_BREAK * journey->n_breaks,
                      (double) MOST_EXTRA_EFFORT * self->max_steps);

  return journey->n_tried > MIN (self->max_steps + extra, HOL_MAX_SOLVER_STEPS);
}

/* A caller that bounds the effort is back soon enough to look for itself. */
static gboolean
is_cancelled (const HolIntegrator *self, const Journey *journey, GError **error)
{
  return self->max_steps == HOL_MAX_SOLVER_STEPS && journey->n_tried % STEPS_BETWEEN_LOOKS == 0
         && g_cancellable_set_error_if_cancelled (g_cancellable_get_current (), error);
}

static gboolean
explain (const HolIntegrator *self, const Journey *journey, gboolean has_stuck, GError **error)
{
  const HolDynamics *dynamics = self->dynamics;
  double time = journey->time;

  if (4 * (journey->n_changes - journey->n_changes_before) > journey->n_idle)
    return hol_fail_switching (time, error);
  if (!has_stuck)
    return hol_fail_too_fast (self->system, journey->worst_state, time, error);
  if (dynamics->n_faults > journey->n_faults_before)
    return hol_fail_undefined (self->system, dynamics->faulty_state, dynamics->fault, time, error);
  if (fabs (journey->state[journey->worst_state * dynamics->n_lanes]) > 1e300)
    return hol_fail_undefined (self->system, journey->worst_state, HOL_FAULT_OVERFLOW, time, error);
  return hol_fail_at_pole (self->system, journey->worst_state, time, error);
}

gboolean
hol_integrator_advance (HolIntegrator *self, double from, double to, double *state, GError **error)
{
  HolDynamics *dynamics = self->dynamics;
  Journey journey = { state, to, to - from, .grace = LEAST_GRACE };

  if (self->memory != NULL && !hol_memory_resume (self->memory, from, to - from, state, error))
    return FALSE;

  self->step.start = state;
  start_piece (self, &journey, from);
  set_landmark (self, &journey);

  while (get_rest (&journey) > 0)
    {
      if (!journey.has_slope
          && !hol_dynamics_get_rates (dynamics, journey.time, state, self->slope))
        return hol_fail_undefined (self->system, dynamics->faulty_state, dynamics->fault,
                                   journey.time, error);
      journey.has_slope = TRUE;

      journey.n_tried++;
      self->n_steps++;
      if (is_cancelled (self, &journey, error))
        return FALSE;
      if (is_spent (self, &journey))
        return explain (self, &journey, FALSE, error);
      if (is_stuck (self, &journey))
        return explain (self, &journey, TRUE, error);
      if (!take_step (self, &journey, error))
        return FALSE;
    }
  return TRUE;
}
