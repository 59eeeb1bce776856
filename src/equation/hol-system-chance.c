/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-system-private.h"

#include <glib/gi18n-lib.h>

/* A draw is a pure function of a key and a counter, so formulas with chance are formulas like any
 * other: a solver may try a step again, and the time between outputs has no part in them. */

#define NUMBER(value) hol_tree_constant (self->tree, value)
#define UNARY(name, a) hol_tree_unary (self->tree, HOL_OP_##name, a)
#define BINARY(name, a, b) hol_tree_binary (self->tree, HOL_OP_##name, a, b)

/* The share of an interval by which it starts early, so that no rounding of the time of an output
 * leaves it in the one before. */
#define HEAD_START 1e-7

/* Rounding can take a rate of jumping just under 0. It may be worth this many jumps in a run. */
#define NEGLIGIBLE_JUMPS 1e-6

HolNodeId
hol_system_add_draw (
    HolSystem *self, HolSchema *schema, HolOp op, guint64 number, HolNodeId counter)
{
  HolNodeId key;

  if (self->chance_key == NULL)
    self->chance_key = hol_declare_hidden_scalar (schema, "chance");

  key = hol_tree_leaf (self->tree, HOL_OP_SCALAR, self->chance_key->name.index);
  return hol_tree_binary (self->tree, op, BINARY (ADD, key, NUMBER ((double) number)), counter);
}

HolNodeId
hol_system_count_intervals (HolSystem *self, const HolSchema *schema, HolNodeId interval)
{
  HolNodeId time = hol_tree_leaf (self->tree, HOL_OP_TIME, 0);
  HolNodeId elapsed = BINARY (SUBTRACT, time, hol_system_add_start_time (self, schema));
  HolNodeId n_intervals = BINARY (DIVIDE, elapsed, interval);

  return UNARY (FLOOR, BINARY (ADD, n_intervals, NUMBER (HEAD_START)));
}

HolNodeId
hol_system_add_noise_parts (HolSystem *self, HolSchema *schema, const HolParam *interval)
{
  if (self->white_noise.n_parts == NULL)
    self->white_noise =
        (HolWhiteNoise){ interval, hol_declare_hidden_scalar (schema, "noise_parts") };
  return hol_tree_leaf (self->tree, HOL_OP_SCALAR, self->white_noise.n_parts->name.index);
}

const HolWhiteNoise *
hol_system_get_white_noise (const HolSystem *self)
{
  return &self->white_noise;
}

gboolean
hol_system_has_noisy_rate (const HolSystem *self, guint state)
{
  return hol_tree_uses (self->tree, &self->rates[state], 1, HOL_OP_NORMAL);
}

HolNodeId
hol_system_count_firings (HolSystem *self, HolSchema *schema)
{
  guint tally = hol_system_add_hidden_state (self, schema, "firings");
  HolNodeId count = hol_system_get_state_node (self, tally);

  count = BINARY (ADD, count, NUMBER (1));
  hol_system_add_change (self, tally, count);
  return count;
}

/* Chains */

/* The running sums of the rates out of one value, of which the last is their total. */
static void
accumulate (HolSystem *self, const HolNodeId *rates, guint n_values, guint from, HolNodeId *sums)
{
  HolNodeId zero = NUMBER (0);
  HolNodeId sum = zero;

  for (guint to = 0; to < n_values; to++)
    {
      HolNodeId rate = rates[from * n_values + to];

      if (to != from && rate != zero)
        sum = BINARY (ADD, sum, hol_tree_if (self->tree, BINARY (LESS, rate, zero), zero, rate));
      sums[to] = sum;
    }
}

/* The number of the first sum that is above @level. */
static HolNodeId
find_passing (HolSystem *self, const HolNodeId *sums, guint n_values, HolNodeId level)
{
  HolNodeId count = NUMBER (0);

  for (guint i = 0; i + 1 < n_values; i++)
    count = BINARY (ADD, count, BINARY (LESS_EQUAL, sums[i], level));
  return count;
}

/* Gives the total rate out of the state's present value, and returns where @uniform takes it. */
static HolNodeId
choose_jump (HolSystem *self,
             guint state,
             guint n_values,
             const HolNodeId *rates,
             HolNodeId uniform,
             HolNodeId *total)
{
  g_autofree HolNodeId *sums = g_new0 (HolNodeId, n_values);
  g_autofree HolNodeId *totals = g_new (HolNodeId, n_values);
  g_autofree HolNodeId *jumps = g_new (HolNodeId, n_values);

  /* Halfway between whole numbers, it is never on the edge of a switch. */
  HolNodeId position = BINARY (ADD, hol_system_get_state_node (self, state), NUMBER (0.5));

  for (guint from = 0; from < n_values; from++)
    {
      HolNodeId level = uniform;
      HolNodeId leaves;

      accumulate (self, rates, n_values, from, sums);
      totals[from] = sums[n_values - 1];
      if (self->method != HOL_METHOD_MAP)
        level = BINARY (MULTIPLY, uniform, totals[from]);

      leaves = BINARY (LESS, level, totals[from]);
      jumps[from] = find_passing (self, sums, n_values, level);
      jumps[from] = hol_tree_if (self->tree, leaves, jumps[from], NUMBER (from));
    }

  *total = hol_tree_select (self->tree, position, totals, n_values);
  return hol_tree_select (self->tree, position, jumps, n_values);
}

/* Whether the rates out of the state's present value are none that a chain can have. */
static HolNodeId
is_unlawful (
    HolSystem *self, const HolSchema *schema, guint state, guint n_values, const HolNodeId *rates)
{
  gboolean is_map = self->method == HOL_METHOD_MAP;
  HolNodeId least = NUMBER (-NEGLIGIBLE_JUMPS / (is_map ? 1 : schema->duration));
  HolNodeId position = BINARY (ADD, hol_system_get_state_node (self, state), NUMBER (0.5));
  g_autofree HolNodeId *verdicts = g_new (HolNodeId, n_values);
  g_autofree HolNodeId *sums = g_new0 (HolNodeId, n_values);

  for (guint from = 0; from < n_values; from++)
    {
      accumulate (self, rates, n_values, from, sums);
      verdicts[from] =
          is_map ? BINARY (LESS, NUMBER (1 + NEGLIGIBLE_JUMPS), sums[n_values - 1]) : NUMBER (0);
      for (guint to = 0; to < n_values; to++)
        if (to != from)
          verdicts[from] =
              hol_tree_if (self->tree, BINARY (LESS, rates[from * n_values + to], least),
                           NUMBER (1), verdicts[from]);
    }
  return hol_tree_select (self->tree, position, verdicts, n_values);
}

static HolNodeId
draw_wait (HolSystem *self, HolSchema *schema, guint64 number, HolNodeId counter)
{
  return UNARY (NEGATE,
                UNARY (LOG, hol_system_add_draw (self, schema, HOL_OP_UNIFORM, number, counter)));
}

/* A clock is wound up by an exponential draw, and runs down at the total rate. So each jump comes
 * at its exact time, however the rates change meanwhile. */
static void
add_timed_chain (HolSystem *self,
                 HolSchema *schema,
                 guint state,
                 guint n_values,
                 const HolNodeId *rates,
                 guint64 number)
{
  const char *id = hol_system_get_state (self, state)->name.id;
  g_autofree char *label = g_strdup_printf (_ ("%s jumps"), id);
  guint clock = hol_system_add_hidden_state (self, schema, id);
  HolNodeId count;
  HolNodeId uniform;
  HolNodeId total;

  hol_system_add_trigger (self, label, FALSE, hol_system_get_state_node (self, clock),
                          HOL_DIRECTION_DOWN);
  count = hol_system_count_firings (self, schema);
  uniform = hol_system_add_draw (self, schema, HOL_OP_UNIFORM, number, count);
  hol_system_add_change (self, state, choose_jump (self, state, n_values, rates, uniform, &total));
  hol_system_add_change (self, clock, draw_wait (self, schema, number + 1, count));
  hol_system_set_start (self, clock, draw_wait (self, schema, number + 1, NUMBER (0)));
  hol_system_set_rate (self, clock, UNARY (NEGATE, total));
}

void
hol_system_add_chain (HolSystem *self,
                      HolSchema *schema,
                      guint state,
                      guint n_values,
                      const HolNodeId *rates,
                      guint64 number)
{
  g_return_if_fail (state < self->n_states && n_values > 0);

  hol_system_get_variable (self, state)->is_unlawful =
      is_unlawful (self, schema, state, n_values, rates);
  if (self->method == HOL_METHOD_MAP)
    {
      HolNodeId step = hol_system_count_intervals (self, schema, NUMBER (1));
      HolNodeId uniform = hol_system_add_draw (self, schema, HOL_OP_UNIFORM, number, step);
      HolNodeId total;

      hol_system_get_variable (self, state)->jump =
          choose_jump (self, state, n_values, rates, uniform, &total);
      hol_system_set_rate (self, state, hol_system_get_state_node (self, state));
    }
  else
    add_timed_chain (self, schema, state, n_values, rates, number);
}

void
hol_system_finish_chains (HolSystem *self)
{
  g_autoptr (GHashTable) rewritten = g_hash_table_new (NULL, NULL);
  HolFault fault = self->method == HOL_METHOD_MAP ? HOL_FAULT_JUMP_CHANCES : HOL_FAULT_JUMP_RATE;

  for (guint i = 0; i < self->n_states; i++)
    if (hol_system_get_variable (self, i)->jump != HOL_NO_NODE)
      g_hash_table_insert (rewritten, GUINT_TO_POINTER (hol_system_get_state_node (self, i)),
                           GUINT_TO_POINTER (hol_system_get_variable (self, i)->jump));

  for (guint i = 0; g_hash_table_size (rewritten) > 0 && i < self->n_states; i++)
    self->rates[i] = hol_tree_substitute (self->tree, self->rates[i], rewritten);

  for (guint i = 0; i < self->n_states; i++)
    if (hol_system_get_variable (self, i)->is_unlawful != HOL_NO_NODE)
      self->rates[i] = hol_tree_if (self->tree, hol_system_get_variable (self, i)->is_unlawful,
                                    hol_tree_fault (self->tree, fault), self->rates[i]);
}
