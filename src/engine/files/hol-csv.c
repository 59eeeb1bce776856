/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-csv.h"

#include <holling/host/hol-text.h>

#define PIECE_BYTES 65536

typedef struct
{
  HolTextFunc func;
  gpointer sink;
  const HolProgress *progress;
  guint64 n_rows;
} Writer;

static void
append_field (GString *text, const char *field)
{
  g_string_append (text, field);
  g_string_append_c (text, ',');
}

static void
end_line (GString *text)
{
  text->str[text->len - 1] = '\n';
}

/* Ids hold nothing that needs quotes. */
static void
append_ids (GString *text, const HolList *list)
{
  for (guint i = 0; i < hol_list_length (list); i++)
    append_field (text, ((const HolNamed *) hol_list_get (list, i))->id);
  end_line (text);
}

void
hol_csv_append_observable_names (GString *text, const HolSchema *schema)
{
  g_string_append (text, "step,time,");
  append_ids (text, &schema->observables);
}

void
hol_csv_append_row (GString *text, const HolSchema *schema, const double *row)
{
  for (guint i = 0; i < HOL_ROW_VALUES + hol_list_length (&schema->observables); i++)
    append_field (text, hol_format_number (row[i]).text);
  end_line (text);
}

static void
append_new_name (GString *text, const HolTable *table, const char *name)
{
  g_autoptr (GString) id = g_string_new (name);

  while (hol_list_find (&table->spec->columns, id->str) != NULL)
    g_string_append_c (id, '_');
  append_field (text, id->str);
}

/* In these two, @place is NULL for no map coordinates. */

static void
append_column_names (GString *text, const HolTable *table, const HolPlace *place)
{
  if (table->ids != NULL)
    append_field (text, "id");
  append_ids (text, &table->spec->columns);
  if (place == NULL)
    return;

  text->str[text->len - 1] = ',';
  append_new_name (text, table, "map_x");
  append_new_name (text, table, "map_y");
  end_line (text);
}

static void
append_agent (GString *text, const HolTable *table, HolRow row, const HolPlace *place)
{
  if (table->ids != NULL)
    append_field (text, hol_format_number (table->ids[row]).text);

  for (guint i = 0; i < hol_list_length (&table->spec->columns); i++)
    {
      const HolState *column = hol_list_get (&table->spec->columns, i);
      double value = hol_type_read (column->type, table->columns[i], row);

      if (column->type == HOL_TYPE_ID && value == HOL_NO_ID)
        value = NAN;
      append_field (text, (column->type == HOL_TYPE_F32 ? hol_format_float (value)
                                                        : hol_format_number (value))
                              .text);
    }

  if (place != NULL)
    {
      HolPoint at = hol_table_read_position (table, row);
      double to_centre = table->on_cells ? 0.5 : 0;

      append_field (text, hol_format_number (hol_place_get_east (place, at.x + to_centre)).text);
      append_field (text, hol_format_number (hol_place_get_north (place, at.y + to_centre)).text);
    }
  end_line (text);
}

/* Hands on @text if it is long enough, or if all the rows are done. */
static gboolean
pass_on (const Writer *self, GString *text, guint64 n_rows_done, GError **error)
{
  if (text->len < PIECE_BYTES && n_rows_done < self->n_rows)
    return TRUE;

  if (!hol_progress_report (self->progress, (double) n_rows_done / MAX (self->n_rows, 1), error)
      || !self->func (self->sink, text, error))
    return FALSE;

  g_string_truncate (text, 0);
  return TRUE;
}

gboolean
hol_csv_write_agents (const HolTable *table,
                      const HolPlace *place,
                      HolTextFunc func,
                      gpointer sink,
                      const HolProgress *progress,
                      GError **error)
{
  const Writer writer = { func, sink, progress, table->n_rows };
  g_autoptr (GString) text = g_string_new (NULL);

  if (table->n_axes == 0 || !hol_place_is_known (place))
    place = NULL;

  append_column_names (text, table, place);
  for (HolRow row = 0; pass_on (&writer, text, row, error); row++)
    {
      if (row == table->n_rows)
        return TRUE;
      append_agent (text, table, row, place);
    }
  return FALSE;
}

/* These ids may have come from anyone's file. */
static void
append_series_ids (GString *text, const HolSeries *series)
{
  for (guint i = 0; i < series->columns->len; i++)
    hol_append_csv_text (g_string_append_c (text, ','), hol_series_get_column (series, i)->id);
  g_string_append_c (text, '\n');
}

gboolean
hol_csv_write_run (const HolStoredRun *run,
                   HolTextFunc func,
                   gpointer sink,
                   const HolProgress *progress,
                   GError **error)
{
  const Writer writer = { func, sink, progress, run->n_rows };
  g_autoptr (GString) text = g_string_new ("step,time");
  g_auto (HolRowBlock) block = { run };

  append_series_ids (text, run->columns);
  while (hol_row_block_next (&block, error))
    for (guint row = 0; row < block.n_rows; row++)
      {
        if (!pass_on (&writer, text, block.first + row, error))
          return FALSE;

        for (guint i = 0; i < block.width; i++)
          append_field (text, hol_format_number (block.rows[row * block.width + i]).text);
        end_line (text);
      }
  return block.n_rows == 0 && pass_on (&writer, text, run->n_rows, error);
}

static void
append_value (GString *text, const HolSeriesColumn *column, guint row)
{
  double value = hol_series_column_get_values (column)[row];

  if (column->levels != NULL && value >= 0 && value < g_strv_length (column->levels))
    {
      hol_append_csv_text (text, column->levels[(guint) value]);
      g_string_append_c (text, ',');
    }
  else
    append_field (text, hol_format_number (value).text);
}

gboolean
hol_csv_write_series (const HolSeries *series,
                      HolTextFunc func,
                      gpointer sink,
                      const HolProgress *progress,
                      GError **error)
{
  const Writer writer = { func, sink, progress, hol_series_get_n_rows (series) };
  g_autoptr (GString) text = g_string_new ("time");

  append_series_ids (text, series);
  for (guint row = 0; pass_on (&writer, text, row, error); row++)
    {
      if (row == writer.n_rows)
        return TRUE;

      append_field (text, hol_format_number (hol_series_get_times (series)[row]).text);
      for (guint i = 0; i < series->columns->len; i++)
        append_value (text, hol_series_get_column (series, i), row);
      end_line (text);
    }
  return FALSE;
}
