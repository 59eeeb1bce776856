/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-fit-controls.h"

#include "hol-fit-constraints.h"
#include "hol-fit-roles.h"
#include <app/study/hol-model-job.h>
#include <app/study/hol-study.h>
#include <app/widgets/hol-choose-file.h>
#include <app/widgets/hol-number-entry.h>
#include <glib/gi18n.h>
#include <math.h>

#define N_PARTICLES 2000

struct _HolFitControls
{
  AdwBin parent_instance;

  HolTableItem *table;
  GPtrArray *models;
  gboolean is_showing; /* so that the controls' own signals are not taken for the user's */

  AdwComboRow *model_row;
  GtkStringList *model_names;
  AdwComboRow *rival_row;
  GtkStringList *rival_names;
  GtkListBox *roles;
  GtkWidget *groups_row;
  GtkSwitch *groups_switch;
  AdwComboRow *noise_row;
  AdwComboRow *counts_row;
  AdwComboRow *residuals_row;
  AdwComboRow *zeros_row;
  GtkWidget *particles_row;
  GtkSwitch *particles_switch;
  HolNumberEntry *from_entry;
  HolNumberEntry *to_entry;
  HolNumberEntry *origin_entry;
  HolNumberEntry *holdout_entry;
  HolNumberEntry *forecast_entry;
  GtkGrid *constraints;
};

G_DEFINE_FINAL_TYPE (HolFitControls, hol_fit_controls, ADW_TYPE_BIN)

static void
show_what_applies (HolFitControls *self, const HolFitProblem *problem)
{
  gboolean has_counts = problem->counts > HOL_COUNTS_NO;

  gtk_widget_set_sensitive (GTK_WIDGET (self->residuals_row), !has_counts);
  gtk_widget_set_sensitive (GTK_WIDGET (self->zeros_row),
                            !has_counts && problem->residuals == HOL_RESIDUALS_LOG);
  gtk_widget_set_sensitive (self->particles_row, problem->noise != HOL_NOISE_OBSERVATION);
  gtk_widget_set_visible (self->groups_row, hol_series_find_groups (problem->data) != NULL);
  hol_fit_constraints_update (self->constraints, problem);
}

static void
read_rules (HolFitControls *self, HolFitProblem *problem)
{
  gboolean has_counts = adw_combo_row_get_selected (self->counts_row) > HOL_COUNTS_NO;

  problem->groups =
      gtk_switch_get_active (self->groups_switch) ? hol_series_find_groups (problem->data) : NULL;
  problem->noise = adw_combo_row_get_selected (self->noise_row);
  problem->counts = adw_combo_row_get_selected (self->counts_row);
  problem->residuals =
      has_counts ? HOL_RESIDUALS_LOG : adw_combo_row_get_selected (self->residuals_row);
  problem->zeros = has_counts ? HOL_ZEROS_KEEP : adw_combo_row_get_selected (self->zeros_row);
  problem->n_particles =
      gtk_switch_get_active (self->particles_switch) && problem->noise != HOL_NOISE_OBSERVATION
          ? N_PARTICLES
          : 0;

  problem->from = hol_entry_read (self->from_entry, -INFINITY);
  problem->to = hol_entry_read (self->to_entry, INFINITY);
  problem->origin = hol_entry_read (self->origin_entry, NAN);
  problem->holdout = hol_entry_read (self->holdout_entry, INFINITY);
  problem->forecast = hol_entry_read (self->forecast_entry, HOL_FORECAST_USUAL);
}

static void
on_edited (HolFitControls *self)
{
  HolFitProblem *problem = self->table != NULL ? hol_table_item_get_problem (self->table) : NULL;

  if (self->is_showing || problem == NULL)
    return;

  hol_fit_roles_read (self->roles, problem);
  read_rules (self, problem);
  hol_fit_constraints_read (self->constraints, problem);
  show_what_applies (self, problem);
  hol_table_item_start (self->table);
}

static void
show_problem (HolFitControls *self)
{
  const HolFitProblem *problem = hol_table_item_get_problem (self->table);

  self->is_showing = TRUE;
  hol_fit_roles_show (self->roles, problem, G_CALLBACK (on_edited), self);
  hol_fit_constraints_show (self->constraints, problem, G_CALLBACK (on_edited), self);

  gtk_switch_set_active (self->groups_switch, problem->groups != NULL);
  adw_combo_row_set_selected (self->noise_row, problem->noise);
  adw_combo_row_set_selected (self->counts_row, problem->counts);
  adw_combo_row_set_selected (self->residuals_row, problem->residuals);
  adw_combo_row_set_selected (self->zeros_row, problem->zeros);
  gtk_switch_set_active (self->particles_switch, problem->n_particles > 0);
  hol_entry_write (self->from_entry, problem->from, NAN);
  hol_entry_write (self->to_entry, problem->to, NAN);
  hol_entry_write (self->origin_entry, problem->origin, NAN);
  hol_entry_write (self->holdout_entry, problem->holdout, NAN);
  hol_entry_write (self->forecast_entry, problem->forecast, NAN);
  show_what_applies (self, problem);
  self->is_showing = FALSE;
}

/* The first choice only names the row's purpose. */
static void
on_rival_chosen (HolFitControls *self)
{
  guint choice = adw_combo_row_get_selected (self->rival_row);
  g_autoptr (GError) error = NULL;

  if (self->is_showing || choice == 0 || choice > self->models->len
      || hol_table_item_get_problem (self->table) == NULL)
    return;

  if (!hol_table_item_add_rival (self->table, self->models->pdata[choice - 1], &error))
    hol_study_check (hol_item_get_study (self->table), _ ("Could Not Fit the Model"), error);
}

static void
on_model_chosen (HolFitControls *self)
{
  guint choice = adw_combo_row_get_selected (self->model_row);

  if (self->is_showing || choice >= self->models->len)
    return;

  hol_table_item_set_model (self->table, g_ptr_array_index (self->models, choice));
  show_problem (self);
}

static void
offer_model (HolFitControls *self, HolModel *model)
{
  g_ptr_array_add (self->models, hol_model_ref (model));
  gtk_string_list_append (self->model_names, model->schema->name);
  gtk_string_list_append (self->rival_names, model->schema->name);
}

static void
on_model_read (gpointer data, HolModel *model, const GError *failure)
{
  HolFitControls *self = data;
  g_autoptr (GError) error = NULL;

  if (gtk_widget_get_root (GTK_WIDGET (self)) == NULL)
    return;

  if (model == NULL || !hol_fit_check_system (model->system, model->schema->name, &error))
    {
      hol_study_check (hol_item_get_study (self->table), _ ("Could Not Fit the Model"),
                       model == NULL ? failure : error);
      return;
    }

  offer_model (self, model);
  adw_combo_row_set_selected (self->model_row, self->models->len - 1);
}

static void
on_file_chosen (GtkWidget *widget, const char *path, gpointer unused)
{
  HolStudy *study = hol_item_get_study (HOL_FIT_CONTROLS (widget)->table);

  hol_model_job_start (study, path, on_model_read, g_object_ref (widget), g_object_unref);
}

static void
on_file_clicked (HolFitControls *self)
{
  hol_choose_file (GTK_WIDGET (self), _ ("Fit an .ode File"), on_file_chosen);
}

GtkWidget *
hol_fit_controls_new (HolTableItem *table)
{
  HolFitControls *self = g_object_new (HOL_TYPE_FIT_CONTROLS, NULL);
  const HolFitProblem *problem = hol_table_item_get_problem (table);
  GPtrArray *models = hol_catalog_get_models (hol_study_get_catalog (hol_item_get_study (table)));

  self->table = g_object_ref (table);
  self->is_showing = problem != NULL;
  for (guint i = 0; i < models->len; i++)
    if (hol_fit_takes_system (((HolModel *) g_ptr_array_index (models, i))->system))
      offer_model (self, g_ptr_array_index (models, i));

  if (problem != NULL)
    {
      HolModel *model = hol_table_item_find_model (table, problem);
      guint index = self->models->len;

      if (!g_ptr_array_find (self->models, model, &index))
        offer_model (self, model);
      adw_combo_row_set_selected (self->model_row, index);
      show_problem (self);
    }
  return GTK_WIDGET (self);
}

static void
hol_fit_controls_dispose (GObject *object)
{
  HolFitControls *self = HOL_FIT_CONTROLS (object);

  /* The rows lose their selections as they are taken apart. */
  self->is_showing = TRUE;
  g_clear_object (&self->table);
  g_clear_pointer (&self->models, g_ptr_array_unref);

  G_OBJECT_CLASS (hol_fit_controls_parent_class)->dispose (object);
}

static void
hol_fit_controls_class_init (HolFitControlsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = hol_fit_controls_dispose;

  g_type_ensure (HOL_TYPE_NUMBER_ENTRY);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/holling/Holling/table/hol-fit-controls.ui");
  gtk_widget_class_bind_template_child (widget_class, HolFitControls, model_row);
  gtk_widget_class_bind_template_child (widget_class, HolFitControls, model_names);
  gtk_widget_class_bind_template_child (widget_class, HolFitControls, rival_row);
  gtk_widget_class_bind_template_child (widget_class, HolFitControls, rival_names);
  gtk_widget_class_bind_template_child (widget_class, HolFitControls, roles);
  gtk_widget_class_bind_template_child (widget_class, HolFitControls, groups_row);
  gtk_widget_class_bind_template_child (widget_class, HolFitControls, groups_switch);
  gtk_widget_class_bind_template_child (widget_class, HolFitControls, noise_row);
  gtk_widget_class_bind_template_child (widget_class, HolFitControls, counts_row);
  gtk_widget_class_bind_template_child (widget_class, HolFitControls, residuals_row);
  gtk_widget_class_bind_template_child (widget_class, HolFitControls, zeros_row);
  gtk_widget_class_bind_template_child (widget_class, HolFitControls, from_entry);
  gtk_widget_class_bind_template_child (widget_class, HolFitControls, to_entry);
  gtk_widget_class_bind_template_child (widget_class, HolFitControls, origin_entry);
  gtk_widget_class_bind_template_child (widget_class, HolFitControls, holdout_entry);
  gtk_widget_class_bind_template_child (widget_class, HolFitControls, forecast_entry);
  gtk_widget_class_bind_template_child (widget_class, HolFitControls, particles_row);
  gtk_widget_class_bind_template_child (widget_class, HolFitControls, particles_switch);
  gtk_widget_class_bind_template_child (widget_class, HolFitControls, constraints);
  gtk_widget_class_bind_template_callback (widget_class, on_edited);
  gtk_widget_class_bind_template_callback (widget_class, on_model_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_rival_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_file_clicked);
}

static void
hol_fit_controls_init (HolFitControls *self)
{
  self->models = g_ptr_array_new_with_free_func ((GDestroyNotify) hol_model_unref);
  gtk_widget_init_template (GTK_WIDGET (self));
}
