/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <math.h>

/* C's own complex numbers call the library, whose bits vary. */
typedef struct
{
  double re;
  double im;
} HolComplex;

static inline HolComplex
hol_complex_multiply (HolComplex a, HolComplex b)
{
  return (HolComplex){ a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re };
}

static inline HolComplex
hol_complex_invert (HolComplex a)
{
  double size = fabs (a.re) + fabs (a.im);
  HolComplex unit = { a.re / size, a.im / size };
  double divisor = (unit.re * unit.re + unit.im * unit.im) * size;

  return (HolComplex){ unit.re / divisor, -unit.im / divisor };
}
