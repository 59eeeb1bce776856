/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <analysis/calibration/hol-census.h>
#include <engine/sweep/hol-store.h>

#define HOL_CALIBRATION_MIN_SAMPLES 200
#define HOL_CALIBRATION_MAX_SAMPLES 200000

typedef struct
{
  guint64 n_samples; /* runs of each model */
  guint64 seed;
  guint64 burn_in;   /* the step of a run that the data's first row stands for */
  double time_scale; /* model time for each unit of the data's, or 0 to go by their units */
  gboolean is_relative;
  double max_tau;
} HolCalibrationRules;

#define HOL_USUAL_CALIBRATION_RULES ((HolCalibrationRules){ 2000, 1, 0, 0, FALSE, 0.3 })

/* A model that is to be calibrated, with the sweep over its priors. */
typedef struct
{
  HolRecipe *base;
  HolPlan *plan;
  HolStore *store; /* NULL until it has a folder */

  guint *observables; /* for each column of the data */
  guint *places;      /* for each row, among the plan's times */
} HolCandidate;

/* A column of the data stands for the observable with its id, or else for the one with its role.
 * @factors are the priors, and there may be none. The journal of @base is left out. */
HolCandidate *hol_candidate_new (const HolRecipe *base,
                                 GPtrArray *factors,
                                 const HolSeries *data,
                                 const HolCalibrationRules *rules,
                                 GError **error);
void hol_candidate_free (HolCandidate *self);

/* Plans runs of the model, at the times of @protocol. */
HolPlan *hol_candidate_plan (const HolCandidate *self,
                             HolDesign *design,
                             const HolProtocol *protocol,
                             GError **error);

/* Copies what a good run of @plan, which has the candidate's times, holds for each of the data. */
void hol_candidate_read_run (const HolCandidate *self,
                             const HolCensus *census,
                             const HolPlan *plan,
                             const HolResult *result,
                             double *values);

/* Moves the series that @recipe has just read from files from the data's clock to the model's, so
 * that they keep in step with the data. Through a burn-in, each holds its first value. */
void hol_recipe_align_inputs (HolRecipe *recipe,
                              const HolSeries *data,
                              const HolCalibrationRules *rules);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HolCandidate, hol_candidate_free)
