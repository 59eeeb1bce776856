/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-verdict.h"

#include "hol-fit-warnings.h"
#include <glib/gi18n-lib.h>
#include <holling/host/hol-text.h>
#include <math.h>

#define GOOD_R2 0.8
#define FAIR_R2 0.5

/* Of predictions: the least skill of a good one and of a fair one, and how many times a
 * regression's squared error each may have. */
#define GOOD_SKILL 0.25
#define FAIR_SKILL 0.05
#define GOOD_LAG 1.25
#define FAIR_LAG 2.0

/* The chance of so strong a pattern in innovations, under which a fit is poor. */
#define GRAVE_PATTERN 1e-3

const char *
hol_quality_get_id (HolQuality quality)
{
  static const char *const ids[] = { N_ ("poor"), N_ ("fair"), N_ ("good") };

  return ids[quality];
}

const char *
hol_quality_get_label (HolQuality quality)
{
  return _ (hol_quality_get_id (quality));
}

/* "83% of the variation in Hare and 12% in Lynx", or NULL if nothing varies. */
static char *
describe_shares (const HolFit *fit)
{
  g_autoptr (GString) text = g_string_new (NULL);
  guint n_left = 0;

  for (guint i = 0; i < fit->n_agreements; i++)
    n_left += !isnan (fit->agreements[i].r2);

  for (guint i = 0; i < fit->n_agreements; i++)
    {
      double r2 = fit->agreements[i].r2;
      int percent = (int) fmin (round (100 * fmax (r2, 0)), r2 < HOL_EXACT_R2 ? 99 : 100);

      if (isnan (r2))
        continue;

      n_left--;
      if (round (100 * r2) < 0)
        g_string_append_printf (text,
                                text->len == 0 ? _ ("none of the variation in %s (R² %s)")
                                : n_left > 0   ? _ (", none in %s (R² %s)")
                                               : _ (" and none in %s (R² %s)"),
                                fit->agreements[i].column->label,
                                hol_format_rounded (round (100 * r2) / 100, 2).text);
      else
        g_string_append_printf (text,
                                text->len == 0 ? _ ("%d%% of the variation in %s")
                                : n_left > 0   ? _ (", %d%% in %s")
                                               : _ (" and %d%% in %s"),
                                percent, fit->agreements[i].column->label);
    }

  return text->len > 0 ? g_strdup (text->str) : NULL;
}

/* A state that hardly moves has a low R² even under the true model, but then what is left of it is
 * noise, with no pattern. */
static HolQuality
grade_curve (const HolFit *fit)
{
  HolQuality quality = HOL_QUALITY_GOOD;
  double sum = 0;
  guint n = 0;

  for (guint i = 0; i < fit->n_agreements; i++)
    {
      const HolAgreement *agreement = &fit->agreements[i];

      if (agreement->r2 < FAIR_R2 && hol_fit_has_pattern (fit, agreement))
        return HOL_QUALITY_POOR;
      if (agreement->r2 < GOOD_R2)
        quality = HOL_QUALITY_FAIR;
      if (!isnan (agreement->r2))
        {
          sum += agreement->r2;
          n++;
        }
    }

  return n > 0 && sum / n >= FAIR_R2 ? quality : HOL_QUALITY_POOR;
}

static char *
word_verdict (HolQuality quality, gboolean is_fitted, const char *model, const char *shares)
{
  if (quality == HOL_QUALITY_GOOD)
    return g_strdup_printf (is_fitted ? _ ("A good fit: %s explains %s.")
                                      : _ ("A good match, with nothing fitted: %s explains %s."),
                            model, shares);
  if (quality == HOL_QUALITY_FAIR)
    return g_strdup_printf (is_fitted ? _ ("A fair fit: %s explains %s.")
                                      : _ ("A fair match, with nothing fitted: %s explains %s."),
                            model, shares);
  return g_strdup_printf (is_fitted ? _ ("A poor fit: %s explains %s.")
                                    : _ ("A poor match, with nothing fitted: %s explains %s."),
                          model, shares);
}

/* A filter follows any smooth series closely, so it is judged by how much better it predicts each
 * row than those that know no ecology. */
static HolQuality
grade_predictions (const HolFit *fit)
{
  HolQuality quality = HOL_QUALITY_GOOD;
  double sum = 0;
  guint n = 0;

  for (guint i = 0; i < fit->n_agreements; i++)
    {
      const HolAgreement *agreement = &fit->agreements[i];
      double skill = hol_score_get_skill (&agreement->ahead);
      double lag = pow (agreement->ahead.model / agreement->ahead.regression, 2);

      if (agreement->r2 < HOL_EXACT_R2 && (lag > FAIR_LAG || agreement->pattern < GRAVE_PATTERN))
        return HOL_QUALITY_POOR;
      if (skill < GOOD_SKILL || (agreement->r2 < HOL_EXACT_R2 && lag > GOOD_LAG)
          || hol_fit_has_pattern (fit, agreement))
        quality = HOL_QUALITY_FAIR;
      if (!isnan (skill))
        {
          sum += skill;
          n++;
        }
    }

  return n > 0 && sum / n >= FAIR_SKILL ? quality : HOL_QUALITY_POOR;
}

/* "83% less squared error for Hare and 12% more for Lynx", or NULL if nothing could be predicted.
 */
static char *
describe_skills (const HolFit *fit)
{
  g_autoptr (GString) text = g_string_new (NULL);
  guint n_left = 0;

  for (guint i = 0; i < fit->n_agreements; i++)
    n_left += isfinite (hol_score_get_skill (&fit->agreements[i].ahead));

  for (guint i = 0; i < fit->n_agreements; i++)
    {
      double skill = hol_score_get_skill (&fit->agreements[i].ahead);
      double percent = fmin (round (100 * skill), skill < HOL_EXACT_R2 ? 99 : 100);
      const char *label;

      if (!isfinite (skill))
        continue;
      label = fit->agreements[i].column->label;
      n_left--;
      if (text->len == 0)
        g_string_printf (text,
                         skill >= 0 ? _ ("%.0f%% less squared error for %s")
                                    : _ ("%.0f%% more squared error for %s"),
                         fabs (percent), label);
      else
        g_string_append_printf (g_string_append (text, n_left > 0 ? ", " : _ (" and ")),
                                skill >= 0 ? _ ("%.0f%% less for %s") : _ ("%.0f%% more for %s"),
                                fabs (percent), label);
    }

  return text->len > 0 ? g_strdup (text->str) : NULL;
}

static char *
word_skills (HolQuality quality, const char *model, const char *skills)
{
  if (quality == HOL_QUALITY_GOOD)
    return g_strdup_printf (_ ("A good fit: against a naive forecast of each next row, %s has %s."),
                            model, skills);
  if (quality == HOL_QUALITY_FAIR)
    return g_strdup_printf (_ ("A fair fit: against a naive forecast of each next row, %s has %s."),
                            model, skills);
  return g_strdup_printf (_ ("A poor fit: against a naive forecast of each next row, %s has %s."),
                          model, skills);
}

static void
warn_of_regression (HolFit *fit, const HolAgreement *agreement)
{
  double lag = pow (agreement->ahead.model / agreement->ahead.regression, 2);

  if (agreement->r2 < HOL_EXACT_R2 && lag > GOOD_LAG)
    hol_fit_warn (
        fit,
        _ ("A plain regression on the row before predicts %s better, with %.0f%% less squared error, so the model misses something."),
        agreement->column->label, floor (100 * (1 - 1 / lag)));
}

void
hol_fit_judge (HolFit *fit, GPtrArray *minima, const GError *particles_failure)
{
  const char *model = fit->problem->schema->name;
  gboolean is_filtered = fit->problem->noise != HOL_NOISE_OBSERVATION;
  g_autofree char *figures = is_filtered ? describe_skills (fit) : describe_shares (fit);

  fit->quality = is_filtered ? grade_predictions (fit) : grade_curve (fit);
  if (figures == NULL)
    fit->verdict =
        g_strdup (_ ("The data do not vary, so there is nothing to judge the model by."));
  else if (is_filtered)
    fit->verdict = word_skills (fit->quality, model, figures);
  else
    fit->verdict = word_verdict (fit->quality, fit->n_free > 0, model, figures);

  if (figures != NULL && fit->quality == HOL_QUALITY_POOR && fit->n_free > 0)
    hol_fit_warn (
        fit,
        _ ("The fit is poor. The model does not describe these data, so its estimates and their errors mean little."));
  for (guint i = 0; i < fit->n_agreements; i++)
    warn_of_regression (fit, &fit->agreements[i]);
  hol_fit_add_warnings (fit, minima, particles_failure);
  hol_fit_add_notes (fit);
}
