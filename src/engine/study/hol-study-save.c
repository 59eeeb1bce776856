/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "hol-database.h"
#include "hol-stored-study.h"
#include "hol-study-format.h"

#include <engine/input/hol-input.h>
#include <holling/host/hol-draft.h>

#define CHUNK_BYTES ((gsize) 1 << 20)

/* SQLite keeps this text, comments and all, so a file explains itself. Doubles have no declared
 * type, since a REAL column would lose the sign of zero. */
static const char tables[] =
    "CREATE TABLE study (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;"
    "CREATE TABLE checksums ( -- of each item's rows in all tables; item 0 is the table study\n"
    "  item INTEGER PRIMARY KEY, checksum INTEGER NOT NULL);"
    "CREATE TABLE items ( -- runs, tables and experiments, in order\n"
    "  item INTEGER PRIMARY KEY, name TEXT NOT NULL, time_label TEXT, time_unit TEXT,\n"
    "  n_rows INTEGER NOT NULL);"
    "CREATE TABLE columns (\n"
    "  item INTEGER, position INTEGER, id TEXT NOT NULL, label TEXT NOT NULL, unit TEXT,\n"
    "  role TEXT NOT NULL, PRIMARY KEY (item, position)) WITHOUT ROWID;"
    "CREATE TABLE levels ( -- the names of the groups that a column's values count from 0\n"
    "  item INTEGER, position INTEGER, level INTEGER, name TEXT NOT NULL,\n"
    "  PRIMARY KEY (item, position, level)) WITHOUT ROWID;"
    "CREATE TABLE chunks ( -- join a part's bytes in order of start; numbers are little-endian\n"
    "  item INTEGER, part TEXT, start INTEGER,\n"
    "  bytes BLOB NOT NULL, -- 'rows' are doubles: a run's step, the time, and then each column\n"
    "  PRIMARY KEY (item, part, start));"
    "CREATE TABLE settings (\n"
    "  item INTEGER, key TEXT, value TEXT NOT NULL, PRIMARY KEY (item, key)) WITHOUT ROWID;"
    "CREATE TABLE runs (\n"
    "  item INTEGER PRIMARY KEY, model TEXT NOT NULL, revision TEXT NOT NULL, model_file TEXT,\n"
    "  model_text TEXT, seed TEXT NOT NULL, backend TEXT NOT NULL, every INTEGER NOT NULL,\n"
    "  step INTEGER NOT NULL, time NOT NULL, n_applied INTEGER NOT NULL, failure TEXT,\n"
    "  solver INTEGER NOT NULL);"
    "CREATE TABLE parameters ( -- at step 0\n"
    "  item INTEGER, key TEXT, value TEXT NOT NULL, PRIMARY KEY (item, key)) WITHOUT ROWID;"
    "CREATE TABLE journal ( -- a change of a parameter, or a use of a tool, after a step\n"
    "  item INTEGER, position INTEGER, step INTEGER NOT NULL, parameter TEXT, value TEXT,\n"
    "  tool TEXT, x, y, z, radius, PRIMARY KEY (item, position)) WITHOUT ROWID;"
    "CREATE TABLE stops ( -- times at which an ODE's step is cut short\n"
    "  item INTEGER, time, PRIMARY KEY (item, time)) WITHOUT ROWID;"
    "CREATE TABLE start_grids (\n"
    "  item INTEGER, grid TEXT, type TEXT NOT NULL, width INTEGER NOT NULL,\n"
    "  height INTEGER NOT NULL, west, north, cell_width, cell_height, metres, crs TEXT,\n"
    "  PRIMARY KEY (item, grid)) WITHOUT ROWID;"
    "CREATE TABLE inputs ( -- what parameters take from files\n"
    "  item INTEGER, parameter TEXT, kind TEXT NOT NULL, source TEXT NOT NULL,\n"
    "  width INTEGER NOT NULL, height INTEGER NOT NULL, west, north, cell_width, cell_height,\n"
    "  metres, crs TEXT, PRIMARY KEY (item, parameter)) WITHOUT ROWID;"
    "CREATE TABLE bands ( -- the range of a run's replicates\n"
    "  item INTEGER PRIMARY KEY, n_replicates INTEGER NOT NULL, n_steps INTEGER NOT NULL,\n"
    "  n_rows INTEGER NOT NULL);"
    "CREATE TABLE experiments (item INTEGER PRIMARY KEY, folder TEXT);"
    "CREATE TABLE fits (\n"
    "  fit INTEGER PRIMARY KEY, item INTEGER NOT NULL, model TEXT NOT NULL,\n"
    "  revision TEXT NOT NULL, model_file TEXT, model_text TEXT);"
    "CREATE TABLE fit_values (\n"
    "  item INTEGER, fit INTEGER, key TEXT, value TEXT NOT NULL,\n"
    "  PRIMARY KEY (item, fit, key)) WITHOUT ROWID;";

typedef struct
{
  HolDatabase db;
  const HolProgress *progress;
  guint n_items;
  gint64 item; /* being written, counted from 1 */
  gint64 n_fits;
} Writer;

static gboolean
go_on (Writer *self, double share_of_item)
{
  return self->db.error == NULL
         && hol_progress_report (self->progress, (self->item - 1 + share_of_item) / self->n_items,
                                 &self->db.error);
}

/* In @sql, ?1 is the item, ?2 its latest fit, ?3 a key and ?4 the value. */
static void
write_dict (Writer *self, const char *sql, GHashTable *dict)
{
  GHashTableIter iter;
  gpointer key;
  gpointer text;

  g_hash_table_iter_init (&iter, dict);
  while (g_hash_table_iter_next (&iter, &key, &text))
    hol_database_run (&self->db, sql, "iiss", self->item, self->n_fits, key, text);
}

static void
write_chunk (Writer *self, const char *part, gsize start, gconstpointer bytes, gsize size)
{
  hol_database_run (&self->db, "INSERT INTO chunks VALUES (?, ?, ?, ?)", "isib", self->item, part,
                    (gint64) start, bytes, size);
}

static void
write_part (Writer *self, const char *part, GBytes *bytes)
{
  gsize size;
  const guint8 *data = g_bytes_get_data (bytes, &size);

  for (gsize start = 0; start < size && go_on (self, 0); start += CHUNK_BYTES)
    write_chunk (self, part, start, data + start, MIN (CHUNK_BYTES, size - start));
}

static void
write_heading (Writer *self, const char *name, const HolSeries *series, guint64 n_rows)
{
  hol_database_run (&self->db, "INSERT INTO items VALUES (?, ?, ?, ?, ?)", "isssi", self->item,
                    name, series->time_label, series->time_unit, (gint64) n_rows);

  for (guint i = 0; i < series->columns->len; i++)
    {
      const HolSeriesColumn *column = hol_series_get_column (series, i);

      hol_database_run (&self->db, "INSERT INTO columns VALUES (?, ?, ?, ?, ?, ?)", "iissss",
                        self->item, (gint64) i + 1, column->id, column->label, column->unit,
                        HOL_ROLE_WORDS[column->role]);
      for (guint level = 0; column->levels != NULL && column->levels[level] != NULL; level++)
        hol_database_run (&self->db, "INSERT INTO levels VALUES (?, ?, ?, ?)", "iiis", self->item,
                          (gint64) i + 1, (gint64) level, column->levels[level]);
    }
}

static void
write_table_rows (Writer *self, const char *part, const HolSeries *table)
{
  g_autoptr (GArray) chunk = g_array_new (FALSE, FALSE, sizeof (double));
  guint n_rows = hol_series_get_n_rows (table);
  gsize start = 0;

  for (guint row = 0; row < n_rows; row++)
    {
      gsize size;

      g_array_append_vals (chunk, hol_series_get_times (table) + row, 1);
      for (guint i = 0; i < table->columns->len; i++)
        g_array_append_vals (
            chunk, hol_series_column_get_values (hol_series_get_column (table, i)) + row, 1);

      size = chunk->len * sizeof (double);
      if (size < CHUNK_BYTES && row + 1 < n_rows)
        continue;
      if (!go_on (self, (double) row / n_rows))
        return;

      write_chunk (self, part, start, chunk->data, size);
      start += size;
      g_array_set_size (chunk, 0);
    }
}

static void
write_recording (Writer *self, const char *part, HolRecording *recording, guint64 n_rows)
{
  gsize row_size = hol_recording_get_width (recording) * sizeof (double);
  guint64 capacity = MIN (MAX (CHUNK_BYTES / row_size, 1), n_rows);
  g_autofree double *rows = g_malloc_n (capacity, row_size);

  for (guint64 first = 0; first < n_rows && go_on (self, (double) first / n_rows);
       first += capacity)
    {
      guint64 n_taken = MIN (capacity, n_rows - first);

      if (hol_recording_read (recording, first, n_taken, rows, &self->db.error))
        write_chunk (self, part, first * row_size, rows, n_taken * row_size);
    }
}

static void
write_journal (Writer *self, GArray *journal)
{
  for (guint i = 0; i < journal->len; i++)
    {
      const HolStoredEvent *event = &g_array_index (journal, HolStoredEvent, i);

      if (event->param != NULL)
        hol_database_run (
            &self->db,
            "INSERT INTO journal (item, position, step, parameter, value) VALUES (?, ?, ?, ?, ?)",
            "iiiss", self->item, (gint64) i + 1, (gint64) event->step, event->param, event->value);
      else
        hol_database_run (&self->db,
                          "INSERT INTO journal VALUES (?, ?, ?, NULL, NULL, ?, ?, ?, ?, ?)",
                          "iiisdddd", self->item, (gint64) i + 1, (gint64) event->step, event->tool,
                          event->at.x, event->at.y, event->at.z, event->radius);
    }
}

static void
write_start_grid (Writer *self, const HolStoredGrid *grid)
{
  g_autofree char *part = g_strconcat (HOL_PART_START, grid->grid, NULL);

  hol_database_run (&self->db, "INSERT INTO start_grids VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                    "issiiddddds", self->item, grid->grid, HOL_TYPE_WORDS[grid->type],
                    (gint64) grid->width, (gint64) grid->height, grid->place.west,
                    grid->place.north, grid->place.cell_width, grid->place.cell_height,
                    grid->place.metres, grid->place.crs);
  write_part (self, part, grid->cells);
}

static void
write_input (Writer *self, const HolInput *input)
{
  g_autofree char *part = g_strconcat (HOL_PART_INPUT, input->id, NULL);

  hol_database_run (&self->db, "INSERT INTO inputs VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                    "isssiiddddds", self->item, input->id, HOL_INPUT_WORDS[input->kind],
                    input->source, (gint64) input->width, (gint64) input->height, input->place.west,
                    input->place.north, input->place.cell_width, input->place.cell_height,
                    input->place.metres, input->place.crs);
  write_part (self, part, input->numbers);
}

static const char *
get_declaration (const HolStoredModel *model)
{
  return hol_stored_model_is_code (model) ? NULL : model->text;
}

static void
write_run (Writer *self, const HolStoredRun *run)
{
  const HolStoredModel *model = &run->recipe->model;
  g_autofree char *seed = g_strdup_printf ("%" G_GUINT64_FORMAT, run->recipe->seed);
  g_autoptr (GBytes) state = hol_stored_run_dup_state (run);
  gint64 solver = run->recording != NULL ? hol_recording_get_solver_revision (run->recording)
                                         : HOL_SOLVER_REVISION;

  hol_database_run (&self->db, "INSERT INTO runs VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                    "issssssiidisi", self->item, model->id, model->revision, model->file_name,
                    get_declaration (model), seed, HOL_BACKEND_WORDS[run->recipe->backend],
                    (gint64) run->every, (gint64) run->step, run->time, (gint64) run->n_applied,
                    run->failure, solver);
  write_dict (self, "INSERT INTO parameters VALUES (?1, ?3, ?4)", run->recipe->values);
  write_journal (self, run->recipe->journal);
  for (guint i = 0; i < run->recipe->stops->len; i++)
    hol_database_run (&self->db, "INSERT INTO stops VALUES (?, ?)", "id", self->item,
                      g_array_index (run->recipe->stops, double, i));
  for (guint i = 0; i < run->recipe->start_grids->len; i++)
    write_start_grid (self, &g_array_index (run->recipe->start_grids, HolStoredGrid, i));
  for (guint i = 0; i < run->recipe->inputs->len; i++)
    write_input (self, g_ptr_array_index (run->recipe->inputs, i));
  if (state != NULL)
    write_part (self, HOL_PART_STATE, state);
  if (run->n_rows > 0)
    write_recording (self, HOL_PART_ROWS, run->recording, run->n_rows);
}

static void
write_band (Writer *self, const HolEnvelope *band)
{
  hol_database_run (&self->db, "INSERT INTO bands VALUES (?, ?, ?, ?)", "iiii", self->item,
                    (gint64) band->n_replicates, (gint64) band->n_steps,
                    (gint64) hol_series_get_n_rows (band->low));
  write_table_rows (self, HOL_PART_BAND_LOW, band->low);
  write_table_rows (self, HOL_PART_BAND_HIGH, band->high);
}

static void
write_sweep (Writer *self, const char *name, const HolStoredSweep *sweep)
{
  g_autoptr (GBytes) plan = g_bytes_new_static (sweep->plan->text, strlen (sweep->plan->text));
  g_autofree char *uri =
      sweep->folder != NULL ? g_filename_to_uri (sweep->folder, NULL, NULL) : NULL;

  hol_database_run (&self->db, "INSERT INTO items VALUES (?, ?, NULL, NULL, ?)", "isi", self->item,
                    name, (gint64) sweep->n_results);
  hol_database_run (&self->db, "INSERT INTO experiments VALUES (?, ?)", "is", self->item, uri);
  write_part (self, HOL_PART_PLAN, plan);
  write_recording (self, HOL_PART_RESULTS, sweep->results, sweep->n_results);
}

static void
write_fit (Writer *self, const HolStoredFit *fit)
{
  const HolStoredModel *model = &fit->model;

  hol_database_run (&self->db, "INSERT INTO fits VALUES (?, ?, ?, ?, ?, ?)", "iissss",
                    ++self->n_fits, self->item, model->id, model->revision, model->file_name,
                    get_declaration (model));
  write_dict (self, "INSERT INTO fit_values VALUES (?1, ?2, ?3, ?4)", fit->values);
}

static void
write_checksum (Writer *self, gint64 item)
{
  hol_database_run (&self->db, "INSERT INTO checksums VALUES (?, ?)", "ii", item,
                    (gint64) hol_study_compute_checksum (&self->db, item));
}

static void
write_item (Writer *self, const HolStoredItem *item)
{
  if (item->run != NULL)
    {
      write_heading (self, item->name, item->run->columns, item->run->n_rows);
      write_run (self, item->run);
      if (item->band != NULL)
        write_band (self, item->band);
    }
  else if (item->sweep != NULL)
    write_sweep (self, item->name, item->sweep);
  else if (item->table == NULL)
    hol_database_run (&self->db, "INSERT INTO items VALUES (?, ?, NULL, NULL, 0)", "is", self->item,
                      item->name);
  else
    {
      write_heading (self, item->name, item->table, hol_series_get_n_rows (item->table));
      write_table_rows (self, HOL_PART_ROWS, item->table);
    }

  write_dict (self, "INSERT INTO settings VALUES (?1, ?3, ?4)", item->settings);
  for (guint i = 0; i < item->fits->len; i++)
    write_fit (self, item->fits->pdata[i]);
  write_checksum (self, self->item);
}

/* A draft that fails is thrown away and one that succeeds is synced, so SQLite need do neither. */
static void
write_study (Writer *self, const HolStoredStudy *study)
{
  g_autofree char *preamble =
      g_strdup_printf ("PRAGMA page_size = 4096; PRAGMA journal_mode = OFF;"
                       "PRAGMA synchronous = OFF; BEGIN;"
                       "PRAGMA application_id = %d; PRAGMA user_version = %d",
                       HOL_STUDY_APPLICATION_ID, HOL_STUDY_VERSION);

  hol_database_run_script (&self->db, preamble);
  hol_database_run_script (&self->db, tables);
  write_dict (self, "INSERT INTO study VALUES (?3, ?4)", study->properties);
  hol_database_run (&self->db, "REPLACE INTO study VALUES ('written_by', ?)", "s",
                    "Holling " HOL_VERSION);
  write_checksum (self, HOL_STUDY_ITSELF);

  for (self->item = 1; self->item <= self->n_items && go_on (self, 0); self->item++)
    write_item (self, study->items->pdata[self->item - 1]);
  hol_database_run_script (&self->db, "COMMIT");
}

gboolean
hol_stored_study_save (const HolStoredStudy *self,
                       const char *path,
                       const HolProgress *progress,
                       GError **error)
{
  g_autofree char *name = g_filename_display_name (path);
  g_autoptr (HolDraft) draft = hol_draft_new (path, HOL_DRAFT_NEEDS_FILE, error);
  Writer writer = { .progress = progress, .n_items = self->items->len };

  if (draft == NULL)
    return FALSE;

  hol_database_open (&writer.db, hol_draft_get_path (draft), name, TRUE);
  write_study (&writer, self);
  return hol_database_close (&writer.db, error) && hol_draft_commit (draft, error);
}
