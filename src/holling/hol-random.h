/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-types.h"

G_BEGIN_DECLS

/**
 * HolStream:
 *
 * The random numbers for one purpose in one step of one run.
 */
typedef guint64 HolStream;

/**
 * HolRandom:
 *
 * The draws of one agent or cell from a stream, kept on the stack.
 *
 * A draw is a pure function (Philox4x32-10) of the seed, the stream's name, the step, a counter and
 * the number of draws before it. So no agent's luck depends on the order of a loop, on threads, or
 * on who else is alive.
 */
typedef struct
{
  /*< private >*/
  HolStream stream;
  guint64 counter;
  guint64 n_drawn;
  guint32 block[4];
} HolRandom;

/**
 * hol_world_get_stream:
 * @self: a world
 * @name: any name for the purpose, such as `"hunt"`
 *
 * Returns: a stream that is independent of those of other names, steps, seeds and uses of a tool
 */
HOL_API HolStream hol_world_get_stream (HolWorld *self, const char *name);

/**
 * hol_random_open:
 * @stream: a stream
 * @counter: whose draws these are: an agent's id, or the number of a cell
 *
 * Opening the same stream with the same counter again gives the same draws again.
 *
 * Returns: the draws
 */
HOL_API HolRandom hol_random_open (HolStream stream, guint64 counter);

/**
 * hol_table_open_random:
 * @self: a table of agents
 * @row: a row
 * @name: any name for the purpose
 *
 * Opens the stream of that name with the agent's id. A model that does little else for each of
 * millions of agents is faster if it calls hol_world_get_stream() once, and hol_random_open().
 *
 * Returns: the agent's own draws
 */
HOL_API HolRandom hol_table_open_random (HolTable *self, HolRow row, const char *name);

/**
 * hol_random_uniform:
 * @self: the draws
 * @low: the least value
 * @high: the bound, which is never reached
 *
 * Returns: one of 2³² evenly spaced numbers
 */
HOL_API double hol_random_uniform (HolRandom *self, double low, double high);

/**
 * hol_random_int:
 * @self: the draws
 * @low: the least value
 * @high: the greatest value
 *
 * Returns: an integer, each as likely as the others
 */
HOL_API int hol_random_int (HolRandom *self, int low, int high);

/**
 * hol_random_chance:
 * @self: the draws
 * @probability: how likely the event is; 0 or less is never, and 1 or more is always
 *
 * Returns: whether it happens
 */
HOL_API gboolean hol_random_chance (HolRandom *self, double probability);

/**
 * hol_random_choose:
 * @self: the draws
 * @weights: (array length=n_weights): finite numbers; one that is 0 or less is never chosen
 * @n_weights: how many
 *
 * Returns: an index, with chances in proportion to the weights, or -1 if none is above 0
 */
HOL_API int hol_random_choose (HolRandom *self, const double *weights, int n_weights);

/**
 * hol_random_normal:
 * @self: the draws
 * @mean: the mean
 * @sd: the standard deviation
 *
 * Returns: a Gaussian number
 */
HOL_API double hol_random_normal (HolRandom *self, double mean, double sd);

/**
 * hol_random_binomial:
 * @self: the draws
 * @n_trials: the number of trials; the cost grows only as its logarithm
 * @probability: the chance of success in each
 *
 * Returns: the number of successes
 */
HOL_API gint64 hol_random_binomial (HolRandom *self, gint64 n_trials, double probability);

/**
 * hol_random_poisson:
 * @self: the draws
 * @mean: the mean, up to 10¹⁵
 *
 * Returns: a Poisson count
 */
HOL_API gint64 hol_random_poisson (HolRandom *self, double mean);

/**
 * hol_random_fill:
 * @stream: a stream
 * @counters: (array length=n_values): a counter for each value, such as a table's ids
 * @values: (array length=n_values) (out caller-allocates): where the numbers go
 * @n_values: how many
 *
 * Gives each counter's first uniform draw from 0 to 1, rounded down to 24 bits, several times as
 * fast as opening each.
 */
HOL_API void
hol_random_fill (HolStream stream, const guint64 *counters, float *values, gsize n_values);

/**
 * hol_random_fill_sequence:
 * @stream: a stream
 * @counter: whose draws these are
 * @values: (array length=n_values) (out caller-allocates): where the numbers go
 * @n_values: how many
 *
 * Gives one counter's first uniform draws from 0 to 1, rounded down to 24 bits. It is about three
 * times as fast as hol_random_fill(), for when a draw need not follow an agent's id.
 */
HOL_API void
hol_random_fill_sequence (HolStream stream, guint64 counter, float *values, gsize n_values);

G_END_DECLS
