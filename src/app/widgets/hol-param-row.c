/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-param-row.h"
#include "hol-number-entry.h"

#include <glib/gi18n.h>
#include <holling/host/hol-text.h>
#include <math.h>

#define MIN_SLIDER_STOPS 100

struct _HolParamRow
{
  AdwPreferencesRow parent_instance;

  const HolParam *param;
  double value;
  gboolean is_showing; /* so that the controls' own signals are not taken for the user's */
  GtkWidget *control;

  GtkBox *line;
  GtkBox *second_line;
  GtkLabel *label;
  GtkLabel *unit;
  GtkRange *slider;
};

G_DEFINE_FINAL_TYPE (HolParamRow, hol_param_row, ADW_TYPE_PREFERENCES_ROW)

static guint edited_signal;

static void
show_color (GtkColorChooser *chooser, guint32 color)
{
  GdkRGBA rgba = { (color >> 16) / 255.0F, (color >> 8 & 0xff) / 255.0F, (color & 0xff) / 255.0F,
                   1 };

  gtk_color_chooser_set_rgba (chooser, &rgba);
}

static void
show_value (HolParamRow *self, double value)
{
  self->value = value;
  self->is_showing = TRUE;
  switch (self->param->kind)
    {
    case HOL_KIND_BOOLEAN:
      gtk_switch_set_active (GTK_SWITCH (self->control), value != 0);
      break;
    case HOL_KIND_CHOICE:
      gtk_drop_down_set_selected (GTK_DROP_DOWN (self->control), value);
      break;
    case HOL_KIND_COLOR:
      show_color (GTK_COLOR_CHOOSER (self->control), value);
      break;
    default:
      hol_number_entry_set_value (HOL_NUMBER_ENTRY (self->control), value);
      gtk_range_set_value (self->slider, value);
    }
  self->is_showing = FALSE;
}

static void
edit (HolParamRow *self, double value)
{
  if (self->is_showing || value == self->value)
    return;

  show_value (self, value);
  g_signal_emit (self, edited_signal, 0);
}

static void
on_switched (HolParamRow *self)
{
  edit (self, gtk_switch_get_active (GTK_SWITCH (self->control)));
}

static void
on_chosen (HolParamRow *self)
{
  edit (self, gtk_drop_down_get_selected (GTK_DROP_DOWN (self->control)));
}

static void
on_color_set (HolParamRow *self)
{
  GdkRGBA rgba;

  gtk_color_chooser_get_rgba (GTK_COLOR_CHOOSER (self->control), &rgba);
  edit (self, lroundf (rgba.red * 255) << 16 | lroundf (rgba.green * 255) << 8
                  | lroundf (rgba.blue * 255));
}

static void
on_typed (HolParamRow *self)
{
  edit (self, hol_number_entry_get_value (HOL_NUMBER_ENTRY (self->control)));
}

/* Stops at round numbers, so that a value that was slid to can be typed again. */
static void
on_slid (HolParamRow *self)
{
  double stop = gtk_adjustment_get_step_increment (gtk_range_get_adjustment (self->slider));
  double value = round (gtk_range_get_value (self->slider) / stop) * stop;

  hol_parse_number (hol_format_rounded (value, DBL_DIG - 1).text, &value);
  edit (self, CLAMP (value, self->param->slider_min, self->param->slider_max));
}

/* Scrolling the list must not change the parameter that passes under the pointer. */
static void
ignore_scrolling (GtkWidget *widget)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (widget);

  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GtkEventController) controller = g_list_model_get_item (controllers, i);

      if (GTK_IS_EVENT_CONTROLLER_SCROLL (controller))
        gtk_event_controller_set_propagation_phase (controller, GTK_PHASE_NONE);
    }
}

static void
set_up_slider (HolParamRow *self)
{
  const HolParam *param = self->param;
  double span = param->slider_max - param->slider_min;
  double stop = pow (10, floor (log10 (span / MIN_SLIDER_STOPS)));

  if (span <= 0 || !isfinite (span))
    return;

  stop = param->kind == HOL_KIND_INT ? MAX (stop, 1) : stop;
  gtk_range_set_range (self->slider, param->slider_min, param->slider_max);
  gtk_range_set_increments (self->slider, stop, 10 * stop);
  ignore_scrolling (GTK_WIDGET (self->slider));
  gtk_widget_set_visible (GTK_WIDGET (self->slider), TRUE);
  g_signal_connect_swapped (self->slider, "value-changed", G_CALLBACK (on_slid), self);
}

static void
add_control (HolParamRow *self, GtkWidget *control, const char *signal, GCallback handler)
{
  self->control = control;
  gtk_widget_set_valign (control, GTK_ALIGN_CENTER);
  gtk_accessible_update_property (GTK_ACCESSIBLE (control), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  self->param->name.label, -1);
  gtk_box_append (self->line, control);
  g_signal_connect_swapped (control, signal, handler, self);
}

static char *
make_tooltip (const HolParam *param)
{
  GString *tooltip = g_string_new (NULL);

  if (param->help != NULL)
    g_string_append_printf (tooltip, "%s\n\n", param->help);
  g_string_append_printf (tooltip, _ ("On the command line: %s"), param->name.id);
  if ((param->flags & HOL_PARAM_ON_RESET) && !param->is_input)
    g_string_append_printf (tooltip, "\n%s", _ ("Takes effect when the run restarts"));
  return g_string_free (tooltip, FALSE);
}

GtkWidget *
hol_param_row_new (const HolParam *param)
{
  HolParamRow *self = g_object_new (HOL_TYPE_PARAM_ROW, NULL);
  g_autofree char *tooltip = make_tooltip (param);

  self->param = param;
  gtk_label_set_text (self->label, param->name.label);
  gtk_label_set_text (self->unit, param->unit != NULL ? param->unit : "");
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->label), tooltip);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->slider), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  param->name.label, -1);

  if (param->is_input)
    return GTK_WIDGET (self);

  if (param->kind == HOL_KIND_BOOLEAN)
    add_control (self, gtk_switch_new (), "notify::active", G_CALLBACK (on_switched));
  else if (param->kind == HOL_KIND_CHOICE)
    add_control (self,
                 gtk_drop_down_new_from_strings ((const char *const *) param->option_labels->pdata),
                 "notify::selected", G_CALLBACK (on_chosen));
  else if (param->kind == HOL_KIND_COLOR)
    add_control (self, gtk_color_button_new (), "color-set", G_CALLBACK (on_color_set));
  else
    {
      add_control (self, hol_number_entry_new (param), "committed", G_CALLBACK (on_typed));
      set_up_slider (self);
    }

  show_value (self, param->default_value);
  return GTK_WIDGET (self);
}

const HolParam *
hol_param_row_get_param (HolParamRow *self)
{
  return self->param;
}

double
hol_param_row_get_value (HolParamRow *self)
{
  return self->value;
}

void
hol_param_row_set_value (HolParamRow *self, double value)
{
  if (value != self->value)
    show_value (self, value);
}

void
hol_param_row_add_button (HolParamRow *self, GtkWidget *button)
{
  gtk_box_append (
      gtk_widget_get_visible (GTK_WIDGET (self->slider)) ? self->second_line : self->line, button);
}

void
hol_param_row_replace_controls (HolParamRow *self, GtkWidget *widget)
{
  if (self->control != NULL)
    gtk_widget_set_visible (self->control, FALSE);
  gtk_widget_set_visible (GTK_WIDGET (self->slider), FALSE);
  gtk_box_append (self->second_line, widget);
}

static void
hol_param_row_class_init (HolParamRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  edited_signal = g_signal_new ("edited", HOL_TYPE_PARAM_ROW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/holling/Holling/widgets/hol-param-row.ui");
  gtk_widget_class_bind_template_child (widget_class, HolParamRow, line);
  gtk_widget_class_bind_template_child (widget_class, HolParamRow, second_line);
  gtk_widget_class_bind_template_child (widget_class, HolParamRow, label);
  gtk_widget_class_bind_template_child (widget_class, HolParamRow, unit);
  gtk_widget_class_bind_template_child (widget_class, HolParamRow, slider);
}

static void
hol_param_row_init (HolParamRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
