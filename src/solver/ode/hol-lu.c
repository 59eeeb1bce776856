/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-lu.h"
#include "hol-dense-lu.h"

#include <equation/hol-quad.h>

struct _HolLu
{
  const HolElimination *elimination;
  HolComplex shift;
  HolComplex *lower; /* as the elimination lists them */
  HolComplex *upper;
  HolComplex *inverses; /* of the pivots, by turn */
  HolComplex *row;      /* by unknown; all 0 between rows */
  HolDenseLu *block;    /* NULL if there is none */
};

HolLu *
hol_lu_new (const HolElimination *elimination, HolComplex shift)
{
  HolLu *self = g_new (HolLu, 1);
  gsize n = elimination->pattern->size, n_sparse = elimination->n_sparse;

  *self = (HolLu){
    .elimination = elimination,
    .shift = shift,
    .lower = g_new (HolComplex, elimination->lower_starts[n]),
    .upper = g_new (HolComplex, elimination->lower_starts[n]),
    .inverses = g_new (HolComplex, n_sparse),
    .row = g_new0 (HolComplex, n),
    .block = n_sparse < n ? hol_dense_lu_new (n - n_sparse, shift.im != 0) : NULL,
  };
  return self;
}

void
hol_lu_free (HolLu *self)
{
  g_clear_pointer (&self->block, hol_dense_lu_free);
  g_free (self->row);
  g_free (self->inverses);
  g_free (self->upper);
  g_free (self->lower);
  g_free (self);
}

static inline HolComplex
take (HolComplex *item)
{
  HolComplex value = *item;

  *item = (HolComplex){ 0 };
  return value;
}

/* Takes multiples of the sparse rows before it from the row of @turn. */
static void
reduce_row (HolLu *self, gsize turn)
{
  const HolElimination *plan = self->elimination;

  for (gsize i = plan->lower_starts[turn]; i < plan->lower_starts[turn + 1]; i++)
    {
      guint pivot = plan->turns[plan->lower[i]];
      HolComplex factor = self->lower[i] = take (&self->row[plan->lower[i]]);

      if (factor.re == 0 && factor.im == 0)
        continue;

      factor = self->lower[i] = hol_complex_multiply (factor, self->inverses[pivot]);
      for (gsize k = plan->upper_starts[pivot]; k < plan->upper_starts[pivot + 1]; k++)
        {
          HolComplex product = hol_complex_multiply (factor, self->upper[k]);

          self->row[plan->upper[k]].re -= product.re;
          self->row[plan->upper[k]].im -= product.im;
        }
    }
}

void
hol_lu_factor (HolLu *self, double scale, const double *entries)
{
  const HolElimination *plan = self->elimination;
  const HolPattern *pattern = plan->pattern;

  for (gsize turn = 0; turn < pattern->size; turn++)
    {
      guint unknown = plan->order[turn];

      for (gsize k = pattern->starts[unknown]; k < pattern->starts[unknown + 1]; k++)
        self->row[pattern->columns[k]].re = -scale * entries[k];
      self->row[unknown] = (HolComplex){ self->row[unknown].re + self->shift.re, self->shift.im };
      reduce_row (self, turn);

      if (turn >= plan->n_sparse)
        {
          hol_dense_lu_take_row (self->block, turn - plan->n_sparse, self->row,
                                 &plan->order[plan->n_sparse]);
          continue;
        }
      self->inverses[turn] = hol_complex_invert (take (&self->row[unknown]));
      for (gsize k = plan->upper_starts[turn]; k < plan->upper_starts[turn + 1]; k++)
        self->upper[k] = take (&self->row[plan->upper[k]]);
    }

  if (self->block != NULL)
    hol_dense_lu_factor (self->block);
}

/* The right-hand sides. Where the functions below are inlined, the last is constant. */
typedef struct
{
  double *re;
  double *im;
  gsize n_lanes;
  gboolean is_complex;
} Sides;

G_ALWAYS_INLINE static inline void
subtract_multiple (Sides sides, gsize target, HolComplex factor, gsize source)
{
  HOL_INDEPENDENT
  for (gsize lane = 0; lane < sides.n_lanes; lane++)
    {
      gsize to = target * sides.n_lanes + lane, from = source * sides.n_lanes + lane;
      HolComplex product = { factor.re * sides.re[from] };

      if (sides.is_complex)
        {
          product = hol_complex_multiply (factor, (HolComplex){ sides.re[from], sides.im[from] });
          sides.im[to] -= product.im;
        }
      sides.re[to] -= product.re;
    }
}

G_ALWAYS_INLINE static inline void
multiply (Sides sides, gsize target, HolComplex factor)
{
  HOL_INDEPENDENT
  for (gsize i = target * sides.n_lanes; i < (target + 1) * sides.n_lanes; i++)
    {
      HolComplex product = { sides.re[i] * factor.re };

      if (sides.is_complex)
        {
          product = hol_complex_multiply ((HolComplex){ sides.re[i], sides.im[i] }, factor);
          sides.im[i] = product.im;
        }
      sides.re[i] = product.re;
    }
}

G_ALWAYS_INLINE static inline void
solve_sides (HolLu *self, Sides sides)
{
  const HolElimination *plan = self->elimination;

  for (gsize turn = 0; turn < plan->pattern->size; turn++)
    for (gsize k = plan->lower_starts[turn]; k < plan->lower_starts[turn + 1]; k++)
      subtract_multiple (sides, plan->order[turn], self->lower[k], plan->lower[k]);

  for (gsize lane = 0; self->block != NULL && lane < sides.n_lanes; lane++)
    hol_dense_lu_solve (self->block, &sides.re[lane], &sides.im[lane], &plan->order[plan->n_sparse],
                        sides.n_lanes);

  for (gsize turn = plan->n_sparse; turn-- > 0;)
    {
      for (gsize k = plan->upper_starts[turn]; k < plan->upper_starts[turn + 1]; k++)
        subtract_multiple (sides, plan->order[turn], self->upper[k], plan->upper[k]);
      multiply (sides, plan->order[turn], self->inverses[turn]);
    }
}

HOL_VECTORIZED static void
solve_lanes (HolLu *self, double *re, double *im, gsize n_lanes)
{
  if (self->shift.im != 0)
    solve_sides (self, (Sides){ re, im, n_lanes, TRUE });
  else
    solve_sides (self, (Sides){ re, im, n_lanes, FALSE });
}

void
hol_lu_solve (HolLu *self, double *re, double *im, gsize n_lanes)
{
  if (n_lanes > 1)
    solve_lanes (self, re, im, n_lanes);
  else if (self->shift.im != 0)
    solve_sides (self, (Sides){ re, im, 1, TRUE });
  else
    solve_sides (self, (Sides){ re, im, 1, FALSE });
}
