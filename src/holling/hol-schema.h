/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-types.h"

G_BEGIN_DECLS

/**
 * HolSchema:
 *
 * A model's declaration of itself. Sliders, checks, legends and saved files all follow from it.
 *
 * Ids are ASCII letters, digits and `_` (also `-` for presets and tools), and stay the same for
 * ever, because scripts use them. Labels are for people and may be translated. Every string is
 * copied. A mistake in a declaration is reported when the model is loaded.
 *
 * The schema, and whatever its functions return, may be used only while the model describes itself.
 */

/**
 * HolWorldFunc:
 * @world: the world to work on
 * @user_data: (closure): the data given with the function
 * @error: where to say why the function failed
 *
 * One of a model's functions. It is called on a worker thread, and at the same time for other
 * worlds, so it must keep nothing between calls and must not change @user_data. One that may take
 * long should give up when g_cancellable_get_current() is cancelled: nobody wants its result then.
 *
 * Returns: %FALSE, with @error set, to stop the run or refuse the values
 */
typedef gboolean (*HolWorldFunc) (HolWorld *world, gpointer user_data, GError **error);

/**
 * hol_schema_set_name:
 * @self: a schema
 * @name: the model's name
 * @summary: one sentence on what it shows
 */
HOL_API void hol_schema_set_name (HolSchema *self, const char *name, const char *summary);

/**
 * hol_schema_set_description:
 * @self: a schema
 * @description: a paragraph of plain text on what happens in it
 */
HOL_API void hol_schema_set_description (HolSchema *self, const char *description);

/**
 * hol_schema_add_rule:
 * @self: a schema
 * @rule: a sentence or two of plain text on one thing that a step does
 *
 * Add the rules in the order in which a step follows them. A report lists them as the model's
 * processes.
 */
HOL_API void hol_schema_add_rule (HolSchema *self, const char *rule);

/**
 * hol_schema_add_citation:
 * @self: a schema
 * @citation: a work that the model follows
 */
HOL_API void hol_schema_add_citation (HolSchema *self, const char *citation);

/**
 * hol_schema_set_revision:
 * @self: a schema
 * @revision: 1 at first, and one more each time that the model's results change
 */
HOL_API void hol_schema_set_revision (HolSchema *self, guint revision);

/**
 * hol_schema_set_time:
 * @self: a schema
 * @unit: (nullable): the unit of model time, in the plural
 * @duration: the length of a run when none is asked for, in that unit; 100 unless set
 */
HOL_API void hol_schema_set_time (HolSchema *self, const char *unit, double duration);

/**
 * hol_schema_set_time_step:
 * @self: a schema
 * @param: the parameter that holds the model time of one step, which is otherwise 1
 */
HOL_API void hol_schema_set_time_step (HolSchema *self, const char *param);

/**
 * hol_schema_set_ending:
 * @self: a schema
 * @finished: what to say when the model calls hol_world_finish()
 * @unfinished: what to say when its duration passes first
 *
 * Declares that a run is meant to come to an end. One that does not stops at its duration.
 */
HOL_API void hol_schema_set_ending (HolSchema *self, const char *finished, const char *unfinished);

/**
 * hol_schema_add_grid:
 * @self: a schema
 * @id: the grid's id
 * @type: what each cell holds
 *
 * Declares a value in every cell of the space, 0 at first.
 */
HOL_API void hol_schema_add_grid (HolSchema *self, const char *id, HolType type);

/**
 * hol_schema_add_table:
 * @self: a schema
 * @id: the table's id
 *
 * Declares a table of agents, empty at first.
 */
HOL_API void hol_schema_add_table (HolSchema *self, const char *id);

/**
 * hol_schema_add_column:
 * @self: a schema
 * @table: a table that has been declared
 * @id: the column's id
 * @type: what it holds
 *
 * Declares a value for every agent. Columns named `x`, `y` and `z` are the position: all
 * %HOL_TYPE_I32 for agents that live on cells, or all %HOL_TYPE_F32 for those that move freely.
 */
HOL_API void
hol_schema_add_column (HolSchema *self, const char *table, const char *id, HolType type);

/**
 * hol_schema_add_pairs:
 * @self: a schema
 * @id: the table's id
 *
 * Declares a relation, such as who smells whom: a table with the id columns `from` and `to`, whose
 * rows have no ids of their own. See hol_table_add_pair().
 */
HOL_API void hol_schema_add_pairs (HolSchema *self, const char *id);

/**
 * hol_schema_add_scalar:
 * @self: a schema
 * @id: the scalar's id
 *
 * Declares one number, 0 at first, such as a count of births.
 */
HOL_API void hol_schema_add_scalar (HolSchema *self, const char *id);

/**
 * hol_schema_set_state_label:
 * @self: a schema
 * @state: the id of a grid, table or scalar, or `table.column`
 * @label: what to call it, instead of its id
 */
HOL_API void hol_schema_set_state_label (HolSchema *self, const char *state, const char *label);

/**
 * hol_schema_set_equations:
 * @self: a schema
 * @text: equations in the syntax of an `.ode` file
 * @origin: where the text came from, for messages
 *
 * Has the host advance the state by these equations, after the step function if there is one. The
 * text may use the parameters, grids and scalars that the schema declares, and what it declares
 * itself is added to the schema.
 */
HOL_API void hol_schema_set_equations (HolSchema *self, const char *text, const char *origin);

/**
 * hol_schema_set_init_func:
 * @self: a schema
 * @func: (scope notified): makes the state at step 0
 * @user_data: data for @func
 * @destroy: (nullable): frees @user_data
 */
HOL_API void hol_schema_set_init_func (HolSchema *self,
                                       HolWorldFunc func,
                                       gpointer user_data,
                                       GDestroyNotify destroy);

/**
 * hol_schema_set_step_func:
 * @self: a schema
 * @func: (scope notified): advances the state by one step
 * @user_data: data for @func
 * @destroy: (nullable): frees @user_data
 */
HOL_API void hol_schema_set_step_func (HolSchema *self,
                                       HolWorldFunc func,
                                       gpointer user_data,
                                       GDestroyNotify destroy);

/**
 * hol_schema_set_validate_func:
 * @self: a schema
 * @func: (scope notified): checks the parameters against each other
 * @user_data: data for @func
 * @destroy: (nullable): frees @user_data
 *
 * @func is called before a run starts and before each live change, on a world that has parameters
 * and no state. It refuses with %HOL_ERROR_INVALID, and may call hol_world_suggest().
 */
HOL_API void hol_schema_set_validate_func (HolSchema *self,
                                           HolWorldFunc func,
                                           gpointer user_data,
                                           GDestroyNotify destroy);

/**
 * hol_schema_set_observe_func:
 * @self: a schema
 * @func: (scope notified): calls hol_world_report() for the observables that have no source
 * @user_data: data for @func
 * @destroy: (nullable): frees @user_data
 *
 * @func must not change the state, since a run is the same whether or not it is observed.
 */
HOL_API void hol_schema_set_observe_func (HolSchema *self,
                                          HolWorldFunc func,
                                          gpointer user_data,
                                          GDestroyNotify destroy);

G_END_DECLS
