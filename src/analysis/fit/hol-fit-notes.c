/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Says how the data were taken, where a reader could not tell from the options. */

#include "hol-fit-warnings.h"

#include "hol-fitter.h"
#include <glib/gi18n-lib.h>
#include <holling/host/hol-text.h>

static void
note_law (HolFit *fit, const HolAgreement *agreement)
{
  const char *label = agreement->column->label;

  if (agreement->law.kind == HOL_LAW_COUNT)
    g_ptr_array_add (fit->notes,
                     g_strdup_printf (fit->problem->counts == HOL_COUNTS_POISSON
                                          ? _ ("%s is taken as Poisson counts.")
                                          : _ ("%s is taken as negative binomial counts."),
                                      label));
  else if (agreement->law.limit > 0)
    g_ptr_array_add (
        fit->notes,
        g_strdup_printf (
            _ ("A 0 in %s is taken as too few to detect: anything under %s, its least other value."),
            label, hol_format_rounded (agreement->law.limit, 6).text));
  else if (agreement->law.kind == HOL_LAW_RAW && fit->problem->residuals != HOL_RESIDUALS_RAW)
    g_ptr_array_add (
        fit->notes,
        g_strdup_printf (
            _ ("%s has negative values, so its noise is added to it, in its own unit."), label));
}

static void
note_group (HolFit *fit, const HolFitGroup *group)
{
  for (guint i = 0; i < fit->n_states; i++)
    if (group->is_absent[i] && fit->agreements[i].column != NULL)
      g_ptr_array_add (fit->notes, g_strdup_printf (_ ("%s is taken as absent from \"%s\"."),
                                                    fit->agreements[i].column->label, group->name));
}

void
hol_fit_add_notes (HolFit *fit)
{
  guint n_held = 0;

  for (guint i = 0; i < fit->n_agreements; i++)
    if (fit->agreements[i].column != NULL)
      note_law (fit, &fit->agreements[i]);
  for (guint i = 0; i < fit->n_parts; i++)
    {
      note_group (fit, &fit->fitter->groups[i]);
      n_held += fit->fitter->groups[i].n_held;
    }

  if (n_held > 0)
    g_ptr_array_add (
        fit->notes,
        g_strdup_printf (
            g_dngettext (GETTEXT_PACKAGE, "A covariate keeps its last value over %u empty cell.",
                         "A covariate keeps its last value over %u empty cells.", n_held),
            n_held));
}
