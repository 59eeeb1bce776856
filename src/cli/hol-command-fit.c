/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-command.h"
#include "hol-fit-options.h"
#include "hol-fit-report.h"
#include "hol-paths.h"
#include <analysis/gdal/hol-raster.h>
#include <engine/study/hol-stored-study.h>
#include <glib/gi18n-lib.h>
#include <render/figures/hol-fit-figure.h>

static GStrv
parse (HolFitOptions *options, int argc, char **argv, GError **error)
{
  const HolUsage usage = {
    "MODEL TABLE",
    2,
    2,
    _ ("Fit a model’s equations to a table, with no need for a guess."),
    "holling fit lotka-volterra pelts.csv --map prey=hare --map predator=lynx --plot fit.pdf",
  };
  const GOptionEntry own_entries[] = {
    { "map", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options->maps,
      _ ("Fit a state or a formula to a column, or drive a parameter by one"), "NAME=COLUMN" },
    { "input", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->inputs,
      _ ("Drive a parameter by a series in another file"), "NAME=FILE" },
    { "noise", 0, 0, G_OPTION_ARG_STRING, &options->noise,
      _ ("Allow for noise in the populations and the data (the default), or in one"),
      "both|observation|process" },
    { "counts", 0, 0, G_OPTION_ARG_STRING, &options->counts,
      _ ("Whether the data are counts; by default, if they are whole and some are 0"),
      "poisson|negative-binomial|no" },
    { "residuals", 0, 0, G_OPTION_ARG_STRING, &options->residuals,
      _ ("Compare logarithms (the default), or the values themselves"), "log|raw" },
    { "zeros", 0, 0, G_OPTION_ARG_STRING, &options->zeros,
      _ ("Leave zeros out, or compare ln(1 + value)"), "drop|log1p" },
    { "group", 0, 0, G_OPTION_ARG_FILENAME, &options->group,
      _ ("Make each value of a column an experiment; \"none\" pools them"), "COLUMN" },
    { "separate", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options->separates,
      _ ("Give a parameter its own value in each experiment"), "NAME" },
    { "fix", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options->fixes,
      _ ("Hold a parameter, an initial value, sigma_STATE or tau_STATE"), "NAME=VALUE" },
    { "start", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options->starts,
      _ ("Try this guess, among the other starts"), "NAME=VALUE" },
    { "bounds", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options->bounds,
      _ ("Keep an estimate in a range; either end may be left out"), "NAME=LOW:HIGH" },
    { "from", 0, 0, G_OPTION_ARG_STRING, &options->from, _ ("Leave out earlier rows"), "TIME" },
    { "to", 0, 0, G_OPTION_ARG_STRING, &options->to, _ ("Leave out later rows"), "TIME" },
    { "origin", 0, 0, G_OPTION_ARG_STRING, &options->origin, _ ("The time of the initial values"),
      "TIME" },
    { "forecast", 0, 0, G_OPTION_ARG_STRING, &options->forecast, _ ("Predict up to this time"),
      "TIME" },
    { "holdout", 0, 0, G_OPTION_ARG_STRING, &options->holdout,
      _ ("Fit up to this time, and score the predictions of the rest"), "TIME" },
    { "particles", 0, 0, G_OPTION_ARG_STRING, &options->particles,
      _ ("Check the log-likelihood by filters of this many particles"), "N" },
    { "seed", 0, 0, G_OPTION_ARG_STRING, &options->seed, _ ("The particles’ seed"), "N" },
    { "versus", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options->rivals,
      _ ("Fit another model to the same values, and rank them by AICc"), "MODEL" },
    { "threads", 0, 0, G_OPTION_ARG_STRING, &options->threads,
      _ ("Use this many threads; the result is the same"), "N" },
    { "curves", 0, 0, G_OPTION_ARG_FILENAME, &options->curves,
      _ ("Write the data, fitted values and residuals"), "FILE.csv" },
    HOL_PLOT_ENTRIES (&options->plot, N_ ("Draw the fit")),
    HOL_SAVE_ENTRY (&options->study),
    { "json", 0, 0, G_OPTION_ARG_NONE, &options->json, _ ("Print JSON"), NULL },
    { NULL },
  };
  g_autofree GOptionEntry *entries = hol_table_options_add_entries (&options->table, own_entries);

  return hol_command_parse (&usage, entries, argc, argv, error);
}

static const HolModel *
open_ode (GPtrArray *models, HolCatalog *catalog, const char *name, GError **error)
{
  g_autoptr (HolModel) model = hol_catalog_open (catalog, name, error);

  if (model == NULL || !hol_fit_check_system (model->system, name, error))
    return NULL;

  hol_command_note_method (model, NULL);
  g_ptr_array_add (models, model);
  return g_steal_pointer (&model);
}

static gboolean
add_rival (
    GPtrArray *problems, GPtrArray *models, HolCatalog *catalog, const char *name, GError **error)
{
  const HolModel *model = open_ode (models, catalog, name, error);
  HolFitProblem *rival = NULL;

  if (model != NULL)
    rival = hol_fit_problem_new_rival (g_ptr_array_index (problems, 0), model->schema,
                                       model->system, error);
  if (rival != NULL)
    g_ptr_array_add (problems, rival);
  return rival != NULL;
}

/* Adds the model of each to @models. */
static GPtrArray *
pose_problems (HolFitOptions *options, GStrv operands, GPtrArray *models, GError **error)
{
  g_autoptr (GPtrArray) problems =
      g_ptr_array_new_with_free_func ((GDestroyNotify) hol_fit_problem_free);
  g_autoptr (HolCatalog) catalog = hol_command_load_catalog ();
  const HolModel *model = open_ode (models, catalog, operands[0], error);
  HolFitProblem *problem =
      model != NULL ? hol_fit_options_read (options, model, operands[1], error) : NULL;

  if (problem == NULL)
    return NULL;
  g_ptr_array_add (problems, problem);
  if (!hol_fit_options_apply (options, problem, error))
    return NULL;

  for (GStrv rival = options->rivals; rival != NULL && *rival != NULL; rival++)
    if (!add_rival (problems, models, catalog, *rival, error))
      return NULL;

  return g_steal_pointer (&problems);
}

static void
show_progress (double fraction, gpointer user_data)
{
  hol_command_show_progress (fraction);
}

static gboolean
save_files (const HolFitOptions *options, const HolFit *fit, GError **error)
{
  g_autoptr (HolFigure) figure =
      options->plot.path != NULL ? hol_figure_new_for_fit (fit, TRUE) : NULL;

  return (options->curves == NULL || hol_fit_report_curves (fit, options->curves, error))
         && (figure == NULL || hol_plot_options_save (&options->plot, figure, error));
}

/* The fit that a study shows is its last. */
static gboolean
save_study (const char *path, GPtrArray *models, GPtrArray *fits, GError **error)
{
  g_autoptr (HolStoredStudy) study = hol_stored_study_new ();
  HolSeries *table = ((const HolFit *) fits->pdata[0])->problem->data;
  HolStoredItem *item = hol_stored_study_add_table (study, table->title, table);

  for (guint i = fits->len; i-- > 0;)
    {
      const HolFit *fit = fits->pdata[i];

      g_ptr_array_add (item->fits,
                       hol_stored_fit_new_for_problem (models->pdata[i], fit->problem, fit));
    }
  return hol_stored_study_save (study, path, NULL, error);
}

static gboolean
check_study (const HolFitOptions *options, GError **error)
{
  if (options->study == NULL || options->inputs == NULL)
    return hol_option_check_study (options->study, error);

  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
               _ ("a study holds a fit’s covariates in its table; to use --save, put the column of "
                  "--input there, and name it with --map"));
  return FALSE;
}

static gboolean
check_paths (const HolFitOptions *options, GStrv operands, GError **error)
{
  g_autoptr (HolPaths) paths = hol_paths_new ();

  for (GStrv input = operands; *input != NULL; input++)
    hol_paths_add_input (paths, *input);
  for (GStrv rival = options->rivals; rival != NULL && *rival != NULL; rival++)
    hol_paths_add_input (paths, *rival);
  for (GStrv input = options->inputs; input != NULL && *input != NULL; input++)
    if (strchr (*input, '=') != NULL)
      {
        const char *part;
        g_autofree char *path = hol_split_part (strchr (*input, '=') + 1, &part);

        hol_paths_add_input (paths, path);
      }
  hol_paths_add_output (paths, "-");
  hol_paths_add_output (paths, options->curves);
  hol_paths_add_output (paths, options->plot.path);
  hol_paths_add_output (paths, options->study);
  return hol_plot_options_check (&options->plot, error) && check_study (options, error)
         && hol_paths_check (paths, error);
}

gboolean
hol_command_fit (int argc, char **argv, GError **error)
{
  g_auto (HolFitOptions) options = { 0 };
  g_auto (GStrv) operands = parse (&options, argc, argv, error);
  g_autoptr (GPtrArray) models = g_ptr_array_new_with_free_func ((GDestroyNotify) hol_model_unref);
  g_autoptr (GPtrArray) problems = NULL;
  g_autoptr (GPtrArray) fits = g_ptr_array_new_with_free_func ((GDestroyNotify) hol_fit_unref);
  g_autoptr (GError) failure = NULL;

  if (operands == NULL || !check_paths (&options, operands, error))
    return FALSE;
  problems = pose_problems (&options, operands, models, error);
  if (problems == NULL)
    return FALSE;

  for (guint i = 0; i < problems->len && failure == NULL; i++)
    {
      HolFit *fit = hol_fit_new (g_ptr_array_index (problems, i), hol_command_get_interrupt (),
                                 show_progress, NULL, &failure);

      hol_command_show_progress (1);
      if (fit != NULL)
        g_ptr_array_add (fits, fit);
    }

  /* What was fitted is reported even if a later model was not. */
  if (fits->len > 0
      && !((options.json ? hol_fit_report_json : hol_fit_report_text) (fits, error)
           && save_files (&options, g_ptr_array_index (fits, 0), error)
           && (options.study == NULL || save_study (options.study, models, fits, error))))
    return FALSE;

  if (failure == NULL)
    return !g_cancellable_set_error_if_cancelled (hol_command_get_interrupt (), error);
  g_propagate_error (error, g_steal_pointer (&failure));
  return FALSE;
}
