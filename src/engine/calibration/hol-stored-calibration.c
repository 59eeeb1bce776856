/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-stored-calibration.h"

#include <engine/hol-command-line.h>
#include <engine/recipe/hol-recipe-setting.h>
#include <glib/gi18n-lib.h>
#include <holling/host/hol-text.h>
#include <math.h>

/* The text is a GVariant's: the table's title, the columns, the band, its failures, and the
 * posteriors. The members of each are in the order of their structs. */
#define COLUMN "(ssmsuad)"
#define MARGINAL "(ssmsddbbad)"
#define POSTERIOR "(ssmsdduumsa" MARGINAL "udd)"
#define CALIBRATION "(sa" COLUMN "aadua" POSTERIOR ")"

static GVariant *
new_numbers (gconstpointer numbers, gsize n)
{
  return g_variant_new_fixed_array (G_VARIANT_TYPE_DOUBLE, numbers, n, sizeof (double));
}

static GVariant *
write_posterior (const HolPosterior *self)
{
  GVariantBuilder marginals;

  g_variant_builder_init (&marginals, G_VARIANT_TYPE ("a" MARGINAL));
  for (guint i = 0; i < self->marginals->len; i++)
    {
      const HolMarginal *marginal = self->marginals->pdata[i];
      const HolFactor *prior = marginal->prior;

      g_variant_builder_add (&marginals, "(ssmsddbb@ad)", prior->id, prior->label, prior->unit,
                             prior->low, prior->high, prior->is_log, prior->is_whole,
                             new_numbers (marginal->draws->data, marginal->draws->len));
    }
  return g_variant_new (POSTERIOR, self->model_id, self->model_name, self->time_unit,
                        self->first_time, self->last_time, self->n_runs, self->n_failed,
                        self->first_failure, &marginals, self->n_params, self->p_value,
                        self->probability);
}

char *
hol_calibration_to_text (const HolCalibration *self)
{
  gsize n_rows = hol_series_get_n_rows (self->data);
  GVariantBuilder columns, band, posteriors;
  g_autoptr (GVariant) whole = NULL;

  g_variant_builder_init (&columns, G_VARIANT_TYPE ("a" COLUMN));
  for (guint i = 0; i < self->data->columns->len; i++)
    {
      const HolSeriesColumn *column = hol_series_get_column (self->data, i);

      g_variant_builder_add (&columns, "(ssmsu@ad)", column->id, column->label, column->unit,
                             column->role, new_numbers (column->values->data, n_rows));
    }

  g_variant_builder_init (&band, G_VARIANT_TYPE ("aad"));
  for (guint i = 0; i < HOL_BAND_N_PARTS; i++)
    g_variant_builder_add_value (&band,
                                 new_numbers (self->band[i], n_rows * self->data->columns->len));

  g_variant_builder_init (&posteriors, G_VARIANT_TYPE ("a" POSTERIOR));
  for (guint i = 0; i < self->posteriors->len; i++)
    g_variant_builder_add_value (&posteriors, write_posterior (self->posteriors->pdata[i]));

  whole = g_variant_ref_sink (g_variant_new (CALIBRATION, self->data->title, &columns, &band,
                                             self->n_band_failures, &posteriors));
  return g_variant_print (whole, FALSE);
}

/* Takes over @numbers. */
static GArray *
read_numbers (GVariant *numbers)
{
  gsize n;
  const double *first = g_variant_get_fixed_array (numbers, &n, sizeof (double));
  GArray *copy = g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (double)), first, n);

  g_variant_unref (numbers);
  return copy;
}

static gboolean
read_columns (HolSeries *data, GVariantIter *columns)
{
  const char *id, *label, *unit;
  GVariant *numbers;
  guint role;

  g_ptr_array_set_size (data->columns, 0);
  while (g_variant_iter_next (columns, "(&s&sm&su@ad)", &id, &label, &unit, &role, &numbers))
    {
      g_autoptr (GArray) values = read_numbers (numbers);

      if (role > HOL_ROLE_PREDATOR || values->len != hol_series_get_n_rows (data))
        return FALSE;
      memcpy (hol_series_add_column (data, id, label, unit, role)->values->data, values->data,
              values->len * sizeof (double));
    }
  return data->columns->len > 0 && hol_series_get_n_rows (data) > 0;
}

static gboolean
read_band (HolCalibration *self, GVariantIter *parts)
{
  if (g_variant_iter_n_children (parts) != HOL_BAND_N_PARTS)
    return FALSE;

  for (guint i = 0; i < HOL_BAND_N_PARTS; i++)
    {
      g_autoptr (GArray) values = read_numbers (g_variant_iter_next_value (parts));

      if (values->len != (gsize) hol_series_get_n_rows (self->data) * self->data->columns->len)
        return FALSE;
      self->band[i] = g_array_steal (values, NULL);
    }
  return TRUE;
}

static gboolean
read_posterior (HolPosterior *self, GVariant *variant)
{
  g_autoptr (GVariantIter) marginals = NULL;
  HolFactor prior = { NULL };
  GVariant *numbers;
  guint n_draws = 0;

  g_variant_get (variant, POSTERIOR, &self->model_id, &self->model_name, &self->time_unit,
                 &self->first_time, &self->last_time, &self->n_runs, &self->n_failed,
                 &self->first_failure, &marginals, &self->n_params, &self->p_value,
                 &self->probability);
  self->marginals = g_ptr_array_new_with_free_func ((GDestroyNotify) hol_marginal_free);
  while (g_variant_iter_next (marginals, "(&s&sm&sddbb@ad)", &prior.id, &prior.label, &prior.unit,
                              &prior.low, &prior.high, &prior.is_log, &prior.is_whole, &numbers))
    {
      g_autoptr (GArray) draws = read_numbers (numbers);

      n_draws = n_draws > 0 ? n_draws : draws->len;
      if (n_draws == 0 || draws->len != n_draws)
        return FALSE;
      g_ptr_array_add (self->marginals,
                       hol_marginal_new (hol_factor_copy (&prior), g_steal_pointer (&draws)));
    }
  return self->n_params <= self->marginals->len
         && (self->n_failed == 0 || self->first_failure != NULL);
}

static gboolean
read_calibration (HolCalibration *self, GVariant *whole)
{
  g_autoptr (GVariantIter) columns = NULL;
  g_autoptr (GVariantIter) band = NULL;
  g_autoptr (GVariantIter) posteriors = NULL;

  g_free (self->data->title);
  g_variant_get (whole, CALIBRATION, &self->data->title, &columns, &band, &self->n_band_failures,
                 &posteriors);
  for (guint i = 0; i < g_variant_iter_n_children (posteriors); i++)
    {
      g_autoptr (GVariant) posterior = g_variant_iter_next_value (posteriors);

      g_ptr_array_add (self->posteriors, g_new0 (HolPosterior, 1));
      if (!read_posterior (self->posteriors->pdata[i], posterior))
        return FALSE;
    }
  return self->posteriors->len > 0 && read_columns (self->data, columns) && read_band (self, band);
}

HolCalibration *
hol_calibration_parse (const char *text, const HolSeries *table, GError **error)
{
  g_autoptr (GVariant) whole =
      g_variant_parse (G_VARIANT_TYPE (CALIBRATION), text, NULL, NULL, NULL);
  g_autoptr (HolSeries) data = hol_series_slice (table, -INFINITY, INFINITY, G_MAXUINT);
  g_autoptr (HolCalibration) self = hol_calibration_new (data);

  if (whole != NULL && read_calibration (self, whole))
    return g_steal_pointer (&self);

  g_set_error (error, HOL_ERROR, HOL_ERROR_FILE, _ ("the saved results cannot be read"));
  return NULL;
}

static double
read_rule (GHashTable *settings, const char *prefix, const char *name, double usual)
{
  double value = hol_dict_get_number (settings, prefix, name, usual);

  return CLAMP (value, 0, G_MAXINT);
}

HolCalibrationRules
hol_calibration_rules_read (GHashTable *settings, const char *prefix)
{
  HolCalibrationRules rules = HOL_USUAL_CALIBRATION_RULES;

  rules.n_samples = (guint64) read_rule (settings, prefix, "samples", (double) rules.n_samples);
  if (hol_dict_get (settings, prefix, "seed") != NULL)
    hol_parse_count (hol_dict_get (settings, prefix, "seed"), &rules.seed);
  rules.burn_in = (guint64) read_rule (settings, prefix, "burn_in", 0);
  rules.time_scale = read_rule (settings, prefix, "time_scale", 0);
  rules.is_relative = read_rule (settings, prefix, "relative", 0) != 0;
  rules.max_tau = read_rule (settings, prefix, "max_tau", rules.max_tau);
  return rules;
}

void
hol_calibration_rules_write (const HolCalibrationRules *self,
                             GHashTable *settings,
                             const char *prefix)
{
  g_autofree char *seed = g_strdup_printf ("%" G_GUINT64_FORMAT, self->seed);

  hol_dict_set (settings, prefix, "seed", seed);
  hol_dict_set_number (settings, prefix, "samples", (double) self->n_samples);
  hol_dict_set_number (settings, prefix, "burn_in", (double) self->burn_in);
  hol_dict_set_number (settings, prefix, "time_scale", self->time_scale);
  hol_dict_set_number (settings, prefix, "relative", self->is_relative);
  hol_dict_set_number (settings, prefix, "max_tau", self->max_tau);
}

static HolRecipe *
new_estimates (const HolRecipe *base, const HolPosterior *posterior)
{
  HolRecipe *recipe = hol_recipe_copy (base);

  for (guint i = 0; i < posterior->n_params; i++)
    {
      const HolMarginal *marginal = posterior->marginals->pdata[i];
      const HolParam *param = hol_list_find (&base->model->schema->params, marginal->prior->id);

      recipe->values[param->name.index] = marginal->median;
    }
  return recipe;
}

void
hol_calibrator_write_result (const HolCalibrator *self,
                             const HolCalibration *result,
                             GHashTable *settings)
{
  g_autofree char *text = hol_calibration_to_text (result);
  g_autoptr (HolRecipe) estimates = new_estimates (hol_calibrator_get_candidate (self, 0)->base,
                                                   hol_calibration_get_posterior (result, 0));

  hol_dict_set (settings, "", HOL_RESULT_KEY, text);
  hol_dict_set_recipe (settings, HOL_ESTIMATES_KEY, estimates);
  if (self->candidates->len > 1)
    hol_dict_set_recipe (settings, HOL_RIVAL_KEY, hol_calibrator_get_candidate (self, 1)->base);
  hol_calibration_rules_write (&self->rules, settings, HOL_RESULT_PREFIX);
}

void
hol_calibrator_write_form (const HolCalibrator *self, GHashTable *settings)
{
  const char *keys[] = { HOL_ASKED_MODEL_KEY, HOL_ASKED_RIVAL_KEY };
  const HolSeries *data = self->census->data;
  g_autoptr (GPtrArray) ranges = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  g_autofree char *joined = NULL;

  for (guint side = 0; side < MIN (self->candidates->len, G_N_ELEMENTS (keys)); side++)
    {
      const HolCandidate *candidate = hol_calibrator_get_candidate (self, side);

      hol_dict_set_recipe (settings, keys[side], candidate->base);
      for (guint i = 0; i < candidate->plan->design->factors->len; i++)
        {
          g_autofree char *range =
              hol_factor_to_text (hol_design_get_factor (candidate->plan->design, i));

          if (!g_ptr_array_find_with_equal_func (ranges, range, g_str_equal, NULL))
            g_ptr_array_add (ranges, g_steal_pointer (&range));
        }
    }

  joined = g_strjoinv (" ", (GStrv) ranges->pdata);
  hol_dict_set (settings, HOL_ASKED_PREFIX, "vary", joined);
  for (guint i = 0; i < data->columns->len; i++)
    hol_dict_set (settings, HOL_ASKED_PREFIX "map.", hol_series_get_column (data, i)->id,
                  hol_series_get_column (data, i)->id);
  hol_calibration_rules_write (&self->rules, settings, HOL_ASKED_PREFIX);
}
