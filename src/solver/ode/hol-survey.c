/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-survey.h"

#include <holling/host/hol-values.h>

#define N_SAMPLES 100
#define MAX_STEPS_FOR_SAMPLE 200

/* Over all its Jacobians. More would hold up the start of a run. */
#define MAX_DERIVATIVES 1e6

HolSurvey
hol_survey_start (HolSystem *system, const HolWorld *world)
{
  const HolSchema *schema = hol_system_get_schema (system);
  g_autofree double *values =
      world != NULL ? hol_values_copy (schema, world->values) : hol_values_new (schema);
  gboolean is_adaptive = hol_system_get_method (system, values) == HOL_METHOD_ADAPTIVE;
  HolSurvey self = {
    .ode = hol_ode_new (system),
    .state = hol_system_dup_initial_state (system, values),
    .n_states = hol_system_get_n_states (system),
    .time = hol_values_get_start_time (schema, values),
    .span = is_adaptive ? schema->duration / N_SAMPLES : hol_system_get_time_step (system, values),
    .n_samples = 1,
  };

  for (guint i = 0; world != NULL && i < self.n_states; i++)
    self.state[i] = world->scalars[hol_system_get_state (system, i)->name.index];
  hol_ode_set_inputs (self.ode, values, world != NULL ? world->scalars : NULL);
  hol_ode_set_effort (self.ode, 1e-4, MAX_STEPS_FOR_SAMPLE);
  return self;
}

gboolean
hol_survey_next (HolSurvey *self)
{
  double from = self->time;

  self->time += self->span;
  if (self->n_samples > N_SAMPLES || !isfinite (self->time)
      || !hol_ode_continue (self->ode, from, self->time, self->state, NULL))
    return FALSE;

  self->n_samples++;
  return TRUE;
}

/* Its strongest feedback, on itself or through one other state. No state's unit changes it. */
static double
get_feedback (const double *jacobian, gsize n, gsize state)
{
  double strongest = 0;

  for (gsize other = 0; other < n; other++)
    strongest = fmax (strongest, sqrt (fabs (jacobian[state * n + other]))
                                     * sqrt (fabs (jacobian[other * n + state])));
  return isfinite (strongest) ? strongest : 0;
}

double *
hol_survey_find_paces (HolSurvey *self)
{
  gsize n = self->n_states;
  g_autofree double *jacobian = g_new (double, n *n);
  double *paces = g_new0 (double, n);

  do
    {
      hol_ode_get_jacobian (self->ode, self->time, self->state, jacobian);
      for (gsize i = 0; i < n; i++)
        paces[i] += get_feedback (jacobian, n, i);
    }
  while ((double) self->n_samples * n * n <= MAX_DERIVATIVES && hol_survey_next (self));

  for (gsize i = 0; i < n; i++)
    paces[i] /= self->n_samples;
  return paces;
}

void
hol_survey_clear (HolSurvey *self)
{
  hol_ode_free (self->ode);
  g_free (self->state);
}
