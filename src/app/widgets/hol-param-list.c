/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-param-list.h"
#include "hol-param-row.h"

#include <adwaita.h>
#include <glib/gi18n.h>

#define GROUP_SPACING 18

struct _HolParamList
{
  GtkBox parent_instance;

  HolSchema *schema;
  GPtrArray *rows;
};

G_DEFINE_FINAL_TYPE (HolParamList, hol_param_list, GTK_TYPE_BOX)

static guint edited_signal;

static void
on_row_edited (HolParamList *self, HolParamRow *row)
{
  g_signal_emit (self, edited_signal, 0, hol_param_row_get_param (row),
                 hol_param_row_get_value (row));
}

static GtkWidget *
add_group (HolParamList *self, const char *title)
{
  g_autofree char *markup = g_markup_escape_text (title, -1);
  GtkWidget *group = g_object_new (ADW_TYPE_PREFERENCES_GROUP, "title", markup, NULL);

  gtk_box_append (GTK_BOX (self), group);
  return group;
}

static GtkWidget *
add_expander (GtkWidget *group, const char *title)
{
  g_autofree char *markup = g_markup_escape_text (*title != '\0' ? title : _ ("Other"), -1);
  GtkWidget *expander = g_object_new (ADW_TYPE_EXPANDER_ROW, "title", markup, NULL);

  adw_preferences_group_add (ADW_PREFERENCES_GROUP (group), expander);
  return expander;
}

/* Adds either the main rows or the advanced ones. */
static void
add_rows (HolParamList *self, gboolean advanced)
{
  g_autoptr (GHashTable) parents = g_hash_table_new (g_str_hash, g_str_equal);
  GtkWidget *advanced_group = NULL;

  for (guint i = 0; i < self->rows->len; i++)
    {
      GtkWidget *row = g_ptr_array_index (self->rows, i);
      const HolParam *param = hol_param_row_get_param (HOL_PARAM_ROW (row));
      const char *title = param->group != NULL ? param->group : "";
      GtkWidget *parent = g_hash_table_lookup (parents, title);

      if (((param->flags & HOL_PARAM_ADVANCED) != 0) != advanced)
        continue;

      if (advanced && advanced_group == NULL)
        advanced_group = add_group (self, _ ("Advanced"));
      if (parent == NULL)
        parent = advanced ? add_expander (advanced_group, title) : add_group (self, title);
      g_hash_table_insert (parents, (gpointer) title, parent);

      if (advanced)
        adw_expander_row_add_row (ADW_EXPANDER_ROW (parent), row);
      else
        adw_preferences_group_add (ADW_PREFERENCES_GROUP (parent), row);
    }
}

GtkWidget *
hol_param_list_new (HolSchema *schema, HolParamFilter filter, gpointer user_data)
{
  HolParamList *self = g_object_new (HOL_TYPE_PARAM_LIST, "orientation", GTK_ORIENTATION_VERTICAL,
                                     "spacing", GROUP_SPACING, NULL);

  self->schema = hol_schema_ref (schema);
  for (guint i = 0; i < hol_list_length (&schema->params); i++)
    if (filter == NULL || filter (hol_list_get (&schema->params, i), user_data))
      {
        GtkWidget *row = hol_param_row_new (hol_list_get (&schema->params, i));

        g_signal_connect_object (row, "edited", G_CALLBACK (on_row_edited), self,
                                 G_CONNECT_SWAPPED);
        g_ptr_array_add (self->rows, row);
      }

  add_rows (self, FALSE);
  add_rows (self, TRUE);
  return GTK_WIDGET (self);
}

void
hol_param_list_set_values (HolParamList *self, const double *values)
{
  for (guint i = 0; i < self->rows->len; i++)
    {
      HolParamRow *row = g_ptr_array_index (self->rows, i);

      hol_param_row_set_value (row, values[hol_param_row_get_param (row)->name.index]);
    }
}

GPtrArray *
hol_param_list_get_rows (HolParamList *self)
{
  return self->rows;
}

static void
hol_param_list_finalize (GObject *object)
{
  HolParamList *self = HOL_PARAM_LIST (object);

  g_ptr_array_unref (self->rows);
  g_clear_pointer (&self->schema, hol_schema_unref);

  G_OBJECT_CLASS (hol_param_list_parent_class)->finalize (object);
}

static void
hol_param_list_class_init (HolParamListClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = hol_param_list_finalize;

  edited_signal = g_signal_new ("edited", HOL_TYPE_PARAM_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 2, G_TYPE_POINTER, G_TYPE_DOUBLE);
}

static void
hol_param_list_init (HolParamList *self)
{
  self->rows = g_ptr_array_new ();
}
