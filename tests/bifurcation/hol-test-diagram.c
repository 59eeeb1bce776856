/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-test-diagram.h"

#include <analysis/experiment/hol-factor.h>

HolRecipe *
hol_test_read_recipe (const char *model, const char *settings)
{
  gboolean is_text = strchr (model, '=') != NULL;

  if (is_text)
    hol_test_write_file ("model.ode", model);
  return hol_test_new_recipe (is_text ? "model.ode" : model, settings, 1);
}

HolTestDiagram
hol_test_bifurcate (const char *model, const char *settings, const char *ranges)
{
  HolTestDiagram self = { hol_test_read_recipe (model, settings) };
  const HolSchema *schema = self.recipe->model->schema;
  HolDiagramRequest request = { self.recipe->model->system, self.recipe->values };
  g_auto (GStrv) words = g_strsplit (ranges, " ", -1);
  g_autoptr (GError) error = NULL;

  for (GStrv word = words; *word != NULL && !(request.has_orbits = g_str_equal (*word, "orbits"));
       word++)
    {
      g_autoptr (HolFactor) factor = hol_factor_parse (schema, *word, &error);

      g_assert_no_error (error);
      request.axes[request.n_axes++] =
          (HolDiagramAxis){ hol_list_find (&schema->params, factor->id), factor->low,
                            factor->high };
    }
  self.diagram = hol_diagram_compute (&request, NULL, &error);
  g_assert_no_error (error);
  return self;
}

void
hol_test_diagram_clear (HolTestDiagram *self)
{
  g_clear_pointer (&self->diagram, hol_diagram_unref);
  g_clear_pointer (&self->recipe, hol_recipe_free);
}

void
hol_assert_kinds (const HolDiagram *diagram, const char *kinds)
{
  g_autoptr (GString) found = g_string_new (NULL);
  g_auto (GStrv) sentences = hol_diagram_summarize (diagram);

  for (guint i = 0; i < diagram->points->len; i++)
    g_string_append_printf (found, "%s%s", i > 0 ? " " : "",
                            hol_bifurcation_kind_get_id (hol_test_get_point (diagram, i)->kind));
  g_assert_cmpstr (found->str, ==, kinds);

  for (GStrv sentence = sentences; *sentence != NULL; sentence++)
    if (strstr (*sentence, "could not") != NULL)
      g_error ("%s", *sentence);
}

void
hol_assert_regimes (const HolDiagram *diagram, const char *kinds)
{
  g_autoptr (GString) found = g_string_new (NULL);

  for (guint i = 0; i < diagram->stretches->len; i++)
    g_string_append_printf (
        found, "%s%s", i > 0 ? " " : "",
        hol_regime_kind_get_id (g_array_index (diagram->stretches, HolStretch, i).regime.kind));
  g_assert_cmpstr (found->str, ==, kinds);
}
