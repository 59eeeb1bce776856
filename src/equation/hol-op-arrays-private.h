/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-tree.h"
#include <holling/hol-vectors-private.h>

typedef struct
{
  /* Does what it can in whole vectors, and returns how many values that was. */
  gsize (*apply) (HolOp op, double *results, const double *a, const double *b, gsize n);
} HolOpArrays;

extern const HolOpArrays hol_op_arrays_baseline;
extern const HolOpArrays hol_op_arrays_avx2;
extern const HolOpArrays hol_op_arrays_avx512;
