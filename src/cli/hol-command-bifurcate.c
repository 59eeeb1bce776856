/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-command.h"
#include "hol-diagram-report.h"
#include "hol-output.h"
#include "hol-plot-options.h"
#include "hol-recipe-options.h"

#include <engine/files/hol-diagram-file.h>
#include <engine/recipe/hol-recipe-setting.h>
#include <engine/study/hol-stored-diagram.h>
#include <engine/study/hol-stored-study.h>
#include <glib/gi18n.h>
#include <holling/host/hol-text.h>
#include <holling/host/hol-values.h>
#include <render/figures/hol-diagram-figure.h>

typedef struct
{
  HolRecipeOptions recipe;
  GStrv ranges;
  char *over;
  char *output;
  char *study;
  HolPlotOptions plot;
  gboolean has_orbits;
  gboolean as_json;
} Options;

static void
options_clear (Options *self)
{
  hol_recipe_options_clear (&self->recipe);
  g_strfreev (self->ranges);
  g_free (self->over);
  g_free (self->output);
  g_free (self->study);
  hol_plot_options_clear (&self->plot);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Options, options_clear)

/* A name alone stands for the range of its slider. */
static gboolean
parse_axis (const HolSchema *schema, const char *text, HolDiagramAxis *axis, GError **error)
{
  const HolParam *param = hol_list_find (&schema->params, text);
  g_autoptr (HolFactor) factor = NULL;

  if (param != NULL)
    {
      *axis = (HolDiagramAxis){ param, param->slider_min, param->slider_max };
      return TRUE;
    }

  factor = hol_factor_parse (schema, text, error);
  if (factor == NULL)
    return FALSE;
  if (factor->values != NULL || factor->n_levels > 0)
    return hol_option_refuse_form (text, "NAME=LOW:HIGH[:log]", error);

  *axis = (HolDiagramAxis){ hol_list_find (&schema->params, factor->id), factor->low, factor->high,
                            factor->is_log };
  return TRUE;
}

static gboolean
make_request (const Options *options,
              const HolRecipe *recipe,
              HolDiagramRequest *request,
              GError **error)
{
  const HolModel *model = recipe->model;
  gboolean is_good = hol_diagram_check_system (model->system, options->has_orbits, error);

  *request = (HolDiagramRequest){ model->system, recipe->values, g_strv_length (options->ranges),
                                  .has_orbits = options->has_orbits };
  for (guint i = 0; i < request->n_axes && is_good; i++)
    is_good = parse_axis (model->schema, options->ranges[i], &request->axes[i], error);
  if (is_good && hol_diagram_check_request (request, error))
    return hol_recipe_check (recipe, NULL, error);

  g_prefix_error (error, "%s: ", model->schema->id);
  return FALSE;
}

static gboolean
is_varied (const HolDiagramRequest *request, const HolParam *param)
{
  return request->axes[0].param == param || request->axes[1].param == param;
}

/* The diagram is for the sweep's rates, unless the user has chosen others. */
static void
share_values (const Options *options,
              const HolPlan *plan,
              const HolDiagramRequest *request,
              HolRecipe *recipe)
{
  const HolSchema *schema = recipe->model->schema;
  g_autofree double *swept = hol_values_copy (schema, recipe->values);

  hol_dict_get_values (plan->base->values, "", schema, swept);
  for (guint i = 0; i < hol_list_length (&schema->params); i++)
    {
      const HolParam *param = hol_list_get (&schema->params, i);
      g_autofree char *prefix = g_strconcat (param->name.id, "=", NULL);
      gboolean is_chosen = options->recipe.preset != NULL;

      for (GStrv set = options->recipe.sets; set != NULL && *set != NULL; set++)
        is_chosen |= g_str_has_prefix (*set, prefix);

      if (swept[i] == recipe->values[i] || param->kind != HOL_KIND_REAL
          || is_varied (request, param))
        continue;
      if (!is_chosen && g_strcmp0 (param->name.id, schema->time_step_param) != 0)
        recipe->values[i] = swept[i];
      else if (hol_diagram_can_vary (request->system, param))
        hol_command_warn (_ ("%s is %s in the diagram, but was %s in the sweep"), param->name.id,
                          hol_format_number (recipe->values[i]).text,
                          hol_format_number (swept[i]).text);
    }
}

static gboolean
add_result (gpointer layer, const HolResult *result, GError **error)
{
  if (!result->has_failed)
    hol_sweep_layer_add (layer, result->run, result->values);
  return TRUE;
}

static HolSweepLayer *
read_sweep (const Options *options,
            const HolDiagramRequest *request,
            HolRecipe *recipe,
            GError **error)
{
  g_autoptr (HolStore) store = hol_store_open (options->over, error);
  g_autoptr (HolSweepLayer) layer = NULL;

  if (store == NULL)
    return NULL;

  layer = hol_sweep_layer_new (store->plan->model_name, request, store->plan->design,
                               store->plan->outcomes, error);
  if (layer == NULL
      || !hol_store_foreach (store, HOL_WHOLE_SWEEP, add_result, layer,
                             hol_command_get_interrupt (), error)
      || !hol_sweep_layer_finish (layer, error))
    {
      g_prefix_error (error, "%s: ", options->over);
      return NULL;
    }

  share_values (options, store->plan, request, recipe);
  return g_steal_pointer (&layer);
}

static gboolean
report (const Options *options,
        const HolDiagram *diagram,
        const HolSweepLayer *sweep,
        GError **error)
{
  g_autoptr (GString) table = options->output != NULL ? hol_diagram_format_csv (diagram) : NULL;
  g_autoptr (HolFigure) figure =
      options->plot.path != NULL ? hol_figure_new_diagram (diagram, sweep, NULL) : NULL;

  return (table == NULL || hol_output_text (options->output, table, error))
         && (figure == NULL || hol_plot_options_save (&options->plot, figure, error))
         && (g_strcmp0 (options->output, "-") == 0
             || (options->as_json ? hol_diagram_print_json : hol_diagram_print) (diagram, sweep,
                                                                                 error));
}

static gboolean
save_study (const char *path,
            const HolRecipe *recipe,
            const HolDiagramRequest *request,
            GError **error)
{
  g_autoptr (HolStoredStudy) study = hol_stored_study_new ();
  GHashTable *settings =
      hol_stored_study_add_other (study, _ ("Bifurcations"), HOL_DIAGRAM_KIND, NULL)->settings;

  hol_dict_set_recipe (settings, HOL_DIAGRAM_BASE_KEY, recipe);
  hol_dict_set_number (settings, "", HOL_DIAGRAM_ORBITS_KEY, request->has_orbits ? 1 : NAN);
  for (guint i = 0; i < request->n_axes; i++)
    hol_diagram_axis_write (&request->axes[i], settings, i);
  return hol_stored_study_save (study, path, NULL, error);
}

static gboolean
bifurcate (const Options *options, HolModel *model, GError **error)
{
  const HolProgress *progress = hol_command_get_progress ();
  g_autoptr (HolPaths) paths = hol_paths_new ();
  g_autoptr (HolSweepLayer) sweep = NULL;
  g_autoptr (HolDiagram) diagram = NULL;
  g_autoptr (HolRecipe) recipe = NULL;
  HolDiagramRequest request;
  guint64 n_steps;
  double end;

  hol_paths_add_output (paths, options->output);
  hol_paths_add_output (paths, options->plot.path);
  hol_paths_add_output (paths, options->study);
  hol_paths_add_output (paths, options->as_json ? "-" : NULL);
  recipe = hol_recipe_options_apply (&options->recipe, model, paths, &n_steps, &end, error);
  if (recipe == NULL || !make_request (options, recipe, &request, error)
      || !hol_option_check_study (options->study, error) || !hol_paths_check (paths, error)
      || !hol_plot_options_check (&options->plot, error)
      || (options->over != NULL && (sweep = read_sweep (options, &request, recipe, error)) == NULL))
    return FALSE;

  hol_command_note_method (model, recipe->values);
  diagram = hol_diagram_compute (
      &request, &(HolDiagramProgress){ progress->cancellable, progress->func, progress->user_data },
      error);
  return diagram != NULL && report (options, diagram, sweep, error)
         && (options->study == NULL || save_study (options->study, recipe, &request, error));
}

gboolean
hol_command_bifurcate (int argc, char **argv, GError **error)
{
  g_auto (Options) options = { 0 };
  /* clang-format off */
  const GOptionEntry entries[] = {
    { "vary", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options.ranges, N_("The parameter and its range; give it twice for a plane"), "NAME=LOW:HIGH[:log]" },
    { "preset", 0, 0, G_OPTION_ARG_STRING, &options.recipe.preset, N_("Start from a preset"), "NAME" },
    { "set", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options.recipe.sets, N_("Set a parameter, or an initial value"), "NAME=VALUE" },
    { "orbits", 0, 0, G_OPTION_ARG_NONE, &options.has_orbits, N_("Also show where runs go, for chaos"), NULL },
    { "over", 0, 0, G_OPTION_ARG_FILENAME, &options.over, N_("Lay the runs of a sweep over the diagram"), "DIR" },
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &options.output, N_("Write the branches as CSV"), "FILE" },
    HOL_PLOT_ENTRIES (&options.plot, N_ ("Draw the diagram")),
    HOL_SAVE_ENTRY (&options.study),
    { "json", 0, 0, G_OPTION_ARG_NONE, &options.as_json, N_("Print JSON"), NULL },
    G_OPTION_ENTRY_NULL,
  };
  const HolUsage usage = {
    "MODEL", 1, 1,
    _("Follow the equilibria and cycles of an ODE or a map as a parameter changes, and find its tipping points."),
    "holling bifurcate rosenzweig-macarthur --vary K=0.1:6 --plot enrichment.svg",
  };
  /* clang-format on */
  g_auto (GStrv) operands = hol_command_parse (&usage, entries, argc, argv, error);
  g_autoptr (HolModel) model = NULL;

  if (operands == NULL)
    return FALSE;
  if (options.ranges == NULL || g_strv_length (options.ranges) > 2)
    {
      g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                           _ ("give --vary NAME=LOW:HIGH once, or twice for a plane"));
      return FALSE;
    }

  model = hol_command_open_model (operands[0], error);
  return model != NULL && bifurcate (&options, model, error);
}
