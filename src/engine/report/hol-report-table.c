/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-accounts.h"
#include "hol-report-private.h"

#include <render/figures/hol-fit-figure.h>
#include <render/figures/hol-run-charts.h>

void
hol_report_add_columns (HolReport *self, const HolSeries *table)
{
  g_autoptr (GPtrArray) rows = hol_rows_new ();
  guint n_rows = hol_series_get_n_rows (table);

  if (n_rows == 0)
    return;

  hol_rows_add (rows, _ ("Column"), _ ("Unit"), _ ("Values"), _ ("Mean"), _ ("Minimum"),
                _ ("Maximum"));

  /* Fitted rates are per this unit, which a table of dates does not show. */
  if (table->time_label != NULL && table->time_unit != NULL)
    hol_rows_add (rows, table->time_label, table->time_unit, hol_format_number (n_rows).text, "",
                  hol_format_rounded (hol_series_get_times (table)[0], 8).text,
                  hol_format_rounded (hol_series_get_times (table)[n_rows - 1], 8).text);
  for (guint i = 0; i < table->columns->len; i++)
    {
      const HolSeriesColumn *column = hol_series_get_column (table, i);
      const double *values = hol_series_column_get_values (column);
      double low = NAN, high = NAN;
      HolTally tally = { 0 };

      for (guint row = 0; row < n_rows; row++)
        {
          hol_tally_add (&tally, values[row]);
          low = fmin (low, values[row]);
          high = fmax (high, values[row]);
        }
      if (column->levels == NULL)
        hol_rows_add (rows, column->label, column->unit != NULL ? column->unit : "",
                      hol_format_number (tally.n).text,
                      hol_report_format (hol_tally_get_value (&tally)).text,
                      hol_report_format (low).text, hol_report_format (high).text);
    }

  hol_article_add_format (self->article, _ ("The table has %u rows, from time %s to %s:"), n_rows,
                          hol_format_rounded (hol_series_get_times (table)[0], 8).text,
                          hol_format_rounded (hol_series_get_times (table)[n_rows - 1], 8).text);
  hol_article_add_table (self->article, rows, "llrrrr");
}

static const char *
describe_method (const HolFit *fit)
{
  if (fit->is_least_squares)
    return _ ("The equations were taken as exact, and fitted by least squares from many starts.");
  if (fit->problem->noise == HOL_NOISE_OBSERVATION)
    return _ ("The equations were taken as exact, and fitted by maximum likelihood from many "
              "starts.");
  if (!hol_system_has (fit->problem->system, HOL_SYSTEM_CONTINUOUS))
    return _ ("Each step of the map was taken to add noise of standard deviation σ to each "
              "population’s logarithm. The likelihood came from an extended Kalman filter, and was "
              "maximized from many starts.");
  return _ ("Each population x was taken to follow d ln x = (f/x) dt + σ dW, where f is its rate "
            "in the equations. The likelihood came from an extended Kalman filter, and was "
            "maximized from many starts.");
}

/* See docs/fitting-method.md. */
static const char *
describe_intervals (const HolFit *fit)
{
  return hol_system_has (fit->problem->system, HOL_SYSTEM_EVENTLESS)
             ? _ ("The intervals are from the profile likelihood.")
             : _ ("The intervals are from the profile likelihood, or from the standard errors if a "
                  "state sets off events.");
}

static void
append_number (GString *line, const char *option, double value)
{
  if (isfinite (value))
    hol_line_append (line, option, "%s", hol_format_number (value).text);
}

static void
append_assignment (
    GString *line, const char *option, const char *prefix, const char *id, double value)
{
  if (!isnan (value))
    hol_line_append (line, option, "%s%s=%s", prefix, id, hol_format_number (value).text);
}

static void
append_quantity (GString *line, const HolFitProblem *problem, guint quantity)
{
  const char *id = hol_fit_problem_get_quantity (problem, quantity)->id;
  gboolean is_state = quantity < hol_system_get_n_states (problem->system);
  const HolSeriesColumn *column;
  guint n = 0;

  for (; (column = hol_fit_problem_get_column (problem, quantity, n)) != NULL; n++)
    hol_line_append (line, "--map", "%s=%s", id, column->id);
  if (n == 0 && is_state)
    hol_line_append (line, "--map", "%s=", id);
  append_assignment (line, "--fix", "sigma_", id, is_state ? problem->sigmas[quantity] : NAN);
  append_assignment (line, "--fix", "tau_", id, problem->taus[quantity]);
}

static void
append_setting (GString *line, const HolParam *param, const HolFitSetting *setting)
{
  const char *id = param->name.id;

  if (setting->covariate != NULL)
    hol_line_append (line, "--map", "%s=%s", id, setting->covariate->id);
  append_assignment (line, "--fix", "", id, setting->fixed);
  append_assignment (line, "--start", "", id, setting->start);
  if (setting->low != param->min || setting->high != param->max)
    hol_line_append (line, "--bounds", "%s=%s:%s", id,
                     isfinite (setting->low) ? hol_format_number (setting->low).text : "",
                     isfinite (setting->high) ? hol_format_number (setting->high).text : "");
  if (setting->is_separate)
    hol_line_append (line, "--separate", "%s", id);
}

static void
append_rules (GString *line, const HolFit *fit)
{
  const HolFitProblem *problem = fit->problem;
  const HolSeries *forecast = fit->parts->forecast;
  guint n_ahead = forecast != NULL ? hol_series_get_n_rows (forecast) : 0;

  hol_line_append (line, "--noise", "%s", HOL_NOISE_WORDS[problem->noise]);
  if (problem->residuals != HOL_RESIDUALS_LOG)
    hol_line_append (line, "--residuals", "%s", HOL_RESIDUALS_WORDS[problem->residuals]);
  else if (problem->zeros != HOL_ZEROS_KEEP)
    hol_line_append (line, "--zeros", "%s", HOL_ZEROS_WORDS[problem->zeros]);
  else if (problem->counts != HOL_COUNTS_IF_ZEROS)
    hol_line_append (line, "--counts", "%s", HOL_COUNTS_WORDS[problem->counts]);
  if (hol_series_find_groups (problem->data) != NULL)
    hol_line_append (line, "--group", "%s", problem->groups != NULL ? problem->groups->id : "none");

  append_number (line, "--from", problem->from);
  append_number (line, "--to", problem->to);
  append_number (line, "--origin",
                 problem->origin == HOL_ORIGIN_AT_FIRST_VALUE ? fit->start_time : problem->origin);
  append_number (line, "--holdout", problem->holdout);
  append_number (line, "--forecast",
                 n_ahead > 0 ? hol_series_get_times (forecast)[n_ahead - 1] : NAN);
  append_number (line, "--particles", problem->n_particles > 0 ? problem->n_particles : NAN);
}

static void
add_command (HolReport *self, const HolModel *model, const HolFit *fit)
{
  const HolFitProblem *problem = fit->problem;
  GString *lines = hol_report_begin_table_command (self, "fit", model);

  for (guint i = 0; i < hol_fit_problem_get_n_quantities (problem); i++)
    append_quantity (lines, problem, i);
  for (guint i = 0; i < hol_list_length (&problem->schema->params); i++)
    append_setting (lines, hol_list_get (&problem->schema->params, i), &problem->settings[i]);
  append_rules (lines, fit);
  hol_report_add_commands (self, lines);
}

static int
compare_keys (gconstpointer a, gconstpointer b)
{
  return strcmp (a, b);
}

/* All that can be said without the model. */
static void
add_saved_estimates (HolReport *self, GHashTable *values)
{
  g_autoptr (GList) keys = g_list_sort (g_hash_table_get_keys (values), compare_keys);
  g_autoptr (GPtrArray) rows = hol_rows_new ();

  hol_rows_add (rows, "", _ ("Estimate"), _ ("Std. error"));
  for (GList *key = keys; key != NULL; key = key->next)
    if (g_str_has_prefix (key->data, "value."))
      {
        const char *id = (char *) key->data + strlen ("value.");

        hol_rows_add (rows, id,
                      hol_report_format (hol_dict_get_number (values, "value.", id, NAN)).text,
                      hol_report_format (hol_dict_get_number (values, "se.", id, NAN)).text);
      }
  hol_article_add_table (self->article, rows, "lrr");
  hol_article_add_text (self->article, hol_dict_get (values, "", "verdict"));
}

static void
add_fit (HolReport *self, const HolStoredItem *item, const HolStoredFit *stored, GPtrArray *fits)
{
  g_autofree char *heading = g_strdup_printf (_ ("Fit of %s"), stored->model.id);
  g_autoptr (HolFitProblem) problem = NULL;
  g_autoptr (GError) error = NULL;
  g_autofree char *caption = NULL;
  HolFit *fit = NULL;
  HolModel *model;

  hol_article_add_heading (self->article, HOL_REPORT_PART_LEVEL, heading);
  model = hol_report_use_model (self, &stored->model);
  if (model != NULL && hol_fit_check_system (model->system, model->schema->id, &error))
    {
      problem = hol_stored_fit_pose (stored, model, item->table);
      fit = hol_fit_new (problem, self->progress.cancellable, self->progress.func,
                         self->progress.user_data, &error);
    }
  if (error != NULL)
    hol_article_add_format (self->article, _ ("It could not be fitted: %s"), error->message);
  if (fit == NULL)
    {
      add_saved_estimates (self, stored->values);
      return;
    }

  caption = g_strdup_printf (_ ("%s fitted to %s."), model->schema->name, item->name);
  g_ptr_array_insert (fits, 0, fit);
  hol_article_add_format (self->article, "%s %s", describe_method (fit), describe_intervals (fit));
  hol_article_add_fit (self->article, fit);
  hol_article_add_figure (self->article, hol_figure_new_for_fit (fit, TRUE), caption);
  add_command (self, model, fit);
}

gboolean
hol_report_add_table (HolReport *self, const HolStoredItem *item, GError **error)
{
  g_autoptr (GPtrArray) fits = g_ptr_array_new_with_free_func ((GDestroyNotify) hol_fit_unref);
  g_autoptr (HolSeries) populations = hol_series_dup_populations (item->table);

  hol_report_add_columns (self, item->table);

  /* The last is the one that the window shows. */
  for (guint i = item->fits->len; i-- > 0;)
    add_fit (self, item, item->fits->pdata[i], fits);
  if (fits->len > 1)
    {
      hol_article_add_heading (self->article, HOL_REPORT_PART_LEVEL, _ ("Choice of model"));
      hol_article_add_ranking (self->article, fits);
    }

  if (fits->len == 0 && populations->columns->len > 0)
    {
      g_autoptr (HolChart) chart = hol_chart_new_populations (NULL, populations, HOL_TRACE_POINTS);
      g_autofree char *caption = g_strdup_printf ("%s.", item->name);

      hol_article_add_figure (self->article, hol_figure_new_for_chart (chart), caption);
    }
  return TRUE;
}
