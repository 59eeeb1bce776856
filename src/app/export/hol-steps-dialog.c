/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-steps-dialog.h"

#include <app/widgets/hol-ask.h>
#include <glib/gi18n.h>
#include <render/world/hol-video.h>

struct _HolStepsDialog
{
  AdwMessageDialog parent_instance;

  gsize frame_bytes; /* 0 for a video */

  GtkSpinButton *from;
  GtkSpinButton *to;
  GtkSpinButton *every;
  GtkLabel *summary;
};

G_DEFINE_FINAL_TYPE (HolStepsDialog, hol_steps_dialog, ADW_TYPE_MESSAGE_DIALOG)

static guint64
read_step (GtkSpinButton *button)
{
  return (guint64) gtk_spin_button_get_value (button);
}

void
hol_steps_dialog_get_steps (HolStepsDialog *self, guint64 *from, guint64 *to, guint64 *every)
{
  /* What is being typed has not been taken in yet. */
  gtk_spin_button_update (self->from);
  gtk_spin_button_update (self->to);
  gtk_spin_button_update (self->every);

  *from = MIN (read_step (self->from), read_step (self->to));
  *to = MAX (read_step (self->from), read_step (self->to));
  *every = read_step (self->every);
}

static void
show_summary (HolStepsDialog *self)
{
  double span =
      fabs (gtk_spin_button_get_value (self->to) - gtk_spin_button_get_value (self->from));
  gulong n = (gulong) ceil (span / gtk_spin_button_get_value (self->every)) + 1;
  g_autofree char *size = g_format_size (n * self->frame_bytes);
  g_autofree char *text =
      self->frame_bytes > 0
          ? g_strdup_printf (ngettext ("%lu step, about %s", "%lu steps, about %s", n), n, size)
          : g_strdup_printf (ngettext ("%lu frame, %.1f s", "%lu frames, %.1f s", n), n,
                             (double) n / HOL_VIDEO_FRAME_RATE);

  gtk_label_set_text (self->summary, text);
}

HolStepsDialog *
hol_steps_dialog_new (GtkWindow *parent, const char *heading, const HolExport *export)
{
  HolStepsDialog *self = g_object_new (HOL_TYPE_STEPS_DIALOG, "transient-for", parent, "heading",
                                       heading, "body", export->name, NULL);
  const HolWorld *world = export->shown->world;
  const HolList *grids = &world->schema->grids;

  for (guint i = 0; export->kind == HOL_EXPORT_GRIDS && i < hol_list_length (grids); i++)
    self->frame_bytes +=
        world->n_cells * MAX (hol_type_get_size (((HolState *) hol_list_get (grids, i))->type), 2);

  gtk_spin_button_set_range (self->from, 0, export->run->step);
  gtk_spin_button_set_range (self->to, 0, export->run->step);
  gtk_spin_button_set_range (self->every, 1, MAX (export->run->step, 1));
  gtk_spin_button_set_value (self->from, export->from);
  gtk_spin_button_set_value (self->to, export->to);
  gtk_spin_button_set_value (self->every, export->every);
  show_summary (self);
  return self;
}

static void
hol_steps_dialog_class_init (HolStepsDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/holling/Holling/export/hol-steps-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, HolStepsDialog, from);
  gtk_widget_class_bind_template_child (widget_class, HolStepsDialog, to);
  gtk_widget_class_bind_template_child (widget_class, HolStepsDialog, every);
  gtk_widget_class_bind_template_child (widget_class, HolStepsDialog, summary);
  gtk_widget_class_bind_template_callback (widget_class, show_summary);
}

static void
hol_steps_dialog_init (HolStepsDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  hol_wrap_heading (ADW_MESSAGE_DIALOG (self));
}
