/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-accounts.h"

#include <analysis/fit/hol-ranking.h>
#include <glib/gi18n-lib.h>
#include <holling/host/hol-text.h>
#include <math.h>

/* A longer forecast is shown by this many of its rows. */
#define MAX_FORECAST_ROWS 20

static const char *
describe_rules (const HolFit *fit)
{
  const HolFitProblem *problem = fit->problem;
  const char *noises[] = { _ ("process and observation noise"), _ ("observation noise alone"),
                           _ ("process noise alone") };

  if (!fit->is_least_squares)
    return noises[problem->noise];
  if (problem->residuals == HOL_RESIDUALS_RAW)
    return _ ("raw residuals");
  return problem->zeros == HOL_ZEROS_LOG1P ? _ ("log1p residuals") : _ ("log residuals");
}

static void
add_heading (HolArticle *self, const HolFit *fit)
{
  g_autoptr (GString) text = g_string_new (NULL);

  g_string_append_printf (text, _ ("%s fitted to %s\n"), fit->problem->schema->name,
                          fit->problem->data->title);
  g_string_append_printf (text, _ ("%u values from time %s to %s, with %s\n"), fit->n,
                          hol_format_rounded (fit->start_time, 8).text,
                          hol_format_rounded (fit->end_time, 8).text, describe_rules (fit));
  for (guint i = 0; i < fit->notes->len; i++)
    g_string_append_printf (text, "%s\n", (char *) fit->notes->pdata[i]);
  hol_article_add_text (self, text->str);
}

static void
add_estimate (GPtrArray *rows, const char *name, const HolEstimate *estimate, const char *remark)
{
  g_autofree char *interval = hol_estimate_describe_interval (estimate, 4);

  hol_rows_add (rows, name, hol_format_rounded (estimate->value, 6).text,
                isfinite (estimate->se) ? hol_format_rounded (estimate->se, 3).text : "", interval,
                remark != NULL ? remark : hol_estimate_status_get_label (estimate->status));
}

/* A noise of 0 is an ordinary answer, and is not called collapsed. */
static void
add_noise (GPtrArray *rows,
           const char *prefix,
           const HolAgreement *agreement,
           const HolEstimate *noise)
{
  g_autofree char *name = g_strconcat (prefix, agreement->name->id, NULL);

  if (noise->status != HOL_ESTIMATE_FIXED || noise->value > 0)
    add_estimate (rows, name, noise, noise->status == HOL_ESTIMATE_COLLAPSED ? "" : NULL);
}

static void
add_estimates (HolArticle *self, const HolFit *fit)
{
  g_autoptr (GPtrArray) rows = hol_rows_new ();
  /* xgettext:no-c-format */
  const char *interval_heading = _ ("95% interval");

  hol_rows_add (rows, "", _ ("Estimate"), _ ("Std. error"), interval_heading, "");
  for (guint i = 0; i < fit->n_estimates; i++)
    {
      g_autofree char *id = hol_estimate_dup_id (&fit->estimates[i]);
      g_autofree char *initial = g_strdup_printf (_ ("%s (initial)"), id);

      add_estimate (rows, fit->estimates[i].state != NULL ? initial : id, &fit->estimates[i], NULL);
    }

  for (guint i = 0; i < fit->n_agreements && !fit->is_least_squares; i++)
    add_noise (rows, "sigma_", &fit->agreements[i], &fit->agreements[i].sigma);
  for (guint i = 0; i < fit->n_agreements && !fit->is_least_squares; i++)
    add_noise (rows, "tau_", &fit->agreements[i], &fit->agreements[i].tau);
  if (!isnan (fit->period.value))
    add_estimate (rows, "period", &fit->period,
                  fit->has_limit_cycle ? _ ("of the limit cycle") : _ ("of small cycles"));

  hol_article_add_table (self, rows, "lrrll");
}

static char *
join_columns (const HolFit *fit, guint quantity)
{
  GString *text = g_string_new (NULL);
  const HolSeriesColumn *column;

  for (guint i = 0; (column = hol_fit_problem_get_column (fit->problem, quantity, i)) != NULL; i++)
    g_string_append_printf (text, "%s%s", i > 0 ? ", " : "", column->id);
  if (text->len == 0)
    g_string_assign (text, _ ("(not observed)"));
  return g_string_free (text, FALSE);
}

static void
add_agreements (HolArticle *self, const HolFit *fit)
{
  g_autoptr (GPtrArray) rows = hol_rows_new ();
  gboolean is_filtered = fit->problem->noise != HOL_NOISE_OBSERVATION;

  hol_rows_add (rows, _ ("State"), _ ("Column"), _ ("Values"),
                is_filtered ? C_ ("forecast", "Skill") : _ ("R²"), is_filtered ? _ ("Noise") : "");
  for (guint i = 0; i < fit->n_agreements; i++)
    {
      const HolAgreement *agreement = &fit->agreements[i];
      g_autofree char *columns = join_columns (fit, i);
      g_autofree char *shares = hol_agreement_describe_noise (agreement);

      if (hol_agreement_is_shown (agreement))
        hol_rows_add (rows, agreement->name->id, columns, hol_format_number (agreement->n).text,
                      hol_format_rounded (
                          is_filtered ? hol_score_get_skill (&agreement->ahead) : agreement->r2, 3)
                          .text,
                      shares);
    }

  hol_article_add_table (self, rows, "llrrl");
}

static void
add_likelihood (HolArticle *self, const HolFit *fit)
{
  g_autoptr (GString) text = g_string_new (NULL);

  g_string_append_printf (
      text,
      fit->is_least_squares ? _ ("Sum of squares %s, AICc %s\n")
                            : _ ("Log-likelihood %s, AICc %s\n"),
      hol_format_rounded (fit->is_least_squares ? fit->sse : fit->log_likelihood, 6).text,
      hol_format_rounded (fit->aicc, 5).text);
  if (!isnan (fit->exact_log_likelihood))
    g_string_append_printf (text, _ ("By particles it is %s, with a standard error of %s\n"),
                            hol_format_rounded (fit->exact_log_likelihood, 6).text,
                            hol_format_rounded (fit->exact_log_likelihood_se, 2).text);
  hol_article_add_text (self, text->str);
}

static void
add_holdout (HolArticle *self, const HolFit *fit)
{
  g_autoptr (GPtrArray) rows = hol_rows_new ();

  hol_rows_add (rows, _ ("State"), _ ("Values"), _ ("Model"), _ ("Last value"), _ ("Mean"),
                _ ("In the band"));
  for (guint i = 0; i < fit->n_agreements; i++)
    {
      const HolScore *score = &fit->agreements[i].held_out;

      if (score->n > 0)
        hol_rows_add (
            rows, fit->agreements[i].name->id, hol_format_number (score->n).text,
            hol_format_rounded (score->model, 3).text, hol_format_rounded (score->last, 3).text,
            hol_format_rounded (score->mean, 3).text, hol_format_number (score->n_covered).text);
    }

  hol_article_add_format (self, _ ("Root mean square errors of forecasts from time %s:"),
                          hol_format_rounded (fit->end_time, 8).text);
  hol_article_add_table (self, rows, "lrrrrr");
}

/* The headings, if @row is negative. */
static void
add_forecast_row (GPtrArray *rows, const HolFit *fit, const HolSeries *forecast, int row)
{
  g_autoptr (GStrvBuilder) cells = g_strv_builder_new ();

  g_strv_builder_add (cells,
                      row < 0 ? _ ("Time")
                              : hol_format_rounded (hol_series_get_times (forecast)[row], 8).text);
  for (const HolAgreement *it = fit->agreements; it < fit->agreements + fit->n_agreements; it++)
    if (it->column != NULL && row < 0)
      g_strv_builder_add_many (cells, it->name->id, "", NULL);
    else if (it->column != NULL)
      {
        g_autofree char *band = g_strdup_printf (
            _ ("%s to %s"),
            hol_format_rounded (hol_agreement_get_values (it, forecast, "_low")[row], 3).text,
            hol_format_rounded (hol_agreement_get_values (it, forecast, "_high")[row], 3).text);

        g_strv_builder_add_many (
            cells,
            hol_format_rounded (hol_agreement_get_values (it, forecast, "_median")[row], 4).text,
            band, NULL);
      }
  g_ptr_array_add (rows, g_strv_builder_end (cells));
}

static void
add_forecast (HolArticle *self, const HolFit *fit, const HolFitPart *part)
{
  g_autoptr (GPtrArray) rows = hol_rows_new ();
  g_autoptr (GString) alignment = g_string_new ("r");
  int n = (int) hol_series_get_n_rows (part->forecast);
  int stride = (n + MAX_FORECAST_ROWS - 1) / MAX_FORECAST_ROWS;

  add_forecast_row (rows, fit, part->forecast, -1);
  for (int row = (n - 1) % stride; row < n; row += stride)
    add_forecast_row (rows, fit, part->forecast, row);
  for (guint i = 0; i < fit->n_agreements; i++)
    g_string_append (alignment, "rl");

  if (part->name != NULL)
    hol_article_add_format (self, _ ("Forecast for %s, with the band for 95%% of new values:"),
                            part->name);
  else
    hol_article_add_format (self, _ ("Forecast, with the band for 95%% of new values:"));
  hol_article_add_table (self, rows, alignment->str);
}

void
hol_article_add_ranking (HolArticle *self, GPtrArray *fits)
{
  g_autoptr (GArray) ranks = hol_rank_fits (fits);
  g_autoptr (GPtrArray) rows = hol_rows_new ();
  g_autofree char *finding = hol_ranks_describe (ranks);
  gboolean has_squares = ((HolFit *) fits->pdata[0])->is_least_squares;

  hol_rows_add (rows, _ ("Model"), _ ("Estimates"),
                has_squares ? _ ("Sum of squares") : _ ("Log-likelihood"), _ ("AICc"), _ ("ΔAICc"),
                _ ("Weight"), "");
  for (guint i = 0; i < ranks->len; i++)
    {
      const HolRank *rank = &g_array_index (ranks, HolRank, i);
      const HolFit *fit = rank->fit;

      hol_rows_add (
          rows, fit->problem->schema->id, hol_format_number (fit->n_free).text,
          hol_format_rounded (has_squares ? fit->sse : fit->log_likelihood, 6).text,
          hol_format_rounded (fit->aicc, 5).text, hol_format_rounded (rank->delta_aicc, 3).text,
          hol_format_rounded (rank->weight, 2).text, hol_quality_get_label (fit->quality));
    }

  hol_article_add_text (self, _ ("Ranked by AICc, the best first:"));
  hol_article_add_table (self, rows, "lrrrrrl");
  hol_article_add_text (self, finding);
}

void
hol_article_add_fit (HolArticle *self, const HolFit *fit)
{
  add_heading (self, fit);
  add_estimates (self, fit);
  add_agreements (self, fit);
  add_likelihood (self, fit);
  hol_article_add_text (self, fit->verdict);
  hol_article_add_list (self, HOL_BLOCK_LIST, fit->warnings->pdata, fit->warnings->len);

  if (fit->parts->held_out != NULL)
    add_holdout (self, fit);
  for (guint i = 0; i < fit->n_parts; i++)
    if (fit->parts[i].forecast != NULL && hol_series_get_n_rows (fit->parts[i].forecast) > 0)
      add_forecast (self, fit, &fit->parts[i]);
}
