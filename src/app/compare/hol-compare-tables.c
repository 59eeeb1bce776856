/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-compare-tables.h"

#include <app/study/items/hol-run-item.h>
#include <engine/compare/hol-compared-item.h>
#include <engine/compare/hol-recipe-differences.h>
#include <engine/hol-journal-marks.h>
#include <glib/gi18n.h>
#include <holling/host/hol-values.h>

#define N_DIGITS 3
#define TIME_DIGITS 6
#define MAX_EVENTS 8

/* Each block has a row for every item, so that a statistic is read down one column. */

static const HolComparedPopulation *
find_population (const HolComparedItem *item, const char *label)
{
  for (guint i = 0; i < item->populations->len; i++)
    if (g_str_equal (g_array_index (item->populations, HolComparedPopulation, i).column->label,
                     label))
      return &g_array_index (item->populations, HolComparedPopulation, i);
  return NULL;
}

/* A species has a row for every item that has it, so that a statistic is read down one column. */
static void
add_species (HolTextGrid *self, const GArray *items, const char *label)
{
  hol_text_grid_add_heading (self, label, _ ("Mean"), _ ("CV"));
  for (guint i = 0; i < items->len; i++)
    {
      const HolComparedItem *item = &g_array_index (items, HolComparedItem, i);
      const HolComparedPopulation *population = find_population (item, label);

      if (population != NULL)
        hol_text_grid_add_row (self, item->name,
                               hol_format_cell (population->statistics.mean, N_DIGITS).text,
                               hol_format_cell (population->statistics.cv, 2).text);
    }
}

static void
add_populations (HolTextGrid *self, const GArray *items)
{
  g_autoptr (GHashTable) listed = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < items->len; i++)
    {
      const GArray *populations = g_array_index (items, HolComparedItem, i).populations;

      for (guint j = 0; j < populations->len; j++)
        {
          char *label = g_array_index (populations, HolComparedPopulation, j).column->label;

          if (g_hash_table_add (listed, label))
            add_species (self, items, label);
        }
    }
}

/* Such as "Control: Sheep, Wolves", for what is measured on the pair. */
static char *
name_pair (const HolComparedItem *item)
{
  GString *name = g_string_new (item->name);

  for (guint i = 0; i < 2 && item->choice.columns[i] != NULL; i++)
    g_string_append_printf (name, "%s%s", i == 0 ? ": " : ", ",
                            hol_series_find_column (item->series, item->choice.columns[i])->label);
  return g_string_free (name, FALSE);
}

static void
add_cycle (HolTextGrid *self, const HolComparedItem *item)
{
  g_autofree char *name = name_pair (item);

  hol_text_grid_add_row (self, name,
                         isnan (item->period) && item->statistics[0].n > 0
                             ? _ ("no cycle")
                             : hol_format_cell (item->period, N_DIGITS).text,
                         hol_format_cell (item->lag, N_DIGITS).text);
}

static void
add_fit (HolTextGrid *self, const HolComparedItem *item)
{
  g_autofree char *r2 = hol_compared_item_format_r2 (item);
  g_autofree char *name = name_pair (item);

  hol_text_grid_add_row (self, name, r2 != NULL ? r2 : "–",
                         item->overlay != NULL ? hol_quality_get_label (item->overlay->quality)
                                               : "–");
}

static void
add_times (HolTextGrid *self, const HolComparedItem *item)
{
  const double *times = hol_series_get_times (item->series);
  guint n_rows = hol_series_get_n_rows (item->series);

  hol_text_grid_add_row (self, item->name,
                         hol_format_cell (n_rows > 0 ? times[0] : NAN, TIME_DIGITS).text,
                         hol_format_cell (n_rows > 0 ? times[n_rows - 1] : NAN, TIME_DIGITS).text);
}

static void
add_rows (HolTextGrid *self,
          const GArray *items,
          void (*add) (HolTextGrid *, const HolComparedItem *))
{
  for (guint i = 0; i < items->len; i++)
    add (self, &g_array_index (items, HolComparedItem, i));
}

void
hol_text_grid_show_statistics (HolTextGrid *self, const GArray *items)
{
  hol_text_grid_begin (self);
  if (items->len > 0)
    {
      add_populations (self, items);
      hol_text_grid_add_heading (self, _ ("Cycle"), _ ("Period"), _ ("Lag"));
      add_rows (self, items, add_cycle);
      hol_text_grid_add_heading (self, _ ("Theory"), _ ("R²"), C_ ("quality", "Fit"));
      add_rows (self, items, add_fit);
      hol_text_grid_add_heading (self, _ ("Times used"), _ ("From"), _ ("To"));
      add_rows (self, items, add_times);
    }
  hol_text_grid_end (self);
}

/* Runs of one model. */
typedef struct
{
  GPtrArray *recipes;
  GPtrArray *names;
} Family;

static gboolean
add_settings (HolTextGrid *self, const Family *family)
{
  g_autoptr (GPtrArray) rows = hol_recipes_list_differences (
      (const HolRecipe *const *) family->recipes->pdata, family->recipes->len);

  for (guint i = 0; i < rows->len; i++)
    {
      GStrv cells = g_ptr_array_index (rows, i);

      hol_text_grid_add_heading (self, cells[0], "");
      for (guint j = 0; j < family->names->len; j++)
        hol_text_grid_add_row (self, g_ptr_array_index (family->names, j), cells[j + 1]);
    }
  return rows->len > 0;
}

static gboolean
add_events (HolTextGrid *self, const HolRecipe *recipe, const char *name, guint n_shared)
{
  g_autoptr (GArray) marks = hol_recipe_list_marks (
      recipe, n_shared, hol_values_get_duration (recipe->model->schema, recipe->values));
  g_autofree char *heading = g_strdup_printf (_ ("Done to %s"), name);

  if (marks->len > 0)
    hol_text_grid_add_heading (self, heading, _ ("Time"));
  for (guint i = 0; i < MIN (marks->len, MAX_EVENTS); i++)
    hol_text_grid_add_row (
        self, g_array_index (marks, HolMark, i).label,
        hol_format_cell (g_array_index (marks, HolMark, i).from, TIME_DIGITS).text);

  if (marks->len > MAX_EVENTS)
    {
      g_autofree char *rest = hol_chart_describe_rest (marks->len - MAX_EVENTS);

      hol_text_grid_add_row (self, rest, "");
    }
  return marks->len > 0;
}

static void
add_family (HolTextGrid *self, const Family *family)
{
  const HolRecipe *const *recipes = (const HolRecipe *const *) family->recipes->pdata;
  guint n_shared = hol_recipes_count_shared_events (recipes, family->recipes->len);
  gboolean differs = add_settings (self, family);

  for (guint i = 0; i < family->recipes->len; i++)
    differs |= add_events (self, recipes[i], g_ptr_array_index (family->names, i), n_shared);
  if (differs)
    return;

  hol_text_grid_add_heading (self, recipes[0]->model->schema->name, "");
  hol_text_grid_add_row (self, _ ("The runs have the same parameters, seed and journal."), "");
}

/* NULL unless the member is a run that takes part and has begun. */
static const HolRecipe *
get_recipe (HolItem *member)
{
  return hol_member_is_included (member) && HOL_IS_RUN_ITEM (member)
             ? hol_run_get_recipe (hol_item_get_run (member))
             : NULL;
}

void
hol_text_grid_show_differences (HolTextGrid *self, HolComparison *comparison)
{
  GPtrArray *members = hol_comparison_get_members (comparison);

  hol_text_grid_begin (self);
  for (guint i = 0; i < members->len; i++)
    {
      const HolRecipe *head = get_recipe (g_ptr_array_index (members, i));
      g_autoptr (GPtrArray) recipes = g_ptr_array_new ();
      g_autoptr (GPtrArray) names = g_ptr_array_new ();

      for (guint j = 0; head != NULL && j < members->len; j++)
        {
          HolItem *member = g_ptr_array_index (members, j);

          if (get_recipe (member) == NULL || !hol_recipes_share_model (head, get_recipe (member)))
            continue;
          if (j < i)
            break;
          g_ptr_array_add (recipes, (gpointer) get_recipe (member));
          g_ptr_array_add (names, (gpointer) hol_item_get_name (member));
        }

      if (recipes->len > 1)
        add_family (self, &(Family){ recipes, names });
    }
  hol_text_grid_end (self);
}
