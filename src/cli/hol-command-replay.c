/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-command.h"
#include "hol-run-outputs.h"

#include <engine/files/hol-csv.h>
#include <engine/study/hol-replay.h>
#include <engine/study/hol-stored-study.h>
#include <glib/gi18n.h>
#include <holling/host/hol-text.h>

typedef struct
{
  char *run_text;
  char *data_text;
  char *threads_text;
  GStrv model_paths;
  gboolean verifies;
  gboolean lists;
  gboolean prints_saved;
  HolRunOutputs *outputs;

  char *path;
  guint64 n_threads;
  HolStoredStudy *study;
  GPtrArray *runs;  /* the study's items that are runs */
  guint n_numbered; /* those before any that is damaged, which keep their numbers */
  guint chosen;
  HolCatalog *catalog;
  GPtrArray *given_models;
  HolPaths *paths;
} Replay;

static void
replay_clear (Replay *self)
{
  hol_run_outputs_free (self->outputs);
  hol_paths_free (self->paths);
  g_clear_pointer (&self->given_models, g_ptr_array_unref);
  g_ptr_array_unref (self->runs);
  g_clear_pointer (&self->catalog, hol_catalog_unref);
  g_clear_pointer (&self->study, hol_stored_study_free);
  g_strfreev (self->model_paths);
  g_free (self->threads_text);
  g_free (self->run_text);
  g_free (self->data_text);
  g_free (self->path);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Replay, replay_clear)

static gboolean
parse (Replay *self, int argc, char **argv, GError **error)
{
  const GOptionEntry own_entries[] = {
    { "run", 0, 0, G_OPTION_ARG_STRING, &self->run_text,
      N_ ("Which run, by its number from 1 or its name"), "N" },
    { "verify", 0, 0, G_OPTION_ARG_NONE, &self->verifies,
      N_ ("Fail unless every bit is as it was saved"), NULL },
    { "list", 0, 0, G_OPTION_ARG_NONE, &self->lists, N_ ("Only list what the study holds"), NULL },
    { "saved", 0, 0, G_OPTION_ARG_NONE, &self->prints_saved,
      N_ ("Print the saved rows, which needs no model"), NULL },
    { "data", 0, 0, G_OPTION_ARG_STRING, &self->data_text,
      N_ ("Print a table of data instead, by its number from 1 or its name"), "N" },
    { "model", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->model_paths,
      N_ ("Use this file for the model of its name"), "FILE" },
    { "threads", 0, 0, G_OPTION_ARG_STRING, &self->threads_text,
      N_ ("Use N threads; the result is the same"), "N" },
    G_OPTION_ENTRY_NULL,
  };
  const HolUsage usage = { "STUDY", 1, 1,
                           _ ("Compute a saved run again from its journal, and print its CSV."),
                           "holling replay cull.holling --run 2 --verify" };
  g_autofree GOptionEntry *entries = hol_run_outputs_add_entries (self->outputs, own_entries);
  g_auto (GStrv) operands = hol_command_parse (&usage, entries, argc, argv, error);

  if (operands == NULL)
    return FALSE;

  self->path = g_strdup (operands[0]);
  hol_paths_add_input (self->paths, self->path);
  if (self->verifies + self->lists + self->prints_saved + (self->data_text != NULL) <= 1)
    return hol_option_parse_count ("--threads", self->threads_text, 1, &self->n_threads, error);

  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
               _ ("give only one of --verify, --list, --saved and --data"));
  return FALSE;
}

static gboolean
load (Replay *self, GError **error)
{
  self->study = hol_stored_study_salvage (self->path, hol_command_get_progress (), error);
  hol_command_show_progress (1);

  for (guint i = 0; self->study != NULL && i < self->study->items->len; i++)
    if (((HolStoredItem *) self->study->items->pdata[i])->run != NULL)
      {
        g_ptr_array_add (self->runs, self->study->items->pdata[i]);
        self->n_numbered += self->study->damage == NULL || i < self->study->n_in_place;
      }
  return self->study != NULL;
}

static HolStoredItem *
get_run (Replay *self, guint index)
{
  return g_ptr_array_index (self->runs, index);
}

static char *
name_run (Replay *self, guint index)
{
  if (index >= self->n_numbered)
    return g_strdup (get_run (self, index)->name);
  return g_strdup_printf (_ ("run %u (%s)"), index + 1, get_run (self, index)->name);
}

static void
append_remarks (Replay *self, guint index, GString *text)
{
  const HolStoredItem *item = get_run (self, index);
  g_autofree char *name = name_run (self, index);

  if (item->run->failure != NULL)
    g_string_append_printf (text, _ ("%s broke off: %s\n"), name, item->run->failure);
  if (item->band != NULL)
    g_string_append_printf (text, _ ("%s has a band of %u replicates, to step %lu\n"), name,
                            item->band->n_replicates, (gulong) item->band->n_steps);
}

static void
append_experiment (const HolStoredItem *item, GString *text)
{
  const HolStoredSweep *sweep = item->sweep;

  if (sweep != NULL)
    g_string_append_printf (text, _ ("experiment (%s) on %s: %u of %u runs done, %u failed\n"),
                            item->name, sweep->plan->base->model.id, sweep->n_results,
                            sweep->plan->design->n_runs, sweep->n_failed);
  else if (hol_stored_item_get_kind (item) != NULL)
    g_string_append_printf (text, "%s (%s)\n", hol_stored_item_get_kind (item), item->name);
  else if (item->run == NULL && item->table == NULL)
    g_string_append_printf (text, _ ("experiment (%s): not started\n"), item->name);
}

static gboolean
list (Replay *self, GError **error)
{
  const char *note = hol_dict_get (self->study->properties, "", "note");
  g_autoptr (GPtrArray) rows = hol_rows_new ();
  g_autoptr (GString) text = g_string_new (NULL);
  guint n_runs = 0;

  hol_rows_add (rows, _ ("Run"), _ ("Name"), _ ("Rows"), _ ("Model"), _ ("Revision"), _ ("Seed"),
                _ ("Steps"), _ ("Events"));
  for (guint i = 0; i < self->study->items->len; i++)
    {
      const HolStoredItem *item = self->study->items->pdata[i];
      const HolStoredRun *run = item->run;
      g_autofree char *seed =
          g_strdup_printf ("%" G_GUINT64_FORMAT, run != NULL ? run->recipe->seed : 0);

      if (run != NULL)
        hol_rows_add (rows, ++n_runs <= self->n_numbered ? hol_format_number (n_runs).text : "?",
                      item->name, hol_format_number (run->n_rows).text, run->recipe->model.id,
                      run->recipe->model.revision, seed, hol_format_number (run->step).text,
                      hol_format_number (run->n_applied).text);
      else if (item->table != NULL && hol_stored_item_get_kind (item) == NULL)
        hol_rows_add (rows, "", item->name,
                      hol_format_number (hol_series_get_n_rows (item->table)).text,
                      _ ("(a table)"));
    }

  hol_append_columns (text, rows, "", "rlrllrrr");
  for (guint i = 0; i < self->runs->len; i++)
    append_remarks (self, i, text);
  for (guint i = 0; i < self->study->items->len; i++)
    append_experiment (self->study->items->pdata[i], text);
  if (note != NULL)
    g_string_append_printf (text, "\n%s\n", note);
  return hol_output_text (hol_run_outputs_get_csv_path (self->outputs), text, error);
}

static gboolean
choose_run (Replay *self, GError **error)
{
  guint64 number = 1;

  if (self->runs->len == 0)
    {
      g_set_error (error, HOL_ERROR, HOL_ERROR_FAILED, _ ("%s holds no runs"), self->path);
      return FALSE;
    }

  if (self->run_text == NULL
      || g_ascii_string_to_unsigned (self->run_text, 10, 1, self->runs->len, &number, NULL))
    {
      self->chosen = number - 1;
      if (self->chosen >= self->n_numbered)
        g_set_error (error, HOL_ERROR, HOL_ERROR_FAILED,
                     _ ("choose a run by its name, as --list shows it"));
      return self->chosen < self->n_numbered;
    }

  for (self->chosen = 0; self->chosen < self->runs->len; self->chosen++)
    if (g_str_equal (get_run (self, self->chosen)->name, self->run_text))
      return TRUE;

  g_set_error (error, HOL_ERROR, HOL_ERROR_UNKNOWN,
               _ ("%s has no run \"%s\"; --list shows its runs, which are numbered from 1 to %u"),
               self->path, self->run_text, self->runs->len);
  return FALSE;
}

static gboolean
print_saved (Replay *self, GError **error)
{
  g_autoptr (HolDraft) output =
      hol_output_open (hol_run_outputs_get_csv_path (self->outputs), HOL_DRAFT_DEFAULT, error);
  const HolProgress progress = { hol_command_get_interrupt () };

  return output != NULL
         && hol_csv_write_run (get_run (self, self->chosen)->run, (HolTextFunc) hol_draft_append,
                               output, &progress, error)
         && hol_draft_commit (output, error);
}

/* After damage the numbers may have moved, so only a name will do. */
static const HolSeries *
find_table (Replay *self, GError **error)
{
  guint n_tables = 0;

  for (guint i = 0; i < self->study->items->len; i++)
    {
      const HolStoredItem *item = self->study->items->pdata[i];
      gboolean is_numbered = self->study->damage == NULL || i < self->study->n_in_place;

      if (item->table != NULL
          && ((g_str_equal (self->data_text, hol_format_number (++n_tables).text) && is_numbered)
              || g_str_equal (self->data_text, item->name)))
        return item->table;
    }

  g_set_error (error, HOL_ERROR, HOL_ERROR_UNKNOWN,
               _ ("%s has no table \"%s\"; --list shows what it holds"), self->path,
               self->data_text);
  return NULL;
}

static gboolean
print_data (Replay *self, GError **error)
{
  const HolSeries *table = find_table (self, error);
  g_autoptr (HolDraft) output =
      table != NULL
          ? hol_output_open (hol_run_outputs_get_csv_path (self->outputs), HOL_DRAFT_DEFAULT, error)
          : NULL;

  return output != NULL
         && hol_csv_write_series (table, (HolTextFunc) hol_draft_append, output, NULL, error)
         && hol_draft_commit (output, error);
}

/* Computing */

static gboolean
load_models (Replay *self, GError **error)
{
  self->catalog = hol_command_load_catalog ();
  self->given_models =
      hol_command_open_models (self->catalog, self->model_paths, self->paths, error);
  return self->given_models != NULL;
}

static HolModel *
open_model (Replay *self, const HolStoredModel *stored, GError **error)
{
  g_autoptr (GError) cause = NULL;
  HolModel *model =
      hol_stored_model_open_among (stored, self->given_models, self->catalog, self->path, &cause);

  if (model == NULL)
    g_set_error (error, HOL_ERROR, HOL_ERROR_FAILED,
                 hol_stored_model_is_code (stored)
                     ? _ ("%s; if you trust it, give its path with --model")
                     : _ ("%s; --saved prints the saved rows without it"),
                 cause->message);
  return model;
}

static char *
explain_difference (const HolStoredRun *run, const HolModel *model, const char *difference)
{
  if (run->recipe->backend == HOL_BACKEND_GL)
    return g_strdup_printf (
        _ ("cannot be verified: it was computed by OpenGL, which need not repeat "
           "exactly on another graphics card or driver; %s"),
        difference);
  if (hol_stored_run_is_outdated (run, model))
    return g_strdup_printf (
        _ ("differs from what was saved, because the solver of equations has been corrected since: %s"),
        difference);
  if (hol_stored_model_is_code (&run->recipe->model))
    return g_strdup_printf (
        _ ("differs from what was saved: %s; Python runs repeat exactly only on one kind of machine"),
        difference);
  return g_strdup_printf (_ ("differs from what was saved: %s"), difference);
}

static gboolean
judge (Replay *self, guint index, const HolModel *model, const char *difference, GError **error)
{
  const HolStoredRun *run = get_run (self, index)->run;
  g_autofree char *name = name_run (self, index);
  g_autofree char *verdict =
      difference != NULL ? explain_difference (run, model, difference) : NULL;

  if (run->failure != NULL)
    hol_command_warn (_ ("%s had broken off, so only its rows are compared: %s"), name,
                      run->failure);

  if (verdict != NULL && self->verifies)
    g_set_error_literal (error, HOL_ERROR, HOL_ERROR_FAILED, verdict);
  else if (verdict != NULL)
    hol_command_warn ("%s: %s", name, verdict);
  else if (self->verifies && run->recipe->backend == HOL_BACKEND_GL)
    hol_command_warn (_ ("%s: verified here, to step %lu; it was computed by OpenGL, so another "
                         "graphics card or driver may not repeat it exactly"),
                      name, (gulong) run->step);
  else if (self->verifies)
    hol_command_warn (_ ("%s: verified, bit for bit, to step %lu"), name, (gulong) run->step);
  return verdict == NULL || !self->verifies;
}

static HolSimulation *
start_run (Replay *self, const HolStoredRun *run, HolModel *model, GError **error)
{
  HolSimulation *simulation =
      hol_replay_start (run, model, MIN (self->n_threads, G_MAXUINT), error);

  if (simulation == NULL && run->recipe->backend == HOL_BACKEND_GL)
    g_prefix_error (error, _ ("it was computed by OpenGL, and cannot be repeated here: "));
  return simulation;
}

static gboolean
prepare_outputs (Replay *self, const HolStoredItem *item, HolModel *model, GError **error)
{
  hol_paths_add_input (self->paths, model->path);
  return hol_run_outputs_prepare (self->outputs, model->schema, item->settings, self->paths, error)
         && hol_paths_check (self->paths, error);
}

/* Only the chosen run has outputs. */
static gboolean
replay_run (Replay *self, guint index, GError **error)
{
  const HolStoredItem *item = get_run (self, index);
  HolRunOutputs *outputs = index == self->chosen ? self->outputs : NULL;
  HolReplayWatcher watcher = { (HolReplayFunc) hol_run_outputs_add_row, NULL, outputs };
  HolProgress progress = *hol_command_get_progress ();
  g_autofree char *name = name_run (self, index);
  g_autoptr (HolModel) model = open_model (self, &item->run->recipe->model, error);
  g_autoptr (HolSimulation) simulation = NULL;
  g_autoptr (GError) revised = NULL;
  g_autofree char *difference = NULL;
  gboolean is_well;

  if (model == NULL || (outputs != NULL && !prepare_outputs (self, item, model, error)))
    return FALSE;
  if (!hol_stored_model_check_revision (&item->run->recipe->model, model, &revised))
    hol_command_warn ("%s: %s", name, revised->message);

  simulation = start_run (self, item->run, model, error);
  if (simulation == NULL
      || (outputs != NULL && !hol_run_outputs_start (outputs, simulation, self->verifies, error)))
    return FALSE;

  if (outputs != NULL && hol_run_outputs_fill_terminal (outputs))
    progress.func = NULL;
  if (outputs != NULL && hol_run_outputs_want_every_step (outputs))
    watcher.between_rows = (HolReplayFunc) hol_run_outputs_add_step;
  if (outputs != NULL)
    watcher.flags = hol_run_outputs_get_course_flags (outputs);
  is_well = hol_replay_run (simulation, item->run, outputs != NULL ? &watcher : NULL, &progress,
                            &difference, error);
  hol_command_show_progress (1);
  if (outputs != NULL)
    is_well &= hol_run_outputs_finish (outputs, self->catalog, is_well ? error : NULL);
  return is_well && judge (self, index, model, difference, error);
}

/* Verifying goes on past a run that fails, so that one call gives a verdict on each. */
static gboolean
replay_runs (Replay *self, GError **error)
{
  gboolean takes_all = self->verifies && self->run_text == NULL && self->runs->len > 1;
  guint n_failed = 0;

  if (self->run_text == NULL && self->runs->len > 1)
    hol_command_warn (_ ("printing the first of %u runs; --run chooses another"), self->runs->len);

  for (guint i = self->chosen; i < (takes_all ? self->runs->len : self->chosen + 1); i++)
    {
      g_autofree char *name = name_run (self, i);
      g_autoptr (GError) failure = NULL;

      if (replay_run (self, i, &failure))
        continue;

      g_prefix_error (&failure, "%s: ", name);
      if (!takes_all || !g_error_matches (failure, HOL_ERROR, HOL_ERROR_FAILED))
        {
          g_propagate_error (error, g_steal_pointer (&failure));
          return FALSE;
        }
      hol_command_warn ("%s", failure->message);
      n_failed++;
    }

  if (n_failed > 0)
    g_set_error (error, HOL_ERROR, HOL_ERROR_FAILED, _ ("runs that are not verified: %u of %u"),
                 n_failed, self->runs->len);
  return n_failed == 0;
}

static gboolean
carry_out (Replay *self, GError **error)
{
  gboolean takes_run = !self->lists && self->data_text == NULL;

  if (takes_run && !choose_run (self, error))
    return FALSE;
  if (takes_run && !self->prints_saved)
    return load_models (self, error) && replay_runs (self, error);

  return hol_run_outputs_prepare (self->outputs, NULL, NULL, self->paths, error)
         && hol_paths_check (self->paths, error)
         && (self->lists ? list
             : takes_run ? print_saved
                         : print_data) (self, error);
}

gboolean
hol_command_replay (int argc, char **argv, GError **error)
{
  g_auto (Replay) replay = {
    .outputs = hol_run_outputs_new (),
    .runs = g_ptr_array_new (),
    .paths = hol_paths_new (),
  };

  if (!parse (&replay, argc, argv, error) || !load (&replay, error))
    return FALSE;
  if (replay.study->damage == NULL)
    return carry_out (&replay, error);

  /* Damage elsewhere does not fail one run, but it fails what speaks for the whole study. */
  if (!replay.lists && (!replay.verifies || replay.run_text != NULL))
    {
      hol_command_warn ("%s", replay.study->damage);
      return carry_out (&replay, error);
    }

  if (!replay.lists || carry_out (&replay, error))
    g_set_error_literal (error, HOL_ERROR, HOL_ERROR_FILE, replay.study->damage);
  return FALSE;
}
