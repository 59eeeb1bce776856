/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-gallery.h"
#include "hol-model-card.h"

#include <app/study/items/hol-run-item.h>

struct _HolGallery
{
  AdwWindow parent_instance;

  HolPreviews *previews;

  GtkFlowBox *worlds;
  GtkFlowBox *equations;
};

G_DEFINE_FINAL_TYPE (HolGallery, hol_gallery, ADW_TYPE_WINDOW)

static HolStudy *
get_study (HolGallery *self)
{
  return hol_window_get_study (gtk_window_get_transient_for (GTK_WINDOW (self)));
}

static void
on_chosen (HolGallery *self, const HolRecipe *recipe)
{
  gtk_window_close (GTK_WINDOW (self));
  hol_study_add (get_study (self), hol_run_item_new (recipe));
}

static void
on_new_clicked (GtkWindow *self)
{
  gtk_window_close (self);
  g_action_group_activate_action (G_ACTION_GROUP (gtk_window_get_transient_for (self)), "new-model",
                                  NULL);
}

static void
on_card_activated (GtkFlowBox *box, GtkWidget *card)
{
  gtk_widget_activate_action (card, "card.add", "s", "");
}

static void
add_cards (HolGallery *self, GtkFlowBox *box, GPtrArray *models, gboolean odes)
{
  for (guint i = 0; i < models->len; i++)
    if (hol_system_has (((HolModel *) g_ptr_array_index (models, i))->system, HOL_SYSTEM_WELL_MIXED)
        == odes)
      {
        GtkWidget *card = hol_model_card_new (g_ptr_array_index (models, i), self->previews);

        g_signal_connect_swapped (card, "chosen", G_CALLBACK (on_chosen), self);
        gtk_flow_box_append (box, card);
      }
}

static HolGallery *
gallery_new (HolWindow *window)
{
  HolGallery *self = g_object_new (HOL_TYPE_GALLERY, "transient-for", window, NULL);
  GPtrArray *models = hol_catalog_get_models (hol_study_get_catalog (get_study (self)));

  /* The next one will have the new models. */
  g_signal_connect_object (get_study (self), "notify::catalog", G_CALLBACK (gtk_window_destroy),
                           self, G_CONNECT_SWAPPED);
  add_cards (self, self->worlds, models, FALSE);
  add_cards (self, self->equations, models, TRUE);
  return self;
}

/* Closing only hides it, so that its pictures are painted once. It goes when its window does. */
static void
on_add_model (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  g_autoptr (GList) toplevels = gtk_window_list_toplevels ();
  gpointer self = NULL;

  for (GList *other = toplevels; other != NULL; other = other->next)
    if (HOL_IS_GALLERY (other->data) && gtk_window_get_transient_for (other->data) == window)
      self = other->data;
  gtk_window_present (self != NULL ? self : gallery_new (window));
}

void
hol_gallery_set_up (HolWindow *window)
{
  g_action_map_add_action_entries (G_ACTION_MAP (window),
                                   &(GActionEntry){ "add-model", on_add_model }, 1, window);
}

static void
hol_gallery_dispose (GObject *object)
{
  g_clear_pointer (&HOL_GALLERY (object)->previews, hol_previews_free);

  G_OBJECT_CLASS (hol_gallery_parent_class)->dispose (object);
}

static void
hol_gallery_class_init (HolGalleryClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = hol_gallery_dispose;

  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/holling/Holling/welcome/hol-gallery.ui");
  gtk_widget_class_bind_template_child (widget_class, HolGallery, worlds);
  gtk_widget_class_bind_template_child (widget_class, HolGallery, equations);
  gtk_widget_class_bind_template_callback (widget_class, on_card_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_new_clicked);
}

static void
hol_gallery_init (HolGallery *self)
{
  self->previews = hol_previews_new (GTK_WIDGET (self));
  gtk_widget_init_template (GTK_WIDGET (self));
}
