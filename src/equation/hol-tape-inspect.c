/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-tape-private.h"

#include <float.h>

/* What a tape can tell beyond its values. */

static double
get_value (const HolTape *self, guint place)
{
  return self->registers[place * self->n_lanes];
}

/* Whether an argument had a part in the last run's value of @node. */
static gboolean
took (const HolTape *self, const HolNode *node, guint arg)
{
  if (node->op == HOL_OP_IF && arg > 0)
    return (get_value (self, node->args[0]) != 0) == (arg == 1);
  return arg < hol_op_get_arity (node->op);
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

  for (guint i = 0; i < G_N_ELEMENTS (node->args);)
    if (took (self, node, i) && !isfinite (self->wides[node->args[i]].fraction))
      {
        node = &self->code[node->args[i]];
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
      for (guint i = 0; i < G_N_ELEMENTS (node->args); i++)
        is_needed[node->args[i]] |= took (self, node, i);
    }
}

static HolEnclosure *
start_intervals (HolTape *self)
{
  if (self->intervals == NULL)
    self->intervals = g_new0 (HolEnclosure, self->length + 1);
  for (guint i = 0; i < self->body; i++)
    self->intervals[i] = (HolEnclosure){ get_value (self, i), get_value (self, i) };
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

void
hol_tape_enclose (HolTape *self,
                  HolEnclosure time,
                  const HolEnclosure *state,
                  HolEnclosure *outputs)
{
  HolEnclosure *intervals = start_intervals (self);

  for (guint i = self->body; i < self->length; i++)
    {
      const HolNode *node = &self->code[i];
      double mode = hol_tape_get_mode (self, node);

      if (node->op == HOL_OP_TIME)
        intervals[i] = time;
      else if (node->op == HOL_OP_STATE)
        intervals[i] = state[node->index];
      else
        intervals[i] =
            isnan (mode) ? enclose_node (self, node, intervals) : (HolEnclosure){ mode, mode };
    }

  for (guint i = 0; i < self->n_outputs; i++)
    outputs[i] = intervals[self->outputs[i]];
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
