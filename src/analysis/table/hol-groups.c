/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-groups.h"

#include "hol-filter.h"
#include "hol-sheet-notes.h"

#include <glib/gi18n-lib.h>

/* With fewer rows on average, they are labels of samples and not series. */
#define LEAST_ROWS 3

static guint
split (const HolProposal *proposal, const HolSheet *sheet, const GArray *columns, guint *groups)
{
  guint n = 1;

  for (guint i = 0; i < columns->len; i++)
    n = hol_filter_split_groups (sheet, g_array_index (columns, guint, i), proposal->rows, groups);
  return n;
}

/* How many different rows there are, by time, by population and by @columns. */
static guint
count_kinds (const HolProposal *proposal, const HolSheet *sheet, const GArray *columns)
{
  g_autofree guint *groups = g_new0 (guint, proposal->rows->len);
  guint n = split (proposal, sheet, columns, groups);

  for (guint i = 0; i < hol_sheet_get_n_columns (sheet); i++)
    if (i == proposal->names || hol_sheet_time_uses (&proposal->time, i))
      n = hol_filter_split_groups (sheet, i, proposal->rows, groups);
  return n;
}

/* Those headed like experiments, which tell apart rows that have one time. */
static GArray *
list_evident_columns (const HolProposal *proposal, const HolSheet *sheet)
{
  GArray *columns = g_array_new (FALSE, FALSE, sizeof (guint));
  guint n_kinds;

  if (proposal->shape != HOL_SHEET_WIDE && proposal->shape != HOL_SHEET_LONG)
    return columns;

  n_kinds = count_kinds (proposal, sheet, columns);
  for (guint i = 0; i < hol_sheet_get_n_columns (sheet) && n_kinds < proposal->rows->len; i++)
    if (i != proposal->names && i != proposal->values && !hol_sheet_time_uses (&proposal->time, i)
        && hol_heading_is_experiment (hol_sheet_get_column_label (sheet, i)))
      {
        g_autofree guint *groups = g_new0 (guint, proposal->rows->len);
        guint n_before = n_kinds;

        g_array_append_val (columns, i);
        if (split (proposal, sheet, columns, groups) * LEAST_ROWS <= proposal->rows->len)
          n_kinds = count_kinds (proposal, sheet, columns);
        if (n_kinds == n_before)
          g_array_set_size (columns, columns->len - 1);
      }
  return columns;
}

/* The columns' cells in @row, or their names if that is negative. */
static char *
join (const HolSheet *sheet, const GArray *columns, gint64 row)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < columns->len; i++)
    {
      guint column = g_array_index (columns, guint, i);

      g_string_append_printf (text, "%s%s", i > 0 ? "/" : "",
                              row >= 0 ? hol_sheet_get_text (sheet, row, column)
                                       : hol_sheet_get_column_name (sheet, column));
    }
  return g_string_free (text, FALSE);
}

static gboolean
check_cells (const HolProposal *proposal, const HolSheet *sheet, guint column, GError **error)
{
  for (guint i = 0; i < proposal->rows->len; i++)
    if (*hol_sheet_get_text (sheet, g_array_index (proposal->rows, guint, i), column) == '\0')
      {
        g_set_error (error, HOL_ERROR, HOL_ERROR_FILE,
                     _ ("%s:%u: column \"%s\" is empty, so the row is in no group"),
                     hol_sheet_get_name (sheet),
                     hol_sheet_get_line (sheet, g_array_index (proposal->rows, guint, i)),
                     hol_sheet_get_column_name (sheet, column));
        return FALSE;
      }
  return TRUE;
}

gboolean
hol_groups_find (HolGroups *self,
                 const HolSelection *selection,
                 const HolProposal *proposal,
                 const HolSheet *sheet,
                 GPtrArray *notes,
                 GError **error)
{
  g_autoptr (GArray) columns = NULL;
  g_autofree guint *groups = NULL;

  if (selection->groups == NULL)
    return TRUE;

  columns =
      *selection->groups != '\0'
          ? hol_filter_find_columns (sheet, (const char *[]){ selection->groups, NULL }, error)
          : list_evident_columns (proposal, sheet);
  if (columns == NULL || columns->len == 0)
    return columns != NULL;
  for (guint i = 0; i < columns->len; i++)
    if (!check_cells (proposal, sheet, g_array_index (columns, guint, i), error))
      return FALSE;

  groups = g_new0 (guint, proposal->rows->len);
  self->name = join (sheet, columns, -1);
  self->levels = g_new0 (char *, split (proposal, sheet, columns, groups) + 1);
  self->of_row = g_new0 (guint, hol_sheet_get_n_rows (sheet));
  for (guint i = 0; i < proposal->rows->len; i++)
    {
      guint row = g_array_index (proposal->rows, guint, i);

      self->of_row[row] = groups[i];
      if (self->levels[groups[i]] == NULL)
        self->levels[groups[i]] = join (sheet, columns, row);
    }

  if (*selection->groups == '\0')
    hol_sheet_notes_add (
        notes, _ ("each value of \"%s\" is taken as a separate experiment (--group)"), self->name);
  return TRUE;
}

void
hol_groups_clear (HolGroups *self)
{
  g_free (self->name);
  g_strfreev (self->levels);
  g_free (self->of_row);
}
