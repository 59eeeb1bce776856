/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-fit-laws.h"

#include <glib/gi18n-lib.h>
#include <gsl/gsl_math.h>
#include <holling/host/hol-text.h>

/* No value is taken to be closer to the truth than this share of its size. */
#define RESOLUTION 1e-5

static gboolean
is_negative (double value)
{
  return value < 0;
}

static gboolean
is_no_count (double value)
{
  return value < 0 || value > floor (value);
}

/* The first row whose value passes @test, or the number of rows. */
static guint
find_row (const HolFitSamples *self, guint quantity, gboolean (*test) (double))
{
  guint row = 0;

  while (row < self->n_rows && !test (hol_fit_samples_get (self, row, quantity)))
    row++;
  return row;
}

static gboolean
holds_counts (const HolFitSamples *self, guint quantity)
{
  return self->spreads[quantity].n > 0 && find_row (self, quantity, is_no_count) == self->n_rows;
}

static gboolean
wants_counts (const HolFitSamples *self, const HolFitProblem *problem)
{
  if (problem->counts != HOL_COUNTS_IF_ZEROS)
    return problem->counts != HOL_COUNTS_NO;
  if (problem->residuals != HOL_RESIDUALS_LOG || problem->zeros != HOL_ZEROS_KEEP)
    return FALSE;

  for (guint i = 0; i < self->n_quantities; i++)
    if (self->spreads[i].n_zeros > 0 && holds_counts (self, i))
      return TRUE;
  return FALSE;
}

static gboolean
refuse (const HolFitSamples *self,
        const HolFitProblem *problem,
        guint quantity,
        gboolean (*test) (double),
        GError **error)
{
  guint row = find_row (self, quantity, test);

  g_set_error (
      error, HOL_ERROR, HOL_ERROR_FAILED,
      test == is_negative
          ? _ ("\"%s\" is %s at time %s, and a negative value has no logarithm; use raw residuals")
          : _ ("\"%s\" is %s at time %s, which is no count"),
      hol_fit_problem_get_column (problem, quantity, 0)->label,
      hol_format_number (hol_fit_samples_get (self, row, quantity)).text,
      hol_format_number (self->times[row]).text);
  return FALSE;
}

/* Least squares has one variance for all, so it cannot mix scales. */
static gboolean
may_be_negative (const HolFitSamples *self, const HolFitProblem *problem, guint quantity)
{
  return problem->noise != HOL_NOISE_OBSERVATION
         && (quantity >= self->n_states || !hol_system_is_non_negative (problem->system, quantity));
}

static gboolean
choose_law (HolFitSamples *self,
            const HolFitProblem *problem,
            guint quantity,
            gboolean has_counts,
            GError **error)
{
  HolSpread *spread = &self->spreads[quantity];
  gboolean has_negative = find_row (self, quantity, is_negative) < self->n_rows;

  spread->law = (HolLaw){ HOL_LAW_LOG, 0, gsl_pow_2 (RESOLUTION) };
  if (has_counts && holds_counts (self, quantity))
    spread->law.kind = HOL_LAW_COUNT;
  else if (problem->residuals == HOL_RESIDUALS_RAW
           || (has_negative && may_be_negative (self, problem, quantity)))
    {
      spread->law = (HolLaw){ HOL_LAW_RAW, 0, gsl_pow_2 (RESOLUTION * spread->mean) };
      spread->knee = spread->mean / 4;
    }
  else if (has_negative)
    return refuse (self, problem, quantity, is_negative, error);
  else if (problem->zeros == HOL_ZEROS_LOG1P)
    spread->law = (HolLaw){ HOL_LAW_LOG1P, 0, gsl_pow_2 (RESOLUTION * MIN (spread->mean, 1)) };
  else if (problem->zeros == HOL_ZEROS_KEEP && spread->n_zeros > 0)
    spread->law.limit = spread->knee;
  return TRUE;
}

/* A formula, such as a rate of kills, may be fitted beside counts without being one. */
static gboolean
check_counts (const HolFitSamples *self, const HolFitProblem *problem, GError **error)
{
  gboolean has_any = FALSE;

  for (guint i = 0; i < self->n_quantities; i++)
    has_any |= holds_counts (self, i);
  for (guint i = 0; i < self->n_quantities; i++)
    if (self->spreads[i].n > 0 && !holds_counts (self, i) && (i < self->n_states || !has_any))
      return refuse (self, problem, i, is_no_count, error);
  return TRUE;
}

gboolean
hol_fit_samples_choose_laws (HolFitSamples *self, const HolFitProblem *problem, GError **error)
{
  gboolean has_counts = wants_counts (self, problem);

  if (has_counts && problem->counts != HOL_COUNTS_IF_ZEROS && !check_counts (self, problem, error))
    return FALSE;

  for (guint i = 0; i < self->n_quantities; i++)
    if (!choose_law (self, problem, i, has_counts, error))
      return FALSE;
  return TRUE;
}
