/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-markdown-view.h"

#include "hol-markdown-blocks.h"

#define MAX_WIDTH 820

struct _HolMarkdownView
{
  AdwBin parent_instance;

  GtkScrolledWindow *scroller;
  AdwClamp *clamp;
  GtkWidget *heading; /* to scroll to once it has a place, or NULL */
};

G_DEFINE_FINAL_TYPE (HolMarkdownView, hol_markdown_view, ADW_TYPE_BIN)

static gboolean
on_link (HolMarkdownView *self, const char *target)
{
  g_signal_emit_by_name (self, "link-activated", target);
  return TRUE;
}

static gboolean
scroll_to_heading (GtkWidget *widget, GdkFrameClock *clock, gpointer unused)
{
  HolMarkdownView *self = HOL_MARKDOWN_VIEW (widget);
  graphene_rect_t area;

  if (self->heading != NULL && gtk_widget_get_height (self->heading) == 0)
    return G_SOURCE_CONTINUE;
  if (self->heading != NULL
      && gtk_widget_compute_bounds (self->heading, GTK_WIDGET (self->clamp), &area))
    gtk_adjustment_set_value (gtk_scrolled_window_get_vadjustment (self->scroller),
                              area.origin.y - area.size.height / 2);
  self->heading = NULL;
  return G_SOURCE_REMOVE;
}

void
hol_markdown_view_show (HolMarkdownView *self,
                        const char *text,
                        const char *folder,
                        const char *anchor)
{
  GtkWidget *blocks = hol_markdown_build (text, folder, G_CALLBACK (on_link), self);

  self->heading = gtk_widget_get_first_child (blocks);
  while (self->heading != NULL && g_strcmp0 (gtk_widget_get_name (self->heading), anchor) != 0)
    self->heading = gtk_widget_get_next_sibling (self->heading);

  gtk_widget_add_css_class (blocks, "markdown");
  adw_clamp_set_child (self->clamp, blocks);
  gtk_adjustment_set_value (gtk_scrolled_window_get_vadjustment (self->scroller), 0);
  gtk_widget_add_tick_callback (GTK_WIDGET (self), scroll_to_heading, NULL, NULL);
}

static void
hol_markdown_view_class_init (HolMarkdownViewClass *klass)
{
  g_signal_new ("link-activated", HOL_TYPE_MARKDOWN_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
hol_markdown_view_init (HolMarkdownView *self)
{
  self->clamp = g_object_new (ADW_TYPE_CLAMP, "maximum-size", MAX_WIDTH, "tightening-threshold",
                              MAX_WIDTH, NULL);
  self->scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hexpand", TRUE, "vexpand", TRUE,
                                 "child", self->clamp, NULL);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->scroller));
  gtk_widget_add_css_class (GTK_WIDGET (self), "view");
}
