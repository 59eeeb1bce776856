/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "hol-calibrate-report.h"
#include "hol-output.h"

#include <engine/report/hol-accounts.h>

gboolean
hol_calibrate_report_text (const HolCalibration *calibration, GError **error)
{
  g_autoptr (HolArticle) article = hol_article_new ();

  hol_article_add_calibration (article, calibration);
  return hol_output_article (article, error);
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
