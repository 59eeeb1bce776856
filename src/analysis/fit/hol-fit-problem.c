/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-fit-problem.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define NEEDS (HOL_SYSTEM_STANDS_ALONE & ~HOL_SYSTEM_CONTINUOUS)

gboolean
hol_fit_takes_system (const HolSystem *system)
{
  return hol_system_has (system, NEEDS);
}

gboolean
hol_fit_check_system (const HolSystem *system, const char *name, GError **error)
{
  g_autoptr (GError) cause = NULL;

  if (hol_system_require (system, NEEDS, &cause))
    return TRUE;

  g_set_error (error, HOL_ERROR, HOL_ERROR_INVALID,
               _ ("%s cannot be fitted: %s; \"holling calibrate\" takes any model"), name,
               cause->message);
  return FALSE;
}

static double *
new_unknown_noises (guint n)
{
  double *noises = g_new (double, n);

  for (guint i = 0; i < n; i++)
    noises[i] = NAN;
  return noises;
}

HolFitProblem *
hol_fit_problem_new (HolSchema *schema, HolSystem *system, HolSeries *data)
{
  HolFitProblem *self;

  g_return_val_if_fail (!hol_system_is_spatial (system), NULL);

  self = g_new0 (HolFitProblem, 1);
  self->schema = hol_schema_ref (schema);
  self->system = hol_system_ref (system);
  self->data = hol_series_ref (data);
  self->from = -INFINITY;
  self->to = self->holdout = INFINITY;
  self->origin = self->forecast = NAN;
  self->seed = 1;
  self->sigmas = new_unknown_noises (hol_system_get_n_states (system));
  self->taus = new_unknown_noises (hol_fit_problem_get_n_quantities (self));

  self->maps = g_array_new (FALSE, FALSE, sizeof (HolFitMap));
  for (guint i = 0; i < hol_system_get_n_states (system); i++)
    hol_fit_problem_set_column (
        self, i, hol_series_find_column (data, hol_system_get_state (system, i)->name.id));

  self->settings = g_new (HolFitSetting, hol_list_length (&schema->params));
  for (guint i = 0; i < hol_list_length (&schema->params); i++)
    {
      const HolParam *param = hol_list_get (&schema->params, i);

      self->settings[i] = (HolFitSetting){ NAN, NAN, param->min, param->max };
    }

  return self;
}

void
hol_fit_problem_take_rules (HolFitProblem *self, const HolFitProblem *other)
{
  HolFitProblem own = *self;

  *self = *other;
  self->schema = own.schema;
  self->system = own.system;
  self->data = own.data;
  self->maps = own.maps;
  self->settings = own.settings;
  self->sigmas = own.sigmas;
  self->taus = own.taus;

  for (guint i = 0; i < hol_list_length (&other->schema->params); i++)
    {
      const HolParam *theirs = hol_list_get (&other->schema->params, i);
      const HolParam *ours = hol_list_find (&self->schema->params, theirs->name.id);
      const HolFitSetting *given = &other->settings[i];

      if (ours == NULL)
        continue;
      self->settings[ours->name.index].is_separate = given->is_separate;
      self->settings[ours->name.index].covariate = given->covariate;
      if (given->input != NULL)
        self->settings[ours->name.index].input = hol_series_ref (given->input);
    }
}

/* With process noise, a fixed initial value decides which values have a likelihood. */
static void
take_fixed_starts (HolFitProblem *self, const HolFitProblem *other)
{
  for (guint i = 0; i < hol_system_get_n_states (other->system); i++)
    {
      const HolParam *theirs = hol_system_get_initial_param (other->system, i);
      const HolParam *ours = NULL;
      guint match;

      if (hol_fit_problem_find_quantity (self, hol_fit_problem_get_quantity (other, i)->id, &match)
          && match < hol_system_get_n_states (self->system))
        ours = hol_system_get_initial_param (self->system, match);
      if (ours != NULL && theirs != NULL)
        self->settings[ours->name.index].fixed = other->settings[theirs->name.index].fixed;
    }
}

HolFitProblem *
hol_fit_problem_new_rival (const HolFitProblem *first,
                           HolSchema *schema,
                           HolSystem *system,
                           GError **error)
{
  g_autoptr (HolFitProblem) self = hol_fit_problem_new (schema, system, first->data);

  g_array_set_size (self->maps, 0);
  for (guint i = 0; i < first->maps->len; i++)
    {
      HolFitMap map = g_array_index (first->maps, HolFitMap, i);
      const char *id = hol_fit_problem_get_quantity (first, map.quantity)->id;

      if (!hol_fit_problem_find_quantity (self, id, &map.quantity))
        {
          g_set_error (
              error, HOL_ERROR, HOL_ERROR_INVALID,
              _ ("%s has no state \"%s\", so it cannot be fitted to the same values as %s"),
              schema->id, id, first->schema->id);
          return NULL;
        }
      g_array_append_val (self->maps, map);
    }

  hol_fit_problem_take_rules (self, first);
  if (first->noise != HOL_NOISE_OBSERVATION)
    take_fixed_starts (self, first);
  self->effort = HOL_EFFORT_SEARCH;
  self->forecast = NAN;
  self->n_particles = 0;
  return g_steal_pointer (&self);
}

HolFitProblem *
hol_fit_problem_copy (const HolFitProblem *self)
{
  HolFitProblem *copy = g_memdup2 (self, sizeof *self);
  gsize n_params = hol_list_length (&self->schema->params);

  hol_schema_ref (copy->schema);
  hol_system_ref (copy->system);
  hol_series_ref (copy->data);
  copy->maps = g_array_copy (self->maps);
  copy->settings = g_memdup2 (self->settings, n_params * sizeof *self->settings);
  copy->sigmas = g_memdup2 (self->sigmas, hol_system_get_n_states (self->system) * sizeof (double));
  copy->taus = g_memdup2 (self->taus, hol_fit_problem_get_n_quantities (self) * sizeof (double));
  for (gsize i = 0; i < n_params; i++)
    if (copy->settings[i].input != NULL)
      hol_series_ref (copy->settings[i].input);
  return copy;
}

void
hol_fit_problem_free (HolFitProblem *self)
{
  for (guint i = 0; i < hol_list_length (&self->schema->params); i++)
    g_clear_pointer (&self->settings[i].input, hol_series_unref);
  hol_system_unref (self->system);
  hol_schema_unref (self->schema);
  hol_series_unref (self->data);
  g_array_unref (self->maps);
  g_free (self->settings);
  g_free (self->sigmas);
  g_free (self->taus);
  g_free (self);
}

void
hol_fit_problem_use_least_squares (HolFitProblem *self)
{
  self->noise = HOL_NOISE_OBSERVATION;
  self->zeros = HOL_ZEROS_DROP;
}

guint
hol_fit_problem_get_n_quantities (const HolFitProblem *self)
{
  return hol_system_get_n_states (self->system) + hol_system_get_outputs (self->system)->len;
}

const HolNamed *
hol_fit_problem_get_quantity (const HolFitProblem *self, guint quantity)
{
  guint n_states = hol_system_get_n_states (self->system);
  const HolObservable *output;

  if (quantity < n_states)
    return &hol_system_get_state (self->system, quantity)->name;
  output = g_ptr_array_index (hol_system_get_outputs (self->system), quantity - n_states);
  return &output->name;
}

gboolean
hol_fit_problem_find_quantity (const HolFitProblem *self, const char *id, guint *quantity)
{
  for (*quantity = 0; *quantity < hol_fit_problem_get_n_quantities (self); (*quantity)++)
    if (g_str_equal (hol_fit_problem_get_quantity (self, *quantity)->id, id))
      return TRUE;
  return FALSE;
}

const HolSeriesColumn *
hol_fit_problem_get_column (const HolFitProblem *self, guint quantity, guint nth)
{
  for (guint i = 0; i < self->maps->len; i++)
    if (g_array_index (self->maps, HolFitMap, i).quantity == quantity && nth-- == 0)
      return g_array_index (self->maps, HolFitMap, i).column;
  return NULL;
}

void
hol_fit_problem_set_column (HolFitProblem *self, guint quantity, const HolSeriesColumn *column)
{
  for (guint i = self->maps->len; i-- > 0;)
    if (g_array_index (self->maps, HolFitMap, i).quantity == quantity)
      g_array_remove_index (self->maps, i);
  if (column != NULL)
    hol_fit_problem_add_column (self, quantity, column);
}

void
hol_fit_problem_add_column (HolFitProblem *self, guint quantity, const HolSeriesColumn *column)
{
  HolFitMap map = { quantity, column };

  g_array_append_val (self->maps, map);
}

static gboolean
is_initial (const HolFitProblem *self, const HolParam *param)
{
  for (guint i = 0; i < hol_system_get_n_states (self->system); i++)
    if (hol_system_get_initial_param (self->system, i) == param)
      return TRUE;
  return FALSE;
}

gboolean
hol_fit_problem_is_rate (const HolFitProblem *self, const HolParam *param)
{
  guint n_states = hol_system_get_n_states (self->system);
  gboolean is_used = hol_system_uses_param (self->system, param);

  for (guint i = 0; i < self->maps->len && !is_used; i++)
    {
      guint quantity = g_array_index (self->maps, HolFitMap, i).quantity;

      is_used = quantity >= n_states
                && hol_system_output_uses_param (self->system, quantity - n_states, param);
    }
  return is_used && param->kind == HOL_KIND_REAL && !is_initial (self, param);
}

gboolean
hol_fit_problem_can_estimate (const HolFitProblem *self, const HolParam *param)
{
  return is_initial (self, param)
         || (hol_fit_problem_is_rate (self, param)
             && self->settings[param->name.index].covariate == NULL);
}

guint
hol_fit_problem_get_n_levels (const HolFitProblem *self)
{
  return self->groups != NULL ? g_strv_length (self->groups->levels) : 1;
}

gboolean
hol_fit_problem_row_has_level (const HolFitProblem *self, guint row, guint level)
{
  return self->groups == NULL || hol_series_column_get_values (self->groups)[row] == level;
}

HolSeries *
hol_fit_problem_list_rows (const HolFitProblem *self, guint level, double from, double to)
{
  HolSeries *rows = hol_series_new (self->data->title);
  const double *times = hol_series_get_times (self->data);
  guint n = hol_fit_problem_get_n_quantities (self);
  g_autofree double *cells = g_new (double, n);

  for (guint i = 0; i < n; i++)
    hol_series_add_column (rows, hol_fit_problem_get_quantity (self, i)->id, NULL, NULL,
                           HOL_ROLE_NONE);

  for (guint row = hol_series_find_time (self->data, from);
       row < hol_series_get_n_rows (self->data) && times[row] <= to; row++)
    for (guint nth = 0; hol_fit_problem_row_has_level (self, row, level); nth++)
      {
        gboolean has_any = nth == 0;

        for (guint i = 0; i < n; i++)
          {
            const HolSeriesColumn *column = hol_fit_problem_get_column (self, i, nth);

            cells[i] = column != NULL ? hol_series_column_get_values (column)[row] : NAN;
            has_any |= column != NULL;
          }
        if (!has_any)
          break;
        hol_series_append (rows, times[row], cells);
      }
  return rows;
}
