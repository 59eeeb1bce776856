/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-fit-tables.h"

#include <analysis/fit/hol-ranking.h>
#include <glib/gi18n.h>
#include <math.h>

/* An end that could not be computed is a question mark, which a warning explains. */
static HolNumberText
format_end (double end)
{
  return isnan (end)   ? (HolNumberText){ "?" }
         : isinf (end) ? end > 0 ? (HolNumberText){ "∞" } : (HolNumberText){ "−∞" }
                       : hol_format_cell (end, 3);
}

static void
add_estimate (HolTextGrid *grid, const char *label, const char *unit, const HolEstimate *estimate)
{
  g_autofree char *interval = g_strdup_printf ("%s – %s", format_end (estimate->low).text,
                                               format_end (estimate->high).text);
  g_autofree char *name =
      unit != NULL ? g_strdup_printf ("%s (%s)", label, unit) : g_strdup (label);

  hol_text_grid_add_row (grid, name, hol_format_cell (estimate->value, 4).text,
                         estimate->has_interval ? interval
                                                : hol_estimate_status_get_label (estimate->status));
}

static void
add_param (HolTextGrid *grid, const HolEstimate *estimate)
{
  const char *label =
      estimate->state != NULL ? estimate->state->name.label : estimate->param->name.label;
  g_autofree char *own =
      g_strdup_printf ("%s, %s", label, estimate->group != NULL ? estimate->group : "");

  /* A species that is absent has no row. */
  if (estimate->group == NULL || estimate->status != HOL_ESTIMATE_FIXED || estimate->value != 0)
    add_estimate (grid, estimate->group != NULL ? own : label, estimate->param->unit, estimate);
}

static void
add_noises (HolTextGrid *grid, const HolFit *fit, gboolean are_sigmas)
{
  gboolean has_heading = FALSE;

  for (const HolAgreement *it = fit->agreements; it < fit->agreements + fit->n_agreements; it++)
    {
      const HolEstimate *noise = are_sigmas ? &it->sigma : &it->tau;

      if (noise->status == HOL_ESTIMATE_FIXED && !(noise->value > 0))
        continue;
      if (!has_heading)
        hol_text_grid_add_heading (grid, are_sigmas ? _ ("Process noise, σ")
                                                    : _ ("Observation noise, τ"));
      has_heading = TRUE;
      add_estimate (grid, it->name->label, NULL, noise);
    }
}

static void
add_estimates (HolTextGrid *grid, const HolFit *fit)
{
  /* xgettext:no-c-format */
  const char *interval = _ ("95% interval");

  hol_text_grid_add_heading (grid, _ ("Rates"), _ ("Value"), interval);
  for (guint i = 0; i < fit->n_estimates; i++)
    if (fit->estimates[i].state == NULL)
      add_param (grid, &fit->estimates[i]);
  if (!isnan (fit->period.value))
    add_estimate (grid, fit->has_limit_cycle ? _ ("Period") : _ ("Period of small cycles"),
                  fit->problem->data->time_unit, &fit->period);

  for (guint i = 0; i < fit->n_estimates; i++)
    if (fit->estimates[i].state != NULL)
      {
        if (i == 0 || fit->estimates[i - 1].state == NULL)
          hol_text_grid_add_heading (grid, _ ("Initial"));
        add_param (grid, &fit->estimates[i]);
      }

  add_noises (grid, fit, TRUE);
  add_noises (grid, fit, FALSE);
}

void
hol_fit_tables_show_estimates (HolTextGrid *grid, const HolFit *fit)
{
  hol_text_grid_begin (grid);
  if (fit != NULL)
    add_estimates (grid, fit);
  hol_text_grid_end (grid);
}

static void
add_figure (HolTextGrid *grid, const char *format, const HolAgreement *agreement, double value)
{
  g_autofree char *name = hol_fill_in_name (format, agreement->column->label);

  if (!isnan (value))
    hol_text_grid_add_row (grid, name, hol_format_cell (value, 3).text);
}

static void
add_agreement (HolTextGrid *grid, const HolFit *fit)
{
  for (const HolAgreement *it = fit->agreements; it < fit->agreements + fit->n_agreements; it++)
    if (it->column != NULL)
      {
        add_figure (grid, _ ("R² of %s"), it, it->ahead.n == 0 ? it->r2 : NAN);
        add_figure (grid, _ ("Skill for %s, one row ahead"), it, hol_score_get_skill (&it->ahead));
        add_figure (grid, _ ("Skill for %s, held out"), it, hol_score_get_skill (&it->held_out));
        add_figure (grid, _ ("Process’s share of the noise in %s"), it, it->process_share);
      }

  hol_text_grid_add_row (grid, _ ("Values used"), hol_format_cell (fit->n, 9).text);
  if (fit->is_least_squares)
    hol_text_grid_add_row (grid, _ ("Sum of squares"), hol_format_cell (fit->sse, 6).text);
  else
    hol_text_grid_add_row (grid, _ ("Log-likelihood"),
                           hol_format_cell (fit->log_likelihood, 6).text);
  if (!isnan (fit->exact_log_likelihood))
    {
      g_autofree char *exact =
          g_strdup_printf ("%s ± %s", hol_format_cell (fit->exact_log_likelihood, 5).text,
                           hol_format_cell (fit->exact_log_likelihood_se, 2).text);

      hol_text_grid_add_row (grid, _ ("By particles"), exact);
    }
  hol_text_grid_add_row (grid, _ ("AICc"), hol_format_cell (fit->aicc, 4).text);
}

void
hol_fit_tables_show_agreement (HolTextGrid *grid, const HolFit *fit)
{
  hol_text_grid_begin (grid);
  if (fit != NULL)
    add_agreement (grid, fit);
  hol_text_grid_end (grid);
}

char *
hol_fit_tables_show_ranking (HolTextGrid *grid, GPtrArray *fits)
{
  g_autoptr (GArray) ranks = fits != NULL && fits->len > 1 ? hol_rank_fits (fits) : NULL;

  hol_text_grid_begin (grid);
  if (ranks != NULL)
    hol_text_grid_add_heading (grid, _ ("Models tried"), _ ("ΔAICc"), _ ("Weight"));
  for (guint i = 0; ranks != NULL && i < ranks->len; i++)
    {
      const HolRank *rank = &g_array_index (ranks, HolRank, i);

      hol_text_grid_add_row (grid, rank->fit->problem->schema->name,
                             hol_format_cell (rank->delta_aicc, 3).text,
                             hol_format_cell (rank->weight, 2).text);
    }
  hol_text_grid_end (grid);
  return ranks != NULL ? hol_ranks_describe (ranks) : NULL;
}
