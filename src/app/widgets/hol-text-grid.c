/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-text-grid.h"

#include <math.h>

#define MAX_NUMBER_LENGTH 16
#define MAX_WORD_LENGTH 12

struct _HolTextGrid
{
  GtkGrid parent_instance;

  int n_rows;
};

G_DEFINE_FINAL_TYPE (HolTextGrid, hol_text_grid, GTK_TYPE_GRID)

HolNumberText
hol_format_cell (double value, int n_digits)
{
  return isnan (value) ? (HolNumberText){ "–" } : hol_format_rounded (value, n_digits);
}

void
hol_text_grid_begin (HolTextGrid *self)
{
  self->n_rows = 0;
}

void
hol_text_grid_end (HolTextGrid *self)
{
  while (gtk_grid_get_child_at (GTK_GRID (self), 0, self->n_rows) != NULL)
    gtk_grid_remove_row (GTK_GRID (self), self->n_rows);
  gtk_widget_set_visible (GTK_WIDGET (self), self->n_rows > 0);
}

static GtkWidget *
add_label (HolTextGrid *self, int column)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "xalign", column == 0 ? 0.0 : 1.0, "hexpand",
                                   TRUE, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "justify",
                                   column == 0 ? GTK_JUSTIFY_LEFT : GTK_JUSTIFY_RIGHT, NULL);

  gtk_grid_attach (GTK_GRID (self), label, column, self->n_rows, 1, 1);
  return label;
}

static gboolean
is_number (const char *text)
{
  char *end;

  g_ascii_strtod (text, &end);
  return end > text && strchr (end, ' ') == NULL && strlen (text) <= MAX_NUMBER_LENGTH;
}

/* Such as "0.88, 0.91", which may then break only between its words. */
static gboolean
has_short_words (const char *text)
{
  g_auto (GStrv) words = g_strsplit (text, " ", -1);

  for (char **word = words; *word != NULL; word++)
    if (!is_number (*word) && strlen (*word) > MAX_WORD_LENGTH)
      return FALSE;
  return TRUE;
}

void
hol_text_grid_add_cells (HolTextGrid *self, gboolean is_heading, const char *const *cells)
{
  GtkWidget *label;
  int column;

  for (column = 0; cells[column] != NULL; column++)
    {
      label = gtk_grid_get_child_at (GTK_GRID (self), column, self->n_rows);
      if (label == NULL)
        label = add_label (self, column);

      gtk_label_set_text (GTK_LABEL (label), cells[column]);
      gtk_label_set_wrap (GTK_LABEL (label), !is_number (cells[column]));
      gtk_label_set_wrap_mode (GTK_LABEL (label), has_short_words (cells[column])
                                                      ? PANGO_WRAP_WORD
                                                      : PANGO_WRAP_WORD_CHAR);
      gtk_widget_set_margin_top (label, is_heading && self->n_rows > 0 ? 12 : 0);
      if (is_heading)
        gtk_widget_add_css_class (label, "heading");
      else
        gtk_widget_remove_css_class (label, "heading");
    }

  while ((label = gtk_grid_get_child_at (GTK_GRID (self), column++, self->n_rows)) != NULL)
    gtk_grid_remove (GTK_GRID (self), label);
  self->n_rows++;
}

static void
hol_text_grid_class_init (HolTextGridClass *klass)
{
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "textgrid");
}

static void
hol_text_grid_init (HolTextGrid *self)
{
  gtk_widget_add_css_class (GTK_WIDGET (self), "card");
  gtk_widget_add_css_class (GTK_WIDGET (self), "numeric");
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
}
