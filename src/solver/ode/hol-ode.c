/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-ode.h"
#include "hol-integrator.h"
#include "hol-iterator.h"

#include <math.h>

struct _HolOde
{
  HolSystem *system;
  HolTape *formulas;
  double *rates;
  double *entries;   /* of the Jacobian, and then a 0; NULL until they are needed */
  guint *mirrors;    /* of each across the diagonal */
  HolMemory *memory; /* NULL unless the system needs one */
  GArray *pace;      /* the world's, if the system is large enough to keep one */
  double last_time;
  HolIterator *iterator;
  HolIntegrator *plain;
  HolIntegrator *floored; /* NULL if no state could need a floor */
  HolIntegrator *chosen;  /* for the present values; NULL for the iterator */
};

static HolIntegrator *
new_integrator (HolOde *self, const HolPieces *pieces)
{
  HolIntegrator *integrator = hol_integrator_new (self->system, pieces, 1);

  if (self->memory != NULL)
    hol_integrator_set_memory (integrator, self->memory);
  return integrator;
}

HolOde *
hol_ode_new (HolSystem *system)
{
  return hol_ode_new_for_world (system, NULL);
}

HolOde *
hol_ode_new_for_world (HolSystem *system, HolWorld *world)
{
  HolOde *self;

  g_return_val_if_fail (hol_system_has (system, HOL_SYSTEM_WELL_MIXED), NULL);

  self = g_new0 (HolOde, 1);
  self->system = hol_system_ref (system);
  self->formulas = hol_system_new_rates_tape (system);
  self->rates = g_new (double, hol_system_get_n_states (system));
  self->memory = hol_memory_new (system, world);
  self->iterator = hol_iterator_new (system, self->formulas, self->memory);
  self->chosen = self->plain = new_integrator (self, hol_system_get_pieces (system));
  if (world != NULL && hol_dynamics_is_large (hol_integrator_get_dynamics (self->plain)))
    self->pace = g_array_ref (world->memories[HOL_MEMORY_PACE]);
  if (hol_system_get_floored_pieces (system) != NULL)
    self->floored = new_integrator (self, hol_system_get_floored_pieces (system));
  return self;
}

void
hol_ode_free (HolOde *self)
{
  g_clear_pointer (&self->floored, hol_integrator_free);
  hol_integrator_free (self->plain);
  hol_iterator_free (self->iterator);
  g_clear_pointer (&self->memory, hol_memory_free);
  g_clear_pointer (&self->pace, g_array_unref);
  g_free (self->mirrors);
  g_free (self->entries);
  g_free (self->rates);
  hol_tape_free (self->formulas);
  hol_system_unref (self->system);
  g_free (self);
}

void
hol_ode_set_values (HolOde *self, const double *values)
{
  hol_ode_set_inputs (self, values, NULL);
}

static HolDynamics *
get_live_dynamics (HolOde *self)
{
  HolDynamics *dynamics = hol_integrator_get_dynamics (self->plain);

  hol_dynamics_release (dynamics);
  return dynamics;
}

/* Whether some population could have a negative rate at 0, as one under a quota has. Watching for
 * that is slower, and most that are fed by others have no need of it. */
static gboolean
needs_floors (HolOde *self)
{
  guint n_states = hol_system_get_n_states (self->system);
  g_autofree HolEnclosure *box = g_new (HolEnclosure, n_states);
  HolDynamics *dynamics = get_live_dynamics (self);

  for (guint i = 0; i < n_states; i++)
    box[i] =
        (HolEnclosure){ hol_system_is_non_negative (self->system, i) ? 0 : -INFINITY, INFINITY };

  for (guint i = 0; i < n_states; i++)
    if (hol_system_has_floor (self->system, i))
      {
        box[i].high = 0;
        if (!(hol_dynamics_enclose_one (dynamics, (HolEnclosure){ -INFINITY, INFINITY }, box, i).low
              >= 0))
          return TRUE;
        box[i].high = INFINITY;
      }
  return FALSE;
}

void
hol_ode_set_inputs (HolOde *self, const double *values, const double *scalars)
{
  HolMethod method = hol_system_get_method (self->system, values);
  HolInputs inputs = { values, scalars };

  if (self->memory != NULL)
    {
      hol_memory_set_inputs (self->memory, &inputs);
      hol_memory_forget (self->memory);
    }
  hol_tape_set_inputs (self->formulas, 0, &inputs);
  hol_dynamics_set_inputs (hol_integrator_get_dynamics (self->plain), 0, &inputs);

  if (method != HOL_METHOD_ADAPTIVE)
    {
      self->chosen = NULL;
      hol_iterator_set_method (self->iterator, method,
                               hol_system_get_time_step (self->system, values));
      return;
    }

  self->chosen = self->floored != NULL && needs_floors (self) ? self->floored : self->plain;
  if (self->chosen == self->floored)
    hol_dynamics_set_inputs (hol_integrator_get_dynamics (self->floored), 0, &inputs);
  hol_integrator_forget (self->chosen);
}

void
hol_ode_set_effort (HolOde *self, double relative_tolerance, guint max_steps)
{
  g_return_if_fail (relative_tolerance > 0);

  hol_integrator_set_effort (self->plain, relative_tolerance, max_steps);
  if (self->floored != NULL)
    hol_integrator_set_effort (self->floored, relative_tolerance, max_steps);
}

gboolean
hol_ode_is_smooth (const HolOde *self)
{
  return self->chosen == self->plain && self->memory == NULL
         && hol_system_get_pieces (self->system)->n_switches == 0;
}

guint64
hol_ode_get_n_steps (const HolOde *self)
{
  return hol_iterator_get_n_steps (self->iterator) + hol_integrator_get_n_steps (self->plain)
         + (self->floored != NULL ? hol_integrator_get_n_steps (self->floored) : 0);
}

void
hol_ode_get_rates (HolOde *self, double time, const double *state, double *rates)
{
  hol_tape_run_rates (self->formulas, time, state, rates);
}

void
hol_ode_get_jacobian (HolOde *self, double time, const double *state, double *jacobian)
{
  gsize n = hol_system_get_n_states (self->system);

  hol_dynamics_get_jacobian (get_live_dynamics (self), time, state, jacobian);
  hol_tape_run (self->formulas, time, state, self->rates);
  for (gsize i = 0; i < n; i++)
    for (gsize j = 0; isnan (self->rates[i]) && j < n; j++)
      jacobian[i * n + j] = NAN;
}

/* Returns the Jacobian's pattern, and leaves its entries as hol_ode_get_jacobian() would. */
static const HolPattern *
differentiate (HolOde *self, double time, const double *state)
{
  HolDynamics *dynamics = get_live_dynamics (self);
  const HolPattern *pattern = hol_dynamics_get_pattern (dynamics);

  if (self->entries == NULL)
    {
      self->entries = g_new0 (double, pattern->starts[pattern->size] + 1);
      self->mirrors = g_new (guint, pattern->starts[pattern->size]);
      for (guint i = 0; i < pattern->size; i++)
        for (gsize k = pattern->starts[i]; k < pattern->starts[i + 1]; k++)
          self->mirrors[k] = hol_pattern_find (pattern, pattern->columns[k], i);
    }

  hol_dynamics_get_entries (dynamics, time, state, self->entries);
  hol_tape_run (self->formulas, time, state, self->rates);
  for (gsize i = 0; i < pattern->size; i++)
    for (gsize k = pattern->starts[i]; isnan (self->rates[i]) && k < pattern->starts[i + 1]; k++)
      self->entries[k] = NAN;
  return pattern;
}

double
hol_ode_get_pace (HolOde *self, double time, const double *state, const gboolean *is_signed)
{
  const HolPattern *pattern = differentiate (self, time, state);
  double pace = 0;

  hol_ode_get_rates (self, time, state, self->rates);
  for (gsize i = 0; i < pattern->size; i++)
    {
      gboolean is_logarithmic = is_signed == NULL || !is_signed[i];
      double growth = is_logarithmic && state[i] != 0 ? self->rates[i] / state[i] : 0;
      double own = 0, loops = 0;

      if (is_logarithmic && state[i] == 0 && self->rates[i] > 0)
        return INFINITY;

      for (gsize k = pattern->starts[i]; k < pattern->starts[i + 1]; k++)
        if (pattern->columns[k] == i)
          own = self->entries[k];
        else
          loops += fabs (self->entries[k] * self->entries[self->mirrors[k]]);
      pace = fmax (pace, fmax (fabs (growth), fabs (own - growth) + sqrt (loops)));
    }
  return pace;
}

gboolean
hol_ode_is_held (HolOde *self, const double *state)
{
  hol_ode_get_rates (self, 0, state, self->rates);
  for (guint i = 0; i < hol_system_get_n_states (self->system); i++)
    if (state[i] == 0 && self->rates[i] < 0)
      return TRUE;
  return self->chosen != NULL && hol_dynamics_slides (hol_integrator_get_dynamics (self->chosen));
}

gboolean
hol_ode_start (HolOde *self, double time, double *state, GError **error)
{
  return self->memory == NULL || hol_memory_resume (self->memory, time, 0, state, error);
}

gboolean
hol_ode_advance (HolOde *self, double from, double to, double *state, GError **error)
{
  if (self->memory != NULL)
    hol_memory_forget (self->memory);
  if (self->chosen == NULL)
    hol_iterator_forget (self->iterator);
  else if (self->pace == NULL)
    hol_integrator_forget (self->chosen);
  else
    hol_integrator_restore (self->chosen, self->pace);

  if (!hol_ode_continue (self, from, to, state, error))
    return FALSE;
  if (self->chosen != NULL && self->pace != NULL)
    hol_integrator_save (self->chosen, self->pace);
  return TRUE;
}

gboolean
hol_ode_continue (HolOde *self, double from, double to, double *state, GError **error)
{
  g_return_val_if_fail (to >= from, FALSE);

  if (self->memory != NULL && from != self->last_time)
    hol_memory_forget (self->memory);
  self->last_time = to;

  return self->chosen != NULL ? hol_integrator_advance (self->chosen, from, to, state, error)
                              : hol_iterator_advance (self->iterator, from, to, state, error);
}
