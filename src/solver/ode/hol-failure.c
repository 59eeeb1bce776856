/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-failure.h"

#include <glib/gi18n-lib.h>
#include <holling/host/hol-text.h>

/* A fit meets thousands of failures, and wants no words. */
gboolean
hol_fail_at (double time, GError **error, const char *format, ...)
{
  g_autofree char *text = NULL;
  va_list args;

  if (error == NULL)
    return FALSE;

  va_start (args, format);
  text = g_strdup_vprintf (format, args);
  va_end (args);
  g_set_error (error, HOL_ERROR, HOL_ERROR_FAILED, _ ("at time %s, %s"),
               hol_format_rounded (time, 6).text, text);
  return FALSE;
}

static gboolean
fail (const HolSystem *system, guint state, const char *cause, double time, GError **error)
{
  g_autofree char *text =
      error != NULL ? hol_fill_in_name (_ (cause), hol_system_get_state (system, state)->name.id)
                    : NULL;

  return text != NULL && hol_fail_at (time, error, "%s", text);
}

gboolean
hol_fail_undefined (
    const HolSystem *system, guint state, HolFault fault, double time, GError **error)
{
  static const char *const causes[] = {
    [HOL_FAULT_OVERFLOW] = N_ ("%s grows without bound"),
    [HOL_FAULT_DIVISION] = N_ ("the equation of %s divides by 0"),
    [HOL_FAULT_ROOT] = N_ ("the equation of %s takes the square root of a negative number"),
    [HOL_FAULT_POWER] = N_ ("the equation of %s takes a fractional power of a negative number"),
    [HOL_FAULT_LOGARITHM] = N_ ("the equation of %s takes the logarithm of 0 or less"),
    [HOL_FAULT_DOMAIN] = N_ ("the equation of %s calls a function where it has no value"),
    [HOL_FAULT_SHIFT] =
        N_ ("a shift in the equation of %s reaches past the first or the last of what is defined"),
    [HOL_FAULT_JUMP_RATE] =
        N_ ("a rate at which %s jumps is negative; if that should count as 0, write max(…, 0)"),
    [HOL_FAULT_JUMP_CHANCES] =
        N_ ("the chances that %s jumps are negative, or add up to more than 1"),
  };

  return fail (system, state, causes[fault], time, error);
}

gboolean
hol_fail_at_pole (const HolSystem *system, guint state, double time, GError **error)
{
  return fail (system, state,
               N_ ("the rate of %s becomes infinite; look for a divisor that reaches 0"), time,
               error);
}

gboolean
hol_fail_too_fast (const HolSystem *system, guint state, double time, GError **error)
{
  return fail (
      system, state,
      N_ ("%s changes so fast that the solver passes its limit of steps for one output; check its units, or use a smaller dt"),
      time, error);
}

gboolean
hol_fail_switching (double time, GError **error)
{
  return hol_fail_at (
      time, error,
      _ ("a condition or a rounding in the equations switches so often that the solver passes its limit of steps for one output"));
}
