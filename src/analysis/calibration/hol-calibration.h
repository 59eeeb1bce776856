/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-marginal.h"

#include <analysis/hol-series.h>

/* What the data say of one model. */
typedef struct
{
  char *model_id;
  char *model_name;
  char *time_unit;   /* or NULL */
  double first_time; /* the model times of the data's first and last rows */
  double last_time;
  guint n_runs;
  guint n_failed;      /* of those: they failed, or gave no number where the data have one */
  char *first_failure; /* in words, or NULL */

  GPtrArray *marginals; /* HolMarginal, as hol_trials_estimate() gives them */
  guint n_params;       /* how many of those are parameters of the model */
  double p_value;       /* see hol_cloud_test_consistency() */
  double probability;   /* among the models of its calibration */
} HolPosterior;

void hol_posterior_free (HolPosterior *self);
gboolean hol_posterior_is_consistent (const HolPosterior *self);

/* For a table: its model, how many parameters it has, its probability and its check. */
GStrv hol_posterior_to_cells (const HolPosterior *self);

/* The parts of a band. */
enum
{
  HOL_BAND_LOW, /* of the central 95% */
  HOL_BAND_MEDIAN,
  HOL_BAND_HIGH,
  HOL_BAND_EXAMPLE, /* one of the runs */
  HOL_BAND_N_PARTS
};

/* All that came of calibrating models to a table. It needs neither them nor their runs, and once
 * it is filled in it never changes. */
typedef struct
{
  HolSeries *data;       /* the columns that were compared, each with the id of its observable */
  GPtrArray *posteriors; /* HolPosterior: the model, and then its rivals */

  /* What runs from the first posterior would have been observed as, with a value for each of the
   * data's, column after column. All are NULL until such runs are made. */
  double *band[HOL_BAND_N_PARTS];
  guint n_band_failures; /* runs that it leaves out */
} HolCalibration;

HolCalibration *hol_calibration_new (HolSeries *data);
void hol_calibration_free (HolCalibration *self);

static inline HolPosterior *
hol_calibration_get_posterior (const HolCalibration *self, guint index)
{
  return g_ptr_array_index (self->posteriors, index);
}

/* These give text for people. What was compared with what, in two lines. */
char *hol_calibration_describe (const HolCalibration *self);

/* Whether the first model can make such data. */
char *hol_calibration_describe_check (const HolCalibration *self);

/* How the models compare, or NULL if there is one. */
char *hol_calibration_describe_odds (const HolCalibration *self);

/* What a reader of the estimates should know. */
GStrv hol_calibration_list_warnings (const HolCalibration *self);

/* The draws of a posterior as CSV, with a column for each marginal. */
GString *hol_posterior_to_csv (const HolPosterior *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HolCalibration, hol_calibration_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (HolPosterior, hol_posterior_free)
