/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-figure-dialog.h"

#include <app/study/hol-recomputer.h>
#include <app/widgets/hol-ask.h>
#include <glib/gi18n.h>

#define PREVIEW_GAP_MS 100

struct _HolFigureDialog
{
  AdwMessageDialog parent_instance;

  HolFigure *figure;
  GArray *panel_names;
  GPtrArray *checks; /* one for each panel */
  HolRecomputer *painter;

  GtkPicture *preview;
  GtkEditable *title;
  GtkSpinButton *width;
  GtkSpinButton *font_size;
  GtkWidget *panels_label;
  GtkFlowBox *panels;
  GtkLabel *problem;
};

G_DEFINE_FINAL_TYPE (HolFigureDialog, hol_figure_dialog, ADW_TYPE_MESSAGE_DIALOG)

typedef struct
{
  HolFigure *figure;
  HolFigureStyle style;
  GdkTexture *texture;
} Preview;

const HolFigure *
hol_figure_dialog_get_figure (HolFigureDialog *self)
{
  return self->figure;
}

/* NULL for all of them. */
static GStrv
list_panels (HolFigureDialog *self)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) letters = NULL;

  for (guint i = 0; i < self->checks->len; i++)
    if (gtk_check_button_get_active (self->checks->pdata[i]))
      g_strv_builder_add (builder, g_array_index (self->panel_names, HolPanelName, i).letter);
  letters = g_strv_builder_end (builder);
  return g_strv_length (letters) < self->checks->len ? g_steal_pointer (&letters) : NULL;
}

static HolFigureStyle
read_style (HolFigureDialog *self)
{
  return (HolFigureStyle){ gtk_spin_button_get_value (self->width),
                           gtk_spin_button_get_value (self->font_size),
                           g_strdup (gtk_editable_get_text (self->title)), list_panels (self) };
}

HolFigureStyle
hol_figure_dialog_dup_style (HolFigureDialog *self)
{
  /* What is being typed has not been taken in yet. */
  gtk_spin_button_update (self->width);
  gtk_spin_button_update (self->font_size);
  return read_style (self);
}

static gpointer
prepare_preview (gpointer owner)
{
  HolFigureDialog *self = owner;
  Preview preview = { hol_figure_copy (self->figure), read_style (self) };

  return g_memdup2 (&preview, sizeof preview);
}

static gboolean
paint_preview (gpointer data, GCancellable *cancellable, GError **error)
{
  Preview *preview = data;
  GString *png = hol_figure_export_preview (preview->figure, &preview->style, error);
  g_autoptr (GBytes) bytes = png != NULL ? g_string_free_to_bytes (png) : NULL;

  preview->texture = bytes != NULL ? gdk_texture_new_from_bytes (bytes, error) : NULL;
  return preview->texture != NULL;
}

static void
show_preview (gpointer owner, gpointer preview, const GError *error)
{
  if (error == NULL)
    gtk_picture_set_paintable (HOL_FIGURE_DIALOG (owner)->preview,
                               GDK_PAINTABLE (((Preview *) preview)->texture));
}

static void
preview_free (gpointer data)
{
  g_autofree Preview *preview = data;

  hol_figure_free (preview->figure);
  hol_figure_style_clear (&preview->style);
  g_clear_object (&preview->texture);
}

static void
on_changed (HolFigureDialog *self)
{
  g_auto (HolFigureStyle) style = { 0 };
  g_autoptr (GError) error = NULL;

  if (self->painter == NULL)
    return;

  style = read_style (self);
  if (hol_figure_style_check (&style, &error))
    hol_recomputer_queue (self->painter, PREVIEW_GAP_MS);
  else
    error->message[0] = g_ascii_toupper (error->message[0]);

  gtk_label_set_text (self->problem, error != NULL ? error->message : "");
  gtk_widget_set_visible (GTK_WIDGET (self->problem), error != NULL);
  adw_message_dialog_set_response_enabled (ADW_MESSAGE_DIALOG (self), "export", error == NULL);
}

static void
add_checks (HolFigureDialog *self)
{
  for (guint i = 0; i < self->panel_names->len; i++)
    {
      const HolPanelName *panel = &g_array_index (self->panel_names, HolPanelName, i);
      g_autofree char *text = g_strdup_printf ("%s  %s", panel->letter, panel->name);
      GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "ellipsize",
                                       PANGO_ELLIPSIZE_END, "max-width-chars", 20, NULL);
      GtkWidget *check = g_object_new (GTK_TYPE_CHECK_BUTTON, "active", TRUE, "child", label, NULL);

      gtk_accessible_update_property (GTK_ACCESSIBLE (check), GTK_ACCESSIBLE_PROPERTY_LABEL, text,
                                      -1);
      g_signal_connect_swapped (check, "toggled", G_CALLBACK (on_changed), self);
      gtk_flow_box_append (self->panels, check);
      gtk_widget_set_focusable (gtk_widget_get_parent (check), FALSE);
      g_ptr_array_add (self->checks, check);
    }
  gtk_widget_set_visible (self->panels_label, self->checks->len > 1);
}

HolFigureDialog *
hol_figure_dialog_new (GtkWindow *parent, HolFigure *figure, const HolFigureStyle *style)
{
  static const HolRecomputerFuncs funcs = { prepare_preview, paint_preview, show_preview,
                                            preview_free };
  HolFigureDialog *self = g_object_new (HOL_TYPE_FIGURE_DIALOG, "transient-for", parent, NULL);

  self->figure = figure;
  self->panel_names = hol_figure_list_panels (figure);
  add_checks (self);
  gtk_spin_button_set_range (self->width, HOL_FIGURE_MIN_WIDTH, HOL_FIGURE_MAX_WIDTH);
  gtk_spin_button_set_range (self->font_size, HOL_FIGURE_MIN_FONT_SIZE, HOL_FIGURE_MAX_FONT_SIZE);
  gtk_spin_button_set_value (self->width,
                             style->width > 0 ? style->width : hol_figure_get_usual_width (figure));
  gtk_spin_button_set_value (self->font_size,
                             style->font_size > 0 ? style->font_size : HOL_FIGURE_USUAL_FONT_SIZE);

  self->painter = hol_recomputer_new (&funcs, self);
  on_changed (self);
  return self;
}

static void
hol_figure_dialog_dispose (GObject *object)
{
  g_clear_pointer (&HOL_FIGURE_DIALOG (object)->painter, hol_recomputer_free);

  G_OBJECT_CLASS (hol_figure_dialog_parent_class)->dispose (object);
}

static void
hol_figure_dialog_finalize (GObject *object)
{
  HolFigureDialog *self = HOL_FIGURE_DIALOG (object);

  g_ptr_array_unref (self->checks);
  g_array_unref (self->panel_names);
  hol_figure_free (self->figure);

  G_OBJECT_CLASS (hol_figure_dialog_parent_class)->finalize (object);
}

static void
hol_figure_dialog_class_init (HolFigureDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = hol_figure_dialog_dispose;
  G_OBJECT_CLASS (klass)->finalize = hol_figure_dialog_finalize;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/holling/Holling/charts/hol-figure-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, HolFigureDialog, preview);
  gtk_widget_class_bind_template_child (widget_class, HolFigureDialog, title);
  gtk_widget_class_bind_template_child (widget_class, HolFigureDialog, width);
  gtk_widget_class_bind_template_child (widget_class, HolFigureDialog, font_size);
  gtk_widget_class_bind_template_child (widget_class, HolFigureDialog, panels_label);
  gtk_widget_class_bind_template_child (widget_class, HolFigureDialog, panels);
  gtk_widget_class_bind_template_child (widget_class, HolFigureDialog, problem);
  gtk_widget_class_bind_template_callback (widget_class, on_changed);
}

static void
hol_figure_dialog_init (HolFigureDialog *self)
{
  self->checks = g_ptr_array_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
  hol_wrap_heading (ADW_MESSAGE_DIALOG (self));
}
