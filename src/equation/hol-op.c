/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-op-arrays-private.h"
#include "hol-op-arrays.h"

#include <gsl/gsl_errno.h>
#include <gsl/gsl_sf_bessel.h>
#include <holling/holling.h>
#include <math.h>
#include <sleef.h>

/* The cost of a Bessel function grows with its order. */
#define MAX_BESSEL_ORDER 1000

static double
apply_bessel (HolOp op, double order, double x)
{
  gsl_sf_result result;

  if (!(fabs (order) <= MAX_BESSEL_ORDER) || !isfinite (x))
    return NAN;
  if (op == HOL_OP_BESSEL_J)
    return jn ((int) order, x);
  if (op == HOL_OP_BESSEL_Y)
    return yn ((int) order, x);

  switch (gsl_sf_bessel_In_e ((int) order, x, &result))
    {
    case GSL_SUCCESS:
      return result.val;
    case GSL_EUNDRFLW:
      return 0;
    default:
      return NAN;
    }
}

/* Of a Poisson count. */
#define MAX_MEAN 1e15

/* These two are kept apart, so that no other operation pays for their stack. */
G_NO_INLINE static double
draw (HolOp op, double key, double counter)
{
  HolRandom random;

  if (!(key >= 0 && key < 0x1p63 && fabs (counter) < 0x1p63))
    return NAN;

  random = hol_random_open ((HolStream) key, (guint64) (gint64) counter);
  if (op == HOL_OP_NORMAL)
    return hol_random_normal (&random, 0, 1);

  /* Half a step up, it is never 0, and so has a logarithm. */
  return hol_random_uniform (&random, 0, 1) + 0x1p-33;
}

G_NO_INLINE static double
draw_count (double mean, double uniform)
{
  HolRandom random;

  if (!(mean >= 0 && mean <= MAX_MEAN && uniform >= 0 && uniform <= 1))
    return mean > MAX_MEAN ? INFINITY : NAN;

  random = hol_random_open ((HolStream) (uniform * 0x1p32), 0);
  return (double) hol_random_poisson (&random, mean);
}

double
hol_op_apply (HolOp op, double a, double b, double c)
{
  switch (op)
    {
    case HOL_OP_NEGATE:
      return -a;
    case HOL_OP_ABS:
      return fabs (a);
    case HOL_OP_SIGN_SWITCH:
      return isnan (a) ? a : (a > 0) - (a < 0);
    case HOL_OP_FLOOR:
    case HOL_OP_FLOOR_SWITCH:
      return floor (a);
    case HOL_OP_SQRT:
      return sqrt (a);
    case HOL_OP_EXP:
      return Sleef_cinz_expd1_u10purec (a);
    case HOL_OP_LOG:
      return Sleef_cinz_logd1_u10purec (a);
    case HOL_OP_EXPM1:
      return Sleef_cinz_expm1d1_u10purec (a);
    case HOL_OP_LOG1P:
      return Sleef_cinz_log1pd1_u10purec (a);
    case HOL_OP_EXPONENT:
      return fmin (fmax (logb (a), -1023), 1022);
    case HOL_OP_POWER_OF_TWO:
      return a > -1023 ? ldexp (1, (int) fmin (a, 1024)) : 0;
    case HOL_OP_LOG10:
      return Sleef_cinz_log10d1_u10purec (a);
    case HOL_OP_SIN:
      return Sleef_cinz_sind1_u10purec (a);
    case HOL_OP_COS:
      return Sleef_cinz_cosd1_u10purec (a);
    case HOL_OP_TAN:
      return Sleef_cinz_tand1_u10purec (a);
    case HOL_OP_ASIN:
      return Sleef_cinz_asind1_u10purec (a);
    case HOL_OP_ACOS:
      return Sleef_cinz_acosd1_u10purec (a);
    case HOL_OP_ATAN:
      return Sleef_cinz_atand1_u10purec (a);
    case HOL_OP_SINH:
      return Sleef_cinz_sinhd1_u10purec (a);
    case HOL_OP_COSH:
      return Sleef_cinz_coshd1_u10purec (a);
    case HOL_OP_TANH:
      return Sleef_cinz_tanhd1_u10purec (a);
    case HOL_OP_ERF:
      return Sleef_cinz_erfd1_u10purec (a);
    case HOL_OP_ERFC:
      return Sleef_cinz_erfcd1_u15purec (a);
    case HOL_OP_ADD:
      return a + b;
    case HOL_OP_SUBTRACT:
      return a - b;
    case HOL_OP_MULTIPLY:
      return a * b;
    case HOL_OP_DIVIDE:
      return a / b;
    case HOL_OP_LESS:
      return a < b;
    case HOL_OP_LESS_EQUAL:
      return a <= b;
    case HOL_OP_EQUAL:
      return a == b;
    case HOL_OP_NOT_EQUAL:
      return a != b;
    case HOL_OP_POWER:
      return Sleef_cinz_powd1_u10purec (a, b);
    case HOL_OP_FMOD:
      return fmod (a, b);
    case HOL_OP_ATAN2:
      return Sleef_cinz_atan2d1_u10purec (a, b);
    case HOL_OP_BESSEL_J:
    case HOL_OP_BESSEL_Y:
    case HOL_OP_BESSEL_I:
      return apply_bessel (op, a, b);
    case HOL_OP_UNIFORM:
    case HOL_OP_NORMAL:
      return draw (op, a, b);
    case HOL_OP_POISSON:
      return draw_count (a, b);
    case HOL_OP_CHAIN:
      return b == 0 ? 0 : a * b;
    case HOL_OP_IF:
      return a != 0 ? b : c;
    default:
      g_return_val_if_reached (NAN);
    }
}

void
hol_op_apply_to_arrays (HolOp op, double *results, const double *a, const double *b, gsize n)
{
  static const HolOpArrays *widest;

  if (g_once_init_enter (&widest))
    g_once_init_leave (&widest, HOL_PICK_VECTORS (hol_op_arrays, hol_detect_vectors ()));

  for (gsize i = widest->apply (op, results, a, b, n); i < n; i++)
    results[i] = hol_op_apply (op, a[i], hol_op_get_arity (op) > 1 ? b[i] : 0, 0);
}

gboolean
hol_op_is_out_of_range (HolOp op, double a, double result)
{
  return (op == HOL_OP_POWER || op == HOL_OP_EXP) && a != 0
         && (fabs (result) > 1e290 || fabs (result) < 1e-290);
}
