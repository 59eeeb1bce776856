/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-failure.h"
#include "hol-integrator-private.h"

#include <gio/gio.h>
#include <holling/holling.h>

#define DEFAULT_TOLERANCE 1e-12

/* No step is too short, but the solver is stuck after this many that move neither the time nor any
 * state. */
#define MAX_IDLE_STEPS 2000

/* At the thread's cancellable. */
#define STEPS_BETWEEN_LOOKS 256

/* The steps that a break in the forcing is allowed on top of the effort, up to a multiple of it. */
#define STEPS_PER_BREAK 10
#define MOST_EXTRA_EFFORT 100

/* Of the stiff method's steps to the other's in a large system, until it is worth finding out. */
#define GUESSED_COST_RATIO 4

static const HolStepper *const steppers[N_METHODS] = { &hol_dormand_prince, &hol_classical,
                                                       &hol_radau };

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

double
hol_integrator_get_cost_ratio (HolIntegrator *self)
{
  return hol_radau.get_cost (self->dynamics) / steppers[self->is_rough]->get_cost (self->dynamics);
}

void
hol_integrator_forget (HolIntegrator *self)
{
  gboolean is_large = hol_dynamics_is_large (self->dynamics);

  hol_pacer_init (&self->pacer,
                  is_large ? GUESSED_COST_RATIO : hol_integrator_get_cost_ratio (self),
                  self->max_steps);
  self->pacer.is_priced = !is_large;
  self->step.follows_on = FALSE;
}

static guint
get_method (const HolIntegrator *self)
{
  return self->pacer.is_stiff ? G_N_ELEMENTS (steppers) - 1 : (guint) self->is_rough;
}

const HolStepper *
hol_integrator_get_stepper (const HolIntegrator *self)
{
  return steppers[get_method (self)];
}

gpointer
hol_integrator_get_workspace (HolIntegrator *self)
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
    hol_radau.save (hol_integrator_get_workspace (self), memory);
}

void
hol_integrator_restore (HolIntegrator *self, const GArray *memory)
{
  const double *items = (const double *) memory->data;

  hol_integrator_forget (self);
  if (memory->len >= HOL_PACER_LENGTH && hol_pacer_restore (&self->pacer, items)
      && self->pacer.is_stiff)
    self->step.follows_on =
        hol_radau.restore (hol_integrator_get_workspace (self), items + HOL_PACER_LENGTH,
                           memory->len - HOL_PACER_LENGTH);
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
  hol_integrator_start_piece (self, &journey, from);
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
      if (!hol_integrator_take_step (self, &journey, error))
        return FALSE;
    }
  return TRUE;
}
