/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <equation/hol-system.h>
#include <holling/host/hol-world-host.h>

/* Evaluates and solves a well-mixed system, with no world. Runs, fits, overlays and orbits all go
 * through it, so they cannot disagree. Each thread needs its own. A state is an array in the
 * system's order. */
typedef struct _HolOde HolOde;

HolOde *hol_ode_new (HolSystem *system);

/* One that keeps the past of its delays, the standing of its events and a large system's pace in
 * @world, from one call to the next. @world must outlive it. */
HolOde *hol_ode_new_for_world (HolSystem *system, HolWorld *world);
void hol_ode_free (HolOde *self);

/* @values has a value for every parameter of the schema. */
void hol_ode_set_values (HolOde *self, const double *values);

/* Also gives a world's scalars, for a model whose equations read some that its own code sets. */
void hol_ode_set_inputs (HolOde *self, const double *values, const double *scalars);

/* Trades accuracy for speed, and bounds the solver's steps between two times. A forcing that has
 * to be followed earns more. */
void hol_ode_set_effort (HolOde *self, double relative_tolerance, guint max_steps);

/* Whether, at the present values, it is integrated with no switch, floor, event or delay. */
gboolean hol_ode_is_smooth (const HolOde *self);

void hol_ode_get_rates (HolOde *self, double time, const double *state, double *rates);

/* The derivative of rate i by state j goes in jacobian[i * n_states + j]. A rate that is 0 only by
 * the rule for 0/0 has none, so its row is NaN. */
void hol_ode_get_jacobian (HolOde *self, double time, const double *state, double *jacobian);

/* How fast the logarithms change, or act on each other, in a measure that no unit changes. A state
 * that @is_signed, which may be NULL, is taken as it is. */
double hol_ode_get_pace (HolOde *self, double time, const double *state, const gboolean *is_signed);

/* Fires the events that are due at the start of a run, as the first advance otherwise would. */
gboolean hol_ode_start (HolOde *self, double time, double *state, GError **error);

/* Takes @state from time @from to the later time @to. The result depends on nothing done before,
 * but for what a world remembers. */
gboolean hol_ode_advance (HolOde *self, double from, double to, double *state, GError **error);

/* The same, for one of a series of calls. It goes on with the steps that it has taken since the
 * values were set, or hol_ode_advance() was called. Events and delays start afresh unless @from is
 * where it left off. */
gboolean hol_ode_continue (HolOde *self, double from, double to, double *state, GError **error);

/* Whether the last call, of an autonomous system, left @state sliding, or extinct with a negative
 * rate. */
gboolean hol_ode_is_held (HolOde *self, const double *state);

/* The steps tried so far: a measure of work that is the same on a busy machine and an idle one. */
guint64 hol_ode_get_n_steps (const HolOde *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HolOde, hol_ode_free)
