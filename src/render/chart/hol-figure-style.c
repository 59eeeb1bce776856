/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-figure-private.h"

#include <glib/gi18n-lib.h>
#include <holling/host/hol-text.h>

/* In ems. A narrower chart has no room for its data between its labels. */
#define MIN_PANEL_WIDTH 14

void
hol_figure_style_clear (HolFigureStyle *self)
{
  g_free (self->title);
  g_strfreev (self->panels);
}

static gboolean
is_within (double value, double low, double high)
{
  return value == 0 || (value >= low && value <= high);
}

gboolean
hol_figure_style_check (const HolFigureStyle *self, GError **error)
{
  double width = self->width > 0 ? self->width : HOL_FIGURE_USUAL_WIDTH;
  double em = hol_figure_style_get_em (self);
  double least_width = ceil (MIN_PANEL_WIDTH * em / HOL_POINTS_PER_MM);

  if (!is_within (self->width, HOL_FIGURE_MIN_WIDTH, HOL_FIGURE_MAX_WIDTH))
    g_set_error (error, HOL_ERROR, HOL_ERROR_LIMIT, _ ("a figure is from %d to %d mm wide"),
                 HOL_FIGURE_MIN_WIDTH, HOL_FIGURE_MAX_WIDTH);
  else if (!is_within (self->font_size, HOL_FIGURE_MIN_FONT_SIZE, HOL_FIGURE_MAX_FONT_SIZE))
    g_set_error (error, HOL_ERROR, HOL_ERROR_LIMIT, _ ("a figure’s type is from %d to %d points"),
                 HOL_FIGURE_MIN_FONT_SIZE, HOL_FIGURE_MAX_FONT_SIZE);
  else if (self->panels != NULL && *self->panels == NULL)
    g_set_error (error, HOL_ERROR, HOL_ERROR_INVALID, _ ("choose at least one panel"));
  else if (width < least_width)
    g_set_error (error, HOL_ERROR, HOL_ERROR_INVALID,
                 _ ("type of %s points needs a figure that is at least %s mm wide"),
                 hol_format_number (em).text, hol_format_number (least_width).text);
  else
    return TRUE;
  return FALSE;
}

double
hol_figure_get_usual_width (const HolFigure *self)
{
  const HolChart *chart = self->cells->len == 1 ? hol_figure_get_cell (self, 0)->chart : NULL;

  return chart == NULL || chart->kind == HOL_CHART_SERIES || chart->is_wide
             ? HOL_FIGURE_USUAL_WIDTH
             : HOL_FIGURE_USUAL_WIDTH / 2.0;
}

double
hol_figure_style_get_width (const HolFigureStyle *self, const HolFigure *figure)
{
  double usual = hol_figure_get_usual_width (figure) * HOL_POINTS_PER_MM;

  return self->width > 0 ? self->width * HOL_POINTS_PER_MM
                         : fmax (usual, MIN_PANEL_WIDTH * hol_figure_style_get_em (self));
}

static const char *
name_chart (const HolChart *chart)
{
  const char *y =
      chart->y_axes->len > 0 ? g_array_index (chart->y_axes, HolAxisName, 0).label : NULL;
  const char *x = chart->x_axis.label;

  return chart->title != NULL ? chart->title : y != NULL ? y : x != NULL ? x : "";
}

GArray *
hol_figure_list_panels (const HolFigure *self)
{
  GArray *panels = g_array_new (FALSE, TRUE, sizeof (HolPanelName));

  g_array_set_size (panels, self->cells->len);
  for (guint i = 0; i < self->cells->len; i++)
    {
      guint rank = hol_figure_rank_cell (self, i);
      HolPanelName *panel = &g_array_index (panels, HolPanelName, rank);

      hol_figure_write_letter (rank, panel->letter);
      panel->name = name_chart (hol_figure_get_cell (self, i)->chart);
    }
  return panels;
}

static gboolean
are_same_words (const char *a, const char *b)
{
  g_autofree char *first = g_strstrip (g_utf8_casefold (a, -1));
  g_autofree char *second = g_utf8_casefold (b, -1);

  return g_str_equal (first, second);
}

/* A letter comes before a name, since a state may be called "a". */
static gboolean
find_panel (GArray *panels, const char *word, guint *rank, GError **error)
{
  g_autoptr (GString) all = g_string_new (NULL);

  for (*rank = 0; *rank < panels->len; ++*rank)
    if (are_same_words (word, g_array_index (panels, HolPanelName, *rank).letter))
      return TRUE;

  for (*rank = 0; *rank < panels->len; ++*rank)
    {
      const HolPanelName *panel = &g_array_index (panels, HolPanelName, *rank);

      if (are_same_words (word, panel->name))
        return TRUE;
      g_string_append_printf (all, "%s%s (%s)", *rank > 0 ? ", " : "", panel->letter, panel->name);
    }

  g_set_error (error, HOL_ERROR, HOL_ERROR_FAILED, _ ("there is no panel \"%s\"; it has %s"), word,
               all->str);
  return FALSE;
}

/* Puts each cell beside the last where both have room, and widens the last of each row. */
static void
pack (HolFigure *self, guint n_columns, double column_ems)
{
  guint least = (guint) ceil (MIN_PANEL_WIDTH / column_ems);
  guint column = 0, row = 0;

  for (guint i = 0; i < self->cells->len; i++)
    {
      HolFigureCell *cell = hol_figure_get_cell (self, i);
      guint span = MIN (MAX (cell->n_columns, least), n_columns);

      if (column + span > n_columns)
        column = 0, row++;
      else if (i > 0)
        cell[-1].n_columns = column - cell[-1].column;

      cell->column = column;
      cell->row = row;
      cell->n_columns = n_columns - column;
      column += span;
    }
}

HolFigure *
hol_figure_arrange (const HolFigure *self, const HolFigureStyle *style, GError **error)
{
  g_autoptr (HolFigure) arranged = hol_figure_copy (self);
  g_autoptr (GArray) panels = hol_figure_list_panels (self);
  guint n_shown = style->panels != NULL ? g_strv_length (style->panels) : panels->len;
  guint n_columns = hol_figure_count_columns (self);
  double column_ems =
      hol_figure_style_get_width (style, self) / hol_figure_style_get_em (style) / n_columns;

  if (style->panels == NULL && column_ems >= MIN_PANEL_WIDTH)
    return g_steal_pointer (&arranged);

  g_array_set_size (arranged->cells, 0);
  for (guint i = 0; i < n_shown; i++)
    {
      guint rank = i, index = 0;

      if (style->panels != NULL && !find_panel (panels, style->panels[i], &rank, error))
        return NULL;
      while (hol_figure_rank_cell (self, index) != rank)
        index++;
      g_array_append_vals (arranged->cells, hol_figure_get_cell (self, index), 1);
      hol_chart_ref (hol_figure_get_cell (self, index)->chart);
    }

  pack (arranged, n_columns, column_ems);
  return g_steal_pointer (&arranged);
}
