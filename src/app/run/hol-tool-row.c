/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-tool-row.h"

#include <app/widgets/hol-flow-layout.h>
#include <glib/gi18n.h>

#define GAP 2
#define MAX_BUTTONS 6
#define MAX_LABEL_CHARS 24

struct _HolToolRow
{
  GtkBox parent_instance;

  const HolList *tools;
  const HolTool *tool;
  guint n_buttons;
  GtkMenuButton *more_button; /* or NULL */
};

G_DEFINE_FINAL_TYPE (HolToolRow, hol_tool_row, GTK_TYPE_BOX)

const HolTool *
hol_tool_row_get_tool (HolToolRow *self)
{
  return self->tool;
}

static void
add_button (HolToolRow *self, const char *id, const char *text)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "ellipsize", PANGO_ELLIPSIZE_END,
                                   "max-width-chars", MAX_LABEL_CHARS, NULL);

  gtk_box_append (GTK_BOX (self),
                  g_object_new (GTK_TYPE_TOGGLE_BUTTON, "child", label, "action-target",
                                g_variant_new_string (id), "action-name", "tools.choose", NULL));
}

static void
show_chosen (HolToolRow *self)
{
  gboolean is_in_menu = self->tool != NULL && self->tool->name.index >= self->n_buttons;

  if (self->more_button == NULL)
    return;
  gtk_menu_button_set_label (self->more_button, is_in_menu ? self->tool->name.label : _ ("More"));
  (is_in_menu ? gtk_widget_add_css_class
              : gtk_widget_remove_css_class) (GTK_WIDGET (self->more_button), "chosen");
}

static void
add_menu (HolToolRow *self)
{
  g_autoptr (GMenu) menu = g_menu_new ();

  for (guint i = self->n_buttons; i < hol_list_length (self->tools); i++)
    {
      const HolNamed *name = hol_list_get (self->tools, i);
      g_autoptr (GString) label = g_string_new (name->label);
      g_autofree char *action = g_strconcat ("tools.choose::", name->id, NULL);

      g_string_replace (label, "_", "__", 0);
      g_menu_append (menu, label->str, action);
    }
  self->more_button = g_object_new (GTK_TYPE_MENU_BUTTON, "menu-model", menu, NULL);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->more_button));
  show_chosen (self);
}

void
hol_tool_row_fill (HolToolRow *self, const HolList *tools)
{
  guint n_tools = hol_list_length (tools);

  self->tools = tools;
  self->n_buttons = n_tools <= MAX_BUTTONS ? n_tools : MAX_BUTTONS - 2;
  add_button (self, "", _ ("Inspect"));
  for (guint i = 0; i < self->n_buttons; i++)
    {
      const HolNamed *name = hol_list_get (tools, i);

      add_button (self, name->id, name->label);
    }
  if (self->n_buttons < n_tools)
    add_menu (self);
  gtk_widget_set_visible (GTK_WIDGET (self), n_tools > 0);
}

static void
hol_tool_row_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  const HolTool *tool = HOL_TOOL_ROW (object)->tool;

  g_value_set_string (value, tool != NULL ? tool->name.id : "");
}

static void
hol_tool_row_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  HolToolRow *self = HOL_TOOL_ROW (object);

  self->tool = hol_list_find (self->tools, g_value_get_string (value));
  show_chosen (self);
}

static void
hol_tool_row_class_init (HolToolRowClass *klass)
{
  G_OBJECT_CLASS (klass)->get_property = hol_tool_row_get_property;
  G_OBJECT_CLASS (klass)->set_property = hol_tool_row_set_property;
  g_object_class_install_property (
      G_OBJECT_CLASS (klass), 1,
      g_param_spec_string ("tool", NULL, NULL, "", G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS));
  gtk_widget_class_install_property_action (GTK_WIDGET_CLASS (klass), "tools.choose", "tool");
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "toolrow");
}

static void
hol_tool_row_init (HolToolRow *self)
{
  gtk_widget_set_layout_manager (GTK_WIDGET (self), hol_flow_layout_new (GAP, GAP));
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, _ ("Tools"),
                                  -1);
}
