/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-diagram-work.h"

#include <glib/gi18n.h>

#define MAX_TRIED_PARAMS 6
#define ENOUGH_POINTS 2

HolDiagramWork *
hol_diagram_work_new (const HolRecipe *recipe, const HolDiagramRequest *request, guint number)
{
  HolDiagramWork *self = g_new (HolDiagramWork, 1);

  *self = (HolDiagramWork){ hol_recipe_copy (recipe), *request, number };
  self->request.values = self->recipe->values;
  return self;
}

void
hol_diagram_work_free (gpointer self)
{
  g_autofree HolDiagramWork *work = self;

  g_clear_pointer (&work->diagram, hol_diagram_unref);
  hol_recipe_free (work->recipe);
}

double
hol_diagram_work_get_progress (HolDiagramWork *self)
{
  return g_atomic_int_get (&self->permille) / 1000.0;
}

static void
on_progress (double fraction, gpointer self)
{
  g_atomic_int_set (&((HolDiagramWork *) self)->permille, (int) (1000 * fraction));
}

static guint
count_changes (const HolDiagram *diagram)
{
  guint count = 0;

  for (guint i = 0; i < diagram->points->len; i++)
    count += g_array_index (diagram->points, HolBifurcation, i).is_attracting;
  return count;
}

static void
choose_param (HolDiagramWork *self, const HolDiagramProgress *progress)
{
  const HolList *params = &self->recipe->model->schema->params;
  HolDiagramRequest request = self->request;
  guint n_tried = 0;

  request.n_axes = 1;
  for (guint i = 0; i < hol_list_length (params) && n_tried < MAX_TRIED_PARAMS; i++)
    {
      const HolParam *param = hol_list_get (params, i);
      HolDiagram *diagram;

      request.axes[0] = (HolDiagramAxis){ param, param->slider_min, param->slider_max };
      diagram = hol_diagram_compute (&request, progress, NULL);
      if (diagram == NULL)
        continue;

      n_tried++;
      if (self->diagram == NULL || count_changes (diagram) > count_changes (self->diagram))
        {
          g_clear_pointer (&self->diagram, hol_diagram_unref);
          self->diagram = hol_diagram_ref (diagram);
        }
      hol_diagram_unref (diagram);
      if (request.has_orbits || count_changes (self->diagram) >= ENOUGH_POINTS)
        return;
    }
}

gboolean
hol_diagram_work_do (gpointer self, GCancellable *cancellable, GError **error)
{
  HolDiagramWork *work = self;
  HolDiagramProgress progress = { cancellable, on_progress, work };
  gint64 start = g_get_monotonic_time ();

  if (work->request.n_axes > 0)
    work->diagram = hol_diagram_compute (&work->request, &progress, error);
  else
    choose_param (work, &progress);
  work->duration = g_get_monotonic_time () - start;

  if (work->diagram == NULL && work->request.n_axes == 0)
    g_set_error_literal (error, HOL_ERROR, HOL_ERROR_INVALID,
                         _ ("its rates have no parameter to vary"));
  return work->diagram != NULL;
}
