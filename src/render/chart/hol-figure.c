/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "hol-figure-private.h"

/* In ems. */
#define MARGIN 0.5
#define COLUMN_GAP 1.2
#define ROW_GAP 1.0

static void
cell_clear (gpointer data)
{
  hol_chart_unref (((HolFigureCell *) data)->chart);
}

HolFigure *
hol_figure_new (void)
{
  HolFigure *self = g_new0 (HolFigure, 1);

  self->cells = g_array_new (FALSE, FALSE, sizeof (HolFigureCell));
  g_array_set_clear_func (self->cells, cell_clear);
  self->hidden = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  return self;
}

HolFigure *
hol_figure_new_for_chart (HolChart *chart)
{
  HolFigure *self = hol_figure_new ();

  hol_figure_attach (self, chart, 0, 0, 1);
  return self;
}

HolFigure *
hol_figure_copy (const HolFigure *self)
{
  HolFigure *copy = hol_figure_new ();

  for (guint i = 0; i < self->cells->len; i++)
    {
      const HolFigureCell *cell = hol_figure_get_cell (self, i);

      hol_figure_attach (copy, cell->chart, cell->column, cell->row, cell->n_columns);
    }
  hol_figure_inherit (copy, self);
  return copy;
}

void
hol_figure_free (HolFigure *self)
{
  g_array_unref (self->cells);
  g_hash_table_unref (self->hidden);
  g_free (self);
}

void
hol_figure_attach (HolFigure *self, HolChart *chart, guint column, guint row, guint n_columns)
{
  HolFigureCell cell = { NULL, column, row, n_columns, HOL_EXTENT_EMPTY, HOL_EXTENT_EMPTY };

  g_return_if_fail (chart != NULL && n_columns > 0);

  cell.chart = hol_chart_ref (chart);
  g_array_append_val (self->cells, cell);
}

void
hol_figure_toggle (HolFigure *self, const char *label)
{
  if (!g_hash_table_remove (self->hidden, label))
    g_hash_table_add (self->hidden, g_strdup (label));
}

static gboolean
are_same_name (const HolAxisName *a, const HolAxisName *b)
{
  return g_strcmp0 (a->label, b->label) == 0 && g_strcmp0 (a->unit, b->unit) == 0;
}

static gboolean
have_same_x (const HolChart *a, const HolChart *b)
{
  return a->kind == b->kind && a->log_x == b->log_x && are_same_name (&a->x_axis, &b->x_axis);
}

static gboolean
have_same_y (const HolChart *a, const HolChart *b)
{
  return a->y_axes->len > 0 && b->y_axes->len > 0
         && are_same_name (&g_array_index (a->y_axes, HolAxisName, 0),
                           &g_array_index (b->y_axes, HolAxisName, 0));
}

void
hol_figure_zoom (HolFigure *self, guint cell, HolAxisExtent x, HolAxisExtent y)
{
  HolFigureCell *zoomed = hol_figure_get_cell (self, cell);

  zoomed->zoom_x = x;
  if (zoomed->chart->kind == HOL_CHART_PLANE)
    zoomed->zoom_y = y;
  if (zoomed->chart->kind != HOL_CHART_PLANE || zoomed->chart->is_wide)
    for (guint i = 0; i < self->cells->len; i++)
      if (have_same_x (hol_figure_get_cell (self, i)->chart, zoomed->chart))
        hol_figure_get_cell (self, i)->zoom_x = x;
}

void
hol_figure_reset_zoom (HolFigure *self)
{
  for (guint i = 0; i < self->cells->len; i++)
    hol_figure_get_cell (self, i)->zoom_x = hol_figure_get_cell (self, i)->zoom_y =
        HOL_EXTENT_EMPTY;
}

void
hol_figure_inherit (HolFigure *self, const HolFigure *other)
{
  GHashTableIter iter;
  gpointer label;

  g_hash_table_iter_init (&iter, other->hidden);
  while (g_hash_table_iter_next (&iter, &label, NULL))
    g_hash_table_add (self->hidden, g_strdup (label));

  for (guint i = 0; i < MIN (self->cells->len, other->cells->len); i++)
    {
      HolFigureCell *cell = hol_figure_get_cell (self, i);
      const HolFigureCell *old = hol_figure_get_cell (other, i);

      if (have_same_x (cell->chart, old->chart))
        cell->zoom_x = old->zoom_x;
      if (have_same_x (cell->chart, old->chart) && have_same_y (cell->chart, old->chart))
        cell->zoom_y = old->zoom_y;
    }
}

guint
hol_figure_count_columns (const HolFigure *self)
{
  guint n_columns = 1;

  for (guint i = 0; i < self->cells->len; i++)
    n_columns = MAX (n_columns, hol_figure_get_cell (self, i)->column
                                    + hol_figure_get_cell (self, i)->n_columns);
  return n_columns;
}

/* In ems. */
static double
get_natural_height (const HolChart *chart)
{
  switch (chart->kind)
    {
    case HOL_CHART_SERIES:
      return fmax (17, 5 + 6.5 * chart->y_axes->len);
    case HOL_CHART_PLANE:
      return 19;
    case HOL_CHART_BARS:
      return 5 + 1.8 * chart->bars->len;
    default:
      return 5 + 2.6 * chart->bars->len;
    }
}

/* The natural height of the rows above @row, in ems. */
static double
measure_rows_above (const HolFigure *self, guint row)
{
  double total = 0;

  for (guint above = 0; above < row; above++)
    {
      double height = 0;

      for (guint i = 0; i < self->cells->len; i++)
        if (hol_figure_get_cell (self, i)->row == above)
          height =
              fmax (height, get_natural_height (hol_figure_get_cell (self, i)->chart) + ROW_GAP);
      total += height;
    }
  return total;
}

static double
measure_rows (const HolFigure *self)
{
  guint n_rows = 0;

  for (guint i = 0; i < self->cells->len; i++)
    n_rows = MAX (n_rows, hol_figure_get_cell (self, i)->row + 1);
  return measure_rows_above (self, n_rows);
}

double
hol_figure_measure_height (const HolFigure *self, double width, double em)
{
  const HolChart *chart = self->cells->len == 1 ? hol_figure_get_cell (self, 0)->chart : NULL;
  double height = (measure_rows (self) + 2 * MARGIN) * em;

  /* Alone, a chart has room to be taller. A phase portrait is read by its slopes, so it is square.
   */
  if (chart == NULL || !hol_chart_has_axes (chart))
    return height;
  if (chart->field != NULL)
    return fmax (height, width);
  if (chart->kind == HOL_CHART_SERIES)
    return fmax (height, 0.42 * width);
  return fmax (height, (chart->zones->len > 0 ? 0.72 : 0.55) * width);
}

static HolBox
place_cell (const HolFigure *self, const HolFigureCell *cell, HolBox page, double em)
{
  double column_pitch =
      (page.right - page.left + COLUMN_GAP * em) / hol_figure_count_columns (self);
  double stretch = (page.bottom - page.top + ROW_GAP * em) / measure_rows (self);

  return (HolBox){
    page.left + cell->column * column_pitch,
    page.top + measure_rows_above (self, cell->row) * stretch,
    page.left + (cell->column + cell->n_columns) * column_pitch - COLUMN_GAP * em,
    page.top + measure_rows_above (self, cell->row + 1) * stretch - ROW_GAP * em,
  };
}

guint
hol_figure_rank_cell (const HolFigure *self, guint index)
{
  const HolFigureCell *cell = hol_figure_get_cell (self, index);
  guint rank = 0;

  for (guint i = 0; i < self->cells->len; i++)
    rank += hol_figure_get_cell (self, i)->row < cell->row
            || (hol_figure_get_cell (self, i)->row == cell->row
                && hol_figure_get_cell (self, i)->column < cell->column);
  return rank;
}

void
hol_figure_write_letter (guint rank, char *letter)
{
  if (rank >= 26)
    *letter++ = 'a' + (rank / 26 - 1) % 26;
  *letter = 'a' + rank % 26;
}

static gboolean
can_share_x (const HolPlot *upper, const HolPlot *lower)
{
  HolAxisExtent a = upper->whole_x;
  HolAxisExtent b = lower->whole_x;

  return (upper->chart->kind == HOL_CHART_SERIES || upper->chart->is_wide)
         && have_same_x (upper->chart, lower->chart) && upper->box.left == lower->box.left
         && upper->box.right == lower->box.right
         && fmin (a.high, b.high) - fmax (a.low, b.low)
                > 0.5 * (fmax (a.high, b.high) - fmin (a.low, b.low));
}

static void
share_x (HolPlot *upper, HolPlot *lower)
{
  HolAxisExtent a = upper->whole_x;
  HolAxisExtent b = lower->whole_x;

  upper->shares_x = TRUE;
  upper->whole_x = lower->whole_x = (HolAxisExtent){ fmin (a.low, b.low), fmax (a.high, b.high) };
  upper->pads_x = lower->pads_x = upper->pads_x || lower->pads_x;
}

static void
share_x_axes (const HolFigure *self, HolPlot **plots)
{
  guint n = self->cells->len;

  /* Each pass carries a range at least one row further. */
  for (guint pass = 0; pass < n; pass++)
    for (guint i = 0; i < n; i++)
      for (guint j = 0; j < n; j++)
        if (hol_figure_get_cell (self, j)->row == hol_figure_get_cell (self, i)->row + 1
            && (plots[i]->shares_x ? plots[i]->box.left == plots[j]->box.left
                                   : can_share_x (plots[i], plots[j])))
          share_x (plots[i], plots[j]);
}

typedef void (*AlignFunc) (HolPlot *plot, const HolPlot *other);

static void
align_in_row (HolPlot *plot, const HolPlot *other)
{
  if (plot->box.top != other->box.top)
    return;

  plot->area.top = fmax (plot->area.top, other->area.top);
  plot->area.bottom = fmin (plot->area.bottom, other->area.bottom);
}

static void
align_in_column (HolPlot *plot, const HolPlot *other)
{
  if (plot->box.left == other->box.left)
    plot->area.left = fmax (plot->area.left, other->area.left);
}

static void
align_axes (HolPlot **plots, guint n, AlignFunc align)
{
  for (guint i = 0; i < n; i++)
    for (guint j = 0; j < n; j++)
      if (hol_chart_has_axes (plots[i]->chart) && hol_chart_has_axes (plots[j]->chart))
        align (plots[i], plots[j]);
}

GPtrArray *
hol_figure_draw_below (
    const HolFigure *self, HolChartCanvas *canvas, double top, double width, double height)
{
  guint n = self->cells->len;
  GPtrArray *array = g_ptr_array_new_full (n, (GDestroyNotify) hol_plot_free);
  HolBox page = { 0, top, width, height };
  HolPlot **plots;

  for (guint i = 0; i < n; i++)
    {
      const HolFigureCell *cell = hol_figure_get_cell (self, i);
      HolPlot *plot = hol_plot_new (cell->chart, self->hidden);

      plot->box = place_cell (self, cell, hol_box_grow (page, -MARGIN * canvas->em), canvas->em);
      plot->zoom_x = cell->zoom_x;
      plot->zoom_y = cell->zoom_y;
      if (n > 1 && canvas->theme == HOL_THEME_PAPER)
        hol_figure_write_letter (hol_figure_rank_cell (self, i), plot->letter);
      g_ptr_array_add (array, plot);
    }

  plots = (HolPlot **) array->pdata;
  share_x_axes (self, plots);
  for (guint i = 0; i < n; i++)
    hol_plot_fit_height (plots[i], canvas);
  align_axes (plots, n, align_in_row);
  for (guint i = 0; i < n; i++)
    hol_plot_fit_width (plots[i], canvas);
  align_axes (plots, n, align_in_column);

  hol_chart_canvas_fill_box (canvas, canvas->colors->background,
                             hol_box_grow ((HolBox){ 0, 0, width, height }, 1));
  for (guint i = 0; i < n; i++)
    hol_plot_draw (plots[i], canvas);
  return array;
}
