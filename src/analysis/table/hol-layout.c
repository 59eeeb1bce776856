/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-layout.h"

#include "hol-cell.h"
#include "hol-heading.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* The header is looked for in this many rows. */
#define SAMPLE_ROWS 400

/* Numeric codes of species usually have three digits or more. */
#define LEAST_CODE 100

typedef struct
{
  HolLayout *layout;
  HolRecords *records;
  const char *name;
  GArray *value_columns; /* guint: those that hold numbers or dates */
  guint n_sampled;
  guint first_row;
} Finder;

/* What a row holds in the value columns. */
typedef struct
{
  guint n_values;
  guint n_texts;
} Contents;

static const HolRecord *
get_row (const Finder *self, guint index)
{
  return hol_records_get_row (self->records, index);
}

static const char *
get_field (const Finder *self, const HolRecord *row, guint column)
{
  return hol_records_get_field (self->records, row, column);
}

/* A grade such as "+" stands where a number would, and is no sign of a heading or a footnote. */
static gboolean
is_datum (const char *field)
{
  return hol_cell_is_value (field) || hol_cell_is_cover_code (field);
}

static gboolean
is_word (const char *field)
{
  return hol_cell_is_text (field) && !hol_cell_is_cover_code (field);
}

/* Rows of words alone are titles and footnotes, and the earlier half may hold other settings. */
static void
find_value_columns (Finder *self)
{
  g_autofree int *votes = g_new0 (int, HOL_SHEET_MAX_COLUMNS);
  g_autoptr (GPtrArray) rows = g_ptr_array_new ();

  for (guint i = 0; i < self->n_sampled; i++)
    for (guint j = 0; j < get_row (self, i)->n_fields; j++)
      if (hol_cell_is_value (get_field (self, get_row (self, i), j)))
        {
          g_ptr_array_add (rows, (gpointer) get_row (self, i));
          break;
        }
  for (guint i = rows->len > 4 ? rows->len / 2 : 0; i < rows->len; i++)
    {
      const HolRecord *row = rows->pdata[i];

      for (guint j = 0; j < row->n_fields; j++)
        votes[j] += 2 * is_datum (get_field (self, row, j)) - is_word (get_field (self, row, j));
    }
  for (guint j = 0; j < HOL_SHEET_MAX_COLUMNS; j++)
    if (votes[j] > 0)
      g_array_append_val (self->value_columns, j);
}

static Contents
get_contents (const Finder *self, const HolRecord *row)
{
  Contents contents = { 0 };
  guint n_codes = 0;

  for (guint i = 0; i < self->value_columns->len; i++)
    {
      const char *field = get_field (self, row, g_array_index (self->value_columns, guint, i));

      contents.n_values += hol_cell_is_value (field);
      contents.n_texts += is_word (field);
      n_codes += hol_cell_is_cover_code (field);
    }

  /* Beside other words, "r" is a name. */
  *(contents.n_texts > 0 ? &contents.n_texts : &contents.n_values) += n_codes;
  return contents;
}

/* A setting above the table may hold a number, and a row of the table may lack some. So this finds
 * a full row, and goes up from there. */
static guint
find_first_row (const Finder *self)
{
  guint first = 0, most = 0;

  for (guint i = 0; i < self->n_sampled && 2 * most <= self->value_columns->len; i++)
    {
      Contents contents = get_contents (self, get_row (self, i));
      guint n_values = contents.n_texts > 0 ? MIN (contents.n_values, 1) : contents.n_values;

      if (n_values > most)
        {
          first = i;
          most = n_values;
        }
    }
  for (; first > 0; first--)
    {
      Contents above = get_contents (self, get_row (self, first - 1));

      if (above.n_values == 0 || above.n_texts > above.n_values + 1)
        break;
    }
  return first;
}

/* A title fills one cell, and a header more. */
static gboolean
is_heading (const Finder *self, const HolRecord *row)
{
  return get_contents (self, row).n_texts > 0
         && (hol_records_get_width (self->records, row) > 1
             || hol_records_get_width (self->records, get_row (self, self->first_row)) == 1);
}

/* How many more of the row's cells are like names than like units, which also tend to repeat. */
static int
rate_as_names (const Finder *self, const HolRecord *row)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) repeated = g_hash_table_new (g_str_hash, g_str_equal);
  int rating = 0;

  for (guint i = 0; i < row->n_fields; i++)
    if (!g_hash_table_add (seen, (gpointer) get_field (self, row, i)))
      g_hash_table_add (repeated, (gpointer) get_field (self, row, i));
  for (guint i = 0; i < row->n_fields; i++)
    {
      const char *field = get_field (self, row, i);

      if (*field != '\0')
        rating += g_hash_table_contains (repeated, field) || hol_heading_is_unit (field) ? -1 : 1;
    }
  return rating;
}

/* Whether a cell is "date", "year" or the like, and none is plainly a unit. */
static gboolean
names_the_time (const Finder *self, const HolRecord *row)
{
  gboolean does = FALSE;

  for (guint i = 0; i < row->n_fields; i++)
    {
      const char *field = get_field (self, row, i);

      if (*field == '(' || *field == '[' || strcspn (field, "/%^") < strcspn (field, "(["))
        return FALSE;
      does |= hol_heading_is_plainly_a_part (field);
    }
  return does;
}

static void
choose_header_and_units (Finder *self, guint last)
{
  const HolRecord *lower = get_row (self, last);
  const HolRecord *upper = last > 0 ? get_row (self, last - 1) : NULL;
  int lower_rating = rate_as_names (self, lower);
  int upper_rating;

  self->layout->header = *lower;
  if (upper == NULL || !is_heading (self, upper)
      || (self->records->separator == ' ' && upper->n_fields != lower->n_fields))
    return;

  upper_rating = rate_as_names (self, upper);
  if (lower_rating <= 0 && upper_rating > lower_rating
      && !(lower_rating == 0 && names_the_time (self, lower) && !names_the_time (self, upper))
      && get_contents (self, upper).n_texts >= get_contents (self, lower).n_texts)
    {
      self->layout->header = *upper;
      self->layout->units = *lower;
    }
  else if (upper_rating < 0)
    self->layout->units = *upper;
}

/* NumPy and gnuplot put the header in a comment. */
static gboolean
comment_is_header (const Finder *self)
{
  const HolRecord *comment = &self->records->opening_comment;

  if (comment->n_fields == get_row (self, self->first_row)->n_fields)
    for (guint i = 0; i < comment->n_fields; i++)
      if (hol_heading_rate_as_time (get_field (self, comment, i)) > 0
          || (i == 0 && comment->n_fields > 1
              && hol_heading_rate_as_taxon (get_field (self, comment, i)) > 0))
        return TRUE;
  return FALSE;
}

/* How many of the row's cells are years, winters or dates that follow one another. */
static guint
count_times_in_order (const Finder *self, const HolRecord *row)
{
  HolHeadingTime time, before = { 0 };
  guint n_rises = 0, n_falls = 0, count = 0;

  for (guint i = 0; i < row->n_fields; i++)
    if (!hol_cell_is_value (get_field (self, row, i)))
      continue;
    else if (!hol_heading_read_time (get_field (self, row, i), &time))
      return 0;
    else
      {
        n_rises += count > 0 && time.value > before.value;
        n_falls += count > 0 && time.value < before.value;
        before = time;
        count++;
      }
  return MAX (n_rises, n_falls) + 1 == count ? count : 0;
}

/* Years across the top, unless the rows below could pass for them too. */
static gboolean
is_row_of_times (const Finder *self, guint index)
{
  guint least = is_word (get_field (self, get_row (self, index), 0)) ? 2 : 3;

  if (count_times_in_order (self, get_row (self, index)) < least)
    return FALSE;
  for (guint i = index + 1; i < MIN (index + 3, self->n_sampled); i++)
    if (count_times_in_order (self, get_row (self, i)) >= least)
      return FALSE;
  return TRUE;
}

/* A word such as "site" or "species" heads a column, unless it comes again below. */
static gboolean
has_known_heading (const Finder *self, guint index)
{
  const HolRecord *row = get_row (self, index);

  for (guint i = 0; i < row->n_fields; i++)
    if (is_word (get_field (self, row, i)))
      {
        HolTopic topic = hol_heading_get_topic (get_field (self, row, i));
        gboolean is_known = topic == HOL_TOPIC_SITE || topic == HOL_TOPIC_TAXON
                            || topic == HOL_TOPIC_ID || topic == HOL_TOPIC_TIME;

        if (is_known
            && !g_str_equal (get_field (self, row, i),
                             get_field (self, get_row (self, index + 1), i)))
          return TRUE;
      }
  return FALSE;
}

/* The corner above a column of names is often left empty. */
static gboolean
has_empty_corner (const Finder *self, guint index)
{
  if (*get_field (self, get_row (self, index), 0) != '\0')
    return FALSE;
  for (guint i = index + 1; i < self->n_sampled; i++)
    if (!is_word (get_field (self, get_row (self, i), 0)))
      return FALSE;
  return TRUE;
}

static guint
count_filled (const Finder *self, const HolRecord *row)
{
  guint n_filled = 0;

  for (guint i = 0; i < row->n_fields; i++)
    n_filled += *get_field (self, row, i) != '\0';
  return n_filled;
}

static void
take_header (Finder *self, guint index)
{
  self->layout->header = *get_row (self, index);
  self->first_row = index + 1;
  if (index + 2 < self->n_sampled && *get_field (self, get_row (self, index + 1), 0) == '\0'
      && get_contents (self, get_row (self, index + 1)).n_values == 0
      && is_heading (self, get_row (self, index + 1)))
    self->layout->units = *get_row (self, self->first_row++);
}

/* Looks from row @index to the first of data for a header whose names are numbers or dates. */
static gboolean
find_numbered_header (Finder *self, guint index, HolHeader header)
{
  for (; index <= self->first_row && index + 1 < self->n_sampled; index++)
    if (get_contents (self, get_row (self, index)).n_values > 0
        && (header == HOL_HEADER_PRESENT || is_row_of_times (self, index)
            || has_known_heading (self, index) || has_empty_corner (self, index)))
      {
        take_header (self, index);
        return TRUE;
      }
  return FALSE;
}

static void
find_header (Finder *self, HolHeader header)
{
  const HolRecord *first = get_row (self, self->first_row);
  guint above = self->first_row;

  /* The table may open with rows whose values are all missing. */
  while (above > 0 && get_contents (self, get_row (self, above - 1)).n_texts == 0)
    above--;

  if (above > 0 && is_heading (self, get_row (self, above - 1)))
    {
      /* A word such as "Year" may span the years below it. */
      if (above + 1 < self->n_sampled && is_row_of_times (self, above)
          && 2 * count_filled (self, get_row (self, above - 1))
                 <= count_filled (self, get_row (self, above)))
        {
          take_header (self, above);
          return;
        }
      self->first_row = above;
      choose_header_and_units (self, above - 1);
    }
  else if (above > 1 && hol_heading_is_unit (get_field (self, get_row (self, above - 1), 0))
           && is_heading (self, get_row (self, above - 2)))
    {
      self->layout->header = *get_row (self, above - 2);
      self->layout->units = *get_row (self, above - 1);
      self->first_row = above;
    }
  else if (self->first_row + 1 < self->records->rows->len
           && hol_cell_is_text (
               get_field (self, first, g_array_index (self->value_columns, guint, 0))))
    take_header (self, self->first_row); /* some of whose names are numbers */
  else if (comment_is_header (self))
    {
      self->layout->header = self->records->opening_comment;
      self->records->comments.count--;
    }
  else
    find_numbered_header (self, above, header);
}

/* Without numbers, only a list of animals is a table, and its header names the species. */
static gboolean
find_header_of_words (Finder *self, HolHeader header)
{
  for (guint i = 0; i + 1 < self->n_sampled; i++)
    for (guint j = 0; j < get_row (self, i)->n_fields; j++)
      if (header == HOL_HEADER_PRESENT
          || hol_heading_rate_as_taxon (get_field (self, get_row (self, i), j)) > 0)
        {
          take_header (self, i);
          return TRUE;
        }
  return FALSE;
}

static double
read_value (const Finder *self, guint index, guint value_column)
{
  guint column = g_array_index (self->value_columns, guint, value_column);
  double value;

  return hol_cell_read_number (get_field (self, get_row (self, index), column), '.', &value) ? value
                                                                                             : NAN;
}

/* Whole numbers across the first row may well be codes, if they count up one by one, or are all
 * large and above every number below them. */
static gboolean
may_be_codes (const Finder *self)
{
  guint first = self->first_row, n = self->value_columns->len;
  gboolean counts_up = TRUE;
  double lowest = INFINITY;

  if (n < 3 || first + 1 >= self->n_sampled
      || !is_word (get_field (self, get_row (self, first), 0)))
    return FALSE;
  for (guint j = 0; j < n; j++)
    {
      double value = read_value (self, first, j);

      if (value != floor (value))
        return FALSE;
      counts_up &= j == 0 || value == read_value (self, first, j - 1) + 1;
      lowest = MIN (lowest, value);
    }
  if (counts_up && (n > 3 || lowest >= LEAST_CODE))
    return TRUE;
  for (guint i = first + 1; i < self->n_sampled; i++)
    for (guint j = 0; j < n; j++)
      if (read_value (self, i, j) >= lowest)
        return FALSE;
  return lowest >= LEAST_CODE;
}

static gboolean
find_start (Finder *self, HolHeader header, GError **error)
{
  find_value_columns (self);
  if (self->value_columns->len == 0 && find_header_of_words (self, header))
    return TRUE;
  if (self->value_columns->len == 0)
    {
      g_set_error (
          error, HOL_ERROR, HOL_ERROR_FILE,
          self->records->rows->len == 0
              ? _ ("%s: the table is empty")
              : _ (
                  "%s: there are no rows of numbers; a table has them in columns, separated by commas, semicolons, tabs or spaces"),
          self->name);
      return FALSE;
    }

  self->first_row = find_first_row (self);
  if (header == HOL_HEADER_ABSENT)
    return TRUE;
  find_header (self, header);
  if (self->layout->header.n_fields > 0 || !may_be_codes (self))
    return TRUE;
  g_set_error (
      error, HOL_ERROR, HOL_ERROR_FILE,
      _ ("%s:%u: these numbers may be counts or the names of the columns; say whether the table has a header (--header yes or no)"),
      self->name, get_row (self, self->first_row)->line);
  return FALSE;
}

static gboolean
has_row_names (const Finder *self)
{
  guint n_names = self->layout->header.n_fields;

  for (guint i = self->first_row; i < self->n_sampled; i++)
    {
      const char *label = get_field (self, get_row (self, i), 0);

      if (get_row (self, i)->n_fields != n_names + 1)
        return FALSE;
      /* With commas, the extra field is more likely half of a number. */
      if (self->records->separator == ',' && !hol_cell_is_text (label))
        return FALSE;
    }
  return n_names > 0;
}

static gboolean
repeats_header (const Finder *self, const HolRecord *row)
{
  const HolRecord *header = &self->layout->header;

  for (guint i = 0; i < header->n_fields; i++)
    if (!g_str_equal (get_field (self, row, i), get_field (self, header, i)))
      return FALSE;
  return header->n_fields > 0;
}

/* One past the last row of data: totals and footnotes may follow. Among names of sites, one like
 * "SD" is a summary only if a plain one is beside it. */
static guint
find_end (const Finder *self)
{
  gboolean has_values = self->value_columns->len > 0;
  gboolean is_summed = has_values && g_array_index (self->value_columns, guint, 0) == 0;
  guint end = self->records->rows->len;
  guint past_doubtful = 0;

  for (; end > self->first_row + 1; end--)
    {
      const HolRecord *row = get_row (self, end - 1);
      const char *label = get_field (self, row, 0);
      Contents contents = get_contents (self, row);
      gboolean is_footnote = contents.n_values == 0
                             && (contents.n_texts > 0
                                 || (hol_records_get_width (self->records, row) == 1
                                     && (has_values || self->layout->header.n_fields > 1)));

      if (is_footnote)
        continue;
      if (!hol_heading_may_be_summary (label))
        break;
      is_summed |= hol_heading_is_summary (label);
      past_doubtful = MAX (past_doubtful, end);
    }
  return is_summed ? end : MAX (end, past_doubtful);
}

static gboolean
check_width (const Finder *self, const HolRecord *row, const HolRecord *model, GError **error)
{
  guint expected = model->n_fields + self->layout->n_unnamed;
  guint width = hol_records_get_width (self->records, row);
  char separator = self->records->separator;
  const char *advice;

  /* Between spaces, nothing shows which of a short row's cells is the absent one. */
  if (separator == ' ' ? width == expected : width <= expected)
    return TRUE;
  if (separator == ' ')
    advice = _ ("put quotes round names with spaces, NA in empty cells and # before titles");
  else if (separator == ',')
    advice = _ ("put quotes round cells that hold a comma, or separate the fields by semicolons");
  else
    advice = _ ("name every column, and put quotes round cells that hold the separator");
  g_set_error (error, HOL_ERROR, HOL_ERROR_FILE,
               _ ("%s:%u: this row has %u fields and line %u has %u; %s"), self->name, row->line,
               width, model->line, expected, advice);
  return FALSE;
}

static gboolean
keep_data (Finder *self, GPtrArray *notes, GError **error)
{
  HolLayout *layout = self->layout;
  HolRecords *records = self->records;
  HolRecord model = layout->header.n_fields > 0 ? layout->header : *get_row (self, self->first_row);
  HolLineTally above = { 0 }, below = { 0 }, repeats = { 0 }, short_rows = { 0 };
  guint end = find_end (self);
  guint n_kept = 0;

  layout->n_columns = hol_records_get_width (records, &model) + layout->n_unnamed;
  for (guint i = 0; i < records->rows->len; i++)
    {
      HolRecord row = *get_row (self, i);

      if (row.line == layout->header.line || row.line == layout->units.line)
        continue;
      if (i < self->first_row || i >= end)
        hol_line_tally_add (i < end ? &above : &below, row.line);
      else if (repeats_header (self, &row))
        hol_line_tally_add (&repeats, row.line);
      else if (!check_width (self, &row, &model, error))
        return FALSE;
      else
        {
          if (row.n_fields < layout->n_columns)
            hol_line_tally_add (&short_rows, row.line);
          layout->n_columns = MAX (layout->n_columns, hol_records_get_width (records, &row));
          g_array_index (records->rows, HolRecord, n_kept++) = row;
        }
    }
  g_array_set_size (records->rows, n_kept);

  hol_sheet_notes_add_tally (notes, records->comments, "%u comment left out (line %u)",
                             "%u comments left out (from line %u)");
  hol_sheet_notes_add_tally (notes, above, "%u row above the table left out (line %u)",
                             "%u rows above the table left out (from line %u)");
  hol_sheet_notes_add_tally (notes, records->empty_rows, "%u empty row left out (line %u)",
                             "%u empty rows left out (from line %u)");
  hol_sheet_notes_add_tally (notes, repeats, "%u repeat of the header left out (line %u)",
                             "%u repeats of the header left out (from line %u)");
  hol_sheet_notes_add_tally (notes, below, "%u row of totals or notes left out (line %u)",
                             "%u rows of totals or notes left out (from line %u)");
  hol_sheet_notes_add_tally (notes, short_rows, "%u short row filled with missing cells (line %u)",
                             "%u short rows filled with missing cells (from line %u)");
  hol_sheet_notes_add_tally (notes, records->broken_rows,
                             "%u row runs over several lines between quotes (line %u)",
                             "%u rows run over several lines between quotes (from line %u)");
  return TRUE;
}

/* A name such as "r" is a grade of cover too, but no number. */
static gboolean
has_number (const Finder *self, const HolRecord *row)
{
  for (guint i = 0; i < self->value_columns->len; i++)
    if (hol_cell_is_value (get_field (self, row, g_array_index (self->value_columns, guint, i))))
      return TRUE;
  return FALSE;
}

gboolean
hol_layout_find (HolLayout *self,
                 HolRecords *records,
                 HolHeader header,
                 const char *name,
                 GPtrArray *notes,
                 GError **error)
{
  g_autoptr (GArray) value_columns = g_array_new (FALSE, FALSE, sizeof (guint));
  Finder finder = { self, records, name, value_columns, MIN (records->rows->len, SAMPLE_ROWS) };

  *self = (HolLayout){ 0 };
  if (!find_start (&finder, header, error))
    return FALSE;
  self->n_unnamed = has_row_names (&finder);
  if (!keep_data (&finder, notes, error))
    return FALSE;
  if (self->header.n_fields == 0)
    g_ptr_array_add (notes,
                     g_strdup (_ ("there is no header, so the columns go by their numbers")));
  else if (header == HOL_HEADER_EVIDENT && has_number (&finder, &self->header)
           && count_times_in_order (&finder, &self->header) == 0)
    hol_sheet_notes_add (notes, _ ("the numbers on line %u are read as the names of the columns"),
                         self->header.line);
  if (self->units.n_fields > 0)
    hol_sheet_notes_add (notes, _ ("line %u is read as units"), self->units.line);
  return TRUE;
}
