/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-op-arrays.h"
#include "hol-quad.h"
#include "hol-tape-private.h"

#include <fenv.h>

/* While every state is 0 or larger than this, what underflows is too small to matter. */
#define TINY_STATE 1e-30

#define MOST_UNROLLED_LANES 10
#define MANY_VALUES 20

/* The arguments of a function that are gathered to go through it in vectors. */
#define LEAST_ARRAY 4
#define MOST_GATHERED 64

HolTape *
hol_tape_new (const HolTree *tree, const HolNodeId *outputs, guint n_outputs, guint n_lanes)
{
  HolTape *self = g_new0 (HolTape, 1);

  self->tree = tree;
  self->n_lanes = n_lanes;
  self->n_outputs = n_outputs;
  hol_tape_lay_out (self, outputs);

  self->registers = g_aligned_alloc0 (self->length * self->n_lanes, sizeof (double), 64);
  for (gsize i = 0; i < self->body; i++)
    for (gsize lane = 0; lane < n_lanes; lane++)
      self->registers[i * n_lanes + lane] = self->code[i].value;

  self->summer = hol_sums_new (self->sums, self->n_sums, n_lanes);
  for (gsize lane = 0; lane < n_lanes; lane++)
    hol_sums_load (self->summer, self->registers, lane);
  return self;
}

void
hol_tape_free (HolTape *self)
{
  g_free (self->is_marked);
  g_free (self->intervals);
  g_free (self->is_redone);
  g_free (self->wides);
  g_aligned_free (self->registers);
  hol_sums_free (self->summer);
  g_free (self->terms);
  g_free (self->sums);
  g_free (self->batches);
  g_free (self->outputs);
  g_free (self->code);
  g_free (self);
}

guint
hol_tape_get_length (const HolTape *self)
{
  return self->length - self->body - self->n_sums + (guint) hol_sums_get_cost (self->summer);
}

G_NO_INLINE static double
read_data (const HolTape *self, const HolNode *node, double a, double b)
{
  if (node->op == HOL_OP_LOOK_UP)
    return hol_get_nearest_entry (hol_tree_get_table (self->tree, node->index), a);
  if (self->past == NULL)
    return 0;
  return node->op == HOL_OP_EPOCH
             ? self->past->get_epoch (self->past, a)
             : self->past->recall (self->past, node->index, (guint) node->value, a, b);
}

static inline double
apply (const HolTape *self, const HolNode *node, gsize n_lanes, gsize lane)
{
  const double *registers = self->registers + lane;
  double mode = hol_tape_get_mode (self, node);

  if (!isnan (mode))
    return mode;
  if (G_UNLIKELY (self->reads_data) && hol_op_reads_data (node->op))
    return read_data (self, node, registers[node->args[0] * n_lanes],
                      registers[node->args[1] * n_lanes]);
  return hol_op_apply (node->op, registers[node->args[0] * n_lanes],
                       registers[node->args[1] * n_lanes], registers[node->args[2] * n_lanes]);
}

double
hol_tape_apply (const HolTape *self, const HolNode *node, gsize lane)
{
  return apply (self, node, self->n_lanes, lane);
}

void
hol_tape_set_values (HolTape *self, guint lane, const double *values, const double *scalars)
{
  self->needs_width &= lane > 0;
  self->has_steady_wides = self->has_steady_intervals = FALSE;
  for (guint i = 0; i < self->body; i++)
    {
      const HolNode *node = &self->code[i];
      double *result = &self->registers[i * self->n_lanes + lane];

      if (node->op == HOL_OP_PARAM)
        *result = values[node->index];
      else if (node->op == HOL_OP_SCALAR)
        *result = scalars != NULL ? scalars[node->index] : 0;
      else if (node->op != HOL_OP_CONSTANT)
        {
          *result = apply (self, node, self->n_lanes, lane);
          self->needs_width |= hol_op_is_out_of_range (
              node->op, self->registers[node->args[0] * self->n_lanes + lane], *result);
        }
    }
  hol_sums_load (self->summer, self->registers, lane);
}

void
hol_tape_set_inputs (HolTape *self, guint lane, const HolInputs *inputs)
{
  self->past = inputs->past;
  hol_tape_set_values (self, lane, inputs->values, inputs->scalars);
}

void
hol_tape_hold_switches (HolTape *self, const double *modes)
{
  self->modes = modes;
}

static inline gboolean
is_for_arrays (guint kind)
{
  return kind == HOL_OP_EXP || kind == HOL_OP_EXPM1 || kind == HOL_OP_LOG || kind == HOL_OP_LOG1P
         || kind == HOL_OP_POWER;
}

/* The results of a batch lie together, so with few lanes its arguments are gathered to match. */
static void
run_as_arrays (HolTape *self, gsize place, gsize end)
{
  gsize n_lanes = self->n_lanes;
  double *registers = self->registers;
  HolOp op = self->code[place].op;

  for (; n_lanes > MOST_GATHERED / 2 && place < end; place++)
    hol_op_apply_to_arrays (op, &registers[place * n_lanes],
                            &registers[self->code[place].args[0] * n_lanes],
                            &registers[self->code[place].args[1] * n_lanes], n_lanes);

  while (place < end)
    {
      double a[MOST_GATHERED], b[MOST_GATHERED];
      double *results = &registers[place * n_lanes];
      gsize n = 0;

      for (; place < end && n + n_lanes <= MOST_GATHERED; place++)
        for (gsize lane = 0; lane < n_lanes; lane++, n++)
          {
            a[n] = registers[self->code[place].args[0] * n_lanes + lane];
            b[n] = registers[self->code[place].args[1] * n_lanes + lane];
          }
      hol_op_apply_to_arrays (op, results, a, b, n);
    }
}

/* Sets each lane of each node of a batch to @formula, of the arguments a and b. */
#define FOR_BATCH(formula)                                                                         \
  do                                                                                               \
    {                                                                                              \
      const HolNode *node = &code[place];                                                          \
      double *restrict result = &registers[place * n_lanes];                                       \
      G_GNUC_UNUSED const double *a = &registers[node->args[0] * n_lanes];                         \
      G_GNUC_UNUSED const double *b = &registers[node->args[1] * n_lanes];                         \
                                                                                                   \
      HOL_INDEPENDENT for (gsize lane = 0; lane < n_lanes; lane++) result[lane] = (formula);       \
    }                                                                                              \
  while (++place < end)

G_ALWAYS_INLINE static inline void
run (HolTape *self, gsize n_lanes, double time, const double *state, double *outputs)
{
  const HolNode *code = self->code;
  double *registers = self->registers;
  gsize place = self->body;

  for (const HolBatch *batch = self->batches; place < self->length; batch++)
    {
      gsize end = batch->end;

      /* A fit spends its time here, so the commonest operations skip the call. */
      if (batch->kind == HOL_OP_MULTIPLY)
        FOR_BATCH (a[lane] * b[lane]);
      else if (batch->kind == HOL_OP_SUBTRACT)
        FOR_BATCH (a[lane] - b[lane]);
      else if (batch->kind == HOL_OP_ADD)
        FOR_BATCH (a[lane] + b[lane]);
      else if (batch->kind == HOL_OP_STATE)
        FOR_BATCH (state[node->index * n_lanes + lane]);
      else if (batch->kind == HOL_OP_DIVIDE)
        FOR_BATCH (a[lane] / b[lane]);
      else if (batch->kind == HOL_OP_NEGATE)
        FOR_BATCH (-a[lane]);
      else if (batch->kind == HOL_OP_TIME)
        FOR_BATCH (time);
      else if (is_for_arrays (batch->kind) && (end - place) * n_lanes >= LEAST_ARRAY)
        {
          run_as_arrays (self, place, end);
          place = end;
        }
      else if (batch->kind != HOL_BATCH_OF_SUMS)
        FOR_BATCH (apply (self, node, n_lanes, lane));
      else
        {
          hol_sums_run (self->summer, code[place].index - 1, code[end - 1].index, registers);
          place = end;
        }
    }

  for (gsize i = 0; i < self->n_outputs; i++)
    {
      const double *result = &registers[self->outputs[i] * n_lanes];

      HOL_INDEPENDENT
      for (gsize lane = 0; lane < n_lanes; lane++)
        outputs[i * n_lanes + lane] = result[lane];
    }
}

HOL_VECTORIZED static void
run_many_lanes (HolTape *self, double time, const double *state, double *outputs)
{
  run (self, self->n_lanes, time, state, outputs);
}

HOL_VECTORIZED static void
run_few_lanes (HolTape *self, double time, const double *state, double *outputs)
{
  /* With a constant, the compiler takes out the loops over lanes. A fit has a lane for each
   * unknown. */
#pragma GCC unroll 16
  for (gsize n_lanes = 2; n_lanes <= MOST_UNROLLED_LANES; n_lanes++)
    if (self->n_lanes == n_lanes)
      run (self, n_lanes, time, state, outputs);
}

void
hol_tape_run (HolTape *self, double time, const double *state, double *outputs)
{
  if (self->n_lanes == 1)
    run (self, 1, time, state, outputs);
  else if (self->n_lanes <= MOST_UNROLLED_LANES)
    run_few_lanes (self, time, state, outputs);
  else
    run_many_lanes (self, time, state, outputs);
}

/* Without its sign, a double's bits rise with its size. These tests run at every stage of every
 * step, and are quicker so. */
static inline guint64
get_size_bits (double value)
{
  guint64 bits;

  memcpy (&bits, &value, sizeof bits);
  return bits << 1;
}

/* The top bits of the two differences do the comparing, which few processors can do in vectors. */
HOL_VECTORIZED static gboolean
has_size_among_many (const double *values, gsize n_values, guint64 least, guint64 width)
{
  guint64 first = (least + 1) / 2, end = first + width / 2, found = 0;

#pragma GCC unroll 4
  for (gsize i = 0; i < n_values; i++)
    {
      guint64 size = get_size_bits (values[i]) / 2;

      found |= ~(size - first) & (size - end);
    }
  return found >> 63 != 0;
}

/* Whether the bits of some value's size are from @least to under @width more. */
static inline gboolean
has_size (const double *values, gsize n_values, guint64 least, guint64 width)
{
  if (n_values >= MANY_VALUES)
    return has_size_among_many (values, n_values, least, width);

  for (gsize i = 0; i < n_values; i++)
    if (get_size_bits (values[i]) - least < width)
      return TRUE;
  return FALSE;
}

static inline gboolean
are_finite (const double *values, gsize n_values)
{
  return !has_size (values, n_values, get_size_bits (INFINITY), -get_size_bits (INFINITY));
}

static inline gboolean
has_tiny_value (const double *values, gsize n_values)
{
  return has_size (values, n_values, 1, get_size_bits (TINY_STATE));
}

gboolean
hol_tape_run_rates (HolTape *self, double time, const double *state, double *outputs)
{
  gsize n_results = self->n_outputs * self->n_lanes;
  gboolean is_delicate = has_tiny_value (state, self->n_states * self->n_lanes);

  if (is_delicate && fetestexcept (FE_UNDERFLOW))
    feclearexcept (FE_UNDERFLOW);

  hol_tape_run (self, time, state, outputs);
  if (are_finite (outputs, n_results) && !self->needs_width
      && !(is_delicate && fetestexcept (FE_UNDERFLOW)))
    return TRUE;

  for (gsize lane = self->n_lanes; lane-- > 0;)
    hol_tape_redo_wide (self, lane, outputs);
  return are_finite (outputs, n_results);
}
