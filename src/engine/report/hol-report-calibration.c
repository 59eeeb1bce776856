/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-accounts.h"
#include "hol-report-private.h"

#include <engine/calibration/hol-stored-calibration.h>
#include <engine/input/hol-series-input.h>
#include <render/figures/hol-calibration-figure.h>

static const HolFactor *
get_prior (const HolPosterior *posterior, guint index)
{
  return ((const HolMarginal *) posterior->marginals->pdata[index])->prior;
}

static gboolean
is_estimated (const HolPosterior *posterior, const char *id)
{
  for (guint i = 0; i < posterior->n_params; i++)
    if (g_str_equal (get_prior (posterior, i)->id, id))
      return TRUE;
  return FALSE;
}

static HolRecipe *
use_base (HolReport *self,
          const HolStoredItem *item,
          const char *key,
          const HolPosterior *posterior)
{
  HolRecipe *base = hol_report_use_setting (self, hol_dict_get (item->settings, "", key));

  for (guint i = 0; base != NULL && i < posterior->n_params; i++)
    hol_recipe_forget_value (base, get_prior (posterior, i)->id);
  return base;
}

static void
add_method (HolReport *self, const HolCalibrationRules *rules)
{
  g_autofree char *seed = g_strdup_printf ("%" G_GUINT64_FORMAT, rules->seed);

  hol_article_add_format (
      self->article,
      _ ("The parameters were estimated by approximate Bayesian computation. The runs were a Latin "
         "hypercube over the ranges below, which are the priors, with seed %s and errors of "
         "counting of up to %s. Those whose summaries were most like the data’s were kept, and "
         "adjusted by regression.%s"),
      seed, hol_format_number (rules->max_tau).text,
      rules->is_relative ? _ (" Each population was divided by its mean.") : "");
}

static void
append_maps (GString *lines, const HolSeries *table, const HolSeries *data, const HolSchema *schema)
{
  for (guint i = 0; i < hol_list_length (&schema->observables); i++)
    {
      const char *id = ((const HolNamed *) hol_list_get (&schema->observables, i))->id;
      const HolSeriesColumn *compared = hol_series_find_column (data, id);
      const char *column = "";

      for (guint j = 0; compared != NULL && j < table->columns->len; j++)
        if (g_str_equal (hol_series_get_column (table, j)->label, compared->label))
          column = hol_series_get_column (table, j)->id;

      /* An observable takes a column with its own name unless it is told not to. */
      if (compared != NULL || hol_series_find_column (table, id) != NULL)
        hol_line_append (lines, "--map", "%s=%s", id, column);
    }
}

static void
append_rules (GString *lines, const HolCalibrationRules *rules, double time_scale)
{
  hol_line_append (lines, "--samples", "%" G_GUINT64_FORMAT, rules->n_samples);
  hol_line_append (lines, "--seed", "%" G_GUINT64_FORMAT, rules->seed);
  hol_line_append (lines, "--max-tau", "%s", hol_format_number (rules->max_tau).text);
  if (rules->burn_in > 0)
    hol_line_append (lines, "--burn-in", "%" G_GUINT64_FORMAT, rules->burn_in);
  if (time_scale != 1)
    hol_line_append (lines, "--time-scale", "%s", hol_format_number (time_scale).text);
  if (rules->is_relative)
    g_string_append (lines, " --relative");
}

/* Each --set goes to every model with that parameter. */
static gboolean
can_share_options (const HolRecipe *base, const HolRecipe *rival)
{
  const HolList *params = &rival->model->schema->params;

  for (guint i = 0; i < hol_list_length (params); i++)
    {
      const HolParam *own = hol_list_get (params, i);
      const HolParam *other = hol_list_find (&base->model->schema->params, own->name.id);

      if (other != NULL && base->values[other->name.index] != rival->values[i]
          && (base->values[other->name.index] != other->default_value
              || rival->values[i] != own->default_value))
        return FALSE;
    }
  return !g_str_equal (base->model->schema->id, rival->model->schema->id);
}

/* @rival is NULL for none. */
static void
add_command (HolReport *self,
             const HolStoredItem *item,
             const HolCalibration *result,
             const HolRecipe *base,
             const HolRecipe *rival)
{
  const HolPosterior *first = hol_calibration_get_posterior (result, 0);
  HolCalibrationRules rules = hol_calibration_rules_read (item->settings, HOL_RESULT_PREFIX);
  HolClockRatio ratio = hol_series_compare_clocks (item->table, base->model->schema);
  gboolean has_rival = rival != NULL && can_share_options (base, rival);
  GString *lines = hol_report_begin_table_command (self, "calibrate", base->model);

  append_maps (lines, item->table, result->data, base->model->schema);
  hol_line_append_start (lines, base);
  for (guint i = 0; i < first->n_params; i++)
    hol_line_append_factor (lines, get_prior (first, i));

  if (has_rival)
    {
      const HolPosterior *second = hol_calibration_get_posterior (result, 1);
      g_autofree char *name = hol_report_name_model (self, rival->model);

      hol_line_append (lines, "--versus", "%s", name);
      hol_line_append_start (lines, rival);
      for (guint i = 0; i < second->n_params; i++)
        if (!is_estimated (first, get_prior (second, i)->id))
          hol_line_append_factor (lines, get_prior (second, i));
    }
  if (result->posteriors->len > (has_rival ? 2 : 1))
    hol_article_add_text (self->article, _ ("The command leaves out a rival."));

  append_rules (lines, &rules, rules.time_scale > 0 ? rules.time_scale : ratio.from / ratio.to);
  if (hol_series_find_groups (item->table) != NULL)
    g_string_append (lines, " --pool");
  hol_line_append (lines, "-o", "calibration-%u", self->item + 1);
  hol_report_add_commands (self, lines);
}

gboolean
hol_report_add_calibration (HolReport *self, const HolStoredItem *item, GError **error)
{
  const char *text = hol_dict_get (item->settings, "", HOL_RESULT_KEY);
  g_autoptr (HolCalibration) result =
      text != NULL ? hol_calibration_parse (text, item->table, NULL) : NULL;
  HolCalibrationRules rules = hol_calibration_rules_read (item->settings, HOL_RESULT_PREFIX);
  g_autofree char *caption = NULL;
  g_autoptr (HolRecipe) base = NULL;
  g_autoptr (HolRecipe) rival = NULL;

  hol_report_add_columns (self, item->table);
  if (result == NULL)
    {
      hol_article_add_text (self->article, _ ("This has no results yet."));
      return TRUE;
    }

  base = use_base (self, item, HOL_ESTIMATES_KEY, hol_calibration_get_posterior (result, 0));
  if (result->posteriors->len > 1)
    rival = use_base (self, item, HOL_RIVAL_KEY, hol_calibration_get_posterior (result, 1));

  add_method (self, &rules);
  if (base != NULL)
    hol_report_add_recipe (self, base);
  hol_article_add_calibration (self->article, result);
  caption = g_strdup_printf (_ ("%s: the data among runs from the posterior, and each parameter’s "
                                "posterior, with its prior dashed."),
                             item->name);
  hol_article_add_figure (self->article, hol_figure_new_for_calibration (result), caption);
  if (base != NULL)
    add_command (self, item, result, base, rival);
  return TRUE;
}
