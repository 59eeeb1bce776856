/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-input-rows.h"
#include "hol-series-view.h"

#include <app/widgets/hol-choose-file.h>
#include <app/widgets/hol-param-row.h>
#include <engine/input/hol-recipe-inputs.h>
#include <glib/gi18n.h>

static const HolRecipe *
get_recipe (HolRunItem *item)
{
  return hol_run_get_wanted (hol_item_get_run (item));
}

static const HolParam *
get_param (GtkWidget *button)
{
  return hol_param_row_get_param (
      HOL_PARAM_ROW (gtk_widget_get_ancestor (button, HOL_TYPE_PARAM_ROW)));
}

/* NULL once it has been closed. */
static HolRunItem *
get_item (GtkWidget *button)
{
  HolRunItem *item = g_object_get_data (G_OBJECT (button), "item");

  return hol_item_get_run (item) != NULL ? item : NULL;
}

static void
on_file_chosen (GtkWidget *button, const char *path, gpointer unused)
{
  if (get_item (button) != NULL)
    hol_run_item_read_input (get_item (button), get_param (button), path, NULL);
}

static void
choose_file (GtkWidget *button)
{
  hol_choose_file (button, gtk_widget_get_tooltip_text (button), on_file_chosen);
}

static void
remove_file (GtkWidget *button)
{
  if (get_item (button) != NULL)
    hol_run_item_remove_input (get_item (button), get_param (button));
}

static GtkWidget *
new_button (HolRunItem *item,
            const char *icon,
            const char *purpose,
            void (*act) (GtkWidget *button))
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "icon-name", icon, "tooltip-text", purpose,
                                    "has-frame", FALSE, "valign", GTK_ALIGN_CENTER, NULL);

  gtk_widget_add_css_class (button, "file");
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, purpose,
                                  -1);
  g_object_set_data_full (G_OBJECT (button), "item", g_object_ref (item), g_object_unref);
  g_signal_connect (button, "clicked", G_CALLBACK (act), NULL);
  return button;
}

static GtkWidget *
new_choose_button (HolRunItem *item, const HolParam *param)
{
  g_autofree char *purpose = g_strdup_printf (_ ("Take “%s” From a File"), param->name.label);

  return new_button (item, "document-open-symbolic", purpose, choose_file);
}

static char *
describe (const HolInput *input)
{
  if (input->kind == HOL_INPUT_MAP)
    return g_strdup_printf (_ ("%s · %u × %u cells"), input->source, input->width, input->height);
  return g_strdup (input->source);
}

static GtkWidget *
new_file_view (HolRunItem *item, const HolParam *param, HolInput *input)
{
  g_autofree char *description = describe (input);
  g_autofree char *purpose = g_strdup_printf (_ ("Stop Using %s"), input->source);
  GtkBox *view =
      g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "hexpand", TRUE, NULL);
  GtkBox *line = g_object_new (GTK_TYPE_BOX, NULL);

  gtk_box_append (line, g_object_new (GTK_TYPE_LABEL, "label", description, "tooltip-text",
                                      description, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "xalign",
                                      0.0, "hexpand", TRUE, "css-classes",
                                      (const char *[]){ "caption", "dim-label", NULL }, NULL));
  gtk_box_append (line, new_choose_button (item, param));
  gtk_box_append (line, new_button (item, "window-close-symbolic", purpose, remove_file));

  if (input->kind == HOL_INPUT_SERIES)
    gtk_box_append (view, hol_series_view_new (input, hol_item_get_run (item)));
  gtk_box_append (view, GTK_WIDGET (line));
  return GTK_WIDGET (view);
}

static gboolean
could_take_file (const HolRecipe *recipe, const HolParam *param)
{
  return param->is_input
         || (param->kind == HOL_KIND_REAL
             && (hol_recipe_check_input_param (recipe, param, HOL_INPUT_SERIES, NULL)
                 || hol_recipe_check_input_param (recipe, param, HOL_INPUT_MAP, NULL)));
}

static void
dress_row (gpointer row, gpointer item)
{
  const HolRecipe *recipe = get_recipe (item);
  const HolParam *param = hol_param_row_get_param (row);
  HolInput *input = hol_input_list_find (recipe->inputs, param->name.id);

  if (input != NULL)
    hol_param_row_replace_controls (row, new_file_view (item, param, input));
  else if (!hol_recipe_check_has_no_input (recipe, param->name.id, NULL))
    gtk_widget_set_sensitive (row, FALSE);
  else if (could_take_file (recipe, param))
    hol_param_row_add_button (row, new_choose_button (item, param));
}

void
hol_param_list_add_inputs (HolParamList *list, HolRunItem *item)
{
  g_ptr_array_foreach (hol_param_list_get_rows (list), dress_row, item);
}

GtkWidget *
hol_inputs_group_new (HolRunItem *item)
{
  const HolList *inputs = &get_recipe (item)->model->schema->inputs;
  AdwPreferencesGroup *group;

  if (hol_list_length (inputs) == 0)
    return NULL;

  group = g_object_new (ADW_TYPE_PREFERENCES_GROUP, "title", _ ("Inputs"), NULL);
  for (guint i = 0; i < hol_list_length (inputs); i++)
    {
      GtkWidget *row = hol_param_row_new (hol_list_get (inputs, i));

      dress_row (row, item);
      adw_preferences_group_add (group, row);
    }
  return GTK_WIDGET (group);
}
