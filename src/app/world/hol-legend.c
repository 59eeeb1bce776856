/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-legend.h"

#include <app/widgets/hol-flow-layout.h>
#include <glib/gi18n-lib.h>
#include <holling/host/hol-text.h>
#include <render/hol-species.h>
#include <render/world/hol-legend-entry.h>
#include <render/world/hol-pick.h>

#define WORD_GAP 4
#define ENTRY_GAP 14
#define LINE_GAP 2
#define N_DIGITS 3
#define MAX_WHOLE_DIGITS 9

struct _HolLegend
{
  GtkWidget parent_instance;

  GPtrArray *entries; /* which the swatches draw */
  GPtrArray
      *counts; /* for each, a GtkInscription: a change of a label would lay the window out again */
};

G_DEFINE_FINAL_TYPE (HolLegend, hol_legend, GTK_TYPE_WIDGET)

static void
draw_swatch (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer entry)
{
  hol_legend_entry_draw_swatch (entry, cr);
}

static GtkWidget *
append_label (GtkWidget *box, const char *text)
{
  GtkWidget *label = gtk_label_new (text);

  gtk_label_set_ellipsize (GTK_LABEL (label), PANGO_ELLIPSIZE_END);
  gtk_widget_add_css_class (label, "caption");
  gtk_box_append (GTK_BOX (box), label);
  return label;
}

static GtkWidget *
make_entry_widget (HolLegendEntry *entry, GtkWidget *count)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, WORD_GAP);
  GtkWidget *swatch =
      g_object_new (GTK_TYPE_DRAWING_AREA, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION,
                    "content-width", hol_legend_entry_get_swatch_width (entry), "content-height",
                    HOL_SWATCH_HEIGHT, "valign", GTK_ALIGN_CENTER, NULL);

  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (swatch), draw_swatch, entry, NULL);
  if (entry->low == NULL)
    gtk_box_append (GTK_BOX (box), swatch);
  append_label (box, entry->layer->label);
  gtk_box_append (GTK_BOX (box), count);
  if (entry->low != NULL)
    {
      gtk_widget_add_css_class (append_label (box, entry->low), "dim-label");
      gtk_box_append (GTK_BOX (box), swatch);
      gtk_widget_add_css_class (append_label (box, entry->after), "dim-label");
    }
  return box;
}

static void
clear (HolLegend *self)
{
  GtkWidget *child;

  while ((child = gtk_widget_get_first_child (GTK_WIDGET (self))) != NULL)
    gtk_widget_unparent (child);
  g_clear_pointer (&self->entries, g_ptr_array_unref);
  g_clear_pointer (&self->counts, g_ptr_array_unref);
}

static void
hol_legend_dispose (GObject *object)
{
  clear (HOL_LEGEND (object));

  G_OBJECT_CLASS (hol_legend_parent_class)->dispose (object);
}

static void
hol_legend_class_init (HolLegendClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = hol_legend_dispose;

  gtk_widget_class_set_css_name (widget_class, "legend");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
}

static void
hol_legend_init (HolLegend *self)
{
  gtk_widget_set_layout_manager (GTK_WIDGET (self), hol_flow_layout_new (ENTRY_GAP, LINE_GAP));
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Legend"), -1);
}

GtkWidget *
hol_legend_new (void)
{
  return g_object_new (HOL_TYPE_LEGEND, NULL);
}

void
hol_legend_set_display (HolLegend *self, const HolDisplay *display)
{
  g_return_if_fail (HOL_IS_LEGEND (self));

  clear (self);
  self->entries = hol_display_list_legend (display);
  self->counts = g_ptr_array_new ();
  for (guint i = 0; i < self->entries->len; i++)
    {
      GtkWidget *count =
          g_object_new (GTK_TYPE_INSCRIPTION, "visible", FALSE, "css-classes",
                        (const char *[]){ "caption-heading", "numeric", NULL }, NULL);

      g_ptr_array_add (self->counts, count);
      gtk_widget_set_parent (make_entry_widget (g_ptr_array_index (self->entries, i), count),
                             GTK_WIDGET (self));
    }
}

/* NaN for a layer that is no species. A grid's is the last that was recorded. */
static double
find_count (const HolLayer *layer, const HolWorld *world, const HolSeries *rows)
{
  const HolObservable *species = hol_schema_find_species_of (world->schema, layer);
  guint n_rows = hol_series_find_time (rows, nextafter (world->time, INFINITY));

  if (layer->kind == HOL_LAYER_AGENTS)
    {
      HolLayerRows agents = hol_layer_get_rows (layer, world);
      guint n_agents = 0;

      for (HolRow row = 0; row < agents.table->n_rows; row++)
        n_agents += hol_layer_rows_contain (&agents, row);
      return n_agents;
    }
  return species != NULL && n_rows > 0 ? hol_series_column_get_values (
             hol_series_get_column (rows, species->name.index))[n_rows - 1]
                                       : NAN;
}

void
hol_legend_show_counts (HolLegend *self, const HolWorld *world, const HolSeries *rows)
{
  for (guint i = 0; i < self->entries->len; i++)
    {
      GtkInscription *count = self->counts->pdata[i];
      double value = find_count (((HolLegendEntry *) self->entries->pdata[i])->layer, world, rows);
      HolNumberText text = fabs (value) >= 100
                               ? hol_format_rounded (round (value), MAX_WHOLE_DIGITS)
                               : hol_format_rounded (value, N_DIGITS);

      gtk_widget_set_visible (GTK_WIDGET (count), !isnan (value));
      gtk_inscription_set_text (count, text.text);

      /* It only grows, so that the entries after it stay put. */
      gtk_inscription_set_min_chars (
          count, MAX (gtk_inscription_get_min_chars (count), strlen (text.text)));
    }
}
