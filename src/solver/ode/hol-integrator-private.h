/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-integrator.h"
#include "hol-judge.h"
#include "hol-pacer.h"

#define N_METHODS 3

/* See hol_switches_find_change(). It grows for as long as no step gets past it. */
#define LEAST_GRACE 0x1p-50

struct _HolIntegrator
{
  const HolSystem *system;
  HolDynamics *dynamics;
  HolJudge *judge;
  HolPacer pacer;
  gpointer workspaces[N_METHODS];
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

static inline double
get_rest (const Journey *journey)
{
  return (journey->to - journey->time) - journey->remainder;
}

/* The method that the pacer has chosen, and what it works in. */
const HolStepper *hol_integrator_get_stepper (const HolIntegrator *self);
gpointer hol_integrator_get_workspace (HolIntegrator *self);

/* Of a step of the stiff method to one of the other. */
double hol_integrator_get_cost_ratio (HolIntegrator *self);

/* Goes on from @time, with every switch decided afresh. */
void hol_integrator_start_piece (HolIntegrator *self, Journey *journey, double time);

/* Tries a step, and moves on if it is good. Fails only if the journey cannot go on. */
gboolean hol_integrator_take_step (HolIntegrator *self, Journey *journey, GError **error);
