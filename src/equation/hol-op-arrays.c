/* SPDX-License-Identifier: GPL-3.0-or-later */

/* This file is compiled for each set of vectors. */

#include "hol-op-arrays-private.h"

#include <sleef.h>

#define N_LANES (sizeof (HolDoubles) / sizeof (double))
#define AT(array) (*(HolDoubles *) &(array)[i])

#define EACH(name, ...)                                                                            \
  for (; i + N_LANES <= n; i += N_LANES)                                                           \
    AT (results) = HOL_SLEEF_DOUBLE (name, u10) (__VA_ARGS__);                                     \
  return i

static gsize
apply (HolOp op, double *results, const double *a, const double *b, gsize n)
{
  gsize i = 0;

  switch (op)
    {
    case HOL_OP_EXP:
      EACH (exp, AT (a));
    case HOL_OP_EXPM1:
      EACH (expm1, AT (a));
    case HOL_OP_LOG:
      EACH (log, AT (a));
    case HOL_OP_LOG1P:
      EACH (log1p, AT (a));
    case HOL_OP_POWER:
      EACH (pow, AT (a), AT (b));
    default:
      return 0;
    }
}

const HolOpArrays HOL_FOR_THESE_VECTORS (hol_op_arrays) = { apply };
