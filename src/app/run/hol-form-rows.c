/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-form-rows.h"

#include <app/study/hol-study.h>
#include <engine/forms/hol-form.h>
#include <equation/flows/hol-flows.h>
#include <glib/gi18n.h>

#define MAX_FLOWS_SHOWN 50

/* Multiplying out the equations of more states than this would hold up the window. */
#define MAX_STATES 100

static void
show_sharing (AdwActionRow *row)
{
  HolRunItem *item = g_object_get_data (G_OBJECT (row), "item");
  g_autoptr (GPtrArray) family = NULL;

  if (hol_item_get_run (item) == NULL)
    return;

  family = hol_run_item_list_family (item);
  gtk_widget_set_visible (GTK_WIDGET (row), family->len > 0);
  gtk_switch_set_active (GTK_SWITCH (adw_action_row_get_activatable_widget (row)),
                         hol_run_item_get_sharing (item));
}

static void
on_sharing_switched (GtkSwitch *toggle, GParamSpec *pspec, HolRunItem *item)
{
  hol_run_item_set_sharing (item, gtk_switch_get_active (toggle));
}

GtkWidget *
hol_sharing_row_new (HolRunItem *item)
{
  GtkWidget *toggle = g_object_new (GTK_TYPE_SWITCH, "valign", GTK_ALIGN_CENTER, NULL);
  AdwActionRow *row = g_object_new (ADW_TYPE_ACTION_ROW, "title", _ ("Linked"), "subtitle",
                                    _ ("Shares its clock and sliders with the other forms"), NULL);

  adw_action_row_add_suffix (row, toggle);
  adw_action_row_set_activatable_widget (row, toggle);
  g_object_set_data_full (G_OBJECT (row), "item", g_object_ref (item), g_object_unref);
  show_sharing (row);

  g_signal_connect (toggle, "notify::active", G_CALLBACK (on_sharing_switched), item);
  g_signal_connect_object (hol_study_get_clock (hol_item_get_study (item)), "changed",
                           G_CALLBACK (show_sharing), row, G_CONNECT_SWAPPED);
  g_signal_connect_object (hol_item_get_study (item), "items-changed", G_CALLBACK (show_sharing),
                           row, G_CONNECT_SWAPPED);
  return GTK_WIDGET (row);
}

static GtkWidget *
new_text_row (const char *title, const char *subtitle)
{
  g_autofree char *title_markup = g_markup_escape_text (title, -1);
  g_autofree char *subtitle_markup = g_markup_escape_text (subtitle, -1);

  return g_object_new (ADW_TYPE_ACTION_ROW, "title", title_markup, "subtitle", subtitle_markup,
                       "subtitle-lines", 4, NULL);
}

static GtkWidget *
new_flow_row (const HolFlow *flow, const HolSystem *system)
{
  g_autofree char *changes = hol_flow_describe_changes (flow, system);
  g_autoptr (GString) title = g_string_new (changes);

  g_string_replace (title, "->", "→", 1);
  if (flow->name != NULL)
    g_string_prepend (g_string_prepend (title, ": "), flow->name);
  return new_text_row (title->str, flow->text);
}

GtkWidget *
hol_flows_group_new (const HolModel *model)
{
  const HolModel *ode = model->ode != NULL ? model->ode : model;
  g_autoptr (HolFlows) flows = NULL;
  AdwPreferencesGroup *group;
  AdwExpanderRow *expander;

  if (hol_form_is_possible (model) && hol_system_get_n_states (ode->system) <= MAX_STATES)
    flows = hol_flows_new (ode->system, ode->schema, NULL);
  if (flows == NULL || flows->list->len == 0)
    return NULL;

  expander = g_object_new (
      ADW_TYPE_EXPANDER_ROW, "title", _ ("Flows"), "subtitle",
      flows->are_declared ? _ ("Events among individuals, as declared")
                          : _ ("Events among individuals, from the equations’ terms"),
      "expanded", model->form == HOL_FORM_INDIVIDUALS || model->form == HOL_FORM_LATTICE, NULL);
  for (guint i = 0; i < MIN (flows->list->len, MAX_FLOWS_SHOWN); i++)
    adw_expander_row_add_row (expander, new_flow_row (hol_flows_get (flows, i), ode->system));
  if (flows->list->len > MAX_FLOWS_SHOWN)
    adw_expander_row_add_row (expander,
                              new_text_row ("…", _ ("“holling describe” lists them all")));

  group = ADW_PREFERENCES_GROUP (adw_preferences_group_new ());
  adw_preferences_group_add (group, GTK_WIDGET (expander));
  return GTK_WIDGET (group);
}

GtkWidget *
hol_remarks_group_new (const HolModel *model)
{
  const GPtrArray *remarks = model->system != NULL ? hol_system_get_remarks (model->system) : NULL;
  AdwPreferencesGroup *group;

  if (remarks == NULL || remarks->len == 0)
    return NULL;

  group = ADW_PREFERENCES_GROUP (adw_preferences_group_new ());
  for (guint i = 0; i < remarks->len; i++)
    {
      GtkWidget *row = new_text_row (_ ("Note"), g_ptr_array_index (remarks, i));

      g_object_set (row, "subtitle-lines", 0, NULL);
      adw_action_row_add_prefix (ADW_ACTION_ROW (row),
                                 gtk_image_new_from_icon_name ("dialog-information-symbolic"));
      adw_preferences_group_add (group, row);
    }
  return GTK_WIDGET (group);
}

GMenuModel *
hol_forms_menu_new (void)
{
  GMenu *menu = g_menu_new ();

  for (HolForm form = 0; form < HOL_N_FORMS; form++)
    {
      g_autofree char *action = g_strconcat ("win.run-as::", hol_form_get_id (form), NULL);

      g_menu_append (menu, hol_form_get_label (form), action);
    }
  return G_MENU_MODEL (menu);
}
