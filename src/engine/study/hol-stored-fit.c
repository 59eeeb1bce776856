/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-stored-fit.h"
#include <engine/recipe/hol-dict.h>

#include <math.h>

HolStoredFit *
hol_stored_fit_new (void)
{
  HolStoredFit *self = g_atomic_rc_box_new0 (HolStoredFit);

  self->values = hol_dict_new ();
  return self;
}

HolStoredFit *
hol_stored_fit_ref (HolStoredFit *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
stored_fit_clear (gpointer data)
{
  HolStoredFit *self = data;

  hol_stored_model_clear (&self->model);
  g_hash_table_unref (self->values);
}

void
hol_stored_fit_unref (HolStoredFit *self)
{
  g_atomic_rc_box_release_full (self, stored_fit_clear);
}

/* The first column of a quantity is under "column.ID", and the next under "column.ID.2". */
static char *
name_map (const HolFitProblem *problem, guint quantity, guint nth)
{
  const char *id = hol_fit_problem_get_quantity (problem, quantity)->id;

  return nth > 0 ? g_strdup_printf ("%s.%u", id, nth + 1) : g_strdup (id);
}

static void
store_quantity (GHashTable *values, const HolFitProblem *problem, guint quantity)
{
  const char *id = hol_fit_problem_get_quantity (problem, quantity)->id;
  const HolSeriesColumn *column;

  for (guint i = 0; (column = hol_fit_problem_get_column (problem, quantity, i)) != NULL; i++)
    {
      g_autofree char *name = name_map (problem, quantity, i);

      hol_dict_set (values, "column.", name, column->id);
    }
  if (quantity < hol_system_get_n_states (problem->system))
    hol_dict_set_number (values, "fixed-sigma.", id, problem->sigmas[quantity]);
  hol_dict_set_number (values, "fixed-tau.", id, problem->taus[quantity]);
}

static void
store_setting (GHashTable *values, const HolParam *param, const HolFitSetting *setting)
{
  hol_dict_set_number (values, "fixed.", param->name.id, setting->fixed);
  hol_dict_set_number (values, "start.", param->name.id, setting->start);
  if (setting->low != param->min)
    hol_dict_set_number (values, "min.", param->name.id, setting->low);
  if (setting->high != param->max)
    hol_dict_set_number (values, "max.", param->name.id, setting->high);
  if (setting->is_separate)
    hol_dict_set (values, "separate.", param->name.id, "yes");
  if (setting->covariate != NULL)
    hol_dict_set (values, "covariate.", param->name.id, setting->covariate->id);
}

static void
store_rules (GHashTable *values, const HolFitProblem *problem)
{
  hol_dict_set (values, "", "noise", HOL_NOISE_WORDS[problem->noise]);
  hol_dict_set (values, "", "residuals", HOL_RESIDUALS_WORDS[problem->residuals]);
  hol_dict_set (values, "", "zeros", HOL_ZEROS_WORDS[problem->zeros]);
  hol_dict_set (values, "", "counts", HOL_COUNTS_WORDS[problem->counts]);
  hol_dict_set (values, "", "group", problem->groups != NULL ? problem->groups->id : NULL);
  hol_dict_set_number (values, "", "from", problem->from);
  hol_dict_set_number (values, "", "to", problem->to);
  hol_dict_set_number (values, "", "origin", problem->origin);
  hol_dict_set_number (values, "", "holdout", problem->holdout);
  hol_dict_set_number (values, "", "forecast", problem->forecast);
  hol_dict_set_number (values, "", "particles", problem->n_particles);

  for (guint i = 0; i < hol_fit_problem_get_n_quantities (problem); i++)
    store_quantity (values, problem, i);
  for (guint i = 0; i < hol_list_length (&problem->schema->params); i++)
    store_setting (values, hol_list_get (&problem->schema->params, i), &problem->settings[i]);
}

static void
store_estimate (GHashTable *values, const char *prefix, const char *id, const HolEstimate *estimate)
{
  g_autofree char *name = g_strconcat (prefix, id, NULL);

  hol_dict_set_number (values, "value.", name, estimate->value);
  hol_dict_set_number (values, "se.", name, estimate->se);
  hol_dict_set_number (values, "low.", name, estimate->low);
  hol_dict_set_number (values, "high.", name, estimate->high);
}

static void
store_results (GHashTable *values, const HolFit *fit)
{
  hol_dict_set_number (values, "", "n", fit->n);
  hol_dict_set_number (values, "", "sse", fit->sse);
  hol_dict_set_number (values, "", "aicc", fit->aicc);
  hol_dict_set_number (values, "", "log-likelihood", fit->log_likelihood);
  hol_dict_set (values, "", "verdict", fit->verdict);

  for (const HolAgreement *it = fit->agreements; it < fit->agreements + fit->n_agreements; it++)
    {
      hol_dict_set_number (values, "r2.", it->name->id, it->r2);
      store_estimate (values, "sigma.", it->name->id, &it->sigma);
      store_estimate (values, "tau.", it->name->id, &it->tau);
    }

  for (const HolEstimate *it = fit->estimates; it < fit->estimates + fit->n_estimates; it++)
    {
      g_autofree char *prefix = it->group != NULL ? g_strconcat (it->group, ":", NULL) : NULL;

      store_estimate (values, prefix != NULL ? prefix : "", it->param->name.id, it);
    }
}

HolStoredFit *
hol_stored_fit_new_for_problem (const HolModel *model,
                                const HolFitProblem *problem,
                                const HolFit *result)
{
  HolStoredFit *self = hol_stored_fit_new ();

  hol_stored_model_init (&self->model, model);
  store_rules (self->values, problem);
  if (result != NULL)
    store_results (self->values, result);
  return self;
}

static guint
get_word (GHashTable *values, const char *key, const char *const *words)
{
  for (guint i = 0; words[i] != NULL; i++)
    if (g_strcmp0 (hol_dict_get (values, "", key), words[i]) == 0)
      return i;
  return 0;
}

static void
pose_rules (HolFitProblem *problem, GHashTable *values)
{
  double n_particles = hol_dict_get_number (values, "", "particles", 0);

  problem->noise = get_word (values, "noise", HOL_NOISE_WORDS);
  problem->residuals = get_word (values, "residuals", HOL_RESIDUALS_WORDS);
  problem->zeros = get_word (values, "zeros", HOL_ZEROS_WORDS);
  problem->counts = get_word (values, "counts", HOL_COUNTS_WORDS);
  problem->from = hol_dict_get_number (values, "", "from", -INFINITY);
  problem->to = hol_dict_get_number (values, "", "to", INFINITY);
  problem->origin = hol_dict_get_number (values, "", "origin", NAN);
  problem->holdout = hol_dict_get_number (values, "", "holdout", INFINITY);
  problem->forecast = hol_dict_get_number (values, "", "forecast", NAN);
  problem->n_particles = (guint) CLAMP (n_particles, 0, HOL_FIT_MAX_PARTICLES);
  if (hol_dict_get (values, "", "group") != NULL)
    problem->groups = hol_series_find_groups (problem->data);

  /* Format 1 has only least squares. */
  if (hol_dict_get (values, "", "noise") == NULL)
    {
      problem->noise = HOL_NOISE_OBSERVATION;
      problem->zeros = MAX (problem->zeros, HOL_ZEROS_DROP);
      problem->origin = HOL_ORIGIN_AT_FIRST_VALUE;
    }
}

static void
pose_quantity (HolFitProblem *problem, GHashTable *values, guint quantity)
{
  const char *id = hol_fit_problem_get_quantity (problem, quantity)->id;

  if (quantity < hol_system_get_n_states (problem->system))
    problem->sigmas[quantity] = hol_dict_get_number (values, "fixed-sigma.", id, NAN);
  problem->taus[quantity] = hol_dict_get_number (values, "fixed-tau.", id, NAN);

  hol_fit_problem_set_column (problem, quantity, NULL);
  for (guint i = 0;; i++)
    {
      g_autofree char *name = name_map (problem, quantity, i);
      const HolSeriesColumn *column =
          hol_series_find_column (problem->data, hol_dict_get (values, "column.", name));

      if (column == NULL)
        return;
      hol_fit_problem_add_column (problem, quantity, column);
    }
}

HolFitProblem *
hol_stored_fit_pose (const HolStoredFit *self, const HolModel *model, HolSeries *table)
{
  HolFitProblem *problem = hol_fit_problem_new (model->schema, model->system, table);
  GHashTable *values = self->values;

  pose_rules (problem, values);
  for (guint i = 0; i < hol_fit_problem_get_n_quantities (problem); i++)
    pose_quantity (problem, values, i);

  for (guint i = 0; i < hol_list_length (&model->schema->params); i++)
    {
      const HolParam *param = hol_list_get (&model->schema->params, i);
      const char *id = param->name.id;

      problem->settings[i] = (HolFitSetting){
        .fixed = hol_dict_get_number (values, "fixed.", id, NAN),
        .start = hol_dict_get_number (values, "start.", id, NAN),
        .low = hol_dict_get_number (values, "min.", id, param->min),
        .high = hol_dict_get_number (values, "max.", id, param->max),
        .is_separate = hol_dict_get (values, "separate.", id) != NULL,
        .covariate = hol_series_find_column (table, hol_dict_get (values, "covariate.", id)),
      };
    }
  return problem;
}
