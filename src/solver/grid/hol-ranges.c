/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The ranges here hold the very numbers that an evaluator would get, and hol_enclosure_apply()'s do
 * not. Rounding keeps order, so their ends come from the interpreter's own operations. A range that
 * may hold NaN has NaN for its ends, and -0 comes before 0. */

#include "hol-ranges.h"
#include "hol-block.h"

#include <equation/hol-system-grids.h>

/* Far more than the error by which a function such as exp() may break its order. */
#define LEEWAY 1e-4

#define STENCIL_LIMIT 1e30

static const HolEnclosure unknown = { NAN, NAN };

typedef struct
{
  HolType type;
  const HolBlockFuncs *funcs;
} Arithmetic;

typedef union
{
  float single;
  double wide;
} Cell;

static Cell
to_cell (const Arithmetic *self, double value)
{
  return self->type == HOL_TYPE_F32 ? (Cell){ .single = (float) value } : (Cell){ .wide = value };
}

static double
from_cell (const Arithmetic *self, Cell cell)
{
  return self->type == HOL_TYPE_F32 ? cell.single : cell.wide;
}

static gboolean
is_point (HolEnclosure a)
{
  return a.low == a.high && signbit (a.low) == signbit (a.high);
}

static gboolean
is_zero (HolEnclosure a)
{
  return a.low == 0 && a.high == 0;
}

static gboolean
lacks_zero (HolEnclosure a)
{
  return a.low > 0 || a.high < 0;
}

static gboolean
is_finite (HolEnclosure a)
{
  return isfinite (a.low) && isfinite (a.high);
}

static HolEnclosure
join (HolEnclosure a, HolEnclosure b)
{
  HolEnclosure both = { MIN (a.low, b.low), MAX (a.high, b.high) };

  if (isnan (a.low) || isnan (b.low))
    return unknown;
  return (HolEnclosure){ both.low == 0 ? -0.0 : both.low, both.high == 0 ? 0 : both.high };
}

static HolEnclosure
apply_at (const Arithmetic *self, HolOp op, double a, double b)
{
  Cell args[] = { to_cell (self, a), to_cell (self, b) }, result = { 0 };

  self->funcs->apply (op, HOL_OUTER_NONE, &result, &args[0], &args[1], &args[1], 1);
  return (HolEnclosure){ from_cell (self, result), from_cell (self, result) };
}

static HolEnclosure
apply_at_corners (const Arithmetic *self, HolOp op, HolEnclosure a, HolEnclosure b)
{
  return join (join (apply_at (self, op, a.low, b.low), apply_at (self, op, a.low, b.high)),
               join (apply_at (self, op, a.high, b.low), apply_at (self, op, a.high, b.high)));
}

static HolEnclosure
loosen (HolEnclosure a)
{
  return is_finite (a) ? (HolEnclosure){ a.low - LEEWAY * fabs (a.low) - FLT_MIN,
                                         a.high + LEEWAY * fabs (a.high) + FLT_MIN }
                       : unknown;
}

/* For a function of one argument, @b is @a. */
static HolEnclosure
apply (const Arithmetic *self, HolOp op, HolEnclosure a, HolEnclosure b)
{
  if (is_point (a) && is_point (b))
    return apply_at (self, op, a.low, b.low);
  if (a.low == a.high && b.low == b.high)
    return apply_at_corners (self, op, a, b);
  if (!is_finite (a) || !is_finite (b))
    return unknown;

  switch (op)
    {
    case HOL_OP_ADD:
    case HOL_OP_SUBTRACT:
    case HOL_OP_MULTIPLY:
    case HOL_OP_LESS:
    case HOL_OP_LESS_EQUAL:
    case HOL_OP_NEGATE:
    case HOL_OP_FLOOR:
    case HOL_OP_SQRT:
    case HOL_OP_POWER_OF_TWO:
      return apply_at_corners (self, op, a, b);
    case HOL_OP_ABS:
    case HOL_OP_EXPONENT:
      return lacks_zero (a) ? apply_at_corners (self, op, a, b)
                            : join (apply_at_corners (self, op, a, b), apply_at (self, op, 0, 0));
    case HOL_OP_DIVIDE:
      return is_zero (a) || lacks_zero (b) ? apply_at_corners (self, op, a, b) : unknown;
    case HOL_OP_EQUAL:
    case HOL_OP_NOT_EQUAL:
      return (HolEnclosure){ 0, 1 };
    case HOL_OP_EXP:
    case HOL_OP_EXPM1:
    case HOL_OP_LOG:
    case HOL_OP_LOG10:
    case HOL_OP_LOG1P:
    case HOL_OP_ATAN:
    case HOL_OP_TANH:
    case HOL_OP_ERF:
      return loosen (apply_at_corners (self, op, a, b));
    case HOL_OP_POWER:
      return a.low > 0 ? loosen (apply_at_corners (self, op, a, b)) : unknown;
    case HOL_OP_SIN:
    case HOL_OP_COS:
      return loosen ((HolEnclosure){ -1, 1 });
    default:
      return unknown;
    }
}

static HolEnclosure
apply_stencil (HolEnclosure a)
{
  double size = MAX (fabs (a.low), fabs (a.high));

  if (!(size < STENCIL_LIMIT))
    return unknown;
  return is_point (a) ? (HolEnclosure){ 0, 0 } : (HolEnclosure){ -8 * size, 8 * size };
}

static HolEnclosure
get_uniform (const Arithmetic *self, const HolKernel *kernel, guint index)
{
  double value = from_cell (self, to_cell (self, kernel->uniforms[index]));

  return (HolEnclosure){ value, value };
}

static HolEnclosure
operate (const Arithmetic *self,
         const HolKernel *kernel,
         const HolOperation *operation,
         const HolEnclosure *grids,
         const HolEnclosure *results)
{
  const guint *args = operation->args;

  switch (operation->op)
    {
    case HOL_OP_PARAM:
      return get_uniform (self, kernel, args[0]);
    case HOL_OP_STATE:
      return grids[args[0]];
    case HOL_OP_STENCIL:
      return apply_stencil (results[args[0]]);
    case HOL_OP_IF:
      return lacks_zero (results[args[0]]) ? results[args[1]]
             : is_zero (results[args[0]])  ? results[args[2]]
                                           : join (results[args[1]], results[args[2]]);
    default:
      return apply (self, operation->op, results[args[0]],
                    results[args[hol_op_get_arity (operation->op) - 1]]);
    }
}

static double
bound (const Arithmetic *self, const HolKernel *kernel, const HolUpdate *update, double value)
{
  const double *uniforms = kernel->uniforms;
  HolStepRule rule = { 0, uniforms[update->low], uniforms[update->high], uniforms[update->floor] };
  Cell cell = to_cell (self, value);

  self->funcs->update (&cell, &cell, &cell, &rule, 1);
  return from_cell (self, cell);
}

static void
find_outputs (const Arithmetic *self,
              const HolKernel *kernel,
              const HolEnclosure *grids,
              HolEnclosure *outputs)
{
  g_autofree HolEnclosure *results = g_new0 (HolEnclosure, kernel->n_operations);

  for (guint i = 0; i < kernel->n_operations; i++)
    results[i] = operate (self, kernel, &kernel->operations[i], grids, results);

  for (guint i = 0; i < kernel->n_outputs; i++)
    {
      const HolUpdate *update = &kernel->updates[i];
      HolEnclosure change = apply (self, HOL_OP_MULTIPLY, get_uniform (self, kernel, kernel->dt),
                                   results[update->rate]);
      HolEnclosure sum = apply (self, HOL_OP_ADD, results[update->now], change);

      outputs[i] = is_finite (sum) ? (HolEnclosure){ bound (self, kernel, update, sum.low),
                                                     bound (self, kernel, update, sum.high) }
                                   : unknown;
    }
}

gboolean
hol_kernels_keep_empty (const GPtrArray *kernels, HolType type, HolEnclosure *ranges)
{
  Arithmetic arithmetic = { type, hol_block_get_funcs (type, HOL_VECTORS_BASELINE) };
  const HolKernel *last = g_ptr_array_index (kernels, kernels->len - 1);
  g_autofree HolEnclosure *states = g_new0 (HolEnclosure, last->n_outputs);

  for (guint i = 0; i < kernels->len; i++)
    {
      const HolKernel *kernel = g_ptr_array_index (kernels, i);

      find_outputs (&arithmetic, kernel, ranges,
                    kernel == last ? states : &ranges[kernel->n_grids]);
    }

  for (guint i = 0; i < last->n_outputs; i++)
    if (!is_zero (states[i]))
      return FALSE;
  return TRUE;
}

gboolean
hol_kernel_stays_finite (HolKernel *kernel, HolType type, double length)
{
  Arithmetic arithmetic = { type, hol_block_get_funcs (type, HOL_VECTORS_BASELINE) };
  HolEnclosure states[HOL_MAX_GRID_STATES], outputs[HOL_MAX_GRID_STATES];

  if (kernel->varies_with_time || kernel->n_grids > kernel->n_outputs)
    return FALSE;
  for (guint i = 0; i < kernel->n_operations; i++)
    if (kernel->operations[i].op == HOL_OP_PARAM && kernel->operations[i].args[0] == kernel->dt)
      return FALSE;

  /* A floor gives 0 whatever the bounds are. */
  for (guint i = 0; i < kernel->n_outputs; i++)
    states[i] = join ((HolEnclosure){ 0, 0 },
                      join (get_uniform (&arithmetic, kernel, kernel->updates[i].low),
                            get_uniform (&arithmetic, kernel, kernel->updates[i].high)));

  hol_kernel_set_step (kernel, 0, length);
  find_outputs (&arithmetic, kernel, states, outputs);
  for (guint i = 0; i < kernel->n_outputs; i++)
    if (!is_finite (outputs[i]))
      return FALSE;
  return TRUE;
}

static HolSign
find_sign (const HolKernel *kernel, guint index, const HolSign *signs, gboolean are_bounded)
{
  const guint *args = kernel->operations[index].args;

  switch (kernel->operations[index].op)
    {
    case HOL_OP_PARAM:
      if (kernel->varies_with_time || args[0] == kernel->dt || !(kernel->uniforms[args[0]] >= 0))
        return HOL_SIGN_ANY;
      return kernel->uniforms[args[0]] >= FLT_MIN ? HOL_SIGN_POSITIVE : HOL_SIGN_NOT_NEGATIVE;
    case HOL_OP_STATE:
      return are_bounded && args[0] < kernel->n_outputs
                     && kernel->uniforms[kernel->updates[args[0]].low] >= 0
                 ? HOL_SIGN_NOT_NEGATIVE
                 : HOL_SIGN_ANY;
    case HOL_OP_ADD:
      return MIN (signs[args[0]], signs[args[1]]) == HOL_SIGN_ANY
                 ? HOL_SIGN_ANY
                 : MAX (signs[args[0]], signs[args[1]]);
    case HOL_OP_MULTIPLY:
      return MIN (MIN (signs[args[0]], signs[args[1]]), HOL_SIGN_NOT_NEGATIVE);
    case HOL_OP_ABS:
    case HOL_OP_EXP:
      return HOL_SIGN_NOT_NEGATIVE;
    default:
      return HOL_SIGN_ANY;
    }
}

HolSign *
hol_kernel_find_signs (const HolKernel *kernel, gboolean are_bounded)
{
  HolSign *signs = g_new0 (HolSign, kernel->n_operations);

  for (guint i = 0; i < kernel->n_operations; i++)
    signs[i] = find_sign (kernel, i, signs, are_bounded);
  return signs;
}

guint
hol_kernels_get_reach (const GPtrArray *kernels)
{
  const HolKernel *last = g_ptr_array_index (kernels, kernels->len - 1);
  g_autofree guint *reaches = g_new0 (guint, last->n_grids + 1); /* for each grid, and the step */

  for (guint i = 0; i < kernels->len; i++)
    {
      const HolKernel *kernel = g_ptr_array_index (kernels, i);

      for (guint j = 0; j < kernel->n_operations; j++)
        {
          gboolean is_stencil = kernel->operations[j].op == HOL_OP_STENCIL;
          const HolOperation *read =
              &kernel->operations[is_stencil ? kernel->operations[j].args[0] : j];

          if (read->op == HOL_OP_STATE)
            reaches[kernel->n_grids] =
                MAX (reaches[kernel->n_grids], reaches[read->args[0]] + is_stencil);
        }
    }
  return reaches[last->n_grids];
}
