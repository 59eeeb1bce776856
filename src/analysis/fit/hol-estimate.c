/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-fit.h"

#include <glib/gi18n-lib.h>
#include <holling/host/hol-text.h>
#include <math.h>

const char *
hol_estimate_status_get_label (HolEstimateStatus status)
{
  const char *labels[] = { "", _ ("fixed"), _ ("collapsed"), _ ("not identified"), _ ("observed") };

  return labels[status];
}

char *
hol_estimate_dup_id (const HolEstimate *self)
{
  const char *id = self->state != NULL ? self->state->name.id : self->param->name.id;

  return self->group != NULL ? g_strjoin (":", self->group, id, NULL) : g_strdup (id);
}

char *
hol_estimate_describe_interval (const HolEstimate *self, int n_digits)
{
  HolNumberText low = hol_format_rounded (self->low, n_digits);
  HolNumberText high = hol_format_rounded (self->high, n_digits);

  if (!self->has_interval)
    return g_strdup ("");
  if (isnan (self->low) && isnan (self->high))
    return g_strdup (_ ("could not be computed"));
  if (isnan (self->low))
    return g_strdup_printf (_ ("up to %s; the start could not be computed"), high.text);
  if (isnan (self->high))
    return g_strdup_printf (_ ("from %s; the end could not be computed"), low.text);
  return g_strdup_printf (_ ("%s to %s"), low.text, high.text);
}
