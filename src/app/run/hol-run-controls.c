/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-run-controls.h"
#include "hol-form-rows.h"
#include "hol-input-rows.h"

#include <app/study/hol-study.h>
#include <app/widgets/hol-number-entry.h>
#include <app/widgets/hol-param-list.h>
#include <app/widgets/hol-schema-menus.h>
#include <engine/input/hol-recipe-inputs.h>
#include <glib/gi18n.h>
#include <holling/host/hol-values.h>

struct _HolRunControls
{
  AdwBin parent_instance;

  HolRunItem *item;
  HolRun *run;
  HolClock *clock;
  HolParamList *params;
  HolNumberEntry *warp;
  HolNumberEntry *scale;
  HolNumberEntry *every;

  AdwPreferencesGroup *top_group;
  GtkMenuButton *preset_button;
  AdwActionRow *warp_row;
  AdwActionRow *scale_row;
  AdwActionRow *every_row;
  GtkAdjustment *seed;
  GtkWidget *gl_row;
  GtkSwitch *gl_switch;
  AdwBin *params_bin;
};

G_DEFINE_FINAL_TYPE (HolRunControls, hol_run_controls, ADW_TYPE_BIN)

/* @id is NULL for the defaults. */
static double *
load_preset (const HolSchema *schema, const char *id)
{
  double *values = hol_values_new (schema);

  hol_values_load_preset (schema, values, id, NULL);
  return values;
}

static gboolean
is_preset (const HolSchema *schema, const char *id, const double *values)
{
  g_autofree double *preset = load_preset (schema, id);

  for (guint i = 0; i < hol_list_length (&schema->params); i++)
    if (preset[i] != values[i])
      return FALSE;
  return TRUE;
}

static const char *
name_values (const HolSchema *schema, const double *values)
{
  for (guint i = 0; i < hol_list_length (&schema->presets); i++)
    {
      const HolPreset *preset = hol_list_get (&schema->presets, i);

      if (is_preset (schema, preset->name.id, values))
        return preset->name.label;
    }
  return is_preset (schema, NULL, values) ? _ ("Defaults") : _ ("Changed");
}

static void
show_wanted (HolRunControls *self)
{
  const HolRecipe *wanted = hol_run_get_wanted (self->run);

  hol_param_list_set_values (self->params, wanted->values);
  gtk_menu_button_set_label (self->preset_button,
                             name_values (wanted->model->schema, wanted->values));
  gtk_adjustment_set_value (self->seed, wanted->seed);
  gtk_switch_set_active (self->gl_switch, wanted->backend == HOL_BACKEND_GL);
}

static void
on_preset (GtkWidget *widget, const char *action, GVariant *preset)
{
  HolRunControls *self = HOL_RUN_CONTROLS (widget);
  const char *id = g_variant_get_string (preset, NULL);
  g_autoptr (HolRecipe) recipe = hol_recipe_copy (hol_run_get_wanted (self->run));

  hol_recipe_load_preset (recipe, *id != '\0' ? id : NULL, NULL);
  hol_run_item_restart_with (self->item, recipe->values);
}

static void
on_warp_changed (HolRunControls *self)
{
  hol_clock_set_warp (self->clock, self->run, hol_number_entry_get_value (self->warp));
}

static void
on_scale_changed (HolRunControls *self)
{
  hol_clock_set_time_scale (self->clock, self->run, hol_number_entry_get_value (self->scale));
}

static void
on_every_changed (HolRunControls *self)
{
  hol_run_set_every (self->run, (guint64) hol_number_entry_get_value (self->every));
}

static void
show_pace (HolRunControls *self)
{
  hol_number_entry_set_value (self->warp, hol_clock_get_warp (self->clock, self->run));
  hol_number_entry_set_value (self->scale, hol_clock_get_time_scale (self->clock, self->run));
  hol_number_entry_set_value (self->every, (double) hol_run_get_status (self->run)->every);
}

static HolNumberEntry *
add_entry (HolRunControls *self, AdwActionRow *row, const HolParam *range, GCallback on_committed)
{
  GtkWidget *entry = hol_number_entry_new (range);

  adw_action_row_add_suffix (row, entry);
  adw_action_row_set_activatable_widget (row, entry);
  gtk_accessible_update_property (GTK_ACCESSIBLE (entry), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  adw_preferences_row_get_title (ADW_PREFERENCES_ROW (row)), -1);
  g_signal_connect_swapped (entry, "committed", on_committed, self);
  return HOL_NUMBER_ENTRY (entry);
}

static void
on_seed_changed (HolRunControls *self)
{
  guint64 seed = gtk_adjustment_get_value (self->seed);

  if (seed != hol_run_get_wanted (self->run)->seed)
    hol_run_set_seed (self->run, seed);
}

static void
on_gl_switched (HolRunControls *self)
{
  HolBackend backend = gtk_switch_get_active (self->gl_switch) ? HOL_BACKEND_GL : HOL_BACKEND_CPU;

  if (backend != hol_run_get_wanted (self->run)->backend)
    hol_run_set_backend (self->run, backend);
}

static void
add_forms (HolRunControls *self, const HolModel *model)
{
  GtkWidget *params = GTK_WIDGET (self->params_bin);
  GtkWidget *flows = hol_flows_group_new (model);
  GtkWidget *remarks = hol_remarks_group_new (model);

  if (hol_item_has_forms (HOL_ITEM (self->item)))
    adw_preferences_group_add (self->top_group, hol_sharing_row_new (self->item));
  if (flows != NULL)
    gtk_box_insert_child_after (GTK_BOX (gtk_widget_get_parent (params)), flows, params);
  if (remarks != NULL)
    gtk_box_prepend (GTK_BOX (gtk_widget_get_parent (params)), remarks);
}

static void
add_inputs (HolRunControls *self)
{
  GtkWidget *top = GTK_WIDGET (self->top_group);
  GtkWidget *inputs = hol_inputs_group_new (self->item);

  hol_param_list_add_inputs (self->params, self->item);
  if (inputs != NULL)
    gtk_box_insert_child_after (GTK_BOX (gtk_widget_get_parent (top)), inputs, top);
}

GtkWidget *
hol_run_controls_new (HolRunItem *item)
{
  HolRun *run = hol_item_get_run (item);
  HolClock *clock = hol_study_get_clock (hol_item_get_study (item));
  HolRunControls *self = g_object_new (HOL_TYPE_RUN_CONTROLS, NULL);
  const HolModel *model = hol_run_get_model (run);
  g_autoptr (GMenuModel) presets = hol_preset_menu_new (model->schema, "controls.preset");

  self->item = g_object_ref (item);
  self->run = g_object_ref (run);
  self->clock = g_object_ref (clock);
  self->params = HOL_PARAM_LIST (hol_param_list_new (model->schema, NULL, NULL));
  adw_bin_set_child (self->params_bin, GTK_WIDGET (self->params));
  g_signal_connect_object (self->params, "edited", G_CALLBACK (hol_run_item_set_value), item,
                           G_CONNECT_SWAPPED);

  gtk_menu_button_set_menu_model (self->preset_button, presets);

  add_forms (self, model);
  add_inputs (self);
  gtk_widget_set_visible (self->gl_row, hol_system_is_spatial (model->system));

  g_signal_connect_object (clock, "changed", G_CALLBACK (show_pace), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (run, "changed", G_CALLBACK (show_pace), self, G_CONNECT_SWAPPED);
  show_pace (self);

  g_signal_connect_object (run, "wanted-changed", G_CALLBACK (show_wanted), self,
                           G_CONNECT_SWAPPED);
  show_wanted (self);
  return GTK_WIDGET (self);
}

static void
hol_run_controls_finalize (GObject *object)
{
  HolRunControls *self = HOL_RUN_CONTROLS (object);

  g_clear_object (&self->item);
  g_clear_object (&self->run);
  g_clear_object (&self->clock);

  G_OBJECT_CLASS (hol_run_controls_parent_class)->finalize (object);
}

static void
hol_run_controls_class_init (HolRunControlsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = hol_run_controls_finalize;

  gtk_widget_class_install_action (widget_class, "controls.preset", "s", on_preset);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/holling/Holling/run/hol-run-controls.ui");
  gtk_widget_class_bind_template_child (widget_class, HolRunControls, top_group);
  gtk_widget_class_bind_template_child (widget_class, HolRunControls, preset_button);
  gtk_widget_class_bind_template_child (widget_class, HolRunControls, warp_row);
  gtk_widget_class_bind_template_child (widget_class, HolRunControls, scale_row);
  gtk_widget_class_bind_template_child (widget_class, HolRunControls, every_row);
  gtk_widget_class_bind_template_child (widget_class, HolRunControls, seed);
  gtk_widget_class_bind_template_child (widget_class, HolRunControls, gl_row);
  gtk_widget_class_bind_template_child (widget_class, HolRunControls, gl_switch);
  gtk_widget_class_bind_template_child (widget_class, HolRunControls, params_bin);

  gtk_widget_class_bind_template_callback (widget_class, on_seed_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_gl_switched);
}

static void
hol_run_controls_init (HolRunControls *self)
{
  static const HolParam warp = { { "warp" }, HOL_KIND_REAL, .min = 1e-3, .max = HOL_MAX_WARP };
  static const HolParam every = { { "every" }, HOL_KIND_INT, .min = 1, .max = 1e9 };

  gtk_widget_init_template (GTK_WIDGET (self));
  self->warp = add_entry (self, self->warp_row, &warp, G_CALLBACK (on_warp_changed));
  self->scale =
      add_entry (self, self->scale_row, &hol_time_scale_param, G_CALLBACK (on_scale_changed));
  self->every = add_entry (self, self->every_row, &every, G_CALLBACK (on_every_changed));
}
