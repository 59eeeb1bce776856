/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-stored-diagram.h"

#include <engine/recipe/hol-dict.h>
#include <math.h>

static const char *const axis_prefixes[] = { "x.", "y." };

HolDiagramRequest
hol_diagram_request_read (GHashTable *settings, const HolRecipe *recipe)
{
  HolDiagramRequest request = { recipe->model->system, recipe->values };

  for (guint i = 0; i < G_N_ELEMENTS (axis_prefixes) && request.n_axes == i; i++)
    {
      const char *id = hol_dict_get (settings, axis_prefixes[i], "param");
      const HolParam *param =
          id != NULL ? hol_list_find (&recipe->model->schema->params, id) : NULL;

      if (param != NULL && hol_diagram_can_vary (request.system, param))
        request.axes[request.n_axes++] = (HolDiagramAxis){
          param,
          hol_dict_get_number (settings, axis_prefixes[i], "low", param->slider_min),
          hol_dict_get_number (settings, axis_prefixes[i], "high", param->slider_max),
          hol_dict_get_number (settings, axis_prefixes[i], "log", 0) != 0,
        };
    }

  request.has_orbits =
      (request.n_axes < 2 && hol_dict_get_number (settings, "", HOL_DIAGRAM_ORBITS_KEY, 0) != 0)
      || !hol_diagram_check_system (request.system, FALSE, NULL);
  request.n_axes = MIN (request.n_axes, request.has_orbits ? 1 : 2);
  return request;
}

void
hol_diagram_axis_write (const HolDiagramAxis *self, GHashTable *settings, guint index)
{
  hol_dict_set (settings, axis_prefixes[index], "param",
                self->param != NULL ? self->param->name.id : NULL);
  hol_dict_set_number (settings, axis_prefixes[index], "low",
                       self->param != NULL ? self->low : NAN);
  hol_dict_set_number (settings, axis_prefixes[index], "high",
                       self->param != NULL ? self->high : NAN);
  hol_dict_set_number (settings, axis_prefixes[index], "log", self->is_log ? 1 : NAN);
}
