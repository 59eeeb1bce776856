/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-space.h"

G_BEGIN_DECLS

/*
 * The first search of a table in a model's function sorts its agents into cells. From then until
 * the function returns, change a position only with hol_table_move() and its kin, or else call
 * hol_table_settle(). Births and deaths need no care. No answer depends on how the cells were cut,
 * and agents may be outside the walls.
 */

/**
 * HolRowFunc:
 * @row: a living agent
 * @user_data: (closure): the data given with the function
 *
 * Decides whether a search accepts an agent. It must not change or search the table.
 *
 * Returns: whether it does
 */
typedef gboolean (*HolRowFunc) (HolRow row, gpointer user_data);

/**
 * HolPairFunc:
 * @from: a living agent
 * @to: one that is near it
 * @user_data: (closure): the data given with the function
 *
 * Decides whether two agents make a pair. It must not change or search their tables.
 *
 * Returns: whether they do
 */
typedef gboolean (*HolPairFunc) (HolRow from, HolRow to, gpointer user_data);

/**
 * hol_table_get_position:
 * @self: a table with positions
 * @row: a row
 *
 * Returns: where the agent is
 */
HOL_API HolPoint hol_table_get_position (HolTable *self, HolRow row);

/**
 * hol_table_move:
 * @self: a table with positions
 * @row: a row
 * @to: where the agent goes; for one that lives on cells, any point in the cell
 *
 * The position wraps round a torus. Walls stop an agent that lives on cells, and no other: see
 * hol_world_confine(). An agent that is sent to a cell with no data stays where it is.
 */
HOL_API void hol_table_move (HolTable *self, HolRow row, HolPoint to);

/**
 * hol_table_settle:
 * @self: a table with positions
 *
 * Call this after writing to the columns of positions, so that searches see the change. It brings
 * each agent round a torus or back to the wall, and from a cell with no data to the nearest that
 * has some.
 */
HOL_API void hol_table_settle (HolTable *self);

/**
 * hol_table_find_nearest:
 * @self: a table with positions
 * @metric: how to measure
 * @point: where to search from
 * @radius: the greatest distance, which may be `INFINITY`
 * @accept: (scope call) (nullable): which agents count
 * @user_data: data for @accept
 *
 * Returns: the nearest living agent, and of several the first born, or %HOL_NO_ROW
 */
HOL_API HolRow hol_table_find_nearest (HolTable *self,
                                       HolMetric metric,
                                       HolPoint point,
                                       double radius,
                                       HolRowFunc accept,
                                       gpointer user_data);

/**
 * hol_table_find_within:
 * @self: a table with positions
 * @metric: how to measure
 * @point: where to search from
 * @radius: the greatest distance, which may be 0 or `INFINITY`
 * @n_rows: (out): the number of rows returned
 *
 * Returns: (array length=n_rows) (transfer none): the living agents within @radius, in order of
 *   birth, until this or hol_table_remove_in_disc(), which searches, is next called on the table
 */
HOL_API const HolRow *hol_table_find_within (
    HolTable *self, HolMetric metric, HolPoint point, double radius, guint *n_rows);

/**
 * hol_table_count_within:
 * @self: a table with positions
 * @metric: how to measure
 * @point: where to search from
 * @radius: the greatest distance
 * @enough: the count at which to stop looking, or `G_MAXUINT`
 * @accept: (scope call) (nullable): which agents count
 * @user_data: data for @accept
 *
 * Returns: the number of living agents within @radius, or @enough if that is less
 */
HOL_API guint hol_table_count_within (HolTable *self,
                                      HolMetric metric,
                                      HolPoint point,
                                      double radius,
                                      guint enough,
                                      HolRowFunc accept,
                                      gpointer user_data);

/**
 * hol_table_remove_in_disc:
 * @self: a table with positions
 * @centre: a position
 * @radius: a distance on the ground
 * @accept: (scope call) (nullable): which agents die
 * @user_data: data for @accept
 *
 * Removes the agents under a brush. On cells, the disc is that of hol_world_fill_disc().
 */
HOL_API void hol_table_remove_in_disc (
    HolTable *self, HolPoint centre, double radius, HolRowFunc accept, gpointer user_data);

/**
 * HolContact:
 * @from: a row of one table
 * @to: the row of an agent that is near it
 */
typedef struct
{
  HolRow from;
  HolRow to;
} HolContact;

/**
 * hol_table_list_contacts:
 * @self: a table with positions
 * @others: another, or the same
 * @metric: how to measure
 * @radius: the greatest distance
 * @contacts: (out) (array length=n_contacts) (transfer full): each living agent with every other
 *   of @others within @radius, both in order of birth
 * @n_contacts: (out): how many
 * @error: where to say that they would not fit in memory
 *
 * This is several times as fast as hol_table_find_within() for each agent.
 *
 * Returns: whether they fit
 */
HOL_API gboolean hol_table_list_contacts (HolTable *self,
                                          HolTable *others,
                                          HolMetric metric,
                                          double radius,
                                          HolContact **contacts,
                                          gsize *n_contacts,
                                          GError **error);

/**
 * hol_table_count_contacts:
 * @self: a table with positions
 * @others: another, or the same
 * @metric: how to measure
 * @radius: the greatest distance
 * @counts: (array) (out caller-allocates): for each row of @self, how many contacts
 *   hol_table_list_contacts() would give it
 */
HOL_API void hol_table_count_contacts (
    HolTable *self, HolTable *others, HolMetric metric, double radius, guint32 *counts);

/**
 * hol_table_add_pairs_within:
 * @self: a table of pairs
 * @from: a table with positions
 * @to: another, or the same
 * @metric: how to measure
 * @radius: the greatest distance
 * @accept: (scope call) (nullable): which pairs count
 * @user_data: data for @accept
 *
 * Pairs each agent of @from with every other of @to within @radius, both in order of birth. If
 * @self has no room for all the pairs, it adds none.
 */
HOL_API void hol_table_add_pairs_within (HolTable *self,
                                         HolTable *from,
                                         HolTable *to,
                                         HolMetric metric,
                                         double radius,
                                         HolPairFunc accept,
                                         gpointer user_data);

/**
 * hol_table_get_occupancy:
 * @self: a table of agents that live on cells
 *
 * Returns: (transfer none): a grid with the number of living agents in each cell, kept up to date
 */
HOL_API const guint32 *hol_table_get_occupancy (HolTable *self);

G_END_DECLS
