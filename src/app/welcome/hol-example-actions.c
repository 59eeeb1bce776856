/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-example-actions.h"
#include "hol-example.h"

#include <app/files/hol-files.h>
#include <app/study/items/hol-run-item.h>
#include <app/study/items/hol-table-item.h>
#include <glib/gi18n.h>

static void
choose_theory (GHashTable *settings, GStrv pair)
{
  hol_dict_set (settings, "overlay.", "mode", "fitted");
  hol_dict_set (settings, "overlay.", "prey", pair[0]);
  hol_dict_set (settings, "overlay.", "predator", pair[1]);
}

static void
add_item (HolStudy *study, const HolExamplePage *wanted, const char *clock_group)
{
  gpointer item = wanted->table != NULL ? (gpointer) hol_table_item_new (wanted->table)
                                        : hol_run_item_new (wanted->recipe);

  if (wanted->name != NULL)
    hol_item_set_name (item, wanted->name);
  if (wanted->family != NULL && wanted->table == NULL)
    hol_run_item_set_family (item, wanted->family);
  if (wanted->theory != NULL && g_strv_length (wanted->theory) == 2)
    choose_theory (hol_item_get_settings (item), wanted->theory);
  hol_study_add (study, item);
  if (wanted->table != NULL)
    return;

  if (!wanted->is_apart)
    hol_clock_set_group (hol_study_get_clock (study), hol_item_get_run (item), clock_group);
  hol_clock_set_time_scale (hol_study_get_clock (study), hol_item_get_run (item),
                            wanted->time_scale);
  hol_run_advance (hol_item_get_run (item), wanted->head_start);
}

static void
offer_next (HolWindow *window, const char *id)
{
  g_autoptr (HolExample) next =
      hol_example_load (id, hol_study_get_catalog (hol_window_get_study (window)), NULL);

  if (next != NULL)
    hol_note_bar_offer (hol_window_get_note_bar (window), next->title, next->summary,
                        "win.add-example", id);
}

void
hol_example_add_to_window (const char *id, HolWindow *window)
{
  HolStudy *study = hol_window_get_study (window);
  gboolean is_unspoilt = hol_study_get_path (study) == NULL && !hol_study_is_modified (study);
  g_autofree char *clock_group = g_uuid_string_random ();
  g_autoptr (GError) error = NULL;
  g_autoptr (HolExample) example = hol_example_load (id, hol_study_get_catalog (study), &error);

  if (!hol_study_check (study, _ ("Could Not Open the Example"), error))
    return;

  for (guint i = 0; i < example->pages->len; i++)
    add_item (study, g_ptr_array_index (example->pages, i), clock_group);
  if (example->panel != NULL)
    hol_window_show_panel (window, example->panel);

  hol_study_set_note (study, example->note);
  if (is_unspoilt)
    hol_study_begin (study, example->title);
  if (example->next != NULL)
    offer_next (window, example->next);
}

static void
on_add_example (GSimpleAction *action, GVariant *id, gpointer window)
{
  hol_example_add_to_window (g_variant_get_string (id, NULL), window);

  /* The button has gone, and GTK would pass its focus to the first page, and so select that. */
  g_action_group_activate_action (window, "focus-page", NULL);
}

static void
on_example (GSimpleAction *action, GVariant *id, gpointer data)
{
  HolWindow *window = hol_files_make_room (data);

  hol_example_add_to_window (g_variant_get_string (id, NULL), window);
  hol_clock_set_playing (hol_study_get_clock (hol_window_get_study (window)), TRUE);
}

void
hol_example_actions_set_up (HolWindow *window)
{
  static const GActionEntry actions[] = {
    { "example", on_example, "s" },
    { "add-example", on_add_example, "s" },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (window), actions, G_N_ELEMENTS (actions), window);
}
