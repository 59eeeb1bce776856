/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-calibration-form.h"

#include <app/experiment/hol-factor-row.h>
#include <app/study/hol-study.h>
#include <app/study/items/hol-run-item.h>
#include <app/widgets/hol-number-entry.h>
#include <app/widgets/hol-schema-menus.h>
#include <glib/gi18n.h>
#include <math.h>

struct _HolCalibrationForm
{
  AdwBin parent_instance;

  HolCalibrationItem *item;
  gboolean is_showing; /* so that the controls' own signals are not taken for the user's */
  GPtrArray *offered;  /* HolRecipe: those of the menu that was last opened */

  GtkMenuButton *model_button;
  GtkMenuButton *rival_button;
  AdwActionRow *model_row;
  AdwActionRow *rival_row;
  GtkWidget *details;
  GtkListBox *columns;
  GtkListBox *factors;
  GtkMenuButton *adder;
  GtkSpinButton *samples;
  GtkSpinButton *burn_in;
  HolNumberEntry *time_scale;
  HolNumberEntry *max_tau;
  GtkSwitch *relative;
  GtkLabel *summary;
};

G_DEFINE_FINAL_TYPE (HolCalibrationForm, hol_calibration_form, ADW_TYPE_BIN)

static const HolSchema *
get_schema (HolCalibrationForm *self, HolSide side)
{
  const HolRecipe *base = hol_calibration_item_get_base (self->item, side);

  return base != NULL ? base->model->schema : NULL;
}

static gpointer
get_row (GtkListBox *list, int index)
{
  return gtk_list_box_get_row_at_index (list, index);
}

static void
empty (GtkListBox *list)
{
  while (get_row (list, 0) != NULL)
    gtk_list_box_remove (list, get_row (list, 0));
}

static void
show_readiness (HolCalibrationForm *self)
{
  g_autoptr (GError) error = NULL;
  gboolean is_ready = hol_calibration_item_check (self->item, &error);
  guint n_runs = hol_calibration_item_get_rules (self->item).n_samples
                 * (get_schema (self, HOL_SIDE_RIVAL) != NULL ? 2 : 1);
  g_autofree char *count = g_strdup_printf (ngettext ("%u run", "%u runs", n_runs), n_runs);

  gtk_label_set_text (self->summary, is_ready ? count : error->message);
  gtk_widget_set_visible (GTK_WIDGET (self->factors), get_row (self->factors, 0) != NULL);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "calibration.start", is_ready);
}

static void
on_rules_edited (HolCalibrationForm *self)
{
  HolCalibrationRules rules = HOL_USUAL_CALIBRATION_RULES;

  if (self->is_showing)
    return;

  /* An empty entry is NaN, which stands for the usual value. */
  rules.n_samples = gtk_spin_button_get_value_as_int (self->samples);
  rules.burn_in = gtk_spin_button_get_value_as_int (self->burn_in);
  rules.time_scale = hol_number_entry_get_value (self->time_scale);
  rules.max_tau = hol_number_entry_get_value (self->max_tau);
  rules.is_relative = gtk_switch_get_active (self->relative);
  hol_calibration_item_set_rules (self->item, &rules);
  show_readiness (self);
}

/* The priors */

static void
on_ranges_edited (HolCalibrationForm *self)
{
  g_autoptr (GPtrArray) ranges = g_ptr_array_new_with_free_func (g_free);

  if (self->is_showing)
    return;

  for (int i = 0; get_row (self->factors, i) != NULL; i++)
    g_ptr_array_add (ranges, hol_factor_row_dup_text (get_row (self->factors, i)));
  g_ptr_array_add (ranges, NULL);
  hol_calibration_item_set_ranges (self->item, (GStrv) ranges->pdata);
  show_readiness (self);
}

static void
on_factor_removed (HolCalibrationForm *self, GtkWidget *row)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->adder));
  gtk_list_box_remove (self->factors, row);
  on_ranges_edited (self);
}

/* NULL if neither model has such a parameter, or it has a row already. */
static HolFactorRow *
add_factor (HolCalibrationForm *self, const char *id)
{
  for (int i = 0; get_row (self->factors, i) != NULL; i++)
    if (g_str_equal (hol_factor_row_get_param (get_row (self->factors, i))->name.id, id))
      return NULL;

  for (HolSide side = 0; side < HOL_N_SIDES; side++)
    {
      const HolSchema *schema = get_schema (self, side);
      const HolParam *param = schema != NULL ? hol_list_find (&schema->params, id) : NULL;
      HolFactorRow *row;

      if (param == NULL)
        continue;

      row = hol_factor_row_new (schema, param);
      hol_factor_row_set_has_levels (row, FALSE);
      g_signal_connect_swapped (row, "edited", G_CALLBACK (on_ranges_edited), self);
      g_signal_connect_swapped (row, "removed", G_CALLBACK (on_factor_removed), self);
      gtk_list_box_append (self->factors, GTK_WIDGET (row));
      return row;
    }
  return NULL;
}

static void
on_vary (GtkWidget *widget, const char *action, GVariant *id)
{
  add_factor (HOL_CALIBRATION_FORM (widget), g_variant_get_string (id, NULL));
  on_ranges_edited (HOL_CALIBRATION_FORM (widget));
}

static void
show_factors (HolCalibrationForm *self)
{
  const HolSchema *rival = get_schema (self, HOL_SIDE_RIVAL);
  g_auto (GStrv) ranges = hol_calibration_item_dup_ranges (self->item);
  g_autoptr (GMenuModel) menu =
      hol_param_menu_new (get_schema (self, HOL_SIDE_MODEL), "calibration.vary");
  g_autoptr (GMenuModel) further =
      rival != NULL ? hol_param_menu_new (rival, "calibration.vary") : NULL;

  if (further != NULL)
    g_menu_append_submenu (G_MENU (menu), _ ("Of the Rival"), further);
  gtk_menu_button_set_menu_model (self->adder, menu);

  for (guint i = 0; ranges[i] != NULL; i++)
    {
      g_auto (GStrv) sides = g_strsplit (ranges[i], "=", 2);
      HolFactorRow *row = g_strv_length (sides) == 2 ? add_factor (self, sides[0]) : NULL;

      if (row != NULL)
        hol_factor_row_set_range (row, sides[1]);
    }
}

/* The columns. The first choice for each is that it is not used. */

static void
on_column_chosen (HolCalibrationForm *self, GParamSpec *pspec, AdwComboRow *row)
{
  guint choice = adw_combo_row_get_selected (row);

  if (self->is_showing)
    return;

  hol_calibration_item_set_observable (
      self->item, gtk_list_box_row_get_index (GTK_LIST_BOX_ROW (row)),
      choice > 0 ? hol_list_get (&get_schema (self, HOL_SIDE_MODEL)->observables, choice - 1)
                 : NULL);
  show_readiness (self);
}

static void
show_columns (HolCalibrationForm *self)
{
  const HolSeries *table = hol_calibration_item_get_table (self->item);
  const HolList *observables = &get_schema (self, HOL_SIDE_MODEL)->observables;
  g_autoptr (GtkStringList) choices =
      gtk_string_list_new ((const char *[]){ _ ("Not used"), NULL });

  for (guint i = 0; i < hol_list_length (observables); i++)
    gtk_string_list_append (choices, ((const HolNamed *) hol_list_get (observables, i))->label);

  for (guint i = 0; i < table->columns->len; i++)
    {
      const HolObservable *observable = hol_calibration_item_get_observable (self->item, i);
      g_autofree char *title = g_markup_escape_text (hol_series_get_column (table, i)->label, -1);
      AdwComboRow *row = g_object_new (ADW_TYPE_COMBO_ROW, "title", title, "model", choices, NULL);

      adw_combo_row_set_selected (row, observable != NULL ? observable->name.index + 1 : 0);
      g_signal_connect_swapped (row, "notify::selected", G_CALLBACK (on_column_chosen), self);
      gtk_list_box_append (self->columns, GTK_WIDGET (row));
    }
}

/* The models */

static void
show_model (AdwActionRow *row, const HolSchema *schema)
{
  g_autofree char *name = g_markup_escape_text (schema != NULL ? schema->name : _ ("None"), -1);

  adw_action_row_set_subtitle (row, name);
}

static void
show_models (HolCalibrationForm *self)
{
  gboolean has_model = get_schema (self, HOL_SIDE_MODEL) != NULL;

  show_model (self->model_row, get_schema (self, HOL_SIDE_MODEL));
  show_model (self->rival_row, get_schema (self, HOL_SIDE_RIVAL));
  gtk_widget_set_visible (self->details, has_model);
  gtk_widget_set_visible (GTK_WIDGET (self->rival_row), has_model);
  if (has_model)
    {
      show_columns (self);
      show_factors (self);
    }
  self->is_showing = FALSE;
  show_readiness (self);
}

/* The rows point into the models, and so go before they do. */
static void
drop_rows (HolCalibrationForm *self)
{
  self->is_showing = TRUE;
  empty (self->columns);
  empty (self->factors);
}

static void
on_use_model (GtkWidget *widget, const char *action, GVariant *parameter)
{
  HolCalibrationForm *self = HOL_CALIBRATION_FORM (widget);
  guint side, index;

  g_variant_get (parameter, "(uu)", &side, &index);
  drop_rows (self);
  hol_calibration_item_set_base (self->item, side,
                                 index < self->offered->len ? self->offered->pdata[index] : NULL);
  show_models (self);
}

/* Takes over @recipe, which is NULL for none. */
static void
offer (HolCalibrationForm *self, GMenu *menu, HolSide side, const char *name, HolRecipe *recipe)
{
  g_autoptr (GMenuItem) item = hol_menu_item_new_plain (name);

  g_menu_item_set_action_and_target (item, "calibration.use-model", "(uu)", side,
                                     recipe != NULL ? self->offered->len : G_MAXUINT);
  g_menu_append_item (menu, item);
  if (recipe != NULL)
    g_ptr_array_add (self->offered, recipe);
}

static void
create_model_menu (GtkMenuButton *button, gpointer data)
{
  HolCalibrationForm *self = data;
  HolSide side = button == self->model_button ? HOL_SIDE_MODEL : HOL_SIDE_RIVAL;
  HolStudy *study = hol_item_get_study (self->item);
  GPtrArray *items = hol_study_get_items (study);
  GPtrArray *models = hol_catalog_get_models (hol_study_get_catalog (study));
  g_autoptr (GMenu) menu = g_menu_new ();
  g_autoptr (GMenu) runs = g_menu_new ();
  g_autoptr (GMenu) installed = g_menu_new ();

  g_ptr_array_set_size (self->offered, 0);
  if (side == HOL_SIDE_RIVAL)
    offer (self, menu, side, _ ("None"), NULL);
  for (guint i = 0; i < items->len; i++)
    if (hol_item_get_run (items->pdata[i]) != NULL)
      offer (self, runs, side, hol_item_get_name (items->pdata[i]),
             hol_recipe_copy (hol_run_get_wanted (hol_item_get_run (items->pdata[i]))));
  for (guint i = 0; i < models->len; i++)
    offer (self, installed, side, ((const HolModel *) models->pdata[i])->schema->name,
           hol_recipe_new (models->pdata[i]));

  g_menu_append_section (menu, _ ("With the Values of a Run"), G_MENU_MODEL (runs));
  g_menu_append_section (menu, _ ("With the Default Values"), G_MENU_MODEL (installed));
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

static void
on_start (GtkWidget *self, const char *action, GVariant *parameter)
{
  hol_calibration_item_start (HOL_CALIBRATION_FORM (self)->item);
}

GtkWidget *
hol_calibration_form_new (HolCalibrationItem *item)
{
  HolCalibrationForm *self = g_object_new (HOL_TYPE_CALIBRATION_FORM, NULL);
  HolCalibrationRules rules = hol_calibration_item_get_rules (item);

  self->item = g_object_ref (item);
  gtk_spin_button_set_value (self->samples, (double) rules.n_samples);
  gtk_spin_button_set_value (self->burn_in, (double) rules.burn_in);
  hol_number_entry_set_value (self->time_scale, rules.time_scale > 0 ? rules.time_scale : NAN);
  hol_number_entry_set_value (self->max_tau, rules.max_tau);
  gtk_switch_set_active (self->relative, rules.is_relative);
  show_models (self);
  return GTK_WIDGET (self);
}

static void
hol_calibration_form_dispose (GObject *object)
{
  HolCalibrationForm *self = HOL_CALIBRATION_FORM (object);

  self->is_showing = TRUE;
  G_OBJECT_CLASS (hol_calibration_form_parent_class)->dispose (object);

  g_clear_pointer (&self->offered, g_ptr_array_unref);
  g_clear_object (&self->item);
}

static void
hol_calibration_form_class_init (HolCalibrationFormClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = hol_calibration_form_dispose;

  gtk_widget_class_install_action (widget_class, "calibration.use-model", "(uu)", on_use_model);
  gtk_widget_class_install_action (widget_class, "calibration.vary", "s", on_vary);
  gtk_widget_class_install_action (widget_class, "calibration.start", NULL, on_start);

  g_type_ensure (HOL_TYPE_NUMBER_ENTRY);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/org/holling/Holling/calibration/hol-calibration-form.ui");
  gtk_widget_class_bind_template_child (widget_class, HolCalibrationForm, model_button);
  gtk_widget_class_bind_template_child (widget_class, HolCalibrationForm, rival_button);
  gtk_widget_class_bind_template_child (widget_class, HolCalibrationForm, model_row);
  gtk_widget_class_bind_template_child (widget_class, HolCalibrationForm, rival_row);
  gtk_widget_class_bind_template_child (widget_class, HolCalibrationForm, details);
  gtk_widget_class_bind_template_child (widget_class, HolCalibrationForm, columns);
  gtk_widget_class_bind_template_child (widget_class, HolCalibrationForm, factors);
  gtk_widget_class_bind_template_child (widget_class, HolCalibrationForm, adder);
  gtk_widget_class_bind_template_child (widget_class, HolCalibrationForm, samples);
  gtk_widget_class_bind_template_child (widget_class, HolCalibrationForm, burn_in);
  gtk_widget_class_bind_template_child (widget_class, HolCalibrationForm, time_scale);
  gtk_widget_class_bind_template_child (widget_class, HolCalibrationForm, max_tau);
  gtk_widget_class_bind_template_child (widget_class, HolCalibrationForm, relative);
  gtk_widget_class_bind_template_child (widget_class, HolCalibrationForm, summary);
  gtk_widget_class_bind_template_callback (widget_class, on_rules_edited);
}

static void
hol_calibration_form_init (HolCalibrationForm *self)
{
  self->is_showing = TRUE;
  self->offered = g_ptr_array_new_with_free_func ((GDestroyNotify) hol_recipe_free);
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_menu_button_set_create_popup_func (self->model_button, create_model_menu, self, NULL);
  gtk_menu_button_set_create_popup_func (self->rival_button, create_model_menu, self, NULL);
}
