/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-calibrate-options.h"
#include "hol-calibrate-report.h"
#include "hol-command.h"
#include "hol-work.h"

#include <engine/calibration/hol-stored-calibration.h>
#include <engine/study/hol-stored-study.h>
#include <engine/sweep/hol-merge.h>
#include <glib/gi18n.h>
#include <holling/host/hol-draft.h>
#include <render/figures/hol-calibration-figure.h>

static gboolean
estimate (const HolCalibrateRequest *request, GError **error)
{
  const HolCalibrator *calibrator = request->calibrator;

  for (guint i = 0; i < calibrator->candidates->len; i++)
    {
      g_autofree char *folder = hol_calibrator_name_folder (calibrator, request->work.folder, i);

      if (!hol_work_estimate (&request->work, hol_calibrator_get_candidate (calibrator, i)->plan,
                              folder, error))
        return FALSE;
    }
  return TRUE;
}

/* Clears @is_done if runs are left to other processes. */
static gboolean
provide_runs (const HolWorkOptions *work, HolStore *store, gboolean *is_done, GError **error)
{
  HolSweepCount count;

  if (work->n_slurm_shards == 0)
    {
      *is_done &= work->shard == NULL;
      return hol_work_compute (work, store, error);
    }

  if (!hol_sweep_count (store, HOL_WHOLE_SWEEP, &count, hol_command_get_interrupt (), error))
    return FALSE;
  if (hol_sweep_count_get_left (&count) == 0 && !(work->sweep.retries && count.n_failed > 0))
    return TRUE;

  *is_done = FALSE;
  return hol_work_submit (work, store, NULL, error);
}

static gboolean
save_tables (HolStore *store, const HolPosterior *posterior, GError **error)
{
  g_autofree char *path = g_build_filename (store->folder, HOL_POSTERIOR_FILE, NULL);
  g_autoptr (GString) text = hol_posterior_to_csv (posterior);
  g_auto (HolMergeReport) merged = { 0 };

  return hol_draft_save (path, text, error)
         && hol_sweep_merge (store, &merged, hol_command_get_interrupt (), error);
}

static gboolean
save_study (const HolCalibrateRequest *request, const HolCalibration *calibration, GError **error)
{
  g_autoptr (HolStoredStudy) study = hol_stored_study_new ();
  g_autofree char *name = g_strdup_printf (_ ("Calibration to %s"), calibration->data->title);
  GHashTable *settings =
      hol_stored_study_add_other (study, name, HOL_CALIBRATION_KIND, calibration->data)->settings;

  hol_calibrator_write_form (request->calibrator, settings);
  hol_calibrator_write_result (request->calibrator, calibration, settings);
  return hol_stored_study_save (study, request->study, NULL, error);
}

/* Only these need the band, which takes more runs. */
static gboolean
save_files (const HolCalibrateRequest *request, HolCalibration *calibration, GError **error)
{
  g_autoptr (HolFigure) figure = NULL;

  if (request->plot.path == NULL && request->study == NULL)
    return TRUE;
  if (!hol_calibrator_add_band (request->calibrator, calibration, &request->work.sweep,
                                hol_command_get_interrupt (), error))
    return FALSE;

  figure = hol_figure_new_for_calibration (calibration);
  return (request->study == NULL || save_study (request, calibration, error))
         && (request->plot.path == NULL || hol_plot_options_save (&request->plot, figure, error));
}

static gboolean
conclude (const HolCalibrateRequest *request, GError **error)
{
  const HolCalibrator *calibrator = request->calibrator;
  g_autoptr (HolCalibration) calibration =
      hol_calibrator_conclude (calibrator, hol_command_get_interrupt (), error);

  if (calibration == NULL)
    return FALSE;

  for (guint i = 0; i < calibrator->candidates->len; i++)
    if (!save_tables (hol_calibrator_get_candidate (calibrator, i)->store,
                      hol_calibration_get_posterior (calibration, i), error))
      return FALSE;

  return (request->wants_json ? hol_calibrate_report_json (calibration, error)
                              : hol_calibrate_report_text (calibration, error))
         && save_files (request, calibration, error);
}

gboolean
hol_command_calibrate (int argc, char **argv, GError **error)
{
  g_auto (HolCalibrateRequest) request = { NULL };
  gboolean is_done = TRUE;

  if (!hol_calibrate_request_parse (&request, argc, argv, error))
    return FALSE;
  if (request.work.is_dry_run)
    return estimate (&request, error);
  if (!hol_calibrator_open (request.calibrator, request.work.folder, error))
    return FALSE;

  for (guint i = 0; i < request.calibrator->candidates->len; i++)
    if (!provide_runs (&request.work, hol_calibrator_get_candidate (request.calibrator, i)->store,
                       &is_done, error))
      return FALSE;
  if (is_done)
    return conclude (&request, error);

  hol_command_warn (_ ("once all the runs are done, the same command without %s gives the results"),
                    request.work.shard != NULL ? "--shard" : "--slurm");
  return TRUE;
}
