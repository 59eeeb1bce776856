/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-bundle.h"
#include "hol-integrator.h"

/* Lanes that share their steps seldom need a solver of their own, and it takes time to make. */
typedef struct
{
  HolOde *ode; /* NULL until it is needed */
  gboolean is_loaded;
  gboolean is_smooth;
  double *values; /* NULL until they are set */
} Lane;

struct _HolBundle
{
  HolSystem *system;
  Lane *lanes;
  guint n_lanes;
  HolIntegrator *together; /* NULL if they never can be */
  double tolerance;        /* 0 for the usual effort */
  guint max_steps;
  gsize n_states;
  gsize values_size;
  double *state;
};

HolBundle *
hol_bundle_new (HolSystem *system, guint n_lanes)
{
  const HolPieces *pieces = hol_system_get_pieces (system);
  HolBundle *self = g_new0 (HolBundle, 1);

  self->system = hol_system_ref (system);
  self->lanes = g_new0 (Lane, n_lanes);
  self->n_lanes = n_lanes;
  if (n_lanes > 1 && pieces->n_switches == 0
      && hol_system_has (system, HOL_SYSTEM_UNDELAYED | HOL_SYSTEM_EVENTLESS))
    self->together = hol_integrator_new (system, pieces, n_lanes);
  self->n_states = pieces->n_states;
  self->values_size = hol_list_length (&hol_system_get_schema (system)->params) * sizeof (double);
  self->state = g_new (double, self->n_states);
  return self;
}

void
hol_bundle_free (HolBundle *self)
{
  for (guint i = 0; i < self->n_lanes; i++)
    {
      g_clear_pointer (&self->lanes[i].ode, hol_ode_free);
      g_free (self->lanes[i].values);
    }
  g_free (self->state);
  g_clear_pointer (&self->together, hol_integrator_free);
  g_free (self->lanes);
  hol_system_unref (self->system);
  g_free (self);
}

HolOde *
hol_bundle_get_lane (HolBundle *self, guint index)
{
  Lane *lane = &self->lanes[index];

  if (lane->ode == NULL)
    {
      lane->ode = hol_ode_new (self->system);
      if (self->tolerance > 0)
        hol_ode_set_effort (lane->ode, self->tolerance, self->max_steps);
    }
  if (!lane->is_loaded && lane->values != NULL)
    hol_ode_set_values (lane->ode, lane->values);
  lane->is_loaded = TRUE;
  return lane->ode;
}

static gboolean
is_smooth (HolBundle *self, guint index)
{
  const Lane *lane = &self->lanes[index];

  if (hol_system_get_floored_pieces (self->system) == NULL)
    return hol_system_get_method (self->system, lane->values) == HOL_METHOD_ADAPTIVE;
  if (index > 0 && lane[-1].values != NULL
      && memcmp ((guint8 *) lane[-1].values, (guint8 *) lane->values, self->values_size) == 0)
    return lane[-1].is_smooth;
  return hol_ode_is_smooth (hol_bundle_get_lane (self, index));
}

void
hol_bundle_set_values (HolBundle *self, guint index, const double *values)
{
  Lane *lane = &self->lanes[index];

  if (lane->values == NULL)
    lane->values = g_malloc (self->values_size + 1);
  if (self->values_size > 0)
    memcpy (lane->values, values, self->values_size);
  lane->is_loaded = FALSE;

  if (self->together != NULL)
    {
      lane->is_smooth = is_smooth (self, index);
      hol_dynamics_set_inputs (hol_integrator_get_dynamics (self->together), index,
                               &(HolInputs){ values });
      hol_integrator_forget (self->together);
    }
}

void
hol_bundle_set_effort (HolBundle *self, double relative_tolerance, guint max_steps)
{
  self->tolerance = relative_tolerance;
  self->max_steps = max_steps;
  for (guint i = 0; i < self->n_lanes; i++)
    if (self->lanes[i].ode != NULL)
      hol_ode_set_effort (self->lanes[i].ode, relative_tolerance, max_steps);
  if (self->together != NULL)
    {
      hol_integrator_set_rough (self->together, relative_tolerance >= HOL_ROUGH_TOLERANCE);
      hol_integrator_set_effort (self->together, relative_tolerance, max_steps);
    }
}

gboolean
hol_bundle_continue (HolBundle *self, double from, double to, double *states, GError **error)
{
  guint n_lanes = self->n_lanes;
  gboolean can_share = self->together != NULL;

  for (guint lane = 0; can_share && lane < n_lanes; lane++)
    can_share = self->lanes[lane].is_smooth;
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

  for (guint i = 0; i < self->n_lanes; i++)
    n_steps += self->lanes[i].ode != NULL ? hol_ode_get_n_steps (self->lanes[i].ode) : 0;
  return n_steps;
}
