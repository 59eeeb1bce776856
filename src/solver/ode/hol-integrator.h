/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-dynamics.h"
#include "hol-memory.h"

/* The most steps between two times, whatever the effort. */
#define HOL_MAX_SOLVER_STEPS 1000000

/* Solves differential equations to within a tolerance, from one change of a switch to the next. */
typedef struct _HolIntegrator HolIntegrator;

/* @pieces are one of those of @system, which must outlive the integrator. */
HolIntegrator *hol_integrator_new (const HolSystem *system, const HolPieces *pieces, guint n_lanes);
void hol_integrator_free (HolIntegrator *self);

/* For a system that needs one, and has one lane. @memory must outlive the integrator. */
void hol_integrator_set_memory (HolIntegrator *self, HolMemory *memory);

HolDynamics *hol_integrator_get_dynamics (HolIntegrator *self);

/* As the functions of a HolOde. */
void hol_integrator_set_effort (HolIntegrator *self, double tolerance, guint max_steps);
guint64 hol_integrator_get_n_steps (const HolIntegrator *self);

/* Chooses an explicit method of low order, for rates that have no switches and need no memory. */
void hol_integrator_set_rough (HolIntegrator *self, gboolean is_rough);

/* Forgets how its steps have gone, which is all that it remembers. */
void hol_integrator_forget (HolIntegrator *self);

/* Puts all of that in some doubles. */
void hol_integrator_save (HolIntegrator *self, GArray *memory);

/* Goes on as it would have when it saved @memory, whatever it has done since. With none, it
 * forgets. */
void hol_integrator_restore (HolIntegrator *self, const GArray *memory);

gboolean
hol_integrator_advance (HolIntegrator *self, double from, double to, double *state, GError **error);
