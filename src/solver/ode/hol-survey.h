/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-ode.h"

/* A rough run of a well-mixed system, from which to take settings that suit its units. */
typedef struct
{
  HolOde *ode;
  double *state;
  guint n_states;
  double time;
  double span;
  guint n_samples;
} HolSurvey;

/* It starts from the state of @world, or with the defaults if that is NULL. */
HolSurvey hol_survey_start (HolSystem *system, const HolWorld *world);

/* FALSE at the end of the run, or where it cannot go on cheaply. */
gboolean hol_survey_next (HolSurvey *self);

/* Goes to the end, and returns the mean rate, in 1 / time, at which each state responds to a
 * change. That is 0 for a running total. Each sample takes a whole Jacobian, so a large system has
 * few. */
double *hol_survey_find_paces (HolSurvey *self);

void hol_survey_clear (HolSurvey *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (HolSurvey, hol_survey_clear)
