/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-recipe.h"
#include <analysis/hol-series.h>
#include <gio/gio.h>
#include <holling/host/hol-snapshot.h>

/* Computes a recipe, on the thread that made it, or in a worker if its model came from
 * hol_catalog_new_guarded() and is a user's code. */
typedef struct _HolSimulation HolSimulation;

/* Makes the state at step 0. With 0 for @n_threads it uses every processor. */
HolSimulation *hol_simulation_new (const HolRecipe *recipe, guint n_threads, GError **error);

/* Goes on from @world, which it takes, without calling the model's init function. The first
 * @n_applied events of the journal are those that @world has already had. */
HolSimulation *hol_simulation_resume (
    const HolRecipe *recipe, HolWorld *world, guint n_applied, guint n_threads, GError **error);
void hol_simulation_free (HolSimulation *self);

/* The recipe so far, with every event that has been applied in its journal. */
const HolRecipe *hol_simulation_get_recipe (HolSimulation *self);

/* How many of the journal's events the world has had. */
guint hol_simulation_count_applied (HolSimulation *self);

HolWorld *hol_simulation_get_world (HolSimulation *self);

/* Call after writing to the world's state directly, which no journal records. */
void hol_simulation_reload (HolSimulation *self);

/* Applies the journal's events as their steps are left behind, and stops early if the model
 * finishes. After an error, the simulation can only be looked at and freed. */
gboolean hol_simulation_advance (HolSimulation *self, guint64 n_steps, GError **error);

/* Advances by at most @max_steps toward the model time @end. An ODE stops exactly there, which
 * may add a stop to its recipe, and any other model at the first step that is not before it. */
gboolean
hol_simulation_advance_toward (HolSimulation *self, double end, guint64 max_steps, GError **error);

/* The same, but returns after some 10 ms if that comes first, so that the caller stays responsive.
 */
gboolean
hol_simulation_advance_briefly (HolSimulation *self, double end, guint64 max_steps, GError **error);

/* Agents, maps, Euler steps and grids have only whole steps. */
gboolean hol_simulation_can_stop_anywhere (HolSimulation *self);

/* FALSE once an error has left the world in the middle of a step. */
gboolean hol_simulation_is_whole (HolSimulation *self);

/* Has the world's step written to @step as each next one begins, where another process can see it.
 */
void hol_simulation_set_beacon (HolSimulation *self, volatile guint64 *step);

/* Whether the model has finished, or has reached the time @end. */
gboolean hol_simulation_has_reached (HolSimulation *self, double end);

/* Applies @events now, whatever their steps, and adds them to the journal. Changes of parameters
 * are checked together, and refused ones leave the simulation as it was. */
gboolean
hol_simulation_apply (HolSimulation *self, const HolEvent *events, guint n_events, GError **error);

/* Applies the journal's events at this step now, which the next step would otherwise do first. */
gboolean hol_simulation_apply_due (HolSimulation *self, GError **error);

/* Writes the value of each observable to @values. */
gboolean hol_simulation_observe (HolSimulation *self, double *values, GError **error);

/* Has snapshots hold the trails of the steps from now on, at some cost to each step.
 * @earlier is NULL, or the trails of a snapshot of this step to go on from. */
void hol_simulation_keep_trails (HolSimulation *self, GPtrArray *earlier);
HolSnapshot *hol_simulation_take_snapshot (HolSimulation *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HolSimulation, hol_simulation_free)
