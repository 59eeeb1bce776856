/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-sweep-options.h"
#include "hol-command.h"
#include "hol-plan-options.h"

#include <glib/gi18n.h>

static gboolean
refuse (const char *message, GError **error)
{
  g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, message);
  return FALSE;
}

static HolPlan *
read_plan (const char *folder, GError **error)
{
  g_autoptr (HolStore) store = hol_store_open (folder, error);

  return store != NULL ? hol_plan_ref (store->plan) : NULL;
}

static gboolean
check_combination (const HolSweepRequest *self,
                   gboolean resumes,
                   gboolean has_model,
                   const HolPlanOptions *texts,
                   GError **error)
{
  if (resumes && (has_model || hol_plan_options_has_any (texts)))
    return refuse (_ ("--resume takes the model and the design from the folder, so give neither"),
                   error);
  if (!resumes && !has_model)
    return refuse (_ ("sweep needs a MODEL; see \"holling sweep --help\""), error);
  if (self->work.folder != NULL ? *self->work.folder == '\0' : resumes || !self->work.is_dry_run)
    return refuse (_ ("sweep needs a folder for its results: add -o DIR"), error);
  if (self->work.shard != NULL && (self->report.plot.path != NULL || self->report.study != NULL))
    return refuse (
        _ ("a shard has only some of the runs; give --plot or --save to \"holling merge\""), error);
  return TRUE;
}

gboolean
hol_sweep_request_parse (HolSweepRequest *self, int argc, char **argv, GError **error)
{
  g_auto (HolPlanOptions) texts = { 0 };
  gboolean resumes = FALSE;
  const GOptionEntry own_entries[] = {
    HOL_WORK_ENTRIES (&self->work),
    { "resume", 0, 0, G_OPTION_ARG_NONE, &resumes,
      N_ ("Go on with the sweep in DIR, and the model that is stored there") },
    HOL_SWEEP_REPORT_ENTRIES (&self->report),
    G_OPTION_ENTRY_NULL,
  };
  const HolUsage usage = {
    "MODEL", 0, 1,
    _ ("Run a model many times, over seeds and parameters. The same command again resumes."),
    "holling sweep rosenzweig-macarthur --vary K=1:4:31 --burn-in 1000 --plot paradox.svg -o enrichment"
  };
  g_autofree GOptionEntry *entries = hol_plan_options_add_entries (&texts, own_entries);
  g_auto (GStrv) operands = hol_command_parse (&usage, entries, argc, argv, error);

  if (operands == NULL || !hol_work_options_parse (&self->work, error)
      || !check_combination (self, resumes, operands[0] != NULL, &texts, error))
    return FALSE;

  self->plan = resumes ? read_plan (self->work.folder, error)
                       : hol_plan_options_apply (&texts, operands[0], error);
  return self->plan != NULL && hol_sweep_report_check (&self->report, self->plan, error);
}

void
hol_sweep_request_clear (HolSweepRequest *self)
{
  g_clear_pointer (&self->plan, hol_plan_unref);
  hol_work_options_clear (&self->work);
  hol_sweep_report_clear (&self->report);
}
