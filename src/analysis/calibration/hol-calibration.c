/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-calibration.h"
#include "hol-consistency.h"

#include <glib/gi18n-lib.h>
#include <holling/host/hol-text.h>
#include <math.h>

/* An interval that is this wide, as against the prior's, has learned next to nothing. */
#define UNINFORMED_WIDTH 0.8

/* Lesser odds are too weak to prefer a model by. */
#define LEAST_ODDS 3

/* Above this, odds rest on a vote or two. */
#define GREATEST_ODDS 50

void
hol_posterior_free (HolPosterior *self)
{
  g_free (self->model_id);
  g_free (self->model_name);
  g_free (self->time_unit);
  g_free (self->first_failure);
  g_clear_pointer (&self->marginals, g_ptr_array_unref);
  g_free (self);
}

gboolean
hol_posterior_is_consistent (const HolPosterior *self)
{
  return self->p_value > HOL_CONSISTENCY_LEVEL;
}

GStrv
hol_posterior_to_cells (const HolPosterior *self)
{
  char *cells[] = {
    g_strdup (self->model_id),
    g_strdup_printf ("%u", self->n_params),
    g_strdup (hol_format_rounded (self->probability, 2).text),
    g_strdup_printf (hol_posterior_is_consistent (self) ? _ ("yes (p = %s)") : _ ("no (p = %s)"),
                     hol_format_rounded (self->p_value, 2).text),
    NULL,
  };

  return g_memdup2 (cells, sizeof cells);
}

HolCalibration *
hol_calibration_new (HolSeries *data)
{
  HolCalibration *self = g_new0 (HolCalibration, 1);

  self->data = hol_series_ref (data);
  self->posteriors = g_ptr_array_new_with_free_func ((GDestroyNotify) hol_posterior_free);
  return self;
}

void
hol_calibration_free (HolCalibration *self)
{
  for (guint i = 0; i < HOL_BAND_N_PARTS; i++)
    g_free (self->band[i]);
  g_ptr_array_unref (self->posteriors);
  hol_series_unref (self->data);
  g_free (self);
}

char *
hol_calibration_describe (const HolCalibration *self)
{
  const HolPosterior *posterior = hol_calibration_get_posterior (self, 0);
  g_autoptr (GString) columns = g_string_new (NULL);
  g_autofree char *end = g_strjoin (" ", hol_format_rounded (posterior->last_time, 6).text,
                                    posterior->time_unit, NULL);

  for (guint i = 0; i < self->data->columns->len; i++)
    g_string_append_printf (columns, "%s%s", i > 0 ? ", " : "",
                            hol_series_get_column (self->data, i)->label);
  return g_strdup_printf (
      _ ("%s calibrated to %s, by %u runs\nCompared: %s in %u rows, at model times %s to %s"),
      posterior->model_name, self->data->title, posterior->n_runs, columns->str,
      hol_series_get_n_rows (self->data), hol_format_rounded (posterior->first_time, 6).text, end);
}

char *
hol_calibration_describe_check (const HolCalibration *self)
{
  const HolPosterior *posterior = hol_calibration_get_posterior (self, 0);

  return g_strdup_printf (
      hol_posterior_is_consistent (posterior)
          ? _ ("The model can make data like these (p = %s).")
          : _ (
              "The model does not make data like these (p = %s), so do not trust the estimates. "
              "A fixed parameter may be wrong, a range too narrow, or the counts rougher than allowed."),
      hol_format_rounded (posterior->p_value, 2).text);
}

char *
hol_calibration_describe_odds (const HolCalibration *self)
{
  const HolPosterior *best = hol_calibration_get_posterior (self, 0);
  const HolPosterior *second = NULL;
  gboolean has_consistent = hol_posterior_is_consistent (best);
  double odds;

  for (guint i = 1; i < self->posteriors->len; i++)
    {
      const HolPosterior *other = hol_calibration_get_posterior (self, i);

      has_consistent |= hol_posterior_is_consistent (other);
      if (second == NULL || other->probability > second->probability)
        second = other;
      if (other->probability > best->probability)
        {
          second = best;
          best = other;
        }
    }
  if (second == NULL)
    return NULL;
  if (!has_consistent)
    return g_strdup (_ ("None of the models makes data like these, so the odds mean little."));

  odds = best->probability / second->probability;
  if (hol_posterior_is_consistent (best) != hol_posterior_is_consistent (second))
    {
      gboolean is_best = hol_posterior_is_consistent (best);

      return g_strdup_printf (_ ("The data favour %s, since %s does not make data like these."),
                              (is_best ? best : second)->model_id,
                              (is_best ? second : best)->model_id);
    }
  if (odds < LEAST_ODDS)
    return g_strdup_printf (_ ("The data hardly tell %s from %s: the odds are %s to 1."),
                            best->model_id, second->model_id, hol_format_rounded (odds, 2).text);
  return g_strdup_printf (
      odds > GREATEST_ODDS ? _ ("The data favour %s over %s by more than %s to 1.")
                           : _ ("The data favour %s over %s by about %s to 1."),
      best->model_id, second->model_id, hol_format_rounded (fmin (odds, GREATEST_ODDS), 2).text);
}

static char *
warn_of_marginal (const HolMarginal *marginal, gboolean is_param)
{
  int end = hol_marginal_find_pressed_end (marginal);

  if (is_param && end != 0)
    return g_strdup_printf (
        end > 0
            ? _ ("%s is pressed against the top of its range; raise that if it could be more.")
            : _ ("%s is pressed against the bottom of its range; lower that if it could be less."),
        marginal->prior->id);
  if (is_param && hol_marginal_get_relative_width (marginal) > UNINFORMED_WIDTH)
    return g_strdup_printf (_ ("The data say little about %s: its interval is nearly its range."),
                            marginal->prior->id);
  if (!is_param && end > 0)
    return g_strdup_printf (_ ("%s is at the most that was allowed, %s."), marginal->prior->label,
                            hol_format_number (marginal->prior->high).text);
  return NULL;
}

GStrv
hol_calibration_list_warnings (const HolCalibration *self)
{
  const HolPosterior *first = hol_calibration_get_posterior (self, 0);
  GPtrArray *warnings = g_ptr_array_new ();

  for (guint i = 0; i < first->marginals->len; i++)
    {
      char *warning = warn_of_marginal (first->marginals->pdata[i], i < first->n_params);

      if (warning != NULL)
        g_ptr_array_add (warnings, warning);
    }

  for (guint i = 0; i < self->posteriors->len; i++)
    {
      const HolPosterior *posterior = hol_calibration_get_posterior (self, i);

      if (posterior->n_params == 0)
        g_ptr_array_add (
            warnings,
            g_strdup_printf (
                _ ("Nothing of %s was estimated, so it is judged by its fixed values alone."),
                posterior->model_id));
      if (posterior->n_failed > 0)
        g_ptr_array_add (
            warnings,
            g_strdup_printf (
                _ ("%u of the %u runs of %s did not succeed, and count as unlike the data; for one, %s"),
                posterior->n_failed, posterior->n_runs, posterior->model_id,
                posterior->first_failure));
    }
  g_ptr_array_add (warnings, NULL);
  return (GStrv) g_ptr_array_free (warnings, FALSE);
}

GString *
hol_posterior_to_csv (const HolPosterior *self)
{
  HolMarginal **marginals = (HolMarginal **) self->marginals->pdata;
  guint n_columns = self->marginals->len;
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < n_columns; i++)
    {
      hol_append_csv_text (text, marginals[i]->prior->id);
      g_string_append_c (text, i + 1 < n_columns ? ',' : '\n');
    }
  for (guint row = 0; n_columns > 0 && row < marginals[0]->draws->len; row++)
    for (guint i = 0; i < n_columns; i++)
      {
        g_string_append (text,
                         hol_format_number (g_array_index (marginals[i]->draws, double, row)).text);
        g_string_append_c (text, i + 1 < n_columns ? ',' : '\n');
      }
  return text;
}
