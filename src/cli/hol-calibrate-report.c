/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "hol-calibrate-report.h"
#include "hol-output.h"

#include <glib/gi18n.h>

static void
append_estimates (GString *text, const HolPosterior *posterior)
{
  g_autoptr (GPtrArray) rows = hol_rows_new ();

  hol_rows_add (rows, _ ("Parameter"), _ ("Median"), _ ("95% interval"), _ ("Range"), "");
  for (guint i = 0; i < posterior->marginals->len; i++)
    {
      const HolMarginal *marginal = posterior->marginals->pdata[i];
      g_auto (GStrv) cells = hol_marginal_to_cells (marginal);

      hol_rows_add (rows, marginal->prior->id, cells[1], cells[2], cells[3], cells[0]);
    }
  g_string_append_c (text, '\n');
  hol_append_columns (text, rows, "", "lrrrl");
}

static void
append_odds (GString *text, const HolCalibration *calibration)
{
  g_autoptr (GPtrArray) rows = hol_rows_new ();
  g_autofree char *odds = hol_calibration_describe_odds (calibration);

  hol_rows_add (rows, _ ("Model"), _ ("Estimated"), _ ("Probability"), _ ("Makes such data"));
  for (guint i = 0; i < calibration->posteriors->len; i++)
    g_ptr_array_add (rows, hol_posterior_to_cells (hol_calibration_get_posterior (calibration, i)));
  g_string_append_c (text, '\n');
  hol_append_columns (text, rows, "", "lrrl");
  g_string_append_printf (text, "\n%s\n", odds);
}

gboolean
hol_calibrate_report_text (const HolCalibration *calibration, GError **error)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *heading = hol_calibration_describe (calibration);
  g_autofree char *check = hol_calibration_describe_check (calibration);
  g_auto (GStrv) warnings = hol_calibration_list_warnings (calibration);

  g_string_append_printf (text, "%s\n", heading);
  append_estimates (text, hol_calibration_get_posterior (calibration, 0));
  g_string_append_printf (text, "\n%s\n", check);
  for (GStrv warning = warnings; *warning != NULL; warning++)
    g_string_append_printf (text, "%s\n", *warning);
  if (calibration->posteriors->len > 1)
    append_odds (text, calibration);
  return hol_output_text (NULL, text, error);
}

static void
add_marginals (
    JsonBuilder *builder, const char *name, const HolPosterior *posterior, guint first, guint end)
{
  hol_json_begin_object (builder, name);
  for (guint i = first; i < end; i++)
    {
      const HolMarginal *marginal = posterior->marginals->pdata[i];

      hol_json_begin_object (builder, marginal->prior->id);
      hol_json_add_number (builder, "median", marginal->median);
      hol_json_add_number (builder, "low", marginal->low);
      hol_json_add_number (builder, "high", marginal->high);
      hol_json_add_number (builder, "relative_width", hol_marginal_get_relative_width (marginal));
      json_builder_end_object (builder);
    }
  json_builder_end_object (builder);
}

static void
add_posterior (JsonBuilder *builder, const HolPosterior *posterior)
{
  hol_json_add_text (builder, "model", posterior->model_id);
  hol_json_add_int (builder, "runs", posterior->n_runs);
  hol_json_add_int (builder, "failed_runs", posterior->n_failed);
  add_marginals (builder, "parameters", posterior, 0, posterior->n_params);
  add_marginals (builder, "noise", posterior, posterior->n_params, posterior->marginals->len);
  json_builder_set_member_name (builder, "consistent");
  json_builder_add_boolean_value (builder, hol_posterior_is_consistent (posterior));
  hol_json_add_number (builder, "p_value", posterior->p_value);
  hol_json_add_number (builder, "probability", posterior->probability);
}

gboolean
hol_calibrate_report_json (const HolCalibration *calibration, GError **error)
{
  g_autoptr (JsonBuilder) builder = json_builder_new ();
  g_auto (GStrv) warnings = hol_calibration_list_warnings (calibration);

  json_builder_begin_object (builder);
  hol_json_add_text (builder, "version", HOL_VERSION);
  hol_json_add_text (builder, "table", calibration->data->title);
  add_posterior (builder, hol_calibration_get_posterior (calibration, 0));

  hol_json_begin_array (builder, "versus");
  for (guint i = 1; i < calibration->posteriors->len; i++)
    {
      json_builder_begin_object (builder);
      add_posterior (builder, hol_calibration_get_posterior (calibration, i));
      json_builder_end_object (builder);
    }
  json_builder_end_array (builder);

  hol_json_begin_array (builder, "warnings");
  for (GStrv warning = warnings; *warning != NULL; warning++)
    json_builder_add_string_value (builder, *warning);
  json_builder_end_array (builder);
  json_builder_end_object (builder);
  return hol_output_json (builder, error);
}
