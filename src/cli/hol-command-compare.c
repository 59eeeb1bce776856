/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-command.h"
#include "hol-compare-report.h"
#include "hol-compare-study.h"
#include "hol-table-options.h"
#include <engine/compare/hol-compared-rows.h>
#include <glib/gi18n-lib.h>
#include <holling/host/hol-text.h>
#include <holling/host/hol-values.h>
#include <math.h>
#include <render/chart/hol-figure.h>

typedef struct
{
  HolTableOptions table;
  GStrv time_scales;
  GStrv starts;
  char *until;
  char *from;
  char *seed;
  char *prey;
  char *predator;
  HolPlotOptions plot;
  gboolean raw;
  gboolean log;
  gboolean json;
} Options;

/* Times are on the clock that the items share. */
typedef struct
{
  double until; /* NaN for each model's own duration */
  double from;
  guint64 seed;
} Plan;

static void
options_clear (Options *self)
{
  hol_table_options_clear (&self->table);
  g_strfreev (self->time_scales);
  g_strfreev (self->starts);
  g_free (self->until);
  g_free (self->from);
  g_free (self->seed);
  g_free (self->prey);
  g_free (self->predator);
  hol_plot_options_clear (&self->plot);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Options, options_clear)

static GStrv
parse (Options *options, int argc, char **argv, GError **error)
{
  const HolUsage usage = {
    "ITEM…",
    1,
    G_MAXUINT,
    _ ("Set models, tables and studies side by side, and see how well Lotka-Volterra fits each."),
    "holling compare lotka-volterra pelts.csv --plot compare.svg",
  };
  const GOptionEntry own_entries[] = {
    { "until", 0, 0, G_OPTION_ARG_STRING, &options->until,
      _ ("Run each model to this time, instead of its own duration"), "TIME" },
    { "from", 0, 0, G_OPTION_ARG_STRING, &options->from, _ ("Leave out each run before this time"),
      "TIME" },
    { "time-scale", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options->time_scales,
      _ ("Multiply an item's times, to put it on the others' clock"), "ITEM=FACTOR" },
    { "starts-at", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options->starts,
      _ ("Put a table's first row at this time on that clock"), "TABLE=TIME" },
    { "seed", 0, 0, G_OPTION_ARG_STRING, &options->seed, _ ("Seed the runs (default 1)"), "N" },
    { "prey", 0, 0, G_OPTION_ARG_STRING, &options->prey,
      _ ("The tables' column of prey, if it is not evident"), "COLUMN" },
    { "predator", 0, 0, G_OPTION_ARG_STRING, &options->predator,
      _ ("And their column of predators"), "COLUMN" },
    HOL_PLOT_ENTRIES (&options->plot, N_ ("Draw the items and their fits")),
    { "raw", 0, 0, G_OPTION_ARG_NONE, &options->raw,
      _ ("Draw the items together in their own units, and not divided by their means"), NULL },
    { "log", 0, 0, G_OPTION_ARG_NONE, &options->log, _ ("Draw them together on logarithmic axes"),
      NULL },
    { "json", 0, 0, G_OPTION_ARG_NONE, &options->json, _ ("Print JSON"), NULL },
    { NULL },
  };
  g_autofree GOptionEntry *entries = hol_table_options_add_entries (&options->table, own_entries);

  return hol_command_parse (&usage, entries, argc, argv, error);
}

static gboolean
read_plan (const Options *options, Plan *plan, GError **error)
{
  *plan = (Plan){ NAN, -INFINITY, 1 };

  if (options->predator != NULL && options->prey == NULL)
    {
      g_set_error_literal (error, HOL_ERROR, HOL_ERROR_INVALID,
                           _ ("--predator needs --prey as well"));
      return FALSE;
    }

  return hol_option_parse_number ("--until", options->until, 0, &plan->until, error)
         && hol_option_parse_number ("--from", options->from, 0, &plan->from, error)
         && hol_option_parse_count ("--seed", options->seed, 0, &plan->seed, error)
         && hol_plot_options_check (&options->plot, error);
}

/* Reads ITEM=NUMBER, and returns the item's name. */
static char *
parse_setting (const char *option,
               const char *form,
               double above,
               const char *text,
               GStrv names,
               double *value,
               GError **error)
{
  const char *equals = strrchr (text, '=');
  g_autofree char *name = NULL;

  if (equals == NULL || !hol_parse_number (equals + 1, value) || *value <= above)
    {
      g_set_error (error, HOL_ERROR, HOL_ERROR_INVALID, _ ("%s takes %s, not \"%s\""), option, form,
                   text);
      return NULL;
    }

  name = g_strndup (text, equals - text);
  if (g_strv_contains ((const char *const *) names, name))
    return g_steal_pointer (&name);

  hol_set_unknown_error (error, name, (const char *const *) names,
                         _ ("%s: \"%s\" is not one of the items"), option, name);
  return NULL;
}

static gboolean
apply_time_scale (GArray *sources, GStrv names, const char *text, GError **error)
{
  double factor;
  g_autofree char *name = parse_setting ("--time-scale", _ ("ITEM=FACTOR, with a factor above 0"),
                                         0, text, names, &factor, error);

  for (guint i = 0; name != NULL && i < sources->len; i++)
    if (g_str_equal (names[i], name))
      g_array_index (sources, HolItemSource, i).placement.scale = factor;
  return name != NULL;
}

static gboolean
apply_start (GArray *items, GArray *sources, GStrv names, const char *text, GError **error)
{
  double start;
  g_autofree char *name =
      parse_setting ("--starts-at", "TABLE=TIME", -INFINITY, text, names, &start, error);

  for (guint i = 0; name != NULL && i < items->len; i++)
    {
      HolComparedItem *item = &g_array_index (items, HolComparedItem, i);

      if (!g_str_equal (names[i], name))
        continue;
      if (item->model != NULL)
        {
          g_set_error (error, HOL_ERROR, HOL_ERROR_INVALID,
                       _ ("--starts-at: \"%s\" is a model, and only a table can be moved"), name);
          return FALSE;
        }
      g_array_index (sources, HolItemSource, i).placement.start = start;
    }
  return name != NULL;
}

static void
place_items (GArray *items, GArray *sources)
{
  HolComparedItem *item = (HolComparedItem *) items->data;
  g_autofree HolPlacement *placements = g_new (HolPlacement, items->len);

  for (guint i = 0; i < items->len; i++)
    {
      const HolSeries *series = item[i].series;

      placements[i] = g_array_index (sources, HolItemSource, i).placement;
      placements[i].is_run = item[i].model != NULL;
      placements[i].first =
          series != NULL ? hol_series_get_times (series)[0] : item[i].model->schema->start_time;
      if (series != NULL)
        placements[i].last = hol_series_get_times (series)[hol_series_get_n_rows (series) - 1];
    }

  hol_placements_arrange (placements, items->len);
  for (guint i = 0; i < items->len; i++)
    {
      item[i].time_scale = placements[i].scale;
      item[i].time_offset = placements[i].offset;
    }
}

/* Getting the series */

static HolSeries *
read_table (const Options *options, const char *path, GError **error)
{
  const char *const pair[] = { options->prey, options->predator, NULL };
  g_autoptr (HolSheet) sheet = hol_table_options_open (&options->table, path, error);
  HolSeries *series = NULL;

  if (sheet != NULL)
    series =
        hol_table_options_select (&options->table, sheet, pair[0] != NULL ? pair : NULL, error);

  for (guint i = 0; series != NULL && pair[i] != NULL; i++)
    hol_series_get_column (series, i)->role = i == 0 ? HOL_ROLE_PREY : HOL_ROLE_PREDATOR;
  return series;
}

/* A bare word that is no file is taken for a model, so that a slip gets the nearest id. */
static gboolean
open_item (HolComparedItem *item, const Options *options, HolCatalog *catalog, GError **error)
{
  if (hol_catalog_knows (catalog, item->name)
      || (strpbrk (item->name, "./") == NULL && !g_str_equal (item->name, "-")
          && !g_file_test (item->name, G_FILE_TEST_EXISTS)))
    item->model = hol_catalog_open (catalog, item->name, error);
  else
    item->series = read_table (options, item->name, error);

  return item->model != NULL || item->series != NULL;
}

static gboolean
run_item (HolComparedItem *item, const Plan *plan, GError **error)
{
  const HolSchema *schema = item->model->schema;
  double end =
      isnan (plan->until) ? schema->start_time + schema->duration : plan->until / item->time_scale;
  double from = plan->from / item->time_scale;
  g_autoptr (HolRecipe) recipe = hol_recipe_new (item->model);

  if (from >= end)
    {
      g_set_error (
          error, HOL_ERROR, HOL_ERROR_INVALID,
          _ ("the run ends at %s, which leaves nothing after the burn-in; add a later --until"),
          hol_format_rounded (end * item->time_scale, 6).text);
      return FALSE;
    }

  recipe->seed = plan->seed;
  hol_command_note_method (item->model, recipe->values);
  return hol_compared_item_compute_rows (item, recipe, from, end, hol_command_get_interrupt (),
                                         error);
}

static gboolean
cut_run (HolComparedItem *item, const HolStoredRun *run, const Plan *plan, GError **error)
{
  if (!hol_compared_item_read_rows (item, run, plan->from / item->time_scale,
                                    fmin (plan->until / item->time_scale, INFINITY), error))
    return FALSE;
  if (hol_series_get_n_rows (item->series) > 0)
    return TRUE;

  g_set_error (error, HOL_ERROR, HOL_ERROR_INVALID,
               _ ("the run has no rows between --from and --until"));
  return FALSE;
}

/* Analysing */

/* An item that the theory cannot be fitted to is still compared, with the reason. */
static gboolean
analyze (HolComparedItem *item,
         const HolItemSource *source,
         const Plan *plan,
         HolCatalog *catalog,
         GError **error)
{
  g_autofree double *defaults = item->model != NULL ? hol_values_new (item->model->schema) : NULL;
  g_autoptr (GError) failure = NULL;
  g_autoptr (HolModel) ode = NULL;

  if (source->run != NULL ? !cut_run (item, source->run, plan, error)
                          : item->model != NULL && !run_item (item, plan, error))
    {
      g_prefix_error (error, "%s: ", item->name);
      return FALSE;
    }

  hol_series_move_times (item->series, item->time_scale, item->time_offset);
  if (item->latest != NULL)
    hol_series_move_times (item->latest, item->time_scale, item->time_offset);
  item->choice = item->model != NULL ? hol_overlay_choose (item->model->schema)
                                     : hol_overlay_choose_for_series (item->series);
  if (item->choice.model != NULL)
    ode = hol_catalog_open_theory (catalog, item->model, item->choice.model, &failure);
  hol_compared_item_analyze (item, ode, source->run != NULL ? source->values : defaults, TRUE,
                             hol_command_get_interrupt ());

  if (failure != NULL)
    item->verdict = g_strdup_printf (_ ("Not fitted: %s."), failure->message);
  else if (ode == NULL && (item->model != NULL || source->name != NULL))
    item->verdict = g_strdup (item->choice.reason);
  else if (ode == NULL)
    item->verdict = g_strdup_printf (_ ("%s Name the columns with --prey and --predator."),
                                     item->choice.reason);

  return !g_cancellable_set_error_if_cancelled (hol_command_get_interrupt (), error);
}

static gboolean
add_item (GArray *items,
          GArray *sources,
          const Options *options,
          const char *operand,
          HolCatalog *catalog,
          GError **error)
{
  HolComparedItem item = { .name = operand };

  if (!open_item (&item, options, catalog, error))
    return FALSE;

  g_array_append_val (items, item);
  g_array_append_vals (sources,
                       &(HolItemSource){ operand, .placement = { .scale = 1, .start = NAN } }, 1);
  return TRUE;
}

/* Opens them all before any is run, so that a slip in the last is not found after a long wait. */
static GArray *
open_items (
    const Options *options, GStrv operands, GArray *sources, HolCatalog *catalog, GError **error)
{
  g_autoptr (GArray) items = g_array_new (FALSE, TRUE, sizeof (HolComparedItem));
  g_autofree char **names = NULL;

  g_array_set_clear_func (items, hol_compared_item_clear);
  for (GStrv operand = operands; *operand != NULL; operand++)
    if (hol_study_has_ending (*operand)
            ? !hol_compare_add_study (items, sources, *operand, catalog, error)
            : !add_item (items, sources, options, *operand, catalog, error))
      return NULL;

  names = g_new0 (char *, items->len + 1);
  for (guint i = 0; i < items->len; i++)
    names[i] = (char *) g_array_index (sources, HolItemSource, i).operand;

  for (GStrv scale = options->time_scales; scale != NULL && *scale != NULL; scale++)
    if (!apply_time_scale (sources, names, *scale, error))
      return NULL;

  for (GStrv start = options->starts; start != NULL && *start != NULL; start++)
    if (!apply_start (items, sources, names, *start, error))
      return NULL;

  place_items (items, sources);
  return g_steal_pointer (&items);
}

/* Divided by their own means, two branches would differ even where they are the same. */
static gboolean
are_of_one_model (const GArray *items)
{
  const HolComparedItem *item = (const HolComparedItem *) items->data;

  for (guint i = 0; i < items->len; i++)
    if (item[i].model == NULL || !g_str_equal (item[i].model->schema->id, item->model->schema->id))
      return FALSE;
  return TRUE;
}

gboolean
hol_command_compare (int argc, char **argv, GError **error)
{
  g_auto (Options) options = { 0 };
  g_auto (GStrv) names = parse (&options, argc, argv, error);
  g_autoptr (HolCatalog) catalog = NULL;
  g_autoptr (GArray) sources = g_array_new (FALSE, FALSE, sizeof (HolItemSource));
  g_autoptr (GArray) items = NULL;
  g_autoptr (GError) failure = NULL;
  guint n_done = 0;
  Plan plan;

  if (names == NULL || !read_plan (&options, &plan, error))
    return FALSE;
  catalog = hol_command_load_catalog ();
  g_array_set_clear_func (sources, hol_item_source_clear);
  items = open_items (&options, names, sources, catalog, error);
  if (items == NULL)
    return FALSE;

  for (; n_done < items->len; n_done++)
    {
      hol_command_show_progress ((double) n_done / items->len);
      if (!analyze (&g_array_index (items, HolComparedItem, n_done),
                    &g_array_index (sources, HolItemSource, n_done), &plan, catalog, &failure))
        break;
    }
  hol_command_show_progress (1);

  /* What was computed is reported even if a later item failed. */
  if (n_done > 0
      && !hol_compare_report ((HolComparedItem *) items->data, n_done, options.json, &options.plot,
                              (options.raw || are_of_one_model (items) ? 0 : HOL_COMPARE_NORMALIZED)
                                  | (options.log ? HOL_COMPARE_LOG : 0),
                              error))
    return FALSE;
  if (failure != NULL)
    g_propagate_error (error, g_steal_pointer (&failure));
  return n_done == items->len;
}
