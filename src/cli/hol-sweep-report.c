/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-sweep-report.h"
#include "serve/hol-client.h"

#include <engine/study/hol-stored-study.h>
#include <engine/sweep/hol-findings.h>
#include <engine/sweep/hol-merge.h>
#include <glib/gi18n.h>
#include <render/figures/hol-response-figure.h>

static GArray *
list_outcomes (const HolSweepReport *self, const HolPlan *plan, GError **error)
{
  g_autoptr (GArray) outcomes = NULL;

  if (self->shown == NULL)
    return hol_plan_choose_outcomes (plan);

  outcomes = g_array_new (FALSE, FALSE, sizeof (guint));
  for (char **id = self->shown; *id != NULL; id++)
    {
      guint outcome;

      if (!hol_plan_find_outcome (plan, *id, &outcome, error))
        return NULL;
      g_array_append_val (outcomes, outcome);
    }
  return g_steal_pointer (&outcomes);
}

gboolean
hol_sweep_report_check (const HolSweepReport *self, const HolPlan *plan, GError **error)
{
  g_autoptr (GArray) outcomes = NULL;

  if (self->shown != NULL && self->plot.path == NULL)
    {
      g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, _ ("--show needs --plot"));
      return FALSE;
    }

  outcomes = list_outcomes (self, plan, error);
  return outcomes != NULL && hol_option_check_study (self->study, error);
}

static gboolean
save_plot (const HolSweepReport *self, HolStore *store, GError **error)
{
  g_autoptr (GArray) outcomes = list_outcomes (self, store->plan, error);
  g_autoptr (HolFindings) findings = hol_findings_new (store);
  g_autoptr (HolFigure) figure = NULL;

  if (outcomes == NULL)
    return FALSE;

  for (guint i = 0; i < outcomes->len; i++)
    hol_findings_ask_usual (findings, g_array_index (outcomes, guint, i));
  if (!hol_findings_read (findings, hol_command_get_interrupt (), error))
    return FALSE;

  figure = hol_figure_new_for_responses (findings->responses);
  return hol_plot_options_save (&self->plot, figure, error);
}

static gboolean
save_study (const char *path, HolStore *store, GError **error)
{
  g_autoptr (HolStoredStudy) study = hol_stored_study_new ();
  g_autoptr (HolStoredSweep) sweep =
      hol_stored_sweep_new_for_store (store, hol_command_get_interrupt (), error);
  g_autofree char *name = g_strdup_printf (_ ("Experiment on %s"), store->plan->model_name);

  if (sweep == NULL)
    return FALSE;

  hol_stored_study_add_sweep (study, name, sweep);
  return hol_stored_study_save (study, path, NULL, error);
}

static gboolean
tell (const HolMergeReport *merged, const char *folder, GError **error)
{
  const HolSweepCount *count = &merged->count;
  guint n_missing = hol_sweep_count_get_left (count);

  if (count->n_failed == count->n_runs)
    {
      g_set_error (error, HOL_ERROR, HOL_ERROR_FAILED, _ ("no run succeeded; %s"),
                   merged->first_failure);
      return FALSE;
    }

  if (count->n_failed > 0)
    hol_command_warn (ngettext ("%u of %u runs did not succeed; %s",
                                "%u of %u runs did not succeed; for one, %s", count->n_failed),
                      count->n_failed, count->n_runs, merged->first_failure);

  if (n_missing > 0)
    g_set_error (
        error, HOL_ERROR, HOL_ERROR_FAILED,
        ngettext ("%u of %u runs is missing: %s\n\"holling sweep --resume -o %s\" computes it",
                  "%u of %u runs are missing: %s\n\"holling sweep --resume -o %s\" computes them",
                  n_missing),
        n_missing, count->n_runs, merged->missing->str, folder);
  else if (!hol_client_is_connected ())
    hol_command_warn (
        ngettext ("%u run is in %s/runs.csv", "%u runs are in %s/runs.csv", count->n_runs),
        count->n_runs, folder);
  return n_missing == 0;
}

gboolean
hol_sweep_report_write (const HolSweepReport *self, HolStore *store, GError **error)
{
  g_autofree char *folder = g_filename_display_name (store->folder);
  g_auto (HolMergeReport) merged = { 0 };

  if (store->plan->design->is_format_1)
    hol_command_warn (
        _ ("%s keeps the Sobol design of Holling 0.1, whose indices can be far off; run the sweep again into a new folder"),
        folder);
  return hol_sweep_merge (store, &merged, hol_command_get_interrupt (), error)
         && (self->plot.path == NULL || save_plot (self, store, error))
         && (self->study == NULL || save_study (self->study, store, error))
         && tell (&merged, folder, error);
}

GStrv
hol_sweep_report_to_arguments (const HolSweepReport *self)
{
  g_autoptr (GStrvBuilder) arguments = g_strv_builder_new ();

  hol_plot_options_add_arguments (&self->plot, arguments);
  if (self->study != NULL)
    g_strv_builder_add_many (arguments, "--save", self->study, NULL);
  for (char **id = self->shown; id != NULL && *id != NULL; id++)
    g_strv_builder_add_many (arguments, "--show", *id, NULL);
  return g_strv_builder_end (arguments);
}

void
hol_sweep_report_clear (HolSweepReport *self)
{
  hol_plot_options_clear (&self->plot);
  g_free (self->study);
  g_strfreev (self->shown);
}
