/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-table-input.h"

#include <analysis/table/hol-sheet.h>
#include <glib/gi18n-lib.h>
#include <holling/host/hol-values.h>
#include <math.h>

static gboolean
read_cell (const HolSheet *sheet,
           guint row,
           guint column,
           const HolParam *spec,
           double *value,
           GError **error)
{
  if (!hol_sheet_get_number (sheet, row, column, value, error))
    return FALSE;

  if (isnan (*value))
    hol_sheet_set_cell_error (sheet, row, column,
                              _ ("marks a missing value; fill it in, or delete the row"), error);
  else if (!hol_param_check (spec, *value, error))
    g_prefix_error (error, "%s:%u: ", hol_sheet_get_name (sheet), hol_sheet_get_line (sheet, row));
  else
    return TRUE;
  return FALSE;
}

static gboolean
read_column (const HolSheet *sheet,
             const HolParam *spec,
             double *values,
             GStrvBuilder *notes,
             GError **error)
{
  gboolean is_required = isnan (spec->default_value);
  guint n_rows = hol_sheet_get_n_rows (sheet);
  g_autofree char *value = NULL;
  g_autofree char *note = NULL;
  guint column;

  if (hol_sheet_find_column (sheet, spec->name.id, &column, is_required ? error : NULL))
    {
      for (guint row = 0; row < n_rows; row++)
        if (!read_cell (sheet, row, column, spec, &values[row], error))
          return FALSE;
      return TRUE;
    }
  if (is_required)
    return FALSE;

  for (guint row = 0; row < n_rows; row++)
    values[row] = spec->default_value;
  value = hol_param_format (spec, spec->default_value);
  note = g_strdup_printf (_ ("%s has no column \"%s\", so that is %s in every row"),
                          hol_sheet_get_name (sheet), spec->name.id, value);
  g_strv_builder_add (notes, note);
  return TRUE;
}

static gboolean
check_length (const HolSheet *sheet, GError **error)
{
  guint n_rows = hol_sheet_get_n_rows (sheet);

  if (n_rows == 0)
    g_set_error (error, HOL_ERROR, HOL_ERROR_FILE, _ ("%s has no rows"),
                 hol_sheet_get_name (sheet));
  else if (n_rows > HOL_MAX_INPUT_ROWS)
    g_set_error (error, HOL_ERROR, HOL_ERROR_LIMIT,
                 _ ("%s: an input may have at most %d rows; thin it"), hol_sheet_get_name (sheet),
                 HOL_MAX_INPUT_ROWS);
  return n_rows > 0 && n_rows <= HOL_MAX_INPUT_ROWS;
}

HolInput *
hol_table_input_read (const HolRecipe *recipe,
                      const HolParam *param,
                      const char *path,
                      const char *part,
                      GStrvBuilder *notes,
                      GCancellable *cancellable,
                      GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (HolSheet) sheet =
      hol_sheet_open (file, &(HolSheetFormat){ .sheet = part }, cancellable, error);
  guint n_columns = hol_list_length (&param->columns);
  g_autofree double *numbers = NULL;
  gsize n_rows;

  if (sheet == NULL || !check_length (sheet, error))
    return NULL;

  n_rows = hol_sheet_get_n_rows (sheet);
  numbers = g_new (double, n_rows *n_columns);
  for (guint i = 0; i < n_columns; i++)
    if (!read_column (sheet, hol_list_get (&param->columns, i), numbers + i * n_rows, notes, error))
      return NULL;

  for (const char *const *phrase = hol_sheet_get_notes (sheet); *phrase != NULL; phrase++)
    {
      g_autofree char *note = g_strdup_printf ("%s: %s", hol_sheet_get_name (sheet), *phrase);

      g_strv_builder_add (notes, note);
    }

  return hol_input_new (&(HolInput){
      g_strdup (param->name.id), g_filename_display_basename (path), HOL_INPUT_TABLE, n_columns,
      n_rows,
      g_bytes_new_take (g_steal_pointer (&numbers), n_rows * n_columns * sizeof (double)) });
}

gboolean
hol_table_input_check (const HolInput *self, const HolParam *param, GError **error)
{
  const double *numbers = hol_input_get_numbers (self);

  if (self->width != hol_list_length (&param->columns))
    {
      g_set_error (error, HOL_ERROR, HOL_ERROR_INVALID,
                   _ ("%s was read when %s had other columns; give it again"), self->source,
                   self->id);
      return FALSE;
    }

  for (gsize i = 0; i < (gsize) self->width * self->height; i++)
    if (!hol_param_check (hol_list_get (&param->columns, i / self->height), numbers[i], error))
      {
        g_prefix_error (error, "%s: ", self->source);
        return FALSE;
      }
  return TRUE;
}
