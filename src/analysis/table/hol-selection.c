/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-selection.h"

#include "hol-filter.h"
#include "hol-groups.h"
#include "hol-names.h"
#include "hol-taxa.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* As many cells as the largest file can fill. Short rows and long form could ask for far more. */
#define MAX_CELLS (HOL_SHEET_MAX_BYTES / 2)

/* A row of the sheet on its way into the series. */
typedef struct
{
  double time;
  guint row;
  guint column; /* of the series, unless the row has them all */
  guint cell;   /* then the column of the sheet that has its value */
  guint whole;  /* as in the proposal */
  guint group;
} Entry;

typedef struct
{
  const HolSelection *selection;
  const HolSheet *sheet;
  const HolProposal *proposal;
  GArray *sources; /* guint: for each column of the series, a place among all the names */
  GArray *entries;
  HolSeries *series;
  GPtrArray *notes;
  const HolGroups *groups;
  GArray *levels; /* double: the group of each row of the series */
} Builder;

static const char *
get_column_name (const Builder *self, guint column)
{
  return hol_sheet_get_column_name (self->sheet, column);
}

static void
add_population (Builder *self, guint source)
{
  const HolProposal *proposal = self->proposal;
  const char *id = proposal->all_names[source];
  const char *label = id, *unit = NULL;
  HolRole role = HOL_ROLE_NONE;

  if (proposal->shape == HOL_SHEET_WIDE)
    label = hol_sheet_get_column_label (self->sheet, source);
  if (proposal->shape == HOL_SHEET_WIDE || proposal->shape == HOL_SHEET_LONG)
    unit = hol_sheet_get_column_unit (
        self->sheet, proposal->shape == HOL_SHEET_WIDE ? source : proposal->values);
  if (g_strcmp0 (id, proposal->prey) == 0)
    role = HOL_ROLE_PREY;
  else if (g_strcmp0 (id, proposal->predator) == 0)
    role = HOL_ROLE_PREDATOR;
  hol_series_add_column (self->series, id, label, unit, role);
}

/* Where labels are shared, as by "Hare (north)" and "Hare (south)", only the names tell the columns
 * apart. */
static void
mend_shared_labels (HolSeries *series)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < series->columns->len; i++)
    g_hash_table_add (seen, hol_series_get_column (series, i)->label);
  if (g_hash_table_size (seen) == series->columns->len)
    return;
  for (guint i = 0; i < series->columns->len; i++)
    {
      HolSeriesColumn *column = hol_series_get_column (series, i);

      g_free (column->label);
      column->label = g_strdup (column->id);
      g_clear_pointer (&column->unit, g_free);
    }
}

static const char *
explain_omission (const HolSheet *sheet, guint column)
{
  HolCellKind kind = hol_sheet_get_column_kind (sheet, column);

  if (kind == HOL_CELL_MISSING)
    return _ ("empty");
  if (kind == HOL_CELL_TEXT)
    return _ ("mostly text");
  if (kind != HOL_CELL_NUMBER || hol_sheet_get_column_topic (sheet, column) == HOL_TOPIC_TIME)
    return _ ("times");
  if (column == 0 && hol_sheet_has_row_names (sheet))
    return _ ("names of rows");
  return hol_sheet_shape_holds_ids (sheet, column) ? _ ("ids") : _ ("constant");
}

static void
note_unused_columns (Builder *self)
{
  guint n_columns = hol_sheet_get_n_columns (self->sheet);
  g_autofree gboolean *is_used = g_new0 (gboolean, n_columns);
  g_autofree const char **reasons = g_new0 (const char *, n_columns);
  g_autoptr (GArray) excluded =
      self->selection->excluded != NULL
          ? hol_filter_find_columns (self->sheet, self->selection->excluded, NULL)
          : NULL;

  for (guint i = 0; i < self->sources->len; i++)
    is_used[g_array_index (self->sources, guint, i)] = TRUE;
  for (guint i = 0; excluded != NULL && i < excluded->len; i++)
    is_used[g_array_index (excluded, guint, i)] = TRUE;
  for (guint i = 0; i < n_columns; i++)
    if (!is_used[i] && !hol_sheet_time_uses (&self->proposal->time, i))
      reasons[i] = explain_omission (self->sheet, i);
  hol_sheet_notes_add_omissions (self->notes, hol_sheet_get_column_names (self->sheet), reasons);
}

static void
note_shape (Builder *self)
{
  const HolProposal *proposal = self->proposal;
  const HolSheet *sheet = self->sheet;

  if (proposal->shape == HOL_SHEET_ROWS)
    {
      const GArray *headings = proposal->across->headings;

      hol_sheet_notes_add (
          self->notes,
          _ ("each row is read as a population, and the columns \"%s\" to \"%s\" as times"),
          get_column_name (self, g_array_index (headings, HolTimeHeading, 0).column),
          get_column_name (self,
                           g_array_index (headings, HolTimeHeading, headings->len - 1).column));
    }
  else if (!proposal->shape_is_chosen)
    hol_sheet_shape_add_note (proposal->shape, sheet, proposal->names, proposal->values,
                              self->notes);
  if (proposal->shape == HOL_SHEET_WIDE && self->selection->populations == NULL
      && self->selection->included == NULL)
    note_unused_columns (self);
}

static gboolean
add_populations (Builder *self, GError **error)
{
  const HolProposal *proposal = self->proposal;
  const char *name = hol_sheet_get_name (self->sheet);

  if (!hol_filter_narrow (
          self->sheet,
          proposal->shape == HOL_SHEET_WIDE ? NULL : (const char *const *) proposal->all_names,
          self->selection->populations, NULL, self->sources, error))
    return FALSE;
  if (self->sources->len > HOL_SHEET_MAX_COLUMNS)
    {
      g_set_error (
          error, HOL_ERROR, HOL_ERROR_LIMIT,
          _ ("%s: there are more populations than the limit of %u; keep some rows (--where), or choose some (--columns)"),
          name, HOL_SHEET_MAX_COLUMNS);
      return FALSE;
    }
  for (guint i = 0; i < self->sources->len; i++)
    add_population (self, g_array_index (self->sources, guint, i));
  note_shape (self);
  mend_shared_labels (self->series);

  if (self->sources->len == 0
      && (proposal->shape != HOL_SHEET_WIDE || self->selection->excluded != NULL))
    g_set_error (error, HOL_ERROR, HOL_ERROR_FILE, _ ("%s: no population is left"), name);
  else if (self->sources->len == 0)
    g_set_error (error, HOL_ERROR, HOL_ERROR_FILE,
                 _ ("%s: there are no numbers beside the time, \"%s\""), name,
                 get_column_name (self, proposal->time.column));
  return self->sources->len > 0;
}

static void
list_entries_across (Builder *self)
{
  const HolAcross *across = self->proposal->across;

  for (guint i = 0; i < self->sources->len; i++)
    for (guint j = 0; j < across->headings->len; j++)
      {
        const HolTimeHeading *heading = &g_array_index (across->headings, HolTimeHeading, j);
        guint source = g_array_index (self->sources, guint, i);
        Entry entry = { heading->time.value,
                        g_array_index (self->proposal->rows, guint, source / across->stems->len), i,
                        heading->column };

        if (heading->stem == source % across->stems->len)
          g_array_append_val (self->entries, entry);
      }
}

/* A time at which only other species were seen has none of those chosen, and so it stays a time of
 * the series even where a filter picks the species. */
static void
add_empty_times (Builder *self)
{
  const char *const *filters = self->selection->filters;
  g_autoptr (GPtrArray) others = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  g_autoptr (GArray) rows = NULL;
  guint column;

  for (guint i = 0; filters != NULL && filters[i] != NULL; i++)
    if (hol_filter_split (self->sheet, filters[i], '=', &column, NULL)
        && column != self->proposal->names)
      g_ptr_array_add (others, (gpointer) filters[i]);
  rows = hol_filter_rows (self->sheet, (const char *const *) others->pdata, NULL);
  for (guint i = 0; i < rows->len; i++)
    {
      Entry entry = { .row = g_array_index (rows, guint, i), .column = HOL_NO_COLUMN };

      if (hol_sheet_time_read (&self->proposal->time, self->sheet, entry.row, &entry.time, NULL)
          && !isnan (entry.time))
        g_array_append_val (self->entries, entry);
    }
}

static gboolean
list_entries_down (Builder *self, GError **error)
{
  const HolProposal *proposal = self->proposal;
  g_autofree guint *targets =
      g_new0 (guint, g_strv_length (proposal->all_names)); /* counted from 1 */
  HolLineTally unchosen = { 0 }, untimed = { 0 };

  for (guint i = 0; i < self->sources->len; i++)
    targets[g_array_index (self->sources, guint, i)] = i + 1;

  for (guint i = 0; i < proposal->rows->len; i++)
    {
      Entry entry = { .row = g_array_index (proposal->rows, guint, i), .cell = proposal->values };

      if (proposal->shape != HOL_SHEET_WIDE)
        {
          if (proposal->row_sources[i] == G_MAXUINT || targets[proposal->row_sources[i]] == 0)
            {
              hol_line_tally_add (&unchosen, hol_sheet_get_line (self->sheet, entry.row));
              continue;
            }
          entry.column = targets[proposal->row_sources[i]] - 1;
          entry.whole = proposal->wholes != NULL ? proposal->wholes[i] : i;
        }
      if (!hol_sheet_time_read (&proposal->time, self->sheet, entry.row, &entry.time, error))
        return FALSE;
      if (!isnan (entry.time))
        g_array_append_val (self->entries, entry);
      else
        hol_line_tally_add (&untimed, hol_sheet_get_line (self->sheet, entry.row));
    }

  hol_sheet_notes_add_tally (self->notes, unchosen,
                             "%u row of no chosen population left out (line %u)",
                             "%u rows of no chosen population left out (from line %u)");
  hol_sheet_notes_add_tally (self->notes, untimed, "%u row with no time left out (line %u)",
                             "%u rows with no time left out (from line %u)");
  if (self->entries->len == 0)
    g_set_error (error, HOL_ERROR, HOL_ERROR_FILE, _ ("%s: no row has a time in column \"%s\""),
                 hol_sheet_get_name (self->sheet), get_column_name (self, proposal->time.column));
  return self->entries->len > 0;
}

static int
compare_times (gconstpointer a, gconstpointer b)
{
  double first = ((const Entry *) a)->time, second = ((const Entry *) b)->time;

  return (first > second) - (first < second);
}

/* Sorting would put the small hours before the evening that led to them. */
static gboolean
check_clock (Builder *self, GError **error)
{
  g_autofree double *latest = g_new0 (double, self->sources->len);

  for (guint i = 0; self->proposal->time.kind == HOL_CELL_CLOCK && i < self->entries->len; i++)
    {
      const Entry *entry = &g_array_index (self->entries, Entry, i);

      if (i > 0 && self->groups->levels != NULL
          && self->groups->of_row[entry->row] != self->groups->of_row[entry[-1].row])
        memset (latest, 0, self->sources->len * sizeof *latest);
      if (entry->time < latest[entry->column])
        {
          hol_sheet_set_cell_error (
              self->sheet, entry->row, self->proposal->time.column,
              _ ("is earlier than the row before; sort the rows, or if midnight has passed add a column of dates"),
              error);
          return FALSE;
        }
      latest[entry->column] = entry->time;
    }
  return TRUE;
}

static void
sort_entries (Builder *self)
{
  const Entry *entries = (const Entry *) self->entries->data;

  for (guint i = 1; i < self->entries->len; i++)
    if (entries[i].time < entries[i - 1].time)
      {
        if (self->proposal->shape == HOL_SHEET_WIDE && self->groups->levels == NULL)
          hol_sheet_notes_add (self->notes,
                               _ ("the rows are sorted by time, as line %u is out of order"),
                               hol_sheet_get_line (self->sheet, entries[i].row));
        g_array_sort (self->entries, compare_times);
        return;
      }
}

/* Series set side by side may each bring their own times. One column serves for all only if the
 * others stay within half a step of it. */
static gboolean
check_twin_time (Builder *self, guint twin, GError **error)
{
  const Entry *entries = (const Entry *) self->entries->data;
  guint n = self->entries->len;
  double half_step = (entries[n - 1].time - entries[0].time) / MAX (n - 1, 1) / 2;
  guint time = self->proposal->time.column;
  HolSheetTime others = self->proposal->time;

  others.column = others.parts[others.part] = twin;
  for (guint i = 0; i < n; i++)
    {
      double other;

      if (hol_sheet_time_read (&others, self->sheet, entries[i].row, &other, NULL)
          && fabs (other - entries[i].time) > half_step)
        {
          g_set_error (
              error, HOL_ERROR, HOL_ERROR_FILE,
              _ ("%s:%u: columns %u and %u both hold the time, and disagree; choose one as the time (--time), by its number"),
              hol_sheet_get_name (self->sheet), hol_sheet_get_line (self->sheet, entries[i].row),
              time + 1, twin + 1);
          return FALSE;
        }
    }
  hol_sheet_notes_add (
      self->notes,
      _ ("the times of column %u serve for column %u, which is within half a step of it"), time + 1,
      twin + 1);
  return TRUE;
}

static gboolean
check_twin_times (Builder *self, GError **error)
{
  guint time = self->proposal->time.column;
  const char *label = hol_sheet_get_column_label (self->sheet, time);
  const char *unit = hol_sheet_get_column_unit (self->sheet, time);

  for (guint i = time + 1;
       !self->proposal->time.is_chosen && i < hol_sheet_get_n_columns (self->sheet); i++)
    if (g_str_equal (hol_sheet_get_column_label (self->sheet, i), label)
        && g_strcmp0 (hol_sheet_get_column_unit (self->sheet, i), unit) == 0
        && !check_twin_time (self, i, error))
      return FALSE;
  return TRUE;
}

static void
count_days (Builder *self, const char *first)
{
  HolSeries *series = self->series;

  series->epoch = g_array_index (self->entries, Entry, 0).time;
  series->seconds_per_unit = HOL_SECONDS_PER_DAY;
  series->time_label = g_strdup_printf (_ ("Time since %s"), first);
  series->time_unit = g_strdup (_ ("days"));
  hol_sheet_notes_add (self->notes, _ ("dates are counted in days since %s"), first);
}

static void
arrange_across (Builder *self)
{
  const HolAcross *across = self->proposal->across;
  const HolHeadingTime *time = &g_array_index (across->headings, HolTimeHeading, 0).time;

  list_entries_across (self);
  g_array_sort (self->entries, compare_times);
  if (time->is_date)
    count_days (self, get_column_name (self, g_array_index (self->entries, Entry, 0).cell));
  else
    self->series->time_label =
        g_strdup (hol_date_is_year (time->value) ? _ ("Year") : across->stems->pdata[0]);
}

static gboolean
arrange_down (Builder *self, GError **error)
{
  const HolSheetTime *time = &self->proposal->time;
  HolSeries *series = self->series;
  g_autofree char *first = NULL;

  if (!list_entries_down (self, error) || !check_clock (self, error))
    return FALSE;
  if (self->proposal->shape == HOL_SHEET_ANIMALS)
    add_empty_times (self);
  sort_entries (self);
  if (!check_twin_times (self, error))
    return FALSE;

  first = hol_sheet_time_describe (time, self->sheet, g_array_index (self->entries, Entry, 0).row);
  hol_sheet_time_add_notes (time, self->sheet, g_array_index (self->entries, Entry, 0).row,
                            self->notes);
  if (time->kind == HOL_CELL_DATE)
    {
      count_days (self, first);
      return TRUE;
    }
  series->time_label = g_strdup (hol_sheet_get_column_label (self->sheet, time->column));
  series->time_unit = g_strdup (time->kind == HOL_CELL_CLOCK
                                    ? _ ("hours")
                                    : hol_sheet_get_column_unit (self->sheet, time->column));
  if (time->kind == HOL_CELL_CLOCK)
    {
      series->seconds_per_unit = HOL_SECONDS_PER_HOUR;
      hol_sheet_notes_add (self->notes, _ ("times like %s are read as hours and minutes"), first);
    }
  return TRUE;
}

static void
convert_times (Builder *self)
{
  Entry *entries = (Entry *) self->entries->data;

  for (guint i = 0; i < self->entries->len && self->series->seconds_per_unit > 0; i++)
    entries[i].time = (entries[i].time - self->series->epoch) / self->series->seconds_per_unit;
}

static int
compare_groups (gconstpointer a, gconstpointer b)
{
  const Entry *first = a, *second = b;

  return first->time != second->time ? compare_times (a, b)
                                     : (int) first->group - (int) second->group;
}

static void
sort_into_groups (Builder *self)
{
  Entry *entries = (Entry *) self->entries->data;

  for (guint i = 0; i < self->entries->len; i++)
    entries[i].group = self->groups->of_row[entries[i].row];
  g_array_sort (self->entries, compare_groups);
}

static gboolean
starts_time (const Entry *entries, guint i)
{
  return i == 0 || compare_groups (&entries[i - 1], &entries[i]) != 0;
}

static void
add_row (Builder *self, const Entry *entry)
{
  double level = entry->group;

  g_array_append_vals (self->series->times, &entry->time, 1);
  g_array_append_val (self->levels, level);
}

static void
add_group_column (Builder *self)
{
  HolSeriesColumn *column = hol_series_add_column (self->series, self->groups->name,
                                                   self->groups->name, NULL, HOL_ROLE_NONE);

  memcpy (column->values->data, self->levels->data, self->levels->len * sizeof (double));
  column->levels = g_strdupv (self->groups->levels);
}

/* Leaves one entry for each whole count, and returns the sums by their numbers. A sum that lacks a
 * part is missing. */
static double *
add_up_parts (Builder *self, GError **error)
{
  Entry *entries = (Entry *) self->entries->data;
  g_autofree double *sums = g_new0 (double, self->proposal->rows->len);
  g_autofree gboolean *is_begun = g_new0 (gboolean, self->proposal->rows->len);
  HolLineTally added = { 0 };
  guint n_kept = 0;
  double part;

  for (guint i = 0; i < self->entries->len; i++)
    {
      Entry entry = entries[i];

      if (!hol_sheet_get_number (self->sheet, entry.row, entry.cell, &part, error))
        return NULL;
      sums[entry.whole] += part;
      if (is_begun[entry.whole])
        hol_line_tally_add (&added, hol_sheet_get_line (self->sheet, entry.row));
      else
        entries[n_kept++] = entry;
      is_begun[entry.whole] = TRUE;
    }
  g_array_set_size (self->entries, n_kept);
  hol_sheet_notes_add_tally (
      self->notes, added,
      "%u row added to another that differs only in sex, stage or size (line %u)",
      "%u rows added to others that differ only in sex, stage or size (as on line %u)");
  return g_steal_pointer (&sums);
}

/* As when the groups are the sexes, whose counts must then stay apart. */
static gboolean
groups_split_wholes (const Builder *self)
{
  const Entry *entries = (const Entry *) self->entries->data;
  g_autofree guint *seen = g_new0 (guint, self->proposal->rows->len); /* counted from 1 */

  for (guint i = 0; i < self->entries->len; i++)
    {
      if (seen[entries[i].whole] != 0 && seen[entries[i].whole] != entries[i].group + 1)
        return TRUE;
      seen[entries[i].whole] = entries[i].group + 1;
    }
  return FALSE;
}

/* Gives each entry a row of the series. In long form those of one time share a row, and a name that
 * comes again at that time starts another. */
static guint *
place_entries (Builder *self)
{
  const Entry *entries = (const Entry *) self->entries->data;
  GArray *times = self->series->times;
  guint *places = g_new0 (guint, self->entries->len);
  g_autofree guint *next_free = g_new0 (guint, self->sources->len);
  guint first_of_time = 0, n_repeats = 0;

  for (guint i = 0; i < self->entries->len; i++)
    {
      if (starts_time (entries, i))
        first_of_time = times->len;
      places[i] = MAX (first_of_time, next_free[entries[i].column]);
      next_free[entries[i].column] = places[i] + 1;
      if (places[i] == times->len)
        {
          n_repeats += places[i] > first_of_time;
          add_row (self, &entries[i]);
        }
    }
  if (n_repeats > 0)
    hol_sheet_notes_add (
        self->notes,
        g_dngettext (GETTEXT_PACKAGE, "%u row repeats a time, and is kept as a replicate",
                     "%u rows repeat a time, and are kept as replicates", n_repeats),
        n_repeats);
  return places;
}

static gboolean
allocate_values (Builder *self, double fill, GError **error)
{
  guint n_rows = hol_series_get_n_rows (self->series);

  if ((guint64) n_rows * self->sources->len > MAX_CELLS)
    {
      g_set_error (
          error, HOL_ERROR, HOL_ERROR_LIMIT,
          _ ("%s: %u times for each of %u populations is more than the limit of %u values; choose fewer"),
          hol_sheet_get_name (self->sheet), n_rows, self->sources->len, (guint) MAX_CELLS);
      return FALSE;
    }
  for (guint i = 0; i < self->sources->len; i++)
    {
      GArray *values = g_array_set_size (hol_series_get_column (self->series, i)->values, n_rows);

      for (guint row = 0; row < n_rows; row++)
        g_array_index (values, double, row) = fill;
    }
  return TRUE;
}

static void
note_missing_cells (Builder *self, const guint *n_missing, guint first_line)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  g_autofree char *list = NULL;
  guint total = 0;

  for (guint i = 0; i < self->sources->len; i++)
    if (n_missing[i] > 0)
      {
        total += n_missing[i];
        g_ptr_array_add (names, hol_series_get_column (self->series, i)->id);
      }
  list = hol_name_quote_list ((const char *const *) names->pdata);
  if (total > 0)
    hol_sheet_notes_add (self->notes,
                         g_dngettext (GETTEXT_PACKAGE, "%u missing cell left out (line %u), of %s",
                                      "%u missing cells left out (from line %u), of %s", total),
                         total, first_line, list);
}

static gboolean
read_values (Builder *self, GError **error)
{
  g_autofree double *sums = NULL;
  g_autofree guint *places = NULL;
  g_autofree guint *n_missing = g_new0 (guint, self->sources->len);
  gboolean is_long = self->proposal->shape != HOL_SHEET_WIDE;
  guint first_missing = G_MAXUINT;

  if (self->proposal->wholes != NULL && !groups_split_wholes (self)
      && (sums = add_up_parts (self, error)) == NULL)
    return FALSE;
  places = place_entries (self);
  if (!allocate_values (self, NAN, error))
    return FALSE;
  for (guint i = 0; i < self->entries->len; i++)
    {
      const Entry *entry = &g_array_index (self->entries, Entry, i);

      for (guint j = entry->column; j < (is_long ? entry->column + 1 : self->sources->len); j++)
        {
          double *value =
              &g_array_index (hol_series_get_column (self->series, j)->values, double, places[i]);
          guint column = is_long ? entry->cell : g_array_index (self->sources, guint, j);

          if (sums != NULL)
            *value = sums[entry->whole];
          else if (!hol_sheet_get_number (self->sheet, entry->row, column, value, error))
            return FALSE;
          if (isnan (*value))
            {
              n_missing[j]++;
              first_missing = MIN (first_missing, hol_sheet_get_line (self->sheet, entry->row));
            }
        }
    }
  note_missing_cells (self, n_missing, first_missing);
  return TRUE;
}

static gboolean
count_animals (Builder *self, GError **error)
{
  const Entry *entries = (const Entry *) self->entries->data;
  guint presence = hol_taxa_find_presence (self->sheet);

  for (guint i = 0; i < self->entries->len; i++)
    if (starts_time (entries, i))
      add_row (self, &entries[i]);
  if (!allocate_values (self, 0, error))
    return FALSE;
  for (guint i = 0, row = 0; i < self->entries->len; i++)
    {
      row += i > 0 && starts_time (entries, i);
      if (entries[i].column != HOL_NO_COLUMN
          && !hol_taxa_is_absent (self->sheet, entries[i].row, presence))
        g_array_index (hol_series_get_column (self->series, entries[i].column)->values, double,
                       row)++;
    }
  return TRUE;
}

HolSeries *
hol_selection_apply (const HolSelection *self, const HolSheet *sheet, GStrv *notes, GError **error)
{
  g_autoptr (HolProposal) proposal = hol_selection_propose (self, sheet, error);
  g_autoptr (GArray) sources = proposal != NULL ? g_array_copy (proposal->sources) : NULL;
  g_autoptr (GArray) entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  g_autoptr (HolSeries) series = hol_series_new (hol_sheet_get_name (sheet));
  g_autoptr (GPtrArray) phrases = hol_sheet_notes_new (hol_sheet_get_notes (sheet));
  g_autoptr (GArray) levels = g_array_new (FALSE, FALSE, sizeof (double));
  g_auto (HolGroups) groups = { 0 };
  Builder builder = { self, sheet, proposal, sources, entries, series, phrases, &groups, levels };

  if (proposal == NULL || !add_populations (&builder, error)
      || !hol_groups_find (&groups, self, proposal, sheet, phrases, error))
    return NULL;
  hol_sheet_notes_add_filtered (phrases, hol_sheet_get_n_rows (sheet) - proposal->rows->len);
  if (proposal->shape == HOL_SHEET_ROWS)
    arrange_across (&builder);
  else if (!arrange_down (&builder, error))
    return NULL;
  convert_times (&builder);
  if (groups.levels != NULL)
    sort_into_groups (&builder);
  if (!(proposal->shape == HOL_SHEET_ANIMALS ? count_animals : read_values) (&builder, error))
    return NULL;
  if (groups.levels != NULL)
    add_group_column (&builder);

  if (notes != NULL)
    *notes = g_strdupv ((GStrv) phrases->pdata);
  return g_steal_pointer (&series);
}
