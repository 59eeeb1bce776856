/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-fit-report.h"

#include "hol-output.h"
#include <analysis/fit/hol-ranking.h>
#include <config.h>
#include <math.h>

static const char *
name_end (const HolEstimate *estimate, double end)
{
  if (isnan (end))
    return estimate->has_interval ? "not computed" : NULL;
  return isinf (end) ? "infinite" : "finite";
}

static void
add_estimate (JsonBuilder *json, const char *name, const HolEstimate *estimate)
{
  static const char *const statuses[] = { "estimated", "fixed", "collapsed", "unidentified",
                                          "observed" };

  if (isnan (estimate->value))
    return;

  hol_json_begin_object (json, name);
  hol_json_add_number (json, "value", estimate->value);
  hol_json_add_number (json, "se", estimate->se);
  hol_json_add_number (json, "low", estimate->low);
  hol_json_add_number (json, "high", estimate->high);
  hol_json_add_text (json, "status", statuses[estimate->status]);
  hol_json_add_text (json, "low_end", name_end (estimate, estimate->low));
  hol_json_add_text (json, "high_end", name_end (estimate, estimate->high));
  json_builder_end_object (json);
}

static void
add_estimates (JsonBuilder *json, const char *name, const HolFit *fit, gboolean are_initial)
{
  hol_json_begin_object (json, name);
  for (guint i = 0; i < fit->n_estimates; i++)
    {
      g_autofree char *id = hol_estimate_dup_id (&fit->estimates[i]);

      if ((fit->estimates[i].state != NULL) == are_initial)
        add_estimate (json, id, &fit->estimates[i]);
    }
  json_builder_end_object (json);
}

static void
add_covariance (JsonBuilder *json, const HolFit *fit)
{
  const HolEstimate *end = fit->estimates + fit->n_estimates;

  hol_json_begin_object (json, "covariance");
  for (const HolEstimate *a = fit->estimates; a < end; a++)
    if (a->unknown >= 0)
      {
        g_autofree char *row = hol_estimate_dup_id (a);

        hol_json_begin_object (json, row);
        for (const HolEstimate *b = fit->estimates; b < end; b++)
          {
            g_autofree char *column = hol_estimate_dup_id (b);

            if (b->unknown >= 0)
              hol_json_add_number (json, column, hol_fit_get_covariance (fit, a, b));
          }
        json_builder_end_object (json);
      }
  json_builder_end_object (json);
}

/* The k of a negative binomial, whose variance is μ + μ²/k. */
static HolEstimate
get_size (const HolEstimate *tau)
{
  HolEstimate k = *tau;

  k.value = pow (tau->value, -2);
  k.se = 2 * k.value * tau->se / tau->value;
  k.low = pow (tau->high, -2);
  k.high = pow (tau->low, -2);
  return k;
}

static void
add_noise (JsonBuilder *json, const HolFit *fit, const HolAgreement *agreement)
{
  HolEstimate k = get_size (&agreement->tau);

  hol_json_begin_object (json, agreement->name->id);
  add_estimate (json, "sigma", &agreement->sigma);
  add_estimate (json, "tau", &agreement->tau);
  if (agreement->law.kind == HOL_LAW_COUNT && fit->problem->counts != HOL_COUNTS_POISSON)
    add_estimate (json, "k", &k);
  hol_json_add_number (json, "process_share", agreement->process_share);
  json_builder_end_object (json);
}

static void
add_score (JsonBuilder *json, const char *name, const HolScore *score, gboolean has_band)
{
  hol_json_begin_object (json, name);
  hol_json_add_int (json, "n", score->n);
  hol_json_add_number (json, "rmse", score->model);
  hol_json_add_number (json, "rmse_last", score->last);
  hol_json_add_number (json, "rmse_mean", score->mean);
  hol_json_add_number (json, "skill", hol_score_get_skill (score));
  if (has_band)
    hol_json_add_int (json, "covered", score->n_covered);
  else
    hol_json_add_number (json, "rmse_regression", score->regression);
  json_builder_end_object (json);
}

static const char *
name_law (const HolFit *fit, const HolAgreement *agreement)
{
  static const char *const names[] = { "log", "raw", "log1p", "negative-binomial" };

  if (agreement->column == NULL)
    return NULL;
  return agreement->law.kind == HOL_LAW_COUNT && fit->problem->counts == HOL_COUNTS_POISSON
             ? "poisson"
             : names[agreement->law.kind];
}

static void
add_state (JsonBuilder *json, const HolFit *fit, const HolAgreement *agreement)
{
  gboolean drops = agreement->law.kind == HOL_LAW_LOG && agreement->law.limit == 0;

  hol_json_begin_object (json, agreement->name->id);
  hol_json_add_text (json, "column", agreement->column != NULL ? agreement->column->id : NULL);
  hol_json_add_int (json, "n", agreement->n);
  hol_json_add_int (json, "missing", agreement->n_missing);
  hol_json_add_int (json, "zeros_dropped", drops ? agreement->n_zeros : 0);
  hol_json_add_number (json, "autocorrelation", agreement->autocorrelation);
  hol_json_add_text (json, "errors", name_law (fit, agreement));
  hol_json_add_number (json, "detection_limit",
                       agreement->law.limit > 0 ? agreement->law.limit : NAN);
  if (agreement->ahead.n > 0)
    add_score (json, "one_step", &agreement->ahead, FALSE);
  json_builder_end_object (json);
}

static void
add_r2 (JsonBuilder *json, const HolFit *fit, const HolAgreement *agreement)
{
  hol_json_add_number (json, agreement->name->id, agreement->r2);
}

static void
add_held_out (JsonBuilder *json, const HolFit *fit, const HolAgreement *agreement)
{
  if (agreement->column != NULL)
    add_score (json, agreement->name->id, &agreement->held_out, TRUE);
}

static void
add_by_state (JsonBuilder *json,
              const char *name,
              const HolFit *fit,
              void (*add) (JsonBuilder *, const HolFit *, const HolAgreement *))
{
  hol_json_begin_object (json, name);
  for (guint i = 0; i < fit->n_agreements; i++)
    if (hol_agreement_is_shown (&fit->agreements[i]))
      add (json, fit, &fit->agreements[i]);
  json_builder_end_object (json);
}

static void
add_forecast_row (JsonBuilder *json, const HolFit *fit, const HolFitPart *part, guint row)
{
  json_builder_begin_object (json);
  hol_json_add_number (json, "time", hol_series_get_times (part->forecast)[row]);
  if (part->name != NULL)
    hol_json_add_text (json, "group", part->name);
  for (const HolAgreement *it = fit->agreements; it < fit->agreements + fit->n_agreements; it++)
    if (hol_agreement_is_shown (it))
      {
        hol_json_begin_object (json, it->name->id);
        hol_json_add_number (json, "median",
                             hol_agreement_get_values (it, part->forecast, "_median")[row]);
        hol_json_add_number (json, "low",
                             hol_agreement_get_values (it, part->forecast, "_low")[row]);
        hol_json_add_number (json, "high",
                             hol_agreement_get_values (it, part->forecast, "_high")[row]);
        json_builder_end_object (json);
      }
  json_builder_end_object (json);
}

static void
add_predictions (JsonBuilder *json, const HolFit *fit)
{
  if (fit->parts->held_out != NULL)
    add_by_state (json, "holdout", fit, add_held_out);
  if (fit->parts->forecast == NULL && fit->parts->held_out == NULL)
    return;

  hol_json_begin_array (json, "forecast");
  for (const HolFitPart *part = fit->parts; part < fit->parts + fit->n_parts; part++)
    for (guint row = 0; part->forecast != NULL && row < hol_series_get_n_rows (part->forecast);
         row++)
      add_forecast_row (json, fit, part, row);
  json_builder_end_array (json);
}

static void
add_sentences (JsonBuilder *json, const char *name, const GPtrArray *sentences)
{
  hol_json_begin_array (json, name);
  for (guint i = 0; i < sentences->len; i++)
    json_builder_add_string_value (json, sentences->pdata[i]);
  json_builder_end_array (json);
}

static void
add_ranking (JsonBuilder *json, GPtrArray *fits)
{
  g_autoptr (GArray) ranks = hol_rank_fits (fits);
  g_autofree char *finding = hol_ranks_describe (ranks);

  hol_json_begin_array (json, "ranking");
  for (guint i = 0; i < ranks->len; i++)
    {
      const HolRank *rank = &g_array_index (ranks, HolRank, i);
      const HolFit *fit = rank->fit;

      json_builder_begin_object (json);
      hol_json_add_text (json, "model", fit->problem->schema->id);
      hol_json_add_int (json, "n_estimated", fit->n_free);
      hol_json_add_number (json, "sse", fit->sse);
      hol_json_add_number (json, "aicc", fit->aicc);
      hol_json_add_number (json, "delta_aicc", rank->delta_aicc);
      hol_json_add_number (json, "weight", rank->weight);
      hol_json_add_number (json, "log_likelihood", fit->log_likelihood);
      hol_json_add_text (json, "quality", hol_quality_get_id (fit->quality));
      json_builder_end_object (json);
    }
  json_builder_end_array (json);
  hol_json_add_text (json, "ranking_verdict", finding);
}

gboolean
hol_fit_report_json (GPtrArray *fits, GError **error)
{
  const HolFit *fit = g_ptr_array_index (fits, 0);
  const HolFitProblem *problem = fit->problem;
  g_autoptr (JsonBuilder) json = json_builder_new ();

  json_builder_begin_object (json);
  hol_json_add_text (json, "version", HOL_VERSION);
  hol_json_add_text (json, "model", problem->schema->id);
  hol_json_add_text (json, "residuals", HOL_RESIDUALS_WORDS[problem->residuals]);
  hol_json_add_text (json, "zeros",
                     problem->residuals != HOL_RESIDUALS_RAW ? HOL_ZEROS_WORDS[problem->zeros]
                                                             : NULL);
  hol_json_add_number (json, "from", fit->start_time);
  hol_json_add_number (json, "to", fit->end_time);
  hol_json_add_int (json, "n", fit->n);
  hol_json_add_int (json, "n_estimated", fit->n_free);
  hol_json_add_number (json, "sse", fit->sse);
  hol_json_add_number (json, "aicc", fit->aicc);
  hol_json_add_number (json, "log_likelihood", fit->log_likelihood);
  if (problem->n_particles > 0)
    {
      hol_json_begin_object (json, "particles");
      hol_json_add_int (json, "n", problem->n_particles);
      hol_json_add_number (json, "log_likelihood", fit->exact_log_likelihood);
      hol_json_add_number (json, "se", fit->exact_log_likelihood_se);
      json_builder_end_object (json);
    }

  add_estimates (json, "parameters", fit, FALSE);
  add_estimates (json, "initial", fit, TRUE);
  add_by_state (json, "noise", fit, add_noise);
  add_estimate (json, "period", &fit->period);
  add_covariance (json, fit);
  add_by_state (json, "r2", fit, add_r2);
  add_by_state (json, "states", fit, add_state);
  hol_json_add_text (json, "quality", hol_quality_get_id (fit->quality));
  hol_json_add_text (json, "verdict", fit->verdict);
  add_sentences (json, "warnings", fit->warnings);
  add_sentences (json, "notes", fit->notes);
  add_predictions (json, fit);

  if (fits->len > 1)
    add_ranking (json, fits);
  json_builder_end_object (json);
  return hol_output_json (json, error);
}
