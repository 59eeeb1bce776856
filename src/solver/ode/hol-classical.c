/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-stepper.h"

#include <equation/hol-quad.h>

typedef struct
{
  double *point;
  double *slope;
} Stages;

static gpointer
create (HolDynamics *dynamics)
{
  Stages *self = g_new (Stages, 1);

  self->point = g_aligned_alloc (dynamics->size, sizeof (double), 64);
  self->slope = g_aligned_alloc (dynamics->size, sizeof (double), 64);
  return self;
}

static void
free_stages (gpointer data)
{
  Stages *self = data;

  g_aligned_free (self->slope);
  g_aligned_free (self->point);
  g_free (self);
}

static double
get_cost (HolDynamics *dynamics)
{
  return 4 * (hol_dynamics_get_cost (dynamics) + (double) dynamics->size);
}

/* The slopes' second difference is of the third order in the length, and the change of the first.
 * Their ratio carries that on to the fifth, which is the error's. */
HOL_VECTORIZED static gboolean
take_step (Stages *self, HolStep *step)
{
  static const double shares[] = { 0.5, 0.5, 1 };
  double *restrict point = self->point, *restrict slope = self->slope;
  double *restrict middles = step->change;
  const double *start = step->start, *first = step->slope;
  gsize size = step->dynamics->size;
  double length = step->length;

#pragma GCC unroll 3
  for (guint stage = 0; stage < G_N_ELEMENTS (shares); stage++)
    {
      HOL_INDEPENDENT
      for (gsize i = 0; i < size; i++)
        {
          point[i] = start[i] + shares[stage] * length * (stage > 0 ? slope[i] : first[i]);
          if (stage > 0)
            middles[i] = (stage > 1 ? middles[i] : 0) + slope[i];
        }
      if (!hol_dynamics_get_rates (step->dynamics, step->time + shares[stage] * length, point,
                                   slope))
        return FALSE;
    }

  HOL_INDEPENDENT
  for (gsize i = 0; i < size; i++)
    {
      double bend = length * fabs (first[i] - middles[i] + slope[i]) / 6;

      middles[i] = length * (first[i] + 2 * middles[i] + slope[i]) / 6;
      step->errors[i] = bend * (bend / (bend + fabs (middles[i]) + HOL_SMALLEST_SCALE));
      step->damping[i] = 0;
    }
  return TRUE;
}

static gboolean
take (gpointer data, HolStep *step)
{
  return take_step (data, step);
}

const HolStepper hol_classical = { create, free_stages, get_cost, take };
