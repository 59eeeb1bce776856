/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-axis-row.h"

#include <analysis/experiment/hol-factor.h>
#include <app/widgets/hol-number-entry.h>
#include <glib/gi18n.h>
#include <math.h>

struct _HolAxisRow
{
  GtkListBoxRow parent_instance;

  HolDiagramItem *item;
  guint index;
  GPtrArray *params; /* for each choice; NULL for none */
  HolDiagramAxis shown;
  gboolean is_updating;

  GtkLabel *title;
  GtkDropDown *chooser;
  GtkWidget *range;
  HolNumberEntry *low;
  HolNumberEntry *high;
  GtkToggleButton *log_button;
};

G_DEFINE_FINAL_TYPE (HolAxisRow, hol_axis_row, GTK_TYPE_LIST_BOX_ROW)

void
hol_axis_row_update (HolAxisRow *self)
{
  HolDiagramRequest request = hol_diagram_item_get_request (self->item);
  HolDiagramAxis axis =
      self->index < request.n_axes ? request.axes[self->index] : (HolDiagramAxis){ NULL };
  guint choice = 0;

  /* What is being typed is left alone. */
  if (axis.param == self->shown.param && axis.low == self->shown.low
      && axis.high == self->shown.high && axis.is_log == self->shown.is_log)
    return;

  self->shown = axis;
  self->is_updating = TRUE;
  g_ptr_array_find (self->params, axis.param, &choice);
  gtk_drop_down_set_selected (self->chooser, choice);
  gtk_widget_set_visible (self->range, axis.param != NULL);
  hol_number_entry_set_value (self->low, axis.low);
  hol_number_entry_set_value (self->high, axis.high);
  gtk_toggle_button_set_active (self->log_button, axis.is_log);
  self->is_updating = FALSE;
}

static void
on_param_chosen (HolAxisRow *self)
{
  guint choice = gtk_drop_down_get_selected (self->chooser);
  const HolParam *param = choice < self->params->len ? self->params->pdata[choice] : NULL;

  if (!self->is_updating)
    hol_diagram_item_set_axis (
        self->item, self->index,
        param != NULL ? &(HolDiagramAxis){ param, param->slider_min, param->slider_max }
                      : &(HolDiagramAxis){ NULL });
}

/* An end that is left empty goes back to the slider's. */
static void
on_range_edited (HolAxisRow *self)
{
  if (!self->is_updating)
    hol_diagram_item_set_axis (
        self->item, self->index,
        &(HolDiagramAxis){ self->shown.param, hol_number_entry_get_value (self->low),
                           hol_number_entry_get_value (self->high),
                           gtk_toggle_button_get_active (self->log_button) });
}

GtkWidget *
hol_axis_row_new (HolDiagramItem *item, guint index)
{
  HolAxisRow *self = g_object_new (HOL_TYPE_AXIS_ROW, NULL);
  const HolModel *model = hol_diagram_item_get_recipe (item)->model;
  g_autoptr (GtkStringList) names = gtk_string_list_new (NULL);

  self->item = item;
  self->index = index;
  if (index > 0)
    {
      gtk_string_list_append (names, _ ("Nothing"));
      g_ptr_array_add (self->params, NULL);
    }
  for (guint i = 0; i < hol_list_length (&model->schema->params); i++)
    {
      HolParam *param = hol_list_get (&model->schema->params, i);

      if (!hol_diagram_can_vary (model->system, param))
        continue;
      gtk_string_list_take (names, hol_factor_name_param (model->schema, param));
      g_ptr_array_add (self->params, param);
    }

  self->is_updating = TRUE;
  gtk_label_set_text (self->title, index == 0 ? _ ("Vary") : _ ("And Also"));
  gtk_drop_down_set_model (self->chooser, G_LIST_MODEL (names));
  self->is_updating = FALSE;
  return GTK_WIDGET (self);
}

static void
hol_axis_row_finalize (GObject *object)
{
  g_ptr_array_unref (HOL_AXIS_ROW (object)->params);

  G_OBJECT_CLASS (hol_axis_row_parent_class)->finalize (object);
}

static void
hol_axis_row_class_init (HolAxisRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = hol_axis_row_finalize;
  g_type_ensure (HOL_TYPE_NUMBER_ENTRY);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/holling/Holling/bifurcation/hol-axis-row.ui");
  gtk_widget_class_bind_template_child (widget_class, HolAxisRow, title);
  gtk_widget_class_bind_template_child (widget_class, HolAxisRow, chooser);
  gtk_widget_class_bind_template_child (widget_class, HolAxisRow, range);
  gtk_widget_class_bind_template_child (widget_class, HolAxisRow, low);
  gtk_widget_class_bind_template_child (widget_class, HolAxisRow, high);
  gtk_widget_class_bind_template_child (widget_class, HolAxisRow, log_button);
  gtk_widget_class_bind_template_callback (widget_class, on_param_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_range_edited);
}

static void
hol_axis_row_init (HolAxisRow *self)
{
  self->params = g_ptr_array_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
}
