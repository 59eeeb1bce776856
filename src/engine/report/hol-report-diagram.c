/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-accounts.h"
#include "hol-report-private.h"

#include <engine/study/hol-stored-diagram.h>
#include <render/figures/hol-diagram-figure.h>

static void
add_command (HolReport *self, const HolRecipe *recipe, const HolDiagramRequest *request)
{
  GString *line = hol_report_begin_command (self, "bifurcate", recipe->model);

  hol_line_append_start (line, recipe);
  for (const HolDiagramAxis *axis = request->axes; axis < request->axes + request->n_axes; axis++)
    hol_line_append_factor (line, &(HolFactor){ axis->param->name.id, .low = axis->low,
                                                .high = axis->high, .is_log = axis->is_log });
  if (request->has_orbits)
    g_string_append (line, " --orbits");
  hol_report_add_commands (self, line);
}

gboolean
hol_report_add_diagram (HolReport *self, const HolStoredItem *item, GError **error)
{
  g_autoptr (HolRecipe) recipe =
      hol_report_use_setting (self, hol_dict_get (item->settings, "", HOL_DIAGRAM_BASE_KEY));
  const HolDiagramProgress progress = { self->progress.cancellable, self->progress.func,
                                        self->progress.user_data };
  g_autofree char *caption = NULL;
  g_autoptr (GError) failure = NULL;
  g_autoptr (HolDiagram) diagram = NULL;
  HolDiagramRequest request;

  if (recipe == NULL || !hol_diagram_check_system (recipe->model->system, TRUE, NULL))
    return TRUE;

  request = hol_diagram_request_read (item->settings, recipe);
  if (request.n_axes == 0)
    {
      hol_article_add_text (self->article, _ ("This has no results yet."));
      return TRUE;
    }

  for (guint i = 0; i < request.n_axes; i++)
    hol_recipe_forget_value (recipe, request.axes[i].param->name.id);
  diagram = hol_diagram_compute (&request, &progress, &failure);
  if (diagram == NULL)
    {
      hol_article_add_format (self->article, _ ("It could not be computed: %s"), failure->message);
      return TRUE;
    }

  hol_article_add_format (self->article,
                          _ ("The equilibria and cycles of %s were followed by pseudo-arclength "
                             "continuation."),
                          recipe->model->schema->name);
  hol_report_add_recipe (self, recipe);
  hol_article_add_diagram (self->article, diagram, NULL);
  caption = g_strdup_printf (_ ("Bifurcation diagram of %s."), recipe->model->schema->name);
  hol_article_add_figure (self->article, hol_figure_new_diagram (diagram, NULL, NULL), caption);
  add_command (self, recipe, &request);
  return TRUE;
}
