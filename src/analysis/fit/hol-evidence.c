/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-evidence.h"

#include <equation/hol-op-arrays.h>
#include <float.h>

/* Under this, counts are Poisson's. */
#define LEAST_NOISE 1e-100

#define N_AT_ONCE 32

void
hol_law_scale_all (const HolLaw *self, const double *values, double *scaled, gsize n)
{
  double least = self->kind == HOL_LAW_RAW     ? -INFINITY
                 : self->kind == HOL_LAW_LOG1P ? DBL_EPSILON - 1
                                               : DBL_MIN;

  for (gsize i = 0; i < n; i++)
    scaled[i] = MAX (least, values[i]);
  if (self->kind != HOL_LAW_RAW)
    hol_op_apply_to_arrays (self->kind == HOL_LAW_LOG1P ? HOL_OP_LOG1P : HOL_OP_LOG, scaled, scaled,
                            NULL, n);
}

HolEvidence
hol_evidence_new (const HolLaw *law, double value, double noise)
{
  HolBelief truth = { hol_law_scale (law, value) };

  return (HolEvidence){ law, value, noise, truth.mean,
                        -hol_law_observe (law, value, truth, noise).deviance / 2 };
}

/* Taken from the peak, they keep their digits for counts in the millions. */
static void
weigh_count (const HolEvidence *self, const double *means, double *restrict weights, gsize n)
{
  double y = self->value, a = self->noise, peak = self->peak;
  double spread = a / (1 + a * y);
  double excesses[N_AT_ONCE];

  for (gsize i = 0; i < n; i++)
    {
      excesses[i] = MAX (0, means[i]) - y;
      weights[i] = MAX (DBL_MIN, means[i]) / (y > 0 ? y : 1);
    }

  if (a > LEAST_NOISE)
    {
      for (gsize i = 0; i < n; i++)
        excesses[i] *= spread;
      hol_op_apply_to_arrays (HOL_OP_LOG1P, excesses, excesses, NULL, n);
      for (gsize i = 0; i < n; i++)
        excesses[i] *= y + 1 / a;
    }

  if (y > 0)
    hol_op_apply_to_arrays (HOL_OP_LOG, weights, weights, NULL, n);
  for (gsize i = 0; i < n; i++)
    weights[i] = peak + y * weights[i] - excesses[i];
}

void
hol_evidence_weigh (const HolEvidence *self, const double *truths, double *weights, gsize n)
{
  double precision = 1 / (self->noise + self->law->resolution);

  if (self->law->kind == HOL_LAW_COUNT)
    {
      for (gsize i = 0; i < n; i += N_AT_ONCE)
        weigh_count (self, truths + i, weights + i, MIN (N_AT_ONCE, n - i));
      return;
    }

  hol_law_scale_all (self->law, truths, weights, n);
  if (self->law->limit > 0 && self->value == 0)
    for (gsize i = 0; i < n; i++)
      weights[i] =
          -hol_law_observe (self->law, 0, (HolBelief){ weights[i] }, self->noise).deviance / 2;
  else
    for (gsize i = 0; i < n; i++)
      weights[i] =
          self->peak - precision / 2 * (weights[i] - self->scaled) * (weights[i] - self->scaled);
}
