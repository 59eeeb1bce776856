/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-panel.h"

#include <app/widgets/hol-wrap-row.h>
#include <glib/gi18n.h>

typedef struct
{
  HolPage *page;
  gboolean is_stale;
  guint update_source;
  gint64 next_update;

  GtkLabel *subject;
  GtkBox *suffixes;
  GtkMenuButton *menu_button;
  AdwBin *content;
  GtkLabel *note;
} HolPanelPrivate;

static void hol_panel_buildable_init (GtkBuildableIface *iface);

G_DEFINE_ABSTRACT_TYPE_WITH_CODE (HolPanel,
                                  hol_panel,
                                  PANEL_TYPE_WIDGET,
                                  G_ADD_PRIVATE (HolPanel)
                                      G_IMPLEMENT_INTERFACE (GTK_TYPE_BUILDABLE,
                                                             hol_panel_buildable_init))

static gboolean
update (gpointer data)
{
  HolPanel *self = data;
  HolPanelPrivate *priv = hol_panel_get_instance_private (self);
  HolPanelClass *klass = HOL_PANEL_GET_CLASS (self);

  priv->update_source = 0;
  priv->is_stale = FALSE;
  priv->next_update = g_get_monotonic_time () + klass->update_interval * G_TIME_SPAN_MILLISECOND;
  if (priv->page != NULL && klass->update != NULL)
    klass->update (self, hol_page_get_item (priv->page));
  return G_SOURCE_REMOVE;
}

void
hol_panel_queue_update (HolPanel *self)
{
  HolPanelPrivate *priv = hol_panel_get_instance_private (self);
  gint64 wait = MAX (priv->next_update - g_get_monotonic_time (), 0) / G_TIME_SPAN_MILLISECOND;

  priv->is_stale = TRUE;
  if (priv->update_source == 0 && gtk_widget_get_mapped (GTK_WIDGET (self)))
    priv->update_source = g_timeout_add_full (G_PRIORITY_LOW, wait, update, self, NULL);
}

HolPage *
hol_panel_get_page (HolPanel *self)
{
  return ((HolPanelPrivate *) hol_panel_get_instance_private (self))->page;
}

gpointer
hol_panel_get_item (gpointer self)
{
  HolPage *page = hol_panel_get_page (self);

  return page != NULL ? hol_page_get_item (page) : NULL;
}

gboolean
hol_panel_suits_its_page (HolPanel *self)
{
  HolPanelClass *klass = HOL_PANEL_GET_CLASS (self);

  return hol_panel_get_page (self) != NULL
         && (klass->suits == NULL || klass->suits (self, hol_panel_get_item (self)));
}

/* Its title is on its tab or its page, and only one that is maximized has neither. */
static void
show_subject (HolPanel *self)
{
  HolPanelPrivate *priv = hol_panel_get_instance_private (self);
  const char *subject = priv->page == NULL ? ""
                        : HOL_PANEL_GET_CLASS (self)->is_of_all_pages
                            ? _ ("All pages")
                            : hol_item_get_name (hol_panel_get_item (self));
  gboolean is_bare = gtk_widget_get_ancestor (GTK_WIDGET (self), PANEL_TYPE_FRAME) == NULL;
  g_autofree char *whole =
      g_strjoin (" · ", panel_widget_get_title (PANEL_WIDGET (self)), subject, NULL);

  gtk_label_set_text (priv->subject, is_bare ? whole : subject);
}

void
hol_panel_set_page (HolPanel *self, HolPage *page)
{
  HolPanelPrivate *priv = hol_panel_get_instance_private (self);
  HolPanelClass *klass = HOL_PANEL_GET_CLASS (self);

  if (priv->page != NULL)
    g_signal_handlers_disconnect_by_data (hol_panel_get_item (self), self);
  g_set_weak_pointer (&priv->page, page);
  if (page != NULL)
    {
      g_signal_connect_object (hol_page_get_item (page), "changed",
                               G_CALLBACK (hol_panel_queue_update), self, G_CONNECT_SWAPPED);
      g_signal_connect_object (hol_page_get_item (page), "notify::name", G_CALLBACK (show_subject),
                               self, G_CONNECT_SWAPPED);
    }

  show_subject (self);
  hol_panel_set_note (self, page != NULL ? NULL : _ ("Add a model or open a table"));
  if (klass->page_changed != NULL)
    klass->page_changed (self);

  g_clear_handle_id (&priv->update_source, g_source_remove);
  priv->next_update = 0;
  hol_panel_queue_update (self);
}

void
hol_panel_set_content (HolPanel *self, GtkWidget *content)
{
  adw_bin_set_child (((HolPanelPrivate *) hol_panel_get_instance_private (self))->content, content);
}

void
hol_panel_add_suffix (HolPanel *self, GtkWidget *suffix)
{
  HolPanelPrivate *priv = hol_panel_get_instance_private (self);

  gtk_box_append (priv->suffixes, suffix);
}

void
hol_panel_set_note (HolPanel *self, const char *note)
{
  HolPanelPrivate *priv = hol_panel_get_instance_private (self);

  gtk_label_set_text (priv->note, note != NULL ? note : "");
  gtk_widget_set_visible (GTK_WIDGET (priv->note), note != NULL);
  gtk_widget_set_visible (GTK_WIDGET (priv->content), note == NULL);
}

static void
hol_panel_add_child (GtkBuildable *buildable, GtkBuilder *builder, GObject *child, const char *type)
{
  if (g_strcmp0 (type, "suffix") == 0)
    hol_panel_add_suffix (HOL_PANEL (buildable), GTK_WIDGET (child));
  else
    hol_panel_set_content (HOL_PANEL (buildable), GTK_WIDGET (child));
}

static void
hol_panel_buildable_init (GtkBuildableIface *iface)
{
  iface->add_child = hol_panel_add_child;
}

static void
hol_panel_map (GtkWidget *widget)
{
  HolPanelPrivate *priv = hol_panel_get_instance_private (HOL_PANEL (widget));

  GTK_WIDGET_CLASS (hol_panel_parent_class)->map (widget);
  show_subject (HOL_PANEL (widget));
  if (priv->is_stale)
    hol_panel_queue_update (HOL_PANEL (widget));
}

static void
hol_panel_dispose (GObject *object)
{
  HolPanelPrivate *priv = hol_panel_get_instance_private (HOL_PANEL (object));

  g_clear_handle_id (&priv->update_source, g_source_remove);
  g_clear_weak_pointer (&priv->page);

  /* libpanel 1.0 forgets to free it. */
  panel_widget_set_id (PANEL_WIDGET (object), NULL);

  G_OBJECT_CLASS (hol_panel_parent_class)->dispose (object);
}

static void
hol_panel_class_init (HolPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = hol_panel_dispose;
  widget_class->map = hol_panel_map;

  g_type_ensure (HOL_TYPE_WRAP_ROW);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/holling/Holling/dock/hol-panel.ui");
  gtk_widget_class_bind_template_child_private (widget_class, HolPanel, suffixes);
  gtk_widget_class_bind_template_child_private (widget_class, HolPanel, subject);
  gtk_widget_class_bind_template_child_private (widget_class, HolPanel, menu_button);
  gtk_widget_class_bind_template_child_private (widget_class, HolPanel, content);
  gtk_widget_class_bind_template_child_private (widget_class, HolPanel, note);
}

static void
show_menu (HolPanel *self)
{
  HolPanelPrivate *priv = hol_panel_get_instance_private (self);
  GMenuModel *menu = panel_widget_get_menu_model (PANEL_WIDGET (self));

  gtk_menu_button_set_menu_model (priv->menu_button, menu);
  gtk_widget_set_visible (GTK_WIDGET (priv->menu_button), menu != NULL);
}

static void
hol_panel_init (HolPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect (self, "notify::menu-model", G_CALLBACK (show_menu), NULL);
}
