/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <analysis/hol-series.h>

#define HOL_CENSUS_MAX_COLUMNS 20

/* How one column of the data was measured, as far as its values show. */
typedef struct
{
  double mean;
  double least;  /* of those above 0 */
  double spread; /* the SD of a column with values below 0, and otherwise 0 */
  gboolean has_zeros;
  gboolean is_whole;
} HolCensusColumn;

/* How the data were taken, so that a run can be observed in the same way: with the same gaps, with
 * errors of counting, rounded as they are, and as 0 where there are too few to detect. Arrays of
 * values hold one column after another. */
typedef struct
{
  HolSeries *data;
  gboolean is_relative; /* the data are only an index, in proportion to the population */
  double max_tau;       /* the greatest SD of the logarithm of a count's error */

  guint n_rows;
  guint n_columns;
  double *values;
  HolCensusColumn *columns;
} HolCensus;

/* Refuses a column with too few values. */
HolCensus *hol_census_new (HolSeries *data, gboolean is_relative, double max_tau, GError **error);
void hol_census_free (HolCensus *self);

/* Turns the true @values into observed ones, given the error of each column in @taus. Returns
 * FALSE if one that the data have is no finite number. */
gboolean
hol_census_take (const HolCensus *self, HolRandom *random, const double *taus, double *values);

/* A value on the scale on which runs are compared with the data: much like its logarithm, but
 * finite at 0, and the same in any units. */
double hol_census_transform (const HolCensus *self, guint index, double value);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HolCensus, hol_census_free)
