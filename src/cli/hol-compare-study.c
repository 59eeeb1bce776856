/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-compare-study.h"
#include "hol-command.h"

#include <glib/gi18n.h>

void
hol_item_source_clear (gpointer source)
{
  HolItemSource *self = source;

  g_free (self->name);
  g_free (self->values);
  g_clear_pointer (&self->run, hol_stored_run_unref);
}

static void
find_model (HolComparedItem *item, HolItemSource *source, HolCatalog *catalog)
{
  const HolStoredRun *run = source->run;
  g_autoptr (HolModel) model =
      hol_stored_model_open (&run->recipe->model, catalog, source->operand, NULL);
  g_autoptr (HolRecipe) recipe = NULL;

  if (model == NULL || !hol_stored_model_check_revision (&run->recipe->model, model, NULL)
      || !hol_stored_run_has_columns_of (run, model->schema))
    return;

  if (run->n_applied == 0 && run->recipe->inputs->len == 0)
    recipe = hol_stored_run_to_recipe (run, model, NULL);
  if (recipe != NULL)
    source->values = g_steal_pointer (&recipe->values);
  item->model = g_steal_pointer (&model);
}

static gboolean
add_item (GArray *items,
          GArray *sources,
          const HolStoredItem *saved,
          const char *path,
          HolCatalog *catalog,
          GError **error)
{
  g_autofree char *file_name = g_filename_display_name (path);
  HolItemSource source = { path, g_strdup_printf ("%s: %s", file_name, saved->name) };
  HolComparedItem item = { .name = source.name };

  hol_placement_read_settings (&source.placement, saved->settings);
  if (saved->run != NULL)
    {
      source.run = hol_stored_run_ref (saved->run);
      find_model (&item, &source, catalog);
      item.series = hol_stored_run_read_series (saved->run, -INFINITY, INFINITY, error);
    }
  else
    item.series = hol_series_ref (saved->table);

  g_array_append_val (sources, source);
  g_array_append_val (items, item);
  return item.series != NULL;
}

gboolean
hol_compare_add_study (
    GArray *items, GArray *sources, const char *path, HolCatalog *catalog, GError **error)
{
  g_autoptr (HolStoredStudy) study =
      hol_stored_study_load (path, hol_command_get_progress (), error);
  guint n_before = items->len;

  if (study == NULL)
    return FALSE;

  for (guint i = 0; i < study->items->len; i++)
    {
      const HolStoredItem *saved = study->items->pdata[i];

      if (saved->run != NULL && saved->run->n_rows == 0)
        hol_command_warn (_ ("%s: %s never started, and is left out"), path, saved->name);
      else if ((saved->run != NULL || saved->table != NULL)
               && hol_stored_item_get_kind (saved) == NULL
               && !add_item (items, sources, saved, path, catalog, error))
        return FALSE;
    }

  if (items->len == n_before)
    g_set_error (error, HOL_ERROR, HOL_ERROR_FAILED, _ ("%s holds nothing to compare"), path);
  return items->len > n_before;
}
