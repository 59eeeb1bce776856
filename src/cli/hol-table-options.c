/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-table-options.h"

#include "hol-command.h"

#include <analysis/table/hol-filter.h>
#include <gio/gunixinputstream.h>
#include <glib/gi18n-lib.h>
#include <unistd.h>

static GOptionEntry *
add_entries (HolTableOptions *self, const GOptionEntry *entries, gboolean with_time)
{
  const GOptionEntry own[] = {
    { "time", 0, 0, G_OPTION_ARG_FILENAME, &self->time,
      N_ ("The column that holds the time, or several to join"), "A,B" },
    { "columns", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->included,
      N_ ("The populations or species, if not the evident ones"), "A,B" },
    { "exclude", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->excluded,
      N_ ("Leave out these populations or species"), "A,B" },
    { "where", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->filters,
      N_ ("Use only the rows with this value"), N_ ("COLUMN=VALUE") },
    { "long", 0, 0, G_OPTION_ARG_FILENAME, &self->long_form,
      N_ ("Read a row for each count, or with names alone for each animal"),
      N_ ("NAMES[:COUNTS]") },
    { "missing", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->missing,
      N_ ("Read this value as missing; \"none\" turns off those like -999"), N_ ("CODE") },
    { "sheet", 0, 0, G_OPTION_ARG_FILENAME, &self->sheet,
      N_ ("The workbook's sheet, if not the first"), N_ ("NAME") },
    { "transpose", 0, 0, G_OPTION_ARG_NONE, &self->transpose, N_ ("Swap rows and columns") },
    { "header", 0, 0, G_OPTION_ARG_STRING, &self->header,
      N_ ("Whether a first row of numbers names the columns"), "yes|no" },
    { "dates", 0, 0, G_OPTION_ARG_STRING, &self->dates,
      N_ ("What comes first in a date, where the dates do not show it"), "dmy|mdy|ymd" },
    { "encoding", 0, 0, G_OPTION_ARG_STRING, &self->encoding,
      N_ ("The table's encoding, if not UTF-8"), N_ ("NAME") },
    { "decimal", 0, 0, G_OPTION_ARG_STRING, &self->decimal,
      N_ ("The decimal mark, where the numbers do not show it"), "point|comma" },
  };
  GArray *all = g_array_new (TRUE, TRUE, sizeof (GOptionEntry));

  for (; entries->long_name != NULL; entries++)
    g_array_append_vals (all, entries, 1);
  g_array_append_vals (all, own + !with_time, G_N_ELEMENTS (own) - !with_time);
  return (GOptionEntry *) g_array_free (all, FALSE);
}

GOptionEntry *
hol_table_options_add_entries (HolTableOptions *self, const GOptionEntry *entries)
{
  return add_entries (self, entries, TRUE);
}

GOptionEntry *
hol_table_options_add_timeless_entries (HolTableOptions *self, const GOptionEntry *entries)
{
  return add_entries (self, entries, FALSE);
}

void
hol_table_options_clear (HolTableOptions *self)
{
  g_free (self->time);
  g_strfreev (self->filters);
  g_free (self->long_form);
  g_free (self->encoding);
  g_free (self->decimal);
  g_strfreev (self->included);
  g_strfreev (self->excluded);
  g_strfreev (self->missing);
  g_free (self->sheet);
  g_free (self->dates);
  g_free (self->header);
}

HolSheet *
hol_table_options_open (const HolTableOptions *self, const char *path, GError **error)
{
  HolSheetFormat format = { .encoding = self->encoding,
                            .sheet = self->sheet,
                            .transpose = self->transpose,
                            .missing = (const char *const *) self->missing };
  g_autoptr (GInputStream) input = NULL;
  g_autoptr (GFile) file = NULL;

  if (!hol_sheet_format_parse (&format, self->decimal, self->dates, self->header, error))
    return NULL;
  if (g_str_equal (path, "-"))
    {
      input = g_unix_input_stream_new (STDIN_FILENO, FALSE);
      return hol_sheet_read (input, _ ("standard input"), &format, hol_command_get_interrupt (),
                             error);
    }
  file = g_file_new_for_path (path);
  return hol_sheet_open (file, &format, hol_command_get_interrupt (), error);
}

gboolean
hol_table_options_get_selection (const HolTableOptions *self,
                                 const HolSheet *sheet,
                                 HolSelection *selection,
                                 GError **error)
{
  guint names;

  *selection = (HolSelection){
    .time = self->time,
    .filters = (const char *const *) self->filters,
    .included = (const char *const *) self->included,
    .excluded = (const char *const *) self->excluded,
    .groups = self->groups,
  };
  if (self->long_form == NULL)
    return TRUE;
  if (strchr (self->long_form, ':') == NULL
      || hol_sheet_find_column (sheet, self->long_form, &names, NULL))
    {
      selection->long_names = g_str_equal (self->long_form, "none") ? "" : self->long_form;
      return TRUE;
    }
  selection->long_values = hol_filter_split (sheet, self->long_form, ':', &names, error);
  if (selection->long_values == NULL)
    return FALSE;
  selection->long_names = hol_sheet_get_column_name (sheet, names);
  return TRUE;
}

HolProposal *
hol_table_options_propose (const HolTableOptions *self, const HolSheet *sheet, GError **error)
{
  HolSelection selection;

  return hol_table_options_get_selection (self, sheet, &selection, error)
             ? hol_selection_propose (&selection, sheet, error)
             : NULL;
}

void
hol_table_print_notes (const HolSheet *sheet, const char *const *notes)
{
  for (guint i = 0; notes[i] != NULL; i++)
    hol_command_warn ("%s: %s", hol_sheet_get_name (sheet), notes[i]);
}

HolSeries *
hol_table_options_select (const HolTableOptions *self,
                          const HolSheet *sheet,
                          const char *const *populations,
                          GError **error)
{
  g_auto (GStrv) notes = NULL;
  HolSelection selection;
  HolSeries *series;

  if (!hol_table_options_get_selection (self, sheet, &selection, error))
    return NULL;

  selection.populations = populations;
  series = hol_selection_apply (&selection, sheet, &notes, error);
  if (series != NULL)
    hol_table_print_notes (sheet, (const char *const *) notes);
  return series;
}
