/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "fuzz.h"

#include <engine/forms/hol-form.h>
#include <engine/hol-recipe.h>
#include <solver/ode/hol-ode.h>

#define MOST_SOLVED_STATES 20

/* A few rough steps reach the events, the delays and the draws. */
static void
evaluate_rates (const HolRecipe *recipe)
{
  guint n_states = hol_system_get_n_states (recipe->model->system);
  g_autoptr (HolOde) ode = hol_ode_new (recipe->model->system);
  g_autofree double *state = hol_system_dup_initial_state (recipe->model->system, recipe->values);
  g_autofree double *rates = g_new (double, n_states);
  double dt = hol_system_get_time_step (recipe->model->system, recipe->values);

  hol_ode_set_effort (ode, 1e-4, 20);
  hol_ode_set_values (ode, recipe->values);
  hol_ode_get_rates (ode, 0, state, rates);
  for (guint i = 0; i < 3 && n_states <= MOST_SOLVED_STATES && isfinite (4 * dt); i++)
    if (!hol_ode_continue (ode, i * dt, (i + 1) * dt, state, NULL))
      break;
}

/* Making them multiplies the rates out into flows, and surveys a run. */
static void
make_forms (HolModel *model)
{
  static const HolForm forms[] = { HOL_FORM_NOISE, HOL_FORM_LATTICE };

  for (guint i = 0; i < G_N_ELEMENTS (forms); i++)
    {
      HolModel *made = hol_form_make (model, forms[i], NULL);

      g_clear_pointer (&made, hol_model_unref);
    }
}

gboolean
fuzz_read (const char *data, gsize size)
{
  g_autoptr (HolModel) model = fuzz_parse_model ("fuzz.ode", data, size);
  g_autoptr (HolRecipe) recipe = model != NULL ? hol_recipe_new (model) : NULL;

  if (recipe != NULL && hol_recipe_check (recipe, NULL, NULL)
      && hol_system_has (model->system, HOL_SYSTEM_WELL_MIXED))
    {
      evaluate_rates (recipe);
      if (hol_system_get_n_states (model->system) <= MOST_SOLVED_STATES)
        make_forms (model);
    }
  return model != NULL;
}
