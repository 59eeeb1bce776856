/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-tape-private.h"

/* Wide numbers are slow. In a large system few terms leave a double's range at once, as those at
 * the very front of an invasion do, so only they and what they change are done again. */

/* A sum that is larger than this has lost nothing that matters with the terms that underflowed. */
#define LEAST_PLAIN_SUM 1e-270

static inline double
get_plain (const HolTape *self, guint place, gsize lane)
{
  return self->registers[place * self->n_lanes + lane];
}

static HolWide
get_wide (const HolTape *self, guint place)
{
  return self->is_redone[place] ? self->wides[place]
                                : hol_wide_from_double (self->wides[place].fraction);
}

/* Whether the register at @place has all of its wide number. */
static inline gboolean
is_plain (const HolTape *self, guint place)
{
  return isfinite (self->wides[place].fraction) && abs (self->wides[place].exponent) < 1000;
}

static inline gboolean
is_zero (const HolTape *self, guint place)
{
  return self->wides[place].fraction == 0;
}

static gboolean
is_sum_sound (const HolTape *self, const HolSum *sum, double plain)
{
  const HolSumTerm *end = sum->terms + sum->n_terms;

  if (!isfinite (plain) || self->is_redone[sum->start])
    return FALSE;
  for (const HolSumTerm *term = sum->terms; term < end; term++)
    if (self->is_redone[term->coefficient] || self->is_redone[term->operand]
        || (fabs (plain) <= LEAST_PLAIN_SUM && !is_zero (self, term->operand)))
      return FALSE;
  return TRUE;
}

/* Whether the plain run gave @node its value: from the right arguments, and within range. */
static inline gboolean
is_sound (const HolTape *self, const HolNode *node, double plain)
{
  const guint8 *is_redone = self->is_redone;

  if (hol_tape_get_sum (self, node) != NULL)
    return is_sum_sound (self, hol_tape_get_sum (self, node), plain);
  if (node->op == HOL_OP_STATE)
    return TRUE;
  if (is_redone[node->args[0]] | is_redone[node->args[1]] | is_redone[node->args[2]])
    return FALSE;
  if (plain != 0)
    return isnormal (plain);

  if (node->op == HOL_OP_MULTIPLY)
    return is_zero (self, node->args[0]) || is_zero (self, node->args[1]);
  return node->op == HOL_OP_ADD || node->op == HOL_OP_SUBTRACT || is_zero (self, node->args[0]);
}

static HolWide
redo_sum (const HolTape *self, const HolSum *sum, gsize lane)
{
  const HolSumTerm *end = sum->terms + sum->n_terms;
  double plain = hol_sum_evaluate (sum, self->registers + lane, self->n_lanes);
  gboolean is_enough = isfinite (plain) && fabs (plain) > LEAST_PLAIN_SUM;
  HolWide total = get_wide (self, sum->start);

  for (const HolSumTerm *term = sum->terms; is_enough && term < end; term++)
    is_enough =
        is_plain (self, term->coefficient)
        && (is_plain (self, term->operand) || get_wide (self, term->coefficient).exponent < 20);
  if (is_enough)
    return hol_wide_from_double (plain);

  for (const HolSumTerm *term = sum->terms; term < end; term++)
    total = hol_wide_apply (term->sign > 0 ? HOL_OP_ADD : HOL_OP_SUBTRACT, total,
                            hol_wide_apply (HOL_OP_MULTIPLY, get_wide (self, term->coefficient),
                                            get_wide (self, term->operand), total),
                            total);
  return total;
}

static HolWide
redo (const HolTape *self, guint place, gsize lane)
{
  const HolNode *node = &self->code[place];

  if (hol_op_get_arity (node->op) == 0 || !isnan (hol_tape_get_mode (self, node)))
    return hol_wide_from_double (get_plain (self, place, lane));
  if (hol_op_reads_data (node->op))
    return hol_wide_from_double (hol_tape_apply (self, node, lane));
  if (hol_tape_get_sum (self, node) != NULL)
    return redo_sum (self, hol_tape_get_sum (self, node), lane);
  return hol_wide_apply (node->op, get_wide (self, node->args[0]), get_wide (self, node->args[1]),
                         get_wide (self, node->args[2]));
}

void
hol_tape_redo_wide (HolTape *self, gsize lane, double *outputs)
{
  if (self->wides == NULL)
    {
      self->wides = g_new0 (HolWide, self->length);
      self->is_redone = g_new0 (guint8, self->length);
    }

  for (guint i = self->has_steady_wides ? self->body : 0; i < self->length; i++)
    {
      double plain = get_plain (self, i, lane);

      if (!is_sound (self, &self->code[i], plain))
        {
          HolWide wide = redo (self, i, lane);
          double value = hol_wide_to_double (wide);

          if (value != plain || !(isnormal (value) || wide.fraction == 0))
            {
              self->wides[i] = wide;
              self->is_redone[i] = TRUE;
              if (i >= self->body)
                self->registers[i * self->n_lanes + lane] = value;
              continue;
            }
        }
      self->wides[i] = (HolWide){ plain };
      self->is_redone[i] = FALSE;
    }
  self->has_steady_wides = self->n_lanes == 1;

  for (guint i = 0; i < self->n_outputs; i++)
    {
      HolWide wide = self->wides[self->outputs[i]];

      outputs[i * self->n_lanes + lane] =
          self->is_redone[self->outputs[i]] ? hol_wide_to_double (wide) : wide.fraction;
    }
}
