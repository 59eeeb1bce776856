/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-fit-recipe.h"

#include <engine/input/hol-input.h>
#include <holling/host/hol-values.h>

static guint
choose_part (const HolFit *fit)
{
  guint best = 0, most = 0;

  for (guint part = 0; part < fit->n_parts; part++)
    {
      g_autofree double *start =
          hol_system_dup_initial_state (fit->problem->system, fit->parts[part].values);
      guint n_present = 0;

      for (guint i = 0; i < fit->n_states; i++)
        n_present += start[i] != 0;
      if (n_present > most)
        {
          best = part;
          most = n_present;
        }
    }
  return best;
}

static void
add_covariate (
    HolRecipe *recipe, const HolFit *fit, guint part, const HolParam *param, double shift)
{
  GArray *rows = hol_fit_list_covariate (fit, part, param);
  guint n_rows = rows->len / 2;
  g_autoptr (HolInput) input = NULL;

  for (gsize row = 0; row < n_rows; row++)
    g_array_index (rows, double, 2 * row) += shift;
  input = hol_input_new (&(HolInput){
      g_strdup (param->name.id), g_strdup (fit->problem->data->title), HOL_INPUT_SERIES, 2, n_rows,
      g_bytes_new_take (g_array_free (rows, FALSE), 2 * sizeof (double) * n_rows) });
  hol_input_list_put (recipe->inputs, input);
}

HolRecipe *
hol_recipe_new_for_fit (HolModel *model, const HolFit *fit)
{
  const HolSchema *schema = model->schema;
  HolRecipe *recipe = hol_recipe_new (model);
  guint part = choose_part (fit);
  double origin = fit->parts[part].start_time;

  memcpy (recipe->values, fit->parts[part].values,
          hol_list_length (&schema->params) * sizeof (double));
  if (schema->start_time_param != NULL)
    recipe->values[schema->start_time_param->name.index] = origin;

  for (guint i = 0; i < hol_list_length (&schema->params); i++)
    if (fit->problem->settings[i].covariate != NULL)
      add_covariate (recipe, fit, part, hol_list_get (&schema->params, i),
                     hol_values_get_start_time (schema, recipe->values) - origin);
  return recipe;
}
