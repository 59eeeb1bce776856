/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "hol-candidate.h"

#include <analysis/calibration/hol-calibration.h>
#include <engine/sweep/hol-sweep.h>

/* Calibrates models to data. Add them, open the folders, compute each candidate's store as any
 * other sweep, and conclude. All but the first function may block. */
typedef struct
{
  HolCalibrationRules rules;
  HolCensus *census;
  GPtrArray *candidates; /* HolCandidate: the model, and then its rivals */
} HolCalibrator;

/* @columns has, for each observable of @schema, its column of @table or NULL. */
HolCalibrator *hol_calibrator_new (const HolSeries *table,
                                   const HolSchema *schema,
                                   const HolSeriesColumn *const *columns,
                                   const HolCalibrationRules *rules,
                                   GError **error);
void hol_calibrator_free (HolCalibrator *self);

/* As hol_candidate_new() takes them. */
gboolean
hol_calibrator_add (HolCalibrator *self, const HolRecipe *base, GPtrArray *factors, GError **error);

static inline HolCandidate *
hol_calibrator_get_candidate (const HolCalibrator *self, guint index)
{
  return g_ptr_array_index (self->candidates, index);
}

/* The model's own is @folder, and each rival's is inside that. */
char *hol_calibrator_name_folder (const HolCalibrator *self, const char *folder, guint index);

/* Gives each candidate its store. For a NULL @folder they have their usual ones. */
gboolean hol_calibrator_open (HolCalibrator *self, const char *folder, GError **error);

/* From the runs in the stores. It runs no model. */
HolCalibration *
hol_calibrator_conclude (const HolCalibrator *self, GCancellable *cancellable, GError **error);

/* Fills in the band of @calibration, from new runs at draws from its posterior. They are computed
 * with the jobs, threads, patience and progress of @options, and are not stored. */
gboolean hol_calibrator_add_band (const HolCalibrator *self,
                                  HolCalibration *calibration,
                                  const HolSweepOptions *options,
                                  GCancellable *cancellable,
                                  GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HolCalibrator, hol_calibrator_free)
