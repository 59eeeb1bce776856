/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-fit-options.h"

#include "hol-command.h"
#include <glib/gi18n-lib.h>
#include <holling/host/hol-text.h>
#include <holling/host/hol-values.h>
#include <math.h>

void
hol_fit_options_clear (HolFitOptions *self)
{
  GStrv lists[] = { self->maps,   self->inputs, self->separates, self->fixes,
                    self->starts, self->bounds, self->rivals };
  char *texts[] = { self->noise,     self->counts, self->residuals, self->zeros,    self->group,
                    self->from,      self->to,     self->origin,    self->forecast, self->holdout,
                    self->particles, self->seed,   self->threads,   self->curves,   self->study };

  hol_table_options_clear (&self->table);
  hol_plot_options_clear (&self->plot);
  for (guint i = 0; i < G_N_ELEMENTS (lists); i++)
    g_strfreev (lists[i]);
  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    g_free (texts[i]);
}

/* Sets @index to the place of @text among @words, or to 0 if it is NULL. */
static gboolean
parse_word (
    const char *option, const char *text, const char *const *words, guint *index, GError **error)
{
  g_autofree char *list = g_strjoinv (", ", (GStrv) words);

  for (*index = 0; words[*index] != NULL; (*index)++)
    if (text == NULL || g_str_equal (text, words[*index]))
      return TRUE;

  g_set_error (error, HOL_ERROR, HOL_ERROR_INVALID, _ ("%s takes one of %s, not \"%s\""), option,
               list, text);
  return FALSE;
}

static gboolean
parse_noise (const HolFitOptions *self, HolFitProblem *problem, GError **error)
{
  if (!parse_word ("--noise", self->noise, HOL_NOISE_WORDS, &problem->noise, error)
      || !parse_word ("--counts", self->counts, HOL_COUNTS_WORDS, &problem->counts, error)
      || !parse_word ("--residuals", self->residuals, HOL_RESIDUALS_WORDS, &problem->residuals,
                      error)
      || !parse_word ("--zeros", self->zeros, HOL_ZEROS_WORDS, &problem->zeros, error))
    return FALSE;

  if (problem->counts > HOL_COUNTS_NO
      && (problem->zeros != HOL_ZEROS_KEEP || problem->residuals != HOL_RESIDUALS_LOG))
    {
      g_set_error_literal (
          error, HOL_ERROR, HOL_ERROR_INVALID,
          _ ("counts keep their zeros and have their own scale; leave out --zeros and --residuals"));
      return FALSE;
    }

  if (problem->residuals == HOL_RESIDUALS_RAW && self->zeros != NULL)
    hol_command_warn (_ ("--zeros has no effect on raw residuals, which keep every zero"));
  if (self->counts == NULL && self->residuals != NULL)
    problem->counts = HOL_COUNTS_NO;
  return TRUE;
}

static gboolean
parse_times (const HolFitOptions *self, HolFitProblem *problem, GError **error)
{
  const struct
  {
    const char *option;
    const char *text;
    gboolean is_end;
    double *time;
  } times[] = {
    { "--from", self->from, FALSE, &problem->from },
    { "--to", self->to, TRUE, &problem->to },
    { "--origin", self->origin, FALSE, &problem->origin },
    { "--holdout", self->holdout, TRUE, &problem->holdout },
    { "--forecast", self->forecast, FALSE, &problem->forecast },
  };

  for (guint i = 0; i < G_N_ELEMENTS (times); i++)
    if (times[i].text != NULL
        && !hol_series_parse_time (problem->data, times[i].text, times[i].is_end, times[i].time,
                                   error))
      {
        g_prefix_error (error, "%s: ", times[i].option);
        return FALSE;
      }

  if (problem->to < problem->from)
    g_set_error (error, HOL_ERROR, HOL_ERROR_INVALID, _ ("--to %s is before --from %s"), self->to,
                 self->from);
  return problem->to >= problem->from;
}

static gboolean
parse_effort (const HolFitOptions *self, HolFitProblem *problem, GError **error)
{
  guint64 n_threads = 0, n_particles = 0;

  if (!hol_option_parse_count ("--threads", self->threads, 1, &n_threads, error)
      || !hol_option_parse_count ("--particles", self->particles, 1, &n_particles, error)
      || !hol_option_parse_count ("--seed", self->seed, 0, &problem->seed, error))
    return FALSE;

  problem->n_threads = MIN (n_threads, 1024);
  problem->n_particles = n_particles;
  if (n_particles > HOL_FIT_MAX_PARTICLES)
    g_set_error (error, HOL_ERROR, HOL_ERROR_LIMIT, _ ("a filter has at most %d particles"),
                 HOL_FIT_MAX_PARTICLES);
  return n_particles <= HOL_FIT_MAX_PARTICLES;
}

static gboolean
check_estimated (const HolFitProblem *problem, const HolParam *param, GError **error)
{
  if (hol_fit_problem_can_estimate (problem, param))
    return TRUE;

  g_set_error (error, HOL_ERROR, HOL_ERROR_INVALID,
               _ ("a fit does not estimate %s, so it has no start, bounds or separate values"),
               param->name.id);
  return FALSE;
}

static gboolean
apply_bounds (HolFitProblem *problem, const char *text, GError **error)
{
  g_auto (GStrv) sides = g_strsplit (text, "=", 2);
  g_auto (GStrv) ends = g_strsplit (g_strv_length (sides) == 2 ? sides[1] : "", ":", 0);
  double bounds[] = { -INFINITY, INFINITY };
  gboolean is_valid = g_strv_length (ends) == 2;
  const HolParam *param;

  for (guint i = 0; i < 2 && is_valid; i++)
    is_valid = *ends[i] == '\0' || g_ascii_strcasecmp (ends[i], i == 0 ? "-inf" : "inf") == 0
               || hol_parse_number (ends[i], &bounds[i]);
  if (!is_valid || bounds[0] > bounds[1])
    {
      g_set_error (error, HOL_ERROR, HOL_ERROR_INVALID,
                   _ ("--bounds takes NAME=LOW:HIGH, with the lower number first, not \"%s\""),
                   text);
      return FALSE;
    }

  param = hol_list_require (&problem->schema->params, sides[0], _ ("no parameter \"%s\""), error);
  if (param == NULL || !check_estimated (problem, param, error))
    return FALSE;

  problem->settings[param->name.index].low = bounds[0];
  problem->settings[param->name.index].high = bounds[1];
  return TRUE;
}

/* The σ or τ that @name stands for, or NULL. A parameter of that name comes first. */
static double *
find_noise (HolFitProblem *problem, const char *name)
{
  guint quantity;

  if (hol_list_find (&problem->schema->params, name) != NULL)
    return NULL;
  if (g_str_has_prefix (name, "sigma_")
      && hol_fit_problem_find_quantity (problem, name + strlen ("sigma_"), &quantity)
      && quantity < hol_system_get_n_states (problem->system))
    return &problem->sigmas[quantity];
  if (g_str_has_prefix (name, "tau_")
      && hol_fit_problem_find_quantity (problem, name + strlen ("tau_"), &quantity))
    return &problem->taus[quantity];
  return NULL;
}

static gboolean
apply_fix (HolFitProblem *problem, const char *text, GError **error)
{
  g_auto (GStrv) sides = g_strsplit (text, "=", 2);
  double *noise = g_strv_length (sides) == 2 ? find_noise (problem, g_strstrip (sides[0])) : NULL;
  const HolParam *param;
  double value;

  if (noise != NULL)
    return hol_option_parse_number (sides[0], sides[1], 0, noise, error);

  param = hol_values_parse_assignment (problem->schema, text, &value, error);
  if (param == NULL)
    return FALSE;
  if (problem->settings[param->name.index].covariate != NULL)
    {
      g_set_error (error, HOL_ERROR, HOL_ERROR_INVALID,
                   _ ("%s is driven by a column, so it cannot also be fixed"), param->name.id);
      return FALSE;
    }
  problem->settings[param->name.index].fixed = value;
  return TRUE;
}

static gboolean
apply_separate (HolFitProblem *problem, const char *name, GError **error)
{
  const HolParam *param =
      hol_list_require (&problem->schema->params, name, _ ("no parameter \"%s\""), error);

  if (param == NULL || !check_estimated (problem, param, error))
    return FALSE;

  problem->settings[param->name.index].is_separate = TRUE;
  if (problem->groups == NULL)
    g_set_error_literal (
        error, HOL_ERROR, HOL_ERROR_INVALID,
        _ ("--separate needs experiments to separate; name their column with --group"));
  return problem->groups != NULL;
}

static gboolean
apply_start (HolFitProblem *problem, const char *text, GError **error)
{
  double value;
  const HolParam *param = hol_values_parse_assignment (problem->schema, text, &value, error);

  if (param == NULL || !check_estimated (problem, param, error))
    return FALSE;
  problem->settings[param->name.index].start = value;
  return TRUE;
}

static gboolean
apply_each (HolFitProblem *problem,
            GStrv texts,
            gboolean (*apply) (HolFitProblem *, const char *, GError **),
            GError **error)
{
  for (; texts != NULL && *texts != NULL; texts++)
    if (!apply (problem, *texts, error))
      return FALSE;
  return TRUE;
}

gboolean
hol_fit_options_apply (const HolFitOptions *self, HolFitProblem *problem, GError **error)
{
  return parse_noise (self, problem, error) && parse_times (self, problem, error)
         && parse_effort (self, problem, error)
         && apply_each (problem, self->fixes, apply_fix, error)
         && apply_each (problem, self->starts, apply_start, error)
         && apply_each (problem, self->bounds, apply_bounds, error)
         && apply_each (problem, self->separates, apply_separate, error);
}
