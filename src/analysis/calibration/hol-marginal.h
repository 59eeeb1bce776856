/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <analysis/experiment/hol-factor.h>

/* The posterior of one quantity, as equally likely draws. Those of a model's marginals that have
 * the same index go together. */
typedef struct
{
  HolFactor *prior; /* a range */
  GArray *draws;    /* double */
  double median;
  double low; /* of the central 95% */
  double high;
} HolMarginal;

/* Takes over both. */
HolMarginal *hol_marginal_new (HolFactor *prior, GArray *draws);
void hol_marginal_free (HolMarginal *self);

/* The share of the prior that lies within the interval. */
double hol_marginal_get_relative_width (const HolMarginal *self);

/* Whether the draws pile up at the low end of the prior, as -1, at the high end, as 1, or not. */
int hol_marginal_find_pressed_end (const HolMarginal *self);

/* For a table: its label with any unit, its median, its interval and its prior's range. */
GStrv hol_marginal_to_cells (const HolMarginal *self);

/* The value that @share of further draws would fall below. */
double hol_find_quantile (const double *sorted, guint n, double share);
