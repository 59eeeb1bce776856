/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The defaults that a form takes from its ODE, to suit the model's units. */

#include "hol-form-private.h"

#include <solver/ode/hol-survey.h>

/* The Jacobians of more would hold up the opening of the model. */
#define MAX_PACED_STATES 100

void
hol_form_find_ranges (const HolFormData *self, HolEnclosure *ranges)
{
  g_auto (HolSurvey) survey = hol_survey_start (self->ode->system, NULL);

  do
    for (guint i = 0; i < self->n_states; i++)
      ranges[i] = (HolEnclosure){ fmin (ranges[i].low, survey.state[i]),
                                  fmax (ranges[i].high, survey.state[i]) };
  while (hol_survey_next (&survey));
}

double
hol_form_find_pace (const HolFormData *self)
{
  gsize n = self->n_states;
  double once_in_run = 1 / self->ode->schema->duration;
  double slowest = NAN;

  if (n <= MAX_PACED_STATES)
    {
      g_auto (HolSurvey) survey = hol_survey_start (self->ode->system, NULL);
      g_autofree double *paces = hol_survey_find_paces (&survey);

      /* A running total has no feedback, and so no pace. */
      for (gsize i = 0; i < n; i++)
        if (paces[i] > 0)
          slowest = fmin (slowest, paces[i]);
    }
  return fmax (slowest, once_in_run);
}
