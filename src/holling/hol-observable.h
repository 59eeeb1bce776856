/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-types.h"

G_BEGIN_DECLS

/**
 * HolRole:
 * @HOL_ROLE_NONE: no place in the food chain
 * @HOL_ROLE_PRODUCER: plants
 * @HOL_ROLE_PREY: what eats producers and is eaten
 * @HOL_ROLE_PREDATOR: what eats prey
 *
 * Pairs up the populations of unlike models, on charts and in overlays.
 */
typedef enum
{
  HOL_ROLE_NONE,
  HOL_ROLE_PRODUCER,
  HOL_ROLE_PREY,
  HOL_ROLE_PREDATOR,
} HolRole;

/**
 * HolSummary:
 * @HOL_SUMMARY_SUM: the sum of a grid or column, the size of a table, or a scalar's value
 * @HOL_SUMMARY_MEAN: the mean of a grid or column, which is missing for an empty table
 *
 * How the host reduces state to one number.
 */
typedef enum
{
  HOL_SUMMARY_SUM,
  HOL_SUMMARY_MEAN,
} HolSummary;

/**
 * hol_schema_add_observable:
 * @self: a schema
 * @id: the observable's id, which is its column in the output
 * @label: its name
 * @role: its place in the food chain
 *
 * Declares a number that is recorded as the run goes. Its value comes from the source given to
 * hol_observable_set_source(); or else is the %HOL_SUMMARY_SUM of the state with the same id; or
 * else comes from the observe function.
 *
 * Count events as totals since the start, so that no sampling interval loses any.
 *
 * Returns: (transfer none): the observable
 */
HOL_API HolObservable *
hol_schema_add_observable (HolSchema *self, const char *id, const char *label, HolRole role);

/**
 * hol_schema_add_agents:
 * @self: a schema
 * @id: the id of both a table and its observable
 * @label: its name
 * @position: %HOL_TYPE_I32 for agents that live on cells, or %HOL_TYPE_F32 for free ones
 * @role: their place in the food chain
 *
 * Declares a table with the columns `x` and `y`, and records how many agents it has.
 *
 * Returns: (transfer none): the observable
 */
HOL_API HolObservable *hol_schema_add_agents (
    HolSchema *self, const char *id, const char *label, HolType position, HolRole role);

/**
 * hol_schema_add_total:
 * @self: a schema
 * @id: the id of both a scalar and its observable
 * @label: its name
 *
 * Declares a running total, such as of births, which the model adds to.
 *
 * Returns: (transfer none): the observable
 */
HOL_API HolObservable *hol_schema_add_total (HolSchema *self, const char *id, const char *label);

/**
 * hol_observable_set_source:
 * @self: an observable
 * @summary: how to reduce the state
 * @state: the id of a grid, table or scalar, or `table.column`
 */
HOL_API void hol_observable_set_source (HolObservable *self, HolSummary summary, const char *state);

/**
 * hol_observable_set_unit:
 * @self: an observable
 * @unit: its unit; observables with the same unit share an axis
 */
HOL_API void hol_observable_set_unit (HolObservable *self, const char *unit);

/**
 * hol_observable_mark_species:
 * @self: an observable that counts individuals
 *
 * Counts it as a species in the diversity indices.
 */
HOL_API void hol_observable_mark_species (HolObservable *self);

/**
 * hol_observable_mark_deaths:
 * @self: an observable that is a running total
 * @population: the observable that counts the living
 * @cause: what they died of
 */
HOL_API void
hol_observable_mark_deaths (HolObservable *self, const char *population, const char *cause);

/**
 * hol_observable_mark_intake:
 * @self: an observable that is a running total of energy
 * @level: the trophic level that took it in, from 1 for producers
 */
HOL_API void hol_observable_mark_intake (HolObservable *self, guint level);

/**
 * hol_observable_mark_theory:
 * @self: an observable
 * @measured: the observable that it predicts, and is drawn beside
 */
HOL_API void hol_observable_mark_theory (HolObservable *self, const char *measured);

/**
 * hol_schema_add_diversity:
 * @self: a schema
 *
 * Adds the observables `richness`, `shannon`, `simpson` and `evenness`, which the host computes
 * over those marked as species.
 */
HOL_API void hol_schema_add_diversity (HolSchema *self);

/**
 * hol_schema_set_overlay:
 * @self: a schema
 * @prey: the observable that a Lotka-Volterra overlay starts on as its prey
 * @predator: and as its predator
 *
 * Without this call, the roles choose the pair.
 */
HOL_API void hol_schema_set_overlay (HolSchema *self, const char *prey, const char *predator);

/**
 * hol_schema_set_no_overlay:
 * @self: a schema
 * @reason: why Lotka-Volterra theory does not apply to this model
 */
HOL_API void hol_schema_set_no_overlay (HolSchema *self, const char *reason);

/**
 * hol_schema_set_mean_field:
 * @self: a schema
 * @model: the id of the ODE model that is this model's mean-field limit
 *
 * Makes the overlay a prediction instead of a fit. The ODE takes each rate from the parameter, and
 * each state from the observable, that has the same id here.
 */
HOL_API void hol_schema_set_mean_field (HolSchema *self, const char *model);

G_END_DECLS
