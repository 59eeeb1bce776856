/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-driven-curve.h"
#include "hol-recipe-inputs.h"

#include <engine/hol-simulation.h>
#include <holling/host/hol-values.h>

/* A form's own parameters, such as its noise, have no part in its limit. */
static gboolean
take_series (HolRecipe *self, const HolRecipe *from)
{
  for (guint i = 0; i < from->inputs->len; i++)
    {
      HolInput *input = g_ptr_array_index (from->inputs, i);
      gboolean is_known = hol_list_find (&self->model->schema->params, input->id) != NULL;

      if (input->kind != HOL_INPUT_SERIES || (!is_known && from->model->ode == NULL))
        return FALSE;
      if (is_known)
        hol_recipe_set_input (self, input);
    }
  return TRUE;
}

HolSeries *
hol_recipe_trace_driven_curve (const HolRecipe *recipe,
                               HolModel *ode,
                               const double *values,
                               const HolSeries *like)
{
  g_autoptr (HolRecipe) driven = hol_recipe_new (ode);
  g_autoptr (HolSimulation) simulation = NULL;
  g_autofree double *row = g_new (double, like->columns->len);
  HolSeries *curve;

  memcpy (driven->values, values, hol_list_length (&ode->schema->params) * sizeof *values);
  if (take_series (driven, recipe))
    simulation = hol_simulation_new (driven, 1, NULL);
  if (simulation == NULL)
    return NULL;

  curve = hol_series_slice (like, INFINITY, INFINITY, 2);
  for (guint i = 0; i < hol_series_get_n_rows (like)
                    && hol_simulation_advance_toward (simulation, hol_series_get_times (like)[i],
                                                      G_MAXUINT64, NULL);
       i++)
    {
      const HolWorld *world = hol_simulation_get_world (simulation);

      for (guint state = 0; state < like->columns->len; state++)
        row[state] = world->scalars[hol_system_get_state (ode->system, state)->name.index];
      hol_series_append (curve, world->time, row);
    }
  return curve;
}
