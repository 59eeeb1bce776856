/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-flow-layout.h"

struct _HolFlowLayout
{
  GtkLayoutManager parent_instance;

  int word_gap;
  int line_gap;
};

/* It is always horizontal, but a box passes its orientation on to its layout. */
G_DEFINE_FINAL_TYPE_WITH_CODE (HolFlowLayout,
                               hol_flow_layout,
                               GTK_TYPE_LAYOUT_MANAGER,
                               G_IMPLEMENT_INTERFACE (GTK_TYPE_ORIENTABLE, NULL))

static GtkRequisition
measure_child (GtkWidget *child, int width)
{
  GtkRequisition size;
  int least;

  gtk_widget_measure (child, GTK_ORIENTATION_HORIZONTAL, -1, &least, &size.width, NULL, NULL);
  size.width = MAX (MIN (size.width, width), least);
  gtk_widget_measure (child, GTK_ORIENTATION_VERTICAL, size.width, NULL, &size.height, NULL, NULL);
  return size;
}

/* Returns the size taken. */
static GtkRequisition
flow (HolFlowLayout *self, GtkWidget *widget, int width, gboolean allocates)
{
  gboolean is_mirrored = gtk_widget_get_direction (widget) == GTK_TEXT_DIR_RTL;
  GtkRequisition taken = { 0 };
  int x = 0;
  int y = 0;

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    {
      GtkRequisition size;

      if (!gtk_widget_should_layout (child) || !gtk_widget_get_child_visible (child))
        continue;

      size = measure_child (child, width);
      if (x > 0 && x + size.width > width)
        {
          x = 0;
          y = taken.height + self->line_gap;
        }
      if (allocates)
        gtk_widget_size_allocate (child,
                                  &(GtkAllocation){ is_mirrored ? width - x - size.width : x, y,
                                                    size.width, size.height },
                                  -1);
      taken.width = MAX (taken.width, x + size.width);
      taken.height = MAX (taken.height, y + size.height);
      x += size.width + self->word_gap;
    }
  return taken;
}

static GtkSizeRequestMode
hol_flow_layout_get_request_mode (GtkLayoutManager *layout, GtkWidget *widget)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void
hol_flow_layout_measure (GtkLayoutManager *layout,
                         GtkWidget *widget,
                         GtkOrientation orientation,
                         int for_size,
                         int *minimum,
                         int *natural,
                         int *minimum_baseline,
                         int *natural_baseline)
{
  HolFlowLayout *self = HOL_FLOW_LAYOUT (layout);

  if (orientation == GTK_ORIENTATION_HORIZONTAL)
    *minimum = *natural = flow (self, widget, 0, FALSE).width;
  else
    *minimum = *natural = flow (self, widget, for_size >= 0 ? for_size : G_MAXINT, FALSE).height;
}

static void
hol_flow_layout_allocate (
    GtkLayoutManager *layout, GtkWidget *widget, int width, int height, int baseline)
{
  flow (HOL_FLOW_LAYOUT (layout), widget, width, TRUE);
}

static void
hol_flow_layout_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_enum (value, GTK_ORIENTATION_HORIZONTAL);
}

static void
hol_flow_layout_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
}

static void
hol_flow_layout_class_init (HolFlowLayoutClass *klass)
{
  GtkLayoutManagerClass *layout_class = GTK_LAYOUT_MANAGER_CLASS (klass);

  G_OBJECT_CLASS (klass)->get_property = hol_flow_layout_get_property;
  G_OBJECT_CLASS (klass)->set_property = hol_flow_layout_set_property;
  layout_class->get_request_mode = hol_flow_layout_get_request_mode;
  layout_class->measure = hol_flow_layout_measure;
  layout_class->allocate = hol_flow_layout_allocate;
  g_object_class_override_property (G_OBJECT_CLASS (klass), 1, "orientation");
}

static void
hol_flow_layout_init (HolFlowLayout *self)
{
}

GtkLayoutManager *
hol_flow_layout_new (int word_gap, int line_gap)
{
  HolFlowLayout *self = g_object_new (HOL_TYPE_FLOW_LAYOUT, NULL);

  self->word_gap = word_gap;
  self->line_gap = line_gap;
  return GTK_LAYOUT_MANAGER (self);
}
