/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "hol-plan-file.h"

#include <engine/recipe/hol-recipe-encoding.h>
#include <equation/hol-system-grids.h>
#include <glib/gi18n-lib.h>
#include <holling/host/hol-text.h>

#define FORMAT 2

/* The last line, which ends with a hash of all those before it. */
#define SEAL "# SHA-256: "

#define SWEEP HOL_PLAN_SWEEP
#define MODEL HOL_RECIPE_MODEL
#define FACTOR "Vary "
#define OBSERVABLE "Observable "

static const char *const role_ids[] = { "none", "producer", "prey", "predator", NULL };

gboolean
hol_plan_file_entry_matters (const char *group, const char *key)
{
  static const char *const notes[] = { "key",   "written_by", "name",      "file",  "text",
                                       "label", "unit",       "time_unit", "error", NULL };

  return g_str_equal (group, HOL_RECIPE_VALUES) || !g_strv_contains (notes, key);
}

static double
get_model_error (const HolRecipe *base)
{
  const HolSystem *system = base->model->system;
  const HolList *grids = &base->model->schema->grids;
  gboolean is_rough =
      base->backend == HOL_BACKEND_GL
      || (hol_system_is_spatial (system) && hol_system_splits_steps (system, base->values));

  for (guint i = 0; i < hol_list_length (grids); i++)
    is_rough |= ((const HolState *) hol_list_get (grids, i))->type == HOL_TYPE_F32;
  return is_rough ? HOL_GRID_ERROR : HOL_SOLVER_ERROR;
}

/* Each run has its own seed, and its own values of what is varied. */
static void
write_base (GKeyFile *file, const HolRecipe *base, const HolDesign *design)
{
  g_autoptr (HolStoredRecipe) stored = hol_recipe_store (base);

  stored->seed = 1;
  for (guint i = 0; i < design->factors->len; i++)
    g_hash_table_remove (stored->values, hol_design_get_factor (design, i)->id);
  hol_stored_recipe_write (stored, file);

  hol_keys_write_text (file, MODEL, "name", base->model->schema->name);
  hol_keys_write_text (file, MODEL, "time_unit", base->model->schema->time_unit);
  hol_keys_write_text (file, MODEL, "error", hol_format_number (get_model_error (base)).text);
}

static void
write_numbers (GKeyFile *file, const char *group, const char *key, const double *numbers, guint n)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < n; i++)
    g_string_append_printf (text, "%s;", hol_format_exact (numbers[i]).text);
  g_key_file_set_value (file, group, key, text->str);
}

static void
write_factor (GKeyFile *file, const HolFactor *factor)
{
  g_autofree char *group = g_strconcat (FACTOR, factor->id, NULL);

  hol_keys_write_text (file, group, "label", factor->label);
  hol_keys_write_text (file, group, "unit", factor->unit);
  if (factor->options != NULL)
    g_key_file_set_string_list (file, group, "options", (const char *const *) factor->options,
                                g_strv_length (factor->options));

  if (factor->values != NULL)
    {
      write_numbers (file, group, "values", factor->values, factor->n_levels);
      return;
    }

  hol_keys_write_text (file, group, "low", hol_format_number (factor->low).text);
  hol_keys_write_text (file, group, "high", hol_format_number (factor->high).text);
  g_key_file_set_uint64 (file, group, "levels", factor->n_levels);
  g_key_file_set_boolean (file, group, "log", factor->is_log);
  g_key_file_set_boolean (file, group, "whole", factor->is_whole);
}

static void
write_observable (GKeyFile *file, const HolObservable *observable)
{
  g_autofree char *group = g_strconcat (OBSERVABLE, observable->name.id, NULL);

  hol_keys_write_text (file, group, "label", observable->name.label);
  hol_keys_write_text (file, group, "unit", observable->unit);
  hol_keys_write_text (file, group, "role", role_ids[observable->role]);
}

/* The same for the same sweep on any machine, so that their results can be brought together. */
static guint64
compute_key (GKeyFile *file)
{
  g_auto (GStrv) groups = g_key_file_get_groups (file, NULL);
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_SHA256);
  g_autofree char *hash = NULL;

  for (char **group = groups; *group != NULL; group++)
    {
      g_auto (GStrv) keys = g_key_file_get_keys (file, *group, NULL, NULL);

      for (char **key = keys; *key != NULL; key++)
        if (hol_plan_file_entry_matters (*group, *key))
          {
            g_autofree char *value = g_key_file_get_value (file, *group, *key, NULL);
            g_autofree char *entry = g_strconcat ("[", *group, "] ", *key, "=", value, "\n", NULL);

            g_checksum_update (checksum, (const guchar *) entry, -1);
          }
    }

  hash = g_strdup (g_checksum_get_string (checksum));
  hash[2 * sizeof (guint64)] = '\0';
  return g_ascii_strtoull (hash, NULL, 16);
}

static char *
seal (const char *text)
{
  g_autofree char *hash = g_compute_checksum_for_string (G_CHECKSUM_SHA256, text, -1);

  return g_strconcat (text, SEAL, hash, "\n", NULL);
}

/* The line ends may have been changed by copying. */
static gboolean
is_sealed (const char *text)
{
  g_autoptr (GString) whole = g_string_new (text);
  g_autofree char *body = NULL;
  g_autofree char *sealed = NULL;
  const char *end;

  g_string_replace (whole, "\r\n", "\n", 0);
  end = g_strrstr (whole->str, SEAL);
  body = g_strndup (whole->str, end != NULL ? end - whole->str : 0);
  sealed = seal (body);
  return g_str_equal (sealed, whole->str);
}

char *
hol_plan_file_write (const HolRecipe *base, const HolDesign *design, const HolProtocol *protocol)
{
  const HolList *observables = &base->model->schema->observables;
  g_autoptr (GKeyFile) file = g_key_file_new ();
  g_autofree char *text = NULL;

  g_key_file_set_uint64 (file, SWEEP, "format", FORMAT);
  hol_keys_write_text (file, SWEEP, "written_by", "holling " HOL_VERSION);
  hol_keys_write_text (file, SWEEP, "design", hol_design_kind_ids[design->kind]);
  g_key_file_set_uint64 (file, SWEEP, "samples", design->n_samples);
  g_key_file_set_uint64 (file, SWEEP, "replicates", design->n_replicates);
  g_key_file_set_uint64 (file, SWEEP, "seed", design->seed);
  if (protocol->n_steps != G_MAXUINT64)
    g_key_file_set_uint64 (file, SWEEP, "steps", protocol->n_steps);
  else
    hol_keys_write_text (file, SWEEP, "until", hol_format_number (protocol->end).text);
  g_key_file_set_uint64 (file, SWEEP, "every", protocol->every);
  g_key_file_set_uint64 (file, SWEEP, "burn_in", protocol->burn_in);
  g_key_file_set_boolean (file, SWEEP, "series", protocol->keeps_series);
  if (protocol->extinct_below > 0)
    hol_keys_write_text (file, SWEEP, "extinct_below",
                         hol_format_number (protocol->extinct_below).text);
  if (protocol->times != NULL)
    write_numbers (file, SWEEP, "times", (const double *) protocol->times->data,
                   protocol->times->len);
  if (hol_solver_has_changed (base->model->system, 0))
    g_key_file_set_uint64 (file, SWEEP, "solver", HOL_SOLVER_REVISION);

  write_base (file, base, design);
  for (guint i = 0; i < design->factors->len; i++)
    write_factor (file, hol_design_get_factor (design, i));
  for (guint i = 0; i < hol_list_length (observables); i++)
    write_observable (file, hol_list_get (observables, i));
  g_key_file_set_uint64 (file, SWEEP, "key", compute_key (file));
  text = g_key_file_to_data (file, NULL, NULL);
  return seal (text);
}

static void
read_list (HolKeys *self, HolFactor *factor)
{
  g_autoptr (GError) error = NULL;
  gsize n_options = 0;
  gsize n_values = 0;

  if (hol_keys_has (self, "options"))
    factor->options =
        g_key_file_get_string_list (self->file, self->group, "options", &n_options, &error);
  hol_keys_require (self, error == NULL, "options");

  factor->values = g_key_file_get_double_list (self->file, self->group, "values", &n_values, NULL);
  factor->n_levels = factor->values != NULL ? n_values : 0;
  hol_keys_require (self, factor->n_levels > 0, "values");
  for (guint i = 0; i < factor->n_levels; i++)
    hol_keys_require (self,
                      factor->options != NULL
                          ? factor->values[i] >= 0 && factor->values[i] < (double) n_options
                          : isfinite (factor->values[i]),
                      "values");
}

static HolFactor *
read_factor (HolKeys *self)
{
  HolFactor *factor = g_new0 (HolFactor, 1);

  factor->id = g_strdup (self->group + strlen (FACTOR));
  factor->label = hol_keys_read_text (self, "label");
  factor->unit = hol_keys_read_note (self, "unit");
  if (hol_keys_has (self, "values"))
    {
      read_list (self, factor);
      return factor;
    }

  factor->low = hol_keys_read_number (self, "low");
  factor->high = hol_keys_read_number (self, "high");
  factor->n_levels = hol_keys_read_count (self, "levels", 0, G_MAXINT);
  factor->is_log = hol_keys_read_boolean (self, "log");
  factor->is_whole = hol_keys_read_boolean (self, "whole");
  hol_keys_require (self, factor->low < factor->high && isfinite (factor->high - factor->low),
                    "high");
  hol_keys_require (self, factor->low > 0 || !factor->is_log, "low");
  return factor;
}

static void
read_observable (HolKeys *self, GArray *outcomes, const char *time_unit)
{
  g_autofree char *label = hol_keys_read_text (self, "label");
  g_autofree char *unit = hol_keys_read_note (self, "unit");
  HolRole role = hol_keys_read_option (self, "role", role_ids);
  const char *units[HOL_N_MEASURES] = {
    [HOL_MEASURE_FINAL] = unit,       [HOL_MEASURE_MEAN] = unit,
    [HOL_MEASURE_MIN] = unit,         [HOL_MEASURE_MAX] = unit,
    [HOL_MEASURE_PERIOD] = time_unit, [HOL_MEASURE_EXTINCTION_TIME] = time_unit,
  };

  for (HolMeasure measure = 0; measure < HOL_N_MEASURES; measure++)
    {
      HolOutcome outcome = {
        g_strconcat (self->group + strlen (OBSERVABLE), "_", hol_measure_get_id (measure), NULL),
        g_strdup (label),
        g_strdup (units[measure]),
        role,
        outcomes->len / HOL_N_MEASURES,
        measure,
        outcomes->len,
      };

      g_array_append_val (outcomes, outcome);
    }
}

static void
add_end_time (HolPlan *plan, const char *time_unit)
{
  HolOutcome end_time = { g_strdup ("end_time"), g_strdup (_ ("Time")), g_strdup (time_unit),
                          .observable = plan->n_observables, .index = plan->outcomes->len };

  g_array_append_val (plan->outcomes, end_time);
}

/* The first measure of the first observable with @role, or NULL. */
static const HolOutcome *
find_role (const HolPlan *plan, HolRole role)
{
  for (guint i = 0; i < plan->outcomes->len; i++)
    if (hol_plan_get_outcome (plan, i)->role == role)
      return hol_plan_get_outcome (plan, i);
  return NULL;
}

static void
add_lag (HolPlan *plan, const char *time_unit)
{
  const HolOutcome *predators = find_role (plan, HOL_ROLE_PREDATOR);
  HolOutcome lag;

  if (predators == NULL || find_role (plan, HOL_ROLE_PREY) == NULL)
    return;

  lag = (HolOutcome){
    g_strdup_printf ("%.*s_%s", (int) (strrchr (predators->id, '_') - predators->id), predators->id,
                     hol_measure_get_id (HOL_MEASURE_LAG)),
    g_strdup (predators->label),
    g_strdup (time_unit),
    predators->role,
    predators->observable,
    HOL_MEASURE_LAG,
    plan->outcomes->len,
  };
  g_array_append_val (plan->outcomes, lag);
}

static GArray *
read_times (HolKeys *self, guint n_observables)
{
  gsize n = 0;
  g_autofree double *times = g_key_file_get_double_list (self->file, SWEEP, "times", &n, NULL);

  n = times != NULL ? n : 0;
  hol_keys_require (self, n > 0 && n * n_observables <= HOL_MAX_KEPT_VALUES, "times");
  for (gsize i = 0; i < n; i++)
    hol_keys_require (self, isfinite (times[i]) && (i == 0 || times[i] > times[i - 1]), "times");
  return g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (double)), times, n);
}

static void
read_sweep (HolKeys *self, HolPlan *plan, GPtrArray *factors, guint64 format)
{
  HolDesignKind kind = hol_keys_read_option (self, "design", hol_design_kind_ids);
  guint64 n_samples = hol_keys_read_count (self, "samples", 0, HOL_MAX_RUNS);
  guint64 n_replicates = hol_keys_read_count (self, "replicates", 1, HOL_MAX_RUNS);
  guint64 seed = hol_keys_read_count (self, "seed", 0, G_MAXUINT64);
  gboolean has_steps = hol_keys_has (self, "steps");

  plan->key = hol_keys_read_count (self, "key", 0, G_MAXUINT64);
  plan->solver = hol_keys_has (self, "solver") ? hol_keys_read_count (self, "solver", 1, G_MAXUINT)
                                               : format == 1;
  plan->protocol = (HolProtocol){
    .n_steps = has_steps ? hol_keys_read_count (self, "steps", 0, G_MAXUINT64) : G_MAXUINT64,
    .end = has_steps ? INFINITY : hol_keys_read_number (self, "until"),
    .every = hol_keys_read_count (self, "every", 1, G_MAXUINT64),
    .burn_in = hol_keys_read_count (self, "burn_in", 0, G_MAXUINT64),
    .keeps_series = hol_keys_read_boolean (self, "series"),
    .extinct_below =
        hol_keys_has (self, "extinct_below") ? hol_keys_read_number (self, "extinct_below") : 0,
    .times = hol_keys_has (self, "times") ? read_times (self, plan->n_observables) : NULL,
  };
  if (self->error == NULL)
    plan->design = hol_design_new (kind, factors, n_samples, n_replicates, seed, &self->error);
  if (self->error == NULL && format == 1)
    hol_keys_require (self, hol_design_use_format_1 (plan->design), "format");
}

gboolean
hol_plan_file_read (HolPlan *plan, GError **error)
{
  HolKeys reader = { plan->file, SWEEP };
  g_autoptr (GPtrArray) factors = g_ptr_array_new_with_free_func ((GDestroyNotify) hol_factor_free);
  g_auto (GStrv) groups = g_key_file_get_groups (plan->file, NULL);
  g_autofree char *time_unit = NULL;
  guint64 format = hol_keys_read_count (&reader, "format", 1, G_MAXUINT64);

  if (format > FORMAT)
    {
      g_set_error (error, HOL_ERROR, HOL_ERROR_FILE,
                   _ ("a later version of Holling wrote this sweep; open it with that"));
      return FALSE;
    }

  plan->base = hol_stored_recipe_read (&reader);
  reader.group = MODEL;
  plan->model_name = hol_keys_read_text (&reader, "name");
  hol_keys_require (&reader, plan->base->model.revision != NULL, "revision");
  hol_keys_require (&reader, plan->base->model.path == NULL || plan->base->model.text != NULL,
                    "text");
  plan->model_error =
      hol_keys_has (&reader, "error") ? hol_keys_read_number (&reader, "error") : HOL_SOLVER_ERROR;
  time_unit = hol_keys_read_note (&reader, "time_unit");

  for (char **group = groups; *group != NULL; group++)
    {
      reader.group = *group;
      if (g_str_has_prefix (*group, FACTOR))
        g_ptr_array_add (factors, read_factor (&reader));
      else if (g_str_has_prefix (*group, OBSERVABLE))
        read_observable (&reader, plan->outcomes, time_unit);
    }
  plan->n_observables = plan->outcomes->len / HOL_N_MEASURES;
  add_end_time (plan, time_unit);
  if (format > 1)
    add_lag (plan, time_unit);

  reader.group = SWEEP;
  read_sweep (&reader, plan, factors, format);
  if (reader.error == NULL
      && (plan->key != compute_key (plan->file) || (format > 1 && !is_sealed (plan->text))))
    g_set_error (&reader.error, HOL_ERROR, HOL_ERROR_FILE,
                 _ ("it is damaged or has been edited, since its checksum does not match"));
  if (reader.error == NULL)
    return TRUE;

  g_propagate_error (error, reader.error);
  return FALSE;
}
