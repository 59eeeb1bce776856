/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-plan.h"
#include "hol-plan-file.h"

#include <engine/input/hol-recipe-inputs.h>
#include <engine/recipe/hol-recipe-encoding.h>
#include <glib/gi18n-lib.h>
#include <holling/host/hol-text.h>

/* How many refused runs are taken to show that all would be. */
#define N_RUNS_CHECKED 1000

#define MAX_VALUES_LISTED 20
#define MAX_FACTORS_NAMED 6
#define MAX_QUOTED_LENGTH 200

static gboolean
check_run (const HolPlan *self, const HolRecipe *recipe, GError **error)
{
  return hol_recipe_check (recipe, NULL, error)
         && hol_recipe_check_length (recipe, self->protocol.n_steps, self->protocol.end, error);
}

static gboolean
check_some_run_is_allowed (const HolPlan *self, const HolRecipe *base, GError **error)
{
  g_autoptr (HolRecipe) recipe = hol_recipe_copy (base);

  for (guint i = 0; i < MIN (self->design->n_runs, N_RUNS_CHECKED); i++)
    {
      hol_plan_aim (self, recipe, hol_design_scatter (self->design, i));
      if (check_run (self, recipe, NULL))
        return TRUE;
    }
  hol_plan_aim (self, recipe, 0);
  return check_run (self, recipe, error);
}

HolPlan *
hol_plan_new (const HolRecipe *base, HolDesign *design, const HolProtocol *protocol, GError **error)
{
  g_autofree char *text = hol_plan_file_write (base, design, protocol);
  g_autoptr (HolPlan) self = NULL;

  for (guint i = 0; i < design->factors->len; i++)
    if (!hol_recipe_check_has_no_input (base, hol_design_get_factor (design, i)->id, error))
      return NULL;

  if (protocol->burn_in > protocol->n_steps)
    {
      g_set_error (error, HOL_ERROR, HOL_ERROR_INVALID,
                   _ ("a burn-in of %lu steps leaves nothing of a run of %lu"),
                   (gulong) protocol->burn_in, (gulong) protocol->n_steps);
      return NULL;
    }

  if (strlen (text) > HOL_MAX_PLAN_BYTES)
    {
      g_set_error (error, HOL_ERROR, HOL_ERROR_LIMIT,
                   _ ("a sweep's inputs, start grids and points may take at most %d MiB as text"),
                   HOL_MAX_PLAN_BYTES >> 20);
      return NULL;
    }

  /* By way of its file, so that a new plan is just what it will be when it is resumed. */
  self = hol_plan_parse (text, strlen (text), error);
  return self != NULL && check_some_run_is_allowed (self, base, error) ? g_steal_pointer (&self)
                                                                       : NULL;
}

HolPlan *
hol_plan_parse (const char *text, gsize length, GError **error)
{
  g_autoptr (HolPlan) self = g_atomic_rc_box_new0 (HolPlan);

  self->text = g_strndup (text, length);
  self->file = g_key_file_new ();
  self->outcomes = g_array_new (FALSE, FALSE, sizeof (HolOutcome));
  g_array_set_clear_func (self->outcomes, (GDestroyNotify) hol_outcome_clear);

  if (g_key_file_load_from_data (self->file, self->text, -1, G_KEY_FILE_NONE, error)
      && hol_plan_file_read (self, error))
    return g_steal_pointer (&self);
  return NULL;
}

HolPlan *
hol_plan_ref (HolPlan *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
plan_clear (gpointer data)
{
  HolPlan *self = data;

  g_clear_pointer (&self->design, hol_design_unref);
  g_clear_pointer (&self->protocol.times, g_array_unref);
  g_array_unref (self->outcomes);
  g_clear_pointer (&self->base, hol_stored_recipe_free);
  g_free (self->model_name);
  g_key_file_unref (self->file);
  g_free (self->text);
}

void
hol_plan_unref (HolPlan *self)
{
  g_atomic_rc_box_release_full (self, plan_clear);
}

static char *
quote_entry (const HolPlan *plan, const char *group, const char *key)
{
  char *value = g_key_file_get_value (plan->file, group, key, NULL);

  return value != NULL ? value : g_strdup (_ ("not given"));
}

/* The command that began a sweep in an earlier format goes on with it in that, and whether a later
 * solver may go on is for the results to show. Revisions have a rule of their own. */
static gboolean
must_agree (const char *group, const char *key)
{
  return hol_plan_file_entry_matters (group, key)
         && !(g_str_equal (group, HOL_RECIPE_MODEL) && g_str_equal (key, "revision"))
         && !(g_str_equal (group, HOL_PLAN_SWEEP)
              && (g_str_equal (key, "format") || g_str_equal (key, "solver")));
}

/* Goes through the entries of @listed, which is one of the two. */
static char *
compare_entries (const HolPlan *stored, const HolPlan *wanted, const HolPlan *listed)
{
  g_auto (GStrv) groups = g_key_file_get_groups (listed->file, NULL);

  for (char **group = groups; *group != NULL; group++)
    {
      g_auto (GStrv) keys = g_key_file_get_keys (listed->file, *group, NULL, NULL);

      for (char **key = keys; *key != NULL; key++)
        {
          g_autofree char *there = quote_entry (stored, *group, *key);
          g_autofree char *here = quote_entry (wanted, *group, *key);

          if (!must_agree (*group, *key) || g_str_equal (there, here))
            continue;
          if (MAX (strlen (there), strlen (here)) > MAX_QUOTED_LENGTH)
            return g_strdup_printf (_ ("under [%s], %s is not the same"), *group, *key);
          return g_strdup_printf (_ ("under [%s], %s is %s there and %s here"), *group, *key, there,
                                  here);
        }
    }
  return NULL;
}

static char *
compare_inputs (const HolPlan *stored, const HolPlan *wanted)
{
  for (guint i = 0; i < stored->base->inputs->len; i++)
    {
      const HolInput *there = g_ptr_array_index (stored->base->inputs, i);
      const HolInput *here = hol_input_list_find (wanted->base->inputs, there->id);

      if (here == NULL || !g_bytes_equal (here->numbers, there->numbers))
        return g_strdup_printf (_ ("its %s comes from %s as that was when it began"), there->id,
                                there->source);
    }
  return NULL;
}

static char *
list_factors (const HolPlan *self)
{
  GString *ids = g_string_new (self->design->factors->len == 0 ? _ ("nothing") : NULL);

  for (guint i = 0; i < self->design->factors->len; i++)
    g_string_append_printf (ids, "%s%s", i > 0 ? ", " : "",
                            hol_design_get_factor (self->design, i)->id);
  return g_string_free (ids, FALSE);
}

char *
hol_plan_find_difference (const HolPlan *stored, const HolPlan *wanted)
{
  g_autofree char *varied_there = list_factors (stored);
  g_autofree char *varied_here = list_factors (wanted);
  char *difference;

  if (!g_str_equal (stored->base->model.id, wanted->base->model.id))
    return g_strdup_printf (_ ("its model is %s"), stored->base->model.id);
  if (!hol_revision_matches (stored->base->model.revision, wanted->base->model.revision)
      || g_strcmp0 (stored->base->model.text, wanted->base->model.text) != 0
      || stored->n_observables != wanted->n_observables)
    return g_strdup_printf (_ ("%s has changed since"), stored->base->model.id);
  if (!g_str_equal (varied_there, varied_here))
    return g_strdup_printf (_ ("it varies %s"), varied_there);

  difference = compare_inputs (stored, wanted);
  if (difference == NULL)
    difference = compare_entries (stored, wanted, stored);
  return difference != NULL ? difference : compare_entries (stored, wanted, wanted);
}

char *
hol_plan_name_run (const HolPlan *self, guint run)
{
  const HolDesign *design = self->design;
  g_autoptr (GString) values = g_string_new (NULL);

  for (guint i = 0; i < MIN (design->factors->len, MAX_FACTORS_NAMED); i++)
    {
      const HolFactor *factor = hol_design_get_factor (design, i);
      g_autofree char *value =
          hol_factor_format (factor, hol_design_get_value (design, run / design->n_replicates, i));

      g_string_append_printf (values, "%s=%s, ", factor->id, value);
    }
  if (design->factors->len > MAX_FACTORS_NAMED)
    g_string_append (values, "…, ");
  return g_strdup_printf (_ ("run %u (%sseed %u)"), run, values->str,
                          hol_design_get_seed (design, run));
}

static void
describe_factor (GString *text, const HolFactor *factor)
{
  g_string_append_printf (text, "\n%s: ", factor->label);
  if (factor->values == NULL)
    g_string_append_printf (text, _ ("%s to %s"), hol_format_number (factor->low).text,
                            hol_format_number (factor->high).text);

  for (guint i = 0; factor->values != NULL && i < MIN (factor->n_levels, MAX_VALUES_LISTED); i++)
    {
      g_autofree char *value = hol_factor_format (factor, factor->values[i]);

      g_string_append_printf (text, "%s%s", i > 0 ? ", " : "", value);
    }
  if (factor->values != NULL && factor->n_levels > MAX_VALUES_LISTED)
    g_string_append (text, ", …");
}

char *
hol_plan_describe (const HolPlan *self)
{
  const char *kinds[] = { _ ("Grid"), _ ("Latin hypercube"), _ ("Sensitivity"),
                          _ ("Listed points") };
  const HolDesign *design = self->design;
  GString *text = g_string_new (self->model_name);

  g_string_append_printf (text, _ ("\n\nDesign: %s\nPoints: %u\nReplicates: %u\n"),
                          kinds[design->kind], design->n_points, design->n_replicates);
  if (isfinite (self->protocol.end))
    g_string_append_printf (text, _ ("Run until: %s\n"),
                            hol_format_number (self->protocol.end).text);
  else
    g_string_append_printf (text, _ ("Steps: %lu\n"), (gulong) self->protocol.n_steps);
  g_string_append_printf (text, _ ("Steps of burn-in: %lu\n"), (gulong) self->protocol.burn_in);
  if (self->protocol.extinct_below > 0)
    g_string_append_printf (text, _ ("Extinct below: %s\n"),
                            hol_format_number (self->protocol.extinct_below).text);
  if (self->base->journal->len > 0)
    g_string_append_printf (text, _ ("Slider moves and strokes in each run: %u\n"),
                            self->base->journal->len);
  for (guint i = 0; i < self->base->inputs->len; i++)
    {
      const HolInput *input = g_ptr_array_index (self->base->inputs, i);

      g_string_append_printf (text, _ ("%s comes from %s\n"), input->id, input->source);
    }

  for (guint i = 0; i < design->factors->len; i++)
    describe_factor (text, hol_design_get_factor (design, i));
  if (design->is_format_1)
    g_string_append (
        text,
        _ ("\n\nThis is the Sobol design of Holling 0.1, whose indices can be far off. Start the experiment again in a new folder."));
  return g_string_free (text, FALSE);
}

gboolean
hol_plan_find_outcome (const HolPlan *self, const char *id, guint *index, GError **error)
{
  g_autofree const char **ids = g_new0 (const char *, self->outcomes->len + 1);

  for (*index = 0; *index < self->outcomes->len; ++*index)
    {
      ids[*index] = hol_plan_get_outcome (self, *index)->id;
      if (g_str_equal (ids[*index], id))
        return TRUE;
    }
  hol_set_unknown_error (error, id, ids, _ ("no output \"%s\""), id);
  return FALSE;
}

gboolean
hol_plan_holds_code (const HolPlan *self)
{
  return hol_stored_model_is_code (&self->base->model);
}

gboolean
hol_plan_is_for_model (const HolPlan *self, const HolModel *model)
{
  return hol_stored_model_is (&self->base->model, model);
}

HolModel *
hol_plan_open_model (const HolPlan *self, HolCatalog *catalog, GError **error)
{
  return hol_stored_model_load (&self->base->model, catalog, error);
}

/* A plugin may have been rebuilt without a new revision, or a model file edited in the plan. */
static gboolean
fits_model (const HolPlan *self, const HolModel *model)
{
  const HolSchema *schema = model->schema;

  for (guint i = 0; i < self->design->factors->len; i++)
    if (hol_list_find (&schema->params, hol_design_get_factor (self->design, i)->id) == NULL)
      return FALSE;
  return hol_stored_model_check_revision (&self->base->model, model, NULL)
         && self->n_observables == hol_list_length (&schema->observables);
}

HolRecipe *
hol_plan_new_recipe (const HolPlan *self, HolModel *model, guint run, GError **error)
{
  HolRecipe *recipe;

  if (!fits_model (self, model))
    {
      g_set_error (error, HOL_ERROR, HOL_ERROR_FAILED, _ ("%s has changed since the sweep began"),
                   self->base->model.id);
      return NULL;
    }

  recipe = hol_stored_recipe_restore (self->base, model, error);
  if (recipe != NULL)
    hol_plan_aim (self, recipe, run);
  return recipe;
}

void
hol_plan_aim (const HolPlan *self, HolRecipe *recipe, guint run)
{
  const HolDesign *design = self->design;

  recipe->seed = hol_design_get_seed (design, run);
  for (guint i = 0; i < design->factors->len; i++)
    {
      const HolParam *param =
          hol_list_find (&recipe->model->schema->params, hol_design_get_factor (design, i)->id);

      recipe->values[param->name.index] =
          hol_design_get_value (design, run / design->n_replicates, i);
    }
}
