/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Says which column of a table is which part of a model. */

#include "hol-fit-options.h"

#include "hol-command.h"
#include <analysis/gdal/hol-raster.h>
#include <engine/input/hol-series-input.h>
#include <glib/gi18n-lib.h>
#include <holling/host/hol-text.h>

/* The ids of the model's parts, each beside the name of its column. */
typedef struct
{
  GPtrArray *ids;
  GPtrArray *columns;
} Pairs;

static void
add_pair (Pairs *self, const char *id, const char *column)
{
  g_ptr_array_add (self->ids, (gpointer) id);
  g_ptr_array_add (self->columns, (gpointer) column);
}

/* What a column can be fitted to, and with @has_params what it can drive too. */
static GStrv
list_names (const HolFitProblem *problem, gboolean has_params)
{
  g_autoptr (GStrvBuilder) ids = g_strv_builder_new ();

  for (guint i = 0; i < hol_fit_problem_get_n_quantities (problem); i++)
    g_strv_builder_add (ids, hol_fit_problem_get_quantity (problem, i)->id);
  for (guint i = 0; has_params && i < hol_list_length (&problem->schema->params); i++)
    g_strv_builder_add (ids, ((HolParam *) hol_list_get (&problem->schema->params, i))->name.id);
  return g_strv_builder_end (ids);
}

/* A map to no column is kept as "", to say that the state is not observed. */
static gboolean
parse_map (const HolFitProblem *problem,
           const HolProposal *proposal,
           const char *map,
           Pairs *pairs,
           GError **error)
{
  g_auto (GStrv) names = list_names (problem, TRUE);
  const char *equals = strchr (map, '=');
  g_autofree char *id = NULL;
  const char *column;

  if (equals == NULL)
    {
      g_set_error (error, HOL_ERROR, HOL_ERROR_INVALID, _ ("--map takes STATE=COLUMN, not \"%s\""),
                   map);
      return FALSE;
    }

  id = g_strstrip (g_strndup (map, equals - map));
  if (!g_strv_contains ((const char *const *) names, id))
    {
      hol_set_unknown_error (error, id, (const char *const *) names, _ ("%s has no state \"%s\""),
                             problem->schema->id, id);
      return FALSE;
    }
  column = hol_proposal_find (proposal, equals + 1);
  add_pair (pairs, g_intern_string (id), column != NULL ? column : equals + 1);
  return TRUE;
}

static const char *
find_evident_column (const HolFitProblem *problem, const HolProposal *proposal, const char *id)
{
  const HolObservable *prey = hol_schema_find_role (problem->schema, HOL_ROLE_PREY);
  const HolObservable *predator = hol_schema_find_role (problem->schema, HOL_ROLE_PREDATOR);

  if (hol_system_get_n_states (problem->system) == 1 && g_strv_length (proposal->populations) == 1)
    return proposal->populations[0];
  if (prey != NULL && g_str_equal (prey->name.id, id))
    return proposal->prey;
  return predator != NULL && g_str_equal (predator->name.id, id) ? proposal->predator : NULL;
}

static gboolean
is_listed (GPtrArray *texts, const char *text)
{
  return g_ptr_array_find_with_equal_func (texts, text, g_str_equal, NULL);
}

static guint
count_fitted (const HolFitProblem *problem, const Pairs *pairs, guint end)
{
  guint n = 0, quantity;

  for (guint i = 0; i < pairs->ids->len; i++)
    n += hol_fit_problem_find_quantity (problem, pairs->ids->pdata[i], &quantity) && quantity < end;
  return n;
}

static void
add_namesakes (const HolFitProblem *problem, const HolProposal *proposal, guint end, Pairs *pairs)
{
  for (guint i = 0; i < end; i++)
    {
      const char *id = hol_fit_problem_get_quantity (problem, i)->id;

      if (!is_listed (pairs->ids, id) && hol_proposal_find (proposal, id) != NULL)
        add_pair (pairs, id, hol_proposal_find (proposal, id));
    }
}

/* Someone who maps some states means the rest to be unobserved, unless a column has their very
 * name. A formula takes its namesake only if nothing else is fitted. */
static void
add_unmapped (const HolFitProblem *problem, const HolProposal *proposal, Pairs *pairs)
{
  guint n_states = hol_system_get_n_states (problem->system);
  guint n_quantities = hol_fit_problem_get_n_quantities (problem);
  gboolean has_chosen = count_fitted (problem, pairs, n_states) > 0;

  add_namesakes (problem, proposal, n_states, pairs);
  if (count_fitted (problem, pairs, n_quantities) == 0)
    add_namesakes (problem, proposal, n_quantities, pairs);

  for (guint i = 0; i < n_states && !has_chosen; i++)
    {
      const char *id = hol_fit_problem_get_quantity (problem, i)->id;
      const char *name = find_evident_column (problem, proposal, id);

      if (name != NULL && !is_listed (pairs->ids, id) && !is_listed (pairs->columns, name))
        {
          hol_command_warn (_ ("taking \"%s\" as %s; --map chooses otherwise"), name, id);
          add_pair (pairs, id, name);
        }
    }
}

static gboolean
choose_pairs (const HolFitOptions *options,
              const HolFitProblem *problem,
              const HolProposal *proposal,
              Pairs *pairs,
              GError **error)
{
  g_auto (GStrv) names = list_names (problem, FALSE);
  g_autofree char *all_names = g_strjoinv (", ", names);
  g_autofree char *all_columns = g_strjoinv (", ", proposal->populations);

  for (GStrv map = options->maps; map != NULL && *map != NULL; map++)
    if (!parse_map (problem, proposal, *map, pairs, error))
      return FALSE;
  add_unmapped (problem, proposal, pairs);

  for (guint i = pairs->ids->len; i-- > 0;)
    if (*(char *) pairs->columns->pdata[i] == '\0')
      {
        g_ptr_array_remove_index (pairs->ids, i);
        g_ptr_array_remove_index (pairs->columns, i);
      }
  for (guint i = 0; i < pairs->ids->len; i++)
    if (g_strv_contains ((const char *const *) names, pairs->ids->pdata[i]))
      return TRUE;

  g_set_error (
      error, HOL_ERROR, HOL_ERROR_INVALID,
      _ ("say which column is which state with --map STATE=COLUMN; the states are %s, and the columns are %s"),
      all_names, all_columns);
  return FALSE;
}

static gboolean
drive (HolFitProblem *problem, const HolParam *param, const HolSeriesColumn *column, GError **error)
{
  HolFitSetting *setting = &problem->settings[param->name.index];

  if (setting->covariate != NULL)
    g_set_error (error, HOL_ERROR, HOL_ERROR_INVALID, _ ("%s can be driven by only one column"),
                 param->name.id);
  else if (!hol_fit_problem_is_rate (problem, param))
    g_set_error (error, HOL_ERROR, HOL_ERROR_INVALID,
                 _ ("%s is no parameter of the rates, so a column cannot drive it"),
                 param->name.id);
  else
    {
      setting->covariate = column;
      return TRUE;
    }
  return FALSE;
}

static gboolean
apply_pairs (HolFitProblem *problem, const Pairs *pairs, GError **error)
{
  guint quantity;

  g_array_set_size (problem->maps, 0);
  for (guint i = 0; i < pairs->ids->len; i++)
    if (hol_fit_problem_find_quantity (problem, pairs->ids->pdata[i], &quantity))
      hol_fit_problem_add_column (problem, quantity, hol_series_get_column (problem->data, i));

  for (guint i = 0; i < pairs->ids->len; i++)
    if (!hol_fit_problem_find_quantity (problem, pairs->ids->pdata[i], &quantity)
        && !drive (problem, hol_list_find (&problem->schema->params, pairs->ids->pdata[i]),
                   hol_series_get_column (problem->data, i), error))
      return FALSE;
  return TRUE;
}

/* An input's times are the table's, so dates count from the table's first. */
static gboolean
add_input (HolFitProblem *problem, const char *text, GError **error)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) notes = NULL;
  g_autofree char *path = NULL;
  g_autoptr (HolSeries) series = NULL;
  const char *source, *part;
  const HolParam *param = hol_option_parse_name (
      text, &problem->schema->params, _ ("no parameter \"%s\""), "NAME=FILE", &source, error);

  if (param == NULL)
    return FALSE;
  path = hol_split_part (source, &part);
  series = hol_series_input_open (path, part, param->name.id, builder, hol_command_get_interrupt (),
                                  error);
  if (series == NULL || !drive (problem, param, hol_series_get_column (series, 0), error))
    return FALSE;
  problem->settings[param->name.index].input = hol_series_ref (series);

  if ((series->epoch > 0) != (problem->data->epoch > 0))
    {
      g_set_error (error, HOL_ERROR, HOL_ERROR_FILE,
                   _ ("%s and %s must both have dates, or neither"), series->title,
                   problem->data->title);
      return FALSE;
    }
  for (guint row = 0; series->epoch > 0 && row < hol_series_get_n_rows (series); row++)
    g_array_index (series->times, double, row) +=
        (series->epoch - problem->data->epoch) / series->seconds_per_unit;

  notes = g_strv_builder_end (builder);
  for (GStrv note = notes; *note != NULL; note++)
    hol_command_warn ("%s", *note);
  return TRUE;
}

/* Plain least squares takes rows with one time as replicates, unless it is told otherwise. */
static const char *
choose_groups (const HolFitOptions *self)
{
  if (self->group != NULL)
    return g_str_equal (self->group, "none") ? NULL : self->group;
  return g_strcmp0 (self->noise, "observation") == 0 && self->zeros != NULL ? NULL : "";
}

HolFitProblem *
hol_fit_options_read (HolFitOptions *self, const HolModel *model, const char *path, GError **error)
{
  g_autoptr (GPtrArray) ids = g_ptr_array_new ();
  g_autoptr (GPtrArray) columns = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  Pairs pairs = { ids, columns };
  g_autoptr (HolSheet) sheet = hol_table_options_open (&self->table, path, error);
  g_autoptr (HolProposal) proposal =
      sheet != NULL ? hol_table_options_propose (&self->table, sheet, error) : NULL;
  g_autoptr (HolSeries) empty = hol_series_new (NULL);
  g_autoptr (HolFitProblem) blank = hol_fit_problem_new (model->schema, model->system, empty);
  g_autoptr (HolSeries) data = NULL;
  g_autoptr (HolFitProblem) problem = NULL;

  if (proposal == NULL || !choose_pairs (self, blank, proposal, &pairs, error))
    return NULL;

  self->table.groups = choose_groups (self);
  data =
      hol_table_options_select (&self->table, sheet, (const char *const *) columns->pdata, error);
  if (data == NULL)
    return NULL;

  problem = hol_fit_problem_new (model->schema, model->system, data);
  problem->groups = hol_series_find_groups (problem->data);
  if (!apply_pairs (problem, &pairs, error))
    return NULL;
  for (GStrv input = self->inputs; input != NULL && *input != NULL; input++)
    if (!add_input (problem, *input, error))
      return NULL;
  return g_steal_pointer (&problem);
}
