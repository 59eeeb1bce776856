/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-open.h"

#include <app/files/hol-files.h>
#include <app/run/hol-input-dialogs.h>
#include <app/study/hol-model-job.h>
#include <app/study/items/hol-experiment-item.h>
#include <app/study/items/hol-run-item.h>
#include <app/table/hol-table-page.h>
#include <glib/gi18n.h>

/* Items are opened one at a time, so that the pages come in the order asked for. */
typedef struct
{
  HolWindow *window; /* good until its study is shut; a reference would keep it from closing */
  HolStudy *study;
  GStrv items;
  guint n_done;
} Queue;

static void open_next (Queue *queue);

static void
add_model (HolStudy *study, HolModel *model)
{
  g_autoptr (HolRecipe) recipe = hol_recipe_new (model);

  hol_study_add (study, hol_run_item_new (recipe));
}

static void
on_model_read (gpointer data, HolModel *model, const GError *error)
{
  Queue *queue = data;

  if (model != NULL)
    add_model (queue->study, model);
  else
    hol_study_check (queue->study, _ ("Could Not Open the Model"), error);
}

static void
import_table (Queue *queue, const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  GtkWindow *dialog = hol_table_page_import (queue->window, file, NULL);

  g_signal_connect_swapped (dialog, "unrealize", G_CALLBACK (open_next), queue);
}

static void
open_next (Queue *queue)
{
  const char *item = queue->items[queue->n_done++];
  HolCatalog *catalog;

  if (item == NULL || g_cancellable_is_cancelled (hol_study_get_shutting (queue->study)))
    {
      g_object_unref (queue->study);
      g_strfreev (queue->items);
      g_free (queue);
      return;
    }

  catalog = hol_study_get_catalog (queue->study);
  if (hol_study_has_ending (item))
    hol_files_open (queue->window, item, (GDestroyNotify) open_next, queue);
  else if (!hol_catalog_knows (catalog, item) && hol_store_exists (item))
    {
      hol_study_add (queue->study, hol_experiment_item_new_for_folder (item));
      open_next (queue);
    }
  /* A bare word is taken for a model, so that a slip in its id gets the nearest right one. */
  else if (hol_catalog_knows (catalog, item) || strpbrk (item, "./") == NULL)
    hol_model_job_start (queue->study, item, on_model_read, queue, (GDestroyNotify) open_next);
  else
    import_table (queue, item);
}

static int
compare_studies_first (gconstpointer a, gconstpointer b, gpointer unused)
{
  return hol_study_has_ending (*(char *const *) b) - hol_study_has_ending (*(char *const *) a);
}

void
hol_open_items (HolWindow *window, const char *const *items)
{
  Queue queue = { window, g_object_ref (hol_window_get_study (window)),
                  g_strdupv ((char **) items) };

  /* A study takes over a window, so the rest come after it. The sort is stable. */
  g_qsort_with_data (queue.items, (int) g_strv_length (queue.items), sizeof *queue.items,
                     compare_studies_first, NULL);
  open_next (g_memdup2 (&queue, sizeof queue));
}

static void
open_item (GtkWidget *window, const char *item, gpointer unused)
{
  hol_open_items (HOL_WINDOW (window), (const char *[]){ item, NULL });
}

static void
on_open (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  hol_choose_file (window, _ ("Open a Study, a Table or a Model"), open_item);
}

static void
on_open_item (GSimpleAction *action, GVariant *item, gpointer window)
{
  open_item (window, g_variant_get_string (item, NULL), NULL);
}

static gboolean
is_data (HolWindow *window, const char *path)
{
  return !hol_study_has_ending (path)
         && !hol_catalog_knows (hol_study_get_catalog (hol_window_get_study (window)), path)
         && !hol_store_exists (path);
}

static gboolean
on_drop (HolWindow *window, const GValue *value, double x, double y)
{
  GtkWidget *under = gtk_widget_pick (GTK_WIDGET (window), x, y, GTK_PICK_DEFAULT);
  GtkWidget *page = under != NULL ? gtk_widget_get_ancestor (under, HOL_TYPE_RUN_PAGE) : NULL;
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) paths = NULL;

  for (const GSList *file = g_value_get_boxed (value); file != NULL; file = file->next)
    if (g_file_peek_path (file->data) != NULL)
      g_strv_builder_add (builder, g_file_peek_path (file->data));

  paths = g_strv_builder_end (builder);
  if (page != NULL && g_strv_length (paths) == 1 && is_data (window, paths[0]))
    hol_run_page_offer_file (HOL_RUN_PAGE (page), paths[0]);
  else
    hol_open_items (window, (const char *const *) paths);
  return paths[0] != NULL;
}

void
hol_open_set_up (HolWindow *window)
{
  static const GActionEntry actions[] = {
    { "open", on_open },
    { "open-item", on_open_item, "s" },
  };
  GtkDropTarget *drop_target = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

  g_action_map_add_action_entries (G_ACTION_MAP (window), actions, G_N_ELEMENTS (actions), window);
  g_signal_connect_swapped (drop_target, "drop", G_CALLBACK (on_drop), window);
  gtk_widget_add_controller (GTK_WIDGET (window), GTK_EVENT_CONTROLLER (drop_target));
}
