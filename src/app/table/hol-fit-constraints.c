/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-fit-constraints.h"

#include <app/widgets/hol-number-entry.h>
#include <math.h>

#define ENTRY_CHARS 3

enum
{
  COLUMN_NAME,
  COLUMN_FIXED,
  COLUMN_START,
  COLUMN_LOW,
  COLUMN_HIGH,
  COLUMN_SEPARATE,
  N_COLUMNS
};

/* The rows are the parameters, the σ of each state, and the τ of each quantity. */
typedef struct
{
  int params;
  int sigmas;
  int taus;
  int end;
} Rows;

static Rows
find_rows (const HolFitProblem *problem)
{
  Rows rows = { 1, 1 + (int) hol_list_length (&problem->schema->params) };

  rows.taus = rows.sigmas + (int) hol_system_get_n_states (problem->system);
  rows.end = rows.taus + (int) hol_fit_problem_get_n_quantities (problem);
  return rows;
}

double
hol_entry_read (gpointer entry, double usual)
{
  double value = hol_number_entry_get_value (entry);

  return isnan (value) ? usual : value;
}

void
hol_entry_write (gpointer entry, double value, double usual)
{
  hol_number_entry_set_value (entry, value != usual && isfinite (value) ? value : NAN);
}

static void
add_row (GtkGrid *grid,
         int row,
         const char *prefix,
         const HolNamed *named,
         int end,
         GCallback on_edited,
         gpointer owner)
{
  g_autofree char *id = g_strconcat (prefix, named->id, NULL);

  gtk_grid_attach (grid,
                   g_object_new (GTK_TYPE_LABEL, "label", id, "tooltip-text", named->label,
                                 "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END, NULL),
                   COLUMN_NAME, row, 1, 1);
  for (int column = COLUMN_FIXED; column < end; column++)
    {
      GtkWidget *cell = column == COLUMN_SEPARATE
                            ? g_object_new (GTK_TYPE_CHECK_BUTTON, "halign", GTK_ALIGN_CENTER, NULL)
                            : g_object_new (HOL_TYPE_NUMBER_ENTRY, "width-chars", ENTRY_CHARS,
                                            "max-width-chars", ENTRY_CHARS, "hexpand", TRUE, NULL);
      g_autofree char *label = g_strjoin (
          " ", gtk_label_get_text (GTK_LABEL (gtk_grid_get_child_at (grid, column, 0))), id, NULL);

      gtk_accessible_update_property (GTK_ACCESSIBLE (cell), GTK_ACCESSIBLE_PROPERTY_LABEL, label,
                                      -1);
      g_signal_connect_swapped (cell, column == COLUMN_SEPARATE ? "toggled" : "committed",
                                on_edited, owner);
      gtk_grid_attach (grid, cell, column, row, 1, 1);
    }
}

static void
write_setting (GtkGrid *grid, int row, const HolParam *param, const HolFitSetting *setting)
{
  hol_entry_write (gtk_grid_get_child_at (grid, COLUMN_FIXED, row), setting->fixed, NAN);
  hol_entry_write (gtk_grid_get_child_at (grid, COLUMN_START, row), setting->start, NAN);
  hol_entry_write (gtk_grid_get_child_at (grid, COLUMN_LOW, row), setting->low, param->min);
  hol_entry_write (gtk_grid_get_child_at (grid, COLUMN_HIGH, row), setting->high, param->max);
  gtk_check_button_set_active (
      GTK_CHECK_BUTTON (gtk_grid_get_child_at (grid, COLUMN_SEPARATE, row)), setting->is_separate);
}

static double *
get_noise (const HolFitProblem *problem, Rows rows, int row)
{
  return row < rows.taus ? &problem->sigmas[row - rows.sigmas] : &problem->taus[row - rows.taus];
}

void
hol_fit_constraints_show (GtkGrid *grid,
                          const HolFitProblem *problem,
                          GCallback on_edited,
                          gpointer owner)
{
  Rows rows = find_rows (problem);

  while (gtk_grid_get_child_at (grid, COLUMN_NAME, rows.params) != NULL)
    gtk_grid_remove_row (grid, rows.params);

  for (int row = rows.params; row < rows.sigmas; row++)
    {
      const HolParam *param = hol_list_get (&problem->schema->params, row - rows.params);

      add_row (grid, row, "", &param->name, N_COLUMNS, on_edited, owner);
      write_setting (grid, row, param, &problem->settings[param->name.index]);
    }
  for (int row = rows.sigmas; row < rows.end; row++)
    {
      add_row (
          grid, row, row < rows.taus ? "σ " : "τ ",
          hol_fit_problem_get_quantity (problem, row - (row < rows.taus ? rows.sigmas : rows.taus)),
          COLUMN_START, on_edited, owner);
      hol_entry_write (gtk_grid_get_child_at (grid, COLUMN_FIXED, row),
                       *get_noise (problem, rows, row), NAN);
    }
  hol_fit_constraints_update (grid, problem);
}

void
hol_fit_constraints_read (GtkGrid *grid, HolFitProblem *problem)
{
  Rows rows = find_rows (problem);

  for (int row = rows.params; row < rows.sigmas; row++)
    {
      const HolParam *param = hol_list_get (&problem->schema->params, row - rows.params);
      HolFitSetting *setting = &problem->settings[param->name.index];

      setting->fixed = hol_entry_read (gtk_grid_get_child_at (grid, COLUMN_FIXED, row), NAN);
      setting->start = hol_entry_read (gtk_grid_get_child_at (grid, COLUMN_START, row), NAN);
      setting->low = hol_entry_read (gtk_grid_get_child_at (grid, COLUMN_LOW, row), param->min);
      setting->high = hol_entry_read (gtk_grid_get_child_at (grid, COLUMN_HIGH, row), param->max);
      setting->is_separate = gtk_check_button_get_active (
          GTK_CHECK_BUTTON (gtk_grid_get_child_at (grid, COLUMN_SEPARATE, row)));
    }
  for (int row = rows.sigmas; row < rows.end; row++)
    *get_noise (problem, rows, row) =
        fabs (hol_entry_read (gtk_grid_get_child_at (grid, COLUMN_FIXED, row), NAN));
}

static gboolean
is_needed (const HolFitProblem *problem, Rows rows, int row, int column)
{
  const HolParam *param = row >= rows.params && row < rows.sigmas
                              ? hol_list_get (&problem->schema->params, row - rows.params)
                              : NULL;

  if (column == COLUMN_SEPARATE
      && (problem->groups == NULL || (param != NULL && !hol_fit_problem_is_rate (problem, param))))
    return FALSE;
  if (row < rows.sigmas)
    return param == NULL || hol_fit_problem_can_estimate (problem, param);
  return row < rows.taus ? problem->noise != HOL_NOISE_OBSERVATION
                         : hol_fit_problem_get_column (problem, row - rows.taus, 0) != NULL;
}

void
hol_fit_constraints_update (GtkGrid *grid, const HolFitProblem *problem)
{
  Rows rows = find_rows (problem);

  for (int row = 0; row < rows.end; row++)
    for (int column = 0; column < N_COLUMNS; column++)
      if (gtk_grid_get_child_at (grid, column, row) != NULL)
        gtk_widget_set_visible (gtk_grid_get_child_at (grid, column, row),
                                is_needed (problem, rows, row, column));
}
