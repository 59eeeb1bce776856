/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-study-reader.h"

#include <analysis/table/hol-sheet.h>
#include <engine/input/hol-input.h>

static void
read_model (HolStudyReader *self, sqlite3_stmt *row, HolStoredModel *model)
{
  *model = (HolStoredModel){ hol_study_read_text (self, row, 0), hol_study_read_text (self, row, 1),
                             hol_study_read_optional_text (row, 2),
                             hol_study_read_optional_text (row, 3) };
}

static void
read_columns (HolStudyReader *self, HolSeries *series)
{
  g_autoptr (sqlite3_stmt) row = hol_study_query_item (
      self, "SELECT id, label, unit, role FROM columns WHERE item = ? ORDER BY position");

  while (hol_database_next (&self->db, row)
         && hol_study_require (self, series->columns->len < HOL_SHEET_MAX_COLUMNS, "columns"))
    {
      g_autofree char *id = hol_study_read_text (self, row, 0);
      g_autofree char *label = hol_study_read_text (self, row, 1);
      g_autofree char *unit = hol_study_read_optional_text (row, 2);

      hol_series_add_column (series, id, label, unit,
                             hol_study_read_word (self, row, 3, HOL_ROLE_WORDS));
    }
}

static void
read_levels (HolStudyReader *self, HolSeries *series)
{
  g_autoptr (sqlite3_stmt) row = hol_study_query_item (
      self, "SELECT position, name FROM levels WHERE item = ? ORDER BY level");
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  guint position = 0;

  while (hol_database_next (&self->db, row))
    {
      g_autofree char *name = hol_study_read_text (self, row, 1);

      position = hol_study_read_count (self, row, 0, 1, series->columns->len);
      g_strv_builder_add (names, name);
    }
  if (position > 0 && position <= series->columns->len)
    hol_series_get_column (series, position - 1)->levels = g_strv_builder_end (names);
}

static void
read_table_rows (HolStudyReader *self, const char *part, HolSeries *table, guint64 n_rows)
{
  gsize width = 1 + table->columns->len;
  g_auto (HolChunks) chunks = { NULL };
  double time = -INFINITY;

  while (hol_study_next_chunk (self, &chunks, part, width * sizeof (double)))
    for (gsize i = 0; i < chunks.size / sizeof (double); i += width)
      {
        const double *row = (const double *) chunks.bytes + i;

        hol_study_require (self, isfinite (row[0]) && row[0] >= time, "chunks");
        time = row[0];
        hol_series_append (table, time, row + 1);
      }
  hol_study_require (self, hol_series_get_n_rows (table) == n_rows && n_rows > 0, "chunks");
}

static gboolean
can_follow (const double *row, const double *before, const HolStoredRun *run)
{
  double step = row[HOL_ROW_STEP];

  return (before[HOL_ROW_STEP] < 0 ? step == 0 : step > before[HOL_ROW_STEP])
         && step == floor (step) && step <= (double) run->step && isfinite (row[HOL_ROW_TIME])
         && row[HOL_ROW_TIME] >= before[HOL_ROW_TIME];
}

static void
read_run_rows (HolStudyReader *self, HolStoredRun *run)
{
  gsize width = HOL_ROW_VALUES + run->columns->columns->len;
  double before[HOL_ROW_VALUES] = { -1, -INFINITY };
  g_auto (HolChunks) chunks = { NULL };

  run->recording = hol_recording_new (run->columns->columns->len);
  while (hol_study_next_chunk (self, &chunks, HOL_PART_ROWS, width * sizeof (double)))
    {
      const double *rows = chunks.bytes;
      gsize n_rows = chunks.size / sizeof (double) / width;
      gboolean is_in_order = TRUE;

      for (const double *row = rows; row < rows + n_rows * width; row += width)
        {
          is_in_order &= can_follow (row, before, run);
          memcpy (before, row, sizeof before);
        }
      if (hol_study_require (self, is_in_order, "chunks"))
        hol_recording_append (run->recording, rows, n_rows, &self->db.error);
    }
  hol_study_require (self, hol_recording_count_rows (run->recording) == run->n_rows, "chunks");
}

static void
read_journal (HolStudyReader *self, HolStoredRun *run)
{
  g_autoptr (sqlite3_stmt) row = hol_study_query_item (
      self, "SELECT step, parameter, value, tool, x, y, z, radius FROM journal "
            "WHERE item = ? ORDER BY position");
  guint64 step = 0;

  while (hol_database_next (&self->db, row))
    {
      gboolean is_applied = run->recipe->journal->len < run->n_applied;
      HolStoredEvent event = { .param = hol_study_read_optional_text (row, 1) };

      step = event.step =
          is_applied ? hol_study_read_count (self, row, 0, step, run->step)
                     : hol_study_read_count (self, row, 0, MAX (step, run->step), G_MAXUINT64);
      if (event.param != NULL)
        event.value = hol_study_read_text (self, row, 2);
      else
        {
          event.tool = hol_study_read_text (self, row, 3);
          event.at = (HolPoint){ hol_study_read_number (self, row, 4),
                                 hol_study_read_number (self, row, 5),
                                 hol_study_read_number (self, row, 6) };
          event.radius = hol_study_read_number (self, row, 7);
          hol_study_require_cell (self, event.radius >= 0, row, 7);
        }
      g_array_append_val (run->recipe->journal, event);
    }
  hol_study_require (self, run->n_applied <= run->recipe->journal->len, "journal");
}

static void
read_stops (HolStudyReader *self, HolStoredRun *run)
{
  g_autoptr (sqlite3_stmt) row =
      hol_study_query_item (self, "SELECT DISTINCT time FROM stops WHERE item = ? ORDER BY time");

  while (hol_database_next (&self->db, row))
    g_array_append_vals (run->recipe->stops, &(double){ hol_study_read_number (self, row, 0) }, 1);
}

static HolPlace
read_place (HolStudyReader *self, sqlite3_stmt *row, int first)
{
  return (HolPlace){
    hol_study_read_number (self, row, first),     hol_study_read_number (self, row, first + 1),
    hol_study_read_number (self, row, first + 2), hol_study_read_number (self, row, first + 3),
    hol_study_read_number (self, row, first + 4), hol_study_read_optional_text (row, first + 5)
  };
}

static void
read_start_grids (HolStudyReader *self, HolStoredRun *run)
{
  g_autoptr (sqlite3_stmt) row = hol_study_query_item (
      self,
      self->format == 1
          ? "SELECT grid, type, width, height FROM start_grids WHERE item = ?"
          : "SELECT grid, type, width, height, west, north, cell_width, cell_height, metres, crs "
            "FROM start_grids WHERE item = ?");

  while (hol_database_next (&self->db, row))
    {
      HolStoredGrid grid = { hol_study_read_text (self, row, 0),
                             hol_study_read_word (self, row, 1, HOL_TYPE_WORDS),
                             hol_study_read_count (self, row, 2, 1, HOL_MAX_SIDE),
                             hol_study_read_count (self, row, 3, 1, HOL_MAX_SIDE) };
      g_autofree char *part = g_strconcat (HOL_PART_START, grid.grid, NULL);

      if (self->format > 1)
        grid.place = read_place (self, row, 4);
      grid.cells = hol_study_read_part (self, part);
      hol_study_require (self, hol_stored_grid_is_whole (&grid), "start_grids");
      g_array_append_val (run->recipe->start_grids, grid);
    }
}

static void
read_inputs (HolStudyReader *self, HolStoredRun *run)
{
  g_autoptr (sqlite3_stmt) row = hol_study_query_item (
      self, "SELECT parameter, source, kind, width, height, west, north, cell_width, cell_height, "
            "metres, crs FROM inputs WHERE item = ?");

  while (hol_database_next (&self->db, row))
    {
      g_autoptr (HolInput) input = hol_input_new (
          &(HolInput){ hol_study_read_text (self, row, 0), hol_study_read_text (self, row, 1),
                       hol_study_read_word (self, row, 2, HOL_INPUT_WORDS),
                       hol_study_read_count (self, row, 3, 1, HOL_MAX_SIDE),
                       hol_study_read_count (self, row, 4, 1, HOL_MAX_INPUT_ROWS) });
      g_autofree char *part = g_strconcat (HOL_PART_INPUT, input->id, NULL);

      input->place = read_place (self, row, 5);
      input->numbers = hol_study_read_part (self, part);
      hol_study_require (self, hol_input_is_whole (input), "inputs");
      hol_input_list_put (run->recipe->inputs, input);
    }
}

static guint
read_solver_revision (HolStudyReader *self)
{
  g_autoptr (sqlite3_stmt) row =
      hol_study_query_item (self, "SELECT solver FROM runs WHERE item = ?");

  return hol_database_next (&self->db, row) ? hol_study_read_count (self, row, 0, 1, G_MAXUINT) : 1;
}

/* NULL if the item is no run. */
static HolStoredRun *
read_run (HolStudyReader *self, HolSeries *columns, guint64 n_rows)
{
  g_autoptr (sqlite3_stmt) row = hol_study_query_item (
      self, "SELECT model, revision, model_file, model_text, seed, backend, every, "
            "step, time, n_applied, failure FROM runs WHERE item = ?");
  g_autofree char *seed = NULL;
  HolStoredRun *run;

  if (!hol_database_next (&self->db, row))
    return NULL;

  run = hol_stored_run_new (hol_stored_recipe_new ());
  read_model (self, row, &run->recipe->model);
  seed = hol_study_read_text (self, row, 4);
  hol_study_require_cell (
      self, g_ascii_string_to_unsigned (seed, 10, 0, G_MAXUINT64, &run->recipe->seed, NULL), row,
      4);
  run->recipe->backend = hol_study_read_word (self, row, 5, HOL_BACKEND_WORDS);
  run->every = hol_study_read_count (self, row, 6, 1, G_MAXUINT64);
  run->step = hol_study_read_count (self, row, 7, 0, G_MAXINT64);
  run->time = hol_study_read_number (self, row, 8);
  run->n_applied = hol_study_read_count (self, row, 9, 0, G_MAXUINT);
  run->failure = hol_study_read_optional_text (row, 10);
  run->columns = hol_series_ref (columns);
  run->n_rows = n_rows;

  hol_study_read_dict (
      self, hol_study_query_item (self, "SELECT key, value FROM parameters WHERE item = ?"),
      run->recipe->values);
  read_journal (self, run);
  read_stops (self, run);
  read_start_grids (self, run);
  if (self->format > 1)
    read_inputs (self, run);
  run->state = hol_study_read_part (self, HOL_PART_STATE);
  hol_study_require (self, run->state != NULL || n_rows == 0, "chunks");
  read_run_rows (self, run);
  hol_recording_set_solver_revision (run->recording,
                                     self->format == 1 ? 1 : read_solver_revision (self));
  return run;
}

static void
read_fits (HolStudyReader *self, HolStoredItem *item)
{
  g_autoptr (sqlite3_stmt) row = hol_study_query_item (
      self,
      "SELECT model, revision, model_file, model_text, fit FROM fits WHERE item = ? ORDER BY fit");

  while (hol_database_next (&self->db, row))
    {
      HolStoredFit *fit = hol_stored_fit_new ();

      read_model (self, row, &fit->model);
      hol_study_read_dict (
          self,
          hol_database_query (
              &self->db,
              self->format == 1 ? "SELECT key, value FROM fit_values WHERE fit = ?2"
                                : "SELECT key, value FROM fit_values WHERE item = ? AND fit = ?",
              "ii", self->item, (gint64) hol_study_read_count (self, row, 4, 0, G_MAXINT64)),
          fit->values);
      g_ptr_array_add (item->fits, fit);
    }
}

static HolEnvelope *
read_band (HolStudyReader *self, const HolStoredRun *run)
{
  g_autoptr (sqlite3_stmt) row =
      hol_study_query_item (self, "SELECT n_replicates, n_steps, n_rows FROM bands WHERE item = ?");
  HolEnvelope *band;
  guint n_rows;

  if (!hol_database_next (&self->db, row))
    return NULL;

  band = hol_envelope_new (run->columns, hol_study_read_count (self, row, 1, 0, G_MAXINT64));
  band->n_replicates = hol_study_read_count (self, row, 0, 1, G_MAXUINT);
  n_rows = hol_study_read_count (self, row, 2, 1, G_MAXUINT);
  read_table_rows (self, HOL_PART_BAND_LOW, band->low, n_rows);
  read_table_rows (self, HOL_PART_BAND_HIGH, band->high, n_rows);
  return band;
}

static void
read_results (HolStudyReader *self, HolStoredSweep *sweep)
{
  gsize size = hol_result_get_size (sweep->plan);
  g_auto (HolChunks) chunks = { NULL };
  guint next_run = 0;

  while (hol_study_next_chunk (self, &chunks, HOL_PART_RESULTS, size))
    for (gsize at = 0; at < chunks.size; at += size)
      {
        const HolResult *result = (const HolResult *) ((const char *) chunks.bytes + at);

        if (hol_study_require (self,
                               result->run >= next_run && result->run < sweep->plan->design->n_runs
                                   && hol_result_is_whole (result, sweep->plan, result->run),
                               "chunks"))
          hol_stored_sweep_add (sweep, result, &self->db.error);
        next_run = result->run + 1;
      }
}

/* NULL if the item is no experiment. */
static HolStoredSweep *
read_sweep (HolStudyReader *self, guint64 n_results)
{
  g_autoptr (sqlite3_stmt) row =
      hol_study_query_item (self, "SELECT folder FROM experiments WHERE item = ?");
  g_autofree char *uri = NULL;
  g_autofree char *folder = NULL;
  g_autoptr (GBytes) text = NULL;
  g_autoptr (HolPlan) plan = NULL;
  HolStoredSweep *sweep;

  if (!hol_database_next (&self->db, row))
    return NULL;

  uri = hol_study_read_optional_text (row, 0);
  folder = uri != NULL ? g_filename_from_uri (uri, NULL, NULL) : NULL;
  text = hol_study_read_part (self, HOL_PART_PLAN);
  if (text != NULL)
    plan = hol_plan_parse (g_bytes_get_data (text, NULL), g_bytes_get_size (text), NULL);
  if (!hol_study_require (self, plan != NULL, "experiments"))
    return NULL;

  sweep = hol_stored_sweep_new (plan, folder);
  read_results (self, sweep);
  hol_study_require (self, sweep->n_results == n_results, "chunks");
  return sweep;
}

void
hol_study_load_item (HolStudyReader *self,
                     sqlite3_stmt *row,
                     const char *name,
                     HolStoredStudy *study)
{
  g_autoptr (HolSeries) series = hol_series_new (name);
  guint64 n_rows = hol_study_read_count (self, row, 3, 0, G_MAXINT64);
  g_autoptr (HolStoredSweep) sweep = self->format > 1 ? read_sweep (self, n_rows) : NULL;
  g_autoptr (HolStoredRun) run = NULL;
  HolStoredItem *item;

  series->time_label = hol_study_read_optional_text (row, 1);
  series->time_unit = hol_study_read_optional_text (row, 2);
  read_columns (self, series);
  if (self->format > 1)
    read_levels (self, series);
  run = read_run (self, series, n_rows);

  if (sweep != NULL)
    item = hol_stored_study_add_sweep (study, name, sweep);
  else if (run != NULL)
    {
      item = hol_stored_study_add_run (study, name, run);
      item->band = self->format > 1 ? read_band (self, run) : NULL;
    }
  else if (self->format > 1 && n_rows == 0 && series->columns->len == 0)
    item = hol_stored_study_add_sweep (study, name, NULL);
  else
    {
      hol_study_require (self, series->columns->len > 0, "columns");
      read_table_rows (self, HOL_PART_ROWS, series, n_rows);
      item = hol_stored_study_add_table (study, name, series);
    }
  hol_study_read_dict (
      self, hol_study_query_item (self, "SELECT key, value FROM settings WHERE item = ?"),
      item->settings);
  read_fits (self, item);
}
