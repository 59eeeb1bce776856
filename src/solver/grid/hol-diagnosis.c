/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-diagnosis.h"
#include "hol-block.h"

#include <glib/gi18n-lib.h>
#include <holling/host/hol-text.h>

typedef struct
{
  gpointer const *grids;
  HolType type;
  HolGridShape shape;
  const HolRegion *region;
} Cells;

static double
apply_stencil (const Cells *self, guint grid, gsize cell)
{
  double room;

  hol_block_get_funcs (self->type, HOL_VECTORS_BASELINE)
      ->stencil (&room, self->grids[grid], &self->shape, cell, 1);
  return hol_type_read (self->type, &room, 0);
}

static void
evaluate (const Cells *self, const HolKernel *kernel, gsize cell, double *values)
{
  for (guint i = 0; i < kernel->n_operations; i++)
    {
      HolOp op = kernel->operations[i].op;
      const guint *args = kernel->operations[i].args;

      if (op == HOL_OP_PARAM)
        values[i] = kernel->uniforms[args[0]];
      else if (op == HOL_OP_STATE)
        values[i] = hol_type_read (self->type, self->grids[args[0]], cell);
      else if (op == HOL_OP_STENCIL)
        values[i] = apply_stencil (self, kernel->operations[args[0]].args[0], cell);
      else
        values[i] = hol_op_apply (op, values[args[0]], values[args[1]], values[args[2]]);
    }
}

/* Follows a value that is not finite back to the operation that made it of finite ones. */
static const HolOperation *
find_origin (const HolKernel *kernel, const double *values, guint index)
{
  for (;;)
    {
      const HolOperation *operation = &kernel->operations[index];
      guint arity = hol_op_get_arity (operation->op);
      guint i = operation->op != HOL_OP_IF ? 0 : values[operation->args[0]] != 0 ? 1 : 2;

      while (i < arity && isfinite (values[operation->args[i]]))
        i++;
      if (i == arity)
        return operation;
      index = operation->args[i];
    }
}

static char *
describe (const HolOperation *operation, const double *values)
{
  double a = values[operation->args[0]];
  double b = values[operation->args[1]];
  HolNumberText first = hol_format_rounded (a, 3);

  switch (operation->op)
    {
    case HOL_OP_SQRT:
      return g_strdup_printf (_ ("it takes the square root of %s"), first.text);
    case HOL_OP_LOG:
    case HOL_OP_LOG10:
      return g_strdup_printf (_ ("it takes the logarithm of %s"), first.text);
    case HOL_OP_LOG1P:
      return g_strdup_printf (_ ("it takes the logarithm of %s"),
                              hol_format_rounded (1 + a, 3).text);
    case HOL_OP_ASIN:
    case HOL_OP_ACOS:
      return g_strdup_printf (_ ("no angle has a sine or cosine of %s"), first.text);
    case HOL_OP_DIVIDE:
    case HOL_OP_FMOD:
      return b == 0 ? g_strdup_printf (_ ("it divides %s by 0"), first.text) : NULL;
    case HOL_OP_POWER:
      return a <= 0 ? g_strdup_printf (_ ("it raises %s to the power %s"), first.text,
                                       hol_format_rounded (b, 3).text)
                    : NULL;
    default:
      return NULL;
    }
}

static char *
diagnose (const Cells *self, const HolKernel *kernel, guint result)
{
  g_autofree double *values = g_new0 (double, kernel->n_operations);

  for (gsize cell = 0; cell < self->shape.width * self->shape.height; cell++)
    {
      const HolOperation *origin;
      g_autofree char *cause = NULL;

      if (!hol_region_next_run (self->region, &(HolCellRun){ .end = cell }, cell + 1))
        continue;

      evaluate (self, kernel, cell, values);
      if (isfinite (values[result]))
        continue;

      origin = find_origin (kernel, values, result);
      if (origin->op == HOL_OP_PARAM)
        return g_strdup (_ ("a part of it that has no state in it is not a finite number"));

      cause = describe (origin, values);
      return cause != NULL ? g_strdup_printf (_ ("in the cell at x %lu, y %lu, %s"),
                                              (gulong) (cell % self->shape.width),
                                              (gulong) (cell / self->shape.width), cause)
                           : NULL;
    }
  return NULL;
}

char *
hol_diagnose_cells (GPtrArray *kernels,
                    gpointer const *grids,
                    const HolWorld *world,
                    const HolRegion *region,
                    HolType type,
                    guint state)
{
  Cells cells = { grids, type, hol_get_grid_shape (world), region };
  const HolKernel *last = g_ptr_array_index (kernels, kernels->len - 1);
  char *cause = diagnose (&cells, last, last->updates[state].rate);

  for (guint i = 0; cause == NULL && i + 1 < kernels->len; i++)
    {
      const HolKernel *formula = g_ptr_array_index (kernels, i);

      cause = diagnose (&cells, formula, formula->updates[0].now);
    }
  return cause;
}
