/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-calibrate-options.h"
#include "hol-command.h"
#include "hol-recipe-options.h"
#include "hol-table-options.h"
#include "hol-work.h"

#include <analysis/table/hol-groups.h>
#include <glib/gi18n.h>
#include <holling/host/hol-text.h>

/* As they were typed. */
typedef struct
{
  HolTableOptions table;
  HolRecipeOptions recipe;
  GStrv factors;
  GStrv maps;
  GStrv rivals;
  char *samples;
  char *seed;
  char *burn_in;
  char *time_scale;
  char *max_tau;
  gboolean is_relative;
  gboolean is_pooled;
} Options;

static void
options_clear (Options *self)
{
  hol_table_options_clear (&self->table);
  hol_recipe_options_clear (&self->recipe);
  g_strfreev (self->factors);
  g_strfreev (self->maps);
  g_strfreev (self->rivals);
  g_free (self->samples);
  g_free (self->seed);
  g_free (self->burn_in);
  g_free (self->time_scale);
  g_free (self->max_tau);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Options, options_clear)

static GStrv
parse (HolCalibrateRequest *self, Options *options, int argc, char **argv, GError **error)
{
  const HolUsage usage = {
    "MODEL TABLE", 2, 2,
    _ ("Estimate any model's parameters from a table, by many runs. The same command again resumes."),
    "holling calibrate wolf-sheep counts.csv --vary wolf_reproduce=0.03:0.15 --plot band.pdf -o wolves"
  };
  const GOptionEntry own_entries[] = {
    { "vary", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options->factors,
      N_ ("Estimate a parameter, within this range"), "NAME=LOW:HIGH[:log]" },
    { "map", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options->maps,
      N_ ("Compare an observable with a column, or with OBSERVABLE= with none"),
      "OBSERVABLE=COLUMN" },
    HOL_START_ENTRIES (&options->recipe),
    { "samples", 0, 0, G_OPTION_ARG_STRING, &options->samples,
      N_ ("Run each model N times (default 2000)"), "N" },
    { "seed", 0, 0, G_OPTION_ARG_STRING, &options->seed,
      N_ ("Seed of the design and of the runs' seeds (default 1)"), "N" },
    { "burn-in", 0, 0, G_OPTION_ARG_STRING, &options->burn_in,
      N_ ("The table's first row is step N of a run (default 0)"), "N" },
    { "time-scale", 0, 0, G_OPTION_ARG_STRING, &options->time_scale,
      N_ ("The model's time for one unit of the table's"), "FACTOR" },
    { "relative", 0, 0, G_OPTION_ARG_NONE, &options->is_relative,
      N_ ("The data are only an index: compare each population over its mean") },
    { "pool", 0, 0, G_OPTION_ARG_NONE, &options->is_pooled,
      N_ ("Take the table's sites or experiments as counts of one population") },
    { "max-tau", 0, 0, G_OPTION_ARG_STRING, &options->max_tau,
      N_ ("The greatest counting error, as the SD of a logarithm (default 0.3)"), "SD" },
    { "versus", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options->rivals,
      N_ ("Calibrate another model too, and give the odds between them"), "MODEL" },
    HOL_PLOT_ENTRIES (&self->plot,
                      N_ ("Draw the posteriors, and new runs from them over the data")),
    HOL_SAVE_ENTRY (&self->study),
    { "json", 0, 0, G_OPTION_ARG_NONE, &self->wants_json, N_ ("Print JSON") },
    HOL_WORK_ENTRIES (&self->work),
    G_OPTION_ENTRY_NULL,
  };
  g_autofree GOptionEntry *entries = hol_table_options_add_entries (&options->table, own_entries);

  return hol_command_parse (&usage, entries, argc, argv, error);
}

static gboolean
parse_rules (const Options *options, HolCalibrationRules *rules, GError **error)
{
  *rules = HOL_USUAL_CALIBRATION_RULES;
  rules->is_relative = options->is_relative;
  if (!hol_option_parse_count ("--samples", options->samples, HOL_CALIBRATION_MIN_SAMPLES,
                               &rules->n_samples, error)
      || !hol_option_parse_count ("--seed", options->seed, 0, &rules->seed, error)
      || !hol_option_parse_count ("--burn-in", options->burn_in, 0, &rules->burn_in, error)
      || !hol_option_parse_number ("--time-scale", options->time_scale, 0, &rules->time_scale,
                                   error)
      || !hol_option_parse_number ("--max-tau", options->max_tau, 0, &rules->max_tau, error))
    return FALSE;
  if (options->time_scale == NULL || rules->time_scale > 0)
    return TRUE;

  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, _ ("--time-scale must be above 0"));
  return FALSE;
}

/* Each run stands for one series. Several, mixed into one, would look like rough counts. */
static gboolean
check_one_series (const Options *options,
                  const HolSheet *sheet,
                  const HolProposal *proposal,
                  GError **error)
{
  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);
  g_auto (HolGroups) groups = { 0 };

  if (options->is_pooled)
    return TRUE;
  if (!hol_groups_find (&groups, &(HolSelection){ .groups = "" }, proposal, sheet, notes, error))
    return FALSE;

  if (groups.levels != NULL)
    g_set_error (
        error, HOL_ERROR, HOL_ERROR_INVALID,
        _ ("the table has a series for each \"%s\"; choose one with --where, or add --pool if they are counts of one population"),
        groups.name);
  return groups.levels == NULL;
}

/* Choosing columns. Each function sets, for each observable, the name of its column or NULL. */

/* A run's own table has many of these, which would crowd out the populations. */
static gboolean
is_bookkeeping (const HolObservable *observable)
{
  return observable->diversity_index != HOL_INDEX_NONE || observable->deaths_of != NULL
         || observable->intake_level > 0;
}

static void
take_namesakes (const Options *options,
                const HolSchema *schema,
                const HolProposal *proposal,
                const char **names)
{
  gboolean has_chosen = options->table.included != NULL || options->table.excluded != NULL;

  for (guint i = 0; i < hol_list_length (&schema->observables); i++)
    {
      const HolObservable *observable = hol_list_get (&schema->observables, i);
      const char *name = hol_proposal_find (proposal, observable->name.id);

      if (name != NULL
          && (has_chosen ? g_strv_contains ((const char *const *) proposal->populations, name)
                         : !is_bookkeeping (observable)))
        names[i] = name;
    }
}

static guint
count_named (const HolSchema *schema, const char **names, const char *name)
{
  guint n = 0;

  for (guint i = 0; i < hol_list_length (&schema->observables); i++)
    n += names[i] != NULL && (name == NULL || g_str_equal (names[i], name));
  return n;
}

static void
take_evident (const HolSchema *schema,
              const HolObservable *observable,
              const char *name,
              const char **names)
{
  if (observable == NULL || name == NULL || names[observable->name.index] != NULL
      || count_named (schema, names, name) > 0)
    return;

  names[observable->name.index] = name;
  hol_command_warn (_ ("taking \"%s\" as %s; --map chooses otherwise"), name, observable->name.id);
}

static gboolean
choose_columns (const Options *options,
                const HolSchema *schema,
                const HolProposal *proposal,
                const char **names,
                GError **error)
{
  const HolList *observables = &schema->observables;
  g_autofree char *columns = g_strjoinv (", ", proposal->populations);

  take_namesakes (options, schema, proposal, names);
  if (options->maps == NULL)
    {
      take_evident (schema, hol_schema_find_role (schema, HOL_ROLE_PREY), proposal->prey, names);
      take_evident (schema, hol_schema_find_role (schema, HOL_ROLE_PREDATOR), proposal->predator,
                    names);
      if (hol_list_length (observables) == 1 && g_strv_length (proposal->populations) == 1)
        take_evident (schema, hol_list_get (observables, 0), proposal->populations[0], names);
    }

  for (GStrv map = options->maps; map != NULL && *map != NULL; map++)
    {
      const char *column;
      const HolObservable *observable = hol_option_parse_name (
          *map, observables, _ ("no observable \"%s\""), "OBSERVABLE=COLUMN", &column, error);

      if (observable == NULL)
        return FALSE;
      for (GStrv earlier = options->maps; earlier < map; earlier++)
        if (strncmp (*earlier, *map, column - *map) == 0 && !g_str_equal (*earlier, *map))
          {
            g_set_error (error, HOL_ERROR, HOL_ERROR_INVALID,
                         _ ("%s is given twice, as \"%s\" and as \"%s\"; keep one"), "--map",
                         *earlier, *map);
            return FALSE;
          }
      names[observable->name.index] = *column != '\0' ? column : NULL;
    }

  if (count_named (schema, names, NULL) > 0)
    return TRUE;

  g_set_error (
      error, HOL_ERROR, HOL_ERROR_INVALID,
      _ ("say which column is which with --map OBSERVABLE=COLUMN; the columns are %s, and \"holling describe\" lists the observables"),
      columns);
  return FALSE;
}

static HolCalibrator *
read_data (const Options *options, const HolSchema *schema, const char *path, GError **error)
{
  guint n_observables = hol_list_length (&schema->observables);
  g_autofree const char **names = g_new0 (const char *, n_observables);
  g_autofree const char **wanted = g_new0 (const char *, n_observables + 1);
  g_autofree const HolSeriesColumn **columns = g_new0 (const HolSeriesColumn *, n_observables);
  g_autoptr (HolSheet) sheet = NULL;
  g_autoptr (HolProposal) proposal = NULL;
  g_autoptr (HolSeries) table = NULL;
  HolCalibrationRules rules;

  if (!parse_rules (options, &rules, error)
      || (sheet = hol_table_options_open (&options->table, path, error)) == NULL
      || (proposal = hol_table_options_propose (&options->table, sheet, error)) == NULL
      || !check_one_series (options, sheet, proposal, error)
      || !choose_columns (options, schema, proposal, names, error))
    return NULL;

  for (guint i = 0, n = 0; i < n_observables; i++)
    if (names[i] != NULL)
      wanted[n++] = names[i];
  table = hol_table_options_select (&options->table, sheet, wanted, error);
  if (table == NULL)
    return NULL;

  for (guint i = 0, n = 0; i < n_observables; i++)
    columns[i] = names[i] != NULL ? hol_series_get_column (table, n++) : NULL;
  return hol_calibrator_new (table, schema, columns, &rules, error);
}

/* Sharing the options out among the models */

static gboolean
is_named_in (const HolSchema *schema, const char *text)
{
  g_autofree char *id = g_strstrip (g_strndup (text, strcspn (text, "=")));

  return hol_schema_find_input (schema, id) != NULL || hol_list_find (&schema->grids, id) != NULL
         || hol_list_find (&schema->presets, id) != NULL;
}

/* A model takes what it has a name for. The first also takes what none has, and will refuse it. */
static gboolean
is_meant_for (const GPtrArray *models, guint index, const char *text)
{
  gboolean is_known = FALSE;

  for (guint i = 0; i < models->len; i++)
    is_known |= is_named_in (((const HolModel *) models->pdata[i])->schema, text);
  return is_known ? is_named_in (((const HolModel *) models->pdata[index])->schema, text)
                  : index == 0;
}

static GStrv
pick_meant (const GPtrArray *models, guint index, GStrv texts)
{
  g_autoptr (GStrvBuilder) picked = g_strv_builder_new ();

  for (; texts != NULL && *texts != NULL; texts++)
    if (is_meant_for (models, index, *texts))
      g_strv_builder_add (picked, *texts);
  return g_strv_builder_end (picked);
}

static gboolean
add_candidate (HolCalibrator *calibrator,
               const Options *options,
               const GPtrArray *models,
               guint index,
               HolPaths *paths,
               GError **error)
{
  const HolRecipeOptions *all = &options->recipe;
  HolModel *model = g_ptr_array_index (models, index);
  g_auto (GStrv) ranges = pick_meant (models, index, options->factors);
  g_auto (HolRecipeOptions) own = {
    .preset = all->preset != NULL && is_meant_for (models, index, all->preset)
                  ? g_strdup (all->preset)
                  : NULL,
    .sets = pick_meant (models, index, all->sets),
    .start_grids = pick_meant (models, index, all->start_grids),
    .inputs = pick_meant (models, index, all->inputs),
    .backend = g_strdup (all->backend),
  };
  g_autoptr (GPtrArray) factors = g_ptr_array_new_with_free_func ((GDestroyNotify) hol_factor_free);
  guint64 n_steps;
  double end;
  g_autoptr (HolRecipe) base = hol_recipe_options_apply (&own, model, paths, &n_steps, &end, error);

  if (base == NULL)
    return FALSE;

  for (GStrv range = ranges; *range != NULL; range++)
    {
      HolFactor *factor = hol_factor_parse (model->schema, *range, error);

      if (factor == NULL)
        {
          g_prefix_error (error, "%s: ", model->schema->id);
          return FALSE;
        }
      g_ptr_array_add (factors, factor);
    }

  hol_command_note_method (model, base->values);
  hol_recipe_align_inputs (base, calibrator->census->data, &calibrator->rules);
  return hol_calibrator_add (calibrator, base, factors, error);
}

static gboolean
add_model (GPtrArray *models, HolCatalog *catalog, const char *name, GError **error)
{
  g_autoptr (HolModel) model = hol_catalog_open (catalog, name, error);

  for (guint i = 0; model != NULL && i < models->len; i++)
    if (g_str_equal (((const HolModel *) models->pdata[i])->schema->id, model->schema->id))
      {
        g_set_error (error, HOL_ERROR, HOL_ERROR_INVALID,
                     _ ("two of the models are called %s; rivals need names of their own"),
                     model->schema->id);
        return FALSE;
      }

  if (model != NULL)
    g_ptr_array_add (models, hol_model_ref (model));
  return model != NULL;
}

static gboolean
pose (HolCalibrateRequest *self,
      const Options *options,
      GStrv operands,
      HolPaths *paths,
      GError **error)
{
  g_autoptr (HolCatalog) catalog = hol_command_load_catalog ();
  g_autoptr (GPtrArray) models = g_ptr_array_new_with_free_func ((GDestroyNotify) hol_model_unref);

  if (!add_model (models, catalog, operands[0], error))
    return FALSE;
  for (GStrv rival = options->rivals; rival != NULL && *rival != NULL; rival++)
    if (!add_model (models, catalog, *rival, error))
      return FALSE;

  hol_paths_add_input (paths, operands[1]);
  self->calibrator =
      read_data (options, ((const HolModel *) models->pdata[0])->schema, operands[1], error);
  for (guint i = 0; self->calibrator != NULL && i < models->len; i++)
    if (!add_candidate (self->calibrator, options, models, i, paths, error))
      return FALSE;
  return self->calibrator != NULL;
}

static gboolean
check_outputs (const HolCalibrateRequest *self, HolPaths *paths, GError **error)
{
  const char *folder = self->work.folder;
  g_autofree char *posterior = g_build_filename (folder, HOL_POSTERIOR_FILE, NULL);

  if (g_file_test (posterior, G_FILE_TEST_EXISTS) && !hol_store_exists (folder))
    {
      g_autofree char *name = g_filename_display_name (folder);

      g_set_error (error, HOL_ERROR, HOL_ERROR_INVALID,
                   _ ("%s has a \"%s\" that no sweep there wrote; choose another folder"), name,
                   HOL_POSTERIOR_FILE);
      return FALSE;
    }

  hol_paths_add_output (paths, self->plot.path);
  hol_paths_add_output (paths, self->study);
  hol_paths_add_output (paths, hol_store_exists (folder) ? posterior : NULL);
  return hol_option_check_study (self->study, error)
         && hol_work_check_plot (&self->work, &self->plot, error) && hol_paths_check (paths, error);
}

gboolean
hol_calibrate_request_parse (HolCalibrateRequest *self, int argc, char **argv, GError **error)
{
  g_auto (Options) options = { 0 };
  g_auto (GStrv) operands = parse (self, &options, argc, argv, error);
  g_autoptr (HolPaths) paths = hol_paths_new ();
  const HolWorkOptions *work = &self->work;

  if (operands == NULL || !hol_work_options_parse (&self->work, error))
    return FALSE;

  if (work->folder != NULL ? *work->folder == '\0' : !work->is_dry_run)
    g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                 _ ("calibrate needs a folder for its runs: add -o DIR"));
  else if (options.factors == NULL && options.rivals == NULL)
    g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                 _ ("say what to estimate with --vary NAME=LOW:HIGH"));
  else
    return pose (self, &options, operands, paths, error)
           && (work->is_dry_run || check_outputs (self, paths, error));
  return FALSE;
}

void
hol_calibrate_request_clear (HolCalibrateRequest *self)
{
  g_clear_pointer (&self->calibrator, hol_calibrator_free);
  hol_work_options_clear (&self->work);
  hol_plot_options_clear (&self->plot);
  g_free (self->study);
}
