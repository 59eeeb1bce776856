/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-fit-roles.h"

#include <glib/gi18n.h>

/* The choices are none, each quantity, and then each of these. */
static GPtrArray *
list_drivable (const HolFitProblem *problem)
{
  GPtrArray *params = g_ptr_array_new ();

  for (guint i = 0; i < hol_list_length (&problem->schema->params); i++)
    {
      HolParam *param = hol_list_get (&problem->schema->params, i);

      if (hol_fit_problem_is_rate (problem, param)
          && hol_system_uses_param (problem->system, param))
        g_ptr_array_add (params, param);
    }
  return params;
}

static GtkStringList *
list_choices (const HolFitProblem *problem, const GPtrArray *params)
{
  GtkStringList *choices = gtk_string_list_new ((const char *[]){ _ ("Not used"), NULL });

  for (guint i = 0; i < hol_fit_problem_get_n_quantities (problem); i++)
    gtk_string_list_append (choices, hol_fit_problem_get_quantity (problem, i)->label);
  for (guint i = 0; i < params->len; i++)
    gtk_string_list_take (
        choices, g_strdup_printf (_ ("Drives %s"), ((HolParam *) params->pdata[i])->name.id));
  return choices;
}

static guint
find_choice (const HolFitProblem *problem, const GPtrArray *params, const HolSeriesColumn *column)
{
  for (guint i = 0; i < problem->maps->len; i++)
    if (g_array_index (problem->maps, HolFitMap, i).column == column)
      return 1 + g_array_index (problem->maps, HolFitMap, i).quantity;
  for (guint i = 0; i < params->len; i++)
    if (problem->settings[((HolParam *) params->pdata[i])->name.index].covariate == column)
      return 1 + hol_fit_problem_get_n_quantities (problem) + i;
  return 0;
}

void
hol_fit_roles_show (GtkListBox *list,
                    const HolFitProblem *problem,
                    GCallback on_edited,
                    gpointer owner)
{
  g_autoptr (GPtrArray) params = list_drivable (problem);
  g_autoptr (GtkStringList) choices = list_choices (problem, params);
  GtkListBoxRow *old;

  while ((old = gtk_list_box_get_row_at_index (list, 0)) != NULL)
    gtk_list_box_remove (list, GTK_WIDGET (old));

  for (guint i = 0; i < problem->data->columns->len; i++)
    {
      const HolSeriesColumn *column = hol_series_get_column (problem->data, i);
      g_autofree char *title = g_markup_escape_text (column->label, -1);
      AdwComboRow *row = g_object_new (ADW_TYPE_COMBO_ROW, "title", title, "model", choices,
                                       "visible", column->levels == NULL, NULL);

      adw_combo_row_set_selected (row, find_choice (problem, params, column));
      g_signal_connect_swapped (row, "notify::selected", on_edited, owner);
      gtk_list_box_append (list, GTK_WIDGET (row));
    }
}

void
hol_fit_roles_read (GtkListBox *list, HolFitProblem *problem)
{
  g_autoptr (GPtrArray) params = list_drivable (problem);
  guint n_quantities = hol_fit_problem_get_n_quantities (problem);

  g_array_set_size (problem->maps, 0);
  for (guint i = 0; i < hol_list_length (&problem->schema->params); i++)
    problem->settings[i].covariate = NULL;

  for (guint i = 0; i < problem->data->columns->len; i++)
    {
      const HolSeriesColumn *column = hol_series_get_column (problem->data, i);
      guint choice = adw_combo_row_get_selected (
          ADW_COMBO_ROW (gtk_list_box_get_row_at_index (list, (int) i)));

      if (choice > n_quantities)
        problem->settings[((HolParam *) params->pdata[choice - n_quantities - 1])->name.index]
            .covariate = column;
      else if (choice > 0)
        hol_fit_problem_add_column (problem, choice - 1, column);
    }
}
