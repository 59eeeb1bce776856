/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-diagram-form.h"
#include "hol-axis-row.h"

#include <app/widgets/hol-param-list.h>

struct _HolDiagramForm
{
  AdwBin parent_instance;

  HolDiagramItem *item;
  HolModel *model; /* that the rows are for, or NULL */
  GtkWidget *axis_rows[2];

  GtkListBox *choices;
  GtkWidget *orbits_row;
  GtkSwitch *orbits_switch;
  AdwBin *values;
};

G_DEFINE_FINAL_TYPE (HolDiagramForm, hol_diagram_form, ADW_TYPE_BIN)

static void
on_value_edited (HolDiagramForm *self, const HolParam *param, double value)
{
  hol_diagram_item_set_value (self->item, param, value);
}

static void
on_orbits_switched (HolDiagramForm *self)
{
  gboolean is_on = gtk_switch_get_active (self->orbits_switch);

  if (is_on != hol_diagram_item_get_request (self->item).has_orbits)
    hol_diagram_item_set_orbits (self->item, is_on);
}

static gboolean
is_rate (const HolParam *param, gpointer system)
{
  return hol_diagram_can_vary (system, param);
}

static void
make_rows (HolDiagramForm *self, HolModel *model)
{
  GtkWidget *values = hol_param_list_new (model->schema, is_rate, model->system);

  for (guint i = 0; i < G_N_ELEMENTS (self->axis_rows); i++)
    {
      if (self->axis_rows[i] != NULL)
        gtk_list_box_remove (self->choices, self->axis_rows[i]);
      self->axis_rows[i] = hol_axis_row_new (self->item, i);
      gtk_list_box_insert (self->choices, self->axis_rows[i], i);
    }
  g_signal_connect_swapped (values, "edited", G_CALLBACK (on_value_edited), self);
  adw_bin_set_child (self->values, values);

  g_clear_pointer (&self->model, hol_model_unref);
  self->model = hol_model_ref (model);
}

static void
update (HolDiagramForm *self)
{
  const HolRecipe *recipe = hol_diagram_item_get_recipe (self->item);
  HolDiagramRequest request;
  gboolean has_branches;

  gtk_widget_set_visible (GTK_WIDGET (self->choices), recipe != NULL);
  if (recipe == NULL)
    return;
  if (recipe->model != self->model)
    make_rows (self, recipe->model);

  request = hol_diagram_item_get_request (self->item);
  has_branches = hol_diagram_check_system (request.system, FALSE, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (self->axis_rows); i++)
    hol_axis_row_update (HOL_AXIS_ROW (self->axis_rows[i]));
  gtk_widget_set_visible (self->axis_rows[1], has_branches && request.n_axes > 0);
  gtk_widget_set_sensitive (self->orbits_row, has_branches && request.n_axes == 1);
  gtk_switch_set_active (self->orbits_switch, request.has_orbits);
  hol_param_list_set_values (HOL_PARAM_LIST (adw_bin_get_child (self->values)), recipe->values);
}

GtkWidget *
hol_diagram_form_new (HolDiagramItem *item)
{
  HolDiagramForm *self = g_object_new (HOL_TYPE_DIAGRAM_FORM, NULL);

  self->item = item;
  g_signal_connect_object (item, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  update (self);
  return GTK_WIDGET (self);
}

static void
hol_diagram_form_finalize (GObject *object)
{
  g_clear_pointer (&HOL_DIAGRAM_FORM (object)->model, hol_model_unref);

  G_OBJECT_CLASS (hol_diagram_form_parent_class)->finalize (object);
}

static void
hol_diagram_form_class_init (HolDiagramFormClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = hol_diagram_form_finalize;
  gtk_widget_class_set_template_from_resource (
      widget_class, "/org/holling/Holling/bifurcation/hol-diagram-form.ui");
  gtk_widget_class_bind_template_child (widget_class, HolDiagramForm, choices);
  gtk_widget_class_bind_template_child (widget_class, HolDiagramForm, orbits_row);
  gtk_widget_class_bind_template_child (widget_class, HolDiagramForm, orbits_switch);
  gtk_widget_class_bind_template_child (widget_class, HolDiagramForm, values);
  gtk_widget_class_bind_template_callback (widget_class, on_orbits_switched);
}

static void
hol_diagram_form_init (HolDiagramForm *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
