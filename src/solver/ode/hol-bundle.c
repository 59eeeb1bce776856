/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-bundle.h"
#include "hol-integrator.h"

struct _HolBundle
{
  GPtrArray *lanes;        /* HolOde */
  HolIntegrator *together; /* NULL if they never can be */
  gsize n_states;
  double *state;
};

HolBundle *
hol_bundle_new (HolSystem *system, guint n_lanes)
{
  const HolPieces *pieces = hol_system_get_pieces (system);
  HolBundle *self = g_new0 (HolBundle, 1);

  self->lanes = g_ptr_array_new_with_free_func ((GDestroyNotify) hol_ode_free);
  while (self->lanes->len < n_lanes)
    g_ptr_array_add (self->lanes, hol_ode_new (system));
  if (n_lanes > 1 && pieces->n_switches == 0)
    self->together = hol_integrator_new (system, pieces, n_lanes);
  self->n_states = pieces->n_states;
  self->state = g_new (double, self->n_states);
  return self;
}

void
hol_bundle_free (HolBundle *self)
{
  g_free (self->state);
  g_clear_pointer (&self->together, hol_integrator_free);
  g_ptr_array_unref (self->lanes);
  g_free (self);
}

HolOde *
hol_bundle_get_lane (HolBundle *self, guint lane)
{
  return g_ptr_array_index (self->lanes, lane);
}

void
hol_bundle_set_values (HolBundle *self, guint lane, const double *values)
{
  hol_ode_set_values (hol_bundle_get_lane (self, lane), values);
  if (self->together != NULL)
    {
      hol_dynamics_set_inputs (hol_integrator_get_dynamics (self->together), lane,
                               &(HolInputs){ values });
      hol_integrator_forget (self->together);
    }
}

void
hol_bundle_set_effort (HolBundle *self, double relative_tolerance, guint max_steps)
{
  for (guint lane = 0; lane < self->lanes->len; lane++)
    hol_ode_set_effort (hol_bundle_get_lane (self, lane), relative_tolerance, max_steps);
  if (self->together != NULL)
    hol_integrator_set_effort (self->together, relative_tolerance, max_steps);
}

gboolean
hol_bundle_continue (HolBundle *self, double from, double to, double *states, GError **error)
{
  guint n_lanes = self->lanes->len;
  gboolean can_share = self->together != NULL;

  for (guint lane = 0; can_share && lane < n_lanes; lane++)
    can_share = hol_ode_is_smooth (hol_bundle_get_lane (self, lane));
  if (can_share)
    return hol_integrator_advance (self->together, from, to, states, error);

  for (guint lane = 0; lane < n_lanes; lane++)
    {
      for (gsize i = 0; i < self->n_states; i++)
        self->state[i] = states[i * n_lanes + lane];
      if (!hol_ode_continue (hol_bundle_get_lane (self, lane), from, to, self->state, error))
        return FALSE;
      for (gsize i = 0; i < self->n_states; i++)
        states[i * n_lanes + lane] = self->state[i];
    }
  return TRUE;
}

guint64
hol_bundle_get_n_steps (const HolBundle *self)
{
  guint64 n_steps = self->together != NULL ? hol_integrator_get_n_steps (self->together) : 0;

  for (guint lane = 0; lane < self->lanes->len; lane++)
    n_steps += hol_ode_get_n_steps (g_ptr_array_index (self->lanes, lane));
  return n_steps;
}
