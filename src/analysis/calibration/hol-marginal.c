/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-marginal.h"

#include <glib/gi18n-lib.h>
#include <gsl/gsl_sort_double.h>
#include <holling/host/hol-text.h>
#include <math.h>

#define TAIL 0.025
#define MIN_DIGITS 3
#define MAX_DIGITS 9

/* A median that is this near to an end of the prior has most likely been held there by it. */
#define END_SHARE 0.05

double
hol_find_quantile (const double *sorted, guint n, double share)
{
  double place = CLAMP (share * (n + 1) - 1, 0, n - 1);
  guint below = (guint) place;

  return sorted[below] + (place - below) * (sorted[MIN (below + 1, n - 1)] - sorted[below]);
}

HolMarginal *
hol_marginal_new (HolFactor *prior, GArray *draws)
{
  g_autofree double *sorted = g_memdup2 (draws->data, draws->len * sizeof (double));
  HolMarginal self = { prior, draws };

  gsl_sort (sorted, 1, draws->len);
  self.median = hol_find_quantile (sorted, draws->len, 0.5);
  self.low = hol_find_quantile (sorted, draws->len, TAIL);
  self.high = hol_find_quantile (sorted, draws->len, 1 - TAIL);
  if (prior->is_whole)
    {
      self.median = round (self.median);
      self.low = round (self.low);
      self.high = round (self.high);
    }
  return g_memdup2 (&self, sizeof self);
}

void
hol_marginal_free (HolMarginal *self)
{
  hol_factor_free (self->prior);
  g_array_unref (self->draws);
  g_free (self);
}

double
hol_marginal_get_relative_width (const HolMarginal *self)
{
  return hol_factor_find_share (self->prior, self->high)
         - hol_factor_find_share (self->prior, self->low);
}

int
hol_marginal_find_pressed_end (const HolMarginal *self)
{
  double share = hol_factor_find_share (self->prior, self->median);

  return (share > 1 - END_SHARE || self->median == self->prior->high)
         - (share < END_SHARE || self->median == self->prior->low);
}

/* With enough digits to tell the ends of the interval apart. */
static HolNumberText
format_value (const HolMarginal *self, double value)
{
  double n_digits =
      1.5 + log10 (fmax (fabs (self->low), fabs (self->high)) / (self->high - self->low));

  return self->prior->is_whole
             ? hol_format_number (value)
             : hol_format_rounded (value, (int) fmin (fmax (n_digits, MIN_DIGITS), MAX_DIGITS));
}

GStrv
hol_marginal_to_cells (const HolMarginal *self)
{
  const HolFactor *prior = self->prior;
  char *cells[] = {
    prior->unit != NULL ? g_strdup_printf ("%s (%s)", prior->label, prior->unit)
                        : g_strdup (prior->label),
    g_strdup (format_value (self, self->median).text),
    g_strdup_printf (_ ("%s to %s"), format_value (self, self->low).text,
                     format_value (self, self->high).text),
    g_strdup_printf (_ ("%s to %s"), hol_format_number (prior->low).text,
                     hol_format_number (prior->high).text),
    NULL,
  };

  return g_memdup2 (cells, sizeof cells);
}
