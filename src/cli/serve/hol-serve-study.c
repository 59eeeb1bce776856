/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What a study holds, with no model needed and none run. */

#include "hol-client.h"
#include "hol-serve.h"

#include <engine/study/hol-stored-study.h>
#include <glib/gi18n.h>
#include <holling/host/hol-text.h>

/* How many members add_run(), add_table() and add_sweep() give an item. */
#define N_RUN_MEMBERS 7
#define N_TABLE_MEMBERS 2
#define N_SWEEP_MEMBERS 3

/* What reads as a number is one. */
static void
add_dict (HolPacket *packet, const char *name, GHashTable *dict)
{
  g_autoptr (GList) keys = g_list_sort (g_hash_table_get_keys (dict), (GCompareFunc) strcmp);

  hol_packet_add (packet, name, HOL_TAG_OBJECT, g_hash_table_size (dict));
  for (const GList *key = keys; key != NULL; key = key->next)
    {
      const char *text = g_hash_table_lookup (dict, key->data);
      double value;

      if (hol_parse_number (text, &value))
        hol_packet_add_real (packet, key->data, value);
      else
        hol_packet_add_text (packet, key->data, text);
    }
}

static void
add_journal (HolPacket *packet, GArray *journal)
{
  hol_packet_add (packet, "at", HOL_TAG_ARRAY, journal->len);
  for (guint i = 0; i < journal->len; i++)
    {
      g_autofree char *text = hol_stored_event_format (&g_array_index (journal, HolStoredEvent, i));

      hol_packet_add_text (packet, NULL, text);
    }
}

static gboolean
add_run (HolPacket *packet, const HolStoredRun *run, GError **error)
{
  guint64 n_numbers = run->n_rows * (HOL_ROW_VALUES + run->columns->columns->len);
  g_autofree double *rows = NULL;

  if (packet->numbers->len + n_numbers > HOL_PACKET_MAX_NUMBERS)
    {
      g_set_error (
          error, HOL_ERROR, HOL_ERROR_LIMIT,
          _ ("the rows would take more than 2 GiB; \"holling replay --saved\" prints them"));
      return FALSE;
    }

  rows = g_new (double, n_numbers);
  if (run->n_rows > 0 && !hol_recording_read (run->recording, 0, run->n_rows, rows, error))
    return FALSE;

  hol_packet_add_rows (packet, "rows", run->columns, rows, run->n_rows);
  hol_packet_add_text (packet, "model", run->recipe->model.id);
  hol_packet_add_text (packet, "revision", run->recipe->model.revision);
  hol_packet_add_integer (packet, "seed", run->recipe->seed, FALSE);
  add_dict (packet, "set", run->recipe->values);
  add_journal (packet, run->recipe->journal);
  hol_packet_add_text (packet, "failure", run->failure);
  return TRUE;
}

static void
add_values (HolPacket *packet, const char *name, const GArray *values)
{
  double *column = hol_packet_add_column (packet, name, HOL_TAG_DOUBLES, values->len);

  for (guint i = 0; i < values->len; i++)
    column[i] = g_array_index (values, double, i);
}

static void
add_table (HolPacket *packet, const HolStoredItem *item)
{
  const HolSeries *table = item->table;
  guint n_fits = item->fits != NULL ? item->fits->len : 0;

  hol_packet_add (packet, "rows", HOL_TAG_TABLE, 1 + table->columns->len);
  add_values (packet, "time", table->times);
  for (guint i = 0; i < table->columns->len; i++)
    add_values (packet, hol_series_get_column (table, i)->id,
                hol_series_get_column (table, i)->values);

  hol_packet_add (packet, "fits", HOL_TAG_ARRAY, n_fits);
  for (guint i = 0; i < n_fits; i++)
    {
      const HolStoredFit *fit = item->fits->pdata[i];

      hol_packet_add (packet, NULL, HOL_TAG_OBJECT, 2);
      hol_packet_add_text (packet, "model", fit->model.id);
      add_dict (packet, "values", fit->values);
    }
}

static gboolean
add_sweep (HolPacket *packet, const HolStoredSweep *sweep, const char *folder, GError **error)
{
  g_autoptr (HolStore) store = hol_store_create (folder, sweep->plan, error);
  g_autofree char *runs = g_build_filename (folder, "runs.csv", NULL);
  g_autofree char *summary = g_build_filename (folder, "summary.csv", NULL);
  g_autofree char *sensitivity = g_build_filename (folder, "sensitivity.csv", NULL);

  return store != NULL && hol_stored_sweep_fill (sweep, store, hol_command_get_interrupt (), error)
         && hol_packet_add_csv (packet, "rows", runs, error)
         && hol_packet_add_csv (packet, "summary", summary, error)
         && hol_packet_add_csv (packet, "sensitivity", sensitivity, error);
}

static gboolean
add_item (HolPacket *packet, const HolStoredItem *item, const char *scratch, GError **error)
{
  const char *kind = hol_stored_item_get_kind (item);
  guint n_own = item->run != NULL     ? N_RUN_MEMBERS
                : item->table != NULL ? N_TABLE_MEMBERS
                : item->sweep != NULL ? N_SWEEP_MEMBERS
                                      : 0;

  if (kind == NULL)
    kind = item->run != NULL ? "run" : item->table != NULL ? "table" : "experiment";

  hol_packet_add (packet, NULL, HOL_TAG_OBJECT, 3 + n_own);
  hol_packet_add_text (packet, "name", item->name);
  hol_packet_add_text (packet, "kind", kind);
  add_dict (packet, "settings", item->settings);
  if (item->run != NULL)
    return add_run (packet, item->run, error);
  if (item->table != NULL)
    add_table (packet, item);
  else if (item->sweep != NULL)
    return add_sweep (packet, item->sweep, scratch, error);
  return TRUE;
}

/* The second operand is an empty folder, in which sweeps can be made into tables. */
gboolean
hol_serve_study (int argc, char **argv, GError **error)
{
  const HolUsage usage = { "STUDY FOLDER", 2, 2, "", "" };
  g_auto (GStrv) operands =
      hol_command_parse (&usage, (const GOptionEntry[]){ G_OPTION_ENTRY_NULL }, argc, argv, error);
  g_autoptr (HolStoredStudy) study =
      operands != NULL ? hol_stored_study_load (operands[0], hol_command_get_progress (), error)
                       : NULL;
  g_autoptr (HolPacket) packet = hol_packet_new ();

  if (study == NULL)
    return FALSE;

  hol_packet_add (packet, NULL, HOL_TAG_OBJECT, 2);
  hol_packet_add_text (packet, "note", hol_dict_get (study->properties, "", "note"));
  hol_packet_add (packet, "items", HOL_TAG_ARRAY, study->items->len);
  for (guint i = 0; i < study->items->len; i++)
    {
      g_autofree char *scratch = g_strdup_printf ("%s/%u", operands[1], i);

      if (!add_item (packet, study->items->pdata[i], scratch, error))
        return FALSE;
    }

  hol_client_send (HOL_MESSAGE_RESULT, packet);
  return TRUE;
}
