/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-tape-private.h"

#include <float.h>

/* What a tape can tell beyond its values. */

static double
get_value (const HolTape *self, guint place)
{
  return self->registers[place * self->n_lanes];
}

/* What a node is made from: its arguments, or a sum's start and then both factors of each term. */
static guint
count_inputs (const HolTape *self, const HolNode *node)
{
  const HolSum *sum = hol_tape_get_sum (self, node);

  return sum != NULL ? 1 + 2 * sum->n_terms : hol_op_get_arity (node->op);
}

static guint
get_input (const HolTape *self, const HolNode *node, guint input)
{
  const HolSum *sum = hol_tape_get_sum (self, node);

  if (sum == NULL || input == 0)
    return node->args[input];
  return input % 2 == 1 ? sum->terms[input / 2].coefficient : sum->terms[input / 2 - 1].operand;
}

/* Whether an input had a part in the last run's value of @node. */
static gboolean
took (const HolTape *self, const HolNode *node, guint input)
{
  if (node->op == HOL_OP_IF && input > 0)
    return (get_value (self, node->args[0]) != 0) == (input == 1);
  return TRUE;
}

/* Whether an input of a sum is one factor of a term whose other is 0, and so counts for nothing. */
static gboolean
is_cancelled (const HolTape *self, const HolNode *node, guint input)
{
  return hol_tape_get_sum (self, node) != NULL && input > 0
         && self->wides[get_input (self, node, input % 2 == 1 ? input + 1 : input - 1)].fraction
                == 0;
}

static HolFault
classify (const HolTape *self, const HolNode *node)
{
  if (node->op == HOL_OP_CONSTANT && node->index != 0)
    return node->index;

  switch (node->op)
    {
    case HOL_OP_DIVIDE:
      return HOL_FAULT_DIVISION;
    case HOL_OP_SQRT:
      return HOL_FAULT_ROOT;
    case HOL_OP_POWER:
      if (get_value (self, node->args[0]) == 0)
        return HOL_FAULT_DIVISION;
      return get_value (self, node->args[0]) < 0 ? HOL_FAULT_POWER : HOL_FAULT_OVERFLOW;
    case HOL_OP_LOG:
    case HOL_OP_LOG10:
    case HOL_OP_LOG1P:
      return HOL_FAULT_LOGARITHM;
    default:
      return isnan (self->wides[node - self->code].fraction) && node->op != HOL_OP_STATE
                 ? HOL_FAULT_DOMAIN
                 : HOL_FAULT_OVERFLOW;
    }
}

HolFault
hol_tape_find_fault (const HolTape *self, guint output)
{
  const HolNode *node = &self->code[self->outputs[output]];

  if (isfinite (self->wides[self->outputs[output]].fraction))
    return HOL_FAULT_OVERFLOW;

  for (guint i = 0; i < count_inputs (self, node);)
    if (took (self, node, i) && !isfinite (self->wides[get_input (self, node, i)].fraction)
        && !is_cancelled (self, node, i))
      {
        node = &self->code[get_input (self, node, i)];
        i = 0;
      }
    else
      i++;
  return classify (self, node);
}

void
hol_tape_mark_switches (HolTape *self, guint n_outputs, guint8 *is_used)
{
  g_autofree guint8 *is_needed = g_new0 (guint8, self->length);

  for (guint i = 0; i < n_outputs; i++)
    is_needed[self->outputs[i]] = TRUE;

  for (guint place = self->length; place-- > self->body;)
    {
      const HolNode *node = &self->code[place];

      if (!is_needed[place])
        continue;
      if (hol_op_is_switch (node->op))
        is_used[node->index] = TRUE;
      for (guint i = 0; i < count_inputs (self, node); i++)
        is_needed[get_input (self, node, i)] |= took (self, node, i);
    }
}

static HolEnclosure *
start_intervals (HolTape *self)
{
  if (self->intervals == NULL)
    self->intervals = g_new0 (HolEnclosure, self->length + 1);
  for (guint i = 0; !self->has_steady_intervals && i < self->body; i++)
    self->intervals[i] = (HolEnclosure){ get_value (self, i), get_value (self, i) };
  self->has_steady_intervals = TRUE;
  return self->intervals;
}

static HolEnclosure
enclose_entries (const GArray *table, HolEnclosure positions)
{
  HolEnclosure range = { INFINITY, -INFINITY };
  gsize last = (gsize) fmax (fmin (positions.high, table->len - 1), 0);

  for (gsize i = (gsize) fmin (fmax (positions.low, 0), (double) last); i <= last; i++)
    range = (HolEnclosure){ MIN (range.low, g_array_index (table, double, i)),
                            MAX (range.high, g_array_index (table, double, i)) };
  return range;
}

G_NO_INLINE static HolEnclosure
enclose_data (const HolTape *self, const HolNode *node, HolEnclosure a, HolEnclosure b)
{
  HolPastReader *past = self->past;

  if (node->op == HOL_OP_LOOK_UP)
    return enclose_entries (hol_tree_get_table (self->tree, node->index), a);
  if (past == NULL || !isfinite (a.high - a.low))
    return (HolEnclosure){ -INFINITY, INFINITY };
  if (node->op == HOL_OP_EPOCH)
    return (HolEnclosure){ past->get_epoch (past, a.low), past->get_epoch (past, a.high) };
  return past->enclose (past, node->index, (guint) node->value, a, b);
}

static HolEnclosure
enclose_sum_with_care (const HolSum *sum, const HolEnclosure *intervals)
{
  HolEnclosure total = intervals[sum->start];

  for (const HolSumTerm *term = sum->terms; term < sum->terms + sum->n_terms; term++)
    total = hol_enclosure_apply (term->sign > 0 ? HOL_OP_ADD : HOL_OP_SUBTRACT, total,
                                 hol_enclosure_apply (HOL_OP_MULTIPLY, intervals[term->coefficient],
                                                      intervals[term->operand], total),
                                 total);
  return total;
}

/* Each product and each addition on the way may be out by @rounding of itself. */
static HolEnclosure
enclose_sum (const HolSum *sum, const HolEnclosure *intervals, double rounding)
{
  HolEnclosure total = intervals[sum->start];
  double sizes = 0;

  for (const HolSumTerm *term = sum->terms; term < sum->terms + sum->n_terms; term++)
    {
      double weight = term->sign * intervals[term->coefficient].low;
      double a = weight * intervals[term->operand].low;
      double b = weight * intervals[term->operand].high;

      total.low += MIN (a, b);
      total.high += MAX (b, a);
      sizes += fabs (a) + fabs (b) + fabs (total.low) + fabs (total.high);
    }

  if (!isfinite (sizes))
    return enclose_sum_with_care (sum, intervals);
  return (HolEnclosure){ total.low - rounding * sizes / 2, total.high + rounding * sizes / 2 };
}

static HolEnclosure
enclose_node (const HolTape *self, const HolNode *node, const HolEnclosure *intervals)
{
  HolEnclosure a = intervals[node->args[0]];

  if (G_UNLIKELY (self->reads_data) && hol_op_reads_data (node->op))
    return enclose_data (self, node, a, intervals[node->args[1]]);

  /* As a product of two unknowns, a square could be negative. */
  if (node->op == HOL_OP_MULTIPLY && node->args[0] == node->args[1])
    {
      a = hol_enclosure_apply (HOL_OP_ABS, a, a, a);
      return (HolEnclosure){ a.low * a.low, a.high * a.high };
    }
  return hol_enclosure_apply (node->op, a, intervals[node->args[1]], intervals[node->args[2]]);
}

static inline void
enclose_place (HolTape *self, guint place, HolEnclosure time, const HolEnclosure *state)
{
  const HolNode *node = &self->code[place];
  double mode = hol_tape_get_mode (self, node);
  HolEnclosure *intervals = self->intervals;

  if (node->op == HOL_OP_TIME)
    intervals[place] = time;
  else if (node->op == HOL_OP_STATE)
    intervals[place] = state[node->index];
  else if (hol_tape_get_sum (self, node) != NULL)
    intervals[place] = enclose_sum (hol_tape_get_sum (self, node), intervals, 0);
  else
    intervals[place] =
        isnan (mode) ? enclose_node (self, node, intervals) : (HolEnclosure){ mode, mode };
}

void
hol_tape_enclose (HolTape *self,
                  HolEnclosure time,
                  const HolEnclosure *state,
                  HolEnclosure *outputs)
{
  HolEnclosure *intervals = start_intervals (self);

  for (guint i = self->body; i < self->length; i++)
    enclose_place (self, i, time, state);
  for (guint i = 0; i < self->n_outputs; i++)
    outputs[i] = intervals[self->outputs[i]];
}

static void
mark (HolTape *self, GArray *places, guint place)
{
  if (place >= self->body && !self->is_marked[place])
    {
      self->is_marked[place] = TRUE;
      g_array_append_val (places, place);
    }
}

HolEnclosure
hol_tape_enclose_one (HolTape *self, HolEnclosure time, const HolEnclosure *state, guint output)
{
  HolEnclosure *intervals = start_intervals (self);
  g_autoptr (GArray) places = g_array_sized_new (FALSE, FALSE, sizeof (guint), 32);

  if (self->is_marked == NULL)
    self->is_marked = g_new0 (guint8, self->length);

  mark (self, places, self->outputs[output]);
  for (guint i = 0; i < places->len; i++)
    {
      const HolNode *node = &self->code[g_array_index (places, guint, i)];

      for (guint input = 0; input < count_inputs (self, node); input++)
        mark (self, places, get_input (self, node, input));
    }

  g_array_sort (places, hol_compare_places);
  for (guint i = 0; i < places->len; i++)
    {
      enclose_place (self, g_array_index (places, guint, i), time, state);
      self->is_marked[g_array_index (places, guint, i)] = FALSE;
    }
  return intervals[self->outputs[output]];
}

void
hol_tape_find_noise (HolTape *self, const double *blurs, double *noise)
{
  HolEnclosure *intervals = start_intervals (self);

  for (guint i = self->body; i < self->length; i++)
    {
      const HolNode *node = &self->code[i];
      double value = get_value (self, i);
      double blur = node->varies > HOL_VARIES_WITH_MODE ? DBL_EPSILON * fabs (value) : 0;

      intervals[i] = (HolEnclosure){ value, value };
      if (node->op == HOL_OP_STATE)
        blur += blurs[node->index];
      else if (node->varies > HOL_VARIES_WITH_MODE && hol_tape_get_sum (self, node) != NULL)
        intervals[i] = enclose_sum (hol_tape_get_sum (self, node), intervals, DBL_EPSILON);
      else if (node->varies > HOL_VARIES_WITH_MODE && node->op != HOL_OP_TIME)
        intervals[i] = enclose_node (self, node, intervals);

      intervals[i].low -= blur;
      intervals[i].high += blur;
    }

  for (guint i = 0; i < self->n_outputs; i++)
    {
      double width = intervals[self->outputs[i]].high - intervals[self->outputs[i]].low;

      noise[i] = isfinite (width) ? width : 0;
    }
}
