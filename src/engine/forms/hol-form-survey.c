/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A rough run of the ODE, from which a form takes defaults that suit the model's units. */

#include "hol-form-private.h"

#include <holling/host/hol-values.h>
#include <solver/ode/hol-ode.h>

#define N_SAMPLES 100
#define MAX_STEPS_FOR_SAMPLE 200

/* The Jacobians of more would hold up the opening of the model. */
#define MAX_PACED_STATES 100

typedef struct
{
  HolOde *ode;
  double *state;
  double time;
  double span;
  guint n_samples;
} Survey;

static Survey
survey_start (const HolModel *model)
{
  g_autofree double *values = hol_values_new (model->schema);
  gboolean is_adaptive = hol_system_get_method (model->system, values) == HOL_METHOD_ADAPTIVE;
  Survey self = {
    .ode = hol_ode_new (model->system),
    .state = hol_system_dup_initial_state (model->system, values),
    .time = model->schema->start_time,
    .span = is_adaptive ? model->schema->duration / N_SAMPLES
                        : hol_system_get_time_step (model->system, values),
    .n_samples = 1,
  };

  hol_ode_set_values (self.ode, values);
  hol_ode_set_effort (self.ode, 1e-4, MAX_STEPS_FOR_SAMPLE);
  return self;
}

static gboolean
survey_next (Survey *self)
{
  double from = self->time;

  self->time += self->span;
  if (self->n_samples > N_SAMPLES || !isfinite (self->time)
      || !hol_ode_continue (self->ode, from, self->time, self->state, NULL))
    return FALSE;

  self->n_samples++;
  return TRUE;
}

static void
survey_clear (Survey *self)
{
  hol_ode_free (self->ode);
  g_free (self->state);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Survey, survey_clear)

void
hol_form_find_ranges (const HolFormData *self, HolEnclosure *ranges)
{
  g_auto (Survey) survey = survey_start (self->ode);

  do
    for (guint i = 0; i < self->n_states; i++)
      ranges[i] = (HolEnclosure){ fmin (ranges[i].low, survey.state[i]),
                                  fmax (ranges[i].high, survey.state[i]) };
  while (survey_next (&survey));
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

double
hol_form_find_pace (const HolFormData *self)
{
  gsize n = self->n_states;
  double once_in_run = 1 / self->ode->schema->duration;
  double sums[MAX_PACED_STATES] = { 0 };
  double slowest = NAN;

  if (n <= MAX_PACED_STATES)
    {
      g_auto (Survey) survey = survey_start (self->ode);
      g_autofree double *jacobian = g_new (double, n *n);

      do
        {
          hol_ode_get_jacobian (survey.ode, survey.time, survey.state, jacobian);
          for (gsize i = 0; i < n; i++)
            sums[i] += get_feedback (jacobian, n, i);
        }
      while (survey_next (&survey));

      /* A running total has no feedback, and so no pace. */
      for (gsize i = 0; i < n; i++)
        if (sums[i] > 0)
          slowest = fmin (slowest, sums[i] / survey.n_samples);
    }
  return fmax (slowest, once_in_run);
}
